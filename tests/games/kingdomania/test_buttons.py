"""The referee at the table."""

from tests.games.kingdomania.levels import ONE, TWO, choose, lose_the_die

DONE = "move Pip a\nmove Pip b\n"


def test_ada_pushes_a_patch_home_by_spoken_lists(open_table):
    table = open_table(record=ONE)
    table.press("Ada")
    choose(table, "Move Pip.", "p1")
    table.press("Ada", "ok", "ok")
    assert table.instruction == "Pip needs 3 or more. Roll! What does the die show? 3"
    table.press("ok")
    assert table.moves == ["move Pip p1", "push Pip patch home 3"]
    assert table.last_said.startswith("With the bonus, Pip makes it. The Patch is on the Nexus!")


def test_with_no_actions_left_the_tick_means_no_glitch(open_table):
    table = open_table(record=TWO + DONE)
    table.press("ok")
    assert (table.lit_seat, table.glitches) == ("Ben", ["g1", "g2", "h1", "h2"])
    table.press("ok")
    assert table.lit_seat == "Ben"


def test_forced_steps_are_played_and_said_and_one_undo_takes_them_all_back(open_table):
    table = open_table(record=ONE + DONE)
    table.press("a")
    assert "Move a Glitch from g1 to fork. Move a Glitch from g2 to g1." in table.last_said
    table.press("undo")
    assert table.glitches == ["g1", "g2"]
    assert "I took back Ada's roll of a Glitch." in table.last_said


def test_a_tie_is_put_on_the_picture_buttons(open_table):
    table = open_table(record=ONE + "fix place glitch g1 fork\n" + DONE)
    table.press("a")
    assert table.instruction.endswith("Press the die picture for fork to a. Press the Patch for fork to b.")
    table.press("c", "b")
    assert sorted(table.glitches) == ["b", "g1"]


def test_a_glitch_in_the_middle_of_the_actions_or_one_that_would_lose_needs_the_tick(open_table):
    table = open_table(record=ONE)
    table.press("a")
    assert table.moves == []
    table = open_table(record=ONE + "fix place glitch g1 a\nfix place glitch g2 b\n" + DONE)
    table.press("a")
    assert not table.over
    table.press("ok")
    assert (table.outcome, table.shows[-1]) == ("lost", "defeat")


def test_b_gives_a_hint_and_the_tick_follows_it(open_table):
    table = open_table(record=ONE + "fix place glitch g1 home\nroll 1\nfix place glitch g2 a")
    table.press("b")
    assert table.last_said.startswith("Move Pip to a, to head off a Glitch.")
    table.press("ok", "b")
    assert table.last_said.startswith("Have Pip push the Glitch to fork")


def test_hints_can_be_turned_off(open_table):
    table = open_table(record=ONE)
    table.hold("ok")
    choose(table, "Turn hints off.")
    table.press("b", "ok")
    assert table.moves == []


def test_the_stand_in_die_gives_no_second_roll(open_table, tmp_path):
    lose_the_die()
    table = open_table(record=ONE + "move Pip p1", folder=tmp_path / "journal", seed=1)
    table.press("Ada", "ok", "ok")
    rolled = table.moves
    assert rolled[1].startswith("push Pip patch home ")
    assert "roll" in table.shows
    table.press("undo")
    table.restart()
    table.press("Ada", "ok", "ok")
    assert table.moves == rolled


def test_headless_play_answers_once_the_forced_steps_are_stored(companion, tmp_path):
    (tmp_path / "game.txt").write_text(ONE)
    ran = companion("play", "--record", tmp_path / "game.txt", "--json", stdin="move Pip g2\nroll glitch\n")
    _, refused, rolled = ran.objects
    assert refused["refused"].startswith("g2 is too far.")
    assert (rolled["asks"], rolled["glitches"]) == ("action", ["fork", "g1"])
    assert companion("export").out == ONE + "roll glitch\nglitch g1 fork\nglitch g2 g1\n"


def test_the_state_has_what_a_screen_needs(open_table):
    table = open_table(record=TWO + "move Pip p1", board="sample")
    lock = next(tile for tile in table.levels[0]["tiles"] if tile["kind"] == "lock")
    assert (lock["warp"], lock["open"], lock["distance"]) == (True, False, 1)
    assert table.cast[0].items() >= {"name": "Pip", "actions": 1, "player": "Ada", "power": "Add 2 to a roll."}.items()
    push = next(action for action in table.actions if action["to"] == "home" and action["rolls"])
    assert (push["move"], push["needs"]) == ("push Pip patch home", 3)


def test_a_hint_names_the_level_and_the_warp(open_table):
    table = open_table(
        record=TWO + "fix place patch p1 home\nfix place patch p2 home\nfix free Tuck\nfix actions Tuck 0"
    )
    table.press("b")
    assert "Head for level sea, by the Warp on lock." in table.instruction


def test_a_seat_after_a_wrong_crash_takes_it_back_on_a_yes(open_table):
    table = open_table(record=ONE + "fix place glitch g1 home\nfix place glitch g2 home\nsafe")
    assert table.outcome == "lost"
    table.press("Ada", "ok")
    assert table.asks == "action"
