"""What may happen next on the cardboard, and what it would be heard as. Every chance here is an assumption."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import exp
from types import MappingProxyType
from typing import NamedTuple

from companion.games.lion_king import notation, sights, standins
from companion.games.lion_king.board import At, Head, Place, board_of
from companion.games.lion_king.notation import DIAL_MUFASA, LANDED_NALA, MUFASA, SPIN_MUFASA, SPIN_NUMBER
from companion.games.lion_king.state import HITS_TO_FINISH, LastTurn, Phase, Stage, State
from companion.games.lion_king.tracker import UNTRACKED
from companion.kit import (
    LINE,
    ME,
    TICK,
    Cardboard,
    Chance,
    Deed,
    Habit,
    Move,
    Sight,
    Signal,
    Source,
    Spinning,
    Way,
    move,
    phrase,
    pick,
)

A, B, C = Signal("a"), Signal("b"), Signal("c")
"""Mufasa, Nala and the big rock."""
_TICK = Signal(TICK, habit=Habit.MAYBE)
_USUAL_SPIN, _USUAL_LEG, _NALAS, _MUFASA_TABS = 3, 10, 0.25, 0.2
_EXTRA_TURN, _ON_A_LINE, _ON_A_LEAF, _ON_A_BOULDER = 0.14, 0.04, 0.33, 0.35
_MISCOUNT, _WRONG_BOARD, _WRONG_SPACE, _OUT_OF_TURN = 0.01, 0.01, 0.025, 0.04


class Walk(NamedTuple):
    """How far Simba has come along this leg, near enough."""

    steps: int = 0
    spun: int = 0
    """The part of that which he has yet to land from."""
    is_lost: bool = False
    """He or the dial is not where the spins add up to."""
    is_again: bool = False
    """The last spin did not count."""


class LionKingCardboard(Cardboard[State, Place, Walk]):
    deeds = (
        Deed("mufasa", SPIN_MUFASA, phrase("question.who-mufasa"), 0.15, lambda state: state.phase != Phase.POND),
        Deed("shield", DIAL_MUFASA, phrase("question.who-pond"), 0.15),
        Deed("shield", move("skull", "hit"), phrase("question.who-hyena"), 0.15),
    )
    lessons = MappingProxyType(
        {
            "spin": ("lesson.path.unsensed", "lesson.path.keyed"),
            "landed": ("lesson.path.unsensed", "lesson.missed", "ask.landed"),
            "extra": ("lesson.extra",),
            "dial": ("ask.dial", "ask.window"),
            "skull": ("ask.skull.first",),
            "bug": ("ask.bug.first",),
            "launch": ("ask.launch",),
        }
    )

    def sights(self, head: Head) -> Sequence[Sight]:
        return sights.SIGHTS

    def hidden(self, head: Head, *, is_lost: bool = False) -> Walk:
        counts = []
        for ply in head.backwards():
            if ply.state.phase is not Phase.PATH or ply.parent.state.phase is not Phase.PATH:
                break
            if ply.move.verb == "spin" and notation.is_numbered(ply.move):
                counts.append(notation.count_of(ply.move) or _USUAL_SPIN)
        spun = counts[0] if counts and head.state.stage is Stage.PATH_LANDED else 0
        return Walk(sum(counts), spun, is_lost=is_lost)

    def small(self, head: Head, hidden: Walk) -> tuple[State, Place]:
        state, place = head.state, head.place
        state = state._replace(
            tracker=UNTRACKED,
            last_turn=state.last_turn and LastTurn(state.last_turn.seat, UNTRACKED, None),
            actor=0 if state.stage.asks == "holder" else state.actor,
            lander=state.lander if state.resumes_after_lander else 0,
            have_shot=state.have_shot if state.spends_shields else frozenset(),
        )
        if state.phase is not Phase.POND:
            return state, Place(None if hidden.is_lost else place.steps, is_doubted=place.is_doubted)
        pond = standins.pond(head) if self.setting.stands_in("dial") else board_of(head).pond
        if not self.setting.stands_in("dial") and (hidden.is_lost or place.is_dial_lost or not pond.mufasa):
            return state, Place(is_dial_lost=True)
        return state, Place(tabs=place.tabs % pond.tabs if pond.tabs else min(place.tabs, max(pond.mufasa) + 1))

    def chances(self, head: Head, hidden: Walk) -> Iterator[Chance]:
        match head.prompt.asks:
            case "holder":
                habit = Habit.DRAWN if self.setting.way is Way.NO_BOX else Habit.ASKED
                for seat, option in enumerate(head.prompt.options):
                    signal = Signal(ME, None if habit is Habit.DRAWN else seat, habit, "holder")
                    yield Chance(1 / len(head.players), (option,), (signal,))
            case "spin":
                yield from self._extra_turn(head)
                yield from self._spins(head, hidden)
            case "landed":
                yield from self._landings(head, hidden)
            case "trade" if head.header.friend is not None:
                yield Chance(1, (move("trade", notation.SOMEONE),), source=Source.BOARD)
            case "trade":
                partners = [seat for seat in range(len(head.players)) if seat != head.state.actor]
                someone = Chance(0, (move("trade", notation.SOMEONE),))
                for seat in partners:
                    signal = Signal(ME, seat, Habit.ASKED, "trade")
                    yield Chance(1 / len(partners), (move("trade", head.players[seat]),), (signal,), unseen=someone)
            case "dial":
                yield from self._dial(head)
            case _:
                yield from self._tries(head)

    def draw(self, at: At, head: Head, chances: Sequence[Chance]) -> Move:
        if head.prompt.asks == "holder":
            # With no tokens on the table, Mufasa turns up as often as he would have.
            return pick(at.draw(), dict(zip(head.prompt.options, at.head.state.tracker.odds(), strict=True)))
        if head.prompt.asks == "spin" or head.is_friends_turn:
            return super().draw(at, head, chances)
        return at.earlier_try() or standins.aimed(at, head.state) or super().draw(at, head, chances)

    def magnets(self, head: Head) -> Iterator[str]:
        landed = next((ply for ply in head.backwards() if ply.move.verb == "landed"), None)
        if landed and head.state.stage is not Stage.PATH_LANDED:
            leg, space = landed.parent.state.next_stop, landed.move.words[0]
            is_at_stop = landed.state.phase is not Phase.PATH
            yield from ("stop", f"stop {leg}") if is_at_stop else (space, f"space {leg} {landed.place.steps}")

    def picture(self, signal: Signal, chance: Chance) -> Move:
        is_finish = signal == self._rock("finished", Habit.ALWAYS) and chance.moves[-1] != DIAL_MUFASA
        return move("finished") if is_finish else chance.moves[-1]

    def _rock(self, meaning: str, habit: Habit = Habit.NEWS) -> Signal:
        """The big rock's button has other jobs away from the path. A page has a picture for each."""
        return Signal(meaning if self.setting.way is Way.BOX else C.what, habit=habit)

    def _extra_turn(self, head: Head) -> Iterator[Chance]:
        """Nobody looks at the friend's tokens, so the friend claims none."""
        state, unclaimed = head.state, (head.state.actor, head.header.friend)
        if state.last_turn and state.last_turn.seat not in unclaimed and self.setting.way is not Way.NO_BOX:
            seat = state.last_turn.seat
            # A stand-in takes the same press for the claim and the spin.
            signals = () if self.setting.spinning is Spinning.STAND_IN else (Signal(ME, seat),)
            yield Chance(_EXTRA_TURN, (move("extra", state.players[seat]),), signals, (_TICK,) * len(signals))

    def _spins(self, head: Head, walk: Walk) -> Iterator[Chance]:
        spinning, wheel = standins.spinning(self.setting, head), head.board.wheel
        is_on_path, is_played = head.state.phase is Phase.PATH, spinning is Spinning.STAND_IN
        is_tapped = self.setting.is_face_told and not is_played
        is_read = is_played or (spinning is Spinning.SENSED and wheel is not None)
        faces = (wheel or standins.OWN_WHEEL).shares
        if is_tapped and wheel is None:
            faces = {face: 0.14 if face <= "6" or face == MUFASA else 0.005 for face in (*notation.NUMBERS, MUFASA)}
        if spinning is Spinning.SENSED:
            faces = {**{face: p * (1 - _ON_A_LINE) for face, p in faces.items()}, LINE: _ON_A_LINE}

        def heard(face: str) -> tuple[Signal, ...]:
            if is_played:
                return (Signal(ME, head.state.actor, Habit.DRAWN),)
            if spinning is Spinning.SENSED:
                return (Signal(f"spin {face}" if is_read else "spin", habit=Habit.SENSED),)
            has_own_picture = face != MUFASA or not (is_on_path or spinning is Spinning.KEYED)
            return (Signal(f"spin {face}", habit=Habit.TAPPED),) if is_tapped and has_own_picture else ()

        def chance(p: float, made: Move, count: int, *signals: Signal) -> Chance:
            after = Walk(walk.steps + count * is_on_path, count * is_on_path, walk.is_lost, not count)
            after = after._replace(is_again=after.is_again and not (is_on_path and made == SPIN_MUFASA))
            return Chance(p, (made,), signals, hidden=after, begins_turn=is_played or not walk.is_again)

        untold = chance(0, SPIN_NUMBER, _USUAL_SPIN)
        for face, p in faces.items():
            made = move("spin", face)
            if face == MUFASA and is_on_path:
                spun = chance(p, made, 0, *heard(face), *([] if is_read else [A]))
                yield spun._replace(echoes=(A,), unseen=chance(0, made, 0, A)) if is_read else spun
            elif face in (MUFASA, LINE):
                yield from [chance(p, made, 0, *heard(face))] if heard(face) else ()
                untold = untold._replace(p=untold.p + p * (not (heard(face) or is_tapped)))
                if face == MUFASA:
                    # On the path, his picture was to be pressed for that. A page has two of him here.
                    signals = (*(() if is_tapped else heard(face)), A._replace(habit=Habit.ALWAYS))
                    yield chance(p / 4, made, 0, *signals)._replace(is_slip=True)
            elif is_read or is_tapped:
                yield chance(p, made, int(face), *heard(face))._replace(unseen=untold._replace(p=0))
            elif counted := self._count(head, int(face)):
                yield chance(0.9 * p, made, int(face), *heard(face), counted)
                untold = untold._replace(p=untold.p + 0.1 * p)
            else:
                untold = untold._replace(p=untold.p + p)
            if is_read and is_on_path and not is_played and face != LINE:
                # The sensor has slipped, or the spinner was taught wrongly.
                other = chance(0, SPIN_NUMBER, _USUAL_SPIN) if face == MUFASA else chance(0, SPIN_MUFASA, 0, A)
                yield other._replace(p=p * _WRONG_BOARD / 2, signals=(*heard(face), *other.signals), is_slip=True)
        if untold.p:
            yield untold._replace(signals=() if is_tapped else heard("number"))

    def _count(self, head: Head, count: int) -> Signal | None:
        """What a sensor under the dial or the path would make of a spin that was not read."""
        if head.state.phase is Phase.POND:
            return Signal(f"dial {count}", habit=Habit.SENSED) if self.setting.has_dial else None
        role = f"space {head.state.next_stop} {count + (head.place.steps or 0)}"
        return Signal(role, habit=Habit.SENSED) if role in self.setting.roles and head.place.steps is not None else None

    def _landings(self, head: Head, walk: Walk) -> Iterator[Chance]:
        leg, stop = board_of(head).legs[head.state.next_stop], notation.landed_at_stop(head.state)
        length = len(leg.spaces) if leg.is_whole else max(_USUAL_LEG, len(leg.spaces) + 2)
        on = Walk(min(walk.steps, length + 2 * _USUAL_SPIN), is_lost=walk.is_lost)
        landings = {notation.LANDED_BLANK: ((), on), LANDED_NALA: ((B,), on), stop: ((C,), Walk())}
        expected = board_of(head).expected(head)
        if expected is None:
            beyond = [1 / (1 + exp((steps - length - 0.5) / 1.8)) for steps in (walk.steps - walk.spun, walk.steps)]
            ends = min(max(1 - beyond[1] / beyond[0], 0.02), 0.7)
            odds = ((1 - ends) * (1 - _NALAS), (1 - ends) * _NALAS, ends)
            for p, (made, (signals, after)) in zip(odds, landings.items(), strict=True):
                yield Chance(p, (made,), signals, hidden=after)
            return
        for made, (signals, after) in landings.items():
            if made == expected:
                yield Chance(1, (made,), echoes=signals, hidden=after, source=Source.BOARD)
                if made != stop:
                    lost = after._replace(is_lost=True)
                    yield Chance(_MISCOUNT, (made,), echoes=signals, hidden=lost, source=Source.BOARD, is_slip=True)
            else:
                yield Chance(_WRONG_SPACE if signals else _WRONG_BOARD, (made,), signals, hidden=after, is_slip=True)

    def _dial(self, head: Head) -> Iterator[Chance]:
        is_read = self.setting.knows_spins(head.board.wheel) or head.is_friends_turn
        turned = (Signal("dial", habit=Habit.MAYBE),) * (self.setting.has_dial and is_read)
        answers = {notation.DIAL_OTHER: (), DIAL_MUFASA: (A,)}
        if self.setting.stands_in("dial") and self.setting.way is not Way.NO_BOX:
            yield Chance(1, (standins.window(head),), source=Source.STAND_IN, hidden=Walk())
        elif expected := board_of(head).expected(head):
            for made, signals in answers.items():
                if made == expected:
                    yield Chance(1, (made,), echoes=(*turned, *signals), hidden=Walk(), source=Source.BOARD)
                else:
                    yield Chance(_WRONG_BOARD, (made,), signals, hidden=Walk(), is_slip=True)
        else:
            for p, (made, signals) in zip((1 - _MUFASA_TABS, _MUFASA_TABS), answers.items(), strict=True):
                yield Chance(p, (made,), signals, hidden=Walk())
        if not self.setting.stands_in("dial"):
            finished = (self._rock("finished", Habit.ALWAYS),)
            yield Chance(_WRONG_BOARD, (DIAL_MUFASA,), finished, hidden=Walk(), is_slip=True)

    def _tries(self, head: Head) -> Iterator[Chance]:
        state, (miss, hit, *_) = head.state, head.prompt.options
        me, left, is_first = Signal(ME, state.actor), HITS_TO_FINISH - state.hits, True
        tries: dict[Move, tuple[float, tuple[Signal, ...]]]
        if state.stage is Stage.BATTLE_LAUNCH:
            scar, is_first = _ON_A_BOULDER / state.boulders, state.shots == state.shots_for(state.actor)
            tries = {miss: (1 - _ON_A_BOULDER, ()), notation.LAUNCH_SCAR: (scar, (me,))}
            tries |= {hit: (_ON_A_BOULDER - scar, (self._rock("boulder"),))} if state.boulders > 1 else {}
        else:
            p = left / (HITS_TO_FINISH + 1) if state.stage is Stage.GRAVEYARD_SKULL else _ON_A_LEAF
            tries = {miss: (1 - p, ()), hit: (p, (me,))}
        if standins.plays_tries(self.setting, head):
            drawn = (me._replace(habit=Habit.DRAWN),)
            yield from (Chance(p, (made,), drawn, begins_turn=True) for made, (p, _) in tries.items())
            return
        cheers = {hit: (self._rock("finished", Habit.MAYBE),) * (left == 1), notation.LAUNCH_SCAR: (_TICK,)}
        for made, (p, signals) in tries.items():
            yield Chance(p, (made,), signals, cheers.get(made, ()), begins_turn=is_first)
        if state.stage is Stage.BATTLE_LAUNCH and hit in tries and not self.setting.way.is_tapped:
            # Some children take the first picture for a fallen boulder.
            yield Chance(tries[hit][0], (hit,), (A._replace(habit=Habit.ALWAYS),), begins_turn=is_first, is_slip=True)
        if head.header.friend is not None:
            return
        # Misses may go by in no time, or a child may not wait for their turn.
        best, ahead = max(tries, key=lambda made: me in tries[made][1]), head
        for seat in sorted(state.present, key=lambda seat: (seat - state.actor) % len(state.players))[1:]:
            while ahead.prompt.actor != seat:
                ahead = ahead.play(miss)
            moves = (*[miss] * (ahead.depth - head.depth), best)
            yield Chance(_OUT_OF_TURN, moves, (Signal(ME, seat, Habit.ALWAYS),), cheers[best], begins_turn=True)
        if state.stage is not Stage.BATTLE_LAUNCH:
            ways = _unreported_hits(miss, hit, len(state.present), left)
            for moves in ways:
                yield Chance(0.1 / len(ways), moves, (self._rock("finished", Habit.ALWAYS),), is_slip=True)


@cache
def _unreported_hits(miss: Move, hit: Move, seats: int, left: int) -> list[tuple[Move, ...]]:
    """One way for each sharing of the shields that are left, when nobody has pressed for any."""
    ways = []
    for winners in combinations_with_replacement(range(seats), left):
        due, moves = Counter(winners), list[Move]()
        while due.total():
            moves.append(hit if due[len(moves) % seats] else miss)
            due -= Counter([(len(moves) - 1) % seats])
        ways.append(tuple(moves))
    return ways
