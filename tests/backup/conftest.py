import shutil

import pytest

from companion.base import folders
from tests.backup.files import RELEASED, write


@pytest.fixture
def new_card(monkeypatch, tmp_path):
    def change(config="config", data="data"):
        monkeypatch.setenv("COMPANION_CONFIG_DIR", str(tmp_path / "card" / config))
        monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "card" / data))
        return tmp_path / "card"

    return change


@pytest.fixture
def saved(companion, companion_home, tmp_path):
    """The backup of a family that has played the first release."""
    shutil.copytree(RELEASED / "0.1.0", companion_home, dirs_exist_ok=True)
    write(folders.config_dir() / "music" / "Zoë's song.ogg")
    assert companion("backup", tmp_path / "family.zip").out.startswith("Saved 8 games and 11 other files")
    return tmp_path / "family.zip"
