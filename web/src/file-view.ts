/** Check a file: counts and findings, from a worker. */
import type { FileOptions } from "validoku";
import sample from "../../examples/boards.txt?raw";
import { boardOf, type Finding } from "./board";
import { button, counted, element, inEnglish, input, listed, make, part, say } from "./dom";
import { Job } from "./job";
import { linkTo } from "./link";
import { visit } from "./navigation";
import { chosenOptions, nameOptions, offer } from "./options-form";
import { nameRules } from "./rules-form";
import type { Scan } from "./scan";

const LISTED_AT_ONCE = 1000;
/** A check that started as the field lost the focus would move what the user is about to click. */
const TYPING_PAUSE_MS = 500;

const progress = element("progress", HTMLProgressElement);
const job = new Job<"scan">();
/** The rules came with a pasted text, and end with it. */
let subject: { file: File; rules?: FileOptions } | undefined;
let skipped = 0;
let typing = 0;
let state: Scan | undefined;

function finding(found: Finding): HTMLElement {
  const [{ line, index, field, kept = {}, status, message = "valid" }] = found;
  const isKey = "changed_clues" in found[0];
  // On its own, a key that is only wrong for its puzzle would look sound.
  const board = isKey && status !== "conflict" ? null : boardOf(...found);
  const place = [
    line && !state?.head?.sharesLines ? `Line ${line}` : `Record ${index + 1}`,
    ...Object.entries(kept).map(([key, id]) => id && `${key} ${id}`),
    field,
  ];
  const kind = isKey ? "Key: " : status === "malformed" ? "Malformed: " : "";
  const content = [
    make("span", { class: "place" }, place.filter(Boolean).join(", ")),
    make("span", {}, kind && make("strong", {}, kind), message),
  ];
  return make(
    "li",
    {},
    board ? make("a", { href: linkTo("board", board) }, ...content) : make("div", {}, ...content),
  );
}

function showCounts(): void {
  const { summary, keys } = state ?? {};
  const unlessNone = (count?: number) => (count === 0 ? undefined : count);
  const counts = {
    Boards: summary?.boards,
    Valid: summary?.valid,
    "With conflicts": summary?.conflict,
    Malformed: summary?.malformed,
    Ambiguous: summary?.ambiguous,
    Unsolvable: summary?.unsolvable,
    Duplicates: summary?.duplicates,
    Undecided: unlessNone(summary?.undecided),
    "Wrong keys": keys?.wrong,
    "Lines skipped": unlessNone(summary?.skipped_lines),
  };
  const tiles = Object.entries(counts).flatMap(([name, count]) =>
    count === undefined ? [] : [make("div", {}, make("dt", {}, name), make("dd", {}, inEnglish(count)))],
  );
  part("counts").replaceChildren(...tiles);
}

/** What was read, and how it was judged. */
function showMethod(options: FileOptions): void {
  const { first, fields = [], gradings = [] } = state?.head ?? {};
  const board = first && boardOf(...first);
  const quoted = (names: string[]) => listed(names.map((name) => `“${name}”`));
  const shown = fields.length > 4 ? `${quoted(fields.slice(0, 3))}, and more` : quoted(fields);
  const chosen = nameOptions(options);
  const ungraded = fields.filter(
    (field) => !gradings.some(({ puzzle, answer }) => [puzzle, answer].includes(field)),
  );
  const sentences = [
    fields.length > 0 && `The boards were read from the ${fields.length > 1 ? "fields" : "field"} ${shown}.`,
    board && `The first is ${board.size} × ${board.size}, under ${nameRules(board.rules)}.`,
    ...gradings.map(({ puzzle, answer }) =>
      puzzle && answer
        ? `Each key in “${answer}” was graded against its puzzle in “${puzzle}”.`
        : "Each full board was graded as the key of its puzzle.",
    ),
    ungraded.length > 0 && gradings[0]?.answer && `No board in ${quoted(ungraded)} was graded.`,
    !gradings.length && "No keys could be paired with puzzles, so no board was compared with another.",
    chosen.length ? `Options: ${chosen.join("; ")}.` : "No options were set.",
  ];
  say(part("method"), state?.head ? sentences.filter(Boolean).join(" ") : "");
  const open = element("open-first", HTMLAnchorElement);
  open.hidden = !board;
  open.href = board ? linkTo("board", board) : "";
}

