"""What the grown-up's menu can put right in The Lion King."""

from functools import partial

from companion.base.phrase import phrase
from companion.engine.fixes import a_number, a_player, whose_number
from companion.engine.meanings import Choice, Choose
from companion.games.lion_king.board import Head
from companion.games.lion_king.notation import FIX_RANGES
from companion.games.lion_king.state import MACHINE


def choices(head: Head) -> list[Choice]:
    state = head.state
    if head.is_over:
        return []

    def number(what: str, now: int) -> Choose:
        return a_number(head, FIX_RANGES[what], now, what)

    lists = {
        "turn": partial(a_player, head, state.actor, "turn"),
        "hits": partial(number, "hits", state.hits),
        "boulders": partial(number, "boulders", state.boulders),
    }
    possible = {what: chosen for what, chosen in lists.items() if MACHINE.knows(state.stage, f"fix {what}")}
    possible["shields"] = partial(whose_number, head, lambda _: FIX_RANGES["shields"], state.shields, "shields")
    possible["extra-shots"] = partial(
        whose_number, head, lambda _: FIX_RANGES["extra-shots"], state.extra_shots, "extra-shots"
    )
    return [Choice(phrase(f"fix.{what}"), chosen) for what, chosen in possible.items()]
