"""The Pond Dialer's encoder, and the reeds."""

import pytest

from tests.support import ROOT, answer, set_up

REFERENCE = (ROOT / "config/rigs/reference.toml").read_text()


def rig_with(*roles):
    start, end = REFERENCE.index("[reeds.reed1]"), REFERENCE.index("[lights]")
    reeds = "".join(
        f'[reeds.reed{number}]\npin = {pin}\nlion-king = "{role}"\n'
        for number, (pin, role) in enumerate(zip((4, 14, 15), roles, strict=False), 1)
    )
    return REFERENCE[:start] + reeds + REFERENCE[end:]


@pytest.fixture
def pond(open_table):
    table = open_table(board="sample")
    table.reach("pond", holder="Ada")
    return table


def test_it_says_how_far_mufasa_is_and_awards_the_shield(pond):
    shields = pond.shields["Ben"]
    pond.spin(3)
    assert "away" not in pond.last_said
    pond.turn_dial(3)
    assert "Mufasa is one tab away" in pond.last_said
    pond.spin(1)
    assert (pond.shields["Ben"], pond.phase) == (shields + 1, "path")


def test_passing_mufasa_does_not_count_and_the_dial_wraps(pond):
    for count in (5, 5, 3):
        pond.spin(count)
    assert pond.phase == "pond"
    pond.spin(1)
    assert pond.phase == "path"


def test_it_talks_a_child_to_the_right_tab(pond):
    pond.spin(3)
    moves = pond.moves
    pond.turn_dial(2)
    assert pond.last_said == "One more."
    pond.turn_dial(3)
    assert pond.last_said == "Too far. Go back 2."
    pond.turn_dial(-2)
    assert pond.last_said.startswith(("Just right.", "That's it."))
    assert pond.moves == moves


def test_the_dial_gives_the_count_when_the_spinner_is_untaught(open_table):
    table = open_table(board="[pond]\ntabs = 10\nmufasa = [4]")
    table.reach("pond", holder="Ada")
    table.spin()
    table.turn_dial(4)
    assert table.moves[-2:] == ["spin 4", "dial mufasa"]


def test_it_notices_at_set_up_that_the_dial_is_not_on_its_frog(table):
    set_up(table)
    assert "not on its frog" in table.instruction
    table.turn_dial(2, to_index=True)
    assert "There is the frog" in table.last_said
    assert "frog" not in table.instruction


def test_a_stops_reed_is_a_move_like_any_other(table):
    table.press("Ada")
    table.spin()
    table.close_reed("reed1")
    assert table.phase == "graveyard"
    table.press("undo")
    assert table.asks == "landed"


def test_simba_counted_over_a_nala_space_has_not_landed_there(table):
    table.press("Ada")
    table.spin()
    table.close_reed("reed2")
    assert table.asks == "trade"
    table.open_reed("reed2")
    assert table.asks == "landed"


def test_a_lifted_hyena_asks_who_beat_it(open_table):
    table = open_table(rig=rig_with("hyena"))
    table.close_reed("reed1")
    table.reach("graveyard", holder="Ada")
    table.wait(25)
    table.open_reed("reed1")
    assert "Who beat that hyena" in table.instruction
    table.press("Ben")
    assert table.shields["Ben"] == 1


def test_scars_fallen_boulder_leaves_only_who_to_ask(open_table):
    table = open_table(rig=rig_with("scar"))
    table.close_reed("reed1")
    table.reach("battle", holder="Ada")
    table.wait(25)
    table.open_reed("reed1")
    answer(table, winner="Ben")
    assert table.winner == "Ben"


def test_a_tray_tells_where_mufasa_is_only_when_the_rules_ask(open_table):
    table = open_table(rig=rig_with("tray seat1", "tray seat2"))
    table.close_reed("reed1")
    table.play("spin 1", "landed nala", "trade Ben")
    said = len(table.said)
    table.open_reed("reed1")
    table.close_reed("reed2")
    assert table.mufasa["Ben"] == pytest.approx(1 / 3)
    assert len(table.said) == said
    table.play("spin 1", "landed challenge")
    assert (table.asks, table.actor) == ("skull", "Ben")


def test_resuming_at_the_pond_says_the_distance_once(pond):
    pond.restart()
    assert pond.last_said.count("4 tabs away") == 1
