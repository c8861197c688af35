"""The Lion King's moves: how they are spelled, and which ones each prompt offers."""

from companion.games.lion_king.state import BOULDERS, HITS_TO_FINISH, MAX_EXTRA_SHOTS, SHIELDS, Phase, Stage, State
from companion.kit import Move, Prompt, Reason, Refusal, Words, find_player, move

NUMBERS = tuple(str(number) for number in range(1, 10))
MUFASA = "mufasa"
SOMEONE = "someone"

SPIN_NUMBER = move("spin", "number")
SPIN_MUFASA = move("spin", MUFASA)
LANDED_BLANK = move("landed", "blank")
LANDED_NALA = move("landed", "nala")
DIAL_OTHER = move("dial", "other")
DIAL_MUFASA = move("dial", MUFASA)
LAUNCH_BOULDER = move("launch", "boulder")
LAUNCH_SCAR = move("launch", "scar")

_WORDS = {
    "spin": (*NUMBERS, "number", "line", MUFASA),
    "landed": ("blank", "nala", "challenge", "battle"),
    "skull": ("miss", "hit"),
    "bug": ("miss", "hit"),
    "dial": ("other", MUFASA),
    "launch": ("miss", "boulder", "boulders", "scar"),
}
_MOVES = {verb: tuple(move(verb, word) for word in words) for verb, words in _WORDS.items()}
FIX_RANGES = {
    "shields": range(SHIELDS + 1),
    "extra-shots": range(MAX_EXTRA_SHOTS + 1),
    "hits": range(HITS_TO_FINISH),
    "boulders": range(1, BOULDERS + 1),
}
PLAYER_FIXES = ("shields", "extra-shots")


def count_of(spin: Move) -> int | None:
    """The number that was spun, if it was a number and is known."""
    return int(spin.words[0]) if spin.words[0] in NUMBERS else None


def is_numbered(spin: Move) -> bool:
    return spin == SPIN_NUMBER or spin.words[0] in NUMBERS


def landed_at_stop(state: State) -> Move:
    return move("landed", "battle" if state.next_stop is Phase.BATTLE else "challenge")


def read_move(state: State, words: Words) -> Move:
    verb, rest = words[0].casefold(), words[1:]
    word = " ".join(rest).casefold()
    if word in _WORDS.get(verb, ()) or (verb, word) == ("trade", SOMEONE):
        return move(verb, word)
    if verb in ("holder", "trade", "extra") and rest:
        return move(verb, find_player(state.players, rest))
    if verb == "fix" and len(rest) > 1:
        what = rest[0].casefold()
        if what == "turn":
            return move(verb, what, find_player(state.players, rest[1:]))
        if rest[-1] in map(str, FIX_RANGES.get(what, ())):
            if what in PLAYER_FIXES:
                return move(verb, what, find_player(state.players, rest[1:-1]), rest[-1])
            if len(rest) == 2:
                return move(verb, what, rest[1])
    raise Refusal(Reason.UNKNOWN_MOVE)


def prompt_of(state: State) -> Prompt:
    asks = state.stage.asks
    if asks is None:
        return Prompt(None)
    if asks == "holder":
        return Prompt(asks, None, tuple(move(asks, player) for player in state.players))
    options: tuple[Move, ...]
    match state.stage:
        case Stage.PATH_LANDED:
            options = (LANDED_BLANK, LANDED_NALA, landed_at_stop(state))
        case Stage.PATH_TRADE:
            options = tuple(move(asks, name) for name in (SOMEONE, *state.players) if name != state.player)
        case Stage.BATTLE_LAUNCH:
            options = (*_MOVES[asks][: state.boulders], LAUNCH_SCAR)
        case _:
            options = _MOVES[asks]
    claims = tuple(move("extra", state.players[seat]) for seat in state.claimants())
    return Prompt(asks, state.actor, options + claims, None if asks == "spin" else options[0])
