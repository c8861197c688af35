"""What a character may do, and why it may not."""

from companion.games.kingdomania.parts import GLITCH, PATCH, SUCCESS, succeeds
from companion.games.kingdomania.referee import turns
from companion.games.kingdomania.referee.state import ACTIONS, State
from companion.games.kingdomania.refusals import Why
from companion.kit import Move, Phrase, Refusal, Step, phrase


def check_character(state: State, name: str) -> None:
    if state.world.figures[name].is_item:
        raise Refusal(Why.NOT_A_CHARACTER, figure=name)
    if name in state.locked:
        raise Refusal(Why.STILL_LOCKED, figure=name)


def check_item(state: State, name: str) -> None:
    if not state.world.figures[name].is_item:
        raise Refusal(Why.NOT_AN_ITEM, figure=name)
    if name in state.locked:
        raise Refusal(Why.STILL_LOCKED, figure=name)
    if name not in state.figures:
        raise Refusal(Why.ITEM_REMOVED, figure=name)


def check_team(state: State, name: str) -> None:
    check_character(state, name)
    if state.teams[name] != state.level:
        raise Refusal(Why.OTHER_TEAM, figure=name, level=state.world.levels[state.teams[name]].spoken)


def check_token(state: State, token: str, tile: str) -> None:
    """That there is one there, and that it may be shifted."""
    level = state.world.level_of[tile]
    if tile not in state.tokens(token):
        is_plugged = token == GLITCH and tile in state.world.nexuses and state.plugged[level]
        raise Refusal(Why.PLUGGED_IN if is_plugged else Why.NO_TOKEN, token=phrase(f"kind.{token}"), tile=tile)
    if level in state.patched:
        raise Refusal(Why.LEVEL_PATCHED, level=state.world.levels[level].spoken)


def freed(state: State, name: str) -> State:
    state = state._replace(locked=state.locked - {name})
    if state.world.figures[name].is_item:
        return state
    return state._replace(teams={**state.teams, name: state.level}, actions={**state.actions, name: ACTIONS})


def _spend_action(state: State, name: str) -> State:
    check_team(state, name)
    if not state.actions[name]:
        raise Refusal(Why.NO_ACTIONS, figure=name)
    done = {state.acting: 0} if state.acting else {}
    return state._replace(actions={**state.actions, **done, name: state.actions[name] - 1}, acting=name, effect=None)


def walk(state: State, move: Move) -> Step[State]:
    name, dest = move.words
    state = _spend_action(state, name)
    world, here = state.world, state.figures[name]
    if dest == here:
        raise Refusal(Why.ALREADY_THERE, figure=name, tile=dest)
    if dest not in world.reach(here, state.locked):
        is_locked_out = dest in world.reach(here, frozenset())
        raise Refusal(Why.WARP_LOCKED if is_locked_out else Why.TOO_FAR, figure=name, tile=dest)
    key = "news.moved" if world.level_of[here] == world.level_of[dest] else "news.warped"
    return Step(state.with_figure(name, dest)._replace(last_roll=None), (phrase(key, figure=name, tile=dest),))


def unlock(state: State, move: Move) -> Step[State]:
    name, face = move.words
    state = _spend_action(turns.remembering(state, move), name)
    prisoner = state.world.locks.get(state.figures[name])
    if prisoner is None:
        raise Refusal(Why.NO_LOCK_HERE, figure=name)
    if prisoner not in state.locked:
        raise Refusal(Why.ALREADY_OPEN, figure=prisoner)
    key = "news.freed-item" if state.world.figures[prisoner].is_item else "news.freed"
    return _try(state, name, face, freed(state, prisoner), phrase(key, figure=prisoner, player=state.player))


def push(state: State, move: Move) -> Step[State]:
    name, token, dest, face = move.words
    state = _spend_action(turns.remembering(state, move), name)
    world, here = state.world, state.figures[name]
    check_token(state, token, here)
    if dest not in world.links[here]:
        is_warp = here != dest and world.tiles[here].has_warp and world.tiles[dest].has_warp
        raise Refusal(Why.PUSH_THROUGH_WARP if is_warp else Why.NOT_LINKED, tile=here, to=dest)
    key = "news.patch-home" if token == PATCH and dest in world.nexuses else f"news.pushed-{token}"
    return _try(state, name, face, state.with_token(token, here, dest), phrase(key, tile=dest, player=state.player))


def _try(state: State, name: str, face: str, done: State, cheer: Phrase) -> Step[State]:
    needs = state.needs(name)
    unused = tuple(boost for boost in state.boosts if boost not in state.boosts_for(name))
    if face == GLITCH:
        return turns.wake_glitches(state._replace(boosts=unused))
    if not succeeds(face, needs):
        return Step(state._replace(boosts=unused), (phrase("news.missed", figure=name, needs=needs),))
    number = state.world.tiles[state.figures[name]].number
    is_thanks_to_bonus = face != SUCCESS and int(face) < number
    sums = (phrase("news.bonus-helped", figure=name),) if is_thanks_to_bonus else ()
    return Step(done._replace(boosts=unused), (*sums, cheer))


def throw(state: State, move: Move) -> Step[State]:
    name, item, dest = move.words
    state = _spend_action(state, name)
    world, here = state.world, state.figures[name]
    check_item(state, item)
    if state.figures[item] != here:
        raise Refusal(Why.ITEM_ELSEWHERE, figure=name, item=item, tile=state.figures[item])
    if world.level_of[dest] == world.level_of[here]:
        raise Refusal(Why.SAME_LEVEL, item=item)
    if dest not in world.open_warps(state.locked):
        raise Refusal(Why.WARP_LOCKED if world.tiles[dest].has_warp else Why.NO_WARP, tile=dest)
    return Step(state.with_figure(item, dest)._replace(last_roll=None), (phrase("news.thrown", item=item, tile=dest),))


def power(state: State, move: Move) -> Step[State]:
    name, *is_action = move.words
    check_character(state, name)
    if name in state.spent:
        raise Refusal(Why.POWER_SPENT, figure=name)
    if is_action:
        state = _spend_action(state, name)._replace(last_roll=None)
    return Step(state._replace(spent=state.spent | {name}, effect=name), (phrase("news.power", figure=name),))


def use(state: State, move: Move) -> Step[State]:
    (item,) = move.words
    check_item(state, item)
    return Step(state._replace(effect=item), (phrase("news.used", figure=item),))


ACTS = {"move": walk, "unlock": unlock, "push": push, "throw": throw, "power": power, "use": use}


def act(state: State, move: Move) -> Step[State]:
    state, news = ACTS[move.verb](state, move)
    return Step(state.fired("act"), news)
