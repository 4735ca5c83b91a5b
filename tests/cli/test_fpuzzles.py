"""Puzzles in the format of f-puzzles: files, records and links, and all that is refused in them."""

import json
from urllib.parse import quote

import pytest
from boards import VALID, line
from command import check, grade, records, write
from files import pick
from plain_variants import fpuzzle, link, packed

EMPTY = [0] * 16
SOLVED = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
CAGE = {"killercage": [{"cells": ["R1C1", "R1C2"], "value": "4"}]}
BROKEN = fpuzzle([1, 2, *EMPTY[2:]], **CAGE)
THERMOS = {"thermometer": [{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"], ["R4C4", "R4C3", "R4C2", "R4C1"]]}]}
UNIQUE = fpuzzle([0] * 4 + [3] + [0] * 11, **THERMOS)


def save(*puzzles, name="puzzle"):
    return write(name, *map(json.dumps, puzzles))


def test_a_finding_names_the_rule_its_cells_and_the_reason():
    result = check(save(BROKEN))
    assert result.status == 1
    assert "conflict: the cage at r1c1 sums to 3, not 4" in result.lines[0]
    [report] = records("puzzle")
    assert report["broken"] == [{"rule": "killercage", "cells": [[1, 1], [1, 2]]}]
    assert (report["status"], report["rules"], report["not_applied"]) == ("conflict", ["killercage"], [])
    [row] = check("--format", "csv", "puzzle").rows
    assert (row["broken"], row["rules"]) == ("killercage r1c1 r1c2", "killercage")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"whispers": [{"lines": [["R1C1", "R1C2"]]}]}, "must change by 2 or more at each step"),
        ({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}, "a value and 3 times that"),
        ({"thermometer": [{"lines": [["R1C2", "R1C1"]]}]}, "must rise from its bulb, but has r1c2=2, r1c1=1"),
    ],
)
def test_a_finding_says_what_the_rule_asks(keys, words):
    assert words in check(save(fpuzzle([1, 2, *EMPTY[2:]], **keys))).out


