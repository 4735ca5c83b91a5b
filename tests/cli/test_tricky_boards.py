"""examples/tricky.jsonl has the right verdicts and labels, and catches every slip in a textbook checker."""

import json
from pathlib import Path

import pytest
from command import records, write
from textbook_variants import CHECKERS, Machine, compiled, variants
from wrong_checkers import right, wrong_checkers

LINES = (Path(__file__).resolve().parents[2] / "examples/tricky.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]


def test_the_verdicts():
    verdicts = [case["valid"] for case in CASES]
    assert [report["ok"] for report in records(write("tricky", *LINES))] == verdicts
    assert [right(case["board"]) for case in CASES] == verdicts
    assert {case["slip"] for case in CASES} == set(wrong_checkers())


def test_each_board_catches_the_slip_that_it_names():
    for number, case in enumerate(CASES):
        checker = wrong_checkers()[case["slip"]]
        if case["slip"] == "state kept between boards":
            checker(CASES[number - 1]["board"])
        assert checker(case["board"]) != case["valid"], case


def outcome(code, outside):
    machine = Machine(code, outside)
    try:
        is_caught = any(machine.is_valid(case["board"]) != case["valid"] for case in CASES)
    except IndexError:
        return "trapped"
    if is_caught:
        return "caught"
    return "right" if machine.follows_the_rules() else "missed"


@pytest.mark.parametrize("name", CHECKERS)
def test_each_variant_of_a_textbook_checker_is_caught_or_proved_right(name):
    assert outcome(compiled("".join(CHECKERS[name])), "trapped") == "right"
    seen = set()
    for variant in variants(CHECKERS[name]):
        code = compiled(variant)
        outcomes = {outcome(code, "trapped")}
        if "trapped" in outcomes:
            outcomes |= {outcome(code, "ignored"), outcome(code, "allowed")}
        elif "caught" in outcomes:
            # The proof would hide a gap if it took a wrong checker for right.
            assert not Machine(code, "ignored").follows_the_rules(), variant
        assert "missed" not in outcomes, variant
        seen |= outcomes
    assert seen == {"caught", "trapped", "right"}
