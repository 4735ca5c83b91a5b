"""A reward for training a model. No reply's reward depends on another's."""

from __future__ import annotations

import json
import warnings
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sized
from contextlib import suppress
from functools import cache
from typing import Any

from . import _native, _reading
from ._columns import OBJECTS, Column, columns_of_list
from ._errors import ValidokuError
from ._option_types import GradeOptions
from ._options import Pairs, Settings, settings_of
from ._report import report_of

OWN: Pairs = (*_reading.ALONE, *_reading.GRADING, ("answers-as-puzzles", b"true"))
WHOLE = {"correct": 1, "bad_puzzle": float("nan")}  # progress, with no partial credit
OPTIONS = GradeOptions.__optional_keys__ - {"mistakes"}

# ---- Columns ----


def _is_column(name: str, value: Any, count: int) -> bool:
    """A tuple is one value, and so are the two numbers of a box."""
    if (
        isinstance(value, str | bytes | tuple | Mapping)
        or not isinstance(value, Sized)
        or len(value) != count
    ):
        return False
    return name != "box" or not isinstance(next(iter(value), None), int)  # type: ignore[call-overload]


@cache
def _may_state_rules(name: str) -> bool:
    return name not in ("puzzle", "answer") and _native.needs_field(
        settings_of({}, GradeOptions, OWN).native, name
    )


def _rule_keys(name: str, value: Any) -> dict[str, Any]:
    if _may_state_rules(name):
        return {name: value.tolist() if hasattr(value, "tolist") else value}
    members = value.items() if isinstance(value, Mapping) else ()
    return {key: each for member in members for key, each in _rule_keys(str(member[0]), member[1]).items()}


def _is_description(name: str, value: Any) -> bool:
    """Data sets have columns with the names of these options, for words such as "classic" and for prose."""
    if name == "rules":
        return isinstance(value, str) and " " in value and not value.lstrip().startswith("{")
    try:
        return name == "variant" and not settings_of({name: value}, GradeOptions)
    except ValidokuError:
        return True


def _settings_of_row(keywords: dict[str, Any], row: dict[str, Any]) -> tuple[Settings, str]:
    """The second is what else the row may say of its rules, as JSON."""
    options: dict[str, Any] = {}
    others: dict[str, Any] = {}
    for name, value in (keywords | row).items():
        if name in row and (value is None or (isinstance(value, str | float) and str(value) in ("", "nan"))):
            continue
        if name in OPTIONS and not (name in row and _is_description(name, value)):
            options[name] = value
        else:
            others |= _rule_keys(name, value)
    own = OWN if "alphabet" in options else (("size", b"any"), *OWN)
    is_judged = others and not keywords.get("ignore_rules")
    return settings_of(options, GradeOptions, own), json.dumps(others, default=str) if is_judged else ""


def _groups(columns: dict[str, Any], count: int) -> Mapping[tuple[Settings, str], list[int]]:
    """The positions of the pairs that are graded alike."""
    listed = {name: list(value) for name, value in columns.items() if _is_column(name, value, count)}
    keywords = {name: value for name, value in columns.items() if name not in listed}
    rows = {
        name: values
        for name, values in listed.items()
        if name in OPTIONS or _may_state_rules(name) or any(isinstance(each, Mapping) for each in values[:1])
    }
    if not rows:
        return {_settings_of_row(keywords, {}): list(range(count))}
    groups = defaultdict(list)
    for position, row in enumerate(zip(*rows.values(), strict=True)):
        groups[_settings_of_row(keywords, dict(zip(rows, row, strict=True)))].append(position)
    return groups


# ---- Grades ----


def _refuse_other_rules(settings: Settings, position: int, puzzle: object, others: str) -> None:
    _, boards = _reading.rows_of(
        [next(columns_of_list([each], settings.smallest_side)) for each in (puzzle, "")]
    )
    data = others.encode()
    record = Column(1, OBJECTS, data, array("q", [0, len(data)]), holds_boards=False)
    reader = _native.open_reader(settings.native, (1, (*boards, record)))
    _, warning = _native.advance(reader) or (0, "")
    if warning:
        warnings.warn(warning, stacklevel=3)
    if (report := report_of(reader, 0)).code == "other_rules":
        raise report._error(f"puzzle {position}: ")


def _grade_alone(settings: Settings, position: int, puzzle: object, completion: object) -> tuple[bool, float]:
    report = _reading.report_on(settings, puzzle, completion)
    if report.status == "bad_puzzle" or (report.status == "correct" and not report.ok):
        raise report._error(f"puzzle {position} is no fault of the model's: ")
    if report.progress is None:
        raise RuntimeError(f"puzzle {position}: {report.message}")
    return report.ok, report.progress


def reward(
    completions: Iterable[Any], puzzle: Any, *, partial_credit: float = 0.5, **other_columns: Any
) -> list[float]:
    """For each completion, 1 if it solves its puzzle, and otherwise its progress times `partial_credit`.

    A completion is a text or a chat. `puzzle` has one for each, of any sizes, or is one for all. The options
    of `grade` are keywords, or columns: lists with a value for each completion. A column `solution` is left
    alone. Raises ValueError for a bad puzzle, and for a column that states other rules unless `ignore_rules`
    is true.
    """
    import numpy as np

    from ._results import PairResults

    if isinstance(completions, str | bytes):
        raise TypeError("expected a list of completions, not one string")
    completions = list(completions)
    puzzles = [puzzle] * len(completions) if isinstance(puzzle, str | bytes | dict) else list(puzzle)
    if len(puzzles) != len(completions):
        raise ValueError(f"there are {len(puzzles)} puzzles, but {len(completions)} completions")
    ok, progress = np.zeros(len(puzzles), bool), np.full(len(puzzles), np.nan)
    for (settings, others), positions in _groups(other_columns, len(puzzles)).items():
        if others and positions:
            _refuse_other_rules(settings, positions[0], puzzles[positions[0]], others)
        is_all = len(positions) == len(puzzles)
        part = slice(None) if is_all else positions
        measured = settings.also("mistakes", b"true")
        with suppress(ValueError):  # the pair that is to blame is found below
            batches = (each if is_all else [each[i] for i in positions] for each in (puzzles, completions))
            results = PairResults(measured if partial_credit else settings, None, *batches)
            ok[part] = results.ok
            if partial_credit:
                progress[part] = results._measures[:, 0]
            else:  # it takes no search
                progress[part] = np.array([WHOLE.get(name, 0) for name in results._names])[results._codes]
        for i in positions if (np.isnan(progress) | (progress == 1) & ~ok)[part].any() else ():
            ok[i], progress[i] = _grade_alone(measured, i, puzzles[i], completions[i])
    return list(np.where(ok, 1.0, progress * partial_credit).tolist())