WAYS = {
    "one line": json.dumps,
    "indented": lambda puzzle: json.dumps(puzzle, indent=2),
    "in a list": lambda puzzle: json.dumps([puzzle]),
    "in a record": lambda puzzle: json.dumps({"id": 1, "puzzle": puzzle}),
    "as text in a record": lambda puzzle: json.dumps({"id": 1, "puzzle": json.dumps(puzzle)}),
    "link": link,
    "link under a title": lambda puzzle: f"My puzzles\n{link(puzzle)}",
    "link after a name": lambda puzzle: f"My first one: {link(puzzle)} (easy)",
    "link in Markdown": lambda puzzle: f"# Puzzles\n\n- [The first]({link(puzzle)}) is easy.",
    "link in a record": lambda puzzle: json.dumps({"id": 1, "url": link(puzzle)}),
    "link in a table": lambda puzzle: f"id,link\n1,{link(puzzle)}",
    "escaped link": lambda puzzle: "f-puzzles.com/?load=" + quote(packed(json.dumps(puzzle)), safe=""),
    "SudokuPad": lambda puzzle: "https://sudokupad.app/fpuzzles" + packed(json.dumps(puzzle)),
    "SudokuPad's query": lambda puzzle: "https://sudokupad.app/?puzzleid=fpuz" + packed(json.dumps(puzzle)),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_rules_hold_however_the_puzzle_comes(way):
    write("puzzle", WAYS[way](BROKEN | {"title": 'Café "数独"'}))
    assert [len(each["broken"]) for each in records("puzzle")] == [1]
    write("puzzle", WAYS[way](UNIQUE))
    assert pick(records("--require", "unique", "puzzle"), "witnesses") == [[SOLVED]]


def test_several_links_on_a_line():
    assert pick(records(write("links", f"Try {link(UNIQUE)} or {link(BROKEN)}")), "ok") == [True, False]


def test_a_link_on_the_command_line():
    assert check("--board", link(BROKEN)).status == 1


@pytest.mark.parametrize("spell", [json.dumps, link])
def test_each_record_has_its_own_rules_far_past_the_head(spell):
    puzzles = [fpuzzle([1, 2, *EMPTY[2:]])] * 1500 + [BROKEN, fpuzzle(SOLVED)]
    result = check("--format", "jsonl", "--threads", "3", write("puzzles", *map(spell, puzzles)))
    assert pick(result.records, "index", "status") == [(1500, "conflict")]


def test_a_link_far_past_the_head_of_plain_boards():
    puzzle = fpuzzle([1, 2] + [0] * 79, **CAGE)
    result = check("--format", "jsonl", write("bank", *[VALID] * 2000, link(puzzle)))
    assert pick(result.records, "index", "ok") == [(2000, False)]


def test_the_stored_solution_is_a_board_under_the_same_rules():
    reports = records(save(fpuzzle(EMPTY, solution=SOLVED, **CAGE)))
    assert pick(reports, "field", "status") == [("grid", "valid"), ("solution", "conflict")]


def test_regions_diagonals_and_given_marks():
    jigsaw = fpuzzle([1, 0, 0, 0, 0, 1, *EMPTY[6:]])
    jigsaw["grid"][1][1]["region"], jigsaw["grid"][0][2]["region"] = 1, 0
    marked = fpuzzle(EMPTY, [4])
    marked["grid"][0][0]["givenPencilMarks"] = [1, 2]
    corners = [1, *EMPTY[2:], 1]
    save(jigsaw, marked, fpuzzle(corners, **{"diagonal+": True}), fpuzzle(corners, **{"diagonal-": True}))
    assert pick(records("puzzle"), "ok") == [True, False, True, False]


# ---- Never fewer rules than are stated ----


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"fortress": [{"cell": "R1C1"}]}, "'fortress' is no key of f-puzzles"),
        ({"killercage": [{"cells": ["R1C1"], "product": 3}]}, "'product' is no key"),
        ({"killercage": [{"cells": ["R1C5"]}]}, "'R1C5', which is no cell of the grid"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<4"}]}, "is no whole number"),
        ({"killercage": {"cells": ["R1C1"]}}, "is no list"),
        ({"killercage": [{"value": "4"}]}, "lacks cells"),
        ({"sandwichsum": [{"cell": "R2C2", "value": "0"}]}, "no place just outside the grid"),
        ({"xv": [{"cells": ["R1C1", "R1C2", "R1C3"], "value": "V"}]}, "wrong number of cells"),
        ({"antiknight": "sometimes"}, "neither true nor false"),
        ({"negative": ["difference"]}, "'difference', which validoku cannot apply"),
        ({"negative": ["ratio"], "ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}, "two meanings"),
        ({"whispers": [{"lines": [["R1C1", "R1C2"] * 200]}]}, "too large to check"),
        ({"size": 5}, "does not have 'size' rows"),
    ],
)
def test_what_cannot_be_applied_is_refused_by_name(keys, words):
    for text in json.dumps(fpuzzle(EMPTY, **CAGE) | keys), link(fpuzzle(EMPTY, **CAGE) | keys):
        result = check(write("puzzle", text))
        assert (result.status, words in result.out) == (2, True), result


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("https://f-puzzles.com/?id=y8abcdef", "holds no puzzle"),
        ("https://sudokupad.app/abc123", "holds no puzzle"),
        ("https://sudokupad.app/scl" + "N4Ig" * 20, "SudokuPad's own format"),
        (link(BROKEN)[:-30], "cut short"),
        (link({"title": "A long title, and no grid at all to go with it"}), "holds no puzzle"),
    ],
)
def test_a_link_with_no_puzzle(text, words):
    result = check(write("link", text))
    assert (result.status, words in result.out + result.err) == (2, True), result


def test_a_link_that_unpacks_past_the_limit():
    """Each further code is the phrase before it and one more character, so the output grows as a square."""
    result = check(write("link", "https://f-puzzles.com/?load=" + packed('{"size":"xx', growth=6000)))
    assert (result.status, "limit of 16 MiB" in result.out) == (2, True)


