"""How much Kingdomania's hints help: wins on random levels, for players who follow them and players who do not.

Every kind of player gets the same levels and the same run of the die. The tiles and the die are made up.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable, Sequence

from companion.engine.moves import Header, Move
from companion.games.kingdomania.collection import Collection
from companion.games.kingdomania.parts import GLITCH, MAX_LEVELS, OWN_DIE, PATCH, RECIPE, Figure, Tile
from companion.games.kingdomania.referee import hints, options, rules
from companion.games.kingdomania.referee.levels import read_world
from companion.games.kingdomania.referee.state import State
from companion.games.kingdomania.stages import WON
from companion.simulation.kingdomania.cardboard import build

TARGET = 3.0
_SYMBOLS = ("star", "heart", "moon", "leaf")

Player = Callable[[State, random.Random], Move]


def random_levels(levels: int, chance: random.Random) -> Header:
    kinds = [kind for kind, count in RECIPE.items() for _ in range(count * levels)]
    tiles = [
        Tile(
            f"t{n}",
            chance.randint(3, 6),
            kind,
            chance.random() < 0.25,
            (*chance.sample(_SYMBOLS, chance.randrange(3)),),
        )
        for n, kind in enumerate(kinds)
    ]
    figures = [
        Figure(f"f{n}", is_item=True)
        if n >= levels and chance.random() < 1 / 3
        else Figure(f"f{n}", bonuses={symbol: chance.randint(1, 3) for symbol in chance.sample(_SYMBOLS, 2)})
        for n in range(2 * levels)
    ]
    collection = Collection({tile.name: tile for tile in tiles}, {figure.name: figure for figure in figures})
    return build(Header("kingdomania", ("Ada", "Ben")), collection, levels, chance)


def follows_hints(state: State, chance: random.Random) -> Move:
    return hints.best(state, OWN_DIE).plan


def plays_at_random(state: State, chance: random.Random) -> Move:
    """Any legal action, and never a turn cut short."""
    return chance.choice([plan for plan in options.plans(state) if plan != options.ROLL] or [options.ROLL])


def pushes_the_right_way(state: State, chance: random.Random) -> Move:
    """Wanders at random too, but takes any chance to unlock or to push a token the right way, and no other push."""
    distance = state.world.distance

    def is_useful(plan: Move) -> bool:
        if plan.verb != "push":
            return plan.verb == "unlock"
        name, token, dest = plan.words
        gain = distance[state.figures[name]] - distance[dest]
        return (token, gain) in ((PATCH, 1), (GLITCH, -1)) and (token == PATCH or distance[dest] <= 2)

    plans = options.plans(state)
    walks = [plan for plan in plans if plan.verb in ("move", "glitch")]
    return chance.choice([plan for plan in plans if is_useful(plan)] or walks or [options.ROLL])


PLAYERS: dict[str, Player] = {"hints": follows_hints, "random": plays_at_random, "wanderer": pushes_the_right_way}


def wins(player: Player, levels: int, games: int, seed: int = 0) -> int:
    won = 0
    for game in range(games):
        die, chance = random.Random(f"{seed}/{levels}/{game}"), random.Random(f"{seed}/{game}")
        header = random_levels(levels, die)
        state = State.first(read_world(header), header.players)
        while not state.outcome:
            plan = player(state, chance)
            made = options.with_face(plan, die.choice(OWN_DIE)) if plan.verb in options.ROLLED else plan
            state = rules.play(state, made).state
        won += state.outcome == WON
    return won


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each number of levels (default: 1000)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(argv)
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    print("levels", *(f"{name:>9}" for name in PLAYERS))
    totals = Counter[str]()
    for levels in range(1, MAX_LEVELS + 1):
        won = {name: wins(player, levels, arguments.games, arguments.seed) for name, player in PLAYERS.items()}
        print(f"{levels:6}", *(f"{count / arguments.games:9.1%}" for count in won.values()), flush=True)
        totals.update(won)
    print("   all", *(f"{totals[name] / (MAX_LEVELS * arguments.games):9.1%}" for name in PLAYERS))
    is_met = totals["hints"] >= TARGET * max(1, totals["random"])
    print(f"Hints win at least {TARGET:g} times as often as random play: {'yes' if is_met else 'NO'}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
