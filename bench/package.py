"""package.py FILE RUNS TARGET: measures the Python package on a file of valid one-line boards."""

import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from timing import against

import validoku

SAMPLE = 10_000  # boards for the calls that take one at a time
CELLS = np.arange(81).reshape(9, 9)
UNITS = np.concatenate([CELLS, CELLS.T, CELLS.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)])
UNIT_LISTS: list[list[int]] = UNITS.tolist()
BITS = np.array([0, *(1 << value for value in range(9))], np.uint16)


def check_with_sets(text: str) -> bool:
    for unit in UNIT_LISTS:
        values = [text[cell] for cell in unit if text[cell] not in ".0"]
        if len(set(values)) < len(values):
            return False
    return True


def check_with_masks(board: Any, blank: object, values: dict[Any, int]) -> bool:
    """The textbook's loop, on nine rows."""
    rows, columns, boxes = [0] * 9, [0] * 9, [0] * 9
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            if cell != blank:
                bit, b = values[cell], r // 3 * 3 + c // 3
                if (rows[r] | columns[c] | boxes[b]) & bit:
                    return False
                rows[r] |= bit
                columns[c] |= bit
                boxes[b] |= bit
    return True


def check_with_numpy(boards: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """A unit repeats no value if the sum of its bits is their union. Each piece fits the cache."""
    verdicts = []
    for start in range(0, len(boards), 2048):
        bits = BITS[boards[start : start + 2048].T][UNITS]
        verdicts.append((bits.sum(axis=1, dtype=np.uint16) == np.bitwise_or.reduce(bits, axis=1)).all(axis=0))
    return np.concatenate(verdicts)


def confirm_agreement(boards: NDArray[np.uint8]) -> None:
    """A baseline that checks nothing would look fast."""
    mixed = boards[:SAMPLE].copy()
    mixed[::2, :2] = 1
    texts = ["".join(map(str, board)) for board in mixed.tolist()]
    expected = [position % 2 == 1 for position in range(len(mixed))]
    verdicts = [validoku.check_many(mixed).ok, check_with_numpy(mixed)]
    verdicts += [np.array(list(map(check, texts))) for check in (validoku.is_valid, check_with_sets)]
    if any(found.tolist() != expected for found in verdicts) or not validoku.check_many(boards).ok.all():
        sys.exit("the checkers disagree")


def best_times(jobs: list[Callable[[], object]], runs: int) -> list[float]:
    """The jobs alternate, so that a busy spell on the machine slows them all."""
    rounds = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def measure_shape(name: str, boards: list[Any], loop: Callable[[Any], bool], runs: int) -> None:
    is_valid = validoku.is_valid
    jobs: list[Callable[[], Any]] = [
        lambda: [loop(board) for board in boards],
        lambda: [is_valid(board) for board in boards],
        lambda: validoku.check_many(boards, threads=1).ok,
    ]
    if any(list(job()) != [bool(position % 100) for position in range(len(boards))] for job in jobs):
        sys.exit(f"the checkers disagree on {name}")
    plain, *times = (seconds * 1e9 / len(boards) for seconds in best_times(jobs, runs))
    ratios = (f"{each:6.0f} ns {plain / each:5.1f}x{' MISSED' * (plain / each < 15):7}" for each in times)
    print(f"{name:26}{plain:7.0f} ns {' '.join(ratios)}".rstrip())


def measure_shapes(sample: NDArray[np.uint8], runs: int) -> None:
    """Puzzles with 1% conflicts. The loop gets an array as lists, which is its fastest way."""
    grids = sample.reshape(-1, 9, 9).astype(np.int64)
    grids[::100, 8, 7:] = 1
    strings = [["".join(".123456789"[cell] for cell in row) for row in grid] for grid in grids.tolist()]
    on_numbers = partial(check_with_masks, blank=0, values={value: 1 << value for value in range(1, 10)})
    on_strings = partial(
        check_with_masks, blank=".", values={str(value): 1 << value for value in range(1, 10)}
    )
    shapes: dict[str, tuple[list[Any], Callable[[Any], bool]]] = {
        "lists of lists of strings": ([list(map(list, rows)) for rows in strings], on_strings),
        "the same, made by str(n)": (
            [[[str(cell) if cell else "." for cell in row] for row in grid] for grid in grids.tolist()],
            on_strings,
        ),
        "lists of lists of numbers": (grids.tolist(), on_numbers),
        "row strings": (strings, on_strings),
        "flat tuples": (
            list(map(tuple, grids.reshape(-1, 81).tolist())),
            lambda cells: on_numbers([cells[start : start + 9] for start in range(0, 81, 9)]),
        ),
        "9x9 arrays": (list(grids), lambda grid: on_numbers(grid.tolist())),
    }
    print("\nas fast as a loop with bitmasks (target 15x)")
    print(f"{'loop':>36}{'is_valid':>17}{'check_many':>25}")
    for name, (boards, loop) in shapes.items():
        measure_shape(name, boards, loop, runs)


def measure_reports(texts: list[str], runs: int) -> None:
    results = validoku.check_many(texts, require="solvable", threads=1)
    jobs: dict[str, Callable[[], object]] = {
        "check(text)": lambda: list(map(validoku.check, texts)),
        "check_many(texts)": lambda: validoku.check_many(texts, threads=1),
        "  and its cells": lambda: validoku.check_many(texts, threads=1).cells,
        "  with first_solutions": lambda: (
            validoku.check_many(texts, require="solvable", threads=1).first_solutions
        ),
        "  with a report on each": lambda: list(results),
    }
    print()
    for name, seconds in zip(jobs, best_times(list(jobs.values()), runs), strict=True):
        print(f"{name:34}{seconds * 1e9 / len(texts):9.1f} ns a board")


def main() -> None:
    path, runs, target = Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])
    lines = np.fromfile(path, np.uint8).reshape(-1, 82)[:, :81]
    boards = (np.maximum(lines, ord("0")) - ord("0")).astype(np.uint8)
    texts = [line.tobytes().decode() for line in lines[:SAMPLE]]
    confirm_agreement(boards)

    is_valid = validoku.is_valid
    jobs: dict[str, tuple[Callable[[], object], int]] = {
        "check_many, 1 thread": (lambda: validoku.check_many(boards, threads=1), len(boards)),
        "copying the array": (boards.copy, len(boards)),
        "a NumPy checker": (lambda: check_with_numpy(boards), len(boards)),
        "is_valid(text)": (lambda: [is_valid(text) for text in texts], len(texts)),
        "len(set(text))": (lambda: [len(set(text)) for text in texts], len(texts)),
        "a checker with sets": (lambda: [check_with_sets(text) for text in texts], len(texts)),
    }
    times = best_times([job for job, _ in jobs.values()], runs)
    best = [seconds / count for seconds, (_, count) in zip(times, jobs.values(), strict=True)]
    many, copy, with_numpy, single, distinct, with_sets = best

    print(f"{len(boards):,} uint8 boards, and {len(texts):,} as text, best of {runs} runs")
    for name, seconds in zip(jobs, best, strict=True):
        print(f"{name:34}{seconds * 1e9:9.1f} ns a board")
    print(f"check_many against the copy: {against(many / copy, target, 'x')}")
    print(f"is_valid against len(set(text)): {against(single / distinct, 1, 'x')}")
    print(f"check_many is {with_numpy / many:.0f}x as fast as NumPy, and {with_sets / many:.0f}x as sets")
    print(f"is_valid is {with_sets / single:.0f}x as fast as sets")
    measure_shapes(boards[:SAMPLE], runs)
    measure_reports(texts, runs)


if __name__ == "__main__":
    main()
