"""What a game declares of its table: how likely each move is, what it would be heard as, and what a child can see."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from companion.base.phrase import Phrase, phrase
from companion.engine.meanings import Fact
from companion.engine.moves import Move, Source
from companion.engine.ply import Ply
from companion.engine.reports import Habit, Signal
from companion.engine.setting import Setting

S = TypeVar("S")
P = TypeVar("P")
H = TypeVar("H")


class Chance(NamedTuple):
    """One thing that may happen next."""

    p: float
    moves: tuple[Move, ...]
    signals: tuple[Signal, ...] = ()
    """The reports that tell it from the others, in order."""
    echoes: tuple[Signal, ...] = ()
    """Those that may follow once it is known."""
    hidden: Any = None
    """What is hidden after it, if that changes."""
    unseen: "Chance | None" = None
    """What to call it when its first report never comes, so that no record holds a number that nobody gave."""
    source: Source | None = None
    """`BOARD` or `STAND_IN` if the companion gives it at once. Its fellow chances are then the ways to be wrong."""
    begins_turn: bool = False
    """It comes after a rest, and not hard on the last move."""
    is_slip: bool = False
    """`p` is for careless children."""

    @property
    def is_drawn(self) -> bool:
        return bool(self.signals) and self.signals[0].habit is Habit.DRAWN


class Look(NamedTuple):
    """A question about something that a child can look at."""

    words: Phrase
    fact: Fact
    answer: Callable[[Any], int | None]
    """From the state: yes or no, a seat, or a count."""
    form: str = "yes-no"
    """Or `who` or `count`."""
    seat: int | None = None
    """Whom it is put to."""
    mends: Callable[[Any, int], Iterable[tuple[Move, ...]]] | None = None
    """The ways to bring a state into line with an answer that no likely story explains."""
    allows: Callable[[Any, int], float] = lambda *_: 0.0
    """For a state that leaves the fact open: its chance of this answer."""


class Sight(NamedTuple):
    """A fact about the table that the companion tells, and so must have right."""

    name: str
    value: Callable[[Any], Hashable]
    """From the state."""
    tolerance: float
    """How much doubt is better than a question. At 1, it is never asked about for a doubt alone."""
    questions: Callable[[Any], Iterable[Look]] = lambda _: ()
    """Those that may be put while the told game is in this state."""
    statement: Callable[[Any, Any], tuple[Phrase, ...]] = lambda *_: ()
    """How to say that it has changed with no news, from the state and the value that was last told."""
    is_major: bool = True
    """Its news waits until it is sure. Other facts are taken on a child's word, and put right later."""


class Deed(NamedTuple):
    """A move that a picture reports, where it matters who made it."""

    name: str
    """As the fact `last` has it."""
    move: Move
    words: Phrase
    tolerance: float
    matters: Callable[[Any], bool] = lambda _: True
    """From the state."""


class Cardboard(Generic[S, P, H]):
    """`H` is a frozen value for what the record does not show, such as how far a pawn has got on an untaught board.

    The follower remembers each state's chances, so they must depend on nothing but the state and the setting.
    """

    deeds: Sequence[Deed] = ()
    is_obeyed = False
    """Whether what a stand-in tells the child who is up is acted on, even if their press was a stray one."""
    lessons: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """For the verb of a move: how the keys begin of the phrases that teach its report."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def chances(self, head: Ply[S, P], hidden: H) -> Iterable[Chance]:
        """`head` has no history here."""
        raise NotImplementedError

    def sights(self, head: Ply[S, P]) -> Sequence[Sight]:
        """The most important first. One is `winner`: a seat, a team's `won` or `lost`, or None."""
        return ()

    def hidden(self, head: Ply[S, P], *, is_lost: bool = False) -> H:
        """The best guess from a record alone. `is_lost` if the board's word has been denied."""
        raise NotImplementedError

    def small(self, head: Ply[S, P], hidden: H) -> tuple[S, P]:
        """The state and the place, less whatever would keep two stories apart for no purpose."""
        return head.state, head.place

    def draw(self, at: Any, head: Ply[S, P], chances: Sequence[Chance]) -> Move:
        """A stand-in's choice. `at` is the `Moment`, and `head` the game as it most likely stands."""
        return pick(at.draw(), {chance.moves[-1]: chance.p for chance in chances})

    def magnets(self, head: Ply[S, P]) -> Iterable[str]:
        """The roles of the reeds that the pieces now hold closed."""
        return ()

    def picture(self, signal: Signal, chance: Chance) -> Move:
        """The move whose picture and label a screen gives this report of this chance."""
        return chance.moves[-1]


def who_won(players: Sequence[str], seat: int, winner: Callable[[Any], Hashable]) -> Look:
    words, fact = phrase("question.won", player=players[seat]), Fact("winner", (players[seat],))
    return Look(words, fact, lambda state: winner(state) == seat, seat=seat)


def pick(draw: float, odds: Mapping[Move, float]) -> Move:
    """`draw` is from 0 up to 1."""
    left = draw * sum(odds.values())
    for move, p in odds.items():
        if (left := left - p) < 0:
            return move
    return max(odds, key=odds.__getitem__)
