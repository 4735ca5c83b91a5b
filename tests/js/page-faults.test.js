// What the page must never lose or hide, and its variant puzzles.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { answers, cell, drop, linkOf, marked, open, outcome, paste, shown } from "./page.js";
import { command, example, PUZZLE, rowsOf, save, SOLUTION } from "./support.js";

const KILLER = example("killer.json").toString();
const PHONE = { viewport: { width: 360, height: 640 } };
const HEX = rowsOf(
  Array.from({ length: 256 }, (_, i) => (i % 17 ? "." : (i / 17).toString(16).toUpperCase())),
  16,
)
  .map((row) => row.join(""))
  .join("\n");
const emptyGrid = (size) => Array.from({ length: size }, () => Array.from({ length: size }, () => ({})));
const shapes = (page, selector) => page.locator(`#board-grid .rules ${selector}`).count();

async function type(page, row, column, keys) {
  await cell(page, row, column).click();
  await page.keyboard.type(keys);
}

async function isOnScreen(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return (
    x >= 0 && y >= 0 && x + width <= page.viewportSize().width && y + height <= page.viewportSize().height + 1
  );
}

// ---- Variant puzzles ----

test("a killer is drawn and played, and its link restores the game", async (t) => {
  const page = await open(t);
  await paste(page, KILLER);
  assert.equal(await answers(page), "Yes, Yes, Yes");
  await page.click("#play");
  await type(page, 1, 1, "4");
  await type(page, 1, 2, "2");
  for (const each of [page, await open(t, new URL(await linkOf(page)).hash)]) {
    assert.equal(await answers(each), "No, Yes, Yes, Not yet");
    assert.equal(await each.textContent("#valid .reason"), "The cage at r1c1 sums to 6, not 5.");
    assert.equal(await shapes(each, ".dashes"), JSON.parse(KILLER).killercage.length);
    assert.equal(await marked(each, "broken"), 2);
  }
  await page.click("#drop-rules");
  assert.deepEqual([await answers(page), await shapes(page, "*")], ["Yes, Yes, Not yet, Not yet", 0]);
  await page.click("#undo");
  assert.equal(await answers(page), "No, Yes, Yes, Not yet");
});

test("lines, dots and outside clues stand where their puzzle says", async (t) => {
  const page = await open(t, "", PHONE);
  await paste(page, example("thermo.txt").toString());
  assert.equal(await answers(page), "Yes, Yes, Yes");
  assert.ok(await shapes(page, ".tube"));
  const grid = emptyGrid(6);
  [grid[0][0], grid[5][5]] = [{ value: 1, given: true }, { value: 2 }];
  const rules = { ratio: [{ cells: ["R2C2", "R2C3"] }], sandwichsum: [{ cell: "R7C4", value: "5" }] };
  await paste(page, JSON.stringify({ size: 6, grid, ...rules, ruleset: "And more." }));
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [[left, top], [right]] = await Promise.all([1, 2].map((column) => middleOf(cell(page, 1, column))));
  const placeOf = async (selector) => {
    const [x, y] = await middleOf(page.locator(selector));
    return [y - top, x - left].map((distance) => Math.round((2 * distance) / (right - left)) / 2 + 1);
  };
  assert.deepEqual(
    [await placeOf(".black"), await placeOf(".outside")],
    [
      [2, 2.5],
      [7, 4],
    ],
  );
  assert.deepEqual([await marked(page, "clue"), await cell(page, 6, 6).getAttribute("class")], [1, "entry"]);
  assert.match(await (await open(t, new URL(await linkOf(page)).hash)).textContent("#caveat"), /prose/);
});

test("drawings are left out only when asked, and the page goes on saying so", async (t) => {
  const page = await open(t);
  await paste(page, JSON.stringify({ ...JSON.parse(KILLER), circle: [{ cells: ["R1C1"] }] }));
  assert.equal(await answers(page), "Cannot tell, Cannot tell, Cannot tell");
  await page.click("#ignore-marks");
  await type(page, 1, 1, "4");
  assert.equal(await answers(page), "Yes, Yes, Yes");
  assert.match(await page.textContent("#caveat"), /drawings are not applied/);
});

