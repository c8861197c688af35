"""What the sensors under the dial and the board report, and what a grown-up can put right."""

import re
from collections.abc import Iterator

from companion.games.lion_king import notation, standins
from companion.games.lion_king.board import At, Head, Place, board_of
from companion.games.lion_king.state import MACHINE, STOPS, Phase, Stage, State
from companion.kit import ME, Fix, Hear, Meaning, Report, Reporting, Say, Source, phrase

_STOP = "|".join(STOPS)
_SAME_TURN_SECONDS = 4.0
"""Two movements of the dial this close together belong to one turn."""


class LionKingControls(Reporting[State, Place]):
    pieces = standins.PIECES
    roles = re.compile(rf"stop( ({_STOP}))?|nala|hyena|scar|tray seat[1-4]|space ({_STOP}) [1-9][0-9]?")
    role_help = f"stop, stop STOP, nala, space STOP NUMBER, hyena, scar, tray seat1 to tray seat4 (STOP is {_STOP})"

    def __init__(self) -> None:
        super().__init__()
        self._turned: tuple[int, float, int] = (0, float("-inf"), 0)
        """The tabs of this turn, when the dial last moved, and how many moves came before that turn's spin."""

    def picture(self, at: At, button: str) -> Meaning:
        """The big rock again, as Simba reaches the battle, is no fallen boulder."""
        return Say() if button == "c" and at.head.state.stage is Stage.BATTLE_HOLDER else super().picture(at, button)

    def turned(self, at: At, tabs: int) -> Meaning:
        """It gives the count of a spin that was not read, and is talked to the right tab for one that was."""
        spin = next((ply for ply in at.head.backwards() if ply.move.verb in ("spin", "holder")), at.head)
        is_at_pond = spin.state.stage is Stage.POND_DIAL
        so_far, when, depth = self._turned
        count = notation.count_of(spin.move) if is_at_pond else None
        is_counted_here = spin.source is Source.SENSOR and at.head.board.wheel is None
        if count and not is_counted_here:
            so_far *= depth == spin.depth
            if not so_far and tabs < 0:
                # It is going back, as after an Undo.
                return None
            self._turned = (so_far + tabs, at.now, spin.depth)
            too_far = so_far + tabs - count
            if round_trip := board_of(at.head).pond.tabs:
                too_far = (too_far + round_trip // 2) % round_trip - round_trip // 2
            return _guide("dial", too_far) or Hear(Report("dial", is_sensed=True), (phrase("dial.right"),))
        is_same_turn = at.now - when < _SAME_TURN_SECONDS
        self._turned = (so_far * is_same_turn + tabs, at.now, -1)
        return Hear(Report(f"dial {self._turned[0]}", is_sensed=True), replaces=is_same_turn) if at.head.depth else None

    def dial_index(self, at: At, is_home: bool) -> Meaning:
        is_setting_up = at.head.state.stage in (Stage.START_HOLDER, Stage.POND_HOLDER)
        return Say((phrase("dial.home"),)) if is_home and is_setting_up else None

    def reed(self, at: At, role: str, is_closed: bool) -> Meaning:
        state, steps = at.head.state, at.head.place.steps
        match role.split(), is_closed:
            case ["tray", _], _ if (seat := _in_tray(at)) is not None:
                return Hear(Report(ME, seat, is_sensed=True))
            case ["hyena"], False if state.stage is Stage.GRAVEYARD_SKULL:
                is_new = at.senses.reeds("hyena").count(False) > state.hits
                return Hear(Report(ME, is_sensed=True)) if is_new else None
            case ["scar"], False if state.stage is Stage.BATTLE_LAUNCH:
                return Hear(Report(ME, is_sensed=True))
            case ["stop" | "space", leg, *_], True if leg != state.next_stop and state.phase is Phase.PATH:
                where = (phrase("path.wrong-leg"), phrase(f"standing.to-{state.next_stop}"))
                return Say(where, repeats_prompt=False) if steps else None
            case ["space", _, number], True if steps and at.knows_spins:
                return _guide("path", int(number) - steps)
            case ["stop", *_], True:
                return Hear(Report("c", is_sensed=True))
            case ["nala" | "space", *_], _:
                return self.passing(at, Report("b" if role == "nala" else role, is_sensed=True), is_closed)
        return None

    def follow_up(self, at: At) -> Head:
        if not at.has_cardboard:
            return standins.show_friends(at)
        seat = _in_tray(at)
        return standins.turn_dial(at) if seat is None else at.head.play(at.head.prompt.options[seat], Source.SENSOR)

    def fixable(self, head: Head) -> Iterator[Fix]:
        state, ranges = head.state, notation.FIX_RANGES
        for fix in (
            Fix("turn", None, state.actor),
            Fix("hits", ranges["hits"], state.hits),
            Fix("boulders", ranges["boulders"], state.boulders),
        ):
            if MACHINE.knows(state.stage, f"fix {fix.what}"):
                yield fix
        yield Fix("shields", ranges["shields"], state.shields)
        yield Fix("extra-shots", ranges["extra-shots"], state.extra_shots)


def _in_tray(at: At) -> int | None:
    """A tray can see a secret, so it is read only while the rules ask who holds Mufasa."""
    seats = range(len(at.head.players)) if at.head.prompt.asks == "holder" else ()
    holders = [seat for seat in seats if any(at.senses.reeds(f"tray seat{seat + 1}"))]
    return holders[0] if len(holders) == 1 else None


def _guide(piece: str, too_far: int) -> Say | None:
    advice = phrase(f"{piece}.{'too-far' if too_far > 0 else 'more'}", count=abs(too_far))
    return Say((advice,), repeats_prompt=False) if too_far else None
