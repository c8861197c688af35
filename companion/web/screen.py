"""The output that browsers watch. While none is watching, it works nothing out."""

import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

from companion.base.phrase import Phrase
from companion.base.phrasebook import Phrasebook
from companion.engine.cues import Cues
from companion.engine.meanings import Count
from companion.engine.moves import Source
from companion.engine.setting import Way
from companion.outputs.events import Aside, Cue, Display, Event, Flash, Frame, Output, Stored, Trouble
from companion.station.station import Station
from companion.station.wording import open_book
from companion.store.history import Head
from companion.web.feed import CUE, Feed
from hw.devices import Colour

_WARNINGS_KEPT = 5


class Screen(Output):
    def __init__(self, station: Station, feed: Feed, draw: Callable[[], dict[str, Any]], *, has_rig: bool) -> None:
        self.cue = Cue(station.display, (), (), True, station.book, 0, station.settings)
        """The one that brought the prompt on show."""
        self.remark = ""
        """Whatever was said last, if it left that prompt standing."""
        self.is_remark_asked_for = False
        """It answers a tap, as a hint does, so it must be seen, and no passing chatter takes its place."""
        self.warnings: deque[str] = deque(maxlen=_WARNINGS_KEPT)
        self.when_told: list[Callable[[Cue], object]] = []
        self._station = station
        self._feed = feed
        self._draw = draw
        self._is_stale = False
        self._pixels: tuple[Colour, ...] = ()
        self._run = secrets.token_hex(4)
        self._activity = station.activity
        self._display: Display | None = None
        self._ask = station.dialogue.ask
        self._activities = self._displays = 0
        self._drawn: list[Head] = []
        """The stand-ins' moves that the next cue tells of."""
        self._cues: Cues[Any, Any] = Cues()
        self._changes = 0
        self._has_rig = has_rig
        self._said_later: tuple[Phrase, ...] = ()
        self._books = (station.book, station.book)

    @property
    def sitting(self) -> str:
        """It changes when the station turns to another game, a lesson or Home."""
        if self._station.activity is not self._activity:
            self._activity, self._activities = self._station.activity, self._activities + 1
        return f"{self._run}.{self._activities}"

    @property
    def stamp(self) -> str:
        """It tells the prompt on show from every other, even from the same one before an undo or a restart."""
        # A reminder is a new display, but not a new prompt.
        display = self._displays if self._station.activity.match is None or self._station.display.is_question else 0
        return f"{self.sitting}.{self._changes}.{display}"

    def follow(self, event: Event) -> None:
        match event:
            case Cue():
                self._tell(event)
            case Stored(_, change):
                self._changes += 1
                self._drawn = [ply for ply in change.told if ply.source is Source.STAND_IN] if change else []
                self._cues = event.match.game.cues if event.match else Cues()
            case Flash(button):
                self._feed.publish("flash", button)
            case Frame(pixels):
                self._pixels = pixels
                self._feed.publish("lights", self._pixels)
            case Aside(words):
                self.remark = words
                self.refresh()
            case Trouble(message):
                self.warnings.append(message)
                self.refresh()

    def _tell(self, cue: Cue) -> None:
        is_new = cue.display != self._display
        # Each tap of a count brings a new display, and the next tap is already on its way.
        ask = self._station.dialogue.ask
        is_counting = ask is not None and isinstance(ask.query, Count) and ask.query.so_far > 0
        is_same = is_counting or (ask is not None and ask is self._ask)
        self._display, self._ask, self._displays = cue.display, ask, self._displays + (is_new and not is_same)
        if is_new and (cue.interrupts or cue.book.game != self.cue.book.game):
            # Other words above a count's button would move it from under the finger.
            self.cue = self.cue if is_counting else cue._replace(say=(*cue.say, *cue.later))
            self.remark, self.is_remark_asked_for = "", False
        elif (remarks := self._beyond_the_prompt(cue)) and (cue.interrupts or not self.is_remark_asked_for):
            self.is_remark_asked_for = cue.interrupts
            self.remark = cue._replace(book=self._book()).caption(*remarks)
        for listener in self.when_told:
            listener(cue)
        if self._feed.is_watched:
            self._feed.publish(CUE, self._heard(cue))
        self._drawn = []
        self.refresh()

    def catch_up(self) -> None:
        self.refresh()
        self.follow(Frame(self._pixels))

    def refresh(self) -> None:
        """The view is drawn after the input in hand, and once however many cues that gives."""
        if self._feed.is_watched and not self._is_stale:
            self._is_stale = True
            self._station.loop.post(self._publish)

    def words(self, *phrases: Phrase) -> str:
        """In the wording that the voice gave the prompt."""
        return self.cue._replace(book=self._book()).words(*phrases)

    @property
    def is_tapped(self) -> bool:
        """Whether the page shows tiles, and so must name those, whatever the voice says beside a real rig."""
        activity = self._station.activity
        return activity.way.is_tapped or (activity.way is Way.RIG and bool(activity.match) and not self._has_rig)

    def _book(self) -> Phrasebook:
        book = self._station.book
        if self._station.activity.way.is_tapped or not self.is_tapped:
            return book
        if self._books[0] is not book:
            self._books = (book, open_book(book.game, book.language, Way.BOX, self._station.activity.match))
        return self._books[1]

    def _beyond_the_prompt(self, cue: Cue) -> list[Phrase]:
        shown = self.cue.display.ask if self._station.activity.match else cue.display.ask
        if not cue.interrupts:
            shown = (*shown, *self.cue.later, *cue.display.ask, *self._said_later)
        self._said_later = cue.later or self._said_later
        return [what for what in (*cue.say, *cue.later) if what not in shown and what.key != "reminder"]

    def _publish(self) -> None:
        self._is_stale = False
        try:
            self._feed.publish("view", self._draw())
        except Exception as error:  # An owner's game or phrases may raise anything, and the table plays on.
            if (message := f"browser: the page cannot be drawn: {error!r}") not in self.warnings:
                self._station.warn(message)

    def _heard(self, cue: Cue) -> dict[str, Any]:
        drawn = [
            {"show": self._cues.stand_in_show(ply), "move": ply.text, "face": (ply.move.words or ("",))[-1]}
            | {"label": cue.words(self._cues.label(ply.parent, ply.move))}
            for ply in self._drawn
        ]
        shows = [effect.show for effect in cue.effects]
        return {
            "serial": cue.serial,
            "sentences": cue.sentences,
            "shows": shows,
            "drawn": [draw for draw in drawn if draw["show"] in shows][:2],
            "interrupts": cue.interrupts,
        }
