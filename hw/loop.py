"""The one thread that owns the table, and its clock.

Other threads only `post`. Everything else, alarms included, runs here in the order of its timestamps, so a
decoder measures a press by when the pin changed and not by when Python got round to it.
"""

import math
import sys
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

Action = Callable[[], object]

# An edge that arrives late may have its twin just behind it. Alarms wait this long for the twin, or a spike
# on a busy machine would look like a press.
_STRAGGLER_SECONDS = 0.002
# How long a thread that is computing, such as one that makes a sound, may keep the loop waiting. Python's is 5 ms.
_SWITCH_SECONDS = 0.0005


class Alarm:
    """Runs one action at a time that can be set again and again."""

    def __init__(self, armed: dict["Alarm", float], action: Action) -> None:
        self._armed = armed
        self.action = action

    @property
    def is_set(self) -> bool:
        return self in self._armed

    @property
    def when(self) -> float | None:
        return self._armed.get(self)

    def set(self, when: float) -> None:
        self._armed[self] = when

    def clear(self) -> None:
        self._armed.pop(self, None)


class Loop:
    """A loop on the machine's monotonic clock."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[float, Action]] = SimpleQueue()
        self._armed: dict[Alarm, float] = {}
        self._stopping = False
        self.now = self.clock()
        """When the event being handled happened. Use this on the loop, and `clock` on other threads."""

    def clock(self) -> float:
        return time.monotonic()

    def alarm(self, action: Action) -> Alarm:
        return Alarm(self._armed, action)

    def later(self, seconds: float, action: Action) -> None:
        self.alarm(action).set(self.now + seconds)

    def post(self, action: Action, at: float | None = None) -> None:
        """Queue an action. Safe on any thread, and in a signal handler."""
        self._queue.put((self.clock() if at is None else at, action))

    def stop(self) -> None:
        """End `run` once all that is already queued is done. Safe wherever `post` is."""
        self.post(self._halt)

    def run(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._stopping = False
        not_before = 0.0
        while not self._stopping:
            due = min(self._armed.values()) if self._armed else math.inf
            is_waiting = self._armed and self._queue.empty()
            timeout = max(0.0, max(due, not_before) - self.clock()) if is_waiting else None
            try:
                at, action = self._queue.get(timeout=timeout)
            except Empty:
                self._ring_until(self.clock())
                continue
            arrived = self.clock()
            if arrived - at > _STRAGGLER_SECONDS:
                not_before = arrived + _STRAGGLER_SECONDS
            if due <= at:
                self._ring_until(at)
            elif at > self.now:
                self.now = at
            action()

    def _halt(self) -> None:
        self._stopping = True

    def _ring_until(self, when: float) -> None:
        armed = self._armed
        while armed:
            alarm = min(armed, key=armed.__getitem__)
            if armed[alarm] > when:
                break
            self.now = max(self.now, armed.pop(alarm))
            alarm.action()
        if when > self.now:
            self.now = when


class SimulatedLoop(Loop):
    """A loop whose time passes only in `advance`, so that nothing ever sleeps."""

    now = 0.0

    def clock(self) -> float:
        return self.now

    def advance(self, seconds: float = 0.0) -> None:
        self.advance_to(self.now + seconds)

    def advance_to(self, when: float) -> None:
        queue, armed = self._queue, self._armed
        while True:
            while not queue.empty():
                queue.get_nowait()[1]()
            due = min(armed.values()) if armed else None
            if due is None or due > when:
                break
            self._ring_until(due)
        if when > self.now:
            self.now = when
