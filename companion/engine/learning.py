"""How a game works out the owner's board from play. A game that can do so subclasses `Learner`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from companion.base.phrase import Phrase
from companion.engine.board_questions import Tables
from companion.engine.ply import Board, Ply
from companion.engine.setting import Spinning

B = TypeVar("B", bound=Board[Any, Any])

Tally: TypeAlias = dict[str, dict[int, str]]
"""What tables have seen: for each track and each place on it, a letter for each sighting, the newest last."""


class Witness(NamedTuple):
    """A record, at its end."""

    origin: str
    head: Ply[Any, Any]
    lines: Sequence[int]
    """The line of each move in force, by its depth."""

    def cite(self, ply: Ply[Any, Any]) -> str:
        return f"{self.origin}, line {self.lines[ply.depth]}"


class Proof(NamedTuple):
    tables: Tables
    notes: tuple[str, ...] = ()
    """What could not be proved, and why."""


class Correction(NamedTuple):
    """A place where the family contradicted the board."""

    question: Phrase
    """For a yes or a no."""
    tables: Tables
    """The change to the owner's file."""


class Learner(ABC, Generic[B]):
    @abstractmethod
    def prove(self, witnesses: Iterable[Witness]) -> Proof:
        """What holds on every board that fits these records. Raises `BadInput` if none does."""

    @abstractmethod
    def count(self, tally: Tally, head: Ply[Any, Any], after: int) -> Tally:
        """The tally with a table's game added, but for its first `after` moves."""

    @abstractmethod
    def fill_in(self, taught: B, tally: Tally) -> Tables | None:
        """The whole board file, with its gaps filled where the tally is sure enough. None if that adds nothing."""

    @abstractmethod
    def corrections(self, head: Ply[Any, Any], taught: B) -> list[Correction]:
        """Each contradiction in this game that would change the owner's file, made as if it were the only one."""

    @abstractmethod
    def hindrance(self, board: B, spinning: Spinning) -> Phrase | None:
        """Why this table can teach it nothing, if there is more to learn."""
