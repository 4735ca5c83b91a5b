"""Holds Python's reports and counts equal to the command's, on generated boards under every option."""

import dataclasses
import itertools
import json
import os
import random
import re
import subprocess

import numpy as np
import pytest
from plain_sudoku import CAGED, JIGSAW, line, rows, solved

import validoku
from validoku import _option_types

# Each has a side, options, and the symbols for a blank and 1 to n.
WRITINGS = [
    (9, {}, ".123456789"),
    (9, {"size": 9}, "0123456789"),
    (9, {"size": "any"}, ".123456789"),
    (9, {"variant": "diagonal"}, ".123456789"),
    (9, {"variant": ["windoku", "disjoint"]}, ".123456789"),
    (9, {"offset": -1}, ".012345678"),
    (9, {"alphabet": "012345678"}, ".012345678"),
    (6, {}, "0123456"),
    (6, {"box": (3, 2)}, ".123456"),
    (6, {"box": "none"}, ".123456"),
    (4, {"regions": JIGSAW}, ".1234"),
    (4, {"rules": json.dumps(CAGED | {"text": [{"value": "?"}]}), "ignore_marks": True}, ".1234"),
    (6, {"variant": "antiking"}, ".123456"),
    (4, {"offset": 1}, "12345"),
    (4, {"alphabet": "wxyz", "blank": "?"}, "?wxyz"),
    (4, {"blank": "x"}, "x1234"),
    (12, {}, ".123456789ABC"),
    (16, {}, ".ABCDEFGHIJKLMNOP"),
]
REQUIREMENTS = [
    {},
    {"require": "solved"},
    {"require": "solvable", "explain": True},
    {"require": "unique"},
    {"max_solutions": 5},
    {"require": "unique", "max_solutions": 1000, "budget": 20},
]
PLACE = ("file", "line", "column", "field")


def test_every_option_is_covered():
    used = {name for options in [*REQUIREMENTS, *(each[1] for each in WRITINGS)] for name in options}
    assert used == _option_types.CheckOptions.__optional_keys__


def generate(side, seed, count=40):
    """Boards from full to nearly empty, of which some are transposed, and some have a wrong cell."""
    generator = random.Random(seed)
    for _ in range(count):
        cells, share = solved(side), generator.choice([0, 0.1, 0.4, 0.6 if side < 10 else 0.4])
        if generator.random() < 0.15:
            cells = list(itertools.chain(*zip(*rows(cells), strict=True)))
        cells = [0 if generator.random() < share else cell for cell in cells]
        if generator.random() < 0.4:
            cells[generator.randrange(len(cells))] = generator.randint(1, side)
        yield cells


def spell(boards, symbols):
    texts = ["".join(symbols[cell] for cell in cells) for cells in boards]
    texts[3], texts[5] = texts[3][:-1], texts[5][:7] + "%" + texts[5][8:]
    return texts


def flags(options, folder):
    for name, value in options.items():
        if name in ("regions", "rules"):
            (folder / "map").write_text(value)
            value = folder / "map"
        for each in value if isinstance(value, list) else [value]:
            text = "x".join(map(str, each)) if isinstance(each, tuple) else each
            yield f"--{name.replace('_', '-')}" + ("" if each is True else f"={text}")


def command(verb, path, options):
    words = [os.environ["VALIDOKU"], verb, *flags(options, path.parent), "--format=jsonl", path]
    reports, [summary] = (
        list(
            map(
                json.loads,
                subprocess.run([*words, each], capture_output=True, timeout=60).stdout.splitlines(),
            )
        )
        for each in ("--all", "--summary")
    )
    del summary["skipped_lines"], summary["complete"]
    return reports, summary


def facts(report, without=()):
    """What is there, as JSON has it. A board that is in no file has no place, nor has its fault."""
    if not isinstance(report, dict):
        lists = {key: [each._asdict() for each in getattr(report, key)] for key in ("conflicts", "broken")}
        report = dataclasses.asdict(report) | lists
        assert "--" not in (report["message"] or "")
    found = {
        key: value for key, value in report.items() if value is not None and key not in (*without, "_sketch")
    }
    if "message" in found and without:
        found["message"] = re.sub(r" \(line \d+, column \d+\)$", "", found["message"])
    if "option" in found:  # --box 2x3 is box=(2, 3)
        found["message"] = re.sub(r"True|[\W_x]", "", found["message"])
    return json.loads(json.dumps(found))


def assert_same(results, reports, summary):
    assert [facts(each, PLACE) for each in results] == [facts(each, PLACE) for each in reports]
    assert results.ok.tolist() == [each["ok"] for each in reports]
    assert results.summary == summary


@pytest.mark.parametrize("requirement", REQUIREMENTS, ids=str)
@pytest.mark.parametrize(("side", "options", "symbols"), WRITINGS, ids=repr)
def test_check(tmp_path, side, options, symbols, requirement):
    options, path = options | requirement, tmp_path / "bank.jsonl"
    texts = spell(generate(side, repr(options)), symbols)
    for boards in (texts, [rows(list(text)) if len(text) == side * side else list(text) for text in texts]):
        path.write_text("".join(json.dumps({"board": board}) + "\n" for board in boards))
        reports, summary = command("check", path, options)
        assert len(reports) == len(boards)
        assert list(map(facts, validoku.read(path, **options))) == list(map(facts, reports))
        assert_same(validoku.check_many(boards, **options), reports, summary)
        for board, report in zip(boards[6:], reports[6:], strict=True):
            assert facts(validoku.check(board, **options), (*PLACE, "index")) == facts(
                report, (*PLACE, "index")
            )


@pytest.mark.parametrize("kind", ["u1", "i8", "f4"])
@pytest.mark.parametrize(
    ("side", "options", "symbols"), [each for each in WRITINGS if each[2][1].isdigit()], ids=repr
)
def test_arrays(tmp_path, side, options, symbols, kind):
    boards = np.array(list(generate(side, kind))) + options.get("offset", 0) - ("alphabet" in options)
    boards[2, 5] = 77
    np.save(tmp_path / "bank.npy", boards.astype(kind))
    reports, summary = command("check", tmp_path / "bank.npy", options)
    assert_same(validoku.check_many(boards.astype(kind), **options), reports, summary)
    assert_same(validoku.check_many(boards.astype(kind).tolist(), **options), reports, summary)


@pytest.mark.parametrize(("side", "options", "symbols"), WRITINGS, ids=repr)
def test_grade(tmp_path, side, options, symbols):
    puzzles, answers = spell(generate(side, 1), symbols), spell(generate(side, 2), symbols)[::-1]
    answers[::3] = [f"A draft: {line(solved(side))}\nNo, it is:\n{answer}\n" for answer in answers[::3]]
    path = tmp_path / "pairs.jsonl"
    path.write_text(
        "".join(json.dumps({"p": p, "a": a}) + "\n" for p, a in zip(puzzles, answers, strict=True))
    )
    reports, summary = command("grade", path, options | {"puzzle": "p", "answer": "a"})
    assert_same(validoku.grade_many(puzzles, answers, **options), reports, summary)
    for puzzle, answer, report in zip(puzzles[6:], answers[6:], reports[6:], strict=True):
        assert facts(validoku.grade(puzzle, answer, **options), (*PLACE, "index")) == facts(
            report, (*PLACE, "index")
        )
