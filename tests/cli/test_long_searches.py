"""A search as a person sees it: drawn, shown as it goes, and stopped by Ctrl-C."""

import json
import re
import signal
import subprocess

import pytest
from boards import VALID, line, solution
from command import check, write
from test_solutions import DEAD_CELL, NO_PLACE, TWO
from test_terminal import BAR, Terminal, screen

FULL = line(solution(3, 3))
ENDLESS = "." * 81
FOR_EVER = ["--require=unique", f"--max-solutions={10**18}", f"--budget={10**18}"]


@pytest.fixture(autouse=True)
def _ctrl_c_is_not_ignored():
    """A child would inherit that from a test run in the background."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def interrupt_after(awaited, *arguments, **streams):
    with Terminal(*arguments, **streams) as terminal:
        terminal.type_after(awaited, "")
        terminal.process.send_signal(signal.SIGINT)
        status, shown = terminal.finish()
    assert status == -signal.SIGINT
    return shown


@pytest.mark.parametrize("threads", ["1", "3"])
def test_threads_show_lines_when_ready_and_ctrl_c_keeps_them(threads):
    write("bank", FULL, FULL, ENDLESS, ENDLESS, ENDLESS, *[FULL] * 4000)
    shown = interrupt_after('"index":1', *FOR_EVER, "--all", "--format=jsonl", "--threads", threads, "bank")
    assert [json.loads(each)["solutions"] for each in BAR.sub("", shown).split("\n")[:-1]] == [1, 1]


def test_the_bar_counts_searched_boards_and_the_summary_is_not_complete():
    write("bank", FULL, ENDLESS, FULL, FULL)
    shown = interrupt_after("3 boards so", *FOR_EVER, "--summary", "--format=jsonl", "--threads=2", "bank")
    assert " 75%  3 boards so far" in shown  # the other thread went past the endless board
    counts = json.loads(BAR.sub("", shown))
    assert (counts["boards"], counts["failed"], counts["undecided"], counts["complete"]) == (1, 0, 0, False)


@pytest.mark.parametrize("streams", [{}, {"stdin": subprocess.PIPE}], ids=["paste", "pipe"])
def test_ctrl_c_while_waiting_for_input(streams):
    shown = interrupt_after("solution: ", "--require=solvable", "--all", "--board", VALID, "-", **streams)
    assert shown.endswith("1 solvable, 0 unsolvable; interrupted, so not complete\n")


def test_fail_fast_stops_the_searches_of_other_threads():
    write("bank", FULL, NO_PLACE, *[ENDLESS] * 10_000)
    result = check(*FOR_EVER, "--fail-fast", "--threads=4", "bank")
    assert (result.status, result.lines[-1][:9]) == (1, "2 boards:")


def test_both_solutions_are_drawn():
    shown = screen("--require=unique", "--color=never", "--board", TWO)
    assert set(re.findall(r"^    2 .*", shown, re.M)) == {"    2 | 3  4 |(1)(2)|", "    2 | 3  4 |(2)(1)|"}
    assert "( ) where the two solutions differ" in shown


def test_a_dead_end_is_drawn():
    shown = screen("--require=solvable", "--color=never", "--board", DEAD_CELL)
    assert "    1 | 1  2 | . [.]|\n" in shown
    assert "[ ] no candidate\n" in shown
    shown = screen("--require=solvable", "--explain", "--color=never", "--board", NO_PLACE)
    assert "    1 |(2)[.][.]|[.][.][.]|[.][.][.]|\n" in shown
    assert "[ ] cannot be 1  ( ) cannot all stand\n" in shown
