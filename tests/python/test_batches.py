"""Batches and their results."""

import itertools
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from plain_sudoku import CONFLICT, DEAD_END, PUZZLE, SOLUTION, line, numbers, rows, solved

import validoku

CELLS = numbers(PUZZLE)


def statuses(boards, **options):
    results = validoku.check_many(boards, **options)
    assert [report.status for report in results] == results.status.tolist()
    return results.status.tolist()


@pytest.mark.parametrize(
    ("kind", "stray"),
    [
        ("u1", 10),
        ("i1", -128),
        (">u2", 257),
        ("i8", 2**32 + 1),
        ("u8", 2**63 + 1),
        ("f2", 0.5),
        ("f8", np.nan),
    ],
)
def test_arrays_never_wrap(kind, stray):
    boards = np.array([CELLS] * 2, kind)
    boards[1, 2] = stray
    assert statuses(boards) == ["valid", "malformed"]


def test_long_floats_are_not_rounded_and_truth_is_no_value():
    boards = np.array([CELLS] * 2, np.longdouble)
    boards[1, 0] = np.nextafter(boards[1, 0], 6)
    assert statuses(boards) == ["valid", "malformed"]
    assert statuses(np.zeros((1, 81), bool)) == ["malformed"]


def test_offset_and_minus_one():
    assert statuses(np.array([CELLS, CELLS], np.uint8) + np.uint8([[1], [0]]), offset=1) == [
        "valid",
        "malformed",
    ]
    assert validoku.check_many(np.array([[cell or -1 for cell in CELLS]], np.int8)).ok.tolist() == [True]


def test_a_masked_cell_is_a_blank_and_a_masked_board_is_missing():
    boards = np.ma.array([numbers(CONFLICT)] * 3, np.uint8)
    boards[1, 0] = boards[2] = np.ma.masked
    assert statuses(boards) == ["conflict", "valid", "malformed"]
    assert statuses(np.ma.array([PUZZLE] * 2, mask=[0, 1])) == ["valid", "malformed"]


@pytest.mark.parametrize("kind", ["u1", "i8", "f4"])
def test_an_alphabet_applies_to_numbers(kind):
    boards = np.array([numbers(SOLUTION)] * 2, kind) - 1
    boards[1, :2] = 0
    assert statuses(boards, alphabet="012345678") == ["valid", "conflict"]


def test_null_cells_in_nullable_columns_are_blanks():
    cells = [[cell or None for cell in board] for board in (CELLS, numbers(CONFLICT))]
    for boards in (
        pd.DataFrame(cells, dtype="Int8"),
        pd.DataFrame(cells, dtype="uint8[pyarrow]"),
        pa.array(cells, pa.list_(pa.uint8())),
        pa.array(map(rows, cells), pa.list_(pa.list_(pa.int64(), 9), 9)),
        [pd.array(board, "Int64") for board in cells],
        cells,
    ):
        results = validoku.check_many(boards)
        assert (results.status.tolist(), results[0].cells) == (["valid", "conflict"], CELLS)


@pytest.mark.parametrize("kind", [np.uint8, np.float32, bool])
@pytest.mark.parametrize(
    ("classes", "arrange"),
    [
        (9, lambda hot: hot.reshape(-1, 729)),
        (10, lambda hot: hot.reshape(-1, 810)),
        (9, lambda hot: hot),
        (10, lambda hot: hot),
        (9, lambda hot: hot.reshape(-1, 9, 9, 9)),
        (10, lambda hot: hot.reshape(-1, 9, 9, 10)),
        (9, lambda hot: hot.swapaxes(1, 2)),
        (10, lambda hot: hot.swapaxes(1, 2)),
        (10, lambda hot: hot.swapaxes(1, 2).reshape(-1, 10, 9, 9)),
    ],
)
def test_the_hint_for_one_hot_arrays_gives_the_boards(tmp_path, kind, classes, arrange):
    boards = np.array([CELLS] * 3)
    array = arrange(np.eye(10, dtype=kind)[boards][..., -classes:])
    np.save(tmp_path / "hot.npy", array)
    for call in (lambda: validoku.check_many(array), lambda: list(validoku.read(tmp_path / "hot.npy"))):
        with pytest.raises(ValueError, match="one-hot") as caught:
            call()
        recipe = re.search(r" as (.*) does", str(caught.value))[1]
        assert eval(recipe, {"array": array}).reshape(3, 81).tolist() == boards.tolist()


