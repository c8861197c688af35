"""What the grown-up's menu can put right in The Lion King."""

from functools import partial

from companion.base.phrase import phrase
from companion.engine.controls import Choice, Choose, playing
from companion.engine.moves import move
from companion.games.lion_king.board import Head
from companion.games.lion_king.notation import FIX_RANGES
from companion.games.lion_king.state import MACHINE


def choices(head: Head) -> list[Choice]:
    state = head.state
    if head.is_over:
        return []
    lists = {
        "turn": partial(_turn, head),
        "hits": partial(_count, head, state.hits, "hits"),
        "boulders": partial(_count, head, state.boulders, "boulders"),
    }
    possible = {what: chosen for what, chosen in lists.items() if MACHINE.knows(state.stage, f"fix {what}")}
    possible["shields"] = partial(_whose, head, "shields", state.shields)
    possible["extra-shots"] = partial(_whose, head, "extra-shots", state.extra_shots)
    return [Choice(phrase(f"fix.{what}"), chosen) for what, chosen in possible.items()]


def _turn(head: Head) -> Choose:
    players = [playing(head, phrase("text", text=name), move("fix", "turn", name)) for name in head.players]
    return Choose(phrase("fix.whose-turn"), players, head.state.actor)


def _whose(head: Head, what: str, counts: tuple[int, ...]) -> Choose:
    players = [
        Choice(phrase("text", text=name), partial(_count, head, count, what, name))
        for name, count in zip(head.players, counts, strict=True)
    ]
    return Choose(phrase(f"fix.whose-{what}"), players)


def _count(head: Head, now: int, what: str, *whose: str) -> Choose:
    counts = FIX_RANGES[what]
    numbers = [playing(head, phrase("text", text=count), move("fix", what, *whose, count)) for count in counts]
    return Choose(phrase(f"fix.how-many-{what}"), numbers, min(now - counts.start, len(counts) - 1))
