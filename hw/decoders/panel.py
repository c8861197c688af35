"""All of a rig's decoders, wired to its pins."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from hw.decoders.dial import Dial
from hw.decoders.quadrature import Quadrature
from hw.decoders.spinner import AngleArrow, Arrow
from hw.decoders.switches import Button, Switch, reed
from hw.events import DIAL, SPINNER, ControlEvent, Did
from hw.loop import Loop
from hw.rig import BRIDGE, BRIDGED, Encoder, Pin, Rig


class Listener(Protocol):
    def control(self, event: ControlEvent) -> None: ...

    def health(self, part: str, fault: str | None) -> None: ...


class _Wire(NamedTuple):
    found: Callable[[bool], None]
    changed: Callable[[bool], None]


class Panel:
    """The `Signals` that every backend reports to."""

    def __init__(self, rig: Rig, loop: Loop, listener: Listener) -> None:
        self.delay = 0.0
        """How long the event being reported waited in the Pico. It is 0 at any other time."""
        self._loop = loop
        self._rig = rig
        self._listener = listener
        self._wires: dict[Pin, _Wire] = {}
        self._switches: dict[str, tuple[Pin, Switch]] = {}
        self._counters: dict[str, Quadrature] = {}
        self._is_bridge_lost = False
        self._wire_up(loop, lambda host: True)

    @property
    def arrow_degrees(self) -> float:
        """Where a sensed spinner's arrow points now, spun or not."""
        return self._arrow.degrees

    def is_closed(self, control: str) -> bool | None:
        """Whether a button is down, a reed is closed or the dial is on its index; None if that cannot be known."""
        if control not in self._switches:
            return None
        pin, switch = self._switches[control]
        return None if self._is_bridge_lost and pin.host in BRIDGED else switch.is_closed

    def found(self, pin: Pin, high: bool) -> None:
        self._wires[pin].found(high)

    def changed(self, pin: Pin, high: bool) -> None:
        self._wires[pin].changed(high)

    def angle(self, raw: int) -> None:
        self._angle_arrow.read(raw)

    def health(self, part: str, fault: str | None) -> None:
        if part == SPINNER and fault:
            self._angle_arrow.lose()
        if part == BRIDGE:
            self._is_bridge_lost = bool(fault)
        self._listener.health(part, fault)

    def follow_bridge(self, clock: Loop) -> None:
        self._wire_up(clock, BRIDGED.__contains__)

    def counted(self, control: str, edges: int) -> None:
        self._counters[control].counted(edges)

    def _wire_up(self, clock: Loop, is_wanted: Callable[[str], bool]) -> None:
        rig, emit = self._rig, partial(self._emit, clock)
        for name, pin in rig.pressables.items():
            if is_wanted(pin.host):
                self._add_switch(name, pin, Button(clock, partial(emit, name)))
        for name, part in rig.reeds.items():
            if is_wanted(part.pin.host):
                self._add_switch(name, part.pin, reed(clock, partial(emit, name)))
        if is_wanted(rig.spinner.host):
            self._add_spinner(clock, partial(emit, SPINNER, Did.SPUN))
        if rig.dial and is_wanted(rig.dial.a.host):
            dial = Dial(clock, partial(emit, DIAL, Did.TURNED), rig.dial.steps)
            self._add_encoder(DIAL, rig.dial, dial)
        if rig.dial and rig.dial.index and is_wanted(rig.dial.index.host):
            self._add_switch(DIAL, rig.dial.index, reed(clock, partial(emit, DIAL), Did.HOME, Did.AWAY))

    def _emit(self, clock: Loop, control: str, event: Did, value: float | None = None) -> None:
        self.delay = 0.0 if clock is self._loop else max(0.0, clock.clock() - clock.now)
        try:
            self._listener.control(ControlEvent(control, event, value))
        finally:
            self.delay = 0.0

    def _add_switch(self, name: str, pin: Pin, switch: Switch) -> None:
        self._switches[name] = (pin, switch)
        if pin in self._rig.active_high:
            self._wires[pin] = _Wire(lambda high: switch.found(not high), lambda high: switch.changed(not high))
        else:
            self._wires[pin] = _Wire(switch.found, switch.changed)

    def _add_encoder(self, control: str, encoder: Encoder, follower: Arrow | Dial) -> Quadrature:
        counter = self._counters[control] = Quadrature(follower.place, follower.moved, reversed=encoder.reversed)
        self._wires[encoder.a] = _Wire(lambda high: counter.found(a=high), counter.a_changed)
        self._wires[encoder.b] = _Wire(lambda high: counter.found(b=high), counter.b_changed)
        return counter

    def _add_spinner(self, clock: Loop, when_spun: Callable[[float], None]) -> None:
        self._angle_arrow = AngleArrow(clock, when_spun, partial(self._listener.health, SPINNER))
        self._arrow = self._angle_arrow.arrow
        encoder = self._rig.spinner.encoder
        if encoder is None:
            return
        # An arrow resting on an edge of the disc flickers between two counts.
        arrow = self._arrow = Arrow(clock, when_spun, encoder.steps, noise=0.5)
        counter = self._add_encoder(SPINNER, encoder, arrow)

        def index_changed(high: bool) -> None:
            # A spin is a whole turn, so it always passes the index before its angle is needed.
            if not high:
                arrow.zero = counter.count

        if encoder.index:
            self._wires[encoder.index] = _Wire(index_changed, index_changed)
