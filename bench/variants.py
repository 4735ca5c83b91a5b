"""Counts the solutions of variant puzzles up to two, with their rules' set-up, beside a peer."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from solver import at_least
from timing import against, output_of

HERE = Path(__file__).parent
MEDIAN_TARGET, TOTAL_TARGET, GRADING_TARGET = 4, 2, 1  # the last in microseconds


def table_of(*command: str | Path) -> dict[str, list[float]]:
    """Each line has a file, its count and times in milliseconds; or dashes if the program cannot take it."""
    rows = (line.split("\t") for line in output_of(*command).splitlines())
    return {name: list(map(float, figures)) for name, *figures in rows if "-" not in figures}


def print_times(name: str, times: Sequence[float]) -> None:
    print(f"{name:26}{len(times):8}{median(times):11.3f}{sum(times):11.1f}{max(times):11.1f}")


def compare(build: Path, peer: Sequence[str], files: Sequence[Path]) -> None:
    files = files or [HERE.parent / "examples/killer.json", HERE.parent / "examples/thermo.txt"]
    ours = table_of(build / "bench/variants", *files)
    theirs = table_of(*peer, *ours) if peer else {}
    for name, (count, *_) in ours.items():
        if count < 0 or theirs.get(name, [count])[0] != count:
            sys.exit(f"{name}: the count is {count:g}, and the peer's {theirs.get(name)}")
    both = theirs or ours
    counting = [ours[name][1] for name in both]
    print(f"{'milliseconds':26}{'puzzles':>8}{'median':>11}{'total':>11}{'slowest':>11}")
    print_times("validoku", counting)
    print_times("  from the file's text", [ours[name][2] for name in both])
    if (build / "npm").exists():
        in_node = table_of("node", HERE / "variants_package.js", build / "npm", *both)
        print_times("  in JavaScript", [each[1] for each in in_node.values()])
        quick = sum(each[1] <= 1000 for each in in_node.values())
        print(f"    {quick} of {len(both)} are decided there within a second")
    if theirs:
        print_times("peer", times := [each[1] for each in theirs.values()])
        print(f"speed at the median {at_least(median(times) / median(counting), MEDIAN_TARGET)}")
        print(f"speed in total {at_least(sum(times) / sum(counting), TOTAL_TARGET)}")
    grading = [each[3] * 1000 for each in ours.values()]
    slowest = against(max(grading), GRADING_TARGET, " µs")
    print(f"grading an answer: {median(grading):.2f} µs at the median, and at most {slowest}")
