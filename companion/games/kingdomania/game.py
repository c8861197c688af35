"""Kingdomania, put together: what the referee and the guide share, and the way to each."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeAlias

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Controls, Moment, Piece
from companion.engine.cues import Backdrop, Call, Cues, Show
from companion.engine.game import Game
from companion.engine.meanings import Choice, Meaning
from companion.engine.moves import Move, Source
from companion.engine.ply import Ply
from companion.engine.sights import Sight
from companion.engine.tiles import Tiles
from companion.games.kingdomania import die
from companion.games.kingdomania.board import KingdomaniaBoard
from companion.games.kingdomania.cast import KingdomaniaCast
from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.guide.controls import GuideControls
from companion.games.kingdomania.guide.cues import GuideCues
from companion.games.kingdomania.guide.rules import NEXUS_PATCH
from companion.games.kingdomania.parts import GLITCH, PAIR, SUCCESS
from companion.games.kingdomania.referee import hints, options
from companion.games.kingdomania.referee.controls import RefereeControls
from companion.games.kingdomania.referee.cues import RefereeCues
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import Either, KingdomaniaRules
from companion.games.kingdomania.score import reopening
from companion.games.kingdomania.teacher import PARTS

At: TypeAlias = Moment[Either, None]
Head: TypeAlias = Ply[Either, None]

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


def _controls(at: At) -> Controls[Any, None]:
    return RefereeControls() if isinstance(at.head.state, State) else GuideControls()


class KingdomaniaControls(Controls[Either, None]):
    pieces = (Piece(die.DIE), Piece("patches", 4), Piece("glitches", 4), Piece("figures", 4))

    def seat(self, at: At, seat: int) -> Meaning:
        outcome = at.head.state.outcome
        return reopening(outcome) if outcome else _controls(at).seat(at, seat)

    def picture(self, at: At, button: str) -> Meaning:
        return None if at.head.is_over else _controls(at).picture(at, button)

    def tick(self, at: At) -> Meaning:
        return _controls(at).tick(at)

    def tiles(self, at: At) -> Tiles:
        return _controls(at).tiles(at)

    def tapped(self, at: At, move: Move) -> Meaning:
        return _controls(at).tapped(at, move)

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return _controls(at).stand_ins(at)

    def stand_in(self, at: At, stem: str) -> Meaning:
        return _controls(at).stand_in(at, stem)

    def sights(self, at: At) -> Iterable[Sight]:
        return _controls(at).sights(at)

    def fixes(self, at: At) -> Sequence[Choice]:
        return _controls(at).fixes(at)


def _cues(head: Head) -> Cues[Any, None]:
    return RefereeCues() if isinstance(head.state, State) else GuideCues()


class KingdomaniaCues(Cues[Either, None]):
    shows = MappingProxyType({f"news.{key}": show for show, keys in _SHOWN.items() for key in keys})

    def opening(self, at: At) -> tuple[Phrase, ...]:
        is_made_up = die.is_lost(at) and not collection_of(at.head).die
        return (*([phrase("setup.own-die")] if is_made_up else []), *_cues(at.head).opening(at))

    def news(self, at: At, ply: Head) -> tuple[Phrase, ...]:
        news = _cues(ply).news(at, ply)
        if ply.source is not Source.STAND_IN or ply.move.verb == "power" or ply.move.words[-1] == GLITCH:
            return news
        return (phrase("news.die", face=die.face_name(ply.move.words[-1])), *news)

    def stand_in_show(self, ply: Head) -> Show:
        return Show.ROLL

    def call(self, at: At) -> Call:
        return _cues(at.head).call(at)

    def advice(self, at: At) -> tuple[Phrase, ...]:
        return _cues(at.head).advice(at)

    def describe(self, ply: Head) -> Phrase:
        return _cues(ply).describe(ply)

    def label(self, head: Head, option: Move) -> Phrase:
        return _cues(head).label(head, option)

    def scores(self, head: Head) -> tuple[int, ...]:
        return _cues(head).scores(head)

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
        return _cues(at.head).standing(at)

    def seat_notes(self, at: At, seat: int) -> tuple[Phrase, ...]:
        return _cues(at.head).seat_notes(at, seat)

    def picture_labels(self, at: At) -> Mapping[str, Phrase]:
        return _cues(at.head).picture_labels(at)


def _hurry(head: Head) -> Move:
    if isinstance(head.state, State):
        plan = hints.best(head.state, (SUCCESS,)).plan
        return options.with_face(plan, SUCCESS) if plan.verb in options.ROLLED else plan
    return NEXUS_PATCH if NEXUS_PATCH in head.prompt.options else head.prompt.options[0]


GAME = Game(
    KingdomaniaRules(), KingdomaniaBoard, KingdomaniaControls, KingdomaniaCues(), PARTS, _hurry, cast=KingdomaniaCast()
)
