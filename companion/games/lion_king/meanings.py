"""The things that a family can tell the companion, by button or by reed."""

from functools import partial

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Fact, Meaning, Play, Say, Who
from companion.engine.moves import Move, Source, move
from companion.games.lion_king import catchup, notation
from companion.games.lion_king.board import At, Head
from companion.games.lion_king.state import HITS_TO_FINISH, Phase


def last(deed: str) -> Fact:
    return Fact("last", of=deed)


def hit(head: Head, seat: int) -> Play:
    head = catchup.up_to(head, seat)
    assert head.prompt.asks is not None
    return Play(head.play(move(head.prompt.asks, "hit")))


def finished(at: At) -> Meaning:
    """The challenge is over on the cardboard. A family that answers will count its shields later."""
    head = at.head
    if at.evidence.is_answering:
        return _unreported(head)
    is_picture = at.evidence.inputs[-1].control == "c"
    if head.state.phase is Phase.POND:
        return Who(
            phrase("question.who-pond"),
            partial(_won_pond, head),
            last("shield"),
            None if is_picture else partial(_unreported, head),
        )
    # Spins that were seen meanwhile are played after the last shield, so then all are asked for in one go.
    return _missing_shields(head, is_at_once=not is_picture)


def _unreported(head: Head) -> Play:
    return Play(catchup.past_the_stop(head), (phrase(f"news.finished-{head.state.phase}"),))


def _missing_shields(head: Head, *, is_at_once: bool) -> Who:
    def won(seat: int) -> Meaning:
        after = hit(head, seat)
        is_more = is_at_once and after.head.state.phase is head.state.phase
        return _missing_shields(after.head, is_at_once=True) if is_more else after

    question = phrase("question.missing-shields", count=HITS_TO_FINISH - head.state.hits)
    return Who(question, won, last("shield"), partial(_unreported, head) if is_at_once else None)


def _won_pond(head: Head, seat: int) -> Meaning:
    spin = catchup.that_spin(head)
    if spin and spin.parent.state.actor == seat:
        return Play(catchup.with_answer(head, spin, notation.DIAL_MUFASA, Source.PERSON))
    return unseen_landing(catchup.up_to(head, seat), notation.DIAL_MUFASA)


def scar_question(head: Head, seat: int) -> Confirm:
    """After an ending, it is the true winner's way to put that right."""
    player, before = head.players[seat], head.parent if head.is_over else head
    won = Play(catchup.up_to(before, seat).play(notation.LAUNCH_SCAR))
    return Confirm(phrase("question.scar", player=player), lambda: won, seat, Fact("winner", (player,)))


def unseen_landing(head: Head, answer: Move, source: Source = Source.PERSON) -> Play:
    return Play(head.play(notation.SPIN_NUMBER, Source.ASSUMED).play(answer, source))


def landing(at: At, answer: Move, what: str, source: Source = Source.PERSON) -> Meaning:
    """That spin came to `answer`. With no spins to go by, it asks who reached `what`: nala, stop or pond."""
    head, deed = at.head, "shield" if what == "pond" else what
    if head.prompt.asks == answer.verb:
        return Play(head.play(answer, source))
    if at.senses.spinning is Spinning.UNSENSED:
        if what == "stop" and at.evidence.is_trusted and not head.state.resumes_after_lander:
            # Who it was changes nothing.
            return Play(catchup.to_the_stop(head))

        def by(seat: int) -> Play:
            return unseen_landing(catchup.up_to(head, seat), answer, source)

        return Who(phrase(f"question.who-{what}"), by, last(deed))
    if spin := catchup.that_spin(head):
        return Play(catchup.with_answer(head, spin, answer, source))
    unseen = unseen_landing(head, answer, source)
    return unseen if source is Source.SENSOR else _missed_spin(head, unseen)


def mufasa_at_the_pond(at: At) -> Meaning:
    """His picture is for the dial's window. On the spinner he means spin again."""
    spin = catchup.that_spin(at.head)
    if spin and spin.move == notation.SPIN_MUFASA:
        return Say((phrase("news.mufasa-at-pond"),))
    return landing(at, notation.DIAL_MUFASA, "pond")


def spun_mufasa(at: At) -> Meaning:
    head = at.head
    if at.senses.spinning is Spinning.UNSENSED:

        def by(seat: int) -> Play:
            return Play(catchup.up_to(head, seat).play(notation.SPIN_MUFASA))

        return Who(phrase("question.who-mufasa"), by, last("mufasa"))
    if spin := catchup.that_spin(head):
        return Play(catchup.with_spin(head, spin, notation.SPIN_MUFASA, Source.PERSON))
    return _missed_spin(head, Play(head.play(notation.SPIN_MUFASA)))


def _missed_spin(head: Head, yes: Play) -> Confirm:
    """With no spin to be about, a picture is more often a cheer for the challenge that has just ended."""
    player = head.state.player
    fact = Fact("last", (player,), "spin")
    return Confirm(phrase("question.missed-spin", player=player), lambda: yes, head.state.actor, fact)


def extra_question(at: At, head: Head, seat: int) -> Meaning:
    player = head.players[seat]
    claim = Play(head.play(move("extra", player)))
    # Where spins are noticed, only the child who has just spun can claim, which a stray press seldom does.
    is_believed = at.evidence.is_trusted or (at.evidence.is_answering and at.senses.spinning is Spinning.SENSED)
    if is_believed and at.head.move != claim.head.move:
        return claim
    # Their press may have been for a spin that the companion has counted once too often.
    is_waiting = at.evidence.is_answering and at.senses.spinning is Spinning.STAND_IN
    no = partial(turn_question, head, seat) if is_waiting else None
    return Confirm(phrase("question.extra", player=player), lambda: claim, seat, Fact("extra", (player,)), no)


def turn_question(head: Head, seat: int) -> Confirm:
    player = head.players[seat]
    fact = Fact("turn", (player,))
    return Confirm(phrase("question.turn", player=player), lambda: Play(catchup.up_to(head, seat)), seat, fact)
