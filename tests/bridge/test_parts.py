"""Each kind of part, from the Pico's pins to the host's events."""

import random

import pytest

from companion.store.trace import TraceWriter
from hw.decoders.quadrature import CLOCKWISE
from hw.events import BUTTONS
from hw.gestures import Hands
from hw.loop import SimulatedLoop
from hw.rig import Pin
from tests.bridge.desk import SteppedBridge, rig_from
from tests.support import ROOT

ENCODER = """
buttons = { ok = "pico0" }
spinner = { kind = "quadrature", a = "pico2", b = "pico3", index = "pico7", steps = 400 }
dial = { a = "pico4", b = "pico5", reversed = true }
lights = { pin = "pico22", count = 165 }
"""
FULL_MATRIX = f"""
matrix.rows = {[f"pico{number}" for number in range(8)]}
matrix.columns = {[f"pico{number}" for number in range(8, 16)]}
""" + "\n".join(f'reeds.r{number}.pin = "matrix{number}"' for number in range(64))


def test_each_button_gives_one_press_though_it_bounces(desk):
    desk.press(*BUTTONS, seconds=0.02)
    assert desk.events == [(button, "press") for button in BUTTONS]


def test_a_button_that_is_leant_on_gives_a_hold(desk):
    desk.press("a", seconds=0.8)
    desk.press("b", seconds=1.1)
    assert desk.events == [("a", "press"), ("b", "press"), ("b", "hold")]


def test_spikes_while_the_lights_switch_are_no_press(open_desk):
    desk, chance = open_desk(ENCODER), random.Random(2)
    strip = desk.bridge.open_strip(desk.rig.lights)
    for number in range(300):
        strip.show([(number % 256, 0, 0)] * 165)
        desk.drive(Pin("pico", 0), False)
        desk.wait(0.0019)
        desk.drive(Pin("pico", 0), True)
        desk.wait(chance.uniform(0.007, 0.009))
    assert desk.pico.seen["frames"] > 50
    assert desk.events == []


def test_what_is_closed_at_the_start_is_known_and_is_no_event(pico, open_desk):
    pico.rig = rig_from("pico")
    pico.drive(pico.rig.buttons["c"], False)
    pico.drive(pico.rig.reeds["reed2"].pin, False)
    desk = open_desk()
    desk.wait(2)
    assert [desk.station.panel.is_closed(name) for name in ("b", "c", "reed1", "reed2")] == [False, True, False, True]
    desk.press("b")
    assert desk.events == [("b", "press")]


def test_each_of_64_reeds_is_told_from_the_rest(open_desk):
    desk = open_desk(FULL_MATRIX)
    order = random.Random(3).sample(range(64), 64)
    for number in order:
        desk.drive(Pin("matrix", number), False)
        desk.wait(0.01)
    desk.wait(0.4)
    assert desk.events == [(f"r{number}", "closed") for number in order]
    for number in order:
        desk.drive(Pin("matrix", number), True)
    desk.wait(0.4)
    assert desk.events[64:] == [(f"r{number}", "opened") for number in range(64)]


def test_a_pawn_that_slides_over_a_reed_gives_nothing(desk):
    desk.drive(desk.rig.reeds["reed1"].pin, False)
    desk.wait(0.13)
    desk.drive(desk.rig.reeds["reed1"].pin, True)
    desk.wait(1)
    assert desk.events == []


@pytest.mark.parametrize("rig", ["pico", ENCODER])
def test_spins_and_the_dial_arrive_with_their_values(open_desk, rig):
    desk = open_desk(rig)
    desk.do(desk.hands.flick(90))
    desk.do(desk.hands.turn_dial(3))
    desk.do(desk.hands.flick(270))
    desk.do(desk.hands.turn_dial(-5))
    assert desk.events == [
        ("spinner", "spun", pytest.approx(90, abs=1)),
        ("dial", "turned", 3),
        ("spinner", "spun", pytest.approx(270, abs=1)),
        ("dial", "turned", -5),
    ]


