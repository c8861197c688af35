"""A full disk loses no game: caches make way, a reserve takes the moves, and past that nothing claims success."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from benchmarks.setting import COMPANION, begin_match, type_line
from companion.base import folders
from companion.base.lock import holds_unsaved_moves, locked
from companion.base.text import write_text
from companion.store.journal.journal import RESERVE_FILE, Journal
from companion.store.match import Match
from tests.faults.harm import full_disk
from tests.support import ROOT

HEADER = "game lion-king\nplayers Ada, Ben\n"
ONLY_THE_RESERVE = 4000
"""No page of the database can be written, and the start of the reserve can."""


def stored(name):
    (path := folders.data_dir() / name).parent.mkdir()
    path.write_bytes(b"x")
    return path


def test_the_caches_make_way_for_a_move_and_a_downloaded_voice_stays(open_table):
    table = open_table(folder=folders.data_dir())
    clip, voice = stored("speech/clip"), stored("voices/voice.onnx")
    with full_disk(ONLY_THE_RESERVE):
        table.press("Ben")
    assert (clip.exists(), voice.exists()) == (False, True)


def test_the_caches_make_way_for_a_board(monkeypatch):
    clip, board = stored("speech/clip"), folders.config_dir() / "boards" / "lion-king.toml"

    def sync(_):
        if clip.exists():
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    write_text(board, "[pond]")
    assert board.read_text() == "[pond]"


def test_moves_in_the_reserve_are_exported_and_outlast_power_cuts_until_there_is_room(open_table, companion, tmp_path):
    table = open_table(folder=folders.data_dir())
    with full_disk(ONLY_THE_RESERVE):
        table.press("Ben")
        assert "my card is full" in table.last_said
        table.restart()
        table.play("spin 3")
        table.restart()
        assert table.moves == ["holder Ben", "spin 3"]
        assert not holds_unsaved_moves(folders.data_dir())
    assert not any("cannot save" in line for line in table.said)
    assert companion("export").out == table.record
    table.wait(31)
    assert any("I have room again" in line for line in table.said)
    assert not any((folders.data_dir() / RESERVE_FILE).read_bytes())
    table.restart()
    assert (table.moves, companion("export").out) == (["holder Ben", "spin 3"], table.record)


def test_a_game_is_begun_by_a_script_on_a_disk_that_was_full_at_boot():
    Journal(folders.data_dir()).close()
    with full_disk(ONLY_THE_RESERVE), Journal(folders.data_dir(), must_save=True) as journal:
        match = begin_match(journal, HEADER)
        match.play(match.after_typing("holder Ben"), "typed", must_save=True)
        assert (journal.fault, journal.unsaved) == (None, [])
    with Journal(folders.data_dir()) as journal:
        assert (Match.load(journal, 1).record(), journal.shortage) == (f"{HEADER}holder Ben\n", None)


def test_a_power_cut_before_the_reserve_is_emptied_doubles_no_move(tmp_path):
    path = folders.data_dir() / RESERVE_FILE
    with Journal(folders.data_dir()) as journal:
        match = begin_match(journal, HEADER)
        with full_disk(ONLY_THE_RESERVE):
            type_line(match, "holder Ben")
        shutil.copy(path, tmp_path / "before")
        type_line(match, "spin 3")
    shutil.copy(tmp_path / "before", path)
    for read_only in (True, False):
        with Journal(folders.data_dir(), read_only=read_only) as journal:
            assert (Match.load(journal, 1).record(), journal.rescues) == (match.record(), [])


def test_past_the_reserve_every_other_command_learns_of_the_unsaved_moves(open_table, companion, monkeypatch):
    table = open_table(folder=folders.data_dir())
    with full_disk():
        table.press("Ben")
    assert "moves that it cannot save" in companion("play", "lion-king", "--json").err
    (storage,) = [found for found in companion("doctor", "--json").objects if found["check"] == "storage"]
    assert (storage["status"], "moves that it cannot save" in storage["message"]) == ("fail", True)
    table.wait(31)
    assert not holds_unsaved_moves(folders.data_dir())
    assert "another companion is using it" in companion("play", "lion-king", "--json").err


@pytest.mark.parametrize("kind", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_prints_the_unsaved_game_as_a_record_and_fails(kind):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    words = [*COMPANION, "play", "lion-king", "--players", "Ada,Ben", "--no-sound"]
    with subprocess.Popen(
        words,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        **pipes,
    ) as table:
        next(line for line in table.stdout if "cannot save" in line)
        table.send_signal(kind)
        told = table.stderr.read()
    assert (table.returncode, f"\n{HEADER}" in told, "moves that are not saved" in told) == (2, True, True)


@pytest.mark.parametrize("flags", [[], ["--remove"]])
def test_the_installer_stops_no_service_that_has_unsaved_moves(tmp_path, flags):
    command = [sys.executable, ROOT / "systemd" / "install.py", "--root", tmp_path, *flags]
    with locked(tmp_path / "var/lib/companion/data") as say_unsaved:
        say_unsaved(True)
        ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, "moves that it cannot save" in ran.stderr) == (2, "", True)
