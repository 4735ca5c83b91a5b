"""The pre-commit hook, as docs/banks.md sets it up."""

import re
from pathlib import Path

from boards import CONFLICT, line, solution
from command import run, write

ROOT = Path(__file__).resolve().parents[2]
HOOK = (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
RECIPE = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/banks.md").read_text(encoding="utf-8"), re.DOTALL)[1]
PUZZLE = "." + line(solution(3, 3))[1:]


def commit(staged, config=RECIPE):
    """Runs what pre-commit would: the user's keys replace the hook's."""
    keys = dict(re.findall(r"^ +(\w+): (.*)", HOOK + config, re.MULTILINE))
    assert re.search(keys.get("files", ""), staged)
    names = [] if keys.get("pass_filenames") == "false" else [staged]
    return run(*keys["entry"].split()[1:], *keys["args"].strip("[]").split(", "), *names)


def test_the_hook_checks_the_whole_bank():
    Path("puzzles").mkdir()
    write("puzzles/first.txt", PUZZLE)
    write("outside.txt", CONFLICT)
    assert commit(write("puzzles/README.md", "# Our puzzles")).status == 0
    result = commit(write("puzzles/second.txt", PUZZLE))
    assert result.status == 1
    assert result.lines[0] == "puzzles/second.txt:1:1: duplicate: identical to puzzles/first.txt:1"


def test_without_settings_it_checks_the_repository():
    write("level.txt", PUZZLE)
    assert commit(write("README.md", "# Our game"), config="").status == 0
    assert commit(write("other.txt", CONFLICT), config="").status == 1
