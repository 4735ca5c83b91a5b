// The main jobs of the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { answers, cell, drop, marked, open, outcome, paste, shown, site } from "./page.js";
import {
  boards,
  command,
  example,
  jsonLines,
  launchFirefox,
  PUZZLE,
  rowsOf,
  save,
  SOLUTION,
} from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";

test("the verdict follows each key", async (t) => {
  const page = await open(t);
  assert.deepEqual([await shown(page), await answers(page)], [PUZZLE, "Yes, Yes, Yes"]);
  await cell(page, 1, 1).focus();
  for (const key of ["ArrowRight", "ArrowRight", "5"]) await page.keyboard.press(key);
  assert.equal(await answers(page), "No, No, No");
  assert.match(await page.textContent("#valid"), /5 is repeated in row 1 \(r1c1, r1c3\)/);
  assert.equal(await cell(page, 1, 3).getAttribute("aria-label"), "5, repeated, row 1, column 3");
  assert.deepEqual([await marked(page, "clash"), await marked(page, "in-alarm")], [2, 15]);
  for (const key of ["ArrowLeft", "1"]) await page.keyboard.press(key);
  assert.equal(await answers(page), "Yes, No, No");
  assert.ok(await marked(page, "impossible"));
  await page.click("#clear");
  assert.equal(await answers(page), "Yes, Yes, Not yet");
  await page.goBack();
  assert.equal(await shown(page), `531${PUZZLE.slice(3)}`);
});

test("a pasted board may have any form, and a damaged one gets no verdict", async (t) => {
  const page = await open(t);
  const forms = [
    JSON.stringify(rowsOf([...SOLUTION])),
    `id,puzzle\n7,${PUZZLE}`,
    rowsOf([...SOLUTION]).join("\n"),
    "1..4.4....1.2...",
  ];
  for (const [i, board] of [SOLUTION, PUZZLE, SOLUTION, forms[3]].entries()) {
    await page.fill("#text", forms[i]);
    assert.deepEqual([await shown(page), await answers(page)], [board, "Yes, Yes, Yes"]);
  }
  for (const [text, cause] of [
    [PUZZLE.slice(1), /80 cells/],
    [JSON.stringify({ puzzle: PUZZLE, cages: [1] }), /cages/],
  ]) {
    await page.fill("#text", text);
    assert.equal(await answers(page), "Cannot tell, Cannot tell, Cannot tell");
    assert.match(await page.textContent("#valid"), cause);
    assert.equal(await page.inputValue("#text"), text);
  }
  await page.fill("#text", `${PUZZLE}\n${SOLUTION}`);
  await page.click("#check-all");
  assert.equal(await outcome(page), "All 2 boards passed, and 1 key fits its puzzle");
});

test("a file's own rules come along with its board", async (t) => {
  const page = await open(t);
  const puzzle = rowsOf(Array(81).fill(0).with(0, 1).with(80, 1));
  const ipuz = JSON.stringify({
    version: "http://ipuz.org/v2",
    kind: ["http://ipuz.org/sudoku#1"],
    diagonal: true,
    puzzle,
  });
  await page.fill("#text", ipuz);
  assert.match(await page.textContent("#valid"), /1 is repeated in diagonal 1/);
  assert.ok(await page.isChecked("[value=diagonal]"));
});

test("other sizes and variants, which a link restores", async (t) => {
  const page = await open(t);
  await page.selectOption("#size", "16");
  for (const line of [1, 16]) {
    await cell(page, line, line).click();
    await page.keyboard.type("12");
  }
  assert.equal(await answers(page), "Yes, Yes, No");
  await page.check("[value=diagonal]");
  await page.check("#jigsaw");
  await page.waitForURL(/regions/);
  const other = await open(t, new URL(page.url()).hash);
  assert.equal(await other.textContent("#valid .reason"), "12 is repeated in diagonal 1 (r1c1, r16c16).");
  assert.equal(await other.inputValue("#map"), await page.inputValue("#map"));
  await other.fill("#map", "1 2 3");
  assert.equal(await answers(other), "Cannot tell, Cannot tell, Cannot tell");
});

