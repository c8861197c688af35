"""Doubt, then look: children alone at the table, and scripts that know nothing of the questions."""

import pytest

from tests.support import ROOT, narrated

UNSENSED = (ROOT / "config/rigs/starter.toml").read_text().replace('kind = "stand-in"', 'kind = "unsensed"')


def answer(table, truth):
    """As a child would, who sees that the fact is `truth`."""
    question = table.question
    if question["form"] == "yes-no":
        buttons = [question["yes" if truth in question["values"] else "no"]]
    elif question["form"] == "who":
        buttons = [truth or question["nobody"]]
    else:
        buttons = [question["tap"]] * truth + [question["done"]]
    table.wait(2)
    for button in filter(None, buttons):
        table.press(button, at_once=True)
        table.wait(0.25)


def past_the_graveyard(table):
    table.reach("graveyard", holder="Ada")
    table.press("Cy", "Ben", "Ada")
    answer(table, "to-jungle")
    return table


def test_three_presses_of_a_lit_button_do_not_clear_the_graveyard(table):
    table.reach("graveyard", holder="Ada")
    table.press("Ada", "Ben", "Cy")
    assert "Are all the hyenas gone?" in table.last_said
    assert table.question == {
        "form": "yes-no",
        "fact": "place",
        "of": None,
        "values": ["to-jungle", "jungle", "to-pond", "pond", "to-battle", "battle", "over"],
        "yes": "ok",
        "no": "undo",
    }
    answer(table, "graveyard")
    assert (table.phase, table.shields["Cy"], table.question) == ("graveyard", 0, None)


def test_a_question_adds_no_move_and_a_script_may_ignore_it(open_table):
    table = open_table(rig="starter")
    table.reach("graveyard", holder="Ada")
    table.press("Ada", "Ben", "Cy")
    moves = table.moves
    table.wait(300)
    assert table.moves == moves
    table.press("undo", "Cy", "Ada")
    assert (table.moves[:-1], table.spun) == (moves, [table.moves[-1].removeprefix("spin ")])


def test_typed_moves_raise_no_doubt(table):
    table.reach("jungle", holder="Ada")
    table.wait(600)
    assert not any("?" in line for line in narrated(table) if "Mufasa" not in line and "Nala" not in line)


def test_a_forgotten_hit_is_noticed_from_a_spin_which_then_counts_on_the_path(table):
    past_the_graveyard(table).reach("jungle", holder="Ada")
    table.press("Ben")
    table.spin()
    answer(table, "to-pond")
    assert (table.challenges_won, table.moves[-1]) == (2, "spin number")
    table.press("undo")
    assert table.phase == "jungle"


def test_a_stray_rock_is_taken_back_when_the_children_spin_on(table):
    past_the_graveyard(table).spin()
    table.press("c", "Ada")
    table.spin()
    assert "still on his way to the Jungle" in table.instruction
    answer(table, "to-jungle")
    assert (table.phase, table.challenges_won) == ("path", 1)


def test_a_quiet_path_is_asked_about_but_an_empty_room_is_not_nagged(table):
    table.press("Ada")
    table.spin()
    table.wait(3600)
    assert sum("Has Simba got to the Elephant Graveyard yet?" in line for line in table.said) == 1
    assert table.moves == ["holder Ada", "spin number"]


def test_an_ignored_question_is_put_three_times_at_most_and_a_late_no_is_no_undo(table):
    past_the_graveyard(table).reach("jungle", holder="Ada")
    table.press("Ben")
    table.spin()
    table.wait(14)
    table.press("undo")
    assert table.shields["Ben"] == 2
    del table.said[:]
    table.spin()
    table.wait(3600)
    assert sum("Does every leaf have its bug?" in line for line in table.said) == 3


@pytest.mark.parametrize("has_slipped", [False, True])
def test_shields_are_counted_only_in_doubt_with_the_total_as_a_check(table, has_slipped):
    past_the_graveyard(table).reach("pond", holder="Ada")
    table.press(*["seat4"] * has_slipped)
    table.spin()
    table.turn_dial(2)
    table.press("a")
    true, asked = {"Ada": 0, "Ben": 5, "Cy": 2}, []
    while table.question:
        asked.append(table.question["of"])
        answer(table, true[table.question["of"]] if table.question["form"] == "count" else "to-battle")
    assert (table.shields == true, "Ada" in asked) == (has_slipped, has_slipped)


@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_the_true_winners_button_reopens_a_wrong_ending_only_on_a_yes(open_table, game):
    table = open_table(game)
    table.reach("over")
    wrong = table.winner
    true = next(player for player in table.players if player != wrong)
    table.press(true)
    assert (table.winner, table.question["fact"]) == (wrong, "winner")
    answer(table, wrong)
    assert table.winner == wrong
    table.press(true)
    answer(table, true)
    assert table.winner == true


def test_children_who_play_on_after_a_cheer_get_their_game_back(open_table):
    table = open_table("hunchback")
    table.press("Ada")
    table.spin()
    table.press("c", "ok")
    table.spin()
    answer(table, None)
    assert not table.over


