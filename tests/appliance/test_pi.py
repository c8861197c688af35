"""The Pi backend, with only the calls into its chips faked."""

import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from Adafruit_PureIO.spi import SPI

from companion.station.session import open_session
from companion.station.station import Activity
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import Settings
from hw import pi as backend
from hw.devices import PartError
from hw.drivers.as5600 import read_sensor
from hw.gestures import Hands, perform
from hw.loop import SimulatedLoop
from hw.rig import PinFactory, SoundOutput
from tests.appliance.fake_pi import AMPLIFIER, HDMI, HEADPHONES, MODELS, USB_SPEAKER, frames
from tests.support import ROOT

OLD_RIG = """
pins.factory = "rpigpio"
buttons = { seat1 = 5, seat2 = 6, seat3 = 12, seat4 = 13, a = 16, b = 24, c = 25, ok = 23, undo = 26 }
spinner = { kind = "quadrature", a = 7, b = 8, index = 9, steps = 96 }
dial = { a = 17, b = 27, index = 22 }
lights = { driver = "neopixel", pin = 18, count = 12 }
"""


class Listening(Activity):
    def __init__(self):
        self.events = []

    def control(self, event):
        self.events.append((event.control, event.event))


@contextmanager
def switched_on(rig):
    loop = SimulatedLoop()
    with Journal() as journal, open_session(loop, rig, journal, Settings(), is_simulated=False) as session:
        session.station.attend(Listening())
        loop.advance()
        yield session.station


@pytest.mark.parametrize(("model", "chip"), [("pi3", 0), ("pi4", 0), ("pi5", 4), ("zero2w", 0)])
def test_a_press_goes_from_the_headers_chip_to_a_light(make_pi, model, chip):
    pi, rig = make_pi(model).turn_on_buses(), load_rig("starter")
    with switched_on(rig) as station:
        assert pi.opened_chips == [chip]
        perform(station.loop, Hands(rig, pi).press("seat2"))
        assert station.activity.events == [("seat2", "press"), ("seat2", "release")]
        assert any([place for place, colour in enumerate(frame) if any(colour)] == [1] for frame in frames(pi.root))
    assert not station.faults
    assert set(frames(pi.root)[-1]) == {(0, 0, 0)}
    assert pi.opened_chips == []


def test_a_newer_kernel_renumbers_the_pi_5s_chips(make_pi):
    pi = make_pi("pi5")
    for number, label in enumerate(MODELS["pi5"].chips[:4]):
        (pi.root / f"dev/gpiochip{number}").rename(pi.root / f"dev/gpiochip{10 + number}")
        assert label.startswith("gpio-brcmstb")
    (pi.root / "dev/gpiochip4").rename(pi.root / "dev/gpiochip15")
    (pi.root / "dev/gpiochip0").symlink_to("gpiochip15")
    pi.locked = {"gpiochip10"}
    assert backend.find_header_chip() == 15


def test_spi_is_set_up_as_adafruits_own_driver_would(make_pi):
    pi = make_pi().turn_on_buses()
    with switched_on(load_rig("starter")):
        assert pi.spi_settings == {SPI._IOC_WR_MODE[1]: 0, SPI._IOC_WR_MAX_SPEED_HZ[1]: 6_400_000}


def test_it_starts_in_a_folder_that_cannot_be_written(make_pi, monkeypatch):
    make_pi("pi5").turn_on_buses()
    monkeypatch.chdir("/proc")
    with switched_on(load_rig("starter")) as station:
        assert not station.faults
        assert Path.cwd() == Path("/proc")


def test_it_leaves_no_pipe_behind_and_needs_no_working_folder(make_pi, monkeypatch, tmp_path):
    make_pi().turn_on_buses()
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    with switched_on(load_rig("starter")):
        (tmp_path / "here").rmdir()
    with switched_on(load_rig("starter")) as station:
        assert not station.faults


def test_with_spi_off_the_buttons_still_work(make_pi):
    pi, rig = make_pi(), load_rig("starter")
    with switched_on(rig) as station:
        perform(station.loop, Hands(rig, pi).press("ok"))
    assert ("ok", "press") in station.activity.events
    assert list(station.faults) == ["lights"]
    assert "do_spi 0" in station.faults["lights"]


def test_one_busy_pin_costs_only_its_own_button(make_pi):
    pi, rig = make_pi().turn_on_buses(), load_rig("starter")
    pi.busy = {16}
    with switched_on(rig) as station:
        perform(station.loop, Hands(rig, pi).press("b"))
    assert ("b", "press") in station.activity.events
    assert list(station.faults) == ["buttons.a"]


