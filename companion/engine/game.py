"""All that the table needs of one game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.base.phrase import Phrase, phrase
from companion.engine.board_questions import Teacher
from companion.engine.cardboard import Cardboard
from companion.engine.cast import Cast
from companion.engine.controls import PICTURES, Controls
from companion.engine.cues import Cues
from companion.engine.moves import Move
from companion.engine.ply import Board, Ply
from companion.engine.rules import Rules

if TYPE_CHECKING:
    from companion.engine.learning import Learner


def first_option(head: Ply[Any, Any]) -> Move:
    return head.prompt.options[0]


class Card(NamedTuple):
    """What lies beside a picture button."""

    name: Phrase
    picture: str = ""
    """A symbol as `sheet/id`, a colour as `#rrggbb`, or text. By default, the button's symbol in the game's art."""


def _own_cards() -> dict[str, Card]:
    return {button: Card(phrase(f"art.card.{button}")) for button in PICTURES}


@dataclass(frozen=True)
class Game:
    rules: Rules[Any]
    board: type[Board[Any, Any]] = Board
    controls: type[Controls[Any, Any]] = Controls
    cues: Cues[Any, Any] = field(default_factory=Cues)
    teacher: Teacher | None = None
    hurry: Callable[[Ply[Any, Any]], Move] = first_option
    """A move that brings the end nearer, for tests that want to get somewhere."""
    learner: "Callable[[], Learner[Any]] | None" = None
    """Imports the game's way of working out its board from play."""
    cast: Cast[Any, Any] = field(default_factory=Cast)
    cardboard: type[Cardboard[Any, Any, Any]] | None = None
    """With it, the table is followed from its reports. Without it, each input means what `controls` says."""
    variants: tuple["Game", ...] = ()
    """For the other rules that `rules.for_header` may choose."""
    cards: Mapping[str, Card] = field(default_factory=_own_cards)

    def for_rules(self, rules: Rules[Any]) -> "Game":
        return next((game for game in self.variants if type(game.rules) is type(rules)), self)

    @property
    def seats(self) -> range:
        """How many children may sit down."""
        return range(1, self.rules.seats.stop) if self.cast.takes_a_seat else self.rules.seats

    @property
    def name(self) -> str:
        return self.rules.name
