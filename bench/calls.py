"""calls.py RUNS: times each call of the Python package, on one board and on many."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from package import BITS, UNITS, best_times
from timing import against

import validoku as v

Job = Callable[[], object]

BOARDS = 768


def grade_with_numpy(puzzles: NDArray[np.int64], answers: NDArray[np.int64]) -> Any:
    """The rule check that training loops have: each unit, once sorted, is 1 to 9."""
    keeps_clues = ((puzzles == 0) | (puzzles == answers)).all(axis=1)
    return keeps_clues & (np.sort(answers[:, UNITS]) == np.arange(1, 10)).all(axis=(1, 2))


def grade_with_bits(puzzles: NDArray[np.int64], answers: NDArray[np.int64]) -> Any:
    """The fastest NumPy that we found. It takes on trust that each number is 0 to 9."""
    keeps_clues = ((puzzles == 0) | (puzzles == answers)).all(axis=1)
    return keeps_clues & (np.bitwise_or.reduce(BITS[answers.T][UNITS], axis=1) == 511).all(axis=0)


def make_pairs(side: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Puzzles with a third of their cells, and their solutions. Only the values' names differ among those."""
    random = np.random.default_rng(side)
    solution = v.check([0] * side**2, max_solutions=1).witnesses[0]  # type: ignore[index]
    solutions = np.array([random.permutation(side)[np.array(solution) - 1] + 1 for _ in range(BOARDS)])
    return solutions * (random.random(solutions.shape) < 0.35), solutions


def texts_of(boards: NDArray[np.int64]) -> list[str]:
    return ["".join(".123456789ABCDEFG"[cell] for cell in board) for board in boards.tolist()]


def show(name: str, job: Job, baseline: Job, most: float | None = None, count: int = BOARDS) -> None:
    ours, theirs = best_times([job, baseline], 8 * int(sys.argv[1]))
    ratio = against(ours / theirs, most, "x") if most else f"{ours / theirs:.2f}x"
    print(f"{name:52}{ours * 1e9 / count:9.0f} ns   {ratio}", flush=True)


def each(call: str, *columns: list[Any]) -> Job:
    """A loop with the call written out, as `partial` would add its own time to that of keywords."""
    job: Job = eval(
        f"lambda: [{call} for a, b in rows]",
        {**vars(v), "rows": list(zip(columns[0], columns[-1], strict=True))},
    )
    return job


def measure_single_calls() -> None:
    puzzles, solutions = map(texts_of, make_pairs(9))
    plain = each("is_valid(a)", puzzles)
    print("\nOne board a call, against the time of is_valid on a 9x9 text")
    for variant in ("diagonal", "antiknight", "nonconsecutive"):
        solution = v.check([0] * 81, variant=variant, max_solutions=1).witnesses[0]  # type: ignore[index]
        boards = texts_of(np.array(solution) * (make_pairs(9)[0] > 0))
        show(call := f"is_valid(a, variant={variant!r})", each(call, boards), plain, 4)
    for side, most in ((6, 4), (16, 8)):
        show(f"is_valid(a), {side}x{side}", each("is_valid(a)", texts_of(make_pairs(side)[0])), plain, most)
    for call, limit in {
        "is_valid(a)": None,
        "candidates(a, 5, 5)": 4,
        "candidates(a, 5, 5, box='none')": 4,
        "all_candidates(a)": None,
        "all_candidates(a, box='none')": None,
        "check(a)": 10,
        "check(a, size=9)": 10,
        "check(a).cells": None,
        "grade(a, b)": 12,
        "grade(a, b, solution=b)": 12,
        "grade(a, a, mistakes=True)": None,
        "count_solutions(a)": None,
        "count_solutions(a, 2, size=9)": None,
        "canonical(a)": None,
        "canonical(a, size=9)": None,
    }.items():
        show(call, each(call, puzzles, solutions), plain, limit)


def measure_batches() -> None:
    puzzles, solutions = make_pairs(9)
    answers = solutions.copy()
    answers[::10, 0] = answers[::10, 1]
    for count, most in ((64, 1), (BOARDS, 0.4)):
        pairs = puzzles[:count], answers[:count]
        texts = texts_of(pairs[0]), texts_of(pairs[1])
        grades, with_numpy = partial(v.grade_many, *pairs), partial(grade_with_numpy, *pairs)
        if any((grades().ok != check(*pairs)).any() for check in (grade_with_numpy, grade_with_bits)):
            sys.exit("the graders disagree")
        print(f"\n{count} boards a call, in int64 arrays, against the time of NumPy's rule check")
        show("grade_many", grades, with_numpy, most, count)
        show("  against NumPy with bitmasks", grades, partial(grade_with_bits, *pairs), most, count)
        show("check_many", partial(v.check_many, pairs[1]), with_numpy, None, count)
        show("check_many, box='none'", partial(v.check_many, pairs[1], box="none"), with_numpy, None, count)
        show("fingerprints", partial(v.fingerprints, pairs[0]), with_numpy, None, count)
        show("fingerprints, size=9", partial(v.fingerprints, pairs[0], size=9), with_numpy, None, count)
        print("and against that of grade_many")
        show("grade_many, solution=", partial(grades, solution=solutions[:count]), grades, 2, count)
        rewards, on_texts = partial(v.reward, texts[1], texts[0]), partial(v.grade_many, *texts)
        show("reward, on texts", rewards, on_texts, 2, count)
        show("  against mistakes=True", rewards, partial(on_texts, mistakes=True), 2, count)
        show("reward, partial_credit=0, on texts", partial(rewards, partial_credit=0), on_texts, 2, count)


def measure_reading() -> None:
    texts = texts_of(make_pairs(9)[0])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        path.write_text("\n".join(texts))
        reports = each("check(a).cells", texts)
        print("\nA file, against the time of check(a).cells on each board")
        show("read", lambda: list(v.read(path)), reports)
        show("read, box='none'", lambda: list(v.read(path, box="none")), reports)


if __name__ == "__main__":
    measure_single_calls()
    measure_batches()
    measure_reading()
