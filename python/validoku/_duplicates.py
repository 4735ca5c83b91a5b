"""Canonical forms of a batch, and what follows from them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _reading, _workers
from ._options import Settings

STRETCH = 1024
NO_DUPLICATE = -1


def without_keys(cells: NDArray[np.uint8], is_valid: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The positions of the valid boards, less each full one that solves the puzzle before it."""
    is_full, is_compared = cells.min(axis=1, initial=1) > 0, is_valid.copy()
    after = np.flatnonzero(is_valid[:-1] & ~is_full[:-1] & is_valid[1:] & is_full[1:]) + 1
    puzzles = cells[after - 1]
    is_compared[after] = ((puzzles != 0) & (puzzles != cells[after])).any(axis=1)
    return np.flatnonzero(is_compared)


def canonical_forms(settings: Settings, cells: NDArray[np.uint8], threads: int) -> NDArray[np.uint8]:
    """Of valid boards, as numbers. It overwrites them."""
    plain = [(name, value) for name, value in settings.pairs if name not in ("alphabet", "blank", "offset")]
    settings = Settings((*plain, *_reading.ALONE), settings.map_bytes)

    def job(start: int, stop: int, _: bytearray) -> None:
        _native.make_canonical(_reading.read_alone(settings, cells[start]), cells[start:stop])

    _workers.run(job, len(cells), STRETCH, threads)
    return cells


def fingerprints_of(forms: NDArray[np.uint8]) -> NDArray[np.bytes_]:
    """NumPy and Arrow take a zero byte for the end of such a string, so none is left in it."""
    from xxhash import xxh3_128_digest

    return np.frombuffer(bytearray().join(map(xxh3_128_digest, forms)).replace(b"\0", b"\1"), "S16")


def first_equals(rows: NDArray[np.uint8], among: NDArray[np.uint8]) -> NDArray[np.intp]:
    """For each row, the first position of its equal in the other array, or NO_DUPLICATE."""
    firsts: dict[Any, int] = {}
    for position, row in enumerate(among):
        firsts.setdefault(row.tobytes(), position)
    return np.array([firsts.get(row.tobytes(), NO_DUPLICATE) for row in rows], np.intp)
