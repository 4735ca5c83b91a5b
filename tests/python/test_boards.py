"""Calls on one board, and the options."""

import os
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from plain_sudoku import CONFLICT, DEAD_END, JIGSAW, PUZZLE, SOLUTION, numbers, rows, solved

import validoku

NO_CELLS = [
    "!",
    "/",
    257,
    10,
    -2,
    0.5,
    float("nan"),
    float("inf"),
    True,
    False,
    np.True_,
    10**400,
    Fraction(1, 2),
    1j,
]
NO_CELLS += ["x", "44", "4 4", '4","4', "\0", "\4", "\\", "\ud800", {}, [4], np.timedelta64(4, "ns")]


@pytest.mark.parametrize("cell", NO_CELLS, ids=lambda cell: ascii(cell)[:20])
@pytest.mark.parametrize("others", [numbers(PUZZLE), list(PUZZLE)], ids=["numbers", "strings"])
def test_nothing_wraps_or_rounds(cell, others):
    cells = [*others[:2], cell, *others[3:]]
    for board in (cells, rows(cells)):
        assert validoku.check(board).status == "malformed"
        with pytest.raises(ValueError, match=r"malformed board: ."):
            validoku.is_valid(board)


@pytest.mark.parametrize("cell", [None, -1, 0.0, np.int8(0), np.ma.masked, "", ".", b"0"], ids=repr)
def test_blanks(cell):
    assert validoku.check(rows([cell, *numbers(SOLUTION[1:])])).cells == [0, *numbers(SOLUTION[1:])]


def test_an_empty_game_is_valid_in_a_batch_too():
    assert validoku.check_many([[""] * 81, list(PUZZLE)]).ok.all()


def test_rows_may_keep_their_line_ends_and_tabs():
    assert validoku.check(["\t".join(row) + "\r\n" for row in rows(PUZZLE)]).cells == numbers(PUZZLE)


def test_ragged_rows_are_malformed_though_the_cells_add_up():
    for cells in (numbers(PUZZLE), list(PUZZLE), PUZZLE):
        ragged = [cells[:8], cells[8:18], *rows(cells)[2:]]
        assert validoku.check(ragged).status == "malformed"


@pytest.mark.parametrize("extra", [["5", "5"], [5, 5], "55", []], ids=repr)
def test_a_row_too_many_is_malformed(extra):
    for cells in (numbers(PUZZLE), list(PUZZLE), PUZZLE):
        assert validoku.check([*rows(cells), extra]).status == "malformed"
        assert validoku.check_many([rows(cells), [*rows(cells), extra]]).ok.tolist() == [True, False]


def test_rows_state_their_side():
    for cells in ([0] * 256, ["."] * 256, [""] * 256, ["1", "2", "10"] + ["."] * 253):
        assert validoku.check(rows(cells)).size == 16


def test_a_game_with_only_its_nines_left_is_valid():
    cells = numbers(SOLUTION.replace("9", "."))
    assert validoku.check(rows(cells)).ok
    assert validoku.check("".join(map(str, cells))).ok
    with pytest.raises(ValueError, match="give offset=-1 if the values run from 0 to 8, or offset=0 if"):
        validoku.check_many([cells] * 3)
    assert validoku.check_many([cells] * 3, offset=-1)[0].blanks == 0


def from_zero(text, blank):
    return [value - 1 if value else blank for value in numbers(text)]


@pytest.mark.parametrize(
    "board",
    [
        from_zero(PUZZLE, None),
        rows(from_zero(PUZZLE, None)),
        from_zero(PUZZLE, -1),
        np.array(from_zero(PUZZLE, -1)),
        np.ma.masked_equal(from_zero(PUZZLE, 99), 99),
        str(rows(from_zero(PUZZLE, None))),
        [None if value is None else str(value) for value in from_zero(PUZZLE, None)],
        [0] * 80 + [None],
        rows([0, 1, 2, 3] + [None] * 12),
        rows([0, 15] + [None] * 254),
    ],
)
def test_zeros_beside_other_blanks_need_an_offset(board):
    calls = (validoku.is_valid, validoku.check, validoku.count_solutions, validoku.canonical)
    for call in (
        *calls,
        lambda board: validoku.candidates(board, 1, 1),
        lambda board: validoku.grade(board, board),
        lambda board: validoku.grade(board, SOLUTION),
        lambda board: validoku.reward([SOLUTION], [board]),
        lambda board: validoku.check_many([board]),
    ):
        with pytest.raises(ValueError, match="give offset=-1 if the values run from 0 to"):
            call(board)
    assert validoku.check(board, offset=-1).blanks < validoku.check(board, offset=0).blanks


