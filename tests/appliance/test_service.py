"""The unit, and `companion serve` as systemd would run it."""

import configparser
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from companion.appliance.systemd import SWITCH_OFF_VARIABLE, Systemd
from companion.base.lock import locked
from companion.cli import build_parser
from hw.drivers import power_key
from hw.loop import SimulatedLoop
from tests.appliance.conftest import PATIENCE_SECONDS
from tests.appliance.fake_pi import frames
from tests.support import ROOT

UNITS = ROOT / "systemd"
PROGRAM = "/opt/companion/venv/bin/companion"


def lines_of(unit, key):
    return re.findall(rf"^{key}=(.*)", (UNITS / unit).read_text(), re.MULTILINE)


@pytest.fixture
def manager():
    """The socket on which systemd would listen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listening:
        listening.bind("")
        listening.settimeout(PATIENCE_SECONDS)
        yield listening


def address(manager):
    return "@" + manager.getsockname()[1:].decode()


def unread(manager):
    manager.setblocking(False)
    messages = []
    while True:
        try:
            messages.append(manager.recv(100))
        except BlockingIOError:
            return messages


def test_the_units_pass_systemds_own_check(tmp_path):
    for name in ("companion.service", "companion-off.path", "companion-off.service"):
        (tmp_path / name).write_text((UNITS / name).read_text().replace(PROGRAM, sys.executable))
    command = ["systemd-analyze", "verify", "--recursive-errors=no", *tmp_path.glob("companion*")]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, "companion" in ran.stderr) == (0, False), ran.stderr


def test_its_exposure_is_low():
    command = ["systemd-analyze", "security", "--offline=true", UNITS / "companion.service"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"Overall exposure level for companion.service: ([\d.]+)", report)[1]) <= 4.0


def test_the_unit_agrees_with_the_program():
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(UNITS / "companion.service")
    service = unit["Service"]
    assert (service["Type"], service["User"], service["Restart"]) == ("notify", "companion", "always")
    program, *words = shlex.split(service["ExecStart"].replace("$COMPANION_FLAGS", "--lan"))
    assert (program, build_parser("serve").parse_args(words).lan) == (PROGRAM, True)
    environment = dict(line.split("=", 1) for line in lines_of("companion.service", "Environment"))
    assert [environment[SWITCH_OFF_VARIABLE]] == lines_of("companion-off.path", "PathExists")
    assert environment[SWITCH_OFF_VARIABLE].startswith(f"/run/{service['RuntimeDirectory']}/")
    assert lines_of("companion-off.path", "Unit") == []
    assert [line.split()[:3] for line in lines_of("companion-off.service", "ExecStart")] == [
        ["/bin/rm", "-f", environment[SWITCH_OFF_VARIABLE]],
        ["/bin/systemctl", "poweroff", "--check-inhibitors=no"],
    ]
    wrapper = (UNITS / "companion.sh").read_text()
    assert all(f"{key}={environment[key]} " in wrapper for key in ("COMPANION_CONFIG_DIR", "COMPANION_DATA_DIR"))
    joined = re.findall(r"^m companion (\w+)", (UNITS / "companion.sysusers").read_text(), re.MULTILINE)
    assert joined == service["SupplementaryGroups"].split()


def test_the_unit_waits_for_the_devices_that_it_allows():
    """systemd silently drops a class whose driver is not loaded yet, and the pixels are opened only once."""
    drivers = {"char-spi": "spidev", "char-i2c": "i2c_dev", "char-alsa": "snd", "char-ttyACM": "cdc_acm"}
    drivers |= {"/dev/gpiomem": "raspberrypi_gpiomem", "/dev/pio0": "rp1_pio"}
    built_in = {"char-gpiochip", "char-input"}
    allowed = {line.split()[0] for line in lines_of("companion.service", "DeviceAllow")} - built_in
    for key in ("Wants", "After"):
        units = set(" ".join(lines_of("companion.service", key)).split())
        assert {f"modprobe@{drivers[kind]}.service" for kind in allowed} <= units
    assert "udevadm settle" in lines_of("companion.service", "ExecStartPre")[0]


def test_the_loop_feeds_the_watchdog_well_inside_its_time(manager, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", address(manager))
    monkeypatch.setenv("WATCHDOG_USEC", "60000000")
    loop = SimulatedLoop()
    Systemd(loop).ready()
    loop.advance(61)
    assert unread(manager) == [b"READY=1", *[b"WATCHDOG=1"] * 4]
    assert "NOTIFY_SOCKET" not in os.environ


def test_it_is_ready_plays_and_stops_with_the_lights_off(on_a_pi, manager, companion):
    companion("play", "lion-king", "--players", "Ada,Ben", "--json")
    service = on_a_pi("serve", "--rig", "reference", NOTIFY_SOCKET=address(manager))
    assert manager.recv(100) == b"READY=1"
    service.hear("Welcome back to The Lion King")
    service.press(6, until="Ben")
    assert any(map(any, frames(service.root)[-1]))
    assert service.finish(signal.SIGTERM) == 0
    assert unread(manager) == [b"STOPPING=1"]
    assert set(frames(service.root)[-1]) == {(0, 0, 0)}
    assert not [line for line in service.heard if line.startswith(("companion:", "Traceback"))]
    assert companion("export").out.endswith("holder Ben\n")


def test_a_table_that_hangs_stops_feeding_the_watchdog(on_a_pi, manager):
    service = on_a_pi("serve", "--rig", "starter", "--no-sound", NOTIFY_SOCKET=address(manager), WATCHDOG_USEC="90000")
    assert [manager.recv(100) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
    service.send("hang")
    service.hear("hung")
    unread(manager)
    time.sleep(0.3)
    assert unread(manager) == []


def test_without_the_unit_switching_off_only_stops_the_program(on_a_pi):
    service = on_a_pi("serve", "--rig", "starter", "--no-sound")
    service.hear("Hello!")
    service.press(16, until="Shall I stop?")
    # The tick acts on release, and not if it comes hard on another.
    service.send("gpio 23 0\nwait 0.05\ngpio 23 1\nwait 1.6\n" * 2 + "wait 0")
    service.hear("Goodbye!")
    assert service.finish() == 0


def test_the_pi_5s_own_key_says_goodbye_and_asks_to_be_switched_off(on_a_pi, tmp_path):
    key, request = tmp_path / "pi" / power_key.DEVICE, tmp_path / "switch-off"
    key.parent.mkdir(parents=True)
    os.mkfifo(key)
    with key.open("r+b", buffering=0) as kernel:
        service = on_a_pi("serve", "--rig", "starter", "--no-sound", **{SWITCH_OFF_VARIABLE: str(request)})
        service.hear("Hello!")
        kernel.write(power_key.EVENT.pack(0, 0, power_key.EV_KEY, power_key.KEY_POWER, 1))
        service.hear("Goodbye!")
        service.wait_until(request.exists)
        assert service.finish(signal.SIGTERM) == 0


def test_it_serves_the_page_and_plays_on_if_the_port_is_taken(on_a_pi):
    service = on_a_pi("serve", "--rig", "starter", "--no-sound", "--web", "--port", 0)
    port = int(re.search(r":(\d+)", service.hear("http://"))[1])
    service.hear("Hello!")
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as browser:
        browser.request("GET", "/")
        assert browser.getresponse().status == 200
    assert service.finish(signal.SIGTERM) == 0
    with socket.create_server(("127.0.0.1", 0)) as taken:
        service = on_a_pi("serve", "--rig", "starter", "--no-sound", "--web", "--port", taken.getsockname()[1])
        service.hear("We can play with the buttons.")


def test_a_second_companion_is_refused(on_a_pi, companion):
    on_a_pi("serve", "--rig", "starter", "--no-sound").hear("Hello!")
    ran = companion("serve", "--simulated")
    assert (ran.status, "another companion" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("words", "state", "pauses"),
    [
        (["hw", "test"], "active", True),
        (["doctor"], "activating", True),
        (["doctor"], "inactive", False),
        (["export"], "active", False),
        (["restore", "-"], "active", True),
        (["games", "remove", "2"], "active", True),
        (["names", "rename", "Adda", "Ada"], "active", True),
        (["games"], "active", False),
        (["play", "--help"], "active", False),
    ],
)
def test_the_installed_command_borrows_the_pins_from_the_service(tmp_path, words, state, pauses):
    tools = tmp_path / "bin"
    tools.mkdir()
    scripts = {
        "systemctl": f'[ "$1" = show ] && echo A=b ALSA_CARD=Device || echo {state}',
        "id": "echo 0",
        "sudo": 'echo "$*"; [ "$1" = systemctl ] || exit 7',
    }
    for name, script in scripts.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    command = [shutil.which("sh"), UNITS / "companion.sh", *words]
    ran = subprocess.run(command, env={"PATH": str(tools)}, capture_output=True, text=True)
    calls = ran.stdout.splitlines()
    if pauses:
        assert (calls.pop(0), calls.pop()) == (
            "systemctl stop companion.service",
            "systemctl start --no-block companion.service",
        )
    (call,) = calls
    assert call.startswith("-u companion env ALSA_CARD=Device ")
    assert (call.endswith(" ".join([PROGRAM, *words])), ran.returncode) == (True, 7)


@pytest.mark.parametrize("is_unsaved", [False, True])
@pytest.mark.parametrize("word", ["doctor", "restore", "play"])
def test_the_installed_command_never_stops_a_service_that_has_unsaved_moves(tmp_path, word, is_unsaved):
    for name, script in {"systemctl": "echo active", "id": "echo 0", "sudo": 'echo "$*"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    script = (UNITS / "companion.sh").read_text().replace("/var/lib/companion", str(tmp_path))
    with locked(tmp_path / "data") as say_unsaved:
        say_unsaved(is_unsaved)
        path = {"PATH": f"{tmp_path}:{os.defpath}"}
        ran = subprocess.run(["sh", "-c", script, "sh", word], env=path, capture_output=True, text=True)
    assert ("systemctl stop" in ran.stdout, "cannot save" in ran.stderr) == (not is_unsaved, is_unsaved)
    assert (PROGRAM in ran.stdout) == (ran.returncode == 0) == (word == "doctor" or not is_unsaved)


def test_the_service_comes_back_though_sudo_has_timed_out_meanwhile(tmp_path):
    scripts = {
        "id": 'echo "${USER_ID:-1000}"',
        "systemctl": 'case $1 in is-active) echo active ;; stop | start) echo "$1" ;; esac',
        "sudo": f"""[ "$(id)" != 0 ] && [ -e {tmp_path}/timed-out ] && exit 1
            [ "$1" = -u ] && exec touch {tmp_path}/timed-out
            USER_ID=0 exec "$@" """,
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.defpath}"}
    ran = subprocess.run([UNITS / "companion.sh", "hw", "test"], env=path, capture_output=True, text=True)
    assert (ran.stdout.split(), (tmp_path / "timed-out").exists()) == (["stop", "start"], True)
