"""Result files as runs leave them: prompts, ids in any order, samples in rows, and folders."""

import json
import math
import random
from pathlib import Path

import pytest
from command import grade, write
from files import cells_of, pick
from pairs import ANSWER, PUZZLE, evaluation, graded

OTHER, ITS_ANSWER = "2.4..1..1.3....2", "2341412312343412"
EXAMPLE = f"For example, {OTHER} gives {ITS_ANSWER}."


def save(name, records):
    if name.endswith(".csv"):
        return write(name, ",".join(records[0]), *(",".join(map(str, each.values())) for each in records))
    return write(name, *map(json.dumps, records))


def user(content):
    return {"role": "user", "content": content}


SYSTEM = {"role": "system", "content": EXAMPLE}
PROMPTS = {
    "few-shot": ("prompt", f"{EXAMPLE}\nNow solve {PUZZLE}"),
    "a chat": ("prompt", [SYSTEM, user(f"Solve {PUZZLE}")]),
    "turns as examples": (
        "prompt",
        [user(OTHER), {"role": "assistant", "content": ITS_ANSWER}, user(PUZZLE)],
    ),
    "parts": ("prompt", [user([{"type": "text", "text": text} for text in (EXAMPLE, PUZZLE, "Be brief.")])]),
    "ShareGPT": ("prompt", [{"from": "human", "value": f"Solve this: {PUZZLE}"}]),
    "a request": ("prompt", {"body": {"model": "m", "messages": [SYSTEM, user(PUZZLE)]}}),
    "within a request": ("prompt.body.messages", {"body": {"messages": [SYSTEM, user(PUZZLE)]}}),
    "a position": ("prompt.1.content", [SYSTEM, user(f"Solve {PUZZLE}"), user(OTHER)]),
    "a position among texts": ("prompt.0", [PUZZLE, OTHER]),
}


@pytest.mark.parametrize(("path", "prompt"), PROMPTS.values(), ids=PROMPTS)
def test_a_puzzle_in_a_prompt(path, prompt):
    replies = [ANSWER, ITS_ANSWER] * 300
    save("t", [{"prompt": prompt, "reply": reply} for reply in replies])
    wanted = ["correct", "changed_clue"] * 300
    assert pick(graded("--puzzle", path, "--answer", "reply", "t"), "status") == wanted
    assert pick(graded("--puzzle", path, "t"), "status") == wanted
    assert pick(graded("--puzzle", path, "t", write("answers", *replies)), "status") == wanted


def test_a_transcript_has_both():
    save("t", [{"messages": [user(PUZZLE), {"role": "assistant", "content": ANSWER}]}] * 2)
    for answer in "messages", "messages.1.content":
        assert pick(graded("--puzzle", "messages.0.content", "--answer", answer, "t"), "ok") == [True, True]


def test_rules_beside_a_position_still_count():
    save("t", [{"tasks": [{"puzzle": PUZZLE, "cages": [[1, 2]]}], "reply": ANSWER}] * 2)
    assert pick(graded("--puzzle=tasks.0.puzzle", "--answer=reply", "t"), "status") == ["bad_puzzle"] * 2


# ---- Two files ----


@pytest.mark.parametrize("form", ["jsonl", "csv"])
@pytest.mark.parametrize("key", ["id", "custom_id"])
def test_ids_that_differ_end_the_run(key, form):
    puzzles = save(f"p.{form}", [{key: i, "puzzle": PUZZLE} for i in range(9000)])
    answers = save(f"a.{form}", [{key: f"{i + (i > 7000)}.0", "reply": ANSWER} for i in range(9000)])
    result = grade("--summary", "--format=jsonl", puzzles, answers)
    assert (result.status, result.records[0]["pairs"]) == (2, 7001)
    assert f"--join {key}" in result.err


def test_replies_take_their_side_from_the_other_file():
    save("p", [{"puzzle": PUZZLE}] * 2)
    save("a", [{"reply": {"choices": [{"text": f"It is {ANSWER}."}]}, "plain": f"So: {ANSWER}."}] * 2)
    assert [grade(f"--answer={field}", "p", "a").status for field in ("reply", "plain")] == [0, 0]


def test_a_batchs_own_ids_do_not_count_beside_custom_ones():
    save("p", [{"id": i, "custom_id": i, "puzzle": PUZZLE} for i in range(3)])
    save("a", [{"id": f"batch_{i}", "custom_id": i, "reply": ANSWER} for i in range(3)])
    assert grade("p", "a").status == 0


def pass_at(tries, k):
    return sum(1 - math.comb(each.count(False), k) / math.comb(len(each), k) for each in tries) / len(tries)


def shuffled_results():
    rng = random.Random(1)
    tries = [rng.choices([True, False], k=rng.randrange(2, 5)) for _ in range(3000)]
    pairs = [(PUZZLE, ANSWER), (OTHER, ITS_ANSWER)]
    rows = [
        {"task": f"t{i}", "puzzle": pairs[i % 2][0], "reply": pairs[(i + (not ok)) % 2][1]}
        for i, each in enumerate(tries)
        for ok in each
    ]
    return rng.sample(rows, len(rows)), {str(k): pass_at(tries, k) for k in (1, 2)}


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_join_takes_any_order_and_several_answers(form):
    rows, wanted = shuffled_results()
    puzzles = save(f"p.{form}", [{"task": f"t{i}", "puzzle": (PUZZLE, OTHER)[i % 2]} for i in range(3000)])
    answers = save(f"a.{form}", [{"task": row["task"], "reply": row["reply"]} for row in rows])
    counts = evaluation("--join=task", "--threads=3", puzzles, answers)
    assert (counts["pairs"], counts["complete"], counts["pass_at"]) == (
        len(rows),
        True,
        pytest.approx(wanted),
    )


