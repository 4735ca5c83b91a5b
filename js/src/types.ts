import type { BoardOptions, CheckOptions, GradeOptions as OwnGradeOptions, ReadOptions } from "./options.js";

export type { BoardOptions, CheckOptions };

/** A value, or a blank: 0, -1, null, undefined, "" or a mark such as ".". */
export type CellValue = number | bigint | string | null | undefined;

/** A puzzle in the format of f-puzzles, which brings its rules. */
export interface FPuzzle {
  size: number;
  grid: readonly (readonly object[])[];
  [key: string]: unknown;
}

/** A string in any text form, a list or typed array of rows or of cells, or an f-puzzle or its link. */
export type Board = string | ArrayLike<CellValue | ArrayLike<CellValue>> | FPuzzle;

export type Content = Uint8Array | ArrayBuffer | string;

/** Row and column, counted from 1. */
export type Cell = [row: number, column: number];

export type Variant = Extract<BoardOptions["variant"], string>;
export type Unit = "row" | "column" | "box" | "diagonal" | "window" | "group" | "region";

export interface CountOptions extends BoardOptions {
  limit?: number;
  budget?: number;
}

export interface GradeOptions extends OwnGradeOptions {
  /** Compare with this, and apply no rules. */
  solution?: Board;
}

export interface FileOptions extends ReadOptions {
  /** What reports call the file. */
  name?: string;
}

export interface Conflict {
  unit: Unit;
  number: number;
  value: number;
  cells: Cell[];
}

/** The keys of the command's `--format jsonl`. The optional ones come with the options that ask for them. */
export interface Report<Status = "valid" | "conflict" | "malformed"> {
  file: string;
  line: number | null;
  column: number | null;
  index: number;
  field?: string;
  ok: boolean;
  status: Status;
  size: number | null;
  cells: number[] | null;
  blanks: number | null;
  conflicts: Conflict[];
  /** The other rules that fail, under their names in f-puzzles. */
  broken: { rule: string; cells: Cell[] }[];
  /** With such rules: the names of all that were applied, and "ruleset" or "marks" if those were not. */
  rules?: string[];
  not_applied?: string[];
  message?: string;
  /** A stable name for the cause, and the option that the message advises. */
  code?: string;
  option?: string;
  solutions?: number | null;
  witnesses?: number[][];
  differences?: Cell[];
  dead_end?: { cell: Cell } | { unit: Unit; number: number; value: number } | null;
  impossible_clues?: Cell[] | null;
  duplicate_of?: { file: string; line: number | null; index: number } | null;
  kept?: Record<string, string | null>;
}

export interface GradeReport extends Report<
  "correct" | "incomplete" | "conflict" | "mismatch" | "changed_clue" | "unreadable" | "bad_puzzle"
> {
  changed_clues: Cell[];
  mistakes?: Cell[] | null;
  progress?: number | null;
  blank_accuracy?: number | null;
  cell_accuracy?: number | null;
  conflict_count?: number | null;
}

/** The keys of the command's `--summary --format jsonl`. */
export interface Summary {
  boards: number;
  valid: number;
  conflict: number;
  malformed: number;
  failed: number;
  undecided: number;
  skipped_lines: number;
  complete: boolean;
  duplicates?: number;
  ambiguous?: number;
  unsolvable?: number;
}

/** The options under which `check` gives a board's cells the verdict that its file did. */
export interface Rules {
  box?: string;
  variant: Variant[];
  regions?: number[];
  /** Its cages, lines and the like, with no clues. */
  rules?: FPuzzle;
}

export interface Listener {
  /**
   * For each board that fails, or with `all` for each. Once it returns false, the rest are only counted.
   * `rules` is null for a malformed board. `symbols` are how the file writes the values from 1 up.
   */
  report?(report: Report, rules: Rules | null, symbols: string[]): unknown;
  /** Now and then, and before an error: the share of the file that has been read, and the counts so far. */
  progress?(share: number, summary: Summary): void;
  /** A doubt that fails no board. */
  warning?(message: string): void;
}
