/**
 * A linter for Sudoku boards. A board is valid when no row, column or box repeats a value. It need not be
 * solvable.
 */
import { callsOf, given } from "./calls.js";
import { ValidokuError } from "./error.js";
import { native, readAlone, Reading } from "./reading.js";
import type { Content, FileOptions, Listener, Report, Summary } from "./types.js";

export { ValidokuError };
export type * from "./types.js";

export const { check, isValid, countSolutions, candidates, allCandidates, grade } = callsOf(
  native,
  readAlone,
);

function readFile<T>(content: Content, options: FileOptions, work: (reading: Reading) => T): T {
  if (typeof content !== "string" && !(content instanceof ArrayBuffer) && !ArrayBuffer.isView(content))
    throw new TypeError("a file's content is a Uint8Array, an ArrayBuffer or a string");
  const bytes = ArrayBuffer.isView(content)
    ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
    : typeof content === "string"
      ? content
      : new Uint8Array(content);
  return Reading.using({ name: "<file>", ...options }, (reading) => {
    reading.openFile(bytes);
    return work(reading);
  });
}

/**
 * A report on each board of a file, with its place. A malformed board keeps its turn.
 * Throws if the file is cut, ambiguous or refused, or holds no board.
 */
export function checkFile(content: Content, options?: FileOptions): Report[] {
  return readFile(content, { ...given(options), all: true } as FileOptions, (reading) => {
    const reports: Report[] = [];
    for (let failures; (failures = reading.next());) {
      failures.forEach((_, position) => reports.push(reading.finding(position)));
      const [warning, error] = [reading.warning(), reading.error()];
      if (warning) console.warn(warning);
      if (error) throw Object.assign(error, { reports });
    }
    return reports;
  });
}

/** As `checkFile`, for a large file: it keeps no reports, and returns the counts. */
export function scanFile(
  content: Content,
  options: FileOptions & { all?: boolean } = {},
  listener: Listener = {},
): Summary {
  if (typeof listener !== "object")
    throw new TypeError("a listener is an object, such as { report: console.log }");
  options = given(options) ?? {};
  return readFile(content, options, (reading) => {
    let wantsReports = listener.report !== undefined;
    for (let failures; (failures = reading.next());) {
      for (let position = 0; wantsReports && position < failures.length; position++) {
        if (!failures[position] && !options.all) continue;
        const report = reading.finding(position);
        const [rules, symbols] = [reading.rules(position, report), reading.symbols(position, report)];
        wantsReports = listener.report?.(report, rules, symbols) !== false;
      }
      listener.progress?.(reading.progress(), reading.summary(false));
      const [warning, error] = [reading.warning(), reading.error()];
      if (warning) listener.warning?.(warning);
      if (error) throw error;
    }
    return reading.summary(true);
  });
}
