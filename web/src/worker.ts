/** The work that may take long: searches, and whole files. */
import {
  type FileOptions,
  type GradeReport,
  type Listener,
  type Report,
  type Rules,
  type Summary,
  ValidokuError,
} from "validoku";
import type { Board } from "./board";
import { check, grade, scanFile } from "./library";

export interface Requests {
  search: { board: Board; findsMistakes: boolean };
  /** It lists `most` findings, after the first `skipped`. */
  scan: { file: File; options: FileOptions; skipped: number; most: number };
}

export interface Replies {
  search: { report: Report; played?: GradeReport };
  scan: { share: number; summary?: Summary; findings: [Report, Rules | null][]; warning?: string };
}

export interface Reply<Content> {
  content?: Content;
  isLast: boolean;
  error?: string;
  /** The one that the error advises. */
  option?: string | null;
}

const REPLY_EVERY_MS = 100;

function search({ board, findsMistakes }: Requests["search"]): Replies["search"] {
  const options = { size: board.size, ...board.rules };
  return {
    report: check(board.clues ?? board.cells, { ...options, require: "unique", explain: !board.clues }),
    played: board.clues && grade(board.clues, board.cells, { ...options, mistakes: findsMistakes }),
  };
}

/** The package has no zlib, but a browser has. A damaged archive gives what came before the damage. */
async function unpacked(file: File): Promise<[content: Blob, isWhole: boolean]> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return [file, true];
  const parts: BlobPart[] = [];
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  try {
    for (let part; !(part = await reader.read()).done;) parts.push(part.value);
    return [new Blob(parts), true];
  } catch {
    return [new Blob(parts), false];
  }
}

async function scan(
  { file, options, skipped, most }: Requests["scan"],
  state: Replies["scan"],
): Promise<void> {
  const [content, isWhole] = await unpacked(file);
  let [found, lastReply] = [0, performance.now()];
  const listener: Listener = {
    report(report, rules) {
      if (found++ >= skipped) state.findings.push([report, rules]);
      return found < skipped + most;
    },
    warning: (message) => (state.warning = message),
    progress(share, summary) {
      Object.assign(state, { share, summary });
      if (performance.now() - lastReply < REPLY_EVERY_MS) return;
      postMessage({ content: state, isLast: false });
      [state.findings, lastReply] = [[], performance.now()];
    },
  };
  try {
    const summary = scanFile(await content.arrayBuffer(), { ...options, name: file.name }, listener);
    state.summary = { ...summary, complete: isWhole };
  } catch (error) {
    if (isWhole) throw error;
  }
  if (!isWhole) throw new Error("the gzip archive is cut short or corrupt");
}

onmessage = async ({ data }: MessageEvent<Requests[keyof Requests]>) => {
  const reply: Reply<Replies[keyof Replies]> = { isLast: true };
  try {
    if ("board" in data) reply.content = search(data);
    else await scan(data, (reply.content = { share: 0, findings: [] }));
  } catch (error) {
    const place = error instanceof ValidokuError && error.line ? `line ${error.line}: ` : "";
    if (error instanceof ValidokuError) reply.option = error.option;
    reply.error = place + (error instanceof Error ? error.message : String(error));
  }
  postMessage(reply);
};