def test_a_nine_shows_that_zeros_are_blanks():
    assert validoku.is_valid([9, 0] + [None] * 79)
    assert validoku.check([9, 0] + [None] * 79).blanks == 80
    assert validoku.is_valid([1] + [None] * 80)
    assert validoku.check(from_zero(PUZZLE, float("nan"))).status == "malformed"


def test_candidates():
    assert validoku.candidates(PUZZLE, 1, 3) == [1, 2, 4]
    assert validoku.candidates(rows(list(PUZZLE)), 1, 1) == [1, 2, 5]
    assert validoku.candidates(DEAD_END, 1, 9) == []
    assert validoku.candidates("1" + "." * 15, 4, 4, variant="diagonal") == [2, 3, 4]
    for row, column in ((0, 1), (1, 10), (-1, 1)):
        with pytest.raises(ValueError, match="count from 1 to 9"):
            validoku.candidates(PUZZLE, row, column)
    with pytest.raises(ValueError, match="malformed board: 80 cells"):
        validoku.candidates(PUZZLE[1:], 1, 1)


def test_hints_name_keywords_and_leave_users_text_alone():
    transposed = [cell for column in zip(*rows(solved(6)), strict=True) for cell in column]
    assert validoku.check(transposed).message.endswith("this board has no conflict with box=(3, 2)")
    assert validoku.check("try --size 4").message == "'try --size 4' is not a board"
    assert "give size='any'" in validoku.check_many([PUZZLE, PUZZLE, "1" + "." * 15])[2].message


@pytest.mark.parametrize(
    "board", ["", [], [[]], None, 5, {}, [1], PUZZLE[1:], f"{PUZZLE}\n{CONFLICT}", [PUZZLE, CONFLICT]]
)
def test_what_is_no_board(board):
    report = validoku.check(board)
    assert (report.status, report.cells, bool(report.message)) == ("malformed", None, True)


def test_options_about_boards():
    six = solved(6)
    assert validoku.is_valid(six, box=(2, 3))
    assert not validoku.is_valid(six, box=(3, 2))
    assert validoku.is_valid([1, 2, 2, 1], size=2)
    assert validoku.check(six, size=9).status == "malformed"
    assert validoku.check("wx?? ???? ???? ???z".replace(" ", ""), alphabet="wxyz", blank="?").cells[15] == 4
    assert validoku.check([None] + [cell + 1 for cell in six[1:]], offset=1).cells == [0, *six[1:]]
    assert validoku.check(numbers(PUZZLE), offset=1).status == "malformed"
    units = {each.unit for each in validoku.check(SOLUTION, variant=["diagonal", "windoku"]).conflicts}
    assert units == {"diagonal", "window"}


def test_regions_as_a_map_or_a_path(tmp_path):
    path = tmp_path / "map.txt"
    path.write_text(JIGSAW, "utf-16")
    labels = [[ord(label) - ord("B") for label in row] for row in JIGSAW.split()]
    for regions in (JIGSAW, JIGSAW.split(), labels, np.array(labels).ravel(), path, str(path)):
        report = validoku.check("..1." + ".1.." + "." * 8, regions=regions)
        assert report.conflicts == [("region", 1, 1, [(1, 3), (2, 2)])]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-be", "cp1252"])
def test_a_map_is_read_at_each_call_and_travels_as_text(tmp_path, encoding):
    path, board = tmp_path / "map.txt", "..1." + ".1.." + "." * 8
    path.write_text("AABB AABB CCéé CCéé", encoding)
    assert validoku.is_valid(board, regions=path)
    path.write_text(JIGSAW, encoding)
    sent = pickle.dumps(validoku.check_many([board], regions=path))
    path.unlink()
    assert pickle.loads(sent)[0].conflicts == [("region", 1, 1, [(1, 3), (2, 2)])]


def test_a_map_may_be_a_pipe():
    reading, writing = os.pipe()
    os.write(writing, JIGSAW.encode())
    os.close(writing)
    with open(reading):  # noqa: PTH123
        assert not validoku.is_valid("..1." + ".1.." + "." * 8, regions=f"/dev/fd/{reading}")


def test_ignore_rules_is_for_files(tmp_path):
    path = tmp_path / "killer.jsonl"
    path.write_text(f'{{"puzzle": "{PUZZLE}", "cages": [{{"sum": 3}}]}}\n')
    assert [report.ok for report in validoku.read(path, ignore_rules=True)] == [True]
    with pytest.raises(TypeError, match="ignore_rules"):
        validoku.check(PUZZLE, ignore_rules=True)


