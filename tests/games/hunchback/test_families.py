"""Whole games through the mock pins."""

from collections import Counter

import pytest

from benchmarks.children import figures
from companion.base.toml import parse_toml
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY
from companion.simulation.games import Simulation
from companion.store.boards import BoardFile
from companion.store.rigs import load_rig, read_rig
from tests.games.hunchback.rigs import REEDS, SENSED, UNSENSED

OWN_RIGS = {"unsensed": UNSENSED, "reeds": SENSED + REEDS}
BOARDS = {"board": None, "no-board": BoardFile()}
TABLES = [(rig, board) for rig in ("starter", "reference", *OWN_RIGS) for board in BOARDS]


def play(rig, board, care, games):
    built = read_rig(parse_toml(OWN_RIGS[rig], rig), rig) if rig in OWN_RIGS else load_rig(rig)
    simulation = Simulation(find_game("hunchback"), built, care, BOARDS[board])
    return [simulation.play(f"{rig}/{board}/{seed}", seats=2 + seed % 3) for seed in range(games)]


@pytest.mark.parametrize(("rig", "board"), TABLES)
def test_careful_children_end_with_the_true_winner_scenes_and_tokens(rig, board):
    for game in play(rig, board, CAREFUL, 3):
        assert (game.is_finished, game.wrong, game.tally["early"], game.tally["unanswerable"]) == (True, (), 0, 0)


def test_sloppy_children_with_no_grown_up_are_kept_up_with():
    shares = figures(sum((game.tally for table in TABLES for game in play(*table, SLOPPY, 9)), Counter()))
    assert shares["crowned"] >= 0.95
    assert shares["early"] <= 0.07
    assert shares["in_step"] >= 0.9
    assert shares["counts"] >= 0.75
    assert shares["questions"] <= 12
