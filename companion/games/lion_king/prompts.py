"""Each prompt of The Lion King as the table gives it: its words, its lights and its hint."""

from itertools import takewhile

from companion.games.lion_king import lessons, standins
from companion.games.lion_king.board import At, Head, board_of
from companion.games.lion_king.notation import SPIN_MUFASA
from companion.games.lion_king.state import AFTER_A_SPIN, HITS_TO_FINISH, Claim, Phase, Stage
from companion.kit import Call, Phrase, Source, Spinning, phrase, turn_call

_SURE, _PROBABLE, _ONE_OF_TWO = 0.999, 0.6, 0.8


def call(at: At) -> Call:
    stage = at.head.state.stage
    if stage.asks == "holder":
        return _holder(at)
    return _played_try(at) if standins.plays_tries(at.setting, at.head) else _CALLS[stage](at)


def is_sure(at: At, head: Head) -> bool:
    """Whether every turn since Mufasa was last seen is known. A swap may hide in any that was not."""
    if at.has_lost_the_turn and head.state.phase is Phase.PATH:
        return False
    for ply in head.backwards():
        if ply.move.verb == "holder" or (ply.move == SPIN_MUFASA and ply.parent.state.phase is Phase.PATH):
            return ply.source is not Source.ASSUMED and (ply.move.verb == "holder" or at.following.is_sure_of_turn)
        if ply.source is Source.ASSUMED and ply.parent.state.phase is Phase.PATH:
            return False
    return True


def guess(at: At, head: Head | None = None, *, is_asking: bool = False) -> Phrase:
    """Mufasa's odds in a child's words. Before asking who has him, it is only ever a guess."""
    head = head or at.head
    state = head.state
    odds = sorted(zip(state.tracker.odds(), state.players, strict=True), key=lambda pair: -round(pair[0], 9))
    (best, player), (second, other) = odds[:2]
    if best >= _SURE and not is_asking and is_sure(at, head):
        return phrase("guess.sure", player=player)
    if best >= _PROBABLE:
        return phrase("guess.probably", player=player)
    if best + second >= _ONE_OF_TWO and len(odds) > 2:
        return phrase("guess.either", player=player, other=other)
    return phrase("guess.anyone")


def distance(at: At) -> tuple[Phrase, ...]:
    if at.head.state.stage is not Stage.POND_SPIN:
        return ()
    if at.setting.stands_in("dial"):
        tabs = standins.pond(at.head).tabs_to_mufasa(at.head.place.tabs)
    else:
        tabs = board_of(at.head).tabs_to_mufasa(at.head.place)
    return (phrase("dial.distance", count=tabs),) if tabs else ()


def _holder(at: At) -> Call:
    state = at.head.state
    is_start = state.stage is Stage.START_HOLDER
    is_astray = at.senses.is_dial_home is False and not at.setting.stands_in("dial")
    needs_frog = is_astray and state.stage in (Stage.START_HOLDER, Stage.POND_HOLDER)
    return Call(
        (*([phrase("dial.not-home")] if needs_frog else []), phrase("ask.holder")),
        lit=tuple(range(len(state.players))),
        lesson=() if is_start else (phrase("lesson.first"),),
        hint=() if is_start else (guess(at, is_asking=True),),
    )


def _spin(at: At, head: Head | None = None) -> Call:
    head = head or at.head
    state, how = head.state, standins.spinning(at.setting, head)
    is_on_path = state.phase is Phase.PATH
    key = f"ask.{'extra-turn' if is_on_path and state.claim is Claim.EXTRA else 'spin'}.{how}"
    call = turn_call(at, phrase(key, player=state.player), state.actor, how)
    if not is_on_path and how is Spinning.UNSENSED and at.following.called is None and not at.setting.is_face_told:
        call = call._replace(ask=(*call.ask, phrase("ask.window")))
    # The dial is still to be turned, so the distance would be from where it is not.
    is_turning = at.head.move.verb == "dial" and at.following.fresh and not at.setting.stands_in("dial")
    hint = () if is_turning and at.since_move == 0 else distance(at)
    if is_on_path:
        return call._replace(lesson=lessons.on_the_path(at), help=lessons.about_the_path(at))
    return call._replace(lesson=lessons.at_a_stop(at), hint=hint)


def _after_spin(at: At) -> Call:
    """The board could not say where the spin led. Silence means that nothing happened."""
    state = at.head.state
    next_turn = _spin(at, at.head.assume_while(lambda ply: ply.state.stage in AFTER_A_SPIN))
    ask = phrase(f"ask.{state.stage.asks}", player=state.player)
    lit = () if at.has_lost_the_turn else (state.actor,)
    return Call((ask,), lit, at.pictures, expects_spin=True, then=next_turn, help=next_turn.help or next_turn.lesson)


