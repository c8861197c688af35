"""The commands, with the backend on its own thread."""

import subprocess
import sys
from functools import partial
from itertools import count

import pytest

from hw.usb.backend import UsbBackend
from tests.usb.kernel import BUZZ, GAMEPAD

WITHOUT_EVDEV = "import sys; sys.modules['evdev'] = None; from companion.cli import main; sys.exit(main(sys.argv[1:]))"


@pytest.mark.usefixtures("taught")
def test_what_is_recorded_decodes_to_the_same_presses(kernel, gadgets, companion, tmp_path, monkeypatch):
    (board, pad, _), keep_stepping = gadgets, UsbBackend._keep_stepping

    def press_and_start(backend):
        kernel.clock = partial(next, count(0, 0.05))
        for gadget, code in ((board, 28), (pad, 288)):
            gadget.key(code, 1), gadget.key(code, 0)
        pad.axis(0, 255, 128)
        backend.step(0)
        keep_stepping(backend)

    monkeypatch.setattr(UsbBackend, "_keep_stepping", press_and_start)
    trace = tmp_path / "trace.csv"
    assert companion("hw", "record", trace, "--rig", "usb", "--seconds", 0.8).status == 0
    assert ",usb8,0\n" in trace.read_text()
    decoded = companion("hw", "decode", trace, "--rig", "usb", "--json").objects
    assert decoded == [{"control": name, "event": "press"} for name in ("ok", "seat1", "b")]


def test_without_evdev_the_simulated_rig_plays_and_the_real_one_says_what_to_install():
    play = [sys.executable, "-c", WITHOUT_EVDEV, "play", "lion-king", "--players", "Ada,Ben", "--json", "--rig", "usb"]
    simulated = subprocess.run([*play, "--simulated"], input="holder Ben\n", capture_output=True, text=True)
    assert (simulated.returncode, len(simulated.stdout.splitlines()), simulated.stderr) == (0, 2, "")
    real = subprocess.run(play, input="", capture_output=True, text=True)
    assert real.returncode == 2
    assert "python-evdev is not installed" in real.stderr
    assert "Traceback" not in real.stderr


@pytest.fixture
def doctor(companion):
    def examine():
        found = next(each for each in companion("doctor", "--rig", "usb", "--json").objects if each["check"] == "usb")
        return f"{found['status']} {found['message']} | {found['fix']}"

    return examine


def test_the_doctor_before_teaching(kernel, doctor):
    assert doctor().startswith("fail no keyboard, gamepad or encoder is plugged in")
    kernel.plug(GAMEPAD)
    assert doctor().startswith("warn the USB buttons have not been learnt yet. Plugged in: Twin Gamepad (2222:0002)")
    buzz = kernel.plug(BUZZ, 2)
    assert doctor().startswith("ok the buttons are on Buzz Controller")
    buzz.lamp_files[0].unlink()
    assert "lamps cannot be lit" in doctor()


@pytest.mark.usefixtures("taught")
def test_the_doctor_names_a_stuck_button_and_a_missing_device(gadgets, doctor):
    assert doctor().startswith("ok the buttons are on Drawer Keyboard")
    gadgets[2].key(288, 1)
    assert doctor().startswith("fail stuck down: seat2")
    gadgets[0].unplug()
    assert doctor() == "fail Drawer Keyboard (1111:0001) cannot be found | plug it in again"


def test_the_wiring_of_usb_buttons_beside_a_matrix(companion, tmp_path):
    rig = tmp_path / "mixed.toml"
    rig.write_text('buttons = { a = "usb", ok = "matrix0" }\nmatrix = { rows = ["pico2"], columns = ["pico3"] }')
    for flags in ((), ("--svg",)):
        assert "a keyboard, gamepad or encoder, for a" in companion("hw", "wiring", "--rig", rig, *flags).out
