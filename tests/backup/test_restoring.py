"""A restore is all or nothing, and takes nothing that belongs to the machine."""

import io
import os
import shutil
import signal
import unicodedata
import zipfile
from contextlib import suppress
from itertools import count

import pytest

from companion.base import folders
from companion.base.own_files import forgiving
from companion.games import find_game
from companion.store.backup.staging import BEFORE
from companion.store.boards import find_board
from companion.store.journal.journal import FILE
from companion.store.settings import load_settings, settings_path
from tests.backup.files import RELEASED, assert_the_games_are_back, files_in, rezipped, write


class Killed(BaseException):
    pass


def after_steps(patch, steps, action):
    """From that change to the disk on, `action` comes before each."""
    taken = count()

    def watched(change):
        def step(*arguments, **options):
            if next(taken) >= steps:
                action()
            return change(*arguments, **options)

        return step

    for name in ("rename", "replace", "unlink", "rmdir", "mkdir", "fsync"):
        patch.setattr(os, name, watched(getattr(os, name)))


def kill():
    raise Killed


@pytest.fixture
def played_on(companion, saved, new_card, tmp_path):
    """Gives a way to go back to a card with a newer game and other files, and to see what is on it."""
    card = new_card()
    companion("play", "lion-king", "--players", "Zed,Yan", "--simulated", "--json", stdin="holder Yan")
    write(settings_path(), b"loudest = 3")
    write(folders.config_dir() / "box.toml", b"version = 1")
    first = shutil.copytree(card, tmp_path / "first")

    def look_and_go_back():
        record = companion("export").out
        seen = record, files_in(card / "config"), sorted(path.name for path in card.glob(f"data/{BEFORE}/*.zip"))
        assert not list(card.glob("*/.restoring*"))
        shutil.rmtree(card)
        shutil.copytree(first, card)
        return seen

    return look_and_go_back


@pytest.mark.parametrize(
    ("action", "stride"), [(kill, 1), (lambda: signal.raise_signal(signal.SIGHUP), 7)], ids=["killed", "hung up"]
)
def test_cut_off_at_any_step_it_has_done_all_or_nothing(companion, saved, played_on, action, stride):
    nothing = played_on()
    companion("restore", saved)
    everything, seen = played_on(), []
    for steps in count(0, stride):
        met = []
        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            after_steps(patch, steps, lambda met=met: (met.append(1), action()))
            companion("restore", saved)
        seen.append([nothing, everything].index(played_on()))
        if not met:
            break
    assert (seen, seen[0], seen[-1]) == (sorted(seen), 0, 1)


def test_a_disk_that_fails_half_way_is_named_and_the_next_command_finishes(companion, saved, played_on):
    companion("restore", saved)
    everything, rename = played_on(), os.rename

    def fail(source, target):
        if target.name == "box.toml":
            raise OSError(5, "Input/output error", str(target))
        rename(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "move", lambda source, target, _: fail(source, target))
        ran = companion("restore", saved)
    assert (ran.status, "not finished" in ran.err, "box.toml" in ran.err) == (2, True, True)
    assert played_on() == everything


@pytest.mark.parametrize(("theirs", "loudest"), [("", 4), ("loudest = 9", 4), ("Loudest = 2", 2), ("loudest = 99", 4)])
def test_it_never_raises_the_volumes_ceiling(companion, saved, theirs, loudest):
    write(settings_path(), b"loudest = 4\nidle_minutes = 5\nhints = false")
    companion("restore", "-", stdin=rezipped(saved, {"config/settings.toml": f"volume = 10\n{theirs}".encode()}))
    settings = load_settings()
    assert (settings.loudest, settings.volume, settings.idle_minutes, settings.hints) == (loudest, loudest, 5, True)


