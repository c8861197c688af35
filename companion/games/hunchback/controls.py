"""What the reeds report, and what a grown-up can put right."""

import re
from collections.abc import Iterator
from functools import partial

from companion.games.hunchback import notation
from companion.games.hunchback.board import At, Head, Place, board_of
from companion.games.hunchback.path import Spot
from companion.games.hunchback.state import SCENES, Stage, State
from companion.games.hunchback.words import space_name, stretch_name
from companion.kit import Choice, Choose, Fix, Hear, Meaning, Piece, Report, Reporting, Say, move, phrase, playing


class HunchbackControls(Reporting[State, Place]):
    pieces = (Piece("spinner"), Piece("tokens", 13), Piece("pawns", 3))
    roles = re.compile(rf"scene [1-{SCENES}]|door|finish")
    role_help = f"scene 1 to scene {SCENES}, door, finish"

    def reed(self, at: At, role: str, is_closed: bool) -> Meaning:
        """A scene's magnet and the door's leave their reeds, and Quasimodo's comes to the last space's."""
        state = at.head.state
        match role.split(), is_closed:
            case ["scene", _], True if state.stage is Stage.CROWN and not scenes_left_up(at):
                return Say()
            case _ if state.stage is Stage.CROWN:
                return None
            case ["scene", number], False if int(number) > state.scenes + 1:
                return playing(at.head, phrase("text"), move("fix", "scenes", number)).chosen()
            case ["scene", number], False if int(number) > state.scenes:
                return Hear(Report("a", is_sensed=True))
            case (["door"], False) | (["finish"], True):
                return Hear(Report("c" if is_closed else "b", is_sensed=True))
        return None

    def fixable(self, head: Head) -> Iterator[Fix | Choice]:
        state, board, ranges = head.state, board_of(head), notation.FIX_RANGES
        if state.stage is Stage.CROWN:
            return
        if state.stage is Stage.PICK:
            yield playing(head, phrase("fix.no-pick"), notation.PICK_NOBODY)
        yield Fix("crown", None, state.holder)
        if state.stage is not Stage.LAST_PICK:
            yield Fix("turn", None, state.actor)
        if board.has_path:
            yield Choice(phrase("fix.space"), partial(_stretches, head))
            yield Fix("tokens", ranges["tokens"], state.tokens)
        if board.has_path and board.diamond_steps and not state.is_inside:
            yield Fix("pair", range(board.diamond_steps), head.place.pair or 0)
        yield Fix("scenes", ranges["scenes"], state.scenes)
        answer = "no" if state.is_inside else "yes"
        yield playing(head, phrase(f"fix.inside-{answer}"), move("fix", "inside", answer))


def scenes_left_up(at: At) -> bool:
    return not all(all(at.senses.reeds(f"scene {number}")) for number in range(1, SCENES + 1))


def _stretches(head: Head) -> Choose:
    known = [stretch for stretch, spaces in enumerate(board_of(head).path.stretches) if spaces is not None]
    stretches = [Choice(stretch_name(stretch), partial(_spaces, head, stretch)) for stretch in known]
    unknown = playing(head, phrase("fix.space-unknown"), move("fix", "space", notation.UNKNOWN))
    here = head.place.spot.stretch if head.place.spot else head.state.scenes
    return Choose(phrase("fix.which-stretch"), [*stretches, unknown], known.index(here) if here in known else 0)


def _spaces(head: Head, stretch: int) -> Choose:
    if head.state.stage is Stage.LANDED:
        # He has made this spin's move already, and the board must not make it again from the new place.
        head = head.assume()
    spots = {spot: space for spot, space in board_of(head).path.spaces() if spot.stretch == stretch}
    labels = {Spot(): phrase("fix.on-start")} if stretch == 0 else {}
    labels |= {spot: phrase("fix.on-space", number=spot.number, space=space_name(spots[spot])) for spot in spots}
    name = notation.STRETCHES[stretch]
    spaces = [playing(head, label, move("fix", "space", name, spot.number)) for spot, label in labels.items()]
    here = head.place.spot
    return Choose(phrase("fix.which-space"), spaces, list(labels).index(here) if here and here in labels else 0)