test("nothing that the user entered is lost", async (t) => {
  const page = await open(t);
  const diagonal = `1${".".repeat(79)}1`;
  await page.check("[value=diagonal]");
  await page.check("#jigsaw");
  const map = (await page.inputValue("#map")).replaceAll("1", "x");
  await page.fill("#map", map);
  await page.uncheck("#jigsaw");
  await page.check("#jigsaw");
  await page.fill("#text", "");
  await page.keyboard.type(diagonal);
  assert.deepEqual([await answers(page), await page.inputValue("#map")], ["No, No, No", map]);

  await paste(page, `${diagonal}\n`.repeat(200));
  await page.click("#check-all");
  assert.equal(await outcome(page), "200 of 200 boards failed");
  await page.locator("#findings a").last().click();
  await page.waitForSelector("#board-grid");
  await page.goBack();
  assert.match(await page.textContent(":focus"), /Line 200/);
  await page.goBack();
  assert.equal(await page.inputValue("#text"), `${diagonal}\n`.repeat(200));

  await paste(page, PUZZLE.slice(1));
  await page.click("[data-view=steps]");
  await page.goBack();
  await page.reload();
  assert.match(await page.textContent("#valid"), /Cannot tell.*80 cells/s);
  await page.focus("#text");
  await page.click("#keypad >> text=7");
  assert.match(await page.inputValue("#text"), /^7 \. /);
  await paste(page, `${diagonal}\n`.repeat(5000));
  assert.equal(await outcome(page), "5,000 of 5,000 boards failed");
});

test("play gives nothing away unasked", async (t) => {
  const page = await open(t, `#board=..${SOLUTION.slice(2, 9)}${PUZZLE.slice(9)}`);
  await page.click("#play");
  for (const column of [3, 2]) {
    await cell(page, 1, column).click();
    await page.click("#keypad >> text=5");
  }
  assert.equal((await shown(page)).slice(0, 3), ".54");
  assert.deepEqual([await answers(page), await marked(page, "mistake")], ["Yes, Yes, Yes, Not yet", 0]);
  await page.click("#show-mistakes");
  await page.waitForSelector(".mistake");
  assert.equal(await cell(page, 1, 2).getAttribute("aria-label"), "5, mistake, row 1, column 2");
  await page.click("#show-solution");
  assert.equal(await shown(page), SOLUTION);
  await page.fill("#text", SOLUTION);
  assert.equal(await answers(page), "Yes, Yes, Yes, Yes");
  await page.waitForURL(new RegExp(`board=${SOLUTION}`));
  await page.reload();
  assert.equal(await answers(page), "Yes, Yes, Yes, Yes");
});

test("a file gets the command's counts and findings, which open their boards", async (t) => {
  const page = await open(t, "#view=file");
  const bank = boards(3000)
    .map((cells) => cells.join(""))
    .join("\n");
  const failing = command(["check", save("bank.txt", bank)]).reports.filter((report) => !report.ok);
  assert.equal(
    await drop(page, gzipSync(bank)),
    `${failing.length.toLocaleString("en")} of 3,000 boards failed`,
  );
  const listed = () => page.locator("#findings li").allTextContents();
  const first = await listed();
  await page.click("#list-more");
  await outcome(page);
  assert.deepEqual(
    [...first, ...(await listed())],
    failing.map((report) => `Line ${report.line}${report.message}`),
  );
  await page.locator("#findings a").last().click();
  await page.waitForSelector("#board-grid");
  assert.equal(await shown(page), failing.at(-1).cells.join("").replaceAll("0", "."));
  await page.goBack();

  assert.equal(await drop(page, example("levels.txt") + ".".repeat(81)), "All 5 boards passed");
  for (const [option, failed] of [
    ["unique", 1],
    ["exact", 2],
    ["equivalent", 3],
  ]) {
    await page.check(`#needs-${option}`);
    assert.equal(await outcome(page), `${failed} of 5 boards failed`);
  }
});

test("a damaged or refused file gets the command's message", async (t) => {
  const page = await open(t, "#view=file");
  for (const content of [`["${PUZZLE}", "${PUZZLE}", {`, "SQLite format 3\0", ""]) {
    assert.equal(await drop(page, content), "The check is not whole");
    const [, message] = command(["check", save("bank.txt", content)])
      .messages.trim()
      .split("error: ");
    assert.ok((await page.textContent("#file-error")).includes(message), message);
  }
  assert.equal(
    await drop(page, gzipSync(`11${PUZZLE.slice(2)}\n`).subarray(0, -4)),
    "The check is not whole",
  );
  assert.match(await page.textContent("#result"), /gzip archive is cut short.*1 is repeated/s);
  assert.equal(await drop(page, `${PUZZLE}\n${PUZZLE}\n1..4.4....1.2...`), "1 of 3 boards failed");
  assert.match(await page.textContent("#findings"), /if the boards differ in size, give “size: any”/);
  assert.doesNotMatch(await page.textContent("body"), /--[a-z]/);
  await page.getByLabel("size", { exact: true }).fill("any");
  await page.keyboard.press("Enter");
  assert.equal(await outcome(page), "All 3 boards passed");
});

test("a million boards leave the page free, and can be stopped", async (t) => {
  const page = await open(t, "#view=file");
  assert.equal(await drop(page, `${PUZZLE}\n`.repeat(1e6)), "All 1,000,000 boards passed");
  await page.click("summary");
  await page.fill("#option-max-solutions", "1000");
  await page.keyboard.press("Enter");
  await page.setInputFiles(
    "#file",
    save("endless.txt", `${PUZZLE}\n`.repeat(1e5) + `${".".repeat(81)}\n`.repeat(9e5)),
  );
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await page.click("#stop");
  assert.match(await outcome(page), /Stopped/);
  assert.equal(await drop(page, PUZZLE), "The board passed");
});

