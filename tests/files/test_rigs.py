import re
from dataclasses import replace

import pytest

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.toml import parse_toml, read_toml
from companion.store.rigs import load_rig, read_rig
from hw.events import BUTTONS
from hw.rig import LightsDriver, Pin, Rig, SoundOutput, SpinnerKind
from tests.support import ROOT

MATRIX = 'matrix = { rows = ["pico0", "pico1"], columns = ["pico2", "pico3", "pico4"] }\n'
OPTICAL = 'spinner.kind = "quadrature"\nspinner.steps = 400\n'
PLAY = ("play", "lion-king", "--players", "Ada,Ben", "--json")


def rig(text):
    return read_rig(parse_toml(text, "mine.toml"), "mine")


def refusal(text):
    with pytest.raises(BadInput) as raised:
        rig(text)
    assert str(raised.value).startswith("mine.toml: ")
    return str(raised.value)


def test_the_reference_rig_is_on_its_published_pins():
    reference = load_rig("reference")
    assert [reference.buttons[button].number for button in BUTTONS] == [5, 6, 12, 13, 16, 24, 25, 23, 26]
    assert [pin.number for pin in reference.dial.pins.values()] == [17, 27, 22]
    assert {name: reed.pin.number for name, reed in reference.reeds.items()} == {"reed1": 4, "reed2": 15}
    assert (reference.spinner.kind, reference.lights.pin, reference.sound) == ("as5600", ("gpio", 10), "i2s")


def test_the_starter_rig_touches_no_cardboard_and_the_pico_rig_no_pi():
    starter = load_rig("Starter")
    assert (starter.spinner.kind, starter.dial, starter.reeds, starter.has_bridge) == ("none", None, {}, False)
    assert load_rig("pico").hosts == {"pico", "matrix"}


def test_every_example_in_the_manual_loads():
    for page in ("builder/rigs.md", "builder/pico.md"):
        examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
        assert examples
        for example in examples:
            assert rig(example) != Rig("mine")


def test_the_owners_rig_wins_over_ours_and_a_file_over_both(tmp_path, monkeypatch):
    (folders.config_dir() / "rigs").mkdir()
    (folders.config_dir() / "rigs" / "starter.toml").write_text("buttons.ok = 7")
    assert load_rig("starter").buttons == {"ok": ("gpio", 7)}
    monkeypatch.chdir(tmp_path)
    (tmp_path / "starter").write_text("buttons.ok = 8")
    assert load_rig("starter").buttons == {"ok": ("gpio", 8)}


