"""Holds the checker, which takes one board with no reader, equal to the reader."""

import copy
import json
import os
import pickle
import random

import numpy as np
import pytest
from plain_sudoku import CAGED, CONFLICT, JIGSAW, PUZZLE, SOLUTION, rows, solved

import validoku
from validoku import _native, _reading

ROUNDS = int(os.environ.get("VALIDOKU_ROUNDS", "150"))
DIGITS = "123456789ABCDEFG"
WRITINGS = [
    (9, {}, DIGITS),
    (9, {}, "012345678"),
    (9, {}, "ABCDEFGHI"),
    (9, {"size": 9}, DIGITS),
    (9, {"size": "any"}, DIGITS),
    (9, {"size": 4}, DIGITS),
    (9, {"variant": "diagonal"}, DIGITS),
    (9, {"variant": ["windoku", "antiknight"]}, DIGITS),
    (9, {"offset": -1}, "012345678"),
    (9, {"offset": 0}, "012345678"),
    (9, {"alphabet": "012345678"}, "012345678"),
    (6, {}, DIGITS),
    (6, {"box": (3, 2)}, DIGITS),
    (6, {"box": "none"}, DIGITS),
    (4, {}, DIGITS),
    (4, {"regions": JIGSAW}, DIGITS),
    (4, {"rules": json.dumps(CAGED)}, DIGITS),
    (4, {"offset": 1}, "2345"),
    (4, {"alphabet": "wxyz", "blank": "?"}, "wxyz"),
    (4, {"blank": "x"}, DIGITS),
    (12, {}, DIGITS),
    (16, {}, DIGITS),
    (16, {}, DIGITS.lower()),
    (16, {}, "0123456789ABCDEF"),
    (16, {}, "ABCDEFGHIJKLMNOP"),
    (16, {}, [str(value) for value in range(1, 17)]),
    (16, {"offset": -1}, [str(value) for value in range(16)]),
]
ODD_CELLS = [
    *"0.-_*?xX Z9|,\né·",
    "",
    "10",
    "01",
    None,
    -1,
    -2,
    0,
    9,
    10,
    17,
    257,
    0.5,
    1.0,
    True,
    float("nan"),
]


def held(chance, cells, symbols):
    """In one of the ways in which programs hold a board, and at times with an odd cell."""
    blank = chance.choice([".", ".", "0", "0", "-", "_", "*", "", None, -1])
    items = [symbols[value - 1] if value else blank for value in cells]
    if chance.random() < 0.4:
        items = [int(item) if str(item).isdigit() else item for item in items]
    while chance.random() < 0.2:
        items[chance.randrange(len(items))] = chance.choice(ODD_CELLS)
    if chance.random() < 0.03:
        items.pop()
    way = chance.randrange(7)
    if way < 3:
        text = "".join("." if item in ("", None, -1) else str(item) for item in items)
        return [text, text.encode(), rows(text)][way]
    if way == 3 and all(type(item) is int for item in items):
        return np.array(items)
    return items if way == 4 else rows(tuple(items) if way == 5 else items)


def thinned(chance, cells):
    share = chance.choice([0, 0.1, 0.3] if len(cells) > 81 else [0, 0.3, 0.6, 0.95, 1])
    cells = [0 if chance.random() < share else value for value in cells]
    if chance.random() < 0.3:
        cells[chance.randrange(len(cells))] = chance.choice(cells)
    return cells


def assert_same(kind, options, *boards):
    """Returns whether the checker has taken the boards."""
    verdict = _native.verdict(kind, options, *boards)
    if verdict:
        report, read = validoku._report_with(verdict), _reading.report_on(kind.settings(options), *boards)
        assert (report, str(report)) == (read, str(read)), (boards, options)
    return verdict is not None


@pytest.mark.parametrize(("side", "options", "symbols"), WRITINGS)
def test_boards(side, options, symbols):
    chance, taken = random.Random(f"{side}{options}{symbols}"), 0
    for _ in range(ROUNDS):
        board = held(chance, thinned(chance, solved(side)), symbols)
        asked = chance.choice([{}, {}, {"require": "solved"}, {"require": "unique", "explain": True}])
        if assert_same(validoku._CHECKS, options | asked, board):
            taken += 1
            assert validoku.all_candidates(board, **options) == validoku._read_candidates(board, options)
    assert taken or options == {"size": 4} or symbols == "ABCDEFGHI"


@pytest.mark.parametrize(("side", "options", "symbols"), WRITINGS)
def test_answers(side, options, symbols):
    chance = random.Random(f"{side}{options}{symbols}")
    for _ in range(ROUNDS):
        puzzle = thinned(chance, solved(side))
        answer = [clue or entry for clue, entry in zip(puzzle, thinned(chance, solved(side)), strict=True)]
        boards = [puzzle, thinned(chance, answer) if chance.random() < 0.2 else answer, solved(side)]
        asked = chance.choice([{}, {}, {"mistakes": True}, {"require": "unique"}, {"answer_offset": 0}])
        has_rules = {"require", "variant", "rules", "regions"} & {*options, *asked}
        count, state = 2 if has_rules else chance.choice([2, 3]), chance.getstate()
        for i in range(count):
            if chance.random() < 0.8:  # most programs hold the two alike
                chance.setstate(state)
            boards[i] = held(chance, boards[i], symbols)
        assert_same([validoku._GRADES, validoku._COMPARISONS][count - 2], options | asked, *boards[:count])


def test_usual_boards_need_no_reader():
    assert assert_same(validoku._GRADES, {}, PUZZLE, rows([int(cell) for cell in SOLUTION]))
    assert assert_same(validoku._COMPARISONS, {"mistakes": True}, PUZZLE, PUZZLE, SOLUTION)


def test_a_report_outlives_its_board_and_later_calls():
    board = list(CONFLICT)
    report = validoku.check(board)
    board[:] = SOLUTION
    assert validoku.check(board).ok
    for each in (pickle.loads(pickle.dumps(report)), copy.deepcopy(report), report):
        assert each.conflicts[0].cells == [(1, 1), (1, 2)]


def test_options_that_change_in_place_count():
    variants = ["windoku"]
    board = "1" + "." * 79 + "1"
    assert validoku.is_valid(board, variant=variants)
    variants[0] = "diagonal"
    assert not validoku.is_valid(board, variant=variants)
