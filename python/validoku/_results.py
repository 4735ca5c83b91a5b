"""The verdicts on a batch: arrays first, and a report when one is asked for."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _batches, _native, _reading, _workers
from ._option_types import CheckOptions
from ._options import Settings, settings_of
from ._report import Report, report_of

CELLS_IN_STRETCH, SLOW_STRETCH = 1 << 20, 1024
NO_COUNT, NO_CELL = -1, 255
MEASURES = ("progress", "blank_accuracy", "cell_accuracy", "conflict_count")
DIFFERENT_SIZES = "the boards differ in size, so they make no array; take each from its report"


def _index_of(inputs: tuple[Any, ...]) -> Any:
    return next(
        (each.index for each in inputs if _batches.is_from("pandas", each, "Series", "DataFrame")), None
    )


def _area_of(puzzles: Any, settings: Settings) -> int:
    """Of the first."""
    if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind in "iuf":
        return int(puzzles[0].size)
    [first] = _batches.items_of(puzzles[:1])
    plain = tuple(pair for pair in settings.pairs if pair[0] in ("size", "alphabet", "blank", "offset"))
    try:
        return (
            _reading.report_on(settings_of({}, CheckOptions, plain + _reading.ALONE), first).size or 9
        ) ** 2
    except ValueError:
        return 81


class Results:
    _names: ClassVar[tuple[str, ...]]

    ok: NDArray[np.bool_]
    """For each board, whether it passed all that was asked."""

    def __init__(self, settings: Settings, threads: int | None, *inputs: Any) -> None:
        self._settings, self._threads = settings, threads
        self._index = _index_of(inputs)
        self._batches = self._batches_of([_batches.batch_of(each, settings.smallest_side) for each in inputs])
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
        self._measures = np.empty((count * settings.finds_mistakes, len(MEASURES)))
        self._misfits = self._judge()
        self._counters = self._idle_readers.copy()
        if len(self._counters) > 1:
            self.summary, self._idle_readers[1:] = self.summary, []
        bad = self._names.index("bad_puzzle" if settings.grades else "malformed")
        if count and self._codes[0] == bad and (self._codes == bad).all():
            self._refuse_single_board()

    def _batches_of(self, batches: list[Any]) -> list[Any]:
        return batches

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The counts, under the keys of the command's summary."""
        summary: dict[str, Any] = json.loads(_native.summary(self._settings.native, self._counters))
        del summary["skipped_lines"], summary["complete"], self._counters[1:]
        return summary

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"summary": self.summary, "_idle_readers": [], "_counters": []}

    def _open(self, settings: Settings) -> tuple[_native.Reader, int]:
        """A reader that has read the head, and how many rows that is."""
        head = _reading.rows_of([_batches.head_of(batch, settings.smallest_side) for batch in self._batches])
        reader = _native.open_reader(settings.native, head)
        self._side = _native.read_cells(reader, bytearray()) or self._side
        return reader, head[0]

    def _take_reader(self) -> _native.Reader:
        """One that no other thread is using."""
        try:
            return self._idle_readers.pop()
        except IndexError:
            return self._open(self._settings)[0]

    def _give(self, reader: _native.Reader, start: int, stop: int) -> Iterator[slice]:
        """Gives the reader each part of these boards in turn. A batch is not copied."""
        for rows in _batches.stretch_of(self._batches, start, stop, self._settings.smallest_side):
            _native.supply(reader, rows)
            yield slice(start, start + rows[0])
            start += rows[0]

    def _readings(self, start: int, stop: int) -> Iterator[tuple[_native.Reader, slice]]:
        reader = self._take_reader()
        yield from ((reader, part) for part in self._give(reader, start, stop))
        self._idle_readers.append(reader)

    def _judge(self) -> int:
        """Fills the arrays, and returns how many solutions do not have the usual side."""
        misfits = []

        def job(start: int, stop: int, halt: bytearray) -> None:
            for reader, part in self._readings(start, stop):
                solutions = self._solutions[part], self._first_solutions[part], self._measures[part]
                misfits.append(_native.judge(reader, self._codes[part], self.ok[part], *solutions, halt))

        # Searches differ widely in length, so threads share them in small jobs.
        stretch = self._stretch if not self._settings.searches else SLOW_STRETCH if self._side <= 9 else 1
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
        return np.array(self._names, np.str_)[self._codes].reshape(self.ok.shape)

    @cached_property
    def cells(self) -> NDArray[np.uint8]:
        """A row for each board or answer, with 0 for a blank. That of a malformed one is all 255."""
        return self._cells(False)

    def _cells(self, are_canonical: bool) -> NDArray[np.uint8]:
        cells = np.full((len(self), self._side**2), NO_CELL, np.uint8)

        def job(start: int, stop: int, _: bytearray) -> None:
            for reader, part in self._readings(start, stop):
                if _native.read_cells(reader, cells[part], are_canonical):
                    raise ValueError(DIFFERENT_SIZES)

        _workers.run(job, len(self), SLOW_STRETCH if are_canonical else self._stretch, self._threads)
        return cells.reshape(*self.ok.shape, self._side**2)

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

    def __getitem__(self, position: SupportsIndex | tuple[int, int]) -> Report:
        if isinstance(position, tuple):
            position = np.arange(len(self)).reshape(self.ok.shape)[position].item()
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
        """A data frame of `ok` and `status`, and what a search found, with the input's index."""
        import pandas

        names = [name for name in self._names if name in self.summary]
        status = pandas.Categorical.from_codes(self._codes.astype(np.int8), names)
        frame = pandas.DataFrame({"ok": self.ok.ravel(), "status": status}, index=self._index)
        if self._settings.counts:
            frame["solutions"] = pandas.arrays.IntegerArray(
                self._solutions, self._solutions == NO_COUNT, copy=True
            )
        if self._settings.finds_mistakes:
            frame[list(MEASURES)] = self._measures
        return frame


