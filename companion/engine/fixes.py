"""The lists from which a grown-up puts a game right. Each choice is a `fix` move, or a child coming or going."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from companion.base.phrase import Phrase, phrase
from companion.engine.meanings import Choice, Choose, Confirm, Meaning, Play, playing
from companion.engine.moves import move
from companion.engine.ply import Ply

Head = Ply[Any, Any]


class Fix(NamedTuple):
    """The moves `fix WHAT ...`, and where their list starts."""

    what: str
    numbers: range | None
    """None if it is a player."""
    now: int | tuple[int, ...]
    """A tuple if each player has a number."""


def a_player(head: Head, now: int, what: str, *first: str | int, seats: Sequence[int] | None = None) -> Choose:
    """The moves `fix WHAT ... NAME`, starting from the seat `now`. By default nobody who is away is offered."""
    seats = head.present if seats is None else seats
    names = [head.players[seat] for seat in seats]
    choices = [playing(head, phrase("text", text=name), move("fix", what, *first, name)) for name in names]
    return Choose(phrase(f"fix.whose-{what}"), choices, seats.index(now) if now in seats else 0)


def a_number(head: Head, numbers: range, now: int, what: str, *whose: str | int) -> Choose:
    """The moves `fix WHAT ... N`, starting from the number `now`."""
    choices = [playing(head, phrase("text", text=number), move("fix", what, *whose, number)) for number in numbers]
    return Choose(phrase(f"fix.how-many-{what}"), choices, max(0, min(now - numbers.start, len(numbers) - 1)))


def listed(head: Head, fix: Fix) -> Choice:
    what, numbers, now = fix

    def opened() -> Choose:
        if isinstance(now, int) and numbers is None:
            return a_player(head, now, what, seats=head.present if what == "turn" else range(len(head.players)))
        assert numbers is not None
        if isinstance(now, int):
            return a_number(head, numbers, now, what)
        choices = [
            Choice(phrase("text", text=name), partial(a_number, head, numbers, count, what, name))
            for name, count in zip(head.players, now, strict=True)
        ]
        return Choose(phrase(f"fix.whose-{what}"), choices)

    return Choice(phrase(f"fix.{what}"), opened)


def describe_fix(ply: Head) -> Phrase:
    """`move.fix-WHAT`, with whose it was and the number that it became."""
    what, *values = ply.move.words
    return phrase(f"move.fix-{what}", player=values[0], count=values[-1])


def comings_and_goings(head: Head) -> list[Choice]:
    if head.is_over or head.rules.away(head.state) is None or head.header.friend is not None:
        return []
    present = [head.players[seat] for seat in head.present]
    leavers = [playing(head, phrase("text", text=name), move("away", name)) for name in present]
    choices = [Choice(phrase("away.menu"), lambda: Choose(phrase("away.who"), leavers))] if len(present) > 1 else []
    absent = [name for name in head.players if name not in present]
    return choices + [playing(head, phrase("away.menu-back", player=name), move("back", name)) for name in absent]


def welcome_back(head: Head, seat: int) -> Meaning:
    """What an empty seat's button means."""
    name = head.players[seat]
    return Confirm(phrase("away.question", player=name), lambda: Play(head.play(move("back", name)).settle()), seat)
