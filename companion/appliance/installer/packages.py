"""Debian's packages."""

import re
from contextlib import suppress

from companion.appliance.installer.target import StepFailed, Target

# RPi.GPIO and some of Blinka's needs have no wheels for a Pi, so they are compiled.
_NEEDED = ("python3-venv", "python3-dev", "gcc", "libc6-dev", "espeak-ng", "alsa-utils", "sudo")
# For 32 bits there is no lgpio wheel, and pygame's does not bring its own SDL.
_NEEDED_32 = ("python3-lgpio", "libsdl2-mixer-2.0-0", "libsdl2-image-2.0-0", "libsdl2-ttf-2.0-0", "libportmidi0")
# Nor do numpy and soundfile bring their libraries, and soxr may have to be compiled.
_NEEDED_32_SOUND = ("python3-numpy", "libsndfile1", "g++")
_FLUIDSYNTH_LINK = "etc/systemd/user/default.target.wants/fluidsynth.service"


def install_packages(target: Target) -> None:
    paragraphs = r"^Package: (\S+)\n(?:.+\n)*?Status: \w+ ok installed$"
    installed = re.findall(paragraphs, target.read("var/lib/dpkg/status"), re.MULTILINE)
    needed = [
        name for name in _NEEDED + (_NEEDED_32 + _NEEDED_32_SOUND if target.is_32_bit else ()) if name not in installed
    ]
    if needed:
        _prepare(target)
        # What a package recommends may be a daemon that listens to the network.
        target.run("apt-get", "install", "-q", "-f", "--no-install-recommends", "-y", *needed)


def stop_fluidsynth(target: Target) -> bool:
    """Release 0.2.0 installed it, and Debian starts it at any login: it takes the sound card, and opens port 9800.

    Returns whether the Pi must restart, since one may be running. An owner's own `systemctl --user enable` is left.
    """
    is_on = target.has(_FLUIDSYNTH_LINK)
    target.remove(_FLUIDSYNTH_LINK)
    return is_on


def _prepare(target: Target) -> None:
    # apt refuses to work after a run that lost its power. What dpkg cannot finish by itself, `-f` does.
    with suppress(StepFailed):
        target.run("dpkg", "--configure", "-a")
    target.run("apt-get", "update", "-q")
