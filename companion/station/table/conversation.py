"""What follows from an input's meaning: storing the change, telling the news, and asking whatever is next."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Controls, Moment, Way
from companion.engine.meanings import Choose, Confirm, Count, Meaning, Play, Query, Reply, Say, TakeBack, Who
from companion.engine.moves import Refusal
from companion.engine.sights import Sight, ending
from companion.outputs.events import Effect, Stored
from companion.station.corrections import AfterGame
from companion.station.dialogue import STEPS, Ask, Form, list_of, question_of
from companion.station.senses import RigSenses
from companion.station.station import Station
from companion.station.table.announcer import Announcer
from companion.station.table.doubts import Doubts
from companion.store.history import Head
from companion.store.journal.rows import Kind
from companion.store.match import Change, Match
from hw.events import DIAL, OK, PICTURE_BUTTONS, SEAT_BUTTONS, SPINNER, UNDO

QUESTION_SECONDS = 10.0
MOVING_SECONDS = 3.5
"""A child who has just spun is left to move the pawn."""
ANSWER_SECONDS = 3.0
"""A family that answers, and has not begun to this long after a question was said, may not have heard it."""
LATE_SECONDS = 5.0
LOOK_SECONDS = 16.0
"""For a family that answers. It is long, so that a late no is not taken for an Undo."""
LIST_SECONDS = 30.0
"""A child may open the menu by leaning on the tick, so it closes by itself."""
MENU = "menu"


class Conversation:
    def __init__(
        self,
        station: Station,
        match: Match,
        senses: RigSenses,
        controls: Controls[Any, Any],
        meaning: Callable[[str, float | None, Head], Meaning],
    ) -> None:
        """`meaning` is given a control, its value and a head, since an input may be weighed again after a look."""
        self._station = station
        self._match = match
        self._senses = senses
        self._controls = controls
        self._meaning = meaning
        self.doubts = Doubts(lambda: station.loop.now)
        self.announcer = Announcer(station, match, self.moment)
        self.after_game = AfterGame(station, match)
        self.undos = 0
        """How many times in a row Undo has been pressed."""
        self._moved_at = station.loop.now
        self._put_off = False
        """The last input's own question gave way to a sight's, and is still to be put."""
        self._quiet = station.quiet_alarm(self._look_for_quiet)
        self._standing: Ask | None = None
        self._again = station.quiet_alarm(self._ask_again)

    def moment(self, head: Head | None = None) -> Moment[Any, Any]:
        now, match, hints = self._station.loop.now, self._match, self._station.settings.hints
        seed, drawn = match.opening.seed, match.history.drawn
        return Moment(
            head or match.head, self._senses, now, now - self._moved_at, seed, hints, drawn, self.doubts.evidence
        )

    def hush(self) -> None:
        self.announcer.hush()
        self.after_game.hush()
        self._quiet.clear()
        self._again.clear()

    def believe(self, change: Change) -> None:
        """Announce a typed change, which is stored already."""
        self.doubts.believe()
        self._changed(change)

    def fix(self, meaning: Meaning, cause: str) -> None:
        """Take a choice from a list. Whoever made it was looking at the table, so it raises no doubt."""
        if isinstance(meaning, Play):
            self.doubts.believe()
        self.take(meaning, cause)

    def offer(self, control: str, value: float | None = None) -> None:
        """An input for the game. Whatever it comes to is evidence, and may call for a look at the table."""
        doubts, head, was_looking = self.doubts, self._match.head, self.doubts.asking is not None
        lit, ask = self._station.display.lit, self._station.dialogue.ask
        is_ignoring = ask is not None and ask.query is not None and not was_looking
        doubts.note(control, head, value)
        if was_looking:
            self._station.dialogue.close()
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
            self.take_sensed(meaning, control)
        if not self._station.dialogue.ask and self._station.display.is_question:
            self._go_on()
        if not self._station.dialogue.ask:
            self._watch(MOVING_SECONDS)

    def take_sensed(self, meaning: Meaning, cause: str) -> None:
        """A sensor's mere remark does not close a question."""
        ask = self._station.dialogue.ask
        is_only_words = isinstance(meaning, Say) or (isinstance(meaning, Play) and meaning.head is self._match.head)
        if not (is_only_words and ((ask and ask.form is not Form.STEP) or isinstance(meaning, Play))):
            self.doubts.pass_over()
            self.take(meaning, cause)

    # Questions.

    def answered(self, button: str, reply: Reply) -> None:
        doubts, ask = self.doubts, self._station.dialogue.ask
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
            isinstance(meaning, Play) and meaning.head is not self._match.head
        )
        assert self.doubts.asking is not None
        evidence, name = self.doubts.evidence, self.doubts.asking.name
        since = evidence.inputs if evidence.look(name).silences else evidence.since(name)
        missed = [each for each in since if each.is_idle and each.before is self._match.head]
        head, query = meaning.head if isinstance(meaning, Play) else self._match.head, None
        if self._put_off or (has_changed and isinstance(meaning, Play)):
            for each in missed:
                if each.control == SPINNER or (
                    each is missed[-1] and (self._put_off or each.control in PICTURE_BUTTONS)
                ):
                    again = _unless_refused(partial(self._meaning, each.control, each.value, head))
                    head = again.head if isinstance(again, Play) else head
                    query = again if isinstance(again, Query) else None
        self._put_off = False
        self.doubts.answered(head, has_changed=has_changed)
        if isinstance(meaning, TakeBack):
            self.take(meaning, cause)
        else:
            self._play(head, cause, getattr(meaning, "say", ()), query)

    def dismissed(self, *, is_expired: bool) -> None:
        ask = self._station.dialogue.ask
        if is_expired and ask and ask.query and not self.doubts.asking:
            self.doubts.slip()
        self.doubts.pass_over()
        self._station.dialogue.close()
        self.announcer.prompt(interrupts=not is_expired)
        # An answer may still be on its way, and must not meet another question.
        self._watch(LATE_SECONDS)

    def _next_look(self) -> tuple[float, Sight | None]:
        at = self.moment()
        if self._senses.way is Way.NO_BOX:
            return self.doubts.due(())
        sights = partial(ending, at.head, at.evidence) if at.head.is_over else partial(self._controls.sights, at)
        return self._station.attempt(lambda: self.doubts.due(sights()), self.doubts.due(()))

    def _due_now(self) -> Sight | None:
        when, sight = self._next_look()
        return sight if when <= self._station.loop.now else None

    def _watch(self, not_within: float = 0) -> None:
        when, sight = self._next_look()
        if sight:
            self._quiet.set(max(when, self._station.loop.now + not_within))
        else:
            self._quiet.clear()

    def _look_for_quiet(self) -> None:
        if self._station.dialogue.ask is None and (sight := self._due_now()):
            self._look(sight)

    def _look(self, sight: Sight, *news: Phrase, effects: tuple[Effect, ...] = ()) -> None:
        self.doubts.ask(sight)
        ask = question_of(sight.question(), self._match.head.present)
        answers = dict(ask.answers)
        if not self.doubts.evidence.is_answering:
            # Silence stands for the answer whose button has another job to do.
            is_plain = isinstance(ask.query, Confirm) and ask.query.button is not None
            if not is_plain and self._controls.tick(self.moment()) != Say():
                del answers[OK]
            if not sight.takes_back:
                del answers[UNDO]
        self._ask(ask._replace(answers=answers), *news, effects=effects)

    def _ask(self, ask: Ask, *news: Phrase, effects: tuple[Effect, ...] = ()) -> None:
        if self.doubts.asking and ask.form is Form.CONFIRM and ask.words[0].key.startswith("look."):
            # Its words leave out how to answer, since that depends on which buttons are free.
            how = "-".join(word for word, button in (("yes", OK), ("no", UNDO)) if button in ask.answers)
            ask = ask._replace(words=(*ask.words, phrase(f"answer.{how}")))
        is_patient = self.doubts.asking or self.doubts.evidence.is_answering
        # On a page a question takes the tiles' place, so it stands until it is answered.
        seconds = None if self._senses.way.is_tapped else LOOK_SECONDS if is_patient else QUESTION_SECONDS
        then_prompt = self.doubts.asking is not None and self.doubts.asking.keeps_prompt and OK not in ask.answers
        self.announcer.ask(ask._replace(seconds=seconds), *news, effects=effects, then_prompt=then_prompt)
        is_counting = isinstance(ask.query, Count) and ask.query.so_far
        if seconds and self.doubts.evidence.is_answering and not is_counting:
            self._standing = self._station.dialogue.ask
            self._again.set(self._station.pace.ends + ANSWER_SECONDS)

    def _ask_again(self) -> None:
        """Before the next turn begins, since after it the answer may have changed."""
        if self._station.dialogue.ask is self._standing and self.doubts.try_again():
            self._station.dialogue.again()

    # What an input comes to.

    def take(self, meaning: Meaning, cause: str, *, in_full: bool = False) -> None:
        """Act on what an input means. `cause` names the input in the journal."""
        match meaning:
            case Play(head, say):
                self._play(head, cause, say)
            case TakeBack():
                undos = self.undos + 1 if cause == UNDO else 0
                change = self._match.undo(UNDO)
                if change.kind is Kind.REOPEN and self._senses.way is Way.NO_BOX:
                    # With no cardboard, the board cannot have been wrong.
                    change = self._match.undo(UNDO)
                self._changed(change, undos=undos)
            case Say(say, repeats_prompt=False):
                self._station.say(*say)
            case Say(say) if (ask := self._station.dialogue.ask) and ask.form is Form.STEP:
                self._station.dialogue.again(*say)
            case Say(say):
                self._go_on(*say, in_full=in_full)
            case Confirm() | Who() | Count():
                self._ask(question_of(meaning, self._match.head.present))
            case Choose():
                self.announcer.ask(list_of(meaning)._replace(quick=(*STEPS, OK, UNDO), seconds=LIST_SECONDS))

    def _may_interrupt(self, news: Sequence[Phrase]) -> bool:
        """Until a table has answered, a question waits for a lull, unless the last input made no sense without it."""
        evidence = self.doubts.evidence
        last = evidence.inputs[-1]
        is_puzzled, is_talking = (
            last.is_idle and (last.is_refuted or not last.was_asked),
            last.was_asked and not evidence.slips,
        )
        return (evidence.is_answering or is_puzzled or is_talking) and not self.announcer.is_busy_with(news)

    def _play(self, head: Head, cause: str, say: Sequence[Phrase], query: Query | None = None) -> None:
        if head is self._match.head:
            self._go_on(*say, query=query)
        else:
            self._changed(self._match.play(self.followed_up(head), cause), *say, query=query)

    def followed_up(self, head: Head) -> Head:
        return self._station.attempt(lambda: self._controls.follow_up(self.moment(head)), head)

    def _changed(self, change: Change, *say: Phrase, undos: int = 0, query: Query | None = None) -> None:
        self.undos, self._moved_at = undos, self._station.loop.now
        self.doubts.asking = None
        self.doubts.changed(self._match.head)
        self._station.publish(Stored(self._match, change))
        self.after_game.wait()
        news, effects = self.announcer.news_of(change)
        self._go_on(*say, *news, effects=effects, query=query)
        self._station.check_journal()

    def _go_on(
        self,
        *news: Phrase,
        effects: tuple[Effect, ...] = (),
        query: Query | None = None,
        in_full: bool = False,
    ) -> None:
        """Say any news, and then whatever needs asking: a question, a sight in doubt, or else the game's prompt."""
        self._station.dialogue.close()
        if query:
            self._ask(question_of(query, self._match.head.present), *news, effects=effects)
        elif (sight := self._due_now()) and (sight.takes_back or self._may_interrupt(news)):
            self._look(sight, *news, effects=effects)
        else:
            self.announcer.prompt(*news, effects=effects, in_full=in_full)
            self._watch(MOVING_SECONDS)
            if sight:
                # The first lull is the question's.
                self.announcer.hush()


def _unless_refused(reply: Reply) -> Meaning:
    try:
        return reply()
    except Refusal as refusal:
        return Say((refusal.phrase,))
