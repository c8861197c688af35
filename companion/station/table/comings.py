"""Children who leave the table in the middle of a game, and come back."""

from companion.base.phrase import phrase
from companion.engine.controls import Choice, Choose, Confirm, Meaning, Play, playing
from companion.engine.moves import move
from companion.store.history import Head


def comings_and_goings(head: Head) -> list[Choice]:
    away = None if head.is_over else head.rules.away(head.state)
    if away is None:
        return []
    present = [name for seat, name in enumerate(head.players) if seat not in away]
    leavers = [playing(head, phrase("text", text=name), move("away", name)) for name in present]
    choices = [Choice(phrase("away.menu"), lambda: Choose(phrase("away.who"), leavers))] if len(present) > 1 else []
    absent = [name for name in head.players if name not in present]
    return choices + [playing(head, phrase("away.menu-back", player=name), move("back", name)) for name in absent]


def welcome_back(head: Head, seat: int) -> Meaning:
    """What an empty seat's button means."""
    if head.is_over:
        return None
    name = head.players[seat]
    return Confirm(phrase("away.question", player=name), lambda: Play(head.play(move("back", name)).settle()), seat)
