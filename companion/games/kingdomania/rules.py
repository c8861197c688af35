"""Kingdomania's rules: the referee's if the header describes levels, and otherwise the guide's."""

from typing import TypeAlias

from companion.base.phrase import phrase
from companion.engine.away import first_present
from companion.engine.moves import Header, Move, Prompt, Step, Words
from companion.engine.names import write_words
from companion.engine.rules import Rules
from companion.games.kingdomania.guide import rules as guide
from companion.games.kingdomania.guide.rules import Tally
from companion.games.kingdomania.referee import levels, options
from companion.games.kingdomania.referee import rules as referee
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import MACHINE, Stage

Either: TypeAlias = State | Tally


class KingdomaniaRules(Rules[Either]):
    name = "kingdomania"
    version = 2
    seats = range(1, 5)
    setup_verbs = tuple(levels.SHAPES)
    machine = MACHINE

    def start(self, header: Header) -> Either:
        if not header.setup:
            return Tally.first(header.players)
        return State.first(levels.read_world(header), header.players)._replace(item_bonuses_travel=header.version == 1)

    def prompt(self, state: Either) -> Prompt:
        return options.prompt_of(state) if isinstance(state, State) else guide.prompt_of(state)

    def is_over(self, state: Either) -> bool:
        return state.stage is Stage.OVER

    def read(self, state: Either, words: Words) -> Move:
        return referee.read_move(state.world, words) if isinstance(state, State) else guide.read_move(state, words)

    def write(self, move: Move) -> str:
        return write_words((move.verb, *move.words))

    def play(self, state: Either, move: Move) -> Step[Either]:
        return Step(*(referee.play(state, move) if isinstance(state, State) else guide.play(state, move)))

    def away(self, state: Either) -> frozenset[int]:
        return state.away

    def with_away(self, state: Either, away: frozenset[int]) -> Step[Either]:
        players = state.players
        owners = {level.owner for level in state.world.levels} if isinstance(state, State) else set(range(len(players)))
        has_levels = isinstance(state, State) or not state.is_shared
        news = tuple(
            phrase("news.looks-after", player=players[first_present(seat, len(players), away)], other=players[seat])
            for seat in (away - state.away) & owners
            if has_levels
        )
        return Step(state._replace(away=away), news)

    def facts(self, state: Either) -> dict[str, object]:
        return referee.facts(state) if isinstance(state, State) else guide.facts(state)
