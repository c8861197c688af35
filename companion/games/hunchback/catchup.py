"""Bringing the record up to the cardboard: filling in what nobody reported, and revising the last turn."""

from typing import NamedTuple

from companion.engine.moves import Move, Source, move
from companion.engine.turns import OUT_OF_TURN, assume_while, played_again
from companion.games.hunchback import notation
from companion.games.hunchback.board import Head
from companion.games.hunchback.state import Marks, Stage

_AFTER_A_SPIN = (Stage.LANDED, Stage.PICK, Stage.CATHEDRAL)


def finish_turn(head: Head) -> Head:
    """The pick on the last space is never assumed."""
    return assume_while(head, lambda ply: ply.state.stage in _AFTER_A_SPIN)


def unseen_spin(head: Head, seat: int) -> Head:
    """Assume that nothing happened to anyone until this seat, which must not be empty, has spun."""
    while (head := finish_turn(head).play(notation.SPIN_COLOUR, Source.ASSUMED)).state.actor != seat:
        pass
    return head


def crowned(head: Head, seat: int) -> Head:
    return head if head.state.holder == seat else head.play(move("fix", "crown", head.players[seat]))


def won_by(head: Head, seat: int) -> Head:
    """The game ended unseen, or with the wrong child, and this one has the Crown."""
    head = head.parent if head.is_over else head
    if head.state.stage not in (Stage.LANDED, Stage.LAST_PICK):
        head = finish_turn(head).play(notation.SPIN_COLOUR, Source.ASSUMED)
    head = crowned(head, seat)
    head = head.play(notation.LANDED_FINISH) if head.state.stage is Stage.LANDED else head
    return assume_while(head, lambda ply: not ply.is_over)


class Turn(NamedTuple):
    """The last spin, and the game as it now stands."""

    spin: Head
    head: Head

    @classmethod
    def last(cls, head: Head) -> "Turn | None":
        """None if there has been no spin, or if a fix has since given the turn away."""
        for ply in head.backwards():
            if ply.move.verb == "spin" and ply.move != notation.SPIN_LINE:
                return cls(ply, head)
            if ply.move.verb == "fix" and ply.move.words[0] == "turn":
                break
        return None

    @property
    def seat(self) -> int:
        return self.spin.state.actor

    def ply(self, verb: str) -> Head | None:
        return next((ply for ply in self.head.since(self.spin) if ply.move.verb == verb), None)

    @property
    def marks(self) -> Marks:
        landed = self.ply("landed")
        return landed.state.marks if landed else Marks()

    @property
    def is_worked_out(self) -> bool:
        """Whether the board said where it led."""
        landed = self.ply("landed")
        return landed is not None and landed.source is Source.BOARD

    def with_first(self, *moves: tuple[Move, Source]) -> Head:
        """Put these in before the landing. What the family said of it is kept, and the board thinks again."""
        landed = self.ply("landed")
        head = landed.parent if landed else self.head
        for made, source in moves:
            head = head.play(made, source)
        if landed is None:
            return head.settle()
        if landed.source not in (Source.BOARD, Source.ASSUMED):
            head = head.play(landed.move, landed.source)
        return played_again(head.settle(), (ply for ply in self.head.since(landed) if ply.source is not Source.BOARD))

    def with_marks(self, marks: Marks, source: Source) -> Head:
        """The game just after Quasimodo landed on these marks, whatever was recorded."""
        landed = self.ply("landed")
        if landed and landed.state.marks == marks:
            return landed
        return (landed.parent if landed else self.head).play(notation.LANDED[marks], source)

    def keeping(self, revised: Head) -> Head:
        """Add the fixes, comings and goings that a revision of this turn has dropped."""
        kept = (ply for ply in self.head.since(revised) if ply.move.verb in OUT_OF_TURN)
        return played_again(revised, (ply for ply in kept if ply.source is not Source.ASSUMED))
