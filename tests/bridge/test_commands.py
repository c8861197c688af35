"""The commands, on their real threads and clocks, against a Pico that runs beside them."""

import errno
import json
import os
import subprocess
import sys
import termios
import threading
import time
from contextlib import closing

import pytest
import serial

from firmware_bridge import flash, ports, protocol
from firmware_bridge.backend import BridgeBackend
from hw.decoders.panel import Panel
from hw.devices import PartError
from hw.gestures import Hands
from hw.loop import Loop
from tests.bridge.desk import Desk, rig_from


@pytest.fixture
def patient(monkeypatch):
    """The bench's Pico is only as quick as this machine."""
    monkeypatch.setattr(ports, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(flash, "_GLANCE_SECONDS", 60)
    monkeypatch.setattr(flash, "_RETURN_SECONDS", 120)


def eventually(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def files_on(pico):
    return {path.relative_to(pico.folder).as_posix(): path.read_bytes() for path in pico.folder.rglob("*.py")}


def test_flash_replaces_a_running_firmware_of_another_version(pico, open_desk, companion, patient):
    desk = open_desk()
    desk.is_host_awake, pico.to_pico = False, lambda data: b""
    desk.bridge.close()
    pico.run(0.1)
    pico.to_pico = lambda data: data
    assert not pico.seen["is_interruptible"]
    theirs = pico.folder / "firmware_bridge" / "protocol.py"
    theirs.write_text(theirs.read_text().replace(f"VERSION = {protocol.VERSION}", "VERSION = 99"))
    (pico.folder / "firmware_bridge" / "left_over.py").write_text("")
    with pico.running():
        ran = companion("bridge", "flash")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.endswith(f"The Pico on {pico.port} is ready, and speaks protocol {protocol.VERSION}.\n")
    assert files_on(pico) == {target: source.read_bytes() for target, source in flash.files().items()}
    assert pico.resets == 2


def test_flash_keeps_somebody_elses_program_and_the_rig_then_works(new_pico, opened, companion, monkeypatch):
    monkeypatch.setattr(flash, "_RETURN_SECONDS", 120)
    bystander, pico = new_pico(), new_pico(has_firmware=False)
    blink = b"import time\nwhile True:\n    time.sleep_ms(100)\n"
    (pico.folder / "main.py").write_bytes(blink)
    with pico.running():
        ran = companion("bridge", "flash", "--port", pico.port)
    assert (ran.status, ran.err) == (0, "")
    assert "is now main-1.py" in ran.out
    assert files_on(pico)["main-1.py"] == blink
    bystander.unplug()
    desk = Desk(pico, "pico", opened)
    desk.press("ok")
    assert desk.events == [("ok", "press")]


def test_flash_says_what_is_wrong(new_pico, companion, tmp_path):
    def refusal(*words):
        ran = companion("bridge", "flash", *words)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
        return ran.err

    assert "no Pico is on USB" in refusal()
    one, two = new_pico(), new_pico()
    assert "choose one with --port" in refusal()
    with closing(ports.Port(one.port)):
        assert "another program is using" in refusal("--port", one.port)
    two.unplug()
    assert "No such file" in refusal("--port", tmp_path / "ttyACM9")
    (tmp_path / "notes").write_text("")
    assert "it is not a serial port" in refusal("--port", tmp_path / "notes")


def test_a_pico_is_found_by_its_usb_id_and_greeted(new_pico, patient, monkeypatch):
    with pytest.raises(PartError, match="no Pico is on USB"):
        ports.find_pico()
    pico = new_pico()
    with pico.running():
        assert ports.find_pico() == (pico.port, protocol.VERSION)
        monkeypatch.setattr(protocol, "VERSION", 3)
        with pytest.raises(PartError, match=r"speaks protocol 2, .* run `companion bridge flash`"):
            ports.find_pico()
    pico.usb_id = (0x2E8A, 0x000A)
    assert ports.find_ports() == []


@pytest.mark.parametrize("error", [OSError(errno.EIO, "gone"), serial.SerialException(), termios.error(5, "gone")])
def test_each_way_that_pyserial_reports_unplugging_is_the_same_fault(pico, monkeypatch, error):
    def fail(*_):
        raise error

    with closing(ports.Port(pico.port)) as port:
        monkeypatch.setattr(serial.Serial, "read", fail)
        with pytest.raises(PartError, match="has gone"):
            port.read()


def test_writing_to_a_pico_that_takes_nothing_does_not_hang(pico):
    with closing(ports.Port(pico.port)) as port:
        for _ in range(5):
            port.write(bytes(100_000))
        assert port.read() == []


def test_the_links_thread_carries_presses_and_lights_across_an_unplugging(pico, patient):
    class Listener:
        def control(self, event):
            heard.append(event[:2])

        def health(self, part, fault):
            faults.append(fault)

    heard, faults, gestures, loop = [], [], [], Loop()
    rig = pico.rig = rig_from("pico")
    hands, thread = Hands(rig, pico), threading.Thread(target=loop.run)

    def replug():
        pico.reset()
        yield 0.01

    with pico.running(gestures), closing(BridgeBackend(loop)) as bridge:
        bridge.watch(rig, Panel(rig, loop, Listener()))
        thread.start()
        try:
            bridge.open_strip(rig.lights).show([(1, 2, 3)] * 30)
            gestures.append(hands.press("a"))
            eventually(lambda: len(heard) == 2 and pico.pixels == [(2, 1, 3)] * 30)
            gestures.append(replug())
            eventually(lambda: pico.resets and faults[-1:] == [None] and pico.pixels == [(2, 1, 3)] * 30)
            gestures.append(hands.press("b"))
            eventually(lambda: len(heard) == 4)
        finally:
            loop.stop()
            thread.join()
    assert heard == [("a", "press"), ("a", "release"), ("b", "press"), ("b", "release")]
    assert "bridge" not in [thread.name for thread in threading.enumerate()]


def test_play_takes_a_move_from_the_pico_and_leaves_it_dark(pico, tmp_path):
    rig_file, gestures = tmp_path / "mine.toml", []
    rig_file.write_text(
        f'buttons.seat2 = "pico3"\nlights = {{ pin = "pico22", count = 4 }}\nbridge.port = "{pico.port}"'
    )
    patiently = (
        "from firmware_bridge import link, ports; ports.PATIENCE_SECONDS = link.SILENCE_SECONDS = 60; "
        "import companion.__main__"
    )
    command = [
        sys.executable,
        "-c",
        patiently,
        "play",
        "lion-king",
        "--players",
        "Ada,Ben",
        "--json",
        "--rig",
        rig_file,
    ]
    with pico.running(gestures):
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            assert json.loads(game.stdout.readline())["asks"] == "holder"
            eventually(lambda: any(map(any, pico.pixels)))
            gestures.append(Hands(rig_from(str(rig_file)), pico).press("seat2"))
            assert json.loads(game.stdout.readline())["mufasa"] == {"Ada": 0, "Ben": 1}
        eventually(lambda: pico.seen["is_interruptible"])
    assert game.returncode == 0
    assert pico.pixels == [(0, 0, 0)] * 4


def test_a_rig_without_a_pico_never_imports_pyserial():
    script = (
        "import sys; from companion.station import rigging; from companion.cli import build_parser; "
        "from companion.store.rigs import load_rig; from hw.loop import Loop; "
        "build_parser(); rigging.real_backends(Loop(), load_rig('reference')); "
        "print([name for name in ('serial', 'firmware_bridge') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True, env=os.environ) == "[]\n"
