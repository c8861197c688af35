import shutil

from playwright.sync_api import expect

from companion.base import folders
from companion.store.settings import settings_path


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
