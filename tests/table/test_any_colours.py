"""Children sit at whichever colours they like, and the games never know."""

import pytest

from companion.outputs.shows import SEAT_COLOURS
from companion.testing import BadInput, SimulatedTable
from tests.support import ROOT

BLUE_AND_YELLOW = {"players": ("Ada", "Ben"), "buttons": ("seat2", "seat4")}


def test_their_buttons_and_lights_are_their_own_through_a_power_cut(tmp_path):
    with SimulatedTable(**BLUE_AND_YELLOW, rig="starter", folder=tmp_path / "games") as table:
        table.press("seat1")
        assert table.moves == []
        table.press("seat4")
        table.restart()
        table.wait(3)
        assert (table.moves, table.lit_seat) == (["holder Ben"], "Ben")
        assert [button for button in table.lit_buttons if button in SEAT_COLOURS] == ["seat4"]
        red, blue, green, _ = map(max, table.pixels[:4])
        assert blue > red == green == 0
        assert table.record == "game lion-king\nplayers Ada, Ben\nholder Ben\n"


def test_the_strip_scores_in_their_colours():
    with SimulatedTable(**BLUE_AND_YELLOW) as table:
        table.reach("graveyard", holder="Ada")
        table.press("Ada")
        table.wait(5)
        red, green, blue = table.pixels[9]
        assert (table.shields["Ada"], blue > green > red) == (1, True)


def test_a_tray_belongs_to_whoever_sits_beside_it():
    rig = (ROOT / "config/rigs/starter.toml").read_text() + '[reeds.reed1]\npin = 4\nlion-king = "tray seat4"\n'
    with SimulatedTable(**BLUE_AND_YELLOW, rig=rig) as table:
        table.close_reed("reed1")
        assert table.moves == ["holder Ben"]


def test_two_players_cannot_share_a_button():
    with pytest.raises(BadInput, match="a different one"):
        SimulatedTable(players=("Ada", "Ben"), buttons=("seat2", "seat2"))
