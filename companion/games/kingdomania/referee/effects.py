"""The effects of powers and items, which only their tiles spell out (ruling 5), and a grown-up's fixes."""

from companion.games.kingdomania.parts import PAIR, TOKENS
from companion.games.kingdomania.referee import actions, turns
from companion.games.kingdomania.referee.state import Boost, State
from companion.games.kingdomania.refusals import Why
from companion.kit import Move, Refusal, Step, Words, phrase


def effect(state: State, move: Move) -> Step[State]:
    if state.effect is None:
        raise Refusal(Why.NO_POWER_USED)
    what, words = move.words[0], move.words[1:]
    return _EFFECTS[what](state, words)


def _check_reach(state: State, *tiles: str) -> None:
    """An item works on its current level only."""
    world, item = state.world, state.effect
    if item in state.items and world.level_of[state.figures[item]] not in (world.level_of[tile] for tile in tiles):
        raise Refusal(Why.OFF_ITS_LEVEL, item=item)


def _placed(state: State, words: Words) -> State:
    world, dest = state.world, words[-1]
    if len(words) == 3 and words[0] in TOKENS:
        token, source, _ = words
        actions.check_token(state, token, source)
        if world.level_of[source] != world.level_of[dest]:
            raise Refusal(Why.TOKEN_LEAVES)
        return state.with_token(token, source, dest)
    if words[0] in state.locked:
        raise Refusal(Why.STILL_LOCKED, figure=words[0])
    return state.with_figure(words[0], dest)


def _place(state: State, words: Words) -> Step[State]:
    is_token = len(words) == 3
    if not is_token and state.world.figures[words[0]].is_item:
        actions.check_item(state, words[0])
    _check_reach(state, words[1] if is_token else state.figures[words[0]])
    piece = phrase(f"token.{words[0]}") if is_token else words[0]
    return Step(_placed(state, words)._replace(last_roll=None), (phrase("news.placed", piece=piece, tile=words[-1]),))


def _bonus(state: State, words: Words) -> Step[State]:
    count = int(words[0])
    if len(words) == 1:
        for_whom = [state.figures[name] for name in state.ready] or [state.world.nexuses[state.level]]
        _check_reach(state, *for_whom)
        is_local = state.effect in state.items and not state.item_bonuses_travel
        boost = Boost(count, state.world.level_of[state.figures[state.effect or ""]] if is_local else None)
        return Step(state._replace(boosts=(*state.boosts, boost)), (phrase("news.boost", count=count),))
    if state.last_roll is None or state.last_roll.move.verb not in actions.ACTS:
        raise Refusal(Why.NO_ROLL_TO_CHANGE)
    return _again(state, state.last_roll.move.words[-1], Boost(count))


def _reroll(state: State, words: Words) -> Step[State]:
    return _again(state, words[0])


def _again(state: State, face: str, *boosts: Boost) -> Step[State]:
    """Go back to before the last roll, but with the powers spent since then still spent."""
    if state.last_roll is None:
        raise Refusal(Why.NO_ROLL_TO_CHANGE)
    before, move = state.last_roll
    if state.effect in before.spent | before.locked:
        # The power that would change the roll is only there because of it.
        raise Refusal(Why.NO_ROLL_TO_CHANGE)
    is_try = move.verb in actions.ACTS
    _check_reach(state, before.figures[move.words[0]] if is_try else before.world.nexuses[before.level])
    before = before._replace(spent=before.spent | state.spent, away=state.away, boosts=before.boosts + boosts)
    if is_try:
        after, news = actions.act(before, Move(move.verb, (*move.words[:-1], face)))
    else:
        after, news = turns.roll(before, Move("roll", (face,)))
    # An item that works once is removed afterwards.
    return Step(after._replace(effect=state.effect), (phrase("news.again"), *news))


def _action(state: State, words: Words) -> Step[State]:
    (name,) = words
    actions.check_team(state, name)
    _check_reach(state, state.figures[name])
    state = state._replace(actions={**state.actions, name: state.actions[name] + 1}, last_roll=None)
    return Step(state, (phrase("news.extra-action", figure=name),))


def _recharge(state: State, words: Words) -> Step[State]:
    (name,) = words
    actions.check_character(state, name)
    _check_reach(state, state.figures[name])
    if name not in state.spent:
        raise Refusal(Why.POWER_READY, figure=name)
    return Step(state._replace(spent=state.spent - {name}, last_roll=None), (phrase("news.recharged", figure=name),))


def _remove(state: State, words: Words) -> Step[State]:
    (item,) = words
    actions.check_item(state, item)
    _check_reach(state, state.figures[item])
    figures = {name: tile for name, tile in state.figures.items() if name != item}
    state = state._replace(figures=figures, effect=None if item == state.effect else state.effect, last_roll=None)
    return Step(state, (phrase("news.removed", figure=item),))


_EFFECTS = {
    "place": _place,
    "bonus": _bonus,
    "reroll": _reroll,
    "action": _action,
    "recharge": _recharge,
    "remove": _remove,
}


def fix(state: State, move: Move) -> Step[State]:
    """The cardboard is right, so a fix needs no reason. It never ends the game: only a check does that."""
    what, name, *rest = move.words
    if what == "place":
        state = _placed(state, move.words[1:])
    elif what == "turn":
        state = state.with_turn(state.world.level_number(name))
    elif what == "power":
        actions.check_character(state, name)
        state = state._replace(spent=state.spent | {name} if rest == ["spent"] else state.spent - {name})
    elif what == "actions":
        actions.check_team(state, name)
        state = state._replace(actions={**state.actions, name: int(rest[0])}, acting=None)
    elif what == "free":
        if name not in state.locked:
            raise Refusal(Why.ALREADY_OPEN, figure=name)
        state = actions.freed(state, name)
    else:
        state = _fix_plugged(state, state.world.level_number(name), int(rest[0]))
    return Step(state._replace(last_roll=None), (phrase("news.fixed"),))


def _fix_plugged(state: State, level: int, count: int) -> State:
    """A Glitch plugs in from the Nexus, and comes loose onto it."""
    nexus, glitches = state.world.nexuses[level], list(state.glitches)
    if count >= PAIR:
        raise Refusal(Why.NO_SUCH_COUNT)
    if count < state.plugged[level]:
        glitches.append(nexus)
    elif count > state.plugged[level]:
        actions.check_token(state, "glitch", nexus)
        glitches.remove(nexus)
    return state.with_plugged(level, count)._replace(glitches=tuple(glitches))
