"""How truly a dice game is followed: `python -m benchmarks.dice GAME [GAMES]`, for a game in the config folder."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.engine.setting import Way
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY, Care
from companion.simulation.games import Simulation
from companion.store.rigs import STARTER, load_rig
from hw.rig import Rig, SpinnerKind


def tables() -> Iterator[tuple[str, Rig, Way]]:
    starter = load_rig(STARTER)
    own = replace(starter, spinner=replace(starter.spinner, kind=SpinnerKind.UNSENSED))
    yield "the box rolls", starter, Way.RIG
    yield "sensed", load_rig("reference"), Way.RIG
    yield "their own", own, Way.RIG
    yield "tapped", own, Way.BOX


def tally(game: str, rig: Rig, way: Way, care: Care, games: int) -> Counter[str]:
    simulation = Simulation(find_game(game), rig, care, way=way)
    return sum((simulation.play(seed, seats=2 + seed % 3).tally for seed in range(games)), Counter[str]())


def figures(counts: Counter[str]) -> dict[str, float]:
    """`told` is the share of a game's news that the voice gave, and `false` the share of those that were not so."""
    games = counts["games"]
    return {
        "crowned": counts["crowned"] / games,
        "early": counts["early"] / games,
        "told": counts["stated"] / counts["facts"],
        "false": counts["misstated"] / max(1, counts["stated"]),
        **{each: counts[each] / games for each in ("turns", "questions", "begs", "unspun", "unanswerable")},
    }


def main(game: str, games: str = "30") -> None:
    for name, rig, way in tables():
        for kind, care in (("careful", CAREFUL), ("sloppy", SLOPPY)):
            found = figures(tally(game, rig, way, care, int(games)))
            print(f"{name}, {kind}:", *(f"{key} {value:.3f}" for key, value in found.items()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
