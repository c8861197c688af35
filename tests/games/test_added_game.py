"""A game with rules of its own, as the manual of 0.2.0 showed it, copied into an owner's config folder."""

import re
import shutil

import pytest

from companion.testing import Refusal
from tests.games import test_every_game
from tests.support import ROOT

EXAMPLE = ROOT / "docs" / "example"


@pytest.fixture(autouse=True)
def config(companion_home):
    return shutil.copytree(EXAMPLE, companion_home / "config", dirs_exist_ok=True)


@pytest.fixture
def table(open_table):
    return open_table("last-biscuit", ("Ada", "Ben"), rig="starter")


def test_a_whole_game_is_played_through_the_pins(table):
    assert "Put 10 biscuits on a plate" in table.last_said
    table.press("b", "c", "a")
    table.restart()
    assert (table.biscuits, table.lit_seat) == (4, "Ben")
    table.press("c", "c")
    assert table.biscuits == 1
    table.press("a")
    assert (table.winner, table.shows[-1]) == ("Ada", "victory")


def test_a_seat_and_the_tick_put_the_turn_right_and_undo_takes_it_back(table):
    table.press("Ben", "ok")
    assert table.lit_seat == "Ben"
    table.press("undo")
    assert table.lit_seat == "Ada"


def test_it_gives_hints_and_refuses_in_its_own_words(table):
    table._table.hint()
    assert table.last_said == "Try taking 2."
    with pytest.raises(Refusal, match="not-a-take"):
        table.play("take 4")


def test_the_commands_know_it(companion, tmp_path):
    played = companion("play", "last-biscuit", "--rule", "biscuits=15", "--json", stdin="take 3\ntake 9\n").objects
    assert played[-1]["biscuits"] == 12
    assert played[-1]["refused"].startswith("Take one, two or three.")
    (tmp_path / "game.txt").write_text(companion("export").out)
    assert companion("replay", tmp_path / "game.txt", "--json").objects == [played[1]]
    assert "no piece" in companion("box", "last-biscuit").out


def test_it_passes_the_playout_that_every_game_must(open_table):
    test_every_game.test_a_random_playout(open_table, "game last-biscuit\nplayers Ada, Ben, Cy", "none")


def test_a_game_that_does_not_load_is_named_and_the_others_still_play(companion, config):
    (config / "games" / "broken.py").write_text("GAME = (")
    ran = companion("play", "broken", "--json")
    assert ran.status == 2
    assert re.search(r"broken\.py: .*SyntaxError", ran.err)
    assert companion("play", "last-biscuit", "--json").status == 0


def test_a_missing_phrase_is_said_as_its_key(open_table, config):
    (config / "phrases" / "en" / "last-biscuit.toml").write_text('title = "Draft"')
    table = open_table("last-biscuit", rig="starter")
    table.press("a")
    assert table.last_said == "news.left ask.take"


def test_a_game_with_no_phrase_file_is_told_where_to_put_one(companion, config):
    (config / "phrases" / "en" / "last-biscuit.toml").unlink()
    ran = companion("play", "last-biscuit", "--json")
    assert ran.status == 2
    assert "phrases/en/last-biscuit.toml" in ran.err


def test_the_test_that_an_earlier_manual_showed_passes(table):
    table.press("c", "c", "a")
    assert (table.biscuits, table.lit_seat) == (3, "Ben")
    table.press("c")
    assert table.winner == "Ben"


def test_simulated_children_play_it_to_the_end(companion):
    (played,) = companion("simulate", "last-biscuit", "--games", 5, "--json").objects
    assert (played["finished"], played["wrong"]) == (5, {})
    assert "takes the last biscuit" in companion("demo", "last-biscuit", "--fast").out
