import pytest

from companion.games import find_game
from companion.store.box import save_missing_pieces
from tests.support import set_up

SWEEP = 4.0
"""Seconds for the running light to go there and back."""


@pytest.fixture
def without(open_table):
    def open_one(*pieces, **options):
        save_missing_pieces(find_game("lion-king"), pieces)
        return open_table(**options)

    return open_one


def press_at(table, place):
    """Call it straight after a move, from which the light sets off."""
    table.wait(SWEEP + place * SWEEP / 2)
    table.press(table.actor, at_once=True)


def test_the_skull_hits_as_often_as_hyenas_are_left(without):
    hits = 0
    for seed in range(60):
        table = without("skull", seed=seed)
        table.play("holder Ada", "spin 1", "landed challenge", "holder Ada")
        table.wait(3)
        table.press("Ada")
        hits += table.hits
        assert "whirl" in table.shows
        assert table.lit_seat == "Ben"
    assert 38 <= hits <= 52


@pytest.mark.parametrize("seed", range(6))
def test_neither_undo_nor_a_power_cut_rolls_a_draw_again(without, tmp_path, seed):
    table = without("spinner", seed=seed, folder=tmp_path)
    table.press("Ada", "Ada")
    first = table.moves
    table.press("undo", "Ada")
    assert table.moves == first
    table.press("undo")
    table.restart()
    table.press("Ada")
    assert table.moves == first


def test_a_bug_lands_when_the_press_meets_the_light_on_a_leaf(without):
    table = without("bouncer")
    table.reach("jungle")
    table.play("holder Ada")
    press_at(table, 1 / 3)
    press_at(table, 1 / 2 - 0.06)
    assert table.moves[-2:] == ["bug miss", "bug hit"]
    assert "flip" in table.shows


def test_a_missed_bug_stays_missed_after_undo_and_a_power_cut(without, tmp_path):
    table = without("bouncer", folder=tmp_path)
    table.reach("jungle")
    table.play("holder Ada")
    press_at(table, 0)
    table.play("undo")
    table.restart()
    press_at(table, 1 / 2)
    assert table.moves[-1] == "bug miss"


def test_the_light_runs_along_the_strip(without):
    table = without("launcher")
    table.reach("battle", holder="Ada")
    places = []
    for _ in range(4):
        strip = [sum(colour) for colour in table.pixels[9:]]
        places.append(strip.index(max(strip)))
        table.wait(0.2)
    assert places == sorted(set(places))


def test_the_launcher_finds_scar_within_three_good_shots(without):
    table = without("launcher")
    table.reach("battle", holder="Ada")
    for _ in range(3):
        if not table.over:
            table.play("fix turn Ada")
            press_at(table, 0.5 / table.boulders)
    assert table.winner == "Ada"
    assert "launch" in table.shows


@pytest.mark.parametrize("board", ["none", "sample"])
def test_a_lost_dial_is_turned_by_the_companion(without, board):
    table = without("dial", board=board)
    assert ("made-up one" in set_up(table)) == (board == "none")
    table.reach("pond", holder="Ada")
    for _ in range(100):
        if table.phase != "pond":
            break
        if board == "none":
            table.press(table.actor)
        else:
            table.spin(1)
        assert table.asks == "spin"
    assert table.moves[-1] == "dial mufasa"
    assert "clicks" in table.shows
    assert find_game("lion-king").cues.layout(table._table.moment())["pond"]["tabs"] == (8 if board == "none" else 10)


def test_a_box_with_nothing_but_its_board_is_played_by_the_seats_buttons(without):
    table = without("spinner", "skull", "dial", "bouncer", "launcher", board="sample")
    for turn in range(600):
        if not table.over:
            table.wait(1.5 + turn % 7 / 10)
            others = [name for name in table.players if name != table.actor]
            table.press(others[0] if table.asks in ("holder", "trade") else table.actor)
    assert table.over
    assert sum(table.shields.values()) == 7
