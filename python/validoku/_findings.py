"""Makes the report on one board or one pair, with the cause in the command's words."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from . import _native
from ._boards import Board
from ._drawing import Layout
from ._options import Demand
from ._report import Cell, Conflict, Report

VALID, CONFLICT, MALFORMED = map(_native.STATUS_NAMES.index, ("valid", "conflict", "malformed"))
LARGEST_SEARCH_SIDE = 64
CONFLICTS_IN_MESSAGE = 3
CELLS_IN_MESSAGE = 6


def status_of(dialect: _native.Dialect, cells: bytes) -> int:
    status = bytearray(1)
    _native.check(dialect, cells, status)
    return status[0]


def search(dialect: _native.Dialect, cells: bytes, limit: int, budget: int) -> tuple[int, list[list[int]]]:
    """The count, which may be UNDECIDED, and the witnesses."""
    counts, room = array("Q", [0]), bytearray(2 * len(cells))
    _native.count_solutions(dialect, cells, limit, budget, bytearray(1), counts, room)
    witnesses = [list(room[: len(cells)]), list(room[len(cells) :])]
    return counts[0], [] if counts[0] == _native.UNDECIDED else witnesses[: counts[0]]


def _places(cells: Iterable[int], side: int) -> list[Cell]:
    return [(cell // side + 1, cell % side + 1) for cell in cells]


def _name(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _first_few(items: list[str], most: int = CELLS_IN_MESSAGE, joint: str = ", ") -> str:
    return joint.join(items[:most] + ([f"and {len(items) - most} more"] if len(items) > most else []))


def _blanks_left(cells: bytes, side: int) -> str:
    blanks, first = cells.count(0), _name(_places([cells.index(0)], side)[0])
    return f"{_count(blanks, 'blank')} left, {'the first at' if blanks > 1 else 'at'} {first}"


def _validity(board: Board) -> Report:
    if isinstance(board, str):
        return Report(ok=False, status="malformed", message=board)
    dialect, cells = board
    side, box, symbols = _native.describe(dialect)
    status = status_of(dialect, cells)
    report = Report(
        ok=status == VALID,
        status=_native.STATUS_NAMES[status],
        size=side,
        cells=list(cells),
        blanks=cells.count(0),
        _layout=Layout(box, symbols, _native.regions(dialect)),
    )
    if status == CONFLICT:
        report.conflicts = [
            Conflict(unit, number, value, _places(where, side))
            for unit, number, value, where in _native.conflicts(dialect, cells)
        ]
        repeats = [
            f"{symbols[value - 1]} is repeated in {unit} {number} ({', '.join(map(_name, where))})"
            for unit, number, value, where in report.conflicts
        ]
        report.message = _first_few(repeats, CONFLICTS_IN_MESSAGE, "; ")
    return report


def _explain_no_solution(report: Report, dialect: _native.Dialect, cells: bytes, demand: Demand) -> str:
    side, _, symbols = _native.describe(dialect)
    if demand.explain and (clues := _native.explain(dialect, cells, demand.budget)) is not None:
        report.impossible_clues = _places((cell for cell, clue in enumerate(clues) if clue), side)
    dead_end = _native.dead_end(dialect, cells)
    if dead_end is None:
        return "it has no solution" + ("" if demand.explain else "; explain=True finds the clues to blame")
    if isinstance(dead_end, int):
        report.dead_end = {"cell": _places([dead_end], side)[0]}
        return f"it has no solution: no value can go in {_name(report.dead_end['cell'])}"
    unit, number, value = dead_end
    report.dead_end = {"unit": unit, "number": number, "value": value}
    return f"it has no solution: {symbols[value - 1]} has no place in {unit} {number}"


def _add_search(report: Report, dialect: _native.Dialect, cells: bytes, demand: Demand) -> str:
    """Returns what was found, in words."""
    side, report.solutions = report.size or 0, None
    if side > LARGEST_SEARCH_SIDE:
        return f"a side of {side} is too large to search; the limit is {LARGEST_SEARCH_SIDE}"
    count, report.witnesses = search(dialect, cells, demand.limit, demand.budget)
    if count == _native.UNDECIDED:
        return "the search ran out of steps; try a larger budget"
    report.solutions = count
    if count == 0:
        return _explain_no_solution(report, dialect, cells, demand)
    words = f"it has {'at least' if count == demand.limit else 'exactly'} {_count(count, 'solution')}"
    if count == 1:
        return words
    first, second = report.witnesses
    report.differences = _places((i for i in range(len(cells)) if first[i] != second[i]), side)
    names = [_name(cell) for cell in report.differences]
    return f"{words}; two differ in {_count(len(names), 'cell')} ({_first_few(names)})"


def check_report(board: Board, demand: Demand) -> Report:
    report = _validity(board)
    if demand.limit:
        report.solutions = None if isinstance(board, str) else 0
        report.witnesses, report.differences = [], []
    if isinstance(board, str) or not report.ok:
        return report
    found = _add_search(report, *board, demand) if demand.limit else ""
    is_decided = not demand.limit or report.solutions is not None
    report.ok = is_decided and demand.is_met(report.blanks, report.solutions)
    if is_decided and not report.ok and demand.require == "solved":
        found = f"not solved: {_blanks_left(board[1], report.size or 0)}"
    if not report.ok:
        report.message = f"valid, but {found}"
    return report


def _compare(report: Report, dialect: _native.Dialect, puzzle: bytes, answer: bytes) -> None:
    side, _, symbols = _native.describe(dialect)
    grade = bytearray(1)
    _native.grade(dialect, puzzle, answer, grade)
    report.status = _native.GRADE_NAMES[grade[0]]
    changed = _native.changed_clues(dialect, puzzle, answer)
    report.changed_clues = _places(changed, side)
    causes = [report.message] if report.message else []
    if changed:
        names = ("blank", *symbols)
        changes = [
            f"{_name(place)} from {names[puzzle[cell]]} to {names[answer[cell]]}"
            for cell, place in zip(changed, report.changed_clues, strict=True)
        ]
        cause = f"{_count(len(changed), 'clue')} changed: {_first_few(changes)}"
        if 0 in answer and 0 not in puzzle:
            cause += "; the puzzle is full and the answer has blanks: are the two swapped?"
        causes.insert(0, cause)
    elif report.status == "incomplete":
        causes.append(_blanks_left(answer, side))
    report.message = "; ".join(causes) or None


def grade_report(puzzle: Board, answer: Board) -> Report:
    report = _validity(answer)
    report.status, report.changed_clues = "unreadable", []
    if isinstance(puzzle, str):
        report.status, report.message = "bad_puzzle", f"the puzzle is malformed: {puzzle}"
    else:
        if not isinstance(answer, str):
            _compare(report, *puzzle, answer[1])
        if status_of(*puzzle) != VALID:
            report.status = "bad_puzzle"
            report.message = f"the puzzle has a conflict: {_validity(puzzle).message}"
    report.ok = report.status == "correct"
    return report
