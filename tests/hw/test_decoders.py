"""What `companion hw decode` promises of a pin trace, at the edges of each promise."""

import random
from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.simulation.tracing import play_trace
from companion.store.rigs import load_rig
from companion.store.trace import Row
from hw.decoders.panel import Panel
from hw.decoders.quadrature import CLOCKWISE
from hw.events import BUTTONS, Did
from hw.loop import SimulatedLoop
from hw.rig import Encoder, Pin, Spinner, SpinnerKind
from hw.simulated import SimulatedBackend
from tests.support import EXAMPLES, expected

TURN = 4096
SEEDS = st.integers(0, 10**6)
STARTS = st.sampled_from([0.0, 0.1, 7.3, 86_400.7])
"""Seconds that round differently."""


@cache
def reference():
    return load_rig("reference")


class Trace:
    """Written a step at a time, to the microsecond as `hw record` does."""

    def __init__(self, start=1.0, rig=None):
        self.rig = rig or reference()
        self.now, self.rows, self.events, self.times = start, [], [], []
        self.position = self.count = 0
        self.faults = []

    def wait(self, seconds):
        self.now += seconds
        return self

    def set(self, pin, value, seconds=0.0):
        self.rows.append(Row(round(self.now, 6), pin, int(value)))
        return self.wait(seconds)

    def levels(self, control, *milliseconds):
        """Closed for the first, open for the second, and so on. It is left open."""
        pin = self.rig.buttons.get(control) or self.rig.reeds[control].pin
        for place, length in enumerate(milliseconds):
            self.set(pin, place % 2, length / 1000)
        return self.set(pin, 1)

    def point(self, position, seconds=0.0):
        self.position = position
        return self.set(None, position % TURN, seconds)

    def sweep(self, counts, seconds=0.5):
        start, readings = self.position, abs(counts) // 1000 + 2
        for reading in range(1, readings + 1):
            self.wait(seconds / readings).point(start + counts * reading // readings)
        return self

    def shiver(self, seconds, chance):
        rest, end = self.position, self.now + seconds
        while self.now < end:
            self.point(rest + chance.randint(-3, 3), 0.005)
        self.position = rest
        return self

    def step(self, edges, seconds_each=0.02, encoder=None):
        encoder = encoder or self.rig.dial
        for _ in range(abs(edges)):
            self.count += 1 if edges > 0 else -1
            a, b = CLOCKWISE[self.count % 4]
            self.wait(seconds_each).set(encoder.a, a).set(encoder.b, b)
        return self

    def control(self, event):
        if event.event is not Did.RELEASE:
            self.events.append(" ".join(map(str, event[:2])) if event.value is None else event.value)
            self.times.append(self._loop.now)

    def health(self, part, fault):
        self.faults.append(fault)

    def decoded(self):
        """Each event as words, or as its value if it has one."""
        self._loop = SimulatedLoop()
        with closing(SimulatedBackend(self._loop, self.rig)) as backend:
            backend.watch(self.rig, Panel(self.rig, self._loop, self))
            play_trace(sorted(self.rows, key=lambda row: row.seconds), self._loop, backend)
        return self.events


def bounce(chance, milliseconds=10):
    """An even number of lengths that add up to `milliseconds`, or none."""
    cuts = sorted(chance.uniform(0, milliseconds) for _ in range(2 * chance.randrange(1, 7) - 1))
    lengths = [later - earlier for earlier, later in zip([0, *cuts], [*cuts, milliseconds], strict=True)]
    return lengths if chance.random() < 0.8 else []


def bouncing_press(chance, milliseconds):
    """That long from the first touch to the last."""
    before, after = bounce(chance), bounce(chance)
    return [*before, milliseconds - sum(before) - sum(after), *after]


def degrees_apart(one, other):
    return abs((one - other + 180) % 360 - 180)


def test_the_example_trace(companion):
    ran = companion("hw", "decode", EXAMPLES / "controls.csv", "--rig", "reference", "--json")
    assert ran.objects == [pytest.approx(event, abs=0.11) for event in expected("controls")]


@given(SEEDS, STARTS)
def test_each_press_of_30_ms_counts_once_however_it_bounces(seed, start):
    chance, trace, wanted = random.Random(seed), Trace(start), []
    for _ in range(12):
        button, length = chance.choice(BUTTONS[:2]), chance.choice([30, 30, 31, 200, 999, 1011, 3000])
        trace.levels(button, *bouncing_press(chance, length)).wait(chance.choice([0.015, 0.03, 0.5]))
        wanted += [f"{button} press", *[f"{button} hold"] * (length > 1000)]
    assert trace.decoded() == wanted


@given(SEEDS, STARTS)
def test_spikes_under_2_ms_are_never_a_press_however_close_they_come(seed, start):
    chance = random.Random(seed)
    lengths = [length for _ in range(40) for length in (chance.choice([0.01, 1, 1.999]), chance.choice([0.01, 1, 9]))]
    assert Trace(start).levels("a", *lengths[:-1]).decoded() == []


def test_spikes_do_not_break_a_press_or_a_hold():
    assert Trace().levels("a", *[4, 1] * 6, 4).decoded() == ["a press"]
    assert Trace().levels("a", 999.5, 1.9, 100).decoded() == ["a press", "a hold"]


def test_spikes_after_a_press_make_no_hold_and_do_not_hide_the_next():
    assert Trace().levels("a", 50, *[7, 1] * 200, 7, 50).decoded() == ["a press", "a press"]
    assert Trace().levels("a", 993, 6, 1.9).decoded() == ["a press"]


@given(STARTS)
def test_a_hold_is_a_whole_second(start):
    assert Trace(start).levels("ok", 999).decoded() == ["ok press"]
    assert Trace(start).levels("ok", 1000).decoded() == ["ok press", "ok hold"]


def test_buttons_pressed_together_each_count():
    trace = Trace()
    for place, button in enumerate(BUTTONS):
        trace.now = 1 + place / 1000
        trace.levels(button, 40)
    assert trace.decoded() == [f"{button} press" for button in BUTTONS]


def test_a_stuck_button_is_named_once_and_the_rest_still_work():
    trace = Trace().set(reference().buttons["a"], 0, 5).levels("b", 40).wait(60).levels("c", 40)
    assert trace.decoded() == ["a press", "a hold", "b press", "a stuck", "c press"]


def test_a_button_that_is_down_at_boot_is_no_press_and_works_once_it_is_free():
    loop, trace, pin = SimulatedLoop(), Trace(), reference().buttons["a"]
    trace._loop, panel = loop, Panel(reference(), loop, trace)
    panel.found(pin, False)
    for seconds, high in ((20, True), (1, False), (0.05, True)):
        loop.advance(seconds)
        panel.changed(pin, high)
    assert trace.events == ["a stuck", "a press"]


def test_pins_that_the_rig_does_not_use_are_ignored():
    assert Trace().set(Pin("gpio", 14), 0, 2).set(Pin("gpio", 14), 1).decoded() == []


@given(STARTS)
def test_a_reed_changes_after_150_ms(start):
    assert Trace(start).levels("reed1", 149).decoded() == []
    assert Trace(start).levels("reed1", 150).decoded() == ["reed1 closed", "reed1 opened"]
    assert Trace(start).levels("reed1", 500, 149, 500).decoded() == ["reed1 closed", "reed1 opened"]
    assert Trace(start).levels("reed1", 500, 150, 500).decoded() == ["reed1 closed", "reed1 opened"] * 2


@given(SEEDS)
def test_a_pawn_at_the_edge_of_a_reeds_range_is_no_move_until_it_settles(seed):
    chance = random.Random(seed)
    flapping = [chance.uniform(0.1, 149) for _ in range(30)]
    trace = Trace().levels("reed2", *flapping, 400)
    assert trace.decoded() == ["reed2 closed", "reed2 opened"]
    assert trace.times[0] == pytest.approx(1 + sum(flapping) / 1000 + 0.15, abs=1e-5)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("rest", [0, 2, 1234, 4095])
def test_a_spin_is_a_full_turn_and_a_count_less_is_a_nudge(rest, way):
    assert Trace().point(rest, 1).sweep(way * (TURN - 1)).decoded() == []
    assert Trace().point(rest, 1).sweep(way * TURN).decoded() == [pytest.approx(rest * 360 / TURN, abs=0.06)]


@pytest.mark.parametrize("way", [1, -1])
def test_a_slow_stop_and_a_slow_start_do_not_shift_the_rest(way):
    def after_creeping(counts):
        trace = Trace().point(0, 1).sweep(994)
        for position in range(995, 1001):
            trace.wait(0.05).point(position)
        trace.wait(1)
        for step in range(1, 7):
            trace.point(1000 + way * step, 0.02)
        return trace.sweep(way * (counts - 6)).decoded()

    assert (len(after_creeping(TURN - 1)), len(after_creeping(TURN))) == (0, 1)


def test_nudges_do_not_add_up_to_a_spin():
    trace = Trace().point(0)
    for _ in range(5):
        trace.wait(0.41).sweep(3000, 0.01)
    assert trace.decoded() == []


def test_rocking_within_a_turn_is_no_spin_and_a_turn_that_swings_back_is_one():
    assert Trace().point(0, 1).sweep(4000).sweep(-8000).sweep(4000).decoded() == []
    assert Trace().point(0, 1).sweep(4200).sweep(-3176).decoded() == [90]


@given(STARTS)
def test_a_rest_is_four_tenths_of_a_second(start):
    def paused(seconds):
        return Trace(start).point(0).sweep(TURN + 1024).wait(seconds).point(TURN + 1500).sweep(TURN + 548).decoded()

    assert paused(0.399) == [180]
    assert paused(0.4) == [90, 180]


@given(SEEDS)
def test_noise_neither_puts_off_a_rest_nor_moves_the_angle(seed):
    chance, wanted = random.Random(seed), []
    trace = Trace().point(chance.randrange(TURN)).shiver(0.5, chance)
    for _ in range(3):
        # Many of the rests are on the wrap, where the reading flips between about 0 and about 4095.
        rest = chance.choice([chance.randrange(TURN), -1, 0, 1])
        way = chance.choice([-1, 1])
        counts = (way * (rest - trace.position) - 20) % TURN + 20 + chance.randint(1, 9) * TURN
        start = trace.position
        for tick in range(1, 201):
            trace.point(start + way * round(counts * (1 - (1 - tick / 200) ** 2)) + chance.randint(-3, 3), 0.005)
        trace.position = start + way * counts
        trace.shiver(0.405, chance)
        wanted.append(rest * 360 / TURN)
    angles = trace.decoded()
    assert len(angles) == 3
    assert all(0 <= angle < 360 for angle in angles)
    assert max(map(degrees_apart, angles, wanted)) < 0.3


def test_one_late_flicker_does_not_restart_the_rest():
    trace = Trace().point(0).sweep(TURN + 996).wait(0.01).point(TURN + 1000, 0.38).point(TURN + 1003, 0.03)
    assert len(trace.sweep(2 * TURN, 0.05).decoded()) == 2


def test_3000_rpm_read_at_200_hz():
    trace = Trace().point(100)
    for reading in range(1, 402):
        trace.wait(0.005).point(100 - 1024 * reading)
    assert trace.decoded() == [pytest.approx((100 - 1024) % TURN * 360 / TURN, abs=0.06)]


def test_a_sensor_that_fails_in_mid_spin_gives_no_spin(table):
    table.play("holder Ada")
    table._bench.backend.point_arrow(0)
    for raw in (1500, 3000, 400, 1900):
        table._bench.backend.point_arrow(raw)
        table.wait(0.01)
    table.set_magnet(False)
    table.wait(2)
    table.set_magnet(True)
    table.wait(2)
    assert table.moves == ["holder Ada"]


@pytest.mark.parametrize("way", [1, -1])
def test_an_optical_spinner_measures_from_its_index(way):
    encoder = Encoder(Pin("gpio", 7), Pin("gpio", 8), Pin("gpio", 9), steps=400)
    trace = Trace(rig=replace(reference(), spinner=Spinner(SpinnerKind.QUADRATURE, encoder)))
    trace.step(way * 50, 0.00005, encoder).set(encoder.index, 0).set(encoder.index, 1).step(way * 500, 0.00005, encoder)
    for flicker in (1, -1) * 10:
        trace.step(flicker, 0.03, encoder)
    assert trace.decoded() == [pytest.approx(way * 90 % 360, abs=0.9)]
    assert trace.times[0] < 1.5


@given(SEEDS)
def test_the_dial_gives_its_net_tabs_however_it_is_turned_and_rocked(seed):
    chance, trace, wanted = random.Random(seed), Trace(), []
    for _ in range(5):
        start, tabs = trace.count, chance.randint(-15, 15)
        for _ in range(chance.randrange(5)):
            trace.step(chance.randint(-7, 7), chance.choice([0.0001, 0.02, 0.2]))
        trace.step(start + 4 * tabs - trace.count, chance.choice([0.0001, 0.02])).wait(1.01)
        wanted += [tabs] * (tabs != 0)
    assert trace.decoded() == wanted


@given(STARTS)
def test_the_dial_rests_for_a_second(start):
    assert Trace(start).step(4).wait(0.999).step(1, 0).step(3).decoded() == [2]
    assert Trace(start).step(4).wait(1).step(1, 0).step(3).decoded() == [1, 1]


@pytest.mark.parametrize("edges", [1, 2, 3])
def test_a_dial_left_between_tabs_is_counted_when_it_reaches_one(edges):
    assert Trace().step(4 + edges).wait(5).step(4 - edges).decoded() == [2]
    assert Trace().step(-edges).wait(5).step(edges).decoded() == []


def test_spikes_on_the_dials_lines_do_not_put_off_its_rest():
    trace = Trace().step(8)
    for line in (reference().dial.a, reference().dial.b) * 2:
        trace.wait(0.3).set(line, 0, 0.0015).set(line, 1)
    assert trace.step(-4).decoded() == [2, -1]


def test_a_half_step_dial_that_starts_with_both_lines_low_counts_from_there():
    rig = replace(reference(), dial=replace(reference().dial, steps=2, reversed=True))
    loop, trace = SimulatedLoop(), Trace()
    trace._loop, panel = loop, Panel(rig, loop, trace)
    for pin in (rig.dial.a, rig.dial.b):
        panel.found(pin, False)
    for pin in (rig.dial.a, rig.dial.b):
        loop.advance(0.1)
        panel.changed(pin, True)
    loop.advance(2)
    assert trace.events == [-1]
