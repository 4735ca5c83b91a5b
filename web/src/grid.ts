/** Draws a board, and lets the keyboard and the pointer choose and fill its cells. */
import { type Board, symbolOf, type Unit } from "./board";
import { make, range, say, shape } from "./dom";
import { drawRules, hasOutsideClues } from "./shapes";

/** Each has a shape of its own in grid.css, and these words for the legend and for screen readers. */
export const MARKS = {
  clash: "repeated",
  broken: "breaks a rule",
  mistake: "mistake",
  stuck: "dead end",
  impossible: "clues that cannot all stand",
  differs: "differs between solutions",
  hint: "from a solution",
  current: "current cell",
};
export type Mark = keyof typeof MARKS;

export interface Picture extends Board {
  units: Unit[];
  marks: Partial<Record<Mark, number[]>>;
  outlined: Pick<Unit, "cells">[];
  /** Whether those units have a conflict, or are only being looked at. */
  isAlarm: boolean;
}

/** The edges that part these cells from the others, as an SVG path. */
function outline(cells: number[], size: number): string {
  const inside = new Set(cells);
  const edges = cells.map((cell) => {
    const [x, y] = [cell % size, Math.floor(cell / size)];
    return [
      inside.has(cell - size) ? "" : `M${x} ${y}h1`,
      inside.has(cell + size) ? "" : `M${x} ${y + 1}h1`,
      x > 0 && inside.has(cell - 1) ? "" : `M${x} ${y}v1`,
      x < size - 1 && inside.has(cell + 1) ? "" : `M${x + 1} ${y}v1`,
    ].join("");
  });
  return edges.join("");
}

