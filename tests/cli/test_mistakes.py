"""Where an answer went wrong, stored solutions, and what is required of a puzzle."""

import itertools
import json
import random

import pytest
from boards import conflicts, line, solution
from command import grade
from files import cells_of, pick, save

UNIQUE, FULL = "1..4.4....1.2...", "1234342143122143"


def all_solutions():
    boards = [[]]
    for _ in range(4):
        longer = (cells + list(row) for cells in boards for row in itertools.permutations(range(1, 5)))
        boards = [cells for cells in longer if not conflicts(cells + [0] * (16 - len(cells)), 2, 2)]
    return boards


def graded(*arguments):
    return grade("--all", "--format=jsonl", *arguments).records


def measures(puzzle, answer, own):
    """Mistakes, and the shares of blanks and of cells. `own` has the puzzle's solutions."""
    wrong = [i for i, cell in enumerate(answer) if cell and own and all(each[i] != cell for each in own)]
    for i, cell in enumerate(answer):
        own = [each for each in own if each[i] == cell] or own
    right = [0 < cell == wanted for cell, wanted in zip(answer, own[0] if own else puzzle)]
    filled = sum(is_right and not clue for is_right, clue in zip(right, puzzle))
    return [[i // 4 + 1, i % 4 + 1] for i in wrong], filled / puzzle.count(0), sum(right) / 16


def test_mistakes_and_shares_are_those_of_brute_force():
    rng, solutions, pairs, wanted = random.Random(1), all_solutions(), [], []
    while len(pairs) < 600:
        puzzle = [cell if rng.random() < 0.25 else 0 for cell in rng.choice(solutions)]
        puzzle[rng.randrange(16)] = rng.randrange(5)
        if conflicts(puzzle, 2, 2):
            continue
        own = [cells for cells in solutions if all(p in (0, c) for p, c in zip(puzzle, cells))]
        near = rng.choice(own or solutions)
        answer = [p or rng.choice([0, c, c, c, rng.randrange(5)]) for p, c in zip(puzzle, near)]
        if rng.random() < 0.2:
            answer[rng.randrange(16)] = rng.randrange(5)
        pairs.append(f"{line(puzzle)},{line(answer)}\n")
        wanted.append((*measures(puzzle, answer, own), len(conflicts(answer, 2, 2))))
    save("".join(pairs))
    keys = ["blank_accuracy", "cell_accuracy", "conflict_count"]
    reports = graded("--mistakes", "input")
    assert pick(reports, "mistakes", *keys) == wanted
    assert all(each["progress"] == each["blank_accuracy"] * (not each["changed_clues"]) for each in reports)
    [counts] = graded("--mistakes", "--summary", "input")
    assert [counts[key] for key in keys] == pytest.approx(
        [sum(each[i] for each in wanted) / 600 for i in (1, 2, 3)]
    )


def test_a_puzzle_with_no_solution_is_blamed_and_no_entry():
    [report] = graded("--mistakes", "--board", "12....3....4....", "--board", "12..4.3....4....")
    assert (report["mistakes"], report["impossible_clues"]) == ([], [[1, 1], [1, 2], [2, 3]])
    assert "the puzzle has no solution: 3 clues cannot all stand" in report["message"]


def test_in_a_list_a_number_that_is_no_value_is_a_wrong_cell():
    answer = cells_of(FULL)
    answer[1] = 99
    save(json.dumps({"p": UNIQUE, "a": answer}))
    [report] = graded("--mistakes", "--puzzle=p", "--answer=a", "input")
    assert pick([report], "status", "mistakes", "progress", "blank_accuracy") == [
        ("unreadable", [[1, 2]], 0, 10 / 11)
    ]


def test_progress_of_each_status():
    answers = [FULL, UNIQUE, "no", "2" + FULL[1:], "13" + UNIQUE[2:]]
    save(
        "".join(json.dumps({"p": UNIQUE, "a": a}) + "\n" for a in answers)
        + json.dumps({"p": "1" * 16, "a": FULL})
    )
    found = pick(graded("--mistakes", "--puzzle=p", "--answer=a", "input"), "progress", "mistakes")
    assert found == [(1, []), (0, []), (0, []), (0, [[1, 1]]), (0, [[1, 2]]), (None, None)]


def test_one_pair_gets_plain_lines_and_no_right_value():
    result = grade("--mistakes", "--board", UNIQUE, "--board", "132" + UNIQUE[3:])
    assert result.status == 1
    assert result.lines == [
        "<board>:1:2: incomplete: 2 mistakes: r1c2, r1c3; 9 blanks left, the first at r2c1",
        "1 pair: incomplete, progress 0.00%",
    ]
    assert grade("--board", UNIQUE, "--board", f"Well, I think, it is {FULL}.").lines == ["1 pair: correct"]
    assert "twice" in grade("--board", UNIQUE).err


def test_a_search_that_runs_out_is_undecided():
    answer = [0] * 624 + [1]
    result = grade(
        "--mistakes", "--budget=1", "--format=jsonl", "--board", "." * 625, "--board", line(answer)
    )
    assert result.status == 2
    assert pick(result.records, "status", "mistakes", "progress") == [("incomplete", None, None)]


def test_a_stored_solution_stands_for_all_rules():
    latin = "1234234134124123"
    records = [
        {"p": "12..2...........", "a": answer, "s": stored, "cages": [[1, 2]]}
        for answer, stored in [
            (latin, latin),
            (latin[:15] + ".", cells_of(latin)),
            (latin[:14] + "32", latin),
            (FULL, latin),
            (latin, None),
            (latin, FULL),
            (latin, latin[:15] + "."),
        ]
    ]
    save("".join(json.dumps(record) + "\n" for record in records))
    wanted = ["correct", "incomplete", "mismatch", "changed_clue", *["bad_puzzle"] * 3]
    found = graded("--solution=s", "--mistakes", "input")
    assert pick(found, "status", "conflicts") == [(status, []) for status in wanted]
    assert found[2]["mistakes"] == [[4, 3], [4, 4]]
    assert graded("--solution=s", "--summary", "input")[0]["mismatch"] == 1
    answers = save("".join(record["a"] + "\n" for record in records), "answers")
    assert pick(graded("--solution=s", "--puzzle=p", "input", answers), "status") == wanted


def test_a_stored_solution_past_a_side_of_9():
    cells = solution(4, 4)
    record = {"p": line([0, *cells[1:]]), "a": line(cells), "s": " ".join(map(str, cells))}
    assert pick(graded("--solution=s", save(json.dumps(record))), "status") == ["correct"]


def test_a_requirement_applies_to_the_puzzle():
    pairs = [(UNIQUE, FULL), ("1" + "." * 15, FULL), (UNIQUE, UNIQUE), ("12....3....4....", FULL)]
    save("".join(f"{puzzle},{answer}\n" for puzzle, answer in pairs))
    found = graded("--require=unique", "input")
    assert pick(found, "status", "ok", "solutions") == [
        ("correct", True, 1),
        ("correct", False, 2),
        ("incomplete", False, 1),
        ("changed_clue", False, 0),
    ]
    assert "witnesses" not in found[1]
    assert grade("--require=unique", "input").lines[-1].endswith("of the puzzles, 1 unsolvable, 1 ambiguous")
    assert pick(graded("--require=solvable", "--mistakes", "input"), "solutions") == [1, 1, 1, 0]
