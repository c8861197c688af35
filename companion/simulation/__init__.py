"""Simulated rigs and simulated players, for the tests, the benchmarks and the demo."""

from pathlib import Path

from companion.engine.game import Game


def has_family(game: Game) -> bool:
    """A game's simulated players are the folder of its name, whose `family.py` sets `FAMILY`."""
    return (Path(__file__).parent / game.name.replace("-", "_") / "family.py").is_file()
