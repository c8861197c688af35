"""The family's choice of spinner, against the rig's and the box's."""

import pytest

from companion.engine.setting import Spinning
from companion.games import find_game
from companion.simulation.bench import Bench
from companion.store.boards import NONE, SAMPLE, find_board
from companion.store.record import new_header
from companion.store.rigs import load_rig
from companion.store.settings import Settings, Spinner


@pytest.mark.parametrize(
    ("name", "board", "rig", "chosen", "lost", "spinning"),
    [
        ("lion-king", NONE, "starter", "unset", (), Spinning.STAND_IN),
        ("lion-king", NONE, "starter", "own", (), Spinning.UNSENSED),
        ("lion-king", NONE, "starter", "own", ("spinner",), Spinning.STAND_IN),
        ("lion-king", NONE, "reference", "own", (), Spinning.SENSED),
        ("lion-king", NONE, "reference", "companion", (), Spinning.STAND_IN),
        ("hunchback", NONE, "starter", "unset", (), Spinning.UNSENSED),
        ("hunchback", NONE, "starter", "companion", (), Spinning.UNSENSED),
        ("hunchback", NONE, "starter", "companion", ("spinner",), Spinning.STAND_IN),
        ("hunchback", SAMPLE, "starter", "companion", (), Spinning.STAND_IN),
    ],
)
def test_who_spins(name, board, rig, chosen, lost, spinning):
    game = find_game(name)
    with Bench(load_rig(rig), settings=Settings(spinner=Spinner(chosen))) as bench:
        table = bench.start(game, new_header(game, ["Ada", "Ben"]), find_board(game, board), lost=frozenset(lost))
        assert table.senses.setting.spinning is spinning
