"""The Lion King, put together."""

from typing import TYPE_CHECKING

from companion.games.lion_king import notation
from companion.games.lion_king.board import Head, LionKingBoard
from companion.games.lion_king.cardboard import LionKingCardboard
from companion.games.lion_king.cast import LionKingCast
from companion.games.lion_king.controls import LionKingControls
from companion.games.lion_king.cues import LionKingCues
from companion.games.lion_king.rules import LionKingRules
from companion.games.lion_king.teacher import TEACHER
from companion.kit import Game, Move

if TYPE_CHECKING:
    from companion.kit import Learner


def _learner() -> "Learner[LionKingBoard]":
    from companion.games.lion_king.learning.learner import LionKingLearner

    return LionKingLearner()


def _hurry(head: Head) -> Move:
    if head.prompt.asks == "spin":
        return notation.SPIN_NUMBER
    return [option for option in head.prompt.options if option.verb != "extra"][-1]


GAME = Game(
    LionKingRules(),
    LionKingBoard,
    LionKingControls,
    LionKingCues(),
    TEACHER,
    _hurry,
    _learner,
    LionKingCast(),
    LionKingCardboard,
)
