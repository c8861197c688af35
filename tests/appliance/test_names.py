"""Names are entered once, and then chosen from the buttons."""

import shutil

import pytest

from companion.store.names import MAX_NAMES, add_names, known_names, names_path
from tests.support import ROOT


def sit(box, *presses, pause=2):
    box.choose("play The Lion King?")
    box.press(*presses, pause=pause)
    box.agree_until_play()
    return box.match.head.players


def test_with_no_names_a_child_who_wants_to_picks_an_animal(box):
    assert sit(box, "Red", "Red", "Blue", "Blue", "Green") == ("Panda", "Tiger", "Green")
    assert known_names() == ()


def test_mashing_changes_no_name(box):
    assert sit(box, "Red", "Red", "Red", "Blue", "Blue", pause=0.3) == ("Red", "Blue")


def test_each_child_is_offered_the_name_that_last_had_that_colour(box):
    add_names(["Ada", "Ben", "Cy"])
    assert sit(box, "Yellow", "Blue", "Blue") == ("Cy", "Ada")
    box.leave()
    assert sit(box, "Blue", "Red", "Yellow") == ("Ben", "Cy", "Ada")


def test_two_who_have_swapped_seats_swap_names(box):
    add_names(["Ada", "Ben"])
    assert sit(box, "Red", "Blue", "Red", "Blue", "Red") == ("Ben", "Ada")


def test_names_that_were_typed_for_a_game_are_kept_but_not_colours(companion):
    companion("play", "lion-king", "--players", "Zoë,red,Panda", "--json")
    companion("play", "hunchback", "--players", "ZOË,小明", "--json")
    companion("play", "hunchback", "--json")
    assert known_names() == ("Zoë", "小明")


def test_the_command_adds_and_removes_and_keeps_comments(companion):
    names_path().write_bytes("# Ours\r\nnames = [“Ada”]\r\n".encode("utf-16"))
    assert companion("names", "add", "Ben,Cy", "Mary  Ann").out == "Ada\nBen\nCy\nMary Ann\n"
    assert companion("names", "remove", "BEN", "--json").objects == [{"names": ["Ada", "Cy", "Mary Ann"]}]
    assert "# Ours" in names_path().read_text()


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["add"], "at least one name"),
        (["add", "nobody"], "cannot be a name"),
        (["add", "A#"], "holds '#'"),
        (["add", "x" * 41], "limit of 40"),
        (["add", *map(str, range(MAX_NAMES))], "limit of 24"),
        (["remove", "Ben"], "The names are: Ada"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(companion, words, error):
    add_names(["Ada"])
    ran = companion("names", *words)
    assert (ran.status, error in ran.err, known_names()) == (2, True, ("Ada",))


def test_a_faulty_file_is_named_and_stops_no_game(box, companion):
    names_path().write_text("names = ['A, B']")
    assert "names.toml: names:" in companion("names").err
    assert sit(box, "Red", "Blue") == ("Red", "Blue")
    box.unplug()
    assert companion("play", "lion-king", "--players", "Ada,Ben", "--json").status == 0
    assert names_path().read_text() == "names = ['A, B']"
    box.plug_in()


def test_this_releases_file_opens():
    shutil.copy(ROOT / "tests/released/0.2.0/names.toml", names_path())
    assert known_names() == ("Ada", "Mary Ann", "小明")
