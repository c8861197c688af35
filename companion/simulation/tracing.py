"""Playing a pin trace into the simulated backend."""

from collections.abc import Iterable

from companion.store.trace import Row
from hw.loop import SimulatedLoop
from hw.simulated import SimulatedBackend

_REST_SECONDS = 2.0
"""Longer than any decoder waits."""


def play_trace(rows: Iterable[Row], loop: SimulatedLoop, backend: SimulatedBackend) -> None:
    for seconds, pin, value in rows:
        loop.advance_to(seconds)
        if pin is None:
            backend.point_arrow(value)
        else:
            backend.drive(pin, bool(value))
    loop.advance(_REST_SECONDS)
