"""The verdicts on a batch: arrays first, and a report when one is asked for."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._report import Report

NO_COUNT = -1


class Results:
    _names: ClassVar[tuple[str, ...]]

    ok: NDArray[np.bool_]
    """For each board, whether it passed all that was asked."""

    def __init__(
        self, report: Callable[[int], Report], codes: NDArray[np.uint8], ok: NDArray[np.bool_], index: Any
    ) -> None:
        self._report = report
        self._codes = codes
        self._index = index
        self.ok = ok

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """The name of each board's status."""
        return np.array(self._names, np.str_)[self._codes]

    @property
    def summary(self) -> dict[str, Any]:
        """The counts, under the keys of the command's summary."""
        return {name: int(np.count_nonzero(self._codes == code)) for code, name in enumerate(self._names)}

    def __len__(self) -> int:
        return len(self._codes)

    def __bool__(self) -> bool:
        raise TypeError("results are neither true nor false; use results.ok.all() or results.ok.any()")

    def __getitem__(self, position: SupportsIndex) -> Report:
        """Reads the board again, since a batch is not copied."""
        position = operator.index(position)
        if not -len(self) <= position < len(self):
            raise IndexError(f"there is no board {position} among {len(self)}")
        position %= len(self)
        report = self._report(position)
        if report.status != self._names[self._codes[position]]:
            raise RuntimeError(f"board {position} has been changed since it was checked")
        report.index = position
        return report

    def __iter__(self) -> Iterator[Report]:
        return (self[position] for position in range(len(self)))

    def __repr__(self) -> str:
        counts = (f"{key}={value}" for key, value in self.summary.items() if not key.endswith("_share"))
        return f"<{type(self).__name__} {' '.join(counts)}>"

    def to_pandas(self) -> Any:
        """A data frame of `ok` and `status`, and `solutions` after a search, with the input's index."""
        import pandas

        status = pandas.Categorical.from_codes(self._codes.astype(np.int8), list(self._names))
        return pandas.DataFrame({"ok": self.ok, "status": status}, index=self._index)


class CheckResults(Results):
    """What check_many found. `results[i]` is the report on board i."""

    _names = _native.STATUS_NAMES

    solutions: NDArray[np.int64] | None
    """After a search, each board's count up to `max_solutions`, or -1 if it is malformed or undecided."""

    def __init__(
        self,
        report: Callable[[int], Report],
        codes: NDArray[np.uint8],
        ok: NDArray[np.bool_],
        index: Any,
        solutions: NDArray[np.int64] | None,
    ) -> None:
        super().__init__(report, codes, ok, index)
        self.solutions = solutions

    @property
    def summary(self) -> dict[str, Any]:
        counts = super().summary
        failed = len(self) - int(np.count_nonzero(self.ok))
        undecided = 0
        if self.solutions is not None:
            undecided = int(np.count_nonzero(self.solutions == NO_COUNT)) - counts["malformed"]
        return {"boards": len(self), **counts, "failed": failed, "undecided": undecided}

    def to_pandas(self) -> Any:
        frame = super().to_pandas()
        if self.solutions is not None:
            frame["solutions"] = self.solutions
            frame["solutions"] = frame["solutions"].astype("Int64").mask(self.solutions == NO_COUNT)
        return frame


class GradeResults(Results):
    """What grade_many found. `results[i]` is the report on answer i."""

    _names = _native.GRADE_NAMES

    @property
    def accuracy(self) -> float | None:
        """The share of correct answers among those to a sound puzzle; None if there is no such puzzle."""
        counts = super().summary
        gradable = len(self) - counts["bad_puzzle"]
        return counts["correct"] / gradable if gradable else None

    @property
    def summary(self) -> dict[str, Any]:
        counts = super().summary
        shares = {f"{name}_share": count / len(self) if len(self) else None for name, count in counts.items()}
        return {"pairs": len(self), **counts, "accuracy": self.accuracy, **shares}
