/** The calls for one board, which the whole package and its core share. */
import { Checkers, DECLINED } from "./checker.js";
import { ValidokuError } from "./error.js";
import type { Native, Pointer } from "./native.js";
import type {
  Board,
  BoardOptions,
  CheckOptions,
  CountOptions,
  GradeOptions,
  GradeReport,
  Report,
} from "./types.js";

export interface Calls {
  /** The report on one board. Its status is "valid", "conflict" or "malformed". */
  check: (board: Board, options?: CheckOptions) => Report;
  /**
   * Whether no rule is broken, and the board is what `require` asks for, if that is given.
   * Throws if the board is malformed, or a search is undecided.
   */
  isValid: (board: Board, options?: CheckOptions) => boolean;
  /**
   * How many solutions the board has, up to `limit`, which is 2 by default; 0 if it has a conflict.
   * Throws if the board is malformed, or the budget runs out.
   */
  countSolutions: (board: Board, options?: CountOptions | number) => number;
  /** The values that break no rule in this cell, ascending. Rows and columns count from 1. */
  candidates: (board: Board, row: number, column: number, options?: BoardOptions) => number[];
  /** What `candidates` gives for each cell, in reading order. */
  allCandidates: (board: Board, options?: BoardOptions) => number[][];
  /** Whether the answer is a solution of the puzzle. In a model's reply or a chat, the last board counts. */
  grade: (puzzle: Board, answer: Board | object, options?: GradeOptions) => GradeReport;
}

type Take<T> = (report: Report, board: Pointer) => T;
/** Reads what a checker has declined: one record, with a board under each name. A lone board has the name "". */
export type Reader = <T>(boards: Record<string, unknown>, options: object, take: Take<T>) => T;

/** `map`, `every` and their like pass an index and the list. Any other mistake here would go unnoticed. */
export function given<T extends object>(options: T | undefined, list?: unknown): T | undefined {
  if (options == null || Array.isArray(list)) return undefined;
  if (typeof options !== "object" || Array.isArray(options))
    throw new TypeError('options go in an object, such as { variant: "diagonal" }');
  return options;
}

function decided(report: Report): Report {
  const { status, solutions, message = "", code, option = null } = report;
  if (status !== "malformed" && solutions !== null) return report;
  const lead = status === "malformed" ? "malformed board: " : "";
  throw Object.assign(new ValidokuError(lead + message), { code, option });
}

function countingOptions({ limit, maxSolutions, ...others }: CountOptions & CheckOptions): CheckOptions {
  return { maxSolutions: limit ?? maxSolutions ?? 2, ...others };
}

export function callsOf(native: Native, read?: Reader): Calls {
  const { library } = native;
  const fields = { grade: "records", puzzle: "puzzle", answer: "answer" };
  const checks = new Checkers(native, (options) => options);
  const counts = new Checkers(native, countingOptions);
  const grades = new Checkers(native, (options) => ({ ...options, ...fields }));

  function declined<T>(kind: Checkers, boards: Record<string, unknown>, options = {}, take: Take<T>): T {
    const [first] = Object.values(boards);
    const isPuzzle = read && typeof first === "object" && first !== null && "grid" in first;
    if (typeof first !== "string" && !Array.isArray(first) && !ArrayBuffer.isView(first) && !isPuzzle)
      throw new TypeError(
        `a board is a string${read ? ", a list or an f-puzzle" : " or a list"}, not ${first === null ? "null" : typeof first}`,
      );
    return read ? read(boards, kind.prepare(options), take) : take(kind.report(DECLINED), kind.board());
  }

  function reportOn(kind: Checkers, failure: number, board: Board, options?: object): Report {
    return failure === DECLINED
      ? declined(kind, { "": board }, options, (report) => report)
      : kind.report(failure);
  }

  function withBoard<T>(board: Board, options: BoardOptions | undefined, take: (board: Pointer) => T): T {
    if (checks.judge(options, board) !== DECLINED) return take(checks.board());
    return declined(checks, { "": board }, options, (report, whole) => (decided(report), take(whole)));
  }

  const candidatesOf = (board: Pointer, cell: number): number[] =>
    native.numbersAt(native.scratch, library.board_candidates(board, cell));

  return {
    check(board, options, list?: unknown) {
      options = given(options, list);
      return reportOn(checks, checks.judge(options, board), board, options);
    },

    isValid(board, options, list?: unknown) {
      options = given(options, list);
      const failure = checks.judge(options, board);
      const isPlain = failure === 0 || failure === 1;
      return isPlain && !(options && "maxSolutions" in options)
        ? !failure
        : decided(reportOn(checks, failure, board, options)).ok;
    },

    countSolutions(board, options, list?: unknown) {
      options = given(typeof options === "number" ? { limit: options } : options, list);
      const failure = counts.judge(options, board);
      const count = failure === DECLINED ? -1 : library.board_solutions(counts.board());
      return count >= 0 ? count : (decided(reportOn(counts, failure, board, options)).solutions ?? 0);
    },

    candidates(board, row, column, options) {
      if (typeof row !== "number" || typeof column !== "number")
        throw new TypeError("a row and a column are numbers");
      return withBoard(board, given(options), (whole) => {
        const size = library.board_size(whole);
        if (![row, column].every((line) => Number.isInteger(line) && line >= 1 && line <= size))
          throw new RangeError(
            `r${row}c${column} is not on a ${size}x${size} board; rows and columns count from 1`,
          );
        return candidatesOf(whole, (row - 1) * size + column - 1);
      });
    },

    allCandidates(board, options, list?: unknown) {
      return withBoard(board, given(options, list), (whole) => {
        const all = new Array<number[]>(library.board_size(whole) ** 2);
        for (let cell = 0; cell < all.length; cell++) all[cell] = candidatesOf(whole, cell);
        return all;
      });
    },

    grade(puzzle, answer, options) {
      const solution = given(options)?.solution;
      const chosen = solution == null ? given(options) : { ...options, solution: "solution" };
      const failure = grades.judge(chosen, puzzle, answer, solution);
      const report =
        failure === DECLINED
          ? declined(
              grades,
              { puzzle, answer, ...(solution != null && { solution }) },
              chosen,
              (each) => each,
            )
          : grades.report(failure);
      if ("field" in report) delete report.field;
      return report as unknown as GradeReport;
    },
  };
}
