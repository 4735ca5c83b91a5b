"""Reports on the boards of a file."""

from __future__ import annotations

import os
from collections.abc import Iterator

from . import _arrow_files, _native
from ._findings import check_report
from ._options import Demand, Settings
from ._report import Report


def _columns(settings: Settings) -> list[str] | None:
    fields = settings.values("field")
    return fields + settings.values("keep") + settings.values("regions-field") if fields else None


def _reports(path: str, source: bytes | int, settings: Settings, demand: Demand) -> Iterator[Report]:
    kept_names, is_path = settings.values("keep"), isinstance(source, bytes)
    try:
        reader = _native.open_reader(settings.native, source, is_path)
        while (boards := _native.next_boards(reader)) is not None:
            for index, line, column, field, kept, board in boards:
                report = check_report(board, demand)
                report.file, report.index, report.field = path, index, field
                if line and is_path:
                    report.line, report.column = line, column
                if kept_names:
                    report.kept = dict(zip(kept_names, kept, strict=False))
                yield report
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def reports(path: str, settings: Settings, demand: Demand) -> Iterator[Report]:
    if _arrow_files.is_arrow_file(path):
        with _arrow_files.as_json_lines(path, _columns(settings)) as descriptor:
            yield from _reports(path, descriptor, settings, demand)
    else:
        yield from _reports(path, os.fsencode(path), settings, demand)
