"""What a child can see: who has the Crown, and whether Quasimodo is at the top."""

from collections.abc import Iterator
from functools import partial

from companion.games.hunchback.notation import CROWN
from companion.games.hunchback.state import Stage, State
from companion.kit import Fact, Look, Move, Phrase, Sight, move, phrase


def _holder(state: State) -> int:
    return state.holder


def _holds(seat: int, state: State) -> bool:
    return state.holder == seat


def _is_at_the_top(state: State) -> bool:
    return state.stage in (Stage.LAST_PICK, Stage.OVER)


def _about_the_top(_: State) -> Iterator[Look]:
    yield Look(phrase("look.at-the-top"), Fact("place", ("roof-end", "over")), _is_at_the_top)


def _about_the_crown(state: State) -> Iterator[Look]:
    """Who has it is no secret, so nobody is asked to show a token."""
    for seat, player in enumerate(state.players):
        words = phrase("look.crown", player=player)
        yield Look(words, Fact(CROWN, (player,)), partial(_holds, seat), seat=seat)
    yield Look(phrase("look.who-crown"), Fact(CROWN), _holder, "who", mends=_crowned)


def _crowned(state: State, seat: int) -> Iterator[tuple[Move, ...]]:
    if seat != state.holder:
        yield (move("fix", CROWN, state.players[seat]),)


def _how_high(state: State, _: bool) -> tuple[Phrase, ...]:
    return (phrase("news.finish"),) if _is_at_the_top(state) else (phrase("mistake"), phrase("news.not-the-top"))


SIGHTS = (
    Sight("top", _is_at_the_top, 0.25, _about_the_top, _how_high),
    Sight(CROWN, _holder, 0.06, _about_the_crown, lambda state, _: (phrase("standing.holder", player=state.crowned),)),
    Sight(
        "winner",
        lambda state: state.holder if state.stage is Stage.OVER else None,
        0.5,
        lambda state: (*_about_the_crown(state), *_about_the_top(state)),
    ),
    Sight("scenes", lambda state: state.scenes, 1, is_major=False),
    Sight("inside", lambda state: state.is_inside, 1, is_major=False),
)
