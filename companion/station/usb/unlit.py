"""The voice says what the lights would have shown, for USB buttons that have none."""

import re
from collections.abc import Callable, Iterator, Sequence

from companion.base.phrase import Phrase, phrase
from companion.outputs.events import Cue, Display, Event, Output, Stored
from companion.station.station import Station
from hw.events import PICTURE_BUTTONS

CALLS = 8
"""Of "Now!" for one try, after which a table that has walked away is left in peace."""
_NOW = phrase("unlit.now")
_PICTURE = "unlit.picture"
_PAUSE_SECONDS = 1.0
_STEP_SECONDS = 0.02


class Unlit(Output):
    """It also listens, since the end of a long speech may never be said."""

    def __init__(self, station: Station, has_lamps: Callable[[], bool]) -> None:
        """`has_lamps`: whether the seats' own buttons can be lit just now."""
        self._station = station
        self._has_lamps = has_lamps
        self._before = Display(())
        self._lit: Sequence[int] = ()
        self._named: list[str] = []
        self._calls = 0
        self._quiet = station.quiet_alarm(self._aim)
        self._now = station.alarm(self._call)

    def follow(self, event: Event) -> None:
        if isinstance(event, Stored) and event.change is None:
            self._before, self._lit, self._named = Display(()), (), []
        elif isinstance(event, Cue) and event.say:
            self._named += [event.words(what) for what in event.say if what.key == _PICTURE]
            self._calls = self._calls + 1 if event.say == (_NOW,) else 0
            self._now.clear()
            if event.display.runner and self._calls < CALLS:
                self._quiet.set(self._station.loop.now + _PAUSE_SECONDS)

    def retold(self, cue: Cue) -> Cue:
        """A phrase that speaks of a light gives way to its twin under `unlit`, and what is left unsaid is added."""
        say, display = self._reworded(cue.say), cue.display._replace(ask=self._reworded(cue.display.ask))
        cue = cue._replace(say=say, display=display)
        # A remark leaves the lights as they were.
        if not (say and display.ask and say[-1] == display.ask[-1]):
            return cue
        asked = next(place for place, what in enumerate(say) if what in display.ask)
        news, ask = say[:asked], say[asked:]
        is_new_turn, match, self._lit = display.lit != self._lit, self._station.activity.match, display.lit
        if not display.is_question:
            # A count that has changed with no news of that child is a guess.
            is_counted = match is not None and match.head.facts().get("counted", True)
            news = (*news, *_scores(display, self._before, _named_in(cue, news) if is_counted else ()))
            self._before = display
        # Before a game, a lit seat is only one that has been taken.
        lit = () if self._has_lamps() or match is None or match.head.is_over else _unnamed(cue, news, ask)
        if len(lit) == 1 and not (display.is_question or _named_in(cue, ask)):
            news = (*news, phrase("unlit.turn", player=lit[0])) if is_new_turn else news
        elif len(lit) == 1 or (lit and {*lit, *_named_in(cue, ask)} != {*display.players}):
            ask = (*ask, phrase("unlit.can-press", players=lit, count=len(lit)))
        return cue._replace(say=(*news, *ask, *self._pictures(display)))

    def _reworded(self, phrases: Sequence[Phrase]) -> tuple[Phrase, ...]:
        wordings = self._station.book.wordings
        twins = [what._replace(key=f"unlit.{what.key}") for what in phrases]
        return tuple(
            twin if twin.key in wordings or f"{twin.key}.other" in wordings else what
            for what, twin in zip(phrases, twins, strict=True)
        )

    def _pictures(self, display: Display) -> list[Phrase]:
        """A key has no picture on it, so each is named the first time in a game that it would have lit up."""
        if display.is_question or set(PICTURE_BUTTONS).isdisjoint(display.live):
            return []
        pictures = display.details().pictures
        lines = [
            phrase(_PICTURE, button=phrase(f"usb.picture.{button}"), picture=pictures[button])
            for button in display.live
            if button in pictures
        ]
        return [line for line in lines if self._station.book.say(line) not in self._named]

    def _aim(self) -> None:
        """Wait for the running light to come onto a target."""
        display, now = self._station.display, self._station.loop.now
        if runner := display.runner:
            times = [now + step * _STEP_SECONDS for step in range(round(2 * runner.seconds / _STEP_SECONDS) + 2)]
            hits = [runner.target_at(runner.place(time - display.runner_began)) is not None for time in times]
            if arrivals := [time for time, was, hit in zip(times[1:], hits, hits[1:], strict=False) if hit and not was]:
                self._now.set(arrivals[0])

    def _call(self) -> None:
        if self._station.display.runner:
            self._station.say(_NOW)


def _scores(display: Display, before: Display, named: Sequence[str]) -> Iterator[Phrase]:
    for player, score, old in zip(display.players, display.scores, before.scores, strict=False):
        if score > old and player in named:
            yield phrase("unlit.score", player=player, count=score)


def _named_in(cue: Cue, phrases: Sequence[Phrase]) -> list[str]:
    """The players, in the order in which they are named."""
    names = "|".join(map(re.escape, sorted(cue.display.players, key=len, reverse=True)))
    return re.findall(rf"(?<!\w)(?:{names})(?!\w)", cue.words(*phrases)) if names else []


def _unnamed(cue: Cue, news: Sequence[Phrase], ask: Sequence[Phrase]) -> tuple[str, ...]:
    """The lit players, unless the words already single them out. Seats that are all lit single nobody out."""
    players = cue.display.players
    lit = tuple(players[seat] for seat in cue.display.lit if seat < len(players))
    named = _named_in(cue, ask) or _named_in(cue, news)[-1:]
    return () if len(lit) == len(players) or set(lit) <= set(named) else lit
