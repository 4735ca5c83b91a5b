"""One board, from whatever a user holds to cells. The C library reads it, as text or as numbers."""

from __future__ import annotations

import json
import math
import numbers
import reprlib
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._options import Settings

SMALLEST_INFERRED_SIDE = 4
LARGEST_SIDE = 255
MISSING = "the board is missing"

# A dialect and cells, or why the board is malformed.
Board: TypeAlias = "tuple[_native.Dialect, bytes] | str"


_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Numbers(NamedTuple):
    values: array[float]
    side: int
    is_flat: bool


def side_of(dialect: _native.Dialect) -> int:
    return _native.describe(dialect)[0]


def is_array(thing: object) -> bool:
    return hasattr(thing, "__array__") or hasattr(thing, "__dlpack__")


def as_array(thing: Any) -> Any:
    """A mask is kept, and a subclass such as np.matrix, whose rows have two axes, is dropped."""
    import numpy as np

    if not hasattr(thing, "__array__"):
        return np.from_dlpack(thing)
    return thing if hasattr(thing, "filled") and np.ma.isMaskedArray(thing) else np.asarray(thing)


def _unwrap(thing: Any) -> Any:
    """Arrays and their scalars as lists and plain values, with None for what is masked or null."""
    if thing is None or type(thing) in (list, str, int):
        return thing
    if hasattr(thing, "as_py"):
        return thing.as_py()
    if hasattr(thing, "to_pylist"):
        return thing.to_pylist()
    if is_array(thing):
        values = as_array(thing)
        # Dates would come out as integers.
        return values.tolist() if values.dtype.kind not in "mM" else values.dtype
    if isinstance(thing, bytes | bytearray | memoryview):
        return bytes(thing)
    return list(thing) if isinstance(thing, Sequence) and not isinstance(thing, str) else thing


def _is_missing(board: Any) -> bool:
    if isinstance(board, float):
        return math.isnan(board)
    if hasattr(board, "filled") and hasattr(board, "mask"):
        return bool(board.mask.all())
    return board is None or type(board).__name__ == "NAType"


def _plain_cell(cell: Any) -> int | str | None:
    cell = _unwrap(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, numbers.Real) and not isinstance(cell, bool):
        number: Any = cell
        if -(2**53) < number < 2**53 and number == int(number):
            return int(number)
    raise ValueError(f"{reprlib.repr(cell)} is neither a value nor a blank")


def _plain_row(row: list[Any]) -> list[Any]:
    if set(map(type, row)) in ({int}, {str}):
        return row
    return [_plain_cell(cell) for cell in row]


def _numbers(settings: Settings, rows: list[list[Any]], is_flat: bool) -> Numbers:
    side = math.isqrt(len(rows[0])) if is_flat else len(rows)
    for number, row in enumerate(rows, 1):
        if is_flat and (not row or len(row) != side * side):
            raise ValueError(f"{len(row)} cells, which do not make a square")
        if not is_flat and len(row) != side:
            raise ValueError(f"row {number} has {len(row)} cells, and there are {side} rows")
    if side > LARGEST_SIDE:
        raise ValueError(f"a side of {side} is above the limit of {LARGEST_SIDE}")
    if side < SMALLEST_INFERRED_SIDE and settings.infers_side:
        raise ValueError(f"{side * side} cells are too few for a board, unless size={side} is given")
    cells = [settings.offset if cell is None else cell for row in rows for cell in row]
    try:
        return Numbers(array("d", cells), side, is_flat)
    except OverflowError:
        raise ValueError("a number is too large to be a value") from None


def _spell(row: list[Any]) -> str:
    """As JSON with no escapes, which the recogniser would take for cells."""
    text = _to_json(row)
    if "\\" not in text:
        return text
    row = [cell.rstrip("\r\n").expandtabs(1) if isinstance(cell, str) else cell for cell in row]
    for cell in row:
        if "\\" in _to_json(cell):
            raise ValueError(f"{reprlib.repr(cell)} holds a quote, a backslash or a control code")
    return _to_json(row)


