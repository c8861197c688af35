"""Whole games through the mock pins."""

import pytest

from companion.base.toml import parse_toml
from companion.games import find_game
from companion.simulation.family import CAREFUL, SLOPPY
from companion.simulation.games import Simulation
from companion.store.boards import BoardFile
from companion.store.rigs import load_rig, read_rig
from tests.games.hunchback.rigs import REEDS, SENSED, UNSENSED

OWN_RIGS = {"unsensed": UNSENSED, "reeds": SENSED + REEDS}
BOARDS = {"board": None, "no-board": BoardFile()}
GAMES = 9


def play(rig, board, care):
    built = read_rig(parse_toml(OWN_RIGS[rig], rig), rig) if rig in OWN_RIGS else load_rig(rig)
    simulation = Simulation(find_game("hunchback"), built, care, BOARDS[board])
    return [simulation.play(seed, seats=2 + seed % 3) for seed in range(GAMES)]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("rig", ["starter", "reference", *OWN_RIGS])
class TestWholeGames:
    def test_careful_children_never_need_the_grown_up(self, rig, board):
        assert {(game.is_finished, game.wrong, game.fixes) for game in play(rig, board, CAREFUL)} == {(True, (), 0)}

    def test_sloppy_children_finish_with_the_right_winner(self, rig, board):
        games = play(rig, board, SLOPPY)
        assert {(game.is_finished, "winner" in game.wrong) for game in games} == {(True, False)}
        assert any(game.fixes for game in games)
