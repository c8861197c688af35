"""The changes to the owner's file that would make it agree with the family."""

from collections.abc import Iterator

from companion.games.lion_king.board import Head, LionKingBoard, board_of
from companion.games.lion_king.learning.sightings import contradicts
from companion.games.lion_king.learning.walks import DIAL, STOP, Step, counted, walks
from companion.games.lion_king.notation import MUFASA
from companion.games.lion_king.pieces import Leg, Pond
from companion.games.lion_king.state import Phase
from companion.kit import Correction, phrase


def corrections(head: Head, taught: LionKingBoard) -> Iterator[Correction]:
    """A board that has lost its place expects nothing, so one miscount does not bring a string of them."""
    for track, walk in walks(head).items():
        for place, step in counted(walk):
            if contradicts(step):
                if track == DIAL:
                    yield from _of_dial(taught.pond, board_of(head).pond.tabs, place, step)
                else:
                    yield from _of_leg(taught.legs[Phase(track)], track, place, step)


def _of_leg(leg: Leg, stop: str, place: int, step: Step) -> Iterator[Correction]:
    assert step.found is not None
    where = phrase(f"learn.leg.{stop}")
    if step.found != STOP:
        length = len(leg.spaces) if leg.is_whole and place <= len(leg.spaces) else None
        question = phrase(f"learn.was-{step.found}", number=place, leg=where)
        mended = Leg.of({**leg.known, place: step.found}, length)
        is_change = leg.known.get(place) != step.found
    else:
        # The stop is somewhere within that spin, and only a spin of 1 says where.
        stood = place - step.least
        question = phrase("learn.was-stop", count=place, leg=where)
        mended = Leg.of({at: kind for at, kind in leg.known.items() if at <= stood}, stood if step.least == 1 else None)
        is_change = len(leg.spaces) >= place or (mended.is_whole and not leg.is_whole)
    if is_change:
        yield Correction(question, {"path": {stop: mended.words}})


def _of_dial(pond: Pond, size: int | None, turned: int, step: Step) -> Iterator[Correction]:
    """A dial that was only learned needs none: the sighting counts against it."""
    tab = turned % size if size else turned
    is_mufasa = step.found == MUFASA
    is_taught = pond.mufasa and (pond.tabs or tab <= max(pond.mufasa))
    if tab and is_taught and (tab in pond.mufasa) != is_mufasa:
        question = phrase("learn.was-mufasa" if is_mufasa else "learn.was-not-mufasa", count=tab)
        yield Correction(question, {"pond": {"mufasa": sorted({*pond.mufasa} ^ {tab})}})
