"""Duplicates and leakage."""

import json
import random
from pathlib import Path

import pytest
from boards import CONFLICT, SHORT, VALID, conflicts, line, random_boards, solution, sparse
from command import check, records, run, summary, write
from files import cells_of, pick, save


def disguise(cells, rng):
    rows, columns = (
        [3 * b + i for b in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)] for _ in "rc"
    )
    names, (down, across) = [0, *rng.sample(range(1, 10), 9)], rng.sample([9, 1], 2)
    return [names[cells[row * down + column * across]] for row in rows for column in columns]


DISGUISED = line(disguise(cells_of(VALID), random.Random(1)))
OTHER = line(sparse(9, r1c1=1))
KEY = line(solution(3, 3))  # of VALID and of OTHER
UNRELATED = line(sparse(9, r1c1=2, r5c5=2))


def test_a_finding_names_both_places():
    write("bank", VALID, OTHER, VALID, CONFLICT, CONFLICT, DISGUISED)
    result = check("--distinct=equivalent", "bank")
    assert result.status == 1
    assert [text for text in result.lines if "duplicate" in text] == [
        "bank:3:1: duplicate: identical to bank:1",
        "bank:6:1: duplicate: a disguised copy of bank:1",
        "6 boards: 4 valid, 2 with conflicts, 0 malformed; 2 duplicates",
    ]
    found = records("--distinct=exact", "bank")
    assert pick(found, "duplicate_of") == [
        None,
        None,
        {"file": "bank", "line": 1, "index": 0},
        None,
        None,
        None,
    ]
    assert pick(found[2:3], "status", "ok") == [("valid", False)]
    assert check("--distinct=exact", "--format=csv", "bank").rows[0]["duplicate_of.line"] == "1"
    assert check("--distinct=equivalent", "--emit=passed", "bank").lines == [VALID, OTHER]


def test_the_first_of_each_class_passes_on_any_number_of_threads():
    rng = random.Random(2)
    pool = {sum(map(bool, cells)): cells for cells in random_boards(300, 3, 3) if not conflicts(cells, 3, 3)}
    classes = rng.choices(sorted(pool), k=12000)
    write("bank", *(line(disguise(pool[clues], rng)) for clues in classes))
    firsts = {clues: i for i, clues in reversed(list(enumerate(classes)))}
    wanted = [None if firsts[clues] == i else firsts[clues] for i, clues in enumerate(classes)]
    for threads in ("1", "5"):
        twins = pick(records("--distinct=equivalent", "--threads", threads, "bank"), "duplicate_of")
        assert [twin and twin["index"] for twin in twins] == wanted


def test_duplicates_and_requirements_are_counted_apart():
    bank = write("bank", KEY, UNRELATED, KEY, UNRELATED)
    result = check("--distinct=exact", "--require=unique", bank)
    assert result.lines[-1].endswith("2 duplicates; of the valid, 2 unique, 2 ambiguous, 0 unsolvable")
    assert "bank:3:1: duplicate: identical to bank:1" in result.lines
    assert any(
        text.startswith("bank:4:1: ambiguous") and text.endswith("identical to bank:2")
        for text in result.lines
    )


def test_against_compares_with_those_boards_alone():
    write("train", CONFLICT, VALID)
    write("test", OTHER, OTHER, DISGUISED)
    twin = {"file": "train", "line": 2, "index": 1}
    assert pick(records("test", "--against=train"), "duplicate_of") == [None, None, twin]
    assert check("--against=train", "--distinct=exact", "test").status == 0
    assert summary("--against=train", "--against=test", input=Path("test").read_bytes())["duplicates"] == 3
    for name in (write("damaged", VALID, SHORT), "gone"):
        result = check("--against", name, write("other", OTHER))
        assert (result.status, result.err.startswith(name)) == (2, True)


def duplicates(*arguments, **how):
    """Their positions among the boards."""
    return [i for i, twin in enumerate(pick(records(*arguments, **how), "duplicate_of")) if twin]


