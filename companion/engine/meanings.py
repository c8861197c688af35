"""What an input can mean: a change to the game, some words, or a question."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from companion.base.phrase import Phrase
from companion.engine.moves import Move
from companion.engine.ply import Ply
from companion.engine.reports import Report

Reply: TypeAlias = Callable[[], "Meaning"]


class Fact(NamedTuple):
    """What a question is about: something that a child can see, or remembers from the last few turns."""

    name: str
    values: tuple[object, ...] = ()
    """Those for which the answer is yes."""
    of: str | None = None


class Play(NamedTuple):
    """The game should now stand at `head`, which may have taken moves back as well as added some."""

    head: Ply[Any, Any]
    say: tuple[Phrase, ...] = ()


class Hear(NamedTuple):
    """The follower is to weigh this report."""

    report: Report | None
    say: tuple[Phrase, ...] = ()
    replaces: bool = False
    """The last report was only part of this one, or was not meant."""
    elapsed: float | None = None
    """Since the last move, for a press that a screen has timed."""


class TakeBack(NamedTuple):
    """Just what Undo does."""


class Say(NamedTuple):
    """Nothing changes."""

    say: tuple[Phrase, ...] = ()
    repeats_prompt: bool = True


class Confirm(NamedTuple):
    """The tick is yes, and Undo is no."""

    question: Phrase
    yes: Reply
    seat: int | None = None
    fact: Fact | None = None
    no: Reply | None = None
    button: str | None = None
    """The yes, where that is just what this button means anyway: "Is there a Patch? Then press the Patch"."""
    how: Phrase | None = None
    """How to answer, if the question does not say."""


class Who(NamedTuple):
    """A question for a seat's button. Undo is nobody."""

    question: Phrase
    chosen: Callable[[int], "Meaning"]
    fact: Fact | None = None
    nobody: Reply | None = None


class Count(NamedTuple):
    """One press of this seat's button for each, and then the tick."""

    question: Phrase
    counted: Callable[[int], "Meaning"]
    seat: int
    most: int
    fact: Fact
    so_far: int = 0


class Choice(NamedTuple):
    label: Phrase
    chosen: Reply
    move: Move | None = None
    """It gives the choice a picture on a screen, as a tile's does."""


class Choose(NamedTuple):
    """A spoken list: `a` and `b` step through it, the tick chooses and Undo goes back."""

    title: Phrase
    choices: Sequence[Choice]
    first: int = 0
    wraps: bool = True


Query: TypeAlias = Confirm | Who | Count
Meaning: TypeAlias = Play | Hear | TakeBack | Say | Query | Choose | None
"""None: the input fits nothing, and changes nothing."""


def playing(head: Ply[Any, Any], label: Phrase, move: Move) -> Choice:
    return Choice(label, lambda: Play(head.play(move).settle()))
