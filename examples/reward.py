"""Rewards for a training loop. TRL takes `validoku.reward` as it is, and verl takes `compute_score`.

python reward.py replies.jsonl
"""

import json
import sys
from pathlib import Path
from typing import Any

import validoku


def compute_score(
    data_source: str, solution_str: str, ground_truth: str, extra_info: object = None, **keywords: Any
) -> float:
    """verl's managers add keywords of their own, and those of `reward_kwargs`, such as `variant`."""
    return validoku.reward([solution_str], [ground_truth], extra_info=[extra_info], **keywords)[0]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    records = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    print([round(compute_score("sudoku", record["reply"], record["puzzle"]), 2) for record in records])
