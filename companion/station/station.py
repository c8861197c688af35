"""The running companion: a rig, its outputs and the journal, attending to one activity at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, Self, TypeVar

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import Phrasebook, open_phrasebook
from companion.engine.cues import Show
from companion.engine.meanings import Choose, Reply, Say
from companion.engine.setting import Way
from companion.outputs.events import Aside, Cue, Display, Effect, Event, Flash, Output, Stored, Trouble
from companion.station.dialogue import GROWN_UP, Dialogue, list_of
from companion.station.mashing import Grip, Mashing, Tap
from companion.station.pace import Pace
from companion.station.wording import open_book
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.settings import Settings, save_settings
from hw.decoders.panel import Panel
from hw.devices import Backend
from hw.events import BUTTONS, FACE_KEYS, POWER, SEAT_BUTTONS, SPINNER, ControlEvent, Did
from hw.loop import Alarm, Loop
from hw.rig import Rig, SpinnerKind

T = TypeVar("T")

STORAGE = "storage"
ROOM = "storage-room"
_SAVE_AGAIN_SECONDS = 30.0
_MISHAPS_KEPT = 8


class Activity:
    """Whatever the buttons are talking to: a game, a lesson, the lobby. As it stands, it takes no notice of them."""

    game_name: str | None = None
    """Whose phrases it speaks in."""
    match: Match | None = None
    """The game that it has on the table."""

    def __init__(self, station: "Station") -> None:
        self.station = station

    @property
    def buttons(self) -> tuple[str, ...]:
        """The real button of each seat. It hears the first of them as `seat1`, whatever its colour."""
        return self.match.buttons if self.match else SEAT_BUTTONS

    @property
    def way(self) -> Way:
        """Its words name the buttons, unless it is being worked from a page."""
        return Way.RIG

    def begin(self) -> None:
        """Give the first cue."""

    def end(self) -> None:
        """Stop any timers."""

    def control(self, event: ControlEvent) -> None:
        """Watch each event as it comes, before the filter for mashing."""

    def pressed(self, button: str) -> None:
        """Take a press that no question wanted."""

    def held(self) -> bool:
        """Take a long press of the tick. False makes it an ordinary one."""
        return False

    def sensed(self, event: ControlEvent) -> None:
        """Take a spin, a turn of the dial or a reed."""

    def refresh(self) -> None:
        """A part has failed or come back, or the box or a setting has changed, so the prompt may be another."""

    def backdrop(self) -> Display:
        """What is on show behind its questions."""
        return Display(())

    def answered(self, button: str, reply: Reply) -> None:
        meaning = reply()
        if isinstance(meaning, Choose):
            self.station.dialogue.put(list_of(meaning), effects=())
        elif isinstance(meaning, Say):
            self.station.say(*meaning.say)

    def dismissed(self, *, is_expired: bool) -> None:
        """Its question has had no answer."""
        self.station.dialogue.again()

    def view(self, words: Callable[..., str]) -> dict[str, Any]:
        """What a screen needs beyond the display, as JSON. `words` puts phrases into the family's language."""
        return {"kind": "buttons" if self.game_name else "home"}


class Home:
    """Where the family goes on leaving an activity. With none, they stay where they are."""

    after_game: Phrase | None = None
    """What is said of the tick once a game is over, if that leads here."""

    def __init__(self, station: "Station") -> None:
        self.station = station

    def open(self) -> None:
        """Greet a family that has just switched on."""
        self.come_back()

    def come_back(self, *words: Phrase, finished: Match | None = None) -> None:
        """`words` close what was left, and may be in its own phrases."""
        self.station.say(*words)

    def switch_off(self) -> None:
        """The power button has been pressed."""


