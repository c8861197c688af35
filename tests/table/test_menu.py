import pytest

from companion.store.settings import Settings, load_settings, settings_path
from tests.gesture import hold_together


def choose(table, *labels):
    for label in labels:
        for _ in range(20):
            if table.instruction.endswith(label):
                break
            table.press("b", at_once=True)
        assert table.instruction.endswith(label)
        table.press("ok", at_once=True)


@pytest.fixture
def menu(table):
    table.reach("graveyard", holder="Ada")
    table.hold("ok")
    return table


def test_only_the_tick_means_anything_when_held(table):
    table.hold("Ada")
    assert table.moves == ["holder Ada"]
    assert "menu" not in table.instruction
    table.hold("ok")
    assert "menu" in table.instruction


def test_a_tick_that_is_held_at_a_question_is_a_yes(table):
    table.reach("battle", holder="Ada")
    table.press("Ada")
    table.hold("ok", 2)
    assert table.winner == "Ada"


def test_undo_leaves_the_menu_and_so_does_time(menu):
    moves = menu.moves
    menu.press("undo")
    assert "skull" in menu.instruction
    menu.hold("ok")
    menu.wait(31)
    assert "skull" in menu.instruction
    assert menu.moves == moves


def test_a_paused_game_hears_only_the_tick(menu):
    choose(menu, "Pause.")
    said = len(menu.said)
    menu.press("Cy", "undo")
    menu.wait(600)
    assert len(menu.said) == said
    menu.press("ok", "Cy")
    assert menu.shields["Cy"] == 1


def test_a_fix_is_a_move_like_any_other(menu):
    choose(menu, "Fix somebody's shields.", "Ben", "2")
    assert menu.shields["Ben"] == 2
    assert menu.moves[-1] == "fix shields Ben 2"
    menu.press("undo")
    assert menu.shields["Ben"] == 0


def test_the_turn_can_be_fixed(menu):
    choose(menu, "Fix the turn.", "Cy")
    assert menu.lit_seat == "Cy"


def test_redo_names_what_it_will_put_back(table):
    table.press("Ben", "undo")
    table.hold("ok")
    choose(table, "Put back Ben having Mufasa.")
    assert table.moves == ["holder Ben"]


def test_a_child_leaves_and_is_given_extra_shots_from_the_menu(menu):
    choose(menu, "Somebody has to go.", "Ada")
    assert menu.lit_seat == "Ben"
    menu.hold("ok")
    choose(menu, "Give a young player extra shots.", "Cy", "2")
    assert menu.extra_shots["Cy"] == 2


def test_settings_are_saved_beside_the_owners_comments(menu):
    settings_path().write_text("# ours\nvoice = 'none'\n")
    choose(menu, "Volume.", "Volume 9.")
    menu.hold("ok")
    choose(menu, "Talk less.")
    hold_together(menu._bench)
    settings = load_settings()
    assert (settings.volume, settings.talk_less, settings.voice) == (9, True, "none")
    assert settings_path().read_text().startswith("# ours\n")


def test_without_a_grown_up_a_setting_is_only_for_today(menu):
    choose(menu, "Talk less.")
    menu.press("a", "c", "ok", "Cy")
    assert menu.shields["Cy"] == 1
    menu.hold("ok")
    choose(menu, "Volume.", "Volume 8.")
    menu.hold("ok")
    choose(menu, "Turn hints off.")
    assert (menu._bench.station.settings.talk_less, load_settings()) == (True, Settings(volume=8))


def test_the_volume_stays_at_its_lowest_and_red_is_quieter_whoever_sits_there(open_table):
    table = open_table(players=("Ada", "Ben"), buttons=("seat2", "seat3"))
    table.hold("ok")
    choose(table, "Volume.")
    table.press(*["seat1"] * 9, "seat2", "ok")
    assert (load_settings().volume, table.moves) == (2, [])


def test_any_picture_steps_on(menu):
    first = menu.instruction
    menu.press("c")
    assert menu.instruction != first


def test_who_spins_is_changed_in_the_middle_of_a_game(open_table):
    table = open_table(rig="starter")
    table.play("holder Ada")
    table.hold("ok")
    choose(table, "Let the children spin their own spinner.")
    hold_together(table._bench)
    table.press("Ada")
    assert (table.spun, load_settings().spinner) == ([], "own")


def test_with_hints_off_the_odds_are_never_told(menu):
    choose(menu, "Give a hint.")
    assert "Ada has Mufasa" in menu.last_said
    menu.hold("ok")
    choose(menu, "Turn hints off.")
    del menu.said[:]
    menu.play(*["skull hit"] * 3, "spin 1", "landed nala", "trade Ben", "spin 1", "landed challenge")
    assert not any("probably" in line for line in menu.said)


def test_leaving_is_one_step_into_the_menu_and_says_that_the_game_is_saved(menu):
    menu.press("b", "ok")
    assert "saved" in menu.last_said