test("text from a file or a link stays text", async (t) => {
  const page = await open(t, `#${new URLSearchParams({ board: MARKUP })}`);
  assert.equal(await page.inputValue("#text"), MARKUP);
  await page.goto(`${site}#${new URLSearchParams({ board: PUZZLE, box: MARKUP, view: MARKUP })}`);
  assert.equal(await answers(page), "Cannot tell, Cannot tell, Cannot tell");
  await drop(page, JSON.stringify({ [MARKUP]: `11${PUZZLE.slice(2)}` }), MARKUP);
  assert.equal(await page.textContent("#file-name"), MARKUP);
  assert.ok((await page.textContent("#findings")).includes(MARKUP));
  assert.equal(await page.locator("main img").count(), 0);
});

test("both textbook checkers end in the library's verdict", async (t) => {
  const page = await open(t, "#view=steps");
  await page.check("[value=masks]");
  await page.fill("#position", "13");
  assert.match(await page.textContent("#step-words"), /Cell \(1, 3\) is in box .* = 1,.* holds 1/);
  assert.deepEqual(await page.locator(".masks [aria-current]").allTextContents(), [
    "1 000100001",
    "3 000000001",
    "1 001000001",
  ]);

  const cases = jsonLines(example("tricky.jsonl").toString()).map(({ board, valid }) => [
    `board=${board}`,
    valid,
  ]);
  for (const [options, ...box] of [
    [{ box: "3x2" }, 3, 2],
    [{}, 2, 3],
    [{ variant: "diagonal" }, 2, 2],
    [{}, 6, 6],
  ]) {
    const bank = boards(8, ...box).map((cells) => cells.join(" "));
    const { reports } = command(["check", save("bank.txt", bank.join("\n"))], options);
    cases.push(...bank.map((board, i) => [`${new URLSearchParams({ board, ...options })}`, reports[i].ok]));
  }
  const endings = await page.evaluate(
    async (links) => {
      const [position, found] = [document.querySelector("#position"), []];
      for (const [i, link] of links.entries()) {
        location.hash = `view=steps&${link}&case=${i}`;
        await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
        for (const checker of document.querySelectorAll("[name=checker]")) {
          checker.click();
          position.value = position.max;
          position.dispatchEvent(new Event("input"));
          found.push(
            /is (?:not )?valid\.\s*The library \w+/
              .exec(document.querySelector("#narration").textContent)?.[0]
              .replace(/\.\s+/, ". "),
          );
        }
      }
      return found;
    },
    cases.map(([link]) => link),
  );
  assert.deepEqual(
    endings,
    cases.flatMap(([, valid]) => Array(2).fill(`is ${valid ? "" : "not "}valid. The library agrees`)),
  );
});

for (const [colorScheme, width] of [
  ["light", 320],
  ["dark", 1200],
])
  test(`each view is accessible and fits: ${colorScheme}, ${width} pixels wide`, async (t) => {
    const page = await open(t, `#board=55${PUZZLE.slice(2)}`, {
      colorScheme,
      viewport: { width, height: 800 },
    });
    await page.evaluate(axe.source);
    const scenes = {
      board: () => answers(page),
      file: () => page.click("#sample").then(() => outcome(page)),
      steps: () => page.check("[value=masks]").then(() => page.click("#forward")),
    };
    for (const [view, settle] of Object.entries(scenes)) {
      await page.click(`[data-view=${view}]`);
      await settle();
      const { violations } = await page.evaluate("axe.run({ preload: false })");
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${view}: ${id}: ${node.html}`)),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, view);
    }
  });

test("each view works in Firefox", async (t) => {
  const firefox = await launchFirefox();
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  const says = (selector, words) =>
    page.waitForFunction(
      (...[s, w]) => document.querySelector(s).textContent.includes(w),
      {},
      selector,
      words,
    );
  await page.goto(site);
  await page.$eval(
    "#text",
    (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input")),
    example("killer.json").toString(),
  );
  await says("#solvable", "81 blanks can be filled");
  await page.click("#board-grid [role=gridcell]");
  await page.keyboard.type("42");
  await says("#valid", "The cage at r1c1 sums to 6, not 5.");
  assert.ok(await page.$eval(".dashes", (cage) => cage.getBoundingClientRect().width > 50));
  await (await page.$("#file")).uploadFile(save("bank.gz", gzipSync(`${PUZZLE}\n`.repeat(3))));
  await says("#outcome", "All 3 boards passed");
  await page.click("[data-view=steps]");
  await page.click("#forward");
  await says("#step-words", "4 is new in row 0");
});
