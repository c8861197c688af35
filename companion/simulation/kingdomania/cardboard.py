"""How simulated players build their levels, and what they do on them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from companion.engine.moves import Header, Move, SetupLine, Words
from companion.engine.ply import Board, Ply
from companion.games.kingdomania import shorthand
from companion.games.kingdomania.collection import Collection
from companion.games.kingdomania.parts import MAX_LEVELS, PATCH, RECIPE, Kind
from companion.games.kingdomania.referee import hints, options
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import RefereeRules

Pieces: TypeAlias = Ply[State, None]

_PATHS = 3
"""Of a tile. The real number is not published."""
_CHANCE_MEETINGS = 2
"""How often, at most, two paths happen to meet."""
_WHIM_CHANCE = 0.15


def levels_in(collection: Collection) -> int:
    kinds = [tile.kind for tile in collection.tiles.values()]
    enough_tiles = min(kinds.count(kind) // count for kind, count in RECIPE.items())
    return min(MAX_LEVELS, enough_tiles, len(collection.characters), len(collection.figures) // 2)


def build(header: Header, collection: Collection, levels: int, chance: random.Random) -> Header:
    """Shuffle the collection, and join each tile to an open path of those before it."""
    piles = {kind: [tile.name for tile in collection.tiles.values() if tile.kind is kind] for kind in Kind}
    for pile in piles.values():
        chance.shuffle(pile)
    lines: list[Words] = []
    for _ in range(levels):
        nexus, *rest = (piles[kind].pop() for kind, count in RECIPE.items() for _ in range(count))
        chance.shuffle(rest)
        lines += [("level", nexus), *(("link", *link) for link in _joined([nexus, *rest], chance))]
    figures = chance.sample(list(collection.figures.items()), len(collection.figures))
    setup = tuple(SetupLine(number, words) for number, words in enumerate(lines, 3))
    return shorthand.complete(collection._replace(figures=dict(figures)), replace(header, setup=setup))


def laid_out(header: Header) -> Pieces:
    return cast(Pieces, Ply.first(RefereeRules(), Board(), header))


def _joined(tiles: Sequence[str], chance: random.Random) -> Iterator[tuple[str, str]]:
    open_paths = [tiles[0]] * _PATHS
    for tile in tiles[1:]:
        yield open_paths.pop(chance.randrange(len(open_paths))), tile
        open_paths += [tile] * (_PATHS - 1)
    chance.shuffle(open_paths)
    for _ in range(chance.randint(0, _CHANCE_MEETINGS)):
        if (one := open_paths.pop()) != (other := open_paths.pop()):
            yield one, other


def childs_plan(state: State, die: Sequence[str], chance: random.Random) -> Move:
    """Mostly sensible. Even on a whim, nobody pushes a Patch off the Nexus."""
    if chance.random() < _WHIM_CHANCE:
        plans = options.plans(state)
        at_home = [name for name, tile in state.figures.items() if tile in state.world.nexuses]
        return chance.choice([plan for plan in plans if PATCH not in plan.words[1:2] or plan.words[0] not in at_home])
    return hints.best(state, die).plan
