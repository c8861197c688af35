"""Touch pads, normally closed contacts, four-colour pixels, plain LEDs and the power button."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from companion.base.errors import BadInput
from companion.outputs.events import Display, Flash
from companion.store.rigs import load_rig
from hw.drivers.pixels import pixel_bytes, spi_strip
from hw.simulated import FakeSpi
from tests.bridge.desk import rig_from
from tests.support import ROOT

RIG = ROOT / "tests/released/0.2.0/rigs/other-parts.toml"


def decoded(companion, trace):
    return [tuple(event.values()) for event in companion("hw", "decode", trace, "--rig", RIG, "--json").objects]


@pytest.mark.parametrize("start", ["", "0,gpio5,0\n0,gpio4,0\n"])
def test_a_trace_holds_electrical_levels_and_an_active_high_switch_rests_low(companion, tmp_path, start):
    rows = "1,gpio5,1\n1.05,gpio5,0\n2,gpio4,1\n3,gpio4,0\n4,gpio6,0\n4.05,gpio6,1\n5,gpio3,0\n5.1,gpio3,1\n30,gpio5,0"
    (tmp_path / "trace.csv").write_text(f"seconds,channel,value\n{start}{rows}")
    assert decoded(companion, tmp_path / "trace.csv") == [
        ("seat1", "press"),
        ("reed1", "closed"),
        ("reed1", "opened"),
        ("seat2", "press"),
        ("power", "press"),
    ]


def test_a_recording_says_where_each_active_high_switch_stood(companion, tmp_path):
    companion("hw", "record", tmp_path / "trace.csv", "--rig", RIG, "--simulated", "--seconds", 0.01)
    rows = {line.partition(",")[2] for line in (tmp_path / "trace.csv").read_text().splitlines()[1:]}
    assert rows == {"gpio5,0", "gpio23,0", "gpio4,0", "gpio21,0"}
    assert decoded(companion, tmp_path / "trace.csv") == []


def test_a_touch_pad_plays_and_the_leds_show_whose_turn_it_is(open_table):
    table = open_table(rig=RIG.read_text())
    table.reach("graveyard", holder="Ada")
    assert ("seat1" in table.lit_buttons, "seat2" in table.lit_buttons) == (True, False)
    table.press("Ada")
    assert table.shields["Ada"] == 1


@pytest.mark.parametrize(("button", "is_lit"), [("seat1", True), ("seat2", False)])
def test_a_plain_led_blinks_at_a_press_whether_it_was_on_or_off(open_table, button, is_lit):
    table = open_table(rig=RIG.read_text().partition("[lights]")[0])
    station = table._bench.station
    station.announce(Display((), live=("seat1",)), ())
    station.publish(Flash(button))
    assert (button in table.lit_buttons) != is_lit
    table.wait(0.2)
    assert (button in table.lit_buttons) == is_lit


@pytest.mark.parametrize("order", ["GRB", "GRBW", "RGBW"])
def test_the_pico_and_adafruits_library_send_the_same_bytes(order):
    bus, frame = FakeSpi(), [(1, 2, 3), (90, 90, 90), (0, 0, 0), (255, 0, 7)]
    spi_strip(bus, replace(load_rig("starter").lights, count=4, order=order)).show(frame)
    bits = "".join("01"[pulse == 0xF0] for pulse in bus.sent.strip(b"\0"))
    assert int(bits, 2).to_bytes(4 * len(order)) == pixel_bytes(frame, order)
    assert bus.colours(order) == frame


def test_the_longest_four_colour_chain_is_one_transfer():
    bus, lights = FakeSpi(), rig_from('lights = { count = 124, order = "grbw" }').lights
    spi_strip(bus, lights).show([(1, 2, 3)] * 124)
    assert len(bus.sent) <= 4096


def test_hw_test_works_each_of_them(companion):
    ran = companion("hw", "test", "--rig", RIG, "--simulated", "--json")
    assert (ran.status, ran.objects[-1]) == (0, {"untried": [], "faults": {}})
    shown = [line["lights"] for line in ran.objects if "lights" in line]
    assert shown[-5:] == [
        "all white, from the white LEDs alone",
        *(f"the LED in {b}" for b in ("seat1", "seat2", "ok")),
        "no LED",
    ]
    assert {"control": "power", "event": "press"} in ran.objects


def test_the_wiring_shows_each_of_them(companion):
    table = companion("hw", "wiring", "--rig", RIG).out
    for words in ("(red): pad out, or NC tag", "touch pad's VCC", "normally closed", "the ok LED's +", "button power"):
        assert words in table
    picture = ElementTree.fromstring(companion("hw", "wiring", "--rig", RIG, "--svg").out)
    assert {"The chain of 6 four-colour pixels", "The plain LEDs, in seat1, seat2, ok"} <= {
        e.text for e in picture.iter()
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('buttons.ok = { pin = 5, active = "up" }', "buttons.ok.active: .* low, high"),
        ('buttons.ok = { active = "high" }', "buttons.ok.pin: it is missing"),
        ("buttons.ok = { pin = 5, activ = 1 }", "buttons.ok.activ: .* pin, active"),
        ("buttons.ok = 5\nleds.ok = 5", "leds.ok and buttons.ok both use gpio5"),
        ('leds.ok = "matrix0"', "leds.ok"),
        ('buttons.power = 3\nspinner.kind = "as5600"', "buttons.power and spinner.kind"),
        ('lights = { count = 125, order = "GRBW" }', "lights.count: .* 1 to 124"),
    ],
)
def test_what_cannot_work_is_refused_by_name(text, cause):
    with pytest.raises(BadInput, match=cause):
        rig_from(text)
