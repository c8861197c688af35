"""The table: every input, from any answerer, comes through here on its way to the game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Moment, Spinning, Way
from companion.engine.fixes import comings_and_goings, welcome_back
from companion.engine.meanings import Choice, Choose, Confirm, Count, Meaning, Play, Query, Reply, Say, TakeBack, Who
from companion.engine.moves import Reason, Refusal
from companion.engine.sights import TAP, Sight, ending
from companion.outputs.events import Display, Effect, Stored
from companion.station.corrections import AfterGame
from companion.station.dialogue import STEPS, Ask, Form, list_of, question_of
from companion.station.senses import RigSenses
from companion.station.station import Activity, Station
from companion.station.table.announcer import Announcer
from companion.station.table.doubts import Doubts
from companion.station.table.menu import grown_ups_menu
from companion.station.table.taps import tapped
from companion.station.table.view import table_view
from companion.store.history import Head
from companion.store.journal.rows import Kind
from companion.store.match import Change, Match
from companion.store.record import is_undo, read_line
from hw.events import DIAL, OK, PICTURE_BUTTONS, SEAT_BUTTONS, SPINNER, UNDO, ControlEvent, Did

QUESTION_SECONDS = 10.0
MOVING_SECONDS = 3.5
"""A child who has just spun is left to move the pawn."""
LATE_SECONDS = 5.0
LOOK_SECONDS = 16.0
"""For a family that answers. It is long, so that a late no is not taken for an Undo."""
LIST_SECONDS = 30.0
"""A child may open the menu by leaning on the tick, so it closes by itself."""
UNDOS_WITHOUT_TICK = 3
MENU = "menu"


class Table(Activity):
    """Made only by `starting`."""

    match: Match

    def __init__(
        self, station: Station, match: Match, senses: RigSenses, first_words: tuple[Phrase, ...], *, is_resumed: bool
    ) -> None:
        super().__init__(station)
        self.match = match
        self.game_name = match.game.name
        self.senses = senses
        self._controls = match.game.controls()
        self._announcer = Announcer(station, match, self.moment)
        self._doubts = Doubts(lambda: station.loop.now)
        self._after_game = AfterGame(station, match)
        self._is_resumed = is_resumed
        self._first_words = first_words
        self._undos = 0
        self._moved_at = station.loop.now
        self._put_off = False
        """The last input's own question gave way to a sight's, and is still to be put."""
        self._tapped: Callable[[Moment[Any, Any]], Meaning] = lambda _: None
        """What the last tap means."""
        self._quiet = station.quiet_alarm(self._look_for_quiet)

    @property
    def way(self) -> Way:
        return self.senses.way

    def moment(self, head: Head | None = None) -> Moment[Any, Any]:
        now, match, hints = self.station.loop.now, self.match, self.station.settings.hints
        seed, drawn = match.opening.seed, match.history.drawn
        return Moment(
            head or match.head, self.senses, now, now - self._moved_at, seed, hints, drawn, self._doubts.evidence
        )

    def begin(self) -> None:
        self._announcer.greet(*self._first_words, is_resumed=self._is_resumed)
        self._after_game.wait()

    def end(self) -> None:
        self._announcer.hush()
        self._after_game.hush()
        self._quiet.clear()

    def refresh(self) -> None:
        self.senses.refresh()
        if self.station.dialogue.ask is None:
            self._announcer.prompt(interrupts=False)

    def backdrop(self) -> Display:
        return self._announcer.backdrop()

    def view(self, words: Callable[..., str]) -> dict[str, Any]:
        at = self.moment()
        return table_view(
            self.station, self.match, at, self._controls.tiles(at), self.stand_ins(), self._announcer, words
        )

    # What a keyboard, a page or a script can do.

    def type(self, line: str, cause: str = "typed", *, must_save: bool = True) -> None:
        """Take a line as a record would hold it, or `redo`. Raises `Refusal`, by default for a full disk too."""
        _, text, source = read_line(0, line)
        if is_undo(text):
            change = self.match.undo(cause, must_save=must_save)
        elif text.casefold() == "redo":
            change = self.match.redo(cause, must_save=must_save)
        else:
            head = self._followed_up(self.match.after_typing(text, source))
            change = self.match.play(head, cause, must_save=must_save)
        self._doubts.believe()
        self._changed(change)

    def stand_ins(self) -> Mapping[str, Phrase]:
        return self.station.attempt(lambda: self._controls.stand_ins(self.moment()), {})

    def tap(self, line: str, seat: int | None = None) -> None:
        """Take a screen's tile, which showed this seat's child. It is weighed and queried as a press is."""
        self._tap(partial(tapped, self._controls, line, seat))

    def stand_in(self, stem: str, elapsed: float | None = None) -> None:
        """`elapsed` is for a screen that draws the running light itself, so that a tap is judged by what was seen."""
        self._tap(lambda at: self._controls.stand_in(at if elapsed is None else replace(at, since_move=elapsed), stem))

    def _tap(self, means: Callable[[Moment[Any, Any]], Meaning]) -> None:
        self._tapped = means
        # A screen has a tile for every answer, so none needs to be given by silence.
        self._doubts.evidence.is_answering = True
        self._offer(TAP)

    def redo(self, cause: str) -> None:
        self.type("redo", cause, must_save=False)
        if self.way is Way.NO_BOX and self.match.head.board.answer(self.match.head) and self.match.history.can_redo:
            # That Undo went back two steps.
            self.type("redo", cause, must_save=False)

    def turn_to(self, way: Way) -> None:
        if way is not self.way:
            self.senses.way = way
            self.station.reword()
            self.again()

    def again(self) -> None:
        """Say the question or the prompt once more."""
        if self.station.dialogue.ask:
            self.station.dialogue.again()
        else:
            self._announcer.prompt(in_full=True)

    def waited_for(self) -> int | None:
        """The seat whose press a stand-in is waiting for."""
        at = self.moment()
        call = self.match.game.cues.call(at)
        is_next_spin = call.then is not None and self.senses.spinning is Spinning.STAND_IN
        lit = (call.then or call).lit
        return lit[0] if len(lit) == 1 and (is_next_spin or self.stand_ins()) else None

    def pause(self) -> None:
        self._doubts.pass_over()
        self._announcer.ask(Ask((phrase("menu.paused"),), {OK: Say}, Form.PAUSE, lit=(), quick=(OK,), is_modal=True))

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
        own: Sequence[Choice] = ()
        if self.way is not Way.NO_BOX:
            own = self.station.attempt(lambda: self._controls.fixes(self.moment()), own)
        return [*own, *comings_and_goings(self.match.head)]

    def fix(self, meaning: Meaning, cause: str) -> None:
        """Take a choice from a list. Whoever made it was looking at the table, so it raises no doubt."""
        if isinstance(meaning, Play):
            self._doubts.believe()
        self.take(meaning, cause)

    def leave(self) -> None:
        self.end()
        self.station.dialogue.close()
        self.station.home.come_back(phrase("menu.left-unsaved" if self.station.journal.fault else "menu.left"))

    # The buttons and sensors.

    def held(self) -> bool:
        ask = self.station.dialogue.ask
        if ask and ask.form is not Form.LIST and OK in ask.answers and ask.form is not Form.STEP:
            return False
        self._doubts.pass_over()
        self.station.dialogue.close()
        history = self.match.history
        redo = phrase("menu.redo", what=self._announcer.describe(self.match.next_redo())) if history.can_redo else None
        own = [
            Choice(phrase("menu.pause"), self.pause),
            *([Choice(redo, partial(self.redo, MENU))] if redo else []),
            *self.fixes(),
            *([Choice(phrase("menu.hint"), lambda: Say(self.advice()))] if self.station.settings.hints else []),
        ]
        self.take(grown_ups_menu(self.station, own, self.leave), MENU)
        return True

    def pressed(self, button: str) -> None:
        ask, head = self.station.dialogue.ask, self.match.head
        if button == OK and ask and ask.form is Form.WHO:
            self.station.dialogue.again()
        elif button == OK and head.is_over and self.station.home.after_game:
            self.station.home.come_back(finished=self.match)
        else:
            self._offer(button)

    def sensed(self, event: ControlEvent) -> None:
        control, did, value = event
        ask, at = self.station.dialogue.ask, self.moment()
        if self.way is not Way.RIG or (ask and ask.form is Form.PAUSE):
            return
        if did in (Did.SPUN, Did.TURNED) and value is not None:
            self._offer(control, value)
        elif control == DIAL:
            self._take_sensed(self._controls.dial_index(at, did is Did.HOME), control)
        elif control in self.senses.roles:
            self._take_sensed(self._controls.reed(at, self.senses.roles[control], did is Did.CLOSED), control)

    def _meaning(self, control: str, value: float | None, head: Head) -> Meaning:
        at, controls = self.moment(head), self._controls
        if control == TAP:
            return self._tapped(at)
        if value is not None:
            return (
                controls.spun(at, self.senses.degrees(value)) if control == SPINNER else controls.turned(at, int(value))
            )
        if control in PICTURE_BUTTONS:
            return controls.picture(at, control)
        if control not in SEAT_BUTTONS:
            return controls.tick(at) if control == OK else self._undo_meaning()
        if (seat := SEAT_BUTTONS.index(control)) >= len(head.players):
            return None
        if seat not in head.present and seat not in self.station.display.lit and not head.is_over:
            return welcome_back(head, seat)
        return controls.seat(at, seat)

    def _undo_meaning(self) -> Meaning:
        if not self.match.history.can_undo:
            return Say((phrase("refused.nothing-to-undo"),))
        if self._undos < UNDOS_WITHOUT_TICK:
            return TakeBack()
        return Confirm(phrase("undo.again", what=self._announcer.describe(self.match.next_undo())), TakeBack)

    def _offer(self, control: str, value: float | None = None) -> None:
        """An input for the game. Whatever it comes to is evidence, and may call for a look at the table."""
        doubts, head, was_looking = self._doubts, self.match.head, self._doubts.asking is not None
        lit, ask = self.station.display.lit, self.station.dialogue.ask
        is_ignoring = ask is not None and ask.query is not None and not was_looking
        doubts.note(control, head, value)
        if was_looking:
            self.station.dialogue.close()
        meaning, self._put_off = _unless_refused(lambda: self._meaning(control, value, head)), False
        is_needless = isinstance(meaning, Say) and control in (*PICTURE_BUTTONS, *(SEAT_BUTTONS[seat] for seat in lit))
        if (meaning is None and control != DIAL) or is_needless or control == UNDO or is_ignoring:
            doubts.slip()
        if isinstance(meaning, Query) and doubts.evidence.is_answering and (sight := self._due_now()):
            self._put_off = True
            self._look(sight)
        elif isinstance(meaning, Query):
            doubts.asked()
            self.take(meaning, control)
        elif meaning is None and (was_looking or self._due_now()):
            self._go_on()
        elif value is None:
            self.take(meaning, control, in_full=control == OK)
        else:
            self._take_sensed(meaning, control)
        if not self.station.dialogue.ask and self.station.display.is_question:
            self._go_on()
        if not self.station.dialogue.ask:
            self._watch(MOVING_SECONDS)

    def _take_sensed(self, meaning: Meaning, cause: str) -> None:
        """A sensor's mere remark does not close a question."""
        ask = self.station.dialogue.ask
        is_only_words = isinstance(meaning, Say) or (isinstance(meaning, Play) and meaning.head is self.match.head)
        if not (is_only_words and ((ask and ask.form is not Form.STEP) or isinstance(meaning, Play))):
            self.take(meaning, cause)

    # Questions.

    def answered(self, button: str, reply: Reply) -> None:
        doubts, ask = self._doubts, self.station.dialogue.ask
        assert ask is not None
        meaning = _unless_refused(reply)
        if ask.query is None:
            self.fix(meaning, MENU)
        elif doubts.asking is None:
            if button == UNDO:
                doubts.slip()
                doubts.refuted()
            elif ask.query.fact and ask.query.fact.name == "turn":
                doubts.slip()
            self.take(meaning, button)
        else:
            # Undo after a move is what it always was, and shows nothing of whether anybody is listening.
            doubts.evidence.is_answering |= not isinstance(meaning, TakeBack)
            self._agree(meaning, button)

    def _agree(self, meaning: Meaning, cause: str) -> None:
        """Take an answer about a sight, and then the inputs that made no sense before it."""
        if meaning is None or isinstance(meaning, Query):
            self.take(meaning, cause)
            return
        has_changed = isinstance(meaning, TakeBack) or (
            isinstance(meaning, Play) and meaning.head is not self.match.head
        )
        missed = [each for each in self._doubts.evidence.inputs if each.is_idle and each.before is self.match.head]
        head, query = meaning.head if isinstance(meaning, Play) else self.match.head, None
        if self._put_off or (has_changed and isinstance(meaning, Play)):
            for each in missed:
                if each.control == SPINNER or (
                    each is missed[-1] and (self._put_off or each.control in PICTURE_BUTTONS)
                ):
                    again = _unless_refused(partial(self._meaning, each.control, each.value, head))
                    head = again.head if isinstance(again, Play) else head
                    query = again if isinstance(again, Query) else None
        self._put_off = False
        self._doubts.answered(head, has_changed=has_changed)
        if isinstance(meaning, TakeBack):
            self.take(meaning, cause)
        else:
            self._play(head, cause, getattr(meaning, "say", ()), query)

    def dismissed(self, *, is_expired: bool) -> None:
        ask = self.station.dialogue.ask
        if is_expired and ask and ask.query and not self._doubts.asking:
            self._doubts.slip()
        self._doubts.pass_over()
        self.station.dialogue.close()
        self._announcer.prompt(interrupts=not is_expired)
        # An answer may still be on its way, and must not meet another question.
        self._watch(LATE_SECONDS)

    def _next_look(self) -> tuple[float, Sight | None]:
        at = self.moment()
        if self.way is Way.NO_BOX:
            return self._doubts.due(())
        sights = partial(ending, at.head, at.evidence) if at.head.is_over else partial(self._controls.sights, at)
        return self.station.attempt(lambda: self._doubts.due(sights()), self._doubts.due(()))

    def _due_now(self) -> Sight | None:
        when, sight = self._next_look()
        return sight if when <= self.station.loop.now else None

    def _watch(self, not_within: float = 0) -> None:
        when, sight = self._next_look()
        if sight:
            self._quiet.set(max(when, self.station.loop.now + not_within))
        else:
            self._quiet.clear()

    def _look_for_quiet(self) -> None:
        if self.station.dialogue.ask is None and (sight := self._due_now()):
            self._look(sight)

    def _look(self, sight: Sight, *news: Phrase, effects: tuple[Effect, ...] = ()) -> None:
        self._doubts.ask(sight)
        ask = question_of(sight.question(), self.match.head.present)
        answers = dict(ask.answers)
        if not self._doubts.evidence.is_answering:
            # Silence stands for the answer whose button has another job to do.
            is_plain = isinstance(ask.query, Confirm) and ask.query.button is not None
            if not is_plain and self._controls.tick(self.moment()) != Say():
                del answers[OK]
            if not (sight.takes_back or self._doubts.evidence.slips):
                del answers[UNDO]
        self._ask(ask._replace(answers=answers), *news, effects=effects)

    def _ask(self, ask: Ask, *news: Phrase, effects: tuple[Effect, ...] = ()) -> None:
        if self._doubts.asking and ask.form is Form.CONFIRM and ask.words[0].key.startswith("look."):
            how = "-".join(word for word, button in (("yes", OK), ("no", UNDO)) if button in ask.answers)
            ask = ask._replace(words=(*ask.words, phrase(f"answer.{how}")))
        is_patient = self._doubts.asking or self._doubts.evidence.is_answering
        # On a page a question takes the tiles' place, so it stands until it is answered.
        seconds = None if self.way.is_tapped else LOOK_SECONDS if is_patient else QUESTION_SECONDS
        self._announcer.ask(ask._replace(seconds=seconds), *news, effects=effects)

    # What an input comes to.

    def take(self, meaning: Meaning, cause: str, *, in_full: bool = False) -> None:
        """Act on what an input means. `cause` names the input in the journal."""
        match meaning:
            case Play(head, say):
                self._play(head, cause, say)
            case TakeBack():
                undos = self._undos + 1 if cause == UNDO else 0
                change = self.match.undo(UNDO)
                if change.kind is Kind.REOPEN and self.way is Way.NO_BOX:
                    # With no cardboard, the board cannot have been wrong.
                    change = self.match.undo(UNDO)
                self._changed(change, undos=undos)
            case Say(say, repeats_prompt=False):
                self.station.say(*say)
            case Say(say) if (ask := self.station.dialogue.ask) and ask.form is Form.STEP:
                self.station.dialogue.again(*say)
            case Say(say):
                self._go_on(*say, in_full=in_full)
            case Confirm() | Who() | Count():
                self._ask(question_of(meaning, self.match.head.present))
            case Choose():
                self._announcer.ask(list_of(meaning)._replace(quick=(*STEPS, OK, UNDO), seconds=LIST_SECONDS))

    def _may_interrupt(self, news: Sequence[Phrase]) -> bool:
        """Until a table has answered, a question waits for a lull, unless the last input made no sense without it."""
        evidence = self._doubts.evidence
        last = evidence.inputs[-1]
        is_puzzled, is_talking = last.is_idle and not last.was_asked, last.was_asked and not evidence.slips
        return (evidence.is_answering or is_puzzled or is_talking) and not self._announcer.is_busy_with(news)

    def _play(self, head: Head, cause: str, say: Sequence[Phrase], query: Query | None = None) -> None:
        if head is self.match.head:
            self._go_on(*say, query=query)
        else:
            self._changed(self.match.play(self._followed_up(head), cause), *say, query=query)

    def _followed_up(self, head: Head) -> Head:
        return self.station.attempt(lambda: self._controls.follow_up(self.moment(head)), head)

    def _changed(self, change: Change, *say: Phrase, undos: int = 0, query: Query | None = None) -> None:
        self._undos, self._moved_at = undos, self.station.loop.now
        self._doubts.asking = None
        self._doubts.changed(self.match.head)
        self.station.publish(Stored(self.match, change))
        self._after_game.wait()
        news, effects = self._announcer.news_of(change)
        self._go_on(*say, *news, effects=effects, query=query)
        self.station.check_journal()

    def _go_on(
        self,
        *news: Phrase,
        effects: tuple[Effect, ...] = (),
        query: Query | None = None,
        in_full: bool = False,
    ) -> None:
        """Say any news, and then whatever needs asking: a question, a sight in doubt, or else the game's prompt."""
        self.station.dialogue.close()
        if query:
            self._ask(question_of(query, self.match.head.present), *news, effects=effects)
        elif (sight := self._due_now()) and (sight.takes_back or self._may_interrupt(news)):
            self._look(sight, *news, effects=effects)
        else:
            self._announcer.prompt(*news, effects=effects, in_full=in_full)
            self._watch(MOVING_SECONDS)


def _unless_refused(reply: Reply) -> Meaning:
    try:
        return reply()
    except Refusal as refusal:
        return Say((refusal.phrase,))


def at_table(station: Station) -> Table:
    """Raises `Refusal` if no game is being played."""
    if not isinstance(station.activity, Table):
        raise Refusal(Reason.NO_GAME)
    return station.activity
