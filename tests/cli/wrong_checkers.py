"""A checker for each slip that examples/tricky.jsonl names. A board is a string of 81 cells."""

from itertools import pairwise

from command import check

CELLS = [(r, c) for r in range(9) for c in range(9)]


def units(board, *numberings):
    """The clues of each unit, where a numbering tells which unit a cell is in."""
    found = {}
    for kind, numbering in enumerate(numberings):
        for r, c in CELLS:
            if board[r * 9 + c] != "." and numbering(r, c) is not None:
                found.setdefault((kind, numbering(r, c)), []).append(board[r * 9 + c])
    return list(found.values())


def distinct(groups):
    return all(len(set(group)) == len(group) for group in groups)


def row(r, c):
    return r


def column(r, c):
    return c


def box(r, c):
    return r // 3 * 3 + c // 3


def by(*numberings):
    return lambda board: distinct(units(board, *numberings))


def by_sums(board):
    sums = [(len(unit), sum(map(int, unit))) for unit in units(board, row, column, box)]
    return all(total == 45 if count == 9 else total <= 45 for count, total in sums)


def with_kept_state():
    seen = set()

    def checker(board):
        keys = [
            (kind.__name__, kind(r, c), board[r * 9 + c]) for r, c in CELLS for kind in (row, column, box)
        ]
        clues = [key for key in keys if key[2] != "."]
        is_valid = distinct([clues]) and seen.isdisjoint(clues)
        seen.update(clues)
        return is_valid

    return checker


def with_shared_keys(board):
    clues = [(r, c, board[r * 9 + c]) for r, c in CELLS if board[r * 9 + c] != "."]
    keys = [key for r, c, value in clues for key in {(r, value), (c, value)}]
    return by(row, column, box)(board) and distinct([keys])


right = by(row, column, box)


def wrong_checkers():
    return {
        "rows never checked": by(column, box),
        "columns never checked": by(row, box),
        "boxes never checked": by(row, column),
        "only the boxes on the diagonal checked": by(
            row, column, lambda r, c: r // 3 if r // 3 == c // 3 else None
        ),
        "the bottom left box never checked": by(
            row, column, lambda r, c: None if r > 5 and c < 3 else box(r, c)
        ),
        "a wrong box index: r / 3 + c / 3": by(row, column, lambda r, c: r // 3 + c // 3),
        "a wrong box index: r / 3 * 3 + c % 3": by(row, column, lambda r, c: r // 3 * 3 + c % 3),
        "a wrong box index: r % 3 * 3 + c % 3": by(row, column, lambda r, c: r % 3 * 3 + c % 3),
        "a wrong box index: r + c / 3": by(row, column, lambda r, c: r + c // 3),
        "row 9 never checked": by(lambda r, c: r if r < 8 else None, column, box),
        "column 9 never checked": by(row, lambda r, c: c if c < 8 else None, box),
        "columns checked only down to row 8": by(row, lambda r, c: c if r < 8 else None, box),
        "the last cell never checked": lambda board: right(board[:80] + "."),
        "no room for 9": lambda board: right(board.replace("9", ".")),
        "only neighbours compared": lambda board: all(
            a != b for unit in units(board, row, column, box) for a, b in pairwise(unit)
        ),
        "sums in place of sets": by_sums,
        "blanks counted as repeats": lambda board: right(board.replace(".", "0")),
        "one set for a row and a column": with_shared_keys,
        "a set never cleared": by(lambda r, c: 0),
        "state kept between boards": with_kept_state(),
        "diagonals checked too": by(
            row, column, box, lambda r, c: 0 if r == c else None, lambda r, c: 0 if r + c == 8 else None
        ),
        "valid taken for solvable": lambda board: check("--require=solvable", "--board", board).status == 0,
    }
