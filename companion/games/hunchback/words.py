"""The parts of the board, as phrases."""

from companion.games.hunchback.notation import LANDED, hue
from companion.games.hunchback.path import ROOF, Space
from companion.games.hunchback.state import Marks
from companion.kit import Phrase, phrase


def marks_name(marks: Marks) -> Phrase:
    return phrase(f"marks.{'-'.join(LANDED[marks].words)}")


def space_name(space: Space) -> Phrase:
    if space.colour is None:
        return marks_name(space.marks)
    if not any(space.marks):
        return hue(space.colour)
    return phrase("marked-space", colour=hue(space.colour), marks=marks_name(space.marks))


def stretch_name(stretch: int) -> Phrase:
    if stretch in (0, ROOF):
        return phrase("stretch.roof" if stretch else "stretch.start")
    return phrase("stretch.scene", number=stretch)
