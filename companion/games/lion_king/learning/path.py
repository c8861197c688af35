"""A leg of the path, from what was taught and what tables have seen."""

from collections.abc import Mapping

from companion.games.lion_king.learning.sightings import is_sure, only, outweighs, verdict
from companion.games.lion_king.learning.walks import STOP
from companion.games.lion_king.pieces import BLANK, MAX_SPACES, NALA, Leg


def learned_leg(taught: Leg, seen: Mapping[int, str]) -> Leg:
    at_least = len(taught.spaces)
    lengths = [at_least] if taught.is_whole else [n - 1 for n in seen if n > at_least and _is_stop(n, seen, at_least)]
    length = lengths[0] if len(lengths) == 1 else None
    verdicts = {place: verdict(sightings) for place, sightings in seen.items()}
    # A space that seems to lie beyond the stop was miscounted.
    stops = [place for place, found in verdicts.items() if found == STOP and place > at_least]
    end = min(stops, default=MAX_SPACES + 1) if length is None else length + 1
    spaces = {place: found for place, found in verdicts.items() if found in (BLANK, NALA) and place < end}
    leg = Leg.of({**spaces, **taught.known}, length)
    return leg._replace(spaces=leg.spaces + taught.spaces[len(leg.spaces) :])


def _is_stop(place: int, seen: Mapping[int, str], at_least: int) -> bool:
    """Simba has stood on the space before, has reached the stop just here, and has reached it twice in all."""

    def between(first: int, last: int) -> tuple[str, str]:
        """The sightings of a space, and those of the stop."""
        sightings = "".join(letters for at, letters in seen.items() if first <= at <= last)
        return only(sightings, BLANK, NALA), only(sightings, STOP)

    before, early = between(at_least + 1, place - 1)
    has_last_space = place - 1 == at_least or (outweighs(*between(place - 1, place - 1)) and outweighs(before, early))
    return has_last_space and outweighs(*between(place, place)[::-1]) and is_sure(*between(place, MAX_SPACES)[::-1])
