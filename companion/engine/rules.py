"""The part of a game that is only its rules: no I/O, clock, chance or board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from companion.engine.machine import StageMachine
from companion.engine.moves import Header, Move, Prompt, Step, Words

S = TypeVar("S")


class Rules(ABC, Generic[S]):
    """`S` is the game's state: a frozen value."""

    name: str
    version = 1
    """Stored with each game. Raise it when the same moves would come to another state."""
    seats = range(2, 5)
    house_rules: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """Each rule's values, the usual one first."""
    setup_verbs: tuple[str, ...] = ()
    """The first words of lines that belong to a record's header."""
    machine: StageMachine[Any] | None = None

    @abstractmethod
    def start(self, header: Header) -> S: ...

    @abstractmethod
    def prompt(self, state: S) -> Prompt: ...

    @abstractmethod
    def play(self, state: S, move: Move) -> Step[S]:
        """Raises `Refusal`."""

    @abstractmethod
    def facts(self, state: S) -> dict[str, object]:
        """This game's own keys of the JSON state."""

    def for_header(self, header: Header) -> "Rules[Any]":
        """For a game that can be played in more than one way."""
        return self

    def read(self, state: S, words: Words) -> Move:
        """Give typed words their proper spelling. Raises `Refusal` for words that are no move at all."""
        return Move(words[0].casefold(), tuple(word.casefold() for word in words[1:]))

    def write(self, move: Move) -> str:
        return " ".join((move.verb, *move.words))

    def is_over(self, state: S) -> bool:
        """Override it where a prompt is costly to make."""
        return self.prompt(state).asks is None

    def away(self, state: S) -> frozenset[int] | None:
        """The seats whose turns are being passed, or None in a game that nobody can leave."""
        return None

    def with_away(self, state: S, away: frozenset[int]) -> Step[S]:
        """The game once these seats, and no others, are empty."""
        return Step(state)

    def outcome(self, state: S) -> str:
        """How a finished game is listed: the winner's name, or a word such as `won`."""
        facts = self.facts(state)
        return str(facts.get("winner") or facts.get("outcome") or "over")
