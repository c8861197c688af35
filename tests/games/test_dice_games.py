"""What the kit derives for any game with a die."""

import random
import re
import shutil

import pytest

from companion.kit import Die, Pile, Track, dice_game
from hw.events import BUTTONS
from tests.games import test_every_game
from tests.support import ROOT

PILE = Pile("eggs", 3)


@pytest.fixture(autouse=True)
def config(companion_home):
    return shutil.copytree(ROOT / "tests" / "games" / "added", companion_home / "config", dirs_exist_ok=True)


def test_a_choice_is_asked_by_its_pictures_and_a_house_rule_decides_the_win(open_table):
    table = open_table("market", ("Ada", "Ben"), rig="starter", rules={"coins": "2"})
    table.play("roll purple", "choose bank", "roll red", "roll purple", "choose bank", "roll purple")
    assert table.options == ["choose bank", "choose neighbour"]
    assert "For your neighbour, press purple." in table.instruction
    table.press("b")
    assert table.question["fact"] == "winner"
    table.press("ok")
    assert (table.coins, table.bank, table.winner) == ({"Ada": 2, "Ben": 0}, 7, "Ada")


def test_the_length_of_a_track_that_varies_is_taught(companion):
    assert "The last space is 3." in companion("board", "teach", "market", stdin="3\n").out
    played = companion("play", "market", "--json", stdin="roll cart\nchoose 2\nroll cart\nchoose 2\n").objects
    assert (played[-1]["cart"], played[-1]["over"]) == (3, True)


def test_a_child_who_leaves_in_the_middle_of_a_choice_has_their_turns_passed(open_table):
    table = open_table("market", rig="starter")
    table.play("roll cart", "away Ada", "roll blue", "roll blue")
    assert (table.asks, table.actor, table.cart) == ("roll", "Ben", 0)


def test_it_passes_the_playout_that_every_game_must(open_table):
    test_every_game.test_a_random_playout(open_table, "game market\nplayers Ada, Mary Ann, Cy", "none")


@pytest.mark.parametrize("rig", ["starter", "reference"])
def test_mashing_breaks_nothing_and_says_no_key(open_table, rig):
    table, chance = open_table("market", ("Ada", "Ben"), rig=rig, buttons=("seat4", "seat2")), random.Random(1)
    for _ in range(40):
        table.press(chance.choice(BUTTONS))
        table.wait(chance.choice((0, 2, 7)))
    state = table.state
    table.restart()
    assert (table.state, table.warnings) == (state, [])
    assert not re.search(r"[a-z]\.[a-z]|[{}]", " ".join(table.said))


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: Die("Light Blue"), "one lower-case word"),
        (lambda: Pile("turn", 3), "the companion's own"),
        (lambda: Pile("eggs", 3, start=4), "must start between"),
        (lambda: Track("road", 10, jumps={4: 11}), "cannot have the jump"),
        (lambda: dice_game("x", print, die=Die(1), things=[PILE, PILE]), "a name of its own"),
        (lambda: dice_game("x", print, die=Die(1), things=[PILE], seats=range(2, 7)), "seats must"),
        (lambda: dice_game("x", print, die=Die("fox", "hen"), things=[PILE], events=["egg"]), "only 2 of these"),
    ],
)
def test_what_no_table_could_play_is_refused_as_it_is_declared(declare, cause):
    with pytest.raises(ValueError, match=cause):
        declare()
