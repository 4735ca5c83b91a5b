/** Draws the cages, lines, dots and outside clues of a puzzle. A cell is 100 units wide. */
import type { FPuzzle } from "validoku";
import { shape } from "./dom";

/** One of the list under a key of f-puzzles. The library has accepted it. */
interface Entry {
  cell?: string;
  cells?: string[];
  cloneCells?: string[];
  lines?: string[][];
  value?: string;
  values?: number[];
}

type Point = [x: number, y: number];
type Painter = (entry: Entry, position: number) => Element[];

function centreOf(name: string): Point {
  const [row = 0, column = 0] = name.split(/[rc]/i).slice(1).map(Number);
  return [100 * column - 50, 100 * row - 50];
}

const centresOf = (entry: Entry): Point[] => [entry.cells ?? entry.cell ?? []].flat().map(centreOf);
const linesOf = (entry: Entry): Point[][] => (entry.lines ?? []).map((line) => line.map(centreOf));
const moved = ([x, y]: Point, right: number, down: number): Point => [x + right, y + down];

function middleOf(entry: Entry): Point {
  const points = centresOf(entry);
  return points.reduce((sum, [x, y]) => moved(sum, x / points.length, y / points.length), [0, 0]);
}

const path = (look: string, ...lines: Point[][]) =>
  shape("path", { class: look, d: lines.map((line) => `M${line.join("L")}`).join("") });
const circle = (look: string, [cx, cy]: Point, r: number) => shape("circle", { class: look, cx, cy, r });
const square = (look: string, [x, y]: Point, side: number) =>
  shape("rect", { class: look, x: x - side / 2, y: y - side / 2, width: side, height: side });
const text = (look: string, [x, y]: Point, words = "") =>
  shape(
    "text",
    { class: look, x, y, ...(words.length > 6 && { textLength: 86, lengthAdjust: "spacingAndGlyphs" }) },
    words,
  );
const label = (centre: Point, words?: string) => text("label", moved(centre, -43, -29), words);
const tag = (centre: Point, words: string) => text("tag", moved(centre, -43, 34), words);

/** The outline of the cells, drawn this far inside them. */
function border(look: string, centres: Point[], inset: number): Element {
  const inside = new Set(centres.map(String));
  const sides: Point[] = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ];
  const edges = centres.flatMap((centre) =>
    sides.flatMap(([x, y]) => {
      const has = (right: number, down: number) => inside.has(String(moved(centre, 100 * right, 100 * down)));
      const ends = [-1, 1].map((way) => {
        const reach = 50 + (!has(way * y, way * x) ? -inset : has(x + way * y, y + way * x) ? inset : 0);
        return moved(centre, x * (50 - inset) + way * y * reach, y * (50 - inset) + way * x * reach);
      });
      return has(x, y) ? [] : [ends];
    }),
  );
  return path(look, ...edges);
}

/** It ends this far before the last point. */
function arrow(points: Point[], short: number): Element {
  const [[fromX, fromY] = [0, 0], last = [0, 0] as Point] = points.slice(-2);
  const angle = Math.atan2(last[1] - fromY, last[0] - fromX);
  const back = (from: Point, turn: number, length: number) =>
    moved(from, -Math.cos(angle + turn) * length, -Math.sin(angle + turn) * length);
  const tip = back(last, 0, short);
  return path("fine", points.with(-1, tip), [back(tip, 0.6, 20), tip, back(tip, -0.6, 20)]);
}

// ---- The few shapes ----

/** A letter tells lines apart where their colours cannot. */
const line =
  (letter: string): Painter =>
  (entry) =>
    linesOf(entry).flatMap((points) => [
      path("line", points),
      ...points.slice(0, 1).map((first) => tag(first, letter + (entry.value ?? ""))),
    ]);

const thermometer =
  (bulb: string): Painter =>
  (entry) =>
    linesOf(entry).flatMap((points) => [
      path("tube", points),
      ...points.slice(0, 1).map((at) => circle(bulb, at, 37)),
    ]);

