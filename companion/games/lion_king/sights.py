"""What a child can see in The Lion King: where Simba is, and who has how many shields."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Count, Fact, Meaning, Play, Reply, Say
from companion.engine.moves import Source, move
from companion.engine.sights import CLEAR, FAINT, SOME, TAP, Input, Look, Sight, is_insisting, weighed
from companion.games.lion_king import catchup, meanings, standins
from companion.games.lion_king.board import At, Head, board_of
from companion.games.lion_king.state import HITS_TO_FINISH, SHIELDS, STOPS, Phase, Stage, State

FURTHER, STILL_AT_THE_STOP, STILL_ON_THE_WAY = "further", "still at the stop", "still on the way"
PLACES = (*(place for stop in STOPS for place in (f"to-{stop}", stop.value)), "over")

_WAITING_SECONDS = 90.0
"""With no spin for this long, the family is at a challenge, or has left the room."""
_UNSEEN_SECONDS = 130.0
"""The same where quiet is usual, since turns cannot be seen."""
_LAST_SHIELD_SECONDS = 100.0
_TWICE_SECONDS = 4.5
_SAME_TURN_SECONDS = 8.0
_FRESH_SECONDS = 25.0
"""Nobody finishes a challenge this soon after reaching it."""
_USUAL_SPINS = 6
"""On one leg of the path, or at the Pond. Each one beyond is a sign of a stop that went unreported."""


def place_of(state: State) -> str:
    return f"to-{state.next_stop}" if state.phase in (Phase.START, Phase.PATH) else state.phase.value


class Stay(NamedTuple):
    """The inputs since the companion came to the place where it has Simba."""

    entry: Input | None
    """The one that brought it here, unless an answer did."""
    inputs: Sequence[Input]

    @classmethod
    def of(cls, at: At) -> "Stay":
        place, every = place_of(at.head.state), at.evidence.inputs
        here = list(takewhile(lambda each: place_of(each.before.state) == place, reversed(every)))[::-1]
        entry = every[-len(here) - 1] if len(every) > len(here) else None
        return cls(entry if entry and place_of(entry.after.state) == place else None, here)

    def since(self, look: Look) -> "Stay":
        """Presses that come hard on an answer are the same child's, and tell nothing new."""
        settled = look.when + _SAME_TURN_SECONDS * (look.head is not None)
        inputs = [each for each in self.inputs if each.when > (settled if each.is_refuted else look.when)]
        return Stay(self.entry if self.entry and self.entry.when > look.when else None, inputs)

    @property
    def refuted(self) -> int:
        return sum(each.is_refuted for each in self.inputs)


def sights(at: At) -> Iterator[Sight]:
    """The children may be further on than the companion, or not so far. Each has its own signs."""
    head, evidence = at.head, at.evidence
    if head.is_over or head.prompt.asks == "holder":
        return
    stay = Stay.of(at)
    ahead = stay.since(evidence.look(FURTHER))
    is_on_path = head.state.phase is Phase.PATH
    found = [*(_still_at_the_stop if is_on_path else _still_on_the_way)(at, stay)]
    if head.state.phase is not Phase.BATTLE:
        doubt = CLEAR * is_insisting(ahead.inputs)
        if ahead.entry and ahead.entry.control in ("undo", "c") and (evidence.is_answering or evidence.slips > 1):
            # An Undo may be a stray, and a rock that ended a challenge may have been the next one.
            doubt += SOME * (ahead.entry.control == "undo" or is_on_path)
        found.append((_at_the_stop if is_on_path else _past_the_stop)(at, ahead, doubt))
    is_fresh = stay.entry is not None and (is_on_path or at.now - stay.entry.when < _FRESH_SECONDS)
    if not standins.plays_tries(at):
        yield from found if is_fresh else reversed(found)
    yield from _shields(at)


def _beyond(place: str) -> Fact:
    return Fact("place", PLACES[PLACES.index(place) + 1 :])


def _spins(inputs: Sequence[Input]) -> list[Input]:
    return [each for each in inputs if any(ply.move.verb == "spin" for ply in each.after.since(each.before))]


def _at_the_stop(at: At, stay: Stay, doubt: float) -> Sight:
    head, stop, spins = at.head, at.head.state.next_stop, _spins(stay.inputs)
    lately = Stay(None, [each for each in stay.inputs if not spins or each.when > spins[-1].when])
    doubt += weighed(lately.inputs, {"c": CLEAR, "dial": SOME}) + FAINT * lately.refuted
    if head.place.steps is None or not board_of(head).legs[stop].is_whole:
        doubt += FAINT / 2 * max(0, len(spins) - _USUAL_SPINS)
    reached = Confirm(
        phrase(f"look.reached-{stop}"), lambda: Play(catchup.to_the_stop(head)), None, _beyond(f"to-{stop}"), Say
    )
    is_unseen = at.senses.spinning is Spinning.UNSENSED
    patience = _UNSEEN_SECONDS if is_unseen else _WAITING_SECONDS if catchup.that_spin(head) else None
    return Sight(FURTHER, lambda: reached, doubt, patience)


def _past_the_stop(at: At, stay: Stay, doubt: float) -> Sight:
    head, stop, is_unseen = at.head, at.head.state.phase, at.senses.spinning is Spinning.UNSENSED
    doubt += _signs_of_the_path(at, stay.inputs)
    # Where spins are noticed, the next one will tell. At the Pond it is their stopping that does.
    to_win = 1 if stop is Phase.POND else HITS_TO_FINISH - head.state.hits
    patience = _LAST_SHIELD_SECONDS * to_win**2 if is_unseen else None
    if stop is Phase.POND:
        is_counting = board_of(head).tabs_to_mufasa(head.place) is not None
        doubt += 0 if is_counting else FAINT / 2 * max(0, len(_spins(stay.inputs)) - _USUAL_SPINS)
        patience = patience or (_WAITING_SECONDS if catchup.that_spin(head) else None)
    return Sight(FURTHER, partial(_is_finished, stop, partial(meanings.finished, at), Say), doubt, patience)


