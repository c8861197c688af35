"""The cardboard is right: giving way to the family, and putting the board right afterwards."""

import tomllib

import pytest

from companion.station.corrections import PAUSE_SECONDS
from tests.gesture import hold_together
from tests.learning.stories import GRAVEYARD, SPINNER, save, to_the_pond, turns

BOARD = f"""# Grandma's copy
{SPINNER}
[pond]
tabs = 6
mufasa = [2]

[path]
graveyard = ["blank", "nala", "blank", "blank"]
jungle = ["nala", "blank"]
"""


def test_it_believes_the_family_asks_until_the_next_stop_and_then_knows_again(home):
    save(BOARD)
    home.begin("spin 1")
    home.press("b")
    assert home.head.prompt.asks == "trade"
    home.play("trade Ben", "spin 1")
    assert home.head.prompt.asks == "landed"
    home.play("landed challenge", *GRAVEYARD, "spin 1")
    assert (home.head.text, home.head.source) == ("landed nala", "board")


def test_one_stray_nala_on_a_learned_space_keeps_the_count_but_a_second_loses_it(home):
    home.games(*["1 blank?, 1 blank?, 1 blank?"] * 2)
    home.begin(*turns("1 nala"), "spin 1")
    assert home.head.source == "board"
    home.play("landed nala", "trade someone", "spin 1")
    assert home.head.prompt.asks == "landed"


@pytest.mark.parametrize(
    ("moves", "question", "key", "value"),
    [
        (turns("3 nala"), "space 3 on the way to the Graveyard is Nala", "graveyard", "blank nala nala blank"),
        (turns("2 blank"), "space 2 on the way to the Graveyard is a plain", "graveyard", "blank blank blank blank"),
        (turns("2 nala, 1 stop"), "only 3 steps", "graveyard", "blank nala"),
        (turns("1 blank, 3 stop"), "only 4 steps", "graveyard", "blank ..."),
        (turns("6 nala"), "space 6", "graveyard", "blank nala blank blank ? nala ..."),
        (to_the_pond() + turns("5 other, 5 mufasa"), "You found Mufasa 4 tabs", "mufasa", "2 4"),
        (to_the_pond() + turns("2 other"), "Mufasa was not 2 tabs", "mufasa", ""),
    ],
)
def test_the_correction_is_offered_after_the_game_and_a_grown_up_saves_it(home, moves, question, key, value):
    path = save(BOARD)
    home.begin(*moves)
    home.finish()
    assert question not in home.instruction
    home.wait(PAUSE_SECONDS)
    assert question in home.instruction
    assert path.read_text() == BOARD
    home.agree()
    saved = tomllib.loads(path.read_text())
    assert [str(item) for item in (saved["path"] | saved["pond"])[key]] == value.split()
    assert saved["path"]["jungle"] == ["nala", "blank"]
    assert path.read_text().startswith("# Grandma's copy")


def test_undo_and_the_next_spin_say_that_it_was_not_nala(home):
    save(BOARD)
    home.begin()
    home.spin(90)
    home.press("undo")
    home.spin(30)
    home.finish()
    home.wait(PAUSE_SECONDS)
    assert "is a plain one" in home.instruction


def two_contradictions(home):
    path = save(BOARD)
    home.begin(*turns("1 nala, 4 stop"), *GRAVEYARD, *turns("1 blank"))
    home.finish()
    return path


def test_each_is_offered_once_and_silence_or_undo_changes_nothing(home):
    path = two_contradictions(home)
    home.wait(3 * PAUSE_SECONDS + 10)
    assert "Jungle" in home.instruction
    home.press("undo")
    home.wait(10 * PAUSE_SECONDS)
    assert sum("Shall I change" in words for words in home.said) == 2
    assert home.head.is_over
    assert path.read_text() == BOARD


@pytest.mark.parametrize("buttons", [("ok",), ("a",), ("a", "b", "c"), ("ok", "seat1")])
def test_no_press_of_a_childs_takes_the_offer(home, buttons):
    path = two_contradictions(home)
    home.wait(PAUSE_SECONDS)
    assert "Shall I change" in home.instruction
    hold_together(home.bench, buttons, seconds=2)
    home.press("ok", "a", "c", "ok")
    assert path.read_text() == BOARD


def test_an_offer_that_went_unheard_waits_in_the_next_lesson(home):
    path = two_contradictions(home)
    lesson = home.teach()
    home.wait(2 * PAUSE_SECONDS)
    home.press("ok", "ok")
    lesson.answer("yes")
    lesson.answer("save")
    assert tomllib.loads(path.read_text())["path"] == {
        "graveyard": ["nala", "nala", "blank", "blank"],
        "jungle": ["blank", "blank"],
    }
    assert home.teach().asked()["current"] == "everything"


def test_a_corrected_space_that_was_only_learned_is_saved_alone(home):
    path = save(SPINNER)
    home.games(*["1 blank?, 1 blank?"] * 2, "2 nala")
    home.finish()
    home.wait(PAUSE_SECONDS)
    home.agree()
    assert tomllib.loads(path.read_text())["path"] == {"graveyard": ["?", "nala", "..."]}


@pytest.mark.parametrize(("board", "moves"), [("sample", turns("1 nala")), (None, ["spin 1", "landed nala", "undo"])])
def test_nothing_is_offered_for_another_board_or_a_press_that_was_undone(home, board, moves):
    save(BOARD)
    home.begin(*moves, board=board)
    home.finish()
    home.wait(3 * PAUSE_SECONDS)
    assert not any("Shall I" in words for words in home.said)
