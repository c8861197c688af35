"""A lesson shows its result before saving, and is never thrown away without a word."""

import shutil

import pytest

from companion.base import folders
from companion.games import find_game
from companion.station.board_lesson import LEFT_SECONDS
from companion.store.boards import find_board, saved_board_path
from companion.store.drafts import unfinished_lessons
from tests.learning.stories import LION_KING, save
from tests.support import ROOT


@pytest.fixture
def home(open_home):
    return open_home("starter")


def teach(home, words, game=LION_KING):
    lesson = home.teach(game)
    for word in words.split():
        lesson.answer(word)
    return lesson


def test_a_page_sees_the_result_before_anything_is_saved(home):
    lesson = teach(home, "spinner 1 2 mufasa done")
    result = lesson.asked()["result"]
    assert (result["heard"], result["doubts"]) == (["The spinner has 3 wedges: 1, 2 and Mufasa."], [])
    assert (result["layout"]["spinner"], saved_board_path(LION_KING).exists()) == (["1", "2", "mufasa"], False)
    lesson.undo()
    for word in ("3", "done", "save"):
        lesson.answer(word)
    assert (len(find_board(LION_KING, None).read(LION_KING).wheel.wedges), unfinished_lessons()) == (4, [])


@pytest.mark.parametrize(
    ("name", "words", "doubt"),
    [
        ("lion-king", "spinner 1 2 3 done", "no Mufasa"),
        ("lion-king", "spinner 2 2 mufasa done", "only one number"),
        ("lion-king", "dial mufasa done", "very few tabs"),
        ("lion-king", "dial mufasa mufasa mufasa mufasa other done", "most of the dial"),
        ("lion-king", "path blank done skip skip skip", "only one space"),
        ("lion-king", "path" + " blank blank done" * 4, "no Nala"),
        ("lion-king", "path nala nala blank done skip skip skip", "most of the path"),
        ("hunchback", "spinner red red done", "very few colours"),
        ("hunchback", "path" + " red +end" * 8, "no star"),
        ("hunchback", "diamonds 1", "very short"),
        ("kingdomania", "die glitch 3 done", "so few faces"),
        ("kingdomania", "die glitch glitch glitch 3 done", "most of the die"),
    ],
)
def test_a_board_that_looks_wrong_is_queried(home, name, words, doubt):
    lesson = teach(home, words, find_game(name))
    assert doubt in " ".join(lesson.asked()["result"]["doubts"])
    assert home.said[-1].startswith("That looks wrong")


def test_mashing_in_a_lesson_that_was_left_open_saves_nothing_and_it_ends_by_itself(home):
    home.teach(parts=LION_KING.teacher[:1])
    home.press("seat1", "seat2", "c", "ok", "ok", "a", "c", "seat1", "ok")
    home.wait(LEFT_SECONDS)
    assert (home.closing[0].key, saved_board_path(LION_KING).exists()) == ("teach.put-by", False)


def test_a_game_from_another_screen_says_that_the_answers_are_kept_and_so_they_are(home, open_home):
    teach(home, "spinner 1 mufasa")
    home.sit_down()
    home.wait(30)
    assert any("kept your answers" in words for words in home.said)
    assert unfinished_lessons() == ["lion-king"]
    lesson = teach(open_home("starter"), "carry-on")
    assert [given["label"] for given in lesson.asked()["so_far"]] == ["1", "Mufasa"]


def test_starting_again_drops_them(home):
    teach(home, "spinner 1 mufasa").abandon()
    assert (teach(home, "start-again").asked()["can_undo"], unfinished_lessons()) == (False, [])


def test_answers_that_no_longer_fit_are_asked_for_again(home):
    game = find_game("hunchback")
    teach(home, "path red pink red", game).abandon()
    save('[spinner]\nwedges = ["red", "blue"]', game)
    assert [given["label"] for given in teach(home, "carry-on", game).asked()["so_far"]] == ["red"]


@pytest.fixture
def draft():
    shutil.copytree(ROOT / "tests/released/0.2.0/lessons", folders.data_dir() / "lessons")
    return folders.data_dir() / "lessons/lion-king.json"


def test_this_releases_draft_opens(home, draft):
    assert teach(home, "carry-on 2 done").asked()["result"]["layout"]["spinner"] == ["1", "mufasa", "2"]


@pytest.mark.parametrize("text", ["", "\0\0", "[]", '{"version": 2}', '{"version": 1, "parts": [], "answers": [1]}'])
def test_a_damaged_draft_is_named(home, draft, text):
    draft.write_text(text)
    assert home.teach().asked()["current"] == "everything"
    assert "lion-king.json" in home.warnings[0]


def test_a_piped_lesson_is_asked_nothing_new_and_is_told_what_looks_wrong(companion, draft):
    ran = companion("board", "teach", "lion-king", stdin="spinner\n1 2 c\n")
    assert (ran.status, "no Mufasa" in " ".join(ran.out.split()), draft.exists()) == (0, True, True)
    assert find_board(LION_KING, None).read(LION_KING).wheel.wedges == ("1", "2")