@pytest.mark.parametrize("name", ["refrence", "", "x" * 5000, "a\0b"])
def test_an_unknown_rig_is_refused_with_the_choices(name):
    with pytest.raises(BadInput, match="one of: pico, reference, starter"):
        load_rig(name)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[button]\na = 5", ["button:", "buttons"]),
        ("buttons.seat5 = 5", ["buttons.seat5", "seat4"]),
        ("lights = { count = 9, brigtness = 1 }", ["lights.brigtness", "brightness"]),
        ("dial = { a = 5, b = 6, c = 7 }", ["dial.c", "index"]),
        ("sound.device = 1", ["sound.device", "output"]),
        ("bridge.speed = 9600", ["bridge.speed", "port"]),
        ("reeds.reed1 = { pin = 4, lion = 'stop' }", ["reeds.reed1.lion", "lion-king"]),
        ("spinner = { kind = 'as5600', a = 5 }", ["spinner.a", "sda"]),
        ("spinner = { kind = 'as5600', games.chess.zero = 3 }", ["spinner.games.chess", "lion-king"]),
        ("buttons = { a = 5, A = 6 }", ["buttons.", "twice"]),
        ("# a save that was cut short", ["empty", "version = 1"]),
        ("version = 2", ["version", "newer"]),
        ("pins.factory = 'mock'", ["pins.factory", '"mock"', "lgpio, rpigpio"]),
        ("spinner.kind = 'ky-040'", ["spinner.kind", "as5600, quadrature, keys, none, stand-in, unsensed"]),
        ("spinner.line_degrees = 3", ["spinner.kind", "missing"]),
        ("buttons.a = 28", ["buttons.a", '"28"', "2 to 27"]),
        ("buttons.a = 1", ["buttons.a", "2 to 27"]),
        ("buttons.a = 5.5", ["buttons.a", "2 to 27"]),
        ("buttons.a = true", ["buttons.a"]),
        ("buttons.a = 'pico23'", ["buttons.a", '"pico26" to "pico28"']),
        ("buttons.a = 'GP5'", ["buttons.a", "BCM", '"pico0"']),
        ("buttons.a = 'board29'", ["buttons.a", "BCM"]),
        ("buttons = 5", ["buttons", "[buttons]"]),
        ("reeds.reed1 = 4", ["reeds.reed1", "[reeds.reed1]"]),
        ("reeds.ok.pin = 4", ["reeds.ok", "name of its own"]),
        ("reeds.reed1.lion-king = 'stop'", ["reeds.reed1.pin", "missing"]),
        ("reeds.reed1 = { pin = 4, lion-king = 'simba' }", ["reeds.reed1.lion-king", '"simba"', "nala"]),
        ("dial.a = 5", ["dial.b", "missing"]),
        (OPTICAL + "spinner.a = 5\nspinner.b = 6", ["spinner.index", "angle"]),
        ("spinner = { kind = 'quadrature', a = 5, b = 6, index = 7, steps = 1 }", ["spinner.steps", "from 8"]),
        ("spinner = { kind = 'as5600', sda = 'pico0' }", ["spinner.scl", "missing"]),
        ("spinner = { kind = 'as5600', sda = 2, scl = 3 }", ["spinner.sda", "leave out sda and scl"]),
        ("lights.count = 166", ["lights.count", "1 to 165"]),
        ("lights = { count = 166, pin = 'pico3' }", ["lights.count", "1 to 165"]),
        ("lights = { count = 1, buttons = ['a', 'b'] }", ["lights.buttons", "lights.count"]),
        ("lights = { count = 9, brightness = 50 }", ["lights.brightness", "0 to 1"]),
        (MATRIX + "lights = { count = 9, pin = 'matrix0' }", ["lights.pin", '"matrix0"']),
        (MATRIX + "dial = { a = 'matrix0', b = 'matrix1' }", ["dial.a", '"matrix0"']),
        ("matrix = { rows = [5], columns = ['pico6'] }", ["matrix.rows", '"pico0"']),
        ("matrix = { rows = [], columns = ['pico6'] }", ["matrix.rows", "1 to 64"]),
        (f"matrix = {{ rows = {['pico1'] * 9}, columns = {['pico2'] * 8} }}", ["72 switches", "1 to 64"]),
    ],
)
def test_a_wrong_key_or_value_is_named_with_what_would_do(text, words):
    message = refusal(text)
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("buttons = { a = 5, ok = 'GPIO5' }", "buttons.a", "buttons.ok"),
        ("buttons.a = 4\nreeds.reed1.pin = 4", "buttons.a", "reeds.reed1.pin"),
        ("dial = { a = 5, b = 5 }", "dial.a", "dial.b"),
        ("buttons.a = 3\nspinner.kind = 'as5600'", "buttons.a", "spinner.kind"),
        ("buttons.a = 8\nlights.count = 9", "buttons.a", "lights.pin"),
        ("buttons.a = 20\nsound.output = 'i2s'", "buttons.a", "sound.output"),
        ("lights = { driver = 'neopixel', pin = 18, count = 9 }\nsound.output = 'i2s'", "lights.pin", "sound.output"),
        ("lights = { driver = 'neopixel', pin = 21, count = 9 }\nsound.output = 'i2s'", "lights.pin", "sound.output"),
        (
            "lights = { driver = 'neopixel', pin = 12, count = 9 }\nsound.output = 'analogue'",
            "lights.pin",
            "sound.output",
        ),
        ("lights = { pin = 18, count = 9 }\nsound.output = 'analogue'", "lights.pin", "sound.output"),
        ("lights = { pin = 18, count = 9 }", "lights.pin", "lights.driver"),
        ("lights = { driver = 'spi', pin = 'pico10', count = 9 }", "lights.pin", "lights.driver"),
        ("lights = { driver = 'neopixel', pin = 5, count = 9 }", "lights.pin", "10, 12, 18, 21"),
        (MATRIX + "buttons.a = 'pico3'", "buttons.a", "matrix.columns"),
        (MATRIX + "buttons.a = 'matrix6'", "buttons.a", "matrix0 to matrix5"),
        ("buttons.a = 'matrix0'", "buttons.a", "matrix.rows"),
        ("matrix = { rows = ['pico1', 'pico1'], columns = ['pico2'] }", "matrix.rows", "twice"),
        ("spinner = { kind = 'as5600', sda = 'pico1', scl = 'pico2' }", "spinner.sda", "spinner.scl"),
        ("spinner = { kind = 'as5600', sda = 'pico0', scl = 'pico3' }", "spinner.sda", "spinner.scl"),
        (
            "spinner = { kind = 'as5600', sda = 'pico0', scl = 'pico1' }\nbuttons.a = 'pico1'",
            "spinner.scl",
            "buttons.a",
        ),
        ("dial = { a = 'pico2', b = 'pico4' }", "dial.a", "dial.b"),
        ("dial = { a = 'pico2', b = 3 }", "dial.a", "dial.b"),
        (OPTICAL + "spinner.a = 'pico2'\nspinner.b = 'pico3'\nspinner.index = 4", "spinner.a", "spinner.index"),
    ],
)
def test_parts_that_clash_are_refused_naming_both(text, one, other):
    message = refusal(text)
    assert one in message
    assert other in message


