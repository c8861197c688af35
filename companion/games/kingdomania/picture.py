"""What a screen needs of the state to draw the levels."""

from typing import Any

from companion.engine.moves import Move
from companion.engine.names import write_words
from companion.games.kingdomania.collection import Collection
from companion.games.kingdomania.guide.rules import Tally
from companion.games.kingdomania.parts import PAIR
from companion.games.kingdomania.referee import options
from companion.games.kingdomania.referee.state import State


def of_guide(tally: Tally) -> dict[str, Any]:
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


def of_referee(state: State, collection: Collection) -> dict[str, Any]:
    return {
        "levels": [_level(state, level) for level in range(len(state.plugged))],
        "cast": [_figure(state, name, collection) for name in state.world.figures],
        "actions": [_action(state, plan) for plan in options.plans(state)],
        "effect": state.effect,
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
