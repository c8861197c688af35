"""Trying an owner's game at random, with no table, to find its author's slips before children do."""

import random
import re
from collections.abc import Iterator
from typing import Any

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.dice.cues import DiceCues
from companion.engine.dice.parts import name_of
from companion.engine.dice.rules import DiceRules
from companion.engine.game import Game
from companion.engine.moves import Header, Move
from companion.engine.ply import Ply

_GAMES, _MOST_MOVES = 8, 300


def slips(game: Game, language: str) -> list[str]:
    """A plain sentence on each. A game that we ship has tests instead."""
    book, found = open_phrasebook(game.name, language), dict[str, None]()
    try:
        for line in _lines(game) if book.is_draft else ():
            if (said := book.say(line)) == line.key:
                found[f"the phrase {line.key} is missing, so it is said as its key"] = None
            for slot in re.findall(r"\{\w+\}", said):
                found[f"the phrase {line.key} has {slot}, which it is not given"] = None
    except BadInput as error:
        found[str(error).removeprefix(f"{game.name}: ")] = None
    except Exception as error:  # The owner's own code may raise anything.
        found[f"it fails in play: {error!r}"] = None
    return [f"{game.name}: {slip}" for slip in found]


def _lines(game: Game) -> Iterator[Phrase]:
    rules = game.rules
    if isinstance(rules, DiceRules) and isinstance(game.cues, DiceCues):
        yield from (phrase("lesson.goal"), *game.cues.steps)
        yield from map(name_of, (*rules.die.faces, *rules.events, *(thing.name for thing in rules.things)))
    for seed in range(_GAMES):
        chance, moves = random.Random(seed), list[Move]()
        header = Header(game.name, tuple("ABCD"[: chance.choice(rules.seats)]))
        head: Ply[Any, Any] = Ply.first(rules, game.board(), header)
        while head.prompt.options and len(moves) < _MOST_MOVES:
            if isinstance(rules, DiceRules) and (asked := head.state.asked):
                yield from (phrase(f"ask.{asked.name}", player="A"), *map(name_of, asked.options))
            moves.append(chance.choice(head.prompt.options))
            head = head.play(moves[-1])
            yield from head.news
        again: Ply[Any, Any] = Ply.first(rules, game.board(), header)
        for made in moves:
            again = again.play(made) if made in again.prompt.options else again
        if again.facts() != head.facts():
            raise BadInput("the same moves came to another state. It must use no chance, clock or lasting variable")
