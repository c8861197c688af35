"""Bringing the record up to the cardboard: filling in what nobody reported, and revising a turn."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from companion.engine import away
from companion.engine.moves import Refusal
from companion.engine.ply import Ply

S = TypeVar("S")
P = TypeVar("P")

OUT_OF_TURN = ("fix", *away.VERBS)
"""The moves that are no part of a turn, and so outlive its revision."""


def assume_while(head: Ply[S, P], is_open: Callable[[Ply[S, P]], bool]) -> Ply[S, P]:
    """Play the defaults, which nobody reported, and whatever the board makes of them."""
    while is_open(head):
        head = head.assume().settle()
    return head


def played_again(head: Ply[S, P], plies: Iterable[Ply[S, P]]) -> Ply[S, P]:
    """Add those of these moves that still fit, after an earlier one has been changed."""
    for ply in plies:
        with suppress(Refusal):
            head = head.play(ply.move, ply.source).settle()
    return head
