"""Batches as users hold them. Each hands out its boards as rows of cells, a stretch at a time."""

from __future__ import annotations

import math
import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import (
    LARGEST_SIDE,
    SMALLEST_INFERRED_SIDE,
    Numbers,
    as_array,
    is_array,
    learn_from,
    prepare,
    read_board,
    side_of,
)
from ._options import Settings

BOARDS_IN_HEAD = 256
NO_VALUE = 255

# The cells, and each board's side: 0 if it is malformed. With a side other than the dialect's, the board is
# left to be read alone. None stands for the dialect's side throughout; a cell may then be above it.
Rows: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.uint8] | None]


class Column(ABC):
    def __init__(self, settings: Settings, boards: Any) -> None:
        self.settings = settings
        self.boards = boards

    def __len__(self) -> int:
        return len(self.boards)

    @abstractmethod
    def items(self, start: int, stop: int) -> list[Any]:
        """The boards as objects that read_board takes."""

    def item(self, position: int) -> Any:
        return self.items(position, position + 1)[0]

    def head(self) -> Iterator[bytes | Numbers]:
        """The first boards that are there."""
        starts = range(0, len(self), BOARDS_IN_HEAD)
        items = (item for start in starts for item in self.items(start, start + BOARDS_IN_HEAD))
        boards = (prepare(self.settings, item) for item in items)
        return islice((board for board in boards if board and not isinstance(board, str)), BOARDS_IN_HEAD)

    def learn(self) -> _native.Dialect:
        head = list(self.head())
        texts = [board for board in head if isinstance(board, bytes)]
        sides = Counter(board.side for board in head if isinstance(board, Numbers))
        if sides.total() > len(texts):
            with suppress(ValueError):  # the options rule out that side, so these boards are malformed
                return self.settings.dialect_of_side(self.settings.size or sides.most_common(1)[0][0])
        return learn_from(self.settings, texts)

    def rows(self, dialect: _native.Dialect, start: int, stop: int, are_replies: bool) -> Rows:
        items = self.items(start, stop)
        data, offsets, others = _native.pack(items)
        cells, sides = _empty_rows(dialect, len(items))
        _native.read_texts(dialect, data, offsets, are_replies, cells, sides)
        for i in others:
            board = read_board(self.settings, items[i], dialect, are_replies)
            if not isinstance(board, str):
                sides[i] = math.isqrt(len(board[1]))
                if len(board[1]) == cells.shape[1]:
                    cells[i] = np.frombuffer(board[1], np.uint8)
        return cells, sides


