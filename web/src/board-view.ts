/** Check a board: type, paste or play. */
import type { GradeReport, Report } from "validoku";
import {
  type Answer,
  caveat,
  marksOf,
  progressOf,
  sentence,
  showAnswer,
  solvability,
  validity,
} from "./answers";
import { asGrid, type Board, emptyBoard, judge, positionOf, type Verdict } from "./board";
import { button, counted, element, isTextField, make, part, range, say } from "./dom";
import { checkFile } from "./file-view";
import { Grid, type Mark, MARKS } from "./grid";
import { Job } from "./job";
import { linkTo } from "./link";
import { canRedo, canUndo, changeBoard, currentBoard, undo, visit } from "./navigation";
import { boardOfForm, nameRules, showRules } from "./rules-form";
import { boardOfText } from "./text";
import type { Reply } from "./worker";

/** Most searches end sooner, and the answers would only flicker. */
const PATIENCE_MS = 150;
/** A longer text would take seconds to lay out, and is checked as a file. */
const LONGEST_PASTE = 200_000;

const text = element("text", HTMLTextAreaElement);
const [mistakes, solution] = [button("show-mistakes"), button("show-solution")];
const [searching, grading] = [new Job<"search">(), new Job<"play">()];
let waiting = 0;
let verdict: Verdict;
/** The replies so far. In play the search is of the clues, and so outlasts each move. */
let search: (Partial<Reply<Report>> & { link: string }) | undefined;
let played: Reply<GradeReport> | undefined;

const isPressed = (toggle: HTMLElement): boolean => toggle.ariaPressed === "true";

function note(words: string): void {
  say(part("board-note"), words);
}

const grid = new Grid(part("board-grid"), part("keypad"), 1, (cell, value) => {
  const board = currentBoard();
  if (!board.clues?.[cell])
    changeBoard({ ...board, cells: board.cells.with(cell, value), source: undefined });
  else note("That cell is a clue. Choose “Edit the clues” to change it.");
});

function showGrid(): void {
  const [board, { units, report }] = [currentBoard(), verdict];
  const marks = marksOf(board, units, report, search?.content, played?.content);
  const witness = search?.content?.witnesses?.[0];
  const shown = isPressed(solution) ? witness : undefined;
  const hint = range(board.cells.length).filter((cell) => shown && shown[cell] !== board.cells[cell]);
  const clashes = new Set(report?.conflicts.map(({ unit, number }) => `${unit}${number}`));
  const broken = (report?.broken ?? []).map(({ cells }) => ({
    cells: cells.map((cell) => positionOf(cell, board.size)),
  }));
  const outlined = shown
    ? []
    : [...units.filter(({ kind, number }) => clashes.has(`${kind}${number}`)), ...broken];
  const picture = {
    ...board,
    rules: report ? board.rules : { variant: [] },
    cells: shown ?? board.cells,
    units,
    marks: shown ? { hint } : marks,
    outlined,
    isAlarm: true,
  };
  grid.draw(picture);
  const used = Object.entries(picture.marks).flatMap(([mark, cells]) => (cells.length ? [mark as Mark] : []));
  const sample = (mark: Mark) =>
    make("span", { class: mark, "aria-hidden": "true" }, ["stuck", "differs"].includes(mark) ? "" : "5");
  part("legend").replaceChildren(...used.map((mark) => make("li", {}, sample(mark), MARKS[mark])));
  if (search?.isLast ?? !report) solution.disabled = !witness;
}

/** Until a reply comes, its last answers stay, unless they have stayed too long. */
function showReplies(isLate = false): void {
  const board = currentBoard();
  const lacking = (reply?: { error?: string }): Answer | false =>
    reply?.error || !verdict.report
      ? ["Cannot tell", reply?.error ? sentence(reply.error) : ""]
      : isLate && ["Searching", ""];
  const [solvable, unique] = search?.content
    ? solvability(search.content, board)
    : [lacking(search), lacking(search)];
  const answers = {
    solvable,
    unique,
    played: played?.content ? progressOf(played.content) : lacking(played),
  };
  for (const [id, answer] of Object.entries(answers)) if (answer) showAnswer(id, answer);
  const isBusy = !!verdict.report && (!search?.isLast || (!!board.clues && !played));
  if (!isBusy) clearTimeout(waiting);
  part("answers").ariaBusy = String(isBusy);
  showBrief();
  showGrid();
}

