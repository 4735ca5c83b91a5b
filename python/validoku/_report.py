"""What is known of one board, as plain data."""

from __future__ import annotations

from dataclasses import dataclass
from dataclasses import field as member
from typing import Any, NamedTuple, TypeAlias

from . import _drawing

Cell: TypeAlias = tuple[int, int]


class Conflict(NamedTuple):
    """One value that one unit repeats. Units, rows and columns count from 1."""

    unit: str
    number: int
    value: int
    cells: list[Cell]

    def __getitem__(self, key: Any) -> Any:
        """Also by name, as in the command's JSON report."""
        return self._asdict()[key] if isinstance(key, str) else tuple.__getitem__(self, key)


@dataclass(slots=True, kw_only=True, repr=False)
class Report:
    """The verdict on a board or an answer, under the keys of the command's JSON report.

    It is true if `ok` is. What does not apply, or was not asked for, is None. A cell is (row, column),
    counted from 1.
    """

    ok: bool
    status: str
    message: str | None = None
    size: int | None = None
    cells: list[int] | None = None
    blanks: int | None = None
    conflicts: list[Conflict] = member(default_factory=list)
    changed_clues: list[Cell] | None = None

    solutions: int | None = None
    witnesses: list[list[int]] | None = None
    differences: list[Cell] | None = None
    dead_end: dict[str, Any] | None = None
    impossible_clues: list[Cell] | None = None

    file: str | None = None
    line: int | None = None
    column: int | None = None
    index: int | None = None
    field: str | None = None
    kept: dict[str, str | None] | None = None

    _layout: _drawing.Layout | None = member(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"<Report {_drawing.headline(self)}>"

    def __str__(self) -> str:
        return _drawing.as_text(self, self._layout)

    def _repr_html_(self) -> str:
        return _drawing.as_html(self, self._layout)