def _trade(at: At) -> Call:
    state = at.head.state
    partners = tuple(seat for seat in range(len(state.players)) if seat != state.actor)
    ask = phrase("ask.trade", player=state.player)
    if not at.following.is_sure_of_turn:
        ask, partners = phrase("unnamed.ask.trade"), tuple(range(len(state.players)))
    elif len(partners) == 1:
        ask = phrase("ask.trade-with", player=state.player, other=state.players[partners[0]])
    return Call((ask,), partners, at.pictures, (phrase("lesson.swap"),), expects_spin=True)


def _tries(at: At) -> Call:
    """The tries cannot be seen, so name the first player and after that only cheer."""
    state, asks = at.head.state, at.head.prompt.asks
    how, lesson = phrase(f"unnamed.ask.{asks}.first"), lessons.at_a_stop(at)
    if at.head.header.friend is not None:
        ask = phrase(f"ask.{asks}.alone", player=state.player)
    elif _is_first(at):
        ask = phrase(f"ask.{asks}.first", player=state.player)
    elif state.hits:
        ask = phrase(f"ask.{asks}.more", count=HITS_TO_FINISH - state.hits)
        lesson += () if _was_begun(at.head) else (how,)
    else:
        ask = how
    lit = (state.actor,) if at.following.is_sure_of_turn else ()
    all_done = (phrase("lesson.all-done"),) * (state.hits == HITS_TO_FINISH - 1)
    return Call((ask,), lit, at.pictures, lesson, reminds=False, expects_spin=True, help=(*all_done, *lesson))


def _was_begun(head: Head) -> bool:
    """Whether somebody said who goes first here, and so heard how to play."""
    here = takewhile(lambda ply: ply.state.phase is head.state.phase, head.backwards())
    return any(ply.move.verb == "holder" and ply.source is not Source.ASSUMED for ply in here)


def _is_first(at: At) -> bool:
    is_news = at.following.is_taken or at.following.last is None
    return at.head.move.verb in ("holder", "fix") and at.head.source is not Source.ASSUMED and is_news


def _launch(at: At) -> Call:
    state, boulder = at.head.state, phrase("ask.launch.boulder")
    live, lesson = ("c",) * (state.boulders > 1), lessons.at_a_stop(at)
    call = Call((phrase("ask.launch.more"),), state.present, live, lesson, reminds=False)
    if at.head.header.friend is not None:
        is_fresh = at.head.parent.prompt.actor != state.actor and at.following.is_sure_of("shields")
        ask = (phrase("ask.launch.alone", player=state.player, count=state.shots),) if is_fresh else ()
        return call._replace(ask=(*ask, *call.ask), lit=(state.actor,), lesson=(*lesson, boulder))
    if not _is_first(at):
        rules = (*lesson, phrase("ask.launch.uncounted"), boulder)
        return call._replace(lesson=lesson if _was_begun(at.head) else rules, help=rules)
    shots = tuple(
        phrase("ask.launch.shots", player=state.players[seat], count=state.shots_for(seat)) for seat in state.present
    )
    rule = "ask.launch.spent" if state.spends_shields else "ask.launch.each-turn"
    counted = phrase(rule, shots=shots) if at.following.is_sure_of("shields") else phrase("ask.launch.uncounted")
    return call._replace(ask=(counted, phrase("ask.launch.first", player=state.player), boulder), lit=(state.actor,))


def _played_try(at: At) -> Call:
    """A stand-in sees every try, so it calls each player by name."""
    state = at.head.state
    ask = phrase(f"ask.{state.stage.asks}.stand-in", player=state.player, count=state.shots)
    runner = None if at.head.is_friends_turn else standins.runner(at, state)
    return Call((ask,), (state.actor,), lesson=lessons.at_a_stop(at), runner=runner)


def _ending(at: At) -> Call:
    state = at.head.state
    thanks = phrase("ending.thanks", players=tuple(name for name in state.players if name != state.player))
    return Call((phrase("ending.winner", player=state.player), thanks), (state.actor,), reminds=False)


_CALLS = {
    Stage.PATH_SPIN: _spin,
    Stage.POND_SPIN: _spin,
    Stage.PATH_LANDED: _after_spin,
    Stage.POND_DIAL: _after_spin,
    Stage.PATH_TRADE: _trade,
    Stage.GRAVEYARD_SKULL: _tries,
    Stage.JUNGLE_BUG: _tries,
    Stage.BATTLE_LAUNCH: _launch,
    Stage.OVER: _ending,
}
