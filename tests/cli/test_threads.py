"""The output does not depend on the number of threads, on the kernel, or on how the input arrives."""

import itertools
import random
from pathlib import Path

import pytest
from boards import CONFLICT, SHORT, VALID, conflicts, grid, line, random_boards
from command import check, pipe_of, run, summary, write

LINES = 40_000  # many batches, as a short input starts no thread
TITLE = "Some more puzzles"


@pytest.fixture(scope="module")
def kinds():
    """Lines of each status."""
    found = {"valid": [], "conflict": [], "malformed": [SHORT, "?" + SHORT], "skipped_lines": [TITLE]}
    for cells in random_boards(200, 3, 3):
        found["conflict" if conflicts(cells, 3, 3) else "valid"].append(line(cells))
    return found


@pytest.fixture
def bank(kinds):
    """Writes the file `bank`, and returns the status of each line."""
    rng = random.Random(2)
    statuses = rng.choices(list(kinds), [960, 36, 2, 2], k=LINES)
    write("bank", *(rng.choice(kinds[status]) for status in statuses))
    return statuses


def assert_same(results):
    # Not ==, whose explanation would compare megabytes line by line.
    assert len(set(results)) == 1


def test_every_failure_is_reported_in_order(bank):
    reported = check("--threads", "4", "--format", "jsonl", "bank").records
    boards = [(number, status) for number, status in enumerate(bank, 1) if status != "skipped_lines"]
    assert [(record["index"], record["line"], record["status"]) for record in reported] == [
        (index, number, status) for index, (number, status) in enumerate(boards) if status != "valid"
    ]


def test_the_counts(bank, kinds):
    counts = summary("--threads", "4", "bank", "bank")
    assert {kind: counts[kind] for kind in kinds} == {kind: 2 * bank.count(kind) for kind in kinds}


@pytest.mark.usefixtures("bank")
@pytest.mark.parametrize("options", ["--strict gone bank", "--format csv", "--format jsonl --all"])
def test_each_count_gives_the_same_output(options):
    assert_same(check("--threads", count, "bank", *options.split()) for count in ("1", "2", "7"))


@pytest.mark.usefixtures("bank")
def test_a_pipe_gives_the_same_output_as_a_file():
    with Path("bank").open("rb") as file:
        from_file = check("--threads", "1", "--strict", stdin=file)
    assert_same([from_file, check("--threads", "3", "--strict", input=Path("bank").read_bytes())])


@pytest.mark.usefixtures("bank")
@pytest.mark.parametrize("kernel", ["reference", "onepass", "portable", "avx2", "avx512", "neon"])
def test_each_kernel_gives_the_same_output(kernel, monkeypatch):
    usual = check("bank")
    monkeypatch.setenv("VALIDOKU_KERNEL", kernel)
    if kernel in ("avx2", "avx512", "neon") and run("--version").status:
        pytest.skip(f"this processor cannot run {kernel}")
    assert_same([usual, check("bank")])


def test_grids_that_straddle_batches():
    boards = list(random_boards(97, 3, 3))
    write("grids", *[row for cells in boards for row in [*grid(cells, 9), ""]] * 120)
    results = [check("--threads", count, "grids") for count in ("1", "4")]
    assert_same(results)
    failing = 120 * sum(bool(conflicts(cells, 3, 3)) for cells in boards)
    assert (
        results[0].lines[-1]
        == f"11640 boards: {11640 - failing} valid, {failing} with conflicts, 0 malformed"
    )


def test_a_report_far_larger_than_its_input():
    write("bank", *[VALID] * LINES, *["5" * 81] * 5000, *[VALID] * 5000, CONFLICT)
    results = [check("--threads", count, "bank") for count in ("1", "4")]
    assert_same(results)
    assert results[0].out.count("\n") == 27 * 5000 + 2


@pytest.mark.parametrize("count", ["1", "4"])
def test_fail_fast_reports_the_first_failure_and_not_the_soonest(count):
    write("bank", *[VALID] * LINES, CONFLICT, *[SHORT, TITLE] * 10_000)
    assert check("--fail-fast", "--threads", count, "bank") == (
        1,
        f"bank:{LINES + 1}:81: conflict: 5 is repeated in row 9 (r9c5, r9c9)\n"
        f"{LINES + 1} boards: {LINES} valid, 1 with conflicts, 0 malformed; not all input was read\n",
        "",
    )


@pytest.mark.parametrize("after", [itertools.repeat(f"{VALID}\n".encode() * 40), []], ids=["endless", "idle"])
def test_fail_fast_does_not_wait_for_a_pipe_to_end(after):
    start = (f"{VALID}\n" * LINES + f"{CONFLICT}\n{VALID}\n").encode()
    with pipe_of(itertools.chain([start], after)) as pipe:
        assert summary("--fail-fast", "--threads", "4", stdin=pipe)["boards"] == LINES + 1
