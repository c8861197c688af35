"""What follows from an input's meaning: storing it, telling what is sure, and asking whatever is next."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.engine.cardboard import Deed, Look
from companion.engine.controls import Controls, Moment
from companion.engine.following import asking
from companion.engine.following.asking import Urgency
from companion.engine.following.habits import STEP_SECONDS
from companion.engine.following.telling import SURE
from companion.engine.meanings import Choose, Confirm, Count, Hear, Meaning, Play, Query, Reply, Say, TakeBack, Who
from companion.engine.moves import Refusal, Source
from companion.engine.reports import ME, TICK
from companion.engine.setting import Way
from companion.outputs.events import Effect, Stored
from companion.station.corrections import AfterGame
from companion.station.dialogue import STEPS, Ask, Form, list_of, question_of
from companion.station.sensors import RigSenses
from companion.station.station import Station
from companion.station.table.announcer import Announcer
from companion.station.table.questions import query_of
from companion.station.table.watch import Watch
from companion.store.history import Head
from companion.store.journal.rows import Kind
from companion.store.match import Change, Match
from companion.store.notes import Note, Noted
from hw.events import OK, UNDO

QUESTION_SECONDS = 16.0
"""It is long, so that a late no is not taken for an Undo."""
MOVING_SECONDS = 3.5
"""A child who has just spun is left to move the pawn."""
ANSWER_SECONDS = 3.0
"""A family that has not begun to answer this long after a question was said may not have heard it."""
LIST_SECONDS = 30.0
"""A child may open the menu by leaning on the tick, so it closes by itself."""
MENU, TIMER = "menu", "timer"
_SURE_ON_THEIR_WORD, _FAR_FETCHED = 0.7, 0.05
_INPUTS = "\n"
"""Separates those that led to a question."""
_SAID_AT_ONCE = (Source.SENSOR, Source.STAND_IN, Source.BOARD)


class Conversation:
    def __init__(self, station: Station, match: Match, senses: RigSenses, controls: Controls[Any, Any]) -> None:
        self._station = station
        self._match = match
        self._senses = senses
        self._controls = controls
        declared = match.game.cardboard
        self.watch = Watch(declared, match, senses.setting, lambda: station.loop.now) if declared else None
        self.announcer = Announcer(station, match, self.moment)
        self.after_game = AfterGame(station, match)
        self.undos = 0
        """How many times in a row Undo has been pressed."""
        self._notes: Counter[object] = Counter()
        self._moved_at = self._heard_at = station.loop.now
        self._inputs: list[str] = []
        """Those that have led to the question that stands, unless it is the follower's."""
        self._asked: Look | Deed | None = None
        self._heard = self._values()
        """The facts as the voice last gave them."""
        self._unsaid: list[Head] = []
        self._cause = TIMER
        self._step = station.alarm(self._review)
        self._again = station.quiet_alarm(self._ask_again)

    def moment(self, head: Head | None = None) -> Moment[Any, Any]:
        now, match, hints = self._station.loop.now, self._match, self._station.settings.hints
        seed, drawn, follower = match.opening.seed, match.history.drawn, self.watch.follower if self.watch else None
        since = now - self._moved_at
        return Moment(head or match.head, self._senses, now, since, seed, hints, drawn, follower, self._notes)

    def resume(self, meaning: Callable[[str], Meaning]) -> None:
        """Put again the question that stood. `meaning` is given the input that raised it."""
        note = self._match.log[-1][0] if self._match.log else None
        if self.watch and note and note.kind is Noted.ASKED and (asked := self.watch.named(note.what)):
            self._asked = asked
            self._ask(query_of(asked, self._match.head, self.weigh), interrupts=False)
        elif note and note.kind is Noted.PRESSED and note.what:
            first, *answers = self._inputs = note.what.split(_INPUTS)
            query = _unless_refused(lambda: meaning(first))
            for button in answers:
                query = (
                    question_of(query, self._match.head.present).answers[button]() if isinstance(query, Query) else None
                )
            if isinstance(query, Query):
                self._ask(query, interrupts=False)
        self._keep_watch()

    def hush(self) -> None:
        self.announcer.hush()
        self.after_game.hush()
        self._step.clear()
        self._again.clear()

    def refresh(self) -> None:
        if self.watch:
            self.watch.keep_up(self._senses.setting)

    def offer(self, control: str, meaning: Callable[[], Meaning], cause: str) -> None:
        """An input that no question wanted."""
        self.refresh()
        meant = _unless_refused(meaning)
        if meant is None or control == UNDO:
            self.announcer.slips += 1
        if isinstance(meant, Query):
            self._inputs, self._asked = [control], None
        self.take(meant, cause, in_full=control == OK)

    def take_sensed(self, meaning: Meaning, cause: str) -> None:
        """A sensor's mere remark does not close a question."""
        ask = self._station.dialogue.ask
        if not (isinstance(meaning, Say) and ask and ask.form is not Form.STEP):
            self.take(meaning, cause)

    def take(self, meaning: Meaning, cause: str, *, in_full: bool = False) -> None:
        """Act on what an input means. `cause` names the input in the journal."""
        self._cause = cause
        match meaning:
            case Hear():
                self._hear(meaning)
            case Play(head, say) if head is self._match.head:
                self._go_on(*say)
            case Play(head, say):
                self.believe(self._match.play(self.followed_up(head), cause), *say)
            case TakeBack():
                self._take_back(cause)
            case Say(say, repeats_prompt=False):
                self._station.say(*say)
            case Say(say) if (ask := self._station.dialogue.ask) and (ask.form is Form.STEP or (ask.query and not say)):
                self._station.dialogue.again(*say)
            case Say(say):
                self._go_on(*say, in_full=in_full)
            case Confirm() | Who() | Count():
                if not (isinstance(meaning, Count) and self._asked):
                    self._match.note(cause, Note(Noted.PRESSED, _INPUTS.join(self._inputs)))
                self._ask(meaning)
            case Choose() if self._senses.way.is_tapped and all(each.move for each in meaning.choices):
                # Its pictures are all in sight, so it is not stepped through, and it stands until it is answered.
                self.announcer.ask(list_of(meaning)._replace(steps={}, lit=None))
            case Choose():
                self.announcer.ask(list_of(meaning)._replace(quick=(*STEPS, OK, UNDO), seconds=LIST_SECONDS))

    def followed_up(self, head: Head) -> Head:
        return self._station.attempt(lambda: self._controls.follow_up(self.moment(head)), head)

    def with_friends_go(self, head: Head) -> Head:
        """A typed move is certain, so the friend need not wait to be told that the child's go is over."""
        while (head := self.followed_up(head)).is_friends_turn and self.watch:
            cardboard = self.watch.follower.graph.cardboard
            if not (drawn := [each for each in cardboard.chances(head, cardboard.hidden(head)) if each.is_drawn]):
                break
            head = head.play(cardboard.draw(self.moment(head), head, drawn), Source.STAND_IN).settle()
        return head

    def believe(self, change: Change, *say: Phrase, undos: int = 0) -> None:
        """Announce a change that is certain, and is stored already."""
        if self.watch and not undos:
            self.watch.believe(self._match.head)
        self._stored(change, undos)
        self._heard, self._unsaid = self._values(), []
        news, effects = self.announcer.news_of(change)
        self._go_on(*say, *news, effects=effects)
        self._station.check_journal()

    def _take_back(self, cause: str) -> None:
        undos, note = self.undos + 1 if cause == UNDO else 0, None
        if self.watch and undos:
            note = self.watch.take(Note(Noted.UNDO), self.moment(self._match.history.undo()[1].head))
        change = self._match.undo(UNDO, note=note)
        if change.kind is Kind.REOPEN and self._senses.way is Way.NO_BOX:
            # With no cardboard, the board cannot have been wrong.
            change, undos = self._match.undo(UNDO), 0
        self.believe(change, undos=undos)

    def _stored(self, change: Change, undos: int = 0) -> None:
        self.undos = undos
        if change.told or change.kind is not Kind.PLAY or not change.added:
            self._moved_at = self._station.loop.now
        self._station.publish(Stored(self._match, change))
        self.after_game.wait()

    # Following.

    def _hear(self, heard: Hear) -> None:
        assert self.watch is not None
        if isinstance(self._asked, Deed) and heard.report == self.watch.follower.last:
            # The question is about that press, and one more would leave it about nothing.
            self._station.dialogue.again()
            return
        if heard.replaces:
            self.weigh(Note(Noted.RETRACTED), is_quiet=heard.report is not None)
        if report := heard.report:
            self.weigh(Note(Noted.REPORT, report.what, report.who, report.is_sensed), heard.say, heard.elapsed)

    def weigh(
        self, note: Note, say: Sequence[Phrase] = (), elapsed: float | None = None, *, is_quiet: bool = False
    ) -> None:
        """Give the follower a report or an answer, store it with the told story, and go on from there."""
        assert self.watch is not None
        follower, before = self.watch.follower, self._match.head
        note = self.watch.take(note, self.moment(), elapsed)
        told = follower.head
        is_report = note.kind is Noted.REPORT
        if is_report and follower.is_taken:
            self._unsaid = []
        if told is before:
            self._match.note(self._cause, note)
        else:
            head = self.followed_up(told)
            added = head.since(before)
            fresh = [*follower.fresh, *head.since(told)]
            was_unsaid = [(ply.move, ply.source) for ply in self._unsaid]
            self._unsaid = [
                ply
                for ply in fresh
                if (ply in added and (is_report or was_unsaid))
                or (not is_report and (ply.move, ply.source) in was_unsaid)
            ]
            change = self._match.play(head, self._cause, note=note)
            if head is not told:
                self.watch.believe(head)
            self._stored(change._replace(told=tuple(self._unsaid) if is_report else ()))
        self._heard_at = self._station.loop.now
        if follower.called is not None:
            self._moved_at = self._heard_at
        if not is_quiet:
            self._tell(note, say, has_changed=told is not before)
        self._station.check_journal()

    def _tell(self, note: Note, say: Sequence[Phrase], *, has_changed: bool) -> None:
        assert self.watch is not None
        follower, ask = self.watch.follower, self._station.dialogue.ask
        is_report = note.kind is Noted.REPORT
        is_idle = is_report and not (follower.is_taken or has_changed)
        is_moving = (
            is_report and follower.is_taken and bool(follower.called is not None or note.drawn or note.is_sensed)
        )
        self.announcer.slips += is_idle and note.what != TICK and not note.is_sensed
        urgency = Urgency.MOVING if is_moving else Urgency.PUZZLED if is_idle else Urgency.TOLD
        urgency = urgency if is_report else Urgency.ANSWERED
        if is_idle and ask and (ask.form is Form.STEP or (self._asked and note.what != ME)):
            self._keep_watch()
            return self._station.dialogue.again(*say) if ask.form is Form.STEP or self._senses.way.is_tapped else None
        # A question about something else would leave the press unanswered.
        is_far_fetched = is_idle and follower.is_unexpected and follower.meant < _FAR_FETCHED
        if not is_far_fetched and (asked := self._due(urgency)):
            is_aside = isinstance(asked, Look) and asked.form == "count"
            sure = list(takewhile(lambda ply: is_aside or self._is_sure(ply), self._unsaid))
            del self._unsaid[: len(sure)]
            news, effects = self.announcer.news(sure, self._heard if is_aside else ())
            self._heard = self._values() if is_aside else self._heard
            self._put(asked, *say, *news, effects=effects)
        elif not is_idle or say or note.what in (ME, TICK) or self._match.head.prompt.actor is None:
            self._go_on(*say, in_full=note.what == TICK and not has_changed)
        elif follower.is_unexpected:
            self._heard_at += ANSWER_SECONDS
            self._station.say(phrase("unexpected"))
            self._keep_watch()
        elif self._senses.way.is_tapped:
            # A button has flashed, but a tile would seem dead.
            self._go_on()
        else:
            self._keep_watch()
        return None

    def _is_sure(self, ply: Head) -> bool:
        """Whether it may be said before a question: the companion's own doing, which changes nothing that matters."""
        assert self.watch is not None
        sights = [sight for sight in self.watch.follower.graph.sights if sight.is_major]
        is_same = all(sight.value(ply.state) == sight.value(ply.parent.state) for sight in sights)
        return ply.source is Source.STAND_IN or (ply.source in _SAID_AT_ONCE and is_same)

    def _is_guess(self) -> bool:
        """Whether the news that is waiting is in doubt. What a child has just reported needs less."""
        assert self.watch is not None
        follower, reported = self.watch.follower, [ply for ply in self._unsaid if ply.source is not Source.ASSUMED]
        facts = zip(follower.graph.sights, self._heard, self._values(), strict=True)
        values = [sight.value for sight, was, now in facts if sight.is_major and was != now]
        is_theirs = all(any(value(ply.state) != value(ply.parent.state) for ply in reported) for value in values)
        return bool(values) and follower.sureness < (_SURE_ON_THEIR_WORD if is_theirs else SURE)

    def _values(self) -> tuple[object, ...]:
        return self.watch.follower.told.values if self.watch else ()

    def _due(self, urgency: Urgency) -> Look | Deed | None:
        return self.watch.due(self._heard, urgency) if self.watch and self._senses.way is not Way.NO_BOX else None

    def _keep_watch(self) -> None:
        if self.watch and self._match.head.depth and not (self._match.head.is_over or self.watch.is_deserted):
            self._step.set(self._station.loop.now + STEP_SECONDS)

    def _review(self) -> None:
        """A timer may ask, but never makes a move."""
        station = self._station
        self.refresh()
        is_lull = station.loop.now >= self._heard_at + MOVING_SECONDS and not station.is_speaking()
        if (
            is_lull
            and not station.pace.has_more
            and station.dialogue.ask is None
            and (asked := self._due(Urgency.QUIET))
        ):
            self._cause = TIMER
            self._put(asked, interrupts=False)
        self._keep_watch()

    # Questions.

    def _put(
        self, asked: Look | Deed, *news: Phrase, effects: tuple[Effect, ...] = (), interrupts: bool = True
    ) -> None:
        assert self.watch is not None
        self.watch.hold()
        self._asked, self._inputs = asked, []
        self._match.note(self._cause, Note(Noted.ASKED, asking.key(asked)))
        self._ask(query_of(asked, self._match.head, self.weigh), *news, effects=effects, interrupts=interrupts)
        self._keep_watch()

    def _ask(self, query: Query, *news: Phrase, effects: tuple[Effect, ...] = (), interrupts: bool = True) -> None:
        # On a page a question stays in sight, so it stands until they answer it or play on.
        seconds = None if self._senses.way.is_tapped else QUESTION_SECONDS
        ask: Ask = question_of(query, self._match.head.present)._replace(seconds=seconds)
        self.announcer.ask(ask, *news, effects=effects, interrupts=interrupts)
        if seconds and interrupts:
            self._again.set(self._station.pace.ends + ANSWER_SECONDS)
        else:
            self._again.clear()

    def _ask_again(self) -> None:
        """Once, before the next turn begins, since after it the answer may have changed."""
        if (ask := self._station.dialogue.ask) and isinstance(ask.query, Count) and ask.query.so_far:
            # The whole question would set them counting again.
            self._station.say(phrase("setup.next"), interrupts=False)
        elif ask and ask.query:
            self._station.dialogue.again()

    def answered(self, button: str, reply: Reply) -> None:
        ask = self._station.dialogue.ask
        assert ask is not None
        self._cause = button if ask.query else MENU
        self._inputs = [*self._inputs, button] if self._inputs and ask.query else []
        self.take(_unless_refused(reply), self._cause)

    def dismissed(self, *, is_expired: bool) -> None:
        if self.watch and self._asked:
            self._match.note(TIMER, self.watch.take(Note(Noted.SILENCE), self.moment()))
        self._heard_at = self._station.loop.now
        self._go_on(interrupts=not is_expired)

    def _go_on(
        self,
        *say: Phrase,
        effects: tuple[Effect, ...] = (),
        in_full: bool = False,
        interrupts: bool = True,
    ) -> None:
        """Say whatever has been waiting, and then the game's prompt."""
        self._station.dialogue.close()
        last = self._match.log[-1][0] if self._match.log else None
        if last and last.kind in (Noted.ASKED, Noted.PRESSED) and last.what:
            self._match.note(self._cause, Note(Noted.PRESSED))
        if self.watch and (self._unsaid or self._heard != self._values()):
            news, effects = self.announcer.news(self._unsaid, self._heard)
            is_answered = last and last.kind in (Noted.ANSWER, Noted.WHO, Noted.AGREED)
            is_guess = not is_answered and self._is_guess()
            say = (*say, *[phrase("guessing")] * is_guess, *news)
        self._asked, self._unsaid, self._heard = None, [], self._values()
        self.announcer.prompt(*say, effects=effects, in_full=in_full, interrupts=interrupts)
        self._keep_watch()


def _unless_refused(reply: Reply) -> Meaning:
    try:
        return reply()
    except Refusal as refusal:
        return Say((refusal.phrase,))
