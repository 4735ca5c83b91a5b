import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const BUILD = process.env.VALIDOKU_BUILD ?? path.join(ROOT, "build");
export const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

export const example = (name) => readFileSync(path.join(ROOT, "examples", name));
export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const rowsOf = (cells, size = 9) =>
  Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));

export const folder = mkdtempSync(path.join(tmpdir(), "validoku-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function save(name, content) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** Installs the packed package in the folder, as a user would. */
export function install() {
  save("package.json", '{"type": "module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", path.join(BUILD, "validoku.tgz")], {
    cwd: folder,
  });
}

/** The command's reports and messages. Options are as the package takes them. */
export function command(words, options = {}) {
  const flags = Object.entries(options).flatMap(([key, values]) => {
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return [values].flat().map((value) => (value === true ? flag : `${flag}=${value}`));
  });
  const done = spawnSync(path.join(BUILD, "validoku"), [...words, "--all", "--format=jsonl", ...flags], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (done.error) throw done.error;
  return { reports: jsonLines(done.stdout), messages: done.stderr };
}

/** Seeded boards, as numbers: full, thinned, and with one cell changed. */
export function boards(count, height = 3, width = 3) {
  let seed = count;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const size = height * width;
  return Array.from({ length: count }, () => {
    const [shift, blanks] = [below(size), below(size > 9 ? 4 : 8)];
    const cells = Array.from({ length: size * size }, (_, cell) => {
      const row = Math.floor(cell / size);
      return below(10) < blanks ? 0 : 1 + ((row * width + Math.floor(row / height) + cell + shift) % size);
    });
    return below(2) ? cells : cells.with(below(cells.length), 1 + below(size));
  });
}

const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

export const launchBrowser = () => chromium.launch({ executablePath: pathOf("chromium") });
/** Playwright drives only its own build of Firefox. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath: pathOf("firefox-esr") });
}
