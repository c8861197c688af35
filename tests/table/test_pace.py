"""One thing at a time, at the children's pace."""

import random

import pytest

from companion.base import folders
from companion.games import game_names
from hw.events import BUTTONS
from tests.support import hear_out, set_up


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("rig", ["starter", "reference"])
def test_no_speech_is_over_thirty_words_and_a_press_brings_one_at_most(open_table, game, rig):
    table, chance = open_table(game, ("Mary Ann", "Jean Luc", "Cy"), rig=rig, board="sample"), random.Random(0)
    while not table.over:
        table.play(chance.choice(table.options) if len(table.moves) < 60 else table.options[-1])
        said = len(table.said)
        table.press(chance.choice(BUTTONS[:7]), at_once=True)
        assert len(table.said) <= said + 1
        if len(table.moves) > 80 and not table.over:
            table.reach("over")
    assert max(len(line.split()) for line in table.said) <= 30


def test_a_familys_own_long_line_comes_in_parts(open_table):
    own = folders.config_dir() / "phrases/en/lion-king.toml"
    own.parent.mkdir(parents=True)
    own.write_text(f'[news]\nholder = "{"Roar " * 45}for {{player}}!"')
    table = open_table()
    table.press("Ada")
    assert len(table.last_said.split()) == 30
    assert hear_out(table).count("Roar") == 45


def test_set_up_waits_for_the_tick_and_undo_goes_back_a_step(table):
    first = table.instruction
    table.wait(300)
    assert (table.instruction, table.question) == (first, None)
    table.press("ok")
    assert table.instruction != first
    table.press("undo")
    assert table.instruction == first
    assert "paw prints" in set_up(table)
    assert "Who has Mufasa?" in table.instruction


def test_a_press_that_answers_the_game_skips_the_set_up(table):
    table.press("Ben")
    table.wait(300)
    assert table.moves == ["holder Ben"]
    assert not any("paw prints" in line for line in table.said)


def test_on_playing_again_it_says_to_set_the_board_up(open_table, tmp_path):
    first = open_table(folder=tmp_path)
    first.reach("over")
    first.close()
    assert "Set the board up again" in open_table(folder=tmp_path).last_said


def test_the_next_turn_is_not_called_over_the_voice(open_table):
    own = folders.config_dir() / "phrases/en/lion-king.toml"
    own.parent.mkdir(parents=True)
    own.write_text(f'[ask]\nlanded = "{"Look! " * 26}"')
    table = open_table()
    table.press("Ada")
    table.spin()
    table.wait(9)
    assert table.lit_seat == "Ada"
    table.wait(3)
    assert table.lit_seat == "Ben"
