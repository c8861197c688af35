"""Teaching the companion a copy of Hunchback."""

import pytest

from companion.games import find_game
from companion.station.board_lesson import Lesson
from companion.store.boards import SAMPLE, find_board, saved_board_path
from companion.testing import Refusal
from tests.games.hunchback.rigs import BOARD, STARTER, WHEEL
from tests.gesture import hold_together

GAME = find_game("hunchback")
SEATS = {"red": "seat1", "blue": "seat2", "green": "seat3", "yellow": "seat4"}


def saved():
    return find_board(GAME, None).read(GAME)


@pytest.fixture
def teach(open_table):
    def begin(part, board=None):
        if board:
            saved_board_path(GAME).parent.mkdir()
            saved_board_path(GAME).write_text(board)
        table = open_table("hunchback", rig=STARTER)
        station = table._bench.station
        lesson = Lesson(station, GAME, station.say, keeps_draft=False)
        station.attend(lesson)
        lesson.answer(part)
        return table, lesson

    return begin


def step_to(table, lesson, value):
    values = list(lesson.question.choices)
    forward = (values.index(value) - values.index(lesson.asked()["current"])) % len(values)
    table.press(*min("b" * forward, "a" * (len(values) - forward), key=len), "ok")


def test_the_whole_sample_is_taught_by_buttons_in_five_minutes(teach):
    sample = find_board(GAME, SAMPLE).read(GAME)
    table, lesson = teach("everything")
    began = table._bench.loop.now
    for colour in sample.wheel.wedges:
        table.press(SEATS[colour]) if colour in SEATS else step_to(table, lesson, colour)
    table.press("c")
    for spaces in sample.path.stretches:
        for space in (space for space in spaces if not space.marks.finish):
            if space.colour in SEATS:
                table.press(SEATS[space.colour])
            else:
                table.press("ok")
                step_to(table, lesson, space.colour or str(space))
            if space.colour:
                table.press(*"a" * space.marks.star, *"b" * space.marks.diamonds)
        table.press("c")
    step_to(table, lesson, str(sample.diamond_steps))
    assert "looks wrong" not in table.instruction
    hold_together(table._bench)
    assert saved().layout() == sample.layout() | {"sample": False}
    assert table._bench.loop.now - began < 5 * 60


def test_a_stretch_can_be_typed_on_one_line_and_the_rest_kept(teach):
    _, lesson = teach("path", "# My own copy\n" + BOARD)
    for answer in ("skip", "Blue Star, red diamonds; green", "no more spaces here", *["skip"] * 6):
        lesson.answer(answer)
    lesson.answer("save")
    text = saved_board_path(GAME).read_text()
    assert 'scene1 = ["blue star", "red diamonds", "green"]' in text
    assert text.startswith("# My own copy")
    assert saved().path.is_whole


def test_a_colour_that_is_not_on_the_list_can_be_typed(teach):
    _, lesson = teach("spinner")
    with pytest.raises(Refusal, match="not-a-colour"):
        lesson.answer("star")
    for answer in ("Light Blue", "red", "done"):
        lesson.answer(answer)
    lesson.answer("save")
    assert saved().wheel.wedges == ("light-blue", "red")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("red, pink", "not on the spinner. Its colours are red, green and blue"),
        ("red stra", "not a space"),
        (",", "not a space"),
        ("red, finish", "not a space"),
        ("striped frollo, striped frollo", "only four striped"),
        ("red," * 41, "limit of 40"),
    ],
)
def test_a_wrong_space_is_refused_and_the_question_stays(teach, typed, why):
    table, lesson = teach("path", WHEEL)
    step = lesson.step
    with pytest.raises(Refusal) as refusal:
        lesson.answer(typed)
    assert why in table._bench.station.book.say(refusal.value.phrase)
    assert lesson.step == step


def test_slips_of_the_finger_change_nothing_or_can_be_undone(teach):
    table, _ = teach("path", WHEEL)
    table.press("a")
    assert "colour first" in table.instruction
    table.press("seat2", "undo", "seat1", "a", "a", "b", "b", "b", "seat4", *"c" * 8)
    assert "After Start: red" in table.instruction
    hold_together(table._bench)
    assert [str(space) for _, space in saved().path.spaces()] == ["red star diamonds"]


def test_an_abandoned_lesson_leaves_the_board_as_it_was(teach):
    table, lesson = teach("path", BOARD)
    table.press("seat1", "seat2", "c", "seat3")
    lesson.abandon()
    assert saved_board_path(GAME).read_text() == BOARD


@pytest.mark.parametrize(("answer", "wedges", "has_path"), [("keep", 3, True), ("forget", 1, False)])
def test_a_spinner_that_does_not_fit_the_path_asks_which_to_keep(teach, answer, wedges, has_path):
    _, lesson = teach("spinner", BOARD)
    for word in ("pink", "done", answer):
        lesson.answer(word)
    if lesson.question:
        lesson.answer("save")
    assert (len(saved().wheel.wedges), saved().has_path) == (wedges, has_path)
