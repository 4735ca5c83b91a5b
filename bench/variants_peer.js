// node variants_peer.js PEER_FOLDER FILE.json...
// Times Interactive-Sudoku-Solver (github.com/sigh/Interactive-Sudoku-Solver) on f-puzzles files.
// Prints the file, its solutions up to two, and the milliseconds to build the solver and count them.
// Where the peer cannot state a puzzle or runs out of time, prints dashes, and the reason on stderr.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const RUNS = 3;
const SLOW_MS = 1000;
const LIMIT_MS = 10_000;

const [folder, ...files] = process.argv.slice(2);
if (!files.length) {
  console.error("usage: node variants_peer.js PEER_FOLDER FILE.json...");
  process.exit(2);
}

// The peer is written for a browser, and reads these as it loads.
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });
const load = (path) => import(pathToFileURL(resolve(folder, "js", path)));
const { SudokuConstraint: Peer, SudokuConstraintBase } = await load("sudoku_constraint.js");
const { CellGeometry } = await load("cell_geometry.js");
const { SudokuBuilder } = await load("solver/sudoku_builder.js");

const words = (text) => new Set(text.split(/\s+/));
const OTHER_KEYS = words(`size grid solution title author ruleset successMessage truecandidatesoptions
  disabledlogic highlightConflicts line circle rectangle text cage`);
const CELL_KEYS = words(`value given region givenPencilMarks centerPencilMarks cornerPencilMarks
  highlight c cArray`);

const range = (length) => Array.from({ length }, (_, i) => i);
const place = (name) => /^R(\d+)C(\d+)$/.exec(name).slice(1).map(Number);

function refuse(what) {
  throw new Error(`cannot state ${what}`);
}