@pytest.mark.parametrize(
    "text",
    [
        "buttons = { a = 5, b = 'pico5', c = 'matrix5' }\n" + MATRIX,
        "buttons.a = 2\nspinner = { kind = 'as5600', sda = 'pico2', scl = 'pico3' }",
        "buttons.a = 10\nlights = { pin = 'pico18', count = 9 }\nsound.output = 'i2s'",
        "lights = { driver = 'neopixel', pin = 12, count = 500 }\nsound.output = 'i2s'",
        "lights = { driver = 'neopixel', pin = 21, count = 9 }\nsound.output = 'analogue'",
        "dial = { a = 'pico2', b = 'pico3', index = 'matrix0' }\n"
        + MATRIX.replace("pico2", "pico9").replace("o3", "o8"),
    ],
)
def test_parts_that_only_look_as_if_they_clash_play_a_move(open_table, text):
    table = open_table(rig=text)
    table.play("holder Ada")
    assert table.asks == "spin"


def test_a_rig_may_be_typed_as_people_type():
    typed = rig(
        '[Buttons]\nOK = “GPIO 23”\na = "bcm16"\nb = "Pico_7"\n[LIGHTS]\ncount = "9"\nbrightness = 0,25\n[sound]'
    )
    assert typed.buttons == {"a": Pin("gpio", 16), "b": Pin("pico", 7), "ok": Pin("gpio", 23)}
    assert (typed.lights.driver, typed.lights.brightness, typed.sound) == (LightsDriver.SPI, 0.25, SoundOutput.DEFAULT)


def test_every_part_may_be_left_out():
    assert rig("version = 1") == Rig("mine")
    assert rig("version = 1").spinner.kind is SpinnerKind.UNSENSED


@pytest.mark.parametrize("part", ["buttons", "spinner", "dial", "reeds", "lights", "sound"])
def test_a_game_is_played_with_any_part_left_out(open_table, part):
    text = (ROOT / "config" / "rigs" / "reference.toml").read_text(encoding="utf-8")
    text = re.sub(rf"^\[{part}[].].*?(?=^\[|\Z)", "", text, flags=re.MULTILINE | re.DOTALL)
    assert rig(text) == replace(load_rig("reference"), name="mine", **{part: getattr(Rig("empty"), part)})
    table = open_table(rig=text)
    table.reach("over")
    assert table.winner


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_rig_that_is_asked_for_never_falls_back_to_simulation(companion, monkeypatch, is_saved):
    # So that the test reads no pin, even on a Pi.
    monkeypatch.setattr("hw.pi.chip_label", lambda device: "another chip")
    if is_saved:
        (folders.config_dir() / "settings.toml").write_text('rig = "reference"')
    words = () if is_saved else ("--rig", "reference")
    ran = companion(*PLAY, *words)
    assert (ran.status, ran.out) == (2, "")
    assert "reference" in ran.err
    assert "--simulated" in ran.err
    assert companion(*PLAY, *words, "--simulated").objects[0]["asks"] == "holder"


def test_the_pico_rig_is_simulated_only_on_request(companion, monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    assert "no Pico is on USB" in companion(*PLAY, "--rig", "pico").err
    assert companion(*PLAY, "--rig", "pico", "--simulated").objects[0]["asks"] == "holder"


def test_a_bad_rig_file_exits_2_with_one_line(companion, tmp_path):
    (file := tmp_path / "mine.toml").write_text("[buttons]\na = 5\nb = = 6\n")
    for name, words in ((file, "line 3"), (tmp_path / "gone.toml", "cannot be read"), (tmp_path, "cannot be read")):
        ran = companion(*PLAY, "--rig", name)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
        assert str(name) in ran.err
        assert words in ran.err


@pytest.mark.parametrize("path", sorted((folders.shipped() / "rigs").glob("*.toml")), ids=lambda path: path.stem)
def test_a_shipped_rig_passes_the_checks_that_loading_it_leaves_out(path):
    assert read_rig(read_toml(path), path.stem) == load_rig(path.stem)
