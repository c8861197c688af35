"""What each button and sensor means in Hunchback."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import SAME_TURN_SECONDS, Controls, Piece, Spinning, Way
from companion.engine.meanings import Choice, Fact, Meaning, Play, Say, Who
from companion.engine.moves import Move, Source, move
from companion.engine.sights import Sight
from companion.engine.tiles import Tiles
from companion.engine.wheel import Wheel
from companion.games.hunchback import catchup, fixes, meanings, notation, picks, sights, tiles
from companion.games.hunchback.board import At, Head, Place, board_of
from companion.games.hunchback.state import SCENES, Stage, State

_ROLE = re.compile(rf"scene [1-{SCENES}]|door|finish")
_IN_PLAY = (Stage.SPIN, Stage.LANDED, Stage.PICK, Stage.CATHEDRAL)
_PICTURES = {"a": meanings.scene, "b": meanings.door, "c": meanings.finish}


class HunchbackControls(Controls[State, Place]):
    pieces = (Piece("spinner"), Piece("tokens", 13), Piece("pawns", 3))
    role_help = f"scene 1 to scene {SCENES}, door, finish"

    def __init__(self) -> None:
        self._picked_from_holder: Head | None = None
        """Where the holder said that the token was theirs. Unless somebody cheers, it was a Shoe."""

    @classmethod
    def knows_role(cls, role: str) -> bool:
        return _ROLE.fullmatch(role) is not None

    def seat(self, at: At, seat: int) -> Meaning:
        head, state = at.head, at.head.state
        if state.stage is Stage.CROWN:
            return Play(head.play(move("crown", head.players[seat])))
        if state.stage is Stage.LAST_PICK:
            return picks.last_pick(at, seat)
        if state.stage is Stage.PICK and not (picks.has_nothing_to_pick(head) and self._is_to_press(at, seat)):
            if seat != state.actor:
                return self._picked_from(at, seat)
            return picks.no_pick_question(at) if seat == state.holder else picks.crown_question(at, seat)
        if head.is_over:
            return Say() if seat == state.holder else meanings.won_question(head, seat)
        return self._seat_between_spins(at, seat)

    def picture(self, at: At, button: str) -> Meaning:
        if at.head.state.stage in (Stage.CROWN, Stage.LAST_PICK):
            return Say()
        return _PICTURES[button](at, Source.PERSON) if at.head.state.stage in _IN_PLAY else None

    def tick(self, at: At) -> Meaning:
        return Play(picks.crown_stays(at.head)) if at.head.state.stage is Stage.LAST_PICK else Say()

    def spun(self, at: At, degrees: float) -> Meaning:
        head, wheel = at.head, at.head.board.wheel
        if head.state.stage not in _IN_PLAY:
            return None if head.is_over else Say()
        spin = move("spin", wheel.face(degrees, at.senses.line_degrees)) if wheel else notation.SPIN_COLOUR
        if head.move == notation.SPIN_COLOUR and at.evidence.is_spun_again(at.now):
            head = head.parent
        return self._take_spin(at, head, spin, Source.SENSOR)

    def reed(self, at: At, role: str, is_closed: bool) -> Meaning:
        """A scene's magnet and the door's leave their reeds, and Quasimodo's comes to the last space's."""
        stage = at.head.state.stage
        match role.split(), is_closed:
            case ["scene", _], True if stage is Stage.CROWN and not scenes_left_up(at):
                return Say()
            case ["scene", number], False if stage in _IN_PLAY:
                return meanings.scene(at, Source.SENSOR, int(number))
            case ["door"], False if stage in _IN_PLAY:
                return meanings.door(at, Source.SENSOR)
            case ["finish"], True if stage in _IN_PLAY:
                return meanings.finish(at, Source.SENSOR)
        return None

    def tiles(self, at: At) -> Tiles:
        return tiles.offered(at, partial(self._stand_in_spin, at))

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        stage = at.head.state.stage
        can_spin = picks.has_nothing_to_pick(at.head) if stage is Stage.PICK else stage in _IN_PLAY
        if not can_spin or at.senses.spinning is not Spinning.STAND_IN:
            return {}
        if stage is Stage.SPIN:
            return {"spin": phrase("label.spin")}
        return {"spin": phrase("label.spin-next", player=self._finish_turn(at.head).state.player)}

    def stand_in(self, at: At, stem: str) -> Meaning:
        return self._stand_in_spin(at) if stem in self.stand_ins(at) else None

    def sights(self, at: At) -> Iterable[Sight]:
        return sights.sights(at)

    def fixes(self, at: At) -> Sequence[Choice]:
        return fixes.choices(at.head)

    def _picked_from(self, at: At, seat: int) -> Meaning:
        head, state = at.head, at.head.state
        if seat != state.holder:
            return Play(picks.shoe_from(head, seat))
        if at.evidence.is_answering and head.place.is_counted and not state.shoes(seat):
            return Play(picks.take_crown(head))
        self._picked_from_holder = head

        def has_crown(who: int) -> Meaning:
            if who == state.actor:
                return Play(picks.take_crown(head))
            if who == state.holder:
                return Play(picks.shoe_from(head, who))
            return self._stand_in_spin(at) if self._is_to_press(at, who) else None

        return Who(phrase("question.crown-or-shoe", player=state.player, other=state.crowned), has_crown, Fact("crown"))

    def _seat_between_spins(self, at: At, seat: int) -> Meaning:
        head, state = at.head, at.head.state
        if seat in state.away:
            return None
        if self._is_to_press(at, seat):
            return self._stand_in_spin(at)
        between, spinning = self._finish_turn(head), at.senses.spinning
        if at.evidence.is_answering and spinning is Spinning.SENSED and between.state.actor == seat:
            # Their button is lit, or soon will be.
            return Say()
        if seat != state.holder:
            return picks.crown_question(at, seat)
        is_cheering = at.since_move < SAME_TURN_SECONDS and _has_just_picked(head)
        if between.state.actor == seat or at.senses.spinning is Spinning.UNSENSED or is_cheering:
            return Say()
        return meanings.turn_question(between, seat)

    def _is_to_press(self, at: At, seat: int) -> bool:
        return at.senses.spinning is Spinning.STAND_IN and self._finish_turn(at.head).state.actor == seat

    def _stand_in_spin(self, at: At) -> Play:
        board = board_of(at.head)
        wheel = board.wheel or Wheel.even(board.colours or notation.COUNTS)
        return self._take_spin(at, at.head, move("spin", wheel.face(360 * at.draw())), Source.STAND_IN)

    def _take_spin(self, at: At, head: Head, spin: Move, source: Source) -> Play:
        after = self._finish_turn(head).play(spin, source).settle()
        # One stray spin puts the board a turn ahead, so a family that has slipped is asked before it is cheered.
        is_doubted = at.evidence.is_answering and at.evidence.slips and at.senses.way is not Way.NO_BOX
        return Play(after.parent if after.is_over and is_doubted else after)

    def _finish_turn(self, head: Head) -> Head:
        is_a_shoe = head is self._picked_from_holder and head.state.shoes(head.state.holder) > 0
        return catchup.finish_turn(picks.shoe_from(head, head.state.holder) if is_a_shoe else head)


def _has_just_picked(head: Head) -> bool:
    """Whether the Crown changed hands in the last turn."""
    turn = catchup.Turn.last(head)
    return turn is not None and turn.spin.state.holder != head.state.holder


def scenes_left_up(at: At) -> bool:
    return not all(all(at.senses.reeds(f"scene {number}")) for number in range(1, SCENES + 1))
