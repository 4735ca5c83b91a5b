"""package.py FILE RUNS TARGET: measures the Python package on a file of valid one-line boards."""

import sys
import timeit
from collections.abc import Callable
from pathlib import Path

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
    # The jobs alternate, so that a busy spell on the machine slows them all.
    rounds = [[timeit.timeit(job, number=1) / count for job, count in jobs.values()] for _ in range(runs)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    many, copy, with_numpy, single, distinct, with_sets = best

    print(f"{len(boards):,} uint8 boards, and {len(texts):,} as text, best of {runs} runs")
    for name, seconds in zip(jobs, best, strict=True):
        print(f"{name:34}{seconds * 1e9:9.1f} ns a board")
    print(f"check_many against the copy: {against(many / copy, target, 'x')}")
    print(f"is_valid against len(set(text)): {against(single / distinct, 1, 'x')}")
    print(f"check_many is {with_numpy / many:.0f}x as fast as NumPy, and {with_sets / many:.0f}x as sets")
    print(f"is_valid is {with_sets / single:.0f}x as fast as sets")


if __name__ == "__main__":
    main()