@pytest.mark.parametrize("distinct", ["exact", "equivalent"])
@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (["puzzle,solution", f"{VALID},{KEY}", f"{OTHER},{KEY}", f"{VALID},{KEY}"], [4]),
        (["solution,puzzle", f"{KEY},{VALID}", f"{KEY},{UNRELATED}", f"{KEY},{OTHER}"], []),
        (["puzzle,solution,answer", f"{VALID},{KEY},{KEY}", f"{OTHER},{KEY},{KEY}"], []),
        ([json.dumps({"key": KEY, "puzzle": puzzle}) for puzzle in (VALID, OTHER)], []),
        ([VALID, KEY, OTHER, KEY], []),
        ([KEY, VALID, KEY], []),
        ([KEY, KEY], [1]),
        ([VALID, KEY, KEY, KEY], [3]),
        ([KEY, UNRELATED, KEY], [2]),
        ([KEY, VALID, SHORT, KEY], [3]),
    ],
)
def test_keys_are_not_compared(lines, wanted, distinct):
    assert duplicates("--distinct", distinct, write("bank", *lines)) == wanted


def test_puzzles_that_share_a_key_are_all_emitted():
    rows = ["puzzle,solution", f"{VALID},{KEY}", f"{OTHER},{KEY}", f"{DISGUISED},{KEY}"]
    assert check("--distinct=equivalent", "--emit=passed", write("bank", *rows)).lines == rows[:3]


@pytest.mark.parametrize("threads", ["1", "5"])
@pytest.mark.parametrize("comment", ["", "# so long that some batches hold no board\n" * 30000], ids=len)
def test_a_key_may_start_a_batch(threads, comment):
    """The first KEY is compared, so any key that is missed is a duplicate."""
    for start in ([KEY], [KEY, UNRELATED]):
        write("bank", *start, *[VALID, KEY] * 15000, VALID, comment + KEY, KEY)
        assert summary("--distinct=exact", "--threads", threads, "bank")["duplicates"] == 15000 + 1


def test_against_leaves_out_the_keys_of_both_sides():
    write("train", "puzzle,solution", f"{VALID},{KEY}")
    write("test", "puzzle,solution", f"{OTHER},{KEY}", f"{DISGUISED},{KEY}")
    assert duplicates("--against=train", "test") == [2]
    write("test", "puzzle,solution", f"{OTHER},{KEY}")
    write("full", KEY)
    for against, checked in (("train", "test"), ("train", "full"), ("full", "test")):
        assert check("--against", against, checked).status == 0
    assert duplicates("--field=solution", "--against=train", "test") == [0]


def test_against_field():
    write("train", "hint,puzzle,other", f"{OTHER},{VALID},{UNRELATED}")
    write("test", "id,question,puzzle", f"a,{OTHER},{VALID}", f"b,{DISGUISED},{VALID}")
    options = ["--against=train", "--field=question", "test"]
    assert "question" in check(*options).err
    assert duplicates("--against-field=puzzle", *options) == [1]
    assert duplicates(*options, "--against-field=1", "--against-field=puzzle") == [0, 1]
    assert duplicates("--against=train", "--against-field=hint", "test") == [0]
    result = check("--against-field=puzzle", "--keep=id", "--by=id", *options)
    assert (result.status, result.err) == (1, "")
    for wrong in (
        ["--against-field=gone", *options],
        ["--against-field=", *options],
        ["--against-field=id", "test"],
    ):
        assert check(*wrong).status == 2


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (line(solution(4, 4)), [], "side of 9, not 16"),
        (OTHER, ["--variant=diagonal"], "variants"),
        (OTHER, ["--box=none"], "without boxes"),
    ],
)
def test_equivalence_is_refused_by_name_where_it_is_unknown(board, options, cause):
    write("bank", *[board] * 4000)
    result = check("--distinct=equivalent", *options, "bank")
    assert (result.status, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert cause in result.err
    assert summary("--distinct=exact", *options, "bank")["duplicates"] == 3999


def test_jigsaws_differ_by_their_regions():
    rows = [
        f"1{'.' * 15},{regions}\n" for regions in ("aabbaabbccddccdd", "aaaabbbbccccdddd", "xxyyxxyyzzwwzzww")
    ]
    found = records("--distinct=exact", "--regions-field=map", save("puzzle,map\n" + "".join(rows)))
    assert pick(found, "ok") == [True, True, False]


def test_the_verb_may_be_left_out():
    assert run(write("chek", VALID), "--all").lines[0] == "chek:1:1: valid: no value is repeated"
    assert run("--board", VALID).status == 0
    assert "did you mean grade?" in run("grad", "chek").err


def test_a_duplicate_does_not_show_its_solution():
    lines = check("--require=unique", "--distinct=exact", write("bank", *["1..4.4....1.2..."] * 2)).lines
    assert lines[:-1] == ["bank:2:1: duplicate: identical to bank:1"]
