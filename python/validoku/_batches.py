"""Checks and grades batches. Boards of the usual side go to the C library together, and the rest alone."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _native, _workers
from ._boards import LARGEST_SIDE, Board, answer_dialect, read_answer, read_board, side_of
from ._columns import Column, NumberArray, column_of, index_of
from ._findings import LARGEST_SEARCH_SIDE, MALFORMED, VALID, check_report, grade_report
from ._options import Demand, Settings
from ._report import Report
from ._results import NO_COUNT, CheckResults, GradeResults

CELLS_IN_STRETCH = 1 << 19
CORRECT, UNREADABLE, BAD_PUZZLE = map(_native.GRADE_NAMES.index, ("correct", "unreadable", "bad_puzzle"))


class Batch:
    """A column and its dialect, which does not pickle and is learnt again."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.settings = column.settings
        self.dialect = column.learn()
        self.side = side_of(self.dialect)
        self.stretch = CELLS_IN_STRETCH // max(self.side**2, 81)

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self.column,)

    def board(self, position: int) -> Board:
        return read_board(self.settings, self.column.item(position), self.dialect)

    def strangers(self, sides: Any) -> list[int]:
        """The positions of the boards that have another side."""
        return [] if sides is None else list(np.flatnonzero((sides != 0) & (sides != self.side)).tolist())

    def refuse_single_board(self) -> None:
        """For a batch with no board in it, which may be the rows or the cells of one."""
        if isinstance(self.column, NumberArray) or not 1 < len(self.column) <= LARGEST_SIDE**2:
            return
        items = self.column.items(0, len(self.column))
        if all(item is None or isinstance(item, str) for item in items) and not any(items):
            return
        if not isinstance(read_board(self.settings, items), str):
            raise ValueError("expected a batch of boards, not one board; for that, call check or grade")


class Checker:
    def __init__(self, boards: Batch, demand: Demand) -> None:
        self.boards = boards
        self.demand = demand

    def report(self, position: int) -> Report:
        return check_report(self.boards.board(position), self.demand)

    def _search(self, dialect: _native.Dialect, cells: Any, valid: Any, halt: bytearray) -> Any:
        if side_of(dialect) > LARGEST_SEARCH_SIDE:
            return np.where(valid, NO_COUNT, 0)
        counts = np.empty(len(cells), np.uint64)
        limit, budget = self.demand.limit, self.demand.budget
        _native.count_solutions(dialect, cells, limit, budget, halt, counts, None)
        return np.where(counts == np.uint64(_native.UNDECIDED), NO_COUNT, counts.view(np.int64))

    def run(self, threads: int, index: Any) -> CheckResults:
        boards, demand, count = self.boards, self.demand, len(self.boards.column)
        statuses, ok = np.empty(count, np.uint8), np.empty(count, np.bool_)
        solutions = np.zeros(count if demand.limit else 0, np.int64)

        def judge(dialect: _native.Dialect, cells: Any, sides: Any, part: slice, halt: bytearray) -> None:
            _native.check(dialect, cells, statuses[part])
            if sides is not None:
                statuses[part][sides == 0] = MALFORMED
            np.equal(statuses[part], VALID, out=ok[part])
            if demand.limit:
                solutions[part] = self._search(dialect, cells, ok[part], halt)
                solutions[part][statuses[part] == MALFORMED] = NO_COUNT
                ok[part] &= solutions[part] != NO_COUNT
            if demand.require:
                blanks = (cells == 0).sum(axis=1) if demand.require == "solved" else None
                ok[part] &= demand.is_met(blanks, solutions[part])

        def job(start: int, stop: int, halt: bytearray) -> None:
            cells, sides = boards.column.rows(boards.dialect, start, stop, False)
            judge(boards.dialect, cells, sides, slice(start, stop), halt)
            for position in (start + i for i in boards.strangers(sides)):
                board = boards.board(position)
                if not isinstance(board, str):
                    row = np.frombuffer(board[1], np.uint8).reshape(1, -1)
                    judge(board[0], row, None, slice(position, position + 1), halt)

        # Searches differ widely in length, so threads share them in small lots.
        stretch = boards.stretch if not demand.limit else 512 if boards.side <= 9 else 1
        _workers.run(job, count, stretch, threads)
        if count and statuses[0] == MALFORMED and (statuses == MALFORMED).all():
            boards.refuse_single_board()
        return CheckResults(self.report, statuses, ok, index, solutions if demand.limit else None)


class Grader:
    def __init__(self, puzzles: Batch, answers: Column) -> None:
        self.puzzles = puzzles
        self.answers = answers
        texts = (answer for answer in answers.head() if isinstance(answer, bytes))
        self.dialect = answer_dialect(puzzles.settings, puzzles.dialect, texts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grader, (self.puzzles, self.answers)

    def report(self, position: int) -> Report:
        puzzle = self.puzzles.board(position)
        answer = read_answer(self.puzzles.settings, self.answers.item(position), puzzle, self.dialect)
        return grade_report(puzzle, answer)

    def run(self, threads: int, index: Any) -> GradeResults:
        puzzles, count = self.puzzles, len(self.answers)
        grades = np.empty(count, np.uint8)

        def job(start: int, stop: int, _halt: bytearray) -> None:
            clues, puzzle_sides = puzzles.column.rows(puzzles.dialect, start, stop, False)
            cells, answer_sides = self.answers.rows(self.dialect, start, stop, True)
            part = grades[start:stop]
            _native.grade(puzzles.dialect, clues, cells, part)
            # At the largest side, the cells of a malformed board are values.
            if answer_sides is not None:
                part[(answer_sides != puzzles.side) & (part != BAD_PUZZLE)] = UNREADABLE
            if puzzle_sides is not None:
                part[puzzle_sides == 0] = BAD_PUZZLE
            for i in puzzles.strangers(puzzle_sides):
                part[i] = _native.GRADE_NAMES.index(self.report(start + i).status)

        _workers.run(job, count, puzzles.stretch, threads)
        if count and (grades == BAD_PUZZLE).all():
            puzzles.refuse_single_board()
        return GradeResults(self.report, grades, grades == CORRECT, index)


def check_many(boards: Any, settings: Settings, demand: Demand, threads: int | None) -> CheckResults:
    checker = Checker(Batch(column_of(settings, boards)), demand)
    return checker.run(_workers.thread_count(threads), index_of(boards))


def grade_many(puzzles: Any, answers: Any, settings: Settings, threads: int | None) -> GradeResults:
    first, second = column_of(settings, puzzles), column_of(settings, answers)
    if len(first) != len(second):
        raise ValueError(f"there are {len(first)} puzzles, but {len(second)} answers")
    index = index_of(puzzles)
    grader = Grader(Batch(first), second)
    return grader.run(_workers.thread_count(threads), index_of(answers) if index is None else index)
