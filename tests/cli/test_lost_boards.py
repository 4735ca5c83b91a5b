"""Boards that are easy to pass over, or to read in the wrong way."""

import json

import pytest
from boards import CONFLICT, VALID, line, solution
from command import check, records, write
from files import causes, cells_of, pick, refusal, rows_of
from pairs import graded

SOLUTION = line(solution(3, 3))


@pytest.mark.parametrize("error", ["#N/A", "#VALUE!"])
def test_a_spreadsheets_error_starts_no_comment(error):
    write("t", "puzzle,level", f"{VALID},1", f"{error},2", f"{VALID},3")
    assert causes(records("t")) == [None, f"'{error}' is not a board", None]
    write("t", "id,puzzle", f"1,{VALID}", f"{error},{CONFLICT}", f"3,{VALID}")
    assert pick(records("t"), "status") == ["valid", "conflict", "valid"]


@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_hash_in_the_first_cell_starts_no_comment(position):
    lines = [VALID] * 2
    lines.insert(position, f"#{VALID[1:]}")
    reports = check("--format", "jsonl", write("t", *lines)).records
    assert pick(reports, "index", "message") == [
        (position, f"'#' in r1c1 is neither a value nor a blank (line {position + 1}, column 1)")
    ]


@pytest.mark.parametrize("lead", ["#", "# "])
def test_a_whole_board_may_be_commented_out(lead):
    assert pick(records(write("t", VALID, lead + CONFLICT, VALID)), "status") == ["valid"] * 2


@pytest.mark.parametrize("pattern", ["{} {}", "{},{}", '{{"puzzle": "{}", "solution": "{}"}}'])
@pytest.mark.parametrize("blank", ["x", "?"])
def test_sound_solutions_do_not_hide_unreadable_puzzles(pattern, blank):
    write("t", *[pattern.format(VALID.replace(".", blank), SOLUTION)] * 3)
    assert pick(records("t"), "status") == ["malformed", "valid"] * 3
    assert check("--blank", blank, "t").status == 0


def test_cells_in_an_unknown_shape_are_not_passed_over():
    write("t", json.dumps({"cells": [{"v": [value]} for value in cells_of(VALID)], "solution": SOLUTION}))
    assert pick(records("t"), "status") == ["malformed", "valid"]
    assert check("--field", "solution", "t").status == 0


@pytest.mark.parametrize(("other", "status"), [(CONFLICT, "conflict"), (VALID[:60], "malformed")])
@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_a_field_that_first_appears_late(form, other, status):
    if form == "csv":
        write("t", "a,b", *[f"{VALID},"] * 20000, f"{VALID},{other}")
    else:
        write("t", *[json.dumps({"a": VALID})] * 20000, json.dumps({"a": VALID, "b": other}))
    assert pick(check("--format", "jsonl", "t").records, "index", "field", "status") == [(20000, "b", status)]


@pytest.mark.parametrize(("value", "statuses"), [(1, []), (SOLUTION, ["valid"])])
def test_json_keys_that_are_boards(value, statuses):
    write("t", json.dumps({VALID: value, CONFLICT: value}))
    assert pick(records("t"), "status") == ["valid", *statuses, "conflict", *statuses]


@pytest.mark.parametrize("pattern", ["{0}\n{0}", "[{0}, {0}]"], ids=["lines", "document"])
def test_a_json_record_of_6_mib_is_one_record(pattern):
    write("t", pattern.format(json.dumps({"puzzle": VALID, "note": "x" * (6 << 20), "answer": SOLUTION})))
    assert pick(records("t"), "index") == [0, 0, 1, 1]
    assert pick(graded("t"), "status") == ["correct"] * 2


@pytest.mark.parametrize("spell", [line, lambda cells: json.dumps(rows_of(cells))], ids=["line", "json"])
def test_boards_counted_from_0_have_two_readings(spell):
    stored = [value - 1 for value in solution(3, 3)]
    message = refusal(spell(stored).replace(".", "0"))
    for offset, cells in [("-1", solution(3, 3)), ("0", stored)]:
        assert f"--offset {offset}" in message
        assert pick(records("--offset", offset, "input"), "cells") == [cells]


