"""The programs in examples/, and every Python block of the README and the docs."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).resolve().parents[2]
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"

# A block, and the output that the next block gives for it. A page's blocks build on each other.
BLOCK = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
PAGES = {
    page.name: blocks
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    if (blocks := BLOCK.findall(page.read_text(encoding="utf-8")))
}


def run(example, *arguments):
    command = [sys.executable, ROOT / "examples" / example, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("page", sorted({"python.md", *PAGES}))
def test_python_in_the_docs(page, tmp_path, monkeypatch, capsys):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for source, output in PAGES[page]:
        exec(compile(source, page, "exec"), names)
        printed = capsys.readouterr().out
        assert printed == output or not output, source


def test_the_audit_names_each_faulty_row(tmp_path):
    puzzles = [PUZZLE, "." * 81, PUZZLE, None, PUZZLE]
    solutions = [SOLUTION, SOLUTION, "1" + SOLUTION[1:], SOLUTION, SOLUTION]
    table = pa.table({"puzzle": puzzles, "solution": solutions})
    pq.write_table(table, tmp_path / "faulty")
    pq.write_table(table[:1], tmp_path / "sound")

    done = run("audit_parquet.py", tmp_path / "faulty")
    assert done.returncode == 1
    places = [line.partition(":")[0] for line in done.stdout.splitlines()]
    assert places == ["row 1, puzzle", "row 2, solution", "row 3, puzzle", "5 rows, 3 at fault"], done.stderr
    assert run("audit_parquet.py", tmp_path / "sound").returncode == 0


def test_the_reward_for_verl():
    score = runpy.run_path(str(ROOT / "examples/reward.py"))["compute_score"]
    assert score(data_source="s", solution_str=f"It is {SOLUTION}.", ground_truth=PUZZLE, extra_info={}) == 1
    assert score("s", SOLUTION, PUZZLE, {"index": 1}, sandbox_fusion_url=None, memory_limit_mb=1024) == 1
    assert score("s", SOLUTION, "." * 81, variant="diagonal", partial_credit=0) == 0
    assert run("reward.py", ROOT / "examples/replies.jsonl").stdout.startswith("[1.0, 1.0, 0.41")
