"""What a real table saw, and how much of it to believe. Children forget to press, and press for nothing."""

from companion.games.lion_king.board import Head, board_of
from companion.games.lion_king.learning.walks import OTHER, STOP, Step, counted, walks
from companion.games.lion_king.notation import MUFASA
from companion.games.lion_king.pieces import BLANK, MAX_SPACES, NALA
from companion.kit import Source, Tally

REPORTED, _ASSUMED = 3, 2
"""The weights of a sighting. One that the board gave has none."""
_KEPT = 10
"""Sightings of one place. The oldest go, so that a family's new copy is learned in time."""
_LETTERS = {BLANK: "b", NALA: "n", STOP: "s", MUFASA: "m", OTHER: "o"}
"""A capital is a report, and a small letter an assumed answer."""


def with_game(tally: Tally, head: Head, after: int) -> Tally:
    tally = {track: dict(places) for track, places in tally.items()}
    for track, walk in walks(head).items():
        for place, step in counted(trusted(walk)):
            if step.answer and step.answer.depth > after and place <= MAX_SPACES and (letter := _letter(step)):
                places = tally.setdefault(track, {})
                places[place] = (places.get(place, "") + letter)[-_KEPT:]
    return tally


def trusted(walk: list[Step]) -> list[Step]:
    """Where the companion lost track of a walk, it may have done so at any turn since the family last spoke."""
    lost = next((place for place, step in enumerate(walk) if step.most is None), None)
    if lost is None:
        return walk
    return walk[: max((place + 1 for place, step in enumerate(walk[:lost]) if step.reported), default=0)]


def contradicts(step: Step) -> bool:
    """Whether the family overruled the board. They may do so by Undo alone, and then their answer is assumed."""
    answer = step.answer
    if answer is None or answer.source not in (Source.PERSON, Source.SENSOR, Source.ASSUMED):
        return False
    return board_of(answer).expected(answer.parent) not in (None, answer.move)


def _letter(step: Step) -> str:
    assert step.answer is not None
    assert step.found is not None
    if step.reported or contradicts(step):
        return reported(step.found)
    return _LETTERS[step.found] if step.answer.source is Source.ASSUMED else ""


def reported(kind: str) -> str:
    return _LETTERS[kind].upper()


def only(sightings: str, *kinds: str) -> str:
    letters = [_LETTERS[kind] for kind in kinds]
    return "".join(letter for letter in sightings if letter.lower() in letters)


def weight(sightings: str) -> int:
    return sum(REPORTED if letter.isupper() else _ASSUMED for letter in sightings)


def outweighs(sightings: str, against: str) -> bool:
    return bool(sightings) and weight(sightings) >= 2 * weight(against)


def is_sure(sightings: str, against: str) -> bool:
    """Two sightings will do. A conflict stands until one side leads by two, with twice the weight."""
    return len(sightings) >= len(against) + 2 and outweighs(sightings, against)


def verdict(sightings: str) -> str | None:
    for kind, letter in _LETTERS.items():
        if is_sure(only(sightings, kind), sightings.replace(letter, "").replace(letter.upper(), "")):
            return kind
    return None
