"""Each rule beyond units, against its plain statement."""

import json
import random
import re
from functools import cache
from itertools import islice
from pathlib import Path

import pytest
from command import records, write
from plain_variants import MAKERS, can_hold, fpuzzle, plain_solutions

DOCS = Path(__file__).resolve().parents[2] / "docs/variants.md"


@cache
def grids(size):
    return list(islice(plain_solutions([0] * size * size), 0, 2000, 1 if size == 4 else 20))


def random_grid(rng, size):
    values = rng.sample(range(1, size + 1), size)
    return [values[value - 1] for value in rng.choice(grids(size))]


def thinned(rng, grid, share):
    return [0 if rng.random() < share else value for value in grid]


def reports_on(cases, *options):
    write("puzzles", *(json.dumps(fpuzzle(board, **keys)) for board, keys, _ in cases))
    reports = records("puzzles", *options)
    assert len(reports) == len(cases)
    return reports


@pytest.mark.parametrize("key", MAKERS)
def test_a_rule_is_broken_if_no_filling_of_its_blanks_keeps_it(key):
    rng, cases = random.Random(key), []
    for size in [4, 6] * 60:
        keys, rules = MAKERS[key](key, rng, size)
        board = (
            random_grid(rng, size) if rng.random() < 0.7 else rng.choices(range(1, size + 1), k=size * size)
        )
        cases.append((thinned(rng, board, rng.choice([0, 0.2, 0.4 if len(rules) < 9 else 0.9])), keys, rules))
    outcomes = set()
    for (board, keys, rules), report in zip(cases, reports_on(cases)):
        expected = sorted([list(cell) for cell in rule[0]] for rule in rules if not can_hold(rule, board))
        assert sorted(each["cells"] for each in report["broken"]) == expected, (keys, board)
        assert {each["rule"] for each in report["broken"]} <= set(keys)
        assert report["ok"] == (not expected and not report["conflicts"])
        outcomes.add(bool(expected))
    assert outcomes == {True, False}


@pytest.mark.parametrize("key", MAKERS)
def test_counts_are_those_of_brute_force(key):
    rng, cases = random.Random(key), []
    for size in [4, 4, 4, 6] * 6:
        keys, rules = MAKERS[key](key, rng, size)
        other = rng.choice(["killercage", "thermometer", "arrow", "renban", "even"])
        more_keys, more = MAKERS[other](other, rng, size) if other != key and rng.random() < 0.4 else ({}, [])
        board = thinned(rng, random_grid(rng, size), rng.choice([0.8, 1]) if size == 4 else 0.65)
        cases.append((board, keys | more_keys, rules + more))
    for (board, keys, rules), report in zip(cases, reports_on(cases, "--max-solutions", "100000")):
        candidates = plain_solutions(board) if any(board) else grids(4)
        solutions = [grid for grid in candidates if all(can_hold(rule, grid) for rule in rules)]
        assert report["solutions"] == len(solutions), (keys, board)
        assert all(witness in solutions for witness in report["witnesses"])


def test_the_docs_list_the_rules():
    table = DOCS.read_text(encoding="utf-8").partition("## The rules")[2].partition("\n## ")[0]
    listed = {key for row in table.splitlines() for key in re.findall("`(.*?)`", row.partition(" | ")[0])}
    assert listed == {*MAKERS, "givenPencilMarks", "region", "diagonal+", "diagonal-", "disjointgroups"}
