"""Where Mufasa is, as far as an attentive onlooker can know.

It is the exact joint distribution of who holds Mufasa and how many friends each player holds. The friends
matter because claiming an extra turn shows two of them, and so says something about Mufasa.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

HAND = 3
FRIENDS_FOR_EXTRA_TURN = 2


def friends_in_play(seats: int) -> int:
    return 2 if seats == 2 else 3


def paws_in_play(seats: int) -> int:
    return HAND * seats - 1 - friends_in_play(seats)


class Deal(NamedTuple):
    holder: int
    friends: tuple[int, ...]

    def room(self, seat: int) -> int:
        """The seat's tokens that are not Mufasa."""
        return HAND - (seat == self.holder)

    def draws(self, seat: int) -> Iterator[tuple[bool, int, float]]:
        """Each kind of token that a blind draw can give: whether it is Mufasa, its friends, and its chance."""
        friends = self.friends[seat]
        for is_mufasa, friend, count in (
            (True, 0, HAND - self.room(seat)),
            (False, 1, friends),
            (False, 0, self.room(seat) - friends),
        ):
            if count:
                yield is_mufasa, friend, count / HAND

    def passing(self, giver: int, taker: int, friends: int, holder: int) -> "Deal":
        counts = list(self.friends)
        counts[giver] -= friends
        counts[taker] += friends
        return Deal(holder, tuple(counts))


class Trade(NamedTuple):
    seat: int
    partners: tuple[int, ...]
    """More than one if nobody said which."""

    def outcomes(self, deal: Deal) -> Iterator[tuple[Deal, float]]:
        for partner in self.partners:
            for mine, theirs in product(deal.draws(self.seat), deal.draws(partner)):
                holder = partner if mine[0] else self.seat if theirs[0] else deal.holder
                after = deal.passing(self.seat, partner, mine[1] - theirs[1], holder)
                yield after, mine[2] * theirs[2] / len(self.partners)


class MufasaSpin(NamedTuple):
    seat: int

    def outcomes(self, deal: Deal) -> Iterator[tuple[Deal, float]]:
        if deal.holder == self.seat:
            yield deal, 1.0
            return
        for _, friend, chance in deal.draws(self.seat):
            yield deal.passing(self.seat, deal.holder, friend, self.seat), chance


Swap = Trade | MufasaSpin


@cache
def _deals(seats: int) -> tuple[Deal, ...]:
    every = (Deal(holder, friends) for holder in range(seats) for friends in product(range(HAND + 1), repeat=seats))
    return tuple(
        deal
        for deal in every
        if sum(deal.friends) == friends_in_play(seats) and deal.friends[deal.holder] <= deal.room(deal.holder)
    )


@cache
def _fair_chances(seats: int) -> tuple[float, ...]:
    ways = [prod(comb(deal.room(seat), deal.friends[seat]) for seat in range(seats)) for deal in _deals(seats)]
    return tuple(way / sum(ways) for way in ways)


@cache
def _flows(seats: int, swap: Swap) -> tuple[tuple[int, int, float], ...]:
    places = {deal: place for place, deal in enumerate(_deals(seats))}
    flows: dict[tuple[int, int], float] = {}
    for deal, place in places.items():
        for after, chance in swap.outcomes(deal):
            flows[place, places[after]] = flows.get((place, places[after]), 0.0) + chance
    return tuple((source, dest, chance) for (source, dest), chance in flows.items())


class Tracker(NamedTuple):
    seats: int
    chances: tuple[float, ...]
    """One for each possible deal. Nothing is ever subtracted, so an impossible deal is exactly 0."""

    @classmethod
    def fair(cls, seats: int) -> "Tracker":
        return cls(seats, _fair_chances(seats))

    def odds(self) -> tuple[float, ...]:
        """Each seat's chance of holding Mufasa."""
        each = len(self.chances) // self.seats
        sums = [sum(self.chances[seat * each : (seat + 1) * each]) for seat in range(self.seats)]
        total = sum(sums)
        return tuple(chance / total for chance in sums)

    def may_claim(self, seat: int) -> float:
        """The chance that this seat has the friends for an extra turn."""
        deals = zip(_deals(self.seats), self.chances, strict=True)
        return sum(chance for deal, chance in deals if deal.friends[seat] >= FRIENDS_FOR_EXTRA_TURN)

    def after(self, swap: Swap | None) -> "Tracker":
        if swap is None:
            return self
        before, chances = self.chances, [0.0] * len(self.chances)
        for source, dest, chance in _flows(self.seats, swap):
            chances[dest] += before[source] * chance
        return Tracker(self.seats, tuple(chances))

    def held_by(self, seat: int) -> "Tracker":
        """The cardboard is right: if this was impossible, start again from a fair deal."""
        return self._given(lambda deal: deal.holder == seat) or Tracker.fair(self.seats).held_by(seat)

    def claimed_by(self, seat: int) -> "Tracker":
        """If the claim was impossible, keep Mufasa's odds and deal the friends afresh."""
        if believed := self._given(lambda deal: deal.friends[seat] >= FRIENDS_FOR_EXTRA_TURN):
            return believed
        odds = self.odds()
        fair = zip(_deals(self.seats), _fair_chances(self.seats), strict=True)
        return Tracker(self.seats, tuple(chance * self.seats * odds[deal.holder] for deal, chance in fair))

    def _given(self, is_true: Callable[[Deal], bool]) -> "Tracker | None":
        kept = [chance if is_true(deal) else 0.0 for deal, chance in zip(_deals(self.seats), self.chances, strict=True)]
        total = sum(kept)
        return Tracker(self.seats, tuple(chance / total for chance in kept)) if total else None


class _Untracked(Tracker):
    """For the follower's stories, which the odds would keep from merging."""

    def odds(self) -> tuple[float, ...]:
        return (0.0,) * self.seats

    def after(self, swap: Swap | None) -> Tracker:
        return self

    def held_by(self, seat: int) -> Tracker:
        return self

    def claimed_by(self, seat: int) -> Tracker:
        return self


UNTRACKED: Tracker = _Untracked(4, ())