test("a puzzle's file is drawn when it is dropped, or opened from its check", async (t) => {
  const page = await open(t);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "killer.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, KILLER);
  await page.waitForSelector("#board-grid .rules");
  assert.equal(await drop(page, example("thermo.txt")), "The board passed");
  await page.click("#open-first");
  await page.waitForSelector("#board-grid .thermometer circle");
});

test("the chess rules are choices", async (t) => {
  const page = await open(t, `#board=..1${".".repeat(10)}1${".".repeat(67)}`);
  await page.getByLabel("Anti-knight").check();
  assert.match(await page.textContent("#valid"), /No.*knight's move/s);
});

// ---- Nothing changes unseen ----

test("a size keeps the variants, and each size its board", async (t) => {
  const page = await open(t);
  await page.check("[value=diagonal]");
  await page.selectOption("#size", "6");
  await paste(page, `1${".".repeat(34)}1`);
  assert.match(await page.textContent("#valid"), /diagonal 1/);
  await page.focus("#size");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual([await shown(page), await page.isChecked("[value=diagonal]")], [PUZZLE, true]);
});

test("the page's own link keeps its rules when it is pasted, and ends in a letter", async (t) => {
  const link = await linkOf(await open(t, `#board=1${".".repeat(39)}1${".".repeat(40)}&variant=diagonal`));
  assert.match(link, /[a-z]$/);
  const page = await open(t);
  await paste(page, link);
  assert.match(await page.textContent("#valid"), /diagonal 1/);
  assert.match(await page.textContent("#board-note"), /judged under diagonals/);
  await paste(page, KILLER);
  const whole = await linkOf(page);
  for (const length of [0.2, 0.9, 0.97].map((share) => Math.round(share * whole.length))) {
    await paste(page, whole.slice(0, length));
    assert.equal(await answers(page), "Cannot tell, Cannot tell, Cannot tell");
  }
});

test("the rules of a pasted text do not hold for the next file", async (t) => {
  const page = await open(t, `#board=${PUZZLE}&variant=diagonal`);
  await paste(page, `${SOLUTION}\n${SOLUTION}`);
  await page.click("#check-all");
  assert.equal(await outcome(page), "2 of 2 boards failed");
  assert.match(await page.textContent("#method"), /under diagonals/);
  assert.equal(await drop(page, `${SOLUTION}\n${SOLUTION}`), "All 2 boards passed");
  assert.match(await page.textContent("#method"), /under the classic rules. No keys.*No options/);
});

test("a game outlasts an edit of its clues, and each change can be undone", async (t) => {
  const page = await open(t);
  await page.click("#play");
  await type(page, 1, 3, "4");
  await page.dblclick("#play");
  assert.equal(await shown(page), PUZZLE);
  await page.fill("#text", PUZZLE);
  await page.click("#play");
  const game = `534${PUZZLE.slice(3)}`;
  assert.equal(await shown(page), game);
  await page.click("#clear");
  await page.keyboard.press("Control+z");
  assert.equal(await shown(page), game);
  await page.click("#redo");
  assert.equal(await shown(page), PUZZLE);
});

test("a board keeps its symbols, in keys, messages and links", async (t) => {
  const page = await open(t);
  await paste(page, HEX);
  assert.equal(await shown(page), HEX.replaceAll("\n", ""));
  await type(page, 15, 1, "e");
  for (const each of [page, await open(t, new URL(await linkOf(page)).hash)])
    assert.equal(await each.textContent("#valid .reason"), "E is repeated in row 15 (r15c1, r15c15).");
  await page.click("#keypad >> text=0");
  assert.equal((await shown(page)).slice(224, 227), "E0.");
});

// ---- Words ----

test("a mistyped clue is blamed, and no entry", async (t) => {
  const page = await open(t, `#board=531${PUZZLE.slice(3)}`);
  await page.click("#play");
  await type(page, 1, 4, "6");
  await page.click("#show-mistakes");
  assert.equal(await answers(page), "Yes, No, No, No");
  assert.match(await page.textContent("#played"), /clues have no solution.*r1c3/);
  assert.deepEqual([await marked(page, "mistake"), (await marked(page, "impossible")) > 0], [0, true]);
});

test("keys are graded, and the result says what was read", async (t) => {
  const page = await open(t, "#view=file");
  const renamed = (board, by) => board.replace(/\d/g, (value) => 1 + ((Number(value) + by) % 9));
  const rows = (shift, gap) =>
    [0, 1, 2].map((i) => renamed(PUZZLE, i) + gap + renamed(SOLUTION, i + shift)).join("\n");
  for (const [head, gap] of [
    ["", "\n"],
    ["", " "],
    ["quiz,key\n", ","],
  ]) {
    assert.equal(await drop(page, head + rows(0, gap)), "All 6 boards passed, and 3 keys fit their puzzles");
    assert.equal(await drop(page, head + rows(1, gap)), "3 of 3 keys are wrong");
  }
  assert.match(await page.textContent("#method"), /fields “quiz” and “key”.*key in “key”.*puzzle in “quiz”/);
  assert.match(await page.textContent("#findings"), /^Line 2, keyKey: 30 clues changed/);
});

test("each key is held to its own puzzle, and what is not graded is named", async (t) => {
  const page = await open(t, "#view=file");
  const other = (board) => board.replace(/\d/g, (value) => 10 - value);
  const [short, row] = [`.${SOLUTION.slice(1)}`, [PUZZLE, SOLUTION, other(PUZZLE), other(SOLUTION), PUZZLE]];
  assert.match(await drop(page, `a,a_key,b,b_key,try\n${row}`), /passed, and 2 keys fit/);
  assert.match(await page.textContent("#method"), /No board in “try” was graded/);
  assert.equal(await drop(page, `puzzle,key\n${PUZZLE},${short}`), "1 of 1 key is wrong");
  assert.equal(
    await drop(page, [PUZZLE, other(SOLUTION), PUZZLE, short].join("\n")),
    "2 of 2 keys are wrong",
  );
  assert.equal(await page.locator("#findings a").count(), 0);
  const named = Array.from({ length: 30 }, (_, i) => [`${i}`, { problem: PUZZLE, solution: SOLUTION }]);
  assert.equal(await drop(page, JSON.stringify({ data: Object.fromEntries(named) })), "All 60 boards passed");
  assert.match(await page.textContent("#method"), /No keys could be paired/);
});

test("a variant that is ticked holds for all the puzzles of a text", async (t) => {
  const page = await open(t);
  const [solution] = command(["check", "--require=unique", save("killer.json", KILLER)]).reports[0].witnesses;
  await paste(page, JSON.stringify({ ...JSON.parse(KILLER), solution }));
  await page.check("[value=antiking]");
  await page.click("#check-all");
  assert.match(await outcome(page), /1 of 2 boards failed/);
});

test("findings name their records, and each kind is counted", async (t) => {
  const page = await open(t, "#view=file");
  await page.check("#needs-unique");
  const bank = [PUZZLE, `531${PUZZLE.slice(3)}`, `1${".".repeat(80)}`].map((board, i) => ({
    id: `p${i}`,
    board,
  }));
  assert.equal(await drop(page, JSON.stringify(bank)), "2 of 3 boards failed");
  assert.deepEqual(await page.locator(".place").allTextContents(), [
    "Record 2, id p1, board",
    "Record 3, id p2, board",
  ]);
  assert.match(await page.textContent("#counts"), /Ambiguous1Unsolvable1/);
});

test("gzip is read to its last member, and trouble is told in a visitor's words", async (t) => {
  const page = await open(t, "#view=file");
  const members = Buffer.concat([gzipSync(`${PUZZLE}\n`), gzipSync(`${PUZZLE}\n`)]);
  for (const damaged of [
    members.subarray(0, -9),
    members.with(-6, 0),
    Buffer.concat([members, Buffer.from(PUZZLE)]),
  ])
    assert.equal(await drop(page, damaged), "The check is not whole");
  await drop(page, `<bank><game data="${PUZZLE}"/></bank>`);
  assert.match(await page.textContent("#file-error"), /XML.*use the validoku command$/);
  assert.equal(await drop(page, members), "All 2 boards passed");
  assert.equal(command(["check", save("other.gz", members)]).reports.length, 2);
  writeFileSync(save("bank.txt", ""), "Changed.");
  await page.check("#needs-exact");
  assert.equal(await outcome(page), "The check is not whole");
  assert.match(await page.textContent("#file-error"), /has changed/);
});

// ---- Hands and screens ----

test("a board can be typed as a line, also in numbers of two digits", async (t) => {
  const page = await open(t);
  await page.click("#clear");
  await type(page, 1, 1, "59");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(PUZZLE.slice(1));
  assert.equal(await shown(page), PUZZLE);
  await page.selectOption("#size", "16");
  await type(page, 1, 1, "161 .317");
  assert.match(await page.inputValue("#text"), /^16 +1 +\. +3 +1 +7 +\./);
});

test("the first click after typing an option counts", async (t) => {
  const page = await open(t, "#view=file");
  await drop(page, `11${PUZZLE.slice(2)}`);
  await page.click("summary");
  await page.locator("#option-size").pressSequentially("9");
  await page.click("#findings a");
  await page.waitForSelector("#board-grid .clash");
});

test("on a phone the verdict, the notes and the masks are seen with the whole grid", async (t) => {
  const page = await open(t, "", PHONE);
  await page.click("#play");
  await page.evaluate(() => scrollTo(0, 0));
  await type(page, 1, 3, "5");
  await type(page, 1, 1, "1");
  assert.match(await page.textContent("#brief"), /Valid No 5 is repeated/);
  for (const part of ["#brief", "#board-note", "#board-grid"]) assert.ok(await isOnScreen(page, part), part);
  await paste(page, HEX);
  assert.ok(await isOnScreen(page, "#board-grid [role=row] > :last-child"));
  await page.click("[data-view=steps]");
  await page.check("[value=masks]");
  await page.click("#forward");
  await page.locator("#steps-grid").evaluate((grid) => grid.scrollIntoView());
  const [grid, masks] = await Promise.all(
    ["#steps-grid", "#memory"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(grid.y + grid.height <= masks.y && (await isOnScreen(page, ".masks [aria-current]")));
});

test("large text overflows nothing", async (t) => {
  const page = await open(t, "", PHONE);
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  for (const view of ["file", "steps", "board"]) {
    await page.click(`[data-view=${view}]`);
    const overflows = (each) => each.scrollWidth > each.clientWidth;
    assert.ok((await page.locator("header").boundingBox()).height < 450);
    assert.equal(await page.locator("html").evaluate(overflows), false, view);
    assert.equal(await page.locator(`[data-view=${view}]`).evaluate(overflows), false, view);
  }
});

test("a learner makes a repeat in the steps, which say how they round", async (t) => {
  const page = await open(t, "#view=steps");
  await page.check("[value=masks]");
  await page.fill("#position", "3");
  assert.match(
    await page.textContent("#step-words"),
    /floor\(2 \/ 3\) = 0 × 3 \+ 0 = 0, as each division rounds down/,
  );
  await page.locator("#steps-grid [role=gridcell]").nth(2).click();
  await page.click("#steps-keypad >> text=5");
  assert.match(await page.textContent("#narration"), /not valid\.\s*The library agrees/);
});
