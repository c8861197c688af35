"""What a game tells its villain and its friend. docs/programmer/phrases.md has the keys of their lines."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Generic, TypeVar

from companion.base.phrase import Phrase, phrase
from companion.engine.moves import Source
from companion.engine.ply import Ply

S = TypeVar("S")
P = TypeVar("P")


class Cast(Generic[S, P]):
    hushed: tuple[str, ...] = ()
    """What the game asks when it is putting a question or a step of setting up. The cast waits."""
    tense: tuple[str, ...] = ()
    """The places where a quiet is never left for long."""
    alike: Mapping[str, str] = MappingProxyType({})
    """Keys of news that share another's lines."""
    takes_a_seat = False
    """Whether the friend plays with a child who is alone. The cardboard must then draw each of the friend's moves."""

    def feats(self, head: Ply[S, P], seat: int) -> Iterable[Phrase]:
        """True things about one child's finished game, the proudest first."""
        return ()


def reported(head: Ply[S, P], seat: int) -> Iterator[Ply[S, P]]:
    """The moves in force that this seat was asked for, but for those that the companion only assumed."""
    return (ply for ply in head.backwards() if ply.source is not Source.ASSUMED and ply.parent.prompt.actor == seat)


def feats_of(**are_true: object) -> list[Phrase]:
    return [phrase(f"friend.feat.{name.replace('_', '-')}") for name, is_true in are_true.items() if is_true]
