"""Batches as programs hold them, which the library gets a stretch at a time."""

from __future__ import annotations

import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import numpy as np

from ._columns import (
    BOARDS_IN_HEAD,
    LISTS,
    Column,
    Rows,
    as_array,
    column_of_array,
    columns_of_list,
    is_array,
    is_board_shape,
)
from ._reading import rows_of


def is_from(module: str, thing: object, *classes: str) -> bool:
    """Whoever holds such a thing has imported its module."""
    return type(thing) not in (np.ndarray, list) and any(
        isinstance(thing, getattr(sys.modules.get(module), name, ())) for name in classes
    )


def _array_of_frame(frame: Any) -> Any:
    """A column for each cell. Nullable columns would make an array of objects."""
    if all(isinstance(kind, np.dtype) for kind in frame.dtypes) or any(
        kind.kind not in "iuf" for kind in frame.dtypes
    ):
        return frame.to_numpy()
    return np.ma.array(frame.to_numpy(float, na_value=0), mask=frame.isna().to_numpy())


def _batch_of_array(array: Any, smallest_side: int) -> Any:
    if array.dtype.kind not in "iufbOSUT" or not array.ndim:
        raise TypeError(f"an array of {array.dtype} with the shape {array.shape} is no batch of boards")
    shape = array.shape[1:]
    if array.dtype.kind == "b" and math.prod(shape) in (729, 810):  # for the library to refuse as one-hot
        return array.view(np.uint8)
    if (
        array.dtype.kind in "iuf"
        and len(array)
        and math.prod(shape) < 64
        and not is_board_shape(shape, smallest_side)
        and not is_board_shape(shape[1:], 4)
    ):
        raise ValueError(
            f"an array of boards has the shape (N, n*n) or (N, n, n), not {array.shape}; n is from 4 to 255, "
            "or is given as size. For a single board, call check or grade"
        )
    return array


def batch_of(boards: Any, smallest_side: int) -> Any:
    """A list, a NumPy array or Arrow's chunks, with no copy of the boards."""
    if type(boards) is np.ndarray:
        return _batch_of_array(boards, smallest_side)
    if is_from("pandas", boards, "Series"):
        if not str(getattr(boards.dtype, "storage", "")).startswith("pyarrow"):
            return boards.to_numpy(dtype=object)
        boards = boards.array.__arrow_array__()
    elif is_from("polars", boards, "Series"):  # as an array, its null cells would be NaN
        boards = boards.to_arrow() if find_spec("pyarrow") else boards.to_list()
    elif is_from("polars", boards, "DataFrame") and any(each.null_count() for each in boards):
        return boards.rows()
    if is_from("pyarrow", boards, "Array", "ChunkedArray"):
        return sys.modules["pyarrow"].chunked_array(getattr(boards, "chunks", [boards]), boards.type)
    if isinstance(boards, str | bytes | bytearray):
        raise TypeError("expected a batch of boards, not one string; for a single board, call check or grade")
    if is_array(boards):
        is_frame = is_from("pandas", boards, "DataFrame")
        return _batch_of_array(_array_of_frame(boards) if is_frame else as_array(boards), smallest_side)
    if not isinstance(boards, Iterable) or isinstance(boards, Mapping | Set):
        raise TypeError(f"expected a list, an array or a column of boards, not {type(boards).__name__}")
    return list(boards)


def _is_whole_answer(item: Any, area: int) -> bool:
    """And not a row or a cell of one."""
    if isinstance(item, str | bytes):
        return len(item) >= area
    is_nested = isinstance(item, list | tuple | np.ndarray) and len(item)
    return bool(is_nested and (isinstance(item[0], dict) or sum(map(np.size, item)) == area))


def count_samples(answers: Any, area: int) -> int:
    """K, for answers of shape (N, K, ...) to puzzles with this many cells. Otherwise 0."""
    if isinstance(answers, np.ndarray) and answers.dtype.kind in "iuf":
        return int(answers.shape[1]) if answers.ndim > 2 and math.prod(answers.shape[2:]) == area else 0
    groups = [each for each in items_of(answers[:16]) if isinstance(each, list | tuple | np.ndarray)]
    if area < 16 or not any(_is_whole_answer(item, area) for group in groups for item in group):
        return 0
    counts = {len(each) if isinstance(each, list | tuple | np.ndarray) else 0 for each in items_of(answers)}
    if len(counts) > 1:
        raise ValueError(
            f"each puzzle needs as many samples, but they have from {min(counts)} to {max(counts)}"
        )
    return counts.pop()


