"""The Lion King's board file, and `companion board show`, `check` and `teach`."""

import os
import pty
import subprocess
import sys
import tomllib

import pytest

from companion.games import game_names
from companion.store.boards import BoardFile, board_text, find_board, saved_board_path
from tests.learning.stories import LION_KING, SPINNER, save
from tests.support import EXAMPLES

EXAMPLE = EXAMPLES / "lion-king-board.toml"
PARTLY = '[pond]\nmufasa = [2]\n[path]\ngraveyard = ["blank", "?", "nala"]\njungle = ["nala", "..."]\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[path\n", "line 1"),
        ('game = "hunchback"', 'game: this board is for "hunchback"'),
        ("version = 2", "from a newer companion"),
        ("[paths]", "paths: there is no such key"),
        ("[path]\nswamp = []", "path.swamp: there is no such key"),
        ('[path]\npond = ["blank", "nalla"]', 'path.pond: "nalla" (item 2) is not one of'),
        ('[path]\npond = ["...", "nala"]', "may only come last"),
        ("[spinner]\nwedges = []", "spinner.wedges: it lists 0 wedges"),
        ("[spinner]\nwedges = [1, 10]", "(item 2)"),
        ('[spinner]\nwedges = ["mufasa"]', "no wedge is a number"),
        ("[spinner]\nwedges = [1, 2]\nlines = [0]", "spinner.lines: it has 1 angles"),
        ("[spinner]\nwedges = [1, 2, 3]\nlines = [0, 200, 100]", "must rise clockwise"),
        ("[pond]\ntabs = 6\nmufasa = [6]", "from 1 to 5"),
        ("[pond]\nmufasa = [0]", "pond.mufasa"),
    ],
)
def test_a_fault_is_explained_by_its_line_or_key_and_teaching_leaves_the_file_alone(companion, text, words):
    path = save(text)
    for command in ("check", "show", "teach"):
        ran = companion("board", command, "lion-king", stdin="dial a c")
        assert (ran.status, ran.out) == (2, "")
        assert str(path) in ran.err
        assert words in ran.err
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_from_a_word_processor_reads_like_a_clean_one(tmp_path, encoding):
    typed = "Game = \u201cLion-King\u201d\r\n[Spinner]\r\nwedges = [1,\xa0\u201cMufasa\u201d]\r\n"
    typed += "[Pond]\r\ntabs = \u201c9\u201d\r\nmufasa = 4\r\n[Path]\r\nJungle = [\u201cNALA\u201d, \u201c\u2026\u201d]"
    (tmp_path / "board.toml").write_bytes(typed.encode(encoding))
    clean = '[spinner]\nwedges = ["1", "mufasa"]\n[pond]\ntabs = 9\nmufasa = [4]\n[path]\njungle = ["nala", "..."]'
    assert find_board(LION_KING, str(tmp_path / "board.toml")).read(LION_KING) == BoardFile(clean).read(LION_KING)


@pytest.mark.parametrize("text", ["", PARTLY, EXAMPLE.read_text(), "[spinner]\nwedges = [1, 2]\nlines = [350.5, 7]"])
def test_a_board_that_is_written_out_reads_back_the_same(text):
    board = BoardFile(text).read(LION_KING)
    assert BoardFile(board_text(LION_KING, board.tables())).read(LION_KING) == board


def test_the_state_says_where_simba_and_the_dial_stand(open_table):
    table = open_table(board=EXAMPLE)
    table.play("holder Ada", "spin 2")
    assert (table.simba, table.steps) == ({"leg": "graveyard", "at_stop": False}, 2)
    table.reach("pond", holder="Ada")
    table.play("spin 4")
    assert (table.simba, table.turned, table.tabs_to_mufasa) == ({"leg": "pond", "at_stop": True}, 4, 3)