def _signs_of_the_path(at: At, inputs: Sequence[Input]) -> float:
    """Inputs that make no sense at this stop."""
    stop = at.head.state.phase
    doubt = weighed(inputs, {"b": SOME, "c": CLEAR, "spinner": CLEAR * (stop is not Phase.POND)})
    if stop in (Phase.POND, Phase.BATTLE):
        return doubt + FAINT / 2 * sum(each.is_refuted for each in inputs)
    if at.senses.spinning is Spinning.STAND_IN and len(inputs) > 1 and inputs[-1].control == inputs[-2].control:
        # Nobody hits twice in a row, but a child on the path presses until there is a spin.
        doubt += CLEAR * (inputs[-1].when - inputs[-2].when < _TWICE_SECONDS)
    return doubt + weighed(inputs, {"a": SOME})


def _still_on_the_way(at: At, whole: Stay) -> Iterator[Sight]:
    head, stop, evidence = at.head, at.head.state.phase, at.evidence
    stay = whole.since(evidence.look(STILL_ON_THE_WAY))
    is_fresh = stay.entry is not None and at.now - stay.entry.when < _FRESH_SECONDS
    # Later on, the same signs far more often mean that the challenge is over.
    doubt = _signs_of_the_path(at, stay.inputs) * (1 if is_fresh or stop is Phase.BATTLE else FAINT / 2)
    endings = sum(each.after.state.phase is not stop for each in stay.inputs)
    doubt += FAINT / 2 * (endings + stay.refuted * (stop is Phase.POND))
    if stay.entry and stay.entry.control == "c":
        # The board had him somewhere else.
        landed = next(ply for ply in stay.entry.after.backwards() if ply.move.verb == "landed")
        doubt += SOME * (board_of(head).expected(landed.parent) not in (None, landed.move))
    fact = Fact("place", PLACES[: PLACES.index(stop)])
    back = Confirm(phrase(f"look.on-the-way-{stop}"), lambda: Play(catchup.before_the_stop(head)), None, fact, Say)
    yield Sight(STILL_ON_THE_WAY, lambda: back, doubt * (evidence.is_answering or evidence.slips > 1))


def _still_at_the_stop(at: At, whole: Stay) -> Iterator[Sight]:
    head, evidence, spins = at.head, at.evidence, _spins(whole.inputs)
    # A stand-in takes any press for a spin, so its first few prove nothing.
    is_played = at.senses.spinning is Spinning.STAND_IN and evidence.is_answering
    if not head.state.challenges_won or len(spins) > is_played:
        return
    stay = whole.since(evidence.look(STILL_AT_THE_STOP))
    entry = stay.entry if stay.entry and stay.entry.before.state.phase in STOPS else None
    doubt = (_doubt_of_leaving(at, entry) if entry else 0) + FAINT / 2 * stay.refuted * evidence.is_answering
    is_played_out = _last_shield(head).source is Source.STAND_IN
    is_quiet = evidence.slips and evidence.is_answering and at.senses.spinning is not Spinning.UNSENSED
    back = partial(entry.taken_back, head) if entry else partial(Play, _last_shield(head).parent)
    question = partial(_is_finished, STOPS[head.state.challenges_won - 1], Say, back)
    if not is_played_out:
        yield Sight(
            STILL_AT_THE_STOP,
            question,
            doubt,
            _WAITING_SECONDS if is_quiet else None,
            takes_back=bool(entry and head is entry.after),
        )


def _last_shield(head: Head) -> Head:
    return next(ply for ply in head.backwards() if ply.parent.state.phase is not Phase.PATH)


def _doubt_of_leaving(at: At, entry: Input) -> float:
    """About the input that ended a challenge."""
    last = _last_shield(entry.after)
    if entry.control == TAP and last.source is Source.ASSUMED:
        # The tile said in so many words that the challenge is over.
        return 0
    if entry.control == TAP and (last.move.verb, last.source) == ("dial", Source.PERSON):
        # With no number tapped first, Mufasa may have been on the spinner.
        return CLEAR * (last.parent.source is Source.ASSUMED)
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


def _shields(at: At) -> Iterator[Sight]:
    """They are counted once all seven are won, since each is a shot in the battle. The total is the check."""
    head, state, evidence = at.head, at.head.state, at.evidence
    if state.next_stop is not Phase.BATTLE or state.stage not in (
        Stage.PATH_SPIN,
        Stage.PATH_LANDED,
        Stage.BATTLE_LAUNCH,
    ):
        return
    # A count that changed something is the likeliest to have been miscounted.
    changed = {
        ply.move.words[1] for ply in head.backwards() if ply.move.words[:1] == ("shields",) and ply.move.verb == "fix"
    }
    seats, is_whole = (
        sorted(head.present, key=lambda seat: head.players[seat] not in changed),
        sum(state.shields) == SHIELDS,
    )
    is_guessed = at.senses.way.is_tapped and any(
        ply.source is Source.ASSUMED and ply.state.shields != ply.parent.state.shields for ply in head.backwards()
    )
    for attempt, doubt, patience in (
        ("shields", CLEAR if is_guessed else SOME, None),
        ("recount", 0.0, _FRESH_SECONDS),
        ("last count", 0.0, _FRESH_SECONDS),
    ):
        uncounted = [seat for seat in seats if f"{attempt} {seat}" not in evidence.looks]
        if is_whole and (len(uncounted) <= (not changed) or attempt != "shields"):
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
