"""A lesson that is given from the page. While a game is being played, it is given beside the table, in silence."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.engine.game import Game
from companion.engine.moves import Refusal
from companion.engine.setting import Way
from companion.outputs.events import Cue, Event, Output, Trouble
from companion.station.board_lesson import Lesson, teachable_parts
from companion.station.starting import resume_game
from companion.station.station import Station
from companion.web.requests import Asked, Declined


class Lessons(Output):
    """It follows the station that a lesson beside the table has to itself."""

    def __init__(self, station: Station, refresh: Callable[[], None]) -> None:
        self.taught: str | None = None
        """The game whose board was saved last, until a game has taken it up."""
        self._station = station
        self._refresh = refresh
        self._beside: Station | None = None
        self._remark = self._ending = ""

    @property
    def lesson(self) -> Lesson | None:
        activities = (station.activity for station in (self._station, self._beside) if station)
        return next((each for each in activities if isinstance(each, Lesson) and each.question), None)

    def view(self) -> dict[str, Any]:
        view: dict[str, Any] = {"taught": self.taught, "lessonEnding": self._ending}
        if (lesson := self.lesson) and (beside := lesson.station) is self._beside:
            beside.settings = self._station.settings
            if beside.book.language != beside.settings.language:
                beside.reword()
            view["lesson"] = lesson.asked() | {"remark": self._remark}
        return view

    def follow(self, event: Event) -> None:
        if isinstance(event, Trouble):
            self._station.warn(event.message)
        elif isinstance(event, Cue):
            self._remark = event.words(*(what for what in event.say if what not in event.display.ask))
            self._refresh()

    def begin(self, game: Game, way: Way | None) -> None:
        station, match = self._station, self._station.activity.match
        if not teachable_parts(game):
            raise BadInput(f"{game.name} has nothing to be taught")
        if under_way := self.lesson:
            if under_way.game_name == game.name:
                return
            raise Declined(phrase("web.lesson.under-way"))
        place = station
        go_on: Callable[[Phrase], object] = station.home.come_back
        if match and not match.head.is_over:
            if way is Way.RIG and station.rig.spinner.is_sensed:
                # The lesson reads the arrow, so the game cannot.
                go_on = partial(_play_on, station, partial(resume_game, station, match, station.activity.way))
            else:
                place = self._beside = Station(station.loop, station.rig, station.journal, station.settings)
                place.add_output(self)
                way, go_on = Way.BOX, place.say

        def when_done(words: Phrase) -> None:
            self.taught = game.name if lesson.is_saved else self.taught
            self._ending = place.book.say(words)
            go_on(words)

        lesson, self._ending = Lesson(place, game, when_done, way=way), ""
        place.attend(lesson)

    def answer(self, asked: Asked) -> dict[str, Any]:
        """The reply has the next question's step, so that a quick finger need not wait for the view."""
        lesson = self.lesson
        if lesson is None or asked.integer("step", 0, 2**62) != lesson.step:
            raise Declined(phrase("web.stale"))
        try:
            if "answer" in asked:
                lesson.answer(asked.text("answer"))
            elif asked.word("go", ("back", "away")) == "back":
                lesson.undo()
            else:
                lesson.abandon()
        except Refusal as refusal:
            return {"refused": lesson.station.book.say(refusal.phrase)}
        return {"step": lesson.step, "part": lesson.part if lesson.question else None}


def _play_on(station: Station, resume: Callable[[], object], words: Phrase) -> None:
    said = phrase("text", text=station.book.say(words))
    resume()
    station.pace.say_next(said)
