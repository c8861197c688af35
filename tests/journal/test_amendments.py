"""Mending a name and removing a game, and that both last as a move does."""

import random
import shutil

import pytest

from benchmarks.setting import begin_match, headers, random_line, type_line
from companion.base import folders
from companion.store import bookmark
from companion.store.journal import database
from companion.store.journal.journal import BACKUP_FILE, FILE, Journal, NoRoom
from companion.store.match import Match
from companion.store.memory import Memory
from companion.store.names import add_names, known_names
from companion.store.record import players_in
from companion.store.renaming import Renaming
from tests.outputs.playing import own_file, tone
from tests.support import EXAMPLES, ROOT


@pytest.fixture
def play(companion):
    def play_one(players, *moves, game="hunchback"):
        ran = companion("play", game, "--players", players, "--json", stdin="\n".join(moves))
        assert [state for state in ran.objects if "refused" in state] == []

    return play_one


@pytest.fixture
def family(open_table):
    """Adda wins game 1, game 2 is a test, and game 3 is not finished."""
    for players, is_finished in ((("Adda", "Ben"), True), (("Test", "Ben"), True), (("Ben", "adda"), False)):
        with open_table(game="hunchback", players=players, folder=folders.data_dir()) as table:
            table.play(f"crown {players[not is_finished]}")
            if is_finished:
                table.play("spin colour", "landed finish")
                while not table.over:
                    table.play(table.options[0])
    add_names(["Adda", "Ben"])


MENDED = [(1, ["Ada", "Ben"], "Ada"), (3, ["Ben", "Ada"], None)]


def listed(companion):
    return [(game["number"], game["players"], game["winner"]) for game in companion("games", "--json").objects]


def mend(companion):
    assert companion("names", "rename", "ADDA", "Ada").out == "ADDA is now Ada, in 2 saved games.\n"
    assert companion("games", "remove", 2).status == 0


def test_both_reach_the_list_the_export_a_resumed_game_and_the_tally(family, companion):
    mend(companion)
    assert (listed(companion), known_names()) == (MENDED, ("Ada", "Ben"))
    assert companion("export").out == "game hunchback\nplayers Ben, Ada\ncrown Ada\n"
    assert companion("play", "--resume", "--json").objects[0]["crown"] == "Ada"
    assert "holds 2 games" in companion("doctor").out
    with Journal(folders.data_dir()) as journal:
        memory = Memory(journal)
    assert (memory.tally(), memory.is_whole) == ({"hunchback": [("Ada", 1, 1), ("Ben", 1, 0)]}, True)


def test_the_greeting_knows_the_mended_child_and_not_the_removed_game(family, companion, open_table):
    mend(companion)
    table = open_table(game="hunchback", players=("Ada", "Ben"), folder=folders.data_dir())
    said = " ".join(table.said)
    with Journal(folders.data_dir(), read_only=True) as journal:
        assert Memory(journal, 4).finished("hunchback", ["Ben"])[0].winner == "ada"
    assert "Ada and Ben" in said
    assert "Adda" not in said


@pytest.mark.parametrize("mishap", [FILE, BACKUP_FILE, "garbled", "restored"])
def test_they_outlast_whatever_a_move_does(family, companion, tmp_path, mishap):
    mend(companion)
    data = folders.data_dir()
    if mishap == "restored":
        assert "3 games" in companion("backup", tmp_path / "family.zip").out
        shutil.rmtree(data)
        assert "3 games" in companion("restore", tmp_path / "family.zip").out
    elif mishap == "garbled":
        (data / FILE).write_bytes(b"\xff" * 9000)
    else:
        (data / mishap).unlink()
    assert listed(companion) == MENDED
    with Journal(data) as journal:
        assert all("Games restored: 3" in report and "Not restored" not in report for report in journal.rescues)
    assert listed(companion) == MENDED


def test_on_a_full_disk_they_go_into_the_reserve(family, companion, monkeypatch):
    def refuse(_):
        raise NoRoom("full")

    with monkeypatch.context() as full:
        full.setattr(Journal, "_flush", refuse)
        mend(companion)
    with database.connect_to_read(folders.data_dir() / FILE) as stored:
        assert database.read_game(stored, 0) is None
    assert listed(companion) == MENDED


def test_a_removed_game_is_mended_too_unless_the_two_names_meet_in_it(companion, play):
    for number, players in enumerate(("Adda,Ben", "Adda,Ada", "Adda,Cy"), 1):
        play(players, "crown Adda")
        assert number == 3 or companion("games", "remove", number).status == 0
    assert companion("names", "rename", "Adda", "Ada").status == 0
    assert [companion("games", "restore", number).status for number in (1, 2)] == [0, 0]
    assert [players for _, players, _ in listed(companion)] == [["Ada", "Ben"], ["Adda", "Ada"], ["Ada", "Cy"]]


