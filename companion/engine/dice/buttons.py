"""Which button stands for each of a dice game's words, and each word's picture."""

from collections.abc import Mapping, Sequence

from companion.engine.controls import COLOURS, PICTURES
from companion.engine.dice.parts import Die

FLAG, FLAG_BUTTON = "flag", PICTURES[-1]
"""The game is over."""
_DRAWN = (FLAG, "ladder", "snake", "star", "trophy")
_HUES = {
    "red": "#d93a3a",
    "blue": "#2470d6",
    "green": "#1f8747",
    "yellow": "#ffc61a",
    "orange": "#f58220",
    "purple": "#8d5fd3",
    "pink": "#f48fb1",
    "brown": "#8b5a2b",
    "white": "#ffffff",
    "black": "#222222",
}
WORDS = (*_DRAWN, *_HUES)
"""Those that have a name and a picture already."""


class Buttons:
    """A colour is its own button. The first two pictures go to the die's other faces, and then to the events."""

    def __init__(self, die: Die, events: Sequence[str], pictures: Mapping[str, str]) -> None:
        free = PICTURES[:-1]
        others = [face for face in die.faces if face not in COLOURS]
        self.has_faces = len(others) <= len(free) and not any(map(str.isdigit, others))
        words = [*(others if self.has_faces else ()), *events]
        if len(words) > len(free):
            raise ValueError(f"there are picture buttons for only {len(free)} of these: {', '.join(words)}")
        self.cards = dict(zip(free, words, strict=False)) | {FLAG_BUTTON: FLAG}
        """The word on each picture button."""
        self.of = {word: button for button, word in self.cards.items()} | {colour: colour for colour in COLOURS}
        self.pictures = {word: f"common/{word}" for word in _DRAWN} | _HUES | dict(pictures)
        """Each is a symbol, a colour, or text such as an emoji."""

    def picture(self, word: str) -> str:
        """`red-socks` is red, unless it has a picture of its own."""
        known = (self.pictures[part] for part in (word, *word.split("-")) if part in self.pictures)
        return next(known, word if word.isdigit() else word[0].upper())

    def for_options(self, options: Sequence[str]) -> dict[str, str]:
        """An option with no button of its own borrows a picture's."""
        spare = [button for button in PICTURES if self.cards.get(button) not in options]
        if len(homeless := [option for option in options if option not in self.of]) > len(spare):
            raise ValueError(f"there are too few buttons to choose among: {', '.join(options)}")
        buttons = self.of | dict(zip(homeless, spare, strict=False))
        return {option: buttons[option] for option in options}
