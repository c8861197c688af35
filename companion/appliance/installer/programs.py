"""What has to be fetched: Debian's packages, the virtual environment and the natural voice."""

import hashlib
import re
from pathlib import Path

from companion.appliance.installer.target import StepFailed, Target

HOME = "opt/companion"
SOURCE = f"{HOME}/source"
VENV = f"{HOME}/venv"
PAUSED = f"{HOME}/paused"
"""There while the installer has the service stopped, so that a run which fails leaves the next one work to do."""
STATE = "var/lib/companion"
PIPER = "piper-tts>=1.3,<2"
PIPER_VOICES = {"en": "en_US-ljspeech-medium", "es": "es_ES-davefx-medium"}
PIPER_KILOBYTES = 800_000
"""Piper takes 256 MB to load, which a board with 512 MB cannot spare."""

# RPi.GPIO and some of Blinka's needs have no wheels for a Pi, so they are compiled.
_PACKAGES = ("python3-venv", "python3-dev", "gcc", "espeak-ng", "alsa-utils", "sudo")
# For 32 bits there is no lgpio wheel, and pygame's does not bring its own SDL.
_PACKAGES_32 = ("python3-lgpio", "libsdl2-mixer-2.0-0", "libsdl2-image-2.0-0", "libsdl2-ttf-2.0-0", "libportmidi0")
_SOURCES = ("pyproject.toml", "README.md", "LICENSE*", "companion", "hw", "firmware_bridge", "config", "systemd")
_STAMP = f"{VENV}/installed"


def is_32_bit(target: Target) -> bool:
    """The kernel may be 64-bit under a 32-bit system, so this asks a program's ELF header."""
    return target.read("usr/bin/env").startswith("\x7fELF\x01")


def install_packages(target: Target) -> None:
    paragraphs = r"^Package: (\S+)\n(?:.+\n)*?Status: \w+ ok installed$"
    installed = re.findall(paragraphs, target.read("var/lib/dpkg/status"), re.MULTILINE)
    if missing := [name for name in _PACKAGES + (_PACKAGES_32 if is_32_bit(target) else ()) if name not in installed]:
        target.run("apt-get", "update", "-q")
        target.run("apt-get", "install", "-q", "-y", *missing)


def install_companion(target: Target, checkout: Path, release: str) -> None:
    files = _source_files(checkout)
    digest = hashlib.sha256(b"".join(bytes(file) + (checkout / file).read_bytes() for file in files)).hexdigest()
    stamp = target.read(_STAMP).split()
    if stamp == [release, digest]:
        return
    if target.is_live and target.has("etc/systemd/system/companion.service"):
        target.write(PAUSED, "")
        target.run("systemctl", "stop", "companion.service")
    if checkout != (target.root / SOURCE).resolve():
        target.copy(files, checkout, SOURCE)
    # Another release of the system has another Python.
    if stamp[:1] != [release]:
        sharing = ("--system-site-packages",) if is_32_bit(target) else ()
        target.run("python3", "-m", "venv", "--clear", *sharing, f"/{VENV}")
    _pip(target, f"/{SOURCE}[pi]")
    target.write(_STAMP, f"{release} {digest}\n")


def install_piper(target: Target, language: str) -> None:
    """Whatever goes wrong here, espeak-ng still speaks."""
    voice, voices, drafts = PIPER_VOICES.get(language), f"{STATE}/data/voices", f"{STATE}/data/voices.new"
    kilobytes = int(target.field("proc/meminfo", r"^MemTotal: +(\d+)") or PIPER_KILOBYTES)
    if is_32_bit(target) or kilobytes < PIPER_KILOBYTES or voice is None:
        need = "a 64-bit system and 1 GB of memory" if voice else f"a voice for the language {language}"
        target.note(f"Piper needs {need}, so espeak-ng will speak")
        return
    try:
        if not target.has(f"{VENV}/bin/piper"):
            _pip(target, PIPER)
        if not any((target.root / voices).glob(f"{language}*.onnx")):
            target.remove(drafts)
            target.run(f"/{VENV}/bin/python", "-m", "piper.download_voices", voice, "--download-dir", f"/{drafts}")
            # The model goes last, so that a voice is never found half there.
            for name in (f"{voice}.onnx.json", f"{voice}.onnx"):
                target.move(f"{drafts}/{name}", f"{voices}/{name}")
            target.remove(drafts)
    except StepFailed as error:
        target.note(f"{error}. espeak-ng will speak. Run the installer again to get the natural voice")


def _pip(target: Target, what: str) -> None:
    # Under a 64-bit kernel, pip would take a 32-bit system for aarch64.
    personality = ("linux32",) if is_32_bit(target) else ()
    target.run(*personality, f"/{VENV}/bin/python", "-m", "pip", "install", "-q", "--no-cache-dir", what)


def _source_files(checkout: Path) -> list[Path]:
    tops = [path for pattern in _SOURCES for path in checkout.glob(pattern)]
    found = (path for top in tops for path in (top, *top.rglob("*")) if path.is_file())
    return sorted(path.relative_to(checkout) for path in found if "__pycache__" not in path.parts)
