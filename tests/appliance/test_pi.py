"""The Pi backend, with only the calls into its chips faked."""

import json
import os
import random
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from Adafruit_PureIO.spi import SPI

from companion.outputs.events import Display
from companion.station.session import open_session
from companion.station.station import Activity
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import Settings
from hw import pi as backend
from hw.devices import PartError
from hw.drivers import power_key
from hw.drivers.as5600 import read_sensor
from hw.drivers.pins import PinPoller
from hw.gestures import Hands, begin, perform
from hw.loop import Loop, SimulatedLoop
from hw.rig import Pin, PinFactory, SoundOutput
from tests.appliance.fake_pi import AMPLIFIER, HDMI, HEADPHONES, HEADSET, MODELS, PAD, USB_SPEAKER, WEBCAM, frames
from tests.bridge.desk import rig_from
from tests.hw.test_drivers import Heard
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


def test_lights_that_fail_to_open_are_tried_again_and_show_what_stands(make_pi):
    pi = make_pi()
    with switched_on(load_rig("starter")) as station:
        station.announce(Display((), live=("ok",)), ())
        station.loop.advance(100)
        assert list(station.faults) == ["lights"]
        pi.turn_on_buses()
        station.loop.advance(61)
        assert not station.faults
        assert any(map(any, frames(pi.root)[-1]))


def test_a_neopixel_start_that_the_real_rpi_ws281x_refuses_is_told_and_crashes_nothing(tmp_path):
    (tmp_path / "old.toml").write_text('lights = { driver = "neopixel", pin = 10, count = 12 }')
    command = [sys.executable, Path(__file__).parent / "refused_pixels.py", tmp_path / "pi", tmp_path / "old.toml"]
    ran = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout.splitlines()[-1])
    assert "ws2811_init failed" in report["fault"]
    assert "ws2811_init failed" in report["doctor"]
    assert 3 < report["tries"] < 10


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


def test_rpi_gpio_is_refused_on_a_pi_5(make_pi):
    make_pi("pi5")
    rig = replace(load_rig("starter"), factory=PinFactory.RPIGPIO)
    with closing(backend.PiBackend(SimulatedLoop())) as pins, pytest.raises(PartError, match='factory = "lgpio"'):
        pins.watch(rig, signals=type("Deaf", (), {"changed": print, "found": print}))


@pytest.mark.parametrize(("kernel", "is_sandboxed"), [((6, 1), True), ((6, 12), False)])
def test_rpi_gpio_is_polled_where_it_has_no_edges(make_pi, monkeypatch, kernel, is_sandboxed):
    pi, rig = make_pi(kernel=kernel).turn_on_buses(), rig_from(OLD_RIG.partition("lights")[0])
    pi.is_sandboxed, pollers = is_sandboxed, []
    monkeypatch.setattr(PinPoller, "start", lambda poller: pollers.append(poller))

    def polling():
        while True:
            yield pollers[0].poll()

    def spikes():
        for _ in range(100):
            pi.drive(rig.buttons["a"], False)
            yield 0.0019
            pi.drive(rig.buttons["a"], True)
            yield 0.0413

    with switched_on(rig) as station:
        hands = Hands(rig, pi, random.Random(1))
        begin(station.loop, polling())
        for gesture in (hands.press("ok", 0.02), hands.turn_dial(-3), spikes()):
            perform(station.loop, gesture)
    assert station.activity.events == [("ok", "press"), ("ok", "release"), ("dial", "turned")]
    assert list(station.faults) == ["spinner"]
    assert "too slow for an optical spinner" in station.faults["spinner"]


def test_the_polling_thread_reports_and_stops(make_pi):
    pi, heard, loop = make_pi(), Heard(), Loop()
    with closing(backend.PiBackend(loop)) as pins:
        pins.watch(rig_from('pins.factory = "rpigpio"\nbuttons.ok = 23'), heard)
        heard_twice = loop.alarm(lambda: loop.stop() if len(heard) == 2 else heard_twice.set(loop.now + 0.002))
        heard_twice.set(0)
        loop.later(60, loop.stop)
        pi.low = {23}
        loop.run()
    assert heard == [("found", Pin("gpio", 23), True), ("changed", Pin("gpio", 23), False)]
    assert "pins" not in [thread.name for thread in threading.enumerate()]


