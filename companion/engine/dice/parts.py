"""What a dice game declares: its die or spinner, and the tracks and piles on the table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.engine.moves import Move
from companion.engine.wheel import LINE, MAX_WEDGES, Wheel

UNSEEN = "unseen"
"""In place of a face or a choice that nobody gave."""
BLIND = "blind"
"""The same where no face is ever given. Even the count of turns is then a guess, so nothing follows from it."""
LONGEST = 200
_RESERVED = (
    UNSEEN,
    BLIND,
    LINE,
    "turn",
    "winner",
    "outcome",
    "game",
    "players",
    "asks",
    "actor",
    "options",
    "over",
    "away",
)


def check_word(word: str) -> str:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", word):
        raise ValueError(f"{word!r} goes into records, so it must be one lower-case word, such as red or big-tree")
    if word in _RESERVED:
        raise ValueError(f"{word!r} is a word of the companion's own. Choose another")
    return word


def name_of(word: str) -> Phrase:
    """What a face, an option, an event, a track or a pile is called aloud."""
    return phrase("text", text=word) if word.isdigit() else phrase(f"name.{word}")


class Die:
    """A face that is given twice comes up twice as often."""

    piece, verb = "die", "roll"

    def __init__(self, *faces: str | int) -> None:
        if not 1 <= len(faces) <= MAX_WEDGES:
            raise ValueError(f"a {self.piece} needs from 1 to {MAX_WEDGES} faces")
        self.faces: dict[str, Any] = {check_word(str(face)): face for face in faces}
        """By its word in a record."""
        self.wheel = Wheel.even(map(str, faces))

    def move(self, face: str) -> Move:
        return Move(self.verb, (face,))


class Spinner(Die):
    piece, verb = "spinner", "spin"


@dataclass(frozen=True, eq=False)
class Thing:
    """A number from 0 to `most` that a child can see on the table. With `each`, every player has one."""

    name: str
    most: int
    _: KW_ONLY
    start: int = 0
    each: bool = False

    def __post_init__(self) -> None:
        check_word(self.name)
        if not 0 <= self.start <= self.most <= LONGEST:
            raise ValueError(f"{self.name} must start between 0 and its most, which can be up to {LONGEST}")


class Pile(Thing):
    """Things to count, such as the apples on a tree."""


@dataclass(frozen=True, eq=False)
class Track(Thing):
    """Spaces from 1 to `most`, for a pawn that begins before them, on 0."""

    jumps: Mapping[int, int] = field(default_factory=dict, kw_only=True)
    """From a space that sends a pawn on, or back, to where it goes."""
    varies: bool = field(default=False, kw_only=True)
    """Boxes differ in its length. One with jumps is taken to vary."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if wrong := [jump for jump in self.jumps.items() if not is_jump(*jump, self.most)]:
            raise ValueError(f"{self.name} cannot have the jump {wrong[0]}")

    def with_jumps(self, last: int, jumps: Mapping[int, int]) -> "Track":
        return replace(self, most=last, start=min(self.start, last), jumps=jumps)


def is_jump(start: int, end: int, last: int) -> bool:
    return 0 < start < last and 0 <= end <= last and start != end


def taught_track(things: Sequence[Thing]) -> Track | None:
    """The one that an owner may teach."""
    return next((thing for thing in things if isinstance(thing, Track) and (thing.jumps or thing.varies)), None)
