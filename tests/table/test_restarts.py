"""Stored reports and answers bring the table back whole."""

import random

import pytest

from tests.games.hunchback.rigs import UNSENSED
from tests.support import turns


@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_setting_up_goes_on_from_the_same_step(open_table, game):
    table = open_table(game)
    table.press("ok")
    step = table.instruction
    table.restart()
    assert table.instruction == step
    table.press("ok")
    assert (table.instruction != step, table.moves) == (True, [])


def test_a_question_still_stands_and_its_answer_counts(table):
    table.reach("battle", holder="Ada")
    table.wait(15)
    table.press("Cy")
    question = table.question
    table.restart()
    assert table.question == question
    assert "Did Cy knock Scar down?" in table.last_said
    table.press("ok")
    assert table.winner == "Cy"


def test_a_question_that_a_press_raised_still_stands(open_table):
    table = open_table("kingdomania", ("Ada",))
    table.press(*["ok"] * 7, "c")
    question = table.instruction
    table.restart()
    assert table.instruction == question
    table.press("ok")
    assert table.plugged == {"1": 1}


def test_a_question_that_has_closed_is_not_put_again(table):
    table.press("Ada")
    turns(table, 1)
    table.press("c", "undo")
    table.restart()
    assert table.question is None


def beliefs(table):
    return table._table.moment().follower.odds(lambda node: (node.values, node.up))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_every_story_comes_back_with_its_weight(open_table, game, seed):
    table, chance = open_table(game, rig=UNSENSED), random.Random(seed)
    table.press("Ada")
    for _ in range(15):
        table.wait(chance.uniform(0, 12))
        table.press(chance.choice([*table.players, "a", "b", "c", "ok", "undo"]))
    table.press("Ben")
    before, moves = beliefs(table), table.moves
    table.restart()
    assert table.moves == moves
    assert beliefs(table) == pytest.approx(before, abs=1e-9)
