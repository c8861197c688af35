"""The other programs that make sound. They give way to the table, and all end at once when it stops."""

import os
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

from companion.base.errors import printable

_POLITE = 5


class Failed(Exception):
    """A sound could not be made. The message says why."""


class Programs:
    """Safe on any thread."""

    def __init__(self) -> None:
        self._running: set[subprocess.Popen[bytes]] = set()
        self._starting = threading.Lock()
        self.is_closed = False

    def start(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        *,
        niceness: int = _POLITE,
        stderr: int = subprocess.PIPE,
    ) -> subprocess.Popen[bytes]:
        """Raises `OSError`."""
        with self._starting:
            if self.is_closed:
                raise OSError("the companion is stopping")
            # In a group of its own, it can be ended with its children, and Ctrl-C does not look like its failure.
            process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                env={**os.environ, **(environment or {})},
                process_group=0,
            )
            self._running.add(process)
        # Windows has no groups.
        with suppress(OSError, AttributeError):
            os.setpriority(os.PRIO_PGRP, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)
        return process

    def run(
        self,
        command: Sequence[str],
        given: bytes,
        seconds: float,
        environment: Mapping[str, str] | None = None,
        *,
        niceness: int = _POLITE,
    ) -> bytes:
        """Its standard output. Raises `Failed`."""
        try:
            process = self.start(command, environment, niceness=niceness)
        except OSError as error:
            raise Failed(error.strerror or str(error)) from error
        try:
            made, complaints = process.communicate(given, seconds)
        except subprocess.TimeoutExpired as error:
            raise Failed(f"no answer in {seconds:g} s") from error
        finally:
            self.end(process)
        if process.returncode:
            last = complaints.decode(errors="replace").strip().rpartition("\n")[2]
            raise Failed(printable(last[:300]) or f"exit status {process.returncode}")
        return made

    def end(self, process: subprocess.Popen[bytes]) -> None:
        """For the thread that reads from it."""
        with suppress(OSError), process:
            kill(process)
        with self._starting:
            self._running.discard(process)

    def close(self) -> None:
        with self._starting:
            self.is_closed = True
            for process in self._running:
                kill(process)


def kill(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        with suppress(OSError, AttributeError):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
