// node variants_package.js PACKAGE_FOLDER FILE...
// For each f-puzzles file, prints its solutions up to two and the milliseconds; or dashes if it is undecided.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...files] = process.argv.slice(2);
const { check } = await import(pathToFileURL(resolve(folder, "index.js")));

for (const file of files) {
  const text = readFileSync(file, "utf8");
  const start = performance.now();
  const { solutions } = check(text, { maxSolutions: 2, ignoreMarks: true, budget: 1_000_000 });
  console.log([file, solutions ?? "-", (performance.now() - start).toFixed(3)].join("\t"));
}
