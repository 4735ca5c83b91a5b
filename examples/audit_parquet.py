"""Audits a Parquet data set: has each puzzle exactly one solution, and is it the stored one?

    python audit_parquet.py FILE [PUZZLE_COLUMN SOLUTION_COLUMN]

It holds one batch of rows at a time. It exits with 1 if a row is at fault, or if there are none.
"""

import sys

import numpy as np
import pyarrow.parquet as pq

import validoku

SIDE = 9  # stated, as each batch would otherwise infer its own


def audit(path: str, puzzle_column: str = "puzzle", solution_column: str = "solution") -> bool:
    rows = faulty = 0
    for batch in pq.ParquetFile(path).iter_batches(columns=[puzzle_column, solution_column]):
        puzzles = validoku.check_many(batch[puzzle_column], size=SIDE, require="unique")
        solutions = validoku.grade_many(batch[puzzle_column], batch[solution_column], size=SIDE)
        for i in np.flatnonzero(~(puzzles.ok & solutions.ok)):
            column, report = (solution_column, solutions[i]) if puzzles.ok[i] else (puzzle_column, puzzles[i])
            print(f"row {rows + i}, {column}: {report.message}")
            faulty += 1
        rows += batch.num_rows
    print(f"{rows} rows, {faulty} at fault")
    return rows > 0 and faulty == 0


if __name__ == "__main__":
    if len(sys.argv) not in (2, 4):
        sys.exit(__doc__)
    sys.exit(0 if audit(*sys.argv[1:]) else 1)
