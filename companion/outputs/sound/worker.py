"""A thread that makes clips: first those that somebody waits for, and then those that may be needed later."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator

Chore = Callable[[], object]


class Job:
    """A clip that is on its way. It ends as None if it cannot be made, or is no longer wanted."""

    def __init__(self, make: Callable[[], bytes | None]) -> None:
        self._make = make
        self.clip: bytes | None = None
        self.is_done = False
        self.is_wanted = True

    def do(self) -> None:
        try:
            self.clip = self._make() if self.is_wanted else None
        finally:
            self.is_done = True


class Worker:
    """Safe on any thread. With nothing to do it costs nothing."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._urgent: deque[Job] = deque()
        self._chores: Iterator[Chore] | None = None
        self._changing = threading.Lock()
        self._thread: threading.Thread | None = None
        self._is_closed = False

    def soon(self, job: Job) -> Job:
        with self._changing:
            self._urgent.append(job)
            self._wake()
        return job

    def later(self, chores: Iterable[Chore]) -> None:
        """In the place of any that are left. They are drawn one at a time, on the worker's thread."""
        with self._changing:
            self._chores = iter(chores)
            self._wake()

    def close(self, seconds: float = 0.0) -> None:
        self._is_closed = True
        if thread := self._thread:
            thread.join(seconds)

    def step(self) -> bool:
        """Do one thing. Returns whether there may be more."""
        with self._changing:
            job, chores = self._urgent.popleft() if self._urgent else None, self._chores
            if self._is_closed or not (job or chores):
                self._thread = None
                return False
        try:
            if job:
                job.do()
            elif chores and (chore := next(chores, None)):
                chore()
            else:
                with self._changing:
                    self._chores = None if self._chores is chores else self._chores
        except Exception as error:  # A family's phrases or files may raise anything, and the next line is still due.
            self._warn(f"sound: a clip could not be made: {error!r}")
        return True

    def _wake(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="sound maker", daemon=True)
            self._thread.start()

    def _work(self) -> None:
        while self.step():
            pass


class AtOnce(Worker):
    """For a simulated clock, on which making a clip takes no time. It does no chores."""

    def soon(self, job: Job) -> Job:
        job.do()
        return job

    def later(self, chores: Iterable[Chore]) -> None:
        """Nothing is ever late, so nothing need be early."""