/** The puzzle as the peer's constraints. A rule that it has no name for becomes a table of pairs. */
function translate(puzzle) {
  const n = puzzle.size;
  const geometry = CellGeometry.fromGridSize(n) ?? refuse(`size ${n}`);
  const digits = geometry.allValues();
  const at = (row, column) => geometry.makeCellId(row - 1, column - 1);
  const id = (name) => at(...place(name));
  const cells = digits.flatMap((row) => digits.map((column) => at(row, column)));
  const entries = puzzle.grid.flat();
  const edges = cells.flatMap((cell, i) => [
    ...((i + 1) % n ? [[cell, cells[i + 1]]] : []),
    ...(i + n < n * n ? [[cell, cells[i + n]]] : []),
  ]);

  const boxes = SudokuConstraintBase.boxRegions(geometry);
  // A prime size has no boxes, and a cell's region is then its row unless stated.
  const boxOf = cells.map((_, i) =>
    boxes.length ? boxes.findIndex((box) => box.includes(i)) : Math.floor(i / n),
  );
  const regionOf = entries.map(({ region }, i) => (region === undefined ? boxOf[i] : region));
  const jigsaw = regionOf.some((region, i) => region !== boxOf[i]);
  const regions = range(n)
    .map((region) => cells.filter((_, i) => regionOf[i] === region))
    .filter((region) => region.length);

  const pair = (test, line) => new Peer.Pair(Peer.Pair.fnToKey(test, n), "", ...line);
  const allPairs = (test, line) => new Peer.PairX(Peer.PairX.fnToKey(test, n), "", ...line);
  const apart = (a, b) => Math.abs(a - b);
  const inRatio = (a, b, ratio) => a === b * ratio || b === a * ratio;
  const third = (digit) => (digit > Math.round(n / 3)) + (digit > n - Math.round(n / 3));

  // One adapter for each shape that a rule's key takes.
  const flag = (make) => (on) => (on ? make() : []);
  const lines = (make) => (clues) =>
    clues.map((clue) => clue.lines.map((line) => make(line.map(id), Number(clue.value), clue)));
  const groups = (make) => (clues) => clues.map((clue) => make(clue.cells.map(id), Number(clue.value), clue));
  const valued = (rule) => (clues) => rule(clues.filter(({ value }) => (value ?? "") !== ""));
  const parity = (rest) => (clues) =>
    clues.map(({ cell }) => new Peer.Given(id(cell), ...digits.filter((digit) => digit % 2 === rest)));
  const outside = (Clue) =>
    valued((clues) =>
      clues.map(({ cell, value }) => {
        const [row, column] = place(cell);
        const line = digits.map((i) => (row < 1 || row > n ? at(i, column) : at(row, i)));
        return Clue.fromCells(value, row > n || column > n ? line.reverse() : line, geometry);
      }),
    );
  const extreme = (order) => (clues) => {
    const marked = new Set(clues.map(({ cell }) => id(cell)));
    return edges
      .filter(([a, b]) => marked.has(a) !== marked.has(b))
      .map(([a, b]) => new Peer.GreaterThan(...(marked.has(a) ? order(a, b) : order(b, a))));
  };

  const dots = [...(puzzle.difference ?? []), ...(puzzle.ratio ?? [])];
  const dotted = new Set(dots.map((dot) => dot.cells.map(id).sort().join()));
  const undotted = (test) => edges.filter((edge) => !dotted.has(edge.join())).map((edge) => pair(test, edge));
  const usual = (key, value) => (puzzle[key] ?? []).every((dot) => (Number(dot.value) || value) === value);
  // StrictKropki makes both negative rules one table, but exempts only the usual dots.
  const strictKropki = puzzle.nonconsecutive && puzzle.negative?.includes("ratio") && usual("difference", 1);

  const rules = {
    antiking: flag(() => new Peer.AntiKing()),
    antiknight: flag(() => new Peer.AntiKnight()),
    arrow: lines(([, ...shaft], _, clue) => {
      const bulb = clue.cells.map(id);
      if (bulb.length === 1) return new Peer.Arrow(...bulb, ...shaft);
      if (n > 9) refuse("a pill with digits above 9");
      // PillArrow builds this same sum, but would put the pill in reading order.
      return new Peer.Sum(0, ...bulb.map((cell, i) => [cell, -(10 ** (bulb.length - 1 - i))]), ...shaft);
    }),
    betweenline: lines((line) => new Peer.Between(...line)),
    boxindexer: groups((group) =>
      group.map((cell) => {
        const box = regions.find((region) => region.includes(cell));
        const position = box.indexOf(cell) + 1;
        return box.map((other, i) =>
          other === cell ? [] : pair((a, b) => (a === i + 1) === (b === position), [cell, other]),
        );
      }),
    ),
    clone: groups((group, _, { cloneCells }) =>
      group.map((cell, i) => new Peer.SameValues(2, cell, id(cloneCells[i]))),
    ),
    columnindexer: groups((group) => new Peer.Indexing(Peer.Indexing.COL_INDEXING, ...group)),
    "diagonal+": flag(() => new Peer.Diagonal(1)),
    "diagonal-": flag(() => new Peer.Diagonal(-1)),
    difference: groups((dot, value) =>
      (value || 1) === 1 ? new Peer.WhiteDot(...dot) : pair((a, b) => apart(a, b) === value, dot),
    ),
    disjointgroups: flag(() =>
      jigsaw
        ? range(n).map((i) => new Peer.AllDifferent(...regions.map((region) => region[i])))
        : new Peer.DisjointSets(),
    ),
    doublearrow: lines((line) => new Peer.DoubleArrow(...line)),
    entropicline: lines((line) =>
      n === 9
        ? new Peer.Entropic(...line)
        : range(Math.max(1, line.length - 2)).map((i) =>
            allPairs((a, b) => third(a) !== third(b), line.slice(i, i + 3)),
          ),
    ),
    even: parity(0),
    extraregion: groups((group) => new Peer.AllDifferent(...group)),
    killercage: groups((group, value) => new Peer.Cage(value || 0, ...group)),
    // LittleKiller builds this same sum, but has no diagonal of one cell.
    littlekillersum: valued(groups((group, value) => new Peer.Sum(value, ...group))),
    lockout: lines((line) => new Peer.Lockout(Math.floor(n / 2), ...line)),
    maximum: extreme((marked, other) => [marked, other]),
    minimum: extreme((marked, other) => [other, marked]),
    modularline: lines((line) => new Peer.Modular(3, ...line)),
    nabner: lines((line) => allPairs((a, b) => apart(a, b) > 1, new Set(line))),
    negative: (names) =>
      names.map((name) => {
        if (name === "xv") return new Peer.StrictXV();
        if (name !== "ratio" || !usual("ratio", 2)) refuse(`negative ${name}`);
        return strictKropki ? new Peer.StrictKropki() : undotted((a, b) => !inRatio(a, b, 2));
      }),
    nonconsecutive: flag(() => {
      if (strictKropki) return [];
      return dots.length ? undotted((a, b) => apart(a, b) !== 1) : new Peer.AntiConsecutive();
    }),
    odd: parity(1),
    palindrome: lines((line) => new Peer.Palindrome(...line)),
    quadruple: groups((group, _, { values }) =>
      values.length ? new Peer.Quad(group.sort()[0], ...values) : [],
    ),
    ratio: groups((dot, value) =>
      (value || 2) === 2 ? new Peer.BlackDot(...dot) : pair((a, b) => inRatio(a, b, value), dot),
    ),
    regionsumline: lines((line) => new Peer.RegionSumLine(...line)),
    // A line drawn as a loop or with a branch names a cell twice.
    renban: lines((line) => new Peer.Renban(...new Set(line))),
    rowindexer: groups((group) => new Peer.Indexing(Peer.Indexing.ROW_INDEXING, ...group)),
    sandwichsum: outside(Peer.Sandwich),
    skyscraper: outside(Peer.Skyscraper),
    slowthermometer: lines((line) => pair((a, b) => a <= b, line)),
    thermometer: lines((line) => new Peer.Thermo(...line)),
    whispers: lines((line, value) => new Peer.Whisper(value || Math.ceil(n / 2), ...line)),
    xsum: outside(Peer.XSum),
    xv: valued(
      groups((dot, _, { value }) => (/^[XV]$/.test(value) ? new Peer[value](...dot) : refuse(`xv ${value}`))),
    ),
    zipperline: lines((line) => new Peer.Zipper(...line)),
  };

  const constraints = [new Peer.Shape(geometry.name)];
  if (jigsaw)
    constraints.push(
      new Peer.NoBoxes(),
      ...regions.map((region) => new Peer.Jigsaw(geometry.name, ...region)),
    );
  entries.forEach((entry, i) => {
    for (const key of Object.keys(entry)) if (!CELL_KEYS.has(key)) refuse(`cell key ${key}`);
    const allowed = entry.given && entry.value ? [entry.value] : entry.givenPencilMarks;
    if (allowed?.length) constraints.push(new Peer.Given(cells[i], ...allowed.map(Number)));
  });
  for (const [key, value] of Object.entries(puzzle)) {
    if (Object.hasOwn(rules, key)) constraints.push(rules[key](value));
    else if (!OTHER_KEYS.has(key)) refuse(`key ${key}`);
  }
  return new Peer.Container(constraints.flat(Infinity));
}