def test_show_draws_what_is_known(companion):
    save("[spinner]\nwedges = [1, 2]\nlines = [0, 90]\n" + PARTLY)
    lines = [" ".join(line.split()) for line in companion("board", "show", "lion-king").out.splitlines()]
    assert "1 (90°) | 2 (270°)" in lines
    assert "START o ? N GRAVEYARD 3 spaces" in lines
    assert "GRAVEYARD N ... JUNGLE length not known" in lines
    assert "F o M ... size not known" in lines


@pytest.mark.parametrize("game", game_names())
def test_each_sample_is_drawn_and_checked_as_made_up(companion, game):
    for command in ("show", "check"):
        assert "made-up sample" in companion("board", command, game, "--board", "sample").out
    assert f"board teach {game}" in companion("board", "show").out


def test_check_lists_what_a_faultless_file_leaves_out(companion):
    assert companion("board", "check", EXAMPLE).out == f"{EXAMPLE}: no faults.\n"
    save(PARTLY)
    said = companion("board", "check", "lion-king").out
    for words in (
        "no spinner",
        "no size",
        "are not known: 2",
        "jungle is not known after space 1",
        "pond is not known.",
    ):
        assert words in said


def test_check_notices_a_dial_that_the_spinner_can_never_win(companion):
    save("[spinner]\nwedges = [2, 4]\n[pond]\ntabs = 8\nmufasa = [3]")
    assert "can never turn the dial to Mufasa" in companion("board", "check").out


def test_check_needs_to_know_the_game_and_to_find_the_file(companion, tmp_path):
    (tmp_path / "anon.toml").write_text(SPINNER)
    assert "game: it is missing" in companion("board", "check", tmp_path / "anon.toml").err
    assert companion("board", "check", "lion-king", "--board", tmp_path / "anon.toml").status == 0
    assert "cannot be read" in companion("board", "check", tmp_path / "lost.toml").err
    assert "lion-king" in companion("board", "check", "lionking").err


def test_typed_answers_teach_the_example_board(companion):
    legs = tomllib.loads(EXAMPLE.read_text())["path"].values()
    lines = ["Everything", "1, 2, Mufasa, 3, 4, 5", "undo", "2 c", "", "b b b b b b a b b b b c"]
    ran = companion("board", "teach", "lion-king", stdin="\r\n".join(lines + [" ".join([*leg, "c"]) for leg in legs]))
    assert ran.status == 0
    assert "12 tabs" in ran.out
    assert find_board(LION_KING, None).read(LION_KING) == find_board(LION_KING, str(EXAMPLE)).read(LION_KING)


@pytest.mark.parametrize(
    ("part", "typed", "status", "words"),
    [
        ("dial", "a\nb frog c\nc", 2, 'line 2: "frog": That is not one of the answers'),
        ("dial", "a b", 2, "ended with nothing saved"),
        ("dial", "a b\nquit\nc", 0, "another day"),
        ("spinner", "mufasa c", 2, "no wedge is a number"),
        ("moat", "", 2, "Its parts are: spinner, dial, path"),
    ],
)
def test_a_script_that_goes_wrong_saves_nothing(companion, part, typed, status, words):
    path = save(SPINNER)
    ran = companion("board", "teach", "lion-king", part, stdin=typed)
    assert ran.status == status
    assert words in ran.out + ran.err
    assert path.read_text() == SPINNER


def test_a_list_of_choices_is_not_taken_for_one_typed_name(companion):
    assert companion("board", "teach", "hunchback", "spinner", stdin="red blue\nmauve\nc").status == 0
    assert "red | blue | mauve" in companion("board", "show", "hunchback").out


def test_a_person_at_a_terminal_may_try_an_answer_again():
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"b\nfrog\na\nc\nsave\n")
    command = [sys.executable, "-m", "companion", "board", "teach", "lion-king", "dial"]
    ran = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=120, check=True)
    os.close(keyboard)
    os.close(terminal)
    assert "a (Mufasa), b (Something else), c (Skip this)" in ran.stdout
    assert "not one of the answers" in ran.stderr
    assert tomllib.loads(saved_board_path(LION_KING).read_text())["pond"] == {"tabs": 3, "mufasa": [2]}
