"""The referee's rules: how each move is spelled, and which part of them takes it."""

from companion.games.kingdomania.parts import NUMBERS, TOKENS, read_face
from companion.games.kingdomania.referee import actions, effects, turns
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.referee.world import World
from companion.games.kingdomania.refusals import Why
from companion.kit import Move, Reason, Refusal, Step, Words

SAFE = Move("safe")
_TOKEN = "|".join(TOKENS)
_SHAPES = (
    "move NAME TILE",
    "unlock NAME FACE",
    f"push NAME {_TOKEN} TILE FACE",
    "throw NAME ITEM TILE",
    "power NAME",
    "power NAME action",
    "roll FACE",
    "glitch FROM TO",
    "safe",
    "use ITEM",
    "effect place NAME TILE",
    f"effect place {_TOKEN} FROM TO",
    "effect bonus N",
    "effect bonus N last",
    "effect reroll FACE",
    "effect action NAME",
    "effect recharge NAME",
    "effect remove ITEM",
    "fix place NAME TILE",
    f"fix place {_TOKEN} FROM TO",
    "fix turn LEVEL",
    "fix power NAME ready|spent",
    "fix actions NAME 0|1|2",
    "fix free NAME",
    "fix plugged LEVEL 0|1",
)
SHAPES = {
    verb: [shape.split() for shape in _SHAPES if shape.split()[0] == verb]
    for verb in dict.fromkeys(shape.split()[0] for shape in _SHAPES)
}
"""Each verb's forms. A word in capitals stands for a name or a face."""
_MOVES = dict.fromkeys(actions.ACTS, actions.act) | {
    "roll": turns.roll,
    "safe": turns.roll,
    "glitch": turns.glitch,
    "effect": effects.effect,
    "fix": effects.fix,
}


def read_move(world: World, words: Words) -> Move:
    verb = words[0].casefold()
    if verb not in SHAPES:
        raise Refusal(Reason.UNKNOWN_MOVE)
    for shape in SHAPES[verb]:
        if len(shape) == len(words) and all(map(_fits, shape, words)):
            return Move(verb, tuple(_spell(world, slot, word) for slot, word in zip(shape[1:], words[1:], strict=True)))
    raise Refusal(Why.LINE_SHAPE, shape="` or `".join(" ".join(shape) for shape in SHAPES[verb]))


def _fits(slot: str, word: str) -> bool:
    if slot == "N":
        return word in NUMBERS[1:]
    return slot.isupper() or word.casefold() in slot.split("|")


def _spell(world: World, slot: str, word: str) -> str:
    if slot in ("NAME", "ITEM"):
        return world.find_figure(word)
    if slot in ("TILE", "FROM", "TO"):
        return world.find_tile(word)
    if slot == "LEVEL":
        return world.find_level(word)
    return read_face(word) if slot == "FACE" else word.casefold()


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
