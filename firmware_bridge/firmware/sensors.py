"""The parts that turn: quadrature encoders and the AS5600."""

import rp2
from machine import I2C, Pin

from firmware_bridge import protocol
from firmware_bridge.firmware import counting
from firmware_bridge.firmware.log import Log
from firmware_bridge.firmware.switches import pulled_up
from firmware_bridge.firmware.ticks import ticks_diff
from hw.decoders.angles import AS5600_STEPS, BAND, Track, nearest

_LIVE_MS = 25
# With the host away it reports less often, though well within the 0.4 s that would make a rest.
_SPARING_MS = 200
_BACKLOG = 64

_COUNTS = 1 << counting.BITS

_ADDRESS = 0x36
_STATUS = 0x0B
_MAGNET_FOUND = 1 << 5
# Just after a move, small changes are reported too, so that the host can average the angle of the rest.
_FINE_BAND = 6
_FINE_MS = 1000
# At the most. While the pixels are being written the readings are further apart.
_READING_MS = 4
_STEADY_READINGS = 20


class Motion:
    """Movement that is still to be reported."""

    def __init__(self, channel: int) -> None:
        self.unreported = 0
        self._channel = channel
        self._reported_at: int | None = None

    def is_due(self, now: int, log: Log) -> bool:
        wait = _SPARING_MS if log.waiting > _BACKLOG else _LIVE_MS
        # Negative once the ticks have wrapped, after six days at rest.
        return self._reported_at is None or not 0 <= ticks_diff(now, self._reported_at) < wait

    def report(self, now: int, log: Log, but: int = 0) -> None:
        """Report all but the last `but` counts, or as many as one reading holds."""
        counts = max(-protocol.MAX_VALUE, min(self.unreported - but, protocol.MAX_VALUE))
        if counts:
            log.add(self._channel, counts)
            self.unreported -= counts
            self._reported_at = now


class Encoder:
    """Wire A and B to neighbouring pins, and an index to any pin. All are pulled up, and the index is active low."""

    def __init__(self, machine: int, channel: int, a: int, index: int | None = None) -> None:
        self._lines = [(number, pulled_up(number)) for number in (a, a + 1)]
        self._has_index = index is not None
        first = self._lines[0][1]
        jump = first if index is None else pulled_up(index)
        self._machine = rp2.StateMachine(
            machine, counting.count_edges, freq=counting.FREQUENCY, in_base=first, jmp_pin=jump
        )
        self._motion = Motion(channel)
        self._count = 0
        self._at_index: int | None = None
        self._past_index: int | None = None
        """Counts since an index that is still to be reported."""

    def begin(self, log: Log) -> None:
        for instruction in counting.SET_UP:
            self._machine.exec(instruction)
        for number, pin in self._lines:
            if not pin.value():
                log.add(number, 0)
        self._machine.active(1)

    def follow(self, now: int) -> None:
        # A full FIFO keeps its oldest words, so only the one after them is fresh.
        for _ in range(self._machine.rx_fifo() + 1):
            word = self._machine.get()
        count, at_index = word % _COUNTS, word >> counting.BITS
        moved = nearest(count - self._count, _COUNTS)
        self._count = count
        self._motion.unreported += moved
        if self._has_index and at_index != self._at_index:
            self._at_index, self._past_index = at_index, nearest(count - at_index, _COUNTS)
        elif self._past_index is not None:
            self._past_index += moved

    def report(self, now: int, log: Log) -> None:
        motion = self._motion
        if not (motion.unreported and motion.is_due(now, log)):
            return
        if self._past_index is not None:
            motion.report(now, log, but=self._past_index)
            if motion.unreported != self._past_index:
                return
            log.add(protocol.SPINNER_INDEX, 0)
            self._past_index = None
        motion.report(now, log)

    def close(self) -> None:
        self._machine.active(0)


class AngleSensor:
    """The AS5600. It is only ever read: a write to register 0xFF burns it for good."""

    def __init__(self, sda: int, scl: int) -> None:
        self._bus = I2C(sda // 2 % 2, sda=Pin(sda), scl=Pin(scl), freq=400_000, timeout=2000)
        self._registers = bytearray(3)
        self._motion = Motion(protocol.ANGLE_MOVED)
        self._read_at: int | None = None
        self._track: Track | None = None
        self._moved_at: int | None = None
        self._is_placed = False
        self._health = self._reported_health = protocol.WORKING
        self._contrary_readings = 0

    def begin(self, log: Log) -> None:
        """Its first good reading says where the arrow lies."""

    def follow(self, now: int) -> None:
        if self._read_at is not None and ticks_diff(now, self._read_at) < _READING_MS:
            return
        self._read_at = now
        health = self._read()
        self._contrary_readings = 0 if bool(health) == bool(self._health) else self._contrary_readings + 1
        if self._contrary_readings == _STEADY_READINGS:
            self._health, self._contrary_readings = health, 0
            self._track, self._is_placed = None, False
        if health == self._health == protocol.WORKING:
            self._take((self._registers[1] << 8 | self._registers[2]) % AS5600_STEPS)

    def report(self, now: int, log: Log) -> None:
        track, motion = self._track, self._motion
        health = protocol.MIRRORED if track and track.is_mirrored else self._health
        if health != self._reported_health:
            self._reported_health, self._is_placed = health, False
            log.add(protocol.SENSOR, health)
        if track is None or health != protocol.WORKING:
            return
        if not self._is_placed:
            self._is_placed, motion.unreported = True, 0
            log.add(protocol.ANGLE_FOUND, track.position % AS5600_STEPS)
        if abs(motion.unreported) > BAND:
            self._moved_at = now
        elif self._moved_at is not None and ticks_diff(now, self._moved_at) > _FINE_MS:
            self._moved_at = None
        if self._moved_at is not None and abs(motion.unreported) > _FINE_BAND and motion.is_due(now, log):
            motion.report(now, log)

    def _take(self, raw: int) -> None:
        if self._track is None:
            self._track = Track(raw)
        before = self._track.position
        self._track.judge(raw)
        self._track.take(raw)
        self._motion.unreported += self._track.position - before

    def close(self) -> None:
        """An idle bus needs no stopping."""

    def _read(self) -> int:
        try:
            self._bus.readfrom_mem_into(_ADDRESS, _STATUS, self._registers)
        except OSError:
            return protocol.NO_ANSWER
        return protocol.WORKING if self._registers[0] & _MAGNET_FOUND else protocol.NO_MAGNET
