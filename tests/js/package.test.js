// The packed package, installed in another folder, against the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import {
  boards,
  command,
  example,
  folder,
  install,
  jsonLines,
  launchBrowser,
  PUZZLE,
  ROOT,
  rowsOf,
  save,
  SOLUTION,
} from "./support.js";

install();
const whole = await import(save("again.js", 'export * from "validoku";'));
const core = await import(save("core.js", 'export * from "validoku/core";'));
const { candidates, check, checkFile, countSolutions, grade, isValid, scanFile, ValidokuError } = whole;
const installed = (name) => import(path.join(folder, "node_modules/validoku", name));

const line = (cells) => cells.map((value) => value || ".").join("");
const lines = (some) => some.map(line).join("\n") + "\n";

/** Without what sets `--ignore-rules` apart from `ignoreRules: true`. */
const bare = (message) => message.toLowerCase().replace(/true|\W/g, "");
const unspelt = (report) => (report.option ? { ...report, message: bare(report.message) } : report);

/** Which solutions come first may differ between kernels, and a lone board has no place. */
function facts(report) {
  const unsure = report.solutions > 1 ? ["witnesses", "differences", "message"] : [];
  const left = ["file", "line", "column", "index", "field", ...unsure];
  if (report.message) report.message = report.message.replace(/ \(line \d+, column \d+\)$/, "");
  return Object.fromEntries(Object.entries(unspelt(report)).filter(([key]) => !left.includes(key)));
}

function npy(shape, isFortran, cells) {
  const header = `{'descr': '|u1', 'fortran_order': ${isFortran ? "True" : "False"}, 'shape': (${shape}), }\n`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, "latin1"),
    Buffer.from(cells),
  ]);
}

