"""The running companion: a rig, its outputs and the journal, attending to one activity at a time."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Self

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import open_phrasebook
from companion.outputs.events import Aside, Cue, Display, Effect, Event, Flash, Output, Trouble
from companion.store.journal.journal import Journal
from companion.store.settings import Settings, save_settings
from hw.decoders.panel import Panel
from hw.devices import Backend
from hw.events import SPINNER, ControlEvent, Did
from hw.loop import Loop
from hw.rig import Rig

STORAGE = "storage"
_SAVE_AGAIN_SECONDS = 30.0


class Activity:
    """Whatever the buttons are talking to: a game, a lesson."""

    game_name: str | None = None
    """Whose phrases it speaks in."""

    def begin(self) -> None:
        """Give the first cue."""

    def control(self, event: ControlEvent) -> None:
        """Take an input."""

    def rig_changed(self) -> None:
        """A part has failed or come back, so the prompt may be another."""

    def end(self) -> None:
        """Stop any timers."""


class Station:
    """Everything here runs on the loop."""

    def __init__(self, loop: Loop, rig: Rig, journal: Journal, settings: Settings) -> None:
        self.loop = loop
        self.rig = rig
        self.journal = journal
        self.settings = settings
        self.panel = Panel(rig, loop, self)
        self.backends: list[Backend] = []
        self.outputs: list[Output] = []
        self.activity = Activity()
        self.book = open_phrasebook(None, settings.language)
        self.display = Display(())
        self.faults: dict[str, str] = {}
        """Each part that is not working, and why."""
        self.when_left: Callable[[], object] = loop.stop
        """What follows when the family leaves a game."""
        self.when_finished: Callable[[], object] | None = None
        """What the tick does once a game is over. Without it the tick says the ending again."""
        self.opened = ExitStack()
        self._cues = 0
        self._retry = loop.alarm(self._save_again)
        self._early_troubles: list[Phrase] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.activity.end()
        self.opened.close()

    def add_output(self, output: Output) -> None:
        self.opened.callback(output.close)
        self.outputs.append(output)

    def attend(self, activity: Activity) -> None:
        book = open_phrasebook(activity.game_name, self.settings.language)
        self.activity.end()
        self.activity, self.book = activity, book
        activity.begin()
        while self._early_troubles and self._cues:
            self.say(self._early_troubles.pop(0), interrupts=False)
        self.check_journal()

    def control(self, event: ControlEvent) -> None:
        if event.event is Did.PRESS:
            self.publish(Flash(event.control))
        if event.event is Did.STUCK:
            self.faults[event.control] = "it is stuck down"
            self.warn(f"{event.control}: it is stuck down")
            self._say_trouble(phrase("trouble.stuck", part=event.control))
            return
        if event.event is Did.RELEASE:
            self.faults.pop(event.control, None)
        self.activity.control(event)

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
        self._say_trouble(phrase(key, part=part))
        if self.rig.depends_on(SPINNER, part):
            self.activity.rig_changed()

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
        if self.journal.fault and not self._retry.is_set:
            self._retry.set(self.loop.now + _SAVE_AGAIN_SECONDS)

    def expect_spin(self, expected: bool) -> None:
        for backend in self.backends:
            backend.expect_spin(expected)

    def change_settings(self, settings: Settings) -> bool:
        """They take effect at once. Returns whether they were also saved."""
        before, self.settings = self.settings, settings
        if settings.language != before.language:
            self.book = open_phrasebook(self.activity.game_name, settings.language)
        try:
            save_settings(before, settings)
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
        self.display = display
        self._cues += 1
        self.publish(Cue(display, tuple(say), effects, interrupts, self.book, self._cues, self.settings))

    def publish(self, event: Event) -> None:
        for output in self.outputs:
            output.follow(event)

    def say(self, *phrases: Phrase, interrupts: bool = True) -> None:
        """Speak, and leave the instruction as it stands."""
        self.announce(self.display, phrases, interrupts=interrupts)

    def aside(self, what: Phrase) -> None:
        self.publish(Aside(self.book.say(what)))

    def warn(self, message: str) -> None:
        self.publish(Trouble(message))

    def _save_again(self) -> None:
        """Room may be made after the last move of a game."""
        self.journal.retry()
        self.check_journal()
