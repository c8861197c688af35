"""A child who leaves in the middle: the moves `away NAME` and `back NAME`. Their turns are passed meanwhile."""

from collections.abc import Sequence
from enum import StrEnum

from companion.base.phrase import phrase
from companion.engine.moves import Move, Refusal, Step

VERBS = ("away", "back")


class Why(StrEnum):
    AWAY_ALREADY = "away-already"
    NOT_AWAY = "not-away"
    LAST_PLAYER = "last-player"


def after(away: frozenset[int], players: Sequence[str], move: Move) -> Step[frozenset[int]]:
    """The seats that are empty after one of these moves, and its news. Raises `Refusal`."""
    (name,) = move.words
    seat = players.index(name)
    if move.verb == "back" and seat not in away:
        raise Refusal(Why.NOT_AWAY, player=name)
    if move.verb == "away" and seat in away:
        raise Refusal(Why.AWAY_ALREADY, player=name)
    if move.verb == "away" and len(away) + 1 == len(players):
        raise Refusal(Why.LAST_PLAYER, player=name)
    return Step(away ^ {seat}, (phrase(f"away.news-{move.verb}", player=name),))


def first_present(seat: int, seats: int, away: frozenset[int]) -> int:
    """This seat, or else the next one to its left that is not empty."""
    while seat % seats in away:
        seat += 1
    return seat % seats
