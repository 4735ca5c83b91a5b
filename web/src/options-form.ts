/** The options of a file. Each is labelled as messages name it. */
import type { FileOptions } from "validoku";
import { element, input, make, part } from "./dom";

/** By the library's names, each with an example. Commas part the values of a list. */
const TEXTS = {
  field: "puzzle, solution",
  size: "9 or any",
  box: "2x3 or none",
  alphabet: "123456789",
  blank: ".0",
  offset: "1",
  variant: "diagonal, windoku",
  regions: "AABB AABB …",
  "regions-field": "regions",
  "input-format": "text, csv or json",
  "value-key": "value",
  "count-from": "0 or 1",
  "max-solutions": "1000",
  budget: "1000000",
};
const LISTS = ["field", "variant"];
const SWITCHES = ["strict", "ignore-rules", "ignore-marks", "explain"];

const more = element("more", HTMLDetailsElement);
const control = (name: string) => input(`option-${name}`);
const labelOf = (name: string) => name.replaceAll("-", " ");

part("option-texts").append(
  ...Object.entries(TEXTS).map(([name, placeholder]) =>
    make(
      "div",
      { class: "field" },
      make("label", { for: `option-${name}` }, labelOf(name)),
      make("input", {
        id: `option-${name}`,
        type: "text",
        placeholder,
        spellcheck: "false",
        autocapitalize: "off",
      }),
    ),
  ),
);
part("option-switches").append(
  ...SWITCHES.map((name) =>
    make("label", {}, make("input", { id: `option-${name}`, type: "checkbox" }), labelOf(name)),
  ),
);

export function chosenOptions(): FileOptions {
  const options: Record<string, unknown> = {
    require: input("needs-unique").checked ? "unique" : undefined,
    distinct: ["equivalent", "exact"].find((how) => input(`needs-${how}`).checked),
  };
  for (const name of SWITCHES) if (control(name).checked) options[name] = true;
  for (const name of Object.keys(TEXTS)) {
    const { value } = control(name);
    if (value) options[name] = LISTS.includes(name) ? value.split(",").map((each) => each.trim()) : value;
  }
  return options;
}

/** As the form labels them. */
export const nameOptions = (options: FileOptions): string[] =>
  Object.entries(options as Record<string, string | true | undefined>).flatMap(([name, value]) =>
    value ? [labelOf(name) + (value === true ? "" : `: ${value}`)] : [],
  );

/** Brings an option that a message advises into view. */
export function offer(option?: string | null): void {
  if (option && document.getElementById(`option-${option}`)) more.open = true;
}
