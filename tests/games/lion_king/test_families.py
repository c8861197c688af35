"""Whole games by simulated players, through bouncing mock pins."""

import re

import pytest

from companion.base.toml import parse_toml
from companion.games import find_game
from companion.simulation.family import CAREFUL, SLOPPY
from companion.simulation.games import Simulation
from companion.store.boards import BoardFile
from companion.store.rigs import read_rig
from tests.support import EXAMPLES, ROOT, assert_state, expected

SPINNERS = {
    "as5600": 'kind = "as5600"',
    "quadrature": 'kind = "quadrature"\na = 14\nb = 2\nindex = 3\nsteps = 200',
    "stand-in": 'kind = "stand-in"',
    "unsensed": 'kind = "unsensed"',
}
every_table = pytest.mark.parametrize(
    ("rig", "spinner", "board"),
    [(rig, spinner, board) for rig in ("starter", "reference") for spinner in SPINNERS for board in ("board", "none")],
)


def games(rig, spinner, board, care, count):
    text = re.sub(r'kind = "[^"]*"', SPINNERS[spinner], (ROOT / f"config/rigs/{rig}.toml").read_text())
    simulation = Simulation(
        find_game("lion-king"), read_rig(parse_toml(text, rig), rig), care, BoardFile() if board == "none" else None
    )
    return [simulation.play(seed, seats=2 + seed % 3) for seed in range(count)]


@every_table
def test_careful_players_end_with_the_true_winner_shields_and_odds(rig, spinner, board):
    for game in games(rig, spinner, board, CAREFUL, 6):
        assert (game.is_finished, game.wrong, game.fixes) == (True, (), 0)


@every_table
def test_sloppy_players_never_stall_and_crown_the_right_child(rig, spinner, board):
    for game in games(rig, spinner, board, SLOPPY, 12):
        assert game.is_finished
        assert "winner" not in game.wrong


def test_the_example_trace_gives_the_example_game(companion):
    words = ["--players", "Ada,Ben,Cy,Dov", "--board", EXAMPLES / "lion-king-board.toml", "--rig", "reference"]
    ran = companion("play", "lion-king", *words, "--trace", EXAMPLES / "lion-king-family.csv", "--json")
    assert_state(ran.objects[-1], expected("lion-king-family")[-1])
    exported = [line.partition("#")[0].strip() for line in companion("export").out.splitlines()]
    assert exported == [
        line.partition("#")[0].strip() for line in (EXAMPLES / "lion-king-family.txt").read_text().splitlines()
    ]