class CheckResults(Results):
    """What check_many found. `results[i]` is the report on board i."""

    _names = ("valid", "conflict", "malformed")
    _is_identical: NDArray[np.bool_]

    duplicate_of: NDArray[np.intp] | None = None
    """With `distinct` or `against`, the position of the first board that each one repeats, or -1."""

    def _require(self, status: int, role: str) -> None:
        for position in np.flatnonzero(self._codes > status):
            raise self[position]._error(f"board {position}{role}: ")

    def _fingerprints(self) -> NDArray[np.bytes_]:
        """NumPy and Arrow take a zero byte for the end of such a string, so none is left in it."""
        from xxhash import xxh3_128_digest

        self._require(0, " is not valid")
        digests = bytearray().join(map(xxh3_128_digest, self._cells(True)))
        return np.frombuffer(digests.replace(b"\0", b"\1"), "S16")

    def _twins(self, reader: _native.Reader) -> NDArray[np.int64]:
        twins = np.empty((len(self), 2), np.int64)
        for start in range(0, len(self), self._stretch):
            for part in self._give(reader, start, min(start + self._stretch, len(self))):
                _native.find_duplicates(reader, twins[part])
        return twins

    def _find_duplicates(self, settings: Settings, among: CheckResults) -> None:
        """`settings` has `distinct`, and asks for no search."""
        twins, head = np.full((len(self), 2), -1), 0
        if among is not self:
            among._require(1, " of against is malformed")
        if len(self) and len(among):
            owner, head = among._open(settings)
            _native.use_bank(owner, owner, True)
            twins = among._twins(owner)
            if among is not self:
                reader, _ = self._open(settings)
                _native.use_bank(reader, owner, False)
                twins = self._twins(reader)
        self.duplicate_of, self._is_identical = np.maximum(twins[:, 0] - head, -1), twins[:, 1] > 0
        self.ok &= self.duplicate_of < 0
        self.summary |= {"failed": int((~self.ok).sum()), "duplicates": int((self.duplicate_of >= 0).sum())}

    def _reports(self, start: int, stop: int) -> list[Report]:
        reports = super()._reports(start, stop)
        for position, report in enumerate(reports, start):
            if self.duplicate_of is not None and (first := int(self.duplicate_of[position])) >= 0:
                kind = "identical to" if self._is_identical[position] else "a disguised copy of"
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


class PairResults(Results):
    _names = ("correct", "incomplete", "conflict", "changed_clue", "unreadable", "bad_puzzle", "mismatch")


class GradeResults(PairResults):
    """What grade_many found. `results[i]` is the report on answer i.

    With K samples for each of N puzzles, arrays have the shape (N, K), and `results[n, k]` is a report.
    """

    def __init__(self, settings: Settings, threads: int | None, *inputs: Any) -> None:
        super().__init__(settings, threads, *inputs)
        if self._samples:
            self._group(self._samples)

    def _batches_of(self, batches: list[Any]) -> list[Any]:
        puzzles, answers, *solutions = batches
        may_be_samples = len(answers) == len(puzzles) > 0 and not isinstance(answers[0], str)
        self._samples = may_be_samples and _batches.count_samples(answers, _area_of(puzzles, self._settings))
        if not self._samples:
            return batches
        puzzles, *solutions = (_batches.repeated(each, self._samples) for each in (puzzles, *solutions))
        return [puzzles, _batches.flattened(answers), *solutions]

    def _group(self, samples: int) -> None:
        """The library's estimate of pass@k, which is quicker here than with a name for each pair."""
        self.ok, self._index = self.ok.reshape(-1, samples), None
        codes = self._codes.reshape(self.ok.shape)
        wrong = (codes != 0).sum(axis=1)[codes[:, 0] != self._names.index("bad_puzzle")]
        drawn = np.arange(samples)
        all_wrong = ((wrong[:, None] - drawn).clip(0) / (samples - drawn)).cumprod(axis=1)
        if len(wrong):
            self.summary["pass_at"] = {
                str(k): 1 - each for k, each in enumerate(all_wrong.mean(0).tolist(), 1)
            }

    def _measure(self, name: str) -> NDArray[np.float64] | None:
        if not self._settings.finds_mistakes:
            return None
        return self._measures[:, MEASURES.index(name)].reshape(self.ok.shape)

    @property
    def blank_accuracy(self) -> NDArray[np.float64] | None:
        """With `mistakes`, the share of each puzzle's blanks that is right; NaN if bad or undecided."""
        return self._measure("blank_accuracy")

    @property
    def cell_accuracy(self) -> NDArray[np.float64] | None:
        """The same over all cells."""
        return self._measure("cell_accuracy")

    @property
    def progress(self) -> NDArray[np.float64] | None:
        """As `blank_accuracy`, but 0 for an answer that is unreadable or changes a clue."""
        return self._measure("progress")

    @property
    def conflict_count(self) -> NDArray[np.float64] | None:
        """With `mistakes`, each answer's repeats and broken rules; NaN if it has no cells."""
        return self._measure("conflict_count")

    @property
    def accuracy(self) -> float | None:
        """The share of correct answers among those to a sound puzzle; None if there is no such puzzle."""
        accuracy: float | None = self.summary["accuracy"]
        return accuracy
