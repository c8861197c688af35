"""What a screen offers to be tapped. A tile says whom it credits, so nothing depends on the taps before it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from companion.base.phrase import Phrase
from companion.engine.meanings import Reply
from companion.engine.moves import Move


class Size(StrEnum):
    STAR = "star"
    """The companion plays a piece's part, and there is little else to choose."""
    BIG = "big"
    SMALL = "small"
    RARE = "rare"
    """Folded away."""


class Tile(NamedTuple):
    move: Move
    """It names the tile, and gives its picture."""
    seat: int | None = None
    """The child whom it shows."""
    meant: Reply | None = None
    """By default, `Controls.tapped` is given the move."""
    size: Size = Size.BIG
    label: Phrase | None = None
    """By default, the move's own."""


class Tiles(NamedTuple):
    now: Sequence[Tile] = ()
    """The answers to the prompt as it stands."""
    turns: Mapping[int, Sequence[Tile]] = MappingProxyType({})
    """What each child may say of a turn of their own, however many turns have gone untapped."""
    up: int | None = None
    """Whose turn is shown, until another child says that it is theirs."""
    is_anybodys: bool = False
    """Misses are not tapped here, so the prompt's actor is only a guess, and is not shown."""
    is_plain: bool = False
    """They are only the prompt's options, so a screen may sort them, and add the picture buttons."""

    @property
    def every(self) -> tuple[Tile, ...]:
        return (*self.now, *(tile for turn in self.turns.values() for tile in turn))