function showState(name: "running" | "passed" | "failed", outcome: string): void {
  const shown = part("findings").childElementCount;
  const left = (state?.summary?.failed ?? 0) + (state?.keys?.wrong ?? 0) - skipped - shown;
  const isPaged = name !== "running" && shown > 0 && (left > 0 || skipped > 0);
  part("result").hidden = false;
  part("result").dataset.state = name;
  progress.hidden = button("stop").hidden = name !== "running";
  say(part("outcome"), outcome);
  say(
    part("listed"),
    isPaged ? `These are findings ${inEnglish(skipped + 1)} to ${inEnglish(skipped + shown)}.` : "",
  );
  button("list-more").hidden = !isPaged || left <= 0;
  showCounts();
}

function showEnd(error?: string): void {
  const { summary, keys } = state ?? {};
  say(part("file-error"), error ?? "");
  if (!summary?.complete) {
    showState("failed", "The check is not whole");
    return;
  }
  const faults = [
    summary.failed && `${inEnglish(summary.failed)} of ${counted(summary.boards, "board")} failed`,
    keys?.wrong &&
      `${inEnglish(keys.wrong)} of ${counted(keys.pairs, "key")} ${keys.wrong > 1 ? "are" : "is"} wrong`,
  ].filter(Boolean);
  const passed = summary.boards === 1 ? "The board passed" : `All ${counted(summary.boards, "board")} passed`;
  if (faults.length) showState("failed", faults.join(", and "));
  else
    showState(
      "passed",
      keys
        ? `${passed}, and ${counted(keys.pairs, "key")} fit${keys.pairs > 1 ? " their puzzles" : "s its puzzle"}`
        : passed,
    );
}

function start(firstFinding = 0): void {
  clearTimeout(typing);
  if (!subject) return;
  const chosen = chosenOptions();
  [skipped, state] = [firstFinding, undefined];
  for (const id of ["findings", "file-error", "file-warning"]) part(id).replaceChildren();
  say(part("file-name"), subject.file.name);
  progress.removeAttribute("value");
  showMethod(chosen);
  showState("running", "Checking…");
  const request = {
    file: subject.file,
    options: {
      ...subject.rules,
      ...chosen,
      variant: [subject.rules?.variant ?? [], chosen.variant ?? []].flat(),
    },
    skipped,
    most: LISTED_AT_ONCE,
  };
  job.start(request, ({ content, isLast, error, option }) => {
    state = content;
    progress.value = content?.share ?? 0;
    part("findings").append(...(content?.findings ?? []).map(finding));
    say(part("file-warning"), content?.warning ? `Warning: ${content.warning}` : "");
    offer(option ?? content?.findings.find(([report]) => report.option)?.[0].option);
    showMethod(chosen);
    if (isLast) showEnd(error);
    else showCounts();
  });
}

export function checkFile(file: File | undefined, rules?: FileOptions): void {
  if (!file) return;
  subject = { file, rules };
  if (part("file-view").hidden) visit("file");
  start();
  part("result").scrollIntoView({ block: "nearest" });
}

button("choose").onclick = () => {
  input("file").click();
};
input("file").onchange = () => {
  checkFile(input("file").files?.[0]);
  input("file").value = ""; // so that the same file can be chosen again, once it is mended
};
button("sample").onclick = () => {
  checkFile(new File([sample], "boards.txt"));
};
part("file-options").oninput = ({ target }) => {
  clearTimeout(typing);
  if ((target as HTMLInputElement).type === "text") typing = setTimeout(start, TYPING_PAUSE_MS);
  else start();
};
part("option-texts").onkeydown = ({ key }) => {
  if (key === "Enter") start();
};
button("list-more").onclick = () => {
  start(skipped + part("findings").childElementCount);
  part("outcome").focus();
};
button("stop").onclick = () => {
  job.stop();
  showState("failed", "Stopped, so the counts are of a part");
  part("outcome").focus();
};