const withEnds =
  (look: string, end: (centre: Point) => Element): Painter =>
  (entry) =>
    linesOf(entry).flatMap((points) => [
      path(look, points),
      ...[0, -1].map((i) => end(points.at(i) ?? [0, 0])),
    ]);

const ring = (centre: Point) => circle("hollow", centre, 39);
const diamond = (centre: Point) =>
  path("hollow", [
    moved(centre, 0, -46),
    moved(centre, 46, 0),
    moved(centre, 0, 46),
    moved(centre, -46, 0),
    moved(centre, 0, -46),
  ]);

const shaded =
  (words: string): Painter =>
  (entry) =>
    centresOf(entry).flatMap((centre) => [square("shade", centre, 100), tag(moved(centre, 46, 0), words)]);

const dot =
  (look: string, usual: string): Painter =>
  (entry) => {
    const own = entry.value === usual ? undefined : entry.value;
    return [circle(look, middleOf(entry), own ? 15 : 11), text(`on-${look}`, middleOf(entry), own)];
  };

const outside =
  (frame?: (centre: Point) => Element): Painter =>
  ({ cell = "", value = "?" }) => [
    ...(frame ? [frame(centreOf(cell))] : []),
    text("outside", centreOf(cell), value),
  ];

const cage: Painter = (entry) => {
  const centres = centresOf(entry).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  return [border("dashes", centres, 8), ...centres.slice(0, 1).map((first) => label(first, entry.value))];
};

const bulbAndArrow: Painter = (entry) => {
  const bulb = centresOf(entry).flatMap((centre) => [centre, centre]);
  return [...linesOf(entry).map((points) => arrow(points, -18)), path("bulb-edge", bulb), path("bulb", bulb)];
};

const littleKiller: Painter = (entry) => {
  const [clue, [x, y] = clue] = [centreOf(entry.cell ?? ""), centresOf(entry)[0]];
  const towards = (share: number) => moved(clue, (x - clue[0]) * share, (y - clue[1]) * share);
  return [arrow([towards(0.22), towards(0.46)], 0), text("outside", clue, entry.value ?? "?")];
};

const clone: Painter = (entry, position) =>
  [entry.cells, entry.cloneCells].flatMap((cells) => [
    ...shaded(`=${position + 1}`)({ cells }, position),
    border("fine", centresOf({ cells }), 2),
  ]);

