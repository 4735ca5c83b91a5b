/** The library's checker, which judges one board or pair with no reader. See include/validoku_checker.h. */
import { type Native, type Pointer, toJson } from "./native.js";
import type { Report } from "./types.js";

export const DECLINED = -1;
const [MOST_SIDE, MOST_CELLS, MOST_KEPT] = [64, 64 * 64, 16];
const [NO_CELL, ZERO, NUMBER, NULL] = [0, 48, 129, 255];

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
function copyCells(cells: ArrayLike<unknown>, count: number, bytes: Uint8Array, start: Pointer): boolean {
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
function copyBoard(board: unknown, bytes: Uint8Array, start: Pointer): number {
  if (typeof board !== "string" && !isList(board)) return 0;
  const [{ length }, first] = [board, board[0]];
  if (typeof board === "string" || !(isList(first) || (typeof first === "string" && first.length > 2))) {
    const count = length - Number(typeof board === "string" && board.endsWith("\n"));
    return count > MOST_CELLS ? 0 : copyCells(board, count, bytes, start) ? count : -count;
  }
  let hasString = false;
  for (let i = 0; i < length; i++) {
    const row = board[i];
    if (!(typeof row === "string" || isList(row)) || row.length !== length || length > MOST_SIDE) return 0;
    hasString = copyCells(row, length, bytes, start + i * length) || hasString;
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

/** The checkers for one kind of call, each with the options of a recent one. */
export class Checkers {
  private readonly kept: { options: unknown; checker: Pointer }[] = [];
  private readonly slots: readonly [Pointer, Pointer, Pointer];
  private checker = 0;

  /** `prepare` gives the library's options for the caller's. */
  constructor(
    private readonly native: Native,
    readonly prepare: (options: object) => object,
  ) {
    const { symbols_slot } = native.library;
    this.slots = [symbols_slot(0), symbols_slot(1), symbols_slot(2)];
  }

  private find(options: object | undefined): Pointer {
    for (const each of this.kept) if (isSame(options, each.options)) return each.checker;
    const { native, kept } = this;
    const checker = native.withOptions(this.prepare(options ?? {}), (prepared) =>
      native.succeeded(native.library.validoku_checker_new(prepared, native.lastError)),
    );
    kept.unshift({ options: options && JSON.parse(toJson(options)), checker });
    for (const old of kept.splice(MOST_KEPT)) native.library.validoku_checker_free(old.checker);
    return checker;
  }

  /** Returns 0 if it passes, or DECLINED. */
  judge(options: object | undefined, board: unknown, answer?: unknown, solution?: unknown): number {
    this.checker = this.find(options);
    const [bytes, { slots }] = [this.native.bytes(), this];
    return this.native.library.checker_judge(
      this.checker,
      copyBoard(board, bytes, slots[0]),
      copyBoard(answer, bytes, slots[1]),
      copyBoard(solution, bytes, slots[2]),
    );
  }

  /** These tell of the last board. */
  board(): Pointer {
    return this.native.library.validoku_checker_board(this.checker);
  }

  report(): Report {
    return JSON.parse(
      this.native.stringAt(this.native.library.validoku_checker_finding(this.checker)),
    ) as Report;
  }
}
