"""A puzzle of f-puzzles brings its rules into every call."""

import json
import pickle
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from plain_sudoku import CAGED

import validoku

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
KILLER = json.loads((EXAMPLES / "killer.json").read_text())
LINK = (EXAMPLES / "thermo.txt").read_text().strip()
RIGHT, WRONG = "1324241331424231", "1234341221434321"
FORMS = pytest.mark.parametrize("form", [dict, json.dumps, lambda puzzle: json.dumps(puzzle).encode()])


def played(text, puzzle=CAGED):
    cells = [{"value": int(cell)} if cell != "." else {} for cell in text]
    return puzzle | {"title": 'A "killer"', "grid": [cells[i : i + 4] for i in range(0, 16, 4)]}


@FORMS
def test_one_board(form):
    assert validoku.is_valid(form(played(RIGHT)))
    report = validoku.check(form(played(WRONG)))
    assert (report.ok, report.rules) == (False, ["killercage"])
    assert report.broken == [validoku.Broken("killercage", [(1, 1), (1, 2)])]
    assert "[1][2]" in str(report)
    assert validoku.candidates(form(CAGED), 1, 1) == [1, 3]
    assert validoku.count_solutions(form(CAGED), 1000) == 48
    assert validoku.count_solutions(form(KILLER)) == validoku.count_solutions(LINK) == 1


@FORMS
def test_grading(form):
    assert [validoku.grade(form(CAGED), answer).status for answer in (RIGHT, WRONG)] == [
        "correct",
        "conflict",
    ]
    assert validoku.grade(form(CAGED), form(played(RIGHT))).ok
    assert validoku.grade_many([form(CAGED), "." * 16], [WRONG, WRONG]).ok.tolist() == [False, True]
    first, second = validoku.reward([f"It is {RIGHT}", f"It is {WRONG}"], form(CAGED))
    assert first == 1 > second


@FORMS
def test_a_batch_of_puzzles_and_plain_boards(form):
    boards = [WRONG, form(played(WRONG)), form(played(RIGHT)), RIGHT, form(played(RIGHT))]
    assert validoku.check_many(boards).ok.tolist() == [True, False, True, True, True]
    assert validoku.check_many(boards, distinct="exact").duplicate_of.tolist() == [-1, -1, -1, -1, 2]
    assert validoku.check_many([form(KILLER), LINK], require="unique").ok.all()


def test_rules_have_no_canonical_form():
    for call in validoku.fingerprints, lambda boards: validoku.check_many(boards, distinct="equivalent"):
        with pytest.raises(ValueError, match="variants"):
            call([RIGHT, CAGED])
    with pytest.raises(ValueError, match="variants"):
        validoku.canonical(CAGED)


def test_rules_as_an_option(tmp_path):
    (path := tmp_path / "rules.json").write_text(json.dumps(CAGED), encoding="utf-8-sig")
    for rules in CAGED, json.dumps(CAGED), path, str(path):
        results = validoku.check_many([RIGHT, WRONG], rules=rules)
        assert results.ok.tolist() == [True, False]
    path.unlink()
    assert pickle.loads(pickle.dumps(results))[1].broken
    with pytest.raises(ValueError, match="format of f-puzzles"):
        validoku.check(RIGHT, rules="missing.json")


def test_drawings_and_other_objects():
    marked = CAGED | {"circle": [{"cells": ["R1C1"]}]}
    assert "ignore_marks=True" in validoku.check(marked).message
    assert validoku.check(marked, ignore_marks=True).not_applied == ["marks"]
    assert validoku.check({"size": 4, "grid": [[1, 2, 3, 4]] * 4, "cages": [1]}).status == "malformed"


def test_a_column_of_puzzles(tmp_path):
    pq.write_table(
        pa.table({"puzzle": [json.dumps(played(each)) for each in (RIGHT, WRONG)]}), tmp_path / "set"
    )
    assert [report.ok for report in validoku.read(tmp_path / "set")] == [True, False]
