"""Sound banks, in styles that are composed at random, must read back exactly."""

import random
from typing import NamedTuple

import pytest
from boards import SYMBOLS, solution
from command import check
from files import pick, rows_of, save

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
CASES = 60  # of each family
LONG_BANK = 900  # boards that outlast the head


def puzzle(rng, side):
    """Each row and column has a clue and the largest value occurs, so that a person sees one reading."""
    names = rng.sample(range(1, side + 1), side)
    full = [names[value - 1] for value in solution(*BOXES[side])]
    kept = {row * side + column for row, column in enumerate(rng.sample(range(side), side))}
    kept.add(full.index(side))
    share = rng.choice([0.25, 0.35, 0.5, 1])
    return rows_of([value if i in kept or rng.random() < share else 0 for i, value in enumerate(full)], side)


def symbols(rows, blank):
    return [[SYMBOLS[value] if value else blank for value in row] for row in rows]


def numbers(rows, blank):
    return [[str(value) if value else blank for value in row] for row in rows]


def words(rows, blank):
    return ["".join(row) for row in symbols(rows, blank)]


def lines(rng, boards):
    blank, row_gap = rng.choice(".0_*"), rng.choice(["", "", "", "", "/", " "])
    heading = rng.choice([[], [], ["Morning paper, spring issue"], ["# made by a generator", ""]])
    lead = rng.choice(["", "", "{:04} ", "{}. ", "day_{}: ", "gentle\t", "No. {} ", "{}|"])
    tail = rng.choice(["", "", " # seed {}", "\t{}.25", " (tough)", ";checked", " 2021-11-03"])
    return heading + [
        lead.format(number) + row_gap.join(words(rows, blank)) + tail.format(number)
        for number, rows in enumerate(boards, 1)
    ]


def grids(rng, boards):
    height, width = BOXES[len(boards[0])]
    upright, stroke, cross = rng.choice([("", "", ""), ("", "", ""), "|-+", "|=+", "│─┼", "║═╬"])
    gap = rng.choice(["", " ", " ", "  "] if upright else ["", " ", " ", "\t", ","])
    is_framed = upright and rng.random() < 0.5
    blank = rng.choice(".0_ " if is_framed else ".0_*")
    spell = rng.choice([symbols, numbers]) if gap and blank != " " else symbols
    margin = rng.choice(["", "", " ", "    "])
    above = rng.choice([[], [], ["Sudoku {}"], ["Round {}, medium"], ["# number {}"], ["Board {}:", ""]])
    below = rng.choice([[""], [""], ["", ""], ["Time: {} min", ""], ["~" * 12]])

    def draw(rows):
        cells = spell(rows, blank)
        room = max(len(cell) for row in cells for cell in row) if gap.startswith(" ") else 0
        pad = " " * bool(gap and upright)
        drawn = []
        for row in cells:
            boxes = [pad + gap.join(cell.rjust(room) for cell in box) + pad for box in rows_of(row, width)]
            drawn.append((upright or gap).join(["", *boxes, ""] if is_framed else boxes))
        rule = ["".join(cross if mark == upright else stroke for mark in drawn[0])] if upright else []
        ruled = [text for band in rows_of(drawn, height) for text in rule + band]
        return [margin + text for text in (ruled + rule if is_framed else ruled[len(rule) :])]

    return [
        text.format(number) for number, rows in enumerate(boards, 1) for text in above + draw(rows) + below
    ]


def sheets(rng, boards):
    side, blank = len(boards[0]), rng.choice(["", "", "0", "."])
    across, has_titles = rng.choice([1, 1, 2, 4]), rng.random() < 0.4
    top, left, right = (rng.choice([0, 0, 1, 2, 4]) for _ in range(3))
    step_down, step_across = side + has_titles + rng.randint(1, 3), side + rng.randint(1, 3)
    canvas = {}
    for number, rows in enumerate(boards):
        y, x = top + number // across * step_down, left + number % across * step_across
        if has_titles:
            canvas[y, x] = f"Week {number + 1}"
        for r, row in enumerate(numbers(rows, blank), y + has_titles):
            canvas.update({(r, c): cell for c, cell in enumerate(row, x)})
    height, width = (max(axis) + 1 for axis in zip(*canvas))
    delimiter = rng.choice(",;\t")
    return [delimiter.join(canvas.get((y, x), "") for x in range(width + right)) for y in range(height)]


class Language(NamedTuple):
    before: str
    statement: str  # NAME and VALUE are filled in
    after: str
    opener: str
    comma: str
    closer: str
    plus: str  # joins strings; or empty


