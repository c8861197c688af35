"""What each button and sensor means in The Lion King."""

from collections.abc import Iterable, Mapping, Sequence

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Controls, Spinning
from companion.engine.meanings import Choice, Meaning, Play, Say
from companion.engine.moves import Source, move
from companion.engine.sights import Sight
from companion.engine.tiles import Tiles
from companion.games.lion_king import catchup, fixes, meanings, notation, reeds, sights, standins, tiles
from companion.games.lion_king.board import At, Head, Place
from companion.games.lion_king.dialer import Dialer
from companion.games.lion_king.state import Phase, Stage, State

ECHO_SECONDS = 3.0
"""The holder's press is often followed by others', which are not hits."""
LATE_CLAIM_SECONDS = 10.0
"""With no sensed spins, a claim this soon after a player's reported turn is about that turn."""
_TRIES = (Stage.GRAVEYARD_SKULL, Stage.JUNGLE_BUG)


class LionKingControls(Controls[State, Place]):
    pieces = standins.PIECES
    role_help = reeds.ROLE_HELP

    def __init__(self) -> None:
        self._dialer = Dialer()
        self._reeds = reeds.Reeds()

    @classmethod
    def knows_role(cls, role: str) -> bool:
        return reeds.ROLE.fullmatch(role) is not None

    def seat(self, at: At, seat: int) -> Meaning:
        head = at.head
        stage, player = head.state.stage, head.players[seat]
        if stage.asks == "holder" or (stage is Stage.PATH_TRADE and seat != head.prompt.actor):
            assert stage.asks is not None
            return Play(head.play(move(stage.asks, player)))
        is_echo = head.move.verb == "holder" and at.since_move < ECHO_SECONDS
        if standins.plays_tries(at):
            if is_echo:
                return None
            return Play(standins.attempt(at)) if seat == head.prompt.actor else meanings.turn_question(head, seat)
        if stage in _TRIES:
            return None if is_echo else meanings.hit(head, seat)
        if stage is Stage.BATTLE_LAUNCH or (head.is_over and seat != head.state.actor):
            return meanings.scar_question(head, seat)
        return Say() if head.is_over else self._seat_between_spins(at, seat)

    def picture(self, at: At, button: str) -> Meaning:
        head, state = at.head, at.head.state
        is_dial_played = state.phase is Phase.POND and at.senses.stands_in("dial")
        if head.prompt.asks == "holder":
            return Say()
        if is_dial_played or standins.plays_tries(at):
            return None
        match state.phase, button:
            case Phase.PATH, "a":
                return meanings.spun_mufasa(at)
            case Phase.PATH, "b":
                return meanings.landing(at, notation.LANDED_NALA, "nala")
            case Phase.PATH, "c":
                return meanings.landing(at, notation.landed_at_stop(state), "stop")
            case Phase.POND, "a":
                return meanings.mufasa_at_the_pond(at)
            case Phase.GRAVEYARD | Phase.JUNGLE | Phase.POND, "c":
                return meanings.finished(at)
            case Phase.BATTLE, "a" if notation.LAUNCH_BOULDER in head.prompt.options:
                return Play(head.play(notation.LAUNCH_BOULDER))
        return None

    def spun(self, at: At, degrees: float) -> Meaning:
        head, wheel = at.head, at.head.board.wheel
        spin = move("spin", wheel.face(degrees, at.senses.line_degrees)) if wheel else notation.SPIN_NUMBER
        if head.prompt.asks == "holder" or standins.plays_tries(at) or standins.spinning(at) is not at.senses.spinning:
            return Say()
        if head.state.phase in (Phase.PATH, Phase.POND):
            inputs = at.evidence.inputs
            is_dial_still = (
                at.senses.has_dial and head.state.stage is Stage.POND_DIAL and inputs[-2:][0].control == "spinner"
            )
            if head.move == notation.SPIN_NUMBER and (
                at.evidence.is_spun_again(at.now) or (is_dial_still and at.evidence.is_answering)
            ):
                # The same child is spinning again, after a line or after Mufasa at the Pond.
                return Play(head.parent.play(spin, Source.SENSOR))
            return Play(catchup.take_spin(head, spin, Source.SENSOR))
        return None

    def turned(self, at: At, tabs: int) -> Meaning:
        return self._dialer.turned(at, tabs)

    def dial_index(self, at: At, is_home: bool) -> Meaning:
        is_setting_up = at.head.state.stage in (Stage.START_HOLDER, Stage.POND_HOLDER)
        return Say((phrase("dial.home"),)) if is_home and is_setting_up else None

    def reed(self, at: At, role: str, is_closed: bool) -> Meaning:
        return self._reeds.changed(at, role, is_closed)

    def follow_up(self, at: At) -> Head:
        if at.head.state.stage is Stage.POND_HOLDER:
            self._dialer.begin()
        answered = reeds.tray_answer(at)
        return standins.turn_dial(at) if answered is at.head else answered

    def tiles(self, at: At) -> Tiles:
        return tiles.offered(at)

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        stage = at.head.state.stage
        is_played = standins.spinning(at) is Spinning.STAND_IN if stage.asks == "spin" else standins.plays_tries(at)
        return {stage.asks: phrase(f"label.{stage.asks}")} if is_played and stage.asks else {}

    def stand_in(self, at: At, stem: str) -> Meaning:
        if stem not in self.stand_ins(at):
            return None
        return Play(standins.spin(at) if stem == "spin" else standins.attempt(at))

    def sights(self, at: At) -> Iterable[Sight]:
        return sights.sights(at)

    def fixes(self, at: At) -> Sequence[Choice]:
        return fixes.choices(at.head)

    def _seat_between_spins(self, at: At, seat: int) -> Meaning:
        head, spinning = at.head, standins.spinning(at)
        is_up = catchup.finish_turn(head).state.actor == seat
        if is_up and spinning is Spinning.STAND_IN:
            return Play(standins.spin(at))
        spin = catchup.that_spin(head)
        may_claim = spin is not None and spin.parent.state.actor == seat and seat in head.state.claimants()
        if spinning is Spinning.UNSENSED and head.state.phase is Phase.PATH:
            # Where reeds follow the pawn, no turn has gone by unseen, however long they have listened.
            is_followed = spin is not None and spin.source is Source.SENSOR
            is_late = may_claim and (is_followed or at.since_move < LATE_CLAIM_SECONDS or head.prompt.asks != "spin")
            return meanings.extra_question(at, head if is_late else _after_next_turn(head, seat), seat)
        if may_claim:
            return meanings.extra_question(at, head, seat)
        return Say() if is_up else meanings.turn_question(head, seat)


def _after_next_turn(head: Head, seat: int) -> Head:
    """Assume plain turns up to and including this seat's next one that may earn an extra turn."""
    head = catchup.up_to(head, seat)
    while head.state.actor != seat or seat not in head.state.claimants():
        head = catchup.unseen_turn(head)
    return catchup.unseen_turn(head)
