"""From switching on to a game, by the buttons alone."""

import random
import re

import pytest

from companion.base import folders
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.setting import Spinning
from companion.games import find_game, game_names
from companion.station.board_lesson import Lesson
from companion.station.lobby.power import SWITCH_OFF_SECONDS
from companion.store.box import missing_pieces, save_missing_pieces
from companion.store.settings import load_settings, settings_path
from hw.events import BUTTONS
from tests.appliance.box import Box
from tests.gesture import hold_together


@pytest.mark.parametrize("name", game_names())
def test_two_children_choose_a_game_and_take_seats(box, name):
    assert box.said[0].startswith("Hello! Shall we play")
    box.start(open_phrasebook(name).say(phrase("title")), "Blue", "Red")
    assert (box.match.game.name, box.match.head.players) == (name, ("Red", "Blue"))


def test_a_taken_seat_is_bright_and_a_free_one_glows(box):
    box.choose("play The Lion King")
    box.press("Green", "Green")
    box.wait(2)
    red, blue, green, yellow = map(max, box.bench.backend.pixels[:4])
    assert 0 < max(red, blue, yellow) < green / 4


def test_the_lights_dim_in_an_idle_lobby_and_a_press_wakes_them(box):
    awake = max(map(max, box.bench.backend.pixels))
    box.wait(3600)
    assert max(map(max, box.bench.backend.pixels)) < awake / 2
    box.press("b")
    box.wait(1)
    assert max(map(max, box.bench.backend.pixels)) == awake


def test_undo_frees_a_seat(box):
    box.choose("play The Lion King")
    box.press("Red", "Blue", "undo", "undo", "ok")
    assert "We need one player" in box.said[-1]
    box.press("undo")
    assert "Shall we play" in box.instruction
    assert box.journal.last_id() is None


def test_one_child_plays_with_zazu_and_does_again(box):
    box.choose("play The Lion King")
    box.press("Blue")
    assert "press the tick, to play with Zazu" in box.instruction
    box.press("ok", "ok", "ok", "Red")
    assert (box.match.head.players, box.match.head.text) == (("Blue", "Zazu"), "holder Zazu")
    assert "press red" in box.instruction
    box.finish()
    box.press("ok", "ok")
    assert (box.match.opening.id, box.match.head.header.children) == (2, ("Blue",))


def test_children_keep_their_colours_through_a_power_cut_and_on_playing_again(box):
    box.start("The Lion King", "Yellow", "Blue")
    box.power_cut()
    box.press("Yellow")
    assert box.match.record().endswith("players Blue, Yellow\nholder Yellow\n")
    box.finish()
    box.press("ok", "ok", "Red", "Blue")
    assert (box.match.opening.id, box.match.head.text) == (2, "holder Blue")


def test_the_first_game_takes_six_presses_and_the_next_day_two(box):
    box.press("ok", "Red", "Blue", "ok", "ok", "ok")
    box.finish()
    box.power_cut()
    box.press("ok", "ok")
    assert box.match.opening.id == 2


def test_four_quick_ticks_after_taking_seats_do_one_thing(box):
    box.press("ok", "Red", "Blue", "ok")
    asked = box.instruction
    box.press("ok", "ok", "ok", pause=0.12)
    assert (box.instruction, box.journal.last_id(), settings_path().exists()) == (asked, None, False)
    assert "own spinner" in asked


@pytest.mark.parametrize(("presses", "spinning"), [([], Spinning.UNSENSED), (["Red"], Spinning.STAND_IN)])
def test_the_family_is_asked_once_who_spins(box, presses, spinning):
    box.choose("play The Lion King")
    box.press("Red", "Blue", "ok", *presses, "ok", "ok")
    box.leave()
    box.power_cut()
    del box.said[:]
    box.start("The Lion King", "Red", "Blue")
    assert box.station.activity.senses.setting.spinning is spinning
    assert not any("own spinner, from" in words for words in box.said)