def _empty_rows(dialect: _native.Dialect, count: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    return np.empty((count, side_of(dialect) ** 2), np.uint8), np.empty(count, np.uint8)


def _number_rows(settings: Settings, dialect: _native.Dialect, numbers: Any) -> Rows:
    """`numbers` has a row for each board, of the dialect's side."""
    if not settings.offset and numbers.dtype.kind in "iu":
        fits = numbers.dtype == np.uint8 or (numbers.min() >= 0 and numbers.max() <= NO_VALUE)
        if fits:
            return np.ascontiguousarray(numbers, np.uint8), None
    with np.errstate(all="ignore"):
        doubles = np.ascontiguousarray(numbers, np.float64)
        if numbers.itemsize > doubles.itemsize:
            doubles[doubles != numbers] = np.nan  # they were rounded
    cells, sides = _empty_rows(dialect, len(numbers))
    _native.read_numbers(dialect, doubles, cells, sides)
    return cells, sides


class ListColumn(Column):
    def items(self, start: int, stop: int) -> list[Any]:
        return list(self.boards[start:stop])


class ObjectArray(Column):
    def items(self, start: int, stop: int) -> list[Any]:
        part = self.boards[start:stop]
        return list(part.tolist() if part.ndim == 1 else part)


class NumberArray(Column):
    def __init__(self, settings: Settings, boards: Any) -> None:
        super().__init__(settings, boards)
        self.side = math.isqrt(math.prod(boards.shape[1:]))
        is_square = boards.shape[1:] in ((self.side**2,), (self.side, self.side))
        smallest = SMALLEST_INFERRED_SIDE if settings.infers_side else 1
        if not is_square or not smallest <= self.side <= LARGEST_SIDE:
            raise ValueError(
                f"an array of boards has the shape (N, n*n) or (N, n, n), not {boards.shape}; n is from "
                f"{SMALLEST_INFERRED_SIDE} to {LARGEST_SIDE}, or is given as size. "
                "For a single board, call check or grade"
            )

    def items(self, start: int, stop: int) -> list[Any]:
        return list(self.boards[start:stop])

    def head(self) -> Iterator[bytes | Numbers]:
        return iter(())  # the shape says it all

    def learn(self) -> _native.Dialect:
        return self.settings.dialect_of_side(self.side)

    def rows(self, dialect: _native.Dialect, start: int, stop: int, are_replies: bool) -> Rows:
        if side_of(dialect) != self.side:
            return super().rows(dialect, start, stop, are_replies)
        numbers = self.boards[start:stop].reshape(-1, self.side**2)
        if type(numbers) is not np.ndarray:
            mask = np.ma.getmaskarray(numbers)
            # The offset need not fit the array's own type.
            numbers = np.where(mask, np.array([self.settings.offset], np.float64), numbers.data)
            numbers[mask.all(axis=1)] = np.nan
        return _number_rows(self.settings, dialect, numbers)


class ArrowColumn(Column):
    def items(self, start: int, stop: int) -> list[Any]:
        return list(self.boards[start:stop].to_pylist())

    def rows(self, dialect: _native.Dialect, start: int, stop: int, are_replies: bool) -> Rows:
        arrow = sys.modules["pyarrow"]
        part = self.boards[start:stop]
        if str(part.type).removeprefix("large_").removesuffix("_view") in ("string", "binary"):
            return self._text_rows(dialect, part.cast(arrow.large_binary()).combine_chunks(), are_replies)
        numbers = self._whole_boards(part, side_of(dialect))
        if numbers is None:
            return super().rows(dialect, start, stop, are_replies)
        return _number_rows(self.settings, dialect, numbers)

    @staticmethod
    def _text_rows(dialect: _native.Dialect, texts: Any, are_replies: bool) -> Rows:
        _, offsets, data = texts.buffers()
        offsets = np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset)
        cells, sides = _empty_rows(dialect, len(texts))
        _native.read_texts(dialect, data or b"", offsets, are_replies, cells, sides)
        if texts.null_count:  # a null may have text under it
            missing = texts.is_null().to_numpy(zero_copy_only=False)
            cells[missing], sides[missing] = NO_VALUE, 0
        return cells, sides

    @staticmethod
    def _whole_boards(lists: Any, side: int) -> Any:
        """A row of numbers for each board, or None unless all have this side and no null."""
        arrow = sys.modules["pyarrow"]
        kinds = (arrow.ListType, arrow.LargeListType, arrow.FixedSizeListType)
        if not isinstance(lists.type, kinds):
            return None
        values, shape = lists.combine_chunks(), []
        while isinstance(values.type, kinds) and len(values) and not values.null_count:
            shape.append(len(values[0]))
            if (values.value_lengths().to_numpy() != shape[-1]).any():
                return None
            values = values.flatten()
        is_number = arrow.types.is_integer(values.type) or arrow.types.is_floating(values.type)
        if not is_number or values.null_count or shape not in ([side * side], [side, side]):
            return None
        return values.to_numpy().reshape(-1, side * side)


def _is_from(module: str, thing: object, *classes: str) -> bool:
    """Whoever holds such a thing has imported its module."""
    return any(isinstance(thing, getattr(sys.modules.get(module), name, ())) for name in classes)


def index_of(boards: Any) -> Any:
    return boards.index if _is_from("pandas", boards, "Series", "DataFrame") else None


def column_of(settings: Settings, boards: Any) -> Column:
    if _is_from("pandas", boards, "Series"):
        if not str(getattr(boards.dtype, "storage", "")).startswith("pyarrow"):
            return ObjectArray(settings, boards.to_numpy(dtype=object))
        boards = boards.array.__arrow_array__()
    if _is_from("pyarrow", boards, "Array"):
        boards = sys.modules["pyarrow"].chunked_array([boards])
    if _is_from("pyarrow", boards, "ChunkedArray"):
        return ArrowColumn(settings, boards)
    if isinstance(boards, str | bytes | bytearray):
        raise TypeError("expected a batch of boards, not one string; for a single board, call check or grade")
    if is_array(boards):
        array = as_array(boards)
        if array.dtype.kind not in "iufbOSUT" or not array.ndim:
            raise TypeError(f"an array of {array.dtype} with the shape {array.shape} is no batch of boards")
        holds_numbers = array.dtype.kind in "iuf" and array.shape != (0,)
        return (NumberArray if holds_numbers else ObjectArray)(settings, array)
    if not isinstance(boards, Iterable) or isinstance(boards, Mapping | Set):
        raise TypeError(f"expected a list, an array or a column of boards, not {type(boards).__name__}")
    return ListColumn(settings, list(boards))
