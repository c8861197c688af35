"""What the grown-up's menu can put right in Hunchback."""

from collections.abc import Callable
from functools import partial

from companion.base.phrase import phrase
from companion.engine.fixes import a_number, a_player, whose_number
from companion.engine.meanings import Choice, Choose, playing
from companion.engine.moves import move
from companion.games.hunchback import catchup, notation
from companion.games.hunchback.board import Head, board_of
from companion.games.hunchback.path import Spot
from companion.games.hunchback.state import Stage
from companion.games.hunchback.words import space_name, stretch_name


def choices(head: Head) -> list[Choice]:
    state, board = head.state, board_of(head)
    if state.stage in (Stage.CROWN, Stage.OVER):
        return []
    lists: dict[str, tuple[bool, Callable[[Head], Choose]]] = {
        "crown": (True, _crown),
        "turn": (state.stage is not Stage.LAST_PICK, _turn),
        "space": (board.has_path, _stretches),
        "tokens": (board.has_path, _tokens),
        "pair": (board.has_path and board.diamond_steps is not None and not state.is_inside, _pair),
        "scenes": (True, _scenes),
    }
    offered = [Choice(phrase(f"fix.{what}"), partial(opened, head)) for what, (fits, opened) in lists.items() if fits]
    if state.stage is Stage.PICK:
        offered.insert(0, playing(head, phrase("fix.no-pick"), notation.PICK_NOBODY))
    answer = "no" if state.is_inside else "yes"
    return [*offered, playing(head, phrase(f"fix.inside-{answer}"), move("fix", "inside", answer))]


def _crown(head: Head) -> Choose:
    return a_player(head, head.state.holder, "crown", seats=range(len(head.players)))


def _turn(head: Head) -> Choose:
    head = catchup.finish_turn(head)
    return a_player(head, head.state.actor, "turn")


def _tokens(head: Head) -> Choose:
    state = head.state
    return whose_number(
        head, lambda seat: notation.FIX_RANGES["tokens"][seat == state.holder :], state.tokens, "tokens"
    )


def _scenes(head: Head) -> Choose:
    return a_number(head, notation.FIX_RANGES["scenes"], head.state.scenes, "scenes")


def _pair(head: Head) -> Choose:
    return a_number(head, range(board_of(head).diamond_steps or 1), head.place.pair or 0, "pair")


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
