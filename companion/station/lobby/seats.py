"""Taking seats with no keyboard: a child presses a button, and its colour is their name."""

from collections.abc import Callable
from functools import partial

from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.engine.game import Game
from companion.engine.meanings import Reply
from companion.outputs.events import Display, Effect
from companion.station.dialogue import Ask
from companion.station.station import Activity, Station
from hw.events import OK, SEAT_BUTTONS, UNDO


def _colour(seat: int) -> Phrase:
    return phrase(f"colour.{SEAT_BUTTONS[seat]}")


class Seats(Activity):
    """A second press changes nothing, since children mash. Undo takes back the last child to join."""

    def __init__(
        self,
        station: Station,
        game: Game,
        when_seated: Callable[[list[str]], object],
        when_undone: Callable[[], object],
    ) -> None:
        super().__init__(station)
        self.game_name = game.name
        self._allowed = game.rules.seats
        self._buttons = SEAT_BUTTONS[: self._allowed[-1]]
        self._when_seated = when_seated
        self._when_undone = when_undone
        self._taken: list[int] = []

    def begin(self) -> None:
        self._show(phrase("seats.ask"))

    def backdrop(self) -> Display:
        return Display((), tuple(self.station.book.say(_colour(seat)) for seat in range(len(self._buttons))))

    def pressed(self, button: str) -> None:
        if button == OK:
            self._start()
        else:
            self._show(
                phrase("seats.too-many", count=len(self._buttons)) if button in SEAT_BUTTONS else phrase("seats.ask")
            )

    def _undo(self) -> None:
        if self._taken:
            self._show(phrase("seats.left", player=_colour(self._taken.pop())))
        else:
            self._when_undone()

    def _join(self, seat: int) -> None:
        if seat not in self._taken:
            self._taken.append(seat)
        ready = (phrase("seats.ready"),) if len(self._taken) in self._allowed else ()
        self._show(phrase("seats.joined", player=_colour(seat)), *ready, effects=(Effect(Show.SPARKLE, seat),))

    def _start(self) -> None:
        count = len(self._taken)
        gaps = [seat for seat in range(count) if seat not in self._taken]
        if count not in self._allowed:
            self._show(phrase("seats.too-few", count=self._allowed[0]), phrase("seats.ask"))
        elif gaps:
            # A game's players sit at the first seats, with none empty between them.
            moves = dict(zip(sorted(seat for seat in self._taken if seat >= count), gaps, strict=True))
            self._taken = [moves.get(seat, seat) for seat in self._taken]
            asks = [phrase("seats.move", player=_colour(old), other=_colour(new)) for old, new in moves.items()]
            self._show(*asks, phrase("seats.ready"))
        else:
            self._when_seated([self.station.book.say(_colour(seat)) for seat in range(count)])

    def _show(self, *say: Phrase, effects: tuple[Effect, ...] = ()) -> None:
        answers: dict[str, Reply] = {button: partial(self._join, seat) for seat, button in enumerate(self._buttons)}
        answers |= {OK: self._start} if len(self._taken) in self._allowed else {}
        # All the seats beckon until one is taken. After that the free ones only glow.
        lit = tuple(sorted(self._taken) or range(len(self._buttons)))
        ask = Ask((phrase("seats.ask"),), {**answers, UNDO: self._undo}, lit=lit)
        self.station.dialogue.put(ask, say=say, effects=effects)
