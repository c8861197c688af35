"""The follower at a real table: its clock, its questions, and bringing it back from the journal."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.engine.cardboard import Cardboard, Chance, Deed, Look, who_won
from companion.engine.controls import Moment
from companion.engine.following import asking
from companion.engine.following.follower import Follower
from companion.engine.following.habits import STEP_SECONDS
from companion.engine.following.positions import Node
from companion.engine.following.telling import SURE
from companion.engine.moves import Move
from companion.engine.reports import ROLLS, Report
from companion.engine.setting import Setting, Spinning
from companion.station.pace import DESERTED_SECONDS
from companion.store.history import Head
from companion.store.match import Match
from companion.store.notes import Note, Noted

_MOST_REPLAYED = 400
_PROMPT_SECONDS = 10.0
"""For the game's own prompt to be answered."""
_ANSWERING_SECONDS, _HELPING_SECONDS = 7.0, 16.0
"""Play stands still while they answer a question, and while one child hears the friend's move and makes it."""
_AGAIN_SECONDS, _LASTING_SECONDS = 25.0, 150.0
"""A question that has been answered is not put again so soon. A count, or who did a thing, stays true for longer."""
_MOST_PASSED_OVER = 1
"""Each further question running that a table plays through makes it wait so long again, unless the game may be over."""
_AFTER_SILENCE_SECONDS = (0.0, 6.0, 40.0, 100.0)
"""By how many questions running have had no answer. After the last, it waits for somebody to come back."""


