"""What the game does by itself: the Glitches' steps, and the check of the Nexus."""

from companion.games.kingdomania.parts import GLITCH, PAIR
from companion.games.kingdomania.referee.state import LastRoll, State
from companion.games.kingdomania.refusals import Why
from companion.games.kingdomania.stages import Stage
from companion.kit import Move, Phrase, Refusal, Step, phrase


def loose_glitches(state: State, level: int) -> tuple[str, ...]:
    """Those of the level that a roll can move."""
    world = state.world
    if level in state.patched:
        return ()
    return tuple(tile for tile in state.glitches if world.level_of[tile] == level and world.distance[tile])


def wake_glitches(state: State) -> Step[State]:
    others = tuple(
        level for level in range(len(state.plugged)) if level != state.level and loose_glitches(state, level)
    )
    state = state._replace(own_glitches=loose_glitches(state, state.level), other_levels=others)
    return Step(state, (phrase("news.glitch" if state.glitches_wait else "news.glitch-stuck"),))


def waiting_glitches(state: State) -> tuple[str, ...]:
    """The tiles that the next step may start from."""
    return tuple(dict.fromkeys(state.own_glitches or loose_glitches(state, state.other_levels[0])))


def remembering(state: State, move: Move) -> State:
    return state._replace(last_roll=LastRoll(state._replace(last_roll=None), move), effect=None)


def roll(state: State, move: Move) -> Step[State]:
    """`roll FACE`, or `safe` where nobody said which harmless face it was."""
    state = remembering(state, move)
    state, news = wake_glitches(state) if move.words == (GLITCH,) else Step(state, (phrase("news.safe"),))
    return _going_on(state.fired("roll"), news)


def glitch(state: State, move: Move) -> Step[State]:
    source, dest = move.words
    world, waiting = state.world, waiting_glitches(state)
    if source not in state.glitches:
        raise Refusal(Why.NO_TOKEN, token=phrase("kind.glitch"), tile=source)
    if source not in loose_glitches(state, world.level_of[source]):
        raise Refusal(Why.GLITCH_STAYS, tile=source)
    if source not in waiting:
        raise Refusal(Why.OTHER_GLITCH, tiles=waiting)
    if dest not in world.nearer[source]:
        raise Refusal(Why.NOT_NEARER, tile=source, tiles=world.nearer[source])
    if own := list(state.own_glitches):
        own.remove(source)
        state = state._replace(own_glitches=tuple(own))
    else:
        state = state._replace(other_levels=state.other_levels[1:])
    news = phrase("news.glitch-steps" if world.distance[dest] else "news.glitch-arrives", tile=source, to=dest)
    return _going_on(state.with_token(GLITCH, source, dest).fired("glitch"), (news,))


def _going_on(state: State, news: tuple[Phrase, ...]) -> Step[State]:
    if state.stage is not Stage.NEXUS:
        return Step(state, news)
    state, found = _check(state.with_turn((state.level + 1) % len(state.plugged)))
    return Step(state.fired("check"), (*news, *found))


def _check(state: State) -> Step[State]:
    level, news = state.level, []
    name, nexus = state.world.levels[level].spoken, state.world.nexuses[level]
    if level not in state.patched and state.home(level) == PAIR:
        state = state._replace(patched=state.patched | {level})
        if state.outcome:
            return Step(state, (phrase("news.won"),))
        news.append(phrase("news.patched", level=name, player=state.player))
    if rested := tuple(who for who in state.teams if who in state.spent and state.figures[who] == nexus):
        state = state._replace(spent=state.spent.difference(rested))
        news += [phrase("news.recharged", figure=who) for who in rested]
    if level not in state.patched and (count := state.glitches.count(nexus)):
        loose = tuple(tile for tile in state.glitches if tile != nexus)
        state = state.with_plugged(level, state.plugged[level] + count)._replace(glitches=loose)
        news.append(phrase("news.lost") if state.outcome else phrase("news.plugged", level=name))
    return Step(state, tuple(news))
