"""The saved game is cut short, garbled, or from a newer companion."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from benchmarks.setting import begin_match, headers, random_line, type_line
from companion.base import folders
from companion.store.journal.journal import BACKUP_FILE, FILE, Journal
from companion.store.match import Match
from tests.faults.harm import SOAK, garbled


def play_every_game(journal, inputs=40):
    """For each game by its number, the record after each input."""
    records, chance = {}, random.Random(3)
    for header in headers().values():
        match = begin_match(journal, header, "sample")
        records[match.opening.id] = [match.record()]
        for _ in range(inputs):
            type_line(match, random_line(match, chance))
            records[match.opening.id].append(match.record())
    return records


@pytest.fixture
def saved(tmp_path):
    """The folders `closed`, after a clean stop, and `cut`, with the last inputs still in the log."""
    with Journal(tmp_path / "closed") as journal:
        records = play_every_game(journal)
        journal._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        match, chance = Match.load(journal, journal.last_id()), random.Random(4)
        for _ in range(10):
            type_line(match, random_line(match, chance))
            records[match.opening.id].append(match.record())
        shutil.copytree(tmp_path / "closed", tmp_path / "cut")
    return records


def spoilt_copy(tmp_path, chance, *, and_backup):
    folder = tmp_path / "spoilt"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(tmp_path / chance.choice(("closed", "cut")), folder)
    victim = chance.choice(sorted(folder.glob(f"{FILE}*")))
    for path in (victim, folder / BACKUP_FILE) if and_backup else (victim,):
        before = path.read_bytes()
        after = garbled(before, chance)
        # A small change to the format's number cannot be told from a newer companion's, and is refused as that.
        is_only_newer = path.name == FILE and after[60:64] != before[60:64] and after[68:72] == before[68:72]
        path.write_bytes(after[:60] + before[60:64] + after[64:] if is_only_newer else after)
    return folder


@pytest.mark.parametrize("read_only", [False, True])
def test_with_the_backup_whole_no_damage_costs_a_move(tmp_path, saved, read_only):
    for seed in range(25 * SOAK):
        with Journal(spoilt_copy(tmp_path, random.Random(seed), and_backup=False), read_only=read_only) as journal:
            assert journal.last_id() == len(saved), seed
            for number, records in saved.items():
                assert Match.load(journal, number).record() == records[-1], seed


def test_with_both_copies_damaged_each_game_is_as_it_once_stood_and_play_goes_on(tmp_path, saved):
    for seed in range(25 * SOAK):
        chance = random.Random(seed)
        folder = spoilt_copy(tmp_path, chance, and_backup=True)
        with Journal(folder) as journal:
            for number, records in saved.items():
                if journal.load(number):
                    match = Match.load(journal, number)
                    assert match.record() == records[len(match.log)], seed
            match = begin_match(journal, headers()["lion-king"])
            type_line(match, random_line(match, chance))
        with Journal(folder) as journal:
            assert Match.load(journal, journal.last_id()).record() == match.record(), seed


def test_it_starts_keeps_the_damaged_file_and_says_so(companion):
    played = companion("play", "lion-king", "--players", "Ada,Ben", "--json", stdin="holder Ben\nspin 3\n")
    path = folders.data_dir() / FILE
    half = path.read_bytes()[:5000]
    path.write_bytes(half)

    exported = companion("export")
    assert exported.out.endswith("spin 3\n")
    assert "left alone" in exported.err
    assert path.read_bytes() == half

    resumed = companion("play", "--resume", "--json")
    assert resumed.objects == played.objects[-1:]
    assert "is kept as journal.damaged-1.sqlite3. Games restored: 1, with 2 inputs. Nothing" in resumed.err
    assert (path.parent / "journal.damaged-1.sqlite3").read_bytes() == half
    assert companion("play", "--resume", "--json").err == ""


def test_the_table_is_told_aloud(open_table):
    table = open_table(folder=folders.data_dir())
    table.press("Ada")
    table.close()
    (folders.data_dir() / FILE).write_bytes(b"not a database" * 500)
    table.restart()
    assert table.moves == ["holder Ada"]
    assert "damaged" in table.last_said


def lose_the_database_and_a_line(text):
    backup = folders.data_dir() / BACKUP_FILE
    (folders.data_dir() / FILE).write_bytes(b"\xff" * 9000)
    backup.write_text("\n".join(line for line in backup.read_text().split("\n") if not text or text not in line))


def test_it_says_what_it_could_not_restore_and_the_lost_future_never_comes_back(companion):
    companion("play", "lion-king", "--players", "Ada,Ben", "--json", stdin="holder Ben\nspin 3\nlanded nala\ntrade Ada")
    lose_the_database_and_a_line("spin 3")
    resumed = companion("play", "--resume", "--json", stdin="spin mufasa")
    assert "Not restored: inputs that came after a lost one: 2." in resumed.err
    assert "trade Ada" in (folders.data_dir() / "journal.damaged-1.backup").read_text()

    lose_the_database_and_a_line("")
    assert companion("export").out.endswith("holder Ben\nspin mufasa\n")


def test_it_says_when_a_whole_game_is_gone(companion):
    for players in ("Ada,Ben", "Cy,Dov"):
        companion("play", "lion-king", "--players", players, "--json")
    lose_the_database_and_a_line("Ada")
    assert "Not restored: games: 1." in companion("play", "--resume", "--json").err


def test_with_nothing_left_it_says_so_and_a_new_game_starts(companion):
    (folders.data_dir() / FILE).write_bytes(b"\xff" * 9000)
    resumed = companion("play", "--resume", "--json")
    assert resumed.status == 2
    assert "There was no backup" in resumed.err
    assert companion("play", "lion-king", "--json").status == 0


def test_another_journals_backup_is_not_mixed_in(companion, tmp_path):
    companion("play", "lion-king", "--players", "Ada,Ben", "--json", stdin="holder Ben\nspin 3\n")
    with Journal(tmp_path / "other") as journal:
        other = begin_match(journal, "game lion-king\nplayers Cy, Dov")
    shutil.copy(tmp_path / "other" / FILE, folders.data_dir())
    exported = companion("export")
    assert exported.out == other.record()
    assert "games of another journal" in exported.err


@pytest.mark.parametrize("version", [2, 999])
@pytest.mark.parametrize("words", [["export"], ["play", "--resume", "--json"], ["play", "lion-king"]])
def test_a_newer_companions_journal_is_refused_and_left_alone(companion, version, words):
    companion("play", "lion-king", "--json")
    path = folders.data_dir() / FILE
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {version}")
    before = path.read_bytes()
    ran = companion(*words)
    assert (ran.status, ran.out, path.read_bytes()) == (2, "", before)
    assert f"newer companion (format {version}" in ran.err


def test_a_game_of_newer_rules_is_refused(companion):
    with Journal(folders.data_dir()) as journal:
        opening = begin_match(journal, headers()["lion-king"]).opening
        journal.append(opening._replace(id=2, rules_version=99), must_save=True)
    assert "newer companion's rules" in companion("export").err
    assert companion("export", "--number", 1).status == 0


@pytest.mark.parametrize("name", [FILE, BACKUP_FILE, f"{FILE}-wal"])
@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_something_else_in_a_files_place_is_set_aside_and_games_are_saved_again(name, make):
    folder = folders.data_dir()
    with Journal(folder) as journal:
        records = play_every_game(journal, inputs=3)
    (folder / name).unlink(missing_ok=True)
    make(folder / name)
    for read_only in (True, False):
        with Journal(folder, read_only=read_only) as journal:
            assert Match.load(journal, 1).record() == records[1][-1]
    assert f"kept as {name}.damaged-1" in journal.rescues[0]
    with Journal(folder) as journal:
        begin_match(journal, headers()["lion-king"], "sample")
        assert (journal.last_id(), journal.rescues) == (len(records) + 1, [])
