"""Simulated players of The Lion King."""

import math
from collections.abc import Generator
from itertools import count

from companion.engine.controls import Spinning
from companion.engine.moves import Source, move
from companion.engine.ply import Board, Ply
from companion.engine.wheel import LINE
from companion.games.lion_king import notation
from companion.games.lion_king.board import Head, LionKingBoard
from companion.games.lion_king.controls import ECHO_SECONDS
from companion.games.lion_king.state import Claim, Phase, Stage
from companion.simulation.family import Family, Stall
from companion.simulation.lion_king import grown_up
from companion.simulation.lion_king.cardboard import STOP, Cardboard
from hw.events import OK, UNDO
from hw.gestures import Gesture

_MAX_TURNS = 5000
_TURN_SECONDS = 3.0
"""Beyond the spin and the presses."""
_HIT_CHANCE, _SCAR_CHANCE, _DECOY_CHANCE, _CLAIM_CHANCE = 0.4, 0.15, 0.2, 0.9


class LionKingFamily(Family):
    pieces: Cardboard
    true: Head
    """The game as an onlooker who missed nothing would record it."""
    partner: int | None = None
    """Who traded in the last turn."""
    _simba_reeds: tuple[str, ...] = ()

    def truth(self) -> dict[str, object]:
        facts = self.true.facts()
        assert facts["shields"] == dict(zip(self.players, self.pieces.shields, strict=True))
        return {key: facts[key] for key in ("winner", "shields", "mufasa", "boulders")}

    def next_fix(self) -> Gesture | None:
        return grown_up.next_fix(self)

    def play(self) -> Gesture:
        assert isinstance(self.cardboard, LionKingBoard)
        head = self.table.match.head
        self.pieces = Cardboard(self.cardboard, len(self.players), self.chance)
        self.true = Ply.first(head.rules, Board(), head.header)
        yield from self.hands.turn_dial(0, ends_on_index=True)
        turns = {"holder": self._show_mufasa, "skull": self._try, "bug": self._try, "launch": self._launch}
        for turn in count():
            yield from self.listen(_TURN_SECONDS)
            yield from self.fidget()
            yield from self.put_right()
            if self.true.is_over:
                return
            if turn > _MAX_TURNS:
                raise Stall(self.table.match.record())
            spin = self._path_turn if self.true.state.phase is Phase.PATH else self._pond_turn
            yield from turns.get(self.true.prompt.asks or "", spin)()

    def _note(self, verb: str, word: str) -> None:
        self.true = self.true.play(move(verb, word))

    @property
    def _told(self) -> Stage:
        """What the voice is asking."""
        stage: Stage = self.table.match.head.state.stage
        return stage

    def _report(self, picture: str, seat: int) -> Gesture:
        """Press a picture, unless a reed has got there first, and answer if it asks who."""
        if self.question is None:
            yield from self.press(picture)
        if self.question:
            yield from self.press(seat)

    def _show_mufasa(self) -> Gesture:
        holder = self.pieces.holder
        assert self.true.state.tracker.odds()[holder] > 0
        if self._told.asks == "holder":
            told, true = self.table.match.head.state.tracker.odds(), self.true.state.tracker.odds()
            if math.dist(told, true) > 1e-9:
                self.slips.add("mufasa")
        self._note("holder", self.players[holder])
        yield from self.press(holder)
        yield ECHO_SECONDS

    def _spin(self, seat: int) -> Generator[float, None, str]:
        """Returns the face, which is `LINE` if the player must go again."""
        if self.table.senses.spinning is Spinning.STAND_IN:
            before = self.table.match.head
            yield from self.press(seat)
            drawn = [ply for ply in self.table.match.head.since(before) if ply.source is Source.STAND_IN]
            face: str = drawn[0].move.words[0] if drawn else LINE
        else:
            assert self.cardboard.wheel is not None
            face, degrees = self.pick_wedge(self.cardboard.wheel)
            yield from self.flick(degrees)
            goes_again = face == LINE or (face == notation.MUFASA and self.true.state.phase is Phase.POND)
            if goes_again and self.table.match.head.move == notation.SPIN_NUMBER:
                yield from self.press(UNDO)
        self._note("spin", face)
        return face

    def _path_turn(self) -> Gesture:
        seat, before = self.true.state.actor, self.table.match.head
        may_claim = self.true.state.claim is Claim.OPEN and self.pieces.earns_extra_turn(seat)
        self.partner = None
        face = yield from self._spin(seat)
        if face == LINE:
            return
        if face == notation.MUFASA:
            self.pieces.take_mufasa(seat)
            if notation.SPIN_MUFASA not in (ply.move for ply in self.table.match.head.since(before)):
                yield from self._report("a", seat)
        else:
            yield from self._move_simba(seat, int(face))
        if may_claim and self.true.state.phase is Phase.PATH and self.chance.random() < _CLAIM_CHANCE:
            self._note("extra", self.players[seat])
            yield from self.press(seat, OK)

    def _move_simba(self, seat: int, steps: int) -> Gesture:
        leg, space = self.pieces.next_stop, self.pieces.move_simba(steps)
        for role in self._simba_reeds:
            yield from self.set_reeds(role, closed=False)
        self._simba_reeds = (STOP, f"stop {leg}") if space == STOP else (space, f"space {leg} {self.pieces.steps}")
        for role in self._simba_reeds:
            yield from self.set_reeds(role, closed=True)
        if space == STOP:
            self.true = self.true.play(notation.landed_at_stop(self.true.state))
            if self._told.phase is Phase.PATH:
                yield from self._report("c", seat)
            return
        self._note("landed", space)
        if space == "nala":
            if self._told is not Stage.PATH_TRADE:
                yield from self._report("b", seat)
            self.partner = self.chance.choice([other for other in range(len(self.players)) if other != seat])
            self.pieces.trade(seat, self.partner)
            self._note("trade", self.players[self.partner])
            if self._told is Stage.PATH_TRADE:
                yield from self.press(self.partner)

    def _try(self) -> Gesture:
        seat, verb = self.true.state.actor, self.true.prompt.asks or ""
        is_hit = self.chance.random() < _HIT_CHANCE
        self._note(verb, "hit" if is_hit else "miss")
        if is_hit:
            self._win_shield(seat)
            yield from self.press(seat)

    def _pond_turn(self) -> Gesture:
        seat = self.true.state.actor
        face = yield from self._spin(seat)
        if face not in notation.NUMBERS:
            return
        is_mufasa = self.pieces.turn_dial(int(face))
        yield from self.hands.turn_dial(int(face), ends_on_index=self.pieces.tab == 0)
        self._note("dial", notation.MUFASA if is_mufasa else "other")
        if is_mufasa:
            self._win_shield(seat)
            if self._told.phase is Phase.POND:
                yield from self._report("a", seat)

    def _win_shield(self, seat: int) -> None:
        self.pieces.shields[seat] += 1
        if self.true.state.phase is Phase.PATH:
            self.pieces.leave_stop()

    def _launch(self) -> Gesture:
        seat, luck = self.true.state.actor, self.chance.random()
        if luck < _SCAR_CHANCE:
            self._note("launch", "scar")
            yield from self.press(seat, OK)
        elif luck < _SCAR_CHANCE + _DECOY_CHANCE and self.true.state.boulders > 1:
            self._note("launch", "boulder")
            yield from self.press("a")
        else:
            self._note("launch", "miss")


FAMILY = LionKingFamily
