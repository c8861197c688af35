"""How a game looks and sounds at the table. Each game subclasses `Cues`."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import PICTURES, Moment
from companion.engine.moves import Move
from companion.engine.ply import Ply
from companion.engine.runner import Runner
from companion.engine.setting import Spinning

S = TypeVar("S")
P = TypeVar("P")


REMINDER_SECONDS = 30.0


class Show(StrEnum):
    """A short piece of light and sound. When one input brings several, the later in this list is played."""

    NOT_NOW = "not-now"
    QUESTION = "question"
    UNDO = "undo"
    STEP = "step"
    SPIN = "spin"
    WHIRL = "whirl"
    CLICKS = "clicks"
    ROLL = "roll"
    FLIP = "flip"
    LAUNCH = "launch"
    SWAP = "swap"
    TUMBLE = "tumble"
    ROAR = "roar"
    SPARKLE = "sparkle"
    ARRIVAL = "arrival"
    DRUMROLL = "drumroll"
    """It is heard after the words, while a secret is being shown."""
    PRIZE = "prize"
    DEFEAT = "defeat"
    VICTORY = "victory"


class Backdrop(NamedTuple):
    """Where the story is. The music and the lights follow it."""

    name: str
    """Its table in `music/GAME.toml`."""
    colour: tuple[int, int, int]
    nearness: float = 0.0
    """How near the end is, from 0 to 1."""


class Call(NamedTuple):
    """A prompt as the table gives it."""

    ask: tuple[Phrase, ...]
    lit: tuple[int, ...] = ()
    """The seats that should act."""
    live: tuple[str, ...] = ()
    """The other buttons that mean something now."""
    lesson: tuple[Phrase, ...] = ()
    """The rules that are needed now. A family that is new to the game hears each once, before `ask`."""
    hint: tuple[Phrase, ...] = ()
    """Said before `ask` unless hints are off."""
    reminds: bool = True
    expects_spin: bool = False
    then: "Call | None" = None
    """What is called a few seconds later, if nothing has happened."""
    runner: Runner | None = None
    """A light runs along the strip, for a press to be timed against."""
    patience: float = REMINDER_SECONDS
    """Until its first reminder. It is shorter where the answer is lost once the next turn begins."""
    help: tuple[Phrase, ...] = ()
    """For a child who presses the tick: one each time, the most useful first. Without it, the lessons."""


def turn_call(at: Moment[Any, Any], ask: Phrase, seat: int, spinning: Spinning) -> Call:
    """The call to spin, in a game that is followed. It names nobody on a guess."""
    call = Call((ask,), (seat,), at.pictures, reminds=spinning is not Spinning.UNSENSED, expects_spin=True)
    if at.following.called == seat and spinning is not Spinning.STAND_IN:
        return call._replace(ask=(phrase("ask.go", player=at.head.players[seat]),))
    if at.has_lost_the_turn and seat != at.head.header.friend:
        return call._replace(ask=(phrase("ask.carry-on" if spinning is Spinning.UNSENSED else "ask.whose-go"),), lit=())
    return call


class Cues(Generic[S, P]):
    shows: Mapping[str, Show] = MappingProxyType({})
    """The show for each key of news. It takes the colour of the news's `player`."""

    def opening(self, at: Moment[S, P]) -> tuple[Phrase, ...]:
        """Said once as a new game begins."""
        return ()

    def set_up(self, at: Moment[S, P]) -> tuple[Phrase, ...]:
        """Said to a new family in place of `opening`, a step at a time. The tick goes from each to the next."""
        return ()

    def call(self, at: Moment[S, P]) -> Call:
        prompt = at.head.prompt
        if prompt.asks is None:
            return Call((phrase("ask.over"),), tuple(range(len(at.head.players))), reminds=False)
        live = PICTURES[: len(prompt.options)]
        if prompt.actor is None:
            return Call((phrase(f"ask.{prompt.asks}"),), live=live)
        return Call((phrase(f"ask.{prompt.asks}", player=at.head.players[prompt.actor]),), (prompt.actor,), live)

    def news(self, at: Moment[S, P], ply: Ply[S, P]) -> tuple[Phrase, ...]:
        """What is said about a move that somebody reported or the board worked out."""
        return ply.news

    def last_words(self, at: Moment[S, P]) -> tuple[Phrase, ...]:
        """The news of an ending that had to wait for an answer."""
        return self.news(at, at.head)[-1:]

    def describe(self, ply: Ply[S, P]) -> Phrase:
        """The move in plain words, to follow "I took back"."""
        return phrase("text", text=ply.text)

    def label(self, head: Ply[S, P], option: Move) -> Phrase:
        """A word or two for a screen's button that gives this option."""
        return phrase("text", text=head.rules.write(option))

    def advice(self, at: Moment[S, P]) -> tuple[Phrase, ...]:
        """The hint for a player who asks for one."""
        return self.call(at).hint

    def stand_in_show(self, ply: Ply[S, P]) -> Show:
        """How the companion plays the part of the piece that gave this move."""
        return Show.SPIN

    def layout(self, at: Moment[S, P]) -> dict[str, Any]:
        """The board as a screen draws it, with any stand-in in the place of its piece."""
        return at.head.board.layout()

    def scores(self, head: Ply[S, P]) -> tuple[int, ...]:
        """How many pixels of the strip each seat has earned."""
        return ()

    def place(self, head: Ply[S, P]) -> Backdrop | None:
        """None is no place, and so no music, as when the game is over."""
        return None

    def standing(self, at: Moment[S, P]) -> tuple[Phrase, ...]:
        """Where the game stands: said on resuming, and shown on a screen."""
        return ()

    def seat_notes(self, at: Moment[S, P], seat: int) -> tuple[Phrase, ...]:
        """What a screen shows beside a player's name."""
        return ()

    def picture_labels(self, at: Moment[S, P]) -> Mapping[str, Phrase]:
        """What each picture button means just now."""
        options = zip(PICTURES, at.head.prompt.options, strict=False)
        return {button: phrase("text", text=at.head.rules.write(option)) for button, option in options}
