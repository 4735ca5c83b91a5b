"""A linter for Sudoku boards.

A board is valid when no row, column or box repeats a value. It need not be solvable.

A board may be a string or bytes in any text form, a list of rows or of cells, or an array. Among numbers,
0, -1, None and a masked cell are blanks. Nothing wraps or rounds: 257, 0.5, NaN and True are malformed.

The command's options are keyword arguments: `box=(2, 3)`, `offset=1`, `require="unique"`.
"""

from __future__ import annotations

import os as _os
from typing import TYPE_CHECKING

from . import _boards, _findings, _native, _options
from ._native import quick_status as _quick_status
from ._report import Conflict, Report

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Unpack

    from ._options import BoardOptions, CheckOptions, ReadOptions
    from ._results import CheckResults, GradeResults
else:
    # These need NumPy, which takes longer to import than most files take to check.
    def __getattr__(name):
        if name not in ("CheckResults", "GradeResults"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _results

        return getattr(_results, name)


__all__ = [
    "CheckResults",
    "Conflict",
    "GradeResults",
    "Report",
    "check",
    "check_many",
    "count_solutions",
    "grade",
    "grade_many",
    "is_valid",
    "read",
]
__version__ = _native.VERSION


def is_valid(board: object, **options: Unpack[CheckOptions]) -> bool:
    """Whether no unit repeats a value, and the board is what `require` asks for, if that is given.

    Raises ValueError if the board is malformed, and RuntimeError if a search is undecided.
    """
    if not options and (status := _quick_status(board)) >= 0:
        return status == _findings.VALID
    report = check(board, **options)
    if report.status == "malformed":
        raise ValueError(f"malformed board: {report.message}")
    if report.witnesses is not None and report.solutions is None:
        raise RuntimeError(report.message)
    return report.ok


def check(board: object, **options: Unpack[CheckOptions]) -> Report:
    """The report on one board. Its status is "valid", "conflict" or "malformed"."""
    settings = _options.settings_of(options, _options.CheckOptions)
    return _findings.check_report(_boards.read_board(settings, board), _options.demand_of(options))


def check_many(
    boards: object, *, threads: int | None = None, **options: Unpack[CheckOptions]
) -> CheckResults:
    """Checks a list or other iterable, an array of shape (N, n*n) or (N, n, n), or a pandas or Arrow column.

    A malformed or missing board is a result. By default there is a thread for each processor. An array is not
    copied, so leave it as it is while you take reports from the results.
    """
    from . import _batches

    settings = _options.settings_of(options, _options.CheckOptions)
    return _batches.check_many(boards, settings, _options.demand_of(options), threads)


def grade(puzzle: object, answer: object, **options: Unpack[BoardOptions]) -> Report:
    """Whether the answer is a solution of the puzzle. In a model's reply, the last board counts.

    The status is the first that holds of "bad_puzzle", "unreadable", "changed_clue", "conflict", "incomplete"
    and "correct".
    """
    settings = _options.settings_of(options, _options.BoardOptions)
    clues = _boards.read_board(settings, puzzle)
    return _findings.grade_report(clues, _boards.read_answer(settings, answer, clues))


def grade_many(
    puzzles: object, answers: object, *, threads: int | None = None, **options: Unpack[BoardOptions]
) -> GradeResults:
    """Grades two batches of equal length, as check_many takes them. They pair up by position."""
    from . import _batches

    return _batches.grade_many(
        puzzles, answers, _options.settings_of(options, _options.BoardOptions), threads
    )


def count_solutions(
    board: object, limit: int = 2, *, budget: int | None = None, **options: Unpack[BoardOptions]
) -> int:
    """How many solutions the board has, up to `limit`; 0 if it has a conflict.

    Raises ValueError if the board is malformed, and RuntimeError if the budget runs out.
    """
    limit = _options.positive("limit", limit)
    steps = 0 if budget is None else _options.positive("budget", budget)
    found = _boards.read_board(_options.settings_of(options, _options.BoardOptions), board)
    if isinstance(found, str):
        raise ValueError(f"malformed board: {found}")
    count, _ = _findings.search(*found, limit, steps)
    if count == _native.UNDECIDED:
        raise RuntimeError("the search ran out of steps; try a larger budget")
    return count


def read(path: str | _os.PathLike[str], **options: Unpack[ReadOptions]) -> Iterator[Report]:
    """A report on each board of a file, with its place. A malformed board keeps its turn.

    Iterating raises OSError if the file cannot be read, and ValueError if it is cut, ambiguous or holds no
    board. The boards before that place come first.
    """
    from . import _files

    settings = _options.settings_of(options, _options.ReadOptions)
    return _files.reports(_os.fsdecode(path), settings, _options.demand_of(options))
