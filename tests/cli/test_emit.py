"""--emit passed and --emit failed together hold every record whole, or the form is refused."""

import ast
import gzip
import json
import random
import struct
from pathlib import Path

import pytest
from boards import CONFLICT, VALID, line, solution
from command import check, grade
from files import BLOCK, STATUSES, bank, cells_of, npy, rows_of, save


def emit(which, *arguments, **how):
    with Path("emitted").open("wb") as out:
        result = check("--emit", which, "-q", "--threads", "3", *arguments, stdout=out, **how)
    assert result.status < 2, result.err
    return Path("emitted").read_bytes()


def passes(board):
    return STATUSES[tuple(cells_of(board))] == "valid"


def grid(board, indent=""):
    return "".join(f"{indent}{row}\n" for row in rows_of(board))


def framed(board):
    rows = [f"| {' | '.join(map(' '.join, rows_of(row, 3)))} |\n" for row in rows_of(board)]
    return "+-------+-------+-------+\n".join(["", *map("".join, rows_of(rows, 3)), ""])


def listed(board, indent):
    return "".join(f"{indent}- {row}\n" for row in rows_of(cells_of(board)))


def name(i):
    return random.Random(i).choice(["Sly", "Wild", "Old", "Grim", "Shy", "Odd", "Tall", "Keen"]) + " fox"


# The header, the record of board `b` at position `i`, and the footer.
FORMS = {
    "lines": ("", lambda b, i: f"{b}\n", ""),
    "lines under a title": ("# A bank\n# of mine\n", lambda b, i: f"{b} # {i}\n", "# the end\n"),
    "lines apart": ("", lambda b, i: f"{b}\n\n", ""),
    "comments above": ("# A bank\n\n", lambda b, i: f"# {name(i)}\n# no. {i}\n{b}\n", ""),
    "lines with notes": ("", lambda b, i: f"{b}\nRating: {i}\n", ""),
    "labelled lines": ("My bank\n", lambda b, i: f"Name: {name(i)}\nPuzzle: {b}\nLevel: {i}\n", ""),
    "labelled pairs": ("", lambda b, i: f"Puzzle: {VALID}\nSolution: {b}\n\n", ""),
    "grids": ("", lambda b, i: grid(b), ""),
    "grids apart": ("# A bank\n\n", lambda b, i: grid(b) + "\n", "# the end\n"),
    "titles": ("My bank\n", lambda b, i: f"Grid {i:02}\n{grid(b)}", ""),
    "free titles": ("", lambda b, i: f"{name(i)}\n{grid(b)}", ""),
    "titles apart": ("My bank\n\n", lambda b, i: f"{name(i)}\n\n{grid(b)}\n", ""),
    "notes": ("", lambda b, i: f"{grid(b)}Rating: {i}\n\n", ""),
    "close notes": ("My bank\n", lambda b, i: f"{grid(b)}Rating: {i}\nBy: me\n", ""),
    "free notes": ("", lambda b, i: f"{grid(b)}{name(i)}\n\n", ""),
    "notes apart": ("", lambda b, i: f"{grid(b)}\n{name(i)}\n\n", ""),
    "titles and notes": ("", lambda b, i: f"Grid {i}\n{grid(b)}Rating: {i}\n", ""),
    "free titles and notes": ("", lambda b, i: f"{name(i)}\n{grid(b)}Rating: {i}\n", ""),
    "frames": ("", lambda b, i: f"{framed(b)}\n", ""),
    "frames with notes": ("", lambda b, i: f"{framed(b)}Rating: {i}\n\n", ""),
    "frames with titles": ("", lambda b, i: f"Grid {i}\n{framed(b)}", ""),
    "pairs of grids": ("", lambda b, i: f"Puzzle {i}\n{grid(VALID)}\nSolution\n{grid(b)}\n", ""),
    "pairs with notes": ("", lambda b, i: f"{grid(VALID)}\n{grid(b)}\nGuesses: {i}\nLevel: hard\n", ""),
    "indented grids": ("Easy:\n", lambda b, i: grid(b, "  ") + "\n", ""),
    "markdown": ("# Bank\n\n", lambda b, i: f"## No. {i}\n\n```\n{grid(b)}```\n\nBy {name(i)}\n\n", ""),
    "fences": ("", lambda b, i: f"```\n{grid(b)}```\n\n", ""),
    "yaml": ("", lambda b, i: f"- id: {i}\n  puzzle: {b}\n  level: l{i}\n", ""),
    "yaml pairs": (
        "name: mine\npuzzles:\n",
        lambda b, i: f"  # {name(i)}\n  - puzzle: {VALID}\n    tags:\n      - a\n    solution: {b}\n",
        "version: 2\n",
    ),
    "yaml strings": ("puzzles:\n", lambda b, i: f'  - "{b}"\n', ""),
    "yaml map": ("---\n", lambda b, i: f"p{i}:\n  puzzle: {b}\n  level: {i}\n", ""),
    "yaml rows": ("", lambda b, i: f"- id: {i}\n  grid:\n{listed(b, '    ')}  level: {i}\n", ""),
    "yaml blocks": ("", lambda b, i: f"p{i}:\n  grid: |\n{grid(b, '    ')}  level: {i}\n", ""),
    "yaml documents": ("", lambda b, i: f"---\nid: {i}\npuzzle: {b}\nlevel: {i}\n", ""),
    "toml": ('title = "x"\n\n', lambda b, i: f'[[p]]\nid = {i}\ngrid = "{b}"\nlevel = {i}\n\n', ""),
    "source": ("const bank = [\n", lambda b, i: f'  "{b}",\n', "];\n"),
    "csv": ("id,note,p\n", lambda b, i: f'{i},"a,\nb",{b}\n', ""),
    "jsonl": ("", lambda b, i: json.dumps({"id": i, "p": b, "q": [VALID]}) + "\n", ""),
}


