"""Taking seats with no keyboard: a child presses any colour, and presses again for another name."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.engine.game import Game
from companion.engine.meanings import Reply
from companion.engine.names import fold
from companion.outputs.events import Display, Effect
from companion.station.dialogue import Ask
from companion.station.lobby.step import Step
from companion.station.station import Station
from companion.store.names import known_names
from companion.store.record import Record
from companion.store.seating import buttons_of
from hw.events import OK, SEAT_BUTTONS, UNDO

ANIMALS = ("panda", "tiger", "rabbit", "penguin", "fox", "turtle")
_GAMES_REMEMBERED = 5


class Seats(Step):
    """`when_seated` is given each taken button's name, clockwise. Undo takes back the last child to join."""

    def __init__(
        self,
        station: Station,
        game: Game,
        when_seated: Callable[[dict[str, str]], object],
        taken: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(station, game.name)
        self._allowed = game.seats
        self._has_friend = game.seats != game.rules.seats
        self._when_seated = when_seated
        self._taken = dict(taken or {})
        self._turned_down: dict[str, list[str]] = {}
        self._names, self._usual = _family(station)
        self._first = partial(self._show, phrase("seats.ask"))

    def backdrop(self) -> Display:
        return Display((), tuple(self._taken.get(button) or self._colour(button) for button in SEAT_BUTTONS))

    def pressed(self, button: str) -> None:
        too_few = [phrase("seats.too-few", count=self._allowed[0])] if button == OK else []
        self._show(*too_few, self._next())

    def _colour(self, button: str) -> str:
        return self.station.book.say(phrase(f"colour.{button}"))

    def _free_names(self, button: str) -> list[str]:
        """Whoever had this button last comes first."""
        animals = (self.station.book.say(phrase(f"animal.{animal}")) for animal in ANIMALS)
        names = sorted(self._names, key=lambda name: (self._usual.get(button) != name, name in self._usual.values()))
        others = {fold(name) for other, name in self._taken.items() if other != button}
        return [name for name in (*names, self._colour(button), *animals) if fold(name) not in others]

    def _join(self, button: str) -> None:
        if button not in self._taken and len(self._taken) == self._allowed[-1]:
            self._show(phrase("seats.too-many", count=len(self._taken)), phrase("seats.ready"))
            return
        is_new, free = button not in self._taken, self._free_names(button)
        if not is_new:
            self._turned_down.setdefault(button, []).append(self._taken[button])
        # A name that another child has just given up is offered next, so two who have swapped seats can swap names.
        if not (fresh := [name for name in free if name not in self._turned_down.get(button, ())]):
            fresh, self._turned_down[button] = free, []
        name = self._taken[button] = fresh[0]
        other = phrase("seats.not-you" if name in self._names else "seats.be-an-animal")
        say = (phrase("seats.joined", player=name), other) if is_new else (phrase("seats.now", player=name),)
        self._show(*say, self._next(), effects=(Effect(Show.SPARKLE, SEAT_BUTTONS.index(button)),))

    def _undo(self) -> None:
        if not self._taken:
            self.station.home.come_back()
            return
        button, name = self._taken.popitem()
        self._turned_down.pop(button, None)
        self._show(phrase("seats.left", player=name), self._next())

    def _start(self) -> None:
        self._when_seated(dict(sorted(self._taken.items())))

    def _next(self) -> Phrase:
        count = len(self._taken)
        if count == 1 and self._has_friend:
            return phrase("seats.or-friend", friend=phrase("cast.friend"))
        return phrase("seats.ready" if count in self._allowed else "seats.who-else" if count else "seats.ask")

    def _show(self, *say: Phrase, effects: tuple[Effect, ...] = ()) -> None:
        answers: dict[str, Reply] = {button: partial(self._join, button) for button in SEAT_BUTTONS}
        answers |= {OK: self._start} if len(self._taken) in self._allowed else {}
        # All the seats beckon until one is taken. After that the free ones only glow.
        lit = tuple(seat for seat, button in enumerate(SEAT_BUTTONS) if button in self._taken or not self._taken)
        # Mashing changes nobody's name, but a child who has asked for another may hurry through them.
        ask = Ask((self._next(),), {**answers, UNDO: self._undo}, lit=lit, quick=tuple(self._turned_down))
        self.put(ask, *say, effects=effects)


def _family(station: Station) -> tuple[list[str], dict[str, str]]:
    """The children's names, with those who played lately first, and who last had each button."""
    try:
        known = {fold(name): name for name in known_names()}
    except BadInput as error:
        station.warn(str(error))
        return [], {}
    recent: list[str] = []
    usual: dict[str, str] = {}
    with suppress(BadInput):
        for opening, _ in station.journal.past_games(_GAMES_REMEMBERED) if known else ():
            players = Record(opening.header, f"saved game {opening.id}").header.players
            for button, player in zip(buttons_of(opening), players, strict=False):
                if (name := known.get(fold(player))) and name not in recent:
                    recent.append(name)
                    usual.setdefault(button, name)
    return list(dict.fromkeys((*recent, *known.values()))), usual
