/** The library's checker, which judges one board or pair with no reader. See include/validoku_checker.h. */
import { encoder, type Native, type Pointer, toJson } from "./native.js";
import type { GradeReport, Report } from "./types.js";

export const DECLINED = -1;
const [MOST_SIDE, MOST_CELLS, MOST_KEPT] = [64, 64 * 64, 16];
const [NO_CELL, NEWLINE, ZERO, NUMBER, NULL] = [0, 10, 48, 129, 255];

const LISTS = ["rules", "not_applied", "changed_clues"] as const;

// ---- Boards ----

const isList = (thing: unknown): thing is ArrayLike<unknown> =>
  Array.isArray(thing) || ArrayBuffer.isView(thing);

function symbolOf(cell: unknown): number {
  if (typeof cell === "number")
    return (cell | 0) !== cell || cell < -1 || cell > MOST_SIDE
      ? NO_CELL
      : cell + (cell >= 0 && cell <= 9 ? ZERO : NUMBER);
  if (typeof cell === "string" && cell.length === 1)
    return cell.charCodeAt(0) < 128 ? cell.charCodeAt(0) : NO_CELL;
  if (cell == null || cell === "") return NULL;
  const isNumber = typeof cell === "bigint" || (typeof cell === "string" && /^[1-9]\d$/.test(cell));
  return isNumber ? symbolOf(Number(cell)) : NO_CELL;
}

/** Returns whether a cell is a string. */
function copyCells(cells: ArrayLike<unknown>, count: number, bytes: Uint8Array, start: number): boolean {
  let hasString = typeof cells === "string";
  if (typeof cells === "string") {
    for (let i = 0; i < count; i++) {
      const code = cells.charCodeAt(i);
      bytes[start + i] = code < 128 ? code : NO_CELL;
    }
  } else {
    for (let i = 0; i < count; i++) {
      const cell = cells[i];
      bytes[start + i] = symbolOf(cell);
      hasString ||= typeof cell === "string";
    }
  }
  return hasString;
}

/** Returns the count of its cells, which is negative for numbers, and 0 if they make no square. */
function copyBoard(board: unknown, bytes: Uint8Array): number {
  if (typeof board === "string") {
    // Only ASCII takes a byte for each character.
    const { read, written } = encoder.encodeInto(board, bytes);
    if (read === board.length && written === read) return read - Number(bytes[read - 1] === NEWLINE);
  }
  if (typeof board !== "string" && !isList(board)) return 0;
  const [{ length }, first] = [board, board[0]];
  if (typeof board === "string" || !(isList(first) || (typeof first === "string" && first.length > 2))) {
    const count = length - Number(typeof board === "string" && board.endsWith("\n"));
    return count > MOST_CELLS ? 0 : copyCells(board, count, bytes, 0) ? count : -count;
  }
  let hasString = false;
  for (let i = 0; i < length; i++) {
    const row = board[i];
    if (!(typeof row === "string" || isList(row)) || row.length !== length || length > MOST_SIDE) return 0;
    hasString = copyCells(row, length, bytes, i * length) || hasString;
  }
  return hasString ? length * length : -length * length;
}

// ---- Options ----

/** `copy` has been through JSON. */
function isSame(given: unknown, copy: unknown): boolean {
  if (typeof given !== "object" || typeof copy !== "object" || !given || !copy) return given === copy;
  const [a, b] = [given, copy] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in a) if (!isSame(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined) return false;
  return true;
}

interface Checker {
  options: unknown;
  pointer: Pointer;
  /** A report on a board that passed with no search. Another of its size differs only in its cells. */
  passed?: Report;
}

/** The checkers for one kind of call, each with the options of a recent one. */
export class Checkers {
  private readonly kept: Checker[] = [];
  private last: Checker = { options: undefined, pointer: 0 };
  private slots: Uint8Array[] = [];

  /** `prepare` gives the library's options for the caller's. */
  constructor(
    private readonly native: Native,
    readonly prepare: (options: object) => object,
  ) {}

  private find(options: object | undefined): Checker {
    const { native, kept } = this;
    for (const each of kept) if (isSame(options, each.options)) return each;
    const pointer = native.withOptions(this.prepare(options ?? {}), (prepared) =>
      native.succeeded(native.library.vk_checker_new(prepared, native.lastError)),
    );
    const checker = { options: options && (JSON.parse(toJson(options)) as unknown), pointer };
    kept.unshift(checker);
    for (const old of kept.splice(MOST_KEPT)) native.library.vk_checker_free(old.pointer);
    return checker;
  }

  /** A view is emptied when the memory grows. */
  private slot(board: number): Uint8Array {
    const { native, slots } = this;
    const view = slots[board];
    return view?.length
      ? view
      : (slots[board] = native.bytesAt(native.library.symbols_slot(board), MOST_CELLS));
  }

  /** Returns 0 if it passes, or DECLINED. */
  judge(options: object | undefined, board: unknown, answer?: unknown, solution?: unknown): number {
    this.last = this.find(options);
    return this.native.library.checker_judge(
      this.last.pointer,
      copyBoard(board, this.slot(0)),
      answer === undefined ? 0 : copyBoard(answer, this.slot(1)),
      solution === undefined ? 0 : copyBoard(solution, this.slot(2)),
    );
  }

  /** These tell of the last board. */
  board(): Pointer {
    return this.native.library.vk_checker_board(this.last.pointer);
  }

  report(failure: number): Report {
    const { native, last } = this;
    const board = this.board();
    const size = native.library.board_size(board);
    if (failure || last.passed?.size !== size) {
      const report = JSON.parse(native.stringAt(native.library.vk_checker_finding(last.pointer))) as Report;
      if (failure || "solutions" in report || "mistakes" in report) return report;
      last.passed = report;
    }
    const cells = native.numbersAt(native.library.board_cells(board), size * size);
    let blanks = 0;
    for (const value of cells) blanks += Number(!value);
    const report: Report & Partial<Pick<GradeReport, "changed_clues">> = {
      ...last.passed,
      cells,
      blanks,
      conflicts: [],
      broken: [],
    };
    for (const key of LISTS) if (report[key]) report[key] = report[key].slice() as never;
    return report;
  }
}