def test_a_forgotten_crown_is_asked_about_before_the_ending_and_the_last_pick_is_kept(open_table):
    table = open_table("hunchback")
    table.press("Ada")
    table.spin()
    table.press("c")
    for truth in (None, "Ada", "Cy", "Cy"):
        answer(table, truth)
    assert (table.over, table.crown, table.asks, table.actor) == (False, "Cy", "pick", "Ada")


def test_a_child_who_was_taken_for_the_crowns_holder_still_gets_the_last_pick(open_table):
    table = open_table("hunchback")
    table.press("Ada")
    table.spin()
    table.press("c")
    for truth in (None, "Cy", "Cy"):
        answer(table, truth)
    assert (table.over, table.asks, table.actor) == (False, "pick", "Cy")


def test_the_crown_is_looked_at_when_turns_go_by_unseen(open_table):
    table = open_table("hunchback")
    table.press("Ada", "seat4")
    for _ in range(6):
        table.spin()
    table.wait(16)
    assert "Does Ada still have it?" in table.last_said
    table.wait(22)
    assert "Has somebody taken the Crown from Ada?" in table.last_said
    answer(table, "Cy")
    answer(table, "Cy")
    assert table.crown == "Cy"


def test_one_stray_flag_does_not_end_hunchback_on_its_second_turn(open_table):
    table = open_table("hunchback")
    table.press("Ada")
    table.spin()
    table.spin()
    table.press("c")
    assert "Ben, one last pick from Ada" in table.last_said
    answer(table, "street")
    assert table.asks == "landed"


def test_a_no_to_the_last_space_leaves_hunchback_finishable(open_table):
    table = open_table("hunchback")
    table.press("Ada")
    table.spin()
    table.press("c")
    for _ in range(3):
        answer(table, None)
    table.press("c", "ok")
    assert table.winner == "Ada"


def test_unseen_turns_never_leave_the_voice_sure_of_mufasa(open_table):
    table = open_table(rig=UNSENSED)
    table.press("Ada", "c", "Cy")
    assert "probably with Ada" in table.last_said


def test_a_press_that_fits_nothing_is_answered_softly(table):
    table.reach("battle", holder="Ada")
    said, instruction = len(table.said), table.instruction
    table.press("b")
    assert (table.shows[-1], table.instruction) == ("not-now", instruction)
    assert not any("?" in line for line in table.said[said:])


def test_undo_is_the_games_own_until_a_table_has_answered(open_table):
    table = open_table(rig="starter")
    table.press("Ada", "seat4", "Ada")
    table.wait(55)
    assert (table.question["fact"], table.question["no"]) == ("place", None)
    table.press("undo")
    assert table.moves == ["holder Ada"]


def test_a_question_that_gets_no_answer_is_soon_said_again(table):
    past_the_graveyard(table).reach("battle", holder="Ada")
    table.press("Ben")
    question = table.question
    table.wait(9)
    assert (table.question, sum("Did Ben knock Scar down?" in line for line in table.said)) == (question, 2)


def test_a_child_who_has_no_crown_to_show_is_asked_if_it_is_their_turn(open_table):
    table = open_table("hunchback", rig="starter")
    table.press("Ada", "Ada", "Cy")
    answer(table, "Ada")
    assert table.question["fact"] == "turn"
    answer(table, "Cy")
    assert (table.asks, table.actor) == ("spin", "Cy")


def test_a_pick_that_may_have_been_the_next_childs_spin_is_checked_and_its_shoe_given_back(open_table):
    table = open_table("hunchback", rig="starter", board="sample")
    table.press("Ada")
    while (table.asks, table.actor) != ("pick", "Ben"):
        table.press(table.actor if table.asks == "spin" else next(p for p in table.players if p != table.actor))
    before = table.tokens
    table.press("Cy")
    table.wait(12)
    answer(table, "Ben")
    answer(table, "Ben")
    assert table.crown == "Ben"
    assert (table.counted, table.tokens) == (True, before | {"Ada": before["Ada"] - 1, "Ben": before["Ben"] + 1})


def test_a_child_who_keeps_pressing_is_not_given_extra_turns_for_ever(open_table):
    table = past_the_graveyard(open_table(rig=UNSENSED))
    table.press("Ben", "Ben", "Ben")
    assert table.moves.count("extra Ben") == 1
    assert table.question


def test_after_a_scene_that_anybody_may_have_flipped_nobody_is_named_or_lit(open_table):
    table = open_table("hunchback", rig=UNSENSED)
    table.press("Ada")
    table.wait(12)
    table.press("a", "Ada")
    answer(table, "Ada")
    table.wait(12)
    table.press("a")
    del table.said[:]
    table.wait(20)
    assert not any("spins next" in line for line in table.said)
    assert (table.scenes, table.instruction, table.lit_seat) == (2, "Carry on round the table.", None)
