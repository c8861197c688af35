"""With a faulty `box.toml`, no way in stores a game. tests/web has the page's."""

import pytest

from companion.base import folders
from companion.store.box import box_path
from companion.store.journal.journal import Journal
from companion.testing import BadInput, SimulatedTable
from tests.appliance.box import Box


@pytest.fixture(autouse=True)
def real_game(companion, tmp_path, monkeypatch):
    companion("play", "lion-king", "--players", "Ada,Ben", "--json", stdin="holder Ben")
    box_path().write_text("[lion-king]\nmissing = 'lid'")
    (tmp_path / "game.txt").write_text("game lion-king\nplayers Cy, Di\nholder Cy\n")
    (tmp_path / "pins.csv").write_text("seconds,channel,value\n1,gpio5,0\n1.1,gpio5,1\n")
    monkeypatch.chdir(tmp_path)


def games():
    with Journal(folders.data_dir(), read_only=True) as journal:
        return journal.last_id()


@pytest.mark.parametrize(
    "words",
    [
        "lion-king --json",
        "lion-king --no-sound",
        "--record game.txt --json",
        "lion-king --trace pins.csv",
        "--resume --json",
    ],
)
def test_play_is_refused_and_the_real_game_is_still_the_one_to_resume(companion, words):
    ran = companion("play", *words.split())
    assert (ran.status, "box.toml" in ran.err, games()) == (2, True, 1)
    box_path().unlink()
    assert companion("play", "--resume", "--json").objects[0]["actor"] == "Ben"


def test_a_simulated_table_is_refused():
    with pytest.raises(BadInput, match=r"box\.toml"):
        SimulatedTable(folder=folders.data_dir())
    assert games() == 1


def test_the_lobby_says_so():
    box = Box()
    box.start("The Lion King", "Red", "Blue")
    box.unplug()
    assert (any("could not open that" in words for words in box.said), games()) == (True, 1)
