"""A reward function for a training loop. Any solution earns the full reward, stored or not.

python reward.py replies.jsonl
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import validoku

# An incomplete answer earns nothing, or copying the puzzle would pay.
REWARDS = {"correct": 1.0, "incomplete": 0.0, "conflict": 0.0, "changed_clue": -0.5, "unreadable": -1.0}


def rewards(puzzles: Sequence[str], replies: Sequence[str]) -> NDArray[np.float64]:
    """A reply may hold reasoning and drafts: its last board is the answer."""
    results = validoku.grade_many(puzzles, replies)
    for position in np.flatnonzero(results.status == "bad_puzzle"):
        raise ValueError(f"puzzle {position} is no fault of the model's: {results[position].message}")
    return np.array([REWARDS[status] for status in results.status])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    records = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    print(rewards([record["puzzle"] for record in records], [record["reply"] for record in records]).tolist())