def test_cells_and_first_solutions_are_arrays():
    boards = [PUZZLE, None, rows(numbers(CONFLICT)), DEAD_END, "." * 81] * 3000
    results = validoku.check_many(boards, require="unique")
    assert results.cells[-5:].tolist() == [CELLS, [255] * 81, numbers(CONFLICT), numbers(DEAD_END), [0] * 81]
    assert results.first_solutions[-5:-1].tolist() == [numbers(SOLUTION), [0] * 81, [0] * 81, [0] * 81]
    assert results.first_solutions[-1].tolist() == results[-1].witnesses[0]
    assert validoku.check_many(boards).first_solutions is None
    assert validoku.grade_many([PUZZLE], [f"It is {SOLUTION}."]).cells.tolist() == [numbers(SOLUTION)]
    mixed = validoku.check_many([PUZZLE, rows(solved(4))], require="solvable")
    for name in ("cells", "first_solutions"):
        with pytest.raises(ValueError, match="differ in size"):
            getattr(mixed, name)


class Tensor:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class ArrayLike:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


@pytest.mark.parametrize("wrap", [Tensor, ArrayLike])
def test_array_protocols(wrap):
    boards = np.array([CELLS, numbers(CONFLICT)])
    assert statuses(wrap(boards)) == statuses(map(wrap, boards)) == ["valid", "conflict"]


def test_missing_boards_are_results():
    texts = [None, PUZZLE, None, CONFLICT]
    hidden = pa.array([PUZZLE, PUZZLE, PUZZLE, CONFLICT]).buffers()[1:]
    for boards in (
        [np.nan, PUZZLE, pd.NA, CONFLICT],
        *(pd.Series(texts, dtype=kind) for kind in (object, "string[python]", "string[pyarrow]", "category")),
        pa.array(texts),
        pa.Array.from_buffers(pa.string(), 4, [pa.py_buffer(b"\x0a"), *hidden]),
        pa.array([None, CELLS, None, numbers(CONFLICT)]),
    ):
        assert statuses(boards) == ["malformed", "valid", "malformed", "conflict"]
    for boards in ([None] * 16, [""] * 81, pd.Series([np.nan] * 16), pa.nulls(16), pa.nulls(16, pa.string())):
        assert set(statuses(boards)) == {"malformed"}


def test_the_side_is_learnt_past_missing_boards():
    assert statuses([None] * 600 + [line(solved(4))])[-1] == "valid"


def test_lines_share_a_side_and_grids_need_not():
    small = solved(4)
    boards = [PUZZLE] * 5 + [line(small), small, rows(small), "\n".join(rows(line(small)))]
    assert statuses(boards)[5:] == ["malformed", "malformed", "valid", "valid"]
    assert set(statuses(boards, size="any")) == {"valid"}
    assert validoku.check_many(boards, size="any", require="solved").ok.tolist() == [False] * 5 + [True] * 4
    assert validoku.grade_many(boards, [SOLUTION] * 5 + [small] * 4, size="any").ok.all()
    assert validoku.grade_many([PUZZLE], np.array([small])).status.tolist() == ["unreadable"]


