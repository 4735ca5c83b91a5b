"""Where `grade` finds its pairs: in every form, with no guess, and alike for all threads and kernels."""

import gzip
import json
import random
from pathlib import Path

import pytest
from boards import grid, line
from command import grade, run, write
from files import npy, pick, rows_of, save
from pairs import ANSWER, GRADES, PUZZLE, SAMPLES, evaluation, graded, random_pairs, verdict

PAIRS = list(random_pairs(60, 3, 3))
VERDICTS = [verdict(*pair, 3, 3) for pair in PAIRS]


def each_line(form):
    return lambda items: "".join(f"{form(item)}\n" for item in items)


OF_PAIRS = {
    "lines": each_line(lambda pair: " ".join(map(line, pair))),
    "csv": lambda pairs: "a,b\n" + each_line(lambda pair: ",".join(map(line, pair)))(pairs),
    "jsonl": each_line(lambda pair: json.dumps({"a": line(pair[0]), "b": pair[1]})),
    "json": lambda pairs: json.dumps([{"a": rows_of(a), "b": rows_of(b)} for a, b in pairs]),
    "gzip": lambda pairs: gzip.compress(OF_PAIRS["csv"](pairs).encode()),
    "utf-16": lambda pairs: OF_PAIRS["csv"](pairs).encode("utf-16"),
}
OF_BOARDS = {
    "lines": each_line(line),
    "grids": each_line(lambda cells: "\n".join([*grid(cells, 9), ""])),
    "csv": lambda boards: "id,board\n" + each_line(lambda cells: f"x,{line(cells)}")(boards),
    "json": lambda boards: json.dumps(list(map(rows_of, boards))),
    "xml": lambda boards: (
        "<opensudoku>" + "".join(f'<game data="{line(each)}"/>' for each in boards) + "</opensudoku>"
    ),
    "npy": lambda boards: npy([value for cells in boards for value in cells], (len(boards), 81)),
}


def assert_verdicts(*arguments, **how):
    reports = graded(*arguments, **how)
    assert pick(reports, "status", "changed_clues", "conflicts") == VERDICTS
    assert pick(reports, "index") == list(range(len(PAIRS)))


@pytest.mark.parametrize("form", OF_PAIRS)
def test_records(form):
    assert_verdicts(save(OF_PAIRS[form](PAIRS)))


@pytest.mark.parametrize("form", OF_BOARDS)
def test_alternating_boards(form):
    assert_verdicts("--pairs", save(OF_BOARDS[form]([board for pair in PAIRS for board in pair])))


@pytest.mark.parametrize(("first", "second"), list(zip(OF_BOARDS, reversed(OF_BOARDS))))
def test_two_files(first, second):
    puzzles, answers = zip(*PAIRS)
    assert_verdicts(save(OF_BOARDS[first](puzzles), "puzzles"), save(OF_BOARDS[second](answers)))


def test_answers_from_a_pipe():
    puzzles, answers = map(OF_BOARDS["lines"], zip(*PAIRS))
    assert_verdicts(save(puzzles), "-", input=answers.encode())


def test_ipuz():
    puzzle, answer = PAIRS[VERDICTS.index(("correct", [], []))]
    kind = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/sudoku#1"]}
    save(json.dumps(kind | {"puzzle": rows_of(puzzle), "solution": rows_of(answer)}))
    assert pick(graded("input"), "status", "cells") == [("correct", answer)]


@pytest.mark.parametrize(("puzzles", "answers"), [(17, 23), (23, 17), (40_017, 23)])
def test_unequal_counts_are_both_given(puzzles, answers):
    result = grade(write("p", *[PUZZLE] * puzzles), write("a", *[ANSWER] * answers))
    assert result.status == 2
    assert str(puzzles) in result.err
    assert str(answers) in result.err
    assert not evaluation("p", "a")["complete"]


def test_a_last_puzzle_with_no_answer():
    result = grade("--pairs", write("t", PUZZLE, ANSWER, PUZZLE))
    assert result.status == 2
    assert "error" in result.err


def test_three_boards_need_the_options():
    write("t", "mine,given,stored", f"{SAMPLES[1][1]},{PUZZLE},{ANSWER}")
    result = grade("t")
    assert (result.status, result.out) == (2, "")
    assert "--puzzle" in result.err
    assert "--answer" in result.err
    for answer, status in [("mine", "incomplete"), ("stored", "correct"), ("3", "correct")]:
        assert pick(graded("--puzzle", "given", "--answer", answer, "t"), "status") == [status]


def test_a_late_row_with_three_boards_is_not_passed():
    write("t", "puzzle,answer", *[f"{PUZZLE},{ANSWER}"] * 3, f"{PUZZLE},{ANSWER},{SAMPLES[2][1]}")
    assert grade("t").status == 2


def test_one_board_is_no_pair():
    result = grade(write("t", PUZZLE, ANSWER))
    assert (result.status, result.out) == (2, "")
    assert "--pairs" in result.err


def test_a_malformed_record_keeps_its_place():
    pairs = [SAMPLES[0], (PUZZLE[:15], ANSWER), (PUZZLE, "?" + ANSWER[1:]), *SAMPLES]
    write("records", *map(",".join, pairs))
    write("turns", *(board for pair in pairs for board in pair))
    for name, boards in zip("pa", zip(*pairs)):
        write(name, *boards)
    for arguments in (["records"], ["--pairs", "turns"], ["p", "a"]):
        assert pick(graded(*arguments), "status") == ["correct", "bad_puzzle", "unreadable", *GRADES]


def test_an_answer_of_another_side_is_unreadable():
    assert pick(graded(write("p", PUZZLE), write("a", line(PAIRS[0][1]))), "status") == ["unreadable"]


def test_strict_covers_the_file_of_puzzles():
    result = grade("--strict", write("p", "Some puzzles", PUZZLE), write("a", ANSWER))
    assert (result.status, result.err[:4]) == (2, "p:1:")


@pytest.mark.parametrize("arguments", ["records", "--pairs turns", "p a"])
def test_all_threads_and_kernels_agree(arguments, monkeypatch):
    weights = [30 if status == "correct" else 1 for status, _, _ in VERDICTS]
    chosen = random.Random(1).choices(range(len(PAIRS)), weights, k=12_000)  # many blocks
    lines = [(line(puzzle), line(answer)) for puzzle, answer in PAIRS]
    rows = {"records": "{0},{1}", "turns": "{0}\n{1}", "p": "{0} and a comment", "a": "{1}"}
    for name in rows.keys() & arguments.split():
        Path(name).write_text("".join(rows[name].format(*lines[i]) + "\n" for i in chosen))
    options = ["--format", "jsonl", *arguments.split()]

    first = grade("--threads", "1", *options)
    expected = [(index, *VERDICTS[i]) for index, i in enumerate(chosen) if VERDICTS[i][0] != "correct"]
    assert pick(first.records, "index", "status", "changed_clues", "conflicts") == expected
    results = {first, grade("--threads", "2", *options)}
    for kernel in ["reference", "onepass", "portable", "avx2", "avx512", "neon"]:
        monkeypatch.setenv("VALIDOKU_KERNEL", kernel)
        if run("--version").status == 0:
            results.add(grade("--threads", "5", *options))
    assert len(results) == 1
