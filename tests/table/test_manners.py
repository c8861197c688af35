"""How the table behaves with children who fidget, and with ones who go quiet."""

import pytest

from companion.games.lion_king.tracker import friends_in_play, paws_in_play
from tests.support import narrated, set_up


def test_a_press_that_fits_nothing_leaves_the_instruction(table):
    instruction = table.instruction
    table.press("a", "b", "c", "seat4")
    assert (table.moves, table.instruction) == ([], instruction)


def test_mashing_is_judged_for_each_button(table):
    table.reach("graveyard", holder="Ada")
    table.press("Ada", "Ada", at_once=True)
    table.wait(1)
    table.press("Ben", at_once=True)
    assert table.shields == {"Ada": 1, "Ben": 1, "Cy": 0}


def test_a_spin_hard_on_the_last_is_ignored(table):
    table.press("Ada")
    table.spin()
    table.spin(at_once=True)
    assert table.moves == ["holder Ada", "spin number"]


def test_a_quiet_table_is_reminded_twice_and_no_move_is_made(table):
    table.wait(20)
    table.press("Ada")
    table.wait(20)
    said = len(narrated(table))
    table.wait(9)
    assert len(narrated(table)) == said
    table.wait(3600)
    assert len(narrated(table)) == said + 2
    assert table.moves == ["holder Ada"]


def test_a_timer_lights_the_next_seat_but_leaves_the_landing_open(table):
    table.press("Ada")
    table.spin()
    table.wait(6)
    assert (table.lit_seat, table.asks, table.actor) == ("Ben", "landed", "Ada")


def test_where_tries_cannot_be_seen_it_does_not_nag(table):
    table.reach("jungle", holder="Ada")
    said = len(narrated(table))
    table.wait(600)
    assert len(narrated(table)) == said


def test_the_tick_says_the_prompt_again(table):
    table.press("Ben", "ok")
    assert "Ben" in table.last_said
    assert table.moves == ["holder Ben"]


def test_a_stuck_button_is_named_and_the_others_work(table):
    table.hold("a", 20)
    assert table.warnings == ["a: it is stuck down"]
    table.press("Ada")
    assert table.moves == ["holder Ada"]


@pytest.mark.parametrize(("seats", "friends", "paws"), [(2, 2, 3), (3, 3, 5), (4, 3, 8)])
def test_it_says_which_tokens_to_use(open_table, seats, friends, paws):
    table = open_table(players=("Ada", "Ben", "Cy", "Dov")[:seats])
    assert (friends_in_play(seats), paws_in_play(seats)) == (friends, paws)
    set_up(table)
    assert any(f"{friends} friends and {paws} paw prints" in line for line in table.said)


def test_only_a_new_family_is_talked_through_each_challenge(open_table, tmp_path):
    heard = []
    for _ in range(2):
        table = open_table(folder=tmp_path)
        table.reach("over")
        heard.append([any(word in line for line in table.said) for word in ("long tusk", "empty leaf", "hides Scar")])
        table.close()
    assert heard == [[True] * 3, [False] * 3]


def test_lines_vary(table):
    table.play("holder Ada", *["spin mufasa"] * 18)
    assert len({line for line in table.said if line.count("Ben") == 1 and "Ada" in line}) > 1


def test_the_tick_says_again_what_the_stand_in_spun_until_play_moves_on(open_table):
    table = open_table(rig="starter", board='[spinner]\nwedges = ["7"]')
    table.press("Ada", "Ada", "ok")
    assert "7" in table.last_said
    table.press("undo", "ok")
    assert "7" not in table.last_said
