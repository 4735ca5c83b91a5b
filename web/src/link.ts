/** A link holds its board in the fragment, which a browser never sends. */
import type { FPuzzle, Variant } from "validoku";
import { type Board, emptyBoard, keepsClues } from "./board";
import { messageOf } from "./dom";
import { check } from "./library";

const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

const packed = (puzzle: FPuzzle) =>
  btoa(JSON.stringify(puzzle)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

function unpacked(text: string): FPuzzle {
  try {
    const puzzle = JSON.parse(atob(text.replaceAll("-", "+").replaceAll("_", "/"))) as FPuzzle | null;
    if (Array.isArray(puzzle?.grid)) return puzzle;
  } catch {
    // The cause is the same as for JSON that is no puzzle.
  }
  throw new Error("the rules in this link are cut short or damaged");
}

/** It ends in a word, as chat programs take the dots of a board for the end of a sentence. */
export function linkTo(view: string, board: Board): string {
  const spell = (cells?: number[]) => cells?.map((value) => value || ".").join(board.size > 9 ? " " : "");
  const { box, variant, regions, rules } = board.rules;
  const parts = {
    // A link that is cut short loses its board before it loses a rule.
    rules: rules && packed(rules),
    unapplied: board.unapplied?.join(" "),
    box,
    variant: variant.join(" "),
    regions,
    symbols: board.symbols,
    clues: spell(board.clues),
    board: spell(board.cells),
    view,
  };
  return `#${new URLSearchParams(Object.entries(parts).filter((part): part is [string, string] => !!part[1])).toString()}`;
}

/** The parts of a link to this page, if the text is one. */
export function partsOfLink(text: string): URLSearchParams | undefined {
  const fragment = /^\s*\S*#(\S+)\s*$/.exec(text)?.[1] ?? "";
  return /(^|&)(board|rules)=/.test(fragment) ? new URLSearchParams(fragment) : undefined;
}

export function boardOfLink(parts: URLSearchParams): Board {
  const part = (name: string) => parts.get(name) ?? undefined;
  const words = (name: string) =>
    part(name)
      ?.toLowerCase()
      .match(/[^ ,]+/g) ?? [];
  const text =
    part("board") ?? (["rules", "regions", "clues"].some((name) => parts.has(name)) ? "" : EXAMPLE);
  try {
    const rules = { box: part("box"), variant: words("variant") as Variant[], regions: part("regions") };
    const own = part("rules");
    const { size, cells, message } = check(text);
    if (!size || !cells) throw new Error(text ? message : "this link is cut short");
    const clues = parts.has("clues") ? check(part("clues") ?? "").cells : undefined;
    if (clues !== undefined && !(clues && keepsClues(cells, clues)))
      throw new Error("the clues in this link do not belong to its board");
    const [symbols, unapplied] = [part("symbols"), words("unapplied")];
    return {
      size,
      cells,
      clues,
      symbols,
      rules: { ...rules, rules: own ? unpacked(own) : undefined },
      unapplied,
    };
  } catch (error) {
    return { ...emptyBoard(9), source: { text, boards: 0, fault: messageOf(error) } };
  }
}
