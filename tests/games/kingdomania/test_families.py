"""Whole games through the mock pins, and what the hints are worth."""

import pytest

from benchmarks import hints
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY, Care
from companion.simulation.games import Simulation
from companion.store.boards import BoardFile
from companion.store.rigs import load_rig

MODES = pytest.mark.parametrize("board", [BoardFile(), None], ids=["guide", "referee"])


def results(care, board, games, lost=frozenset()):
    simulation = Simulation(find_game("kingdomania"), load_rig("starter"), care, board)
    played = [simulation.play(seed, lost=lost) for seed in range(games)]
    assert [result for result in played if result.wrong or not result.is_finished] == []
    return played


@MODES
def test_careful_players_finish_with_the_true_result(board):
    assert sum(result.fixes for result in results(CAREFUL, board, 6)) == 0


@MODES
@pytest.mark.parametrize("care", [SLOPPY, Care(forgets=0.4, strays=0.8)], ids=["sloppy", "wild"])
def test_sloppy_players_never_stall(board, care):
    assert sum(result.fixes for result in results(care, board, 6)) > 0


@MODES
def test_whole_games_with_the_stand_in_die(board):
    assert len(results(SLOPPY, board, 4, lost=frozenset({"die"}))) == 4


def test_the_same_seed_gives_the_same_games(companion):
    first, second = (companion("simulate", "kingdomania", "--games", 3, "--seed", 4, "--json").objects for _ in "12")
    assert first == second
    assert first[0]["finished"] == 3


def test_hints_win_three_times_as_often_as_random_play():
    assert hints.wins(hints.follows_hints, 1, 40) >= 3 * max(3, hints.wins(hints.plays_at_random, 1, 40))