@pytest.mark.parametrize("size", ["few", "some", "blocks"])
@pytest.mark.parametrize("form", FORMS)
def test_each_record_is_whole_in_one_half(form, size):
    header, record, footer = FORMS[form]
    rng = random.Random(form + size)
    count = {"few": 3, "some": 50, "blocks": 7 * BLOCK // len(record(VALID, 0))}[size]
    boards = rng.sample([VALID, CONFLICT, VALID], 3) + bank(count - 3, rng)
    good = {board for board in set(boards) if board == VALID or (board != CONFLICT and passes(board))}
    records = [(record(board, i), board in good) for i, board in enumerate(boards)]
    end = rng.choice(["\n", "\r\n"])

    def file_of(*verdicts):
        body = "".join(text for text, verdict in records if verdict in verdicts)
        return (header + body + footer).replace("\n", end).encode()

    save(file_of(True, False))
    assert emit("passed", "input").splitlines(True) == file_of(True).splitlines(True)
    assert emit("failed", input=file_of(True, False)).splitlines(True) == file_of(False).splitlines(True)


@pytest.mark.parametrize("seed", range(20))
def test_no_line_of_any_text_is_lost(seed):
    rng = random.Random(seed)
    records = [record for _, record, _ in rng.sample(list(FORMS.values())[:-2], 3)]
    text = "".join(rng.choice(records)(board, i) for i, board in enumerate(bank(60, rng)))
    lines = text.splitlines()
    passed, failed = (check("--emit", which, "-q", save(text)) for which in ["passed", "failed"])
    if "cannot cut" not in passed.err:
        both = passed.lines + failed.lines
        assert all(both.count(line) >= lines.count(line) for line in set(lines))


@pytest.mark.parametrize("count", [2, 20000])
@pytest.mark.parametrize(
    ("header", "record", "boardless"),
    [
        ("", '{{"id": 1, "p": "{}"}}\n', '{"id": 2}\n'),
        ("id,p\n", "1,{}\n", "# a remark\n,\n"),
        ("", "- id: 1\n  p: {}\n", "- id: 2\n  level: 3\n"),
    ],
    ids=["jsonl", "csv", "yaml"],
)
def test_a_record_with_no_board_has_not_failed(header, record, boardless, count):
    good, bad = record.format(VALID), record.format(CONFLICT)
    save(header + (good + boardless + bad + boardless) * count)
    assert emit("passed", "input") == (header + (good + boardless * 2) * count).encode()
    assert emit("failed", "input") == (header + bad * count).encode()


def test_both_halves_keep_the_keys_around_records():
    text = "easy:\n  - {0}\n  - {1}\nhard:\n  - {1}\n  - {0}\n"
    save(text.format(VALID, CONFLICT))
    assert emit("failed", "input").decode() == f"easy:\n  - {CONFLICT}\nhard:\n  - {CONFLICT}\n"


def test_a_file_of_one_board_is_one_record():
    names = [save(f"Grid {i}\n{grid(b)}Rating: {i}\n", f"f{i}") for i, b in enumerate([VALID, CONFLICT] * 2)]
    assert emit("failed", *names) == Path("f1").read_bytes() + Path("f3").read_bytes()


ELEMENTS = {
    "objects": lambda b, i: (
        {"id": i, "p": b, "note": 'a, "b" ]', "more": [VALID]} if i % 7 < 6 else {"id": i}
    ),
    "strings": lambda b, i: b,
    "grids": lambda b, i: rows_of(cells_of(b)),
}


@pytest.mark.parametrize(("count", "indent"), [(1, None), (9, 2), (9, None), (300, None), (9000, 1)])
@pytest.mark.parametrize("kind", ELEMENTS)
def test_json_arrays(kind, count, indent):
    boards = bank(count)
    elements = [ELEMENTS[kind](board, i) for i, board in enumerate(boards)]
    verdicts = [
        passes(board) or element == {"id": i} for i, (board, element) in enumerate(zip(boards, elements))
    ]
    save(json.dumps(elements, indent=indent) + "\n")
    for which in ["passed", "failed"]:
        wanted = [element for element, verdict in zip(elements, verdicts) if verdict == (which == "passed")]
        assert json.loads(emit(which, "input")) == wanted
        assert json.loads(emit(which, "input", "input")) == wanted * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_array_that_passes_is_unchanged(encoding):
    content = (json.dumps([{"p": VALID}] * 3, indent=2) + "\n").encode(encoding)
    assert emit("passed", input=gzip.compress(content)) == content


def test_an_array_is_closed_when_the_run_ends_early():
    text = json.dumps([{"p": board} for board in [VALID, CONFLICT, VALID] * 2000])
    assert json.loads(emit("passed", "--fail-fast", save(text))) == [{"p": VALID}]
    cut = check("--emit", "passed", save(text[:-20]))
    assert (cut.status, json.loads(cut.out)) == (2, [{"p": VALID}] * 3999)


def test_answers_that_were_not_graded_have_not_passed():
    good = f"{VALID} {line(solution(3, 3))}\n"
    result = grade(
        "--emit", "passed", save(f"{good * 40}{VALID} {VALID} {VALID}\n{VALID} {CONFLICT}\n{good}")
    )
    assert result.status == 2
    assert result.out == good * 40


def load_npy(content):
    start = 10 + struct.unpack("<H", content[8:10])[0]
    assert (content[:8], start % 64, content[start - 1]) == (b"\x93NUMPY\1\0", 0, ord("\n"))
    return ast.literal_eval(content[10:start].decode()), content[start:]


@pytest.mark.parametrize(
    ("count", "shape", "descr", "fortran"),
    [
        (24000, lambda n: (n, 81), "|u1", False),
        (3000, lambda n: (n, 9, 9), "<i8", False),
        (40, lambda n: (n, 9, 9), ">i2", True),
        (40, lambda n: (n, 1, 9, 9), "<f4", False),
        (40, lambda n: (n * 9, 9), "|u1", False),
        (400, lambda n: (n // 2, 2, 81), "|u1", False),
    ],
)
def test_numpy_arrays(count, shape, descr, fortran):
    records = rows_of(bank(count), 2 if shape(2)[1] == 2 else 1)

    def array(records, fortran=False):
        numbers = [cell for record in records for board in record for cell in cells_of(board)]
        return npy(numbers, shape(len(numbers) // 81), descr, fortran)

    save(array(records, fortran))
    for which, names in [("passed", ["input"]), ("failed", ["input", "input"])]:
        wanted = [record for record in records if all(map(passes, record)) == (which == "passed")] * len(
            names
        )
        assert load_npy(emit(which, *names)) == load_npy(array(wanted))


def test_a_lone_board_makes_an_array_of_one_or_none():
    save(npy(cells_of(VALID), (81,)))
    assert [load_npy(emit(which, "input"))[0]["shape"] for which in ["passed", "failed"]] == [
        (1, 81),
        (0, 81),
    ]


@pytest.mark.parametrize(
    "second",
    [npy(cells_of(VALID), (1, 81), "<i2"), npy(cells_of(VALID), (1, 9, 9)), VALID],
    ids=["type", "shape", "form"],
)
def test_arrays_that_differ_are_not_joined(second):
    with Path("emitted").open("wb") as out:
        result = check("--emit", "passed", save(npy(cells_of(VALID), (1, 81))), save(second, "b"), stdout=out)
    assert result.status == 2
    assert result.err.startswith("b: error: --emit writes one file")
    assert load_npy(Path("emitted").read_bytes())[0]["shape"] == (1, 81)
