"""What may be done now."""

from collections.abc import Iterator

from companion.games.kingdomania.parts import GLITCH, NUMBERS, SUCCESS, TOKENS
from companion.games.kingdomania.referee import turns
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import Stage
from companion.kit import Move, Prompt

ROLL = Move("roll")
ROLLED = ("unlock", "push", "roll")
"""The moves that end in a face. Without it they are plans."""
_SOME_FACES = (NUMBERS[0], SUCCESS, GLITCH)


def with_face(plan: Move, face: str) -> Move:
    return Move(plan.verb, (*plan.words, face))


def plans_of(state: State, name: str) -> Iterator[Move]:
    """The actions open to a character that has one left, but for its power."""
    world, here = state.world, state.figures[name]
    if world.level_of[here] not in state.patched:
        for token in TOKENS:
            if here in state.tokens(token):
                yield from (Move("push", (name, token, tile)) for tile in world.links[here])
    if world.locks.get(here) in state.locked:
        yield Move("unlock", (name,))
    yield from (Move("move", (name, tile)) for tile in world.reach(here, state.locked))
    for item in state.items:
        if state.figures[item] == here:
            warps = (tile for tile in world.open_warps(state.locked) if world.level_of[tile] != world.level_of[here])
            yield from (Move("throw", (name, item, tile)) for tile in warps)


def plans(state: State) -> list[Move]:
    if state.stage is Stage.ACTION:
        return [*(plan for name in state.ready for plan in plans_of(state, name)), ROLL]
    return list(glitch_steps(state)) if state.glitches_wait else []


def glitch_steps(state: State) -> Iterator[Move]:
    """A Glitch with one way to go comes first."""
    nearer = state.world.nearer
    for source in sorted(turns.waiting_glitches(state), key=lambda tile: len(nearer[tile]) > 1):
        yield from (Move("glitch", (source, dest)) for dest in nearer[source])


def prompt_of(state: State) -> Prompt:
    if state.stage is Stage.OVER:
        return Prompt(None)
    if state.glitches_wait:
        steps = tuple(glitch_steps(state))
        # The order of a level's own two Glitches changes nothing, so it is no real choice.
        is_forced = len(state.world.nearer[steps[0].words[0]]) == 1 if state.own_glitches else len(steps) == 1
        return Prompt(state.stage.asks, state.actor, steps, is_forced=is_forced)
    options: list[Move] = []
    for plan in plans(state):
        if plan.verb in ROLLED:
            options += [with_face(plan, face) for face in _SOME_FACES]
        else:
            options.append(plan)
    for name in state.charged:
        options.append(Move("power", (name,)))
        if state.actions.get(name):
            options.append(Move("power", (name, "action")))
    return Prompt(state.stage.asks, state.actor, tuple(options))
