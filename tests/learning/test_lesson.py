"""Teaching by buttons, and through the interface that a page uses."""

import json
import random
import tomllib
from dataclasses import replace

import pytest

from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.engine.board_questions import Part, Question, ask_number, typed_text
from companion.engine.moves import Refusal
from companion.engine.setting import Way
from companion.games import find_game, game_names
from companion.station.board_lesson import teachable_parts
from companion.station.table.table import Table
from companion.store.boards import find_board, saved_board_path
from companion.store.drafts import save_draft
from tests.learning.stories import LION_KING, SPINNER, save

THE_SPINNER, THE_DIAL, THE_PATH = ([part] for part in LION_KING.teacher)


def saved():
    return tomllib.loads(saved_board_path(LION_KING).read_text())


def answer(lesson, words):
    for word in words.split():
        lesson.answer(word)


def test_the_whole_board_is_taught_with_the_buttons_alone(open_home):
    home = open_home("starter")
    home.teach()
    home.press("ok")
    home.press("seat1", "seat3", "a", "a", "a", "ok", "c")
    home.press("b", "a", "b", "c")
    home.press("a", "b", "c", "c", "b", "c", "a", "a", "c")
    home.agree()
    assert saved() == {
        "version": 1,
        "game": "lion-king",
        "spinner": {"wedges": ["1", "3", "mufasa"]},
        "pond": {"tabs": 4, "mufasa": [2]},
        "path": {"graveyard": ["blank", "nala"], "pond": ["nala"], "battle": ["blank", "blank"]},
    }
    assert home.closing == [phrase("teach.saved")]


def test_a_sensed_spinner_is_taught_by_pointing_at_each_line(home):
    home.teach(parts=THE_SPINNER)
    for degrees, button in ((300, "seat1"), (20, "seat2"), (22, "seat3")):
        home.spin(degrees)
        home.press(button)
    assert "Move the arrow on" in home.instruction
    home.spin(200)
    home.press("seat3", "c")
    home.agree()
    assert saved()["spinner"] == {"wedges": ["1", "2", "3"], "lines": pytest.approx([300, 20, 200], abs=1)}


def test_an_arrow_that_stays_on_the_first_line_means_equal_wedges(home):
    home.teach(parts=THE_SPINNER)
    home.spin(100)
    home.press("seat1", "seat2")
    assert "all one size" in home.instruction
    home.press("seat3", "c")
    home.agree()
    assert saved()["spinner"]["lines"] == pytest.approx([100, 220, 340], abs=1)


def test_teaching_one_part_keeps_the_rest_and_the_owners_comments(home):
    path = save(f'# From the attic\n{SPINNER}[path]\ngraveyard = ["nala"]\njungle = ["blank"]  # torn\n')
    answer(home.teach(), "path blank blank done skip skip skip save")
    assert saved()["path"] == {"graveyard": ["blank", "blank"], "jungle": ["blank"]}
    assert path.read_text().count("#") == 2
    assert len(saved()["spinner"]["wedges"]) == 6


def test_teaching_the_spinner_again_drops_its_old_angles(home):
    save('[spinner]\nwedges = ["1", "2"]\nlines = [10, 100]')
    answer(home.teach(parts=THE_SPINNER, way=Way.PADS), "3 4 5 done save")
    assert saved()["spinner"] == {"wedges": ["3", "4", "5"]}


def test_undo_goes_back_across_parts_and_then_out(home):
    lesson = home.teach(way=Way.PADS)
    answer(lesson, "everything 2 done")
    assert lesson.asked()["part"] == "dial"
    home.press("undo")
    assert lesson.asked()["so_far"] == [{"label": "2", "picture": None}]
    home.press("undo", "undo", "undo", "undo")
    assert home.closing == [phrase("teach.nothing")]


def test_a_lesson_that_is_abandoned_leaves_the_board_as_it_was(home):
    path = save(SPINNER)
    lesson = home.teach(way=Way.PADS)
    answer(lesson, "everything 5 5 done mufasa done nala")
    lesson.abandon()
    assert (path.read_text(), lesson.is_saved) == (SPINNER, False)
    with pytest.raises(Refusal):
        lesson.answer("nala")


