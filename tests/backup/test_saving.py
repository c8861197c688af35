"""A backup that says it worked restores, and never takes the place of a better one."""

import os
import random
import shutil
import signal
import subprocess
import tempfile
import zipfile

import pytest

from benchmarks.setting import COMPANION
from companion.appliance.doctor.home import check_storage
from companion.base import folders
from companion.base.own_files import forgiving
from companion.games import find_game
from companion.store.backup import saving
from companion.store.boards import find_board
from companion.store.journal.journal import BACKUP_FILE, FILE, Journal
from tests.backup.files import RELEASED, assert_the_games_are_back, files_in, write
from tests.faults.harm import SOAK, full_disk, garbled, run_companion

PAGE = 4096


def games_in(folder):
    with Journal(folder, read_only=True) as journal:
        return [journal.load(number) for number in range(1, 10)], journal.rescues


def spoil_an_old_game():
    path = folders.data_dir() / FILE
    path.write_bytes(path.read_bytes().replace(b"players Ada", b"players Ida", 1))


def test_whatever_befalls_the_database_the_backup_has_every_game(companion, saved, new_card, tmp_path):
    data, chance = folders.data_dir(), random.Random(0)
    whole, games = (data / FILE).read_bytes(), games_in(data)
    zeroed = [whole[:start] + bytes(PAGE) + whole[start + PAGE :] for start in range(0, len(whole), PAGE)]
    for number, spoilt in enumerate([*zeroed, *(garbled(whole, chance) for _ in range(10 * SOAK))]):
        new_card(data=data)
        # Another number there cannot be told from a newer companion's.
        (data / FILE).write_bytes(spoilt[:60] + whole[60:64] + spoilt[64:])
        ran = companion("backup", tmp_path / "again.zip")
        assert ran.out.startswith("Saved 8 games"), number
        assert (check_storage().status == "warn") == ("Games restored: 8" in ran.err), number
        new_card(data=str(number))
        assert companion("restore", tmp_path / "again.zip").err == "", number
        assert games_in(folders.data_dir()) == games, number


def test_doctor_finds_one_wrong_bit_in_an_old_game_and_its_advice_mends_it(companion, saved):
    spoil_an_old_game()
    found = check_storage()
    assert found.status == "warn"
    for command in found.fix.replace("/var/tmp", str(saved.parent)).split(" && "):
        assert companion(*command.split()[1:]).status == 0
    assert check_storage().status == "ok"
    assert_the_games_are_back(companion)


def test_the_copy_before_a_restore_is_mended_too(companion, saved, new_card):
    spoil_an_old_game()
    damaged = (folders.data_dir() / FILE).read_bytes()
    kept = companion("restore", saved).out.split()[-1].rstrip(".")
    with zipfile.ZipFile(kept) as archive:
        assert archive.read(f"data/{FILE}.damaged") == damaged
    new_card()
    assert companion("restore", kept).err == ""
    assert_the_games_are_back(companion)


def lose_both_copies_of_a_game():
    spoil_an_old_game()
    (folders.data_dir() / BACKUP_FILE).unlink()


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        (lose_both_copies_of_a_game, "more of 1 game than is here"),
        (lambda: shutil.rmtree(folders.data_dir()), "more of 8 games than is here"),
        (lambda: write(folders.config_dir() / "box.toml", bytes(90)), "config/box.toml, which is damaged"),
        (lambda: (folders.config_dir() / "music").chmod(0), "song.ogg, which is damaged or cannot be read"),
    ],
)
def test_a_good_backup_is_never_replaced_by_a_worse_one(saved, harm, named):
    before = saved.read_bytes()
    harm()
    ran = run_companion("backup", saved)
    (folders.config_dir() / "music").chmod(0o700)
    assert (ran.returncode, ran.stdout, saved.read_bytes()) == (2, "", before)
    assert named in ran.stderr


def test_a_backup_of_the_last_release_is_not_replaced_from_a_new_card(companion, tmp_path):
    old = shutil.copy(RELEASED / "0.2.0" / "backup.zip", tmp_path)
    assert "more of 8 games than is here" in companion("backup", old).err