LANGUAGES = [
    Language(
        "use std::fmt;\n\nconst PEERS: usize = 20;\nconst MASK: u16 = 0b1_1111_1111;\n",
        "pub static NAME: Level = VALUE;",
        "\nfn box_of(i: usize) -> usize {\n    i / 27 * 3 + i % 9 / 3\n}",
        *("[", ",", "]", ""),
    ),
    Language(
        'package levels\n\nimport (\n\t"fmt"\n\t"time"\n)\n',
        "var NAME = VALUE",
        "\nfunc main() {\n\tfmt.Println(time.Date(2019, 12, 31, 23, 59, 0, 0, time.UTC))\n}",
        *("{", ",", "}", " +"),
    ),
    Language(
        "package org.example.game\n\nimport android.graphics.Color\n",
        "val NAME = VALUE",
        "\nval ink = Color.argb(255, 33, 33, 33)\nfun pad(view: View) = view.setPadding(4, 0, 4, 0)",
        *("listOf(", ",", ")", " +"),
    ),
    Language(
        "{-# LANGUAGE TupleSections #-}\nmodule Levels where\n\n" + "-" * 80,
        "NAME = VALUE",
        "\ncorners = [(r, c) | r <- [0, 3, 6], c <- [0, 3, 6]]\ndigits = ['1' .. '9']",
        *("[", ",", "]", " ++"),
    ),
    Language(
        "(ns game.levels\n  (:require [clojure.set :as set]))\n\n;; Rows run from 0 to 8.",
        "(def NAME VALUE)",
        "\n(def all-values #{1 2 3 4 5 6 7 8 9})",
        *("[", "", "]", ""),
    ),
    Language(
        "open Printf\n\n(* Version 2.1.0 *)",
        "let NAME = VALUE",
        '\nlet () = for i = 0 to 80 do printf "%2d" (i mod 9) done',
        *("[|", ";", "|]", " ^"),
    ),
    Language(
        '[assembly: Guid("3f2504e0-4f89-11d3-9a0c-0305e82c3301")]\n\nstatic class Levels\n{',
        "    public static readonly Level NAME = VALUE;",
        "    static Rectangle Frame = new Rectangle(10, 10, 360, 360);\n}",
        *("{ ", ",", " }", " +"),
    ),
    Language(
        "# frozen_string_literal: true\n\nrequire_relative '../../lib/board'\n",
        "NAME = VALUE",
        "\nputs '+-------+-------+-------+'\n(0...81).each_slice(9) { |row| p row }",
        *("[", ",", "]", " +"),
    ),
    Language(
        "local size, scale = 9, 1.25\n",
        "local NAME = VALUE",
        "\nlove.graphics.setColor(0.1, 0.1, 0.1, 1)\nlove.window.setMode(800, 600)",
        *("{", ",", "}", " .."),
    ),
]


def code(rng, boards):
    language = rng.choice(LANGUAGES)
    blank, row_gap = rng.choice(".0_"), rng.choice([" ", "\n  ", "\n\t\t"])
    cell_gap = rng.choice(["", " "]) if language.comma else " "

    def series(items, gap):
        return (language.comma + gap).join(items)

    def listed(items, gap):
        return language.opener + series(items, gap) + language.closer

    def quoted(texts):
        return [f'"{text}"' for text in texts]

    spellings = [
        lambda rows: listed([listed(row, cell_gap) for row in numbers(rows, "0")], row_gap),
        lambda rows: listed([series(row, cell_gap) for row in numbers(rows, "0")], row_gap),
        lambda rows: listed([listed(quoted(row), cell_gap) for row in symbols(rows, blank)], row_gap),
        lambda rows: listed(quoted(words(rows, blank)), row_gap),
        lambda rows: '"' + "".join(words(rows, blank)) + '"',
        lambda rows: '"' + "".join(word + "\\n" for word in words(rows, blank)) + '"',
    ]
    if language.plus:
        spellings.append(lambda rows: (language.plus + row_gap).join(quoted(words(rows, blank))))
    values = list(map(rng.choice(spellings), boards))
    if rng.random() < 0.4:
        values = [listed(values, "\n  ")]
    statements = [
        language.statement.replace("NAME", f"stage{number}").replace("VALUE", value)
        for number, value in enumerate(values, 1)
    ]
    return [language.before, *statements, language.after]


@pytest.mark.parametrize("seed", range(CASES))
@pytest.mark.parametrize("family", [lines, grids, sheets, code])
def test_a_sound_bank_reads_back(family, seed):
    rng = random.Random(f"{family.__name__} {seed}")
    side = rng.choice([9] * 8 + list(BOXES)) if seed else 9
    boards = [puzzle(rng, side) for _ in range(rng.choice([1, 2, 3, 5, 9, 12]) if seed else LONG_BANK)]
    text = "\n".join([*family(rng, boards), ""])
    result = check("--all", "--format=jsonl", save(text.replace("\n", rng.choice(["\n", "\n", "\r\n"]))))
    wanted = [[value for row in rows for value in row] for rows in boards]
    is_right = (result.status, pick(result.records, "cells")) == (0, wanted)
    assert is_right, f"{text[:2000]}\n{result.err}{set(pick(result.records, 'message'))}"
