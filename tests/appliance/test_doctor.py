import os
import shutil
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.appliance.installer.boot import generation_of
from hw.drivers import as5600
from hw.rig import PICO, Pin
from tests.appliance.fake_pi import HDMI, MODELS, PAD, USB_SPEAKER, WEBCAM
from tests.appliance.test_pi import OLD_RIG
from tests.bridge.pico import Pico
from tests.support import ROOT


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr("companion.appliance.doctor.parts.WATCH_SECONDS", 0.01)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=8e9))


@pytest.fixture
def doctor(companion):
    def run(rig=None):
        ran = companion("doctor", "--json", *(("--rig", rig) if rig else ()))
        findings = {finding.pop("check"): SimpleNamespace(**finding) for finding in ran.objects}
        troubles = {check: found.status for check, found in findings.items() if found.status in ("warn", "fail")}
        assert all(bool(found.fix) == (check in troubles) for check, found in findings.items())
        assert ran.status == ("fail" in troubles.values())
        return SimpleNamespace(status=ran.status, troubles=troubles, checks=list(findings), **findings)

    return run


@pytest.fixture
def pi(make_pi, monkeypatch):
    """A Pi 4 that is ready for the reference rig."""
    pi = make_pi("pi4")
    pi.write("boot/firmware/config.txt", "core_freq_min=500\ndtoverlay=max98357a,no-sdmode\n")
    pi.turn_on_buses().reboot()
    log_in(monkeypatch, groups=[29, 986, 988, 989])
    return pi


def install(pi, rig):
    command = [sys.executable, ROOT / "systemd/install.py", "--root", pi.root, "--rig", rig]
    return subprocess.run(command, capture_output=True, text=True)


def log_in(monkeypatch, groups):
    monkeypatch.setenv("LOGNAME", "sam")
    monkeypatch.setattr("companion.appliance.doctor.system.os", SimpleNamespace(**vars(os) | {
        "geteuid": lambda: 1000, "getegid": lambda: 1000, "getgroups": lambda: groups,
    }))  # fmt: skip


@pytest.mark.parametrize("model", MODELS)
def test_a_fresh_pi_is_told_what_to_mend_and_the_installer_mends_it(make_pi, doctor, model, monkeypatch):
    pi = make_pi(model)
    log_in(monkeypatch, groups=[29, 986, 988, 989])
    fresh = doctor("reference")
    assert fresh.model.message == MODELS[model].name
    clock = {} if model == "pi5" else {"core-clock": "warn"}
    assert fresh.troubles == {"spi": "fail", "i2c": "fail", "sound": "fail"} | clock
    assert fresh.spi.fix == "sudo raspi-config nonint do_spi 0 && sudo reboot"
    assert fresh.i2c.fix == "sudo raspi-config nonint do_i2c 0 && sudo reboot"
    assert "dtoverlay=max98357a,no-sdmode" in fresh.sound.fix
    assert f"gpiochip{4 if model == 'pi5' else 0}" in fresh.pins.message

    install(pi, "reference").check_returncode()
    pi.reboot()
    mended = doctor("reference")
    assert (mended.status, mended.troubles) == (0, {})
    assert mended.checks == fresh.checks


@pytest.mark.parametrize(
    ("model", "line"), [("pi3", "core_freq=250"), ("pi4", "core_freq_min=500"), ("zero2w", "core_freq=250")]
)
def test_the_line_for_the_core_clock_mends_it(make_pi, doctor, model, line):
    pi = make_pi(model).turn_on_buses()
    pi.write("boot/firmware/config.txt", f"# {line}\n[pi5]\n{line}")
    printf = vars(doctor("starter"))["core-clock"].fix.partition(" | ")[0]
    assert line in printf
    with (pi.root / "boot/firmware/config.txt").open("a") as config:
        subprocess.run(printf, shell=True, stdout=config, check=True)
    assert "core-clock" not in doctor("starter").troubles


@pytest.mark.parametrize(
    ("model", "section"),
    [("Raspberry Pi 400 Rev 1.0", "pi4"), ("Raspberry Pi Compute Module 5", "pi5"), ("Raspberry Pi 3 Model B", "pi3")],
)
def test_related_models_share_their_boot_settings(model, section):
    assert generation_of(model).filters[0] == section