function startJobs(board: Board): void {
  const link = linkTo("", { ...board, cells: board.clues ?? board.cells });
  clearTimeout(waiting);
  grading.stop();
  played = undefined;
  if (!verdict.report || link !== search?.link) {
    searching.stop();
    search = undefined;
  }
  if (!verdict.report) return;
  waiting = setTimeout(showReplies, PATIENCE_MS, true);
  if (!search) {
    search = { link };
    searching.start({ board }, (reply) => {
      search = { ...reply, link };
      showReplies();
    });
  }
  if (board.clues)
    grading.start({ board, findsMistakes: isPressed(mistakes) }, (reply) => {
      played = reply;
      showReplies();
    });
}

/** A narrow screen has no room for the answers beside the board, so the first that is no "Yes" stays in view. */
function showBrief(): void {
  const rows = [...part("answers").querySelectorAll<HTMLElement>("[data-answer]:not([hidden])")];
  const row = rows.find(({ dataset }) => dataset.answer !== "Yes") ?? rows.at(-1);
  part("brief").dataset.answer = row?.dataset.answer;
  say(part("brief").querySelector("b"), row?.querySelector("dt")?.textContent ?? "");
  for (const name of [".answer", ".reason"])
    say(part("brief").querySelector(name), row?.querySelector(name)?.textContent ?? "");
  if (row?.dataset.answer === "Yes" && part("caveat").textContent)
    say(part("brief").querySelector(".reason"), part("caveat").textContent);
}

export function showBoard(board: Board): void {
  const { units, report, trouble } = (verdict = judge(board));
  solution.ariaPressed = "false";
  showRules(board, !!report);
  part("board-grid").classList.toggle("stale", !!board.source?.fault);
  part("played").hidden = mistakes.hidden = !board.clues;
  say(button("play"), board.clues ? "Edit the clues" : "Lock clues and play");
  button("play").disabled = !board.clues && !report?.ok;
  note("");
  say(part("caveat"), caveat(board));
  [button("undo").disabled, button("redo").disabled] = [!canUndo(), !canRedo()];
  button("copy-link").disabled = !report;
  showText(board);
  showAnswer("valid", report ? validity(report, units) : ["Cannot tell", sentence(trouble)]);
  startJobs(board);
  showReplies();
}

function showText(board: Board): void {
  const { source } = board;
  const written = source?.text ?? asGrid(board);
  const boards = source?.boards ?? 0;
  if (text.value !== written) text.value = written;
  text.ariaInvalid = String(!!source?.fault);
  const remarks = [
    boards > 1 && `This text holds ${counted(boards, "board")}. Only the first is shown and judged.`,
    source?.skippedLines &&
      `${counted(source.skippedLines, "line")} of other text had no part in the verdict.`,
  ];
  say(part("text-note"), source?.fault ? sentence(source.fault) : remarks.filter(Boolean).join(" "));
  button("ignore-marks").hidden = source?.option !== "ignore-marks";
  button("check-all").hidden = boards < 2 && (!source?.option || source.option === "ignore-marks");
  say(button("check-all"), boards < 2 ? "Check it as a file, with options" : "Check them all");
}

/** It says what the user might not see. */
function replaceBoard(board: Board, change: (board: Board) => void = visit.bind(null, "board")): void {
  const old = currentBoard();
  const hasEntries = old.clues && old.cells.some((value, cell) => value !== old.clues?.[cell]);
  const [rules, oldRules] = [nameRules(board.rules), nameRules(old.rules)];
  change(board);
  if (rules !== oldRules) note(`It is now judged under ${rules}.`);
  else if (hasEntries && (!board.clues || board.cells === old.clues)) note("Undo brings your game back.");
}

function takeText(pasted: string): void {
  const old = currentBoard();
  if (pasted.length > LONGEST_PASTE || part("board-view").hidden) {
    checkFile(new File([pasted], "pasted text"), part("board-view").hidden ? {} : old.rules);
    return;
  }
  // Only a zero could mean something else in the present symbols than the text alone would say.
  const board = boardOfText(pasted, old, { alphabet: pasted.includes("0") ? undefined : old.symbols });
  replaceBoard(board);
  if (board.rules.rules && board.source?.boards && !board.source.stated)
    note("It is judged under the last puzzle's own rules, until you remove them.");
}