def test_i2c_may_appear_after_the_service_has_started(make_pi):
    pi = make_pi()
    pi.raw = 0x0ABC
    with closing(backend.I2CPort()) as bus:
        with pytest.raises(OSError, match="do_i2c 0"):
            read_sensor(bus)
        pi.turn_on_buses()
        assert read_sensor(bus) == (0x20, 0x0ABC)


def test_real_pins_are_refused_with_the_mend(make_pi, companion, monkeypatch):
    pi = make_pi()

    def refusal():
        ran = companion("hw", "record", "--rig", "starter", "--seconds", 0)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
        return ran.err

    pi.busy = set(range(28))
    assert "sudo systemctl stop companion" in refusal()
    assert pi.opened_chips == []
    pi.forget_libraries()
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert 'pip install ".[pi]"' in refusal()
    pi.locked = {"gpiochip0"}
    assert "sudo adduser $USER gpio" in refusal()
    (pi.root / "proc/device-tree/model").unlink()
    assert "no Raspberry Pi GPIO header" in refusal()


@pytest.mark.parametrize(("model", "kernel"), [("pi5", (6, 1)), ("pi4", (6, 6))])
def test_rpi_gpio_is_refused_where_it_cannot_work(make_pi, model, kernel):
    make_pi(model, kernel=kernel)
    rig = replace(load_rig("starter"), factory=PinFactory.RPIGPIO)
    with closing(backend.PiBackend(SimulatedLoop())) as pins, pytest.raises(PartError, match='factory to "lgpio"'):
        pins.watch(rig, signals=type("Deaf", (), {"changed": print, "found": print}))


@pytest.mark.parametrize(
    ("output", "cards", "chosen"),
    [
        ("default", (HDMI, HEADPHONES, USB_SPEAKER), "UACDemoV10"),
        ("default", (HDMI, HEADPHONES), "Headphones"),
        ("default", (HDMI,), "vc4hdmi0"),
        ("i2s", (HDMI, USB_SPEAKER, AMPLIFIER), "MAX98357A"),
        ("i2s", (HDMI, ("sndrpihifiberry", "RPi-simple")), "sndrpihifiberry"),
        ("i2s", (HDMI, HEADPHONES, USB_SPEAKER), None),
        ("analogue", (HDMI, USB_SPEAKER, HEADPHONES), "Headphones"),
        ("default", (), None),
    ],
)
def test_sound_goes_to_the_card_that_has_a_speaker(make_pi, output, cards, chosen):
    make_pi().set_cards(*cards)
    backend.route_sound(SoundOutput(output))
    assert os.environ.get("ALSA_CARD") == chosen


def test_a_speaker_that_comes_late_takes_over_from_an_empty_hdmi_socket(make_pi):
    pi = make_pi("pi5")
    backend.route_sound(SoundOutput.DEFAULT)
    pi.set_cards(HDMI, USB_SPEAKER)
    backend.route_sound(SoundOutput.DEFAULT)
    assert os.environ["ALSA_CARD"] == "UACDemoV10"


def test_the_owners_own_card_wins(make_pi, monkeypatch):
    make_pi().set_cards(HDMI, USB_SPEAKER)
    monkeypatch.setenv("ALSA_CARD", "vc4hdmi0")
    backend.route_sound(SoundOutput.DEFAULT)
    assert os.environ["ALSA_CARD"] == "vc4hdmi0"


def test_a_whole_game_through_rpi_gpio_and_the_plain_neopixel_library(tmp_path):
    (tmp_path / "old.toml").write_text(OLD_RIG)
    command = [sys.executable, Path(__file__).parent / "old_libraries.py", tmp_path / "pi", tmp_path / "old.toml"]
    ran = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout.splitlines()[-1])
    state, truth = report["state"], report["truth"]
    assert report["libraries"] == ["gpiozero.pins.rpigpio", "neopixel"]
    assert (state["over"], state["winner"], state["shields"]) == (True, truth["winner"], truth["shields"])
    assert state["mufasa"] == pytest.approx(truth["mufasa"])
    assert report["frames"] > 20
    seats = [max(report["at_the_end"][3 * seat : 3 * seat + 3]) for seat in range(3)]
    assert state["players"][seats.index(max(seats))] == state["winner"]
    assert report["when_closed"] == [0] * 36
    assert (report["faults"], report["still_watched"]) == ({}, [])