@pytest.mark.parametrize(
    ("rig", "lost", "spinning"), [("reference", [], Spinning.SENSED), ("starter", ["spinner"], Spinning.STAND_IN)]
)
def test_a_spinner_that_is_sensed_or_lost_needs_no_question(switch, rig, lost, spinning):
    save_missing_pieces(find_game("lion-king"), lost)
    box = Box(rig)
    box.start("The Lion King", "Red", "Blue")
    assert (box.station.activity.senses.setting.spinning, load_settings().spinner) == (spinning, "unset")
    box.unplug()


def test_hunchback_is_not_turned_into_numbers_while_its_spinner_is_in_the_box(box):
    box.choose("Hunchback")
    box.press("Red", "Blue", "ok", "Red", "ok", "ok")
    assert any("spin it yourselves" in words for words in box.said)
    assert box.station.activity.senses.setting.spinning is Spinning.UNSENSED


def test_it_says_which_cards_to_put_out_and_where_and_undo_goes_back_to_the_seats(box):
    box.choose("play The Lion King")
    box.press("Red", "Green", "ok", "ok")
    assert "Mufasa, Nala and Big rock" in box.said[-1]
    box.press("b")
    assert box.said[-1].endswith("Nala.")
    box.press("undo", "Blue", "ok", "ok")
    assert box.match.head.players == ("Red", "Blue", "Green")


@pytest.mark.parametrize("language", ["en", "es"])
def test_nothing_that_children_meet_names_a_letter(box, language):
    settings_path().write_text(f"language = '{language}'")
    box.power_cut()
    for steps in range(len(game_names()) + 3):
        box.station.home.come_back()
        box.press(*["Red"] * steps, "ok")
        box.wait(16)
    box.station.home.come_back()
    box.press("ok", "Red", "Blue", "ok", "ok", "ok")
    box.press("ok", seconds=1.2)
    book = box.station.book
    heard = " ".join([*box.said, book.say(phrase("box.buttons"))])
    assert book.say(phrase("menu.title")) in heard
    assert not re.search(r"\b[BC]\b|\bA (and|y|is)\b", heard)


def test_a_quiet_lobby_asks_twice_more_and_then_keeps_its_peace(box):
    box.wait(600)
    assert sum("Shall we play" in words for words in box.said) == 3


def test_after_a_power_cut_it_is_at_the_same_prompt(box):
    box.start("The Lion King", "Red", "Blue")
    box.press("Blue", "Blue")
    before = box.match.head.facts()
    box.power_cut()
    assert box.match.head.facts() == before
    assert box.said[-1].startswith("Welcome back to The Lion King.")


def test_a_game_that_was_left_waits_in_the_lobby(box):
    box.start("The Lion King", "Red", "Blue")
    box.press("Blue")
    box.leave()
    box.power_cut()
    assert box.instruction.endswith("carry on with The Lion King, for Red and Blue?")
    box.press("ok", "ok")
    assert box.match.head.facts()["actor"] == "Blue"


def test_the_power_cut_goes_back_to_the_game_on_the_table_and_not_the_newest(box):
    box.start("The Lion King", "Red", "Blue")
    box.leave()
    box.start(open_phrasebook("hunchback").say(phrase("title")), "Red", "Blue")
    box.leave()
    box.choose("carry on with The Lion King")
    box.agree_until_play()
    box.power_cut()
    assert box.match.game.name == "lion-king"


def test_the_game_that_was_played_last_is_offered_first(box):
    box.start("The Lion King", "Red", "Blue")
    box.leave()
    box.start(open_phrasebook("hunchback").say(phrase("title")), "Red", "Blue")
    box.leave()
    box.choose("carry on with The Lion King")
    box.press("ok", "Blue")
    box.leave()
    box.power_cut()
    assert "carry on with The Lion King" in box.instruction


