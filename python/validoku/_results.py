"""The verdicts on a batch: arrays first, and a report when one is asked for."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _batches, _duplicates, _native, _reading, _workers
from ._errors import ValidokuError
from ._option_types import CheckOptions
from ._options import Settings, settings_of
from ._report import Report, report_of

CELLS_IN_STRETCH = 1 << 20
NO_COUNT, NO_CELL = -1, 255
DIFFERENT_SIZES = "the boards differ in size, so they make no array; take each from its report"


class Results:
    _names: ClassVar[tuple[str, ...]]

    ok: NDArray[np.bool_]
    """For each board, whether it passed all that was asked."""

    summary: dict[str, Any]
    """The counts, under the keys of the command's summary."""

    def __init__(self, settings: Settings, threads: int | None, *inputs: Any) -> None:
        self._settings, self._threads = settings, _workers.thread_count(threads)
        self._index = next(
            (each.index for each in inputs if _batches.is_from("pandas", each, "Series", "DataFrame")), None
        )
        self._batches = [_batches.batch_of(each, settings.smallest_side) for each in inputs]
        self._idle_readers: list[_native.Reader] = []
        count = len(self._batches[0])
        for batch, noun in zip(self._batches[1:], ("answers", "solutions"), strict=False):
            if len(batch) != count:
                raise ValueError(f"there are {count} puzzles, but {len(batch)} {noun}")
        self._side = 9
        if count:
            self._idle_readers.append(self._take_reader())
        self._stretch = CELLS_IN_STRETCH // max(self._side**2, 81)
        self._codes, self.ok = np.empty(count, np.uint8), np.empty(count, np.bool_)
        self._solutions = np.empty(count * settings.counts, np.int64)
        self._first_solutions = np.zeros(
            (0 if settings.grades else len(self._solutions), self._side**2), np.uint8
        )
        self._progress = np.empty(count * settings.finds_mistakes)
        self._misfits = self._judge()
        self.summary = json.loads(_native.summary(settings.native, self._idle_readers))
        del self.summary["skipped_lines"], self.summary["complete"], self._idle_readers[1:]
        if self.summary["bad_puzzle" if settings.grades else "malformed"] == count:
            self._refuse_single_board()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_idle_readers": []}

    def _take_reader(self) -> _native.Reader:
        """One that has read the head, and that no other thread is using."""
        try:
            return self._idle_readers.pop()
        except IndexError:
            heads = [_batches.head_of(batch, self._settings.smallest_side) for batch in self._batches]
        reader = _native.open_reader(self._settings.native, _reading.rows_of(heads))
        self._side = _native.read_cells(reader, bytearray()) or self._side
        return reader

    def _readings(self, start: int, stop: int) -> Iterator[tuple[_native.Reader, slice]]:
        """A reader that has been given each part of these boards in turn. A batch is not copied."""
        reader = self._take_reader()
        for rows in _batches.stretch_of(self._batches, start, stop, self._settings.smallest_side):
            _native.supply(reader, rows)
            yield reader, slice(start, start + rows[0])
            start += rows[0]
        self._idle_readers.append(reader)

    def _judge(self) -> int:
        """Fills the arrays, and returns how many solutions do not have the usual side."""
        misfits = []

        def job(start: int, stop: int, halt: bytearray) -> None:
            for reader, part in self._readings(start, stop):
                solutions = self._solutions[part], self._first_solutions[part], self._progress[part]
                misfits.append(_native.judge(reader, self._codes[part], self.ok[part], *solutions, halt))

        # Searches differ widely in length, so threads share them in small jobs.
        stretch = self._stretch if not self._settings.searches else 512 if self._side <= 9 else 1
        _workers.run(job, len(self), stretch, self._threads)
        return sum(misfits)

    def _refuse_single_board(self) -> None:
        """For a batch with no board in it, which may be the rows or the cells of one."""
        batch = self._batches[0]
        if not 1 < len(batch) <= NO_CELL**2 or (isinstance(batch, np.ndarray) and batch.dtype.kind in "iuf"):
            return
        items = _batches.items_of(batch)
        if all(item is None or isinstance(item, str) for item in items) and not any(items):
            return
        if _reading.report_on(settings_of({}, CheckOptions, _reading.ALONE), items).cells:
            raise ValueError("expected a batch of boards, not one board; for that, call check or grade")

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """The name of each board's status."""
        return np.array(self._names, np.str_)[self._codes]

    @cached_property
    def cells(self) -> NDArray[np.uint8]:
        """A row for each board or answer, with 0 for a blank. That of a malformed one is all 255."""
        cells = np.full((len(self), self._side**2), NO_CELL, np.uint8)
        for start in range(0, len(self), step := self._stretch):
            for reader, part in self._readings(start, min(start + step, len(self))):
                if _native.read_cells(reader, cells[part]):
                    raise ValueError(DIFFERENT_SIZES)
        return cells

    def __len__(self) -> int:
        return len(self._codes)

    def __bool__(self) -> bool:
        raise TypeError("results are neither true nor false; use results.ok.all() or results.ok.any()")

    def _reports(self, start: int, stop: int) -> list[Report]:
        reports: list[Report] = []
        for reader, part in self._readings(start, stop):
            while (first := start + len(reports)) < part.stop and (batch := _native.advance(reader)):
                reports += [
                    report_of(reader, i, file=None, field=None, index=first + i) for i in range(batch[0])
                ]
        for position, report in enumerate(reports, start):
            if report.status != self._names[self._codes[position]]:
                raise RuntimeError(f"board {position} has been changed since it was checked")
        return reports

    def __getitem__(self, position: SupportsIndex) -> Report:
        position = operator.index(position)
        if not -len(self) <= position < len(self):
            raise IndexError(f"there is no board {position} among {len(self)}")
        return self._reports(position % len(self), position % len(self) + 1)[0]

    def __iter__(self) -> Iterator[Report]:
        step = 256 if self._side <= 9 else 1
        for start in range(0, len(self), step):
            yield from self._reports(start, min(start + step, len(self)))

    def __repr__(self) -> str:
        counts = (f"{key}={value}" for key, value in self.summary.items() if not key.endswith("_share"))
        return f"<{type(self).__name__} {' '.join(counts)}>"

    def to_pandas(self) -> Any:
        """A data frame of `ok` and `status`, and any `solutions` or `progress`, with the input's index."""
        import pandas

        names = [name for name in self._names if name in self.summary]
        status = pandas.Categorical.from_codes(self._codes.astype(np.int8), names)
        frame = pandas.DataFrame({"ok": self.ok, "status": status}, index=self._index)
        if self._settings.counts:
            frame["solutions"] = pandas.arrays.IntegerArray(
                self._solutions, self._solutions == NO_COUNT, copy=True
            )
        if self._settings.finds_mistakes:
            frame["progress"] = self._progress
        return frame