function drawLines({ size, units, outlined, isAlarm }: Picture): Element {
  const ofKinds = (...kinds: string[]) => units.filter((unit) => kinds.includes(unit.kind));
  const outlines = (some: Picture["outlined"]) => some.map((unit) => outline(unit.cells, size)).join("");
  const paths = {
    thin: range(size)
      .map((line) => `M${line} 0v${size}M0 ${line}h${size}`)
      .join(""),
    diagonal: ofKinds("diagonal")
      .map(({ cells }) => (cells[0] ? `M${size} 0L0 ${size}` : `M0 0l${size} ${size}`))
      .join(""),
    thick: `M0 0h${size}v${size}H0z${outlines(ofKinds("box", "region"))}`,
    [isAlarm ? "alarm" : "focus"]: outlines(outlined),
  };
  return shape(
    "svg",
    { class: "units", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
    ...Object.entries(paths).map(([name, d]) => shape("path", { class: name, d })),
  );
}

export class Grid {
  private picture?: Picture;
  private cells: HTMLElement[] = [];
  private lines = make("div", { class: "lines" });
  private shapes = make("div", { class: "lines" });
  private chosen = 0;
  /** What the last key put in the chosen cell, if the next digit may extend it. */
  private typed = 0;

  constructor(
    private readonly frame: HTMLElement,
    private readonly keypad: HTMLElement,
    private readonly firstNumber: number,
    private readonly fill: (cell: number, value: number) => void,
  ) {
    frame.className = "frame";
    frame.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.obey(event.key)) event.preventDefault();
    });
    frame.addEventListener("focusin", (event) => {
      this.choose(this.cells.indexOf(event.target as HTMLElement));
    });
    keypad.onmousedown = (event) => {
      event.preventDefault(); // the cell keeps the focus
    };
  }

  private choose(cell: number): void {
    if (!this.cells[cell]) return;
    this.cells[this.chosen]?.setAttribute("tabindex", "-1");
    this.cells[cell].setAttribute("tabindex", "0");
    [this.chosen, this.typed] = [cell, 0];
  }

  private moveTo(cell: number): void {
    if (this.frame.contains(document.activeElement)) this.cells[cell]?.focus();
    this.choose(cell);
  }

  /** Clues are typed as a line of text, while a player stays on the cell. */
  private advance(): void {
    this.moveTo(this.chosen + Number(!this.picture?.clues));
  }

  private put(value: number): void {
    this.fill(this.chosen, value);
    this.advance();
  }

  private eraseBackwards(): void {
    if (!this.picture?.clues && !this.picture?.cells[this.chosen]) this.moveTo(this.chosen - 1);
    this.typed = 0;
    this.fill(this.chosen, 0);
  }

  /** Above nine, a number is whole once no digit could extend it, or at a space. */
  private type(key: string, { size, symbols }: Picture): boolean {
    const named = (symbols?.toLowerCase().indexOf(key.toLowerCase()) ?? -1) + 1;
    const alone = named || (" .0".includes(key) ? 0 : symbols ? NaN : parseInt(key, 36));
    const longer = this.typed && /\d/.test(key) ? this.typed * 10 + alone : Infinity;
    const value = longer <= size ? longer : alone;
    if (!(value <= size)) return false;
    if (this.typed && value !== longer) {
      this.advance();
      if (key === " ") return true;
    }
    if (symbols ?? (!value || value * 10 > size)) {
      this.put(value);
    } else {
      this.fill(this.chosen, value);
      this.typed = value;
    }
    return true;
  }

  /** Returns whether the key means something here. */
  private obey(key: string): boolean {
    if (!this.picture) return false;
    const [{ size }, chosen] = [this.picture, this.chosen];
    const column = chosen % size;
    const targets: Record<string, number> = {
      ArrowLeft: chosen - 1,
      ArrowRight: chosen + 1,
      ArrowUp: chosen - size,
      ArrowDown: chosen + size,
      Home: chosen - column,
      End: chosen - column + size - 1,
    };
    const target = targets[key];
    if (target !== undefined) this.moveTo(target);
    else if (key === "Backspace") this.eraseBackwards();
    else if (key === "Delete") this.fill(chosen, (this.typed = 0));
    else return key.length === 1 && this.type(key, this.picture);
    return true;
  }

  private buildKeypad(board: Board): void {
    const key = (words: string, label: string, act: () => void) =>
      Object.assign(make("button", label ? { "aria-label": label } : {}, words), { onclick: act });
    this.keypad.replaceChildren(
      ...range(board.size + 1).map((i) => {
        const value = (i + 1) % (board.size + 1);
        return key(value ? symbolOf(board, value) : "␣", value ? "" : "Blank", this.put.bind(this, value));
      }),
      key("⌫", "Erase", this.eraseBackwards.bind(this)),
    );
  }

  private build(size: number): void {
    this.cells = range(size * size).map(() =>
      make("div", { role: "gridcell", tabindex: "-1" }, make("span", {})),
    );
    const rows = range(size).map((row) =>
      make("div", { role: "row" }, ...this.cells.slice(row * size, (row + 1) * size)),
    );
    const axis = (name: string) =>
      make(
        "div",
        { class: name, "aria-hidden": "true" },
        ...range(size).map((line) => make("span", {}, String(line + this.firstNumber))),
      );
    const label = `Board of ${size} by ${size}. Arrow keys move, typing fills the cells, and Delete clears one.`;
    const grid = make("div", { role: "grid", "aria-label": label }, ...rows);
    this.frame.style.setProperty("--size", String(size));
    this.frame.replaceChildren(
      make("div", { class: "sheet" }, axis("columns"), axis("rows"), grid, this.lines, this.shapes),
    );
    this.choose(0);
  }

  draw(picture: Picture): void {
    const { size, cells, clues, symbols, rules, units, marks, outlined, isAlarm } = picture;
    if (size !== this.picture?.size) this.build(size);
    if (size !== this.picture?.size || symbols !== this.picture.symbols) this.buildKeypad(picture);
    if (rules.rules !== this.picture?.rules.rules)
      this.shapes.replaceChildren(...(rules.rules ? [drawRules(rules.rules)] : []));
    this.picture = picture;
    this.frame.classList.toggle("with-margin", hasOutsideClues(rules.rules));
    const cellsOf = (some: Picture["outlined"]) => new Set(some.flatMap((unit) => unit.cells));
    const [windows, tinted] = [cellsOf(units.filter((unit) => unit.kind === "window")), cellsOf(outlined)];
    const marked = Object.entries(marks).map(([mark, some]) => [mark as Mark, new Set(some)] as const);
    this.cells.forEach((drawn, cell) => {
      const own = marked.filter(([, some]) => some.has(cell)).map(([mark]) => mark);
      const role = clues && (clues[cell] ? "clue" : "entry");
      const tint = tinted.has(cell) && (isAlarm ? "in-alarm" : "in-focus");
      const place = `row ${Math.floor(cell / size) + this.firstNumber}, column ${(cell % size) + this.firstNumber}`;
      const value = cells[cell] ? symbolOf(picture, cells[cell]) : "";
      drawn.className = [role, windows.has(cell) && "window", tint, ...own].filter(Boolean).join(" ");
      drawn.ariaLabel = [value || "blank", role === "clue" && role, ...own.map((mark) => MARKS[mark]), place]
        .filter(Boolean)
        .join(", ");
      say(drawn.firstElementChild, value);
    });
    this.lines.replaceChildren(drawLines(picture));
  }
}
