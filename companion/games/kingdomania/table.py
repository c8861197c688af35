"""What the guide and the referee share at the table."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TypeVar

from companion.games.kingdomania import die
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import GLITCH, PAIR
from companion.kit import Backdrop, Controls, Cues, Moment, Phrase, Piece, Ply, Show, Source, phrase

S = TypeVar("S")

PLANNING_SECONDS = 100.0
"""Working out a turn together takes a while."""
_SHOWN = {
    Show.STEP: ("moved", "safe", "missed", "placed", "pushed-patch", "pushed-glitch"),
    Show.SWAP: ("warped", "thrown"),
    Show.TUMBLE: ("glitch", "glitch-steps"),
    Show.ROAR: ("glitch-arrives", "plugged"),
    Show.SPARKLE: ("freed", "freed-item", "power", "used", "recharged"),
    Show.ARRIVAL: ("patch-home", "first-patch"),
    Show.PRIZE: ("patched",),
    Show.DEFEAT: ("lost",),
    Show.VICTORY: ("won",),
}


class KingdomaniaControls(Controls[S, None]):
    pieces = (Piece(die.DIE), Piece("patches", 4), Piece("glitches", 4), Piece("figures", 4))


class KingdomaniaCues(Cues[S, None]):
    shows = MappingProxyType({f"news.{key}": show for show, keys in _SHOWN.items() for key in keys})

    def opening(self, at: Moment[S, None]) -> tuple[Phrase, ...]:
        return (phrase("setup.own-die"),) if die.is_lost(at) and not collection_of(at.head).die else ()

    def news(self, at: Moment[S, None], ply: Ply[S, None]) -> tuple[Phrase, ...]:
        if ply.source is not Source.STAND_IN or ply.move.verb == "power" or ply.move.words[-1] == GLITCH:
            return ply.news
        return (phrase("news.die", face=die.face_name(ply.move.words[-1])), *ply.news)

    def stand_in_show(self, ply: Ply[S, None]) -> Show:
        return Show.ROLL


def backdrop(home: Sequence[int], plugged: Sequence[int]) -> Backdrop:
    nearness = min(1.0, sum(home) / (PAIR * len(home) - 1))
    return Backdrop("danger", (255, 0, 170), nearness) if any(plugged) else Backdrop("kingdom", (0, 230, 200), nearness)