def test_code_is_left_out_unless_it_is_asked_for(companion, saved):
    with_code, path = rezipped(saved, {"config/games/snap.py": b"1"}), folders.config_dir() / "games" / "snap.py"
    ran = companion("restore", "-", stdin=with_code)
    assert (ran.status, path.exists(), "games/snap.py" in ran.err, "--with-code" in ran.err) == (0, False, True, True)
    assert companion("restore", "-", "--with-code", stdin=with_code).err == ""
    assert path.read_bytes() == b"1"
    assert companion("restore", "-", stdin=with_code).err == ""


def test_a_file_that_was_taken_out_of_it_is_named(companion, saved):
    ran = companion("restore", "-", stdin=rezipped(saved, {"config/box.toml": None}))
    assert (ran.status, ran.err) == (0, "companion: standard input: it should hold config/box.toml, and does not\n")


class Unflagged(zipfile.ZipInfo):
    """Its name is written as these bytes, with no word of their encoding."""

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode("latin-1"), self.flag_bits


@pytest.mark.parametrize("source", ["this release", "0.2.0"])
@pytest.mark.parametrize(
    "spell",
    [
        str.encode,
        lambda name: unicodedata.normalize("NFD", name).encode(),
        lambda name: name.replace("/", "\\").encode(),
        lambda name: name.encode("cp850"),
    ],
    ids=["zip -r", "a Mac", "PowerShell", "Explorer"],
)
def test_one_that_was_zipped_again_is_restored_whole(companion, saved, new_card, source, spell):
    original, packed = saved if source == "this release" else RELEASED / source / "backup.zip", io.BytesIO()
    with zipfile.ZipFile(original) as old, zipfile.ZipFile(packed, "w") as new:
        extra = {"config/recordings/Zoë.wav": b"x", "config/recordings/Íñigo.wav": b"y"}
        for name, data in ({"config/": b"", **extra} | {name: old.read(name) for name in old.namelist()}).items():
            new.writestr(Unflagged(spell(f"family/{name}").decode("latin-1")), data)
    new_card("expected", "expected-data")
    companion("restore", "-", stdin=rezipped(original, extra))
    expected = files_in(folders.config_dir())
    new_card()
    assert companion("restore", "-", stdin=packed.getvalue())[::2] == (0, "")
    assert files_in(folders.config_dir()) == expected
    assert_the_games_are_back(companion)


def test_damaged_games_are_refused_over_whole_ones_and_salvaged_on_a_new_card(companion, saved, new_card):
    journal = (folders.data_dir() / FILE).read_bytes().replace(b"players Ada", b"players Ida", 1)
    spoilt = rezipped(saved, {f"data/{FILE}": journal})
    assert companion("restore", "-", stdin=spoilt).status == 2
    new_card()
    ran = companion("restore", "-", stdin=spoilt)
    assert (ran.out.startswith("Restored 7 games"), "may be missing" in ran.err) == (True, True)


def test_an_older_and_shorter_board_is_not_taken_for_one_that_is_cut_short(companion, saved):
    game = find_game("lion-king")
    with forgiving(pytest.fail):
        older = find_board(game, None).text.partition("[path]")[0]
    companion("restore", "-", stdin=rezipped(saved, {"config/boards/lion-king.toml": older.encode()}))
    with forgiving(pytest.fail):
        assert find_board(game, None).text == older


def copies():
    return sorted(path.name for path in (folders.data_dir() / BEFORE).glob("*.zip"))


def test_the_last_three_copies_are_kept(companion, saved):
    for _ in range(5):
        companion("play", "lion-king", "--simulated", "--json")
        companion("restore", saved)
    assert copies() == ["3.zip", "4.zip", "5.zip"]


def test_trying_one_backup_after_another_keeps_what_was_here_at_first(companion, saved):
    companion("play", "lion-king", "--players", "Zed,Yan", "--simulated", "--json", stdin="holder Yan")
    for volume in range(6):
        companion("restore", "-", stdin=rezipped(saved, {"config/settings.toml": b"volume = %d" % volume}))
    assert copies() == ["1.zip", "unplayed.zip"]
    companion("restore", folders.data_dir() / BEFORE / "1.zip")
    assert "holder Yan" in companion("export").out
