"""Boards laid out in two dimensions: in a spreadsheet, or as a drawing in text."""

import random
from pathlib import Path
from typing import NamedTuple

import pytest
from boards import VALID, solution
from command import check, grade, records, summary, write


class Layout(NamedTuple):
    """How one grid is drawn, and how grids stand on the sheet."""

    gap: str = ","
    blank: str = ""
    across: int = 1
    apart: str = ",,"  # between grids side by side
    margin: str = ""
    box_gap: str = ""
    edges: tuple[str, str] = ("", "")
    has_rules: bool = False
    first_number: int | None = None  # of a header and an index
    has_titles: bool = False
    note: str = ""
    is_trimmed: bool = False


FRAME = {"gap": " ", "box_gap": " | ", "edges": ("| ", " |"), "has_rules": True, "apart": "    "}
LAYOUTS = {
    "pandas": Layout(blank="0", first_number=0),
    "pandas with empty cells": Layout(first_number=0),
    "numbered from 1": Layout(gap=";", first_number=1),
    "at B2": Layout(margin=",", has_titles=True),
    "at D2 with zeros": Layout(gap="\t", blank="0", margin="\t\t\t"),
    "side by side": Layout(across=2, has_titles=True),
    "three across with a note": Layout(across=3, blank="0", note=",,Fill in 1 to 9", has_titles=True),
    "packed side by side": Layout(gap="", blank=".", across=2, apart=" "),
    "spaced side by side": Layout(gap=" ", blank=".", across=2, apart="    ", has_titles=True),
    "lists side by side": Layout(gap=", ", blank="0", across=2, apart="    ", edges=("[", "]")),
    "packed spaces": Layout(gap="", blank=" ", has_titles=True),
    "trimmed spaces": Layout(gap=" ", blank=" ", has_titles=True, is_trimmed=True),
    "framed spaces": Layout(blank=" ", **FRAME),
    "frames side by side": Layout(blank=" ", across=2, **FRAME),
    "a frame and help": Layout(blank=" ", note="   Press 1 to 9, or q to quit", **FRAME),
}
BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}


def puzzle(rng, side):
    """With a clue in each row and column, and blanks in most."""
    names = rng.sample(range(1, side + 1), side)
    full = [names[value - 1] for value in solution(*BOXES[side])]
    shift = rng.randrange(side)
    kept = {r * side + (r + shift) % side for r in range(side)} | {full.index(side)}
    blanked = {r * side + (r + shift + 1) % side for r in range(side)}
    return [v if i in kept or (i not in blanked and rng.random() < 0.35) else 0 for i, v in enumerate(full)]


def draw_row(layout, words, box_width):
    if layout.gap.strip() != layout.gap or not layout.gap:
        words = [word.rjust(1 + (len(words) > 10)) for word in words]
    boxes = [layout.gap.join(words[at : at + box_width]) for at in range(0, len(words), box_width)]
    return (layout.box_gap or layout.gap).join(boxes).join(layout.edges)


def draw_grid(layout, rows, side):
    height, width = BOXES[side]
    lines = [draw_row(layout, words, width) for words in rows]
    if layout.first_number is not None:
        numbers = [str(layout.first_number + i) for i in range(side + 1)]
        lines = [f"{number}{layout.gap}{line}" for number, line in zip(numbers, lines, strict=False)]
        lines.insert(0, layout.gap.join(["", *numbers[:side]]))
    if layout.has_rules:
        rule = "".join("+" if mark == "|" else "-" for mark in draw_row(layout, ["1"] * side, width))
        bands = [lines[at : at + height] for at in range(0, len(lines), height)]
        lines = [line for band in bands for line in (rule, *band)] + [rule]
    return lines


def draw_sheet(layout, grids, side):
    """`grids` have rows of words. A row that the first of a strip lacks is left out of all."""
    lines = []
    for number, at in enumerate(range(0, len(grids), layout.across), 1):
        drawn = [draw_grid(layout, rows, side) for rows in grids[at : at + layout.across]]
        strip = [layout.margin + layout.apart.join(parts) for parts in zip(*drawn, strict=False)]
        strip[1] += layout.note
        spare = layout.gap * strip[0].count(layout.gap) if layout.gap in (",", ";", "\t") else ""
        lines += [f"{layout.margin}Puzzle {number}{spare[len(layout.margin) :]}"] * layout.has_titles + [
            *strip,
            spare,
        ]
    return [line.rstrip() if layout.is_trimmed else line for line in lines[:-1]]


