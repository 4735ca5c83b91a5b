/** The two textbook checkers, which pause at each cell. examples/textbook.c has them in C. */
import { type Board, boxOf, symbolOf, type Unit } from "./board";

export interface Step {
  words: string;
  /** Of the checker's code. */
  line: number;
  cell?: number;
  units: Unit[];
  /** What the checker remembers. It changes with the next step. */
  seen?: Set<number>;
  masks?: Map<Unit, bigint>;
  /** Only in the last step. */
  isValid?: boolean;
}

export interface Checker {
  code(board: Board, units: Unit[]): string[];
  steps(board: Board, units: Unit[]): Generator<Step>;
}

export const nameOf = (unit: Unit): string => `${unit.kind} ${unit.number - 1}`;

const kindsOf = (units: Unit[]): string[] => [...new Set(units.map((unit) => unit.kind))];

const sets: Checker = {
  code: (_, units) => [
    `for each ${kindsOf(units).join(", then ")}:`,
    "  seen = {}",
    "  for each cell of it:",
    "    if it is blank: continue",
    "    if value in seen: return false",
    "    add value to seen",
    "return true",
  ],
  *steps(board, units) {
    for (const unit of units) {
      const seen = new Set<number>();
      const state = { units: [unit], seen };
      yield { ...state, line: 1, words: `Start ${nameOf(unit)} with an empty set.` };
      for (const cell of unit.cells) {
        const value = board.cells[cell] ?? 0;
        const symbol = symbolOf(board, value);
        if (!value) {
          yield { ...state, cell, line: 3, words: "This cell is blank, and blanks never count as repeats." };
        } else if (seen.has(value)) {
          yield {
            ...state,
            cell,
            line: 4,
            isValid: false,
            words: `${symbol} is in the set of ${nameOf(unit)} already, so the board is not valid.`,
          };
          return;
        } else {
          seen.add(value);
          yield {
            ...state,
            cell,
            line: 5,
            words: `${symbol} is new in ${nameOf(unit)}, so it joins the set.`,
          };
        }
      }
    }
    yield { units: [], line: 6, isValid: true, words: "No set met a value twice, so the board is valid." };
  },
};

const masks: Checker = {
  code({ size }, units) {
    const [height, width] = boxOf(units, size) ?? [];
    const own = kindsOf(units).map(
      (kind) => `${kind}[${kind === "diagonal" ? "d" : kind === "region" ? "j" : kind.charAt(0)}]`,
    );
    return [
      "set every mask to 0",
      "for each cell (r, c):",
      "  if it is blank: continue",
      height && width
        ? `  b = floor(r / ${height}) * ${height} + floor(c / ${width})`
        : "  look up its units",
      "  bit = 1 << (value - 1)",
      `  if (${own.join(" | ")}) & bit: return false`,
      "  set bit in each of those",
      "return true",
    ];
  },
  *steps(board, units) {
    const { size, cells } = board;
    const masks = new Map(units.map((unit) => [unit, 0n]));
    const [height, width] = boxOf(units, size) ?? [];
    const numbered = (kind: string, number: number) =>
      units.filter((unit) => unit.kind === kind && unit.number - 1 === number);
    const others = units.filter((unit) => !["row", "column", "box"].includes(unit.kind));
    yield {
      masks,
      units: [],
      line: 0,
      words: `Each of the ${units.length} units has a mask, with a bit for each value. All start at 0.`,
    };
    for (const [cell, value] of cells.entries()) {
      const [row, column] = [Math.floor(cell / size), cell % size];
      const box = height && width ? Math.floor(row / height) * height + Math.floor(column / width) : -1;
      const own = [
        ...numbered("row", row),
        ...numbered("column", column),
        ...numbered("box", box),
        ...others.filter((unit) => unit.cells.includes(cell)),
      ];
      const place =
        `Cell (${row}, ${column})` +
        (height && width
          ? ` is in box floor(${row} / ${height}) × ${height} + floor(${column} / ${width}) = ${Math.floor(row / height)} × ${height} + ${Math.floor(column / width)} = ${box}, as each division rounds down. It`
          : "");
      const state = { masks, cell, units: own };
      if (!value) {
        yield { ...state, line: 2, words: `${place} is blank, so no bit changes.` };
        continue;
      }
      const bit = 1n << BigInt(value - 1);
      const repeating = own.filter((unit) => (masks.get(unit) ?? 0n) & bit);
      if (repeating.length) {
        const words = `${place} holds ${symbolOf(board, value)}, whose bit is already set in ${repeating.map(nameOf).join(" and ")}. So the board is not valid.`;
        yield { ...state, units: repeating, line: 5, isValid: false, words };
        return;
      }
      for (const unit of own) masks.set(unit, (masks.get(unit) ?? 0n) | bit);
      yield {
        ...state,
        line: 6,
        words: `${place} holds ${symbolOf(board, value)}, whose bit was clear in all its masks. Now it is set.`,
      };
    }
    yield { masks, units: [], line: 7, isValid: true, words: "No bit was set twice, so the board is valid." };
  },
};

export const CHECKERS = { sets, masks };
