"""Hunchback with no board file: only what matters to the result is reported."""

from functools import partial

import pytest

from tests.games.hunchback.rigs import BOARD, NO_SPINNER, REEDS, SENSED, STARTER, UNSENSED, WHEEL
from tests.support import answer, hear_out, set_up, turns


def test_the_set_up_is_narrated_and_the_crown_starts(open_table):
    table = open_table("hunchback", ("Ada", "Ben"), rig=SENSED)
    assert "the Crown and 3 Shoes, face down. Take 2 each" in set_up(table)
    table.spin()
    table.press("a", "c")
    assert table.moves == []
    table.press("Ben")
    assert (table.crown, table.lit_seat) == ("Ben", "Ben")


def test_an_ordinary_turn_needs_no_report(begin):
    table = begin()
    table.wait(45)
    table.spin()
    table.wait(6)
    assert table.lit_seat == "Ben"
    assert table.moves[1:] == ["spin colour"]
    table.spin()
    assert table.actor == "Ben"
    assert "landed plain  # assumed" in table.record


def test_ben_claims_the_crown_with_his_button_and_the_tick(begin):
    table = begin()
    table.spin()
    table.spin()
    table.press("Ben")
    assert (table.question["fact"], table.question["values"]) == ("crown", ["Ben"])
    assert "Ben has the Crown" not in " ".join(table.said)
    table.press("ok")
    assert (table.crown, table.lit_seat) == ("Ben", "Cy")
    assert table.moves[-2:] == ["landed star", "pick Ada crown"]
    table.press("undo")
    assert (table.crown, table.asks) == ("Ada", "landed")


def test_a_stray_press_is_forgotten_once_its_question_has_closed(begin):
    table = begin()
    table.press("Cy")
    table.wait(35)
    table.press("ok")
    assert table.moves == ["crown Ada"]


def test_a_claim_fills_in_the_turns_that_nobody_saw(begin):
    table = begin(UNSENSED)
    table.wait(30)
    table.press("Cy", "ok")
    assert (table.crown, table.actor) == ("Cy", "Ada")


def test_cheering_twice_does_not_take_the_next_turn(begin):
    table = begin()
    turns(table, 2)
    table.press("Ben", "ok", "Ben", "ok")
    assert (table.crown, table.actor) == ("Ben", "Cy")


def test_the_holders_button_and_the_tick_put_the_turn_right(begin):
    table = begin()
    table.spin()
    table.press("Ada", "ok")
    assert (table.asks, table.actor) == ("spin", "Ada")


@pytest.mark.parametrize("presses", ["a Ben ok b", "b a Ben ok", "Ben ok b a", "b Ben ok a"])
def test_one_turns_news_may_come_in_any_order(begin, presses):
    table = begin()
    table.play("fix scenes 4")
    turns(table, 2)
    table.press(*presses.split())
    assert (table.scenes, table.crown, table.inside, table.actor) == (5, "Ben", True, "Ben")


def test_pictures_that_can_mean_nothing_more_go_dark(begin):
    table = begin()
    table.play("fix scenes 6")
    table.spin()
    table.press("a", "b", "b")
    table.wait(3)
    assert (table.scenes, table.moves.count("cathedral yes")) == (6, 1)
    assert table.lit_buttons == ["seat1", "c", "undo"]


def test_no_token_counts_are_shown(begin):
    table = begin()
    table.spin()
    table.press("a")
    scene = table._bench.station.display
    assert not table.counted
    assert scene.scores == (1, 0, 0)
    assert [[note.key for note in notes] for notes in scene.details().seat_notes] == [["note.crown"], [], []]


def test_the_holder_needs_the_tick_to_win_and_then_tumbles_frollo(begin):
    table = begin()
    table.spin()
    table.press("c")
    assert not table.over
    answer(table, place="over", crown="Ada")
    assert (table.winner, table.shows[-1]) == ("Ada", "victory")
    assert "Frollo" in table.last_said
    assert "Ben and Cy" in hear_out(table)


@pytest.mark.parametrize(("presses", "winner"), [("Ben ok", "Ben"), ("ok", "Ada"), ("Ada ok", "Ada"), ("Cy ok", "Cy")])
def test_the_last_pick_is_never_assumed(begin, presses, winner):
    table = begin()
    table.play("fix scenes 6")
    turns(table, 2)
    table.press("c")
    for fidget in (table.spin, *(partial(table.press, picture) for picture in "abc"), lambda: None):
        answer(table, place="roof-end", crown="Ada", last="Ben")
        fidget()
    table.wait(120)
    assert (table.asks, table.actor) == ("pick", "Ben")
    table.press(*presses.split())
    answer(table, place="over", crown=winner)
    assert table.winner == winner


def test_the_second_last_pick_is_asked_for_too(begin):
    table = begin(rules={"finish-picks": "2"})
    table.spin()
    table.spin()
    table.press("c")
    answer(table, place="roof-end", crown="Ada")
    table.press("ok")
    assert "one last pick" in table.instruction
    table.press("Ben", "ok")
    assert table.winner == "Ben"


def test_a_crown_that_is_claimed_before_the_last_space_is_reported_still_wins(begin):
    table = begin()
    table.spin()
    table.spin()
    table.press("Ben", "ok", "c", "ok")
    answer(table, place="over", crown="Ben")
    assert (table.winner, table.moves[-2:]) == ("Ben", ["landed finish", "pick Ada crown"])