class Watch:
    def __init__(
        self, declared: type[Cardboard[Any, Any, Any]], match: Match, setting: Setting, clock: Callable[[], float]
    ) -> None:
        self._clock = clock
        self._since = clock()
        self._held, self._helping = float("-inf"), 0.0
        self._answered: dict[str, float] = {}
        self._silences = self._passed_over = 0
        self._passed_at = float("-inf")
        log = match.log[-_MOST_REPLAYED:]
        begin = max((place for place, (note, _) in enumerate(log) if note is None), default=-1)
        first = log[begin][1] if begin >= 0 else match.first if len(log) == len(match.log) else log[0][1]
        self.follower = Follower(declared, setting, first)
        for note, head in log[begin + 1 :]:
            assert note is not None
            self._replay(note, head)

    @property
    def is_deserted(self) -> bool:
        return self._clock() - self._since > DESERTED_SECONDS

    def keep_up(self, setting: Setting) -> int:
        """Let the time since the last input pass, and say how many steps that is."""
        if setting != self.follower.graph.cardboard.setting:
            self.follower.resettle(setting)
        now = self._clock()
        held = min(now - self._held, _ANSWERING_SECONDS) if self._held >= self._since else 0
        # Where the child's own spin will be seen, nothing of hers can be taken for the friend's.
        held = max(held, self._helping * (setting.spinning is Spinning.UNSENSED))
        steps = round(min(max(0, now - self._since - held), DESERTED_SECONDS) / STEP_SECONDS)
        return self.follower.wait(steps)

    def hold(self) -> None:
        """A question has been put, and nobody plays while they answer it."""
        self._held, self.follower.is_asking = self._clock(), True

    def believe(self, head: Head) -> None:
        self.follower.believe(head)
        self._since, self._answered, self._silences = self._clock(), {}, 0

    def take(self, note: Note, at: Moment[Any, Any], elapsed: float | None = None) -> Note:
        """Returns it as it is to be stored. `at.head` is where an Undo has left the game."""
        if note.kind is Noted.REPORT and self.follower.is_asking:
            # They have played on through the question.
            self._held, self._passed_over, self._passed_at = float("-inf"), self._passed_over + 1, self._clock()
        note = note._replace(steps=self.keep_up(at.setting))
        timed = at if elapsed is None else replace(at, since_move=elapsed)
        note = self._weigh(note, at.head, lambda node, chances: node.graph.cardboard.draw(timed, node.head, chances))
        self._since = self._clock()
        head = self.follower.head
        is_spun = any(ply.parent.is_friends_turn and ply.move.verb in ROLLS for ply in self.follower.fresh)
        is_helping = note.kind is Noted.REPORT and (is_spun or (head.is_friends_turn and head.prompt.asks == "landed"))
        self._helping = _HELPING_SECONDS * is_helping
        self._silences = self._silences + 1 if note.kind is Noted.SILENCE else 0
        if note.kind in (Noted.ANSWER, Noted.WHO):
            is_lasting = not isinstance(asked := self.named(note.what), Look) or asked.form == "count"
            self._answered[note.what] = self._since + (_LASTING_SECONDS if is_lasting else _AGAIN_SECONDS)
            self._passed_over = 0
        elif note.kind is Noted.REPORT:
            # A new deed has a new doer, and a child who insists is asked again.
            stale = [asking.key(deed) for deed in (*self.follower.graph.cardboard.deeds, asking.WHO_SPUN)]
            if not self.follower.is_taken and note.value is not None:
                stale += [key for key in self._answered if key.endswith(f" {at.head.players[note.value]}")]
            self._answered = {key: when for key, when in self._answered.items() if key not in stale}
        return note

    def due(self, heard: tuple[object, ...], urgency: asking.Urgency) -> Look | Deed | None:
        now = self._clock()
        if self._silences >= len(_AFTER_SILENCE_SECONDS) or now - self._since < _AFTER_SILENCE_SECONDS[self._silences]:
            return None
        if urgency is asking.Urgency.QUIET and self.follower.told.asked_for and now - self._since < _PROMPT_SECONDS:
            return None
        if urgency is asking.Urgency.QUIET and now - self._since < self._helping:
            return None
        is_ignored = now - self._passed_at < _AGAIN_SECONDS * (self._passed_over - _MOST_PASSED_OVER)
        if is_ignored and self.follower.odds(lambda node: node.is_over)[False] > SURE:
            return None
        asked = [key for key, when in self._answered.items() if now < when]
        return asking.due(self.follower, heard, asked, urgency)

    def named(self, key: str) -> Look | Deed | None:
        """Any question that this game can put."""
        graph, head = self.follower.graph, self.follower.head
        every: list[Look | Deed] = [
            *(question for sight in graph.sights for question in sight.questions(head.state)),
            *graph.cardboard.deeds,
            asking.WHO_SPUN,
            *map(partial(who_won, head.players, winner=graph.winner), range(len(head.players))),
            asking.still_playing(graph.winner),
            *asking.about_the_turn(head),
        ]
        return next((each for each in every if asking.key(each) == key), None)

    def _replay(self, note: Note, head: Head) -> None:
        """The stored moves are the truth. Where today's odds would tell another story, it starts again from them."""
        follower = self.follower
        follower.wait(note.steps)
        self._weigh(note, head, (lambda node, _: node.head.read(str(note.drawn))) if note.drawn else None)
        told, stored = follower.head.since(head), head.since(follower.head)
        if [ply.move for ply in told] == [ply.move for ply in stored]:
            follower.head = head
        else:
            follower.believe(head)

    def _weigh(self, note: Note, head: Head, draw: Callable[[Node, list[Chance]], Move] | None) -> Note:
        follower = self.follower
        match note.kind:
            case Noted.REPORT:
                drawn = follower.hear(Report(note.what, note.value, note.is_sensed), draw).drawn
                return note._replace(drawn=drawn and head.rules.write(drawn))
            case Noted.RETRACTED:
                follower.retract()
            case Noted.ASKED:
                follower.is_asking = True
            case Noted.SILENCE:
                follower.go_unanswered()
            case Noted.UNDO:
                follower.undo(head)
            case Noted.WHO if isinstance(deed := self.named(note.what), Deed):
                follower.answer_who(deed.move, note.value)
            case Noted.ANSWER | Noted.AGREED if isinstance(question := self.named(note.what), Look):
                follower.answer(question, note.value, is_certain=note.kind is Noted.AGREED)
        return note
