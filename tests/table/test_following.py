"""The follower at the table: it tells what is sure, asks what matters, and believes the cardboard."""

import re

import pytest

from companion.engine.cardboard import who_won
from companion.engine.following.follower import Follower
from companion.engine.setting import Setting
from companion.games import find_game
from tests.art.easel import reach
from tests.games.hunchback.rigs import BOARD, SENSED, UNSENSED
from tests.support import answer, hear_out, narrated, reply, set_up, turns
from tests.web.serving import AT_THE_JUNGLE


def past_the_graveyard(table):
    table.reach("graveyard", holder="Ada")
    table.play(*["skull hit"] * 3)
    return table


def wait_for_a_question(table, seconds=120):
    for _ in range(seconds // 2):
        if table.question:
            return table.question
        table.wait(2)
    return None


def go(table, *players):
    for player in players:
        table.wait(10)
        table.press(player)


@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_children_who_press_for_their_go_are_called_by_name_and_asked_nothing(open_table, game):
    table = open_table(game, rig=UNSENSED)
    table.press("Ada")
    for player in ("Ada", "Ben", "Cy"):
        go(table, player)
        assert (table.lit_seat, table.question) == (player, None)
        assert table.last_said.startswith((f"{player}'s go!", f"Off you go, {player}!"))
    assert "On your go, press your button" in " ".join(table.said)


def test_those_who_press_for_their_go_have_mufasa_followed_with_no_question(open_table):
    table = open_table(rig=UNSENSED)
    table.press("Ada")
    go(table, "Ada", "Ben", "Cy", "Ada", "Ben")
    table.wait(3)
    table.press("a")
    assert (table.mufasa["Ben"], table.question) == (1, None)


def test_three_presses_in_turn_do_not_clear_the_graveyard_unasked(table):
    table.reach("graveyard", holder="Ada")
    go(table, "Ada", "Ben", "Cy")
    assert "Are all the hyenas gone?" in table.last_said
    assert table.question == {
        "form": "yes-no",
        "fact": "place",
        "of": None,
        "values": ["to-jungle", "jungle", "to-pond", "pond", "to-battle", "battle", "over"],
        "yes": "ok",
        "no": "undo",
    }
    assert not any("That makes three" in line for line in table.said)
    answer(table, place="graveyard")
    assert (table.phase, table.question) == ("graveyard", None)


def test_a_timer_may_ask_but_makes_no_move_and_does_not_nag_an_empty_room(table):
    table.press("Ada")
    turns(table, 5)
    moves, said = table.moves, len(table.said)
    table.wait(3600)
    assert 1 <= sum("Tick for yes" in line for line in table.said[said:]) <= 4
    assert table.moves == moves


def test_typed_moves_raise_no_doubt(table):
    table.reach("jungle", holder="Ada")
    table.wait(20)
    assert not any("Tick for yes" in line for line in narrated(table))


def test_a_forgotten_hit_is_noticed_from_the_spins_which_then_count_on_the_path(table):
    past_the_graveyard(table).reach("jungle", holder="Ada")
    go(table, "Ben", "Cy")
    turns(table, 2)
    wait_for_a_question(table, 10)
    answer(table, place="to-pond")
    assert (table.phase, table.challenges_won) == ("path", 2)
    assert table.moves[-1] == "spin number" or table.moves[-2] == "spin number"


def test_shields_that_nobody_pressed_for_are_counted_before_the_battle(table):
    past_the_graveyard(table).reach("jungle", holder="Ada")
    table.wait(30)
    table.press("c")
    answer(table, place="to-pond")
    assert not any("shield for" in line or "wins a shield" in line for line in table.said[-2:])
    turns(table, 3)
    table.press("c")
    answer(table, place="pond")
    table.press("Ada")
    turns(table, 1)
    table.press("a")
    true = {"Ada": 2, "Ben": 1, "Cy": 4}
    wait_for_a_question(table, 12)
    while table.question["form"] != "count":
        reply(table, table.question, place="to-battle", last="Ada")
        wait_for_a_question(table, 12)
    table.press(table.question["tap"])
    table.wait(6)
    assert table.last_said == "Then press the tick."
    table.press("undo")
    for _ in range(3):
        wait_for_a_question(table, 12)
        answer(table, place="to-battle", shields=true, last="Ada")
    assert table.shields == true


def test_a_careful_familys_shields_are_not_counted(open_table):
    table = past_the_graveyard(open_table(board="sample"))
    table.reach("pond", holder="Ada")
    turns(table, 1, 4)
    table.turn_dial(4)
    assert (table.challenges_won, wait_for_a_question(table, 20)) == (3, None)


def test_a_stray_rock_is_taken_back_when_the_children_spin_on(table):
    turns(past_the_graveyard(table), 3)
    table.press("c")
    turns(table, 2)
    answer(table, place="to-jungle")
    assert (table.phase, table.challenges_won) == ("path", 1)


def test_a_pawn_that_was_miscounted_on_a_taught_board_is_believed(open_table):
    table = open_table(board="sample")
    table.press("Ada")
    turns(table, 2, 1)
    table.press("c")
    answer(table, place="graveyard")
    assert table.phase == "graveyard"


def test_a_picture_that_makes_no_sense_can_be_insisted_on(open_table):
    table = open_table("hunchback", rig=SENSED, board=BOARD)
    table.press("Ada")
    turns(table, 1, "red")
    table.wait(4)
    table.press("b")
    assert (table.inside, table.last_said) == (False, "Oh! If that really happened, press the tick.")
    table.press("ok")
    assert table.inside
    assert "Cathedral" in table.last_said


def test_news_that_nobody_would_confirm_is_called_a_guess(table):
    table.press("Ada")
    turns(table, 5)
    assert not any("Simba is at" in line for line in table.said)
    go(table, "Ben", "Cy", "Ada", "Ada")
    assert "I am only guessing. Simba is at the" in " ".join(table.said)
    assert sum("Tick for yes" in line for line in table.said) < 8


def test_the_tick_after_claiming_mufasa_wins_no_battle(table):
    table.reach("battle")
    table.press("Ben", "ok", "ok")
    assert (table.over, table.moves[-1]) == (False, "holder Ben")


def test_a_child_who_says_that_they_did_it_is_believed_however_unlikely(open_table):
    table = open_table("hunchback", ("Ada", "Ben", "Cy", "Di"), rig=UNSENSED)
    table.press("Ada", "Ada", "Ben", "a", "Cy", "Di", "ok", "Ada", "Ben", "c")
    answer(table, place="roof-end", last="Cy", crown="Ada")
    assert (table.asks, table.actor) == ("pick", "Cy")


def test_shields_that_nobody_will_count_are_not_told(open_table):
    table = past_the_graveyard(open_table(rig=UNSENSED))
    table.reach("jungle", holder="Ada")
    steps = {"to-pond": ["c"], "pond": ["c", "Ada"], "to-battle": ["a"], "battle": ["c", "Ada"], "over": ["Ben"]}
    for place, presses in steps.items():
        table.wait(14)
        while place == "over" and table.question:
            table.wait(1)
        for button in presses:
            table.press(button)
            while (question := table.question) and question["form"] != "count":
                reply(table, question, place=place, last="Ada", winner="Ben" if place == "over" else None)
    assert table.winner == "Ben"
    assert not re.search(r"has \d shots|with (\d|your) shield", " ".join(table.said))


def test_a_late_no_is_no_undo(table):
    table.reach("battle", holder="Ada")
    moves = table.moves
    go(table, "Ben")
    table.wait(14)
    table.press("undo")
    assert table.moves == moves


def test_a_question_that_gets_no_answer_is_soon_said_again(table):
    table.reach("battle", holder="Ada")
    go(table, "Ben")
    question = table.question
    table.wait(9)
    assert (table.question, sum("Did Ben knock Scar down?" in line for line in table.said)) == (question, 2)


@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_a_win_is_taken_back_only_if_the_winner_agrees(open_table, game):
    table = open_table(game)
    table.reach("over")
    cheered = table.winner
    other = next(player for player in table.players if player != cheered)
    table.press(other, "ok", "ok", other, "ok")
    assert (table.winner, table.question["yes"]) == (cheered, f"seat{table.players.index(cheered) + 1}")
    table.press("undo")
    assert (table.winner, table.question) == (cheered, None)
    table.press(other, "ok", cheered)
    assert table.winner == other


@pytest.fixture
def on_the_roof(open_table):
    table = open_table("hunchback")
    table.play("crown Ada", "fix scenes 6")
    return table


def test_children_who_play_on_after_a_cheer_get_their_game_back(on_the_roof):
    table = on_the_roof
    turns(table, 1)
    table.press("c")
    answer(table, place="over", crown="Ada")
    assert table.over
    turns(table, 2)
    answer(table, winner=None, place="roof", crown="Ada")
    assert not table.over


def test_a_forgotten_crown_is_asked_about_before_the_ending(on_the_roof):
    table = on_the_roof
    turns(table, 4)
    table.press("c")
    answer(table, place="roof-end", crown="Cy", last="Ada")
    assert (table.over, table.crown, table.asks, table.actor) == (False, "Cy", "pick", "Ada")


def test_one_stray_flag_does_not_end_hunchback_and_a_no_leaves_it_finishable(open_table):
    table = open_table("hunchback")
    table.press("Ada")
    turns(table, 1)
    table.press("c")
    answer(table, place="street", crown="Ada")
    assert table.asks == "landed"
    turns(table, 3)
    table.press("c")
    answer(table, place="over", crown="Ada", last="Ada")
    assert table.winner == "Ada"


def test_the_crown_is_looked_at_when_turns_go_by_unseen(open_table):
    table = open_table("hunchback", rig=UNSENSED)
    table.press("Ada")
    table.wait(10)
    table.press("c", "undo")
    while table.scenes < 6 and not wait_for_a_question(table, 30):
        table.press("a")
    assert table.question["fact"] == "crown"
    answer(table, crown="Cy", place="street")
    assert table.crown == "Cy"


def test_two_players_are_told_whom_to_pick_from_and_to_show_nothing(open_table):
    table = open_table("hunchback", ("Ada", "Ben"), rig=SENSED, board=BOARD)
    table.press("Ada")
    turns(table, 1, "red")
    turns(table, 1, "green")
    said = hear_out(table)
    assert "Ben, pick one of Ada's tokens" in said
    assert "If it was yours" not in said
    assert "Show me" not in said


def test_turning_the_dial_to_its_frog_is_no_sign_of_the_pond(table):
    set_up(table)
    table.turn_dial(5, to_index=True)
    table.press("Ada")
    assert (table.question, table.lit_seat) == (None, "Ada")
    turns(table, 1)
    assert (wait_for_a_question(table, 10), table.moves) == (None, ["holder Ada", "spin number"])


def test_a_press_that_fits_nothing_is_answered_softly(table):
    table.reach("battle", holder="Ada")
    said, instruction = len(table.said), table.instruction
    table.press("b")
    assert (table.shows[-1], table.instruction) == ("not-now", instruction)
    assert not any("?" in line for line in table.said[said:])


def test_a_child_who_keeps_pressing_for_a_spin_is_asked_if_it_is_their_turn(open_table):
    table = open_table(rig="starter", board="sample")
    table.press("Ada")
    go(table, "Ada")
    answer(table, place="to-graveyard")
    wrong = next(player for player in ("Cy", "Ben") if player not in table.instruction)
    spun = len(table.spun)
    for _ in range(4):
        if len(table.spun) == spun:
            table.wait(3)
            table.press(wrong)
            answer(table, turn=wrong, place="to-graveyard")
    assert len(table.spun) == spun + 1


def test_a_child_who_keeps_pressing_is_not_given_extra_turns_for_ever(open_table):
    table = past_the_graveyard(open_table(rig=UNSENSED))
    go(table, "Ada", "Ada", "Ada")
    assert table.moves.count("extra Ada") == 1


def test_after_a_scene_that_anybody_may_have_flipped_nobody_is_named_or_lit(open_table):
    table = open_table("hunchback", rig=UNSENSED)
    table.press("Ada")
    table.wait(30)
    answer(table, crown="Ada")
    del table.said[:]
    table.press("a")
    table.wait(8)
    assert not any(f"{name} spins" in line or f"{name} takes" in line for name in table.players for line in table.said)
    assert (table.scenes, table.lit_seat) == (1, None)


@pytest.mark.parametrize("seat", range(4))
def test_a_win_can_be_believed_though_two_challenges_went_unreported(seat):
    head = reach("game lion-king\nplayers Ada, Ben, Cy, Dot", None, *AT_THE_JUNGLE.splitlines()[2:])
    follower = Follower(find_game("lion-king").cardboard, Setting(), head)
    follower.answer(who_won(head.players, seat, follower.graph.winner), True)
    assert follower.odds(lambda node: node.winner)[seat] > 0.01
