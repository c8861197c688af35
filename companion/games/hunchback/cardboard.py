"""What may happen next on the cardboard, and what it would be heard as. Every chance here is an assumption."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import NamedTuple

from companion.games.hunchback import notation, sights
from companion.games.hunchback.board import Head, Place, board_of
from companion.games.hunchback.notation import CATHEDRAL_YES, CROWN, FLIP, LANDED, LANDED_FINISH, PICK_NOBODY, SHOE
from companion.games.hunchback.state import SCENES, Marks, Stage, State
from companion.kit import (
    LINE,
    ME,
    TICK,
    Cardboard,
    Chance,
    Deed,
    Habit,
    Move,
    Setting,
    Sight,
    Signal,
    Source,
    Spinning,
    Way,
    Wheel,
    move,
    phrase,
)

A, B, C = Signal("a"), Signal("b"), Signal("c")
"""The scene, the Cathedral and the flag."""
_TICK = Signal(TICK, habit=Habit.MAYBE)
_PICTURES = {FLIP: (A,), CATHEDRAL_YES: (B,), LANDED_FINISH: (C,)}
_PLAIN, _STAR, _DIAMOND = LANDED[Marks()], LANDED[Marks(star=True)], LANDED[Marks(diamonds=1)]
_FLIPS = (0.02, 0.45, 0.65, 0.7)
_FINISHES = (0.003, 0.02, 0.08, 0.3, 0.5, 0.55)
"""By the turns since the last scene went up."""
_DOORS = (0.012, 0.015, 0.02, 0.04, 0.07, 0.1, 0.3)
"""By the scenes that are up."""
_LATE_CLAIM = 0.002
_STARS, _CROWN_IN_A_PICK, _ON_A_LINE, _MISCOUNT, _WRONG_BOARD = 0.45, 0.42, 0.04, 0.003, 0.002


class Walk(NamedTuple):
    turns: int = 0
    """Since the last scene went up, as far as that matters."""
    is_lost: bool = False
    """Quasimodo is not where the spins add up to."""
    is_again: bool = False
    """The last spin did not count."""


def is_turn_unseen(setting: Setting, head: Head) -> bool:
    """Whether a child's spin makes no report."""
    return setting.spinning is Spinning.UNSENSED and not (setting.way.is_tapped and board_of(head).colours)


def is_asked(pick: Head) -> bool:
    """Whether a lone child must say what a pick took: the same seat goes again, so its button would mean both."""
    state = pick.state
    if pick.header.friend is None or state.actor == state.holder:
        return False
    return pick.play(PICK_NOBODY).settle().state.actor == state.actor and bool(state.shoes(state.holder))


