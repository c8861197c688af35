"""Kingdomania's buttons: the referee's or the guide's."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from companion.base.phrase import Phrase
from companion.engine.controls import Controls, Moment, Piece
from companion.engine.meanings import Choice, Meaning
from companion.games.kingdomania.die import DIE
from companion.games.kingdomania.guide.controls import GuideControls
from companion.games.kingdomania.referee.controls import RefereeControls
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import Either

At: TypeAlias = Moment[Either, None]

_REFEREE, _GUIDE = RefereeControls(), GuideControls()


def _mode(at: At) -> Controls[Any, None]:
    return _REFEREE if isinstance(at.head.state, State) else _GUIDE


class KingdomaniaControls(Controls[Either, None]):
    pieces = (Piece(DIE), Piece("patches", 4), Piece("glitches", 4), Piece("figures", 4))

    def seat(self, at: At, seat: int) -> Meaning:
        return _mode(at).seat(at, seat)

    def picture(self, at: At, button: str) -> Meaning:
        return _mode(at).picture(at, button)

    def tick(self, at: At) -> Meaning:
        return _mode(at).tick(at)

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        return _mode(at).stand_ins(at)

    def stand_in(self, at: At, stem: str) -> Meaning:
        return _mode(at).stand_in(at, stem)

    def fixes(self, at: At) -> Sequence[Choice]:
        return _mode(at).fixes(at)
