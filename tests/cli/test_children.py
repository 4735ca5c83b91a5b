"""Boards that are spread over the children of a JSON or XML container."""

import json
import random
from typing import NamedTuple

import pytest
from boards import VALID, conflicts, random_boards, solution
from command import check, grade, records
from files import cells_of, pick, rows_of, save


class Cell(NamedTuple):
    row: int
    column: int
    value: object  # None for a blank


def flat(rows):
    return [cell for row in rows for cell in row]


def clues(rows):
    found = [cell for cell in flat(rows) if cell.value is not None]
    return random.Random(len(found)).sample(found, len(found))


def words(row):
    return " ".join(str(cell.value or ".") for cell in row)


def tags(name, parts):
    return "".join(f"\n<{name}>{part}</{name}>" for part in parts)


JSON_SHAPES = {
    "cells": lambda rows: [{"val": c.value} for c in flat(rows)],
    "cells with flags": lambda rows: [
        {"id": i, "n": c.value or 0, "fixed": int(bool(c.value)), "notes": [1, 2, 3, 4]}
        for i, c in enumerate(flat(rows))
    ],
    "rows of cells": lambda rows: [[{"value": c.value, "given": bool(c.value)} for c in row] for row in rows],
    "row objects": lambda rows: [{"row": r[0].row, "cells": [c.value for c in r]} for r in rows],
    "row strings": lambda rows: [{"text": words(row)} for row in rows],
    "named rows": lambda rows: {f"row{i}": [c.value for c in row] for i, row in enumerate(rows)},
    "named cells": lambda rows: {f"r{c.row + 1}c{c.column + 1}": c.value for c in flat(rows)[::-1]},
    "clues from 0": lambda rows: [{"row": c.row, "col": c.column, "value": c.value} for c in clues(rows)],
    "clues from 1": lambda rows: [
        {"at": {"x": c.column + 1, "y": c.row + 1}, "digit": str(c.value)} for c in clues(rows)
    ],
}
XML_SHAPES = {
    "rows": lambda rows: tags("line", map(words, rows)),
    "cells": lambda rows: tags("cell", (c.value or "" for c in flat(rows))),
    "attributes": lambda rows: tags(
        "row", ("".join(f'<sq digit="{c.value}"/>' if c.value else "<sq/>" for c in row) for row in rows)
    ),
    "clues": lambda rows: "".join(
        f'<c r="{c.row + 1}" c="{c.column + 1}">{c.value}</c>' for c in clues(rows)
    ),
    "clue elements": lambda rows: tags(
        "entry", (f"<row>{c.row}</row><col>{c.column}</col><value>{c.value}</value>" for c in clues(rows))
    ),
}
SHAPES = [*JSON_SHAPES, *(name + ".xml" for name in XML_SHAPES)]


def document(shape, grids):
    if shape in JSON_SHAPES:
        return json.dumps([{"id": i, "board": JSON_SHAPES[shape](rows)} for i, rows in enumerate(grids)])
    parts = (XML_SHAPES[shape.removesuffix(".xml")](rows) for rows in grids)
    return f"<!-- a bank --><bank>{tags('board', parts)}</bank>"


