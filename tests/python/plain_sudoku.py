"""A checker and a grader in plain Python, to hold the package to, and the boards that the tests share."""

from math import isqrt

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CONFLICT = "55" + PUZZLE[2:]
DEAD_END = "12345678." + "........9" + "." * 63
JIGSAW = "AAAB\nCABB\nCCDB\nCDDD"
CAGED = {"size": 4, "grid": [[{}] * 4] * 4, "killercage": [{"cells": ["R1C1", "R1C2"], "value": "4"}]}
BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 255: (15, 17)}


def numbers(text):
    return [0 if cell == "." else int(cell) for cell in text]


def line(cells):
    return "".join(".123456789ABCDEFG"[cell] for cell in cells)


def rows(cells):
    side = isqrt(len(cells))
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def solved(side):
    height, width = BOXES[side]
    return [(r % height * width + r // height + c) % side + 1 for r in range(side) for c in range(side)]


def conflicts(cells, diagonal=False):
    side = isqrt(len(cells))
    height, width = BOXES[side]
    found = {}
    for position, value in enumerate(cells):
        r, c = divmod(position, side)
        units = [("row", r + 1), ("column", c + 1), ("box", r // height * height + c // width + 1)]
        units += [("diagonal", n) for n, is_on in ((1, r == c), (2, r + c == side - 1)) if diagonal and is_on]
        for unit in units:
            found.setdefault((*unit, value), []).append((r + 1, c + 1))
    return sorted((*key, where) for key, where in found.items() if key[2] and len(where) > 1)


def status(cells, diagonal=False):
    if any(cell not in range(isqrt(len(cells)) + 1) for cell in cells):
        return "malformed"
    return "conflict" if conflicts(cells, diagonal) else "valid"


def grade(puzzle, answer):
    if status(puzzle) != "valid":
        return "bad_puzzle"
    if status(answer) == "malformed":
        return "unreadable"
    if any(clue and clue != cell for clue, cell in zip(puzzle, answer, strict=True)):
        return "changed_clue"
    if conflicts(answer):
        return "conflict"
    return "incomplete" if 0 in answer else "correct"


def count(cells, limit):
    if conflicts(cells):
        return 0
    if 0 not in cells:
        return 1
    blank, total = cells.index(0), 0
    for value in range(1, isqrt(len(cells)) + 1):
        if total < limit:
            total += count([*cells[:blank], value, *cells[blank + 1 :]], limit - total)
    return total
