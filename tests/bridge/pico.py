"""A Pico on the bench: the firmware in real MicroPython on one pty, a cable, and the host's port on another.

Its time passes only in `run`, so nothing depends on the speed of this machine.
"""

import json
import os
import select
import shutil
import subprocess
import sys
import termios
import threading
import tty
from contextlib import contextmanager, suppress
from pathlib import Path

from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge import flash
from hw.rig import MATRIX, PICO

BOARD = Path(__file__).parent / "board"
RESET_SECONDS = 0.3
"""How long a Pico is off USB when it resets."""
_HANG_SECONDS = 120
# A Pico has about 230 kB free, and its words are half the size of ours.
_HEAP = "320K"


def micropython():
    path = shutil.which("micropython", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    assert path, "MicroPython is not on the PATH: run `sh tests/tools/micropython.sh`, or `make test`"
    return path


def _open_pty():
    near, far = os.openpty()
    tty.setraw(far)
    os.set_blocking(near, False)
    return near, far


def _drain(fd):
    data = b""
    with suppress(BlockingIOError):
        while True:
            data += os.read(fd, 4096)
    return data


def _deliver(data, near, far):
    if data:
        with suppress(BlockingIOError):
            os.write(near, data)
        # The kernel hands the bytes across later, unless somebody asks for them.
        select.select([far], [], [], 0)


class Pico:
    def __init__(self, folder, *, has_firmware=True):
        self.folder = folder
        self.rig = None
        """Needed only to work the matrix."""
        self.to_host = self.to_pico = lambda data: data
        """What the cable does to the bytes."""
        self.port = None
        self.usb_id = (0x2E8A, 0x0005)
        self.resets = 0
        self.seen = {}
        self._wires, self._changes = {}, []
        self._process = self._usb = self._back_in = None
        self._old_ports = []
        self._owed = 0.0
        folder.mkdir()
        for target, source in flash.files().items() if has_firmware else ():
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, folder / target)
        self.plug_in()

    def comports(self):
        """What the USB bus would list."""
        if (name := self.port) is None:
            return []
        port = ListPortInfo(name, skip_link_detection=True)
        port.vid, port.pid = self.usb_id
        return [port]

    def plug_in(self):
        """Always under a new name."""
        if self._process is None:
            self._power_up()
        self._usb = _open_pty()
        self.port = os.ttyname(self._usb[1])

    def unplug(self, *, has_own_supply=False):
        if self._usb:
            os.close(self._usb[0])
            self._old_ports.append(self._usb[1])
        self.port = self._usb = None
        if not has_own_supply:
            self._power_down()

    def reset(self):
        self.resets += 1
        self._wires.pop(("sensor", "hangs"), None)
        self.unplug()
        self._back_in = RESET_SECONDS

    def close(self):
        self.unplug()
        for fd in self._old_ports:
            os.close(fd)

    def drive(self, pin, high):
        if pin.host == MATRIX:
            self._change("crossing", tuple(line.number for line in self.rig.matrix.crossing(pin)), high)
        elif pin.host == PICO:
            self._change("pin", pin.number, high)

    def point_arrow(self, raw):
        self._change("sensor", "raw", raw)

    def set_sensor(self, **state):
        for what, value in state.items():
            self._change("sensor", what, value)

    def block_output(self, is_blocked):
        """As when the host's buffers are full: a write would now wait for ever."""
        termios.tcflow(self._console[1], termios.TCOOFF if is_blocked else termios.TCOON)

    @property
    def has_changes(self):
        return bool(self._changes)

    @property
    def pixels(self):
        """The bytes on the wire, in threes."""
        data = bytes.fromhex(self.seen.get("pixels", ""))
        return list(zip(data[::3], data[1::3], data[2::3], strict=True))

    def run(self, seconds):
        if self._back_in is not None:
            self._back_in -= seconds
            if self._back_in <= 0:
                self._back_in = None
                self.plug_in()
        changes, self._changes = self._changes, []
        if self._process is None:
            return
        sent = self.to_pico(_drain(self._usb[0])) if self._usb else b""
        if b"\x03" in sent and self.seen["is_interruptible"]:
            sent = sent.rpartition(b"\x03")[2]
            changes.append(("ctrl-c", None, None))
        _deliver(sent, *self._console)
        self._owed += seconds * 1e6
        microseconds, self._owed = divmod(self._owed, 1)
        self._orders.write(json.dumps([int(microseconds), changes]).encode() + b"\n")
        is_running = self._await_reply()
        answer = _drain(self._console[0])
        if self._usb:
            _deliver(self.to_host(answer), *self._usb)
        if not is_running:
            assert self._process.wait() == 0, self._process.stderr.read()
            self.reset()

    @contextmanager
    def running(self, hands=()):
        """Keep it going on a thread, at no more than real speed. It carries out any gesture added to `hands`."""
        stop, errors = threading.Event(), []

        def keep_going():
            pause = 0
            try:
                while not stop.wait(0.004):
                    while hands and pause <= 0:
                        pause = next(hands[0], None) or (hands.pop(0) and 0)
                    pause -= 0.004 if pause > 0 else 0
                    self.run(0.004)
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=keep_going)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
        assert errors == []

    def _change(self, kind, what, value):
        if self._wires.get((kind, what)) != value:
            self._wires[kind, what] = value
            self._changes.append((kind, what, value))

    def _power_up(self):
        self._console = _open_pty()
        (orders, to_orders), (from_replies, replies) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(
            [micropython(), "-X", f"heapsize={_HEAP}", BOARD / "power_up.py", str(orders), str(replies)],
            stdin=self._console[1],
            stdout=self._console[1],
            stderr=subprocess.PIPE,
            pass_fds=(orders, replies),
            cwd=self.folder,
            env=os.environ | {"MICROPYPATH": f"{BOARD}:{self.folder}"},
        )
        os.close(orders)
        os.close(replies)
        self._orders, self._replies = os.fdopen(to_orders, "wb", buffering=0), os.fdopen(from_replies, "rb")
        self._changes = [(kind, what, value) for (kind, what), value in self._wires.items()]
        assert self._await_reply(), self._process.stderr.read()

    def _await_reply(self):
        assert select.select([self._replies], [], [], _HANG_SECONDS)[0], "the firmware is blocked"
        if line := self._replies.readline():
            self.seen = json.loads(line)
            assert "crash" not in self.seen, self.seen["crash"]
        return bool(line)

    def _power_down(self):
        if process := self._process:
            self._process, self.seen = None, {}
            process.kill()
            process.wait()
            for file in (process.stderr, self._orders, self._replies):
                file.close()
            for fd in self._console:
                os.close(fd)
