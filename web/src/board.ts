/** The board that the page shows, and what the library says of it. */
import type { Cell, FPuzzle, Report, Rules, Unit as UnitKind, Variant } from "validoku";
import { messageOf, range } from "./dom";
import { check } from "./library";

export interface Board {
  size: number;
  cells: number[];
  /** While the puzzle is played. */
  clues?: number[];
  /** A game's entries, set aside while its clues are edited. */
  entries?: number[];
  /** A character for each value, unless they are written as numbers. */
  symbols?: string;
  /** The library's options. `box` is left out where it is the usual one. */
  rules: { box?: string; variant: Variant[]; regions?: string; rules?: FPuzzle };
  /** What its puzzle stated besides: "ruleset" or "marks". */
  unapplied?: string[];
  source?: Source;
}

/** What the user wrote. With a fault, it gave no board, and there is no verdict. */
export interface Source {
  text: string;
  boards: number;
  records?: number;
  skippedLines?: number;
  /** The rules that it states, if it does. */
  stated?: Board["rules"];
  fault?: string;
  /** The one that the fault advises. */
  option?: string | null;
}

export type Finding = [report: Report<string>, rules: Rules | null, symbols: string[]];

export interface Unit {
  kind: UnitKind;
  number: number;
  cells: number[];
}

export const emptyBoard = (size: number): Board => ({
  size,
  cells: Array<number>(size * size).fill(0),
  rules: { variant: [] },
});

export const positionOf = ([row, column]: Cell, size: number): number => (row - 1) * size + column - 1;

export const keepsClues = (cells: number[], clues: number[]): boolean =>
  clues.length === cells.length && clues.every((clue, cell) => !clue || clue === cells[cell]);

export const symbolOf = ({ symbols }: Pick<Board, "symbols">, value: number): string =>
  value ? (symbols?.[value - 1] ?? String(value)) : ".";

export function asGrid(board: Pick<Board, "size" | "cells" | "symbols">): string {
  const { size, cells, symbols } = board;
  const words = cells.map((value) => symbolOf(board, value).padStart(symbols ? 1 : String(size).length));
  return range(size)
    .map((row) => words.slice(row * size, (row + 1) * size).join(" "))
    .join("\n");
}

/** A board of ones has a conflict in every unit, so the library alone knows the rules. It throws if they are wrong. */
export function unitsOf(size: number, rules: Board["rules"] = { variant: [] }): Unit[] {
  const report = check(Array<number>(size * size).fill(1), { size, ...rules });
  if (report.status === "malformed") throw new Error(report.message);
  return report.conflicts.map(({ unit, number, cells }) => ({
    kind: unit,
    number,
    cells: cells.map((cell) => positionOf(cell, size)),
  }));
}

/** Height and width, if there are boxes. */
export function boxOf(units: Unit[], size: number): [number, number] | null {
  const width = units.find((unit) => unit.kind === "box")?.cells.filter((cell) => cell < size).length;
  return width ? [size / width, width] : null;
}

const usualBoxes = new Map<number, string>();

export function usualBox(size: number): string {
  if (!usualBoxes.has(size)) usualBoxes.set(size, boxOf(unitsOf(size), size)?.join("x") ?? "none");
  return usualBoxes.get(size) ?? "";
}

export function boardOf(...[{ size, cells, not_applied: unapplied }, rules, symbols]: Finding): Board | null {
  if (!size || !cells || !rules) return null;
  const box = rules.box === usualBox(size) ? undefined : rules.box;
  const regions = rules.regions && asGrid({ size, cells: rules.regions });
  const areNumbers = symbols.every((symbol, i) => symbol === String(i + 1) || symbol.length !== 1);
  return {
    size,
    cells,
    symbols: areNumbers ? undefined : symbols.join(""),
    rules: { ...rules, box, regions },
    unapplied,
  };
}

/** Cells and options for the library, which then words its messages in the board's symbols. */
export const spelt = (board: Board, cells: number[]): (string | number)[] =>
  board.symbols ? cells.map((value) => symbolOf(board, value)) : cells;
export const optionsOf = ({ size, symbols, rules }: Board) => ({ size, alphabet: symbols, ...rules });

export interface Verdict {
  units: Unit[];
  report: Report | null;
  /** Why there is no report. */
  trouble?: string;
}

export function judge(board: Board): Verdict {
  const fault = board.source?.fault;
  try {
    const units = unitsOf(board.size, board.rules);
    const report = fault ? null : check(spelt(board, board.cells), optionsOf(board));
    if (report?.status === "malformed") throw new Error(report.message);
    return { units, report, trouble: fault && `that is no board: ${fault}` };
  } catch (error) {
    return { units: unitsOf(board.size), report: null, trouble: messageOf(error) };
  }
}
