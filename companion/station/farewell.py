"""Saying goodbye before stopping."""

from collections.abc import Callable

from companion.base.phrase import Phrase, phrase
from companion.outputs.events import Display
from companion.station.station import Activity, Home, Station
from companion.store.match import Match

_POLL_SECONDS = 0.1


class Farewell(Activity):
    """The buttons are dead, and `then` is called once the voice has finished, or after `seconds` if it will not."""

    def __init__(
        self, station: Station, words: tuple[Phrase, ...], then: Callable[[], object], seconds: float = 15.0
    ) -> None:
        super().__init__(station)
        self._words = words
        self._then = then
        self._deadline = station.loop.now + seconds
        self._alarm = station.alarm(self._check)

    def begin(self) -> None:
        if self._words:
            self.station.announce(Display(self._words), self._words)
        self._check()

    def end(self) -> None:
        self._alarm.clear()

    def _check(self) -> None:
        now = self.station.loop.now
        if self.station.is_speaking() and now < self._deadline:
            self._alarm.set(now + _POLL_SECONDS)
        else:
            self._then()


class Exit(Home):
    """For a command that does one thing, and then ends."""

    def come_back(self, *words: Phrase, finished: Match | None = None) -> None:
        station = self.station
        # They may be in the phrases of what is being left.
        said = tuple(phrase("text", text=station.book.say(what)) for what in words)
        station.attend(Farewell(station, said, station.loop.stop, seconds=4.0))
