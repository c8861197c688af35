"""The Hunchback of Notre-Dame, put together."""

from companion.games.hunchback import notation
from companion.games.hunchback.board import Head, HunchbackBoard
from companion.games.hunchback.cardboard import HunchbackCardboard
from companion.games.hunchback.cast import HunchbackCast
from companion.games.hunchback.controls import HunchbackControls
from companion.games.hunchback.cues import HunchbackCues
from companion.games.hunchback.rules import HunchbackRules
from companion.games.hunchback.teacher import TEACHER
from companion.kit import Game, Move


def _hurry(head: Head) -> Move:
    return notation.LANDED_FINISH if head.prompt.asks == "landed" else head.prompt.options[0]


GAME = Game(
    HunchbackRules(),
    HunchbackBoard,
    HunchbackControls,
    HunchbackCues(),
    TEACHER,
    _hurry,
    cast=HunchbackCast(),
    cardboard=HunchbackCardboard,
)