/** On this view, a file with one puzzle is drawn, and any other is checked as a file. */
export async function takeFile(file: File): Promise<void> {
  const isShort = !part("board-view").hidden && file.size <= LONGEST_PASTE;
  const board = isShort ? boardOfText(await file.text().catch(() => ""), currentBoard()) : undefined;
  const { boards, records, option } = board?.source ?? {};
  const isPuzzle =
    boards === 1 || (boards === 2 && records === 1 && !!board?.unapplied && !!board.source?.stated);
  if (board && (isPuzzle || option === "ignore-marks")) replaceBoard(board);
  else checkFile(file);
}

text.oninput = () => {
  const old = currentBoard();
  const board = boardOfText(text.value, old, { alphabet: old.symbols });
  replaceBoard(board, board.clues === old.clues ? changeBoard : undefined);
};

document.addEventListener("paste", (event) => {
  const [file] = event.clipboardData?.files ?? [];
  const pasted = event.clipboardData?.getData("text").replaceAll("\r\n", "\n");
  if ((event.target !== text && isTextField(event.target)) || !part("steps-view").hidden) return;
  // A few cells or a row go where the cursor is. Anything more takes the place of the board.
  const isPart = pasted && event.target === text && pasted.trim().length <= 4 * currentBoard().size;
  if (isPart && boardOfText(pasted, currentBoard()).source?.fault) return;
  event.preventDefault();
  if (pasted && !(file && file.name === pasted)) takeText(pasted);
  else if (file) void takeFile(file);
});

button("ignore-marks").onclick = () => {
  replaceBoard(boardOfText(text.value, currentBoard(), { ignoreMarks: true }));
};

part("rules").oninput = () => {
  const [old, board] = [currentBoard(), boardOfForm(currentBoard())];
  changeBoard(board);
  if (board.size !== old.size && old.cells.some(Boolean))
    note(`Your ${old.size} × ${old.size} board comes back if you choose that size again, or Undo.`);
};

button("drop-rules").onclick = () => {
  const board = currentBoard();
  changeBoard({
    ...board,
    rules: { ...board.rules, rules: undefined },
    unapplied: undefined,
    source: undefined,
  });
};

button("play").onclick = (event) => {
  if (event.detail > 1) return; // a double click would switch straight back
  const { cells, clues, entries, ...rest } = currentBoard();
  const board = { ...rest, source: undefined };
  mistakes.ariaPressed = "false";
  if (!clues) {
    visit("board", {
      ...board,
      clues: cells,
      cells: cells.map((clue, cell) => clue || (entries?.[cell] ?? 0)),
    });
    return;
  }
  const setAside = cells.map((value, cell) => (clues[cell] ? 0 : value));
  visit("board", { ...board, cells: clues, entries: setAside });
  if (setAside.some(Boolean)) note("Your entries come back when you lock the clues again.");
};

button("clear").onclick = () => {
  const { size, clues, symbols, rules, unapplied } = currentBoard();
  const cleared = { ...emptyBoard(size), ...(clues && { cells: clues, clues }), symbols, rules, unapplied };
  replaceBoard(judge(cleared).report ? cleared : emptyBoard(size));
};

for (const name of ["undo", "redo"]) button(name).onclick = undo.bind(null, name === "redo");

mistakes.onclick = () => {
  mistakes.ariaPressed = String(!isPressed(mistakes));
  showBoard(currentBoard());
};

solution.onclick = () => {
  solution.ariaPressed = String(!isPressed(solution));
  showGrid();
};

button("copy-link").onclick = async () => {
  try {
    await navigator.clipboard.writeText(new URL(linkTo("board", currentBoard()), location.href).href);
    note("The link is copied. It holds the board itself.");
  } catch {
    note("The browser refused. Copy the link from its address bar.");
  }
};

button("check-all").onclick = () => {
  const { source, rules, unapplied } = currentBoard();
  // Each board that states its rules has its own, and only what the user has added holds for all.
  const added = { variant: rules.variant.filter((name) => !source?.stated?.variant.includes(name)) };
  const options = { ...(source?.stated ? added : rules), ignoreMarks: unapplied?.includes("marks") };
  checkFile(new File([text.value], "pasted text"), options);
};