@pytest.mark.parametrize("bookmark", [None, b"\0\0\0", b"version = 9", b"at_table = 77\nnewest = 2"])
def test_a_game_started_by_hand_is_resumed_whatever_the_bookmark_says(box, companion, bookmark):
    box.start("The Lion King", "Red", "Blue")
    box.leave()
    box.unplug()
    companion("play", "lion-king", "--players", "Ada,Ben", "--json")
    if bookmark:
        (folders.data_dir() / "bookmark.toml").write_bytes(bookmark)
    box.plug_in()
    assert box.match.head.players == ("Ada", "Ben")


def test_playing_again_keeps_the_names_and_house_rules(box, companion):
    box.unplug()
    companion("play", "lion-king", "--players", "Ada,Ben", "--rule", "shields=spent", "--json")
    box.plug_in()
    box.finish()
    box.wait(60)
    assert box.said[-1] == "Press the tick to play again, or to choose another game."
    box.press("ok")
    assert box.instruction.endswith("play The Lion King again, with Ada and Ben?")
    box.agree_until_play()
    assert (box.match.opening.id, box.match.head.depth) == (2, 0)
    assert box.match.record() == "game lion-king\nplayers Ada, Ben\nrule shields spent\n"


def test_a_mashed_tick_after_the_ending_loses_nothing(box):
    box.start("The Lion King", "Red", "Blue")
    box.finish()
    box.press("ok")
    box.press("ok", "ok", "ok", pause=0.3)
    assert box.journal.last_id() == 1
    box.choose("not really over")
    box.press("undo")
    assert not box.match.head.is_over


def test_undo_is_no_as_it_is_in_a_game(box):
    box.start("The Lion King", "Red", "Blue")
    box.finish()
    box.press("ok", "undo")
    assert box.said[-1] == "Shall we play The Hunchback of Notre-Dame?"


def test_children_who_find_yesterdays_game_are_told_the_way_out(box):
    box.start("The Lion King", "Red", "Blue")
    box.power_cut()
    box.wait(20)
    assert box.said[-1].endswith("hold the tick down, press the middle picture, and then the tick.")
    box.press("ok", seconds=1.5)
    box.press("b", "ok")
    assert "Shall we" in box.instruction


def test_the_morning_after_a_finished_game_it_starts_in_the_lobby(box):
    box.start("The Lion King", "Red", "Blue")
    box.finish()
    box.power_cut()
    assert "play The Lion King again" in box.instruction


def test_each_step_of_the_volume_is_heard_and_it_is_remembered(box):
    box.choose("volume")
    box.press("b", pause=0.2)
    assert (box.volume, box.said[-1]) == (8, "Volume 8.")
    box.press(*"a" * 12, pause=0.2)
    box.press("ok")
    box.power_cut()
    assert box.volume == 1


def test_switching_off_waits_for_the_goodbye(box, switch):
    box.press("a", "ok")
    box.press("ok", pause=0.3)
    assert "Are you sure?" in box.instruction
    box.is_speaking = True
    box.press("ok")
    box.wait(3)
    assert ("count to ten" in box.said[-1], switch.exists()) == (True, False)
    box.is_speaking = False
    box.wait(1)
    assert switch.exists()


def test_undo_says_no_to_switching_off(box, switch):
    box.choose("switch off")
    box.press("undo")
    assert "Shall we play" in box.instruction
    assert not switch.exists()


def test_if_nothing_switches_it_off_it_says_so_and_plays_on(box, switch):
    box.choose("switch off")
    box.press("ok")
    box.wait(SWITCH_OFF_SECONDS + 1)
    assert box.said[-2] == "I could not switch myself off."
    assert ("companion-off.path" in box.warnings[-1], switch.exists()) == (True, False)


def test_a_grown_up_teaches_the_spinner_and_checks_the_box(box):
    box.be_a_grown_up()
    box.choose("Teach me your copy of The Lion King")
    assert isinstance(box.station.activity, Lesson)
    box.press("undo")
    box.be_a_grown_up()
    box.choose("Check the box of The Lion King")
    pieces = find_game("lion-king").controls.pieces
    box.press("c", *["ok"] * (len(pieces) - 1))
    assert missing_pieces(find_game("lion-king")) == {pieces[0].name}
    assert "Shall we play" in box.instruction


