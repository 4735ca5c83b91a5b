/** Words the library's reports as the answers to separate questions, and finds the cells that show why. */
import type { Cell, GradeReport, Report } from "validoku";
import { type Board, positionOf, symbolOf, type Unit } from "./board";
import { counted, listed, part, say } from "./dom";
import type { Picture } from "./grid";

export type Answer = [word: "Yes" | "No" | "Not yet" | "Cannot tell" | "Searching", reason: string];

const CELLS_NAMED = 6;

/** A message that starts with a cell's name, such as r1c2, keeps its small letter. */
export function sentence(text = ""): string {
  const start = Number.isInteger(parseInt(text.charAt(1))) ? text.charAt(0) : text.charAt(0).toUpperCase();
  return start + text.slice(1) + (text.endsWith(".") || text.endsWith("?") ? "" : ".");
}

const named = (cells: Cell[]): string =>
  cells
    .slice(0, CELLS_NAMED)
    .map(([row, column]) => `r${row}c${column}`)
    .join(", ") + (cells.length > CELLS_NAMED ? `, and ${cells.length - CELLS_NAMED} more` : "");

const blamed = (clues: Cell[]): string =>
  clues.length
    ? `${counted(clues.length, "clue")} cannot ${clues.length > 1 ? "all " : ""}stand: ${named(clues)}.`
    : "";

function whyUnsolvable({ dead_end: end, impossible_clues: clues }: Report, board: Board): string {
  const stuck = !end
    ? ""
    : "cell" in end
      ? `: no value can go in ${named([end.cell])}`
      : `: ${symbolOf(board, end.value)} has no place in ${end.unit} ${end.number}`;
  const blame = clues?.length ? ` ${blamed(clues)}` : "";
  return `${stuck}.${blame}`;
}

export function showAnswer(id: string, [word, reason]: Answer): void {
  part(id).dataset.answer = word;
  say(part(id).querySelector(".answer"), word);
  say(part(id).querySelector(".reason"), reason);
}

/** What a puzzle stated that no verdict here takes into account. */
export function caveat({ unapplied = [] }: Board): string {
  const parts = { ruleset: "its rules in prose", marks: "its drawings" };
  const left = Object.entries(parts).flatMap(([key, words]) => (unapplied.includes(key) ? [words] : []));
  return left.length
    ? `The puzzle may have more rules than these answers use: ${listed(left)} are not applied.`
    : "";
}

export function validity(report: Report, units: Unit[]): Answer {
  const kinds = listed([...new Set(units.map((unit) => unit.kind))], "disjunction");
  const others = report.rules?.length ? ", and no other rule is broken" : "";
  if (report.ok) return ["Yes", `No ${kinds} repeats a value${others}.`];
  return ["No", (report.message ?? "").split("; ").map(sentence).join("\n")];
}

/** Whether it is solvable, and whether it is unique. In play they tell of the clues, and so betray no mistake. */
export function solvability(report: Report, board: Board): [Answer, Answer] {
  const isPlayed = !!board.clues;
  const subject = isPlayed ? "The puzzle" : "It";
  const differences = report.differences ?? [];
  if (report.status !== "valid")
    return [
      ["No", "A board that breaks a rule has no solution."],
      ["No", "It has no solution at all."],
    ];
  if (report.solutions == null)
    return [
      [
        "Cannot tell",
        report.code === "too_large" ? `${subject} is too large to search.` : "The search ran out of steps.",
      ],
      ["Cannot tell", "The search did not end."],
    ];
  if (report.solutions === 0)
    return [
      ["No", `${subject} has no solution${whyUnsolvable(report, board)}`],
      ["No", `${subject} has no solution at all.`],
    ];
  const blanks = `${isPlayed ? "The puzzle's" : "Its"} ${counted(report.blanks ?? 0, "blank")}`;
  return [
    [
      "Yes",
      report.blanks ? `${blanks} can be filled by the rules.` : "It is full, and so is its own solution.",
    ],
    report.solutions === 1
      ? ["Yes", `${subject} has exactly one solution.`]
      : report.blanks === board.cells.length && !board.rules.rules
        ? ["Not yet", "The board is empty. Type or paste its clues."]
        : [
            "No",
            `${subject} has at least 2 solutions; two differ in ${counted(differences.length, "cell")} (${named(differences)}).`,
          ],
  ];
}

export function progressOf(played: GradeReport): Answer {
  if (played.ok) return ["Yes", "Every cell is filled, and no rule is broken."];
  const blame = played.impossible_clues;
  if (blame) return ["No", `The clues have no solution, so no entry is to blame. ${blamed(blame)}`];
  const blanks = played.blanks
    ? `${counted(played.blanks, "blank")} left.`
    : "It is full, but breaks a rule.";
  return ["Not yet", played.mistakes === undefined ? blanks : sentence(played.message)];
}

export function marksOf(
  board: Board,
  units: Unit[],
  report: Report | null,
  search?: Report,
  played?: GradeReport,
): Picture["marks"] {
  const cellsOf = (cells?: Cell[] | null) => (cells ?? []).map((cell) => positionOf(cell, board.size));
  const clash = cellsOf(report?.conflicts.flatMap((conflict) => conflict.cells));
  const broken = cellsOf(report?.broken.flatMap((rule) => rule.cells)).filter(
    (cell) => board.cells[cell] && !clash.includes(cell),
  );
  if (board.clues)
    return {
      clash,
      broken,
      mistake: cellsOf(played?.mistakes),
      impossible: cellsOf(played?.impossible_clues),
    };
  const end = search?.dead_end;
  const unit =
    end && "unit" in end
      ? units.find((each) => each.kind === end.unit && each.number === end.number)
      : undefined;
  return {
    clash,
    broken,
    stuck:
      end && "cell" in end ? cellsOf([end.cell]) : (unit?.cells.filter((cell) => !board.cells[cell]) ?? []),
    impossible: cellsOf(search?.impossible_clues),
    differs: board.cells.some(Boolean) || board.rules.rules ? cellsOf(search?.differences) : [],
  };
}
