"""Measures validoku against baselines in the same run, on boards that it makes itself.

A missed target is printed and is not an error: only a wrong count or exit status is.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import large
import solver
from timing import against, output_of, seconds_for

# A command for each input file: a program of bench/, and what it takes after the number of records.
INPUTS = {
    "valid": ("make_boards", "0"),
    "conflicts": ("make_boards", "1"),
    "csv": ("make_pairs", "csv"),
    "jsonl": ("make_pairs", "jsonl"),
    "json": ("make_pairs", "json"),
}
OWN_PUZZLES = 100_000  # for the solver, when it is given no file
PYTHON_BOARDS = 1_000_000


@dataclass(frozen=True)
class Case:
    """A run of the whole program, timed against a baseline such as `wc -l` on the same file."""

    name: str
    input: str
    arguments: str
    target: float  # the most times the baseline that it may take
    memory_target: int | None = None  # MiB
    exit_status: int = 0
    boards_in_record: int = 1  # as the summary counts them, so a graded pair is one


LINES = [
    Case("summary, 1 thread", "valid", "check --summary --threads 1", 1.4),
    Case("summary, 2 threads", "valid", "check --summary --threads 2", 0.8, 16),
    Case("1% conflicts reported, 2 threads", "conflicts", "check --threads 2", 1.5, 16, exit_status=1),
]

SUMMARY = "check --summary --threads 2"
FORMS = [
    Case("CSV, graded", "csv", "grade --summary --threads 2", 3, 64),
    Case("CSV", "csv", SUMMARY, 3, 64, boards_in_record=2),
    Case("JSON Lines of strings", "jsonl", SUMMARY, 12, 64, boards_in_record=2),
    Case("one JSON document of arrays", "json", SUMMARY, 50, 64, boards_in_record=2),
]


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path
    records: int
    runs: int
    peer: Sequence[str]  # the command of another solver, or nothing
    files: Sequence[Path]  # of puzzles to solve

    @property
    def program(self) -> Path:
        return self.build / "validoku"

    def input(self, name: str) -> Path:
        """The file of this name, made on first use. It is flushed, so that no write competes with a run."""
        path = self.folder / f"{name}-{self.records}"
        if not path.exists():
            maker, *arguments = INPUTS[name]
            with path.open("wb") as file:
                command: list[str | Path] = [self.build / "bench" / maker, str(self.records), *arguments]
                subprocess.run(command, stdout=file, check=True)
                os.fsync(file.fileno())
        return path


def peak_mebibytes(command: Sequence[str | Path]) -> float:
    """GNU time starts the command, as a child of this process would inherit Python's own peak."""
    timed = ["time", "--format=%M", *command]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    return int(done.stderr.split()[-1]) / 1024


def confirm_whole(boards: int, command: Sequence[str | Path]) -> None:
    """A run that stops early, or leaves boards out of its report, would look fast."""
    summary = json.loads(output_of(*command, "--summary", "--format", "jsonl"))
    whole = summary["correct"] if "grade" in command else summary["valid"] + summary["conflict"]
    if whole != boards or not summary["complete"]:
        sys.exit(f"expected {boards} whole boards, got {summary}")
    if "--summary" not in command:
        reported = len(set(re.findall(r":(\d+):\d+: conflict: ", output_of(*command))))
        if reported != summary["conflict"]:
            sys.exit(f"expected {summary['conflict']} lines with conflicts in the report, got {reported}")


def command_for(case: Case, bench: Bench) -> list[str | Path]:
    command: list[str | Path] = [bench.program, *case.arguments.split(), bench.input(case.input)]
    confirm_whole(bench.records * case.boards_in_record, command)
    return command


def print_heading(bench: Bench, records: str) -> None:
    print(f"{bench.records:,} {records}, best of {bench.runs} runs")
    print(f"{'':34}{'time':>9}{'baseline':>9}   {'ratio':30}peak memory")