def test_a_grown_up_asks_what_is_wrong(box):
    box.bench.backend.spi.is_connected = False
    box.be_a_grown_up()
    box.choose("Is everything working?")
    assert box.said[-1] == "Something is wrong with the lights."


def test_faults_are_said_in_the_familys_words_and_each_kind_once(box):
    for part in ("buttons.seat2", "reeds.reed1.pin", "dial.a", "box-file", "names-file", "gizmo"):
        box.station.health(part, "it has failed")
    assert "Something is wrong with the blue button. We can still play." in box.said
    box.be_a_grown_up()
    box.choose("Is everything working?")
    parts = "the blue button, a magnet sensor, the dial, one of my files and one of my parts"
    assert box.said[-1] == f"Something is wrong with {parts}."
    box.press("a", seconds=16)
    assert any("the first picture is stuck down" in words for words in box.said)


def test_a_faulty_board_file_does_not_stop_the_game(box):
    (folders.config_dir() / "boards").mkdir()
    (folders.config_dir() / "boards/lion-king.toml").write_text("[pond]\ntabs = 0")
    box.start("The Lion King", "Red", "Blue")
    assert any(words.startswith("I cannot read your board file") for words in box.said)
    assert "pond.tabs" in box.warnings[0]
    assert box.match.head.prompt.asks == "holder"


def test_a_saved_game_that_cannot_be_opened_leaves_the_lobby_working(box):
    box.start("The Lion King", "Red", "Blue")
    (folders.config_dir() / "box.toml").write_text("lion-king = 3")
    box.power_cut()
    assert box.said[-1].startswith("I could not open that.")
    assert "box.toml" in box.warnings[0]
    (folders.config_dir() / "box.toml").unlink()
    box.choose("carry on")
    box.agree_until_play()
    assert box.match.opening.id == 1


@pytest.mark.parametrize("buttons", [("a",), ("a", "b"), ("a", "b", "c"), ("a", "c", "seat1"), ("ok", "undo")])
def test_only_the_gesture_opens_the_grown_ups_list(box, buttons):
    box.choose("a grown-up")
    hold_together(box.bench, buttons)
    assert not any("Teach me" in words for words in box.said)


def test_the_grown_ups_list_closes_by_itself(box):
    box.be_a_grown_up()
    assert "Teach me" in box.instruction
    box.wait(31)
    assert "Shall we play" in box.instruction


def test_a_grown_up_sets_the_loudest_and_nobody_gets_past_it(box):
    box.be_a_grown_up()
    box.choose("Set the loudest")
    box.press(*["Red"] * 6, pause=0.25)
    assert box.volume == 4
    box.press("ok")
    box.choose("volume")
    box.press(*["Blue"] * 9, pause=0.25)
    assert box.volume == 4
    box.press("ok")
    settings_path().write_text(settings_path().read_text().replace("volume = 4", "volume = 10"))
    box.power_cut()
    assert (box.volume, load_settings().loudest) == (4, 4)


def test_a_volume_that_is_tried_and_not_chosen_is_forgotten(box):
    box.choose("volume")
    box.press("Red", "Red", "undo")
    assert (box.volume, settings_path().exists()) == (7, False)


@pytest.mark.parametrize("seed", range(3))
def test_a_toddler_cannot_break_it_or_change_what_lasts(box, seed):
    chance = random.Random(seed)
    for _ in range(300):
        button = chance.choice((*BUTTONS, "ok", "ok", "b"))
        box.press(button, pause=chance.choice((0.1, 2, 2, 35)), seconds=chance.choice((0.05, 0.05, 0.05, 1.3)))
        if chance.random() < 0.02:
            box.power_cut()
        assert box.instruction
    assert {path.name for path in folders.config_dir().iterdir()} <= {"settings.toml"}
    settings = load_settings()
    assert settings == type(settings)(volume=settings.volume, spinner=settings.spinner)