class HunchbackCardboard(Cardboard[State, Place, Walk]):
    deeds = (Deed("finish", LANDED_FINISH, phrase("question.who-finish"), 0.1),)
    lessons = MappingProxyType(
        {
            "flip": ("lesson.scenes", "news.lost"),
            "cathedral": ("lesson.door", "ask.cathedral"),
            "landed": ("lesson.top", "lesson.board", "news.lost"),
            "pick": ("lesson.crown", "ask.pick", "ask.last-pick"),
        }
    )

    def sights(self, head: Head) -> Sequence[Sight]:
        return sights.SIGHTS

    def hidden(self, head: Head, *, is_lost: bool = False) -> Walk:
        return Walk(int(head.depth > 1), is_lost=is_lost)

    def small(self, head: Head, hidden: Walk) -> tuple[State, Place]:
        state, place = head.state, head.place
        if hidden.is_lost or (self.setting.spinning is Spinning.UNSENSED and not self.setting.way.is_tapped):
            place = Place(None, None, False) if state.stage is not Stage.CROWN else place
        if not place.is_counted:
            state = state._replace(tokens=(2,) * len(state.players))
        if state.stage is Stage.SPIN:
            state = state._replace(marks=Marks())
        is_walking = state.stage is Stage.LANDED and (place.spot is not None or board_of(head).has_path)
        pair = None if state.is_inside else place.pair
        return state, place._replace(colour=place.colour if is_walking else None, pair=pair)

    def chances(self, head: Head, hidden: Walk) -> Iterator[Chance]:
        state = head.state
        if state.stage is Stage.CROWN:
            habit = Habit.DRAWN if self.setting.way is Way.NO_BOX else Habit.ASKED
            for seat, option in enumerate(head.prompt.options):
                signal = Signal(ME, None if habit is Habit.DRAWN else seat, habit, CROWN)
                yield Chance(1 / len(head.players), (option,), (signal,))
        elif state.stage is Stage.SPIN:
            yield from self._spins(head, hidden)
            for seat in set(state.present) - {state.holder}:
                # A Crown may be claimed late. If the picks were counted, one of them was taken for a Shoe.
                is_counted = head.place.is_counted and state.tokens[seat]
                counts = [
                    move("fix", "tokens", state.players[each], state.tokens[each]) for each in (seat, state.holder)
                ]
                claim = (move("fix", CROWN, state.players[seat]), *(counts if is_counted else ()))
                yield Chance(_LATE_CLAIM, claim, (self._cheer(head, seat, Habit.ALWAYS),), (_TICK,), is_slip=True)
        elif state.stage in (Stage.PICK, Stage.LAST_PICK):
            opens_door = state.marks.striped and state.marks.diamonds and not state.is_inside
            yield from (each._replace(echoes=(*each.echoes, B)) if opens_door else each for each in self._picks(head))
        elif expected := board_of(head).expected(head):
            after = Walk(int(expected != FLIP and hidden.turns > 0))
            known = Chance(1, (expected,), echoes=_PICTURES.get(expected, ()), hidden=after, source=Source.BOARD)
            yield known
            for chance in self._unknown(head, hidden):
                if chance.moves != known.moves or not chance.signals:
                    p = _WRONG_BOARD if chance.signals else _MISCOUNT
                    yield chance._replace(p=p, hidden=after._replace(is_lost=True), is_slip=True)
        else:
            yield from self._unknown(head, hidden)

    def picture(self, signal: Signal, chance: Chance) -> Move:
        return next((made for made, signals in _PICTURES.items() if signal in signals), chance.moves[-1])

    def magnets(self, head: Head) -> Iterator[str]:
        state = head.state
        yield from (f"scene {number}" for number in range(state.scenes + 1, SCENES + 1))
        yield from ["door"] * (not state.is_inside) + ["finish"] * state.marks.finish

    def _cheer(self, head: Head, seat: int, habit: Habit = Habit.NEWS) -> Signal:
        """For the Crown. Where the friend's button could as well begin the friend's next turn, it is the child's."""
        is_childs = seat == head.header.friend and is_turn_unseen(self.setting, head)
        return Signal(ME, 1 - seat if is_childs else seat, habit)

    def _spins(self, head: Head, walk: Walk) -> Iterator[Chance]:
        board, spinning = board_of(head), Spinning.STAND_IN if head.is_friends_turn else self.setting.spinning
        after = Walk(min(walk.turns + 1, len(_FINISHES) - 1) if head.state.scenes or walk.turns else 0)
        untold = Chance(1, (notation.SPIN_COLOUR,), hidden=after, begins_turn=not walk.is_again)
        faces = (board.wheel or Wheel.even(board.colours or notation.COUNTS)).shares
        if spinning is Spinning.SENSED:
            faces = {face: p * (1 - _ON_A_LINE) for face, p in (faces if board.wheel else {"colour": 1}).items()}
            faces[LINE] = _ON_A_LINE
        elif spinning is Spinning.UNSENSED and is_turn_unseen(self.setting, head):
            yield untold
            return
        for face, p in faces.items():
            if spinning is Spinning.STAND_IN:
                signal = Signal(ME, head.state.actor, Habit.DRAWN)
            elif spinning is Spinning.SENSED:
                signal = Signal(f"spin {face}" if board.wheel else "spin", habit=Habit.SENSED)
            else:
                signal = Signal(f"spin {face}", habit=Habit.TAPPED)
            hidden = walk._replace(is_again=True) if face == LINE else after
            yield untold._replace(p=p, moves=(move("spin", face),), signals=(signal,), hidden=hidden, unseen=untold)

    def _unknown(self, head: Head, walk: Walk) -> Iterator[Chance]:
        """Only what changes the result is followed, so a star that gave a Shoe counts as a plain space."""
        state = head.state
        door = 0 if state.is_inside else _DOORS[state.scenes]
        if state.stage is Stage.CATHEDRAL:
            yield Chance(0.75, (notation.CATHEDRAL_NO,))
            yield Chance(0.25, (CATHEDRAL_YES,), (B,))
            return
        is_roof, landed = state.scenes == SCENES, Walk(max(walk.turns, 0 if state.scenes else 1))
        flip = 0 if is_roof else _FLIPS[min(walk.turns, len(_FLIPS) - 1)] + 0.1 * (not state.scenes and not walk.turns)
        finish = _FINISHES[walk.turns if is_roof else 0]
        crown = _STARS * _CROWN_IN_A_PICK * (state.actor != state.holder)
        me, take, rest = self._cheer(head, state.actor), move("pick", state.crowned, CROWN), 1 - flip - finish
        both = (LANDED[Marks(True, 1)], take, CATHEDRAL_YES)
        for chance in (
            Chance(flip, (FLIP,), (A,), hidden=Walk()),
            Chance(finish, (LANDED_FINISH,), (C,), hidden=Walk()),
            Chance(rest * (1 - crown) * (1 - door), (_PLAIN,), hidden=landed),
            Chance(rest * (1 - crown) * door, (_DIAMOND, CATHEDRAL_YES), (B,), hidden=landed),
            Chance(rest * crown * (1 - door), (_STAR, take), (me,), (_TICK,), landed),
            Chance(rest * crown * door * 0.8, both, (me, _TICK, B), hidden=landed),
            Chance(rest * crown * door * 0.2, both, (B, me), (_TICK,), landed),
        ):
            if chance.p:
                yield chance

    def _picks(self, head: Head) -> Iterator[Chance]:
        state, is_counted, is_last = head.state, head.place.is_counted, head.state.stage is Stage.LAST_PICK
        others = [seat for seat in range(len(state.players)) if seat != state.actor]
        givers = [seat for seat in others if state.tokens[seat] and (seat == state.holder or not is_last)]
        if not givers:
            yield Chance(1, (PICK_NOBODY,), source=Source.BOARD)
        # Few would pick from anyone but the Crown's holder.
        likings = {seat: 1 if state.holder in (seat, state.actor) else 0.03 for seat in givers}
        for seat, liking in likings.items():
            p = liking / sum(likings.values())
            crown = (1 / state.tokens[seat] if is_counted else _CROWN_IN_A_PICK) * (seat == state.holder)
            take = (move("pick", state.players[seat], CROWN),)
            shoe = (move("pick", state.players[seat], SHOE) if is_counted else PICK_NOBODY,)
            me, whose = Signal(ME, state.actor), Signal(ME, seat, Habit.ASKED, "pick")
            if self.setting.way is Way.NO_BOX:
                drawn = (whose._replace(habit=Habit.DRAWN),)
                picks = [Chance(p * crown, take, drawn), Chance(p * (1 - crown), shoe, drawn)]
            elif is_last or is_asked(head):
                tick = Signal(TICK, habit=Habit.ASKED, asks="pick")
                picks = [Chance(crown, take, (me,), (_TICK,)), Chance(1 - crown, shoe, (tick,))]
            elif len(others) == 1:
                # Nobody needs to say whose it was, so it is taken for a Shoe unless they cheer.
                cheer = me._replace(asks="pick")
                picks = [Chance(crown, take, (cheer,), (_TICK,)), Chance(1 - crown, shoe, source=Source.BOARD)]
                picks = [Chance(1, take, echoes=(cheer,), source=Source.BOARD)] if crown == 1 else picks
            else:
                maybe = (me._replace(habit=Habit.MAYBE),)
                picks = [
                    Chance(0.9 * p * crown, take, (whose,), maybe, unseen=Chance(0, take, (me,), (_TICK,))),
                    Chance(0.1 * p * crown, take, (me,), (_TICK,)),
                    Chance(p * (1 - crown), shoe, (whose,)),
                ]
            yield from (chance for chance in picks if chance.p)
        for seat in others if is_counted and givers and not is_last and self.setting.way is not Way.NO_BOX else ():
            # The counts are wrong, and the cardboard is right.
            moves = (
                move("fix", "tokens", state.players[seat], state.tokens[seat] + 1),
                move("pick", state.players[seat], SHOE),
            )
            if not state.shoes(seat) and seat != state.holder:
                yield Chance(0.02, moves, (Signal(ME, seat, Habit.ALWAYS),), is_slip=True)
