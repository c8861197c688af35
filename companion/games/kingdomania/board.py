"""Kingdomania's board file is the owner's collection. It answers no prompt, since the levels are new in each game."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

from companion.games.kingdomania import shorthand
from companion.games.kingdomania.collection import Collection
from companion.games.kingdomania.guide.rules import Tally
from companion.games.kingdomania.parts import EFFECTS, MAX_LEVELS, PAIR, RECIPE
from companion.games.kingdomania.referee import options
from companion.games.kingdomania.referee.levels import is_bonus
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.rules import Either
from companion.kit import Board, Header, Move, Ply, Section, write_words


@dataclass
class KingdomaniaBoard(Board[Either, None]):
    keys = ("die", "tiles", "characters", "items")

    collection: Collection = field(default_factory=Collection)

    @classmethod
    def read(cls, file: Section) -> Self:
        return cls(Collection.read(file))

    def complete(self, header: Header) -> Header:
        return shorthand.complete(self.collection, header)

    def layout(self) -> dict[str, Any]:
        collection = self.collection
        return {
            "tiles": [tile.facts() for tile in collection.tiles.values()],
            "characters": [
                {"name": name, "bonuses": dict(bonuses), "power": power, "is_action": is_action, "effect": effect}
                for name, _, bonuses, power, is_action, effect in collection.characters
            ],
            "items": [{"name": item.name, "power": item.power, "effect": item.effect} for item in collection.items],
            "effects": list(EFFECTS),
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
        """What a screen needs to draw the levels."""
        if isinstance(head.state, State):
            return _of_referee(head.state, self.collection)
        return _of_guide(head.state)


def _of_guide(tally: Tally) -> dict[str, Any]:
    levels = [
        {
            "name": str(level + 1),
            "owner": tally.owner(level),
            "patches": home,
            "plugged": plugged,
            "patched": home == PAIR,
        }
        for level, (home, plugged) in enumerate(zip(tally.home, tally.plugged, strict=True))
    ]
    return {"levels": levels}


def _of_referee(state: State, collection: Collection) -> dict[str, Any]:
    return {
        "levels": [_level(state, level) for level in range(len(state.plugged))],
        "cast": [_figure(state, name, collection) for name in state.world.figures],
        "actions": [_action(state, plan) for plan in options.plans(state)],
        "effect": state.effect,
        "faces": collection.faces,
    }


def _level(state: State, number: int) -> dict[str, Any]:
    world = state.world
    level, warps = world.levels[number], world.open_warps(state.locked)
    return {
        "name": level.name,
        "owner": state.players[level.owner],
        "patches": state.home(number),
        "plugged": state.plugged[number],
        "patched": number in state.patched,
        "tiles": [
            tile.facts() | {"open": tile.name in warps, "distance": world.distance[tile.name]} for tile in level.tiles
        ],
        "links": [list(link) for link in level.links],
    }


def _figure(state: State, name: str, collection: Collection) -> dict[str, Any]:
    figure, team, printed = state.world.figures[name], state.teams.get(name), collection.figure(name)
    return {
        "name": name,
        "kind": "item" if figure.is_item else "character",
        "tile": state.figures.get(name),
        "locked": name in state.locked,
        "level": None if team is None else state.world.levels[team].name,
        "player": None if team is None else state.players[state.seat_of(team)],
        "actions": 0 if state.outcome else state.actions.get(name, 0),
        "spent": name in state.spent,
        "bonuses": dict(figure.bonuses),
        "power": printed.power,
        "is_action": printed.is_action,
    }


def _action(state: State, plan: Move) -> dict[str, Any]:
    verb, words = plan
    figure = None if verb in ("roll", "glitch") else words[0]
    return {
        "move": write_words((verb, *words)),
        "verb": verb,
        "figure": figure,
        "what": words[1] if verb in ("push", "throw") else None,
        "from": state.figures[figure] if figure else words[0] if words else None,
        "to": None if verb in ("roll", "unlock") else words[-1],
        "rolls": verb in options.ROLLED,
        "needs": state.needs(figure) if figure and verb in options.ROLLED else None,
    }
