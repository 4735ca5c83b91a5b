/** Words the library's reports as the answers to separate questions, and finds the cells that show why. */
import type { Cell, Report } from "validoku";
import { type Board, positionOf, type Unit } from "./board";
import { counted, part, say } from "./dom";
import type { Picture } from "./grid";
import type { Replies } from "./worker";

export type Answer = [word: "Yes" | "No" | "Not yet" | "Cannot tell" | "Searching", reason: string];
type Search = Replies["search"];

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

function whyUnsolvable({ dead_end: end, impossible_clues: clues }: Report): string {
  const stuck = !end
    ? ""
    : "cell" in end
      ? `: no value can go in ${named([end.cell])}`
      : `: ${end.value} has no place in ${end.unit} ${end.number}`;
  const blame = clues?.length ? ` ${counted(clues.length, "clue")} cannot all stand: ${named(clues)}.` : "";
  return `${stuck}.${blame}`;
}

export function showAnswer(id: string, [word, reason]: Answer): void {
  part(id).dataset.answer = word;
  say(part(id).querySelector(".answer"), word);
  say(part(id).querySelector(".reason"), reason);
}

export function validity(report: Report, units: Unit[]): Answer {
  const kinds = [...new Set(units.map((unit) => unit.kind))];
  if (report.ok)
    return [
      "Yes",
      `No ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(kinds)} repeats a value.`,
    ];
  const repeats = report.conflicts
    .slice(0, 3)
    .map(({ value, unit, number, cells }) => `${value} is repeated in ${unit} ${number} (${named(cells)}).`);
  if (report.conflicts.length > 3)
    repeats.push(`And ${counted(report.conflicts.length - 3, "more conflict")}.`);
  if (report.option === "box") repeats.push("With boxes of another shape, it has no conflict.");
  return ["No", repeats.join("\n")];
}

/** Whether it is solvable, and whether it is unique. In play they tell of the clues, and so betray no mistake. */
export function solvability(report: Report, isPlayed: boolean): [Answer, Answer] {
  const subject = isPlayed ? "The puzzle" : "It";
  const differences = report.differences ?? [];
  if (report.status !== "valid")
    return [
      ["No", "A board with a repeat has no solution."],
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
      ["No", `${subject} has no solution${whyUnsolvable(report)}`],
      ["No", `${subject} has no solution at all.`],
    ];
  const blanks = `${isPlayed ? "The puzzle's" : "Its"} ${counted(report.blanks ?? 0, "blank")}`;
  return [
    [
      "Yes",
      report.blanks ? `${blanks} can be filled with no repeat.` : "It is full, and so is its own solution.",
    ],
    report.solutions === 1
      ? ["Yes", `${subject} has exactly one solution.`]
      : [
          "No",
          `${subject} has at least 2 solutions; two differ in ${counted(differences.length, "cell")} (${named(differences)}).`,
        ],
  ];
}

export function progressOf({ played }: Search): Answer {
  if (played?.ok) return ["Yes", "Every cell is filled, and nothing repeats."];
  const blanks = played?.blanks
    ? `${counted(played.blanks, "blank")} left.`
    : "It is full, but a value repeats.";
  return ["Not yet", played?.mistakes === undefined ? blanks : sentence(played.message)];
}

export function marksOf(
  board: Board,
  units: Unit[],
  report: Report | null,
  search?: Search,
): Picture["marks"] {
  const cellsOf = (cells?: Cell[] | null) => (cells ?? []).map((cell) => positionOf(cell, board.size));
  const clash = cellsOf(report?.conflicts.flatMap((conflict) => conflict.cells));
  if (board.clues) return { clash, mistake: cellsOf(search?.played?.mistakes) };
  const end = search?.report.dead_end;
  const unit =
    end && "unit" in end
      ? units.find((each) => each.kind === end.unit && each.number === end.number)
      : undefined;
  return {
    clash,
    stuck:
      end && "cell" in end ? cellsOf([end.cell]) : (unit?.cells.filter((cell) => !board.cells[cell]) ?? []),
    impossible: cellsOf(search?.report.impossible_clues),
    differs: cellsOf(search?.report.differences),
  };
}
