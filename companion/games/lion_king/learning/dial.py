"""The Pond Dialer, from what was taught and what tables have seen.

A game shows Mufasa once, after some number of tabs that may be several times round. The dial's size is the one
that best explains those numbers, if it is far likelier than all the others together.
"""

import math
from collections.abc import Mapping

from companion.games.lion_king.learning.sightings import REPORTED, only, reported, verdict, weight
from companion.games.lion_king.learning.walks import OTHER
from companion.games.lion_king.notation import MUFASA
from companion.games.lion_king.pieces import MAX_TABS, Pond

_SIZES = range(2, 41)
_NEVER_ROUND = MAX_TABS + 1
"""Stands for any dial too big to have been turned right round."""
_RIVALS, _DOUBLES = 0.05, 0.15
"""The most that other sizes, and multiples of the best one, may weigh beside it."""
_MUFASA_TABS = 0.15
"""The share of tabs that show him, before anything has been seen."""
_FORGOTTEN, _FALSE = 0.1, 0.02
_TAUGHT = 10
"""A taught tab counts as this many sightings."""


def learned_pond(taught: Pond, seen: Mapping[int, str]) -> Pond:
    if (taught.tabs and taught.mufasa) or not seen:
        return taught
    last_taught = max(taught.mufasa, default=0)
    told = {tab: _TAUGHT * reported(MUFASA if tab in taught.mufasa else OTHER) for tab in range(1, last_taught + 1)}
    seen = {**seen, **told}
    size, is_sure = (taught.tabs, True) if taught.tabs else _likeliest_size(seen, last_taught)
    mufasa = list(taught.mufasa)
    for tab in range(last_taught + 1, size):
        found = verdict(
            "".join(seen.get(turned, "") for turned in range(tab, _NEVER_ROUND, size if is_sure else MAX_TABS))
        )
        if found is None:
            # A file lists all of Mufasa's tabs up to its last, so it can say nothing beyond one that is in doubt.
            return taught if taught.tabs else Pond(None, tuple(mufasa))
        if found == MUFASA:
            mufasa.append(tab)
    return Pond(size if is_sure else None, tuple(mufasa)) if mufasa else taught


def _likeliest_size(seen: Mapping[int, str], last_taught: int) -> tuple[int, bool]:
    if len(only("".join(seen.values()), MUFASA)) < 2:
        return _NEVER_ROUND, False
    odds = {turned: _log_odds(sightings) for turned, sightings in seen.items()}
    # Every size beyond the furthest turn fits alike, and they would win by their number alone.
    sizes = (size for size in (_NEVER_ROUND, *_SIZES) if size > last_taught)
    scores = {size: _log_chance(odds, size) - math.log(size) for size in sizes}
    best = max(scores, key=scores.__getitem__)
    chances = {size: math.exp(score - scores[best]) for size, score in scores.items()}
    # Nothing tells a dial from one of twice the size with its pictures twice over, and they play alike.
    rivals = sum(chance for size, chance in chances.items() if size % best or size == _NEVER_ROUND)
    doubles = sum(chances.values()) - rivals - 1
    return best, best != _NEVER_ROUND and rivals <= _RIVALS and doubles <= _DOUBLES


def _log_odds(sightings: str) -> float:
    """How much likelier they are if Mufasa is there than if he is not."""
    yes, no = weight(only(sightings, MUFASA)) / REPORTED, weight(only(sightings, OTHER)) / REPORTED
    return yes * math.log((1 - _FORGOTTEN) / _FALSE) + no * math.log(_FORGOTTEN / (1 - _FALSE))


def _log_chance(odds: Mapping[int, float], size: int) -> float:
    """Of the sightings on a dial of this size, over all the pictures that it might have. Tab 0 is the frog."""
    tabs: dict[int, float] = {}
    for turned, its in odds.items():
        tabs[turned % size] = tabs.get(turned % size, 0.0) + its
    tabs.pop(0, None)
    total = 0.0
    for its in tabs.values():
        top = max(its, 0.0)
        total += top + math.log(_MUFASA_TABS * math.exp(its - top) + (1 - _MUFASA_TABS) * math.exp(-top))
    return total
