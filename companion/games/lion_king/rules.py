"""The rules of The Lion King. The machine says which stage follows a move; this says what the move does."""

from enum import StrEnum
from types import MappingProxyType

from companion.games.lion_king import notation
from companion.games.lion_king.state import AFTER_A_SPIN, MACHINE, Claim, LastTurn, Phase, Stage, State
from companion.games.lion_king.tracker import MufasaSpin, Swap, Tracker, Trade
from companion.kit import Header, Move, Phrase, Prompt, Reason, Refusal, Rules, Step, Words, phrase


class Why(StrEnum):
    NO_MORE_CHALLENGES = "no-more-challenges"
    BATTLE_TOO_SOON = "battle-too-soon"
    TOO_FEW_DECOYS = "too-few-decoys"
    TRADE_WITH_SELF = "trade-with-self"
    CANNOT_CLAIM = "cannot-claim"


_FAILED_GUARDS = {
    "landed challenge": Why.NO_MORE_CHALLENGES,
    "landed battle": Why.BATTLE_TOO_SOON,
    "launch boulder": Why.TOO_FEW_DECOYS,
    "launch boulders": Why.TOO_FEW_DECOYS,
}


class LionKingRules(Rules[State]):
    name = "lion-king"
    house_rules = MappingProxyType({"resume": ("winner", "lander"), "shields": ("kept", "spent")})
    machine = MACHINE

    def start(self, header: Header) -> State:
        return State(
            header.players,
            resumes_after_lander=header.rules.get("resume") == "lander",
            spends_shields=header.rules.get("shields") == "spent",
            tracker=Tracker.fair(len(header.players)),
            shields=(0,) * len(header.players),
            extra_shots=(0,) * len(header.players),
        )

    def prompt(self, state: State) -> Prompt:
        return notation.prompt_of(state)

    def read(self, state: State, words: Words) -> Move:
        return notation.read_move(state, words)

    def play(self, state: State, move: Move) -> Step[State]:
        # These are allowed at every stage and change none, so the machine has no transitions for them.
        if move.verb == "fix" and move.words[0] in notation.PLAYER_FIXES:
            return _fix_player(state, move)
        trigger = _trigger(move)
        stage = MACHINE.fire(state.stage, trigger, state)
        if stage is None:
            raise Refusal(_FAILED_GUARDS[trigger] if MACHINE.knows(state.stage, trigger) else Reason.NOT_NOW)
        return _EFFECTS[move.verb](state._replace(stage=stage), move, state.phase)

    def is_over(self, state: State) -> bool:
        return state.stage is Stage.OVER

    def away(self, state: State) -> frozenset[int]:
        return state.away

    def with_away(self, state: State, away: frozenset[int]) -> Step[State]:
        """A turn that is under way is finished, but earns no extra one."""
        state = state._replace(away=away)
        if state.last_turn and state.last_turn.seat in away:
            state = state._replace(last_turn=None)
        if state.actor not in away:
            return Step(state)
        return Step(
            state._replace(claim=Claim.EXTRA) if state.stage in AFTER_A_SPIN else _give_turn(state, state.actor)
        )

    def facts(self, state: State) -> dict[str, object]:
        return {
            "phase": state.phase.value,
            "mufasa": dict(zip(state.players, state.tracker.odds(), strict=True)),
            "shields": dict(zip(state.players, state.shields, strict=True)),
            "boulders": state.boulders,
            "shots": state.shots if state.stage is Stage.BATTLE_LAUNCH else None,
            "winner": state.player if state.stage is Stage.OVER else None,
            "challenges_won": state.challenges_won,
            "hits": state.hits,
            "extra_shots": dict(zip(state.players, state.extra_shots, strict=True)),
        }


def _trigger(move: Move) -> str:
    if move.verb in ("holder", "trade", "extra"):
        return move.verb
    return f"{move.verb} {'number' if move.words[0] in notation.NUMBERS else move.words[0]}"


def _step(state: State, *news: Phrase) -> Step[State]:
    return Step(state, news)


def _give_turn(state: State, seat: int) -> State:
    state = state._replace(actor=state.taker_of(seat), claim=Claim.OPEN, last_turn=None)
    return state._replace(shots=state.shots_for(state.actor)) if state.phase is Phase.BATTLE else state


def _end_path_turn(state: State, swap: Swap | None = None) -> State:
    tracker = state.tracker.after(swap)
    if state.claim is Claim.CLAIMED:
        return state._replace(tracker=tracker, claim=Claim.EXTRA)
    # Children claim late, so the claim stays open until the next player moves.
    last_turn = LastTurn(state.actor, state.tracker, swap) if state.claim is Claim.OPEN else None
    return state._replace(tracker=tracker, actor=state.left_of(state.actor), claim=Claim.OPEN, last_turn=last_turn)


def _holder(state: State, move: Move, was: Phase) -> Step[State]:
    seat = state.players.index(move.words[0])
    state = _give_turn(state._replace(tracker=state.tracker.held_by(seat)), seat)
    return _step(state, phrase("news.holder", player=state.players[seat]))


