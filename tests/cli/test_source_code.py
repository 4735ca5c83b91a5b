"""Boards in source code, which is read by its brackets and string literals."""

import json

import pytest
from boards import CONFLICT, VALID
from command import check, records, write
from files import causes, cells_of, pick, rows_of


def literal(items):
    return json.dumps(items)[1:-1]


@pytest.mark.parametrize("per_line", [1, 2, 3, 4, 5, 9])
@pytest.mark.parametrize(("start", "end"), [("board = [", "]"), ("String[] board = {\n", "\n};")])
def test_nine_row_strings_on_any_lines(per_line, start, end):
    write("t", start + ",\n".join(map(literal, rows_of(rows_of(VALID), per_line))) + end)
    assert pick(records("t"), "cells", "field") == [(cells_of(VALID), None)]


@pytest.mark.parametrize("blank", ["nil", "undefined", "null", "None"])
def test_words_for_a_blank(blank):
    write("t", "board = [", *(f"  [{', '.join(row).replace('.', blank)}]," for row in rows_of(VALID)), "]")
    assert pick(records("t"), "cells") == [cells_of(VALID)]


@pytest.mark.parametrize("row", ['  "{0}", "{1}",', '  ["{0}", "{1}"],', '  {{ a: "{0}", b: "{1}" }},'])
def test_commas_do_not_make_it_a_table(row):
    write("t", "const puzzles = [", *[row.format(VALID, CONFLICT)] * 3, "];")
    assert pick(records("t"), "status", "field") == [("valid", None), ("conflict", None)] * 3


@pytest.mark.parametrize("length", [3, 38, 80])
@pytest.mark.parametrize("gap", [" ", "\n  "])
def test_a_cut_puzzle_in_an_array(length, gap):
    write("t", f'const puzzles = [{gap}"{VALID}",{gap}"{VALID[:length]}",{gap}"{VALID}"{gap}];')
    assert causes(records("t")) == [None, f"{length} cells, expected 81", None]


@pytest.mark.parametrize("pattern", ["board = {}", "{}", '{{"board": {}}}'], ids=["code", "json", "json key"])
@pytest.mark.parametrize("rows", [rows_of(VALID), rows_of(cells_of(VALID))], ids=["strings", "lists"])
def test_a_tenth_row(pattern, rows):
    result = check("--format", "jsonl", "--all", write("t", pattern.format(json.dumps([*rows, rows[0]]))))
    assert (result.status, causes(result.records)) == (2, ["10 rows, expected 9"])


@pytest.mark.parametrize(("length", "message"), [(81, None), (80, "80 cells, expected 81")])
def test_a_last_comma_makes_no_cell(length, message):
    write("t", f"board = [{literal(cells_of(VALID[:length]))},]")
    assert causes(records("t")) == [message]


@pytest.mark.parametrize("item", ['""', "null", '"TODO"'])
@pytest.mark.parametrize("count", [2, 15000])
def test_any_other_item_among_puzzles_is_malformed(item, count):
    write("t", "const puzzles = [", f'  "{VALID}",', f"  {item},", *[f'  "{VALID}",'] * count, "];")
    assert pick(check("--format", "jsonl", "t").records, "line", "status") == [(3, "malformed")]


def test_another_list_may_hold_anything():
    write("t", "const puzzles = [", *[f'  "{VALID}",'] * 15000, "];", "const levels = [", '  "easy",', "];")
    assert check("t").status == 0


def test_an_empty_puzzle_in_an_object():
    write("t", *(f'add({{ id: 1, puzzle: "{puzzle}" }})' for puzzle in [VALID, "", VALID]))
    assert causes(records("t")) == [None, "empty, where a board is expected", None]


def test_rows_joined_by_plus():
    write("t", "p = " + " +\n    ".join(map(json.dumps, rows_of(VALID))) + ";")
    assert pick(records("t"), "cells") == [cells_of(VALID)]


@pytest.mark.parametrize("pattern", ["INSERT INTO bank VALUES (1, '{}');", "{} # easy, no. 7"])
def test_statements_and_comments_make_no_columns(pattern):
    assert pick(records(write("t", *[pattern.format(VALID)] * 3)), "status", "field") == [("valid", None)] * 3


PROGRAM = [
    "import java.awt.Dimension;",
    "import java.awt.Frame;",
    "import java.util.List;",
    "import java.util.Map;",
    "// The window keeps its size, whatever the player does to it.",
    "frame.setSize(new Dimension(450, 450));",
    "int[] box = {" + ", ".join(str(cell // 27 * 3 + cell % 9 // 3) for cell in range(81)) + "};",
]


def test_code_that_only_has_numbers_is_no_board():
    write("t", *PROGRAM)
    assert "no boards" in check("t").err
    write("t", *PROGRAM, f'String start = "{CONFLICT}";')
    assert pick(records("t"), "status", "line") == [("conflict", len(PROGRAM) + 1)]


def test_puzzles_in_strings_with_line_breaks():
    write(
        "t",
        *PROGRAM,
        *(f"add({json.dumps(chr(10).join(rows_of(board)))});" for board in [VALID, CONFLICT] * 50),
    )
    assert pick(records("t"), "cells") == [cells_of(VALID), cells_of(CONFLICT)] * 50


def test_strict_makes_it_a_bank():
    write("t", *PROGRAM[:5] * 3, VALID, "", VALID[:30])
    assert causes(records("t")) == [None]
    assert causes(records("--strict", "t")) == [None, "30 cells, expected 81"]
