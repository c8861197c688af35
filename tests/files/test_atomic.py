import signal
import subprocess
import sys

import pytest

from companion.base.atomic import replacing

KILLED = """
import os, pathlib, sys
from companion.base.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "file").write_text("old")
    return tmp_path / "folder" / "file"


def texts_beside(path):
    return sorted(file.read_text() for file in path.parent.iterdir())


def test_a_block_that_raises_leaves_the_old_file_and_no_draft(path):
    def write():
        with replacing(path) as draft:
            draft.write_text("new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write()
    assert texts_beside(path) == ["old"]


def test_the_draft_of_a_killed_process_goes_with_the_next_write_and_that_of_a_live_one_stays(path):
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == -signal.SIGKILL
    assert texts_beside(path) == ["half", "old"]
    with replacing(path.with_name("slow")) as slow:
        slow.write_text("slow")
        with replacing(path.with_name("quick")) as quick:
            quick.write_text("quick")
    assert texts_beside(path) == ["old", "quick", "slow"]


def test_a_secret_is_private_from_its_first_byte(path):
    with replacing(path, 0o600) as draft:
        assert draft.stat().st_mode & 0o777 == 0o600
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_error_names_the_folder_and_not_the_draft(path):
    with pytest.raises(FileNotFoundError) as raised, replacing(path.parent / "gone" / "file"):
        pass
    assert raised.value.filename == str(path.parent / "gone")
