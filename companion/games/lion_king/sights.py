"""What a child can see in The Lion King: where Simba is, and who has how many shields."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Count, Fact, Meaning, Play, Reply, Say
from companion.engine.moves import Source, move
from companion.engine.sights import CLEAR, FAINT, SOME, TAP, Input, Sight, is_insisting, weighed
from companion.games.lion_king import catchup, meanings, standins
from companion.games.lion_king.board import At, Head, board_of
from companion.games.lion_king.state import SHIELDS, STOPS, Phase, Stage, State

PLACE = "place"
PLACES = (*(place for stop in STOPS for place in (f"to-{stop}", stop.value)), "over")

_WAITING_SECONDS = 90.0
"""With no spin for this long, the family is at a challenge, or has left the room."""
_UNSEEN_SECONDS = 150.0
"""The same where quiet is usual, since turns cannot be seen."""
_TWICE_SECONDS = 4.5
_FRESH_SECONDS = 25.0
"""Nobody finishes a challenge this soon after reaching it."""
_USUAL_SPINS = 6
"""On one leg of the path, or at the Pond. Each one beyond is a sign of a stop that went unreported."""


def place_of(state: State) -> str:
    return f"to-{state.next_stop}" if state.phase in (Phase.START, Phase.PATH) else state.phase.value


def sights(at: At) -> Iterator[Sight]:
    head, inputs = at.head, at.evidence.since(PLACE)
    if head.is_over or head.prompt.asks == "holder":
        return
    place = place_of(head.state)
    here = list(takewhile(lambda each: place_of(each.before.state) == place, reversed(inputs)))[::-1]
    entry = inputs[-len(here) - 1] if len(inputs) > len(here) else None
    doubt = CLEAR if is_insisting(here) else 0.0
    if entry and entry.control == "undo":
        doubt, entry = doubt + SOME * at.evidence.is_answering, None
    yield (_on_the_path if head.state.phase is Phase.PATH else _at_a_stop)(at, entry, here, doubt)
    yield from _shields(at)


def _beyond(place: str) -> Fact:
    return Fact(PLACE, PLACES[PLACES.index(place) + 1 :])


def _on_the_path(at: At, entry: Input | None, here: Sequence[Input], doubt: float) -> Sight:
    head, is_unseen = at.head, at.senses.spinning is Spinning.UNSENSED
    spins = [each for each in here if any(ply.move.verb == "spin" for ply in each.after.since(each.before))]
    since_spin = [each for each in here if not spins or each.when > spins[-1].when]
    doubt += weighed(since_spin, {"c": CLEAR, "dial": SOME}) + FAINT * sum(each.is_refuted for each in since_spin)
    if head.place.steps is None or not board_of(head).legs[head.state.next_stop].is_whole:
        doubt += FAINT / 2 * max(0, len(spins) - _USUAL_SPINS)
    if (
        entry
        and entry.before.state.phase in STOPS
        and len(spins) <= at.evidence.is_answering
        and (left := _doubt_of_leaving(at, entry))
    ):
        stop = entry.before.state.phase
        question = partial(_is_finished, stop, Say, partial(entry.taken_back, head))
        return Sight(PLACE, question, doubt + left, takes_back=head is entry.after)
    stop = head.state.next_stop
    reached = Confirm(
        phrase(f"look.reached-{stop}"), lambda: Play(catchup.to_the_stop(head)), fact=_beyond(f"to-{stop}")
    )
    patience = _UNSEEN_SECONDS if is_unseen else _WAITING_SECONDS if catchup.that_spin(head) else None
    return Sight(PLACE, lambda: reached._replace(no=Say), doubt, patience)


def _doubt_of_leaving(at: At, entry: Input) -> float:
    """About the input that ended a challenge."""
    last = next(ply for ply in entry.after.backwards() if ply.parent.state.phase is not Phase.PATH)
    if last.source is Source.STAND_IN or last.state.phase is not Phase.PATH:
        return 0
    if entry.control == TAP and (
        last.source is Source.ASSUMED or (last.move.verb, last.source) == ("dial", Source.PERSON)
    ):
        # The tile said in so many words that the challenge is over.
        return 0
    if last.move.verb == "skull":
        # The path has just taught that a lit button is to be pressed.
        return CLEAR
    if last.move.verb == "bug":
        tries = takewhile(lambda ply: ply.move.verb == "bug", last.backwards())
        return SOME if any(ply.move.words == ("miss",) for ply in tries) else CLEAR
    if last.source is Source.BOARD:
        # One tap that was skipped puts the count of tabs out.
        return CLEAR if at.senses.way.is_tapped else FAINT
    # Mufasa's picture may have been pressed for the spinner, as on the path.
    return SOME if last.parent.move.words != ("number",) or entry.control != "a" else CLEAR


def _is_finished(stop: Phase, yes: Reply, no: Reply) -> Confirm:
    return Confirm(phrase(f"look.finished-{stop}"), yes, fact=_beyond(stop), no=no)


def _at_a_stop(at: At, entry: Input | None, here: Sequence[Input], doubt: float) -> Sight:
    head, stop, evidence = at.head, at.head.state.phase, at.evidence
    if standins.plays_tries(at):
        return Sight(PLACE, partial(_is_early, head, Say), 0)
    signs = {"b": SOME, "c": CLEAR, "spinner": 0 if stop is Phase.POND else CLEAR}
    doubt += weighed(here, signs | ({} if stop in (Phase.POND, Phase.BATTLE) else {"a": SOME}))
    if stop is Phase.POND:
        spins = sum(ply.move.verb == "spin" for ply in head.since(here[0].before)) if here else 0
        doubt += FAINT / 2 * max(0, spins - _USUAL_SPINS) * (board_of(head).tabs_to_mufasa(head.place) is None)
        doubt += SOME * sum(each.is_refuted for each in here if each.control == "a")
    elif stop is Phase.BATTLE:
        doubt += FAINT / 2 * sum(each.is_refuted for each in here)
        return Sight(PLACE, partial(_is_early, head, Say), doubt * evidence.is_answering)
    elif at.senses.spinning is Spinning.STAND_IN and len(here) > 1 and here[-1].control == here[-2].control:
        # Nobody hits twice in a row, but a child on the path presses until there is a spin.
        doubt += CLEAR * (here[-1].when - here[-2].when < _TWICE_SECONDS)
    finished = partial(_is_finished, stop, partial(meanings.finished, at))
    # Where spins are noticed, the next one will tell.
    patience = _UNSEEN_SECONDS if at.senses.spinning is Spinning.UNSENSED else None
    if entry and evidence.is_answering and at.now - entry.when < _FRESH_SECONDS:
        return Sight(PLACE, partial(_is_early, head, partial(finished, Say)), doubt, patience)
    return Sight(PLACE, partial(finished, Say), doubt, patience)


def _is_early(head: Head, no: Reply) -> Confirm:
    """Whether the companion has come to this stop before the children."""
    stop = head.state.phase
    before = PLACES[: PLACES.index(stop)]

    def back() -> Play:
        return Play(catchup.before_the_stop(head))

    return Confirm(phrase(f"look.on-the-way-{stop}"), back, fact=Fact(PLACE, before), no=no)


def _shields(at: At) -> Iterator[Sight]:
    """They are counted once all seven are won, since each is a shot in the battle. The total is the check."""
    head, state, evidence = at.head, at.head.state, at.evidence
    if state.next_stop is not Phase.BATTLE or state.stage not in (
        Stage.PATH_SPIN,
        Stage.PATH_LANDED,
        Stage.BATTLE_LAUNCH,
    ):
        return
    seats, is_whole = range(len(state.players)), sum(state.shields) == SHIELDS
    is_guessed = at.senses.way.is_tapped and any(
        ply.source is Source.ASSUMED and ply.state.shields != ply.parent.state.shields for ply in head.backwards()
    )
    for attempt, doubt, patience in (
        ("shields", CLEAR if is_guessed else SOME, None),
        ("recount", 0.0, _FRESH_SECONDS),
    ):
        uncounted = [seat for seat in seats if f"{attempt} {seat}" not in evidence.looks]
        if is_whole and (len(uncounted) <= 1 or attempt == "recount"):
            return
        # A child whose press would spin is asked on another turn.
        is_played = at.senses.spinning is Spinning.STAND_IN or standins.plays_tries(at)
        busy = catchup.finish_turn(head).state.actor if is_played else None
        for seat in uncounted:
            if seat != busy:
                yield Sight(f"{attempt} {seat}", partial(_how_many_shields, head, seat), doubt, patience)
        if uncounted:
            return


def _how_many_shields(head: Head, seat: int) -> Count:
    player = head.players[seat]

    def counted(count: int) -> Meaning:
        if count == head.state.shields[seat]:
            return Say((phrase("news.has-shields", player=player, count=count),))
        return Play(head.play(move("fix", "shields", player, count)))

    return Count(phrase("look.shields", player=player), counted, seat, SHIELDS, Fact("shields", of=player))
