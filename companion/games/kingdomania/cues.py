"""How Kingdomania looks and sounds: what the referee and the guide share, and the way to each."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Backdrop, Call, Cues, Show
from companion.engine.moves import Move, Source
from companion.engine.ply import Ply
from companion.games.kingdomania import die
from companion.games.kingdomania.board import board_of
from companion.games.kingdomania.controls import At
from companion.games.kingdomania.guide.cues import GuideCues
from companion.games.kingdomania.parts import GLITCH, PAIR
from companion.games.kingdomania.referee.cues import RefereeCues
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import Either

Head: TypeAlias = Ply[Either, None]

_REFEREE, _GUIDE = RefereeCues(), GuideCues()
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


def _mode(head: Head) -> Cues[Any, None]:
    return _REFEREE if isinstance(head.state, State) else _GUIDE


class KingdomaniaCues(Cues[Either, None]):
    shows = MappingProxyType({f"news.{key}": show for show, keys in _SHOWN.items() for key in keys})

    def opening(self, at: At) -> tuple[Phrase, ...]:
        is_made_up = die.is_lost(at) and not board_of(at.head).collection.die
        return (*([phrase("setup.own-die")] if is_made_up else []), *_mode(at.head).opening(at))

    def news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        news = _mode(ply).news(at, ply)
        if ply.source is not Source.STAND_IN or ply.move.verb == "power" or ply.move.words[-1] == GLITCH:
            return news
        return (phrase("news.die", face=die.face_name(ply.move.words[-1])), *news)

    def stand_in_show(self, ply: Head) -> Show:
        return Show.ROLL

    def call(self, at: At) -> Call:
        return _mode(at.head).call(at)

    def advice(self, at: At) -> tuple[Phrase, ...]:
        return _mode(at.head).advice(at)

    def describe(self, ply: Head) -> Phrase:
        return _mode(ply).describe(ply)

    def label(self, head: Head, option: Move) -> Phrase:
        return _mode(head).label(head, option)

    def scores(self, head: Head) -> tuple[int, ...]:
        return _mode(head).scores(head)

    def place(self, head: Head) -> Backdrop | None:
        state = head.state
        if state.outcome:
            return None
        if not isinstance(state, State) and not state.is_built:
            return Backdrop("building", (255, 200, 80))
        home = tuple(map(state.home, range(len(state.plugged)))) if isinstance(state, State) else state.home
        nearness = min(1.0, sum(home) / (PAIR * len(home) - 1))
        if any(state.plugged):
            return Backdrop("danger", (255, 0, 170), nearness)
        return Backdrop("kingdom", (0, 230, 200), nearness)

    def standing(self, at: At) -> tuple[Phrase, ...]:
        return _mode(at.head).standing(at)

    def seat_notes(self, at: At, seat: int) -> tuple[Phrase, ...]:
        return _mode(at.head).seat_notes(at, seat)

    def picture_labels(self, at: At) -> Mapping[str, Phrase]:
        return _mode(at.head).picture_labels(at)
