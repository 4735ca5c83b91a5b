"""The cells of a workbook's sheets. An error, or a formula with no value, is text and never an empty cell."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

Cells: TypeAlias = dict[tuple[int, int], object]  # by row and column, from 0
Sheets: TypeAlias = dict[str, Cells]

NOT_COMPUTED = "=?"
OFFICE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)


def _by_place(rows: Iterable[Iterable[Any]]) -> Iterator[tuple[tuple[int, int], Any]]:
    return (((row, column), cell) for row, cells in enumerate(rows) for column, cell in enumerate(cells))


def read_xls(path: Path) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(path, logfile=io.StringIO())

    def value_of(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    return {sheet.name: {place: value_of(cell) for place, cell in _by_place(sheet)} for sheet in book}


def read_xlsx(path: Path) -> Sheets:
    import openpyxl

    content = io.BytesIO(path.read_bytes())
    # XlsxWriter stores 0 for every formula, and asks for all to be computed.
    is_stale = re.search(rb'fullCalcOnLoad="(1|true)"', ZipFile(content).read("xl/workbook.xml"))
    sheets: Sheets = {}
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which hold no cell
        # openpyxl gives either the formulas or their values.
        book, values = (openpyxl.load_workbook(content, read_only=True, data_only=v) for v in (False, True))
        for sheet, computed in zip(book.worksheets, values.worksheets, strict=True):
            sheet.reset_dimensions()  # some programs state too small a range
            computed.reset_dimensions()
            cells = dict(_by_place(sheet.rows))
            sheets[sheet.title] = {place: cell.value for place, cell in cells.items()}
            formulas = {place for place, cell in cells.items() if cell.data_type == "f"}
            for place, cell in _by_place(computed.rows if formulas else ()):
                if place in formulas:
                    has_none = cell.value is None and cell.data_type != "str"  # which came to ""
                    is_unknown = has_none or (is_stale and cell.value == 0)
                    sheets[sheet.title][place] = NOT_COMPUTED if is_unknown else cell.value
    return sheets


def _ods_text(element: Element) -> str:
    spaces = {
        f"{TEXT}s": " " * int(element.get(f"{TEXT}c", 1)),
        f"{TEXT}tab": "\t",
        f"{TEXT}line-break": "\n",
    }
    inner = "".join(_ods_text(child) + (child.tail or "") for child in element)
    return spaces.get(element.tag, element.text or "") + inner


def _ods_value(cell: Element) -> object:
    paragraphs = cell.findall(f"{TEXT}p")
    text = "\n".join(map(_ods_text, paragraphs))
    # An error is told only by its text, and may have the value 0.
    if (number := cell.get(f"{OFFICE}value")) and not text.startswith(("#", "Err:")):
        return float(number)
    if f"{TABLE}formula" in cell.attrib and not paragraphs and f"{OFFICE}value-type" not in cell.attrib:
        return NOT_COMPUTED
    stored = (cell.get(f"{OFFICE}{kind}-value") for kind in ("string", "date", "time", "boolean"))
    return text or next(filter(None, stored), "")


def _repeated(elements: Iterable[Element], axis: str) -> Iterator[tuple[range, Element]]:
    end = 0
    for element in elements:
        start, end = end, end + int(element.get(f"{TABLE}number-{axis}-repeated", 1))
        yield range(start, end), element


def read_ods(path: Path) -> Sheets:
    with ZipFile(path) as archive:
        content = fromstring(archive.read("content.xml"))
    return {
        table.get(f"{TABLE}name", ""): {
            (row, column): value
            for rows, cells in _repeated(table.iter(f"{TABLE}table-row"), "rows")
            for columns, cell in _repeated(cells, "columns")
            if (value := _ods_value(cell)) != ""  # empty cells repeat to the sheet's edge
            for row in rows
            for column in columns
        }
        for table in content.iterfind(f"*/{OFFICE}spreadsheet/{TABLE}table")
    }
