"""The answerer that works from the owner's board file."""

from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from companion.engine.moves import Header, Move, Source

if TYPE_CHECKING:
    from companion.base.toml import Section
    from companion.engine.ply import Ply
    from companion.engine.wheel import Wheel

S = TypeVar("S")
P = TypeVar("P")


class Board(Generic[S, P]):
    """`P` is a frozen value for where things stand on this board. This base class knows nothing."""

    keys: tuple[str, ...] = ()
    """The file's top-level keys."""
    is_sample = False
    wheel: "Wheel | None" = None
    """The spinner's wedges, if the file has them."""

    @classmethod
    def read(cls, file: "Section") -> Self:
        """A game with no board file gets an empty section."""
        return cls()

    def complete(self, header: Header) -> Header:
        """Spell out a new game's set-up lines from this file, so that its record stands alone. Raises `Refusal`."""
        return header

    def layout(self) -> dict[str, Any]:
        """What the file knows, as JSON for a picture of the board."""
        return {}

    def drawing(self) -> tuple[str, ...]:
        """The same as lines of plain text, but for the spinner."""
        return ()

    def gaps(self) -> tuple[str, ...]:
        """A plain sentence on each thing that a faultless file leaves out, or that looks like a slip."""
        return ()

    def start(self, state: S) -> P:
        return cast(P, None)

    def follow(self, before: "Ply[S, P]", move: Move, source: Source) -> P:
        """Where things stand after a move, whoever gave it."""
        return before.place

    def answer(self, head: "Ply[S, P]") -> Move | None:
        """The move that the board can work out for the prompt, if any."""
        return None

    def facts(self, head: "Ply[S, P]") -> dict[str, Any]:
        """What it adds to the JSON state of a game in play."""
        return {}
