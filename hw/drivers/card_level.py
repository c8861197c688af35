"""A sound card's own level, through amixer. ALSA starts a card that it has not met before at -20 dB.

The card is kept at full level, so that the volume in the settings is the only one. `card` is None for ALSA's default.
"""

import re
import subprocess
from typing import NamedTuple

_OUTPUTS = ("Master", "PCM", "Speaker", "Headphone", "Digital")
_CONTROL = re.compile(r"^Simple mixer control '(.+)',(\d+)\n((?:  .*\n?)*)", re.MULTILINE)
_CHANNEL = re.compile(r"^  [^:]+:(?: Playback)? -?\d+ \[(\d+)%\](?: \[(-?[\d.]+)dB\])?(?: \[(on|off)\])?", re.MULTILINE)
_PATIENCE_SECONDS = 2


class Level(NamedTuple):
    control: str
    percent: int
    decibels: float | None
    is_muted: bool

    @property
    def is_full(self) -> bool:
        """Some cards go above 0 dB, where they clip. Others call their lowest step 0 dB."""
        is_at_unity = self.decibels is not None and self.decibels > -1 and self.percent >= 50
        return not self.is_muted and (self.percent == 100 or is_at_unity)

    def __str__(self) -> str:
        amount = f"{self.percent}%" if self.decibels is None else f"{self.decibels:g} dB"
        return f"{self.control.removesuffix(',0')} {'muted' if self.is_muted else f'at {amount}'}"


def levels(card: str | None) -> list[Level] | None:
    """Empty for a card with no level to set, such as a MAX98357A. None if amixer cannot tell."""
    printed = _amixer(card, "scontents")
    if printed is None:
        return None
    return [
        Level(f"{name},{index}", int(found[1]), float(found[2]) if found[2] else None, found[3] == "off")
        for name, index, lines in _CONTROL.findall(printed)
        if name in _OUTPUTS and (found := _CHANNEL.search(lines))
    ]


def set_full(card: str | None) -> None:
    for amount in ("0dB", "100%"):
        low = [level for level in levels(card) or () if not level.is_full]
        if not low:
            return
        for level in low:
            _amixer(card, "sset", level.control, "playback", "100%" if level.decibels is None else amount, "unmute")


def _amixer(card: str | None, *words: str) -> str | None:
    command = ["amixer", *(("-c", card) if card else ()), *words]
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None
