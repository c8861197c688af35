import random
import shutil
import zipfile

import pytest

from benchmarks.setting import begin_match, type_line
from companion.base import folders
from companion.store.backup.layout import MARK
from companion.store.journal.journal import Journal
from companion.store.settings import load_settings, settings_path
from tests.backup.files import RELEASED, assert_the_games_are_back, files_in, rezipped, write
from tests.faults.harm import full_disk, garbled


def test_a_new_card_gets_every_game_and_file(companion, saved, new_card):
    before = files_in(folders.config_dir())
    new_card()
    assert companion("restore", saved).out == "Restored 8 games and 11 other files.\n"
    assert files_in(folders.config_dir()) == before
    assert_the_games_are_back(companion)


@pytest.mark.parametrize("release", ["0.2.0", "0.3.0"])
def test_each_releases_backup_opens(companion, release):
    assert companion("restore", "-", stdin=(RELEASED / release / "backup.zip").read_bytes())[::2] == (0, "")
    assert load_settings().rig == "our-reference"
    assert_the_games_are_back(companion)


def test_one_that_a_mac_has_unzipped_and_zipped_again_opens(companion, saved, new_card):
    new_card()
    again = rezipped(saved, {"config/._box.toml": b"\0", ".DS_Store": b"\0"}, "family/")
    assert companion("restore", "-", stdin=again).status == 0
    assert not (folders.config_dir() / "._box.toml").exists()
    assert_the_games_are_back(companion)


@pytest.mark.parametrize(("config", "data"), [("config", "data"), ("one", "one"), ("top", "top/data")])
def test_caches_and_the_browsers_key_stay_behind_even_in_mid_game(companion, new_card, tmp_path, config, data):
    new_card(config, data)
    for name in ("speech/a.wav", "voices/a.onnx", "last-good/box.toml", "browser.key", "bookmark.toml"):
        write(folders.data_dir() / name)
    for name in ("names.toml", "games/__pycache__/a.pyc", "._names.toml"):
        write(folders.config_dir() / name)
    with Journal(folders.data_dir()) as journal:
        type_line(begin_match(journal, "game lion-king\nplayers Ada, Ben\n"), "holder Ben")
        companion("backup", tmp_path / "family.zip")
        assert "another companion" in companion("restore", tmp_path / "family.zip").err
    with zipfile.ZipFile(tmp_path / "family.zip") as archive:
        assert set(archive.namelist()) == {MARK, "config/names.toml", "data/bookmark.toml", "data/journal.sqlite3"}
    new_card("other", "other")
    companion("restore", tmp_path / "family.zip")
    assert "holder Ben" in companion("export").out


def test_what_a_restore_replaces_can_be_restored_in_turn(companion, saved, new_card):
    new_card()
    companion("play", "lion-king", "--players", "Zed,Yan", "--json", stdin="holder Yan")
    kept = companion("restore", saved).out.split()[-1].rstrip(".")
    assert_the_games_are_back(companion)
    companion("restore", kept)
    assert "holder Yan" in companion("export").out


@pytest.mark.parametrize("spoilt", [b"", bytes(50), b'rig = "our-ref'])
def test_a_file_that_was_damaged_when_it_was_saved_replaces_no_whole_one(companion, saved, spoilt):
    before = settings_path().read_bytes()
    ran = companion("restore", "-", stdin=rezipped(saved, {"config/settings.toml": spoilt}))
    assert (ran.status, settings_path().read_bytes()) == (0, before)
    assert "settings.toml: its copy in the backup is damaged" in ran.err
    assert_the_games_are_back(companion)


def test_a_folder_that_is_a_link_to_itself_is_named(companion, new_card, tmp_path):
    new_card().mkdir()
    folders.config_dir().symlink_to("config")
    ran = companion("backup", tmp_path / "family.zip")
    assert (ran.status, str(folders.config_dir()) in ran.err) == (2, True)


def test_a_laptops_backup_leaves_the_box_its_rig(companion, saved, new_card):
    new_card()
    write(settings_path(), b'rig = "pico"')
    companion("restore", "-", stdin=rezipped(saved, {"config/settings.toml": b"volume = 2"}))
    assert (load_settings().rig, load_settings().volume) == ("pico", 2)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({MARK: None}, f"it has no {MARK}"),
        ({MARK: b"version = 2"}, "from a newer companion"),
        ({"data/journal.sqlite3": None}, "it has no data/journal.sqlite3"),
        ({"data/journal.sqlite3": b"not a database" * 99}, "its saved games are damaged"),
        ({"config/../outside": b"x"}, "would land outside"),
        ({"config/boards": b"x"}, "cannot be unpacked"),
        ({"config/box.toml": None, "config/box.toml/x": b"x"}, "is in the way"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(companion, saved, changes, cause):
    before = files_in(folders.config_dir()), files_in(folders.data_dir())
    ran = companion("restore", "-", stdin=rezipped(saved, changes))
    assert (ran.status, files_in(folders.config_dir()), files_in(folders.data_dir())) == (2, *before)
    assert cause in ran.err


def test_a_garbled_file_is_restored_whole_or_not_at_all(companion, saved, new_card):
    whole, chance, card = files_in(folders.config_dir()), random.Random(0), new_card()
    for _ in range(40):
        shutil.rmtree(card, ignore_errors=True)
        ran = companion("restore", "-", stdin=garbled(saved.read_bytes(), chance))
        assert (ran.status, files_in(folders.config_dir())) in ((0, whole), (2, {}))


def test_a_full_disk_costs_neither_the_last_backup_nor_the_games(companion, saved):
    before = saved.read_bytes()
    with full_disk(1000):
        assert companion("backup", saved).status == companion("restore", saved).status == 2
    assert saved.read_bytes() == before
    assert_the_games_are_back(companion)


def test_a_backup_overwrites_no_other_file(companion, tmp_path):
    write(tmp_path / "notes.txt")
    assert "something else of that name" in companion("backup", tmp_path / "notes.txt").err
    assert (tmp_path / "notes.txt").read_bytes() == b"x"


def test_a_released_reserve_opens(companion):
    shutil.copy(RELEASED / "0.3.0" / "journal.reserve", folders.data_dir())
    assert companion("export").out == "game lion-king\nplayers Ada, Zoë\nholder Zoë\n"
