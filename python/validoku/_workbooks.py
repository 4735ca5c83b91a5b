"""Spreadsheets. The library gets each sheet as text with tabs, and reads it as a table or as a canvas."""

from __future__ import annotations

import csv
import io
import re
from pathlib import Path
from typing import Literal

from . import _native
from ._errors import ValidokuError

EXACT_DIGITS = 15  # a spreadsheet rounds longer numbers
ERROR = re.compile(r"#N/A|#\S+[!?]|Err:\d+|=\?")


def _word(value: object) -> object:
    if isinstance(value, float) and abs(value) >= 10**EXACT_DIGITS:
        return f"{value:.{EXACT_DIGITS - 1}E}"
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _shows_no_boards(text: bytearray) -> bool:
    try:
        reader = _native.open_reader(_native.options(()), text)
        while (batch := _native.advance(reader)) and not batch[0]:
            pass
    except ValidokuError as error:
        return error.code == "no_boards"
    return False


def _text_of(sheet: dict[tuple[int, int], object]) -> bytearray:
    cells = {place: _word(value) for place, value in sheet.items() if value not in (None, "")}
    height, width = (max((place[axis] + 1 for place in cells), default=0) for axis in (0, 1))
    if width == 1 and any(ERROR.fullmatch(str(word)) for word in cells.values()):
        width = 2  # in lines with no tab, it would pass for a comment or a title
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in range(height):
        words = [cells.get((row, column), "") for column in range(width)]
        writer.writerow(words if words != [""] else [])
    return bytearray(text.getvalue(), "utf-8")


class Workbook:
    def __init__(self, path: Path, form: Literal["xlsx", "xls", "ods"]) -> None:
        from ._sheets import read_ods, read_xls, read_xlsx

        try:
            sheets = {"xlsx": read_xlsx, "xls": read_xls, "ods": read_ods}[form](path)
        except ModuleNotFoundError as error:
            message = f"this is a spreadsheet, which needs {error.name}: pip install 'validoku[excel]'"
            raise ModuleNotFoundError(message, name=error.name) from None
        except Exception as error:  # these readers have no one class for a damaged file
            raise ValueError(f"the spreadsheet is cut or corrupt: {error}") from None
        self.texts = {name: _text_of(sheet) for name, sheet in sheets.items()}
        self.names = list(sheets)

    def parts(self) -> list[str]:
        """Sheets of notes are left out, if another has boards."""
        texts = self.texts if self.names[1:] else {}
        with_boards = [name for name, text in texts.items() if not _shows_no_boards(text)]
        return with_boards or [name for name, text in texts.items() if text.strip()] or self.names[:1]

    def open(self, name: str) -> bytearray:
        return self.texts[name]
