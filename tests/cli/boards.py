"""Boards for the tests, and a plain checker to hold the command to."""

import random

SYMBOLS = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def solution(height, width):
    size = height * width
    return [(r % height * width + r // height + c) % size + 1 for r in range(size) for c in range(size)]


def line(cells, symbols=SYMBOLS):
    return "".join(symbols[value] for value in cells)


def grid(cells, size):
    """Rows of numbers."""
    return [" ".join(map(str, cells[start : start + size])) for start in range(0, size * size, size)]


def sparse(size, **clues):
    """sparse(9, r1c2=5)"""
    cells = [0] * size * size
    for name, value in clues.items():
        row, column = map(int, name[1:].split("c"))
        cells[(row - 1) * size + column - 1] = value
    return cells


VALID = line(value if i % 3 else 0 for i, value in enumerate(solution(3, 3)))
CONFLICT = line(sparse(9, r1c1=1, r9c5=5, r9c9=5))
SHORT = VALID[:80]


def conflicts(cells, height, width):
    """As JSON Lines gives them."""
    size = height * width
    found = {}
    for i, value in enumerate(cells):
        row, column = divmod(i, size)
        for kind, number in enumerate([row, column, row // height * height + column // width]):
            found.setdefault((kind, number + 1, value), []).append([row + 1, column + 1])
    return [
        {"unit": ("row", "column", "box")[kind], "number": number, "value": value, "cells": places}
        for (kind, number, value), places in sorted(found.items())
        if value and len(places) > 1
    ]


def random_boards(count, height, width, seed=1):
    """Thinned solutions, with up to two cells overwritten."""
    rng = random.Random(seed)
    size = height * width
    full = solution(height, width)
    for _ in range(count):
        names = rng.sample(range(1, size + 1), size)
        cells = [names[value - 1] if rng.random() < 0.6 else 0 for value in full]
        for _ in range(rng.randrange(3)):
            cells[rng.randrange(size * size)] = rng.randint(1, size)
        yield cells
