"""The lists from which a grown-up puts a game right. Each choice is a `fix` move, or a child coming or going."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.engine.meanings import Choice, Choose, Confirm, Meaning, Play, playing
from companion.engine.moves import move
from companion.engine.ply import Ply

Head = Ply[Any, Any]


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


def whose_number(head: Head, numbers: Callable[[int], range], now: Iterable[int], what: str) -> Choose:
    """A player, and then a number for them. `numbers` is given their seat."""
    choices = [
        Choice(phrase("text", text=name), partial(a_number, head, numbers(seat), count, what, name))
        for seat, (name, count) in enumerate(zip(head.players, now, strict=True))
    ]
    return Choose(phrase(f"fix.whose-{what}"), choices)


def describe_fix(ply: Head) -> Phrase:
    """`move.fix-WHAT`, with whose it was and the number that it became."""
    what, *values = ply.move.words
    return phrase(f"move.fix-{what}", player=values[0], count=values[-1])


def comings_and_goings(head: Head) -> list[Choice]:
    if head.is_over or head.rules.away(head.state) is None:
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
