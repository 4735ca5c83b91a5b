/** The board that the page shows, its units, and its link. */
import type { Cell, Report, Rules, Unit as UnitKind, Variant } from "validoku";
import { messageOf, range } from "./dom";
import { check } from "./library";

export interface Board {
  size: number;
  cells: number[];
  /** While the puzzle is played. */
  clues?: number[];
  rules: { box?: string; variant: Variant[]; regions?: string };
  /** What the user wrote, and how many boards it holds. With a fault, it gave no board, and there is no verdict. */
  source?: { text: string; boards: number; fault?: string };
}

export interface Unit {
  kind: UnitKind;
  number: number;
  cells: number[];
}

const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

export const emptyBoard = (size: number): Board => ({
  size,
  cells: Array<number>(size * size).fill(0),
  rules: { variant: [] },
});

export const positionOf = ([row, column]: Cell, size: number): number => (row - 1) * size + column - 1;

export const keepsClues = (cells: number[], clues: number[]): boolean =>
  clues.length === cells.length && clues.every((clue, cell) => !clue || clue === cells[cell]);

export function asGrid(cells: number[], size: number): string {
  const width = String(size).length;
  const row = (number: number) => cells.slice(number * size, (number + 1) * size);
  return range(size)
    .map((number) =>
      row(number)
        .map((value) => String(value || ".").padStart(width))
        .join(" "),
    )
    .join("\n");
}

export function boardOf(report: Report, rules: Rules | null): Board | null {
  const { size, cells } = report;
  return size && cells && rules
    ? { size, cells, rules: { ...rules, regions: rules.regions && asGrid(rules.regions, size) } }
    : null;
}

/** A board of ones has a conflict in every unit, so the library alone knows the rules. It throws if they are wrong. */
export function unitsOf(size: number, rules: Board["rules"]): Unit[] {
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

/** The library's report, or why there is none. */
export function judge(board: Board): { units: Unit[]; report: Report | null; trouble?: string } {
  const fault = board.source?.fault;
  try {
    const units = unitsOf(board.size, board.rules);
    const report = fault ? null : check(board.cells, { size: board.size, ...board.rules });
    return { units, report, trouble: fault && `that is no board: ${fault}` };
  } catch (error) {
    return { units: unitsOf(board.size, { variant: [] }), report: null, trouble: messageOf(error) };
  }
}

/** All is in the fragment, which a browser never sends. */
export function linkTo(view: string, board: Board): string {
  const spell = (cells?: number[]) => cells?.map((value) => value || ".").join(board.size > 9 ? " " : "");
  const { box, variant, regions } = board.rules;
  const parts = {
    view,
    board: spell(board.cells),
    clues: spell(board.clues),
    box,
    variant: variant.join(" "),
    regions,
  };
  return `#${new URLSearchParams(Object.entries(parts).filter((part): part is [string, string] => !!part[1])).toString()}`;
}

export function boardOfLink(parts: URLSearchParams): Board {
  const text = parts.get("board") ?? EXAMPLE;
  const rules = {
    box: parts.get("box") ?? undefined,
    variant: (parts
      .get("variant")
      ?.toLowerCase()
      .match(/[^ ,]+/g) ?? []) as Variant[],
    regions: parts.get("regions") ?? undefined,
  };
  try {
    const { size, cells, message } = check(text);
    if (!size || !cells) throw new Error(message);
    if (!parts.has("clues")) return { size, cells, rules };
    const clues = check(parts.get("clues") ?? "").cells;
    if (!clues || !keepsClues(cells, clues))
      throw new Error("the clues in this link do not belong to its board");
    return { size, cells, clues, rules };
  } catch (error) {
    return { ...emptyBoard(9), source: { text, boards: 0, fault: messageOf(error) } };
  }
}
