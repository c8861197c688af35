"""A station and a Pico that take turns on one simulated clock, with the real pyserial between them."""

import random

from companion.base.toml import parse_toml
from companion.outputs.events import Frame
from companion.simulation.bench import Listener
from companion.station import rigging
from companion.station.station import Station
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig, read_rig
from companion.store.settings import Settings
from firmware_bridge.backend import BridgeBackend
from hw.drivers.pixels import dimmed
from hw.events import Did
from hw.gestures import Hands
from hw.loop import SimulatedLoop
from hw.rig import GPIO
from hw.simulated import SimulatedBackend

MIXED = """
buttons = { seat1 = 5, seat2 = 6, a = 16, b = 24, c = 25, ok = 23, undo = 26 }
spinner = { kind = "as5600", sda = "pico0", scl = "pico1" }
reeds.tray = { pin = "pico2", lion-king = "tray seat2" }
"""
_SHORT_TURN, _LONG_TURN = 0.005, 0.1
_BUSY_SECONDS = 0.025


class SteppedBridge(BridgeBackend):
    """The backend without its thread: the desk steps its link."""

    def __init__(self, loop, pico, *, is_patient=False):
        super().__init__(loop, is_patient=is_patient)
        self._pico = pico

    def step(self):
        self._link.step()

    def _wait(self, link):
        self._pico.run(_SHORT_TURN)
        self._loop.now += _SHORT_TURN

    def _keep_stepping(self, link):
        pass


class _Station(Station):
    def control(self, event):
        if event.event is not Did.RELEASE:
            self.events.append(tuple(part for part in event if part is not None))
        super().control(event)


class _Ears(Listener):
    def __init__(self, when_drawn):
        super().__init__()
        self._when_drawn = when_drawn

    def follow(self, event):
        super().follow(event)
        if isinstance(event, Frame):
            self._when_drawn(list(event.pixels))


def rig_from(text):
    return read_rig(parse_toml(text, "the rig"), "test") if "=" in text else load_rig(text)


class Desk:
    """A rig's parts on the Pi, if it has any, are on mock pins."""

    def __init__(self, pico, rig, opened, *, is_patient=False):
        self.pico = pico
        self.rig = pico.rig = rig_from(rig)
        self.loop = SimulatedLoop()
        self.is_host_awake = True
        self.station = opened.enter_context(_Station(self.loop, self.rig, opened.enter_context(Journal()), Settings()))
        self.events = self.station.events = []
        ears = _Ears(self._drawn)
        self.said, self.warnings = ears.said, ears.warnings
        self.station.add_output(ears)
        self.hands = Hands(self.rig, self, random.Random(1))
        self.bridge = SteppedBridge(self.loop, pico, is_patient=is_patient)
        self._pi = None
        if GPIO in self.rig.hosts:
            self._pi = SimulatedBackend(self.loop, self.rig)
        self._busy_until = 0.0
        self.frame, self.drawn_at = [], 0.0
        rigging.connect(self.station, [self.bridge], is_patient=is_patient)
        if self._pi:
            opened.callback(self._pi.close)
            self._pi.watch(self.rig, _OnlyGpio(self.station.panel))
        self.wait(0.1)

    def drive(self, pin, high):
        (self._pi if pin.host == GPIO else self.pico).drive(pin, high)

    def point_arrow(self, raw):
        self.pico.point_arrow(raw)

    def wait(self, seconds):
        end = self.loop.now + seconds
        if self.pico.has_changes:
            self._busy_until = self.loop.now + _BUSY_SECONDS
        while (left := end - self.loop.now) > 1e-9:
            turn = min(left, _SHORT_TURN if self.loop.now < self._busy_until else _LONG_TURN)
            self.pico.run(turn)
            self.loop.advance(turn)
            for _ in range(2 if self.is_host_awake else 0):
                self.bridge.step()
                self.loop.advance()

    def wait_until(self, is_so, seconds):
        """Returns how long it took."""
        began = self.loop.now
        while not is_so():
            assert self.loop.now - began < seconds, f"not within {seconds} s"
            self.wait(0.01)
        return self.loop.now - began

    def do(self, gesture):
        for seconds in gesture:
            # Gestures end the moment a decoder on the Pi would report. The bridge's reports take a little longer.
            self.wait(seconds + 0.15 * (seconds >= 0.2))

    def press(self, *buttons, seconds=0.08):
        for button in buttons:
            self.do(self.hands.press(button, seconds))

    def _drawn(self, frame):
        self.frame, self.drawn_at = dimmed(frame, self.rig.lights), self.loop.now

    @property
    def pixels(self):
        """What the Pico's pixels show, in red, green and blue."""
        order = self.rig.lights.order
        return [tuple(pixel[order.index(channel)] for channel in "RGB") for pixel in self.pico.pixels]


class _OnlyGpio:
    """The simulated backend stands in for every pin, and here the Pico's are real."""

    def __init__(self, panel):
        self.changed = panel.changed
        self._panel = panel

    def found(self, pin, high):
        if pin.host == GPIO:
            self._panel.found(pin, high)