def test_a_puzzle_with_no_9_is_not_counted_from_0():
    assert check(write("t", VALID.replace("9", ".").replace(".", "0"))).status == 0


@pytest.mark.parametrize("width", [16, 256])
@pytest.mark.parametrize("symbols", [".0123456789ABCDEF", ".0123456789abcdef"])
def test_a_full_16x16_in_hex(width, symbols):
    write("t", *rows_of(line(solution(4, 4), symbols), width))
    assert pick(records("t"), "cells") == [solution(4, 4)]


@pytest.mark.parametrize("puzzle", [VALID[:38], "53b7d6b195d98d6a8c6c34b8a3b17c2c6a6d28d419b5d8b79"])
@pytest.mark.parametrize("pattern", ["{},{}", '{{"puzzle": "{}", "solution": "{}"}}'])
def test_a_field_named_as_puzzles_is_believed(pattern, puzzle):
    write("t", *["puzzle,solution"] * ("{{" not in pattern), *[pattern.format(puzzle, SOLUTION)] * 3)
    assert pick(records("t"), "status") == ["malformed", "valid"] * 3


@pytest.mark.parametrize(
    "name", ["20240317094100123456", "images/2024-03-17/000123456789.png", "0123456789abcdef" * 4, "Escargot"]
)
def test_such_a_field_may_still_hold_names(name):
    write("t", "puzzle,solution", *[f"{name},{SOLUTION}"] * 3)
    assert pick(records("t"), "status") == ["valid"] * 3


def test_spaces_for_blanks_beside_a_solution():
    write("t", *[f"{VALID.replace('.', ' ')} {SOLUTION}"] * 3)
    assert pick(records("t"), "status") == ["malformed", "valid"] * 3


def test_clues_with_places_in_an_unknown_spelling():
    cells = [{"at": f"{i // 9}/{i % 9}", "value": value} for i, value in enumerate(cells_of(VALID)) if value]
    write("t", json.dumps({"cells": cells, "solution": SOLUTION}))
    assert pick(records("t"), "status") == ["malformed", "valid"]


def test_a_spreadsheets_error_in_a_lone_column():
    assert causes(records(write("t", "puzzle", VALID, "#N/A", VALID)))[1] == "'#N/A' is not a board"
    assert check("--strict", write("t", VALID, "#N/A", VALID)).status == 2


@pytest.mark.parametrize("value", ["null", "5"])
def test_a_json_value_in_place_of_a_board_is_named(value):
    write("t", f'["{VALID}", {value}, "{VALID}"]')
    assert causes(records("t")) == [None, f"'{value}' is not a board", None]


@pytest.mark.parametrize(("blank", "status"), [("0", 2), ("", 0)])
def test_an_empty_last_field_is_a_blank_only_if_the_others_are_empty(blank, status):
    header = ",".join(f"c{i}" for i in range(81))
    assert check(write("t", header, ",".join(VALID[:80]).replace(".", blank) + ",")).status == status


def test_rows_of_zeros_on_one_line_are_rows():
    cells = [0] * 80 + [7]
    write("t", *[" ".join(rows_of("".join(map(str, cells))))] * 2)
    assert pick(records("t"), "cells") == [cells] * 2


def test_a_record_of_many_boards():
    write("t", json.dumps({"puzzles": [VALID]}), json.dumps({"puzzles": [VALID] * 9000 + [CONFLICT, VALID]}))
    assert check("--summary", "t").out == "9003 boards: 9002 valid, 1 with conflicts, 0 malformed\n"


def test_a_long_line_of_cut_boards_is_refused():
    assert check("--summary", write("t", VALID, f"{VALID[:40]} x " * 100_000)).status == 2


