"""Pencil marks, samurai grids and lines with eliminations are refused by name, and get no verdict."""

import json
import random

import pytest
from boards import VALID, solution
from command import check, write
from files import rows_of

FULL = rows_of(solution(3, 3))


def pencil_marks():
    rng = random.Random(1)
    return [
        [sorted({value, *rng.sample(range(1, 10), rng.choice([0, 0, 1, 2, 3]))}) for value in row]
        for row in FULL
    ]


def packed(cell):
    return "".join(map(str, cell))


def in_places(cell, blank="."):
    return "".join(str(value) if value in cell else blank for value in range(1, 10))


def drawn(rows, spell, cell_gap, row_gap="\n"):
    return row_gap.join(cell_gap.join(map(spell, row)) for row in rows)


def samurai():
    rng = random.Random(1)

    def cell(row, column):
        is_outside = any(a // 3 == 3 and not 6 <= b <= 14 for a, b in [(row, column), (column, row)])
        return None if is_outside else FULL[row % 9][column % 9] * (rng.random() < 0.3)

    return [[cell(row, column) for column in range(21)] for row in range(21)]


def samurai_cell(outside, blank):
    return lambda cell: outside if cell is None else str(cell or blank)


MARKS, SAMURAI = pencil_marks(), samurai()
ELIMINATIONS = f":0000:x:{VALID}:111 611::"
AMONG_BOARDS = [
    ("pencil", drawn(MARKS, packed, " ")),
    ("pencil", drawn(MARKS, packed, " ", " ")),
    ("pencil", drawn(MARKS, packed, ",")),
    ("pencil", drawn(MARKS, packed, " | ")),
    ("pencil", drawn(MARKS, in_places, "", "")),
    ("pencil", drawn(MARKS, lambda cell: in_places(cell, "0"), "", "")),
    ("pencil", drawn(MARKS, lambda cell: f"{{{packed(cell)}}}" if cell[1:] else packed(cell), "")),
    ("pencil", "marks = " + json.dumps(MARKS)),
    ("samurai", drawn(SAMURAI, samurai_cell(" ", "."), "")),
    ("samurai", drawn(SAMURAI, samurai_cell(" ", "."), " ")),
    ("samurai", drawn(SAMURAI, samurai_cell("x", "0"), " ")),
    ("samurai", drawn(SAMURAI, samurai_cell("", "0"), ",")),
    ("samurai", drawn(SAMURAI, samurai_cell(".", "."), "", "")),
    ("candidates", ELIMINATIONS),
]
ALONE = [
    ("pencil", drawn(MARKS, in_places, "")),
    ("pencil", drawn(MARKS, in_places, " ")),
    ("pencil", drawn(MARKS, in_places, "\n")),
    ("pencil", json.dumps({"puzzle": MARKS})),
    ("pencil", "id,puzzle\n1," + drawn(MARKS, packed, " ", " ")),
    ("samurai", json.dumps(SAMURAI)),
    ("candidates", f"id,puzzle\n1,{ELIMINATIONS}"),
    ("candidates", json.dumps({"puzzle": ELIMINATIONS})),
]


def assert_named(name):
    result = check("t")
    assert result.status == 2
    assert name in result.out + result.err
    assert ": conflict" not in result.out


@pytest.mark.parametrize(("name", "text"), AMONG_BOARDS + ALONE, ids=lambda value: value[:10])
def test_alone(name, text):
    write("t", text)
    assert_named(name)


@pytest.mark.parametrize(("name", "text"), AMONG_BOARDS, ids=lambda value: value[:10])
def test_after_a_sound_board(name, text):
    write("t", VALID, "", text)
    assert_named(name)
