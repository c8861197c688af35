"""All that a game in the owner's `games` folder needs. docs/programmer/adding-a-game.md describes it."""

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Controls, Moment
from companion.engine.cues import Cues, Show
from companion.engine.game import Game
from companion.engine.meanings import Confirm, Play
from companion.engine.moves import Header, Move, Prompt, Refusal, Step
from companion.engine.rules import Rules

__all__ = [
    "Confirm",
    "Controls",
    "Cues",
    "Game",
    "Header",
    "Moment",
    "Move",
    "Phrase",
    "Play",
    "Prompt",
    "Refusal",
    "Rules",
    "Show",
    "Step",
    "phrase",
]
