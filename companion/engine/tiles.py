"""What a screen offers to be tapped."""

from enum import StrEnum
from typing import NamedTuple

from companion.base.phrase import Phrase
from companion.engine.meanings import Reply
from companion.engine.moves import Move

TAP = "browser"
"""The name of any tap on a screen, in the journal."""


class Size(StrEnum):
    BIG = "big"
    SMALL = "small"
    RARE = "rare"
    """Folded away."""


class Tile(NamedTuple):
    move: Move
    """It names the tile, and gives its picture."""
    meant: Reply | None = None
    """By default, the move is played."""
    size: Size = Size.BIG
    label: Phrase | None = None
    """By default, the move's own."""
