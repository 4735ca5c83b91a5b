"""Measures validoku against baselines in the same run, on boards that it makes itself.

A missed target is printed and is not an error: only a wrong count or exit status is.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import banks
import large
import solver
import spellings
import variants
from timing import against, output_of, processor_seconds_for, seconds_for

Command = Sequence[str | Path]

PERCENT_CONFLICTS = {"valid": 0, "conflicts": 1}  # in each file of lines
BANK_BYTES_A_RECORD = 15  # so a bank has 120 MB by default
OWN_PUZZLES = 100_000  # for the solver, when it is given no file
PYTHON_BOARDS = 1_000_000
JAVASCRIPT_BOARDS = 300_000


@dataclass(frozen=True)
class Case:
    """A run of the whole program, timed against a baseline such as `wc -l` on the same file."""

    name: str
    arguments: str
    target: float  # the most times the baseline that it may take
    memory_target: int | None = None  # MiB
    exit_status: int = 0
    clock: Callable[[Command, int], float] = seconds_for


@dataclass(frozen=True)
class Input:
    path: Path
    boards: int  # as the summary counts them, so a graded pair is one


LINES = [
    ("valid", Case("summary, 1 thread", "check --summary --threads 1", 1.4)),
    ("valid", Case("summary, 2 threads", "check --summary --threads 2", 0.8, 16)),
    ("conflicts", Case("1% conflicts reported, 2 threads", "check --threads 2", 1.5, 16, exit_status=1)),
]


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path
    records: int
    runs: int
    peer: Sequence[str]  # the command of another solver, or nothing
    files: Sequence[Path]  # of puzzles to solve
    spellings: Sequence[banks.Spelling]
    keeps_files: bool

    @property
    def program(self) -> Path:
        return self.build / "validoku"

    @property
    def maker(self) -> Path:
        return self.build / "bench/make_boards"

    def input(self, name: str) -> Path:
        """The file of this name, made on first use. It is flushed, so that no write competes with a run."""
        path = self.folder / f"{name}-{self.records}"
        if not path.exists():
            with path.open("wb") as file:
                command: Command = [self.maker, str(self.records), str(PERCENT_CONFLICTS[name])]
                subprocess.run(command, stdout=file, check=True)
                os.fsync(file.fileno())
        return path

    @contextmanager
    def bank(self, spelling: banks.Spelling, suffix: str = "") -> Iterator[Input]:
        path = self.folder / ("-".join(re.findall(r"\w+", spelling.name.lower())) + suffix)
        with path.open("wb") as file:
            records = banks.write(spelling, self.records * BANK_BYTES_A_RECORD, self.maker, file)
            file.flush()
            os.fsync(file.fileno())
        yield Input(path, records if "grade" in spelling.command else records * spelling.boards_in_record)
        if not self.keeps_files:
            path.unlink()


def peak_mebibytes(command: Command) -> float:
    """GNU time starts the command, as a child of this process would inherit Python's own peak."""
    timed = ["time", "--format=%M", *command]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    return int(done.stderr.split()[-1]) / 1024


def confirm_whole(boards: int, command: Command) -> None:
    """A run that stops early, or leaves boards out of its report, would look fast."""
    summary = json.loads(output_of(*command, "--summary", "--format", "jsonl"))
    whole = summary["correct"] if "grade" in command else summary["valid"] + summary["conflict"]
    if whole != boards or not summary["complete"]:
        sys.exit(f"{command[-1]}: expected {boards} whole boards, got {summary}")
    if "--summary" not in command:
        reported = len(set(re.findall(r":(\d+):\d+: conflict: ", output_of(*command))))
        if reported != summary["conflict"]:
            sys.exit(f"expected {summary['conflict']} lines with conflicts in the report, got {reported}")


def command_for(case: Case, bench: Bench, file: Input) -> Command:
    command: Command = [bench.program, *case.arguments.split(), file.path]
    confirm_whole(file.boards, command)
    return command


def print_heading(bench: Bench, subject: str) -> None:
    print(f"{subject}, best of {bench.runs} runs")
    print(f"{'':36}{'time':>9}{'baseline':>9}   {'ratio':30}peak memory")


def compare(case: Case, bench: Bench, file: Input, baseline_command: Command = ()) -> None:
    command = command_for(case, bench, file)
    baseline_command = baseline_command or ["wc", "-l", file.path]
    # The two alternate, so that a busy spell on the machine slows both.
    pairs = [
        (case.clock(command, case.exit_status), case.clock(baseline_command, 0)) for _ in range(bench.runs)
    ]
    ours, baseline = map(min, zip(*pairs, strict=True))
    ratio = against(ours / baseline if baseline else math.inf, case.target, "x")
    peak = peak_mebibytes(command)
    memory = against(peak, case.memory_target, " MiB") if case.memory_target else f"{peak:.2f} MiB"
    print(f"{case.name:36}{ours * 1000:6.0f} ms{baseline * 1000:6.0f} ms   {ratio:30}{memory}", flush=True)


def allowance(bench: Bench) -> int:
    return 1 if "avx512" in kernel(bench) else 2


def run_lines(bench: Bench) -> None:
    print_heading(bench, f"{bench.records:,} lines against wc -l")
    for name, case in LINES:
        file = Input(bench.input(name), bench.records)
        compare(replace(case, target=case.target * allowance(bench)), bench, file)


