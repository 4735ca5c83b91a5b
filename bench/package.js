// node package.js PACKAGE_FOLDER LINES RUNS
// Times the JavaScript package against plain JavaScript, and against the npm package `sudoku`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import peer from "sudoku";

const [folder, file, runs] = process.argv.slice(2);
const { allCandidates, candidates, check, checkFile, countSolutions, grade, isValid, scanFile } =
  await import(`${folder}/index.js`);
const bytes = readFileSync(file);
const texts = bytes.toString().trim().split("\n");

const masks = new Int32Array(27);

function withBitmasks(text) {
  masks.fill(0);
  for (let row = 0, cell = 0; row < 9; row++)
    for (let column = 0; column < 9; column++) {
      const value = text.charCodeAt(cell++) - 49;
      if (value < 0) continue;
      const bit = 1 << value;
      const box = 18 + ((row / 3) | 0) * 3 + ((column / 3) | 0);
      if ((masks[row] | masks[9 + column] | masks[box]) & bit) return false;
      masks[row] |= bit;
      masks[9 + column] |= bit;
      masks[box] |= bit;
    }
  return true;
}

/** A puzzle with one solution and no spare clue. */
function minimal(text, seed) {
  const [cells] = check(text, { require: "solvable" }).witnesses;
  for (let i = 0; i < 81; i++) {
    const cell = (seed + i * 37) % 81;
    if (countSolutions(cells.with(cell, 0)) === 1) cells[cell] = 0;
  }
  return cells;
}

/** `work` returns how many boards it found sound, which must be all. */
function nanoseconds(count, work) {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    assert.equal(work(), count);
    best = Math.min(best, performance.now() - start);
  }
  return (best * 1e6) / count;
}

const each = (boards, isSound) =>
  nanoseconds(boards.length, () => boards.filter((board) => isSound(board)).length);

function show(name, taken, baseline) {
  const ratio = baseline ? `${(baseline / taken).toFixed(2)}x as fast` : "";
  console.log(`${name.padEnd(44)}${taken.toFixed(0).padStart(9)} ns a board   ${ratio}`);
}

const plain = each(texts, withBitmasks);
show("a bitmask loop in JavaScript", plain);
show("isValid(text), target 1.5x", each(texts, isValid), plain);
show(
  "scanFile",
  nanoseconds(texts.length, () => scanFile(bytes).valid),
  plain,
);
const some = texts.slice(0, 10_000);
show(
  "checkFile, a report on each",
  nanoseconds(some.length, () => checkFile(some.join("\n")).length),
  plain,
);
show(
  "isValid(lists)",
  each(
    some.map((text) => text.match(/.{9}/g).map((row) => [...row])),
    isValid,
  ),
  plain,
);

const puzzles = texts.slice(0, Math.ceil(texts.length / 1000)).map(minimal);
const fromZero = puzzles.map((cells) => cells.map((value) => (value ? value - 1 : null)));
const solving = each(fromZero, peer.solvepuzzle);
show("sudoku.solvepuzzle, which finds one solution", solving);
show(
  "countSolutions, which rules out a second",
  each(
    puzzles.map((cells) => cells.join("")),
    (text) => countSolutions(text) === 1,
  ),
  solving,
);

/** Puzzles with about a third of the cells of one solution. */
function pairs(side, options) {
  const [cells] = check(Array(side * side).fill(0), { ...options, maxSolutions: 1 }).witnesses;
  const solution = cells.map((value) => "123456789ABCDEFG"[value - 1]);
  const thinned = (i) => solution.map((symbol, cell) => (some[i][cell % 81] === "." ? "." : symbol)).join("");
  return some.map((_, i) => [thinned(i), solution.join("")]);
}

console.log("\nOne board a call, against the time of isValid on a 9x9 text");
const classic = pairs(9);
const alone = each(classic, ([puzzle]) => isValid(puzzle));
const withVariant = (variant) => [
  `isValid, ${variant}`,
  4,
  (puzzle) => isValid(puzzle, { variant }),
  pairs(9, { variant }),
];
for (const [name, most, call, boards = classic] of [
  ...["diagonal", "antiknight", "nonconsecutive"].map(withVariant),
  ["isValid, 6x6", 4, (puzzle) => isValid(puzzle), pairs(6)],
  ["isValid, 16x16", 8, (puzzle) => isValid(puzzle), pairs(16)],
  ["candidates", 4, (puzzle) => candidates(puzzle, 5, 5)],
  ["candidates, box: none", 4, (puzzle) => candidates(puzzle, 5, 5, { box: "none" })],
  ["allCandidates", 0, (puzzle) => allCandidates(puzzle)],
  ["allCandidates, box: none", 0, (puzzle) => allCandidates(puzzle, { box: "none" })],
  ["check", 10, (puzzle) => check(puzzle).ok],
  ["check, size: 9", 10, (puzzle) => check(puzzle, { size: 9 }).ok],
  ["check, with a conflict", 10, (puzzle) => !check(`11${puzzle.slice(2)}`).ok],
  ["grade", 12, (puzzle, solution) => grade(puzzle, solution).ok],
  ["grade, solution", 12, (puzzle, solution) => grade(puzzle, solution, { solution }).ok],
  ["countSolutions", 0, (puzzle) => countSolutions(puzzle)],
  ["countSolutions, limit: 2", 0, (puzzle) => countSolutions(puzzle, { limit: 2 })],
  ["scanFile", 0, (puzzle) => scanFile(puzzle).valid, classic.slice(0, 500)],
  ["checkFile, size: 9", 0, (puzzle) => checkFile(puzzle, { size: 9 }), classic.slice(0, 500)],
]) {
  const taken = each(boards, (pair) => call(pair[0], pair[1]));
  const target = most ? ` (target ${most}x${taken / alone > most ? ", MISSED" : ""})` : "";
  console.log(
    `${name.padEnd(44)}${taken.toFixed(0).padStart(9)} ns   ${(taken / alone).toFixed(2)}x${target}`,
  );
}
