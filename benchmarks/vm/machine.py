"""One boot of the machine, from power on to the cut: its USB keyboard, its speaker, its log and a root shell."""

import json
import re
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

from benchmarks.vm.image import Image

PATIENCE_SECONDS = 600.0
"""Software emulation on a busy machine is very slow."""
SOUND_RATE = 48_000
_QEMU = ("qemu-system-x86_64", "-nodefaults", "-display", "none", "-no-reboot", "-smp", "1", "-m", "1024")
_KVM, _EMULATED = ("-accel", "kvm", "-cpu", "host"), ("-accel", "tcg", "-cpu", "Nehalem")
# With libraries at fixed addresses, the emulator translates each once, and not once for every process.
_SPEEDY = "norandmaps mitigations=off cryptomgr.notests=1 audit=0 apparmor=0 init_on_alloc=0 udev.children_max=2"
_PATIENT = f"systemd.default_device_timeout_sec={PATIENCE_SECONDS:.0f}"
_KERNEL_FLAGS = f"root=/dev/vda ro console=ttyS0 quiet panic=-1 systemd.log_level=notice {_SPEEDY} {_PATIENT}"
_NOT_SPOKEN = ("companion: ", "The table is at", "ALSA lib")
_LOGGED = re.compile(r"companion\[\d+\]: (.*)")


class Failure(Exception):
    """The box did not do what it should."""


def processor(image: Image) -> tuple[str, ...]:
    """Inside another virtual machine, KVM may open and yet be far slower than emulation. So it must boot a kernel."""
    with suppress(subprocess.TimeoutExpired):
        boot = (*_QEMU, *_KVM, "-kernel", str(image.kernel), "-append", "panic=-1")
        if subprocess.run(boot, stdin=subprocess.DEVNULL, capture_output=True, timeout=8).returncode == 0:
            return _KVM
    return _EMULATED


class Machine:
    """Leaving the `with` cuts the power. What the guest's kernel had not written to the card is lost."""

    def __init__(self, image: Image, card: Path, cpu: tuple[str, ...]) -> None:
        self.said: SimpleQueue[str] = SimpleQueue()
        self.warnings: list[str] = []
        self.sound = image.folder / "speaker.wav"
        self.began = time.monotonic()
        self._log = image.folder / "console.log"
        self._shell_lines: SimpleQueue[str] = SimpleQueue()
        self._has_shell = False
        self._opened = ExitStack()
        folder = Path(self._opened.enter_context(tempfile.TemporaryDirectory()))
        servers = {name: self._opened.enter_context(socket.socket(socket.AF_UNIX)) for name in ("log", "shell", "qmp")}
        for name, server in servers.items():
            server.bind(str(folder / name))
            server.listen()
            server.settimeout(60)
        options = {
            "-machine": "pc,i8042=off,vmport=off",
            "-kernel": image.kernel,
            "-initrd": image.initrd,
            "-append": _KERNEL_FLAGS,
            "-qmp": f"unix:{folder}/qmp",
            "-audiodev": f"wav,id=speaker,path={self.sound},out.frequency={SOUND_RATE}",
        }
        command = [*_QEMU, *cpu, *(str(word) for option in options.items() for word in option)]
        for name in ("log", "shell"):
            command += ["-serial", f"unix:{folder}/{name}"]
        for drive in (
            f"file={card},cache=unsafe",
            f"file={image.boot},cache=unsafe",
            f"file={image.parcel},readonly=on",
        ):
            command += ["-drive", f"{drive},format=raw,if=virtio"]
        for device in ("qemu-xhci", "usb-kbd,id=keyboard", "usb-audio,audiodev=speaker,buffer=49152"):
            command += ["-device", device]
        complaints = self._opened.enter_context((image.folder / "qemu.log").open("w"))
        self._qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=complaints)
        self._opened.callback(self.cut)
        log, self._shell, qmp = (self._opened.enter_context(server.accept()[0]) for server in servers.values())
        self._listener = self._follow(log, self._hear)
        self._follow(self._shell, self._shell_lines.put)
        self._qmp, self._replies = qmp, self._opened.enter_context(qmp.makefile())
        self._ask("qmp_capabilities")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def cut(self) -> None:
        """Afterwards `said` holds all that got out."""
        self._qemu.kill()
        self._qemu.wait()
        with suppress(AttributeError):
            self._listener.join()

    def has_halted(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            return self._qemu.wait(seconds) == 0
        return False

    def tap(self, key: str) -> None:
        """By QEMU's name for it. The guest's clock times the release, so a stalled host makes no hold."""
        self._ask("send-key", keys=[{"type": "qcode", "data": key}], **{"hold-time": 80})

    def set_key(self, key: str, *, is_down: bool) -> None:
        event = {"type": "key", "data": {"down": is_down, "key": {"type": "qcode", "data": key}}}
        self._ask("input-send-event", events=[event])

    def unplug_keyboard(self) -> None:
        self._ask("device_del", id="keyboard")

    def plug_keyboard(self, port: int) -> None:
        self._ask("device_add", driver="usb-kbd", id="keyboard", port=str(port))

    def start(self, command: str) -> None:
        """Begin a command as root. `output` follows it."""
        while not self._has_shell:
            self._has_shell = self._shell_line(PATIENCE_SECONDS) == "shell ready"
        self._shell.sendall(f"( {command}\n) </dev/null 2>&1; printf '\\nstatus %s\\n' $?\n".encode())

    def output(self, until: str = r"^status \d+$", seconds: float = PATIENCE_SECONDS) -> list[str]:
        """The lines up to one that matches, or to the end of the command."""
        lines = [self._shell_line(seconds)]
        while not re.search(rf"{until}|^status \d+$", lines[-1]):
            lines.append(self._shell_line(seconds))
        return lines

    def run(self, command: str, seconds: float = PATIENCE_SECONDS) -> str:
        self.start(command)
        *lines, status = self.output(seconds=seconds)
        if status != "status 0":
            raise Failure(f"`{command}` ended with {status}:\n" + "\n".join(lines[-30:]))
        return "\n".join(lines).strip()

    def _shell_line(self, seconds: float) -> str:
        try:
            return self._shell_lines.get(timeout=seconds)
        except Empty:
            raise Failure(f"the shell said nothing for {seconds:.0f} s") from None

    def _hear(self, line: str) -> None:
        if found := _LOGGED.search(line):
            (self.warnings.append if found[1].startswith(_NOT_SPOKEN) else self.said.put)(found[1])

    def _follow(self, line: socket.socket, take: Callable[[str], None]) -> threading.Thread:
        def follow() -> None:
            with suppress(OSError), line.makefile(errors="replace") as lines, self._log.open("a", buffering=1) as log:
                for text in lines:
                    log.write(text)
                    take(text.rstrip())

        thread = threading.Thread(target=follow, daemon=True)
        thread.start()
        return thread

    def _ask(self, command: str, **arguments: Any) -> None:
        self._qmp.sendall(json.dumps({"execute": command, "arguments": arguments}).encode())
        for reply in map(json.loads, self._replies):
            if "error" in reply:
                raise Failure(f"QEMU refused {command}: {reply['error']['desc']}")
            if "return" in reply:
                return
        raise Failure("QEMU has stopped")