class Station:
    """Everything here runs on the loop."""

    def __init__(
        self, loop: Loop, rig: Rig, journal: Journal, settings: Settings, home: Callable[["Station"], Home] = Home
    ) -> None:
        self.loop = loop
        self.rig = rig
        self.journal = journal
        self.settings = settings
        self.panel = Panel(rig, loop, self)
        self.backends: list[Backend] = []
        self.outputs: list[Output] = []
        self.activity = Activity(self)
        self.way = Way.RIG
        """How a game is played if nobody says."""
        self.has_page = False
        self.book = open_phrasebook(None, settings.language)
        self.is_brief = False
        """The activity's next words are for a family that knows the buttons."""
        self._brief_book: tuple[Phrasebook, Phrasebook] | None = None
        self.display = Display(())
        self.faults: dict[str, str] = {}
        """Each part that is not working, and why."""
        self.touched = loop.now
        """When somebody last did anything."""
        self.errands = 0
        """How many things that a grown-up asked for on the page are still under way."""
        self._grip = Grip()
        self.opened = ExitStack()
        self.dialogue = Dialogue(self)
        self.pace = Pace(loop, self.is_speaking, lambda rest: self.guarded(lambda: self.say(*rest, interrupts=False)))
        self.retold: Callable[[Cue], Cue] = lambda cue: cue
        """Lets a rig that lacks something make up for it in words."""
        self.once_ready: Callable[[Callable[[], object]], object] = lambda begin: begin()
        """Calls what it is given once the buttons are known. USB buttons may have to be learnt first."""
        self.teach_buttons: Callable[[], None] | None = None
        self.teach_faces: Callable[[], None] | None = None
        self.has_faces = rig.spinner.kind is SpinnerKind.KEYS
        """Whether the spinner's faces have keys just now. Simulated ones need no teaching."""
        self._mashing = Mashing()
        self._cues = 0
        self._retry = self.alarm(self._save_again)
        self._early_troubles: list[Phrase] = []
        self._mishaps: deque[str] = deque(maxlen=_MISHAPS_KEPT)
        self.home = home(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end_activity()
        self.opened.close()

    def add_output(self, output: Output) -> None:
        self.opened.callback(output.close)
        self.outputs.append(output)

    def attend(self, activity: Activity) -> None:
        book = open_book(activity.game_name, self.settings.language, activity.way, activity.match)
        self._end_activity()
        self.activity, self.book, self.is_brief = activity, book, False
        self.publish(Stored(activity.match))
        activity.begin()
        while self._early_troubles and self._cues:
            self.say(self._early_troubles.pop(0), interrupts=False)
        self.check_journal()

    def control(self, event: ControlEvent) -> None:
        """Every button and sensor comes through here."""
        if event.event is Did.PRESS:
            self.publish(Flash(event.control))
        if event.event is Did.STUCK:
            self.faults[event.control] = "it is stuck down"
            self.warn(f"{event.control}: it is stuck down")
            self._say_trouble(phrase("trouble.stuck", part=self.spoken_name(event.control)))
            return
        if event.event is Did.RELEASE:
            self.faults.pop(event.control, None)
        self.touch()
        self.guarded(lambda: self._filter(event._replace(control=self.heard_as(event.control)), event))

    def touch(self) -> None:
        self.touched = self.loop.now

    def heard_as(self, control: str) -> str:
        """What the activity calls a real button."""
        return SEAT_BUTTONS[self.activity.buttons.index(control)] if control in SEAT_BUTTONS else control

    def grown_up_agrees(self) -> None:
        """The gesture, or whatever stands for it on a screen. It does nothing unless it has been asked for."""
        if self.dialogue.ask and GROWN_UP in self.dialogue.ask.answers:
            self.dialogue.press(GROWN_UP)

    def _filter(self, event: ControlEvent, real: ControlEvent) -> None:
        cues, ask = self._cues, self.dialogue.ask
        self.activity.control(event)
        quick = [real.control] if ask and event.control in ask.repeatable else []
        tap = self._mashing.judge(real, self.loop.now - self.panel.delay, quick)
        if self._grip.completes(real, self.faults):
            self.grown_up_agrees()
        elif event.control == POWER:
            if event.event is Did.PRESS:
                self.home.switch_off()
        elif tap is Tap.REPEAT:
            self.aside(phrase("too-quick"))
        elif event.control not in (*BUTTONS, *FACE_KEYS):
            self.activity.sensed(event)
        elif tap:
            if not (tap is Tap.HELD and self.activity.held()) and not self.dialogue.press(event.control):
                self.activity.pressed(event.control)
            if self._cues == cues:
                self.announce(self.display, (), (Effect(Show.NOT_NOW),), interrupts=False)

    def guarded(self, action: Callable[[], object]) -> None:
        self.attempt(action, None)

    def attempt(self, action: Callable[[], T], otherwise: T) -> T:
        """An owner's game, a phrase or a part may raise anything, and the table plays on."""
        try:
            return action()
        except Exception as error:
            self.mishap(error)
            return otherwise

    def mishap(self, error: Exception) -> None:
        # Told once, since the output that fails may be one that hears of it.
        if (message := str(error) if isinstance(error, BadInput) else repr(error)) not in self._mishaps:
            self._mishaps.append(message)
            self.warn(f"something went wrong, and play goes on: {message}")

    def alarm(self, action: Callable[[], object]) -> Alarm:
        return self.loop.alarm(partial(self.guarded, action))

    def quiet_alarm(self, action: Callable[[], object]) -> Alarm:
        """It does not ring while the voice is speaking."""
        return self.pace.alarm(partial(self.guarded, action))

    def health(self, part: str, fault: str | None) -> None:
        """Say once that a part has failed, and once that it is back. A new cause is shown, and not said."""
        if fault and self.faults.get(part, fault) != fault:
            self.faults[part] = fault
            self.warn(f"{part}: {fault}")
        if bool(fault) == (part in self.faults):
            return
        if fault:
            self.faults[part] = fault
        else:
            del self.faults[part]
        self.warn(f"{part}: {fault or 'working again'}")
        key = f"trouble.{part}{'' if fault else '-back'}"
        if key not in self.book.wordings:
            key = "trouble.part" if fault else "trouble.part-back"
        self._say_trouble(phrase(key, part=self.spoken_name(part)))
        if self.rig.depends_on(SPINNER, part):
            self.activity.refresh()

    def spoken_name(self, part: str) -> Phrase:
        """For a control, or any key of `faults`, such as `buttons.ok`, `dial.a` or `box-file`."""
        kind = "file" if part.endswith("-file") else part.removeprefix("buttons.").partition(".")[0]
        key = f"trouble.name.{kind}"
        return phrase(key if key in self.book.wordings else "trouble.name.any")

    def _say_trouble(self, what: Phrase) -> None:
        """Said before the first greeting, it would be cut off by it."""
        if self._cues:
            self.say(what, interrupts=False)
        else:
            self._early_troubles.append(what)

    def check_journal(self) -> None:
        while self.journal.rescues:
            self.warn(self.journal.rescues.pop(0))
            self.say(phrase("trouble.damaged"), interrupts=False)
        self.health(STORAGE, self.journal.fault)
        self.health(ROOM, self.journal.shortage)
        if (self.journal.fault or self.journal.shortage) and not self._retry.is_set:
            self._retry.set(self.loop.now + _SAVE_AGAIN_SECONDS)

    def expect_spin(self, expected: bool) -> None:
        for backend in self.backends:
            backend.expect_spin(expected)

    def reword(self) -> None:
        """The language has changed, or the way of playing."""
        self.book = open_book(self.activity.game_name, self.settings.language, self.activity.way, self.activity.match)

    def change_settings(self, settings: Settings) -> bool:
        """They take effect at once. Returns whether they were also saved."""
        before, self.settings = self.settings, settings
        if settings.language != before.language:
            self.reword()
        return self.keep_settings(before, settings)

    def keep_settings(self, before: Settings, after: Settings) -> bool:
        """Save a change that is already in effect."""
        self.touch()
        try:
            save_settings(before, after)
        except BadInput as error:
            self.warn(str(error))
            return False
        return True

    def announce(
        self,
        display: Display,
        say: Sequence[Phrase],
        effects: tuple[Effect, ...] = (),
        *,
        interrupts: bool = True,
    ) -> None:
        self.display = display = display._replace(buttons=self.activity.buttons)
        self._cues += 1
        settings, ask = self.settings, self.dialogue.ask
        if ask and ask.is_volume:
            settings = replace(settings, volume=ask.current + 1, loudest=len(ask.choices))
        book = self.brief_book if self.is_brief else self.book
        cue = Cue(display, tuple(say), effects, interrupts, book, self._cues, settings)
        self.publish(self.pace.first_part(cue if self.activity.way.is_tapped else self.retold(cue)))

    @property
    def brief_book(self) -> Phrasebook:
        book, way = self.book, self.activity.way
        if self._brief_book is None or self._brief_book[0] is not book:
            self._brief_book = (book, book)
            # A phrase file that has gone bad since the game began is reported when the next one does.
            with suppress(BadInput):
                self._brief_book = (book, open_book(book.game, book.language, way, self.activity.match, is_brief=True))
        return self._brief_book[1]

    def publish(self, event: Event) -> None:
        if isinstance(event, Stored):
            self.touch()
        for output in self.outputs:
            try:
                output.follow(event)
            except Exception as error:
                self.mishap(error)

    def say(self, *phrases: Phrase, interrupts: bool = True) -> None:
        """Speak, and leave the instruction as it stands."""
        self.announce(self.display, phrases, interrupts=interrupts)

    def aside(self, what: Phrase) -> None:
        self.publish(Aside(self.book.say(what)))

    def warn(self, message: str) -> None:
        self.publish(Trouble(message))

    def is_speaking(self) -> bool | None:
        """None if no output has a voice."""
        answers = (self.attempt(partial(attrgetter("is_busy"), output), None) for output in self.outputs)
        voices = [is_busy for is_busy in answers if is_busy is not None]
        return any(voices) if voices else None

    def _end_activity(self) -> None:
        self.dialogue.close()
        self.pace.drop()
        self.pace.heard.clear()
        self.activity.end()

    def _save_again(self) -> None:
        """Room may be made after the last move of a game."""
        self.journal.retry()
        self.check_journal()
