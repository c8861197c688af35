"""The controls of a game that declares its cardboard: every input is a report, and the screen shows what may come."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Controls, Moment
from companion.engine.fixes import Fix, listed
from companion.engine.meanings import Choice, Hear, Meaning, Say
from companion.engine.moves import Move
from companion.engine.ply import Ply
from companion.engine.reports import ME, TICK, Habit, Report
from companion.engine.tiles import Size, Tile

S = TypeVar("S")
P = TypeVar("P")

_PASSING_SECONDS = 2.0
"""A pawn that leaves a space this soon was only being counted along the path."""
_SELDOM = 0.01


class Reporting(Controls[S, P]):
    roles: re.Pattern[str] = re.compile("(?!)")
    """Those that a reed may have."""

    def __init__(self) -> None:
        self._landed: tuple[Report, float] | None = None

    @classmethod
    def knows_role(cls, role: str) -> bool:
        return cls.roles.fullmatch(role) is not None

    def seat(self, at: Moment[S, P], seat: int) -> Meaning:
        return Hear(Report(ME, seat))

    def picture(self, at: Moment[S, P], button: str) -> Meaning:
        return Hear(Report(button))

    def tick(self, at: Moment[S, P]) -> Meaning:
        return Hear(Report(TICK)) if TICK in at.following.told.asked_for or at.following.may_be_claimed else Say()

    def spun(self, at: Moment[S, P], degrees: float) -> Meaning:
        wheel = at.head.board.wheel
        return Hear(Report(f"spin {wheel.face(degrees, at.senses.line_degrees)}" if wheel else "spin", is_sensed=True))

    def passing(self, at: Moment[S, P], report: Report, is_closed: bool) -> Meaning:
        """For a reed under a space, which a pawn may land on or only hop over."""
        landed, self._landed = self._landed, (report, at.now) if is_closed else self._landed
        if is_closed:
            return Hear(report)
        is_passing = landed and landed[0] == report == at.following.last and at.now - landed[1] < _PASSING_SECONDS
        return Hear(None, replaces=True) if is_passing else None

    def tiles(self, at: Moment[S, P]) -> list[Tile]:
        """Each report that may come has one picture, and each picture one report."""
        following, tiles = at.following, dict[str, Tile]()
        coming = following.told.coming if at.has_cardboard else ()
        signals = [(signal, chance) for _, chance in coming for signal in (*chance.signals, *chance.echoes)]
        # One that only catches up with the cardboard comes last, and is small.
        for signal, chance in sorted(signals, key=lambda each: each[0].habit is Habit.ALWAYS):
            what, made = signal.what, following.graph.cardboard.picture(signal, chance)
            is_shown = what != ME and signal.habit not in (Habit.SENSED, Habit.MAYBE)
            is_new = what not in tiles and all(tile.move != made for tile in tiles.values())
            if is_shown and is_new and (what != TICK or TICK in following.told.asked_for):
                size = Size.SMALL if signal.habit is Habit.ALWAYS else Size.BIG
                size = Size.RARE if signal.habit is Habit.TAPPED and chance.p < _SELDOM else size
                label = phrase("tile.tick") if what == TICK else None
                tiles[what] = Tile(made, partial(Hear, Report(what)), size, label)
        insist = Tile(Move(TICK), partial(Hear, Report(TICK)), label=phrase("web.table.yes"))
        in_order = sorted(tiles, key=lambda what: (len(what) < 3, what))
        return [*(tiles[what] for what in in_order), *[insist] * (following.is_unexpected and at.has_cardboard)]

    def stand_ins(self, at: Moment[S, P]) -> Mapping[str, Phrase]:
        return {stem: phrase(f"label.{stem}") for stem in _drawn(at)}

    def stand_in(self, at: Moment[S, P], stem: str) -> Meaning:
        seat = _drawn(at).get(stem)
        return None if seat is None else Hear(Report(ME, seat), elapsed=at.since_move)

    def fixable(self, head: Ply[S, P]) -> Iterable[Fix | Choice]:
        return ()

    def fixes(self, at: Moment[S, P]) -> Sequence[Choice]:
        fixes = () if at.head.is_over else self.fixable(at.head)
        return [listed(at.head, fix) if isinstance(fix, Fix) else fix for fix in fixes]


def _drawn(at: Moment[S, P]) -> dict[str, int]:
    """The verb that a stand-in would give next, and for whom."""
    for node, chance in () if at.following.told.asked_for else at.following.told.coming:
        if chance.is_drawn:
            seat = chance.signals[0].who
            is_next = not node.head.is_friends_turn or at.following.told.up == seat
            return {chance.moves[-1].verb: seat or 0} if is_next and seat in (None, node.head.prompt.actor) else {}
    return {}
