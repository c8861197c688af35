"""What every game is made of: a header, prompts, moves and refusals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from companion.base.phrase import Phrase, Slot

S = TypeVar("S")

Words = tuple[str, ...]


class Move(NamedTuple):
    """In its one proper spelling, as `Rules.read` gives it."""

    verb: str
    words: Words = ()


def move(verb: str, *words: str | int) -> Move:
    return Move(verb, tuple(map(str, words)))


class Source(StrEnum):
    """Who gave a move."""

    PERSON = "person"
    SENSOR = "sensor"
    BOARD = "board"
    STAND_IN = "stand-in"
    FORCED = "forced"
    ASSUMED = "assumed"


class Prompt(NamedTuple):
    asks: str | None
    """None when the game is over."""
    actor: int | None = None
    """A seat, counted from 0."""
    options: tuple[Move, ...] = ()
    default: Move | None = None
    """What is assumed when play moves on without an answer."""
    is_forced: bool = False
    """There is no real choice, so a table plays the first option unasked."""


class Step(NamedTuple, Generic[S]):
    state: S
    news: tuple[Phrase, ...] = ()


class SetupLine(NamedTuple):
    number: int
    words: Words


@dataclass(frozen=True)
class Header:
    game: str
    players: tuple[str, ...]
    rules: Mapping[str, str] = field(default_factory=dict)
    """Only the house rules that were named."""
    setup: tuple[SetupLine, ...] = ()
    version: int | None = None
    """Of the rules that a saved game was begun under. None is today's."""
    friend: int | None = None
    """The seat in which the game's friend keeps one child company."""

    @property
    def children(self) -> tuple[str, ...]:
        return tuple(name for seat, name in enumerate(self.players) if seat != self.friend)


class Reason(StrEnum):
    """The refusals that all games share. A game has an enumeration of its own for the rest."""

    NO_GAME = "no-game"
    UNKNOWN_MOVE = "unknown-move"
    NOT_NOW = "not-now"
    GAME_OVER = "game-over"
    UNKNOWN_PLAYER = "unknown-player"
    NOTHING_TO_UNDO = "nothing-to-undo"
    NOTHING_TO_REDO = "nothing-to-redo"
    OPEN_QUOTE = "open-quote"
    PLAYER_COUNT = "player-count"
    NAME_TWICE = "name-twice"
    NAME_RESERVED = "name-reserved"
    NAME_TOO_LONG = "name-too-long"
    NAME_CHARACTER = "name-character"
    NOT_SAVED = "not-saved"


class Refusal(Exception):
    """A move or a header that is not allowed. Its words are the phrase `refused.REASON`."""

    def __init__(self, reason: StrEnum, /, **slots: Slot) -> None:
        super().__init__(reason, slots)
        self.reason = reason
        self.phrase = Phrase(f"refused.{reason}", slots)
        self.line: int | None = None

    def at(self, line: int) -> "Refusal":
        """Blame one of the header's set-up lines."""
        self.line = line
        return self