@pytest.mark.parametrize(
    "mark", [{"circle": [{"cells": ["R1C1"]}]}, {"arrow": [{"cells": ["R1C1"], "lines": []}]}]
)
def test_drawings_need_an_option(mark):
    [report] = records(save(fpuzzle(EMPTY, **mark)))
    assert (report["status"], report["option"]) == ("malformed", "ignore-marks")
    assert pick(records("--ignore-marks", "puzzle"), "ok", "not_applied") == [(True, ["marks"])]


def test_a_drawing_of_a_rule_is_no_mark():
    assert check(save(fpuzzle(EMPTY, line=[{"lines": [], "isNewConstraint": True}]))).status == 0


def test_a_count_other_than_one_doubts_the_prose():
    prose = {"ruleset": "Digits along the red line are prime."}
    assert "rules may be missing" in check("--require", "unique", save(fpuzzle(EMPTY, **prose))).out
    result = check("--all", "--require", "unique", save(UNIQUE | prose))
    assert "rules applied: thermometer; not applied: ruleset" in result.out
    assert "may be missing" not in result.out


@pytest.mark.parametrize(
    "keys",
    [
        {"windoku": True},
        {"options": {"diagonal": True}},
        {"variant": "diagonal"},
        {"type": "killer"},
        {"isAntiKnight": 1},
    ],
)
def test_rules_outside_the_format(keys):
    [report] = records(save({"puzzle": VALID, **keys}))
    assert (report["status"], report["code"]) == ("malformed", "other_rules")


# ---- All that works for plain boards ----


@pytest.mark.parametrize("spell", [lambda puzzle: save(puzzle), link])
def test_rules_for_plain_boards(spell):
    write("boards", "13" + "." * 14, line(SOLVED))
    assert pick(records("--rules", spell(fpuzzle(SOLVED, **CAGE)), "boards"), "ok") == [True, False]
    assert "a side of 4" in check("--rules", spell(BROKEN), "--board", VALID).err


@pytest.mark.parametrize(
    ("variant", "board"),
    [
        ("antiknight", "1.....1........."),
        ("antiking", ".1....1........."),
        ("nonconsecutive", "12.............."),
    ],
)
def test_variants_by_name(variant, board):
    assert check("--board", board).status == 0
    [report] = records("--variant", variant, "--board", board)
    assert [each["rule"] for each in report["broken"]] == [variant]


def test_explain():
    [report] = records(
        "--require", "solvable", "--explain", save(fpuzzle([0] * 6 + [3] + [0] * 6 + [0, 2, 0], **THERMOS))
    )
    assert report["impossible_clues"] == [[2, 3]]


def test_grading_goes_by_the_rules():
    other = [{1: 2, 2: 1}.get(value, value) for value in SOLVED]
    save(*({"puzzle": UNIQUE, "reply": f"It is {line(answer)}."} for answer in (SOLVED, other)))
    reports = grade("--answer", "reply", "--mistakes", "--all", "--format", "jsonl", "puzzle").records
    assert pick(reports, "status") == ["correct", "conflict"]
    assert len(reports[1]["mistakes"]) == 8
    assert grade(save(UNIQUE), write("answer", line(other))).status == 1


def test_a_game_is_graded_by_its_entries():
    save(fpuzzle([0] * 4 + [3] + [0] * 11, [2], **THERMOS))
    assert pick(grade("--format", "jsonl", "puzzle").records, "status") == ["conflict"]


def test_duplicates_have_the_same_rules():
    same = {"killercage": [{"cells": ["R1C2", "R1C1"], "value": 4}]}
    other = {"killercage": [{"cells": ["R1C2", "R1C1"], "value": 5}]}
    save(*(fpuzzle(EMPTY, **keys) for keys in (CAGE, other, {}, same)))
    assert pick(records("--distinct", "exact", "puzzle"), "ok") == [True, True, True, False]
    assert check("--distinct", "equivalent", "puzzle").status == 2
