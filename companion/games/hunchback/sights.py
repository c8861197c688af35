"""What a child can see in Hunchback: who has the Crown, and whether Quasimodo is at the top."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Fact, Meaning, Play, Say
from companion.engine.moves import Source
from companion.engine.sights import CLEAR, FAINT, SOME, TAP, Input, Sight, is_insisting
from companion.games.hunchback import catchup, meanings, notation, picks
from companion.games.hunchback.board import At, Head
from companion.games.hunchback.meanings import CROWN, is_following
from companion.games.hunchback.state import SCENES, Stage

PLACE, _TURN = "place", "turn"
AT_THE_TOP = Fact(PLACE, ("roof-end", "over"))
_TOLD_PICK = 0.1
_UNSEEN_LANDING = 1.15
_UNSEEN_SCENE = 0.45
"""Where spins are not seen, scenes are the clock: there are two or three turns to each."""
_UNSEEN_SECONDS = 260.0
_FIRST_TURNS = 4


def sights(at: At) -> Iterator[Sight]:
    stage = at.head.state.stage
    if stage is Stage.LAST_PICK:
        yield from _at_the_top(at)
    elif at.head.board.answer(at.head) == notation.LANDED_FINISH and at.evidence.since(PLACE):
        question = meanings.finish(at, Source.PERSON)
        if isinstance(question, Confirm):
            yield Sight(PLACE, lambda: question, CLEAR * at.evidence.is_answering)
    elif stage not in (Stage.CROWN, Stage.OVER):
        yield from _still_walking(at)
        yield from _whose_turn(at)
        if stage is not Stage.PICK:
            yield _crown(at)


def _at_the_top(at: At) -> Iterator[Sight]:
    head, inputs = at.head, at.evidence.since(PLACE)
    entry = next((each for each in reversed(inputs) if each.before.state.stage is not Stage.LAST_PICK), None)
    if entry and entry.after is head:
        is_told = entry.was_asked
        doubt = 0 if is_told else CLEAR if head.state.scenes < SCENES - 2 else FAINT * (entry.control != "c")
        doubt += CLEAR * any(each.control == "spinner" or each.is_refuted for each in inputs[inputs.index(entry) + 1 :])
        # The tick is the last pick's, so only a no needs a press.
        question = Confirm(phrase("look.at-the-top"), Say, fact=AT_THE_TOP, no=partial(entry.taken_back, head))
        yield Sight(PLACE, lambda: question, doubt, takes_back=True, keeps_prompt=True)


def _still_walking(at: At) -> Iterator[Sight]:
    """A winner whose last space went unreported keeps pressing."""
    head, inputs = at.head, at.evidence.since(PLACE)
    is_near = head.state.scenes >= SCENES - 3 or is_insisting(inputs[:-1])
    if is_near and is_insisting(inputs):
        seat = int(inputs[-1].control[-1]) - 1
        if seat in head.present:
            yield Sight(PLACE, lambda: meanings.won_question(head, seat)._replace(no=Say), CLEAR)


def _whose_turn(at: At) -> Iterator[Sight]:
    """A child who pressed out of turn, and has no Crown to show for it, may know whose turn it is."""
    refuted = [each.control for each in at.evidence.since(_TURN)[-1:] if each.is_refuted]
    if not refuted or at.senses.spinning is Spinning.UNSENSED or (between := catchup.finish_turn(at.head)).is_over:
        return
    for seat in set(between.present) - {between.state.actor, between.state.holder}:
        if refuted == [f"seat{seat + 1}"]:
            yield Sight(_TURN, partial(meanings.turn_question(between, seat)._replace, no=Say), CLEAR)


def _crown(at: At) -> Sight:
    head, evidence = at.head, at.evidence
    holder, look = head.state.holder, evidence.look(CROWN)
    held = list(takewhile(lambda each: each.before.state.holder == holder, reversed(evidence.since(CROWN))))[::-1]
    earlier = evidence.inputs[: len(evidence.inputs) - len(held)]
    since = max([look.when, *(each.when for each in earlier[-1:])])
    signs = sum(map(_signs_in, held))
    if earlier and earlier[-1].control == "undo" and earlier[-1].when > look.when:
        signs += SOME * evidence.is_answering
    is_ignored = look.silences == 1 and not evidence.is_answering
    may_have_moved = (is_ignored or signs >= CLEAR) and not evidence.is_answering
    question = partial(_show_the_crown, head, may_have_moved)
    is_unseen = at.senses.spinning is Spinning.UNSENSED
    risks = [_risk_in(each, is_unseen) for each in held]
    # Squared, so that a family which seems careful is not left much longer than one which has slipped.
    risk, so_far = sum(risks) ** 2, sum(risks[: max((n for n, risk in enumerate(risks) if risk), default=0)]) ** 2
    if CROWN not in evidence.looks and not (is_following(at) or at.senses.way.is_tapped):
        # It is asked early, since a family that is known to answer is spared other questions.
        turns = sum(each.after.move.verb == "spin" and not each.is_idle for each in evidence.inputs)
        risk += CLEAR * (turns > _FIRST_TURNS)
        signs += CLEAR * (is_unseen and head.state.scenes > 0)
    doubt = signs + so_far + SOME * is_ignored
    return Sight(CROWN, question, doubt, _UNSEEN_SECONDS if is_unseen else None, since, later=risk - so_far)


def _signs_in(each: Input) -> float:
    if each.is_idle:
        return CLEAR * (each.control.startswith("seat") and each.was_asked and not each.is_refuted)
    doubt, plies = 0.0, each.after.since(each.before)
    for ply in plies:
        if ply.move.verb == "pick" and ply.parent.state.actor != ply.parent.state.holder:
            is_passed_over = ply.source is Source.ASSUMED or any(later.move.verb == "spin" for later in plies)
            doubt += CLEAR if is_passed_over else _doubt_of_a_pick(ply) if each.control != TAP else _TOLD_PICK
    return doubt


def _risk_in(each: Input, is_unseen: bool) -> float:
    """From turns that may have held a pick. The Crown is easiest to take early on, when there are few Shoes."""
    state = each.after.state
    if is_unseen and each.control != TAP:
        return _UNSEEN_SCENE * max(0, state.scenes - each.before.state.scenes)
    is_open = not each.is_idle and state.stage is Stage.LANDED and each.after.move.verb == "spin"
    hand = sum(state.tokens) / len(state.players)
    return _UNSEEN_LANDING / (hand + 1) * (is_open and state.actor != state.holder)


def _doubt_of_a_pick(pick: Head) -> float:
    """The next child's press may only have meant that it was their go. Few would pick from anyone but the holder."""
    before, giver = pick.parent.state, pick.move.words[0]
    if giver != before.players[catchup.finish_turn(pick).state.actor] or pick.state.holder != before.holder:
        return _TOLD_PICK
    return 2 * _TOLD_PICK if giver == before.crowned else CLEAR


def _show_the_crown(head: Head, may_have_moved: bool) -> Confirm:
    """Until a family answers, only its yes can be heard. So where a no would be news, it is asked the other way."""
    holder = head.state.crowned

    def found(seat: int) -> Meaning:
        return Play(picks.found_with(head, seat))

    moved = partial(meanings.who_has_it, head, found)
    if may_have_moved:
        others = tuple(player for player in head.players if player != holder)
        return Confirm(phrase("look.crown-moved", player=holder), moved, fact=Fact(CROWN, others), no=Say)
    return Confirm(phrase("look.crown", player=holder), Say, fact=Fact(CROWN, (holder,)), no=moved)
