"""The Lion King's board in plain text, and what a file leaves out."""

import math
from collections.abc import Iterator, Mapping

from companion.games.lion_king.notation import MUFASA
from companion.games.lion_king.pieces import BLANK, NALA, UNKNOWN, Leg, Pond
from companion.games.lion_king.state import Phase
from companion.kit import Wheel

_MARKS = {BLANK: "o", NALA: "N", UNKNOWN: "?"}


def drawing(pond: Pond, legs: Mapping[Phase, Leg]) -> Iterator[str]:
    yield "Path (o plain, N Nala, ? not known)"
    starts = ["start", *legs][:-1]
    rows = [
        " ".join([*map(_MARKS.__getitem__, leg.spaces), *([] if leg.is_whole else ["..."])]) for leg in legs.values()
    ]
    for start, row, (stop, leg) in zip(starts, rows, legs.items(), strict=True):
        yield f"  {start.upper():<9}  {row:<{max(map(len, rows))}}  {stop.upper():<9}  {_length(leg)}"
    yield ""
    yield "Pond Dialer, clockwise (F the starting frog, M Mufasa)"
    yield f"  {_dial(pond)}"


def _length(leg: Leg) -> str:
    count = len(leg.spaces)
    return f"{count} {'space' if count == 1 else 'spaces'}" if leg.is_whole else "length not known"


def _dial(pond: Pond) -> str:
    tabs = range(1, pond.tabs or max(pond.mufasa, default=0) + 1)
    marks = " ".join(["F", *("M" if tab in pond.mufasa else "o" if pond.mufasa else "?" for tab in tabs)])
    return f"{marks}  {pond.tabs} tabs" if pond.tabs else f"{marks} ...  size not known"


def gaps(wheel: Wheel | None, pond: Pond, legs: Mapping[Phase, Leg]) -> Iterator[str]:
    if wheel is None:
        yield "There is no spinner, so a sensed spin has no number, and neither the path nor the dial can be followed."
    if not pond.mufasa:
        yield "The dial has no tab for Mufasa, so the family must say when he is in the window."
    elif not pond.tabs:
        yield "The dial has no size, so it is followed only as far as Mufasa's last tab."
    elif wheel:
        stride = math.gcd(pond.tabs, *(int(face) for face in wheel.wedges if face != MUFASA))
        if all(tab % stride for tab in pond.mufasa):
            yield f"This spinner can never turn the dial to Mufasa: it only reaches multiples of {stride}. Check both."
    for stop, leg in legs.items():
        unknown = [str(place) for place, space in enumerate(leg.spaces, 1) if space == UNKNOWN]
        if unknown:
            yield f"On the way to the {stop}, these spaces are not known: {', '.join(unknown)}."
        if not leg.is_whole:
            yield f"The way to the {stop} is not known{f' after space {len(leg.spaces)}' if leg.spaces else ''}."
