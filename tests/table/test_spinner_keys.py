"""Their own spinner with no sensor: a key for each face, which a child may forget, repeat or hit for nothing."""

import pytest

from benchmarks.children import rig_with
from companion.games import find_game
from companion.simulation.children import SLOPPY
from companion.simulation.family import Family
from companion.simulation.games import Simulation
from companion.store.boards import BoardFile
from tests.support import ROOT

RIG = (ROOT / "config/rigs/starter.toml").read_text().replace('kind = "none"', 'kind = "keys"')


def spin(table, *keys):
    for key in keys:
        table.wait(8)
        table.press(f"face{key}")


@pytest.fixture
def table(open_table):
    table = open_table(rig=RIG, board="sample")
    table.reach("path", holder="Ada")
    return table


def test_one_press_gives_the_steps_and_what_simba_lands_on(table):
    assert table.instruction == "Ada, spin, and press that number."
    spin(table, 2)
    assert table.moves[-2:] == ["spin 2", "landed nala"]
    assert "Nala" in table.last_said
    assert any(words in table.last_said for words in ("2 spaces", "2 steps"))


def test_mufasas_picture_is_his_face_and_the_keys_show_who_spun_him(table):
    spin(table, 1)
    table.wait(8)
    table.press("a")
    assert table.mufasa == {"Ada": 0, "Ben": 1, "Cy": 0}


def test_at_the_pond_it_turns_the_dial_to_mufasa(table):
    table.reach("pond", holder="Ada")
    before = sum(table.shields.values())
    spin(table, 1)
    assert table.moves[-2:] == ["spin 1", "dial other"]
    spin(table, 3)
    assert table.moves[-2:] == ["spin 3", "dial mufasa"]
    assert sum(table.shields.values()) == before + 1


def test_with_the_dial_lost_they_still_spin_their_own(companion, open_table):
    companion("box", "lion-king", "--lost", "dial")
    table = open_table(rig=RIG, board="sample")
    table.reach("pond", holder="Ada")
    spin(table, 4)
    assert (table.moves[-2:], table.spun) == (["spin 4", "dial mufasa"], [])


def test_a_flat_hand_or_a_second_press_is_one_spin(table):
    spin(table, 1)
    table.press("face4", "face1", at_once=True)
    table.wait(2)
    table.press("face1", at_once=True)
    assert table.moves[1:] == ["spin 1", "landed blank"]


@pytest.mark.parametrize(("phase", "key"), [("path", 9), ("graveyard", 1)])
def test_a_key_that_fits_nothing_is_answered_and_moves_nothing(table, phase, key):
    table.reach(phase, holder="Ada")
    before = table.moves
    spin(table, key)
    assert (table.moves, table.shows[-1]) == (before, "not-now")


def test_a_record_of_keys_proves_the_board(open_table, companion, tmp_path):
    table = open_table(rig=RIG)
    table.reach("path", holder="Ada")
    spin(table, 1, 3)
    table.press("b")
    (record := tmp_path / "game.txt").write_text(table.record)
    assert '"?", "?", "?", "nala"' in companion("board", "learn", record).out


def test_in_hunchback_the_keys_are_the_colours_in_a_fixed_order(open_table):
    table = open_table("hunchback", rig=RIG, board='game = "hunchback"\nspinner.wedges = ["pink", "lime", "red"]')
    table.play("crown Ada")
    spin(table, 2)
    assert "spin pink" in table.moves


def test_hunchback_asks_for_no_key_until_it_knows_the_colours(open_table):
    table = open_table("hunchback", rig=RIG)
    table.play("crown Ada")
    assert table.instruction.endswith("spins next.")


@pytest.mark.parametrize("bother", [True, False], ids=["sloppily", "never"])
@pytest.mark.parametrize(("game", "board"), [("lion-king", BoardFile()), ("hunchback", None)])
def test_children_who_misuse_the_keys_still_get_the_right_winner(monkeypatch, game, board, bother):
    if not bother:
        monkeypatch.setattr(Family, "_key", lambda family, face: ())
    assert Simulation(find_game(game), rig_with("keyed"), SLOPPY, board).play(1).tally["crowned"]
