"""Quasimodo's path: the `[path]` table of a board file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from companion.games.hunchback.notation import LANDED, LANDINGS, MAX_SPACES, STRETCHES, is_one_word
from companion.games.hunchback.state import STRIPED_SPACES, Marks
from companion.kit import MAX_NAME, Section, fold, quoted

ROOF = len(STRETCHES) - 1
_NOT_COLOURS = {"line", "colour", "color", *(word for words in LANDINGS for word in words.split())}
_MARKS = {frozenset(words.split()): marks for words, marks in LANDINGS.items()}
_SPACE_HELP = (
    'A space is a colour and its marks, like "red", "red star", "red diamond" or "red star diamonds"; '
    'or else "striped", "striped frollo", "striped diamond" or "finish"'
)


class Space(NamedTuple):
    colour: str | None
    """None for a space that stops Quasimodo whatever was spun."""
    marks: Marks = Marks()

    def __str__(self) -> str:
        """As the file spells it."""
        marks = LANDED[self.marks].words if any(self.marks) else ()
        return " ".join((self.colour, *marks) if self.colour else marks)


class Spot(NamedTuple):
    stretch: int = 0
    number: int = 0
    """From 1. At 0 Quasimodo is about to enter the stretch."""


@dataclass(frozen=True)
class Path:
    stretches: tuple[tuple[Space, ...] | None, ...] = (None,) * len(STRETCHES)
    """None for a stretch that is not known."""

    @classmethod
    def read(cls, section: Section) -> "Path":
        section.allow(*STRETCHES)
        path = cls(tuple(_read_stretch(section, key) if key in section else None for key in STRETCHES))
        striped = [spot for spot, space in path.spaces() if space.marks.striped]
        frollos = [spot for spot in striped if path[spot].marks.frollo]
        for too_many, cause in (
            (striped[STRIPED_SPACES:], f"is a fifth striped space. The game has {STRIPED_SPACES}"),
            (frollos[1:], "is a second Frollo space. The game has one"),
        ):
            if too_many:
                raise section.error(STRETCHES[too_many[0].stretch], f"item {too_many[0].number} {cause}")
        return path

    def __getitem__(self, spot: Spot) -> Space:
        return (self.stretches[spot.stretch] or ())[spot.number - 1]

    def spaces(self) -> Iterator[tuple[Spot, Space]]:
        for stretch, spaces in enumerate(self.stretches):
            for number, space in enumerate(spaces or (), 1):
                yield Spot(stretch, number), space

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(space.colour for _, space in self.spaces() if space.colour))

    @property
    def is_whole(self) -> bool:
        return None not in self.stretches

    def has(self, spot: Spot) -> bool:
        spaces = self.stretches[spot.stretch]
        return spaces is not None and spot.number <= len(spaces)

    def walk(self, start: Spot, colour: str) -> Spot | None:
        """Where this colour stops Quasimodo, or else the beginning of the scene that he must flip to find it."""
        spaces = self.stretches[start.stretch]
        if spaces is None:
            return None
        for number, space in enumerate(spaces[start.number :], start.number + 1):
            if space.colour in (colour, None):
                return Spot(start.stretch, number)
        if start.stretch == ROOF:
            # A fix has put him on the last space, and there he stays.
            return start
        beyond = Spot(start.stretch + 1)
        return self.walk(beyond, colour) if beyond.stretch == ROOF else beyond

    def steps(self, start: Spot, end: Spot) -> int | None:
        between = self.stretches[start.stretch : end.stretch]
        return None if None in between else sum(len(spaces or ()) for spaces in between) + end.number - start.number


def is_colour(word: str) -> bool:
    is_spelled = is_one_word(word) and '"' not in word and word[0].isalpha()
    return is_spelled and len(word) <= MAX_NAME and word not in _NOT_COLOURS


def read_space(text: str) -> Space | None:
    """The marks may come in any order, and a striped space's star may be written or left out."""
    words = fold(text).replace(",", " ").replace("+", " ").split()
    colour = words.pop(0) if words and is_colour(words[0]) else None
    if len(set(words)) < len(words):
        return None
    named = frozenset(words) - ({"star"} if "striped" in words else set())
    marks = _MARKS.get(named) if named else Marks()
    if marks is None or (marks.striped or marks.finish) != (colour is None):
        return None
    return Space(colour, marks)


def _read_stretch(section: Section, key: str) -> tuple[Space, ...]:
    texts, fewest = section.texts(key), 0 if key == STRETCHES[0] else 1
    if not fewest <= len(texts) <= MAX_SPACES:
        raise section.error(key, f"it lists {len(texts)} spaces. List from {fewest} to {MAX_SPACES}, or leave it out")
    spaces = []
    for number, text in enumerate(texts, 1):
        if (space := read_space(text)) is None:
            raise section.error(key, f"{quoted(text)} (item {number}) is not a space. {_SPACE_HELP}")
        if space.marks.finish != (key == STRETCHES[ROOF] and number == len(texts)):
            raise section.error(key, f'item {number} is {quoted(text)}, but "finish" comes once, last on the roof')
        spaces.append(space)
    return tuple(spaces)
