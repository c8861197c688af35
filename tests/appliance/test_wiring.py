from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from companion.appliance.workshop.wiring import PINOUTS, wires
from companion.store.rigs import load_rig
from hw.clashes import claims
from hw.rig import GPIO
from tests.support import ROOT

RIGS = sorted(path.stem for path in (ROOT / "config/rigs").glob("*.toml") if wires(load_rig(str(path))))
MIXED = """
buttons = { ok = 23, undo = "matrix3", a = "pico2" }
spinner = { kind = "quadrature", a = 5, b = 6, index = 7, steps = 400 }
dial = { a = "pico10", b = "pico11", index = "matrix0" }
matrix = { rows = ["pico14", "pico15"], columns = ["pico16", "pico17"] }
lights = { driver = "neopixel", pin = 18, count = 200, max_milliamps = 3000 }
"""


@pytest.mark.parametrize("rig", RIGS)
def test_the_docs_have_not_drifted_from_the_rig_file(companion, rig):
    mend = "run `python docs/builder/wiring/redraw.py`"
    picture = (ROOT / "docs/builder/wiring" / f"{rig}.svg").read_text(encoding="utf-8")
    assert companion("hw", "wiring", "--rig", rig, "--svg").out == picture, mend
    assert f"(wiring/{rig}.svg)" in (ROOT / "docs/builder/wiring.md").read_text(encoding="utf-8")


def test_the_header_is_as_gpiozero_knows_it():
    header = PiBoardInfo.from_revision(0xC03114).headers["J8"]
    assert [PINOUTS[GPIO].label(place) for place in range(1, 41)] == [header.pins[place].name for place in range(1, 41)]


@pytest.mark.parametrize("name", [*RIGS, "mixed"])
def test_every_pin_has_its_wire_and_no_sensor_meets_five_volts(name, tmp_path):
    (tmp_path / "mixed.toml").write_text(MIXED)
    rig = load_rig(str(tmp_path / "mixed.toml") if name == "mixed" else name)
    drawn = {(wire.host, PINOUTS[wire.host].pins[wire.place - 1]) for wire in wires(rig)}
    spare = {7, 8, 9, 11, 20}
    needed = {pin for key, pin in claims(rig) if pin.host in PINOUTS and not ("(" in key and pin.number in spare)}
    assert {each for each in drawn if each[1].isdigit()} == {(pin.host, str(pin.number)) for pin in needed}
    for wire in wires(rig):
        assert (wire.label == "GND") == ("GND" in wire.to or "other" in wire.to)
        assert (wire.label == "3V3") == wire.to.endswith("VCC")
        assert (wire.label in ("5V", "VBUS")) == ("5V" in wire.to or wire.to.endswith("Vin"))


def test_an_owners_rig_is_drawn_whatever_it_is_called(companion, tmp_path):
    (tmp_path / "<Sam & co>.toml").write_text(MIXED)
    picture = ElementTree.fromstring(companion("hw", "wiring", "--rig", tmp_path / "<Sam & co>.toml", "--svg").out)
    words = {element.text for element in picture.iter()}
    assert {"Wiring of the <Sam & co> rig", "Raspberry Pi", "Pico", "own 5 V supply", "dial index"} <= words
    assert (
        "undo, from GP17 through its diode to GP15"
        in companion("hw", "wiring", "--rig", tmp_path / "<Sam & co>.toml").out
    )


@pytest.mark.parametrize(("cap", "is_on_usb"), [("", True), ("max_milliamps = 500", False)])
def test_pixels_on_a_pico_never_overload_its_usb_port(tmp_path, cap, is_on_usb):
    (tmp_path / "rig.toml").write_text(f'[lights]\npin = "pico22"\ncount = 60\n{cap}')
    rig = load_rig(str(tmp_path / "rig.toml"))
    assert any(wire.label == "VBUS" for wire in wires(rig)) == is_on_usb == (rig.lights.max_milliamps < 500)