def test_an_arrow_at_rest_on_the_wrap_is_still_and_says_nothing(desk):
    desk.do(desk.hands.flick(0))
    lines = []
    desk.pico.to_host = lambda data: lines.extend(data.splitlines()) or data
    for raw in (4093, 3, 4095, 0, 4094, 2) * 5:
        desk.point_arrow(raw)
        desk.wait(0.03)
    assert [event[:2] for event in desk.events] == [("spinner", "spun")]
    assert sum(b"," in line for line in lines) <= 1


def test_wild_readings_on_the_pico_neither_make_nor_hide_a_spin(desk):
    def misread(*readings):
        for raw in readings:
            desk.point_arrow(raw)
            desk.wait(0.004)
        desk.wait(0.116)

    misread(1400, 3095, 0)
    misread(2048, 0)
    desk.wait(1)
    for tick in range(1, 21):
        desk.point_arrow(256 * tick % 4096)
        desk.wait(0.02)
    for wild in (3072, 1600, 200) * 2:
        misread(wild, 1024)
    assert desk.events == [("spinner", "spun", 90)]


def test_noise_of_eight_counts_soon_stops_filling_the_picos_log(desk):
    desk.do(desk.hands.flick(90))
    lines = []
    for tick in range(80):
        desk.point_arrow(1024 + (8 if tick % 2 else -8))
        desk.wait(0.03)
        if tick == 50:
            desk.pico.to_host = lambda data: lines.extend(data.splitlines()) or data
    assert [event[:2] for event in desk.events] == [("spinner", "spun")]
    assert lines
    assert not any(b"," in line for line in lines)


def test_a_floating_dir_pin_on_the_pico_is_named(desk):
    for raw in (1024, 3071, 1022, 3069, 1020, 3071, 1022):
        desk.point_arrow(raw)
        desk.wait(0.2)
    desk.wait(1)
    assert desk.events == []
    assert ["DIR pin" in warning for warning in desk.warnings] == [True]
    desk.do(desk.hands.flick(200))
    desk.do(desk.hands.flick(100))
    assert desk.events[-1] == ("spinner", "spun", pytest.approx(100, abs=0.6))


def test_a_touch_pad_plain_leds_and_four_colour_pixels_on_the_pico(pico, open_desk):
    pico.drive(Pin("pico", 2), False)
    desk = open_desk("""
        buttons.ok = { pin = "pico2", active = "high" }
        leds = { ok = "pico3", undo = "pico4" }
        lights = { pin = "pico22", count = 2, order = "GRBW" }
    """)
    desk.press("ok")
    assert desk.events == [("ok", "press")]
    desk.wait(0.5)
    for output in desk.station.outputs[1:]:
        output.close()
    desk.bridge.open_strip(desk.rig.lights).show([(1, 2, 3), (9, 9, 9)])
    desk.bridge.open_lamps(desk.rig).show(["undo"])
    desk.wait(0.3)
    assert (pico.seen["pixels"], pico.seen["outputs"]) == ("020103000000000900", {"3": 0, "4": 1})
    frames = pico.seen["frames"]
    desk.wait(3)
    assert pico.seen["frames"] - frames in (2, 3)
    desk.bridge.close()
    pico.run(0.1)
    assert pico.seen["outputs"] == {}


