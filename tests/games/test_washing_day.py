"""A co-operative game with a colour die, which a model wrote from docs/programmer/adding-a-game.md alone."""

import shutil
from collections import Counter

import pytest

from benchmarks.dice import figures, tables, tally
from companion.games import _load_file
from companion.simulation.children import SLOPPY
from tests.support import ROOT

COLOURS = ("red", "blue", "green", "yellow")


@pytest.fixture
def config(companion_home):
    return shutil.copytree(ROOT / "tests/games/added", companion_home / "config", dirs_exist_ok=True)


@pytest.fixture
def washing(config, open_table):
    def start(rig, players=("Ada", "Ben")):
        table = open_table("washing-day", players, rig=rig)
        for _ in range(3):
            table.press("ok")
        return table

    return start


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_box_rolls(washing, count):
    table = washing("starter", ("Ada", "Ben", "Cy", "Di")[:count])
    table.press("Ada")
    assert "Ada rolls" in " ".join(table.said)


def test_a_colour_with_no_child_reports_a_roll(washing):
    table = washing("reference")
    table.press("seat3", "seat4")
    assert (table.state["green-socks"], table.state["yellow-socks"]) == (2, 2)


def test_the_basket_lets_a_child_choose_and_undo_says_so(washing):
    table = washing("starter")
    table.play("roll basket")
    table.press("seat4")
    assert table.state["yellow-socks"] == 2
    table.press("undo")
    assert "I took back choosing yellow." in table.last_said


def test_the_team_wins(washing):
    table = washing("starter")
    table.play(*[f"roll {colour}" for colour in COLOURS * 3])
    assert table.outcome == "won"


def test_the_team_loses(washing):
    table = washing("starter")
    table.play(*["roll goat"] * 5)
    assert table.outcome == "lost"


def test_a_grown_up_fixes_the_turn(washing):
    table = washing("starter")
    table.play("fix turn Ben")
    assert (table.lit_seat, "It is Ben's turn." in table.last_said) == ("Ben", True)


def test_a_roll_and_a_choice_on_their_own_die_are_each_answered_with_what_to_do(washing):
    table = washing("reference")
    table.press("seat3")
    assert "green sock" in table.last_said
    for button in ("a", "seat1"):
        table.wait(8)
        table.press(button)
    assert "red sock" in table.last_said


def test_a_mashed_colour_is_one_roll_and_the_same_colour_at_a_childs_pace_is_another(washing):
    table = washing("reference")
    table.press("seat3", "seat3", "seat3")
    assert table.moves == ["roll green"]
    table.wait(8)
    table.press("seat3")
    assert table.state["green-socks"] == 1


def test_a_colour_that_is_all_gone_is_turned_down(washing):
    table = washing("starter")
    table.play("fix red-socks 0", "roll basket")
    table.press("seat1")
    assert table.last_said.startswith("Not red")
    table.wait(2)
    assert set(table.lit_buttons) == {"seat2", "seat3", "seat4", "undo"}


def test_the_last_roll_is_told_with_the_loss_and_taking_that_back_is_asked_about(washing):
    table = washing("reference")
    table.play(*["roll goat"] * 4)
    table.wait(8)
    table.press("b")
    if table.question:
        table.press("ok")
    table.wait(10)
    assert (table.outcome, "He is at the gate." in " ".join(table.said)) == ("lost", True)
    table.press("undo")
    assert table.outcome == "lost"
    table.press("ok")
    assert (table.outcome, table.path) == (None, 4)


def test_the_flag_can_end_a_game_whose_last_choice_was_never_given(washing):
    table = washing("starter")
    table.play("roll basket")
    table.press("c")
    for _ in range(4):
        if not table.over:
            table.press("undo" if table.question and table.question["values"] != ["won"] else "ok")
    assert table.outcome == "won"


def test_sloppy_children_are_followed_to_the_true_ending(washing):
    rigs = {name: (rig, way) for name, rig, way in tables()}
    played = (
        tally("washing-day", *rigs[name], SLOPPY, count) for name, count in (("the box rolls", 4), ("their own", 1))
    )
    found = figures(sum(played, Counter()))
    assert (found["crowned"], found["unanswerable"]) == (1, 0)
    assert found["false"] <= 0.05


@pytest.mark.parametrize(
    ("right", "wrong", "warning"),
    [
        ('"take", colour=face', '"take"', "news.take has {colour}, which it is not given"),
        ('"take"', '"tkae"', "news.tkae is missing"),
        ("    team=True,\n", "", "washing_day.py, line 17: ValueError('only a game with team=True"),
        ("go[GOAT] += 1", "go[GOAT] += __import__('random').randrange(50) // 25", "no chance"),
    ],
)
def test_the_doctor_names_an_authors_slip(config, companion, right, wrong, warning):
    assert "washing-day:" not in companion("doctor").out
    game = config / "games" / "washing_day.py"
    game.write_text(game.read_text().replace(right, wrong))
    _load_file.cache_clear()
    assert warning in " ".join(companion("doctor").out.split())
