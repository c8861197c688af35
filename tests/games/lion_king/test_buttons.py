"""What each button and the spinner mean, through the mock pins."""

import re

import pytest

from tests.support import ROOT, answer, set_up, turns

UNSENSED = (ROOT / "config/rigs/starter.toml").read_text().replace('kind = "none"', 'kind = "unsensed"')
SPINNER_ONLY = '[spinner]\nwedges = ["1", "3", "mufasa", "2", "5", "4"]'


def test_with_a_whole_board_an_ordinary_turn_needs_no_press(open_table):
    table = open_table(board="sample")
    table.press("Ada")
    table.spin(1)
    table.spin(2)
    assert table.moves == ["holder Ada", "spin 1", "landed blank", "spin 2", "landed blank"]
    assert table.lit_seat == "Cy"


def test_with_part_of_a_board_it_asks_only_what_it_does_not_know(open_table):
    table = open_table(board=f'{SPINNER_ONLY}\n[path]\ngraveyard = ["blank", "?", "nala", "..."]')
    table.press("Ada")
    asked = []
    for _ in range(4):
        turns(table, 1, 1)
        asked.append(table.asks)
    assert asked == ["spin", "landed", "trade", "landed"]


def test_the_next_spin_means_that_the_last_landed_on_a_blank(table):
    table.press("Ada")
    table.spin()
    table.spin()
    assert table.record.splitlines()[-3:] == ["spin number", "landed blank  # assumed", "spin number"]
    assert table.actor == "Ben"


def test_a_rest_on_a_wedges_edge_is_spun_again(open_table):
    table = open_table(board="sample")
    table.press("Ada")
    table.spin(degrees=61.5)
    assert (table.moves[-1], table.actor) == ("spin line", "Ada")


def test_a_picture_replaces_what_was_recorded_for_that_spin(open_table):
    table = open_table(board="sample")
    table.press("Ada")
    table.spin(1)
    table.press("b")
    assert table.moves[1:] == ["spin 1", "landed nala"]
    table.press("undo", "a", "ok")
    assert table.moves[-1] == "spin mufasa"
    assert "Mufasa" in table.last_said


def test_a_contradicted_board_asks_until_the_next_stop(open_table):
    table = open_table(board="sample")
    table.press("Ada")
    table.spin(1)
    table.press("b", "Ben")
    table.spin(2)
    assert table.asks == "landed"
    table.press("c", "Ada")
    table.play(*["skull hit"] * 3)
    table.spin(3)
    assert table.asks == "trade"


def test_a_spin_while_it_asks_for_mufasa_repeats_the_question(table):
    set_up(table)
    del table.said[1:]
    table.spin()
    assert table.moves == []
    assert "Mufasa" in table.last_said
    assert len(table.said) == 2


def test_a_seat_answers_a_trade_but_not_for_the_trader(table):
    table.play("holder Ada", "spin 1", "landed nala")
    table.press("Ada")
    assert table.asks == "trade"
    table.press("Cy")
    assert table.moves[-1] == "trade Cy"


def test_cy_wins_a_shield_after_two_unreported_misses(table):
    table.reach("graveyard", holder="Ada")
    table.press("Cy")
    assert table.shields == {"Ada": 0, "Ben": 0, "Cy": 1}
    assert table.lit_seat == "Ada"
    assert "Cy" in table.last_said


def test_presses_that_echo_the_holders_are_no_hits(table):
    table.reach("graveyard")
    table.press("Ada", "Ben", "Cy", at_once=True)
    assert table.moves[-1] == "holder Ada"


def test_unreported_hits_are_noticed_from_the_spins_and_caught_up(table):
    table.reach("graveyard", holder="Ada")
    table.press("Ada")
    table.wait(20)
    turns(table, 2)
    table.wait(6)
    assert "Are all the hyenas gone?" in table.instruction
    table.press("ok")
    assert (table.phase, sum(table.shields.values()), table.moves.count("spin number")) == ("path", 3, 3)


@pytest.mark.parametrize("claim", [["Ada"], ["Ada", "ok"]])
def test_the_same_child_again_takes_an_extra_turn(table, claim):
    table.press("Ada")
    table.spin()
    table.press(*claim)
    table.spin()
    assert (table.moves[-2], table.actor) == ("extra Ada", "Ada")


def test_an_unclaimed_extra_turn_is_put_right_by_the_next_childs_press(table):
    table.press("Ada")
    table.spin()
    table.spin()
    table.press("Ben", "ok")
    table.spin()
    assert table.actor == "Ben"


def test_a_child_who_says_that_it_is_their_turn_is_believed(table):
    table.press("Ada", "Cy", "ok")
    assert table.lit_seat == "Cy"


def test_scar_needs_the_tick_and_the_question_closes_by_itself(table):
    table.reach("battle", holder="Ada")
    table.press("Cy")
    assert "Did Cy knock Scar down?" in table.instruction
    table.wait(35)
    table.press("ok")
    assert not table.over
    table.press("a")
    table.wait(6)
    table.press("Cy", "ok")
    assert (table.winner, table.boulders) == ("Cy", 2)
    assert all(name in table.last_said for name in table.players)


def test_the_stand_in_spins_for_the_lit_player_only(open_table):
    table = open_table(rig="starter", board="sample")
    table.press("Ada", "Cy")
    assert table.moves == ["holder Ada"]
    table.press("Ada")
    assert table.moves[1].startswith("spin")
    assert "spin" in table.shows


def test_an_untaught_stand_in_says_that_its_spinner_is_made_up(open_table):
    assert "made-up" in set_up(open_table(rig="starter"))


@pytest.mark.parametrize(("picture", "made"), [("a", "spin mufasa"), ("b", "landed nala"), ("c", "landed challenge")])
def test_with_an_unsensed_spinner_a_picture_names_nobody(open_table, picture, made):
    table = open_table(rig=UNSENSED)
    table.press("Ada")
    table.wait(40)
    table.press(picture)
    assert not any(name in re.split(r"\w+ probably has|Mufasa may", table.last_said)[0] for name in table.players)
    answer(table, last="Cy", place="graveyard")
    assert made in table.moves
    assert picture != "a" or table.mufasa["Cy"] == 1


def test_the_buttons_answer_for_a_spinner_that_has_lost_its_magnet(table):
    table.press("Ada")
    table.set_magnet(False)
    table.set_magnet(False)
    assert sum("cannot feel the spinner" in line for line in table.said) == 1
    table.press("a", "Ben")
    assert table.mufasa["Ben"] == 1
    table.set_magnet(True)
    table.spin()
    assert (table.moves[-1], table.actor) == ("spin number", "Cy")


def test_an_empty_seats_button_asks_whether_the_child_is_back(table):
    table.reach("graveyard", holder="Ada")
    table.play("away Ben")
    table.press("Ben")
    assert table.shields["Ben"] == 0
    table.press("ok")
    assert table.away == []


@pytest.mark.parametrize("picture", ["a", "b", "c"])
def test_a_picture_that_cheers_the_end_of_a_challenge_is_about_no_spin(table, picture):
    table.play("holder Ada", "spin 1", "landed challenge", "holder Ada", "skull hit", "skull hit")
    table.wait(5)
    table.press("Cy")
    answer(table, place="to-jungle")
    won = table.moves
    table.press(picture)
    assert (table.moves, table.phase, table.actor) == (won, "path", "Ada")
