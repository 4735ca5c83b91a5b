/** Checks a whole file, and then grades the keys in it. This runs in the worker. */
import { Inflate } from "pako";
import type { FileOptions, Listener, Report, Summary } from "validoku";
import type { Finding } from "./board";
import { scanFile } from "./library";

export interface ScanRequest {
  file: File;
  options: FileOptions;
  /** It lists `most` findings, after the first `skipped`. */
  skipped: number;
  most: number;
}

/** What the first boards show of the file. */
export interface Head {
  first?: Finding;
  fields: string[];
  /** Lines do not tell its records apart. */
  sharesLines: boolean;
  /** The options that grade each field of keys. */
  gradings: { grade: string; puzzle?: string; answer?: string }[];
}

export interface Scan {
  share: number;
  head?: Head;
  summary?: Summary;
  keys?: { pairs: number; wrong: number };
  /** Those that have come since the last reply. */
  findings: Finding[];
  warning?: string;
}

const [REPLY_EVERY_MS, HEAD_BYTES, HEAD_BOARDS, MOST_FIELDS] = [100, 1 << 20, 100, 16];
const IDS = ["id", "name"];
/** Takes back the options that search or compare boards. */
const ONLY_READING = { require: undefined, "max-solutions": undefined, explain: false, distinct: undefined };

/** A browser's own gzip stops after one member. A damaged archive gives what came before the damage. */
async function unpacked(file: File): Promise<[content: Uint8Array, isWhole: boolean]> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return [bytes, true];
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const inflater = new Inflate({ chunkSize: HEAD_BYTES });
  inflater.onData = (part) => parts.push(part);
  inflater.push(bytes, true);
  return [new Uint8Array(await new Blob(parts).arrayBuffer()), inflater.ended && !inflater.err];
}

function firstFindings(content: Uint8Array, options: FileOptions): Finding[] {
  const found: Finding[] = [];
  try {
    scanFile(
      content.subarray(0, HEAD_BYTES),
      { ...options, ...ONLY_READING, all: true },
      { report: (...each) => found.push(each) < HEAD_BOARDS },
    );
  } catch {
    // The head is cut, and the check of the whole file tells of any other fault.
  }
  return found;
}

/** The field that names the records, if one does, and the first findings with it. */
function findIds(content: Uint8Array, options: FileOptions): [id: string | undefined, found: Finding[]] {
  for (const keep of IDS) {
    const found = firstFindings(content, { ...options, keep });
    if (found.some(([{ kept }]) => kept?.[keep])) return [keep, found];
  }
  return [undefined, firstFindings(content, options)];
}

/** A key may have lost a few cells. */
const isKey = ({ blanks, size }: Report<string>): boolean => size !== null && (blanks ?? 0) <= size / 2;

/** Keys stand beside puzzles in their records, or in turn with them. */
function gradingsOf(reports: Report<string>[], fields: string[]): Head["gradings"] {
  const whole = reports.filter((report) => report.cells);
  const seconds = whole.filter(({ index }, i) => index === whole[i - 1]?.index);
  if (!seconds.length) {
    const pairs = reports.filter(
      (report, i) => i % 2 && isKey(report) && reports[i - 1]?.cells && !isKey(reports[i - 1] ?? report),
    );
    return pairs.length * 3 >= reports.length && pairs.length ? [{ grade: "pairs" }] : [];
  }
  // Where the fields have no names, or other names in each record, only their order can tell.
  if (fields.length < 2 || fields.length > MOST_FIELDS)
    return seconds.some(isKey) && seconds.length * 2 <= whole.length ? [{ grade: "records" }] : [];
  const holdsKeys = (field: string) =>
    whole.filter((report) => report.field === field && isKey(report)).length * 2 >=
    whole.filter((report) => report.field === field).length;
  const puzzles = fields.filter((field) => !holdsKeys(field));
  const [first = fields[0]] = puzzles;
  return fields.flatMap((answer, i) => {
    const puzzle = fields.slice(0, i).findLast((field) => puzzles.includes(field)) ?? first;
    return holdsKeys(answer) && answer !== puzzle ? [{ grade: "records", puzzle, answer }] : [];
  });
}

function headOf(found: Finding[]): Head {
  const reports = found.map(([report]) => report);
  const fields = [...new Set(reports.flatMap(({ field }) => field ?? []))];
  const sharesLines = reports.some(
    ({ line, index }, i) => i && line === reports[i - 1]?.line && index !== reports[i - 1]?.index,
  );
  return { first: found[0], fields, sharesLines, gradings: gradingsOf(reports, fields) };
}

/** Fills in `state` as it goes, so that an error leaves what was found before it. */
export async function scan(
  { file, options: chosen, skipped, most }: ScanRequest,
  state: Scan,
): Promise<void> {
  const [content, isWhole] = await unpacked(file).catch((): never => {
    throw new Error("the file has changed since it was chosen, or cannot be read; choose it again");
  });
  const [id, firsts] = findIds(content, { ...chosen, name: file.name });
  const options = { ...chosen, keep: id, name: file.name };
  const head = (state.head = headOf(firsts));
  let [found, lastReply] = [0, performance.now()];
  const report: Listener["report"] = (...finding) => {
    if (found++ >= skipped && found <= skipped + most) state.findings.push(finding);
    return found < skipped + most;
  };
  const progress = (share: number, summary?: Summary) => {
    Object.assign(state, { share }, summary && { summary });
    if (performance.now() - lastReply < REPLY_EVERY_MS) return;
    postMessage({ content: state, isLast: false });
    [state.findings, lastReply] = [[], performance.now()];
  };
  let summary;
  try {
    summary = scanFile(content, options, {
      report,
      progress,
      warning: (message) => (state.warning = message),
    });
  } catch (error) {
    if (isWhole) throw error;
  }
  state.summary = summary ? { ...summary, complete: false } : state.summary;
  if (!isWhole || !summary) throw new Error("the gzip archive is cut short or corrupt");

  for (const grading of head.gradings) {
    const { pairs, correct } = scanFile(
      content,
      { ...options, ...ONLY_READING, field: undefined, ...grading },
      {
        report,
        progress: (share) => {
          progress(share);
        },
      },
    ) as Summary & { pairs: number; correct: number };
    state.keys = {
      pairs: pairs + (state.keys?.pairs ?? 0),
      wrong: pairs - correct + (state.keys?.wrong ?? 0),
    };
  }
  state.summary = summary;
}
