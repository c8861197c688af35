"""The table: every input, from any answerer, comes through here on its way to the game."""

from collections.abc import Callable
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Choice, Choose, Confirm, Meaning, Moment, Play, Say, Who
from companion.station.dialogue import Lists
from companion.station.mashing import Tap, Taps
from companion.station.senses import RigSenses
from companion.station.station import Activity, Station
from companion.station.table.announcer import Announcer
from companion.station.table.comings import comings_and_goings, welcome_back
from companion.station.table.menu import grown_ups_menu
from companion.store.history import Head
from companion.store.match import Change, Match
from companion.store.record import is_undo, read_line
from hw.events import DIAL, OK, PICTURE_BUTTONS, SEAT_BUTTONS, SPINNER, UNDO, ControlEvent, Did

QUESTION_SECONDS = 10.0
LIST_SECONDS = 30.0
"""A child may open the menu by leaning on the tick, so it closes by itself."""
UNDOS_WITHOUT_TICK = 3
_STEPS = {"a": -1, "b": 1}


class Table(Activity):
    def __init__(
        self,
        station: Station,
        match: Match,
        *,
        is_resumed: bool = False,
        first_words: tuple[Phrase, ...] = (),
        lost: frozenset[str] | None = None,
    ) -> None:
        """`lost` is for simulated players, whose box is not the owner's."""
        self.station = station
        self.match = match
        self.game_name = match.game.name
        self.controls = match.game.controls()
        self.senses = RigSenses(station, match.game, lost)
        self.announcer = Announcer(station, match, self.moment)
        self.question: Confirm | Who | None = None
        self.is_paused = False
        self.when_changed: list[Callable[[], object]] = []
        """Each is called once an input is stored, and before it is announced."""
        self._is_resumed = is_resumed
        self._first_words = first_words
        self._taps = Taps()
        self._lists = Lists()
        self._undos = 0
        self._moved_at = station.loop.now
        self._expiry = station.loop.alarm(self._dismiss)

    def moment(self, head: Head | None = None) -> Moment[Any, Any]:
        now, match = self.station.loop.now, self.match
        hints, drawn = self.station.settings.hints, match.history.drawn
        return Moment(head or match.head, self.senses, now, now - self._moved_at, match.opening.seed, hints, drawn)

    @property
    def listed(self) -> Choose | None:
        """The spoken list that is open, with `first` at its current choice."""
        return self._lists.top if self._lists else None

    def begin(self) -> None:
        self.announcer.greet(*self._first_words, is_resumed=self._is_resumed)

    def end(self) -> None:
        self._close_all()
        self.announcer.hush()

    def rig_changed(self) -> None:
        if not (self.question or self._lists or self.is_paused):
            self.announcer.prompt(interrupts=False)

    def box_changed(self) -> None:
        """The owner has said that other pieces are lost."""
        self.senses = RigSenses(self.station, self.match.game)
        self.rig_changed()

    def type(self, line: str, cause: str = "typed", *, must_save: bool = True) -> None:
        """Take a line as a record would hold it, or `redo`. Raises `Refusal`, by default for a full disk too."""
        _, text, source = read_line(0, line)
        if is_undo(text):
            self._changed(self.match.undo(cause, must_save=must_save))
        elif text.casefold() == "redo":
            self._changed(self.match.redo(cause, must_save=must_save))
        else:
            head = self.controls.follow_up(self.moment(self.match.after_typing(text, source)))
            self._changed(self.match.play(head, cause, must_save=must_save))

    def control(self, event: ControlEvent) -> None:
        tap = self._taps.judge(event, self.station.loop.now - self.station.panel.delay)
        is_button = tap is not None and event.control != SPINNER
        if self.is_paused:
            if tap and event.control == OK:
                self._dismiss()
        elif tap is Tap.MENU:
            self._close_all()
            self.take(grown_ups_menu(self), "menu")
        elif self._lists and is_button:
            self._in_list(event.control)
        elif tap is Tap.REPEAT:
            self.station.aside(phrase("too-quick"))
        elif is_button:
            self._pressed(event.control)
        else:
            self._sensed(event)

    def pause(self) -> None:
        self._close_all()
        self.is_paused = True
        self.announcer.ask((phrase("menu.paused"),), (), (OK,))

    def advice(self) -> tuple[Phrase, ...]:
        if not self.station.settings.hints:
            return (phrase("hint.off"),)
        return self.match.game.cues.advice(self.moment()) or (phrase("hint.none"),)

    def hint(self) -> tuple[Phrase, ...]:
        """Say the game's advice, and leave the instruction as it stands."""
        advice = self.advice()
        self.station.say(*advice)
        return advice

    def fixes(self) -> list[Choice]:
        """What a grown-up can put right: the game's own, and who is at the table."""
        return [*self.controls.fixes(self.moment()), *comings_and_goings(self.match.head)]

    def redo(self, cause: str) -> None:
        self._changed(self.match.redo(cause))

    def leave(self) -> None:
        self.end()
        self.station.say(phrase("menu.left-unsaved" if self.station.journal.fault else "menu.left"))
        self.station.when_left()

    def _pressed(self, button: str) -> None:
        question, at = self.question, self.moment()
        if button == UNDO:
            self._undo_pressed()
        elif button == OK and isinstance(question, Confirm):
            self.take(question.yes(), button)
        elif button == OK and question is None and at.head.is_over and self.station.when_finished:
            self.station.when_finished()
        elif button == OK:
            self.take(question or self.controls.tick(at), button, in_full=True)
        elif button in PICTURE_BUTTONS:
            self.take(self.controls.picture(at, button), button)
        elif (seat := SEAT_BUTTONS.index(button)) < len(at.head.players):
            self.take(self._seat_meaning(at, seat), button)

    def _seat_meaning(self, at: Moment[Any, Any], seat: int) -> Meaning:
        if seat not in self._present() and seat not in self.station.display.lit:
            return welcome_back(at.head, seat)
        return self.question.chosen(seat) if isinstance(self.question, Who) else self.controls.seat(at, seat)

    def _present(self) -> tuple[int, ...]:
        head = self.match.head
        return tuple(seat for seat in range(len(head.players)) if seat not in (head.rules.away(head.state) or ()))

    def _sensed(self, event: ControlEvent) -> None:
        control, did, value = event
        if did is Did.SPUN and value is not None:
            meaning = self.controls.spun(self.moment(), self.senses.degrees(value))
        elif did is Did.TURNED and value is not None:
            meaning = self.controls.turned(self.moment(), int(value))
        elif control == DIAL:
            meaning = self.controls.dial_index(self.moment(), did is Did.HOME)
        elif control in self.senses.roles:
            meaning = self.controls.reed(self.moment(), self.senses.roles[control], did is Did.CLOSED)
        else:
            return
        is_only_words = isinstance(meaning, Say) or (isinstance(meaning, Play) and meaning.head is self.match.head)
        if not (is_only_words and (self.question or self._lists or isinstance(meaning, Play))):
            self.take(meaning, control)

    def take(self, meaning: Meaning, cause: str, *, in_full: bool = False) -> None:
        """Act on what an input means. `cause` names the input in the journal."""
        match meaning:
            case Play(head, say) if head is not self.match.head:
                self._changed(self.match.play(self.controls.follow_up(self.moment(head)), cause), *say)
            case Say(say, repeats_prompt=False):
                self.station.say(*say)
            case Play(_, say) | Say(say):
                self._close_all()
                self.announcer.prompt(*say, in_full=in_full)
            case Confirm(question, _, seat):
                self._put(meaning, question, () if seat is None else (seat,), (OK, UNDO))
            case Who(question):
                self._put(meaning, question, self._present(), (UNDO,))
            case Choose():
                self.question = None
                self._lists.enter(meaning)
                self._show_list()

    def _put(self, question: Confirm | Who, ask: Phrase, lit: tuple[int, ...], live: tuple[str, ...]) -> None:
        self._lists.close()
        self.question = question
        self._expiry.set(self.station.loop.now + QUESTION_SECONDS)
        self.announcer.ask((ask,), lit, live)

    def _in_list(self, button: str) -> None:
        if button == OK:
            self.take(self._lists.current.chosen(), "menu")
        elif button in _STEPS:
            self._lists.step(_STEPS[button])
            self._show_list(self._lists.current.label)
        elif button == UNDO:
            self._lists.back()
            if self._lists:
                self._show_list()
            else:
                self._dismiss()

    def _show_list(self, *say: Phrase) -> None:
        self._expiry.set(self.station.loop.now + LIST_SECONDS)
        self.announcer.ask(self._lists.ask, (), (*_STEPS, OK, UNDO), say)

    def _undo_pressed(self) -> None:
        if self.question:
            self._dismiss(phrase("undo.never-mind"))
        elif not self.match.history.can_undo:
            self.announcer.prompt(phrase("refused.nothing-to-undo"))
        elif self._undos < UNDOS_WITHOUT_TICK:
            self._changed(self.match.undo(UNDO), undos=self._undos + 1)
        else:
            question = phrase("undo.again", what=self.announcer.describe(self.match.next_undo()))
            self.take(Confirm(question, lambda: self._changed(self.match.undo(UNDO))), UNDO)

    def _changed(self, change: Change, *say: Phrase, undos: int = 0) -> None:
        self._close_all()
        self._undos, self._moved_at = undos, self.station.loop.now
        for listener in self.when_changed:
            listener()
        self.announcer.change(change, *say)
        self.station.check_journal()

    def _dismiss(self, *say: Phrase) -> None:
        self._close_all()
        self.announcer.prompt(*say)

    def _close_all(self) -> None:
        self.question, self.is_paused = None, False
        self._lists.close()
        self._expiry.clear()