const BANK = boards(300);
const TEXT = `Sudokü 😀 – no. 1\n${lines(BANK)}${PUZZLE.slice(1)}\n€${PUZZLE.slice(1)}\n${lines(BANK.slice(0, 9))}`;
const CSV = `id,puzzle\n${BANK.map((cells, i) => `é${i},${line(cells)}\n`).join("")}`;
const FILES = {
  lines: [TEXT],
  "many batches": [lines(BANK).repeat(40), { distinct: "exact" }],
  "UTF-16": [Buffer.from(`\uFEFF${TEXT.repeat(3)}`, "utf16le")],
  "big-endian UTF-16": [Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  "Windows-1252": [
    Buffer.from(
      `${lines(BANK).replaceAll(".", "\xB7")}\x80${PUZZLE.slice(1)}\n\x81${PUZZLE.slice(1)}`,
      "latin1",
    ),
  ],
  "framed grids": [
    BANK.map((cells) =>
      rowsOf(cells)
        .map((row) => `│ ${row.join(" ")} │\n`)
        .join(""),
    ).join("\n"),
  ],
  CSV: [CSV, { keep: "id", field: "puzzle" }],
  "a missing field": [CSV, { field: "quiz" }],
  JSON: [JSON.stringify({ levels: BANK.map((cells) => ({ grid: rowsOf(cells) })) })],
  "cut JSON": [JSON.stringify(BANK).slice(0, 20000)],
  "other rules": [JSON.stringify({ puzzle: PUZZLE, cages: [1] })],
  NumPy: [npy("300, 9, 9", false, BANK.flat())],
  "NumPy in Fortran's order": [
    npy(
      "300, 81",
      true,
      BANK[0].flatMap((_, cell) => BANK.map((cells) => cells[cell])),
    ),
  ],
  "NumPy that claims too much": [npy("4294967296, 81", false, BANK.flat())],
  "16x16": [
    boards(20, 4, 4)
      .map((cells) => cells.join(" "))
      .join("\n"),
  ],
  variants: [TEXT, { variant: ["diagonal", "windoku"] }],
  disguises: [TEXT, { distinct: "equivalent" }],
  strict: [`${lines(BANK)}The end\n`, { strict: true }],
  "no board": ["Nothing here.\n"],
  "a refused form": ["SQLite format 3\0"],
};

for (const [name, [content, options = {}]] of Object.entries(FILES))
  test(`checkFile gives the command's reports: ${name}`, () => {
    const file = save("bank", content);
    const { reports, messages } = command(["check", file], options);
    const read = () => checkFile(readFileSync(file), { ...options, name: file });
    if (!messages) {
      assert.deepEqual(read().map(unspelt), reports.map(unspelt));
      assert.deepEqual(
        [scanFile(readFileSync(file), options)],
        command(["check", "--summary", file], options).reports,
      );
      return;
    }
    assert.throws(read, (error) => {
      const place = error.line ? `:${error.line}:${error.column}` : "";
      const shown = error.option ? bare : String;
      assert.equal(shown(`${file}${place}: error: ${error.message}\n`), shown(messages));
      assert.deepEqual(error.reports, reports);
      return error instanceof ValidokuError;
    });
  });

for (const [options, ...box] of [
  [{}],
  [{ require: "unique", explain: true }],
  [{ require: "solved" }],
  [{ maxSolutions: 7 }],
  [{ variant: "disjoint", require: "solvable" }, 2, 2],
  [{ box: "3x2" }, 2, 3],
  [{ require: "unique" }, 4, 4],
])
  test(`each shape of a board gets the command's report: ${JSON.stringify(options)}`, () => {
    const bank = boards(60, ...box);
    const { reports } = command(
      ["check", save("bank", bank.map((cells) => `[${cells}]\n`).join(""))],
      options,
    );
    bank.forEach((cells, i) => {
      const rows = rowsOf(cells, Math.sqrt(cells.length));
      const strings = rows.map((row) => row.map((value) => String(value || ".")));
      const text = rows.map((row) => row.join(" ")).join("\n");
      for (const board of [
        cells,
        rows,
        strings,
        text,
        Uint8Array.from(cells),
        rows.map((row) => Int32Array.from(row)),
      ])
        assert.deepEqual(facts(check(board, options)), facts(reports[i]));
      assert.equal(isValid(cells, options), reports[i].ok);
    });
  });

test("the checker agrees with the reader, also once the memory has grown", async () => {
  const { callsOf } = await installed("calls.js");
  const { native, readAlone } = await installed("reading.js");
  const declining = Object.create(native, {
    library: { value: { ...native.library, checker_judge: () => -1 } },
  });
  const byReader = callsOf(declining, readAlone);
  const odd = [null, -1, -0, 0.5, 10, 256 + 5, 2 ** 32 + 5, "", "55", "\u0135", "_", true];
  const outcome = (call) => {
    try {
      return call();
    } catch (error) {
      return error.message;
    }
  };
  boards(600).forEach((sound, i) => {
    const cells = i % 2 ? sound : sound.with(i % 81, odd[(i / 2) % odd.length]);
    for (const board of [cells, rowsOf(cells), line(cells), [...line(cells)], rowsOf(line(cells))])
      for (const [name, ...others] of [
        ["isValid"],
        ["check"],
        ["check", { variant: "antiking" }],
        ["countSolutions"],
        ["allCandidates"],
        ["grade", SOLUTION],
      ])
        assert.deepEqual(
          outcome(() => whole[name](board, ...others)),
          outcome(() => byReader[name](board, ...others)),
        );
  });
  scanFile(`${PUZZLE}\n`.repeat(300_000));
  for (const { board, valid } of jsonLines(example("tricky.jsonl").toString()))
    assert.equal(isValid(board), valid);
  assert.equal(isValid(PUZZLE.replaceAll(".", "·")), true);
  for (const stray of ["x", "é", "\0"])
    assert.throws(() => isValid(PUZZLE.slice(0, 80) + stray), ValidokuError);
});

test("findings and errors have a code, and spell options as JavaScript does", () => {
  const [killer] = checkFile(JSON.stringify({ puzzle: PUZZLE, cages: [1] }));
  assert.deepEqual([killer.code, killer.option], ["other_rules", "ignore-rules"]);
  assert.match(killer.message, /give ignoreRules: true to apply/);
  assert.throws(() => isValid(PUZZLE.slice(1)), { code: "wrong_shape", option: null });
  assert.throws(() => checkFile("Nothing here.\n"), { code: "no_boards", option: null });
  assert.throws(() => check(PUZZLE, { require: "unique", maxSolutions: 1 }), {
    code: "usage",
    option: "require",
    message: /^maxSolutions: 1 cannot .*; require: "unique" needs/,
  });
});

test("nothing but a blank is taken for one", () => {
  const withCell = (cell) => check([...SOLUTION].map(Number).with(40, cell));
  for (const blank of [null, undefined, -1, "", "."]) assert.equal(withCell(blank).blanks, 1);
  for (const value of [5n, "5"]) assert.equal(withCell(value).cells[40], 5);
  for (const stray of [NaN, Infinity, 0.5, 10, 257, true, "x", {}, () => 0])
    assert.equal(withCell(stray).status, "malformed", String(stray));
  for (const board of [[], "", [...rowsOf(PUZZLE), "5"], `${PUZZLE}\n${PUZZLE}`])
    assert.equal(check(board).status, "malformed", String(board));
});

test("zeros beside other blanks need an offset", () => {
  const calls = [check, isValid, countSolutions, (b) => candidates(b, 1, 1), (b) => grade(b, SOLUTION)];
  for (const blank of [null, undefined, -1]) {
    const cells = [...PUZZLE].map((cell) => (cell === "." ? blank : cell - 1));
    for (const board of [cells, rowsOf(cells), Array(81).fill(0).with(40, blank)])
      for (const call of calls)
        assert.throws(() => call(board), {
          code: "two_readings",
          option: "offset",
          message: /give offset: -1 if/,
        });
    assert.deepEqual(check(cells, { offset: -1 }).cells, check(PUZZLE).cells);
    assert.equal(isValid(cells.with(2, 9)), true);
  }
  assert.equal(check([...SOLUTION.replaceAll("9", "0")].map(Number)).blanks, 9);
});

test("grade gives the command's reports", () => {
  const answers = [
    SOLUTION,
    PUZZLE,
    `531${PUZZLE.slice(3)}`,
    `1${SOLUTION.slice(1)}`,
    `<answer>${SOLUTION}</answer>`,
    "No idea.",
  ];
  const file = save(
    "pairs",
    answers.map((answer) => JSON.stringify({ puzzle: PUZZLE, answer }) + "\n").join(""),
  );
  for (const options of [{}, { mistakes: true }, { answerTag: "answer" }, { require: "unique" }])
    assert.deepEqual(
      answers.map((answer) => facts(grade(PUZZLE, answer, options))),
      command(["grade", "--puzzle=puzzle", "--answer=answer", file], options).reports.map(facts),
    );
  assert.equal(grade(rowsOf(PUZZLE), { role: "assistant", content: `It is ${SOLUTION}.` }).status, "correct");
  assert.equal(grade(PUZZLE, `531${SOLUTION.slice(3)}`, { solution: SOLUTION }).status, "mismatch");
});

test("countSolutions and candidates", () => {
  const empty = ".".repeat(16);
  assert.deepEqual(
    [PUZZLE, empty, `11${empty.slice(2)}`].map((board) => countSolutions(board)),
    [1, 2, 0],
  );
  assert.equal(countSolutions(empty, { limit: 1000 }), 288);
  assert.equal(countSolutions(empty, { limit: 1000, variant: "diagonal" }), 48);
  assert.throws(() => countSolutions(".".repeat(81), { budget: 1 }), /budget/);
  assert.deepEqual(candidates(PUZZLE, 1, 3), [1, 2, 4]);
  assert.deepEqual(candidates(`1${empty.slice(1)}`, 2, 2, { box: "none" }), [1, 2, 3, 4]);
  assert.throws(() => candidates(PUZZLE, 0, 3), /count from 1/);
});

test("options that cannot be used are named", () => {
  assert.throws(() => check(PUZZLE, { varient: "diagonal" }), /varient/);
  assert.throws(() => check(PUZZLE, { require: "all" }), /solved/);
  for (const call of [check, isValid, countSolutions, checkFile, scanFile]) {
    assert.throws(() => call(PUZZLE, "diagonal"), TypeError);
    for (const board of [null, undefined, 5, {}]) assert.throws(() => call(board), TypeError);
    assert.deepEqual(call(PUZZLE, null), call(PUZZLE));
  }
  assert.throws(() => scanFile(PUZZLE, {}, console.log), TypeError);
  assert.deepEqual([PUZZLE, Array(81), Array(16)].map(countSolutions), [1, 2, 2]);
  assert.equal(countSolutions(PUZZLE, { limit: null }), 1);
  assert.throws(() => checkFile(gzipSync(PUZZLE)), /gzip.*unpack it first/);
});

test("a puzzle of f-puzzles brings its rules into every call", () => {
  const [killer, link] = [JSON.parse(example("killer.json")), example("thermo.txt").toString()];
  for (const puzzle of [killer, JSON.stringify(killer), link]) {
    const { witnesses, rules } = check(puzzle, { require: "unique" });
    const renamed = witnesses[0].map((value) => (value % 9) + 1);
    assert.deepEqual([countSolutions(puzzle), rules.length, isValid(puzzle)], [1, 1, true]);
    assert.equal(grade(puzzle, witnesses[0]).status, "correct");
    assert.ok(grade(puzzle, renamed).broken.length);
    assert.deepEqual([isValid(renamed), isValid(renamed, { rules: puzzle })], [true, false]);
    assert.ok(candidates(puzzle, 1, 1).includes(witnesses[0][0]));
  }
  assert.deepEqual(checkFile(example("killer.json"))[0].rules, ["killercage"]);
});

test("scanFile gives the rules that repeat a verdict", () => {
  const regions = [1, 1, 1, 2, 3, 1, 2, 2, 3, 3, 4, 2, 3, 4, 4, 4];
  for (const options of [
    { regions, variant: ["diagonal"] },
    { box: [1, 4] },
    { box: "none" },
    { variant: ["windoku", "disjoint"] },
  ]) {
    const same = [];
    const report = (found, rules) => same.push([facts(check(found.cells, rules)), facts(found)]) < 20;
    assert.equal(scanFile(lines(boards(50, 2, 2)), { ...options, all: true }, { report }).boards, 50);
    assert.equal(same.length, 20);
    for (const pair of same) assert.deepEqual(...pair);
  }
});

test("scanFile gives a puzzle's own rules, and its file's symbols", () => {
  const grid = rowsOf(
    Array.from({ length: 16 }, () => ({})),
    4,
  );
  const line = ["R1C1", "R1C2", "R2C2"];
  for (const own of [
    {
      killercage: [{ cells: line, value: "7" }],
      xv: [{ cells: ["R3C1", "R3C2"], value: "V" }],
      negative: ["xv"],
    },
    {
      arrow: [{ cells: ["R1C1"], lines: [line] }],
      whispers: [{ lines: [line], value: "2" }],
      "diagonal+": true,
    },
    { clone: [{ cells: ["R1C1"], cloneCells: ["R3C2"] }], quadruple: [{ cells: line, values: [1, 2] }] },
    {
      xsum: [{ cell: "R5C2", value: "5" }],
      littlekillersum: [{ cell: "R0C1", cells: ["R1C2", "R2C3"], value: "4" }],
    },
    {
      odd: [{ cell: "R4C4" }],
      grid: grid.with(0, [{ region: 1 }, { region: null }, { givenPencilMarks: [1] }, {}]),
    },
  ]) {
    const puzzle = { size: 4, grid, ...own };
    const given = [];
    scanFile(JSON.stringify(puzzle), { all: true }, { report: (_, rules) => given.push(rules) });
    if (!own.grid) assert.deepEqual(given[0].rules, puzzle);
    for (const cells of boards(30, 2, 2))
      assert.deepEqual(check(cells, given[0]).broken.length, check(cells, { rules: puzzle }).broken.length);
  }
  const written = [];
  scanFile("A..D.D....A.B...", { all: true }, { report: (...finding) => written.push(finding[2].join("")) });
  assert.deepEqual(written, ["ABCD"]);
});

test("calls leave no memory behind", async () => {
  const { library } = (await installed("reading.js")).native;
  // The largest free block would hide a leak.
  const sizeAfter = (rounds) => {
    for (let i = 0; i < rounds; i++) {
      grade(PUZZLE, SOLUTION, { mistakes: true });
      assert.throws(() => checkFile("Nothing here."));
    }
    const probe = library.malloc(1 << 20);
    library.free(probe);
    return probe;
  };
  const before = sizeAfter(10);
  assert.ok(sizeAfter(3000) - before < 50_000);
});

test("the core gives the whole package's answers, and refuses what needs a reader", () => {
  for (const [options, ...box] of [[], [{ variant: ["diagonal", "antiknight"] }], [{ box: "3x2" }, 2, 3]])
    for (const cells of boards(40, ...box))
      for (const board of [cells, line(cells), rowsOf(cells, Math.sqrt(cells.length))])
        for (const name of ["check", "isValid", "countSolutions", "allCandidates"])
          assert.deepEqual(core[name](board, options), whole[name](board, options));
  assert.deepEqual(core.grade(PUZZLE, `531${PUZZLE.slice(3)}`), grade(PUZZLE, `531${PUZZLE.slice(3)}`));
  for (const board of [PUZZLE.slice(1), `The board is ${PUZZLE}`, JSON.parse(example("killer.json"))])
    assert.throws(() => core.isValid(board), /malformed|a board is a string or a list/);
});

test("allCandidates is candidates for each cell", () => {
  for (const options of [{}, { variant: "nonconsecutive" }])
    whole
      .allCandidates(PUZZLE, options)
      .forEach((values, cell) =>
        assert.deepEqual(values, candidates(PUZZLE, Math.floor(cell / 9) + 1, (cell % 9) + 1, options)),
      );
});

test("no call sees what a caller did to an earlier report or to its options", () => {
  const options = { variant: ["antiking"] };
  const empty = Array(81).fill(0);
  const expected = structuredClone(check(empty, options));
  for (const list of Object.values(check(empty, options))) if (Array.isArray(list)) list.push(1);
  assert.deepEqual(check(empty, options), expected);
  options.variant[0] = "diagonal";
  assert.equal(isValid(empty.with(0, 1).with(80, 1), options), false);
});

for (const [entry, mostBytes] of [
  ["validoku/core", 40 * 1024],
  ["validoku", 180_000],
])
  test(`a bundle of ${entry} is small`, async () => {
    const input = save("game.js", `import { isValid } from "${entry}"; console.log(isValid(name));`);
    const { output } = await build({
      root: folder,
      logLevel: "error",
      build: { write: false, rollupOptions: { input } },
    });
    assert.ok(gzipSync(output[0].code, { level: 9 }).length <= mostBytes);
  });

test("it has no dependencies", () => {
  assert.deepEqual(Object.keys(JSON.parse(readFileSync(path.join(folder, "package-lock.json"))).packages), [
    "",
    "node_modules/validoku",
  ]);
});

test("the examples of the docs run, and have the right types", () => {
  const pages = ["README.md", "docs/javascript.md"].map((page) =>
    readFileSync(path.join(ROOT, page), "utf8"),
  );
  const blocks = [...pages.join("").matchAll(/```js\n(.*?)```\n\n```text\n(.*?)```/gs)];
  assert.ok(blocks.length);
  for (const [, source, output] of blocks)
    assert.equal(execFileSync("node", [save("example.js", source)], { encoding: "utf8" }), output);
  const wrong = 'import { check } from "validoku";\n// @ts-expect-error\ncheck("", { require: "all" });';
  const files = [wrong, ...blocks.map(([, source]) => source)].map((source, i) =>
    save(`typed${i}.ts`, source),
  );
  execFileSync(
    path.join(ROOT, "node_modules/.bin/tsc"),
    ["--strict", "--noEmit", "--module", "nodenext", ...files],
    { cwd: folder, stdio: "inherit" },
  );
});

test("it runs in a browser, through Vite with no configuration", async (t) => {
  save(
    "index.html",
    `<script type="module">import { countSolutions } from "validoku"; document.title = countSolutions("${PUZZLE}");</script>`,
  );
  const local = { host: "127.0.0.1", port: 0 };
  const config = { root: folder, logLevel: "error", server: local, preview: local };
  await build(config);
  const servers = [await preview(config), await (await createServer(config)).listen()];
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser, ...servers].map((each) => each.close())));
  for (const server of servers) {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title === "1");
  }
});
