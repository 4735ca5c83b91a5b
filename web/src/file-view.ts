/** Check a file: counts and findings, from a worker. */
import type { Report, Rules, Summary } from "validoku";
import sample from "../../examples/boards.txt?raw";
import { type Board, boardOf, linkTo } from "./board";
import { button, counted, element, input, make, messageOf, part, say } from "./dom";
import { Job } from "./job";
import { visit } from "./navigation";
import { chooseRules, chosenOptions, offer } from "./options-form";

const LISTED_AT_ONCE = 1000;

const progress = element("progress", HTMLProgressElement);
const job = new Job<"scan">();
let file: File | undefined;
let skipped = 0;
let summary: Summary | undefined;

function finding([report, rules]: [Report, Rules | null]): HTMLElement {
  const board = boardOf(report, rules);
  const place =
    (report.line ? `Line ${report.line}` : `Index ${report.index}`) +
    (report.field ? `, ${report.field}` : "");
  const content = [
    make("span", { class: "place" }, place),
    make(
      "span",
      {},
      report.status === "malformed" ? make("strong", {}, "Malformed: ") : "",
      report.message ?? "valid",
    ),
  ];
  return make(
    "li",
    {},
    board ? make("a", { href: linkTo("board", board) }, ...content) : make("div", {}, ...content),
  );
}

function showCounts(): void {
  const counts = {
    Boards: summary?.boards,
    Valid: summary?.valid,
    "With conflicts": summary?.conflict,
    Malformed: summary?.malformed,
    Duplicates: summary?.duplicates,
    Undecided: summary?.undecided === 0 ? undefined : summary?.undecided,
    "Lines skipped": summary?.skipped_lines === 0 ? undefined : summary?.skipped_lines,
  };
  const tiles = Object.entries(counts).flatMap(([name, count]) =>
    count === undefined
      ? []
      : [make("div", {}, make("dt", {}, name), make("dd", {}, count.toLocaleString("en")))],
  );
  part("counts").replaceChildren(...tiles);
}

function showState(state: "running" | "passed" | "failed", outcome: string): void {
  const listed = part("findings").childElementCount;
  const left = (summary?.failed ?? 0) - skipped - listed;
  const isPaged = state !== "running" && listed > 0 && (left > 0 || skipped > 0);
  part("result").hidden = false;
  part("result").dataset.state = state;
  progress.hidden = button("stop").hidden = state !== "running";
  say(part("outcome"), outcome);
  say(
    part("listed"),
    isPaged
      ? `These are findings ${(skipped + 1).toLocaleString("en")} to ${(skipped + listed).toLocaleString("en")}.`
      : "",
  );
  button("list-more").hidden = !isPaged || left <= 0;
  showCounts();
}

function showEnd(error?: string): void {
  say(part("file-error"), error ?? "");
  if (!summary?.complete) showState("failed", "The check is not whole");
  else if (summary.failed)
    showState(
      "failed",
      `${summary.failed.toLocaleString("en")} of ${counted(summary.boards, "board")} failed`,
    );
  else
    showState(
      "passed",
      summary.boards === 1 ? "The board passed" : `All ${counted(summary.boards, "board")} passed`,
    );
}

function start(firstFinding = 0): void {
  if (!file) return;
  job.stop();
  [skipped, summary] = [firstFinding, undefined];
  for (const id of ["findings", "file-error", "file-warning"]) part(id).replaceChildren();
  say(part("file-name"), file.name);
  progress.removeAttribute("value");
  showState("running", "Checking…");
  try {
    job.start(
      { file, options: chosenOptions(), skipped, most: LISTED_AT_ONCE },
      ({ content, isLast, error, option }) => {
        summary = content?.summary;
        progress.value = content?.share ?? 0;
        part("findings").append(...(content?.findings ?? []).map(finding));
        say(part("file-warning"), content?.warning ? `Warning: ${content.warning}` : "");
        offer(option ?? content?.findings.find(([report]) => report.option)?.[0].option);
        if (isLast) showEnd(error);
        else showCounts();
      },
    );
  } catch (error) {
    showEnd(messageOf(error));
  }
}

function checkFile(chosen: File | undefined): void {
  if (!chosen) return;
  file = chosen;
  if (part("file-view").hidden) visit("file");
  start();
  part("result").scrollIntoView({ block: "nearest" });
}

export function checkText(text: string, rules: Board["rules"]): void {
  chooseRules(rules);
  checkFile(new File([text], "pasted text"));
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
part("file-options").onchange = () => {
  start();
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

for (const kind of ["dragover", "dragleave", "drop"] as const)
  addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    part("drop").classList.toggle("over", kind === "dragover");
    if (kind === "drop") checkFile(event.dataTransfer.files[0]);
    if (kind === "drop" && event.dataTransfer.files.length > 1)
      say(part("file-name"), `${file?.name ?? ""}, alone: drop one file at a time`);
  });
