"""The referee's rules: which part of them takes each move."""

from companion.engine.moves import Move, Refusal, Step
from companion.games.kingdomania.referee import actions, effects, turns
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.refusals import Why

_MOVES = dict.fromkeys(actions.ACTS, actions.act) | {
    "roll": turns.roll,
    "safe": turns.roll,
    "glitch": turns.glitch,
    "effect": effects.effect,
    "fix": effects.fix,
}


def play(state: State, move: Move) -> Step[State]:
    if state.glitches_wait != (move.verb == "glitch"):
        raise Refusal(Why.GLITCHES_FIRST if state.glitches_wait else Why.NO_GLITCH_ROLLED)
    return _MOVES[move.verb](state, move)


def facts(state: State) -> dict[str, object]:
    names = [level.name for level in state.world.levels]
    return {
        "mode": "referee",
        "level": None if state.outcome else names[state.level],
        "figures": dict(state.figures),
        "patches": list(state.patches),
        "glitches": list(state.glitches),
        "plugged": dict(zip(names, state.plugged, strict=True)),
        "patched": [names[level] for level in sorted(state.patched)],
        "spent": [name for name in state.teams if name in state.spent],
        "outcome": state.outcome,
    }
