"""Kingdomania's rules: the referee's if the header describes levels, and otherwise the guide's."""

from collections.abc import Collection
from typing import Any, TypeAlias, TypeVar

from companion.games.kingdomania.guide import rules as guide
from companion.games.kingdomania.guide.rules import Tally
from companion.games.kingdomania.referee import levels, options
from companion.games.kingdomania.referee import rules as referee
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import MACHINE, Stage
from companion.kit import Header, Move, Prompt, Rules, Step, Words, first_present, phrase, write_words

Either: TypeAlias = State | Tally
S = TypeVar("S", State, Tally)


class KingdomaniaRules(Rules[S]):
    name = "kingdomania"
    version = 2
    seats = range(1, 5)
    setup_verbs = tuple(levels.SHAPES)
    machine = MACHINE

    def for_header(self, header: Header) -> Rules[Any]:
        return RefereeRules() if header.setup else GuideRules()

    def is_over(self, state: S) -> bool:
        return state.stage is Stage.OVER

    def write(self, move: Move) -> str:
        return write_words((move.verb, *move.words))

    def away(self, state: S) -> frozenset[int]:
        return state.away

    def _looked_after(self, state: S, away: frozenset[int], owners: Collection[int]) -> Step[S]:
        players = state.players
        news = tuple(
            phrase("news.looks-after", player=players[first_present(seat, len(players), away)], other=players[seat])
            for seat in away - state.away
            if seat in owners
        )
        return Step(state._replace(away=away), news)


class GuideRules(KingdomaniaRules[Tally]):
    def start(self, header: Header) -> Tally:
        return Tally.first(header.players)

    def prompt(self, state: Tally) -> Prompt:
        return guide.prompt_of(state)

    def read(self, state: Tally, words: Words) -> Move:
        return guide.read_move(state, words)

    def play(self, state: Tally, move: Move) -> Step[Tally]:
        return Step(*guide.play(state, move))

    def with_away(self, state: Tally, away: frozenset[int]) -> Step[Tally]:
        return self._looked_after(state, away, () if state.is_shared else range(len(state.players)))

    def facts(self, state: Tally) -> dict[str, object]:
        return guide.facts(state)


class RefereeRules(KingdomaniaRules[State]):
    def start(self, header: Header) -> State:
        return State.first(levels.read_world(header), header.players)._replace(item_bonuses_travel=header.version == 1)

    def prompt(self, state: State) -> Prompt:
        return options.prompt_of(state)

    def read(self, state: State, words: Words) -> Move:
        return referee.read_move(state.world, words)

    def play(self, state: State, move: Move) -> Step[State]:
        return Step(*referee.play(state, move))

    def with_away(self, state: State, away: frozenset[int]) -> Step[State]:
        return self._looked_after(state, away, [level.owner for level in state.world.levels])

    def facts(self, state: State) -> dict[str, object]:
        return referee.facts(state)
