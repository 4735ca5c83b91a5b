"""An ipuz file is checked under the rules that it states, or not at all."""

import json

import pytest
from boards import sparse
from command import records
from files import refusal, rows_of, save

DIAGONALS = [[(i, i) for i in range(9)], [(8 - i, i) for i in range(9)]]
WINDOWS = [(left, top, left + 2, top + 2) for top in (1, 5) for left in (1, 5)]
LABELS = "aaababbbcccdcddd"  # not its own transpose
REGIONS = [[(i % 4, i // 4) for i in range(16) if LABELS[i] == label] for label in "dbca"]


def ipuz(cells, kind="", **keys):
    rows = rows_of(cells, round(len(cells) ** 0.5))
    return json.dumps({"kind": [f"http://ipuz.org/sudoku{kind}#1"], "puzzle": rows, **keys})


def units(cells, **keys):
    [report] = records(save(ipuz(cells, **keys)))
    assert report["status"] != "malformed"
    return [(conflict["unit"], conflict["number"]) for conflict in report.get("conflicts", [])]


def pairs(zones, base=0):
    return [[[column + base, row + base] for column, row in zone] for zone in zones]


def by_cells(zones, base=0):
    return [{"cells": zone, "style": {"highlight": True}} for zone in pairs(zones, base)]


def by_rect(rectangles, base=0):
    return [{"rect": [number + base for number in rectangle]} for rectangle in rectangles]


TWO_FAULTS = sparse(9, r1c9=1, r9c1=1, r2c6=2, r4c8=2)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, []),
        ({"diagonal": False, "zones": []}, []),
        ({"kind": "/diagonalsudoku"}, [("diagonal", 2)]),
        ({"diagonal": True}, [("diagonal", 2)]),
        ({"diagonals": True}, [("diagonal", 2)]),
        ({"kind": "/hypersudoku"}, [("window", 2)]),
        ({"windoku": True}, [("window", 2)]),
        *[({"zones": by_cells(DIAGONALS, base)}, [("diagonal", 2)]) for base in (0, 1)],
        *[({"zones": by_rect(WINDOWS, base)}, [("window", 2)]) for base in (0, 1)],
        ({"zones": by_rect(WINDOWS) + by_cells(DIAGONALS)}, [("diagonal", 2), ("window", 2)]),
    ],
)
def test_diagonals_and_windows(keys, expected):
    assert units(TWO_FAULTS, **keys) == expected


@pytest.mark.parametrize(
    "keys",
    [
        {"kind": "/jigsawsudoku", "zones": by_cells(REGIONS)},
        {"boxes": False, "zones": by_cells(REGIONS, 1)},
        {"regions": rows_of(list(LABELS), 4)},
        {"regions": [ord(label) for label in LABELS]},
        {"regions": pairs(REGIONS), "zones": by_cells(REGIONS[::-1], 1)},
        {"boxes": pairs(REGIONS, 1)},
        *[
            {"boxes": [[4 * row + column + base for column, row in zone] for zone in REGIONS]}
            for base in (0, 1)
        ],
    ],
)
def test_regions_take_the_place_of_boxes(keys):
    assert units(sparse(4, r1c1=1, r2c2=1, r1c4=2, r2c3=3), **keys) == []
    assert units(sparse(4, r1c4=1, r2c2=1), **keys) == [("region", 2)]


def test_zones_may_be_boxes_of_another_shape():
    zones = by_rect((left, top, left + 1, top + 2) for top in (0, 3) for left in (0, 2, 4))
    assert units(sparse(6, r1c1=1, r3c2=1, r1c2=2, r2c3=2), boxes=True, zones=zones) == [("box", 1)]


def test_the_kind_settles_the_one_window_of_4x4():
    cells, zones = sparse(4, r2c2=1, r3c3=1), by_rect([(1, 1, 2, 2)])
    assert "from 0 or from 1" in refusal(ipuz(cells, zones=zones))
    assert units(cells, kind="/hypersudoku", zones=zones) == [("window", 1)]


@pytest.mark.parametrize(
    ("side", "keys", "name"),
    [
        (9, {"zones": by_cells(DIAGONALS[:1])}, "'zones'"),
        (9, {"zones": by_cells(DIAGONALS[:1] * 2)}, "'zones'"),
        (9, {"zones": by_rect(WINDOWS[:3])}, "'zones'"),
        (9, {"zones": by_rect(WINDOWS) + by_cells(DIAGONALS, 1)}, "'zones'"),
        (9, {"zones": by_rect([*WINDOWS, (0, 3, 2, 5)])}, "'zones'"),
        (9, {"zones": [{**zone, "value": 45} for zone in by_cells(DIAGONALS)]}, "'zones'"),
        (9, {"zones": True}, "'zones'"),
        (9, {"diagonal": "main"}, "'diagonal'"),
        (9, {"antidiagonal": True}, "'antidiagonal'"),
        (9, {"boxes": "3x3"}, "'boxes'"),
        (9, {"kind": "/diagonalsudoku", "diagonal": False}, "on and off"),
        (9, {"kind": "/jigsawsudoku"}, "jigsawsudoku"),
        (9, {"regions": pairs(REGIONS)}, "'regions'"),
        (4, {"regions": list("aaaaabbbcccdcddd")}, "'regions'"),
        (4, {"regions": pairs(REGIONS[:3] + REGIONS[:1])}, "'regions'"),
        (4, {"regions": list(LABELS), "boxes": list("aabbaabbccddccdd")}, "second set"),
        (4, {"zones": by_cells(REGIONS), "boxes": True}, "as well as boxes"),
        (4, {"regions": list("ababcdcdababcdcd")}, "as well as boxes"),
    ],
)
def test_what_is_not_exactly_a_known_rule_is_refused(side, keys, name):
    assert name in refusal(ipuz(sparse(side), **keys))


def test_options_do_not_overrule_regions():
    assert "options" in refusal(ipuz(sparse(4), regions=list(LABELS)), "--box", "2x2")
