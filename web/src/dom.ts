/** Text goes into the page only through these, and so is never taken for markup. */

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

export const part = (id: string): HTMLElement => element(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => element(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);

type Attributes = Record<string, string | number>;

function filled<Made extends Element>(made: Made, attributes: Attributes, children: (Node | string)[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export const make = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] => filled(document.createElement(tag), attributes, children);

export const shape = (tag: string, attributes: Attributes, ...children: (Node | string)[]): Element =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const isTextField = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("textarea, [type=text]");

/** A screen reader would repeat a text that is set again. */
export function say(where: Element | null, text: string): void {
  if (where && where.textContent !== text) where.textContent = text;
}

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export const inEnglish = (count: number): string => count.toLocaleString("en");

export const counted = (count: number, noun: string): string =>
  `${inEnglish(count)} ${noun}${count === 1 ? "" : "s"}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const listed = (words: string[], type: "conjunction" | "disjunction" = "conjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(words);
