"""Counts the solutions of large boards up to two, one by one, against CaDiCaL alone."""

from __future__ import annotations

import json
import math
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from timing import against, output_of, seconds_for

TARGET = 2
SATISFIABLE, UNSATISFIABLE = 10, 20  # CaDiCaL's exit statuses


def clauses_of(cells: Sequence[int], box: int) -> Iterator[list[int]]:
    """The plain encoding: exactly one value in each cell, and one place for each value in each unit."""
    side = box * box
    units = [[row * side + column for column in range(side)] for row in range(side)]
    units += [list(column) for column in zip(*units, strict=True)]
    corners = [top * side + left for top in range(0, side, box) for left in range(0, side, box)]
    units += [[corner + i // box * side + i % box for i in range(side)] for corner in corners]
    values = range(1, side + 1)
    choices = [[cell * side + value for value in values] for cell in range(side * side)]
    choices += [[cell * side + value for cell in unit] for unit in units for value in values]
    for choice in choices:
        yield choice
        yield from ([-a, -b] for a, b in combinations(choice, 2))
    yield from ([cell * side + value] for cell, value in enumerate(cells) if value)


def cadical_seconds(clauses: Sequence[list[int]], variables: int, status: int, path: Path) -> float:
    lines = "".join(" ".join(map(str, clause)) + " 0\n" for clause in clauses)
    path.write_text(f"p cnf {variables} {len(clauses)}\n{lines}")
    return seconds_for(["cadical", "-q", "-n", path], status)


def compare_board(program: Path, cells: list[int], side: int, folder: Path) -> tuple[float, float]:
    path = folder / "board.json"
    path.write_text(json.dumps(cells))
    command: list[str | Path] = [program, "check", "--max-solutions", "2", "--threads", "1", path]
    report = json.loads(output_of(*command, "--all", "--format", "jsonl"))
    if not report["solutions"]:
        sys.exit(f"expected a solvable board, got {report['solutions']} solutions")
    clauses = list(clauses_of(cells, math.isqrt(side)))
    blocked = [-(cell * side + value) for cell, value in enumerate(report["witnesses"][0])]
    second = SATISFIABLE if report["solutions"] > 1 else UNSATISFIABLE
    theirs = cadical_seconds(clauses, side**3, SATISFIABLE, folder / "board.cnf")
    theirs += cadical_seconds([*clauses, blocked], side**3, second, folder / "board.cnf")
    return seconds_for(command, 0), theirs


def compare(program: Path, files: Sequence[Path], folder: Path) -> None:
    boards = [
        (file, board)
        for file in files
        for board in map(
            json.loads, output_of(program, "check", "--all", "--format", "jsonl", file).splitlines()
        )
        if board["ok"] and board["size"] in (16, 25, 36)
    ]
    if not boards or not shutil.which("cadical"):
        print("This needs the program cadical, and FILES with boards of side 16, 25 or 36.")
        return
    print(f"{'one run each':28}{'validoku':>10}{'CaDiCaL':>10}   ratio")
    for file, board in boards:
        ours, theirs = compare_board(program, board["cells"], board["size"], folder)
        name, ratio = f"{file.name}:{board['line']}", against(ours / theirs, TARGET, "x")
        print(f"{name:28}{ours * 1000:7.0f} ms{theirs * 1000:7.0f} ms   {ratio}", flush=True)
