"""What a child can see: who has won, where Simba is, and who has how many shields."""

from collections.abc import Iterator
from functools import partial

from companion.games.lion_king.state import STOPS, Phase, State
from companion.kit import Fact, Look, Move, Phrase, Sight, move, phrase, who_won

PLACES = (*(place for stop in STOPS for place in (f"to-{stop}", stop.value)), "over")


def _winner(state: State) -> int | None:
    return state.actor if state.phase is Phase.OVER else None


def _place(state: State) -> int:
    """The battle is where the game ends."""
    return 2 * state.challenges_won + (state.phase not in (Phase.START, Phase.PATH))


def _about_the_winner(state: State) -> Iterator[Look]:
    yield from (who_won(state.players, seat, _winner) for seat in state.present)
    yield Look(phrase("question.scar-moved"), Fact("winner"), _winner, "who")


def _has_reached(place: int, state: State) -> bool:
    return _place(state) >= place


def _about_the_place(_: State) -> Iterator[Look]:
    for place in range(1, len(PLACES) - 1):
        words = phrase(f"look.reached-{STOPS[place // 2]}" if place % 2 else f"look.finished-{STOPS[place // 2 - 1]}")
        yield Look(words, Fact("place", PLACES[place:]), partial(_has_reached, place))


def _about_the_shields(state: State) -> Iterator[Look]:
    """They are counted once all seven are won, since each is a shot in the battle."""
    for seat in state.present if state.next_stop is Phase.BATTLE else ():
        player = state.players[seat]
        words, fact = phrase("look.shields", player=player), Fact("shields", of=player)
        yield Look(words, fact, partial(_shields, seat), "count", seat, partial(_recounted, seat))


def _shields(seat: int, state: State) -> int:
    return state.shields[seat]


def _recounted(seat: int, state: State, count: int) -> Iterator[tuple[Move, ...]]:
    """The total stays as it is."""
    for other, had in enumerate(state.shields):
        if other != seat and count != state.shields[seat] and (has := had + state.shields[seat] - count) >= 0:
            yield move("fix", "shields", state.players[other], has), move("fix", "shields", state.players[seat], count)


def _where(state: State, was: int) -> tuple[Phrase, ...]:
    stop, is_there = STOPS[_place(state) // 2], _place(state) % 2
    if _place(state) < was:
        return phrase("mistake"), phrase(
            f"standing.{stop}" if is_there else f"standing.to-{stop}", count=state.boulders
        )
    return (phrase(f"news.reached-{stop}" if is_there else f"news.finished-{STOPS[state.challenges_won - 1]}"),)


SIGHTS = (
    Sight("winner", _winner, 0.35, _about_the_winner),
    Sight("place", _place, 0.18, _about_the_place, _where),
    Sight("shields", lambda state: state.shields, 0.012, _about_the_shields, is_major=False),
    Sight("boulders", lambda state: state.boulders, 1, is_major=False),
)
