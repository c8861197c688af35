"""A thread that makes clips: first those that somebody waits for, and then those that may be needed later."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial

Make = Callable[[], bytes | None]
Chore = Callable[[], object]
Job = Future[bytes | None]
"""A clip that is on its way. It ends as None if it cannot be made."""


def done(clip: bytes | None) -> Job:
    job = Job()
    job.set_result(clip)
    return job


class Worker:
    """Safe on any thread. Each chore queues the next as it ends, so a clip that is waited for waits for one at most."""

    def __init__(self, warn: Callable[[str], None], executor: Executor | None = None) -> None:
        self._warn = warn
        self._executor = executor or ThreadPoolExecutor(1, "sound maker")
        self._chores: Iterator[Chore] | None = None

    def soon(self, make: Make) -> Job:
        try:
            return self._executor.submit(self._guarded, make)
        except RuntimeError:  # It is closed.
            return done(None)

    def later(self, chores: Iterable[Chore]) -> None:
        """In the place of any that are left. They are drawn one at a time, on the worker's thread."""
        self._chores = iter(chores)
        self.soon(partial(self._step, self._chores))

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _step(self, chores: Iterator[Chore]) -> None:
        if self._chores is chores and (chore := next(chores, None)):
            try:
                chore()
            finally:
                self.soon(partial(self._step, chores))

    def _guarded(self, make: Make) -> bytes | None:
        try:
            return make()
        except Exception as error:  # A family's phrases or files may raise anything, and the next line is still due.
            self._warn(f"sound: a clip could not be made: {error!r}")
            return None


class AtOnce(Worker):
    """For a simulated clock, on which making a clip takes no time. It does no chores."""

    def soon(self, make: Make) -> Job:
        return done(make())

    def later(self, chores: Iterable[Chore]) -> None:
        """Nothing is ever late, so nothing need be early."""
