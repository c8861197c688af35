"""Standard output and error that never hold the table up, whatever their reader does."""

import errno
import io
import os
import select
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

MAX_BYTES = 8_000_000
"""How far a reader may fall behind. Past it, what is written is dropped."""
_KEEP_UP_SECONDS = 0.05
_LAST_SECONDS = 0.5


class Spool(io.RawIOBase):
    """A write that would have to wait is left to a thread. One that fails is dropped, and `when_lost` is told."""

    def __init__(self, descriptor: int, when_lost: Callable[[OSError], object]) -> None:
        self._descriptor = descriptor
        self._when_lost = when_lost
        self._is_terminal = os.isatty(descriptor)
        self._waiting = bytearray()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._is_over = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return self._is_terminal

    def write(self, data: Any) -> int:
        if self._is_over:
            return os.write(self._descriptor, data)
        rest = bytes(data)
        with self._changed:
            was_behind = bool(self._waiting)
            # A pipe that is ready takes this much at once. A terminal makes no such promise.
            while rest and not was_behind and not self._is_terminal and self._is_ready(0):
                rest = rest[self._write(rest[: select.PIPE_BUF]) :]
            if len(self._waiting) > MAX_BYTES:
                self._when_lost(OSError(errno.ENOBUFS, "its reader has stopped reading"))
            elif rest:
                self._hand_over(rest)
                # So that a terminal that keeps up shows both streams in the order in which they were written.
                self.drain(0 if was_behind else _KEEP_UP_SECONDS)
        return len(data)

    def drain(self, seconds: float | None, down_to: int = 0) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) <= down_to, seconds)

    def finish(self) -> None:
        """Whoever still holds it writes straight through, or into nothing if the reader is still behind."""
        with self._changed:
            if self._waiting:
                with Path(os.devnull).open("wb") as nothing:
                    os.dup2(nothing.fileno(), self._descriptor)
            self._waiting.clear()
            self._is_over = True
            self._changed.notify_all()

    def _is_ready(self, seconds: float | None) -> bool:
        return bool(select.select([], [self._descriptor], [], seconds)[1])

    def _write(self, data: bytes) -> int:
        try:
            return os.write(self._descriptor, data)
        except BlockingIOError:
            return 0
        except OSError as error:
            self._when_lost(error)
            return len(data)

    def _hand_over(self, data: bytes) -> None:
        self._waiting += data
        self._changed.notify_all()
        if self._thread is None:
            self._thread = threading.Thread(target=self._send, name="spool", daemon=True)
            self._thread.start()

    def _send(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._is_over)
                if self._is_over:
                    return
                data = bytes(self._waiting[: select.PIPE_BUF])
            self._is_ready(None)
            sent = self._write(data)
            with self._changed:
                del self._waiting[:sent]
                self._changed.notify_all()


@contextmanager
def spooled(when_lost: Callable[[OSError], object], is_hurried: Callable[[], bool]) -> Iterator[None]:
    """`when_lost` hears of standard output alone. At the end its reader is waited for, unless `is_hurried`."""
    with ExitStack() as undo:
        errors, output = _install("stderr", lambda _: None, undo), _install("stdout", when_lost, undo)
        try:
            yield
        finally:
            deadline = time.monotonic() + _LAST_SECONDS
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            if output:
                output.drain(_LAST_SECONDS if is_hurried() else None)
            if errors:
                errors.drain(max(deadline - time.monotonic(), _KEEP_UP_SECONDS))


def wait_for_reader() -> None:
    """For a thread that feeds the table as fast as it can, so that no answer is ever dropped."""
    if isinstance(spool := getattr(getattr(sys.stdout, "buffer", None), "raw", None), Spool):
        spool.drain(None, MAX_BYTES // 2)


def _install(name: str, when_lost: Callable[[OSError], object], undo: ExitStack) -> Spool | None:
    stream = getattr(sys, name)
    # The terminal table takes the streams over, and draws from a thread of its own.
    if not isinstance(stream, io.TextIOWrapper):
        return None
    try:
        spool = Spool(stream.fileno(), when_lost)
    except OSError:
        # It is in memory, where nothing waits.
        return None
    with suppress(OSError):
        stream.flush()
    undo.callback(spool.finish)
    undo.callback(setattr, sys, name, stream)
    setattr(sys, name, io.TextIOWrapper(io.BufferedWriter(spool), stream.encoding, stream.errors, line_buffering=True))
    return spool
