"""What the command does with records and their fields: --emit, --keep and --by."""

import gzip
import json
from collections import Counter
from pathlib import Path

import pytest
from boards import CONFLICT, SHORT, VALID, line, solution
from command import check, summary, write
from files import LINE_ENDS, STATUSES, bank, cells_of, pick, rows_of, save


def emit(which, *arguments):
    with Path("emitted").open("wb") as out:
        result = check("--emit", which, *arguments, stdout=out)
    return Path("emitted").read_bytes(), result


def status_of(board):
    return STATUSES[tuple(cells_of(board))]


SHAPES = {
    "lines": ("", lambda board: f"{board}\n"),
    "grids": ("", lambda board: "\n".join(rows_of(board)) + "\n"),
    "csv": ("note,a,b\n", lambda board: f'"é,\n""x""",{VALID},{board}\n'),
    "jsonl": ("", lambda board: f'{{"a":  "{board}", "b": ["{VALID}"], "c": "é"}} \n'),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("end", "mark", "encoding"),
    [
        *((end, "", "utf-8") for end in LINE_ENDS),
        ("\r\n", "\ufeff", "utf-8"),
        ("\r\n", "\ufeff", "utf-16-le"),
        ("\n", "\ufeff", "utf-16-be"),
        ("\n", "", "cp1252"),
    ],
)
def test_records_are_copied_byte_for_byte(shape, end, mark, encoding):
    header, record = SHAPES[shape]

    def file_of(boards):
        return (mark + header + "".join(map(record, boards))).replace("\n", end).encode(encoding)

    boards = bank(4000 if encoding != "utf-8" or end != "\n" else 16000)
    save(file_of(boards))
    for which, status in [("passed", "valid"), ("failed", "conflict")]:
        emitted, result = emit(which, "-q", "--threads", "3", "input")
        assert emitted == file_of(board for board in boards if status_of(board) == status)
        assert (result.status, result.err) == (1, "")


@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_the_report_moves_to_standard_error(form):
    save(gzip.compress(f"id,p\n1,{VALID}\n2,{SHORT}\n3,{CONFLICT}\n".encode()))
    result = check("--emit", "failed", "--format", form, "input")
    assert result == (2, f"id,p\n2,{SHORT}\n3,{CONFLICT}\n", check("--format", form, "input").out)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_several_files_make_one(encoding):
    names = [save(f"\ufeffid,p\n{i},{VALID}".encode(encoding), f"f{i}") for i in range(3)]
    expected = "\ufeffid,p" + "".join(f"\n{i},{VALID}" for i in range(3))
    assert emit("passed", *names)[0] == expected.encode(encoding)


def test_a_file_with_another_header_is_refused():
    result = check(
        "--emit",
        "passed",
        write("a", "id,p", f"1,{VALID}"),
        write("b", "p,id", f"{VALID},2"),
        save(f"\ufeffid,p\r\n3,{VALID}\r\n"),
    )
    assert (result.status, result.out) == (2, f"id,p\n1,{VALID}\n3,{VALID}\r\n")
    assert result.err.startswith("b: error: --emit writes one file")


@pytest.mark.parametrize(
    "content",
    [json.dumps({"a": {"p": VALID}, "b": {"p": VALID}}, indent=1), f'<a><b c="{VALID}"/></a>'],
    ids=["json", "xml"],
)
def test_a_form_with_no_records_is_refused(content):
    result = check("--emit", "passed", save(content))
    assert (result.status, result.out) == (2, "")
    assert "cannot cut this form into records" in result.err


def test_emit_stops_with_fail_fast():
    write("t", VALID, CONFLICT, VALID, CONFLICT)
    assert emit("passed", "--fail-fast", "t")[0] == f"{VALID}\n".encode()
    assert emit("failed", "--fail-fast", "t")[0] == f"{CONFLICT}\n".encode()


def test_a_full_disk_fails_emit():
    with Path("/dev/full").open("wb") as full:
        result = check("--emit", "passed", write("t", VALID), stdout=full)
    assert result.status == 2
    assert "cannot write the output" in result.err


def test_kept_fields_are_text_in_every_form():
    write("t", json.dumps({"id": "=1\x1b", "p": CONFLICT, "level": 1}))
    options = ["--keep", "id", "--keep", "gone", "--keep", "id", "t"]
    assert check(*options, "--by", "level").lines[0].endswith("(r9c5, r9c9) [field p, id==1\\x1b, no gone]")
    assert pick(check("--format", "jsonl", *options).records, "field", "kept") == [
        ("p", {"id": "=1\x1b", "gone": None})
    ]
    assert pick(check("--format", "csv", *options).rows, "field", "kept.id", "kept.gone") == [
        ("p", "'=1\\x1b", "")
    ]


def test_by_in_every_form():
    items = [
        {"n": 10, "p": VALID},
        {"n": "a", "p": SHORT},
        {"p": VALID},
        {"n": 9, "p": CONFLICT},
        {"n": 10, "p": VALID},
    ]
    write("t", *map(json.dumps, items))
    assert check("--by", "n", "--summary", "t").lines == [
        "n=9: 1 board: 0 valid, 1 with conflicts, 0 malformed",
        "n=10: 2 boards: 2 valid, 0 with conflicts, 0 malformed",
        "n=a: 1 board: 0 valid, 0 with conflicts, 1 malformed",
        "no n: 1 board: 1 valid, 0 with conflicts, 0 malformed",
        "5 boards: 3 valid, 1 with conflicts, 1 malformed",
    ]
    [counts] = check("--by", "n", "--format", "jsonl", "t").records
    assert (counts["by"], counts["boards"]) == ("n", 5)
    assert pick(counts["groups"], "value", "boards", "failed") == [
        ("9", 1, 1),
        ("10", 2, 0),
        ("a", 1, 1),
        (None, 1, 0),
    ]
    assert pick(check("--by", "n", "--format", "csv", "t").rows, "by", "value", "boards", "complete") == [
        (*row, "true")
        for row in [("n", "9", "1"), ("n", "10", "2"), ("n", "a", "1"), ("n", "", "1"), ("", "", "5")]
    ]
    assert "one field" in check("--by", "n", "--by", "p", "t").err


@pytest.mark.parametrize("threads", ["1", "4"])
def test_by_is_the_same_on_any_threads(threads):
    rows = [(i * i % 1009, board) for i, board in enumerate(bank(30000))]
    write("t", "level,puzzle", *(f"{level},{board}" for level, board in rows))
    counts = Counter((level, status_of(board)) for level, board in rows)
    groups = summary("--keep", "level", "--by", "level", "--threads", threads, "t")["groups"]
    assert pick(groups, "value", "valid", "conflict") == [
        (str(level), counts[level, "valid"], counts[level, "conflict"]) for level in sorted(dict(rows))
    ]


@pytest.mark.parametrize("gap", [",", "\n"])
def test_check_says_once_that_it_compares_no_keys(gap):
    key = line(solution(3, 3))
    lines = [VALID + gap + key] * 2
    files = write("a.txt", *lines), write("b.txt", *lines)
    note = "a.txt: note: check does not compare puzzles with their solutions; validoku grade does\n"
    assert check(*files).err == note
    assert check("--quiet", *files).err == check(write("c.txt", VALID, VALID, key, key)).err == ""
