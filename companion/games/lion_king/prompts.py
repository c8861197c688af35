"""Each prompt of The Lion King as the table gives it: its words, its lights and its hint."""

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import PICTURES, Spinning
from companion.engine.cues import Call
from companion.engine.moves import Source
from companion.games.lion_king import catchup, standins
from companion.games.lion_king.board import At, Head, board_of
from companion.games.lion_king.notation import SPIN_MUFASA
from companion.games.lion_king.state import HITS_TO_FINISH, Claim, Phase, Stage

_SURE, _PROBABLE, _ONE_OF_TWO = 0.999, 0.6, 0.8
_TIPS = tuple(map(phrase, ("tip.undo", "tip.menu")))


def call(at: At) -> Call:
    stage = at.head.state.stage
    if stage.asks == "holder":
        return _holder(at)
    return _played_try(at) if standins.plays_tries(at) else _CALLS[stage](at)


def is_sure(at: At, head: Head) -> bool:
    """Whether every turn since Mufasa was last seen is known. A swap may hide in any that was not."""
    if at.has_lost_the_turn and head.state.phase is Phase.PATH:
        return False
    for ply in head.backwards():
        if ply.move.verb == "holder" or (ply.move == SPIN_MUFASA and ply.parent.state.phase is Phase.PATH):
            return True
        if ply.source is Source.ASSUMED and ply.parent.state.phase is Phase.PATH:
            return False
    return True


def guess(at: At, head: Head | None = None) -> Phrase:
    """Mufasa's odds in a child's words."""
    head = head or at.head
    state = head.state
    odds = sorted(zip(state.tracker.odds(), state.players, strict=True), key=lambda pair: -round(pair[0], 9))
    (best, player), (second, other) = odds[:2]
    if best >= _SURE and is_sure(at, head):
        return phrase("guess.sure", player=player)
    if best >= _PROBABLE:
        return phrase("guess.probably", player=player)
    if best + second >= _ONE_OF_TWO and len(odds) > 2:
        return phrase("guess.either", player=player, other=other)
    return phrase("guess.anyone")


def distance(at: At) -> tuple[Phrase, ...]:
    if at.head.state.stage is not Stage.POND_SPIN:
        return ()
    if at.senses.stands_in("dial"):
        tabs = standins.pond(at.head).tabs_to_mufasa(at.head.place.tabs)
    else:
        tabs = board_of(at.head).tabs_to_mufasa(at.head.place)
    return (phrase("dial.distance", count=tabs),) if tabs else ()


def _holder(at: At) -> Call:
    state = at.head.state
    is_start = state.stage is Stage.START_HOLDER
    is_astray = at.senses.is_dial_home is False and not at.senses.stands_in("dial")
    needs_frog = is_astray and state.stage in (Stage.START_HOLDER, Stage.POND_HOLDER)
    return Call(
        (*([phrase("dial.not-home")] if needs_frog else []), phrase("ask.holder")),
        lit=tuple(range(len(state.players))),
        hint=() if is_start else (guess(at),),
    )


def _how_to_play(at: At) -> tuple[Phrase, ...]:
    """A challenge is explained as it begins."""
    stop = at.head.state.phase
    is_played = at.senses.stands_in(standins.STOP_PIECES[stop])
    return (phrase(f"lesson.{stop}{'-stand-in' if is_played else ''}"),)


def _path_lessons(at: At, how: str) -> tuple[Phrase, ...]:
    turn = () if how == "unsensed" or at.senses.way.is_tapped else (phrase("tip.turn"),)
    extra = phrase("lesson.extra-stand-in" if how == "stand-in" else "lesson.extra")
    return (phrase(f"lesson.path.{how}"), phrase("lesson.friends"), extra, phrase("lesson.goal"), *_TIPS, *turn)


def _spin(at: At, head: Head | None = None) -> Call:
    head = head or at.head
    state, spinning = head.state, standins.spinning(at)
    is_on_path = state.phase is Phase.PATH
    how = spinning.name.lower().replace("_", "-")
    key = f"ask.{'extra-turn' if is_on_path and state.claim is Claim.EXTRA else 'spin'}.{how}"
    is_seen = spinning is not Spinning.UNSENSED
    if not is_on_path and not is_seen:
        key = "ask.spin.unsensed-pond"
    elif not is_seen and at.has_lost_the_turn and not at.senses.way.is_tapped:
        key = "ask.carry-on"
    return Call(
        (phrase(key, player=state.player),),
        lit=() if key == "ask.carry-on" and at.evidence.is_answering else (state.actor,),
        live=PICTURES if is_on_path else () if at.senses.stands_in("dial") else ("a", "c"),
        lesson=_path_lessons(at, how) if is_on_path else _how_to_play(at),
        hint=distance(at),
        reminds=is_seen,
        expects_spin=True,
    )


def _after_spin(at: At) -> Call:
    """The board could not say where the spin led. Silence means that nothing happened."""
    state = at.head.state
    next_turn = _spin(at, catchup.finish_turn(at.head))
    ask = phrase(f"ask.{state.stage.asks}", player=state.player)
    return Call((ask,), (state.actor,), next_turn.live, expects_spin=True, then=next_turn)


def _trade(at: At) -> Call:
    state = at.head.state
    partners = tuple(seat for seat in range(len(state.players)) if seat != state.actor)
    ask = phrase("ask.trade", player=state.player)
    if len(partners) == 1:
        ask = phrase("ask.trade-with", player=state.player, other=state.players[partners[0]])
    return Call((ask,), partners, PICTURES, (phrase("lesson.swap"),), expects_spin=True)


def _tries(at: At) -> Call:
    """The tries cannot be seen, so name the first player and after that only cheer."""
    state = at.head.state
    if at.head.move.verb in ("holder", "fix"):
        ask = phrase(f"ask.{state.stage.asks}.first", player=state.player)
    else:
        ask = phrase(f"ask.{state.stage.asks}.more", count=HITS_TO_FINISH - state.hits)
    return Call((ask,), (state.actor,), ("c",), _how_to_play(at), reminds=False, expects_spin=True)


def _launch(at: At) -> Call:
    state = at.head.state
    live = ("a",) if state.boulders > 1 else ()
    if at.head.move.verb not in ("holder", "fix"):
        return Call((phrase("ask.launch.more"),), state.present, live, reminds=False)
    shots = tuple(
        phrase("ask.launch.shots", player=state.players[seat], count=state.shots_for(seat)) for seat in state.present
    )
    rule = "ask.launch.spent" if state.spends_shields else "ask.launch.each-turn"
    ask = (phrase(rule, shots=shots), phrase("ask.launch.first", player=state.player), phrase("ask.launch.boulder"))
    return Call(ask, (state.actor,), live, _how_to_play(at), reminds=False)


def _played_try(at: At) -> Call:
    """A stand-in sees every try, so it calls each player by name."""
    state = at.head.state
    ask = phrase(f"ask.{state.stage.asks}.stand-in", player=state.player, count=state.shots)
    return Call((ask,), (state.actor,), lesson=_how_to_play(at), runner=standins.runner(at))


def _ending(at: At) -> Call:
    state = at.head.state
    others = [seat for seat in range(len(state.players)) if seat != state.actor]
    kind_words = tuple(
        phrase("ending.shields", player=state.players[seat], count=state.shields[seat])
        if state.shields[seat]
        else phrase("ending.helper", player=state.players[seat])
        for seat in others
    )
    return Call((phrase("ending.winner", player=state.player), *kind_words), (state.actor,), reminds=False)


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
