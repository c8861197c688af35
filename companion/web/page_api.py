"""All that a browser can see and do. Everything here runs on the table's loop."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.base.phrasebook import languages, open_phrasebook
from companion.engine.meanings import Say, TakeBack
from companion.engine.moves import Refusal
from companion.engine.setting import Way
from companion.engine.tiles import TAP
from companion.station.board_lesson import Lesson
from companion.station.starting import resume_game, start_game
from companion.station.table.table import at_table
from companion.store.box import missing_pieces, save_missing_pieces
from companion.store.match import Match
from companion.store.names import remember_players
from companion.store.record import accepted
from companion.store.seating import way_of
from companion.store.settings import MAX_IDLE_MINUTES, MAX_VOLUME, Spinner
from companion.web import home, views
from companion.web.answers import ANSWERS, Reply, reply
from companion.web.demo import Demo
from companion.web.feed import Feed
from companion.web.lessons import Lessons
from companion.web.requests import Asked, Declined
from companion.web.screen import Screen
from companion.web.sound import PageSound
from companion.web.sounds_panel import SoundsPanel
from companion.web.virtual_rig import VirtualRig
from hw.events import BUTTONS, ControlEvent, Did

if TYPE_CHECKING:
    from companion.station.session import Session


class PageApi:
    def __init__(self, session: "Session") -> None:
        self.station = station = session.station
        self.feed = Feed()
        self.sound = PageSound(session)
        self.sounds_panel = SoundsPanel(station, self.sound)
        self._session = session
        self._screen = screen = Screen(station, self.feed, self.view, has_rig=session.simulated is not None)
        self._rig = VirtualRig(station, session.simulated, screen.refresh) if session.simulated else None
        self._languages = languages()
        self._taps: dict[str, Callable[[Asked], Reply]] = {
            "start": self._start,
            "resume": self._resume,
            "demo": self._demo,
            "stop": self._stop,
            "teach": self._teach,
            "lesson": self._lesson,
            "take-back": self._take_back,
            "keep": home.keep,
            "box": self._box,
            "settings": self._settings,
            "press": self._press,
            "pad": self._pad,
            "reply": self._reply,
            "way": self._way,
            "rig": self._work_rig,
        }
        self._lessons = Lessons(station, screen.refresh)
        self._mendings = 0
        station.has_page = True
        if self._rig:
            station.way = Way.BOX
        screen.when_told.append(self.sound.remember)
        station.add_output(screen)

    def close(self) -> None:
        self.feed.close()
        self.sound.close()
        self.sounds_panel.close()

    def catch_up(self) -> None:
        self._screen.catch_up()

    def mended(self) -> None:
        """Every page reads the names and the past games again."""
        self._mendings += 1
        self._screen.refresh()

    def state(self) -> dict[str, object] | None:
        match = self.station.activity.match
        return match.head.facts() if match else None

    def type(self, line: str) -> dict[str, object]:
        """The state after a move, which is stored by then, or else the same state and why not."""
        try:
            at_table(self.station).type(line, TAP)
        except Refusal as refusal:
            why, match = self.station.book.say(refusal.phrase), self.station.activity.match
            return (self.state() or {}) | {"refused": f"{why} {accepted(match.head)}" if match else why}
        return self.state() or {}

    def match(self, number: int) -> Match:
        return self._on_table(number) or Match.load(self.station.journal, number)

    def tap(self, asked: Asked) -> dict[str, Any]:
        what = asked.word("do", (*ANSWERS, *self._taps))
        self.station.touch()
        try:
            if what in self._taps:
                return self._taps[what](asked) or {}
            self._check_fresh(asked)
            return ANSWERS[what](at_table(self.station), asked) or {}
        except (Refusal, Declined) as refusal:
            return {"refused": self.station.book.say(refusal.phrase)}

    def _on_table(self, number: int) -> Match | None:
        match = self.station.activity.match
        return match if match and match.opening.id == number else None

    def view(self) -> views.View:
        station, lights = self.station, self.station.rig.lights
        settings = station.settings
        return views.activity_view(station, self._screen) | {
            "settings": {
                "volume": settings.volume,
                "hints": settings.hints,
                "talkLess": settings.talk_less,
                "music": settings.music,
            },
            "family": {"spinner": settings.spinner, "loudest": settings.loudest, "idle": settings.idle_minutes},
            **self._lessons.view(),
            "mendings": self._mendings,
            "language": settings.language,
            "languages": self._languages,
            "health": views.health(station),
            "warnings": list(self._screen.warnings),
            "rigName": station.rig.name,
            "rig": self._rig and self._rig.view(),
            "litButtons": lights.buttons if lights else (),
            "unheard": self.sound.unheard(),
        }

    def _check_fresh(self, asked: Asked) -> None:
        if asked.text("stamp") != self._screen.stamp:
            raise Declined(phrase("web.stale"))

    def _check_no_lesson(self) -> None:
        """Somebody is giving it, on another screen or at the buttons."""
        if isinstance(self.station.activity, Lesson):
            raise Declined(phrase("web.lesson.under-way"))

    def _start(self, asked: Asked) -> None:
        self._check_no_lesson()
        station, new = self.station, home.new_game(asked)
        if "spinner" in asked:
            station.change_settings(replace(station.settings, spinner=Spinner(asked.word("spinner", Spinner))))
        start_game(station, new, way=_way(asked))
        remember_players(new.header.children, station.book)
        self._lessons.taught = None

    def _resume(self, asked: Asked) -> None:
        self._check_no_lesson()
        station, match = self.station, self.match(asked.integer("number", 1, 2**62))
        if "newBoard" in asked:
            start_game(station, home.on_todays_board(match), way=way_of(match.opening))
        elif match is not station.activity.match:
            resume_game(station, match)
        if "reopen" in asked and match.head.is_over:
            at_table(station).take(TakeBack(), TAP)
        self._lessons.taught = None

    def _demo(self, asked: Asked) -> None:
        self._check_no_lesson()
        if (match := self.station.activity.match) and not match.head.is_over:
            raise Declined(phrase("web.home.in-play"))
        self.station.attend(Demo(self._session, self._screen, home.asked_game(asked)))

    def _stop(self, asked: Asked) -> None:
        if isinstance(self.station.activity, Demo):
            self.station.home.come_back()

    def _teach(self, asked: Asked) -> None:
        # A simulated arrow says nothing about the family's cardboard one.
        self._lessons.begin(home.asked_game(asked), Way.BOX if self._rig or _way(asked) is Way.NO_BOX else _way(asked))

    def _lesson(self, asked: Asked) -> Reply:
        if isinstance(self.station.activity, Lesson) and asked.text("sitting") != self._screen.sitting:
            raise Declined(phrase("web.stale"))
        return self._lessons.answer(asked)

    def _take_back(self, asked: Asked) -> None:
        """A grown-up's Undo, which is never asked whether it is sure."""
        self._check_fresh(asked)
        at_table(self.station).take(TakeBack(), TAP)

    def _box(self, asked: Asked) -> None:
        game = home.asked_game(asked)
        names = [piece.name for piece in game.controls.pieces]
        piece, missing = asked.word("piece", names), missing_pieces(game)
        missing = missing | {piece} if asked.flag("missing") else missing - {piece}
        save_missing_pieces(game, [name for name in names if name in missing])
        if self.station.activity.game_name == game.name:
            self.station.activity.refresh()

    def _settings(self, asked: Asked) -> None:
        station, before = self.station, self.station.settings
        after = replace(
            before,
            volume=asked.integer("volume", 0, MAX_VOLUME) if "volume" in asked else before.volume,
            hints=asked.flag("hints") if "hints" in asked else before.hints,
            talk_less=asked.flag("talkLess") if "talkLess" in asked else before.talk_less,
            music=asked.flag("music") if "music" in asked else before.music,
            spinner=Spinner(asked.word("spinner", Spinner)) if "spinner" in asked else before.spinner,
            loudest=asked.integer("loudest", 1, MAX_VOLUME) if "loudest" in asked else before.loudest,
            idle_minutes=asked.integer("idle", 0, MAX_IDLE_MINUTES) if "idle" in asked else before.idle_minutes,
            language=asked.word("language", self._languages) if "language" in asked else before.language,
        )
        open_phrasebook(station.activity.game_name, after.language)
        is_saved = station.change_settings(after)
        if station.activity.match and (after.hints, after.language) != (before.hints, before.language):
            at_table(station).take(Say(), TAP)
        elif after.spinner is not before.spinner:
            station.activity.refresh()
        elif after.volume != before.volume:
            station.say(phrase("web.settings.loudness"))
        elif after.music != before.music:
            station.say(phrase(f"web.settings.music-{'on' if after.music else 'off'}"), interrupts=False)
        self._screen.refresh()
        if not is_saved:
            raise Declined(phrase("trouble.settings"))

    def _press(self, asked: Asked) -> None:
        """One of the rig's buttons, on any rig, as a seat's card or a spoken list needs it."""
        button = asked.word("button", BUTTONS)
        self._check_fresh(asked)
        for did in (Did.PRESS, Did.RELEASE):
            self.station.control(ControlEvent(button, did))

    def _pad(self, asked: Asked) -> None:
        """A gamepad's button is a real one: it answers whatever is being asked, and the words name it."""
        button, is_held = asked.word("button", BUTTONS), asked.flag("isHeld")
        if self.station.activity.match and self.station.activity.way is Way.BOX:
            at_table(self.station).turn_to(Way.PADS)
        for did in (Did.PRESS, *([Did.HOLD] if is_held else []), Did.RELEASE):
            self.station.control(ControlEvent(button, did))

    def _reply(self, asked: Asked) -> None:
        self._check_fresh(asked)
        reply(self.station, asked)

    def _way(self, asked: Asked) -> None:
        at_table(self.station).turn_to(Way(asked.word("way", Way)))

    def _work_rig(self, asked: Asked) -> None:
        if self._rig is None:
            raise BadInput("the rig is a real one. Add --simulated to work it from the page")
        self._rig.work(asked)
        if self.station.activity.match:
            at_table(self.station).turn_to(Way.RIG)


def _way(asked: Asked) -> Way | None:
    return Way(asked.word("way", Way)) if "way" in asked else None
