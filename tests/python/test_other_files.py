"""Workbooks and NumPy's archives, through `read` and the command."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from odf.opendocument import OpenDocumentText

import validoku

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CLUES, FULL = ([int(cell) for cell in text.replace(".", "0")] for text in (PUZZLE, SOLUTION))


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
