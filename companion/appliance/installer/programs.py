"""The virtual environment and the natural voice.

Each environment is built beside the one in use, which a link then leaves in one step. So whenever the power or the
network fails, the box still has a whole companion to start.
"""

import hashlib
from collections.abc import Collection
from pathlib import Path

from companion.appliance.installer.target import StepFailed, Target

HOME = "opt/companion"
SOURCE = f"{HOME}/source"
VENV = f"{HOME}/venv"
PAUSED = f"{HOME}/paused"
"""There while the installer has the service stopped, so that a run which fails leaves the next one work to do."""
STATE = "var/lib/companion"
PIPER = "piper-tts>=1.3,<2"
PIPER_VOICES = {"en": ("en_US-ljspeech-medium", "en_US-john-medium"), "es": ("es_ES-davefx-medium",)}
PIPER_KILOBYTES = 800_000
"""Piper takes 256 MB to load, which a board with 512 MB cannot spare."""

_SOURCES = ("pyproject.toml", "README.md", "LICENSE*", "companion", "hw", "firmware_bridge", "config", "systemd")
_PLACES = ("venv-a", "venv-b")
_STAMP = "installed"
_NO_PIPER = "espeak-ng will speak. Run the installer again to get the natural voice"


def can_have_piper(target: Target, language: str) -> bool:
    kilobytes = int(target.field("proc/meminfo", r"^MemTotal: +(\d+)") or PIPER_KILOBYTES)
    if language not in PIPER_VOICES:
        target.note(f"Piper needs a voice for the language {language}, so espeak-ng will speak")
    elif target.is_32_bit or kilobytes < PIPER_KILOBYTES:
        target.note("Piper needs a 64-bit system and 1 GB of memory, so espeak-ng will speak")
    else:
        return True
    return False


def install_companion(target: Target, checkout: Path, release: str, extras: Collection[str], *, piper: bool) -> bool:
    """Returns whether it has Piper. One that was installed before is kept."""
    files = _source_files(checkout)
    digest = hashlib.sha256(b"".join(bytes(file) + (checkout / file).read_bytes() for file in files)).hexdigest()
    piper = piper or target.has(f"{VENV}/bin/piper")
    # Another release of the system has another Python.
    stamp = [release, digest, *extras]
    in_use = (target.root / VENV).readlink().name if (target.root / VENV).is_symlink() else None
    spare = f"{HOME}/{_PLACES[in_use == _PLACES[0]]}"
    if {*stamp, *["piper"] * piper} <= set(target.read(f"{VENV}/{_STAMP}").split()):
        target.remove(spare)
        return piper
    if checkout != (target.root / SOURCE).resolve():
        target.copy(files, checkout, SOURCE)
    target.run("python3", "-m", "venv", "--clear", *["--system-site-packages"] * target.is_32_bit, f"/{spare}")
    if target.is_32_bit:
        # A 64-bit kernel calls itself armv8l to 32-bit programs, and an older pip matches no wheel to that.
        _pip(target, spare, "pip>=24.1")
    _pip(target, spare, f"/{SOURCE}[{','.join(extras)}]")
    if piper:
        try:
            _pip(target, spare, PIPER)
        except StepFailed as error:
            target.note(f"{error}. {_NO_PIPER}")
            piper = False
    # pip leaves its files in the kernel's cache, and after a power cut they would come back empty.
    target.run("sync")
    target.write(f"{spare}/{_STAMP}", " ".join([*stamp, *["piper"] * piper]) + "\n")
    if target.is_live and target.has("etc/systemd/system/companion.service"):
        target.write(PAUSED, "")
        target.run("systemctl", "stop", "companion.service")
    old = f"{HOME}/{_PLACES[in_use != _PLACES[0]]}"
    target.switch(VENV, Path(spare).name, folder_to=old)
    target.remove(old)
    return piper


def fetch_voices(target: Target, language: str) -> None:
    """Whatever goes wrong here, espeak-ng still speaks."""
    voices, drafts, wanted = f"{STATE}/data/voices", f"{STATE}/data/voices.new", PIPER_VOICES[language]
    there = {path.stem for path in (target.root / voices).glob(f"{language}*.onnx")}
    if there and there.isdisjoint(wanted):
        # The owner has chosen another.
        return
    for voice in (voice for voice in wanted if voice not in there):
        target.remove(drafts)
        try:
            target.run(f"/{VENV}/bin/python", "-m", "piper.download_voices", voice, "--download-dir", f"/{drafts}")
        except StepFailed as error:
            target.note(f"{error}. {_NO_PIPER if voice == wanted[0] else 'The narrator will play every part'}")
            return
        target.run("sync")
        # The model goes last, so that a voice is never found half there.
        for name in (f"{voice}.onnx.json", f"{voice}.onnx"):
            target.move(f"{drafts}/{name}", f"{voices}/{name}")
        target.remove(drafts)


def _pip(target: Target, venv: str, what: str) -> None:
    # Under a 64-bit kernel, pip would take a 32-bit system for aarch64.
    personality = ("linux32",) if target.is_32_bit else ()
    target.run(*personality, f"/{venv}/bin/python", "-m", "pip", "install", "-q", "--no-cache-dir", what)


def _source_files(checkout: Path) -> list[Path]:
    tops = [path for pattern in _SOURCES for path in checkout.glob(pattern)]
    found = (path for top in tops for path in (top, *top.rglob("*")) if path.is_file())
    return sorted(path.relative_to(checkout) for path in found if "__pycache__" not in path.parts)
