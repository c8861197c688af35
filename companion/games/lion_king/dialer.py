"""Holding the real Pond Dialer against the count."""

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Meaning, Play, Say
from companion.engine.moves import Move, Source, move
from companion.games.lion_king import catchup, notation
from companion.games.lion_king.board import At, Head, board_of
from companion.games.lion_king.state import Phase

SAME_TURN_SECONDS = 4.0
"""With no sensed spin between them, two movements this close together belong to one turn."""


def counted_spin(count: int) -> Move:
    return move("spin", count) if str(count) in notation.NUMBERS else notation.SPIN_NUMBER


def _last_pond_spin(head: Head) -> Head | None:
    """The Pond's last number. The board awards the shield at once, so it may be just behind a change of phase."""
    for ply in head.backwards():
        if ply.move.verb == "holder" or (ply.move.verb == "spin" and ply.state.phase is not Phase.POND):
            break
        if ply.move.verb == "spin" and notation.is_numbered(ply.move):
            return ply
    return None


class Dialer:
    def __init__(self) -> None:
        self._position: int | None = None
        """Tabs from the frog, as the encoder has it. None if the Pond began before the companion started."""
        self._turn: Head | None = None
        """The ply before the spin that the dial last moved for."""
        self._gave_count = False
        self._moved_at = float("-inf")

    def begin(self) -> None:
        self._position = 0

    def turned(self, at: At, tabs: int) -> Meaning:
        head = at.head
        is_same_turn, self._moved_at = at.now - self._moved_at < SAME_TURN_SECONDS, at.now
        if head.prompt.asks == "holder":
            return None
        if at.senses.spinning is Spinning.UNSENSED and not is_same_turn and tabs > 0:
            if head.state.phase is not Phase.POND:
                return None
            head = catchup.finish_turn(head).play(notation.SPIN_NUMBER, Source.SENSOR)
        spin = _last_pond_spin(head)
        if spin is None:
            # It may be going back after an Undo, and the count must go with it.
            if head.state.phase is Phase.POND and self._position is not None:
                self._position += tabs
                return self._guide(head, self._position - head.place.tabs)
            return None
        before = spin.parent.place
        if spin.parent is not self._turn:
            self._turn, self._gave_count = spin.parent, spin.move == notation.SPIN_NUMBER
            if self._position is None or before.is_dial_lost:
                self._position = before.tabs
        assert self._position is not None
        self._position += tabs
        moved = self._position - before.tabs
        if not self._gave_count:
            return self._guide(head, moved - (notation.count_of(spin.move) or moved))
        if head.move == notation.DIAL_MUFASA and head.source is Source.PERSON:
            return None
        return Play(catchup.with_spin(head, spin, counted_spin(moved), Source.SENSOR))

    def _guide(self, head: Head, too_far: int) -> Meaning:
        if round_trip := board_of(head).pond.tabs:
            too_far = (too_far + round_trip // 2) % round_trip - round_trip // 2
        if too_far == 0:
            return Say((phrase("dial.right"),))
        advice = phrase("dial.too-far" if too_far > 0 else "dial.more", count=abs(too_far))
        return Say((advice,), repeats_prompt=False)
