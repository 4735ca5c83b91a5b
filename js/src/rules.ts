/** Writes the rules that the library has applied as a puzzle of f-puzzles. */
import type { FPuzzle } from "./types.js";

/** As a validoku_rule. */
export interface Rule {
  name: string;
  cells: number[];
  values: number[];
}

const LINES =
  /^(thermometer|slowthermometer|whispers|palindrome|renban|nabner|lockout|doublearrow|[a-z]+line)$/;
const OUTSIDE = ["sandwichsum", "xsum", "skyscraper", "littlekillersum"];

function entriesOf({ name, cells, values }: Rule, size: number): object[] {
  const places = cells.map((cell): [number, number] => [Math.floor(cell / size) + 1, (cell % size) + 1]);
  const nameOf = ([row, column]: [number, number]) => `R${row}C${column}`;
  const names = places.map(nameOf);
  const [number] = values;
  const value = name === "xv" ? { 5: "V", 10: "X" }[number ?? 0] : undefined;
  const stated = number === undefined ? {} : { value: value ?? String(number) };
  const [[row, column] = [0, 0], second] = places;
  if (LINES.test(name)) return [{ lines: [names], ...stated }];
  if (OUTSIDE.includes(name)) {
    const [nextRow, nextColumn] = second ?? [row > 1 ? row - 1 : 2, column > 1 ? column - 1 : 2];
    const cell = nameOf([row + Math.sign(row - nextRow), column + Math.sign(column - nextColumn)]);
    return [{ cell, ...(name === "littlekillersum" && { cells: names }), ...stated }];
  }
  if (name === "arrow") {
    // Its line starts on the nearest cell of its bulb.
    const [y, x] = places[number ?? 1] ?? [0, 0];
    const distance = ([a, b]: [number, number]) => Math.hypot(a - y, b - x);
    const nearest = places.slice(0, number).reduce((a, b) => (distance(b) < distance(a) ? b : a));
    return [{ cells: names.slice(0, number), lines: [[nameOf(nearest), ...names.slice(number)]] }];
  }
  if (name === "clone") return [{ cloneCells: names.splice(names.length / 2), cells: names }];
  if (name === "quadruple") return [{ cells: names, values }];
  if (["even", "odd", "maximum", "minimum"].includes(name)) return names.map((cell) => ({ cell }));
  return [{ cells: names, ...stated }];
}

/** It has no clues. */
export function puzzleOf(rules: Rule[], size: number): FPuzzle {
  const regions = rules.filter((rule) => rule.name === "region");
  const cells = Array.from({ length: size * size }, () => (regions.length ? { region: null } : {}));
  const grid = Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
  const puzzle: FPuzzle = { size, grid };
  const add = (key: string, entries: unknown[]) => ((puzzle[key] ??= []) as unknown[]).push(...entries);
  for (const rule of rules) {
    const { name, values } = rule;
    if (name === "region" || name === "givenPencilMarks")
      for (const cell of rule.cells)
        Object.assign(cells[cell] ?? {}, { [name]: name === "region" ? regions.indexOf(rule) : values });
    else if (name.startsWith("negative ")) add("negative", name.split(" ").slice(1));
    else if (rule.cells.length) add(name, entriesOf(rule, size));
    else puzzle[name] = true;
  }
  return puzzle;
}
