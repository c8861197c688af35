"""Every instruction works when it is obeyed to the letter."""

import pytest

from tests.games.lion_king.test_sensors import rig_with


@pytest.fixture
def pond(open_table):
    def reach(board):
        table = open_table(board=board)
        table.reach("pond", holder="Ada")
        return table

    return reach


def test_a_dial_that_has_been_turned_is_not_told_to_turn_again(pond):
    table = pond("none")
    table.spin()
    table.turn_dial(3)
    assert table.moves[-1] == "spin 3"
    assert "Turn the dial" not in table.last_said


def test_a_dial_turned_back_after_an_undo_is_right_the_next_time(pond):
    table = pond("sample")
    table.spin(3)
    table.turn_dial(3)
    table.press("undo")
    table.turn_dial(-3)
    table.spin(2)
    table.turn_dial(2)
    assert table.last_said.startswith(("Just right.", "That's it."))


def test_mufasa_on_the_spinner_wins_no_shield_at_the_pond(pond):
    table = pond("sample")
    table.spin("mufasa")
    table.press("a")
    assert (table.phase, table.actor) == ("pond", "Ada")
    assert (table.question, table.lit_seat) == (None, "Ada")


def test_where_the_spin_is_not_known_it_asks_about_the_window(pond):
    table = pond("none")
    table.spin()
    table.press("a")
    assert "Has the dial's window shown Mufasa?" in table.instruction
    table.press(table.question["no"])
    assert table.phase == "pond"


def test_the_stand_ins_extra_turn_is_claimed_as_it_is_taught(open_table):
    table = open_table(rig="starter", board=f'[spinner]\nwedges = ["1"]\n[path]\ngraveyard = {["blank"] * 12}')
    table.press("Ada")
    while not any("extra turn" in line for line in table.said):
        table.press(table.lit_seat)
        table.wait(12)
    table.press(player := table.lit_seat)
    table.wait(6)
    table.press(player)
    assert table.moves[-3:] == [f"extra {player}", "spin 1", "landed blank"]


def test_two_players_are_not_asked_who_the_partner_is(open_table):
    table = open_table(players=("Ada", "Ben"))
    table.play("holder Ada", "spin 1", "landed nala")
    assert table.instruction.startswith("Ada, swap a token with Ben.")
    assert "without looking" in table.last_said


def test_a_pawn_on_the_wrong_space_is_talked_to_the_right_one(open_table):
    table = open_table(rig=rig_with("space graveyard 3", "space graveyard 1"), board="sample")
    table.press("Ada")
    table.spin(1)
    table.close_reed("reed1")
    assert table.last_said == "Too far. Move Simba back 2."
