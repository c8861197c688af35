"""A good next action. Each job on the table is weighed against the actions that it would take to get done."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from companion.games.kingdomania.parts import GLITCH, PAIR, PATCH, succeeds
from companion.games.kingdomania.referee import options
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.referee.world import MOVE_STEPS
from companion.kit import Move

# Worths are in pushes of a Patch. benchmarks/hints.py measures what a change to them does.
_LAST_PUSH = 6.0
_FRIEND_PER_PUSH_LEFT = 0.7
_GUARD = (12.0, 6.0, 2.0)
"""Of pushing back a level's last hope, by how far from the Nexus that Glitch is."""
_UNPLUG = 1.0
_ELSEWHERE = 0.8


class Aim(StrEnum):
    PATCH = "patch"
    GLITCH = "glitch"
    FRIEND = "friend"
    RECHARGE = "recharge"
    FINISH = "finish"
    STEP = "step"


class Hint(NamedTuple):
    plan: Move
    """Without its face, if it needs a roll."""
    aim: Aim
    goal: str | None = None
    """The tile that a move is heading for."""


class _Job(NamedTuple):
    tile: str
    worth: float
    aim: Aim
    dests: tuple[str, ...] = ()


def best(state: State, die: Sequence[str]) -> Hint:
    if state.glitches_wait:
        return Hint(min(options.glitch_steps(state), key=lambda step: _harm(state, step)), Aim.STEP)
    jobs = [job for level in range(len(state.plugged)) if level not in state.patched for job in _jobs(state, level)]
    for name in state.ready:
        if hint := _best_for(state, name, jobs, die) or _rest(state, name):
            return hint
    return Hint(options.ROLL, Aim.FINISH)


def _harm(state: State, step: Move) -> tuple[int, int]:
    """It takes both Glitches to lose, so hold the farther one back, and send a Glitch towards a character."""
    source, dest = step.words
    walk = state.world.walk(dest, state.locked)
    return state.world.distance[source], min(walk.get(state.figures[name], len(walk)) for name in state.teams)


def _jobs(state: State, level: int) -> Iterator[_Job]:
    world = state.world
    distance, share = world.distance, 1.0 if level == state.level else _ELSEWHERE
    patches = [tile for tile in state.patches if world.level_of[tile] == level and distance[tile]]
    pushes_left = sum(distance[tile] for tile in patches)
    if not patches:
        return
    for tile in patches:
        yield _Job(tile, share * (_LAST_PUSH if pushes_left == 1 else 1.0), Aim.PATCH, world.nearer[tile])
    glitches = [tile for tile in state.glitches if world.level_of[tile] == level]
    margin = max(distance[tile] for tile in glitches)
    for tile in glitches:
        farther = tuple(other for other in world.links[tile] if distance[other] > distance[tile])
        if farther and distance[tile] == margin < len(_GUARD):
            yield _Job(tile, share * _GUARD[margin], Aim.GLITCH, farther)
        elif distance[tile] == 0 and len(glitches) == PAIR:
            yield _Job(tile, share * _UNPLUG, Aim.GLITCH, farther)
    prisoner = world.levels[level].locked
    if prisoner.name in state.locked and not prisoner.is_item:
        yield _Job(state.figures[prisoner.name], share * _FRIEND_PER_PUSH_LEFT * pushes_left, Aim.FRIEND)


def _chance(state: State, name: str, tile: str, die: Sequence[str]) -> float:
    needs = state.with_figure(name, tile).needs(name)
    return sum(succeeds(face, needs) for face in die) / len(die)


def _best_for(state: State, name: str, jobs: Sequence[_Job], die: Sequence[str]) -> Hint | None:
    here = state.figures[name]
    walk = state.world.walk(here, state.locked)
    scored = [
        (job.worth / (ceil(walk[job.tile] / MOVE_STEPS) + 1 / chance), job)
        for job in jobs
        if job.tile in walk and (chance := _chance(state, name, job.tile, die))
    ]
    if not scored:
        return None
    _, job = max(scored, key=lambda pair: pair[0])
    if job.tile != here:
        return Hint(_towards(state, name, job.tile), job.aim, job.tile)
    if job.aim is Aim.FRIEND:
        return Hint(Move("unlock", (name,)), job.aim)
    dest = max(job.dests, key=lambda tile: _chance(state, name, tile, die))
    return Hint(Move("push", (name, PATCH if job.aim is Aim.PATCH else GLITCH, dest)), job.aim)


def _rest(state: State, name: str) -> Hint | None:
    """With nothing better to do, a character whose power is spent heads for its Nexus."""
    here, nexus = state.figures[name], state.world.nexuses[state.level]
    if name in state.spent and here != nexus and nexus in state.world.walk(here, state.locked):
        return Hint(_towards(state, name, nexus), Aim.RECHARGE, nexus)
    return None


def _towards(state: State, name: str, goal: str) -> Move:
    steps = state.world.walk(goal, state.locked)
    return Move("move", (name, min(state.world.reach(state.figures[name], state.locked), key=steps.__getitem__)))
