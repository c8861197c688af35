"""Playing the Pico's readings to the decoders, at the times that the Pico took them."""

from collections.abc import Callable, Iterator
from functools import partial

from firmware_bridge import protocol, wiring
from hw.decoders.angles import AS5600_STEPS
from hw.decoders.quadrature import CLOCKWISE
from hw.decoders.spinner import MIRRORED
from hw.devices import Decoding, Signals
from hw.events import DIAL, SPINNER
from hw.loop import Loop, SimulatedLoop
from hw.rig import PICO, Encoder, Pin, Rig

_SENSOR_FAULTS = {
    protocol.NO_ANSWER: "the AS5600 does not answer on the Pico's I2C pins",
    protocol.NO_MAGNET: "the AS5600 finds no magnet",
    protocol.MIRRORED: MIRRORED,
}
_QUARTER_TURN = AS5600_STEPS // 4


class _PicoClock(SimulatedLoop):
    """It moves only on the Pico's word, so a silent cable is never taken for a held button or a still arrow."""

    present = 0.0

    def clock(self) -> float:
        return self.present


class Playback:
    """One session's readings. `post` is for the link's thread; all the rest runs on the loop."""

    def __init__(self, rig: Rig, loop: Loop, signals: Signals) -> None:
        self._rig = rig
        self._loop = loop
        self._signals = signals
        self._decoding = signals if isinstance(signals, Decoding) else None
        self._pins = wiring.inputs(rig)
        self._encoders = {
            channel: (control, encoder)
            for channel, control, encoder in (
                (protocol.SPINNER_EDGES, SPINNER, rig.spinner.encoder),
                (protocol.DIAL_EDGES, DIAL, rig.dial),
            )
            if encoder and encoder.a.host == PICO
        }
        self._clock = _PicoClock()
        self._milliseconds = self._played_to = 0
        self._low: set[Pin] = set()
        self._is_ready = False
        self._raw = 0

    def post(self, readings: list[tuple[int, int, int]], age: int, *, is_all: bool) -> None:
        """Readings that are new, the last of them `age` ms old. With `is_all`, nothing has changed since."""
        present = self._milliseconds + sum(gap for gap, _, _ in readings) + age
        for gap, channel, value in readings:
            self._milliseconds += gap
            self._post(self._milliseconds, present, partial(self._take, channel, value))
        if is_all and self._decoding and present > self._played_to:
            self._played_to = present
            self._post(present, present, None)

    def _post(self, when: int, present: int, action: Callable[[], object] | None) -> None:
        def play() -> None:
            self._clock.present = present / 1000
            self._clock.advance_to(when / 1000)
            if action:
                action()

        # What has no clock of its own, such as a trace being written, goes by the loop's.
        self._loop.post(play, None if self._decoding else self._loop.clock() - (present - when) / 1000)

    def _take(self, channel: int, value: int) -> None:
        if pin := self._pins.get(channel):
            self._set(pin, high=bool(value))
        elif not self._is_ready:
            if channel == protocol.READY:
                self._begin()
        elif channel in self._encoders:
            self._count(*self._encoders[channel], value)
        elif channel == protocol.SPINNER_INDEX and protocol.SPINNER_EDGES in self._encoders:
            if index := self._encoders[protocol.SPINNER_EDGES][1].index:
                self._set(index, high=False)
                self._set(index, high=True)
        elif self._rig.spinner.bus:
            self._take_angle(channel, value)

    def _begin(self) -> None:
        self._is_ready = True
        if self._decoding:
            self._decoding.follow_bridge(self._clock)
        for pin in self._pins.values():
            self._signals.found(pin, pin not in self._low)

    def _set(self, pin: Pin, *, high: bool) -> None:
        (self._low.discard if high else self._low.add)(pin)
        if self._is_ready:
            self._signals.changed(pin, high)

    def _count(self, control: str, encoder: Encoder, edges: int) -> None:
        if self._decoding:
            self._decoding.counted(control, edges)
            return
        phase = CLOCKWISE.index((encoder.a not in self._low, encoder.b not in self._low))
        for step in _steps(edges, 1):
            for pin, high in zip((encoder.a, encoder.b), CLOCKWISE[(phase + step) % 4], strict=True):
                if high == (pin in self._low):
                    self._set(pin, high=high)

    def _take_angle(self, channel: int, value: int) -> None:
        if channel == protocol.SENSOR:
            self._signals.health(SPINNER, _SENSOR_FAULTS.get(value))
        elif channel == protocol.ANGLE_FOUND:
            # A sensor may have been mended while the Pico was switched off.
            self._signals.health(SPINNER, None)
            self._raw = value % AS5600_STEPS
            self._signals.angle(self._raw)
        elif channel == protocol.ANGLE_MOVED:
            # The decoder counts turns from the angles that it is given, so it must be led round each one.
            for step in _steps(value, _QUARTER_TURN):
                self._signals.angle((self._raw + step) % AS5600_STEPS)
            self._raw += value


def _steps(distance: int, stride: int) -> Iterator[int]:
    """The places on the way from 0, ending at `distance`."""
    stride = stride if distance > 0 else -stride
    yield from range(stride, distance, stride)
    yield distance