def test_off_a_pi_it_says_so(laptop, doctor, companion):
    simulated = doctor()
    assert (simulated.status, simulated.troubles) == (0, {})
    assert "not a Raspberry Pi" in simulated.model.message
    assert doctor("reference").troubles == {"model": "fail"}
    ran = companion("doctor", "--rig", "starter")
    assert ran.status == 1
    assert "to mend:  companion play --web --rig starter --simulated" in ran.out
    assert ran.out.endswith("The starter rig cannot work: see model.\n")


def test_a_pi_with_no_saved_rig_is_told_that_its_pins_are_unused(pi, doctor):
    found = doctor()
    assert found.troubles == {"rig": "warn"}
    assert 'rig = "starter"' in found.rig.fix


def test_a_stuck_button_is_named(pi, doctor):
    pi.low = {12, 4}
    found = doctor("reference")
    assert found.troubles == {"buttons": "fail"}
    assert found.buttons.message == "stuck down: seat3 (gpio12)"


@pytest.mark.parametrize(
    ("bits", "status", "mend"),
    [
        (0, "fail", "diametric"),
        (as5600.MAGNET_FOUND | as5600.MAGNET_WEAK, "warn", "nearer"),
        (as5600.MAGNET_FOUND | as5600.MAGNET_STRONG, "warn", "further"),
        (None, "fail", "SDA to pin 3"),
    ],
)
def test_the_magnet(pi, doctor, bits, status, mend):
    pi.magnet, pi.has_sensor = bits, bits is not None
    found = doctor("reference")
    assert found.troubles == {"magnet": status}
    assert mend in found.magnet.fix


def test_groups(pi, doctor, monkeypatch):
    log_in(monkeypatch, groups=[29, 988])
    assert doctor("reference").groups.fix == "sudo usermod -aG spi,gpio sam && exit"
    pi.write("etc/group", "spi:x:989:sam\ngpio:x:986:kim,sam\n")
    assert doctor("reference").groups.fix == "log out, and log in again"


def test_pins_that_something_else_holds(pi, doctor):
    pi.busy = {4}
    assert "reeds.reed1.pin (gpio4)" in doctor("reference").pins.message
    pi.busy = set(range(28))
    found = doctor("reference")
    assert (found.troubles, found.buttons.status) == ({"pins": "fail"}, "skip")
    assert "sudo systemctl stop companion" in found.pins.fix


@pytest.mark.parametrize(
    ("model", "rig", "check", "cause"),
    [
        ("pi4", 'pins.factory = "rpigpio"\nbuttons.ok = 23', None, None),
        ("pi5", 'pins.factory = "rpigpio"\nbuttons.ok = 23', "pins", "does not run on a Pi 5"),
        ("pi3", OLD_RIG.partition("lights")[0], "pins", "too slow for an optical spinner"),
        ("pi4", 'lights = { driver = "neopixel", pin = 18, count = 9 }', "lights", "needs root on GPIO 18"),
        ("pi4", 'lights = { driver = "neopixel", count = 400 }', "lights", "cannot send 400 pixels"),
    ],
)
def test_the_doctor_and_the_installer_agree_on_which_pi_a_library_suits(make_pi, doctor, model, rig, check, cause):
    pi = make_pi(model).turn_on_buses()
    pi.write("boot/firmware/config.txt", "force_turbo=1\n")
    pi.write("old.toml", rig)
    found = doctor(pi.root / "old.toml")
    installed = install(pi, pi.root / "old.toml")
    assert {name: status for name, status in found.troubles.items() if name != "groups"} == (
        {check: "fail"} if check else {}
    )
    assert installed.returncode == (2 if check else 0)
    if check:
        assert cause in vars(found)[check].message
        assert cause in installed.stderr
        assert vars(found)[check].fix in installed.stderr


def test_a_pi_5_with_an_old_kernel_has_no_pio_for_the_neopixel_library(make_pi, doctor):
    pi = make_pi("pi5")
    (pi.root / "dev/pio0").unlink()
    pi.write("rig.toml", 'lights = { driver = "neopixel", pin = 18, count = 9 }')
    assert "/dev/pio0" in doctor(pi.root / "rig.toml").lights.message