/** By their keys, from the lowest layer up, each with what it asks. */
const RULES: Record<string, [words: string, paint?: Painter]> = {
  extraregion: [
    "A shaded region has no repeat.",
    (entry, i) => [...shaded("")(entry, i), border("fine", centresOf(entry), 2)],
  ],
  clone: ["Areas with the same number after = are copies.", clone],
  maximum: ["A max cell is above its neighbours.", shaded("max")],
  minimum: ["A min cell is below its neighbours.", shaded("min")],
  columnindexer: ["V in column P of a col cell puts P in column V of its row.", shaded("col")],
  rowindexer: ["V in row P of a row cell puts P in row V of its column.", shaded("row")],
  boxindexer: ["V in place P of a box cell puts P in place V of its box.", shaded("box")],
  even: ["A square is even.", (entry) => centresOf(entry).map((centre) => square("solid", centre, 72))],
  odd: ["A filled circle is odd.", (entry) => centresOf(entry).map((centre) => circle("solid", centre, 37))],
  thermometer: ["A thermometer rises from its bulb.", thermometer("solid")],
  slowthermometer: ["A thermometer with a hollow bulb never falls.", thermometer("hollow")],
  whispers: ["A whispers line, W, changes by its number or more at each step.", line("W")],
  renban: ["A renban line, R, holds consecutive values in any order.", line("R")],
  palindrome: ["A palindrome, P, reads the same in reverse.", line("P")],
  regionsumline: ["A region sum line, S, has one sum in each box.", line("S")],
  entropicline: ["An entropic line, E, takes turns at low, middle and high values.", line("E")],
  modularline: ["A modular line, M, takes turns at the remainders by 3.", line("M")],
  zipperline: ["A zipper line, Z, has one sum in its mirrored pairs and its middle.", line("Z")],
  nabner: ["A nabner line, N, holds no equal or consecutive values.", line("N")],
  betweenline: ["A thick line lies between the values in its circles.", withEnds("line", ring)],
  doublearrow: ["A thin line sums to its two circles.", withEnds("fine", ring)],
  lockout: [
    "A line lies outside the values in its diamonds, which are far apart.",
    withEnds("line", diamond),
  ],
  arrow: ["An arrow sums to its bulb.", bulbAndArrow],
  killercage: ["A cage sums to its number, with no repeat.", cage],
  difference: ["A white dot joins values that differ by 1, or by its number.", dot("white", "1")],
  ratio: ["A black dot joins a value and its double, or its number times it.", dot("black", "2")],
  xv: [
    "An X joins values that sum to 10, and a V to 5.",
    (entry) => [circle("clear", middleOf(entry), 15), text("letter", middleOf(entry), entry.value)],
  ],
  quadruple: [
    "The values in a circle stand around it.",
    (entry) => [
      circle("hollow", middleOf(entry), 27),
      text("listed", middleOf(entry), entry.values?.join("")),
    ],
  ],
  littlekillersum: ["A number with an arrow is the sum of that diagonal.", littleKiller],
  sandwichsum: ["A number outside is the sum between the lowest and the highest value.", outside()],
  xsum: [
    "A circled number is the sum of the first X values, where X is the first.",
    outside((at) => circle("hollow", at, 34)),
  ],
  skyscraper: [
    "A boxed number counts the values that are higher than all before them.",
    outside((at) => square("hollow", at, 58)),
  ],
  negative: ["Neighbours with no dot, X or V between them do not have that relation."],
  "diagonal+": ["The rising diagonal has no repeat."],
  "diagonal-": ["The falling diagonal has no repeat."],
};
const OUTSIDE = ["littlekillersum", "sandwichsum", "xsum", "skyscraper"];

const cellsOf = (puzzle: FPuzzle) =>
  puzzle.grid.flat() as { givenPencilMarks?: number[]; region?: number | null }[];

export const hasOutsideClues = (puzzle?: FPuzzle): boolean => OUTSIDE.some((key) => puzzle?.[key]);

export function wordsOf(puzzle: FPuzzle): string[] {
  const words = Object.entries(RULES).flatMap(([key, [own]]) => (puzzle[key] ? [own] : []));
  if (cellsOf(puzzle).some((cell) => cell.givenPencilMarks))
    words.push("A cell with small values holds one of them.");
  if (cellsOf(puzzle).some((cell) => "region" in cell)) words.push("An outlined region has no repeat.");
  return words;
}

export function drawRules(puzzle: FPuzzle): Element {
  const layers = Object.entries(RULES).map(([key, [, paint]]) =>
    shape(
      "g",
      { class: key },
      ...(paint && Array.isArray(puzzle[key]) ? (puzzle[key] as Entry[]).flatMap(paint) : []),
    ),
  );
  const regions = new Map<number, Point[]>();
  cellsOf(puzzle).forEach(({ givenPencilMarks: marks, region }, cell) => {
    const centre = moved([50, 50], 100 * (cell % puzzle.size), 100 * Math.floor(cell / puzzle.size));
    if (marks) layers.push(tag(centre, [marks].flat().join("")));
    if (region != null) regions.set(region, [...(regions.get(region) ?? []), centre]);
  });
  const outlines = [...regions.values()].map((centres) => border("region", centres, 0));
  const side = 100 * puzzle.size;
  return shape(
    "svg",
    { class: "rules", viewBox: `0 0 ${side} ${side}`, "aria-hidden": "true" },
    ...layers,
    ...outlines,
  );
}
