"""The stable name of a finding's cause, and the option that its message advises."""

import json
import re
from pathlib import Path

import pytest
from boards import CONFLICT, SHORT, VALID, grid, line, solution
from command import check, run, write

DOCS = Path(__file__).resolve().parents[2] / "docs/command.md"
PUZZLE, ANSWER, EMPTY = "1..4.4....1.2...", "1234342143122143", "." * 16


def pair(puzzle=PUZZLE, answer=ANSWER, **others):
    return [json.dumps({"puzzle": puzzle, "answer": answer} | others)]


GRADE = "grade --puzzle puzzle --answer answer"
# The command, the lines of a file whose last board fails, its code and its option.
FINDINGS = [
    ("check", [CONFLICT], "conflict", None),
    ("check", [line(solution(3, 2))], "conflict", "box"),
    ("check", [VALID, SHORT], "wrong_shape", None),
    ("check", [VALID, VALID, PUZZLE], "other_size", "size"),
    ("check", [VALID, "x" + VALID[1:]], "bad_cell", None),
    ("check", ["id,puzzle", f"1,{VALID}", f"2,{VALID}", "3"], "bad_record", None),
    ("check", [json.dumps({"puzzle": VALID, "cages": [[1]]})], "other_rules", "ignore-rules"),
    (
        "check",
        [json.dumps([{"value": value, "entry": value % 2 + 1} for value in solution(3, 3)])],
        "two_readings",
        "value-key",
    ),
    ("check", [json.dumps({"puzzle": each}) for each in (VALID, VALID, "none")], "not_a_board", None),
    ("check --require solved", [PUZZLE], "incomplete", None),
    ("check --require solvable", ["12....3........4"], "unsolvable", None),
    ("check --require unique", [EMPTY], "ambiguous", None),
    ("check --require unique --budget 1", ["." * 81], "undecided", "budget"),
    ("check --require unique", grid(solution(9, 9), 81), "too_large", None),
    ("check --distinct exact", [VALID, VALID], "duplicate", None),
    (GRADE, pair(puzzle="11" + EMPTY[2:]), "bad_puzzle", None),
    (GRADE, pair() * 2 + pair(puzzle=PUZZLE[1:]), "wrong_shape", None),
    (GRADE, pair() * 2 + pair(answer="I give up."), "not_a_board", None),
    (GRADE, pair(answer="2" + ANSWER[1:]), "changed_clue", None),
    (GRADE, pair(answer=PUZZLE), "incomplete", None),
    (f"{GRADE} --require solved", pair(), "unsolved", None),
    (f"{GRADE} --solution key", pair(answer="13" + ANSWER[2:], key=ANSWER), "mismatch", None),
]


@pytest.mark.parametrize(("command", "lines", "code", "option"), FINDINGS)
def test_a_finding_has_its_code_and_option(command, lines, code, option):
    words = [*command.split(), write("input", *lines)]
    [record] = run(*words, "--format", "jsonl").records
    assert (record["code"], record.get("option")) == (code, option)
    assert re.findall(r"--([a-z-]+)", record["message"])[-1:] == ([option] if option else [])
    [row] = run(*words, "--format", "csv").rows
    assert (row["message"], row["code"], row["option"]) == (record["message"], code, option or "")


def test_the_docs_list_the_codes():
    table = DOCS.read_text(encoding="utf-8").split("| Code |")[1].split("\n\n")[0]
    first_column = "".join(row.split("|")[1] for row in table.splitlines()[2:])
    assert set(re.findall(r"`(\w+)`", first_column)) == {code for _, _, code, _ in FINDINGS}


def test_a_board_that_passes_has_no_code():
    [record] = check("--format", "jsonl", "--all", "--require", "unique", "--board", PUZZLE).records
    assert not record.keys() & {"code", "option"}
    [row] = check("--format", "csv", "--all", "--require", "unique", "--board", PUZZLE).rows
    assert (row["code"], row["option"]) == ("", "")


def test_bytes_of_the_input_name_no_code_or_option():
    mark = "\udcff\x07\udcff\x01size\udcff"
    write("input", *(f'{{"puzzle": "{each}"}}' for each in (VALID, VALID, mark)))
    [record] = check("--format", "jsonl", "input").records
    assert (record["code"], record.get("option")) == ("not_a_board", None)