def test_more_play_replaces_it_and_a_deleted_file_keeps_it_beside_the_new_one(companion, saved):
    companion("play", "lion-king", "--simulated", "--json")
    write(folders.config_dir() / "box.toml", b"version = 1")
    assert companion("backup", saved)[::2] == (0, "")
    before = saved.read_bytes()
    (folders.config_dir() / "box.toml").unlink()
    assert "config/box.toml is no longer here" in companion("backup", saved).err
    assert saved.with_name("family.older-1.zip").read_bytes() == before


def test_a_board_that_is_cut_short_is_saved_whole(companion, saved, new_card):
    with forgiving(pytest.fail):
        whole = find_board(find_game("lion-king"), None).text
    (folders.config_dir() / "boards" / "lion-king.toml").write_text(whole[: whole.index("[path]")])
    assert "Its last good copy is saved" in companion("backup", saved).err
    new_card()
    companion("restore", saved)
    assert find_board(find_game("lion-king"), None).text == whole


@pytest.mark.parametrize("name", ["box.toml", "boards"])
def test_what_cannot_be_read_is_named_both_ways_and_costs_nothing_else(companion, saved, new_card, name):
    others = {path: data for path, data in files_in(folders.config_dir()).items() if not path.startswith(name)}
    (folders.config_dir() / name).chmod(0)
    ran = run_companion("backup", saved.with_name("new.zip"))
    (folders.config_dir() / name).chmod(0o700)
    assert (ran.returncode, ran.stdout, f"{name}: cannot be read" in ran.stderr) == (2, "", True)
    new_card()
    assert f"should hold config/{name}, and does not" in companion("restore", saved.with_name("new.zip")).err
    assert files_in(folders.config_dir()) == others


def test_a_backup_says_that_it_lacks_the_running_tables_unsaved_moves(open_table, companion, tmp_path):
    table = open_table(folder=folders.data_dir())
    with full_disk():
        table.press("Ben")
    ran = companion("backup", tmp_path / "family.zip")
    assert (ran.status, ran.out, "moves that it cannot save" in ran.err) == (2, "", True)


def test_it_has_the_moves_in_the_reserve(open_table, companion, new_card, tmp_path):
    table = open_table(folder=folders.data_dir())
    with full_disk(4000):
        table.press("Ben")
    assert companion("backup", tmp_path / "family.zip").status == 0
    new_card()
    companion("restore", tmp_path / "family.zip")
    assert companion("export").out == table.record


@pytest.mark.parametrize("kind", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_one_that_is_stopped_leaves_the_old_one_and_no_draft(companion, saved, monkeypatch, kind):
    before = files_in(saved.parent)
    monkeypatch.setattr(saving._Pipe, "take", lambda _: signal.raise_signal(kind))
    assert companion("backup", saved).status == 130
    assert files_in(saved.parent).keys() - before.keys() <= {"stdin"}
    assert saved.read_bytes() == before[saved.name]


@pytest.mark.parametrize("how", ["stopped", "left by its reader"])
def test_a_piped_one_that_is_broken_off_fails_and_is_no_zip_file(saved, how, tmp_path):
    write(folders.config_dir() / "music" / "long.ogg", os.urandom(2_000_000))
    with subprocess.Popen([*COMPANION, "backup", "-"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as backup:
        data = backup.stdout.read(100_000)
        if how == "stopped":
            backup.send_signal(signal.SIGINT)
            data += backup.stdout.read()
        backup.stdout.close()
        assert b"Saved" not in backup.stderr.read()
    write(tmp_path / "cut.zip", data)
    assert (backup.returncode in (2, 130), zipfile.is_zipfile(tmp_path / "cut.zip")) == (True, False)


def test_nothing_goes_through_the_temporary_folder(companion, saved, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/nowhere")
    assert companion("backup", saved).status == companion("restore", "-", stdin=saved.read_bytes()).status == 0
