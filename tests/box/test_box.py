"""What is in your box?"""

import pytest

from companion.base.phrasebook import open_phrasebook
from companion.games import find_game, game_names
from companion.station.box_check import LOOKING_SECONDS, BoxCheck
from companion.store.box import box_path, missing_pieces
from hw.events import SEAT_BUTTONS
from tests.support import ROOT

HUNCHBACK, LION_KING = find_game("hunchback"), find_game("lion-king")


@pytest.fixture
def check(open_table):
    def begin(game=HUNCHBACK):
        table = open_table(rig="starter")
        table.closing = []
        station = table._bench.station
        station.attend(BoxCheck(station, game, lambda words: table.closing.append(open_phrasebook(None).say(words))))
        return table

    return begin


def test_the_family_is_asked_about_each_piece_and_offered_a_stand_in(check):
    table = check()
    table.wait(1)
    assert "the spinner?" in table.instruction
    assert table.lit_buttons == [*SEAT_BUTTONS, "c", "ok", "undo"]
    table.press("seat3")
    assert "stand in for the spinner" in table.last_said
    table.press("ok", "c", "ok")
    assert missing_pieces(HUNCHBACK) == {"spinner", "pawns"}
    assert table.closing == [
        "I will stand in for the spinner. Ask a grown-up to print the three pawns, and we can play!"
    ]


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("button", ["ok", "c"])
def test_every_games_box_can_be_checked(check, name, button):
    game = find_game(name)
    table = check(game)
    table.press(*[button] * len(game.controls.pieces))
    assert len(table.closing) == 1
    assert missing_pieces(game) == {piece.name for piece in game.controls.pieces if button == "c"}


def test_a_piece_that_turns_up_is_taken_off_the_list(check, companion):
    companion("box", "hunchback", "--lost", "spinner")
    table = check()
    assert "found the spinner" in table.instruction
    table.press("ok", "ok", "ok")
    assert missing_pieces(HUNCHBACK) == set()


def test_undo_goes_back_and_then_leaves_with_nothing_saved(check):
    table = check()
    table.press("c", "b", "a", "undo")
    assert "the spinner?" in table.instruction
    table.press("undo")
    assert table.closing == ["We can look another day."]
    assert not box_path().exists()


def test_a_check_that_was_walked_away_from_is_not_left_for_children(check):
    table = check()
    table.press("c", "c")
    table.wait(LOOKING_SECONDS)
    table.press("seat1")
    assert (table.closing, box_path().exists()) == (["We can look another day."], False)


def test_answers_that_cannot_be_saved_are_kept_for_another_try(check):
    table = check()
    box_path().mkdir()
    table.press("c", "ok", "ok")
    assert "could not save" in table.last_said
    assert "box.toml" in table.warnings[-1]
    box_path().rmdir()
    table.press("ok")
    assert missing_pieces(HUNCHBACK) == {"spinner"}


def test_flags_need_no_terminal_and_keep_the_rest_of_the_file(companion):
    box_path().write_bytes("# From the attic\r\n[Lion_King]\r\nmissing = “Skull”\r\n".encode("utf-16"))
    listed = companion("box", "hunchback", "--lost", "Spinner, pawns", "--lost", "tokens").out
    assert "companion print hunchback pawns" in listed
    companion("box", "hunchback", "--found", "tokens")
    assert (missing_pieces(HUNCHBACK), missing_pieces(LION_KING)) == ({"spinner", "pawns"}, {"skull"})
    assert "# From the attic" in box_path().read_text()
    companion("box", "hunchback", "--found", "all")
    assert missing_pieces(HUNCHBACK) == set()


def test_with_no_terminal_it_only_lists(companion):
    assert companion("box", "hunchback").out.count("in the box") == 3
    assert [box["game"] for box in companion("box", "--json").objects] == game_names()
    assert not box_path().exists()


def test_json_says_which_stand_in_each_piece_has(companion):
    (box,) = companion("box", "hunchback", "--lost", "pawns", "--json").objects
    assert [(piece["name"], piece["stand_in"], piece["missing"]) for piece in box["pieces"]] == [
        ("spinner", "played", False),
        ("tokens", "printed", False),
        ("pawns", "printed", True),
    ]


@pytest.mark.parametrize(
    ("words", "file", "error"),
    [
        ("hunchback --lost spinner,skull", "", 'no piece "skull". Its pieces are: spinner, tokens, pawns'),
        ("hunchback --lost ,", "", 'no piece ","'),
        ("hunchback --lost pawns --found pawns", "", "pawns is given to both"),
        ("--lost spinner", "", "need a game"),
        ("ludo", "", 'there is no game "ludo"'),
        ("hunchback --found all", "version = 2", "version: 2 is from a newer companion"),
        ("hunchback --lost pawns", "[hunchback]\nmissing = ['spiner']", 'hunchback.missing: "spiner" (item 1)'),
        ("hunchback --lost pawns", "[hunchbak]", "hunchbak: there is no such key"),
        ("hunchback --lost pawns", "missing = [", "not valid TOML"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(companion, words, file, error):
    box_path().write_text(file)
    ran = companion("box", *words.split())
    assert (ran.status, ran.out, box_path().read_text()) == (2, "", file)
    assert error in ran.err


@pytest.mark.parametrize("file", ["\0" * 40, "missing = [", "[hunchback]\nmissing = ['spiner']", "[hunchbak]"])
def test_a_bad_file_says_how_to_mend_it_and_is_kept_when_that_is_done(companion, file):
    box_path().write_text(file)
    advice = companion("play", "hunchback", "--json").err.split("`")[-2]
    assert "kept as box.toml.damaged-1" in companion(*advice.split()[1:]).err
    assert box_path().with_name("box.toml.damaged-1").read_text() == file
    assert companion("play", "hunchback", "--json").status == 0


@pytest.mark.parametrize("name", game_names())
def test_the_page_on_lost_pieces_names_every_piece(name):
    page = (ROOT / "docs" / "family" / "lost-pieces.md").read_text()
    assert [piece.name for piece in find_game(name).controls.pieces if f"`{piece.name}`" not in page] == []