def test_a_removed_game_keeps_its_number_and_can_be_brought_back(family, companion, play):
    with Journal(folders.data_dir()) as journal:
        bookmark.mark(journal, 3)
        journal.remove(3)
        assert (bookmark.marked_game(journal), journal.last_played()) == (None, 2)
    assert "players Test, Ben" in companion("export").out
    assert "games restore 3" in companion("export", "--number", 3).err
    play("Cy,Dot")
    assert [number for number, *_ in listed(companion)] == [1, 2, 4]
    companion("games", "restore", 3)
    assert "  3  " in companion("games").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("names rename Adda ben", "both play in game 3"),
        ("names rename Zed Ada", "The names are: Adda and Ben"),
        ("names rename Adda nobody", "cannot be a name"),
        ("names rename Adda A,da", "may hold no comma"),
        ("names rename Adda", "the old name and the new one"),
        ("games remove 4", "from 1 to 3"),
        ("games remove 0", "1 or more"),
        ("games remove", "needs a game's number"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(family, companion, words, cause):
    before, ran = listed(companion), companion(*words.split())
    assert (ran.status, cause in ran.err, listed(companion), known_names()) == (2, True, before, ("Adda", "Ben"))


def test_beside_a_running_companion_games_are_listed_and_mending_is_sent_to_its_page(family, companion):
    with Journal(folders.data_dir()):
        assert len(listed(companion)) == 3
        for words in (("games", "remove", 1), ("names", "rename", "Adda", "Ada")):
            assert "on its page" in companion(*words).err
    assert known_names() == ("Adda", "Ben")


def test_a_name_that_is_known_takes_in_the_mistyped_one_with_its_recording(companion, play):
    play("Adda,Ben")
    play("Ada,Ben")
    recording = own_file("recordings/Adda.wav", tone(0.1))
    assert companion("names", "rename", "Adda", "Ada", "--json").objects == [{"names": ["Ada", "Ben"]}]
    assert [players for _, players, _ in listed(companion)] == [["Ada", "Ben"]] * 2
    assert [path.name for path in recording.parent.iterdir()] == ["Ada.wav"]


def test_a_child_may_share_a_name_with_a_word_of_the_game_and_two_may_swap(companion, play):
    play("red,3", "crown red", "spin red", "landed plain", "fix tokens 3 3")
    for old, new in (("red", "Mary Ann"), ("3", "red"), ("Mary Ann", "3")):
        assert companion("names", "rename", old, new).status == 0
    companion("play", "--resume", "--json", stdin="fix tokens red 2")
    lines = ["players 3, red", "crown 3", "spin red", "landed plain", "fix tokens red 3", "fix tokens red 2"]
    assert companion("export").out.splitlines()[1:] == lines


def test_a_levels_owner_is_renamed_and_a_figure_of_the_same_name_is_not(companion, tmp_path):
    record = (EXAMPLES / "kingdomania-rulebook-turn.txt").read_text().replace("Ada", "Buzz")
    (tmp_path / "game.txt").write_text(record)
    before = companion("play", "--record", tmp_path / "game.txt", "--json").objects[-1]
    companion("names", "rename", "Buzz", "Mary Ann")
    (tmp_path / "game.txt").write_text(companion("export").out)
    (after,) = companion("replay", tmp_path / "game.txt", "--json").objects
    assert (after["players"], after["figures"]) == (["Mary Ann"], before["figures"])


@pytest.mark.parametrize("game", headers())
def test_any_game_is_the_same_game_under_the_new_name_undo_and_all(game):
    with Journal() as journal:
        match, chance = begin_match(journal, headers()[game], "sample"), random.Random(game)
        for _ in range(40):
            type_line(match, random_line(match, chance, undos=0.2))
        old = players_in(match.opening.header)[0]
        renaming = Renaming(journal, old, "Íñigo")
        renaming.prepare(1)
        for _ in range(20):
            type_line(match, random_line(match, chance, undos=0.2))
        renaming.finish()
        renamed = Match.load(journal, 1)
    assert renamed.record() == match.record().replace(old, "Íñigo")
    assert renamed.next_undo().kind == match.next_undo().kind


def test_a_question_about_the_child_still_stands(open_table, companion):
    with open_table(folder=folders.data_dir()) as table:
        table.reach("battle", holder="Ada")
        table.press("Ada")
        assert "Ada" in table.instruction
    companion("names", "rename", "Ada", "Zoë")
    with Journal(folders.data_dir()) as journal:
        match = Match.load(journal, 1)
    assert "Ada" not in repr([note for note, _ in match.log])
    assert "Zoë" in match.log[-1][0].what


def test_the_game_gone_back_to_is_the_last_played_after_a_restore_too(companion, play, tmp_path):
    def last_played():
        with Journal(folders.data_dir(), read_only=True) as journal:
            return journal.last_played()

    play("Ada,Ben", game="lion-king")
    play("Ada,Ben")
    companion("play", "lion-king", "--resume", "--json")
    companion("backup", tmp_path / "family.zip")
    assert last_played() == 1
    play("Cy,Dot")
    assert last_played() == 3
    companion("restore", tmp_path / "family.zip")
    assert last_played() == 1


def test_the_amendments_of_the_third_release_hold(companion, companion_home):
    shutil.copytree(ROOT / "tests/released/0.3.0/amended", folders.data_dir(), dirs_exist_ok=True)
    assert listed(companion) == MENDED
