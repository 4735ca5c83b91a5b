/** The present view and board, which the address mirrors, and the boards before it. */
import type { Board } from "./board";
import { isTextField, part } from "./dom";
import { boardOfLink, linkTo } from "./link";

type Views = Record<string, (board: Board) => void>;

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 200;

const links = document.querySelectorAll<HTMLAnchorElement>("nav a");
let views: Views = {};
let view = "board";
let board: Board;
let pending = 0;
/** Where the user was on leaving each view, for Back. */
const leftAt = new Map<string, { scroll: number; focus: Element | null }>();

const [earlier, undone]: [Board[], Board[]] = [[], []];

export const currentBoard = (): Board => board;

export const canUndo = (): boolean => earlier.length > 0;
export const canRedo = (): boolean => undone.length > 0;

function remember(next: Board): void {
  if (linkTo("", next) === linkTo("", board)) return;
  earlier.push(board);
  undone.length = 0;
}

function show(nextView: string, nextBoard: Board, isReturn = false): void {
  const hasMoved = nextView !== view;
  if (hasMoved) leftAt.set(view, { scroll: scrollY, focus: document.activeElement });
  [view, board] = [nextView, nextBoard];
  for (const link of links) {
    const name = link.dataset.view ?? "";
    link.href = linkTo(name, board);
    link.ariaCurrent = name === view ? "page" : null;
    part(`${name}-view`).hidden = name !== view;
  }
  views[view]?.(board);
  if (!hasMoved) return;
  const { scroll, focus } = (isReturn ? leftAt.get(view) : undefined) ?? { scroll: 0 };
  (focus instanceof HTMLElement ? focus : part(`${view}-title`)).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

/** The entry of the history also holds what a link does not, such as the user's text. */
function saveAddress(): void {
  clearTimeout(pending);
  history.replaceState(board, "", linkTo(view, board));
}

function showSoon(changed: Board): void {
  show(view, changed);
  clearTimeout(pending);
  pending = setTimeout(saveAddress, ADDRESS_DELAY_MS);
}

/** A small change, such as a key. */
export function changeBoard(changed: Board): void {
  remember(changed);
  showSoon(changed);
}

export function undo(isRedo = false): void {
  const other = (isRedo ? undone : earlier).pop();
  if (!other) return;
  (isRedo ? earlier : undone).push(board);
  showSoon(other);
}

/** A change that the browser's Back undoes too. */
export function visit(nextView: string, nextBoard: Board = board): void {
  remember(nextBoard);
  saveAddress();
  history.pushState(nextBoard, "", linkTo(nextView, nextBoard));
  show(nextView, nextBoard);
}

export function startNavigation(allViews: Views): void {
  const follow = (event?: Event) => {
    const parts = new URLSearchParams(location.hash.slice(1));
    const name = parts.get("view") ?? "";
    const saved = history.state as Board | null;
    const next = saved ?? boardOfLink(parts);
    clearTimeout(pending);
    if (event) remember(next);
    show(Object.hasOwn(views, name) ? name : "board", next, saved !== null);
    history.replaceState(board, "");
  };
  views = allViews;
  for (const link of links)
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault(); // a link does not hold text that could not be read
      visit(link.dataset.view ?? "");
    };
  history.scrollRestoration = "manual";
  addEventListener("popstate", follow);
  addEventListener("beforeunload", saveAddress);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (
      !(event.ctrlKey || event.metaKey) ||
      !["z", "y"].includes(key) ||
      isTextField(event.target) ||
      view === "file"
    )
      return;
    event.preventDefault();
    undo(key === "y" || event.shiftKey);
  });
  follow();
}