def test_the_as5600_is_followed_at_3000_rpm_when_the_firmware_takes_no_time(desk):
    for millisecond in range(1, 506):
        desk.point_arrow(-millisecond * 4096 // 20 % 4096)
        desk.wait(0.001)
    desk.wait(1)
    assert desk.events == [("spinner", "spun", pytest.approx(270, abs=0.6))]
    assert desk.station.panel._arrow.position == -25.25 * 4096


@pytest.mark.parametrize("direction", [1, -1])
def test_a_400_edge_encoder_at_3000_rpm_loses_no_count_while_the_lights_flash(open_desk, direction):
    desk = open_desk(ENCODER)
    encoder, strip = desk.rig.spinner.encoder, desk.bridge.open_strip(desk.rig.lights)
    edges, index_at = 10_123, 37
    for count in range(direction, direction * (edges + 1), direction):
        for pin, high in zip((encoder.a, encoder.b), CLOCKWISE[count % 4], strict=True):
            # The index is low for one count: 50 µs, between two passes of the firmware.
            desk.drive(encoder.index, True)
            desk.drive(pin, high)
        desk.drive(encoder.index, count % 400 != index_at)
        if count % 20 == 0:
            strip.show([(count % 256, 0, 0)] * 165)
            desk.wait(0.001)
    desk.wait(1)
    assert desk.pico.seen["frames"] > 10
    assert desk.station.panel._arrow.position == direction * edges
    assert desk.events == [("spinner", "spun", pytest.approx((direction * edges - index_at) % 400 * 0.9))]


@pytest.mark.parametrize(("fault", "words"), [("has_magnet", "finds no magnet"), ("is_connected", "does not answer")])
def test_a_failed_sensor_is_one_message_and_no_spin(desk, fault, words):
    desk.pico.set_sensor(**{fault: False})
    desk.wait(2)
    desk.do(desk.hands.flick(200))
    desk.pico.set_sensor(**{fault: True})
    desk.wait(2)
    assert desk.events == []
    assert words in desk.warnings[0]
    assert desk.warnings[1:] == ["spinner: working again"]
    desk.do(desk.hands.flick(100))
    assert desk.events == [("spinner", "spun", pytest.approx(100, abs=0.6))]


def test_a_long_frame_is_shown_whole_and_in_the_pixels_order(open_desk):
    desk = open_desk(ENCODER)
    frame = [(number, 255 - number, 7) for number in range(165)]
    desk.bridge.open_strip(desk.rig.lights).show(frame)
    desk.wait(0.3)
    assert desk.pico.pixels[1] == (254, 1, 7)
    assert desk.pixels == frame


def test_one_firmware_serves_one_rig_after_another(open_desk):
    first = open_desk()
    first.bridge.open_strip(first.rig.lights).show([(9, 9, 9)] * 30)
    first.wait(0.3)
    first.bridge.close()
    first.pico.run(0.1)
    assert set(first.pixels) == {(0, 0, 0)}
    second = open_desk(ENCODER)
    second.do(second.hands.flick(45))
    second.press("ok")
    assert second.events == [("spinner", "spun", pytest.approx(45, abs=1)), ("ok", "press")]
    assert second.pico.resets == 0


@pytest.mark.parametrize("text", [(ROOT / "config/rigs/pico.toml").read_text(), ENCODER], ids=["as5600", "encoder"])
def test_a_trace_recorded_through_the_pico_decodes_to_what_was_done(pico, companion, tmp_path, text):
    rig_file, trace, loop = tmp_path / "rig.toml", tmp_path / "trace.csv", SimulatedLoop()
    rig_file.write_text(text)
    rig = pico.rig = rig_from(str(rig_file))
    bridge, writer, hands = SteppedBridge(loop, pico), TraceWriter(loop, pytest.fail), Hands(rig, pico)
    with trace.open("w") as file:
        writer.begin(file)
        bridge.watch(rig, writer)
        for gesture in (hands.press("ok"), hands.flick(180), hands.turn_dial(-2)):
            for seconds in gesture:
                for _ in range(turns := int(seconds / 0.01) + 1):
                    pico.run(seconds / turns)
                    loop.advance(seconds / turns)
                    bridge.step()
                    loop.advance()
        bridge.close()
    decoded = companion("hw", "decode", trace, "--rig", rig_file, "--json").objects
    assert [tuple(event.values()) for event in decoded] == [
        ("ok", "press"),
        ("spinner", "spun", pytest.approx(180, abs=1)),
        ("dial", "turned", -2),
    ]
