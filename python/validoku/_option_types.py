"""Made from src/options/table.h by scripts/option_types.py."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

REPEATED = {"field", "variant", "keep"}
SWITCHES = {"strict", "mistakes", "ignore_marks", "ignore_rules", "explain"}


class BoardOptions(TypedDict, total=False):
    size: int | Literal["any"] | None
    box: tuple[int, int] | str | None
    alphabet: str | None
    blank: str | None
    offset: int | None
    variant: str | Sequence[str] | None
    rules: Any
    ignore_marks: bool
    regions: Any


class SearchOptions(BoardOptions, total=False):
    require: Literal["solved", "solvable", "unique"] | None
    budget: int | None


class CheckOptions(SearchOptions, total=False):
    max_solutions: int | None
    explain: bool


class GradeOptions(SearchOptions, total=False):
    answer_tag: str | None
    answer_offset: int | None
    mistakes: bool


class ReadOptions(CheckOptions, total=False):
    input_format: Literal["text", "csv", "json", "xml", "npy"] | None
    field: str | int | Sequence[str | int] | None
    value_key: str | None
    count_from: Literal[0, 1] | None
    strict: bool
    regions_field: str | int | None
    ignore_rules: bool
    distinct: Literal["exact", "equivalent"] | None
    keep: str | int | Sequence[str | int] | None