def compare(case: Case, bench: Bench, baseline_command: Sequence[str | Path]) -> None:
    command = command_for(case, bench)
    # The two alternate, so that a busy spell on the machine slows both.
    pairs = [
        (seconds_for(command, case.exit_status), seconds_for(baseline_command, 0)) for _ in range(bench.runs)
    ]
    ours, baseline = map(min, zip(*pairs, strict=True))
    ratio = against(ours / baseline, case.target, "x")
    peak = peak_mebibytes(command)
    memory = against(peak, case.memory_target, " MiB") if case.memory_target else f"{peak:.2f} MiB"
    print(f"{case.name:34}{ours * 1000:6.0f} ms{baseline * 1000:6.0f} ms   {ratio:30}{memory}", flush=True)


def run_lines(bench: Bench) -> None:
    allowance = 1 if "avx512" in kernel(bench) else 2
    print_heading(bench, "lines against wc -l")
    for case in LINES:
        compare(replace(case, target=case.target * allowance), bench, ["wc", "-l", bench.input(case.input)])


def run_forms(bench: Bench) -> None:
    tenth = replace(bench, records=max(bench.records // 40, 1))
    whole = replace(bench, records=tenth.records * 10)
    print_heading(whole, "pairs on 2 threads against wc -l")
    for position, case in enumerate(FORMS):
        compare(case, whole, ["wc", "-l", whole.input(case.input)])
        # Ten times as long, give or take the 20% by which runs differ.
        compare(
            replace(case, name="  against a tenth of the input", target=12), whole, command_for(case, tenth)
        )
        if all(later.input != case.input for later in FORMS[position + 1 :]):
            whole.input(case.input).unlink()
            tenth.input(case.input).unlink()


def run_kernels(bench: Bench) -> None:
    subprocess.run([bench.build / "bench/kernels"], check=True)


def run_solver(bench: Bench) -> None:
    files = bench.files or [replace(bench, records=min(bench.records, OWN_PUZZLES)).input("valid")]
    solver.compare(bench.program, bench.peer, files, bench.folder, bench.runs)


def run_python(bench: Bench) -> None:
    boards = replace(bench, records=min(bench.records, PYTHON_BOARDS)).input("valid")
    target = 2 if "avx512" in kernel(bench) else 4
    script = Path(__file__).with_name("package.py")
    command: list[str | Path] = [sys.executable, "-B", script, boards, str(bench.runs), str(target)]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(bench.build / "python")}, check=True)


GROUPS: dict[str, Callable[[Bench], None]] = {
    "kernels": run_kernels,
    "lines": run_lines,
    "forms": run_forms,
    "solver": run_solver,
    "large": lambda bench: large.compare(bench.program, bench.files, bench.folder),
    "python": run_python,
}


def kernel(bench: Bench) -> str:
    """The line of --version that names the kernel in use."""
    return output_of(bench.program, "--version").strip()


def processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all)")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder of `make bench`")
    parser.add_argument("--records", type=int, default=8_000_000, help="lines in a file; pairs are a quarter")
    parser.add_argument("--runs", type=int, default=9, help="runs of each case, of which the best counts")
    parser.add_argument(
        "--peer",
        type=shlex.split,
        default=[],
        help="a command that takes a file's path, and counts each board's solutions up to two",
    )
    parser.add_argument(
        "--files", type=Path, nargs="+", default=[], help="puzzles for the solver and its peer"
    )
    options = parser.parse_args()
    if options.peer and not shutil.which(options.peer[0]):
        parser.error(f"the peer {options.peer[0]} is not a program")
    if missing := [file for file in options.files if not file.is_file()]:
        parser.error(f"{missing[0]} is not a file")
    if unknown := [group for group in options.groups if group not in GROUPS]:
        parser.error(f"no group is called {unknown[0]}; choose from {', '.join(GROUPS)}")
    if min(options.records, options.runs) < 1:
        parser.error("--records and --runs must be at least 1")

    bench = Bench(options.build.resolve(), Path(), options.records, options.runs, options.peer, options.files)
    print(f"{processor()}\n{kernel(bench)}")
    for group in options.groups or GROUPS:
        print(f"\n== {group}", flush=True)
        with tempfile.TemporaryDirectory(prefix="validoku-bench-") as folder:
            GROUPS[group](replace(bench, folder=Path(folder)))


if __name__ == "__main__":
    main()