def _from_list(settings: Settings, items: list[Any]) -> bytes | Numbers:
    items = [_unwrap(item) for item in items]
    is_flat = not any(isinstance(item, list) for item in items)
    if not is_flat and not all(isinstance(item, list) for item in items):
        raise ValueError("some of the rows are lists, and some are not")
    rows = [_plain_row(row) for row in ([items] if is_flat else items)]
    if any(isinstance(cell, str) for cell in chain.from_iterable(rows)):
        return _encode(_spell(rows[0]) if is_flat else f"[{', '.join(map(_spell, rows))}]")
    return _numbers(settings, rows, is_flat)


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def prepare(settings: Settings, board: Any) -> bytes | Numbers | str:
    """Text or numbers for the C library, or why the board is neither."""
    if isinstance(board, str):
        return _encode(board)
    if _is_missing(board):
        return MISSING
    plain = _unwrap(board)
    if isinstance(plain, bytes):
        return plain
    if isinstance(plain, str):
        return _encode(plain)
    if not isinstance(plain, list):
        return MISSING if plain is None else f"{reprlib.repr(board)} is not a board"
    try:
        return _from_list(settings, plain)
    except ValueError as error:
        return str(error)


def _read_numbers(settings: Settings, board: Numbers, usual: _native.Dialect | None) -> Board:
    if usual is not None and board.is_flat and not settings.any_size and side_of(usual) != board.side:
        return f"{len(board.values)} cells, expected {side_of(usual) ** 2}"
    try:
        dialect = settings.dialect_of_side(board.side)
    except ValueError as error:
        return str(error)
    cells, sides = bytearray(len(board.values)), bytearray(1)
    _native.read_numbers(dialect, board.values, cells, sides)
    return (dialect, bytes(cells)) if sides[0] else str(_native.number_fault(dialect, board.values))


def read_board(
    settings: Settings, board: object, usual: _native.Dialect | None = None, is_reply: bool = False
) -> Board:
    """`usual` is the dialect of the board's batch, or of its puzzle."""
    prepared = prepare(settings, board)
    if isinstance(prepared, bytes):
        return _native.read_text(settings.native, prepared, usual, is_reply)
    return prepared if isinstance(prepared, str) else _read_numbers(settings, prepared, usual)


def learn_from(settings: Settings, texts: list[bytes]) -> _native.Dialect:
    data, offsets, _ = _native.pack(texts)
    return _native.learn(settings.native, data, offsets)


def answer_dialect(settings: Settings, usual: _native.Dialect, answers: Iterable[object]) -> _native.Dialect:
    """The puzzles' dialect, unless the answers read better in their own, as when they write 10 for A."""
    side = side_of(usual)
    if side <= 9:
        return usual
    texts = [text for answer in answers if isinstance(text := prepare(settings, answer), bytes)]

    def readable(dialect: _native.Dialect) -> int:
        return sum(not isinstance(read_board(settings, text, dialect, True), str) for text in texts)

    try:
        own = learn_from(settings, texts)
    except ValueError:  # alone they are ambiguous, which the puzzles settle
        return usual
    return own if side_of(own) == side and readable(own) > readable(usual) else usual


def read_answer(
    settings: Settings, answer: object, puzzle: Board, dialect: _native.Dialect | None = None
) -> Board:
    """`dialect` is that of the answer's batch."""
    if isinstance(puzzle, str):
        return read_board(settings, answer, dialect, is_reply=True)
    if dialect is None or side_of(dialect) != side_of(puzzle[0]):
        dialect = answer_dialect(settings, puzzle[0], [answer])
    board = read_board(settings, answer, dialect, is_reply=True)
    if isinstance(board, str) or len(board[1]) == len(puzzle[1]):
        return board
    return f"the answer has a side of {side_of(board[0])}, and the puzzle of {side_of(puzzle[0])}"
