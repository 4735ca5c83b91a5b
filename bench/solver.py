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
FLOOR, MEAN_TARGET, SPEED_UP_TARGET = 0.7, 1.0, 1.8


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
    against_peer = f"{'peer':>12}   {'ratio':28}" if peer else "   "
    print(f"{'':20}{'boards':>11}{'validoku':>12}{against_peer}2 threads")
    ratios = []
    for file in files:
        work = repeated(program, file, folder)
        commands = [(command_for(program, threads, work.path), work.exit_status) for threads in (1, 2)]
        if peer:
            commands.append(([*peer, work.path], 0))
        # They alternate, so that a busy spell on the machine slows all.
        rounds = [[seconds_for(*command) for command in commands] for _ in range(runs)]
        one, two, *theirs = (work.boards / min(times) for times in zip(*rounds, strict=True))
        if peer:
            ratios.append(one / theirs[0])
            against_peer = f"{theirs[0]:12,.0f}   {at_least(ratios[-1], FLOOR, 'floor'):28}"
        speed_up = at_least(two / one, SPEED_UP_TARGET)
        print(f"{file.name:20}{work.boards:11,}{one:12,.0f}{against_peer}{speed_up}", flush=True)
    if peer:
        print(f"{'geometric mean':58}{at_least(geometric_mean(ratios), MEAN_TARGET)}")
