"""Holds the package to the plain checker and grader, whatever holds the boards."""

import numpy as np
import pandas as pd
import plain_sudoku as plain
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import validoku

quick = settings(
    max_examples=25, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
SIDES = st.sampled_from([9, 4, 6, 12, 16])


@st.composite
def boards(draw, side, strays=(), most_blanks=1.0):
    """A solved board with some cells blanked, and a few overwritten."""
    random = draw(st.randoms(use_true_random=True))
    share = draw(st.sampled_from([0, 0.02, most_blanks / 2, most_blanks * 0.9]))
    cells = [0 if random.random() < share else cell for cell in plain.solved(side)]
    for value in draw(st.lists(st.sampled_from([*strays, *range(side + 1)]), max_size=2)):
        cells[random.randrange(len(cells))] = value
    return cells


def batches(strays=()):
    return SIDES.flatmap(lambda side: st.lists(boards(side, strays), min_size=1, max_size=5))


def lines(batch):
    return [plain.line(cells) for cells in batch]


def grids(batch):
    return [plain.rows(cells) for cells in batch]


NUMBER_HOLDERS = {
    "lists": list,
    "nested lists": grids,
    "iterator of arrays": lambda batch: map(np.array, grids(batch)),
    "int64": np.array,
    "big-endian grids": lambda batch: np.array(grids(batch), ">i4"),
    "column-major": lambda batch: np.asfortranarray(np.array(batch, np.int16)),
    "backwards": lambda batch: np.array([cells[::-1] for cells in batch[::-1]])[::-1, ::-1],
    "float32": lambda batch: np.array(batch, np.float32),
    "objects": lambda batch: np.array(batch, object),
    "masked": lambda batch: np.ma.array(batch),
    "data frame": pd.DataFrame,
    "series of lists": pd.Series,
    "arrow lists": pa.array,
    "arrow grids": lambda batch: pa.array(grids([batch[0], *batch]))[1:],
    "arrow fixed": lambda batch: pa.array(batch, pa.list_(pa.int16(), len(batch[0]))),
}
TEXT_HOLDERS = {
    "lines": lines,
    "bytes": lambda batch: [text.encode() for text in lines(batch)],
    "grids": lambda batch: ["\n".join(map(" ".join, plain.rows(text))) for text in lines(batch)],
    "row strings": lambda batch: grids(lines(batch)),
    "nested strings": lambda batch: grids(map(list, lines(batch))),
    "printed lists": lambda batch: [str(grid) for grid in grids(batch)],
    "uint8": lambda batch: np.array(batch, np.uint8),
    "strided uint8": lambda batch: np.repeat(np.array(batch, np.uint8), 2, axis=1)[:, ::2],
    "unicode array": lambda batch: np.array(lines(batch)),
    "bytes array": lambda batch: np.array(lines(batch), "S"),
    "array of characters": lambda batch: np.array(grids(map(list, lines(batch))), "S1"),
    "object series": lambda batch: pd.Series(lines(batch), dtype=object),
    "string series": lambda batch: pd.Series(lines(batch), dtype="string[python]"),
    "arrow series": lambda batch: pd.Series(lines(batch), dtype=pd.ArrowDtype(pa.string())),
    "categories": lambda batch: pd.Series(lines(batch), dtype="category"),
    "arrow slice": lambda batch: pa.array(["x", *lines(batch)], pa.large_string())[1:],
    "arrow chunks": lambda batch: pa.chunked_array([[text] for text in lines(batch)]),
    "arrow views": lambda batch: pa.array(lines(batch), pa.string_view()),
    "arrow dictionary": lambda batch: pa.array(lines(batch)).dictionary_encode(),
}


def assert_agrees(results, batch):
    expected = [plain.status(cells) for cells in batch]
    assert results.status.tolist() == expected
    assert results.ok.tolist() == [status == "valid" for status in expected]
    for report, cells in zip(results, batch, strict=True):
        if report.status != "malformed":
            assert (report.cells, report.blanks) == (cells, cells.count(0))
            assert sorted(report.conflicts) == plain.conflicts(cells)


@pytest.mark.parametrize("holder", NUMBER_HOLDERS)
@quick
@given(batch=batches(strays=(17, 255, 256, 257, -2, -255)))
def test_numbers(holder, batch):
    assert_agrees(validoku.check_many(NUMBER_HOLDERS[holder](batch)), batch)


@pytest.mark.parametrize("holder", TEXT_HOLDERS)
@quick
@given(batch=batches())
def test_texts(holder, batch):
    assert_agrees(validoku.check_many(TEXT_HOLDERS[holder](batch)), batch)


@settings(quick, max_examples=150)
@given(cells=SIDES.flatmap(boards), diagonal=st.booleans())
def test_one_board(cells, diagonal):
    options = {"variant": "diagonal"} if diagonal else {}
    text = plain.line(cells)
    for board in (text, cells, plain.rows(cells), plain.rows(text), np.array(plain.rows(cells))):
        assert validoku.is_valid(board, **options) is (plain.status(cells, diagonal) == "valid")
        assert sorted(validoku.check(board, **options).conflicts) == plain.conflicts(cells, diagonal)


@settings(quick, max_examples=100)
@given(data=st.data(), side=SIDES, holders=st.tuples(*[st.sampled_from([np.array, grids, pa.array])] * 2))
def test_grading(data, side, holders):
    pairs = data.draw(
        st.lists(st.tuples(boards(side, [257]), boards(side, [257], 0)), min_size=1, max_size=5)
    )
    expected = [plain.grade(*pair) for pair in pairs]
    puzzles, answers = map(list, zip(*pairs, strict=True))
    results = validoku.grade_many(holders[0](puzzles), holders[1](answers))
    assert results.status.tolist() == expected
    assert [report.status for report in results] == expected
    assert [validoku.grade(*pair).status for pair in pairs] == expected


@settings(quick, max_examples=60)
@given(data=st.data(), side=SIDES, holder=st.sampled_from([np.array, lines]))
def test_grading_replies(data, side, holder):
    puzzle, answer = data.draw(boards(side)), data.draw(boards(side, most_blanks=0))
    grid = "\n".join(map(" ".join, plain.rows(plain.line(answer))))
    reply = f"A draft:\n{plain.line(puzzle)}\nSo the answer is:\n```\n{grid}\n```\nDone."
    assert validoku.grade_many(holder([puzzle]), [reply]).status[0] == plain.grade(puzzle, answer)
    assert validoku.grade(holder([puzzle])[0], reply).status == plain.grade(puzzle, answer)


@quick
@given(batch=st.lists(boards(4), min_size=1, max_size=4), limit=st.integers(2, 5))
def test_searches(batch, limit):
    counts = [plain.count(cells, limit) for cells in batch]
    assert [validoku.count_solutions(cells, limit) for cells in batch] == counts
    passes = {
        None: [plain.status(cells) == "valid" for cells in batch],
        "solved": [count == 1 and 0 not in cells for count, cells in zip(counts, batch, strict=True)],
        "solvable": [count > 0 for count in counts],
        "unique": [count == 1 for count in counts],
    }
    for require, expected in passes.items():
        results = validoku.check_many(np.array(batch), require=require, max_solutions=limit)
        assert (results.ok.tolist(), results.solutions.tolist()) == (expected, counts)
        assert [(report.ok, report.solutions) for report in results] == list(
            zip(expected, counts, strict=True)
        )
