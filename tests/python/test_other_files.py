"""Workbooks and NumPy's archives, through `read` and the command."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter
import xlwt
from odf import table, text
from odf.opendocument import OpenDocumentSpreadsheet, OpenDocumentText

import validoku

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CLUES, FULL = ([int(cell) for cell in text.replace(".", "0")] for text in (PUZZLE, SOLUTION))
COMPUTED = {"=1/0": "#DIV/0!", "=2+2": 4, '=""': ""}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    command = [sys.executable, "-m", "validoku", *arguments, "--all", "--format=jsonl"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def read(path, *keys, **options):
    return [tuple(getattr(report, key) for key in keys) for report in validoku.read(path, **options)]


def grid(cells):
    return pd.DataFrame(np.reshape(cells, (9, 9))).replace(0, np.nan)


@pytest.mark.parametrize("name", ["book.xlsx", "book.ods"])
def test_each_sheet_is_a_canvas_or_a_table(name):
    with pd.ExcelWriter(name) as book:
        pd.DataFrame({"about": ["Puzzles of 2020", "Fill in 1 to 9"]}).to_excel(book, sheet_name="Notes")
        grid(CLUES).to_excel(book, sheet_name="Labelled")
        for column, cells in ((1, CLUES), (11, FULL)):
            grid(cells).to_excel(
                book, sheet_name="Pair", startrow=1, startcol=column, header=False, index=False
            )
        table = pd.DataFrame({"id": [1, 2], "puzzle": [PUZZLE] * 2, "answer": [SOLUTION, float(SOLUTION)]})
        table.to_excel(book, sheet_name="Bank 1", index=False)
    sheets = ["Labelled"] + ["Pair"] * 2 + ["Bank 1"] * 4
    wanted = list(
        zip(
            (f"{name}[{sheet}]" for sheet in sheets),
            [CLUES, CLUES, FULL, CLUES, FULL, CLUES, None],
            strict=True,
        )
    )
    assert read(name, "file", "cells") == wanted
    code, found, _ = run("check", name)
    assert (code, [(each["file"], each["cells"]) for each in found]) == (2, wanted)
    assert {each["line"] for each in found} == {None}
    assert "spreadsheet" in found[-1]["message"]

    code, _, errors = run("grade", name)
    assert code == 2
    assert f"{name}[Pair], {name}[Bank 1]" in errors
    assert [each["status"] for each in run("grade", "--pairs", f"{name}[Pair]")[1]] == ["correct"]
    assert f"{name}[Pair]" in run("check", f"{name}[Gone]")[2]


def write_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("book")


def write_xlsx_with_values(rows):
    with xlsxwriter.Workbook("book") as book:
        sheet = book.add_worksheet()
        for (row, column), cell in np.ndenumerate(np.array(rows, object)):
            if cell in COMPUTED:
                sheet.write_formula(row, column, cell, None, COMPUTED[cell])
            else:
                sheet.write(row, column, cell)


def write_xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for (row, column), cell in np.ndenumerate(np.array(rows, object)):
        if cell == "#REF!":
            sheet.row(row).set_cell_error(column, cell)
        else:
            sheet.write(row, column, cell)
    book.save("book")


def write_ods(rows):
    """As LibreOffice does, with empty cells to the sheet's edge."""

    def element(cell):
        if cell in (None, "=A1"):
            return table.TableCell(formula=cell) if cell else table.TableCell()
        value = COMPUTED.get(cell, cell)
        stored = {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
        stored |= {"formula": "of:=Z9"} if cell in COMPUTED or cell == "#REF!" else {}
        made = table.TableCell(**stored, **({"stringvalue": ""} if cell == "#REF!" else {}))
        made.addElement(text.P(text=value))
        return made

    book, sheet = OpenDocumentSpreadsheet(), table.Table(name="Sheet")
    for cells in [*rows, []]:
        row = table.TableRow(numberrowsrepeated=1 if cells else 2**20 - len(rows))
        for cell in [*map(element, cells), table.TableCell(numbercolumnsrepeated=16384 - len(cells))]:
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.save("book")


def canvas_with(cell, at):
    cells = [value or None for value in CLUES]
    cells[at] = cell
    return [cells[start : start + 9] for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    ("write", "cell"),
    [(write, "#REF!") for write in (write_xlsx, write_xls, write_ods)]
    + [(write, "=A1") for write in (write_xlsx, write_xlsx_with_values, write_ods)]
    + [(write, "=1/0") for write in (write_xlsx_with_values, write_ods)],
)
def test_an_error_or_a_formula_with_no_value_is_malformed(write, cell):
    write(canvas_with(None, 2))
    assert read("book", "cells") == [(CLUES,)]
    for at in (0, 2, 18, 80):
        write(canvas_with(cell, at))
        assert set(read("book", "status")) == {("malformed",)}
    for header in ([], [["Puzzle"]]):
        write([*header, [PUZZLE], [cell], [SOLUTION], [cell]])
        assert read("book", "status") == [("valid",), ("malformed",)] * 2


@pytest.mark.parametrize("write", [write_xlsx_with_values, write_ods])
def test_a_formula_stands_for_its_value(write):
    write(canvas_with("=2+2", 2))
    assert read("book", "cells") == [([5, 3, 4, *CLUES[3:]],)]


def test_a_formula_may_come_to_a_blank():
    write_ods(canvas_with('=""', 2))
    assert read("book", "cells") == [(CLUES,)]
    write_xlsx(canvas_with('=""', 2))
    with ZipFile("book") as book, ZipFile("saved", "w") as saved:
        for name in book.namelist():  # Excel marks an empty result as text
            saved.writestr(name, book.read(name).replace(b'<c r="C1">', b'<c r="C1" t="str">'))
    assert read("saved", "cells") == [(CLUES,)]


def test_two_workbooks_pair_up():
    for name, cells in (("a.xlsx", CLUES), ("b.xlsx", FULL)):
        grid(cells).to_excel(name, header=False, index=False)
    code, [found], _ = run("grade", "a.xlsx", "b.xlsx")
    assert (code, found["file"], found["status"]) == (0, "b.xlsx", "correct")


@pytest.mark.parametrize("write", [np.savez, np.savez_compressed])
def test_an_array_is_a_field(write):
    puzzles, answers = np.tile(np.uint8(CLUES), (81, 1)), np.tile(FULL, (81, 1)).reshape(-1, 9, 9)
    answers[80, 0, 2] = 5
    write("bank.npz", level=np.arange(81) % 5, puzzles=puzzles, answers=answers, seed=7, vocabulary=range(11))
    found = read("bank.npz", "index", "field", "ok")
    assert (len(found), found[-2:]) == (162, [(80, "puzzles", True), (80, "answers", False)])
    code, found, _ = run("grade", "--keep", "level", "bank.npz")
    assert (code, found[3]["kept"], found[80]["status"]) == (1, {"level": "3"}, "conflict")


def test_arrays_of_other_lengths_are_other_inputs():
    np.savez("bank.npz", train=[PUZZLE] * 3, test=np.array([PUZZLE] * 2, "S"), one=np.reshape(FULL, (9, 9)))
    wanted = [("bank.npz[train]", CLUES)] * 3 + [("bank.npz[test]", CLUES)] * 2 + [("bank.npz[one]", FULL)]
    assert read("bank.npz", "file", "cells") == wanted
    assert read("bank.npz", "file", "cells", field="test") == [("bank.npz", CLUES)] * 2


def test_an_array_of_an_unread_shape_is_not_passed_over():
    for other in (np.tile(CLUES, (5, 2, 1)), np.tile(CLUES[:80], (5, 1)), np.eye(10)[np.tile(CLUES, (5, 1))]):
        np.savez("bank.npz", puzzles=other, solutions=np.tile(FULL, (5, 1)))
        assert run("check", "bank.npz")[0] == 2


def test_a_folder_with_documents_that_hold_no_board():
    Path("bank").mkdir()
    grid(CLUES).to_excel("bank/level.xlsx")
    pd.DataFrame({"about": ["Puzzles of 2020"]}).to_excel("bank/notes.xlsx")
    OpenDocumentText().save("bank/letter.odt")
    code, found, errors = run("check", "bank")
    assert (code, [each["cells"] for each in found], errors.count("has no board")) == (0, [CLUES], 2)


def test_objects_are_never_unpickled():
    np.savez("bank.npz", puzzles=np.array([PUZZLE], object))
    with pytest.raises(ValueError, match=r"bank\.npz: .*pickle"):
        read("bank.npz")


@pytest.mark.parametrize("name", ["bank.npz", "bank.xlsx"])
def test_a_cut_or_corrupt_file(name):
    np.savez_compressed("bank.npz", puzzles=np.random.default_rng(1).integers(0, 9, (50, 81)))
    grid(CLUES).to_excel("bank.xlsx")
    whole = Path(name).read_bytes()
    middle = whole.find(b"sheet1.xml") + 200
    for content in (whole[:-40], whole[:middle] + bytes(40) + whole[middle + 40 :]):
        Path(name).write_bytes(content)
        code, found, errors = run("check", name)
        assert (code, found) == (2, [])
        assert "cut or corrupt" in errors
