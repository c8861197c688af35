"""A whole game, from its declarations."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from companion.engine.cues import Show
from companion.engine.dice.board import DiceBoard
from companion.engine.dice.buttons import WORDS, Buttons
from companion.engine.dice.cardboard import DiceCardboard
from companion.engine.dice.controls import DiceControls
from companion.engine.dice.cues import DiceCues
from companion.engine.dice.go import Go
from companion.engine.dice.parts import Die, Thing, check_word, name_of
from companion.engine.dice.rules import DiceRules
from companion.engine.game import Card, Game

_NONE: Mapping[str, Any] = MappingProxyType({})


def dice_game(
    name: str,
    turn: Callable[[Go, Any], None],
    *,
    die: Die,
    things: Iterable[Thing],
    seats: range = range(2, 5),
    team: bool = False,
    events: Sequence[str] = (),
    set_up: Sequence[str] = (),
    pictures: Mapping[str, str] = _NONE,
    shows: Mapping[str, Show] = _NONE,
    house_rules: Mapping[str, tuple[str, ...]] = _NONE,
) -> Game:
    """docs/programmer/adding-a-game.md describes each. Raises `ValueError` for what no table could play."""
    things = tuple(things)
    names = [thing.name for thing in things]
    if not names or len(set(names)) < len(names):
        raise ValueError("things must hold at least one Track or Pile, and each needs a name of its own")
    if not (seats and 1 <= seats[0] <= seats[-1] <= 4):
        raise ValueError("seats must lie within range(1, 5)")
    if isinstance(events, str) or isinstance(set_up, str):
        raise TypeError('events and set_up are lists of words, such as ["board"]')
    words = frozenset((*die.faces, *names, *map(check_word, events), *pictures, *WORDS))
    rules = DiceRules(name, turn, die, things, events, team, words)
    rules.seats, rules.house_rules = seats, house_rules
    buttons = Buttons(die, events, pictures)
    board = DiceBoard.of(rules, buttons)
    return Game(
        rules,
        board,
        DiceControls.of(rules, buttons),
        DiceCues(set_up, shows),
        board.teacher(),
        cardboard=DiceCardboard,
        cards={button: Card(name_of(word), buttons.picture(word)) for button, word in buttons.cards.items()},
    )
