"""An owner's game or an output may do anything, and the table plays on."""

import pytest

from companion.outputs.events import Output

GAME = """
from enum import StrEnum
from companion.kit import *

class Why(StrEnum):
    NO = "not-now"

class WalkRules(Rules):
    name = "walk"
    def start(self, header): return 0
    def prompt(self, state): return Prompt("step", 0, (Move("on"), Move("back"), Move("away")))
    def play(self, state, move): return Step(state + (1 if move.verb == "on" else -1))
    def facts(self, state): return {"place": state}

class WalkControls(Controls):
    def %s(self, at, *more):
        raise %s

GAME = Game(WalkRules(), controls=WalkControls)
"""
ERRORS = ["Refusal(Why.NO)", "ZeroDivisionError('oops')"]


@pytest.fixture
def own_game(companion_home):
    def write(hook="unused", error="None"):
        config = companion_home / "config"
        for path, text in (("games/walk.py", GAME % (hook, error)), ("phrases/en/walk.toml", 'title = "Walk"')):
            (config / path).parent.mkdir(parents=True, exist_ok=True)
            (config / path).write_text(text)

    return write


@pytest.mark.parametrize(("button", "move"), [("b", "back"), ("c", "away")])
def test_a_move_that_shares_a_name_with_one_of_ours_can_be_undone_and_put_back(own_game, open_table, button, move):
    own_game()
    table = open_table("walk", ("Ada", "Ben"))
    table.press("a", button)
    assert table.moves == ["on", move]
    table.press("undo")
    assert (table.moves, table.place) == (["on"], 1)
    table.play("redo")
    assert table.place == 0


@pytest.mark.mishaps
@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize("hook", ["seat", "tick", "spun", "turned", "dial_index", "follow_up", "fixes"])
def test_an_error_in_its_controls_leaves_the_table_playing(own_game, open_table, hook, error):
    own_game(hook, error)
    table = open_table("walk", ("Ada", "Ben"))
    table.press("Ada", "ok")
    table.spin(degrees=30)
    table.turn_dial(2, to_index=True)
    table.hold("ok")
    assert "menu" in table.instruction
    table.press("undo")
    said = len(table.said)
    table.press("a")
    table.play("on")
    assert (table.place, len(table.said)) == (2, said + 2)
    assert "oops" in table.warnings[0] if "oops" in error else len(table.warnings) < 2


def test_a_refusal_from_a_button_is_said(own_game, open_table):
    own_game("seat", ERRORS[0])
    table = open_table("walk", ("Ada", "Ben"))
    table.press("Ada")
    assert table.last_said.startswith("That is not what the game is asking for now.")


@pytest.mark.mishaps
def test_an_output_that_fails_is_named_once_and_the_others_go_on(table):
    class Broken(Output):
        def follow(self, event):
            raise OSError("no screen")

        @property
        def is_busy(self):
            raise OSError("no screen")

    table._bench.station.outputs.insert(0, Broken())
    table.press("Ada")
    table.spin(3)
    table.wait(40)
    assert (table.moves[:2], table.lit_seat) == (["holder Ada", "spin number"], "Ben")
    assert sum("no screen" in warning for warning in table.warnings) == 1
