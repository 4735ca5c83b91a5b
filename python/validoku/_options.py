"""Keyword arguments. They become the command's options, whose values the C library judges."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._errors import ValidokuError, in_file
from ._option_types import REPEATED, SWITCHES

Pairs: TypeAlias = tuple[tuple[str, bytes], ...]


class Settings:
    """The library's options for one kind of call. `map_bytes` is the content of a file of regions."""

    def __init__(self, pairs: Pairs, map_bytes: bytes | None) -> None:
        self.pairs, self.map_bytes = pairs, map_bytes
        given = dict(pairs)
        self.grades = "grade" in given
        self.finds_mistakes = given.get("mistakes") == b"true"
        try:
            self.native = _native.options(
                (("spelling", b"python"), *pairs, ("format", b"jsonl"), ("all", b"true"))
            )
        except (OSError, ValueError) as error:
            if path := given.get("regions-file"):
                raise in_file(error, os.fsdecode(path)) from None
            raise
        self.counts = bool(_native.implied(self.native, "max-solutions"))
        self.searches = bool(_native.implied(self.native, "searches"))
        self.smallest_side = _native.implied(self.native, "smallest-side")

    def also(self, name: str, value: bytes) -> Settings:
        return _restore((*self.pairs, (name, value)), self.map_bytes)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.pairs, self.map_bytes)


_settings = lru_cache(maxsize=32)(Settings)


def _restore(pairs: Pairs, map_bytes: bytes | None) -> Settings:
    """For a file of regions that cannot be read again: a pipe, or one that a worker lacks."""
    if map_bytes is None:
        return _settings(pairs, None)
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile() as copy:
        Path(copy.name).write_bytes(map_bytes)
        pairs = tuple(
            (name, os.fsencode(copy.name) if name == "regions-file" else value) for name, value in pairs
        )
        return Settings(pairs, map_bytes)


def settings_of(options: Mapping[str, Any], accepted: Any, own: Pairs = ()) -> Settings:
    """`accepted` is one of the classes in _option_types. The caller's options override the call's `own`."""
    pairs, map_bytes, is_pipe = list(own), None, False
    for name, value in options.items():
        if name not in accepted.__optional_keys__:
            known = ", ".join(sorted(accepted.__optional_keys__))
            raise TypeError(f"unexpected keyword argument {name!r}; the options are {known}")
        if name == "regions" and _is_path(value):
            pairs.append(("regions-file", os.fsencode(value)))
            map_bytes, is_pipe = Path(value).read_bytes(), not Path(value).is_file()
        elif value is not None:
            repeats = name in REPEATED and isinstance(value, Iterable) and not isinstance(value, str)
            texts = [_spell(name, each) for each in (value if repeats else [value])]
            pairs += [(name.replace("_", "-"), text.encode()) for text in texts]
    return (_restore if is_pipe else _settings)(tuple(pairs), map_bytes)


class Prepared(list[object]):
    """The keywords of the latest calls of one kind, each followed by its options, for the native calls."""

    MOST = 16

    def __init__(self, accepted: Any, own: Pairs) -> None:
        self.accepted, self.own = accepted, own

    def settings(self, keywords: Mapping[str, Any]) -> Settings:
        return settings_of(keywords, self.accepted, self.own)

    def prepare(self, keywords: Mapping[str, Any]) -> _native.Options:
        options = self.settings(keywords).native
        if _is_plain(keywords) and not any(_is_path(keywords.get(name)) for name in ("regions", "rules")):
            self[:] = [deepcopy(keywords), options, *self[: 2 * self.MOST - 2]]
        return options


def _is_plain(value: Any) -> bool:
    if type(value) in (dict, list, tuple):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return value is None or type(value) in (str, int, bool)


def whole_number(name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} takes a whole number, not {value!r}")
    return operator.index(value)


def _spell(name: str, value: Any) -> str:
    if name == "regions":
        return _region_map(value)
    if name == "rules" and _is_path(value):
        return Path(value).read_text("utf-8-sig", "replace")
    if name == "rules" and not isinstance(value, str):
        return json.dumps(value)
    if name in SWITCHES:
        return "true" if value else "false"
    if name == "box" and isinstance(value, tuple | list):
        return "x".join(map(str, value))
    if name in ("alphabet", "blank") and not isinstance(value, str):
        raise TypeError(f"{name} takes a string of characters, not {value!r}")
    return str(whole_number(name, value) if name in ("max_solutions", "budget") else value)


def _is_path(value: Any) -> bool:
    # Unlike Path.is_file, this does not raise for a text that is too long to be a name.
    return isinstance(value, os.PathLike) or (isinstance(value, str) and os.path.exists(value))  # noqa: PTH110


def _region_map(regions: Any) -> str:
    if isinstance(regions, str):
        try:
            _native.options((("regions", regions.encode()),))
        except ValueError as error:
            raise ValidokuError(f"regions is neither a file nor a map: {error}", "usage", "regions") from None
        return regions
    rows = regions.tolist() if hasattr(regions, "tolist") else regions
    if not isinstance(rows, list | tuple):
        raise TypeError(f"regions takes a map or a path, not {regions!r}")
    if all(isinstance(row, str) for row in rows):
        return "\n".join(rows)
    # Any label will do here, while in a map's text a sign or a space would split it.
    numbers: dict[object, int] = {}
    labels = (label for row in rows for label in (row if isinstance(row, Iterable) else [row]))
    return " ".join(str(numbers.setdefault(label, len(numbers) + 1)) for label in labels)
