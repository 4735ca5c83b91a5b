"""The C library. Wrong options and refused input raise ValidokuError, or OSError for an unreadable file.

One thread at a time may use a reader. Calls that read or search release the GIL, and on the main thread they
raise what a signal handler raises.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NewType, TypeAlias

from ._columns import Rows
from ._options import Prepared

Buffer: TypeAlias = Any
Options = NewType("Options", object)
Reader = NewType("Reader", object)
Keywords: TypeAlias = Mapping[str, object]
Verdict: TypeAlias = tuple[bool, str, Options, tuple[str, str] | bytes]

VERSION: str
KERNEL: str

def options(pairs: tuple[tuple[str, bytes], ...], /) -> Options:
    """Names and values, as validoku_options_set takes them."""

def implied(options: Options, name: str, /) -> int: ...
def needs_field(options: Options, name: str, /) -> bool: ...
def draw(options: Options, sketch: str, /) -> str: ...
def main(
    arguments: tuple[bytes, ...],
    parts_of: Callable[[bytes, Options], list[bytes]],
    open_source: Callable[[bytes, Options], Iterator[Rows] | bytearray | None],
    /,
) -> int:
    """Runs the command, for which `open_source` may read a file. The options last up to the first rows."""

# One board or pair. Each returns None for what a reader must look at, and for an undecided search.

def passes(prepared: Prepared, keywords: Keywords, board: object, /) -> bool | None: ...
def count_alone(prepared: Prepared, keywords: Keywords, board: object, /) -> int | None: ...
def candidates_alone(prepared: Prepared, keywords: Keywords, board: object, /, *place: int) -> Any: ...
def canonical_alone(prepared: Prepared, keywords: Keywords, board: object, /) -> bytes | None: ...
def verdict(prepared: Prepared, keywords: Keywords, /, *boards: object) -> Verdict | None:
    """Its `ok` and `status`, the options, and after a search its finding, or else a copy for `explain`."""

def explain(options: Options, copy: bytes, /) -> tuple[str, str]:
    """As `finding`."""

# Lists.

def list_shape(json: bytes, smallest_side: int, /) -> tuple[int, ...]: ...
def pack(boards: list[Any], start: int, stop: int, smallest_side: int, /) -> tuple[Any, ...]:
    """The first members of a Column, with as many boards as are held in one usual shape, or none."""

# Readers.

def open_reader(options: Options, source: bytes | bytearray | Rows | Iterator[Rows], /) -> Reader:
    """Of a path, of text in a bytearray, or of rows. Dropping the reader closes it."""

def supply(reader: Reader, rows: Rows, /) -> None:
    """Gives more rows to a reader that has read all that it was given."""

def advance(reader: Reader, /) -> tuple[int, str] | None:
    """Reads and searches a batch. Returns its count and any warning, or None at the end."""

def finding(reader: Reader, position: int, /) -> tuple[str, str]:
    """The line of JSON and the sketch of a board of the batch."""

def candidates(reader: Reader, /, *place: int) -> Any:
    """In the batch's first board, at a row and a column or else in each cell. None if it is malformed."""

def read_cells(reader: Reader, cells: Buffer, is_canonical: bool = False, /) -> int:
    """Reads the rows with no search, and fills a row of `cells` for each whole board, up to one that does not
    fit. Returns the side of that one, or 0."""

def use_bank(reader: Reader, owner: Reader, adds: bool, /) -> None:
    """Further rows are compared with the bank of `owner`, which must be kept while they are read."""

def find_duplicates(reader: Reader, twins: Buffer, /) -> None:
    """Reads the rows, and stores for each the index of its twin or -1, and whether that is identical."""

def judge(
    reader: Reader,
    codes: Buffer,
    ok: Buffer,
    solutions: Buffer,
    first: Buffer,
    measures: Buffer,
    halt: Buffer,
    /,
) -> int:
    """Reads, searches and counts the rows into arrays, of which those past `ok` may be empty. Returns how
    many first solutions do not fit. Once the byte `halt` is set, a search raises InterruptedError."""

def summary(options: Options, readers: list[Reader], /) -> str:
    """Takes what the readers have counted, as a line of JSON."""
