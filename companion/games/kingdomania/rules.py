"""Kingdomania's rules: the referee's if the header describes levels, and otherwise the guide's."""

from typing import TypeAlias

from companion.base.phrase import phrase
from companion.engine import away
from companion.engine.moves import Header, Move, Prompt, Step, Words
from companion.engine.names import find_player, write_words
from companion.engine.rules import Rules
from companion.games.kingdomania.guide import rules as guide
from companion.games.kingdomania.guide.rules import Tally
from companion.games.kingdomania.referee import levels, notation, options
from companion.games.kingdomania.referee import rules as referee
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import MACHINE, Stage

Either: TypeAlias = State | Tally


class KingdomaniaRules(Rules[Either]):
    name = "kingdomania"
    seats = range(1, 5)
    setup_verbs = tuple(levels.SHAPES)
    machine = MACHINE

    def start(self, header: Header) -> Either:
        return State.first(levels.read_world(header), header.players) if header.setup else Tally.first(header.players)

    def prompt(self, state: Either) -> Prompt:
        return options.prompt_of(state) if isinstance(state, State) else guide.prompt_of(state)

    def is_over(self, state: Either) -> bool:
        return state.stage is Stage.OVER

    def read(self, state: Either, words: Words) -> Move:
        if words[0].casefold() in away.VERBS and words[1:]:
            return Move(words[0].casefold(), (find_player(state.players, words[1:]),))
        return notation.read_move(state.world, words) if isinstance(state, State) else guide.read_move(state, words)

    def write(self, move: Move) -> str:
        return write_words((move.verb, *move.words))

    def play(self, state: Either, move: Move) -> Step[Either]:
        if move.verb in away.VERBS:
            return _come_or_go(state, move)
        return Step(*(referee.play(state, move) if isinstance(state, State) else guide.play(state, move)))

    def away(self, state: Either) -> frozenset[int]:
        return state.away

    def facts(self, state: Either) -> dict[str, object]:
        facts = referee.facts(state) if isinstance(state, State) else guide.facts(state)
        return facts | {"away": [state.players[seat] for seat in sorted(state.away)]}


def _come_or_go(state: Either, move: Move) -> Step[Either]:
    empty, news = away.after(state.away, state.players, move)
    seat = state.players.index(move.words[0])
    has_level = (
        any(level.owner == seat for level in state.world.levels) if isinstance(state, State) else not state.is_shared
    )
    if seat in empty and has_level:
        helper = state.players[away.first_present(seat, len(state.players), empty)]
        news = (*news, phrase("news.looks-after", player=helper, other=move.words[0]))
    return Step(state._replace(away=empty), news)
