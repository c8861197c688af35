"""The disk is full or read-only, or another companion has the journal."""

import json
import shutil

import pytest

from benchmarks.setting import begin_match, type_line
from companion.base import folders
from companion.base.errors import BadInput
from companion.base.text import write_text
from companion.engine.moves import Refusal
from companion.store.journal.journal import FILE, Journal
from companion.store.match import Match
from tests.faults.harm import full_disk, read_only, run_companion

HEADER = "game lion-king\nplayers Ada, Ben\n"


@pytest.fixture(params=["stopped cleanly", "cut off"])
def data(request, tmp_path):
    """The data folder, with a game of one move in it."""
    with Journal(tmp_path / "first") as journal:
        type_line(begin_match(journal, HEADER), "holder Ben")
        shutil.copytree(tmp_path / "first", tmp_path / "cut off")
    source = "cut off" if request.param == "cut off" else "first"
    return shutil.copytree(tmp_path / source, folders.data_dir(), dirs_exist_ok=True)


def test_on_a_full_disk_it_says_once_that_it_cannot_save_and_plays_on(open_table, companion):
    table = open_table(folder=folders.data_dir())
    with full_disk():
        table.press("Ben")
        table.spin()
    assert table.moves == ["holder Ben", "spin number"]
    assert sum("cannot save" in line for line in table.said) == 1
    assert "the disk is full" in table.warnings[0]
    assert "holder" not in companion("export").out

    table.press("b")
    assert "I can save again" in table.last_said
    assert companion("export").out == table.record


def test_leaving_an_unsaved_game_does_not_claim_that_it_is_saved(open_table):
    table = open_table(folder=folders.data_dir())
    with full_disk():
        table.press("Ben")
        table._table.leave()
    assert "saved" not in table.last_said


def test_a_typed_move_that_cannot_be_saved_is_refused_and_leaves_no_trace(open_table):
    table = open_table(folder=folders.data_dir())
    with full_disk(), pytest.raises(Refusal, match="not-saved"):
        table.play("holder Ben")
    assert table.moves == []
    table.play("holder Ada")
    table.restart()
    assert table.moves == ["holder Ada"]


def test_as_the_disk_fills_all_that_was_answered_is_stored(companion):
    with full_disk(room=60_000):
        ran = run_companion("play", "lion-king", "--json", stdin="holder Red\n" + "spin line\n" * 900)
    states = [json.loads(line) for line in ran.stdout.splitlines()]
    assert "could not be saved" in states[-1]["refused"]
    answered = sum("refused" not in state for state in states[2:])
    assert companion("export").out.count("spin line") == answered > 0


def test_a_game_resumes_on_a_disk_that_is_full_at_boot_and_is_saved_when_there_is_room(data):
    with full_disk():
        journal = Journal(data, must_save=False)
        match = Match.load(journal, journal.last_id())
        type_line(match, "spin 3")
        second = begin_match(journal, HEADER)
        assert "the disk is full" in journal.fault
        assert [opening.id for opening, _ in journal.past_games(5)] == [2, 1]
        assert Match.load(journal, 1).record() == f"{HEADER}holder Ben\nspin 3\n"
    journal.close()
    with Journal(data) as journal:
        assert journal.rescues == []
        assert [Match.load(journal, number).record() for number in (1, 2)] == [match.record(), second.record()]


def test_damage_on_a_full_disk_is_read_round_and_mended_later(data):
    (data / FILE).write_bytes(b"\xff" * 9000)
    with full_disk():
        journal = Journal(data, must_save=False)
        match = Match.load(journal, 1)
        type_line(match, "spin 3")
    assert not list(data.glob("*damaged*"))
    type_line(match, "landed nala")
    journal.close()
    with Journal(data) as journal:
        assert Match.load(journal, 1).record() == f"{HEADER}holder Ben\nspin 3\nlanded nala\n"


def test_a_read_only_folder_is_named_and_its_game_can_be_read_and_played_on(data):
    with read_only(data):
        exported = run_companion("export")
        at_the_table = run_companion("play", "--resume", "--no-sound")
        headless = run_companion("play", "--resume", "--json")
    assert (exported.stdout, exported.stderr) == (f"{HEADER}holder Ben\n", "")
    assert (headless.returncode, headless.stdout) == (2, "")
    assert f"{data / FILE}: games cannot be saved: the folder is read-only" in headless.stderr
    assert "Welcome back" in at_the_table.stdout
    assert "cannot save" in at_the_table.stdout


def test_a_data_folder_that_is_a_file_is_named(companion, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "file"))
    ran = companion("play", "lion-king", "--json")
    assert ran.status == 2
    assert str(tmp_path / "file") in ran.err


def test_a_second_companion_is_refused_and_the_first_plays_on(open_table, companion):
    table = open_table(folder=folders.data_dir())
    second = companion("play", "lion-king", "--json")
    assert second.status == 2
    assert "another companion is using it" in second.err
    table.press("Ben")
    assert companion("export").out == table.record


def test_a_file_that_cannot_be_saved_stays_as_it_was(tmp_path):
    path = tmp_path / "boards" / "mine.toml"
    write_text(path, "old")
    with full_disk(), pytest.raises(BadInput, match=r"mine\.toml: cannot be saved"):
        write_text(path, "new")
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_game_that_ended_on_a_full_disk_is_saved_with_no_further_press(open_table, companion):
    table = open_table(folder=folders.data_dir())
    with full_disk():
        table.press("Ben")
        table.wait(100)
    table.wait(30)
    assert companion("export").out == table.record
    assert [sum(words in line for line in table.said) for words in ("cannot save", "can save again")] == [1, 1]


@pytest.mark.parametrize("pattern", [FILE, f"{FILE}-wal", f"{FILE}*", "journal.backup", "*", None])
def test_a_journal_that_is_deleted_during_play_is_written_again_whole(pattern, tmp_path):
    data = folders.data_dir()
    with Journal(data) as journal:
        type_line(begin_match(journal, HEADER), "holder Ada")
        match = begin_match(journal, HEADER)
        type_line(match, "holder Ben")
        for path in data.glob(pattern or "*"):
            path.unlink()
        if pattern is None:
            data.rmdir()
        type_line(match, "spin 3")
        after_a_power_cut = shutil.copytree(data, tmp_path / "cut off")
        with pytest.raises(BadInput, match="another companion"):
            Journal(data)
    (data / FILE).unlink()
    for folder in (after_a_power_cut, data):
        with Journal(folder) as journal:
            assert "holder Ada" in Match.load(journal, 1).record()
            assert Match.load(journal, 2).record() == match.record()


def test_a_journal_that_is_deleted_after_the_last_move_is_written_again_on_the_way_out(companion):
    with Journal(folders.data_dir()) as journal:
        type_line(begin_match(journal, HEADER), "holder Ben")
        shutil.rmtree(folders.data_dir())
    assert "holder Ben" in companion("export").out


def test_a_move_is_refused_if_a_deleted_journal_cannot_be_written_again(open_table, companion):
    table = open_table(folder=folders.data_dir())
    table.play("holder Ben")
    shutil.rmtree(folders.data_dir())
    with full_disk(), pytest.raises(Refusal, match="not-saved"):
        table.play("spin 3")
    table.play("spin 2")
    assert companion("export").out == table.record
