/** From the user's text to the next board. */
import { type FileOptions, ValidokuError } from "validoku";
import { type Board, boardOf, emptyBoard, type Finding, keepsClues } from "./board";
import { messageOf } from "./dom";
import { scanFile } from "./library";
import { boardOfLink, partsOfLink } from "./link";

/** A board that is typed passes through smaller sizes, and must find its own rules again. */
const lastOfSize = new Map<number, Board>();

function firstBoard(text: string, options: object): Board {
  const found: Finding[] = [];
  const { boards, skipped_lines: skippedLines } = scanFile(
    text,
    { ...options, all: true, alone: true } as FileOptions,
    {
      report: (...finding) => found.push(finding) < 3,
    },
  );
  const [first] = found;
  const board = first && boardOf(...first);
  if (!board) throw Object.assign(new ValidokuError(first?.[0].message), { option: first?.[0].option });
  const { box, variant, regions, rules } = board.rules;
  const statesRules = Boolean(box ?? regions ?? rules ?? first[0].rules) || variant.length > 0;
  const records = new Set(found.map(([report]) => report.index)).size;
  return {
    ...board,
    source: { text, boards, records, skippedLines, stated: statesRules ? board.rules : undefined },
  };
}

/** Of a puzzle of f-puzzles that someone has begun to play, only the givens are clues. */
function withClues(board: Board, options: object): Board {
  const { cells } = firstBoard(board.source?.text ?? "", { ...options, grade: "puzzles" });
  return keepsClues(board.cells, cells) && !keepsClues(cells, board.cells)
    ? { ...board, clues: cells }
    : board;
}

/** The rules and the clues stay, unless the text has its own. */
function continuing(read: Board, old: Board): Board {
  const clues = old.clues && keepsClues(read.cells, old.clues) ? old.clues : undefined;
  const { rules, unapplied, entries } = lastOfSize.get(read.size) ?? {};
  return { ...read, clues, entries, unapplied, rules: { ...rules, variant: old.rules.variant } };
}

const ifRead = (board: Board): Board | undefined => (board.source?.fault === undefined ? board : undefined);

/** The `preferred` options are tried first. The present size settles one that could have several. */
export function boardOfText(text: string, old: Board, preferred: FileOptions = {}): Board {
  const link = partsOfLink(text);
  const linked = link && boardOfLink(link);
  if (linked) return linked.source ? { ...old, source: { ...linked.source, text } } : linked;
  lastOfSize.set(old.size, old);
  if (!text.trim()) return { ...old, ...continuing(emptyBoard(old.size), old), source: { text, boards: 0 } };
  const attempt = (options: FileOptions): Board => {
    try {
      const read = firstBoard(text, options);
      if (!read.source?.stated) return continuing(read, old);
      return read.unapplied ? withClues(read, options) : read;
    } catch (error) {
      const option = error instanceof ValidokuError ? error.option : null;
      return { ...old, source: { text, boards: 0, fault: messageOf(error), option } };
    }
  };
  const first = Object.values(preferred).some(Boolean) ? ifRead(attempt(preferred)) : undefined;
  const board = first ?? attempt({});
  return board.source?.option === "size" ? (ifRead(attempt({ size: old.size })) ?? board) : board;
}
