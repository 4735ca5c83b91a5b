"""--require and its options: counts and evidence, held to a plain backtracking search."""

import itertools
import random
from pathlib import Path

import pytest
from boards import CONFLICT, SHORT, VALID, conflicts, grid, line, solution, sparse
from command import check, records, summary, write

FULL = "1234341221434321"
UNIQUE = "1.34341221.34321"
TWO = "123434..214343.."
DEAD_CELL = "12....3........4"
EMPTY = "." * 16
HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
NO_PLACE = line(sparse(9, r1c1=2, r2c4=1, r3c7=1, r4c2=1, r7c3=1))


def solutions_of(cells):
    """Of a valid 4x4 board."""
    if 0 not in cells:
        yield cells
        return
    at = cells.index(0)
    for value in range(1, 5):
        if not conflicts(more := [*cells[:at], value, *cells[at + 1 :]], 2, 2):
            yield from solutions_of(more)


def places(cells):
    return [[cell // 4 + 1, cell % 4 + 1] for cell in cells]


def is_solvable(cells, kept):
    return any(solutions_of([value * (place in kept) for value, place in zip(cells, places(range(16)))]))


def test_counts_and_evidence_agree_with_backtracking():
    rng = random.Random(5)
    boards = [[rng.randint(1, 4) * (rng.random() < 0.3) for _ in range(16)] for _ in range(150)]
    found = records(
        "--require", "unique", "--max-solutions", "5", "--explain", write("bank", *map(line, boards))
    )
    assert {record["solutions"] for record in found} >= {0, 1, 2, 5}
    assert len(found) == len(boards)
    for cells, record in zip(boards, found):
        valid = not conflicts(cells, 2, 2)
        every = list(solutions_of(cells)) if valid else []
        assert record["status"] == ("valid" if valid else "conflict")
        assert (record["solutions"], record["ok"]) == (min(len(every), 5), len(every) == 1)
        witnesses = record["witnesses"]
        assert len({tuple(witness) for witness in witnesses if witness in every}) == min(len(every), 2)
        assert record["differences"] == places(
            cell for cell, values in enumerate(zip(*witnesses)) if len(set(values)) > 1
        )
        clues = record["impossible_clues"]
        assert (clues is not None) == (valid and not every)
        if clues is not None:
            assert not is_solvable(cells, clues)
            assert all(is_solvable(cells, rest) for rest in itertools.combinations(clues, len(clues) - 1))


@pytest.mark.parametrize(
    ("options", "passing", "ending"),
    [
        ("--require solved", 1, "1 solved, 3 incomplete"),
        ("--require unique", 2, "2 unique, 1 ambiguous, 1 unsolvable"),
        ("--require solvable", 3, "3 solvable, 1 unsolvable"),
        ("--max-solutions 3", 4, "4 searched"),
    ],
)
def test_what_each_requirement_passes(options, passing, ending):
    arguments = [*options.split(), write("bank", FULL, UNIQUE, TWO, DEAD_CELL)]
    assert [record["ok"] for record in records(*arguments)] == [True] * passing + [False] * (4 - passing)
    assert check("--summary", *arguments) == (
        int(passing < 4),
        f"4 boards: 4 valid, 0 with conflicts, 0 malformed; of the valid, {ending}\n",
        "",
    )
    counts = summary(*arguments)
    assert (counts["valid"], counts["failed"], counts["undecided"]) == (4, 4 - passing, 0)


def test_the_empty_board():
    assert records("--max-solutions", "1000", "--board", EMPTY)[0]["solutions"] == 288
    [record] = records("--require", "solvable", "--board", EMPTY)
    assert (record["solutions"], len(record["witnesses"])) == (1, 1)


@pytest.mark.parametrize("options", [[], ["--require", "solved"]])
def test_no_search_gives_no_count(options):
    assert "solutions" not in records(*options, "--board", TWO)[0]


def test_the_text():
    lines = check("--require", "unique", "--all", write("b", UNIQUE, TWO, DEAD_CELL)).lines
    assert lines[:3] == [
        "b:1:1: unique: valid, and it has exactly 1 solution",
        f"b:1:1: note: solution: {FULL}",
        "b:2:1: ambiguous: valid, but it has at least 2 solutions; "
        "two differ in 4 cells (r2c3, r2c4, r4c3, r4c4)",
    ]
    assert {note.split(": ")[-1] for note in lines[3:5]} == {FULL, "1234342121434312"}
    assert lines[5] == "b:3:4: unsolvable: valid, but it has no solution: no value can go in r1c4"
    assert check("--require", "solved", "b").lines[0] == (
        "b:1:2: incomplete: valid, but not solved: 2 blanks left, the first at r1c2"
    )


def test_a_value_with_no_place():
    [record] = records("--require", "solvable", "--board", NO_PLACE)
    assert record["dead_end"] == {"unit": "row", "number": 1, "value": 1}
    assert record["message"] == "valid, but it has no solution: 1 has no place in row 1"
    assert check("--require", "solvable", "--explain", "--board", NO_PLACE).lines[1] == (
        "<board>:1:1: note: 5 clues cannot all stand: r1c1=2, r2c4=1, r3c7=1, r4c2=1, r7c3=1"
    )


def test_rules_that_nothing_obeys():
    result = check("--require=solvable", "--explain", "--size=2", "--variant=diagonal", "--board=....")
    assert result.lines[1].endswith("these rules allow no solution, whatever the clues")


def test_a_solution_is_written_as_its_board_is():
    full = solution(3, 4)
    write("numbers", *grid([0, *full[1:]], 12))
    assert check("--require=solvable", "--all", "numbers").lines[1].endswith(": " + " ".join(map(str, full)))
    shown = check("--require=solvable", "--all", "--alphabet=wxyz", "--board=.xyzyzwxxwzyzyxw")
    assert shown.lines[1].endswith(": wxyzyzwxxwzyzyxw")


def test_csv_has_the_facts_of_jsonl():
    def names(cells):
        return " ".join(f"r{row}c{column}" for row, column in cells or [])

    arguments = ["--require", "unique", "--explain", write("b", UNIQUE, TWO, DEAD_CELL, "1" * 16, FULL[1:])]
    rows = check("--format", "csv", "--all", *arguments).rows
    assert [row["solutions"] for row in rows] == ["1", "2", "0", "0", ""]
    assert [row["dead_end"] for row in rows] == ["", "", "r1c4", "", ""]
    for row, record in zip(rows, records(*arguments)):
        assert row["witnesses"] == "; ".join(" ".join(map(str, each)) for each in record["witnesses"])
        assert row["differences"] == names(record["differences"])
        assert row["impossible_clues"] == names(record["impossible_clues"])
        assert row["message"] == record.get("message", "")


def test_a_spent_budget_is_no_verdict():
    arguments = ["--require", "unique", "--budget", "1", write("b", HARD, CONFLICT)]
    result = check("--format", "jsonl", *arguments)
    assert result.status == 2
    assert [(each["solutions"], each["witnesses"]) for each in result.records] == [(None, []), (0, [])]
    assert "--budget" in result.records[0]["message"]
    counts = summary(*arguments)
    assert (counts["valid"], counts["failed"], counts["undecided"], counts["complete"]) == (1, 2, 1, True)


def test_a_side_past_the_limit_is_refused_once():
    write("large", *grid(solution(5, 13), 65))
    result = check("--require", "solvable", "--summary", "large", "large")
    assert result.err == "large:1:1: error: a side of 65 is too large to search; the limit is 64\n"
    assert (result.status, result.out.split(", ")[-1]) == (2, "2 undecided\n")
    assert check("--require", "solved", "large").status == 0


def test_groups_and_emitted_records():
    rows = [f"a,{UNIQUE},{FULL},{UNIQUE}", f"b,{UNIQUE},{FULL},{TWO}", f"a,{DEAD_CELL},{FULL},{FULL}"] * 40
    write("t", "kind,p,q,r", *rows)  # three boards a record, so that records straddle pieces
    groups = summary("--require", "unique", "--by", "kind", "t")["groups"]
    assert [(group["valid"], group["failed"]) for group in groups] == [(240, 40), (120, 40)]
    for which, wanted in ("passed", rows[:1]), ("failed", rows[1:3]):
        assert check("--require", "unique", "--emit", which, "t").lines == ["kind,p,q,r", *wanted * 40]


@pytest.mark.parametrize("options", ["--all --format jsonl", "--explain --emit failed", "--budget 2"])
def test_each_count_of_threads_gives_the_same_output(options):
    kinds = [VALID, line(solution(3, 3)), HARD, NO_PLACE, CONFLICT, SHORT, "." * 81]
    write("bank", *random.Random(3).choices(kinds, [300, 300, 3, 3, 9, 3, 9], k=7000))
    results = {check("--require=unique", *options.split(), "--threads", count, "bank") for count in "125"}
    assert [result.status for result in results] == [2]


@pytest.mark.parametrize("threads", ["1", "4"])
def test_fail_fast_on_threads(threads):
    write("bank", *[UNIQUE] * 20_000, TWO, *[DEAD_CELL] * 20_000)
    counts = summary("--require", "unique", "--fail-fast", "--threads", threads, "bank")
    assert (counts["boards"], counts["failed"], counts["complete"]) == (20_001, 1, False)


def test_each_record_is_searched_under_its_own_regions():
    Path("t").write_text(f"puzzle,map\n{EMPTY},AABBAABBCCDDCCDD\n{EMPTY},AAAABBBBCCCCDDDD\n")
    found = records("--regions-field", "map", "--max-solutions", "999", "t")
    assert [record["solutions"] for record in found] == [288, 576]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--require unique --max-solutions 1", "at least 2"),
        ("--max-solutions 0", "a number from 1"),
        ("--require unique --budget 99999999999999999999", "a number from 1"),
        ("--explain", "needs a search"),
        ("--require solved --budget 5", "needs a search"),
        ("--require valid", "solved solvable unique"),
    ],
)
def test_wrong_usage(options, cause):
    result = check(*options.split(), "--board", FULL)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
