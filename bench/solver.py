"""Counts solutions up to two, as whole processes: against a peer on one thread, and on two threads."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from timing import output_of, seconds_for

SHORTEST_RUN = 0.2  # seconds
FLOOR, MEAN_TARGET, SPEED_UP_TARGET = 1.0, 1.5, 1.8


class Workload(NamedTuple):
    path: Path
    boards: int
    exit_status: int


def command_for(program: Path, threads: int, path: Path) -> list[str | Path]:
    return [program, "check", "--require", "unique", "--summary", "--threads", str(threads), path]


def workload_of(program: Path, path: Path) -> Workload:
    """A run that stops early, or gives up on boards, would look fast."""
    summary = json.loads(output_of(*command_for(program, 2, path), "--format", "jsonl"))
    if not summary["complete"] or summary["malformed"] or summary["undecided"]:
        sys.exit(f"{path}: expected every board to be decided, got {summary}")
    return Workload(path, summary["boards"], int(summary["failed"] > 0))


def repeated(program: Path, file: Path, folder: Path) -> Workload:
    """The file, so many times over that even the run on two threads is long enough to time."""
    once = work = workload_of(program, file)
    text = file.read_bytes()
    text += b"" if text.endswith(b"\n") else b"\n"
    copies = 1
    while (seconds := seconds_for(command_for(program, 2, work.path), work.exit_status)) < SHORTEST_RUN:
        copies = math.ceil(copies * 1.3 * SHORTEST_RUN / seconds)
        (folder / "repeated").write_bytes(text * copies)
        work = workload_of(program, folder / "repeated")
        if work.boards != once.boards * copies:
            sys.exit(f"{file}: {copies} copies hold {work.boards} boards, expected {once.boards * copies}")
    return work


def at_least(ratio: float, target: float, kind: str = "target") -> str:
    return f"{ratio:.2f}x ({kind} {target:.1f}x{'' if ratio >= target else ', MISSED'})"


def compare(program: Path, peer: Sequence[str], files: Sequence[Path], folder: Path, runs: int) -> None:
    print(f"boards a second on 1 thread, best of {runs} runs")
    print(f"{'':36}{'boards':>11}{'validoku':>12}{'peer':>12}   ratio")
    ratios: dict[str, list[float]] = {"in batches": [], "one a call": []}
    for file in files:
        work = repeated(program, file, folder)
        commands = [(command_for(program, threads, work.path), work.exit_status) for threads in (2, 1)]
        others: list[Sequence[str | Path]] = [[program.parent / "bench/calls"], *[peer] * bool(peer)]
        commands += [([*command, work.path], 0) for command in others]
        # They alternate, so that a busy spell on the machine slows all.
        rounds = [[seconds_for(*command) for command in commands] for _ in range(runs)]
        two, one, alone, *theirs = (work.boards / min(times) for times in zip(*rounds, strict=True))
        for (way, found), rate in zip(ratios.items(), (one, alone), strict=True):
            found += [rate / each for each in theirs]
            beside = f"{theirs[0]:12,.0f}   {at_least(found[-1], FLOOR, 'floor')}" if peer else ""
            print(f"{file.name + ', ' + way:36}{work.boards:11,}{rate:12,.0f}{beside}")
        print(f"{'  2 threads against 1':74}{at_least(two / one, SPEED_UP_TARGET)}", flush=True)
    for way, found in ratios.items() if peer else ():
        print(f"{'geometric mean, ' + way:74}{at_least(geometric_mean(found), MEAN_TARGET)}")
