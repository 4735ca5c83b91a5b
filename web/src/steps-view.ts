/** How it works: steps through a textbook checker on the present board. */
import { sentence } from "./answers";
import { type Board, judge, symbolOf, type Unit } from "./board";
import { button, input, make, part, range, say } from "./dom";
import { Grid } from "./grid";
import { changeBoard, currentBoard } from "./navigation";
import { CHECKERS, nameOf, type Step } from "./textbook";

const STEP_MS = 350;
/** Past this side, only the masks of the current cell are shown. */
const LARGEST_WITH_ALL_MASKS = 9;

/** An edit keeps the step, so that the learner sees what it changes there. */
const grid = new Grid(part("steps-grid"), part("steps-keypad"), 0, (cell, value) => {
  const [board, step] = [currentBoard(), position.value];
  const clues = board.clues?.[cell] ? board.clues.with(cell, value) : board.clues;
  changeBoard({ ...board, cells: board.cells.with(cell, value), clues, source: undefined });
  position.value = step;
  draw();
});
const position = input("position");
let running = 0;

const checker = () => (document.querySelector("[value=masks]:checked") ? CHECKERS.masks : CHECKERS.sets);

function drawSet(step: Step, value: number | undefined, board: Board): Node[] {
  const members = [...(step.seen ?? [])].map((each) =>
    make("span", { class: each === value ? "member tested" : "member" }, symbolOf(board, each)),
  );
  const [unit] = step.units;
  return unit
    ? [make("h3", {}, `The set of ${nameOf(unit)}`), make("p", { class: "set" }, "{", ...members, "}")]
    : [];
}

function drawMasks(step: Step, value: number | undefined, board: Board): Node[] {
  const { size } = board;
  const line = ([unit, mask]: [Unit, bigint]) => {
    const isCurrent = step.units.includes(unit);
    const bits = range(size)
      .map((i) => size - i)
      .map((each) => {
        const isSet = (mask >> BigInt(each - 1)) & 1n;
        return make(isCurrent && each === value ? "mark" : isSet ? "b" : "span", {}, String(isSet));
      });
    return make(
      "li",
      isCurrent ? { "aria-current": "true" } : {},
      make("i", {}, `${unit.number - 1} `),
      ...bits,
    );
  };
  const shown = [...(step.masks ?? [])].filter(
    ([unit]) => size <= LARGEST_WITH_ALL_MASKS || step.units.includes(unit),
  );
  const lists = [...new Set(shown.map(([unit]) => unit.kind))].map((kind) =>
    make(
      "div",
      {},
      make("h3", {}, kind),
      make("ul", {}, ...shown.filter(([unit]) => unit.kind === kind).map(line)),
    ),
  );
  return [
    make("div", { class: "masks" }, ...lists),
    make(
      "p",
      { class: "note" },
      `The bit for ${symbolOf(board, 1)} is on the right, and for ${symbolOf(board, size)} on the left.`,
    ),
  ];
}

function setRunning(runs: boolean): void {
  clearInterval(running);
  running = runs
    ? setInterval(() => {
        move(1);
      }, STEP_MS)
    : 0;
  say(button("run"), runs ? "Pause" : "Run");
  part("narration").ariaLive = runs ? "off" : "polite";
}

function draw(): void {
  const board = currentBoard();
  const { units, report, trouble } = judge(board);
  let step: Step = { units: [], line: -1, words: sentence(trouble) };
  let count = 0;
  // A step is made again from the start, so that going back needs no code of its own.
  for (step of report ? checker().steps(board, units) : []) if (count++ === position.valueAsNumber) break;

  const value = step.cell === undefined ? undefined : board.cells[step.cell];
  const hasFailed = step.isValid === false;
  const clash = hasFailed
    ? step.units.flatMap((unit) => unit.cells).filter((cell) => board.cells[cell] === value)
    : [];
  const current = step.cell === undefined ? [] : [step.cell];
  grid.draw({
    ...board,
    rules: { variant: [] },
    units,
    marks: { current, clash },
    outlined: step.units,
    isAlarm: hasFailed,
  });
  say(part("step-count"), report ? `Step ${count} of ${Number(position.max) + 1}` : "");
  say(part("step-words"), step.words);
  const finding = report?.message ? ` Counting from 1, it says: ${report.message}.` : "";
  const agreement =
    step.isValid && !report?.conflicts.length && report?.broken.length
      ? `But this checker knows only units, and the library knows the board's other rules.${finding}`
      : `The library ${step.isValid === report?.ok ? "agrees" : "disagrees"}.${finding}`;
  say(part("agreement"), step.isValid === undefined ? "" : agreement);
  part("memory").replaceChildren(...(step.masks ? drawMasks : drawSet)(step, value, board));
  const lines = checker().code(board, units);
  part("code").replaceChildren(
    ...lines.map((line, i) => make("li", i === step.line ? { "aria-current": "step" } : {}, line)),
  );
  if (position.value === position.max || part("steps-view").hidden) setRunning(false);
}

function move(steps: number): void {
  position.valueAsNumber += steps;
  draw();
}

export function showSteps(board: Board): void {
  const { units, report } = judge(board);
  position.max = String(report ? [...checker().steps(board, units)].length - 1 : 0);
  position.value = "0";
  setRunning(false);
  draw();
}

for (const [control, steps] of [
  [button("back"), -1],
  [button("forward"), 1],
] as const)
  control.onclick = () => {
    setRunning(false);
    move(steps);
  };
position.oninput = draw;
part("checkers").onchange = () => {
  showSteps(currentBoard());
};
button("run").onclick = () => {
  if (position.value === position.max) position.value = "0";
  setRunning(!running);
};
