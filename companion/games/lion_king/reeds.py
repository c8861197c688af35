"""What the reeds under the board mean in The Lion King."""

import re

from companion.base.phrase import phrase
from companion.engine.controls import Spinning
from companion.engine.meanings import Confirm, Fact, Meaning, Play, Say, Who
from companion.engine.moves import Source, move
from companion.games.lion_king import catchup, meanings, notation
from companion.games.lion_king.board import At, Head
from companion.games.lion_king.dialer import SAME_TURN_SECONDS, counted_spin
from companion.games.lion_king.state import STOPS, Phase, Stage

_STOP = "|".join(STOPS)
ROLE = re.compile(rf"stop( ({_STOP}))?|nala|hyena|scar|tray seat[1-4]|space ({_STOP}) [1-9][0-9]?")
ROLE_HELP = f"stop, stop STOP, nala, space STOP NUMBER, hyena, scar, tray seat1 to tray seat4 (STOP is {_STOP})"
_PASSING_SECONDS = 2.0
"""A pawn that leaves a Nala space this soon was only being counted along the path."""


def tray_answer(at: At) -> Head:
    """A tray can see a secret, so it is read only while the rules ask who holds Mufasa."""
    head = at.head
    if head.prompt.asks == "holder":
        holders = [name for seat, name in enumerate(head.players, 1) if any(at.senses.reeds(f"tray seat{seat}"))]
        if len(holders) == 1:
            return head.play(move("holder", holders[0]), Source.SENSOR)
    return head


def _guide(head: Head, spin: Head | None, number: int) -> Meaning:
    """For a pawn that has settled on a space that the count of spins does not give."""
    steps = head.place.steps
    if spin is None or steps is None or steps == number:
        return None
    return Say(
        (phrase("path.too-far" if number > steps else "path.more", count=abs(number - steps)),), repeats_prompt=False
    )


class Reeds:
    def __init__(self) -> None:
        self._nala: tuple[Head, Head, float] | None = None
        """The game before and after the Nala reed last closed, and when."""
        self._hop: tuple[Head, float] | None = None
        """The ply before the spin that a space's reed last counted, and when."""
        self._space: tuple[str, int] | None = None
        self._hop_start = 0

    def changed(self, at: At, role: str, is_closed: bool) -> Meaning:
        stage = at.head.state.stage
        is_on_path = stage.phase is Phase.PATH
        match role.split(), is_closed:
            case ["tray", _], _:
                return Play(answered) if (answered := tray_answer(at)) is not at.head else None
            case ["hyena"], False if stage is Stage.GRAVEYARD_SKULL:
                return self._hyena(at)
            case ["scar"], False if stage is Stage.BATTLE_LAUNCH:
                return Who(phrase("question.scar-moved"), lambda seat: self._scar(at, seat), Fact("winner"))
            case ["nala"], True if is_on_path:
                return self._on_nala(at)
            case ["nala"], False:
                return self._off_nala(at)
            case ["stop", *named], True if is_on_path and named in ([], [at.head.state.next_stop]):
                return self._on_stop(at, is_named=bool(named))
            case ["space", leg, number], True if is_on_path and leg == at.head.state.next_stop:
                return self._on_space(at, leg, int(number))
            case ["stop", _] | ["space", _, _], True if is_on_path and catchup.that_spin(at.head):
                return Say(
                    (phrase("path.wrong-leg"), phrase(f"standing.to-{at.head.state.next_stop}")), repeats_prompt=False
                )
        return None

    def _hyena(self, at: At) -> Meaning:
        if at.senses.reeds("hyena").count(False) <= at.head.state.hits:
            return None
        return Who(phrase("question.who-hyena"), lambda seat: meanings.hit(at.head, seat), meanings.last("shield"))

    def _scar(self, at: At, seat: int) -> Meaning:
        # The reed stands in for the tick, unless the boulder is back because it was only being rearranged.
        question: Confirm = meanings.scar_question(at.head, seat)
        return question if any(at.senses.reeds("scar")) else question.yes()

    def _has_moved_simba(self, at: At) -> bool:
        """Whether a closing reed can be a landing, and not a pawn that was bumped or changed for an older one."""
        spin = catchup.that_spin(at.head)
        return at.senses.spinning is Spinning.UNSENSED or (spin is not None and notation.is_numbered(spin.move))

    def _on_nala(self, at: At) -> Meaning:
        if not self._has_moved_simba(at):
            return None
        meaning = meanings.landing(at, notation.LANDED_NALA, "nala", Source.SENSOR)
        if isinstance(meaning, Play):
            self._nala = (at.head, meaning.head, at.now)
        return meaning

    def _off_nala(self, at: At) -> Meaning:
        if self._nala is None:
            return None
        before, after, when = self._nala
        return Play(before) if after is at.head and at.now - when < _PASSING_SECONDS else None

    def _on_stop(self, at: At, *, is_named: bool) -> Meaning:
        stop = notation.landed_at_stop(at.head.state)
        if at.senses.spinning is Spinning.UNSENSED and self._space and self._space[0] == at.head.state.next_stop:
            # Every turn of this leg was seen by its reeds, so there is no need to ask whose this is.
            start = self._hopping_from(at) or catchup.finish_turn(at.head)
            return Play(start.play(notation.SPIN_NUMBER, Source.SENSOR).play(stop, Source.SENSOR))
        if is_named or self._has_moved_simba(at):
            return meanings.landing(at, stop, "stop", Source.SENSOR)
        return None

    def _hopping_from(self, at: At) -> Head | None:
        """The ply before this turn's spin, if the pawn is still hopping from space to space."""
        spin = catchup.that_spin(at.head)
        if self._hop and spin and spin.parent is self._hop[0] and at.now - self._hop[1] < SAME_TURN_SECONDS:
            return spin.parent
        return None

    def _on_space(self, at: At, leg: str, number: int) -> Meaning:
        """A reed under every space gives the count, when the spin's is not known."""
        head, spin = at.head, catchup.that_spin(at.head)
        last = self._space[1] if self._space and self._space[0] == leg else None
        self._space = (leg, number)
        if not self._hopping_from(at):
            if at.senses.spinning is Spinning.UNSENSED:
                spin = head = catchup.finish_turn(head).play(notation.SPIN_NUMBER, Source.SENSOR)
            if spin is None or spin.move != notation.SPIN_NUMBER:
                return _guide(head, spin, number)
            start = spin.parent.place.steps if last is None else last
            if start is None or number <= start:
                return None
            self._hop_start = start
        assert spin is not None
        self._hop = (spin.parent, at.now)
        return Play(catchup.with_spin(head, spin, counted_spin(number - self._hop_start), Source.SENSOR))
