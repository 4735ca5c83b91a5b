/** The choices of size, boxes and variants, and the rules that a puzzle brought. */
import type { Variant } from "validoku";
import { asGrid, type Board, emptyBoard, unitsOf, usualBox } from "./board";
import { element, input, listed, make, part, range } from "./dom";
import { wordsOf } from "./shapes";

const SIZES = [4, 6, 8, 9, 10, 12, 16, 25];

const size = element("size", HTMLSelectElement);
const box = element("box", HTMLSelectElement);
const map = element("map", HTMLTextAreaElement);
const jigsaw = input("jigsaw");
const variants = [...document.querySelectorAll<HTMLInputElement>("[name=variant]")];

/** A map outlasts a time with Jigsaw off. */
const mapOfSize = new Map<number, string>();
/** Each size keeps its board, as an arrow key passes through them. */
const boardOfSize = new Map<number, Board>();

/** The usual boxes, or else the rows, for the user to reshape. */
function firstMap(side: number): string {
  const labels: number[] = [];
  for (const unit of unitsOf(side))
    if (unit.kind !== "column") for (const cell of unit.cells) labels[cell] = unit.number;
  return asGrid({ size: side, cells: labels });
}

/** The board as the form now describes it. */
export function boardOfForm(old: Board): Board {
  const side = Number(size.value);
  boardOfSize.set(old.size, old);
  const board = boardOfSize.get(side) ?? emptyBoard(side);
  const variant = variants.filter((each) => each.checked).map((each) => each.value as Variant);
  if (old.rules.regions !== undefined) mapOfSize.set(old.size, map.value);
  const regions = jigsaw.checked ? (mapOfSize.get(side) ?? firstMap(side)) : undefined;
  const shape = board === old || box.value === "none" ? box.value : board.rules.box;
  const own = regions !== undefined || shape === usualBox(side) ? undefined : shape;
  return { ...board, rules: { ...board.rules, variant, regions, box: own } };
}

/** As the form calls them. */
export function nameRules({ box: shape, variant, regions, rules }: Board["rules"]): string {
  const labelOf = (name: string) =>
    variants.find((each) => each.value === name)?.labels?.[0]?.textContent.trim() ?? name;
  const names = [
    shape && (shape === "none" ? "no boxes" : `${shape} boxes`),
    regions && "jigsaw regions",
    ...variant.map((name) => labelOf(name).toLowerCase()),
    rules && "the puzzle's own rules",
  ].filter((name): name is string => !!name);
  return names.length ? listed(names) : "the classic rules";
}

function offer(select: HTMLSelectElement, values: string[], chosen: string): void {
  const options = [...new Set([...values, chosen])];
  if (options.join() !== [...select.options].map((option) => option.value).join())
    select.replaceChildren(
      ...options.map((value) =>
        make("option", { value }, value.replace(/^(\d+)$/, "$1x$1").replace("x", " × ")),
      ),
    );
  select.value = chosen;
}

export function showRules({ size: side, rules, unapplied }: Board, isSound: boolean): void {
  const heights = range(side).filter((height) => height > 1 && side % height === 0);
  offer(size, SIZES.map(String), String(side));
  offer(box, [...heights.map((height) => `${height}x${side / height}`), "none"], rules.box ?? usualBox(side));
  part("own-rules").hidden = !rules.rules && !unapplied?.length;
  part("own-words").replaceChildren(
    ...(rules.rules && isSound ? wordsOf(rules.rules) : []).map((words) => make("li", {}, words)),
  );
  for (const each of variants) each.checked = rules.variant.includes(each.value as Variant);
  box.disabled = jigsaw.checked = rules.regions !== undefined;
  part("map-field").hidden = !jigsaw.checked;
  if (rules.regions !== undefined && map.value !== rules.regions) map.value = rules.regions;
}