def grid_of(cells, side=9):
    return rows_of([Cell(i // side, i % side, value or None) for i, value in enumerate(cells)], side)


def boards_of(count, height=3, width=3):
    """With a clue in the first corner and the highest value in the last, so that the clues show the side."""
    side = height * width
    found = (cells for cells in random_boards(count * 3, height, width) if sum(map(bool, cells)) > side)
    return [[cells[0] or 1, *cells[1:-1], side] for cells, _ in zip(found, range(count))]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("box", "count"), [((2, 2), 16), ((2, 3), 6), ((3, 3), 1), ((3, 3), 81), ((4, 4), 2)]
)
def test_every_shape_is_read_back(shape, box, count):
    boards = boards_of(count, *box)
    found = records(save(document(shape, [grid_of(cells, box[0] * box[1]) for cells in boards])))
    assert pick(found, "cells", "field", "index") == [(cells, "board", i) for i, cells in enumerate(boards)]
    assert pick(found, "ok") == [not conflicts(cells, *box) for cells in boards]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("damage", ["stray", "cell dropped", "cell added", "row dropped", "row copied"])
def test_no_damage_is_silent_or_costs_another_board(shape, damage):
    if ("clue" in shape) if "dropped" in damage else (shape == "named cells" and damage != "stray"):
        pytest.skip("it leaves a sound board")
    rng, boards = random.Random(shape + damage), boards_of(4)
    for count, victim in [(1, 0), (4, 0), (4, 3)]:
        grids = [grid_of(cells) for cells in boards[:count]]
        rows, y, x = grids[victim], rng.choice([0, 8]), rng.randrange(9)
        if damage == "stray":
            rows[y][x] = rows[y][x]._replace(value=rng.choice(["x", "?", "5 5", 10, 12, 2.5]))
        elif damage == "cell dropped":
            del rows[y][x]
        elif damage == "cell added":
            rows[y].append(rows[y][y])
        elif damage == "row dropped":
            del rows[y]
        else:
            rows.insert(y, rows[y])
        result = check("--all", "--format=jsonl", save(document(shape, grids)))
        assert result.status == 2, (count, victim)
        if count > 1:
            assert pick(result.records, "cells") == [None if i == victim else b for i, b in enumerate(boards)]


def test_a_conflict_is_placed_at_its_clue():
    cells = [{"row": 8, "col": column, "value": column + 1} for column in range(9)]
    cells += [{"row": 0, "col": 0, "value": 9}, {"row": 0, "col": 5, "value": 9}]
    lines = ["[", *(json.dumps(cell) + "," for cell in cells), "]"]
    assert (
        check(save("\n".join(lines))).lines[0] == "input:12:31: conflict: 9 is repeated in row 1 (r1c1, r1c6)"
    )


def test_two_keys_that_could_hold_the_values():
    puzzle, full = cells_of(VALID), solution(3, 3)
    save(json.dumps({"cells": [{"value": v, "answer": a} for v, a in zip(puzzle, full)]}))
    result = check("input")
    assert result.status == 2
    assert "'value' and 'answer' could each hold the values; pick one with --value-key" in result.out
    assert pick(records("--value-key", "value", "input"), "cells") == [puzzle]
    assert pick(records("--value-key", "answer", "input"), "cells") == [full]


@pytest.mark.parametrize(
    ("key", "entry"), [("entry", 1), ("userGuess", 1), ("entry", 5), ("mine", 2), ("mine", 5)]
)
@pytest.mark.parametrize("blank", [0, None])
def test_a_second_key_with_one_entry(key, entry, blank):
    cells = [{"value": value, key: blank} for value in cells_of(VALID)]
    assert pick(records(save(json.dumps({"cells": cells}))), "status") == ["valid"]
    cells[VALID.index(".")][key] = entry
    assert f"'value' and '{key}' could each" in check(save(json.dumps({"cells": cells}))).out


@pytest.mark.parametrize("states", [[9], [0, 1], [0, 1, 2], [1, 2, 3], ["a", "b"]])
def test_a_key_of_states_holds_no_values(states):
    cells = [{"value": value, "state": states[i % len(states)]} for i, value in enumerate(cells_of(VALID))]
    assert pick(records(save(json.dumps({"cells": cells}))), "cells") == [cells_of(VALID)]


def test_a_few_clues():
    few = [{"i": i, "j": j, "value": 9} for i, j in [(1, 1), (2, 5), (4, 9), (9, 2)]]
    assert pick(records(save(json.dumps({"numbers": few}))), "size", "blanks") == [(9, 77)]


def test_clues_that_touch_no_edge():
    inner = [c for c in flat(grid_of(solution(3, 3))) if 0 < c.row < 8 and 0 < c.column < 8]
    save(json.dumps([{"row": c.row, "column": c.column, "value": c.value} for c in inner]))
    result = check("input")
    assert result.status == 2
    assert "--count-from 0 or --count-from 1" in result.out
    assert records("--count-from", "0", "input")[0]["cells"][10] == inner[0].value
    assert records("--count-from", "1", "input")[0]["cells"][0] == inner[0].value


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ({"boxes": JSON_SHAPES["rows of cells"](grid_of(solution(3, 3)))}, "not grouped by row"),
        ({"grid": [{"index": 80 - i, "value": v} for i, v in enumerate(solution(3, 3))]}, "another order"),
        ({"grid": [{"value": [1, 2] if i == 7 else v} for i, v in enumerate(solution(3, 3))]}, "malformed"),
    ],
)
def test_an_order_or_a_cell_in_doubt(board, cause):
    result = check(save(json.dumps(board)))
    assert result.status == 2
    assert cause in result.out


@pytest.mark.parametrize(
    "other",
    [
        {"moves": [{"row": i % 9, "col": i // 9, "value": 5} for i in range(40)]},
        {"levels": [{"id": i, "stars": i % 5} for i in range(81)]},
        {"rating": {str(i): i % 7 for i in range(81)}},
        {"times": [{"s": 1.23}] * 4},
    ],
)
def test_other_lists_are_no_boards(other):
    assert pick(records(save(json.dumps({"puzzle": VALID, **other}))), "field") == ["puzzle"]


def test_81_records_are_no_board():
    found = records(save(json.dumps([{"value": i % 9, "puzzle": VALID} for i in range(81)])))
    assert pick(found, "cells") == [cells_of(VALID)] * 81


@pytest.mark.parametrize("shape", ["cells", "rows of cells", "clues from 0"])
def test_a_spread_board_that_first_appears_late(shape):
    late = {"puzzle": VALID, "solution": JSON_SHAPES[shape](grid_of([5] * 81))}
    result = check(save("\n".join(map(json.dumps, [{"puzzle": VALID}] * 2000 + [late]))), "--summary")
    assert result.out.startswith("2002 boards: 2001 valid, 1 with conflicts")


def test_a_board_longer_than_the_usual_head():
    [cells] = boards_of(1, 4, 4)
    text = json.dumps(
        [[{"value": v, "style": "plain " * 80} for v in row] for row in rows_of(cells, 16)], indent=1
    )
    assert pick(records(save(text)), "cells") == [cells]


def test_grading():
    shape, full = JSON_SHAPES["rows of cells"], solution(3, 3)
    pairs = [
        {"given": shape(grid_of(cells_of(VALID))), "filled": shape(grid_of(c))} for c in (full, full[::-1])
    ]
    save(json.dumps(pairs))
    for options in ([], ["--puzzle", "given", "--answer", "filled"]):
        found = grade("--all", "--format=jsonl", *options, "input").records
        assert pick(found, "status") == ["correct", "changed_clue"]
