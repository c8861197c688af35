"""The Pi extra on arm64: Debian's own Python and compiler, run by qemu-user as a Cortex-A53."""

import json
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.vm.image import CHECKOUT, fetching, pack_source, run
from benchmarks.vm.machine import Failure

_PACKAGES = "python3,python3-venv,python3-dev,gcc,libc6-dev,dash,coreutils,base-files"
_LIBRARIES = "import platform, lgpio, gpiod, evdev, pygame.mixer, gpiozero.pins.lgpio, hw.usb.hub"
_EXAMPLE = "tests/examples/lion-king-four"
_REGISTERED = Path("/proc/sys/fs/binfmt_misc/qemu-aarch64")
# Linux 6.7 lets a namespace have emulators of its own, so the host's list stays as it is.
_REGISTER = (
    "mount -t binfmt_misc none /proc/sys/fs/binfmt_misc && "
    'grep ^: /usr/lib/binfmt.d/qemu-aarch64.conf > /proc/sys/fs/binfmt_misc/register && exec "$@"'
)


def try_arm(folder: Path, release: str) -> Iterator[str]:
    """Yields what it has shown."""
    root = folder / f"arm64-{release}"

    def inside(*command: str) -> str:
        emulating = () if _REGISTERED.exists() else ("unshare", "-Urm", "sh", "-c", _REGISTER, "sh")
        settings = ("QEMU_CPU=cortex-a53", "PYGAME_HIDE_SUPPORT_PROMPT=1", *fetching(root))
        return run(*emulating, "chroot", root, "/usr/bin/env", "-i", *settings, *command)

    if not (root / "venv/bin/pip").exists():
        shutil.rmtree(root, ignore_errors=True)
        run("mmdebstrap", "--variant=extract", "--architectures=arm64", f"--include={_PACKAGES}", release, root)
        for name in ("bin", "lib"):
            if not (root / name).exists():
                (root / name).symlink_to(f"usr/{name}")
        inside("python3", "-m", "venv", "/venv")
    shutil.rmtree(root / "source", ignore_errors=True)
    pack_source(root / "source.tar")
    with tarfile.open(root / "source.tar") as source:
        source.extractall(root / "source", filter="data")
    inside("/venv/bin/pip", "install", "-q", "--no-compile", "/source[pi]")
    report = "print(platform.machine(), 'Python', platform.python_version())"
    yield f"{inside('/venv/bin/python', '-c', f'{_LIBRARIES}; {report}').strip()}: the Pi extra installs and imports"

    shutil.copy(CHECKOUT / f"{_EXAMPLE}.txt", root / "record.txt")
    state = json.loads(inside("/venv/bin/companion", "replay", "/record.txt", "--json"))
    wanted = json.loads((CHECKOUT / f"{_EXAMPLE}.jsonl").read_text(encoding="utf-8").splitlines()[-1])
    if any(state[key] != wanted[key] for key in ("winner", "shields", "over")):
        raise Failure(f"on arm64 the example ends in {state}")
    played = json.loads(inside("/venv/bin/companion", "simulate", "lion-king", "--games", "2", "--seed", "1", "--json"))
    if played["finished"] != 2:
        raise Failure(f"on arm64 the simulated games end in {played}")
    yield f"arm64: the example replays rightly, and 2 simulated games finish in {played['moves']} moves"
