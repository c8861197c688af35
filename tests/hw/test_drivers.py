import random
import threading
from dataclasses import replace
from queue import SimpleQueue

import pytest
from gpiozero.pins.mock import MockFactory
from neopixel_spi import NeoPixel_SPI

from companion.store.rigs import load_rig
from hw.drivers.as5600 import STEADY_READINGS, AngleSensor, Poller
from hw.drivers.pins import WatchedPin
from hw.drivers.pixels import dimmed, milliamps, spi_strip
from hw.loop import SimulatedLoop
from hw.rig import Pin
from hw.simulated import FakeAS5600, FakeSpi

LIGHTS = load_rig("reference").lights


class Heard(list):
    """The `Signals` that only listen."""

    def __getattr__(self, kind):
        return lambda *values: self.append((kind, *values))


def random_frame(chance):
    return [chance.choice([(0, 0, 0), tuple(chance.randbytes(3))]) for _ in range(LIGHTS.count)]


@pytest.mark.parametrize("order", ["GRB", "RGB", "BRG"])
def test_the_bus_gets_the_very_bytes_that_adafruits_library_would_send(order):
    ours, theirs, chance = FakeSpi(), FakeSpi(), random.Random(0)
    strip = spi_strip(ours, replace(LIGHTS, order=order))
    plain = NeoPixel_SPI(theirs, LIGHTS.count, auto_write=False, pixel_order=order)
    for _ in range(5):
        plain[:] = frame = random_frame(chance)
        plain.show()
        strip.show(frame)
        assert ours.sent == theirs.sent
        assert ours.colours(order) == frame
    strip.close()
    assert ours.colours(order) == [(0, 0, 0)] * LIGHTS.count


@pytest.mark.parametrize("cap", [60, 200, 500])
def test_no_frame_draws_more_than_the_cap(cap):
    chance, lights = random.Random(cap), replace(LIGHTS, brightness=1.0, max_milliamps=cap)
    for frame in ([(255, 255, 255)] * LIGHTS.count, *(random_frame(chance) for _ in range(20))):
        assert 0.7 * min(cap, milliamps(frame)) < milliamps(dimmed(frame, lights)) <= cap


def test_a_loose_wire_on_the_sensor_is_one_message_each_way():
    loop, bus, heard = SimulatedLoop(), FakeAS5600(), Heard()
    sensor, bus.raw = AngleSensor(bus, loop, heard), 7
    flickering = [False] * (STEADY_READINGS - 1) + [True]
    for bus.is_connected in [True, *flickering * 3, *[False] * 100, *flickering * 3, *[True] * 100]:
        sensor.poll()
    loop.advance()
    fault = "the AS5600 does not answer on I2C (Remote I/O error)"
    assert heard == [("angle", 7), ("health", "spinner", fault), ("health", "spinner", None), ("angle", 7)]


def test_a_still_arrow_is_read_seldom_and_a_flick_wakes_the_poller():
    loop, bus, heard, naps, wakings = SimulatedLoop(), FakeAS5600(), Heard(), SimpleQueue(), SimpleQueue()
    poller = Poller(AngleSensor(bus, loop, heard), lambda seconds: (naps.put(seconds), wakings.get()))
    poller.is_fast = False
    naps.get()

    def next_nap(raw):
        bus.raw = raw
        wakings.put(None)
        return naps.get(timeout=60)

    rates = [1 / next_nap(raw) for raw in [4095, 2] * 400]
    assert list(dict.fromkeys(rates)) == [200, 20, 5]
    loop.advance()
    assert len(heard) < 205
    assert 1 / next_nap(300) == 200
    loop.advance()
    assert heard[-1] == ("angle", 300)
    threading.Timer(0.05, wakings.put, [None]).start()
    poller.close()


@pytest.mark.parametrize(("age", "stamped"), [(0.004, 99.996), (-1.7e9, 100), (1.7e9, 100)])
def test_an_edge_keeps_the_kernels_time_unless_that_is_the_time_of_day(age, stamped):
    loop, factory, posted = SimulatedLoop(), MockFactory(), []
    watched = WatchedPin(factory, 5, Pin("gpio", 5), loop, Heard())
    loop.advance(100)
    loop.post = lambda action, at: posted.append(at)
    factory.ticks_diff = lambda later, earlier: age
    watched.raw.drive_low()
    watched.close()
    assert posted == [pytest.approx(stamped)]
