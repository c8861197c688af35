"""Standard output and error that never hold the table up, whatever their reader does."""

import errno
import io
import os
import select
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

MAX_LINES = 4000
"""How far a reader may fall behind. Past it, what is written is dropped."""
_LAST_SECONDS = 0.5

Jobs = SimpleQueue[Callable[[], object] | None]


class Spool(io.FileIO):
    """A thread does the writing. What it cannot write is dropped, and `when_lost` is told."""

    def __init__(self, descriptor: int, jobs: Jobs, when_lost: Callable[[OSError], object]) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self.jobs = jobs
        self._when_lost = when_lost

    def write(self, data: Any) -> int:
        if self.jobs.qsize() < MAX_LINES:
            self.jobs.put(partial(self._send, self.fileno(), bytes(data)))
        else:
            self._when_lost(OSError(errno.ENOBUFS, "its reader has stopped reading"))
        return len(data)

    def seekable(self) -> bool:
        return False

    def drain(self, seconds: float | None) -> bool:
        self.jobs.put((done := threading.Event()).set)
        return done.wait(seconds)

    def _send(self, descriptor: int, data: bytes) -> None:
        try:
            while data:
                select.select([], [descriptor], [])
                with suppress(BlockingIOError):
                    data = data[os.write(descriptor, data) :]
        except OSError as error:
            self._when_lost(error)


@contextmanager
def spooled(when_lost: Callable[[OSError], object], is_hurried: Callable[[], bool]) -> Iterator[None]:
    """`when_lost` hears of standard output alone. At the end its reader is waited for, unless `is_hurried`."""
    # Streams that go to one terminal or file share a thread, and so keep their order.
    queues: dict[tuple[int, int], Jobs] = {}

    def install(name: str, when_lost: Callable[[OSError], object], is_hurried: Callable[[], bool]) -> None:
        # The terminal table takes the streams over, and draws from a thread of its own.
        if not isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            return
        with suppress(OSError):
            stream.flush()
        file = os.fstat(stream.fileno())
        if (jobs := queues.get((file.st_dev, file.st_ino))) is None:
            jobs = queues[file.st_dev, file.st_ino] = Jobs()
            threading.Thread(target=_work, args=(jobs,), name="spool", daemon=True).start()
            undo.callback(jobs.put, None)
        spool = Spool(stream.fileno(), jobs, when_lost)
        stand_in = io.TextIOWrapper(io.BufferedWriter(spool), stream.encoding, stream.errors, line_buffering=True)
        undo.callback(setattr, sys, name, stream)
        undo.callback(_finish, spool, is_hurried)
        undo.callback(stand_in.flush)
        setattr(sys, name, stand_in)

    with ExitStack() as undo:
        # One that has no descriptor is in memory, where nothing waits.
        with suppress(OSError):
            install("stderr", lambda _: None, lambda: True)
        with suppress(OSError):
            install("stdout", when_lost, is_hurried)
        yield


def wait_for_reader() -> None:
    """For a thread that feeds the table as fast as it can, so that no answer is ever dropped."""
    spool = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    if isinstance(spool, Spool) and spool.jobs.qsize() > MAX_LINES // 2:
        spool.drain(None)


def _work(jobs: Jobs) -> None:
    while job := jobs.get():
        job()


def _finish(spool: Spool, is_hurried: Callable[[], bool]) -> None:
    """If the reader is still behind, all that is written from now on goes into nothing."""
    while not spool.drain(_LAST_SECONDS if is_hurried() else None):
        if not select.select([], [spool], [], 0)[1]:
            with Path(os.devnull).open("wb") as nothing:
                os.dup2(nothing.fileno(), spool.fileno())
            return
