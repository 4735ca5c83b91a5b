"""Text, JSON Lines and CSV."""

from pathlib import Path

import pytest
from boards import CONFLICT, SHORT, VALID, conflicts, grid, line, random_boards, solution, sparse
from command import check, records, summary, write


@pytest.fixture
def bank():
    return write("bank.txt", "My puzzles", "# a comment", VALID, "", CONFLICT, SHORT, VALID)


def test_text_reads_like_a_compiler(bank):
    assert check(bank) == (
        2,
        "bank.txt:5:81: conflict: 5 is repeated in row 9 (r9c5, r9c9)\n"
        "bank.txt:6:81: malformed: 80 cells, expected 81\n"
        "4 boards: 2 valid, 1 with conflicts, 1 malformed; 1 line skipped\n",
        "",
    )


def test_text_has_a_line_for_each_conflict():
    assert check("--board", line(sparse(9, r1c1=7, r1c3=7, r1c9=7, r4c3=7))).lines == [
        "<board>:1:9: conflict: 7 is repeated in row 1 (r1c1, r1c3, r1c9)",
        "<board>:1:30: conflict: 7 is repeated in column 3 (r1c3, r4c3)",
        "<board>:1:3: conflict: 7 is repeated in box 1 (r1c1, r1c3)",
        "1 board: 0 valid, 1 with conflicts, 0 malformed",
    ]


def test_text_points_at_the_cell_in_a_grid():
    write("grid.txt", "# a comment", *grid(sparse(9, r2c4=3, r7c4=3), 9))
    assert check("grid.txt").lines[0] == "grid.txt:8:7: conflict: 3 is repeated in column 4 (r2c4, r7c4)"


def test_text_spells_a_value_as_the_input_does():
    cells = solution(4, 4)
    cells[0] = 12
    assert "conflict: C is repeated in row 1 (r1c1, r1c12)" in check("--board", line(cells)).out
    assert "conflict: 12 is repeated in row 1 (r1c1, r1c12)" in check(write("grid", *grid(cells, 16))).out


def test_jsonl_has_the_failing_boards_and_nothing_else(bank):
    failed = {"file": "bank.txt", "column": 1, "ok": False, "broken": []}
    assert check("--format", "jsonl", bank).records == [
        failed
        | {"line": 5, "index": 1, "status": "conflict", "size": 9, "blanks": 78, "code": "conflict"}
        | {"cells": sparse(9, r1c1=1, r9c5=5, r9c9=5), "message": "5 is repeated in row 9 (r9c5, r9c9)"}
        | {"conflicts": [{"unit": "row", "number": 9, "value": 5, "cells": [[9, 5], [9, 9]]}]},
        failed
        | {"line": 6, "index": 2, "status": "malformed", "size": None, "blanks": None, "code": "wrong_shape"}
        | {"cells": None, "message": "80 cells, expected 81 (line 6, column 81)", "conflicts": []},
    ]


@pytest.mark.parametrize(("height", "width"), [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (5, 5)])
def test_jsonl_agrees_with_a_plain_checker(height, width):
    boards = list(random_boards(40, height, width))
    reported = records(write("bank.txt", *map(line, boards)))
    assert [record["cells"] for record in reported] == boards
    assert {record["ok"] for record in reported} == {True, False}
    for record, cells in zip(reported, boards):
        expected = conflicts(cells, height, width)
        assert record["conflicts"] == expected
        assert record["blanks"] == cells.count(0)
        assert record["status"] == ("conflict" if expected else "valid")
        assert ("message" in record) == bool(expected)


def test_the_largest_board_is_reported_in_full():
    cells = solution(15, 17)
    cells[-1] = cells[-2]
    [record] = records(write("large.txt", *grid(cells, 255)))
    assert (record["size"], record["cells"], record["conflicts"]) == (255, cells, conflicts(cells, 15, 17))


def test_a_message_stays_short_and_the_conflicts_whole():
    [record] = records("--board", "5" * 81)
    assert len(record["conflicts"]) == 27
    assert record["message"].endswith("; and 24 more conflicts")


def as_csv(record):
    def conflict(unit, number, value, cells):
        return f"{unit} {number} value {value} " + " ".join(f"r{row}c{column}" for row, column in cells)

    flat = {
        "field": None,
        "message": None,
        "code": None,
        "option": None,
        "rules": "",
        "not_applied": "",
    } | record
    flat["broken"] = ""
    flat["ok"] = str(record["ok"]).lower()
    flat["cells"] = " ".join(map(str, record["cells"] or []))
    flat["conflicts"] = "; ".join(conflict(**each) for each in record["conflicts"])
    return {key: "" if value is None else str(value) for key, value in flat.items()}


def test_csv_has_the_facts_of_jsonl(bank):
    files = [bank, write('a "quoted", name', *map(line, random_boards(20, 4, 4)))]
    rows = check("--format", "csv", "--all", *files).rows
    assert len(rows) == 24
    assert rows == [as_csv(record) for record in records(*files)]


def test_csv_keeps_its_header_when_nothing_fails():
    header = "file,line,column,index,field,ok,status,size,cells,blanks,conflicts,"
    header += "message,code,option,broken,rules,not_applied\n"
    assert check("--format", "csv", "--board", VALID) == (0, header, "")


def test_the_summary_in_each_form(bank):
    counts = {"boards": 4, "valid": 2, "conflict": 1, "malformed": 1, "failed": 2, "undecided": 0}
    counts |= {"skipped_lines": 1, "complete": True}
    assert summary(bank) == counts
    assert check("--summary", "--format", "csv", bank).rows == [
        {key: str(value).lower() for key, value in counts.items()}
    ]
    assert check("--summary", "--all", bank) == (2, check(bank).lines[-1] + "\n", "")


def test_each_file_counts_its_own_lines_and_records():
    reported = records(write("a", VALID, VALID), "-", "--board", VALID, "a", input=CONFLICT.encode())
    assert [(record["file"], record["line"], record["index"]) for record in reported] == [
        ("a", 1, 0),
        ("a", 2, 1),
        ("<stdin>", 1, 0),
        ("<board>", 1, 0),
        ("a", 1, 0),
        ("a", 2, 1),
    ]


def test_a_bom_and_crlf_move_no_place():
    Path("bank.txt").write_bytes(f"\ufeff{CONFLICT}\r\n\r\n{CONFLICT}\r\n".encode())
    assert [each.split(" ")[0] for each in check("bank.txt").lines] == [
        "bank.txt:1:81:",
        "bank.txt:3:81:",
        "2",
    ]


@pytest.mark.parametrize(("height", "width"), [(3, 2), (4, 2), (2, 6)])
def test_a_conflict_that_other_boxes_clear_gets_a_hint(height, width):
    board, box = line(solution(height, width)), f"{height}x{width}"
    assert (
        check("--board", board).lines[-2] == f"<board>:1:1: note: this board has no conflict with --box {box}"
    )
    assert records("--board", board)[0]["message"].endswith(f"--box {box}")
    assert check("--board", board).status == 1
    assert check("--board", board, "--box", box).status == 0


@pytest.mark.parametrize(
    "cells",
    [sparse(6, r1c1=1, r2c2=1), sparse(6, r1c1=1, r2c3=1, r5c1=2, r5c6=2), sparse(9, r1c1=1, r2c2=1)],
    ids=["in every shape", "in a row too", "no other shape"],
)
def test_other_conflicts_get_no_hint(cells):
    result = check("--board", line(cells))
    assert result.status == 1
    assert "--box" not in result.out
