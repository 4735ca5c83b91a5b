"""A linter for Sudoku boards.

A board is valid when no row, column or box repeats a value. It need not be solvable.

A board may be a string or bytes in any text form, a list of rows or of cells, or an array. Among numbers,
0, -1, None and a masked cell are blanks. Nothing wraps or rounds: 257, 0.5, NaN and True are malformed.
It may also be a puzzle of f-puzzles, as a dict, as JSON or as a link, and then brings its rules.

The command's options are keyword arguments: `box=(2, 3)`, `offset=1`, `require="unique"`.
"""

from __future__ import annotations

import os as _os
from operator import index as _index
from typing import TYPE_CHECKING

from . import _native, _options, _reading
from ._errors import ValidokuError
from ._native import candidates_alone as _candidates_alone
from ._native import passes as _passes
from ._native import verdict as _verdict
from ._option_types import BoardOptions, CheckOptions, GradeOptions, ReadOptions
from ._report import Broken, Conflict, Report
from ._report import report_of as _report_of
from ._report import report_with as _report_with
from ._reward import reward

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Unpack

    import numpy as np
    from numpy.typing import NDArray

    from ._results import CheckResults, GradeResults
else:
    # These need NumPy, which takes longer to import than most files take to check.
    def __getattr__(name):
        if name not in ("CheckResults", "GradeResults"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _results

        return getattr(_results, name)


__all__ = [
    "Broken",
    "CheckResults",
    "Conflict",
    "GradeResults",
    "Report",
    "ValidokuError",
    "all_candidates",
    "candidates",
    "canonical",
    "check",
    "check_many",
    "count_solutions",
    "fingerprints",
    "grade",
    "grade_many",
    "is_valid",
    "read",
    "reward",
]
__version__ = _native.VERSION

# The library passes over a kernel that it cannot run. Someone who forces one must hear of that.
if _os.environ.get("VALIDOKU_KERNEL", "") not in ("", _native.KERNEL):
    raise ValueError(f"VALIDOKU_KERNEL: this processor has no kernel {_os.environ['VALIDOKU_KERNEL']!r}")

_BOARDS = _options.Prepared(BoardOptions, _reading.ALONE)
_CHECKS = _options.Prepared(CheckOptions, _reading.ALONE)
_GRADES = _options.Prepared(GradeOptions, _reading.ALONE + _reading.GRADING)
_COMPARISONS = _options.Prepared(GradeOptions, _reading.ALONE + _reading.COMPARING)


def is_valid(board: object, **options: Unpack[CheckOptions]) -> bool:
    """Whether no rule is broken, and the board is what `require` asks for, if that is given.

    Raises ValueError if the board is malformed, and RuntimeError if a search is undecided.
    """
    if (verdict := _passes(_CHECKS, options, board)) is not None:
        return verdict
    report = check(board, **options)
    if report.status == "malformed":
        raise report._error("malformed board: ")
    if report.witnesses is not None and report.solutions is None:
        raise RuntimeError(report.message)
    return report.ok


def check(board: object, **options: Unpack[CheckOptions]) -> Report:
    """The report on one board. Its status is "valid", "conflict" or "malformed"."""
    if verdict := _verdict(_CHECKS, options, board):
        return _report_with(verdict)
    return _reading.report_on(_CHECKS.settings(options), board)


def candidates(board: object, row: int, column: int, **options: Unpack[BoardOptions]) -> list[int]:
    """The values that break no rule in this cell, ascending. Rows and columns count from 1.

    Raises ValueError if the board is malformed, or has no such cell.
    """
    values: list[int] | None = _candidates_alone(_BOARDS, options, board, _index(row), _index(column))
    return values if values is not None else _read_candidates(board, options, row, column)


def all_candidates(board: object, **options: Unpack[BoardOptions]) -> list[list[int]]:
    """What `candidates` gives for each cell, in reading order."""
    return _candidates_alone(_BOARDS, options, board) or _read_candidates(board, options)


def _read_candidates(board: object, options: BoardOptions, *place: int) -> list[Any]:
    reader = _reading.read_alone(_BOARDS.settings(options), board)
    values: list[Any] | None = _native.candidates(reader, *place)
    if values is None:
        raise _report_of(reader, 0)._error("malformed board: ")
    return values


def check_many(
    boards: object,
    *,
    distinct: str | None = None,
    against: object = None,
    threads: int | None = None,
    **options: Unpack[CheckOptions],
) -> CheckResults:
    """Checks a list or other iterable, an array of shape (N, n*n) or (N, n, n), or a pandas or Arrow column.

    A malformed or missing board is a result. By default there is a thread for each processor. An array is not
    copied, so leave it as it is while you take reports from the results.

    With `distinct`, a valid board fails if it repeats an earlier one; with `against`, one of that batch.
    A full board that solves the puzzle before it is a key, and is not compared.
    """
    from ._results import CheckResults

    results = CheckResults(_options.settings_of(options, CheckOptions), threads, boards)
    if against is not None or distinct is not None:
        plain = {name: value for name, value in options.items() if name in BoardOptions.__optional_keys__}
        settings = _options.settings_of(plain, BoardOptions)
        among = results if against is None else CheckResults(settings, threads, against)
        results._find_duplicates(settings.also("distinct", str(distinct or "equivalent").encode()), among)
    return results


def canonical(board: object, **options: Unpack[BoardOptions]) -> list[int]:
    """The cells of the least equivalent board, which are equal just for equivalent boards, in every release.

    Raises ValueError unless the board is valid, and has plain boxes and a side of up to 9.
    """
    if form := _native.canonical_alone(_BOARDS, options, board):
        return list(form)
    settings = _BOARDS.settings(options)
    report = _reading.report_on(settings, board)
    if not report.ok:
        raise report._error("only a valid board has a canonical form: ")
    cells = bytearray(report.cells or ())
    _native.read_cells(_reading.open_alone(settings, board), cells, True)
    return list(cells)


def fingerprints(
    boards: object, *, threads: int | None = None, **options: Unpack[BoardOptions]
) -> NDArray[np.bytes_]:
    """16 bytes for each board of a batch, made from its canonical form. They never change between releases.

    Raises ValueError as `canonical` does, and if the boards differ in size.
    """
    from ._results import CheckResults

    return CheckResults(_options.settings_of(options, BoardOptions), threads, boards)._fingerprints()


def grade(
    puzzle: object, answer: object, *, solution: object = None, **options: Unpack[GradeOptions]
) -> Report:
    """Whether the answer is a solution of the puzzle. In a model's reply or a chat, the last board counts.

    The status is the first that holds of "bad_puzzle", "unreadable", "changed_clue", "conflict", "incomplete"
    and "correct". With a stored `solution` no rules apply, and "mismatch" takes the place of "conflict".
    """
    kind, boards = (
        (_GRADES, (puzzle, answer)) if solution is None else (_COMPARISONS, (puzzle, answer, solution))
    )
    if verdict := _verdict(kind, options, *boards):
        return _report_with(verdict)
    return _reading.report_on(kind.settings(options), *boards)


def grade_many(
    puzzles: object,
    answers: object,
    *,
    solution: object = None,
    threads: int | None = None,
    **options: Unpack[GradeOptions],
) -> GradeResults:
    """Grades batches of equal length, as check_many takes them. They pair up by position.

    Answers of shape (N, K, ...) are K samples for each puzzle, and the summary then has `pass_at`.
    """
    from ._results import GradeResults

    own, solutions = (_reading.GRADING, ()) if solution is None else (_reading.COMPARING, (solution,))
    settings = _options.settings_of(options, GradeOptions, own)
    return GradeResults(settings, threads, puzzles, answers, *solutions)


def count_solutions(
    board: object, limit: int = 2, *, budget: int | None = None, **options: Unpack[BoardOptions]
) -> int:
    """How many solutions the board has, up to `limit`; 0 if it has a conflict.

    Raises ValueError if the board is malformed, and RuntimeError if the budget runs out.
    """
    if not options.keys() <= BoardOptions.__optional_keys__:
        _BOARDS.settings(options)
    limit = limit if type(limit) is int else _options.whole_number("limit", limit)
    keywords: dict[str, Any] = {"max_solutions": limit, "budget": budget, **options}
    if (count := _native.count_alone(_CHECKS, keywords, board)) is not None:
        return count
    report = check(board, **keywords)
    if report.status == "malformed":
        raise report._error("malformed board: ")
    if report.solutions is None:
        raise report._error() if report.code == "too_large" else RuntimeError(report.message)
    return report.solutions


def read(path: str | _os.PathLike[str], **options: Unpack[ReadOptions]) -> Iterator[Report]:
    """A report on each board of a file, with its place. A malformed board keeps its turn.

    Iterating raises OSError if the file cannot be read, and ValueError if it is cut, ambiguous or holds no
    board. The boards before that place come first.
    """
    return _reading.reports_of_file(_os.fsdecode(path), _options.settings_of(options, ReadOptions))
