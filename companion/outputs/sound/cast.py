"""Who says a phrase, and in what manner, from `voices.toml`."""

from functools import cache
from typing import NamedTuple

from companion.base import folders
from companion.base.toml import read_toml

ROLES = ("villain", "friend")
_DEEPER = -3


class Manner(NamedTuple):
    pitch: float = 0.0
    """Semitones above the voice's own."""
    pace: float = 1.0
    is_deep: bool = False
    """It takes Piper's deep voice, where the language has one."""
    variant: str = ""
    """espeak-ng's."""

    @property
    def semitones(self) -> float:
        """For a voice that has no deep one beside it. A deep part is never higher than the narrator."""
        return min(self.pitch, 0) + _DEEPER if self.is_deep else self.pitch


NARRATOR = Manner()


def manner_of(game: str | None, key: str) -> Manner:
    role = key.partition(".")[0]
    return _manner(game, role) if role in ROLES else NARRATOR


@cache
def _manner(game: str | None, role: str) -> Manner:
    file = read_toml(folders.shipped() / "voices.toml")
    own = file.table(game or "any")
    part = (own if role in own else file.table("any")).table(role)
    return Manner(
        part.number("pitch", -8, 8), part.number("pace", 0.5, 2), part.flag("deep", False), part.text("espeak")
    )