class CheckResults(Results):
    """What check_many found. `results[i]` is the report on board i."""

    _names = ("valid", "conflict", "malformed")
    _duplicates_among: CheckResults

    duplicate_of: NDArray[np.intp] | None = None
    """With `distinct` or `against`, the position of the first board that each one repeats, or -1."""

    def _forms(self, distinct: str) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
        """The positions of the valid boards that are not keys, and what those are compared by."""
        valid = _duplicates.without_keys(self.cells, self._codes == 0)
        cells = self.cells[valid]
        return valid, cells if distinct == "exact" else _duplicates.canonical_forms(
            self._settings, cells, self._threads
        )

    def _require(self, status: int, role: str) -> None:
        for position in np.flatnonzero(self._codes > status):
            raise self[position]._error(f"board {position}{role}: ")

    def _fingerprints(self) -> NDArray[np.bytes_]:
        self._require(0, " is not valid")
        return _duplicates.fingerprints_of(
            _duplicates.canonical_forms(self._settings, self.cells.copy(), self._threads)
        )

    def _find_duplicates(self, distinct: str, among: CheckResults) -> None:
        if distinct not in ("exact", "equivalent"):
            message = f"distinct cannot be {distinct!r}; it is one of: exact equivalent"
            raise ValidokuError(message, "usage", "distinct")
        if among is not self:
            among._require(1, " of against is malformed")
        valid, forms = self._forms(distinct)
        positions, others = (valid, forms) if among is self else among._forms(distinct)
        firsts = np.append(positions, _duplicates.NO_DUPLICATE)[_duplicates.first_equals(forms, others)]
        self._duplicates_among, self.duplicate_of = among, np.full(len(self), _duplicates.NO_DUPLICATE)
        self.duplicate_of[valid] = np.where(
            (firsts == valid) & (among is self), _duplicates.NO_DUPLICATE, firsts
        )
        self.ok &= self.duplicate_of < 0
        self.summary |= {"failed": int((~self.ok).sum()), "duplicates": int((self.duplicate_of >= 0).sum())}

    def _reports(self, start: int, stop: int) -> list[Report]:
        reports = super()._reports(start, stop)
        for report, first in zip(
            reports, () if self.duplicate_of is None else self.duplicate_of[start:stop].tolist(), strict=False
        ):
            if first >= 0:
                kind = (
                    "identical to"
                    if self._duplicates_among.cells[first].tolist() == report.cells
                    else "a disguised copy of"
                )
                report.message = "; ".join(filter(None, [report.message, f"{kind} board {first}"]))
                report.code = report.code or "duplicate"
                report.ok, report.duplicate_of = False, {"file": None, "line": None, "index": first}
        return reports

    @property
    def solutions(self) -> NDArray[np.int64] | None:
        """After a search, each board's count up to `max_solutions`, or -1 if it is malformed or undecided."""
        return self._solutions if self._settings.counts else None

    @property
    def first_solutions(self) -> NDArray[np.uint8] | None:
        """After a search, a row for each board with the cells of its first solution; all 0 if it has none."""
        if self._misfits:
            raise ValueError(DIFFERENT_SIZES)
        return self._first_solutions if self._settings.counts else None


class GradeResults(Results):
    """What grade_many found. `results[i]` is the report on answer i."""

    _names = ("correct", "incomplete", "conflict", "changed_clue", "unreadable", "bad_puzzle", "mismatch")

    @property
    def progress(self) -> NDArray[np.float64] | None:
        """With `mistakes`, each answer's progress from 0 to 1; NaN for a bad puzzle, or if undecided."""
        return self._progress if self._settings.finds_mistakes else None

    @property
    def accuracy(self) -> float | None:
        """The share of correct answers among those to a sound puzzle; None if there is no such puzzle."""
        accuracy: float | None = self.summary["accuracy"]
        return accuracy
