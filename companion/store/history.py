"""Undo and redo, a whole input at a time."""

from typing import Any, NamedTuple, TypeAlias

from companion.engine.moves import Reason, Refusal, Source
from companion.engine.ply import Ply
from companion.store.journal.rows import Kind

Head: TypeAlias = Ply[Any, Any]

_AUTOMATIC = (Source.FORCED, Source.SENSOR)


class _Mark(NamedTuple):
    head: Head
    below: "_Mark | None"
    may_reopen: bool = False


class _Undone(NamedTuple):
    mark: _Mark
    below: "_Undone | None"


class History(NamedTuple):
    """A frozen value, so a step can be looked at, and stored, before it is taken."""

    mark: _Mark
    undone: _Undone | None = None
    drawn: tuple[Head, ...] = ()
    """The stand-ins' moves, kept outside undo."""

    @classmethod
    def starting(cls, head: Head) -> "History":
        return cls(_Mark(head, None))

    @property
    def head(self) -> Head:
        return self.mark.head

    @property
    def can_undo(self) -> bool:
        return self.mark.below is not None

    @property
    def can_redo(self) -> bool:
        return self.undone is not None

    def played(self, head: Head) -> "History":
        drawn = self.drawn
        for ply in head.since(self.head):
            if ply.source is Source.STAND_IN:
                drawn = (*drawn[: ply.draws - 1], ply, *drawn[ply.draws :])
        return History(_Mark(head, self.mark, may_reopen=True), None, drawn)

    def undo(self) -> tuple[Kind, "History"]:
        below, undone = self.mark.below, _Undone(self.mark, self.undone)
        if below is None:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        if self.mark.may_reopen and (answer := self.boards_answer()) and answer.move != answer.parent.prompt.default:
            return Kind.REOPEN, History(_Mark(answer.parent, below), undone, self.drawn)
        return Kind.UNDO, History(below, undone, self.drawn)

    def redo(self) -> "History":
        if self.undone is None:
            raise Refusal(Reason.NOTHING_TO_REDO)
        return History(*self.undone, self.drawn)

    def boards_answer(self, verb: str | None = None) -> Head | None:
        """The board's last answer (with this verb), if the last input brought it and nobody has spoken since."""
        if self.mark.below is None:
            return None
        for ply in reversed(self.head.since(self.mark.below.head)):
            if ply.source is Source.BOARD:
                if verb in (None, ply.move.verb):
                    return ply
            elif ply.source not in _AUTOMATIC:
                break
        return None