def _spin(state: State, move: Move, was: Phase) -> Step[State]:
    state = state._replace(last_turn=None)
    if count := notation.count_of(move):
        return _step(state, phrase(f"news.spun-on-{was}", player=state.player, count=count))
    if move == notation.SPIN_NUMBER:
        return _step(state)
    if move != notation.SPIN_MUFASA:
        return _step(state, phrase("news.line"))
    if was is Phase.POND:
        return _step(state, phrase("news.mufasa-at-pond"))
    key = "news.mufasa-stays" if state.tracker.odds()[state.actor] == 1 else "news.mufasa"
    return _step(_end_path_turn(state, MufasaSpin(state.actor)), phrase(key, player=state.player))


def _landed(state: State, move: Move, was: Phase) -> Step[State]:
    if move == notation.LANDED_BLANK:
        return _step(_end_path_turn(state))
    if move == notation.LANDED_NALA:
        return _step(state, phrase("news.nala", player=state.player))
    return _step(state._replace(lander=state.actor), phrase(f"news.reached-{state.phase}", player=state.player))


def _trade(state: State, move: Move, was: Phase) -> Step[State]:
    (name,) = move.words
    if name == state.player:
        raise Refusal(Why.TRADE_WITH_SELF)
    seats = enumerate(state.players)
    partners = tuple(seat for seat, player in seats if name in (player, notation.SOMEONE) and seat != state.actor)
    news = () if name == notation.SOMEONE else (phrase("news.trade", player=state.player, other=name),)
    return Step(_end_path_turn(state, Trade(state.actor, partners)), news)


def _extra(state: State, move: Move, was: Phase) -> Step[State]:
    seat = state.players.index(move.words[0])
    if seat not in state.claimants():
        raise Refusal(Why.CANNOT_CLAIM, player=move.words[0])
    if seat == state.actor:
        tracker, claim = state.tracker.claimed_by(seat), Claim.CLAIMED
    else:
        assert state.last_turn is not None
        # The claim is about the hand that the turn started with.
        tracker, claim = state.last_turn.tracker.claimed_by(seat).after(state.last_turn.swap), Claim.EXTRA
    state = state._replace(tracker=tracker, actor=seat, claim=claim, last_turn=None)
    return _step(state, phrase("news.extra", player=state.player))


def _attempt(state: State, move: Move, was: Phase) -> Step[State]:
    """A try at any of the three challenges."""
    seat = state.actor
    if move.words[0] in ("miss", "other"):
        return _step(_give_turn(state, state.left_of(seat)))
    won = phrase(f"news.shield-in-{was}", player=state.player)
    state = state._replace(shields=_with(state.shields, seat, state.shields[seat] + 1), hits=state.hits + 1)
    if state.phase is was:
        return _step(_give_turn(state, state.left_of(seat)), won)
    state = state._replace(hits=0, challenges_won=state.challenges_won + 1)
    state = _give_turn(state, state.left_of(state.lander if state.resumes_after_lander else seat))
    return _step(state, won, phrase(f"news.finished-{was}"))


def _launch(state: State, move: Move, was: Phase) -> Step[State]:
    if move == notation.LAUNCH_SCAR:
        return _step(state, phrase("news.scar", player=state.player))
    fallen = ("miss", "boulder", "boulders").index(move.words[0])
    state = state._replace(
        boulders=state.boulders - fallen, shots=state.shots - 1, have_shot=state.have_shot | {state.actor}
    )
    news = (phrase("news.decoy", count=state.boulders),) if fallen else ()
    return Step(state if state.shots else _give_turn(state, state.left_of(state.actor)), news)


def _fix(state: State, move: Move, was: Phase) -> Step[State]:
    what, value = move.words
    if what == "turn":
        state = _give_turn(state, state.players.index(value))
    else:
        state = state._replace(hits=int(value)) if what == "hits" else state._replace(boulders=int(value))
    return _step(state, phrase("news.fixed"))


def _fix_player(state: State, move: Move) -> Step[State]:
    what, name, count = move.words[0], move.words[1], int(move.words[2])
    seat = state.players.index(name)
    if what == "shields":
        fixed, news = state._replace(shields=_with(state.shields, seat, count)), phrase("news.fixed")
    else:
        fixed = state._replace(extra_shots=_with(state.extra_shots, seat, count))
        news = phrase("news.extra-shots", player=name, count=count)
    gained = fixed.shots_for(state.actor) - state.shots_for(state.actor)
    return _step(fixed._replace(shots=max(1, state.shots + gained)), news)


def _with(counts: tuple[int, ...], seat: int, count: int) -> tuple[int, ...]:
    return (*counts[:seat], count, *counts[seat + 1 :])


_EFFECTS = {
    "holder": _holder,
    "spin": _spin,
    "landed": _landed,
    "trade": _trade,
    "extra": _extra,
    "skull": _attempt,
    "bug": _attempt,
    "dial": _attempt,
    "launch": _launch,
    "fix": _fix,
}
