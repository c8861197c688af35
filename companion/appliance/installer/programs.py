"""The virtual environment and the natural voice.

Each environment is built beside the one in use, which a link then leaves in one step. So whenever the power or the
network fails, the box still has a whole companion to start.
"""

import hashlib
from collections.abc import Collection
from pathlib import Path

from companion.appliance.installer.target import StepFailed, Target
from hw.support import against_piper

HOME = "opt/companion"
SOURCE = f"{HOME}/source"
VENV = f"{HOME}/venv"
PAUSED = f"{HOME}/paused"
"""There while the installer has the service stopped, so that a run which fails leaves the next one work to do."""
STATE = "var/lib/companion"
USER = "companion"

_SOURCES = ("pyproject.toml", "README.md", "LICENSE*", "companion", "hw", "firmware_bridge", "config", "systemd")
_PLACES = ("venv-a", "venv-b")
_STAMP = "installed"
_SPOKEN = f"{HOME}/spoken"
"""What was installed when Piper last spoke a line."""


def install_companion(target: Target, checkout: Path, release: str, extras: Collection[str]) -> None:
    files = _source_files(checkout)
    digest = hashlib.sha256(b"".join(bytes(file) + (checkout / file).read_bytes() for file in files)).hexdigest()
    # Another release of the system has another Python.
    stamp = [release, digest, *extras]
    in_use = (target.root / VENV).readlink().name if (target.root / VENV).is_symlink() else None
    spare = f"{HOME}/{_PLACES[in_use == _PLACES[0]]}"
    if set(stamp) <= set(target.read(f"{VENV}/{_STAMP}").split()):
        target.remove(spare)
        return
    if checkout != (target.root / SOURCE).resolve():
        target.copy(files, checkout, SOURCE)
    target.run("python3", "-m", "venv", "--clear", *["--system-site-packages"] * target.is_32_bit, f"/{spare}")
    if target.is_32_bit:
        # A 64-bit kernel calls itself armv8l to 32-bit programs, and an older pip matches no wheel to that.
        _pip(target, spare, "pip>=24.1")
    _pip(target, spare, f"/{SOURCE}[{','.join(extras)}]")
    # pip leaves its files in the kernel's cache, and after a power cut they would come back empty.
    target.run("sync")
    target.write(f"{spare}/{_STAMP}", " ".join(stamp) + "\n")
    if target.is_live and target.has("etc/systemd/system/companion.service"):
        target.write(PAUSED, "")
        target.run("systemctl", "stop", "companion.service")
    old = f"{HOME}/{_PLACES[in_use != _PLACES[0]]}"
    target.switch(VENV, Path(spare).name, folder_to=old)
    target.remove(old)


def has_had_piper(target: Target) -> bool:
    return target.has(_SPOKEN) or target.has(f"{VENV}/bin/piper")


def get_voices(target: Target, language: str) -> None:
    """Whatever goes wrong here, espeak-ng still speaks."""
    stamp = f"{language} {target.read(f'{VENV}/{_STAMP}')}"
    if reason := against_piper(target.read("proc/meminfo"), is_32_bit=target.is_32_bit):
        target.note(f"{reason}, so espeak-ng will speak")
    elif target.read(_SPOKEN) != stamp:
        try:
            run_companion(target, "voices", "--language", language)
        except StepFailed as error:
            target.note(f"{error}. If no natural voice is left, espeak-ng will speak. Run the installer again for one")
            return
        target.run("sync")
        target.write(_SPOKEN, stamp)


def run_companion(target: Target, *words: str) -> None:
    """As the service's user, who can write that folder, so that root runs nothing from it."""
    folders = (f"COMPANION_CONFIG_DIR=/{STATE}/config", f"COMPANION_DATA_DIR=/{STATE}/data")
    target.run("runuser", "-u", USER, "--", "env", *folders, f"/{VENV}/bin/companion", *words)


def _pip(target: Target, venv: str, what: str) -> None:
    # Under a 64-bit kernel, pip would take a 32-bit system for aarch64.
    personality = ("linux32",) if target.is_32_bit else ()
    target.run(*personality, f"/{venv}/bin/python", "-m", "pip", "install", "-q", "--no-cache-dir", what)


def _source_files(checkout: Path) -> list[Path]:
    tops = [path for pattern in _SOURCES for path in checkout.glob(pattern)]
    found = (path for top in tops for path in (top, *top.rglob("*")) if path.is_file())
    return sorted(path.relative_to(checkout) for path in found if "__pycache__" not in path.parts)
