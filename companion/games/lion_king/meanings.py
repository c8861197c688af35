"""The things that a family can tell the companion, by button or by reed."""

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Meaning, Play, Who
from companion.engine.moves import Move, Source, move
from companion.games.lion_king import catchup, notation
from companion.games.lion_king.board import Head
from companion.games.lion_king.dialer import At


def hit(head: Head, seat: int) -> Play:
    head = catchup.up_to(head, seat)
    assert head.prompt.asks is not None
    return Play(head.play(move(head.prompt.asks, "hit")))


def scar_question(head: Head, seat: int) -> Confirm:
    question = phrase("question.scar", player=head.players[seat])
    return Confirm(question, lambda: Play(catchup.up_to(head, seat).play(notation.LAUNCH_SCAR)), seat)


def unseen_landing(head: Head, answer: Move, source: Source = Source.PERSON) -> Play:
    return Play(head.play(notation.SPIN_NUMBER, Source.ASSUMED).play(answer, source))


def landing(at: At, answer: Move, who: str, source: Source = Source.PERSON) -> Meaning:
    """That spin came to `answer`. With no spins to go by, the phrase `who` asks whose it was."""
    head = at.head
    if head.prompt.asks == answer.verb:
        return Play(head.play(answer, source))
    if at.senses.spinning is Spinning.UNSENSED:
        return Who(phrase(who), lambda seat: unseen_landing(catchup.up_to(head, seat), answer, source))
    if spin := catchup.that_spin(head):
        return Play(catchup.with_answer(head, spin, answer, source))
    unseen = unseen_landing(head, answer, source)
    return unseen if source is Source.SENSOR else _missed_spin(head, unseen)


def spun_mufasa(at: At) -> Meaning:
    head = at.head
    if at.senses.spinning is Spinning.UNSENSED:
        return Who(
            phrase("question.who-mufasa"),
            lambda seat: Play(catchup.up_to(head, seat).play(notation.SPIN_MUFASA)),
        )
    if spin := catchup.that_spin(head):
        return Play(catchup.with_spin(head, spin, notation.SPIN_MUFASA, Source.PERSON))
    return _missed_spin(head, Play(head.play(notation.SPIN_MUFASA)))


def _missed_spin(head: Head, yes: Play) -> Confirm:
    """With no spin to be about, a picture is more often a cheer for the challenge that has just ended."""
    return Confirm(phrase("question.missed-spin", player=head.state.player), lambda: yes, head.state.actor)


def extra_question(head: Head, seat: int) -> Confirm:
    player = head.players[seat]
    return Confirm(phrase("question.extra", player=player), lambda: Play(head.play(move("extra", player))), seat)


def turn_question(head: Head, seat: int) -> Confirm:
    return Confirm(phrase("question.turn", player=head.players[seat]), lambda: Play(catchup.up_to(head, seat)), seat)