def words_of(layout, cells, side):
    words = [str(cell) if cell else layout.blank for cell in cells]
    return [words[at : at + side] for at in range(0, len(words), side)]


def sides_of(layout):
    return [side for side in BOXES if side < 10 or layout.gap]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_is_read_back(name):
    layout, rng = LAYOUTS[name], random.Random(name)
    for side in sides_of(layout):
        for strips in (1, 3, 400 if side == 9 else 2):
            boards = [puzzle(rng, side) for _ in range(strips * layout.across)]
            path = write(
                "sheet", *draw_sheet(layout, [words_of(layout, cells, side) for cells in boards], side)
            )
            found = records(path)
            assert [record["cells"] for record in found] == boards, (side, strips)
            assert [record["index"] for record in found] == list(range(len(boards)))


def stray(rng, rows):
    rng.choice(rows)[rng.randrange(9)] = rng.choice(["x", "?", "%"])


def value_too_big(rng, rows):
    rng.choice(rows)[rng.randrange(9)] = "12"


def cell_added(rng, rows):
    rng.choice(rows).append("5")


def cell_dropped(rng, rows):
    del rng.choice(rows)[rng.randrange(8)]


def row_dropped(rng, rows):
    del rows[rng.randrange(9)]


def row_copied(rng, rows):
    rows.insert(rng.randrange(10), rng.choice(rows))


@pytest.mark.parametrize("damage", [stray, value_too_big, cell_added, cell_dropped, row_dropped, row_copied])
@pytest.mark.parametrize("name", LAYOUTS)
def test_no_damage_is_silent_or_costs_another_strip(name, damage):
    layout, rng = LAYOUTS[name], random.Random(name + damage.__name__)
    if layout.is_trimmed and damage is cell_dropped:
        pytest.skip("nothing shows that the row was longer")
    for strips, victim in [(1, 0), (1, 0), (5, 0), (5, 2), (5, 4)]:
        boards = [puzzle(rng, 9) for _ in range(strips * layout.across)]
        grids = [words_of(layout, cells, 9) for cells in boards]
        for rows in grids[victim * layout.across :][: layout.across if damage is row_copied else 1]:
            damage(rng, rows)
        result = check("--all", "--format=jsonl", write("sheet", *draw_sheet(layout, grids, 9)))
        found = [record["cells"] for record in result.records]
        assert result.status == 2, (strips, victim)
        assert all(cells in found for i, cells in enumerate(boards) if i // layout.across != victim), (
            strips,
            victim,
        )


def test_a_puzzle_beside_its_solution_is_a_pair():
    layout, full = LAYOUTS["side by side"], solution(3, 3)
    clues = [0 if i < 9 or i % 9 == 8 or i % 2 else cell for i, cell in enumerate(full)]
    first = [0 if i % 5 == 3 else cell for i, cell in enumerate(full)]
    grids = [words_of(layout, cells, 9) for cells in (first, full, clues, full)]
    result = grade("--pairs", "--all", "--format=jsonl", write("sheet.csv", *draw_sheet(layout, grids, 9)))
    assert [(record["status"], record["line"]) for record in result.records] == [
        ("correct", 2),
        ("correct", 13),
    ]


def test_a_conflict_is_reported_at_its_cell():
    cells = puzzle(random.Random(1), 9)
    cells[71] = cells[80] = 7
    path = write("sheet.csv", *draw_sheet(LAYOUTS["pandas"], [words_of(LAYOUTS["pandas"], cells, 9)], 9))
    assert "sheet.csv:10:19: conflict: 7 is repeated in column 9" in check(path).out
    assert summary(path)["skipped_lines"] == 0


