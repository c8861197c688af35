"""What each button and sensor means in The Lion King."""

from collections.abc import Mapping, Sequence

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Controls, Spinning
from companion.engine.meanings import Choice, Confirm, Meaning, Play, Say, Who
from companion.engine.moves import Move, Source, move
from companion.games.lion_king import catchup, fixes, meanings, notation, reeds, standins
from companion.games.lion_king.board import Head, Place
from companion.games.lion_king.dialer import At, Dialer
from companion.games.lion_king.state import HITS_TO_FINISH, Phase, Stage, State

ECHO_SECONDS = 3.0
"""The holder's press is often followed by others', which are not hits."""
LATE_CLAIM_SECONDS = 10.0
"""With no sensed spins, a claim this soon after a player's reported turn is about that turn."""
_TRIES = (Stage.GRAVEYARD_SKULL, Stage.JUNGLE_BUG)
_MAX_STRAY_SPINS = 20


class LionKingControls(Controls[State, Place]):
    pieces = standins.PIECES
    role_help = reeds.ROLE_HELP

    def __init__(self) -> None:
        self._dialer = Dialer()
        self._reeds = reeds.Reeds()
        self._spins: list[Move] = []
        """Spins seen during a challenge that needs none. They may be turns on the path."""
        self._spins_at: Head | None = None
        self._spins_count = False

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
            return None if is_echo else self._hit(head, seat)
        if stage is Stage.BATTLE_LAUNCH:
            return meanings.scar_question(head, seat)
        return None if head.is_over else self._seat_between_spins(at, seat)

    def picture(self, at: At, button: str) -> Meaning:
        head, state = at.head, at.head.state
        is_dial_played = state.phase is Phase.POND and at.senses.stands_in("dial")
        if head.prompt.asks == "holder" or is_dial_played or standins.plays_tries(at):
            return None
        match state.phase, button:
            case Phase.PATH, "a":
                return meanings.spun_mufasa(at)
            case Phase.PATH, "b":
                return meanings.landing(at, notation.LANDED_NALA, "question.who-nala")
            case Phase.PATH, "c":
                return meanings.landing(at, notation.landed_at_stop(state), "question.who-stop")
            case Phase.POND, "a":
                return meanings.landing(at, notation.DIAL_MUFASA, "question.who-pond")
            case Phase.POND, "c":
                return Who(phrase("question.who-pond"), lambda seat: self._won_pond(head, seat))
            case Phase.GRAVEYARD | Phase.JUNGLE, "c":
                return self._missing_shields(head)
            case Phase.BATTLE, "a" if notation.LAUNCH_BOULDER in head.prompt.options:
                return Play(head.play(notation.LAUNCH_BOULDER))
        return None

    def spun(self, at: At, degrees: float) -> Meaning:
        head, wheel = at.head, at.head.board.wheel
        spin = move("spin", wheel.face(degrees, at.senses.line_degrees)) if wheel else notation.SPIN_NUMBER
        if head.prompt.asks == "holder" or standins.plays_tries(at) or standins.spinning(at) is not at.senses.spinning:
            return Say()
        if head.state.stage in _TRIES:
            return self._spin_in_challenge(head, spin)
        if head.state.phase in (Phase.PATH, Phase.POND):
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

    def stand_ins(self, at: At) -> Mapping[str, Phrase]:
        stage = at.head.state.stage
        is_played = standins.spinning(at) is Spinning.STAND_IN if stage.asks == "spin" else standins.plays_tries(at)
        return {stage.asks: phrase(f"label.{stage.asks}")} if is_played and stage.asks else {}

    def stand_in(self, at: At, stem: str) -> Meaning:
        if stem not in self.stand_ins(at):
            return None
        return Play(standins.spin(at) if stem == "spin" else standins.attempt(at))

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
            is_late = may_claim and (at.since_move < LATE_CLAIM_SECONDS or head.prompt.asks != "spin")
            return meanings.extra_question(head if is_late else _after_next_turn(head, seat), seat)
        if may_claim:
            return meanings.extra_question(head, seat)
        return Say() if is_up else meanings.turn_question(head, seat)

    def _won_pond(self, head: Head, seat: int) -> Meaning:
        spin = catchup.that_spin(head)
        if spin and spin.parent.state.actor == seat:
            return Play(catchup.with_answer(head, spin, notation.DIAL_MUFASA, Source.PERSON))
        return meanings.unseen_landing(catchup.up_to(head, seat), notation.DIAL_MUFASA)

    def _missing_shields(self, head: Head) -> Meaning:
        question = phrase("question.missing-shields", count=HITS_TO_FINISH - head.state.hits)
        return Who(question, lambda seat: self._hit(head, seat))

    def _spin_in_challenge(self, head: Head, spin: Move) -> Meaning:
        if self._spins_at is not head:
            self._spins, self._spins_at, self._spins_count = [], head, False
        self._spins = [*self._spins, spin][-_MAX_STRAY_SPINS:]
        if self._spins_count:
            return self._missing_shields(head)
        if len(self._spins) < 2:
            return None

        def have_finished() -> Meaning:
            self._spins_count = True
            return self._missing_shields(head)

        return Confirm(phrase("question.finished"), have_finished)

    def _hit(self, head: Head, seat: int) -> Meaning:
        after: Head = meanings.hit(head, seat).head
        if not (self._spins_count and self._spins_at is head):
            return Play(after)
        if after.state.stage in _TRIES:
            self._spins_at = after
            return Play(after)
        self._spins_at = None
        for spin in self._spins:
            if after.state.phase is Phase.PATH:
                after = catchup.take_spin(after, spin, Source.SENSOR)
        return Play(after)


def _after_next_turn(head: Head, seat: int) -> Head:
    """Assume plain turns up to and including this seat's next one that may earn an extra turn."""
    head = catchup.up_to(head, seat)
    while head.state.actor != seat or seat not in head.state.claimants():
        head = catchup.unseen_turn(head)
    return catchup.unseen_turn(head)
