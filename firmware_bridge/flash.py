"""Putting the firmware on a Pico that has MicroPython, with mpremote."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from firmware_bridge import ports, protocol
from hw.devices import PartError

_PACKAGE = Path(__file__).parent
_MAIN = _PACKAGE / "firmware" / "main.py"
OLDEST_MICROPYTHON = (1, 23)
_GLANCE_SECONDS = 1.0
_RETURN_SECONDS = 15.0
_COPY_SECONDS = 120.0

# Runs on the Pico. Our old files go, so that none is left over, and somebody else's main.py is set aside.
_PREPARE = f"""
import os, sys
if sys.implementation.version[:2] < {OLDEST_MICROPYTHON}:
    raise SystemError('it needs MicroPython {".".join(map(str, OLDEST_MICROPYTHON))} or later')
def remove(path):
    if os.stat(path)[0] & 0x4000:
        for name in os.listdir(path):
            remove(path + '/' + name)
        os.rmdir(path)
    else:
        os.remove(path)
names = os.listdir()
if 'main.py' in names:
    with open('main.py', 'rb') as file:
        is_ours = b'from firmware_bridge.' in file.read(300)
    if not is_ours:
        number = 1
        while 'main-%d.py' % number in names:
            number += 1
        os.rename('main.py', 'main-%d.py' % number)
        print('KEPT main-%d.py' % number)
if 'firmware_bridge' in names:
    remove('firmware_bridge')
os.mkdir('firmware_bridge')
os.mkdir('firmware_bridge/firmware')
if 'hw' not in names:
    os.mkdir('hw')
if 'decoders' not in os.listdir('hw'):
    os.mkdir('hw/decoders')
"""


def files() -> dict[str, Path]:
    """Each file's path on the Pico. main.py is last, so that a first flash that is cut short starts nothing."""
    shared = [_PACKAGE / "__init__.py", _PACKAGE / "protocol.py", _PACKAGE.parent / "hw" / "decoders" / "angles.py"]
    sources = [*shared, *sorted(_MAIN.parent.glob("*.py"))]
    return {path.relative_to(_PACKAGE.parent).as_posix(): path for path in sources if path != _MAIN} | {
        "main.py": _MAIN
    }


def flash(named: str | None, tell: Callable[[str], object]) -> ports.Greeting:
    """Returns the new firmware's greeting. Raises `PartError`."""
    name = _choose_port(named)
    others = set(ports.find_ports()) - {name, str(Path(name).resolve())}
    if _reboot_firmware(name):
        name = _await_greeting(name, others).port
    tell(f"Copying the firmware to {name}.")
    copies = [word for target, path in files().items() for word in ("cp", str(path), f":{target}", "+")]
    printed = _mpremote(name, "exec", _PREPARE, "+", *copies, "reset")
    for line in printed.splitlines():
        if line.startswith("KEPT "):
            tell(f"The main.py that was on it is now {line.removeprefix('KEPT ')}.")
    greeting = _await_greeting(name, others)
    if greeting.version != protocol.VERSION:
        raise PartError(f"the Pico on {greeting.port} still runs its old firmware: see whether its boot.py starts that")
    return greeting


def _choose_port(named: str | None) -> str:
    names = ports.find_ports(named)
    if not names:
        raise PartError(ports.NOT_FOUND)
    if len(names) > 1:
        raise PartError(f"there are Picos on {' and '.join(names)}: choose one with --port")
    return names[0]


def _reboot_firmware(name: str) -> bool:
    """Our firmware ignores Ctrl-C once it has a rig, and its watchdog would cut the copying short."""
    with closing(ports.Port(name)) as port:
        if ports.greet(port, _GLANCE_SECONDS) is None:
            return False
        with suppress(PartError):
            port.write(protocol.encode(protocol.REBOOT))
        return True


def _await_greeting(name: str, others: set[str]) -> ports.Greeting:
    """After a reset the Pico leaves USB, and may come back under any name but those of the other Picos."""
    deadline = time.monotonic() + _RETURN_SECONDS
    while time.monotonic() < deadline:
        for candidate in dict.fromkeys([name, *sorted(set(ports.find_ports()) - others)]):
            with suppress(PartError), closing(ports.Port(candidate)) as port:
                if greeting := ports.greet(port, _GLANCE_SECONDS):
                    return greeting
        time.sleep(ports.WAIT_SECONDS)
    raise PartError(f"the Pico on {name} did not come back from its reset: unplug it, plug it in and {ports.FLASH}")


def _mpremote(name: str, *words: str) -> str:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{name}", *words]
    try:
        ran = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=_COPY_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise PartError(f"mpremote got no answer from {name}: unplug the Pico, plug it in and {ports.FLASH}") from error
    if ran.returncode:
        last = (ran.stderr.strip() or ran.stdout.strip() or "no reason given").splitlines()[-1]
        raise PartError(f"mpremote could not copy the firmware to {name} ({last[:200]})")
    return ran.stdout