def test_prose_about_rules_is_one_warning(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text("puzzle,rules\n" + f"{PUZZLE},No knight's move repeats a value.\n" * 5000)
    with pytest.warns(UserWarning, match="'rules' may describe other rules") as caught:
        assert all(validoku.read(path))
    assert len(caught) == 1


def test_a_map_that_is_no_text_is_named(tmp_path):
    path = tmp_path / "map.txt"
    path.write_bytes(JIGSAW.encode("utf-16")[:-1])
    with pytest.raises(ValueError, match=r"map\.txt: .*cut short"):
        validoku.check("." * 16, regions=path)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"requires": "unique"}, TypeError, "requires"),
        ({"field": "a"}, TypeError, "field"),
        ({"require": "nice"}, ValueError, "nice"),
        ({"require": "unique", "max_solutions": 1}, ValueError, "at least 2"),
        ({"max_solutions": 0}, ValueError, "max_solutions"),
        ({"max_solutions": 2.5}, TypeError, "max_solutions"),
        ({"explain": True}, ValueError, "needs a search"),
        ({"size": 256}, ValueError, "size"),
        ({"offset": 0.5}, ValueError, "offset"),
        ({"blank": 0}, TypeError, "blank"),
        ({"variant": "killer"}, ValueError, "killer"),
        ({"regions": "absent.txt"}, ValueError, "neither a file nor a map"),
        ({"regions": Path("absent.txt")}, FileNotFoundError, "absent.txt"),
    ],
)
def test_wrong_options(options, error, words):
    with pytest.raises(error, match=words):
        validoku.check(PUZZLE, **options)


def test_a_valid_board_need_not_be_solvable():
    assert validoku.is_valid(DEAD_END)
    assert not validoku.is_valid(DEAD_END, require="solvable")
    report = validoku.check(DEAD_END, require="solvable", explain=True)
    assert (report.status, report.solutions, report.dead_end) == ("valid", 0, {"cell": (1, 9)})
    assert report.message.startswith("valid, but it has no solution: no value can go in r1c9; 7 clues")
    assert (2, 9) in report.impossible_clues


def test_witnesses():
    assert validoku.check(PUZZLE, require="unique").witnesses == [numbers(SOLUTION)]
    assert validoku.check(PUZZLE, max_solutions=5).solutions == 1
    report = validoku.check(SOLUTION.replace("1", ".").replace("2", "."), require="unique")
    assert (report.ok, report.solutions, len(report.witnesses)) == (False, 2, 2)
    assert {SOLUTION[r * 9 + c - 10] for r, c in report.differences} == {"1", "2"}


def test_an_undecided_search_is_never_a_count():
    report = validoku.check("." * 81, max_solutions=10**6, budget=5)
    assert (report.ok, report.solutions) == (False, None)
    with pytest.raises(RuntimeError, match="budget"):
        validoku.count_solutions("." * 81, 10**6, budget=5)
    with pytest.raises(RuntimeError, match="budget"):
        validoku.is_valid("." * 81, max_solutions=10**6, budget=5)
    with pytest.raises(ValueError, match="malformed"):
        validoku.count_solutions(PUZZLE[1:])


@pytest.mark.parametrize(
    ("puzzle", "answer", "status", "words"),
    [
        (PUZZLE, f"{SOLUTION}\nNo, rather:\n{SOLUTION[:-1]}", "unreadable", "80 cells"),
        (PUZZLE, solved(4), "unreadable", "16 cells"),
        (PUZZLE, rows(solved(4)), "unreadable", "its side is 4"),
        (PUZZLE, None, "unreadable", "missing"),
        (PUZZLE, "." + SOLUTION[1:], "changed_clue", "1 clue changed: r1c1 from 5 to blank"),
        (PUZZLE, PUZZLE, "incomplete", "51 blanks left, the first at r1c3"),
        (CONFLICT, None, "bad_puzzle", "the puzzle has a conflict: value 5 is repeated in row 1"),
        (PUZZLE[1:], SOLUTION, "bad_puzzle", "the puzzle is malformed"),
    ],
)
def test_grades_give_their_cause(puzzle, answer, status, words):
    for report in (validoku.grade(puzzle, answer), validoku.grade_many([puzzle], [answer])[0]):
        assert (report.ok, report.status) == (False, status)
        assert words in report.message


def test_text_and_lists_need_no_numpy():
    code = "import sys, validoku; validoku.is_valid('.' * 81); print(validoku.check([[0] * 4] * 4));"
    code += "sys.exit('numpy' in sys.modules)"
    folder = Path(validoku.__file__).parent.parent
    subprocess.run([sys.executable, "-c", code], cwd=folder, check=True, capture_output=True, timeout=60)


def test_every_public_name_exists():
    assert all(callable(getattr(validoku, name)) for name in validoku.__all__)
