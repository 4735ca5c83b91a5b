"""What is known of one board, as plain data."""

from __future__ import annotations

import json
from dataclasses import dataclass
from dataclasses import field as member
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._errors import ValidokuError

Cell: TypeAlias = tuple[int, int]

_TEXT, _HTML = (_native.options((("format", form),)) for form in (b"text", b"html"))


class Conflict(NamedTuple):
    """One value that one unit repeats. Units, rows and columns count from 1."""

    unit: str
    number: int
    value: int
    cells: list[Cell]

    def __getitem__(self, key: Any) -> Any:
        """Also by name, as in the command's JSON report."""
        return self._asdict()[key] if isinstance(key, str) else tuple.__getitem__(self, key)


class Broken(NamedTuple):
    """A rule beyond units that the board breaks, under its name in f-puzzles."""

    rule: str
    cells: list[Cell]

    def __getitem__(self, key: Any) -> Any:
        """Also by name, as in the command's JSON report."""
        return self._asdict()[key] if isinstance(key, str) else tuple.__getitem__(self, key)


class _Deferred:
    """Most callers look only at `ok` or `status`, so the other members are made when one is first read."""

    __slots__ = ("_rest",)
    _rest: _native.Verdict | Report

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in Report.__slots__:
                raise AttributeError(f"'Report' object has no attribute {name!r}", name=name, obj=self)
            if isinstance(rest := self._rest, tuple):
                *_, options, known = rest
                finding = _native.explain(options, known) if isinstance(known, bytes) else known
                rest = self._rest = _report_in(*finding, file=None, index=None, field=None)
            setattr(self, name, value := getattr(rest, name))
            return value


@dataclass(slots=True, kw_only=True, repr=False)
class Report(_Deferred):
    """The verdict on a board or an answer, under the keys of the command's JSON report.

    It is true if `ok` is. What does not apply, or was not asked for, is None. A cell is (row, column),
    counted from 1.
    """

    ok: bool
    status: str
    message: str | None = None
    code: str | None = None
    option: str | None = None
    size: int | None = None
    cells: list[int] | None = None
    blanks: int | None = None
    conflicts: list[Conflict] = member(default_factory=list)
    broken: list[Broken] = member(default_factory=list)
    rules: list[str] | None = None
    not_applied: list[str] | None = None
    changed_clues: list[Cell] | None = None
    mistakes: list[Cell] | None = None
    progress: float | None = None
    blank_accuracy: float | None = None
    cell_accuracy: float | None = None
    conflict_count: int | None = None

    solutions: int | None = None
    witnesses: list[list[int]] | None = None
    differences: list[Cell] | None = None
    dead_end: dict[str, Any] | None = None
    impossible_clues: list[Cell] | None = None

    duplicate_of: dict[str, Any] | None = None

    file: str | None = None
    line: int | None = None
    column: int | None = None
    index: int | None = None
    field: str | None = None
    kept: dict[str, str | None] | None = None

    _sketch: str = member(default="", compare=False)

    def __bool__(self) -> bool:
        return self.ok

    def _error(self, lead: str = "") -> ValidokuError:
        return ValidokuError(f"{lead}{self.message}", self.code, self.option)

    def _headline(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        status = None if self.status == "valid" and self.message else self.status  # "valid, but ..."
        text = ": ".join(part for part in (place, self.field, status, self.message) if part)
        return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)

    def __repr__(self) -> str:
        return f"<Report {self._headline()}>"

    def __str__(self) -> str:
        return "\n".join([self._headline(), *filter(None, _native.draw(_TEXT, self._sketch).split("\n"))])

    def _repr_html_(self) -> str:
        # The classes keep a notebook from typesetting what stands between two dollar signs.
        headline, drawing = escape(self._headline()), _native.draw(_HTML, self._sketch)
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{headline}</p>{drawing}</div>'


def _cells(places: list[list[int]]) -> list[Cell]:
    return [(row, column) for row, column in places]


def report_of(reader: _native.Reader, position: int, **place: Any) -> Report:
    """On a board of the reader's batch. `place` overrides what the library knows of that."""
    return _report_in(*_native.finding(reader, position), **place)


def report_with(verdict: _native.Verdict) -> Report:
    report = object.__new__(Report)
    report.ok, report.status, _, _ = report._rest = verdict  # type: ignore[misc]  # its base has the slot
    return report


def _report_in(line: str, sketch: str, **place: Any) -> Report:
    facts = json.loads(line)
    facts["conflicts"] = [Conflict(**each | {"cells": _cells(each["cells"])}) for each in facts["conflicts"]]
    facts["broken"] = [Broken(each["rule"], _cells(each["cells"])) for each in facts["broken"]]
    for key in ("changed_clues", "mistakes", "differences", "impossible_clues"):
        if facts.get(key):
            facts[key] = _cells(facts[key])
    if "cell" in (facts.get("dead_end") or ()):
        facts["dead_end"]["cell"] = tuple(facts["dead_end"]["cell"])
    return Report(**facts | place, _sketch=sketch)
