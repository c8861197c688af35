"""A child who leaves in the middle: the moves `away NAME` and `back NAME`. Their turns are passed meanwhile."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeVar

from companion.base.phrase import phrase
from companion.engine.moves import Move, Refusal, Step
from companion.engine.rules import Rules

S = TypeVar("S")

VERBS = ("away", "back")


class Why(StrEnum):
    AWAY_ALREADY = "away-already"
    NOT_AWAY = "not-away"
    LAST_PLAYER = "last-player"


def is_coming_or_going(rules: Rules[S], state: S, verb: str) -> bool:
    """A game that lets nobody leave may have moves of its own by these names."""
    return verb in VERBS and rules.away(state) is not None


def play(rules: Rules[S], state: S, players: Sequence[str], move: Move) -> Step[S]:
    """Raises `Refusal`."""
    (name,) = move.words
    seat, away = players.index(name), rules.away(state) or frozenset()
    if move.verb == "back" and seat not in away:
        raise Refusal(Why.NOT_AWAY, player=name)
    if move.verb == "away" and seat in away:
        raise Refusal(Why.AWAY_ALREADY, player=name)
    if move.verb == "away" and len(away) + 1 == len(players):
        raise Refusal(Why.LAST_PLAYER, player=name)
    after, news = rules.with_away(state, away ^ {seat})
    return Step(after, (phrase(f"away.news-{move.verb}", player=name), *news))


def first_present(seat: int, seats: int, away: frozenset[int]) -> int:
    """This seat, or else the next one to its left that is not empty."""
    while seat % seats in away:
        seat += 1
    return seat % seats