@pytest.mark.parametrize("edge", [slice(72, 81), slice(8, 81, 9)], ids=["row", "column"])
def test_an_empty_edge_beside_a_margin_is_not_guessed(edge):
    """A spreadsheet saves nothing past the last filled row and column."""
    cells = solution(3, 3)[::-1]
    cells[edge] = cells[10:55:5] = [0] * 9
    rows = [["", *row] for row in words_of(Layout(), cells, 9)]
    rows = rows[:8] if edge.step is None else [row[:9] for row in rows]
    result = check(write("sheet.csv", "," * (len(rows[0]) - 1), *map(",".join, rows)))
    assert result.status == 2
    assert "nothing shows where it starts" in result.out


def test_an_empty_row_or_column_within_a_drawing_is_its_own():
    cells = puzzle(random.Random(2), 9)
    cells[36:45] = cells[3::9] = [0] * 9
    for name in ("packed spaces", "trimmed spaces", "framed spaces", "at B2"):
        lines = draw_sheet(LAYOUTS[name], [words_of(LAYOUTS[name], cells, 9)], 9)
        assert [record["cells"] for record in records(write("sheet", *lines))] == [cells], name


def test_rows_of_a_list_that_share_a_line_are_one_board():
    [record] = records(
        write("list.py", "b = [[1, 0, 0, 4],  [0, 4, 0, 0],", "     [0, 0, 1, 0],  [2, 0, 0, 0]]")
    )
    assert record["cells"] == [1, 0, 0, 4, 0, 4, 0, 0, 0, 0, 1, 0, 2, 0, 0, 0]


def test_an_ellipsis_is_three_blanks():
    board = "1" + "." * 7 + "9" + VALID[9:].replace("1", ".").replace("9", ".")
    typed = board.replace("...", "…")
    rows = [board[at : at + 9].replace("...", "…") for at in range(0, 81, 9)]
    [expected] = records("--board", board)
    for lines in ([typed] * 300, rows):
        assert {tuple(record["cells"]) for record in records(write("typed.txt", *lines))} == {
            tuple(expected["cells"])
        }


def test_the_hint_for_small_sides_is_given_only_where_it_helps():
    assert "--size" in check(write("small.txt", "1 2", "2 1")).err + check("small.txt").out
    assert "--size" not in check(write("other.txt", "1 7", "", "12")).err


@pytest.mark.parametrize(
    "text",
    [
        "4,1,3,2\n0,3,0,0\n1,0,0,0\n0,4,0,",
        "1,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,",
        "board = [[0, 2, 3, 4],\n[3, 4, 1, 0],\n[0, 0, 0, 0],\n[0, 0, 0, 0],\n[4, 0, 2, 0]]\n",
    ],
)
def test_a_damaged_grid_is_not_taken_for_a_sound_sheet(text):
    Path("grid").write_text(text)
    assert [report["status"] for report in records("grid")] == ["malformed"]


def test_a_title_makes_no_table_of_a_sheet_that_is_17_columns_wide():
    rows = [".,4,1,.,,,.,2,.,4", "1,3,2,4,,,.,.,3,2", "3,.,4,.,,,.,.,2,1", "4,1,.,.,,,2,1,4,."]
    result = check(write("t.csv", "Puzzle 1" + "," * 16, *(row + "," * 7 for row in rows)))
    assert result.out.splitlines()[-1].startswith("2 boards: 2 valid")


@pytest.mark.parametrize("gap", [0, 1, 2])
@pytest.mark.parametrize("margin", ["", ",,"])
def test_a_long_sheet_keeps_its_grids_in_step_past_empty_rows(gap, margin):
    rng = random.Random(gap)
    boards = [puzzle(rng, 9) for _ in range(600)]
    for board in boards[5::3]:
        row = rng.choice([0, 8, 4]) if gap else rng.randrange(9)
        board[9 * row : 9 * row + 9] = [0] * 9
    lines = []
    for board in boards:
        lines += [margin + ",".join(str(v or "") for v in board[at : at + 9]) for at in range(0, 81, 9)]
        lines += [margin + "," * 8] * gap
    assert [report["cells"] for report in records(write("bank.csv", *lines))] == boards