def test_a_faulty_saved_board_is_refused_before_any_question(home):
    save("[pond]\ntabs = 1")
    with pytest.raises(BadInput, match=r"pond\.tabs"):
        home.teach()


def test_a_spinner_that_could_not_be_played_is_not_saved_and_can_be_finished(home):
    lesson = home.teach(way=Way.PADS)
    answer(lesson, "everything mufasa done")
    assert "no wedge is a number" in home.warnings[0]
    answer(lesson, "2 done skip skip skip skip skip save")
    assert saved()["spinner"]["wedges"] == ["mufasa", "2"]


def test_the_answers_outlast_a_folder_that_cannot_be_written(home):
    lesson = home.teach(parts=THE_DIAL)
    in_the_way = saved_board_path(LION_KING).parent
    in_the_way.write_text("not a folder")
    answer(lesson, "other mufasa done save")
    assert "could not save" in home.said[-1]
    in_the_way.unlink()
    lesson.answer("save")
    assert saved()["pond"] == {"tabs": 3, "mufasa": [2]}


def test_a_page_is_shown_the_question_with_its_pictures(home):
    lesson = home.teach(parts=THE_PATH)
    step = lesson.step
    lesson.answer(" NALA ")
    view = json.loads(json.dumps(lesson.asked()))
    assert (view["ask"], view["step"], view["can_undo"], view["typed"]) == ("Nala. Space 2?", step + 1, True, None)
    assert view["so_far"] == [{"label": "Nala", "picture": "nala"}]
    assert view["options"][-1] == {"value": "done", "label": "The Graveyard", "picture": "graveyard", "button": "c"}
    with pytest.raises(Refusal):
        lesson.answer("water")
    assert lesson.asked() == view


def test_typed_answers_are_checked_and_the_question_stays(home):
    heard = []

    def teach(pupil):
        heard.append((yield Question(phrase("text", text="Its name?"), typed=typed_text(10))).value)
        tabs = yield from ask_number(phrase("text", text="How many?"), 2, 9, first=5)
        return {"pond": {"tabs": tabs}}

    game = replace(LION_KING, teacher=(Part("dial", teach, needs_typing=True),))
    assert teachable_parts(game, can_type=False) == ()
    lesson = home.teach(game, keeps_draft=False)
    home.press("a", "ok")
    assert "needs typing" in home.said[-1]
    for wrongs, right in (([" ", "x" * 11, "a\x1b[2J"], " Río   <b> "), (["1", "10", "²", "2.5", "9" * 5000], "+07")):
        for wrong in wrongs:
            with pytest.raises(Refusal) as refusal:
                lesson.answer(wrong)
            assert "refused." not in home.station.book.say(refusal.value.phrase)
        lesson.answer(right)
    lesson.answer("save")
    assert (heard, saved()["pond"]) == (["Río <b>"], {"tabs": 7})


@pytest.mark.parametrize("game", [game for game in map(find_game, game_names()) if game.teacher], ids=lambda g: g.name)
def test_every_games_lesson_takes_any_option_and_saves_only_what_loads(open_home, game):
    for seed in range(6):
        home, chance = open_home("starter"), random.Random(seed)
        lesson = home.teach(game)
        for _ in range(80):
            if lesson.question is None:
                break
            view = lesson.asked()
            assert "teach." not in json.dumps(view)
            lesson.answer(chance.choice([option["value"] for option in view["options"]] or [f"Name {lesson.step}"]))
        find_board(game, None).read(game)
        save_draft(game.name, (), ())


def test_children_who_sit_down_to_a_first_game_cannot_teach_by_mashing(home):
    home.sit_down()
    home.press("ok", "seat2", "c", "a", "c")
    assert isinstance(home.station.activity, Table)
    assert not saved_board_path(LION_KING).exists()