def test_touch_pads_and_plain_leds(pi, doctor):
    pi.write("rig.toml", 'buttons = { ok = { pin = 23, active = "high" }, undo = 26, power = 3 }\nleds.ok = 17')
    pi.low = {23}
    found = doctor(pi.root / "rig.toml")
    assert (found.troubles, found.leds.status, pi.outputs) == ({}, "ok", {})
    pi.low, pi.busy = {26}, {17}
    found = doctor(pi.root / "rig.toml")
    assert found.troubles == {"buttons": "fail", "leds": "fail"}
    assert found.buttons.message == "stuck down: ok (gpio23), undo (gpio26)"
    assert all(mend in found.buttons.fix for mend in ("a loose wire", 'give it `active = "high"`'))


def test_a_quiet_card_is_reported_and_not_changed(pi, doctor, monkeypatch):
    assert doctor("starter").level.message == "PCM at 0 dB"
    pi.write("card-level", "-2000 [77%] [-20.00dB] [on]\n")
    monkeypatch.setattr("hw.pi.owns_the_card", lambda: True)
    for _ in range(2):
        found = doctor("starter")
        assert (found.troubles, found.level.message) == ({"level": "warn"}, "PCM at -20 dB, which is quiet")


@pytest.mark.parametrize("mender", ["doctor", "installer"])
def test_the_headphone_socket_is_turned_on_outside_the_scope_of_the_screens_overlay(pi, doctor, mender):
    pi.write("boot/firmware/config.txt", "#dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n")
    pi.write("rig.toml", 'sound.output = "analogue"')
    pi.set_cards(HDMI)
    printf = doctor(pi.root / "rig.toml").sound.fix.partition(" | ")[0]
    if mender == "installer":
        install(pi, pi.root / "rig.toml").check_returncode()
    else:
        with (pi.root / "boot/firmware/config.txt").open("a") as config:
            subprocess.run(printf, shell=True, stdout=config, check=True)
    pi.reboot()
    assert doctor(pi.root / "rig.toml").troubles == {}


def test_the_serial_port_and_the_power(pi, doctor):
    pi.write("boot/firmware/config.txt", "core_freq_min=500\nenable_uart=1\n")
    pi.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    found = doctor("reference")
    assert found.troubles == {"serial": "fail", "power": "warn"}
    assert "reeds.reed2.pin (gpio15)" in found.serial.message
    assert doctor("starter").troubles == {"power": "warn"}


def test_an_amplifier_of_the_owners_that_shares_the_buttons_pins(pi, doctor):
    pi.write("boot/firmware/config.txt", "core_freq_min=500\ndtoverlay=hifiberry-dac\n")
    found = doctor("starter")
    assert (found.troubles, "pins 16 and 26" in found.amplifier.message) == ({"amplifier": "warn"}, True)


def test_a_gamepad_or_a_webcam_is_not_taken_for_a_speaker(pi, doctor, monkeypatch):
    aside = "(Controller, C920: a gamepad, camera or microphone is no speaker)"
    for cards, status, message in [
        ((), "fail", "there is no sound card"),
        ((HDMI,), "warn", "the only sound card is HDMI, which is silent without a screen"),
        ((HDMI, USB_SPEAKER), None, "the card UACDemoV10 opens"),
    ]:
        pi.set_cards(PAD, WEBCAM, *cards)
        found = doctor("starter")
        assert (found.troubles.get("sound"), found.sound.message) == (status, f"{message} {aside}")
    monkeypatch.setenv("ALSA_CARD", "Controller")
    assert doctor("starter").troubles == {"sound": "warn"}


def test_sound(pi, doctor, monkeypatch):
    pi.set_cards()
    assert doctor("starter").sound.message == "there is no sound card"
    pi.set_cards(HDMI)
    assert doctor("starter").troubles == {"sound": "warn"}
    monkeypatch.delenv("ALSA_CARD")
    pi.set_cards(HDMI, USB_SPEAKER)
    assert doctor("starter").sound.message == "the card UACDemoV10 opens"
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    assert doctor("starter").troubles == {"sound": "fail"}


def test_voices(laptop, doctor, companion_home, monkeypatch):
    assert "espeak-ng" in doctor().voice.message
    (companion_home / "config/settings.toml").write_text('voice = "piper"')
    assert "Piper" in doctor().voice.message
    monkeypatch.setenv("PATH", str(laptop))
    found = doctor()
    assert (found.status, found.voice.fix) == (0, "sudo apt install espeak-ng")


