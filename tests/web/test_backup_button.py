import io
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from companion.base import folders
from companion.base.lock import InUse
from companion.store.backup.restoring import Restore
from companion.store.backup.staging import BEFORE
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.names import add_names, known_names, remove_names
from companion.store.settings import settings_path
from companion.web import backup
from tests.faults.harm import full_disk
from tests.web.chromium import SMALL_PHONE
from tests.web.serving import LION_KING

HUNCHBACK = "game hunchback\nplayers Cy, Dot\ncrown Cy"


def test_the_page_saves_a_backup_that_the_command_restores(served, open_page, companion, monkeypatch, tmp_path):
    settings_path().write_text("volume = 3")
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Settings")
    with tablet.page.expect_download() as saving:
        tablet.tap("Save a backup")
    assert saving.value.suggested_filename.endswith(".zip")
    for name in ("CONFIG", "DATA"):
        monkeypatch.setenv(f"COMPANION_{name}_DIR", str(tmp_path / "new card" / name))
    assert companion("restore", saving.value.path()).status == 0
    assert settings_path().read_text() == "volume = 3"


def test_a_backup_that_fails_says_why_and_saves_nothing(served, open_page):
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Settings")
    shutil.rmtree(folders.config_dir())
    folders.config_dir().write_text("not a folder")
    tablet.tap("Save a backup")
    expect(tablet.page.get_by_role("alert").filter(has_text="cannot be saved")).to_be_visible()
    tablet.troubles[:] = [trouble for trouble in tablet.troubles if "400" not in trouble]


def choose(tablet, content):
    with tablet.page.expect_file_chooser() as choosing:
        tablet.tap("Restore a backup")
    choosing.value.set_files({"name": "family.zip", "mimeType": "application/zip", "buffer": content})


def test_a_grown_up_restores_a_backup_and_its_game_goes_on(served, open_page):
    served.start(f"{LION_KING}holder Ada")
    served.tap("settings", language="es")
    add_names(["Ada"])
    saved = served.ask("/page/backup").body
    served.tap("settings", language="en")
    remove_names(["Ada"])
    served.play("spin 3")
    served.start(HUNCHBACK)
    phone = open_page(served, SMALL_PHONE)
    phone.tap("Grown-ups", "Settings")
    choose(phone, saved)
    phone.shows("Ya están aquí vuestras partidas", "#notices")
    phone.page.locator(".waiting .go").tap()
    phone.shows("Ada", ".whose")
    served.play("spin 2")
    assert known_names() == ("Ada",)
    with Journal(folders.data_dir(), read_only=True) as journal:
        assert Match.load(journal, journal.last_id()).record().endswith("holder Ada\nspin 2\n")
        assert journal.rescues == []
    with pytest.raises(InUse):
        Journal(folders.data_dir())
    assert served.ask("/page/backup", (folders.data_dir() / BEFORE / "1.zip").read_bytes()).status == 200
    assert "crown Cy" in served.ask("/page/record?number=2").body.decode()


def test_a_bad_file_is_refused_and_the_game_plays_on(served, open_page):
    served.start(HUNCHBACK)
    saved, files = served.ask("/page/backup").body, sorted(folders.data_dir().rglob("*"))
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Settings")
    choose(tablet, saved[:-30])
    expect(tablet.page.get_by_role("alert").filter(has_text="Nothing was changed")).to_be_in_viewport()
    assert [path for path in files if not path.exists()] == []
    assert not (folders.data_dir() / BEFORE).exists()
    served.play("spin red")
    assert served.moves == ["crown Cy", "spin red"]


def test_the_page_never_restores_code(served):
    file = io.BytesIO(served.ask("/page/backup").body)
    with zipfile.ZipFile(file, "a") as archive:
        for name in ("config/games/ours.py", "data/Games/ours.PY", "config/boards/ours.toml"):
            archive.writestr(name, "")
    assert "only the command" in served.ask("/page/backup", file.getvalue()).json["told"]
    restored = [path.name for folder in (folders.config_dir(), folders.data_dir()) for path in folder.rglob("ours.*")]
    assert restored == ["ours.toml"]


def test_nothing_is_restored_over_a_lesson_or_past_the_limit_or_without_the_code(serve, monkeypatch):
    served = serve(is_lan=True)
    joined = {"authorization": f"Bearer {served.web.auth.code}"}
    assert served.ask("/page/backup", b"any").status == 401
    monkeypatch.setattr(backup, "MAX_BYTES", 2)
    assert served.ask("/page/backup", b"any", **joined).status == 413
    served.ask("/page/taps", {"do": "teach", "game": "lion-king"}, **joined)
    assert served.ask("/page/backup", b"", **joined).status == 409


def test_the_page_saves_the_moves_that_a_full_disk_has_refused(served, companion, monkeypatch, tmp_path):
    served.start(LION_KING)
    with full_disk():
        served.press("seat2")
        assert served.station.journal.unsaved
        saved = served.ask("/page/backup").body
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "new card"))
    assert companion("restore", "-", stdin=saved).status == 0
    assert companion("export").out.endswith("holder Ben\n")


def test_the_page_names_what_a_backup_lacks_both_ways(served, open_page):
    (folders.config_dir() / "music").symlink_to("unplugged")
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Settings")
    with tablet.page.expect_download() as saving:
        tablet.tap("Save a backup")
    expect(tablet.page.get_by_role("alert").filter(has_text="music: cannot be read")).to_be_visible()
    choose(tablet, saving.value.path().read_bytes())
    tablet.shows("damaged or missing", "#notices")
    assert "should hold config/music" in served.view()["warnings"][-1]


def test_a_game_that_is_begun_during_a_restore_is_not_lost(served, monkeypatch):
    saved, keep = served.ask("/page/backup").body, Restore.keep_what_is_here
    monkeypatch.setattr(Restore, "keep_what_is_here", lambda restore: (keep(restore), served.start(HUNCHBACK)))
    assert "restored nothing" in served.ask("/page/backup", saved).json["refused"]
    served.play("spin red")
    assert "spin red" in served.ask("/page/record?number=1").body.decode()
