"""Playing the part of the pieces that a box has lost."""

from companion.engine.controls import Piece, Spinning, Way
from companion.engine.moves import Move, Source, move
from companion.engine.runner import Runner
from companion.engine.wheel import Wheel
from companion.games.lion_king import catchup, notation
from companion.games.lion_king.board import At, Head, board_of
from companion.games.lion_king.pieces import Pond
from companion.games.lion_king.state import BOULDERS, HITS_TO_FINISH, SHIELDS, Phase, Stage

STOP_PIECES = {Phase.GRAVEYARD: "skull", Phase.JUNGLE: "bouncer", Phase.POND: "dial", Phase.BATTLE: "launcher"}
PIECES = (
    *(Piece(name) for name in ("spinner", *STOP_PIECES.values())),
    Piece("tokens", printed=12),
    Piece("shields", printed=SHIELDS),
    Piece("simbas", printed=4),
    Piece("hyenas", printed=HITS_TO_FINISH),
    Piece("boulders", printed=BOULDERS),
)
OWN_WHEEL = Wheel.even(("1", "2", "3", "4", "5", notation.MUFASA))
OWN_POND = Pond(tabs=8, mufasa=(5,))
"""Both are made up. A stand-in uses them, and says so, unless it has been taught the real ones."""
_TRIES = (Stage.GRAVEYARD_SKULL, Stage.JUNGLE_BUG, Stage.BATTLE_LAUNCH)
_SKULL_QUADRANTS = 4
_REACH = 0.09
"""The light is on a target for 0.36 s, which a child of four can time."""
_BY_EAR = Runner((1.0,), 0.25)
"""A word cannot be seen coming, so there is a whole second after it."""


def spinning(at: At) -> Spinning:
    """To turn a lost dial the companion must know the count. If it cannot read the spinner, it spins at the Pond."""
    can_read = at.senses.spinning is Spinning.SENSED and at.head.board.wheel is not None
    if at.head.state.phase is Phase.POND and at.senses.stands_in("dial") and not (can_read or at.senses.way is Way.BOX):
        return Spinning.STAND_IN
    return at.senses.spinning


def spin(at: At) -> Head:
    face = (at.head.board.wheel or OWN_WHEEL).face(360 * at.draw())
    return catchup.take_spin(at.head, move("spin", face), Source.STAND_IN)


def pond(head: Head) -> Pond:
    taught = board_of(head).pond
    return taught if taught.tabs and taught.mufasa else OWN_POND


def turn_dial(at: At) -> Head:
    """Answer a spin that has just been made at the Pond. With the dial lost, not even the board's word is needed."""
    head = at.head
    if at.senses.way is Way.NO_BOX:
        # The sample has a dial of its own.
        return head
    spun = head.parent if head.move.verb == "dial" and head.source is Source.BOARD else head
    is_counted = spun.move.verb == "spin" and notation.count_of(spun.move) is not None
    if not (at.senses.stands_in("dial") and spun.state.stage is Stage.POND_DIAL and is_counted):
        return head
    is_mufasa = pond(head).tabs_to_mufasa(spun.place.tabs) == 0
    return spun.play(notation.DIAL_MUFASA if is_mufasa else notation.DIAL_OTHER, Source.STAND_IN)


def plays_tries(at: At) -> bool:
    stage = at.head.state.stage
    return stage in _TRIES and at.senses.stands_in(STOP_PIECES[stage.phase])


def runner(at: At) -> Runner | None:
    """A target for each empty leaf, or each standing boulder."""
    state = at.head.state
    if state.stage is Stage.GRAVEYARD_SKULL:
        return None
    if at.senses.is_by_ear:
        return _BY_EAR
    count = state.boulders if state.stage is Stage.BATTLE_LAUNCH else HITS_TO_FINISH - state.hits
    return Runner(tuple((target + 0.5) / count for target in range(count)), _REACH)


def attempt(at: At) -> Head:
    """The lit player's try."""
    return at.head.play(at.earlier_try() or _result(at), Source.STAND_IN)


def _result(at: At) -> Move:
    state, light = at.head.state, runner(at)
    if light is None:
        return move("skull", "hit" if at.draw() * _SKULL_QUADRANTS < HITS_TO_FINISH - state.hits else "miss")
    is_on_target = light.target_at(light.place(at.since_move)) is not None
    if state.stage is Stage.JUNGLE_BUG:
        return move("bug", "hit" if is_on_target else "miss")
    if not is_on_target:
        return move("launch", "miss")
    return notation.LAUNCH_SCAR if at.draw() * state.boulders < 1 else notation.LAUNCH_BOULDER
