"""Runs a job over a batch, a stretch at a time, so that memory is bounded and Ctrl-C is heard."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from ._options import whole_number


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(job: Callable[[int, int, bytearray], None], count: int, stretch: int, threads: int | None) -> None:
    """Calls `job(start, stop, halt)`. The byte `halt` is set once the results are no longer wanted."""
    if threads is not None and whole_number("threads", threads) < 1:
        raise ValueError(f"threads takes a number from 1 up, not {threads}")
    starts, halt = iter(range(0, count, stretch)), bytearray(1)
    threads = min(threads or _processors(), -(-count // stretch)) if count > stretch else 1
    if threads == 1:
        for start in starts:
            job(start, min(start + stretch, count), halt)
        return

    def work() -> None:
        with suppress(InterruptedError):
            for start in starts:
                if halt[0]:
                    return
                job(start, min(start + stretch, count), halt)

    with ThreadPoolExecutor(threads, "validoku") as pool:
        try:
            workers = [pool.submit(work) for _ in range(threads)]
            # No signal wakes a wait once polars has put in its handler, so each wait is short.
            while (state := wait(workers, 0.05)).not_done and not any(map(Future.exception, state.done)):
                pass
        finally:
            halt[0] = 1
    for worker in workers:
        worker.result()
