"""The raw readings under the decoders."""

from collections import Counter

from hw.decoders.panel import Listener, Panel
from hw.loop import Loop
from hw.rig import Pin, Rig


class LevelPanel(Panel):
    """A panel that also remembers what it was told, so that a dead wire can be told from a wrong setting."""

    def __init__(self, rig: Rig, loop: Loop, listener: Listener) -> None:
        super().__init__(rig, loop, listener)
        self.levels: dict[Pin, bool] = {}
        self.edges: Counter[Pin] = Counter()
        self.counts: Counter[str] = Counter()
        """The Pico counts an encoder's edges itself, and does not report the lines."""
        self.raw_angle: int | None = None

    def found(self, pin: Pin, high: bool) -> None:
        self.levels[pin] = high
        super().found(pin, high)

    def changed(self, pin: Pin, high: bool) -> None:
        self.levels[pin] = high
        self.edges[pin] += 1
        super().changed(pin, high)

    def counted(self, control: str, edges: int) -> None:
        self.counts[control] += abs(edges)
        super().counted(control, edges)

    def angle(self, raw: int) -> None:
        self.raw_angle = raw
        super().angle(raw)
