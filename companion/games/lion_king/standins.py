"""Playing the part of the pieces that a box has lost."""

from companion.games.lion_king import notation
from companion.games.lion_king.board import At, Head, board_of
from companion.games.lion_king.pieces import Pond
from companion.games.lion_king.state import BOULDERS, HITS_TO_FINISH, SHIELDS, Phase, Stage, State
from companion.kit import Move, Piece, Runner, Setting, Source, Spinning, Way, Wheel, move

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
_REACH = 0.09
"""The light is on a target for 0.36 s, which a child of four can time."""
_BY_EAR = Runner((1.0,), 0.25)
"""A word cannot be seen coming, so there is a whole second after it."""


def spinning(setting: Setting, head: Head) -> Spinning:
    return Spinning.STAND_IN if head.is_friends_turn else childs_spinning(setting, head)


def childs_spinning(setting: Setting, head: Head) -> Spinning:
    """To turn a lost dial the companion must know the count. If it cannot read the spinner, it spins at the Pond."""
    can_read = setting.way is Way.BOX or setting.knows_spins(head.board.wheel)
    is_needed = head.state.phase is Phase.POND and setting.stands_in("dial") and not can_read
    return Spinning.STAND_IN if is_needed else setting.spinning


def pond(head: Head) -> Pond:
    taught = board_of(head).pond
    return taught if taught.tabs and taught.mufasa else OWN_POND


def window(head: Head) -> Move:
    """What a lost dial would show."""
    return notation.DIAL_MUFASA if pond(head).tabs_to_mufasa(head.place.tabs) == 0 else notation.DIAL_OTHER


def turn_dial(at: At) -> Head:
    """Answer a spin that has been typed at the Pond. With the dial lost, not even the board's word is needed."""
    head = at.head
    spun = head.parent if head.move.verb == "dial" and head.source is Source.BOARD else head
    is_counted = spun.state.stage is Stage.POND_DIAL and spun.move.verb == "spin" and notation.count_of(spun.move)
    return spun.play(window(spun), Source.STAND_IN) if is_counted and "dial" in at.setting.lost else head


def show_friends(at: At) -> Head:
    """With no tokens on the table, two friends turn up as often as they would have."""
    state, last = at.head.state, at.head.state.last_turn
    # If no friends turn up, the next spin gets this same draw, so only its low digits are used.
    if last and last.seat in state.claimants() and at.draw() * 1e6 % 1 < last.tracker.may_claim(last.seat):
        return at.head.play(move("extra", state.players[last.seat]), Source.STAND_IN)
    return at.head


def plays_tries(setting: Setting, head: Head) -> bool:
    return head.state.stage in _TRIES and (head.is_friends_turn or setting.stands_in(STOP_PIECES[head.state.phase]))


def runner(at: At, state: State) -> Runner | None:
    """A target for each empty leaf, or each standing boulder."""
    if state.stage is Stage.GRAVEYARD_SKULL:
        return None
    if at.senses.is_by_ear:
        return _BY_EAR
    count = state.boulders if state.stage is Stage.BATTLE_LAUNCH else HITS_TO_FINISH - state.hits
    return Runner(tuple((target + 0.5) / count for target in range(count)), _REACH)


def aimed(at: At, state: State) -> Move | None:
    """A press against the running light. None for the skull, which takes no aim."""
    if (light := runner(at, state)) is None:
        return None
    if light.target_at(light.place(at.since_move)) is None:
        return move(str(state.stage.asks), "miss")
    if state.stage is Stage.JUNGLE_BUG:
        return move("bug", "hit")
    return notation.LAUNCH_SCAR if at.draw() * state.boulders < 1 else notation.LAUNCH_BOULDER
