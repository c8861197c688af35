"""The stages of both ways to play, and the machine that joins them."""

from enum import StrEnum
from typing import Protocol

from companion.kit import Reason, Refusal, StageMachine, Transition

WON, LOST = "won", "lost"


class Stage(StrEnum):
    START = "start"
    LEVELS = "levels"
    BUILD = "build"
    CHECK = "check"
    ACT = "act"
    ROLL = "roll"
    ACTION = "action"
    GLITCH_IN_TURN = "glitch_in_turn"
    GLITCH_AFTER_TURN = "glitch_after_turn"
    NEXUS = "nexus"
    """The referee's check. It needs no move, so no state rests here."""
    OVER = "over"

    @property
    def asks(self) -> str | None:
        return None if self is Stage.OVER else self.value.partition("_")[0]


class _Facts(Protocol):
    @property
    def outcome(self) -> str | None: ...


class _GuideFacts(Protocol):
    @property
    def is_built(self) -> bool: ...


class _RefereeFacts(Protocol):
    @property
    def glitches_wait(self) -> bool: ...


def _decided(state: _Facts) -> bool:
    return state.outcome is not None


def _built(state: _GuideFacts) -> bool:
    return state.is_built


def _glitches_wait(state: _RefereeFacts) -> bool:
    return state.glitches_wait


GUIDED_TURN = (Stage.CHECK, Stage.ACT, Stage.ROLL)
_GLITCHING = (Stage.GLITCH_IN_TURN, Stage.GLITCH_AFTER_TURN)

MACHINE = StageMachine(
    Stage,
    [
        Transition("no level lines", Stage.START, Stage.LEVELS),
        Transition("levels", Stage.LEVELS, Stage.BUILD),
        Transition("next", Stage.BUILD, Stage.ACT, _built),
        Transition("next", Stage.BUILD, Stage.BUILD),
        *(Transition("nexus patch", stage, Stage.OVER, _decided) for stage in GUIDED_TURN),
        *(Transition("nexus patch", stage, stage) for stage in GUIDED_TURN),
        Transition("nexus glitch", Stage.CHECK, Stage.OVER, _decided),
        Transition("nexus glitch", Stage.CHECK, Stage.CHECK),
        Transition("next", Stage.CHECK, Stage.ACT),
        Transition("roll", Stage.ACT, Stage.ACT),
        Transition("next", Stage.ACT, Stage.ROLL),
        Transition("roll", Stage.ROLL, Stage.CHECK),
        Transition("next", Stage.ROLL, Stage.CHECK),
        *(Transition("fix turn", stage, Stage.CHECK) for stage in GUIDED_TURN),
        *(Transition("fix count", stage, stage) for stage in GUIDED_TURN),
        Transition("level lines", Stage.START, Stage.ACTION),
        Transition("act", Stage.ACTION, Stage.GLITCH_IN_TURN, _glitches_wait),
        Transition("act", Stage.ACTION, Stage.ACTION),
        Transition("roll", Stage.ACTION, Stage.GLITCH_AFTER_TURN, _glitches_wait),
        Transition("roll", Stage.ACTION, Stage.NEXUS),
        *(Transition("glitch", stage, stage, _glitches_wait) for stage in _GLITCHING),
        Transition("glitch", Stage.GLITCH_IN_TURN, Stage.ACTION),
        Transition("glitch", Stage.GLITCH_AFTER_TURN, Stage.NEXUS),
        Transition("check", Stage.NEXUS, Stage.OVER, _decided),
        Transition("check", Stage.NEXUS, Stage.ACTION),
    ],
)


def stage_after(stage: Stage, trigger: str, state: object) -> Stage:
    """`state` is as the move has left it. Raises `Refusal`."""
    after = MACHINE.fire(stage, trigger, state)
    if after is None:
        raise Refusal(Reason.NOT_NOW)
    return after
