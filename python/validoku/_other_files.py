"""Files that the library cannot read by itself, known by their content.

A workbook or an archive may have several parts, which are then inputs of their own: `book.xlsx[Sheet2]`.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from . import _arrow_files, _native
from ._columns import Rows
from ._npz import Archive
from ._workbooks import Workbook

Source: TypeAlias = Iterator[Rows] | bytearray
OTHER_DOCUMENT = re.compile(rb"opendocument\.(?!spreadsheet)")


def _start_of(file: Path, length: int = 8) -> bytes:
    """A pipe is left unread, for its own reader."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as content:
                return content.read(length)
    return b""


def _container(file: Path, options: _native.Options) -> Archive | Workbook | None:
    start = _start_of(file)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        return Workbook(file, "xls")
    if not start.startswith(b"PK\x03\x04"):
        return None
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(file) as archive:
            members = archive.namelist()
    except BadZipFile as error:
        raise ValueError(f"the archive is cut or corrupt: {error}") from None
    # A text or a drawing in OpenDocument has this member too.
    if "content.xml" in members and not OTHER_DOCUMENT.search(_start_of(file, 128)):
        return Workbook(file, "ods")
    if "xl/workbook.bin" in members:
        raise ValueError("this is an xlsb workbook, which validoku does not read; save it as xlsx")
    if any(member.startswith("xl/") for member in members):
        return Workbook(file, "xlsx")
    return Archive(file, options) if all(member.endswith(".npy") for member in members) else None


def parts_of(path: bytes, options: _native.Options) -> list[bytes]:
    """The inputs that a path stands for. Any fault is left for `open_source` to raise."""
    with suppress(ImportError, OSError, ValueError):
        container = _container(Path(os.fsdecode(path)), options)
        if container and (names := container.parts())[1:]:
            return [b"%s[%s]" % (path, os.fsencode(name)) for name in names]
    return [path]


def open_source(path: bytes, options: _native.Options) -> Source | None:
    """Rows, or text. None if the file is for the library."""
    file, name = os.fsdecode(path), None
    if (part := re.fullmatch(r"(.+)\[(.+)\]", file)) and not os.path.exists(file):  # noqa: PTH110
        file, name = part[1], part[2]
    container = _container(Path(file), options)
    if container is None:
        return None if name else _arrow_files.open_rows(path, _start_of(Path(file)), options)
    names = [name] if name and name in container.names else container.parts()
    if len(names) != 1 or name not in (None, *names):
        raise ValueError(f"name one of its parts: {', '.join(f'{file}[{each}]' for each in names)}")
    return container.open(names[0])
