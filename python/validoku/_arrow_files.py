"""Hands Parquet and Arrow files to the C reader as JSON Lines, so that no board is parsed a second way.

The command imports this at every start, so whatever is slow to import waits until it is needed.
"""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

PARQUET, ARROW_FILE, ARROW_STREAM, OLD_FEATHER = b"PAR1", b"ARROW1", b"\xff\xff\xff\xff", b"FEA1"


def signature(path: str | bytes | os.PathLike[str]) -> bytes | None:
    """A pipe is left unread, as a look would take bytes from its reader."""
    file = Path(os.fsdecode(path))
    try:
        if not file.is_file():
            return None
        with file.open("rb") as content:
            head = content.read(8)
    except OSError:
        return None
    return next(filter(head.startswith, (PARQUET, ARROW_FILE, ARROW_STREAM, OLD_FEATHER)), None)


def is_arrow_file(path: str | bytes | os.PathLike[str]) -> bool:
    """Whether the content starts as Parquet, Arrow or Feather does."""
    return signature(path) is not None


def require_pyarrow(path: str) -> None:
    from importlib.util import find_spec

    if find_spec("pyarrow") is None:
        form = "a Parquet" if signature(path) == PARQUET else "an Arrow"
        message = f"{path} is {form} file, which needs pyarrow: pip install 'validoku[parquet]'"
        raise ModuleNotFoundError(message, name="pyarrow")


class Conversion:
    """One file's JSON Lines, on their way from `feed` to whoever reads `outlet`.

    A pipe ends in the same way whether its writer finished, failed or was killed. On Linux, a socket that is
    closed with a byte unread gives its peer an error instead. So the inlet holds one until the last row.
    """

    def __init__(self, path: str, columns: Sequence[str] | None) -> None:
        import socket

        self.path, self.columns = path, columns
        self.failure: Exception | None = None
        self.inlet, self.outlet = socket.socketpair()
        for end in self.inlet, self.outlet:
            end.setblocking(True)  # whatever socket.setdefaulttimeout says
        self.outlet.sendall(b"!")

    def feed(self, prints_failure: bool = False) -> None:
        import socket

        with self.inlet, contextlib.suppress(ConnectionError):  # the reader may stop early
            try:
                from validoku._arrow_rows import json_lines

                for lines in json_lines(self.path, self.columns):
                    self.inlet.sendall(lines, getattr(socket, "MSG_NOSIGNAL", 0))
            except ConnectionError:
                raise
            except Exception as error:
                self.failure = error
                if prints_failure:
                    print(f"validoku: {self.explain_failure()}", file=sys.stderr, flush=True)
                if sys.platform != "linux":
                    self.inlet.sendall(b"[" * 1000)  # past the limit on nesting, which ends the reading
            else:
                self.inlet.recv(1)
                self.inlet.shutdown(socket.SHUT_WR)  # a forked process may hold a copy

    def explain_failure(self) -> str:
        # The cause may quote the file's bytes.
        cause = "".join(c if c.isprintable() else " " for c in str(self.failure)).strip()
        is_the_files_fault = isinstance(self.failure, OSError | ValueError)
        problem = "the file is cut or corrupt" if is_the_files_fault else "pyarrow cannot read the file"
        return f"{self.path}: {problem}: {cause}"

    def wait_for_reader(self) -> bool:
        """Waits for the first read, so that no file takes memory before its turn. False if none will come."""
        import fcntl
        import select
        import termios

        closing = select.poll()
        closing.register(self.inlet, select.POLLHUP)
        with contextlib.suppress(OSError):
            self.inlet.sendall(b" ")
            while any(fcntl.ioctl(self.inlet, termios.TIOCOUTQ, bytes(4))) and not closing.poll(2):
                pass
        return not closing.poll(0)


@contextlib.contextmanager
def as_json_lines(
    path: str | bytes | os.PathLike[str], columns: Sequence[str] | None = None
) -> Iterator[int]:
    """A descriptor to read, with a line for each row. On leaving, a cut or corrupt file raises ValueError.

    `columns` are the fields that matter, as options name them; others may then be left out.
    """
    import socket
    import threading

    name = os.fsdecode(path)
    require_pyarrow(name)
    import validoku._arrow_rows  # noqa: F401  (here, as a thread cannot import while the interpreter exits)

    conversion = Conversion(name, columns)
    feeder = threading.Thread(target=conversion.feed, name="validoku-arrow", daemon=True)
    feeder.start()
    consequence = None
    try:
        yield conversion.outlet.fileno()
    except (OSError, ValueError) as error:
        consequence = error
    finally:
        with conversion.outlet, contextlib.suppress(OSError):
            conversion.outlet.shutdown(socket.SHUT_RDWR)
        if not sys.is_finalizing():
            feeder.join()
    if conversion.failure:
        raise ValueError(conversion.explain_failure()) from conversion.failure
    if consequence:
        raise consequence


def convert_in_child(paths: Sequence[str], columns: Sequence[str] | None) -> list[int]:
    """Descriptors that outlive an exec, to be started on in order. A child feeds them until they close."""
    import resource
    import threading

    with contextlib.suppress(ValueError, OSError):  # a data set may have thousands of files
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    conversions = [Conversion(path, columns) for path in paths]
    if os.fork():
        for conversion in conversions:
            conversion.inlet.close()
            conversion.outlet.set_inheritable(True)
        return [conversion.outlet.detach() for conversion in conversions]

    try:
        # Ctrl-C is the program's to answer, and nobody must wait for this process to close the report.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        for conversion in conversions:
            conversion.outlet.close()
        feeders = []
        for conversion in filter(Conversion.wait_for_reader, conversions):
            feeders.append(threading.Thread(target=conversion.feed, args=[True]))
            feeders[-1].start()
        for feeder in feeders:
            feeder.join()
    finally:
        os._exit(0)