def test_storage(laptop, doctor, companion, companion_home, monkeypatch):
    data = companion_home / "data"
    companion("play", "lion-king", "--json", stdin="holder Red\n")
    assert "holds 1 game," in doctor().storage.message
    (data / "journal.sqlite3").write_bytes(b"garbled" * 1000)
    assert doctor().troubles == {"storage": "warn"}
    assert (data / "journal.sqlite3").read_bytes() == b"garbled" * 1000
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=4096))
    assert doctor().troubles == {"storage": "fail"}
    shutil.rmtree(data)
    data.write_text("a file")
    assert "is not a folder" in doctor().storage.message


def test_a_faulty_board_is_a_warning_and_a_faulty_rig_is_refused(laptop, doctor, companion, companion_home):
    (companion_home / "config/boards").mkdir()
    (companion_home / "config/boards/lion-king.toml").write_text("[pond]\ntabs = 0")
    assert "pond.tabs" in doctor().files.message
    (laptop / "rig.toml").write_text("[buttons]\nok = 5\nundo = 5")
    ran = companion("doctor", "--json", "--rig", laptop / "rig.toml")
    assert (ran.status, ran.out) == (2, "")
    assert "buttons.undo and buttons.ok" in ran.err


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("phrases/en/lion-king.toml", '[ask]\nskull.more = "{number} left."', "fail"),
        ("phrases/en/common/ours.toml", 'welcome = "Off we', "fail"),
        ("box.toml", "[lion-", "fail"),
        ("music/lion-king.toml", "[pond]\ntempo = 0", "warn"),
    ],
)
def test_it_fails_the_files_that_play_refuses(laptop, doctor, companion, companion_home, name, text, status):
    path = companion_home / "config" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    assert (doctor().files.status, str(path) in doctor().files.message) == (status, True)
    assert companion("play", "lion-king", "--json").status == (2 if status == "fail" else 0)
    assert "files" in companion("doctor").out.rpartition("\n\n")[2]


@pytest.mark.parametrize("settings", ["volume = ", 'rig = "lost"'])
def test_it_finishes_its_report_before_it_refuses_what_is_saved(laptop, doctor, companion, companion_home, settings):
    checks = doctor().checks
    (companion_home / "config/settings.toml").write_text(settings)
    ran = companion("doctor", "--json")
    assert [finding["check"] for finding in ran.objects] == checks
    assert (ran.status, ran.objects[1]["status"], ran.objects[1]["message"] in ran.err) == (2, "fail", True)


def test_a_pico_that_is_not_there(pi, doctor, tmp_path):
    rig = f'bridge.port = "{tmp_path / "unplugged"}"\nbuttons = {{ ok = 23, undo = "pico2" }}'
    (tmp_path / "both.toml").write_text(rig)
    pi.low = {23}
    found = doctor(tmp_path / "both.toml")
    assert found.troubles == {"bridge": "fail", "buttons": "fail"}
    assert "unplugged" in found.bridge.message


def test_the_parts_on_a_missing_pico_are_not_said_to_be_left_out(laptop, doctor, monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    found = doctor("pico")
    assert found.troubles == {"bridge": "fail"}
    assert found.buttons.message == found.magnet.message == "the Pico cannot be read"


def test_a_laptop_with_a_pico_needs_no_pi(laptop, doctor, tmp_path, monkeypatch):
    with closing(Pico(tmp_path / "flash")) as pico:
        monkeypatch.setattr("serial.tools.list_ports.comports", pico.comports)
        for patience in (
            "companion.appliance.doctor.parts._PATIENCE_SECONDS",
            "firmware_bridge.ports.PATIENCE_SECONDS",
            "firmware_bridge.link.SILENCE_SECONDS",
        ):
            monkeypatch.setattr(patience, 60)
        pico.drive(Pin(PICO, 9), False)
        pico.set_sensor(has_magnet=False)
        with pico.running():
            found = doctor("pico")
    assert (found.bridge.status, found.troubles) == ("ok", {"buttons": "fail", "magnet": "fail"})
    assert (found.buttons.message, "diametric" in found.magnet.fix) == ("stuck down: ok (pico9)", True)
