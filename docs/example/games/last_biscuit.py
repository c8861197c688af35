"""The Last Biscuit: take one, two or three from the plate. Whoever takes the last one wins."""

from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from companion.kit import (
    Confirm,
    Controls,
    Cues,
    Game,
    Header,
    Moment,
    Move,
    Phrase,
    Play,
    Prompt,
    Refusal,
    Rules,
    Show,
    Step,
    phrase,
)

TAKES = tuple(Move("take", (count,)) for count in "123")


class Plate(NamedTuple):
    players: tuple[str, ...]
    biscuits: int
    actor: int = 0


class Why(StrEnum):
    NOT_A_TAKE = "not-a-take"
    TOO_FEW = "too-few"


def turn(seat: int) -> Move:
    return Move("turn", (str(seat + 1),))


class BiscuitRules(Rules[Plate]):
    name = "last-biscuit"
    house_rules = MappingProxyType({"biscuits": ("10", "15")})

    def start(self, header: Header) -> Plate:
        return Plate(header.players, int(header.rules.get("biscuits", "10")))

    def prompt(self, state: Plate) -> Prompt:
        return Prompt("take", state.actor, TAKES[: state.biscuits]) if state.biscuits else Prompt(None)

    def play(self, state: Plate, move: Move) -> Step[Plate]:
        seats = range(len(state.players))
        if move in map(turn, seats):
            return Step(state._replace(actor=int(move.words[0]) - 1))
        if move not in TAKES:
            raise Refusal(Why.NOT_A_TAKE)
        left, player = state.biscuits - int(move.words[0]), state.players[state.actor]
        if left < 0:
            raise Refusal(Why.TOO_FEW, count=state.biscuits)
        if left == 0:
            return Step(state._replace(biscuits=0), (phrase("news.won", player=player),))
        after = state._replace(biscuits=left, actor=(state.actor + 1) % len(seats))
        return Step(after, (phrase("news.left", player=player, count=left),))

    def facts(self, state: Plate) -> dict[str, object]:
        return {"biscuits": state.biscuits, "winner": None if state.biscuits else state.players[state.actor]}


class BiscuitControls(Controls[Plate, None]):
    """A, B and C give the prompt's options unasked, so only the seats need a meaning."""

    def seat(self, at: Moment[Plate, None], seat: int) -> Confirm | None:
        if at.head.is_over or seat == at.head.state.actor:
            return None
        question = phrase("question.turn", player=at.head.players[seat])
        return Confirm(question, lambda: Play(at.head.play(turn(seat))), seat)


class BiscuitCues(Cues[Plate, None]):
    shows = MappingProxyType({"news.left": Show.STEP, "news.won": Show.VICTORY})

    def opening(self, at: Moment[Plate, None]) -> tuple[Phrase, ...]:
        return (phrase("setup", count=at.head.state.biscuits),)

    def advice(self, at: Moment[Plate, None]) -> tuple[Phrase, ...]:
        spare = at.head.state.biscuits % (len(TAKES) + 1)
        return (phrase("advice", count=spare),) if spare else ()


GAME = Game(BiscuitRules(), controls=BiscuitControls, cues=BiscuitCues())
