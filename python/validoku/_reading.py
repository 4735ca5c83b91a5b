"""Opens the library's readers: on one board or pair, and on a file."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Sequence

from . import _native, _other_files
from ._columns import Column, Rows, columns_of_list
from ._errors import in_file
from ._options import Pairs, Settings
from ._report import Report, report_of

ALONE: Pairs = (("alone", b"true"),)
GRADING: Pairs = (("grade", b"records"), ("puzzle", b"puzzle"), ("answer", b"answer"))
COMPARING: Pairs = (*GRADING, ("solution", b"solution"))


def rows_of(columns: Sequence[Column]) -> Rows:
    """Of a column of boards; or one of puzzles, one of answers, and perhaps one of solutions."""
    if len(columns) == 1:
        return columns[0].rows, tuple(columns)
    named = zip(columns, ("puzzle", "answer", "solution"), strict=False)
    # Plain tuples, as `_replace` is slow for a small batch. The name is the last member but one.
    return min([column.rows for column in columns]), tuple(
        [(*column[:-2], name, True) for column, name in named]
    )


def open_alone(settings: Settings, *boards: object) -> _native.Reader:
    columns = [next(columns_of_list([board], settings.smallest_side)) for board in boards]
    return _native.open_reader(settings.native, rows_of(columns))


def read_alone(settings: Settings, *boards: object) -> _native.Reader:
    reader = open_alone(settings, *boards)
    _native.advance(reader)
    return reader


def report_on(settings: Settings, *boards: object) -> Report:
    return report_of(read_alone(settings, *boards), 0, file=None, index=None, field=None)


def _reports_of_input(name: bytes, settings: Settings, may_be_other: bool) -> Iterator[Report]:
    path = os.fsdecode(name)
    try:
        source = _other_files.open_source(name, settings.native) if may_be_other else None
        if isinstance(source, bytearray):
            settings = settings.also("places", b"false")
        if "distinct" in dict(settings.pairs):
            settings = settings.also("name", name)
        reader = _native.open_reader(settings.native, name if source is None else source)
        while batch := _native.advance(reader):
            count, warning = batch
            if warning:
                warnings.warn(warning, stacklevel=3)
            for position in range(count):
                yield report_of(reader, position, file=path)
    except (OSError, ValueError) as error:
        raise in_file(error, path) from None


def reports_of_file(path: str, settings: Settings) -> Iterator[Report]:
    name, may_be_other = os.fsencode(path), "input-format" not in dict(settings.pairs)
    for part in _other_files.parts_of(name, settings.native) if may_be_other else [name]:
        yield from _reports_of_input(part, settings, may_be_other)
