"""Hunchback's moves: how they are spelled, and which ones each prompt offers."""

from companion.games.hunchback.state import MAX_TOKENS, SCENES, STRIPED_SPACES, Marks, Stage, State
from companion.kit import (
    MAX_NAME,
    Move,
    Phrase,
    Prompt,
    Reason,
    Refusal,
    Words,
    find_player,
    fold,
    move,
    phrase,
    quoted,
)

RAINBOW = ("red", "orange", "yellow", "green", "blue", "purple")
"""The prompt offers these. Any word is a colour."""
HUES = (*RAINBOW, "pink", "teal", "brown", "grey", "white", "black")
"""The colours that have a phrase, and so a translation."""
COUNTS = ("1", "2", "3", "4", "5")
"""What a stand-in spins where nobody has told it the colours: a number of spaces."""
STRETCHES = ("start", *(f"scene{number}" for number in range(1, SCENES + 1)), "roof")
MAX_SPACES = 40
"""In one stretch, and on the Diamond Path."""
CROWN, SHOE, UNKNOWN = "crown", "shoe", "unknown"

SPIN_COLOUR = move("spin", "colour")
SPIN_LINE = move("spin", "line")
FLIP = move("flip")
PICK_NOBODY = move("pick", "nobody")
CATHEDRAL_NO = move("cathedral", "no")
CATHEDRAL_YES = move("cathedral", "yes")

LANDINGS = {
    "plain": Marks(),
    "star": Marks(star=True),
    "diamond": Marks(diamonds=1),
    "diamonds": Marks(diamonds=2),
    "star diamond": Marks(star=True, diamonds=1),
    "star diamonds": Marks(star=True, diamonds=2),
    "striped": Marks(star=True, striped=True),
    "striped frollo": Marks(star=True, striped=True, frollo=True),
    "striped diamond": Marks(star=True, striped=True, diamonds=1),
    "finish": Marks(finish=True),
}
LANDED = {marks: move("landed", *words.split()) for words, marks in LANDINGS.items()}
LANDED_FINISH = LANDED[Marks(finish=True)]

FIX_RANGES = {"tokens": range(MAX_TOKENS + 1), "scenes": range(SCENES + 1), "pair": range(MAX_SPACES + 1)}
_SPINS = (*(move("spin", colour) for colour in RAINBOW), SPIN_COLOUR, SPIN_LINE)
_FIXED_WORDS = {
    " ".join((fixed.verb, *fixed.words)): fixed
    for fixed in (
        FLIP,
        PICK_NOBODY,
        CATHEDRAL_NO,
        CATHEDRAL_YES,
        *LANDED.values(),
        move("fix", "inside", "yes"),
        move("fix", "inside", "no"),
        move("fix", "space", UNKNOWN),
    )
} | {"spin color": SPIN_COLOUR}


def marks_of(landed: Move) -> Marks:
    return LANDINGS[" ".join(landed.words)]


def colour_of(spin: Move) -> str | None:
    return None if spin in (SPIN_COLOUR, SPIN_LINE) else spin.words[0]


def hue(colour: str) -> Phrase:
    return phrase(f"hue.{colour}") if colour in HUES else phrase("text", text=colour)


def is_one_word(colour: str) -> bool:
    """Whether a record can hold it after `spin`."""
    return colour.isprintable() and colour.split() == [colour] and not colour.startswith("#")


def read_move(state: State, words: Words) -> Move:
    verb, rest = words[0].casefold(), words[1:]
    if fixed := _FIXED_WORDS.get(" ".join(words).casefold()):
        return fixed
    if verb == "spin" and len(rest) == 1 and is_one_word(rest[0]):
        if len(colour := fold(rest[0])) > MAX_NAME:
            raise Refusal(Reason.NAME_TOO_LONG, name=quoted(colour), limit=MAX_NAME)
        return move(verb, colour)
    if verb == CROWN and rest:
        return move(verb, find_player(state.players, rest))
    if verb == "pick" and len(rest) > 1 and rest[-1].casefold() in (SHOE, CROWN):
        return move(verb, find_player(state.players, rest[:-1]), rest[-1].casefold())
    if verb == "fix" and len(rest) > 1:
        return _read_fix(state, rest[0].casefold(), rest[1:])
    raise Refusal(Reason.UNKNOWN_MOVE)


def _read_fix(state: State, what: str, rest: Words) -> Move:
    if what in ("turn", CROWN):
        return move("fix", what, find_player(state.players, rest))
    if what == "space" and len(rest) == 2 and rest[0].casefold() in STRETCHES and _is_in(rest[1], FIX_RANGES["pair"]):
        return move("fix", what, rest[0].casefold(), rest[1])
    if what in FIX_RANGES and _is_in(rest[-1], FIX_RANGES[what]):
        if what == "tokens" and len(rest) > 1:
            return move("fix", what, find_player(state.players, rest[:-1]), rest[-1])
        if what != "tokens" and len(rest) == 1:
            return move("fix", what, rest[0])
    raise Refusal(Reason.UNKNOWN_MOVE)


def _is_in(word: str, counts: range) -> bool:
    return word in map(str, counts)


def prompt_of(state: State) -> Prompt:
    asks = state.stage.asks
    match state.stage:
        case Stage.OVER:
            return Prompt(None)
        case Stage.CROWN:
            return Prompt(asks, None, tuple(move(CROWN, player) for player in state.players))
        case Stage.SPIN:
            return Prompt(asks, state.actor, _SPINS)
        case Stage.LANDED:
            landings = landings_left(state)
            return Prompt(asks, state.actor, (*landings, FLIP) if state.scenes < SCENES else landings, landings[0])
        case Stage.CATHEDRAL:
            return Prompt(asks, state.actor, (CATHEDRAL_NO, CATHEDRAL_YES), CATHEDRAL_NO)
        case _:
            return Prompt(asks, state.actor, (*_picks(state), PICK_NOBODY), PICK_NOBODY)


def landings_left(state: State) -> tuple[Move, ...]:
    return tuple(landed for marks, landed in LANDED.items() if _is_left(state, marks))


def _is_left(state: State, marks: Marks) -> bool:
    return not (marks.striped and state.striped == STRIPED_SPACES) and not (marks.frollo and state.is_frollo_up)


def _picks(state: State) -> list[Move]:
    return [
        move("pick", name, token)
        for seat, name in enumerate(state.players)
        for token, is_held in ((SHOE, state.shoes(seat) > 0), (CROWN, seat == state.holder))
        if is_held and seat != state.actor
    ]
