/**
 * A linter for Sudoku boards. A board is valid when no row, column or box repeats a value. It need not be
 * solvable.
 */
import { countClassic, isValidClassic } from "./classic.js";
import { ValidokuError } from "./error.js";
import { Reading } from "./reading.js";
import type {
  Board,
  BoardOptions,
  CheckOptions,
  Content,
  CountOptions,
  FileOptions,
  GradeOptions,
  GradeReport,
  Listener,
  Report,
  Summary,
} from "./types.js";

export { ValidokuError };
export type * from "./types.js";

/** `map`, `every` and their like pass an index and the list. Any other mistake here would go unnoticed. */
function given<T extends object>(options: T | undefined, list?: unknown): T | undefined {
  if (options == null || Array.isArray(list)) return undefined;
  if (typeof options !== "object" || Array.isArray(options))
    throw new TypeError('options go in an object, such as { variant: "diagonal" }');
  return options;
}

function readAlone<T>(
  boards: Record<string, unknown>,
  options: BoardOptions,
  take: (report: Report, reading: Reading) => T,
): T {
  const [first] = Object.values(boards);
  const isPuzzle = typeof first === "object" && first !== null && "grid" in first;
  if (typeof first !== "string" && !Array.isArray(first) && !ArrayBuffer.isView(first) && !isPuzzle)
    throw new TypeError(
      `a board is a string, a list or an f-puzzle, not ${first === null ? "null" : typeof first}`,
    );
  return Reading.using({ ...options, alone: true, all: true }, (reading) => {
    reading.openRecord(boards);
    if (!reading.next()?.length) throw reading.error() ?? new ValidokuError("no boards");
    return take(reading.finding(0), reading);
  });
}

function decided(report: Report): Report {
  const { status, solutions, message = "", code, option = null } = report;
  if (status !== "malformed" && solutions !== null) return report;
  const lead = status === "malformed" ? "malformed board: " : "";
  throw Object.assign(new ValidokuError(lead + message), { code, option });
}

/** The report on one board. Its status is "valid", "conflict" or "malformed". */
export function check(board: Board, options?: CheckOptions): Report;
export function check(board: Board, options?: CheckOptions, list?: unknown): Report {
  return readAlone({ "": board }, given(options, list) ?? {}, (report) => report);
}

/**
 * Whether no rule is broken, and the board is what `require` asks for, if that is given.
 * Throws if the board is malformed, or a search is undecided.
 */
export function isValid(board: Board, options?: CheckOptions): boolean;
export function isValid(board: Board, options?: CheckOptions, list?: unknown): boolean {
  const chosen = given(options, list);
  return (chosen ? null : isValidClassic(board)) ?? decided(check(board, chosen)).ok;
}

/**
 * How many solutions the board has, up to `limit`, which is 2 by default; 0 if it has a conflict.
 * Throws if the board is malformed, or the budget runs out.
 */
export function countSolutions(board: Board, options?: CountOptions | number): number;
export function countSolutions(board: Board, options?: CountOptions | number, list?: unknown): number {
  const chosen = given(typeof options === "number" ? { limit: options } : options, list);
  const { limit, maxSolutions, ...others }: CountOptions & CheckOptions = chosen ?? {};
  const count = () =>
    decided(check(board, { maxSolutions: limit ?? maxSolutions ?? 2, ...others })).solutions;
  return (chosen ? null : countClassic(board)) ?? count() ?? 0;
}

/** The values that break no rule in this cell, ascending. Rows and columns count from 1. */
export function candidates(board: Board, row: number, column: number, options?: BoardOptions): number[] {
  if (typeof row !== "number" || typeof column !== "number")
    throw new TypeError("a row and a column are numbers");
  return readAlone({ "": board }, given(options) ?? {}, (report, reading) => {
    const size = decided(report).size ?? 0;
    if (![row, column].every((line) => Number.isInteger(line) && line >= 1 && line <= size))
      throw new RangeError(
        `r${row}c${column} is not on a ${size}x${size} board; rows and columns count from 1`,
      );
    return reading.candidates(row, column);
  });
}

/** Whether the answer is a solution of the puzzle. In a model's reply or a chat, the last board counts. */
export function grade(puzzle: Board, answer: Board | object, options?: GradeOptions): GradeReport {
  options = given(options) ?? {};
  const boards = { puzzle, answer, ...(options.solution != null && { solution: options.solution }) };
  const fields = Object.fromEntries(Object.keys(boards).map((name) => [name, name]));
  return readAlone(boards, { ...options, ...fields, grade: "records" } as BoardOptions, (report) => {
    delete report.field;
    return report as unknown as GradeReport;
  });
}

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
        wantsReports = listener.report?.(report, reading.rules(position, report)) !== false;
      }
      listener.progress?.(reading.progress(), reading.summary(false));
      const [warning, error] = [reading.warning(), reading.error()];
      if (warning) listener.warning?.(warning);
      if (error) throw error;
    }
    return reading.summary(true);
  });
}
