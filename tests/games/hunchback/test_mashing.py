"""Whatever is pressed, in whatever order, the table answers and the game can be loaded again."""

import random
from contextlib import suppress

import pytest

from companion.engine.meanings import Choose
from companion.testing import Refusal
from tests.games.hunchback.rigs import BOARD, REEDS, ROLES, SENSED, STARTER, UNSENSED, WHEEL

RIGS = {"sensed": SENSED, "stand-in": STARTER, "unsensed": UNSENSED}
BOARDS = {"none": "none", "wheel": WHEEL, "whole": BOARD, "part": BOARD.replace("scene2 =", "# "), "sample": "sample"}
PLAYERS = ("Ada", "Mary Ann", "Cy", "Dov")


def mash(table, chance, is_sensed):
    inner, luck = table._table, chance.random()
    if luck < 0.45:
        table.press(chance.choice([*table.players, *table.players, "a", "a", "b", "c", "ok", "undo"]))
    elif luck < 0.6 and table.question:
        table.press("ok")
    elif luck < 0.7 and is_sensed:
        table.spin(degrees=chance.uniform(0, 360))
    elif luck < 0.76:
        chance.choice([table.open_reed, table.close_reed])(chance.choice(ROLES).replace(" ", ""))
    elif luck < 0.84 and (choices := inner.fixes()):
        while isinstance(meaning := (choice := chance.choice(choices)).chosen(), Choose):
            assert inner.station.book.say_all((choice.label, meaning.title, meaning.choices[meaning.first].label))
            choices = meaning.choices
        inner.take(meaning, "menu")
    elif luck < 0.96:
        with suppress(Refusal):
            table.play(chance.choice(table.options or ["undo"]))
    else:
        table.wait(12)


def play_wildly(open_table, rig, board, seed, inputs):
    chance = random.Random(seed)
    rules = {"finish-picks": chance.choice("12")}
    table = open_table(
        "hunchback", PLAYERS[: chance.randint(2, 4)], rig=RIGS[rig] + REEDS, board=BOARDS[board], rules=rules
    )
    for _ in range(inputs):
        mash(table, chance, rig == "sensed")
        assert table.instruction
        assert min(table.tokens.values()) >= 0
        assert table.crown is None or table.tokens[table.crown] >= 1
        assert 0 <= table.scenes <= 6
        while table.over:
            table.play("undo")
    before = table.state
    table.restart()
    assert table.state == before
    table.close()


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("rig", RIGS)
def test_no_mashing_breaks_the_table(open_table, rig, board):
    play_wildly(open_table, rig, board, f"{rig} {board}", inputs=120)
