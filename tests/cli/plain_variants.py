"""Each rule of f-puzzles as a plain statement about values, random puzzles that have it, and links."""

import json
from collections import Counter
from functools import partial
from itertools import combinations, groupby, pairwise, product
from math import isqrt
from operator import itemgetter

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3)}


def name(cell):
    return f"R{cell[0]}C{cell[1]}"


def names(cells):
    return [name(cell) for cell in cells]


def all_cells(size):
    return list(product(range(1, size + 1), repeat=2))


def box_of(size, cell):
    height, width = BOXES[size]
    return (cell[0] - 1) // height, (cell[1] - 1) // width


def fpuzzle(cells, entries=(), **keys):
    size = isqrt(len(cells))
    grid = [{"value": value, "given": True} if value else {} for value in cells]
    for position, value in enumerate(entries):
        grid[position] = grid[position] or ({"value": value} if value else {})
    return {"size": size, "grid": [grid[i : i + size] for i in range(0, len(grid), size)], **keys}


# ---- Statements. Each takes the side, the clue's number, and the values in the rule's order. ----


def differ(values):
    return len(set(values)) == len(values)


def mirrored(values):
    return [values[i] + values[-1 - i] for i in range(len(values) // 2)]


def sandwich(size, values):
    if values.count(1) != 1 or values.count(size) != 1:
        return None
    first, last = sorted([values.index(1), values.index(size)])
    return sum(values[first + 1 : last])


def take_turns(classes):
    return all(differ(classes[i : i + 3]) for i in range(len(classes)))


def entropy(size, value):
    return (value > round(size / 3)) + (value > size - round(size / 3))


def has_ends(values):
    return min(values[0], values[-1]), max(values[0], values[-1]), values[1:-1]


def between(size, number, values):
    low, high, inner = has_ends(values)
    return all(low < value < high for value in inner)


def lockout(size, number, values):
    low, high, inner = has_ends(values)
    return high - low >= size // 2 and not any(low <= value <= high for value in inner)


LINES = {
    "thermometer": lambda size, number, v: all(a < b for a, b in pairwise(v)),
    "slowthermometer": lambda size, number, v: all(a <= b for a, b in pairwise(v)),
    "palindrome": lambda size, number, v: v == v[::-1],
    "whispers": lambda size, number, v: all(abs(a - b) >= (number or -(-size // 2)) for a, b in pairwise(v)),
    "betweenline": between,
    "lockout": lockout,
    "renban": lambda size, number, v: differ(v) and max(v) - min(v) == len(v) - 1,
    "nabner": lambda size, number, v: all(abs(a - b) > 1 for a, b in combinations(v, 2)),
    "entropicline": lambda size, number, v: take_turns([entropy(size, value) for value in v]),
    "modularline": lambda size, number, v: take_turns([value % 3 for value in v]),
    "zipperline": lambda size, number, v: len({*mirrored(v), *v[len(v) // 2 : (len(v) + 1) // 2]}) == 1,
    "doublearrow": lambda size, number, v: v[0] + v[-1] == sum(v[1:-1]),
}
PAIRS = {
    "difference": lambda size, number, v: abs(v[0] - v[1]) == (number or 1),
    "ratio": lambda size, number, v: max(v) == min(v) * (number or 2),
}
GROUPS = {
    "killercage": lambda size, number, v: differ(v) and number in (None, sum(v)),
    "littlekillersum": lambda size, number, v: number in (None, sum(v)),
    "extraregion": lambda size, number, v: differ(v),
}
OUTSIDE = {
    "sandwichsum": lambda size, number, v: sandwich(size, v) == number,
    "xsum": lambda size, number, v: sum(v[: v[0]]) == number,
    "skyscraper": lambda size, number, v: sum(a > max(v[:i], default=0) for i, a in enumerate(v)) == number,
}


# ---- Makers. Each returns the keys of a puzzle, and the cells and the test of each rule in them. ----


def neighbours(size, cell):
    return [other for other in all_cells(size) if abs(other[0] - cell[0]) + abs(other[1] - cell[1]) == 1]


def path(rng, size, length):
    cells = [rng.choice(all_cells(size))]
    while len(cells) < length:
        free = [cell for cell in neighbours(size, cells[-1]) if cell not in cells]
        cells = [*cells, rng.choice(free)] if free else cells[:1]
    return cells


def with_number(entry, number):
    return entry if number is None else entry | {"value": str(number)}


def make_line(key, rng, size):
    cells = path(rng, size, rng.randint(3, 5 if size > 4 else 4))
    number = rng.choice([None, 1, 2]) if key == "whispers" else None
    return {key: [with_number({"lines": [names(cells)]}, number)]}, [
        (cells, partial(LINES[key], size, number))
    ]


def make_pair(key, rng, size):
    cells, number = path(rng, size, 2), rng.choice([None, 2, 3])
    return {key: [with_number({"cells": names(cells)}, number)]}, [(cells, partial(PAIRS[key], size, number))]


def make_group(key, rng, size):
    cells = path(rng, size, rng.randint(2, 4))
    number = None if key == "extraregion" or rng.random() < 0.2 else sum(rng.randint(1, size) for _ in cells)
    return {key: [with_number({"cells": names(cells)}, number)]}, [
        (cells, partial(GROUPS[key], size, number))
    ]


def make_outside(key, rng, size):
    line, turn = rng.randint(1, size), rng.choice([1, -1])
    places = [(line, along) for along in range(size + 2)][:: rng.choice([1, -1])]
    clue, *cells = [place[::turn] for place in places[:-1]]
    number = rng.randint(1, size) if key == "skyscraper" else rng.choice([0, 1, 2, 3, 5, 6, 8, 10])
    return {key: [with_number({"cell": name(clue)}, number)]}, [(cells, partial(OUTSIDE[key], size, number))]


def make_xv(key, rng, size):
    cells, (letter, total) = path(rng, size, 2), rng.choice([("X", 10), ("V", 5), ("v", 5)])
    return {key: [{"cells": names(cells), "value": letter}]}, [(cells, lambda v: sum(v) == total)]


def make_arrow(key, rng, size):
    bulb = 2 if size > 4 and rng.random() < 0.3 else 1
    cells = path(rng, size, 2 * bulb + rng.randint(0, 1) + (bulb > 1))
    entry = {"cells": names(cells[:bulb]), "lines": [names(cells[bulb - 1 :])]}
    return {key: [entry]}, [(cells, lambda v: int("".join(map(str, v[:bulb]))) == sum(v[bulb:]))]


def make_region_sum(key, rng, size):
    cells = path(rng, size, rng.randint(3, 5))

    def holds(values):
        stretches = groupby(zip(cells, values), lambda each: box_of(size, each[0]))
        return len({sum(value for _, value in stretch) for _, stretch in stretches}) == 1

    return {key: [{"lines": [names(cells)]}]}, [(cells, holds)]


def make_clone(key, rng, size):
    cells = rng.sample(all_cells(size), 4)
    return {key: [{"cells": names(cells[:2]), "cloneCells": names(cells[2:])}]}, [
        (cells, lambda v: v[:2] == v[2:])
    ]


def make_quadruple(key, rng, size):
    row, column = rng.randint(1, size - 1), rng.randint(1, size - 1)
    cells = list(product([row, row + 1], [column, column + 1]))
    listed = rng.choices(range(1, size + 1), k=rng.randint(1, 3))
    return {key: [{"cells": names(cells), "values": listed}]}, [
        (cells, lambda v: Counter(listed) <= Counter(v))
    ]


def make_parity(key, rng, size):
    cell = rng.choice(all_cells(size))
    return {key: [{"cell": name(cell)}]}, [([cell], lambda v: v[0] % 2 == (key == "odd"))]


def make_extreme(key, rng, size):
    marked, sign = path(rng, size, rng.randint(1, 2)), 1 if key == "maximum" else -1

    def holds(values):
        return all(sign * values[0] > sign * other for other in values[1:])

    around = [[cell, *(each for each in neighbours(size, cell) if each not in marked)] for cell in marked]
    return {key: [{"cell": name(cell)} for cell in marked]}, [(cells, holds) for cells in around]


def make_indexer(key, rng, size):
    place = {"columnindexer": itemgetter(0), "rowindexer": itemgetter(1)}.get(key, partial(box_of, size))
    cell = rng.choice(all_cells(size))
    unit = [each for each in all_cells(size) if place(each) == place(cell)]
    cells = [cell, *(each for each in unit if each != cell)]
    return {key: [{"cells": [name(cell)]}]}, [
        (cells, lambda v: v[cells.index(unit[v[0] - 1])] == unit.index(cell) + 1)
    ]


# The move, the key of the marks that exempt a pair, and what the others must be.
EVERYWHERE = {
    "antiknight": ({1, 2}, None, differ),
    "antiking": ({1}, None, differ),
    "nonconsecutive": ({0, 1}, "ratio", lambda v: abs(v[0] - v[1]) != 1),
    "negative ratio": ({0, 1}, "difference", lambda v: max(v) != 2 * min(v)),
    "negative xv": ({0, 1}, "xv", lambda v: sum(v) not in (5, 10)),
}


def make_everywhere(key, rng, size):
    move, mark, holds = EVERYWHERE[key]
    keys, rules = MAKERS[mark](mark, rng, size) if mark else ({}, [])
    exempt = [set(cells) for cells, _ in rules]
    for one, other in combinations(all_cells(size), 2):
        if {abs(one[0] - other[0]), abs(one[1] - other[1])} == move and {one, other} not in exempt:
            rules.append(([one, other], holds))
    return keys | ({"negative": key.split()[1:]} if " " in key else {key: True}), rules


MAKERS = {
    **dict.fromkeys(LINES, make_line),
    **dict.fromkeys(PAIRS, make_pair),
    **dict.fromkeys(GROUPS, make_group),
    **dict.fromkeys(OUTSIDE, make_outside),
    **dict.fromkeys(["even", "odd"], make_parity),
    **dict.fromkeys(["maximum", "minimum"], make_extreme),
    **dict.fromkeys(["columnindexer", "rowindexer", "boxindexer"], make_indexer),
    **dict.fromkeys(EVERYWHERE, make_everywhere),
    "xv": make_xv,
    "arrow": make_arrow,
    "regionsumline": make_region_sum,
    "clone": make_clone,
    "quadruple": make_quadruple,
}


def can_hold(rule, board):
    """Whether some filling of its own blanks satisfies it."""
    size, (cells, holds) = isqrt(len(board)), rule
    values = [board[(row - 1) * size + column - 1] for row, column in cells]
    choices = [[value] if value else range(1, size + 1) for value in values]
    return any(holds(list(filling)) for filling in product(*choices))


def plain_solutions(board):
    """Under rows, columns and boxes alone."""
    if 0 not in board:
        yield board
        return
    size, at = isqrt(len(board)), board.index(0)
    cells = all_cells(size)
    seen = {
        value
        for value, cell in zip(board, cells)
        if cell[0] == cells[at][0] or cell[1] == cells[at][1] or box_of(size, cell) == box_of(size, cells[at])
    }
    for value in set(range(1, size + 1)) - seen:
        yield from plain_solutions([*board[:at], value, *board[at + 1 :]])


# ---- Links ----


def packed(text, growth=0):
    """As lz-string's Base64 has it. The codes 0 and 1 bring a new character, and 2 is the end."""
    bits, codes, unsent, phrase, newest = [], {}, set(), "", 2

    def put(number, width=None):
        bits.extend(number >> i & 1 for i in range(width or newest.bit_length()))

    for character in [*text, None]:
        if character and character not in codes:
            codes[character] = len(codes) + 3
            unsent.add(character)
        if not character or phrase + character not in codes:
            put(ord(phrase) > 255 if phrase in unsent else codes[phrase])
            if phrase in unsent:
                put(ord(phrase), 16 if ord(phrase) > 255 else 8)
            newest += 1 + (phrase in unsent)
            unsent.discard(phrase)
            codes[phrase + (character or "\0")] = len(codes) + 3
            phrase = ""
        phrase += character or ""
    for _ in range(growth):
        put(newest)
        newest += 1
    put(2)
    digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    spelt = "".join(map(str, bits)) + "00000"
    return "".join(digits[int(spelt[i : i + 6], 2)] for i in range(0, len(spelt) - 5, 6))


def link(puzzle):
    return "https://www.f-puzzles.com/?load=" + packed(json.dumps(puzzle, ensure_ascii=False))
