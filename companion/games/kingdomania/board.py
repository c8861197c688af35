"""Kingdomania's board file is the owner's collection. It answers no prompt, since the levels are new in each game."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

from companion.base.toml import Section
from companion.engine.moves import Header
from companion.engine.ply import Board, Ply
from companion.games.kingdomania import picture, shorthand
from companion.games.kingdomania.collection import Collection
from companion.games.kingdomania.parts import FACES, MAX_LEVELS, OWN_DIE, RECIPE
from companion.games.kingdomania.referee.levels import is_bonus
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import Either


@dataclass
class KingdomaniaBoard(Board[Either, None]):
    keys = ("die", "tiles", "characters", "items")

    collection: Collection = field(default_factory=Collection)

    @classmethod
    def read(cls, file: Section) -> Self:
        return cls(Collection.read(file))

    @property
    def die(self) -> tuple[str, ...]:
        """The die that a stand-in rolls, and that hints reckon with."""
        return self.collection.die or OWN_DIE

    @property
    def faces(self) -> list[str]:
        """What the players may have rolled."""
        return [face for face in FACES if face in (self.collection.die or FACES)]

    def complete(self, header: Header) -> Header:
        return shorthand.complete(self.collection, header)

    def layout(self) -> dict[str, Any]:
        collection = self.collection
        return {
            "tiles": [tile.facts() for tile in collection.tiles.values()],
            "characters": [
                {"name": name, "bonuses": dict(bonuses), "power": power, "is_action": is_action}
                for name, _, bonuses, power, is_action in collection.characters
            ],
            "items": [{"name": item.name, "power": item.power} for item in collection.items],
            "die": list(collection.die),
            "level": {kind.value: count for kind, count in RECIPE.items()},
            "max_levels": MAX_LEVELS,
        }

    def drawing(self) -> tuple[str, ...]:
        collection = self.collection
        tiles = sorted(collection.tiles.values(), key=lambda tile: list(RECIPE).index(tile.kind))
        rows = [("tile", tile.name, " ".join(tile.words())) for tile in tiles]
        for figure in collection.figures.values():
            words = (*figure.words(), *(["ACTION:"] if figure.is_action else []), figure.power)
            rows.append(("item" if figure.is_item else "character", figure.name, " ".join(words)))
        if collection.die:
            rows.append(("die", "", " ".join(collection.die)))
        width = max((len(name) for _, name, _ in rows), default=0)
        return tuple(f"{what:9}  {name:{width}}  {text}".rstrip() for what, name, text in rows)

    def gaps(self) -> tuple[str, ...]:
        collection = self.collection
        kinds = Counter(tile.kind for tile in collection.tiles.values())
        symbols = {symbol for tile in collection.tiles.values() for symbol in tile.symbols}
        gaps = [] if collection.die else ["It has no die, so hints and the stand-in use a made-up one."]
        if short := [f"{count - kinds[kind]} {kind}" for kind, count in RECIPE.items() if kinds[kind] < count]:
            gaps.append(f"One level needs more tiles: {', '.join(short)}.")
        if not collection.characters or len(collection.figures) < 2:
            gaps.append("One level needs a character, and another character or an item for its Lock.")
        for figure in collection.figures.values():
            if figure.is_item and is_bonus(figure.name):
                gaps.append(f"The item {figure.name} cannot be played, since its name reads as a bonus. Rename it.")
            if not figure.power:
                gaps.append(f"{figure.name} has no power text to read out.")
            if unused := [symbol for symbol in figure.bonuses if symbols and symbol not in symbols]:
                gaps.append(f"{figure.name} has a bonus for {', '.join(unused)}, which is on no tile.")
        return tuple(gaps)

    def facts(self, head: Ply[Either, None]) -> dict[str, Any]:
        if isinstance(head.state, State):
            return picture.of_referee(head.state, self.collection) | {"faces": self.faces}
        return picture.of_guide(head.state)


def board_of(head: Ply[Any, None]) -> KingdomaniaBoard:
    assert isinstance(head.board, KingdomaniaBoard)
    return head.board