@pytest.mark.parametrize(
    ("puzzles", "answers", "words"),
    [
        ("ab", "a", "p:2:24: error: no partner has this record's id, 'b'; puzzles with no answer: 1"),
        ("ab", "acb", "a:2:23: error: no partner has this record's id, 'c'"),
        ("aA", "a", "p:2:24: error: an earlier puzzle also has 'a' as its id"),
    ],
)
def test_join_refuses_what_has_no_partner(puzzles, answers, words):
    save("p", [{"id": name.lower(), "puzzle": OTHER if name.isupper() else PUZZLE} for name in puzzles])
    save("a", [{"id": name, "reply": ANSWER} for name in answers])
    result = grade("--join=id", "p", "a")
    assert (result.status, words in result.err) == (2, True), result.err


def test_join_needs_its_field_and_two_files():
    save("p", [{"id": 1, "puzzle": PUZZLE, "reply": ANSWER}] * 2)
    assert "has no 'key'" in grade("--join=key", "--puzzle=puzzle", "--answer=reply", "p", "p").err
    assert "--samples" in grade("--join=id", "p").err


def test_a_failed_request_is_unreadable_and_a_list_is_samples():
    save("p", [{"custom_id": name, "puzzle": PUZZLE} for name in "ab"])
    save(
        "a",
        [{"custom_id": "b", "error": "timeout"}, {"custom_id": "a", "n": [{"text": ANSWER}, {"text": "No"}]}],
    )
    assert pick(graded("--join=custom_id", "--answer=n.text", "p", "a"), "ok") == [False, True, False]


@pytest.mark.parametrize("spell", [lambda cells: "".join(map(str, cells)), list])
def test_an_offset_for_the_answers(spell):
    records = [{"p": PUZZLE, "a": spell(cell - 1 for cell in cells_of(ANSWER))}] * 3
    files = save("p", [{"p": PUZZLE}] * 3), save("a", [{"a": records[0]["a"]}] * 3)
    for operands in [save("t", records)], files:
        assert "--answer-offset -1" in grade(*operands).err
        assert grade("--answer-offset=-1", *operands).status == 0


# ---- Samples in rows, and many files ----


def test_samples_across_rows_and_files():
    rows, wanted = shuffled_results()
    assert evaluation("--samples=task", "--threads=3", save("all", rows))["pass_at"] == pytest.approx(wanted)
    Path("runs").mkdir()
    files = save("runs/one.jsonl", rows[:4000]), save("runs/two.csv", rows[4000:])
    write("runs/config.json", '{"model": "m"}')
    for operands in ["--each", *files], ["runs"]:
        counts = evaluation("--samples=task", "--puzzle=puzzle", "--answer=reply", *operands)
        assert (counts["pairs"], counts["pass_at"]) == (len(rows), pytest.approx(wanted))
    assert counts["skipped_files"] == 1
    assert "--each" in grade("all", "runs").err
    assert "--each" in grade("all", "all", "all").err


def test_samples_within_groups():
    rows = [{"id": 1, "model": model, "p": PUZZLE, "a": a} for model in "xy" for a in (ANSWER, ITS_ANSWER)]
    groups = evaluation("--samples=id", "--by=model", save("t", rows))["groups"]
    assert pick(groups, "pass_at") == [{"1": 0.5, "2": 1}] * 2


@pytest.mark.parametrize(
    ("path", "reply", "status"),
    [
        ("a", [["assistant", "Sorry."], ["user", ANSWER]], 1),
        ("a", [["human", "Solve it."], ["ai", ANSWER]], 0),
        ("a", [{"role": "assistant", "channel": "analysis", "content": ANSWER}], 1),
        ("a.-1.content", [user("Solve it."), {"content": ANSWER}], 0),
        ("a.-2.content", [user("Solve it."), {"content": ANSWER}], 1),
    ],
)
def test_the_turn_that_counts(path, reply, status):
    save("r", [{"p": PUZZLE, "a": reply}])
    assert grade("--puzzle=p", f"--answer={path}", "r").status == status


def test_an_fpuzzle_beside_the_plain_puzzle_is_not_dropped():
    killer = {"size": 4, "grid": [[{}] * 4] * 4, "killercage": [{"cells": ["R1C1", "R1C2"], "value": "7"}]}
    save("beside", [{"p": PUZZLE, "a": ANSWER, "source": json.dumps(killer)}])
    save("within", [{"p": f"Solve {json.dumps(killer)}, or as a line {PUZZLE}", "a": ANSWER}])
    for name in ("beside", "within"):
        assert grade("--puzzle=p", "--answer=a", name).status == 2
        assert grade("--puzzle=p", "--answer=a", "--ignore-rules", name).status == 0
