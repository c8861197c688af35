"""Doubt, then look. A game says what a child can see and how doubtful it is; the table decides when to ask.

Doubt adds up from signs. A family that has not slipped is asked at `CLEAR`, and one that has is asked sooner.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from companion.base.phrase import phrase
from companion.engine.meanings import Confirm, Fact, Meaning, Play, Query, Say, TakeBack
from companion.engine.ply import Ply

TAP = "browser"
"""The name of any tap on a screen, among the inputs and in the journal."""
CLEAR = 1.0
"""A sign that is worth asking any family about."""
SOME = CLEAR / 2
"""Worth asking about after one slip."""
FAINT = CLEAR / 3
"""Worth asking about after several."""
ENDING = "ending"
_SPIN_AGAIN_SECONDS = 8.0
_INSISTING_SECONDS = 20.0
"""Long enough to hear the reply out before pressing again."""


class Input(NamedTuple):
    """A press or a spin that was offered to the game, and what came of it once any question was answered."""

    control: str
    when: float
    before: Ply[Any, Any]
    after: Ply[Any, Any]
    value: float | None = None
    was_asked: bool = False
    """It led to a question of its own."""
    is_refuted: bool = False
    """That was answered with a no."""

    @property
    def is_idle(self) -> bool:
        return self.after is self.before

    def taken_back(self, head: Ply[Any, Any]) -> Meaning:
        """Whatever has been played since goes with it."""
        return TakeBack() if head is self.after else Play(self.before)


class Look(NamedTuple):
    when: float
    head: Ply[Any, Any] | None = None
    """The game once the answer was taken. None if there has been no answer."""
    silences: int = 0
    """How many times running it has had none."""


@dataclass
class Evidence:
    """What has reached one table, beyond its moves. Typed moves are believed, so they wipe it."""

    began: float = 0.0
    inputs: list[Input] = field(default_factory=list)
    looks: dict[str, Look] = field(default_factory=dict)
    """The last time that each sight was asked about."""
    slips: int = 0
    """Presses that fitted nothing, reports that were withdrawn, and answers that changed the game."""
    is_answering: bool = False
    """A sight has been answered here. Until then this may be a script, and every press keeps its plain meaning."""

    @property
    def is_trusted(self) -> bool:
        """This family answers, and has not slipped, so a report needs no confirming."""
        return self.is_answering and not self.slips

    def is_spun_again(self, now: float) -> bool:
        """Whether this spin comes too soon after the last to be the next child's. That one was on a line, say."""
        spins = self.inputs[-2:]
        is_twice = (
            len(spins) == 2 and all(each.control == "spinner" for each in spins) and spins[0].after is spins[1].before
        )
        return self.is_answering and is_twice and now - spins[0].when < _SPIN_AGAIN_SECONDS

    def look(self, sight: str) -> Look:
        return self.looks.get(sight, Look(self.began))

    def since(self, sight: str) -> Sequence[Input]:
        seen = self.look(sight).when
        return [each for each in self.inputs if each.when > seen]

    @property
    def quiet_since(self) -> float:
        last_input = self.inputs[-1].when if self.inputs else self.began
        return max([last_input, *(look.when for look in self.looks.values())])


class Sight(NamedTuple):
    """Something on the table that a child can look at."""

    name: str
    question: Callable[[], Query]
    """Its replies bring the game into agreement, or lead to a further question."""
    doubt: float
    patience: float | None = None
    """With no sign at all, this many seconds raise a `CLEAR` doubt."""
    since: float | None = None
    """When those seconds began. By default, at the last input or look."""
    takes_back: bool = False
    """It checks the move that was just made, so a no is what Undo would have done anyway."""
    keeps_prompt: bool = False
    """The prompt is news too, so where the tick is left to it, it is said after the question."""
    later: float = 0.0
    """Doubt about the turn that is under way, which cannot be settled until it has been played out."""


def weighed(inputs: Sequence[Input], weights: Mapping[str, float]) -> float:
    """The doubt from those inputs that came to nothing."""
    return sum(weights.get(each.control, 0) for each in inputs if each.is_idle)


def is_insisting(inputs: Sequence[Input], seconds: float = _INSISTING_SECONDS) -> bool:
    """Whether one child keeps pressing their own button to no purpose, as one does who is not being understood."""
    run = list(takewhile(lambda each: each.control == inputs[-1].control, reversed(inputs)))
    seats = [f"seat{seat + 1}" for each in run[:1] for seat in each.before.present]
    if len(run) < 2 or run[0].control not in seats or run[0].when - run[1].when >= seconds:
        return False
    return run[0].is_idle and (run[1].is_idle or len(run) > 2)


def ending(head: Ply[Any, Any], evidence: Evidence) -> Iterator[Sight]:
    """For any game that is over. A family that plays on was cheered too soon."""
    after = [each for each in evidence.since(ENDING) if each.before is head]
    doubt = SOME * sum(each.is_refuted or each.value is not None for each in after)
    playing = Confirm(phrase("look.playing"), TakeBack, None, Fact("winner", (None,)), Say)
    # An ending that was typed, or that is older than these inputs, is believed.
    if any(not each.before.is_over for each in evidence.inputs):
        yield Sight(ENDING, lambda: playing, doubt)
