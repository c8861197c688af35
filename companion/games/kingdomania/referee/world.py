"""The levels as a graph. Nothing here changes during a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.games.kingdomania.parts import Figure, Kind, Tile
from companion.games.kingdomania.refusals import Why
from companion.kit import Phrase, Refusal, fold, phrase, quoted

MOVE_STEPS = 2


class Level(NamedTuple):
    name: str
    owner: int
    tiles: tuple[Tile, ...]
    links: tuple[tuple[str, str], ...]
    character: Figure
    locked: Figure

    @property
    def spoken(self) -> Phrase:
        return phrase("level-name", name=self.name)

    def tiles_of(self, kind: Kind) -> tuple[str, ...]:
        return tuple(tile.name for tile in self.tiles if tile.kind is kind)


def steps_from(start: str, neighbours: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """How far each tile that can be reached is, the nearest first."""
    steps, queue = {start: 0}, [start]
    for tile in queue:
        for other in neighbours(tile):
            if other not in steps:
                steps[other] = steps[tile] + 1
                queue.append(other)
    return steps


def neighbours_of(tiles: Iterable[Tile], links: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {tile.name: () for tile in tiles}
    for one, other in links:
        found[one] += (other,)
        found[other] += (one,)
    return found


class World:
    def __init__(self, levels: Sequence[Level]) -> None:
        self.levels = tuple(levels)
        self.tiles = {tile.name: tile for level in levels for tile in level.tiles}
        self.figures = {figure.name: figure for level in levels for figure in (level.character, level.locked)}
        self.level_of = {tile.name: number for number, level in enumerate(levels) for tile in level.tiles}
        self.nexuses = tuple(level.tiles_of(Kind.NEXUS)[0] for level in levels)
        self.locks = {level.tiles_of(Kind.LOCK)[0]: level.locked.name for level in levels}
        """Each Lock tile, and the figure that starts on it."""
        self.links = neighbours_of(self.tiles.values(), (link for level in levels for link in level.links))
        self.distance = {
            tile: steps for nexus in self.nexuses for tile, steps in steps_from(nexus, self.links.__getitem__).items()
        }
        """From each tile to its Nexus, by links only."""
        self.nearer = {
            tile: tuple(other for other in others if self.distance[other] < self.distance[tile])
            for tile, others in self.links.items()
        }
        self._tile_names = {fold(name): name for name in self.tiles}
        self._figure_names = {fold(name): name for name in self.figures}
        self._level_names = {fold(level.name): level.name for level in levels}
        self._walks: dict[tuple[str, frozenset[str]], dict[str, int]] = {}

    def open_warps(self, locked: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for name, tile in self.tiles.items() if tile.has_warp and self.locks.get(name) not in locked)

    def walk(self, start: str, locked: frozenset[str]) -> Mapping[str, int]:
        """A character's steps to each tile that it can get to, while these figures are locked."""
        if (start, locked) not in self._walks:
            warps = self.open_warps(locked)
            self._walks[start, locked] = steps_from(
                start, lambda tile: self.links[tile] + (warps if tile in warps else ())
            )
        return self._walks[start, locked]

    def reach(self, start: str, locked: frozenset[str]) -> list[str]:
        """Where one move may end."""
        return [tile for tile, steps in self.walk(start, locked).items() if 0 < steps <= MOVE_STEPS]

    def warp_towards(self, start: str, goal: str, locked: frozenset[str]) -> str | None:
        """The Warp that a shortest way there steps into, if it needs one."""
        steps = self.walk(goal, locked)
        while start != goal:
            nearer = [tile for tile in self.links[start] if steps[tile] < steps[start]]
            if not nearer:
                return start
            start = nearer[0]
        return None

    def level_number(self, name: str) -> int:
        return [level.name for level in self.levels].index(name)

    def find_tile(self, word: str) -> str:
        return _find(self._tile_names, word, Why.UNKNOWN_TILE)

    def find_figure(self, word: str) -> str:
        return _find(self._figure_names, word, Why.UNKNOWN_FIGURE)

    def find_level(self, word: str) -> str:
        return _find(self._level_names, word, Why.UNKNOWN_LEVEL)


def _find(names: Mapping[str, str], word: str, why: Why) -> str:
    if (name := names.get(fold(word))) is None:
        raise Refusal(why, name=quoted(word), names=tuple(names.values()))
    return name