@pytest.mark.parametrize("picture", ["a", "b"])
def test_with_an_unsensed_spinner_a_picture_names_nobody(begin, picture):
    table = begin("usb")
    table.play("fix scenes 4")
    table.wait(25)
    table.press(picture)
    assert (table.scenes, table.inside) == (4 + (picture == "a"), picture == "b")
    assert not any(name in table.last_said for name in table.players)


def test_the_buttons_answer_for_a_spinner_whose_magnet_has_fallen_off(begin):
    table = begin()
    table.set_magnet(False)
    table.press("a", "Ben", "Ben", "ok")
    assert (table.scenes, table.crown, table.actor) == (1, "Ben", "Cy")


def test_a_taught_spinner_names_the_colour_or_the_line(begin):
    table = begin(board=WHEEL)
    table.spin("line")
    assert (table.asks, table.actor) == ("spin", "Ada")
    table.spin("green")
    assert "green" in table.last_said


def test_a_table_with_no_spinner_is_spun_numbers_and_no_made_up_colours(open_table):
    table = open_table("hunchback", rig=NO_SPINNER)
    assert "a number of spaces" in set_up(table)
    table.press("Ada")
    for player in ("Ada", "Ben", "Cy") * 8:
        table.wait(6)
        answer(table, crown="Ada", place="street")
        table.press(player)
    assert set(table.spun) == set("12345")


def test_a_spinner_that_is_in_the_box_is_never_played_with_numbers(begin):
    table = begin(STARTER)
    table.press("Ada")
    assert (table.spun, table.lit_seat) == ([], "Ada")


def test_a_lost_spinner_is_played_and_neither_undo_nor_a_power_cut_spins_it_again(begin, companion):
    companion("box", "hunchback", "--lost", "spinner")
    table = begin(SENSED, WHEEL)
    for player in ("Ada", "Ben", "Cy") * 2:
        table.wait(8)
        answer(table, crown="Ada", place="street")
        table.press(player)
        spun = table.moves
        assert spun[-1] in ("spin red", "spin green", "spin blue")
        assert "spin" in table.shows[-2:]
        table.press("undo")
        table.restart()
        table.press(player)
        assert table.moves == spun


def test_a_screen_can_ask_the_stand_in_to_spin(begin):
    table = begin(STARTER, WHEEL)._table
    assert list(table.stand_ins()) == ["spin"]
    table.stand_in("spin", "web")
    assert table.match.head.source == "stand-in"
    sensed = begin(SENSED)._table
    sensed.stand_in("spin", "web")
    assert sensed.match.head.move.verb == "crown"


def test_an_absent_childs_turns_are_passed_until_they_press(begin):
    table = begin(STARTER, WHEEL)
    table.play("away Ben")
    table.press("Ada", "Cy")
    assert table.actor == "Cy"
    table.press("Ben", "ok", "Ada", "Ben")
    assert (table.away, table.actor, table.crown) == ([], "Ben", "Ada")


@pytest.fixture
def with_reeds(open_table):
    table = open_table("hunchback", rig=SENSED + REEDS)
    set_up(table)
    assert "still up" in table.instruction
    for reed in ("door", *(f"scene{number}" for number in range(1, 7))):
        table.close_reed(reed)
    assert "still up" not in table.instruction
    table.press("Ada")
    table.spin()
    return table


def test_a_scenes_reed_counts_it_once_however_it_flaps(with_reeds):
    for _ in range(2):
        with_reeds.open_reed("scene1")
        with_reeds.close_reed("scene1")
    assert with_reeds.moves[-2:] == ["spin colour", "flip"]


def test_a_later_scenes_reed_catches_up_with_those_that_were_missed(with_reeds):
    with_reeds.open_reed("scene4")
    assert with_reeds.scenes == 4


def test_a_child_who_presses_for_a_scene_that_a_reed_has_seen_does_not_flip_another(with_reeds):
    with_reeds.open_reed("scene1")
    with_reeds.press("a")
    assert with_reeds.scenes == 1


def test_the_door_and_the_last_space_have_reeds_and_can_be_undone(with_reeds):
    with_reeds.open_reed("door")
    assert (with_reeds.inside, with_reeds.actor) == (True, "Ada")
    with_reeds.press("undo")
    assert not with_reeds.inside
    with_reeds.spin()
    with_reeds.close_reed("finish")
    assert (with_reeds.asks, with_reeds.actor) == ("pick", "Ben")


def test_a_pick_is_declined_by_playing_on(begin):
    table = begin(STARTER, BOARD)
    table.play("spin green")
    table.wait(12)
    table.press("Ben")
    table.press("Ben")
    assert table.actor != "Ada"
    assert table.crown == "Ada"


def test_a_landing_that_undo_reopens_says_how_to_answer(begin):
    table = begin(STARTER, BOARD)
    table.play("spin green")
    table.press("undo")
    assert "Do what the space shows" in hear_out(table)


def test_a_child_who_missed_the_spin_hears_it_again_from_the_tick(begin):
    table = begin(NO_SPINNER)
    table.press("Ada")
    count = table.moves[-1].removeprefix("spin ")
    table.press("ok")
    assert {count, {"1": "one"}.get(count)} & set(table.instruction.lower().split())
    table.play("landed plain", "spin red")
    assert "the next red" in table.instruction


def test_a_revised_turn_does_not_repeat_news_that_the_table_has_heard(open_table):
    table = open_table("hunchback")
    table.press("Ada")
    table.spin()
    table.spin()
    table.press("Ben", "ok", "a")
    assert (table.crown, table.scenes) == ("Ben", 1)
    assert "The Crown goes" not in table.last_said
