"""Bringing the record up to the cardboard: filling in what nobody reported, and revising the last spin."""

from companion.engine.moves import Move, Source
from companion.engine.turns import OUT_OF_TURN, assume_while, played_again
from companion.games.lion_king import notation
from companion.games.lion_king.board import Head
from companion.games.lion_king.state import AFTER_A_SPIN, Phase, Stage

_ANSWERS = ("landed", "dial")


def finish_turn(head: Head) -> Head:
    return assume_while(head, lambda ply: ply.state.stage in AFTER_A_SPIN)


def unseen_turn(head: Head) -> Head:
    return finish_turn(finish_turn(head).play(notation.SPIN_NUMBER, Source.ASSUMED))


def up_to(head: Head, seat: int) -> Head:
    """Assume that nothing happened to anyone until it is this seat's turn to spin or try."""
    head = finish_turn(head)
    while head.prompt.actor != head.state.taker_of(seat):
        head = head.assume() if head.prompt.default else unseen_turn(head)
    return head


def to_the_stop(head: Head) -> Head:
    """Simba is at his next stop, and nobody knows which spin took him there."""
    head = finish_turn(head).play(notation.SPIN_NUMBER, Source.ASSUMED)
    return head.play(notation.landed_at_stop(head.state))


def before_the_stop(head: Head) -> Head:
    """Simba has not reached this stop after all. Where he is, the board no longer knows."""
    spin = next(ply for ply in head.backwards() if ply.move.verb == "spin" and ply.state.phase is Phase.PATH)
    return _replay(unseen_turn(spin.parent), head.since(spin))


def past_the_stop(head: Head) -> Head:
    """The challenge is over, and nobody has said who won its last shields. A count will put them right."""
    stop = head.state.phase
    if stop is Phase.POND and head.state.stage is not Stage.POND_DIAL:
        head = head.play(notation.SPIN_NUMBER, Source.ASSUMED)
    while head.state.phase is stop:
        head = head.play(head.prompt.options[-1], Source.ASSUMED)
    return head


def take_spin(head: Head, spin: Move, source: Source) -> Head:
    return finish_turn(head).play(spin, source).settle()


def that_spin(head: Head) -> Head | None:
    """The last spin, unless the phase has changed since."""
    for ply in head.backwards():
        if ply.parent.state.phase is not head.state.phase:
            break
        if ply.move.verb == "spin":
            return ply
    return None


def with_answer(head: Head, spin: Head, answer: Move, source: Source) -> Head:
    """Make `answer` what that spin came to, whatever was recorded for it."""
    later = head.since(spin)
    if not notation.is_numbered(spin.move):
        return _replay(spin.parent.play(notation.SPIN_NUMBER, source).play(answer, source), later)
    recorded = next((ply for ply in later if ply.move.verb in _ANSWERS), None)
    if recorded is None:
        # A fix of the turn leaves a spin unanswered for good.
        return (head if head.state.stage is spin.state.stage else spin).play(answer, source)
    if recorded.move == answer:
        return head
    return _replay(recorded.parent.play(answer, source), head.since(recorded))


def with_spin(head: Head, spin: Head, new: Move, source: Source) -> Head:
    """Make `new` what that spin was."""
    if spin.move == new:
        return head
    return _replay(spin.parent.play(new, source).settle(), head.since(spin))


def _replay(head: Head, later: tuple[Head, ...]) -> Head:
    """Keep the claims and fixes that came after a revised spin, where they still fit."""
    return played_again(head, (ply for ply in later if ply.move.verb in ("extra", *OUT_OF_TURN)))