def test_a_plain_led_is_driven_and_let_go_of(make_pi):
    pi = make_pi()
    with switched_on(rig_from("buttons = { ok = 23, undo = 26 }\nleds = { ok = 17, undo = 27 }")) as station:
        station.announce(Display((), live=("ok",)), ())
        assert pi.outputs == {17: True, 27: False}
    assert (pi.outputs, station.faults) == ({}, {})


def test_a_busy_led_pin_costs_only_the_leds(make_pi):
    pi, rig = make_pi(), rig_from("buttons.ok = 23\nleds.ok = 17")
    pi.busy = {17}
    with switched_on(rig) as station:
        perform(station.loop, Hands(rig, pi).press("ok"))
    assert ("ok", "press") in station.activity.events
    assert "the LED in ok (gpio17)" in station.faults["lamps"]


def test_the_pi_5s_key_is_taken_from_logind_and_given_back(make_pi, monkeypatch):
    key, loop, events, calls = make_pi("pi5").root / power_key.DEVICE, Loop(), [], []
    key.parent.mkdir(parents=True)
    os.mkfifo(key)
    monkeypatch.setattr(power_key, "fcntl", SimpleNamespace(ioctl=lambda _, *call: calls.append(call)))

    def heard(event):
        events.append(event[:2])
        if len(events) == 2:
            loop.stop()

    with key.open("r+b", buffering=0) as kernel, closing(power_key.PowerKey(loop, heard)):
        for event in ((1, 116, 1), (0, 0, 0), (1, 116, 2), (1, 30, 1), (1, 116, 0)):
            kernel.write(power_key.EVENT.pack(0, 0, *event))
        loop.later(60, loop.stop)
        loop.run()
    assert (calls, events) == ([(0x40044590, 1)], [("power", "press"), ("power", "release")])
    with pytest.raises(OSError, match="No such device"):
        os.open(key, os.O_WRONLY | os.O_NONBLOCK)


@pytest.mark.parametrize(
    ("driver", "before", "at_0db", "after"),
    [
        ("alsa", "-2000 [77%] [-20.00dB] [on]", "", "0 [96%] [0.00dB] [on]"),
        ("alsa", "0 [96%] [0.00dB] [off]", "", "0 [96%] [0.00dB] [on]"),
        ("alsa", "0 [0%] [0.00dB] [on]", "0 [0%] [0.00dB] [on]", "400 [100%] [4.00dB] [on]"),
        ("alsa", "12 [40%]", "", "400 [100%] [4.00dB] [on]"),
        ("pipewire", "-2000 [77%] [-20.00dB] [on]", "", "-2000 [77%] [-20.00dB] [on]"),
    ],
)
def test_the_service_raises_its_cards_level_and_a_desktop_is_left_alone(
    make_pi, monkeypatch, driver, before, at_0db, after
):
    pi = make_pi()
    pi.write("card-level", f"{before}\n")
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    monkeypatch.setenv("AMIXER_AT_0DB", at_0db)
    backend.route_sound(SoundOutput.DEFAULT)
    assert (pi.root / "card-level").read_text() == f"{after}\n"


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
        ("default", (HEADPHONES, PAD, USB_SPEAKER), "UACDemoV10"),
        ("default", (HDMI, WEBCAM, USB_SPEAKER), "UACDemoV10"),
        ("default", (HDMI, HEADSET, USB_SPEAKER), "UACDemoV10"),
        ("default", (HDMI, HEADPHONES, HEADSET), "Device"),
        ("default", (PAD, ("Controller_1", *PAD[1:]), WEBCAM, HDMI, HEADPHONES), "Headphones"),
        ("default", (("Microphone", *PAD[1:]), HEADPHONES), "Headphones"),
        ("default", (PAD, WEBCAM), "no-speaker"),
        ("i2s", (PAD, HDMI), "no-speaker"),
        ("i2s", (HDMI, ("sndrpii2scard", "simple-card", "c")), None),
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
    assert state["mufasa"] == pytest.approx({name: float(chance) for name, chance in truth["mufasa"].items()})
    assert report["frames"] > 20
    seats = [max(report["at_the_end"][3 * seat : 3 * seat + 3]) for seat in range(3)]
    assert state["players"][seats.index(max(seats))] == state["winner"]
    assert report["when_closed"] == [0] * 36
    assert (report["faults"], report["still_watched"]) == ({}, [])
