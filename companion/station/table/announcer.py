"""Turning the game into cues: news, the prompt, and reminders for a quiet table. A timer here makes no move."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from companion.base.phrase import Phrase, phrase
from companion.engine import away
from companion.engine.controls import Moment
from companion.engine.cues import REMINDER_SECONDS, Call, Cues, Show
from companion.engine.meanings import Count, Reply
from companion.engine.moves import Source
from companion.outputs.events import Details, Display, Effect
from companion.station.dialogue import Ask, Form
from companion.station.pace import MAX_WORDS
from companion.station.station import Station
from companion.station.table.banter import Banter
from companion.station.table.lessons import Lessons
from companion.station.table.practice import Practice
from companion.station.table.remembering import greeting
from companion.store.history import Head
from companion.store.journal.rows import Kind
from companion.store.match import Change, Match
from companion.store.memory import Memory
from companion.store.names import is_nickname
from companion.store.notes import Note, Noted
from hw.events import OK, UNDO

NEXT_SEAT_SECONDS = 5.0
SET_UP_SECONDS = 22.0
"""Children who have done a step often forget the tick, and begin to play."""
REMINDERS = 2
_DOING_SECONDS = 10.0
"""The least that a reminder leaves after a long speech."""
_AIM = phrase("lesson.goal")
_SHOWS = tuple(Show)


def describe_move(cues: Cues[Any, Any], ply: Head) -> Phrase:
    if away.is_coming_or_going(ply.rules, ply.state, ply.move.verb):
        return phrase(f"away.move-{ply.move.verb}", player=ply.move.words[0])
    return cues.describe(ply)


def _then_the_friend(call: Call, head: Head) -> Call:
    """A child's turn that nothing will report is followed by the call to play the friend's."""
    if call.then:
        return call._replace(then=_then_the_friend(call.then, head))
    if (friend := head.header.friend) is None or call.reminds or head.is_over:
        return call
    return call._replace(then=Call((phrase("ask.friend-next"),), (friend,), call.live, expects_spin=call.expects_spin))


class Announcer:
    def __init__(self, station: Station, match: Match, moment: Callable[[], Moment[Any, Any]]) -> None:
        self._station = station
        self._match = match
        self._cues = match.game.cues
        self._moment = moment
        self._call = Call(())
        self._drawn: tuple[Phrase, ...] = ()
        """What a stand-in has just told the table. No cardboard shows it, so the tick says it again."""
        self._last: dict[str, Phrase] = {}
        """Each line of news and each hint, as it was last given."""
        self.slips = 0
        """Presses that have fitted nothing, or been taken back."""
        self._reminders = self._ticks = 0
        self._timer = station.quiet_alarm(self._nudge)
        self._memory = Memory(station.journal, match.opening.id, lambda name: is_nickname(name, station.book))
        self._lessons = Lessons(station, match, self._memory)
        self._banter = Banter(station, match, self._memory, self._lessons)
        self._practice = Practice(station, match, self._memory)

    def hush(self) -> None:
        self._timer.clear()
        self._banter.hush()

    def greet(self, *first_words: Phrase, is_resumed: bool) -> None:
        at, title = self._moment(), phrase("title")
        sample = (phrase("sample"),) if at.head.board.is_sample else ()
        steps = self._cues.set_up(at) if at.has_cardboard else ()
        children = (seat for seat in at.head.present if seat != at.head.header.friend)
        shapes = tuple(map(self.shape, children)) if at.setting.way.is_tapped else ()
        is_teaching = self._lessons.is_teaching
        if is_resumed:
            welcome = (*first_words, phrase("resumed", title=title), *sample, *shapes)
            done = max(
                [note.value or 0 for note, _ in self._match.log if note and note.kind is Noted.STEP][-1:], default=0
            )
            if at.head.depth:
                news = (line for ply in at.head.backwards() for line in ply.news)
                self._lessons.pass_over((*self._beginning(), *self._lessons.about(news), *self._cues.call(at).lesson))
            if is_teaching and done < len(steps) and not self._match.history.can_undo and not at.head.depth:
                self._set_up(steps, done, *welcome)
            else:
                self.prompt(*welcome, *self._standing(at))
            return
        hello = () if self._station.settings.talk_less else greeting(self._memory, self._match)
        alone = () if at.head.header.friend is None else (phrase("friend-joins"),)
        welcome = (*first_words, *hello, phrase("welcome", title=title), *sample, *alone, *shapes)
        if not at.has_cardboard:
            self.prompt(*welcome, *self._beginning())
        elif steps and is_teaching:
            self._set_up(steps, 0, *welcome, *self._beginning())
        elif steps and shapes:
            # A child who has just been given a shape taps it, and that must answer nothing.
            self._set_up((phrase("setup.again"), *self._cues.opening(at)), 0, *welcome, *self._beginning())
        else:
            again = [phrase("setup.again")] if steps else []
            self.prompt(*welcome, *again, *self._cues.opening(at), *self._beginning())

    def shape(self, seat: int) -> Phrase:
        return phrase(f"shape.{self._match.buttons[seat]}", player=self._match.head.players[seat])

    def _aim(self) -> tuple[Phrase, ...]:
        return (_AIM,) if _AIM.key in self._station.book.wordings else ()

    def _beginning(self) -> tuple[Phrase, ...]:
        return (*self._lessons.untold(self._aim()), *self._banter.hello())

    def _standing(self, at: Moment[Any, Any]) -> tuple[Phrase, ...]:
        return () if at.follower and not at.follower.is_sure else self._cues.standing(at)

    def _set_up(self, steps: Sequence[Phrase], done: int, *lead: Phrase) -> None:
        """Each step waits for the tick. A press that answers the game skips the rest."""
        if not lead:
            self._match.note(Noted.STEP, Note(Noted.STEP, value=done))
        if done == len(steps):
            self._station.dialogue.close()
            self.prompt()
            return
        back = {UNDO: partial(self._set_up, steps, done - 1)} if done else {}
        # A tick that cuts the greeting short must not pass over a step that nobody has heard.
        heard = self._station.pace.heard
        answers: dict[str, Reply] = {OK: lambda: self._set_up(steps, done + (steps[done].key in heard)), **back}
        self._station.dialogue.put(
            Ask((steps[done], phrase("setup.next")), answers, Form.STEP, lit=()), *lead, effects=()
        )
        self._call, self._reminders = Call((), patience=SET_UP_SECONDS), 0
        self._wait()

    def prompt(
        self, *news: Phrase, effects: tuple[Effect, ...] = (), in_full: bool = False, interrupts: bool = True
    ) -> None:
        """Say any news, then what the game asks. `in_full` is for a family that has asked to hear it again."""
        at = self._moment()
        call = _then_the_friend(self._cues.call(at), at.head)
        is_past = at.since_move > self._turns_end and not in_full
        self._call, self._reminders = call.then if call.then and is_past else call, 0
        call, settings = self._call, self._station.settings
        news = self._with_rules(news)
        if in_full:
            news = (*(line for line in self._drawn if line not in call.ask), *news)
        untold = (line for line in self._lessons.untold((*self._aim(), *self._rules(at))) if line not in news)
        lesson = self._help(at) if in_full else tuple(untold)
        self._last |= {line.key: line for line in news}
        fresh = [line for line in call.hint if not settings.talk_less and line != self._last.get(line.key)]
        hint = tuple(line for line in (call.hint if in_full else fresh) if settings.hints and line not in news)
        if len(self._station.book.say_all((*news, *hint, *call.ask)).split()) > MAX_WORDS and not in_full:
            hint = ()
        self._last |= {line.key: line for line in hint}
        self._station.expect_spin(call.expects_spin)
        self._choose_wording(call.ask, in_full=in_full)
        # A child who has pressed for their go hears their name first.
        is_called = at.follower is not None and at.follower.called is not None
        say = (*news, *call.ask, *hint, *lesson) if is_called else (*news, *lesson, *hint, *call.ask)
        if at.head.depth == 1:
            # They have run ahead of the greeting.
            say += self._banter.hello()
        self._station.announce(self._display(call), say, effects, interrupts=interrupts)
        if self._match.head.is_over and self._station.home.after_game:
            self._station.pace.say_next(self._station.home.after_game)
        self._wait()

    def _choose_wording(self, ask: Sequence[Phrase], *, in_full: bool = False) -> None:
        self._station.is_brief = not in_full and self._practice.is_enough_for(ask, self.slips)

    def _with_rules(self, news: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
        return self._lessons.after_each(news) if self._moment().has_cardboard else news

    def _rules(self, at: Moment[Any, Any]) -> tuple[Phrase, ...]:
        return (*self._call.lesson, *self._lessons.about(self._call.ask if at.has_cardboard else ()))

    def _help(self, at: Moment[Any, Any]) -> tuple[Phrase, ...]:
        """Where they are and what to do there. Each further tick brings another rule."""
        rules, ticks = self._call.help or self._rules(at), self._ticks
        self._ticks += 1
        where = self._standing(at)[:1] if at.follower and rules and not ticks else ()
        return (*where, rules[ticks % len(rules)]) if rules else ()

    def ask(self, ask: Ask, *news: Phrase, effects: tuple[Effect, ...] = (), interrupts: bool = True) -> None:
        """Put something other than the game's prompt: a question, a list or a pause."""
        self.hush()
        self._choose_wording(ask.words)
        self._station.expect_spin(self._cues.call(self._moment()).expects_spin)
        if isinstance(ask.query, Count) and ask.query.so_far:
            self._station.dialogue.put(ask, say=(phrase("text", text=ask.query.so_far),), effects=(Effect(Show.STEP),))
        else:
            show = self._cues.shows.get(ask.said[0].key, Show.QUESTION)
            news = self._with_rules(news)
            self._station.dialogue.put(ask, *news, effects=effects or (Effect(show),), interrupts=interrupts)

    def backdrop(self) -> Display:
        return self._display(self._cues.call(self._moment())._replace(runner=None))._replace(is_question=True)

    def news_of(self, change: Change) -> tuple[list[Phrase], tuple[Effect, ...]]:
        if change.kind is Kind.PLAY:
            return self.news(change.told)
        self._drawn, self._ticks = (), 0
        self._banter.hear((), is_revised=True)
        key = {Kind.REOPEN: "undo.reopened", Kind.REDO: "undo.redone"}.get(change.kind, "undo.done")
        key = key if change.taken_back or change.kind is Kind.REOPEN else "undo.redone"
        return [phrase(key, what=self.describe(change))], (Effect(Show.UNDO),)

    def news(self, plies: Sequence[Head], heard: Sequence[object] = ()) -> tuple[list[Phrase], tuple[Effect, ...]]:
        """Of these moves, after any fact that they do not account for. `heard` is each as it was last given."""
        at, told = self._moment(), [ply for ply in plies if ply.source is not Source.ASSUMED]
        stated: list[Phrase] = []
        for sight, was in zip(at.following.graph.sights if heard else (), heard, strict=False):
            changes = [ply for ply in told if sight.value(ply.state) != sight.value(ply.parent.state)]
            now = sight.value(at.head.state)
            if sight.is_major and changes and (now == was or now != sight.value(changes[-1].state)):
                # The past has been retold, and this is no longer news.
                told, changes = [ply for ply in told if ply not in changes], []
            if now != was and not changes and not at.head.is_over:
                stated += sight.statement(at.head.state, was)
        news = [*stated, *(line for ply in told for line in self._named_if_sure(at, ply, self._cues.news(at, ply)))]
        self._ticks, self._drawn = 0, tuple(news) if any(ply.source is Source.STAND_IN for ply in plies) else ()
        if at.head.is_over and heard and not any(ply.is_over for ply in told):
            news = list(self._cues.last_words(at))
        self._banter.hear(news, is_revised=bool(stated))
        return news, self._effects(plies, news)

    def _named_if_sure(self, at: Moment[Any, Any], ply: Head, lines: Sequence[Phrase]) -> Iterator[Phrase]:
        """A line that would name a guess gives way to its twin under `unnamed`, or is left out."""
        book = self._station.book
        for line in lines:
            key = line.key if line.key in book.wordings else f"{line.key}.other"
            is_named = at.follower is not None and key in book.wordings and "player" in book.slots(key)
            if not is_named or ply.source is Source.STAND_IN or at.following.is_sure_who(ply):
                yield line
            elif f"unnamed.{key}" in book.wordings:
                yield Phrase(
                    f"unnamed.{line.key}", {name: slot for name, slot in line.slots.items() if name != "player"}
                )

    def describe(self, change: Change) -> Phrase:
        """Name a change by the first move in it that somebody reported."""
        plies = (change.added if change.kind is Kind.REDO else change.taken_back) or change.taken_back or change.added
        # Where the past was retold, some moves are on both sides.
        kept = [ply.move for ply in (*change.added, *change.taken_back) if ply not in plies]
        reported = sorted((ply for ply in plies if ply.source is not Source.ASSUMED), key=lambda ply: ply.move in kept)
        return describe_move(self._cues, reported[0] if reported else plies[-1])

    def _effects(self, plies: Sequence[Head], news: list[Phrase]) -> tuple[Effect, ...]:
        players, shows = self._match.head.players, self._cues.shows
        drawn = (ply for ply in plies if ply.source is Source.STAND_IN)
        effects = [Effect(self._cues.stand_in_show(ply), ply.parent.prompt.actor) for ply in drawn][:2]
        lines = [line._replace(key=line.key.removeprefix("unnamed.")) for line in news]
        if shown := [line for line in lines if line.key in shows]:
            best = max(shown, key=lambda line: _SHOWS.index(shows[line.key]))
            player = best.slots.get("player")
            effects.append(Effect(shows[best.key], players.index(player) if player in players else None))
        return tuple(effects)

    def _display(self, call: Call) -> Display:
        head = self._match.head
        live = (*call.live, UNDO) if self._match.history.can_undo else call.live
        if head.is_over and self._station.home.after_game:
            live = (*live, OK)
        at = self._moment()
        display = Display(
            call.ask,
            head.players,
            call.lit,
            live,
            self._cues.scores(head),
            details=partial(self._details, at),
            place=self._cues.place(head),
        )
        return display._replace(runner=call.runner, runner_began=at.now - at.since_move) if call.runner else display

    def _details(self, at: Moment[Any, Any]) -> Details:
        notes = tuple(self._cues.seat_notes(at, seat) for seat in range(len(at.head.players)))
        return Details(self._cues.standing(at), notes, self._cues.picture_labels(at), at.head.board.is_sample)

    @property
    def _turns_end(self) -> float:
        """A child makes the friend's move only once she has heard it."""
        return NEXT_SEAT_SECONDS * (2.5 if self._match.head.is_friends_turn else 1)

    def _wait(self) -> None:
        now = self._station.loop.now
        if self._call.then:
            self._timer.set(now + self._turns_end)
        elif self._call.reminds and self._reminders < REMINDERS and not self._station.settings.talk_less:
            self._timer.set(now + (REMINDER_SECONDS if self._reminders else self._call.patience))
        else:
            self._timer.clear()
        if self._call.then:
            self._banter.hush()
        else:
            self._banter.lull(is_seen=self._call.reminds)

    def _nudge(self) -> None:
        station = self._station
        if self._call.then:
            self._call = self._call.then
            self._choose_wording(self._call.ask)
            lesson = self._lessons.untold(self._rules(self._moment()))
            station.announce(self._display(self._call), (*lesson, *self._call.ask), interrupts=False)
        elif station.loop.now < (heard := station.pace.ends + _DOING_SECONDS):
            self._timer.set(heard)
            return
        else:
            self._reminders += 1
            is_last = self._reminders == REMINDERS
            self._choose_wording(self._call.ask, in_full=is_last or self._practice.is_learning)
            tip = self._lessons.untold([phrase("tip.menu")] * is_last)
            station.say(phrase("reminder"), *tip, *station.display.ask, interrupts=False)
        self._wait()
