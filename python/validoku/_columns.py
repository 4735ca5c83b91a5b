"""Turns boards, as programs hold them, into the library's columns. What their cells mean is left to it."""

from __future__ import annotations

import json
import math
import numbers
import reprlib
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from . import _native

TEXTS, LISTS, OBJECTS, SIGNED, UNSIGNED, FLOATS = range(6)
TYPES = {"i": SIGNED, "u": UNSIGNED, "b": UNSIGNED, "f": FLOATS}
SIDES = range(1, 256)
BOARDS_IN_HEAD = 256  # that show how the others are written


class Column(NamedTuple):
    """A validoku_column, from row `first` of its buffers on."""

    rows: int
    type: int
    data: Any
    offsets: Any = None
    missing: Any = None
    blank_cells: Any = None
    shape: tuple[int, ...] = ()
    width: int = 0
    first: int = 0
    name: str | None = None
    holds_boards: bool = True

    def after(self, rows: int) -> Column:
        return self._replace(rows=self.rows - rows, first=self.first + rows)


Rows: TypeAlias = tuple[int, tuple[tuple[Any, ...], ...]]


def is_board_shape(shape: tuple[int, ...], smallest_side: int) -> bool:
    side = math.isqrt(math.prod(shape))
    return side in SIDES[smallest_side - 1 :] and shape in ((side * side,), (side, side))


# Arrays


def is_array(thing: object) -> bool:
    return hasattr(thing, "__array__") or hasattr(thing, "__dlpack__")


def as_array(thing: Any) -> Any:
    """A mask is kept, and a subclass such as np.matrix, whose rows have two axes, is dropped."""
    import numpy as np

    if not hasattr(thing, "__array__"):
        return np.from_dlpack(thing)
    return thing if hasattr(thing, "filled") and np.ma.isMaskedArray(thing) else np.asarray(thing)


def column_of_array(boards: Any) -> Column:
    """Of numbers, with a row for each board. A board that is all masked is missing."""
    import numpy as np

    missing = blanks = None
    if type(boards) is not np.ndarray:
        blanks = np.ascontiguousarray(np.ma.getmaskarray(boards))
        missing, boards = blanks.reshape(len(boards), -1).all(axis=1), boards.filled(0)
    if boards.itemsize > 8:  # the library has no such floats, and must not get them rounded
        boards = np.where(boards == np.floor(boards), boards, np.nan).clip(-1e300, 1e300).astype(float)
    data = np.ascontiguousarray(boards, None if boards.dtype.isnative else boards.dtype.newbyteorder("="))
    return Column(
        len(data), TYPES[data.dtype.kind], data, None, missing, blanks, data.shape[1:], data.itemsize
    )


# Lists


def _plain(thing: Any, depth: int = 0) -> Any:
    """In Python's own lists, strings and numbers, with None for what is masked or null."""
    if thing is None or type(thing) in (str, int, bool) or depth > 3:
        return thing
    if hasattr(thing, "model_dump"):
        return thing.model_dump()
    if hasattr(thing, "as_py") or hasattr(thing, "to_pylist"):
        thing = thing.as_py() if hasattr(thing, "as_py") else thing.to_pylist()
    elif hasattr(thing, "isna") and hasattr(thing, "tolist"):  # as an array, its nulls would be NaN
        thing = thing.tolist()
    elif hasattr(thing, "null_count") and hasattr(thing, "to_arrow"):  # and so would those of polars
        thing = thing.rows() if hasattr(thing, "rows") else thing.to_list()
    elif is_array(thing):
        if (values := as_array(thing)).dtype.kind in "mM":  # dates would become integers
            return values.dtype
        thing = values.tolist() if depth or not hasattr(values, "mask") or not values.mask.all() else None
    if isinstance(thing, bytes | bytearray | memoryview):
        return bytes(thing).decode(errors="replace") if depth else bytes(thing)
    if isinstance(thing, Sequence) and not isinstance(thing, str):
        return [_plain(item, depth + 1) for item in thing]
    if isinstance(thing, numbers.Real) and not isinstance(thing, bool):
        number: Any = thing
        is_whole = -(2**53) < number < 2**53 and number == int(number)
        return int(number) if is_whole else None if not depth and math.isnan(number) else thing
    return None if type(thing).__name__ == "NAType" else thing


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=reprlib.repr).encode


def _column_of_other(board: Any, smallest_side: int) -> Column:
    """A board that is in no usual shape goes as the text that a file would have for it."""
    is_list = isinstance(board, list | dict)
    text = _to_json(board) if is_list else board if isinstance(board, str) else f"<{type(board).__name__}>"
    data = text.encode(errors="surrogatepass")
    shape = _native.list_shape(data, smallest_side) if is_list else ()
    return Column(1, LISTS if is_list else TEXTS, data, array("q", [0, len(data)]), shape=shape)


def columns_of_list(boards: list[Any], smallest_side: int) -> Iterator[Column]:
    """A column for each run of boards that are held alike. It may replace items of the list."""
    start, is_plain = 0, False
    while start < len(boards):
        column = Column(*_native.pack(boards, start, len(boards), smallest_side))
        if not column.rows and not is_plain:
            boards[start:], is_plain = map(_plain, boards[start:]), True
            continue
        yield column if column.rows else _column_of_other(boards[start], smallest_side)
        start += column.rows or 1
