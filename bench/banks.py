"""Writes a bank of boards in a given spelling, at about the speed of the disk."""

from __future__ import annotations

import itertools
import random
import re
import subprocess
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

DIFFERENT_BOARDS = 100_000  # too many for a branch predictor to learn
RECORDS_A_WRITE = 2_000
SYMBOLS = b".123456789ABCDEFG"
WORDS = ["a", "the", "easy", "golden", "nugget", "platinum", "blonde", "daily", "from", "book", "symmetric"]


def words(rng: random.Random, least: int, most: int) -> list[str]:
    return rng.choices(WORDS, k=rng.randint(least, most))


def reasoning(rng: random.Random, gaps: Sequence[str]) -> str:
    """About 12 KB, as it stands in a JSON string."""
    steps = (
        "In row {}, the cell r{}c{} can only be {}, since its column has {} and {}.".format(
            *rng.choices(range(1, 10), k=6)
        )
        for _ in range(170)
    )
    return "".join(step + rng.choice(gaps) for step in steps)


LABELS: dict[str, Callable[[random.Random], str]] = {
    "reasoning": lambda rng: reasoning(rng, [" ", "\\n", "\\n\\n"]),
    "paragraph": lambda rng: reasoning(rng, [" "]),
    "rating": lambda rng: f"{rng.uniform(1, 12):.1f}",
    "grade": lambda rng: f"{rng.uniform(1, 9):.1f}",
    "hash": lambda rng: f"{rng.getrandbits(48):012x}",
    "flag": lambda rng: rng.choice(["true", "false"]),
    "level": lambda rng: rng.choice(["easy", "medium", "hard", "diabolical"]),
    "name": lambda rng: " ".join(words(rng, 1, 3)).title(),
    "note": lambda rng: f"{' '.join(words(rng, 2, 9)).capitalize()}, {' '.join(words(rng, 1, 9))}.",
    "tags": lambda rng: ", ".join(f'"{word}"' for word in words(rng, 0, 4)),
    "uuid": lambda rng: str(uuid.UUID(int=rng.getrandbits(128), version=4)),
    "time": lambda rng: f"{np.datetime64(rng.randrange(10**9, 2 * 10**9), 's')}Z",
}


@dataclass(frozen=True)
class Spelling:
    """A file is `head`, records parted by `between`, and `tail`; or else an array of `dtype`.

    In a record, ? is a cell, $id is the record's number, and $name is a label of that name in LABELS.
    A record with the cells of two boards is a puzzle and its solution.
    """

    name: str
    record: str = "?" * 81
    head: str = ""
    between: str = ""
    tail: str = ""
    blank: str = "."
    box: int = 3  # its side
    numbers: bool = False  # 10 in place of A
    dtype: str = ""
    command: str = "check"

    @property
    def boards_in_record(self) -> int:
        return self.record.count("?") // self.box**4


@cache
def symbols_of_boards(maker: Path, count: int, box: int, solved: bool) -> NDArray[np.uint8]:
    """A row for each record."""
    command: list[str | Path] = [maker, str(count), "0", str(box), *["solved"] * solved]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return np.frombuffer(lines.replace(b"\n", b""), np.uint8).reshape(count, -1)


@cache
def examples_of(label: str) -> list[bytes]:
    rng = random.Random(label)
    return [
        LABELS[label](rng).encode()
        for _ in range(min(10 * RECORDS_A_WRITE, 10**7 // len(LABELS[label](rng) + ".")))
    ]


def spell_cells(spelling: Spelling, symbols: NDArray[np.uint8]) -> bytes:
    """The records, each after `between`, with %s for each label."""
    record = spelling.between + re.sub(r"\$[a-z]+", "%s", spelling.record)
    pattern = np.frombuffer(record.encode(), np.uint8)
    records = np.tile(pattern, (len(symbols), 1))
    # Until they are replaced, cells are bytes that no pattern has.
    stand_ins = bytes(range(0x0E, 0x0E + len(SYMBOLS)))
    cells = np.frombuffer(symbols.tobytes().translate(bytes.maketrans(SYMBOLS, stand_ins)), np.uint8)
    records[:, pattern == ord("?")] = cells.reshape(symbols.shape)
    text = records.tobytes()
    table = bytearray(range(256))
    for value, stand_in in enumerate(stand_ins[: spelling.box**2 + 1]):
        cell = spelling.blank if not value else str(value) if spelling.numbers else chr(SYMBOLS[value])
        if len(cell.encode()) == 1:
            table[stand_in] = ord(cell)
        else:
            text = text.replace(bytes([stand_in]), cell.encode())
    return text.translate(table)


def batches_of_text(spelling: Spelling, symbols: NDArray[np.uint8], batch: int) -> Iterator[bytes]:
    """Without end. The boards repeat, and the ids go on."""
    rng = random.Random(0)
    labels = re.findall(r"\$([a-z]+)", spelling.record)
    patterns = (spell_cells(spelling, symbols[at : at + batch]) for at in range(0, len(symbols), batch))
    for first, pattern in zip(itertools.count(0, batch), itertools.cycle(patterns)):
        fillings: list[bytes] = [b""] * (batch * len(labels))
        for position, label in enumerate(labels):
            fillings[position :: len(labels)] = (
                [b"%d" % number for number in range(first, first + batch)]
                if label == "id"
                else rng.choices(examples_of(label), k=batch)
            )
        yield pattern % tuple(fillings)


def write_array(spelling: Spelling, symbols: NDArray[np.uint8], size: int, file: BinaryIO) -> int:
    values = symbols.tobytes().translate(bytes.maketrans(SYMBOLS, bytes(range(len(SYMBOLS)))))
    boards = np.frombuffer(values, np.uint8).astype(spelling.dtype)
    side = spelling.box**2
    records = max(size // (side * side * boards.itemsize), 1)
    np.save(file, np.resize(boards, (records, side, side)))
    return records


def write(spelling: Spelling, size: int, maker: Path, file: BinaryIO) -> int:
    """Writes about `size` bytes, with the boards of the program `maker`. Returns the number of records."""
    batch = min(size // 100_000 + 1, RECORDS_A_WRITE)
    different = -(-min(size // 81 + 1, DIFFERENT_BOARDS) // batch) * batch
    symbols = symbols_of_boards(maker, different, spelling.box, spelling.boards_in_record == 2)
    if spelling.dtype:
        return write_array(spelling, symbols, size, file)
    batches = batches_of_text(spelling, symbols, batch)
    file.write(spelling.head.encode() + next(batches).removeprefix(spelling.between.encode()))
    records = batch
    while file.tell() < size:
        file.write(next(batches))
        records += batch
    file.write(spelling.tail.encode())
    return records