def test_answers_may_write_numbers_where_puzzles_have_letters():
    solution = solved(12)
    forms = [line, rows, lambda cells: str(rows(cells))]
    for spell_puzzle, spell_answer in itertools.product(forms, forms):
        puzzle, answer = spell_puzzle([0, *solution[1:]]), spell_answer(solution)
        results = validoku.grade_many([puzzle] * 2, ["I give up.", answer])
        assert results.ok.tolist() == [report.ok for report in results] == [False, True]
        assert validoku.grade(puzzle, answer).ok


def test_the_largest_side():
    boards = np.array([solved(255)] * 2)
    boards[1, 0] = 256
    assert validoku.check_many(boards).status.tolist() == ["valid", "malformed"]
    assert validoku.grade_many(boards[[0, 0, 1]], boards[[0, 1, 0]]).status.tolist() == [
        "correct",
        "unreadable",
        "bad_puzzle",
    ]
    assert validoku.check_many(boards, require="unique").solutions.tolist() == [-1, -1]


@pytest.mark.parametrize(
    "board",
    [PUZZLE, PUZZLE.encode(), CELLS, rows(CELLS), rows(PUZZLE), rows(list(PUZZLE)), [0] * 81],
    ids=lambda board: repr(board)[:12],
)
def test_one_board_is_no_batch(board):
    for batch in (board, np.array(board)):
        with pytest.raises((TypeError, ValueError), match=r"batch of boards|single board"):
            validoku.check_many(batch)
        with pytest.raises((TypeError, ValueError), match=r"batch of boards|single board"):
            validoku.grade_many(batch, batch)


def test_other_misuse():
    with pytest.raises(ValueError, match="2 puzzles, but 1 answers"):
        validoku.grade_many([PUZZLE] * 2, [SOLUTION])
    with pytest.raises(ValueError, match=r"shape \(N, 3, 27\) holds no boards"):
        validoku.check_many(np.zeros((2, 3, 27)))
    with pytest.raises(TypeError, match="not dict"):
        validoku.check_many({"puzzle": [PUZZLE]})
    with pytest.raises(ValueError, match="threads"):
        validoku.check_many([PUZZLE], threads=0)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("hold", [np.array, lambda rows: pa.array(map(line, rows), pa.string())])
def test_stretches_and_threads_keep_the_order(hold, threads):
    is_sound = np.random.default_rng(1).random(14_000) < 0.5
    boards = hold([CELLS if each else numbers(CONFLICT) for each in is_sound[:700]])
    boards = np.tile(boards, (20, 1)) if hold is np.array else pa.chunked_array([boards] * 20)
    expected = is_sound[:700].tolist() * 20
    assert validoku.check_many(boards, threads=threads).ok.tolist() == expected
    assert validoku.check_many(boards, threads=threads, require="unique").ok.tolist() == expected
    assert validoku.grade_many(boards, [SOLUTION] * 14_000, threads=threads).ok.tolist() == expected


def test_extra_memory_is_bounded():
    boards = np.broadcast_to(np.array(CELLS, np.float32), (200_000, 81))
    tracemalloc.start()
    ok = validoku.check_many(boards, threads=1).ok
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ok.all()
    assert peak < boards.size


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_search_that_has_released_the_gil(threads):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            validoku.check_many(["." * 81] * 2000, max_solutions=10**18, budget=10**18, threads=threads)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("validoku_")]


def test_results_are_a_sequence_of_reports():
    results = validoku.check_many([PUZZLE, CONFLICT, "x"], require="solved")
    assert (len(results), results[-2].index, results[np.int64(1)].status) == (3, 1, "conflict")
    assert results.summary == {
        "boards": 3,
        "valid": 1,
        "conflict": 1,
        "malformed": 1,
        "failed": 3,
        "undecided": 0,
    }
    for position in (3, -4):
        with pytest.raises(IndexError):
            results[position]
    with pytest.raises(TypeError, match=r"ok.all"):
        bool(results)


def test_a_report_never_contradicts_the_results():
    boards = np.array([CELLS])
    results = validoku.check_many(boards)
    boards[0, 1] = 5
    with pytest.raises(RuntimeError, match="changed"):
        results[0]