def flattened(answers: Any) -> Any:
    if isinstance(answers, np.ndarray) and answers.ndim > 1:
        return answers.reshape(-1, *answers.shape[2:])
    return [answer for samples in items_of(answers) for answer in samples]


def repeated(boards: Any, times: int) -> Any:
    if isinstance(boards, np.ndarray):
        return boards.repeat(times, axis=0)
    return [board for board in items_of(boards) for _ in range(times)]


def items_of(batch: Any) -> list[Any]:
    if isinstance(batch, list):
        return batch
    if isinstance(batch, np.ndarray):
        return list(batch.tolist() if batch.ndim == 1 else batch)
    return list(batch.to_pylist())


def columns_of(batch: Any, start: int, stop: int, smallest_side: int) -> Iterator[Column]:
    part = batch[start:stop]
    if isinstance(part, np.ndarray) and part.dtype.kind in "iuf":
        yield column_of_array(part)
    elif isinstance(part, list | np.ndarray):
        yield from columns_of_list(items_of(part), smallest_side)
    else:
        from ._arrow_columns import column_of_boards, decoded

        for values in map(decoded, filter(len, part.chunks)):
            column = column_of_boards(values, smallest_side)
            yield from [column] if column else columns_of_list(values.to_pylist(), smallest_side)


def stretch_of(batches: Sequence[Any], start: int, stop: int, smallest_side: int) -> Iterator[Rows]:
    sources = [columns_of(batch, start, stop, smallest_side) for batch in batches]
    columns = [next(source) for source in sources]
    while True:
        rows = rows_of(columns)
        yield rows
        start += rows[0]
        if start == stop:
            return
        columns = [
            column.after(rows[0]) if column.rows > rows[0] else next(source)
            for column, source in zip(columns, sources, strict=True)
        ]


def _present(column: Column) -> Any:
    """For each row, whether it has a value that is not empty."""
    missing = np.frombuffer(column.missing if column.missing is not None else bytes(column.rows), bool)
    return ~missing & (column.offsets is None or np.diff(np.frombuffer(column.offsets, np.int64)) > 0)


def head_of(batch: Any, smallest_side: int) -> Column:
    """The first boards that are there, and are held as most are. They show how the batch is written."""
    for start in range(0, len(batch), BOARDS_IN_HEAD):
        part = batch[start : start + BOARDS_IN_HEAD]
        if is_from("pyarrow", part, "ChunkedArray") and part.num_chunks > 1:
            with suppress(sys.modules["pyarrow"].ArrowException):  # not all dictionaries can be joined
                part = batch_of(part.combine_chunks(), smallest_side)
        head, *others = columns_of(part, 0, len(part), smallest_side)
        if others:
            head = _commonest(items_of(part), smallest_side) or head
        if head.missing is None and head.offsets is None:
            return head
        if (present := _present(head)).any():
            break
    return head.after(int(present.argmax()))


def _commonest(boards: list[Any], smallest_side: int) -> Column | None:
    """One column of all the boards that are held in the commonest way."""
    alike: dict[tuple[int, ...], list[Any]] = defaultdict(list)
    start = 0
    for column in columns_of_list(boards, smallest_side):
        alike[column.type, *column.shape] += [boards[start + i] for i in np.flatnonzero(_present(column))]
        start += column.rows
    columns = list(columns_of_list(max(alike.values(), key=len), smallest_side))
    if not columns or columns[0].type != LISTS:
        return max(columns, key=lambda column: column.rows, default=None)
    texts = [column.data for column in columns]
    offsets = np.cumsum([0, *map(len, texts)], dtype=np.int64)
    return columns[0]._replace(rows=len(texts), data=b"".join(texts), offsets=offsets)