function time(constraint) {
  const start = performance.now();
  const solver = SudokuBuilder.build(constraint);
  // Called every 2^12 steps, which is too seldom to show in the time.
  solver.setProgressCallback(() => {
    if (performance.now() - start > LIMIT_MS) throw new Error(`gave up after ${LIMIT_MS} ms`);
  }, 12);
  const solutions = solver.countSolutions(2);
  return { solutions, ms: performance.now() - start };
}

function attempt(file, work) {
  try {
    return work();
  } catch (error) {
    console.error(`${file}: ${error.message}`);
    return null;
  }
}

function best(constraint) {
  const runs = [time(constraint)];
  while (runs[0].ms <= SLOW_MS && runs.length < RUNS) runs.push(time(constraint));
  return runs.sort((a, b) => a.ms - b.ms)[0];
}

// Every puzzle runs once before any is timed, so that the peer's code is compiled.
const warmed = files.map((file) =>
  attempt(file, () => {
    const constraint = translate(JSON.parse(readFileSync(file, "utf8")));
    time(constraint);
    return constraint;
  }),
);
files.forEach((file, i) => {
  const run = warmed[i] && attempt(file, () => best(warmed[i]));
  console.log([file, run?.solutions ?? "-", run?.ms.toFixed(3) ?? "-"].join("\t"));
});
