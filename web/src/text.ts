/** From the user's text to the next board. */
import { type FileOptions, type Report, type Rules, ValidokuError } from "validoku";
import { type Board, boardOf, boxOf, emptyBoard, keepsClues, unitsOf } from "./board";
import { messageOf } from "./dom";
import { scanFile } from "./library";

/** A board that is typed passes through smaller sizes, and must find its own rules again. */
const rulesOfSize = new Map<number, Board["rules"]>();

function firstBoard(text: string, options: FileOptions): Board {
  let first: [Report, Rules | null] | undefined;
  const report = (...finding: [Report, Rules | null]) => {
    first = finding;
    return false;
  };
  const { boards } = scanFile(text, { ...options, all: true, alone: true } as FileOptions, { report });
  const board = first && boardOf(...first);
  if (!board) throw Object.assign(new ValidokuError(first?.[0].message), { option: first?.[0].option });
  return { ...board, source: { text, boards } };
}

/** The rules and the clues stay, unless the text contradicts them. */
function continuing(read: Board, old: Board): Board {
  const { box, variant, regions } = read.rules;
  const usual = boxOf(unitsOf(read.size, { variant: [] }), read.size)?.join("x") ?? "none";
  if (box !== usual || variant.length || regions) return read;
  const clues = old.clues && keepsClues(read.cells, old.clues) ? old.clues : undefined;
  return { ...read, clues, rules: { ...rulesOfSize.get(read.size), variant: old.rules.variant } };
}

/** The present size settles a text that could have several. */
export function boardOfText(text: string, old: Board): Board {
  rulesOfSize.set(old.size, old.rules);
  if (!text.trim()) return { ...emptyBoard(old.size), rules: old.rules, source: { text, boards: 0 } };
  let fault: string | undefined;
  for (const options of [{}, { size: old.size }])
    try {
      return continuing(firstBoard(text, options), old);
    } catch (error) {
      fault ??= messageOf(error);
      if (!(error instanceof ValidokuError) || error.option !== "size") break;
    }
  return { ...old, source: { text, boards: 0, fault } };
}
