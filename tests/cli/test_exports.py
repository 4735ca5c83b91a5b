"""What pandas and OpenSudoku write."""

import json

import pytest
from boards import CONFLICT, VALID, line, solution
from command import check, grade, records
from files import POOL, cells_of, pick, rows_of, save

FULL = line(solution(3, 3))
TABLE = {"id": [7, 8, 9], "quiz": [VALID] * 3, "note": ["a", None, 'b"'], "reply": [FULL, None, VALID]}


def by_columns(table):
    return json.dumps(
        {name: dict(enumerate(values)) for name, values in table.items()}, separators=(",", ":")
    )


def test_grading_the_default_orientation():
    found = grade("--all", "--format=jsonl", "--keep", "id", save(by_columns(TABLE))).records
    assert pick(found, "index", "status") == [(0, "correct"), (1, "unreadable"), (2, "incomplete")]
    assert [int(kept["id"]) for kept in pick(found, "kept")] == TABLE["id"]


def test_columns_with_other_rows_are_not_paired():
    text = json.dumps({"quiz": {"0": VALID, "1": VALID}, "reply": {"1": FULL, "0": FULL}})
    assert grade(save(text)).status == 2


@pytest.mark.parametrize("pattern", ["{}", "c{}"])
def test_a_column_for_each_cell(pattern):
    table = {pattern.format(i): [cells[i] for cells in POOL] for i in sorted(range(81), key=str)}
    assert pick(records(save(by_columns(table))), "cells") == POOL


def test_a_frame_that_is_one_grid():
    cells = solution(2, 3)
    assert pick(records(save(by_columns(dict(enumerate(zip(*rows_of(cells, 6))))))), "cells") == [cells]


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"columns": list(TABLE), "data": rows}])
def test_rows_as_lists(wrap):
    save(json.dumps(wrap(list(zip(*TABLE.values())))))
    statuses = ["valid", "valid", "valid", "malformed", "valid", "valid"]
    assert pick(records("input"), "status", "field", "index") == list(
        zip(statuses, "242424", [0, 0, 1, 1, 2, 2])
    )
    for options in ([], ["--puzzle", "2", "--answer", "4"]):
        found = grade("--all", "--format=jsonl", *options, "input").records
        assert pick(found, "status") == ["correct", "unreadable", "incomplete"]


@pytest.mark.parametrize(
    ("word", "value"), [("1e0", 1), ("2E+0", 2), ("3.0e0", 3), ("0.4e1", 4), ("1e1", None)]
)
def test_numbers_with_exponents(word, value):
    [found] = records(save('{"puzzle": [[' + word + ",0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}"))
    assert found["cells"] == (value and [value] + [0] * 15)


def saved_game(board, version, fields):
    return f"version: {version}&#10;" + "".join(f"{cell}|" + "1|" * (fields - 1) for cell in cells_of(board))


@pytest.mark.parametrize(("version", "fields"), [(1, 3), (2, 3), (2, 4), (3, 3), (4, 4), (5, 5)])
def test_played_games(version, fields):
    games = [saved_game(board, version, fields) for board in (VALID, CONFLICT)]
    games += [games[0][:-20], saved_game(VALID, 6, fields), VALID]
    stack = "81|" + "1|2|" * 40
    tags = "".join(f'<game data="{game}" command_stack="{stack}"/>\n' for game in games)
    found = records(save(f'<opensudoku version="2"><folder name="a">\n{tags}</folder></opensudoku>'))
    assert pick(found, "status") == ["valid", "conflict", "malformed", "malformed", "valid"]
    assert found[0]["cells"] == cells_of(VALID)
    assert "another version" in found[3]["message"]
    assert f"input:3:{28 + 160 * fields}: conflict" in check("input").out