@pytest.mark.parametrize("box", [2, 3, 4])
def test_a_row_too_many_in_the_last_of_several_tables(box):
    size = box * box
    cells = line(solution(box, box))[::-1]  # a first row that counts up could be a header
    rows = ["| " + " | ".join(cells[at : at + size]) + " |" for at in range(0, size * size, size)]
    table = ["|" + "".join(f" c{column + 1} |" for column in range(size)), "|---" * size + "|", *rows]
    reports = records(write("tables", *table, "", *table, rows[-1]))
    assert [report["status"] for report in reports] == ["valid", "malformed"]


def test_a_board_that_was_pasted_into_a_row_of_a_grid():
    rows = [" ".join(VALID[at : at + 9]) for at in range(0, 81, 9)]
    rows[4] += VALID
    assert "row 5 has 82 cells, expected 9" in check(write("grid", *rows)).out


@pytest.mark.parametrize("length", [1, 3, 12, 40])
def test_a_file_that_is_cut_soon_after_a_hash(length):
    write("t", f"01f3a5c7e9b1 {VALID}  1.2", f"03e74b8fd362 {VALID}  2.2", f"07ce971fa6c4 {VALID[:length]}")
    assert pick(records("t"), "status") == ["valid", "valid", "malformed"]


@pytest.mark.parametrize("blank", "?x#□")
@pytest.mark.parametrize("gap", ["", " ", ",", " | "])
@pytest.mark.parametrize("lead", ["", "Solve this:\n"])
def test_a_prompt_with_an_unknown_blank_is_not_passed_over(blank, gap, lead):
    prompt = lead + "\n".join(map(gap.join, rows_of(VALID.replace(".", blank))))
    write("t", json.dumps({"input": [{"role": "user", "content": prompt}], "ideal": SOLUTION}))
    found = pick(records("t"), "field", "status")
    assert set(found) == {("content", "malformed"), ("ideal", "valid")}


MASK = [int(value > 0) for value in cells_of(VALID)]


@pytest.mark.parametrize("name", ["mask", "givens", "is_fixed"])
@pytest.mark.parametrize("mask", ["".join(map(str, MASK)), MASK, rows_of(MASK)], ids=["text", "list", "rows"])
def test_a_mask_is_no_board(name, mask):
    write("t", *[json.dumps({"puzzle": VALID, name: mask})] * 3)
    write("c", f"puzzle,{name}", *[f'{VALID},"{mask}"'] * 3)
    assert pick(records("t", "c"), "field", "status") == [("puzzle", "valid")] * 6
    assert pick(records("--field", name, "t", "c"), "status") == ["conflict"] * 6


@pytest.mark.parametrize(("name", "text"), [("answer", "".join(map(str, MASK))), ("output", "1" * 81)])
def test_an_answer_of_ones_is_no_mask(name, text):
    write("t", f"puzzle,{name}", f"{VALID},{text}")
    assert pick(records("t"), "status") == ["valid", "conflict"]


def test_the_brackets_of_a_list_are_believed():
    cells = cells_of(VALID)
    nested = [*cells[:2], [4], *cells[3:]]
    boards = [rows_of(cells)] * 4 + [nested, rows_of(nested), [*rows_of(cells), []], [*rows_of(VALID), []]]
    boards += [[*cells[:2], other, *cells[3:]] for other in ({}, {"digit": 5}, [[]])]
    for board in boards[4:]:
        write("t", json.dumps({"puzzle": board}))
        assert check("t").status == 2, board
    write("t", *(json.dumps({"puzzle": board}) for board in boards))
    assert pick(records("t"), "status") == ["valid"] * 4 + ["malformed"] * 7


@pytest.mark.parametrize("blank", [-1, "", "."])
def test_one_other_blank_in_a_list_of_zeros(blank):
    cells = cells_of(VALID)
    cells[cells.index(0)] = blank
    write("t", *(json.dumps({"puzzle": board}) for board in (cells, rows_of(cells))))
    assert pick(records("t"), "cells") == [cells_of(VALID)] * 2
