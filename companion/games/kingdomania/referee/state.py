"""Where everything stands in a refereed game. A mapping in it is never changed, only replaced."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.games.kingdomania.parts import PAIR, PATCH, Kind
from companion.games.kingdomania.referee.world import World
from companion.games.kingdomania.stages import LOST, WON, Stage, stage_after
from companion.kit import Move, first_present

ACTIONS = 2


class LastRoll(NamedTuple):
    """A roll that a power may still change."""

    before: "State"
    move: Move


class Boost(NamedTuple):
    """What a power adds to this turn's next try."""

    amount: int
    level: int | None = None
    """An item's waits for a try on its own level."""


class State(NamedTuple):
    world: World
    players: tuple[str, ...]
    stage: Stage
    figures: Mapping[str, str]
    """The tile of each figure, but for removed items."""
    teams: Mapping[str, int]
    """The level that controls each unlocked character."""
    locked: frozenset[str]
    patches: tuple[str, ...]
    glitches: tuple[str, ...]
    """Those that have not plugged in."""
    plugged: tuple[int, ...]
    actions: Mapping[str, int]
    """What is left this turn to each character of the level whose turn it is."""
    level: int = 0
    patched: frozenset[int] = frozenset()
    spent: frozenset[str] = frozenset()
    acting: str | None = None
    own_glitches: tuple[str, ...] = ()
    """The tiles of this level's Glitches that have yet to take their step."""
    other_levels: tuple[int, ...] = ()
    """The levels on which one Glitch has yet to."""
    effect: str | None = None
    """The figure whose power has just been used, so that its effects may be entered."""
    boosts: tuple[Boost, ...] = ()
    last_roll: LastRoll | None = None
    away: frozenset[int] = frozenset()
    item_bonuses_travel: bool = False
    """They did in the first version of the rules, whose saved games must come out as they were played."""

    @classmethod
    def first(cls, world: World, players: tuple[str, ...]) -> "State":
        levels = world.levels
        starts = {
            figure.name: level.tiles_of(kind)[0]
            for level in levels
            for figure, kind in ((level.character, Kind.NEXUS), (level.locked, Kind.LOCK))
        }
        return cls(
            world,
            players,
            stage_after(Stage.START, "level lines", None),
            figures=starts,
            teams={level.character.name: number for number, level in enumerate(levels)},
            locked=frozenset(world.locks.values()),
            patches=tuple(tile for level in levels for tile in level.tiles_of(Kind.PATCH)),
            glitches=tuple(tile for level in levels for tile in level.tiles_of(Kind.GLITCH)),
            plugged=(0,) * len(levels),
            actions={levels[0].character.name: ACTIONS},
        )

    @property
    def outcome(self) -> str | None:
        if len(self.patched) == len(self.plugged):
            return WON
        return LOST if PAIR in self.plugged else None

    @property
    def glitches_wait(self) -> bool:
        return bool(self.own_glitches or self.other_levels)

    @property
    def actor(self) -> int:
        return self.seat_of(self.level)

    @property
    def player(self) -> str:
        return self.players[self.actor]

    @property
    def ready(self) -> list[str]:
        """The characters that may still act, the one that has begun first."""
        return sorted((name for name, left in self.actions.items() if left), key=lambda name: name != self.acting)

    @property
    def charged(self) -> list[str]:
        return [name for name in self.teams if name not in self.spent]

    @property
    def items(self) -> list[str]:
        """Those that are unlocked and in play."""
        return [name for name in self.figures if name not in self.teams and name not in self.locked]

    def seat_of(self, level: int) -> int:
        """Every level must be patched, so a neighbour looks after one whose owner is away."""
        return first_present(self.world.levels[level].owner, len(self.players), self.away)

    def tokens(self, kind: str) -> tuple[str, ...]:
        return self.patches if kind == PATCH else self.glitches

    def home(self, level: int) -> int:
        """How many Patches are on its Nexus."""
        return self.patches.count(self.world.nexuses[level])

    def needs(self, character: str) -> int:
        """The lowest number on the die that succeeds where the character stands."""
        tile = self.world.tiles[self.figures[character]]
        boost = sum(boost.amount for boost in self.boosts_for(character))
        return max(0, tile.number - self.world.figures[character].bonus_on(tile) - boost)

    def boosts_for(self, character: str) -> list[Boost]:
        return [boost for boost in self.boosts if boost.level in (None, self.world.level_of[self.figures[character]])]

    def with_token(self, kind: str, source: str, dest: str) -> "State":
        tiles = list(self.tokens(kind))
        tiles[tiles.index(source)] = dest
        return self._replace(patches=tuple(tiles)) if kind == PATCH else self._replace(glitches=tuple(tiles))

    def with_figure(self, name: str, tile: str) -> "State":
        return self._replace(figures={**self.figures, name: tile})

    def with_plugged(self, level: int, count: int) -> "State":
        return self._replace(plugged=(*self.plugged[:level], count, *self.plugged[level + 1 :]))

    def with_turn(self, level: int) -> "State":
        actions = {name: ACTIONS for name, team in self.teams.items() if team == level}
        return self._replace(level=level, actions=actions, acting=None, boosts=(), effect=None)

    def fired(self, trigger: str) -> "State":
        return self._replace(stage=stage_after(self.stage, trigger, self))