def test_accuracy_leaves_out_bad_puzzles():
    results = validoku.grade_many([PUZZLE, PUZZLE, CONFLICT], [SOLUTION, "I give up.", SOLUTION])
    assert results.accuracy == results.summary["accuracy"] == 0.5
    assert [results.summary[key] for key in ("pairs", "correct", "unreadable", "bad_puzzle")] == [3, 1, 1, 1]
    assert validoku.grade_many([], []).accuracy is None


def test_to_pandas_keeps_the_index_and_its_types():
    boards = pd.Series([PUZZLE, None, "." * 81], index=["b", "a", "a"])
    for call in (
        lambda part: validoku.grade_many(part.tolist(), part),
        lambda part: validoku.check_many(part),
        lambda part: validoku.check_many(part, max_solutions=10**6, budget=100),
    ):
        frame, empty = call(boards).to_pandas(), call(boards.iloc[:0]).to_pandas()
        assert frame.index.equals(boards.index)
        assert frame.dtypes.equals(empty.dtypes)
    assert frame["status"].tolist() == ["valid", "malformed", "valid"]
    assert frame["solutions"].tolist() == [1, pd.NA, pd.NA]
    assert validoku.check_many(boards, max_solutions=10**6, budget=100).summary["undecided"] == 1


@pytest.mark.parametrize("hold", [iter, np.array, pa.array, pd.Series])
def test_results_pickle(hold):
    for results in (
        validoku.check_many(hold([PUZZLE, CONFLICT]), variant="diagonal", max_solutions=2),
        validoku.grade_many(hold([PUZZLE, CONFLICT]), hold([SOLUTION] * 2)),
    ):
        copy = pickle.loads(pickle.dumps(results))
        assert (list(copy), copy.summary) == (list(results), results.summary)


def test_the_head_is_all_the_first_boards_however_they_are_held():
    whole = numbers(SOLUTION)
    no_nines = [cell % 9 for cell in whole]
    assert statuses([no_nines, SOLUTION, whole]) == ["valid"] * 3
    assert statuses(pa.chunked_array([[no_nines] * 2, [whole]])) == ["valid"] * 3
    chunks = [["." * 16] * 2, [PUZZLE], [PUZZLE], [CONFLICT]]
    assert statuses(pa.chunked_array(chunks)) == ["malformed"] * 2 + ["valid"] * 2 + ["conflict"]
    assert statuses([""] * 1000 + ["." * 16])[-1] == "valid"
    assert statuses([[None] * 255 + ["1"], [None] * 255 + ["G"]]) == ["valid"] * 2


def test_ctrl_c_is_heard_though_waits_restart_as_with_polars():
    script = """if True:
        import os, signal, threading, validoku
        validoku.check_many([])
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.siginterrupt(signal.SIGINT, False)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        validoku.check_many(["." * 81] * 2000, max_solutions=10**12, threads=2)
    """
    assert (
        b"KeyboardInterrupt"
        in subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30).stderr
    )


def test_a_null_cell_of_polars_is_a_blank():
    pl = pytest.importorskip("polars")
    cells = [cell or None for cell in CELLS]
    assert validoku.check(pl.Series(cells)).cells == CELLS
    grid = pl.DataFrame([cells[start : start + 9] for start in range(0, 81, 9)], orient="row")
    assert validoku.check(grid).cells == CELLS
    assert validoku.check_many(pl.DataFrame([cells] * 2, orient="row")).cells.tolist() == [CELLS] * 2


def test_clues_to_blame_are_named_alone_beside_an_unreadable_answer():
    puzzle = np.array([[1, 2, 0, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0]])
    answer = puzzle.copy()
    answer[0, 15] = 77
    message = validoku.grade_many(puzzle, answer, mistakes=True)[0].message
    assert "cannot all stand: r1c1, r1c2, r2c3" in message
