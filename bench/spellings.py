"""The ways in which people write banks of boards, and how fast each must be read."""

from __future__ import annotations

from banks import Spelling


def row(gap: str = "", cell: str = "?", count: int = 9) -> str:
    return gap.join([cell] * count)


def grid(line: str, end: str = "\n", count: int = 9) -> str:
    return (line + end) * count


def drawn(left: str, line: str, cell_edge: str, box_edge: str, right: str) -> str:
    return left + row(box_edge, row(cell_edge, line, 3), 3) + right + "\n"


def nested(gap: str, cell: str = "?") -> str:
    return f"[{row(gap, f'[{row(gap, cell)}]')}]"


def names(gap: str, count: int) -> str:
    return gap.join(f"c{number}" for number in range(1, count + 1))


LINE = row(count=81)
RULE = "+-------+-------+-------+\n"
FRAMED = (RULE + grid("| ? ? ? | ? ? ? | ? ? ? |", count=3)) * 3 + RULE
DRAWN_BAND = row(drawn("╟", "───", "┼", "╫", "╢"), drawn("║", " ? ", "│", "║", "║"), 3)
DRAWN_BANDS = row(drawn("╠", "═══", "╪", "╬", "╣"), DRAWN_BAND, 3)
DRAWN = drawn("╔", "═══", "╤", "╦", "╗") + DRAWN_BANDS + drawn("╚", "═══", "╧", "╩", "╝")
MARKDOWN = f"| {names(' | ', 9)} |\n|{'---|' * 9}\n" + grid(f"| {row(' | ')} |")
PRETTY_ROW = "      [\n" + row(",\n", "        ?") + "\n      ]"
PRETTY_RECORD = '  {\n    "board": [\n' + row(",\n", PRETTY_ROW) + "\n    ]\n  }"
C_ROWS = row(",\n", "    {" + row(", ") + "}")
CELL_OBJECT = '{"value": ?, "given": $flag}'
XML_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n  <name>Bank</name>\n'

SPACED_GRIDS = Spelling("spaced grids", grid(row(" ")), between="\n")

OF_ONE_LENGTH = [
    Spelling("packed grids", grid(row()), between="\n"),
    SPACED_GRIDS,
    Spelling("grids back to back", grid(row())),
    Spelling("framed grids", FRAMED, between="\n"),
    Spelling("box-drawn grids, spaces for blanks", DRAWN, between="\n", blank=" "),
    Spelling("Markdown grids", MARKDOWN, between="\n"),
    Spelling("a hash, a board and a rating", f"$hash {LINE}  $grade\n", blank="0"),
    Spelling("CRLF lines", LINE + "\r\n"),
    Spelling("lines in pairs", f"{LINE}\n{LINE}\n\n"),
    Spelling("CRLF grids", grid(row(" "), "\r\n"), between="\r\n", blank="0"),
    Spelling("CSV, a column per cell", row(",", count=81) + "\n", names(",", 81) + "\n", blank="0"),
    Spelling("CSV pairs", f"{LINE},{LINE}\n", "puzzle,solution\n"),
    Spelling("CSV pairs, graded", f"{LINE},{LINE}\n", "puzzle,solution\n", command="grade"),
    Spelling("LeetCode's nested strings", nested(",", '"?"') + "\n"),
    Spelling("one JSON document of arrays", nested(","), "[", ",", "]\n", blank="0"),
    Spelling("pretty-printed JSON", PRETTY_RECORD, "[\n", ",\n", "\n]\n", blank="0"),
    Spelling("OpenSudoku XML", f'  <game data="{LINE}"/>\n', XML_HEAD, tail="</opensudoku>\n", blank="0"),
    Spelling("uint8 .npy", dtype="uint8"),
    Spelling("16x16 in letters", row(count=256) + "\n", box=4),
]

WITH_LABELS = [
    Spelling("grids under a title", "Grid $id\n" + grid(row()), blank="0"),
    Spelling("lines with an id and a rating", f"$id {LINE} $rating\n"),
    Spelling("lines with a name", f"{LINE} $name\n"),
    Spelling("lines with a comment", f"{LINE} # $name, no. $id\n"),
    Spelling("lines under a title", f"Puzzle $id, $level\n{LINE}\n"),
    Spelling("YAML", f'- id: $id\n  level: $level\n  puzzle: "{LINE}"\n'),
    Spelling("Python assignments", f"p$id = {nested(', ')}\n", blank="0"),
    Spelling("C initialisers", f"int grid$id[9][9] = {{\n{C_ROWS}\n}};\n", between="\n", blank="0"),
    Spelling("CSV with an id and a level", f"$id,{LINE},$level\n", "id,puzzle,level\n"),
    Spelling(
        "JSON Lines with a UUID and a time",
        f'{{"id": $id, "uuid": "$uuid", "created": "$time", "puzzle": "{LINE}"}}\n',
    ),
    Spelling(
        "JavaScript objects",
        f"  {{ id: $id, level: '$level', puzzle: '{LINE}' }},\n",
        "export const puzzles = [\n",
        tail="];\n",
    ),
]

OTHERS = [
    Spelling(
        "16x16 in numbers", grid(row(" ", count=16), count=16), between="\n", blank="0", box=4, numbers=True
    ),
    Spelling("null for blanks", f'{{"board": {nested(", ")}}}\n', blank="null"),
    Spelling("CSV with empty cells", row(",", count=81) + "\n", names(",", 81) + "\n", blank=""),
    Spelling("middle dots for blanks", grid(row(" ")), between="\n", blank="·"),
    Spelling(
        "JSON Lines with tags and a note",
        f'{{"id": $id, "tags": [$tags], "puzzle": "{LINE}", "note": "$note"}}\n',
    ),
    Spelling("empty strings for blanks", nested(",", '"?"') + "\n", blank=""),
    Spelling("CSV grids with empty cells", grid(row(",")), between="\n", blank=""),
    Spelling("a sheet with margins", grid(",," + row(",")), ",," * 5 + "\n", ",," * 5 + "\n", blank=""),
    Spelling("cells as objects", f'{{"cells": {nested(", ", CELL_OBJECT)}}}\n', blank="0"),
    Spelling(
        "cells as objects, null for blanks", f'{{"cells": {nested(", ", CELL_OBJECT)}}}\n', blank="null"
    ),
    Spelling("pandas' to_json()", f'"$id":"{LINE}"', '{"puzzle":{', ",", "}}"),
    Spelling("int64 .npy", dtype="int64"),
    Spelling("float32 .npy", dtype="float32"),
]

REPLY_ROWS = "\\n".join([row(" ")] * 9)
REPLIES = [
    Spelling(
        name, f'{{"puzzle": "{LINE}", "reply": "{reply}"}}\n', command="grade --puzzle puzzle --answer reply"
    )
    for name, reply in [
        (
            "12 KB replies that end in a grid",
            f"$reasoning\\nFinal answer:\\n{REPLY_ROWS}\\nEach row has 1 to 9.",
        ),
        ("12 KB replies with tags", f"<think>$reasoning</think>\\n<answer>{LINE}</answer>"),
        ("12 KB replies on one line", f"$paragraph So the solution is {LINE}."),
    ]
]

# The most times the processor time of `wc -l` that each may take, with AVX-512.
TARGETS = (
    dict.fromkeys(OF_ONE_LENGTH, 3)
    | dict.fromkeys(WITH_LABELS, 5)
    | dict.fromkeys(OTHERS, 15)
    | dict.fromkeys(REPLIES, 15)
)
