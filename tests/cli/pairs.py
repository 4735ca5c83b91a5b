"""Pairs for the tests, and a plain grader to hold the command to."""

import random

from boards import conflicts, solution
from command import grade

GRADES = ["correct", "incomplete", "conflict", "changed_clue", "unreadable", "bad_puzzle"]
PUZZLE, ANSWER = "1..4.4....1.2...", "1234342143122143"
# One of each grade, in that order.
SAMPLES = [
    (PUZZLE, ANSWER),
    (PUZZLE, "12343421431221.."),
    (PUZZLE, "1234342143122144"),
    (PUZZLE, "3234342143122143"),
    (PUZZLE, ANSWER[:15]),
    ("1..1.4....1.2...", ANSWER),
]


def graded(*arguments, **how):
    return grade("--format", "jsonl", "--all", *arguments, **how).records


def evaluation(*arguments, **how):
    [counts] = grade("--format", "jsonl", "--summary", *arguments, **how).records
    return counts


def random_pairs(count, height, width):
    rng = random.Random(4)
    size = height * width
    for _ in range(count):
        names = rng.sample(range(1, size + 1), size)
        answer = [names[value - 1] for value in solution(height, width)]
        puzzle = [value if rng.random() < 0.4 else 0 for value in answer]
        for board in rng.choices([puzzle, answer], [1, 4], k=rng.randrange(3)):
            board[rng.randrange(size * size)] = rng.choice([0, rng.randint(1, size)])
        yield puzzle, answer


def verdict(puzzle, answer, height, width):
    """The status, changed clues and conflicts, as JSON Lines gives them."""
    size = height * width
    changed = [[i // size + 1, i % size + 1] for i, clue in enumerate(puzzle) if clue not in (0, answer[i])]
    repeats = conflicts(answer, height, width)
    holds = [True, 0 in answer, repeats, changed, False, conflicts(puzzle, height, width)]
    return [name for name, held in zip(GRADES, holds) if held][-1], changed, repeats
