"""What a game's `turn` function is given."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from companion.base.phrase import Phrase, Slot
from companion.engine.dice.parts import Thing, Track, check_word, name_of
from companion.engine.moves import Header

T = TypeVar("T", str, int)

WON, LOST = "won", "lost"
Ending = int | str | None
"""The seat that has won, or how it went for them all."""


class Asked(NamedTuple):
    name: str
    options: tuple[str, ...]


class Stop(BaseException):
    """The function needs the number in this place, or a choice. None if the choices made do not fit.

    No `except Exception` of a game's own may catch it.
    """

    def __init__(self, wanted: int | Asked | None) -> None:
        self.wanted = wanted


class Box:
    """What stays the same through one game."""

    def __init__(self, header: Header, things: Sequence[Thing], words: frozenset[str], *, is_team: bool) -> None:
        self.players, self.rules, self.words, self.is_team = header.players, header.rules, words, is_team
        seats: Sequence[int | None] = range(len(self.players))
        self.things = things
        self.places = [(thing, seat) for thing in things for seat in (seats if thing.each else [None])]
        """Each number on the table: of what, and whose."""
        self.numbers = {(thing.name, seat): place for place, (thing, seat) in enumerate(self.places)}
        self.anything = tuple(frozenset(range(thing.most + 1)) for thing, _ in self.places)


class Go:
    """One child's turn, as a game's function gets it. `go[thing]` is a number on the table, and may be set."""

    def __init__(self, box: Box, seat: int, values: dict[int, int], choices: Sequence[str]) -> None:
        self.seat, self.player, self.players = seat, box.players[seat], box.players
        self.rules = box.rules
        self._box, self._values, self._choices = box, values, list(choices)
        self.news: list[Phrase] = []
        self.is_again = False
        self.ending: Ending = None

    def __getitem__(self, key: Thing | tuple[Thing, int]) -> int:
        if (place := self._place(key)) not in self._values:
            raise Stop(place)
        return self._values[place]

    def __setitem__(self, key: Thing | tuple[Thing, int], value: int) -> None:
        place = self._place(key)
        self._values[place] = max(0, min(value, self._box.places[place][0].most))

    def taught(self, track: Track) -> Track:
        """The track as it is in this family's box."""
        return next(thing for thing in self._box.things if isinstance(thing, Track) and thing.name == track.name)

    def say(self, news: str, /, **slots: str | int) -> None:
        """The phrase `news.NEWS`. A slot that is a declared word, such as a face, is said by its name."""
        said: dict[str, Slot] = {
            slot: name_of(value) if isinstance(value, str) and value in self._box.words else value
            for slot, value in slots.items()
        }
        self.news.append(Phrase(f"news.{news}", {"player": self.player, **said}))

    def choose(self, name: str, options: Sequence[T]) -> T:
        """The child is asked `ask.NAME`. With nothing to choose from, the turn ends here."""
        words = {check_word(str(option)): option for option in options}
        if not (self._choices and words):
            raise Stop(Asked(check_word(name), tuple(words)))
        if (choice := self._choices.pop(0)) not in words:
            raise Stop(None)
        return words[choice]

    def again(self) -> None:
        self.is_again = True

    def win(self, seat: int | None = None) -> None:
        self.ending = WON if self._box.is_team else self.seat if seat is None else seat

    def lose(self) -> None:
        if not self._box.is_team:
            raise ValueError("only a game with team=True can be lost by everyone")
        self.ending = LOST

    def _place(self, key: Thing | tuple[Thing, int]) -> int:
        thing, seat = key if isinstance(key, tuple) else (key, self.seat)
        try:
            return self._box.numbers[thing.name, seat if thing.each else None]
        except KeyError:
            is_declared = any(each.name == thing.name for each in self._box.things)
            cause = f"there is no seat {seat}" if is_declared else f"{thing.name} is not among the game's things"
            raise ValueError(cause) from None