def compare_scaling(case: Case, bench: Bench, spelling: banks.Spelling, bank: Input) -> None:
    """The targets are a half and ten times, give or take the 20% by which runs differ."""
    two_threads = Case("  2 threads against 1, wall time", "check --summary --threads 2", 0.6, 64)
    compare(two_threads, bench, bank, command_for(case, bench, bank))
    with replace(bench, records=max(bench.records // 10, 1)).bank(spelling, "-tenth") as tenth:
        tenfold = replace(case, name="  against a tenth of the input", target=12)
        compare(tenfold, bench, bank, command_for(case, bench, tenth))


def run_spellings(bench: Bench) -> None:
    megabytes = bench.records * BANK_BYTES_A_RECORD / 1e6
    print_heading(bench, f"banks of {megabytes:g} MB, processor time on 1 thread against wc -l")
    for spelling in bench.spellings:
        target = spellings.TARGETS[spelling] * allowance(bench)
        arguments = f"{spelling.command} --summary --threads 1"
        case = Case(spelling.name, arguments, target, 64, clock=processor_seconds_for)
        with bench.bank(spelling) as bank:
            compare(case, bench, bank)
            if spelling is spellings.SPACED_GRIDS:
                compare_scaling(case, bench, spelling, bank)


def run_kernels(bench: Bench) -> None:
    subprocess.run([bench.build / "bench/kernels"], check=True)


def run_solver(bench: Bench) -> None:
    files = bench.files or [replace(bench, records=min(bench.records, OWN_PUZZLES)).input("valid")]
    solver.compare(bench.program, bench.peer, files, bench.folder, bench.runs)


def run_script(bench: Bench, name: str, *arguments: object) -> None:
    """One that imports the package."""
    command = [sys.executable, "-B", str(Path(__file__).with_name(name)), *map(str, arguments)]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(bench.build / "python")}, check=True)


def run_python(bench: Bench) -> None:
    boards = replace(bench, records=min(bench.records, PYTHON_BOARDS)).input("valid")
    run_script(bench, "package.py", boards, bench.runs, 2 * allowance(bench))


def run_calls(bench: Bench) -> None:
    subprocess.run([bench.build / "bench/calls"], check=True)
    run_script(bench, "calls.py", bench.runs)


def run_javascript(bench: Bench) -> None:
    boards = replace(bench, records=min(bench.records, JAVASCRIPT_BOARDS)).input("valid")
    script = Path(__file__).with_name("package.js")
    subprocess.run(["node", script, bench.build / "npm", boards, str(bench.runs)], check=True)


def run_audits(bench: Bench) -> None:
    run_script(bench, "audits.py", bench.program, bench.folder, min(bench.records, OWN_PUZZLES), bench.runs)
    for records in (bench.records // 8, bench.records * 10 // 8):
        file = replace(bench, records=records).input("valid")
        peak = peak_mebibytes([bench.program, "check", "--distinct", "equivalent", "--summary", file])
        each = against(peak * 2**20 / records, 128, " bytes")
        print(f"--distinct equivalent on {records:,} boards: {each} each")
        file.unlink()


GROUPS: dict[str, Callable[[Bench], None]] = {
    "kernels": run_kernels,
    "lines": run_lines,
    "spellings": run_spellings,
    "solver": run_solver,
    "large": lambda bench: large.compare(bench.program, bench.files, bench.folder),
    "variants": lambda bench: variants.compare(bench.build, bench.peer, bench.files),
    "audits": run_audits,
    "calls": run_calls,
    "python": run_python,
    "javascript": run_javascript,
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
    parser.add_argument("--records", type=int, default=8_000_000, help="lines in a file; banks scale too")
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
    parser.add_argument(
        "--spelling",
        action="append",
        metavar="TEXT",
        help="measure only the spellings with this in their name; may repeat",
    )
    parser.add_argument("--keep-in", type=Path, metavar="FOLDER", help="leave the input files here")
    options = parser.parse_args()
    if options.peer and not shutil.which(options.peer[0]):
        parser.error(f"the peer {options.peer[0]} is not a program")
    if missing := [file for file in options.files if not file.is_file()]:
        parser.error(f"{missing[0]} is not a file")
    if unknown := [group for group in options.groups if group not in GROUPS]:
        parser.error(f"no group is called {unknown[0]}; choose from {', '.join(GROUPS)}")
    if min(options.records, options.runs) < 1:
        parser.error("--records and --runs must be at least 1")
    texts = [text.lower() for text in options.spelling or [""]]
    chosen = [each for each in spellings.TARGETS if any(text in each.name.lower() for text in texts)]
    if not chosen:
        parser.error(f"no such spelling; choose from {'; '.join(each.name for each in spellings.TARGETS)}")
    if options.keep_in:
        options.keep_in.mkdir(parents=True, exist_ok=True)

    bench = Bench(
        options.build.resolve(),
        Path(),
        options.records,
        options.runs,
        options.peer,
        options.files,
        chosen,
        bool(options.keep_in),
    )
    print(f"{processor()}\n{kernel(bench)}")
    for group in options.groups or (["spellings"] if options.spelling else GROUPS):
        print(f"\n== {group}", flush=True)
        with tempfile.TemporaryDirectory(prefix="validoku-bench-") as folder:
            GROUPS[group](replace(bench, folder=options.keep_in or Path(folder)))


if __name__ == "__main__":
    main()
