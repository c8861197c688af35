"""Contacts that chatter, and a sensor that is noisy, wild or wired wrongly."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hw.decoders.angles import Track
from tests.hw.test_decoders import SEEDS, TURN, Trace, degrees_apart
from tests.support import EXAMPLES

FAULTS = EXAMPLES / "faults"


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("worn-button", ["press", "hold"]),
        ("angle-spikes", [175.8, 79.1]),
        ("angle-glitch", []),
        ("angle-mirrored", []),
    ],
)
def test_the_traces_of_reported_faults(companion, name, wanted):
    ran = companion("hw", "decode", FAULTS / f"{name}.csv", "--rig", "reference", "--json")
    assert [event.get("value", event["event"]) for event in ran.objects] == wanted
    assert ("DIR pin" in ran.err) == (name == "angle-mirrored")


def test_a_worn_button_wins_one_shield(companion):
    record, trace = FAULTS / "graveyard.txt", FAULTS / "worn-button.csv"
    ran = companion("play", "--record", record, "--rig", "reference", "--trace", trace, "--json")
    assert ran.objects[-1]["shields"] == {"Ada": 1, "Ben": 0}


@given(SEEDS)
def test_a_second_of_chatter_is_no_press_and_a_tap_just_after_it_is_one(seed):
    chance = random.Random(seed)
    chatter = [length for _ in range(15) for length in (chance.uniform(1, 90), chance.uniform(0.1, 12))]
    trace = Trace().levels("a", 300, 15, 10, 15, 10, *chatter).wait(0.16).levels("a", 30)
    assert trace.decoded() == ["a press"] * 2


def test_touches_that_run_together_are_still_chatter():
    assert Trace().levels("a", 2000, 15, *[8, 8] * 30, 8).decoded() == ["a press", "a hold"]


def test_a_firm_press_counts_in_the_midst_of_chatter():
    assert Trace().levels("a", 100, 15, 10, 30, 80, 15, 10, 30, 1200).decoded() == ["a press"] * 3 + ["a hold"]


@pytest.mark.parametrize("gap", [20, 100, 220])
def test_quick_taps_each_count(gap):
    assert Trace().levels("a", *[30, gap] * 9, 30).decoded() == ["a press"] * 10


def flicked(chance, counts, period, noise=0, wild_every=0):
    """A rest, an arrow that slows evenly for a second, and a long rest. Gives the trace and its last angle."""
    trace, start, ticks = Trace(0), chance.randrange(TURN), round(1 / period)
    turn = chance.randrange(1, wild_every) if wild_every else 0
    for tick in range(3 * ticks):
        along = min(max(tick / ticks - 0.6, 0), 1)
        reading = start + round(counts * (1 - (1 - along) ** 2)) + chance.randint(-noise, noise)
        trace.point(chance.randrange(TURN) if turn and tick % wild_every == turn else reading, period)
    return trace.point(start + counts), (start + counts) * 360 / TURN


@given(SEEDS, st.sampled_from([0.005, 0.02]), st.sampled_from([0, 4, 8]), st.sampled_from([0, 30]))
def test_noise_and_wild_readings_neither_hide_nor_delay_a_spin(seed, period, noise, wild_every):
    chance = random.Random(seed)
    counts = chance.choice([-1, 1]) * chance.choice([TURN + 100, chance.randint(TURN + 100, round(450 / period))])
    trace, rest = flicked(chance, counts, period, noise, wild_every)
    (angle,) = trace.decoded()
    assert degrees_apart(angle, rest) < 0.6
    assert trace.times[0] < 2.45
    assert trace.faults == []


@given(SEEDS, st.sampled_from([0.005, 0.02]), st.sampled_from([0, 8]))
def test_wild_readings_make_no_spin_of_a_nudge(seed, period, noise):
    chance = random.Random(seed)
    trace, _ = flicked(chance, chance.choice([0, chance.randint(-3900, 3900)]), period, noise, wild_every=30)
    assert (trace.decoded(), trace.faults) == ([], [])


@given(st.lists(st.integers(0, TURN - 1), min_size=3, max_size=3), st.sampled_from([0.005, 0.05, 0.3]))
def test_two_false_readings_in_a_row_are_no_spin(readings, period):
    rest, first, second = readings
    assert Trace().point(rest, 1).point(first, period).point(second, period).point(rest).decoded() == []


@pytest.mark.parametrize(
    "readings", [(1500, 2100, 3500), (3000, 2500, 900), (900, 2300, 2800, 3900), (700, 2000, 2400, 3000, 1900, 3300)]
)
@pytest.mark.parametrize("period", [0.005, 0.05])
def test_a_burst_of_false_readings_that_adds_up_to_a_turn_is_no_spin(readings, period):
    trace = Trace().point(100, 1)
    for reading in readings:
        trace.point(reading, period)
    assert trace.point(103).decoded() == []


@pytest.mark.parametrize("length", [3, 4, 5, 6, 9])
def test_no_burst_of_wild_readings_is_a_spin_or_hides_the_next(length):
    chance, trace = random.Random(length), Trace().point(100, 1)
    for _ in range(400):
        period = chance.choice([0.005, 0.02, 0.05])
        for _ in range(length):
            trace.point(chance.randrange(TURN), period)
        trace.point(100 + chance.randint(-8, 8), 1)
    assert trace.point(100, 1).sweep(TURN + 924).decoded() == [90.0]


def test_a_burst_that_a_pico_reports_as_one_whole_turn_is_no_spin():
    trace = Trace().point(100, 1)
    for quarter in range(1, 5):
        trace.point(100 + quarter * TURN // 4)
    assert trace.decoded() == []


@pytest.mark.parametrize("steps", [4, 5, 8, 40])
def test_a_true_spin_may_end_just_where_it_began(steps):
    trace = Trace().point(1024, 1)
    for step in range(1, steps + 1):
        trace.point(1024 + step * TURN // steps, 0.05)
    assert trace.decoded() == [90.0]


@pytest.mark.parametrize("rest", [300, 1024, 3070])
@pytest.mark.parametrize("period", [0.005, 0.2, 0.3, 2])
def test_a_floating_dir_pin_is_named_once_and_a_true_spin_clears_it(rest, period):
    trace = Trace().point(rest, 1)
    for jump in range(1, 21):
        trace.point((rest if jump % 2 == 0 else TURN - rest) + jump % 3, period)
    trace.wait(1).sweep(3 * TURN + 2000 - trace.position)
    assert trace.decoded() == [175.8]
    assert ["DIR pin" in fault if fault else fault for fault in trace.faults] == [True, None]


@given(SEEDS)
def test_turns_are_counted_at_1500_rpm_from_readings_as_uneven_as_a_picos(seed):
    chance, track, position = random.Random(seed), Track(0), 0
    for seconds in (*(0.019 if tick % 5 == 4 else chance.uniform(0.004, 0.01) for tick in range(200)), 0, 0):
        position += round(25 * TURN * seconds)
        track.judge(position % TURN)
        track.take(position % TURN)
    assert track.position == position
