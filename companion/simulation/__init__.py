"""Simulated rigs and simulated players, for the tests, the benchmarks and the demo."""

from pathlib import Path

from companion.engine.game import Game


def has_family(game: Game) -> bool:
    """A game that declares no cardboard needs a folder of its name here, whose `family.py` sets `FAMILY`."""
    return bool(game.cardboard) or (Path(__file__).parent / game.name.replace("-", "_") / "family.py").is_file()
