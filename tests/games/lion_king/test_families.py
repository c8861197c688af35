"""Whole games by simulated players, through bouncing mock pins."""

import re
from collections import Counter

import pytest

from benchmarks.children import figures
from companion.base.toml import parse_toml
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY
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
TABLES = [
    (rig, spinner, board) for rig in ("starter", "reference") for spinner in SPINNERS for board in ("board", "none")
]


def games(rig, spinner, board, care, count):
    text = re.sub(r'kind = "[^"]*"', SPINNERS[spinner], (ROOT / f"config/rigs/{rig}.toml").read_text())
    simulation = Simulation(
        find_game("lion-king"), read_rig(parse_toml(text, rig), rig), care, BoardFile() if board == "none" else None
    )
    return [simulation.play(f"{rig}/{spinner}/{board}/{seed}", seats=2 + seed % 3) for seed in range(count)]


@pytest.mark.parametrize(("rig", "spinner", "board"), TABLES)
def test_careful_children_end_with_the_true_winner_shields_and_boulders(rig, spinner, board):
    for game in games(rig, spinner, board, CAREFUL, 3):
        assert (game.is_finished, game.wrong, game.tally["early"], game.tally["unanswerable"]) == (True, (), 0, 0)


def test_sloppy_children_with_no_grown_up_are_kept_up_with():
    shares = figures(sum((game.tally for table in TABLES for game in games(*table, SLOPPY, 4)), Counter()))
    assert shares["crowned"] >= 0.95
    assert shares["early"] <= 0.05
    assert shares["in_step"] >= 0.9
    assert shares["counts"] >= 0.8
    assert shares["questions"] <= 18


def test_the_example_trace_gives_the_example_game(companion):
    words = ["--players", "Ada,Ben,Cy,Dov", "--board", EXAMPLES / "lion-king-board.toml", "--rig", "reference"]
    ran = companion("play", "lion-king", *words, "--trace", EXAMPLES / "lion-king-family.csv", "--json")
    assert_state(ran.objects[-1], expected("lion-king-family")[-1])
    exported = [line.partition("#")[0].strip() for line in companion("export").out.splitlines()]
    assert exported == [
        line.partition("#")[0].strip() for line in (EXAMPLES / "lion-king-family.txt").read_text().splitlines()
    ]
