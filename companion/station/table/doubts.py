"""Deciding when to ask a child to look at the table. What there is to see is each game's own business."""

import math
from collections import Counter
from collections.abc import Callable, Iterable

from companion.engine.meanings import Confirm
from companion.engine.sights import CLEAR, Evidence, Input, Look, Sight
from companion.station.pace import DESERTED_SECONDS
from companion.store.history import Head

MAX_TRIES = 3
MAX_WARINESS = 3
TURN_SECONDS = 7.5
"""From a spin or a report until the pieces have been moved."""
_INPUTS_KEPT = 60
_MORE_PATIENCE = 1.25
"""Each time that a quiet turns out to have meant nothing, this family is given so much longer."""
_HEARING_SECONDS = 2.0
"""A press that comes sooner was on its way before the question."""
_ROUNDING = 1e-6


class Doubts:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.evidence = Evidence(clock())
        self.asking: Sight | None = None
        """The sight whose question stands, or has led to the one that does."""
        self._clock = clock
        self._tries: Counter[str] = Counter()
        self._patience = 1.0
        self._is_for_quiet = False
        self._asked_at = 0.0

    def believe(self) -> None:
        """A move was typed, or chosen by a grown-up, so what came before it no longer matters."""
        self.evidence.began, self.evidence.inputs, self.evidence.looks = self._clock(), [], {}
        self.asking = None

    def note(self, control: str, head: Head, value: float | None = None) -> None:
        """An input has gone past any question, to the game."""
        self.pass_over()
        inputs = self.evidence.inputs
        inputs[:] = [*inputs[-_INPUTS_KEPT:], Input(control, self._clock(), head, head, value)]

    def changed(self, head: Head) -> None:
        """Credit a change to the input that brought it, unless a look has come between them."""
        inputs, looks = self.evidence.inputs, self.evidence.looks.values()
        if inputs and inputs[-1].is_idle and all(look.when < inputs[-1].when for look in looks):
            inputs[-1] = inputs[-1]._replace(after=head)

    def asked(self) -> None:
        self.evidence.inputs[-1] = self.evidence.inputs[-1]._replace(was_asked=True)

    def refuted(self) -> None:
        if inputs := self.evidence.inputs:
            inputs[-1] = inputs[-1]._replace(is_refuted=True)

    def slip(self) -> None:
        self.evidence.slips += 1

    def due(self, sights: Iterable[Sight]) -> tuple[float, Sight | None]:
        """The next sight to ask about, and when. One that is due now goes before any that comes later in the list."""
        now, evidence = self._clock(), self.evidence
        if not evidence.inputs:
            return math.inf, None
        soonest: tuple[float, Sight | None] = (math.inf, None)
        for sight in sights:
            lacking = self._lacking(sight)
            if lacking <= _ROUNDING:
                when = now
            elif lacking <= sight.later + _ROUNDING:
                when = max(now, evidence.inputs[-1].when + TURN_SECONDS)
            elif sight.patience is None or self._is_deserted(sight):
                continue
            else:
                since = evidence.quiet_since if sight.since is None else sight.since
                when = max(now, since + lacking * sight.patience * self._patience)
                if when > evidence.quiet_since + DESERTED_SECONDS:
                    continue
            if when < soonest[0] and (evidence.is_answering or isinstance(sight.question(), Confirm)):
                soonest = (when, sight)
        return soonest

    def ask(self, sight: Sight) -> None:
        self.asking, self._is_for_quiet = sight, self._lacking(sight) > sight.later + _ROUNDING
        self._tries[sight.name] += 1
        self._asked_at = self._clock()

    def try_again(self) -> bool:
        """Whether the question that stands may be said once more."""
        if self.asking is None:
            return True
        if may := self._tries[self.asking.name] < MAX_TRIES:
            self._tries[self.asking.name] += 1
        return may

    def answered(self, head: Head, *, has_changed: bool) -> None:
        assert self.asking is not None
        name, self.asking = self.asking.name, None
        self.evidence.looks[name] = Look(self._clock(), head)
        self.evidence.slips += has_changed
        del self._tries[name]
        if self._is_for_quiet:
            self._patience = 1.0 if has_changed else self._patience * _MORE_PATIENCE

    def pass_over(self) -> None:
        """The question got no answer. It is put again, where there is reason to, but not for ever."""
        if (sight := self.asking) is None:
            return
        self.asking, evidence = None, self.evidence
        is_unheard = self._clock() - self._asked_at < _HEARING_SECONDS
        # Until a table has answered, silence is its no.
        has_reason = evidence.slips or not self._is_for_quiet
        is_worth_it = sight.takes_back or (has_reason and (evidence.is_answering or is_unheard))
        if self._tries[sight.name] >= (MAX_TRIES if is_worth_it else 1):
            del self._tries[sight.name]
            evidence.looks[sight.name] = Look(self._clock() - _ROUNDING, None, evidence.look(sight.name).silences + 1)

    def _lacking(self, sight: Sight) -> float:
        return CLEAR / min(1 + self.evidence.slips, MAX_WARINESS) - sight.doubt

    def _is_deserted(self, sight: Sight) -> bool:
        """Nothing has been pressed since it was last asked in vain, so there is nobody to ask."""
        look = self.evidence.looks.get(sight.name)
        return look is not None and look.head is None and not self.evidence.since(sight.name)
