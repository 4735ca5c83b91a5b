"""A reward for training a model. Each pair is graded alone, so no reply's reward depends on another's."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import repeat
from typing import Any

from . import _reading
from ._option_types import GradeOptions
from ._options import settings_of


def _reward_of(position: int, puzzle: object, completion: object, tag: str | None) -> float:
    settings = settings_of(
        {"mistakes": True, "answer_tag": tag}, GradeOptions, _reading.ALONE + _reading.GRADING
    )
    try:
        report = _reading.report_on(settings, puzzle, completion)
    except ValueError:  # unless it is the puzzle that is refused, the reply's symbols are ambiguous
        report = _reading.report_on(settings, puzzle, "")
    if report.status == "bad_puzzle":
        raise report._error(f"puzzle {position} is no fault of the model's: ")
    if report.progress is None:
        raise RuntimeError(f"puzzle {position}: {report.message}")
    return 1.0 if report.status == "correct" else report.progress / 2


def reward(completions: Iterable[Any], puzzle: Any, **other_columns: Any) -> list[float]:
    """For each completion, 1 if it solves its puzzle, and otherwise half of its progress.

    A completion is a text or a chat. `puzzle` has one for each, of any sizes, or is one for all. Of the
    other columns only `answer_tag` counts: a name, or one for each. Raises ValueError for a bad puzzle.
    """
    if isinstance(completions, str | bytes):
        raise TypeError("expected a list of completions, not one string")
    completions = list(completions)
    puzzles = [puzzle] * len(completions) if isinstance(puzzle, str | bytes | dict) else list(puzzle)
    if len(puzzles) != len(completions):
        raise ValueError(f"there are {len(puzzles)} puzzles, but {len(completions)} completions")
    tag = other_columns.get("answer_tag")
    tags = repeat(tag, len(puzzles)) if tag is None or isinstance(tag, str) else tag
    return [_reward_of(i, *each) for i, each in enumerate(zip(puzzles, completions, tags, strict=True))]
