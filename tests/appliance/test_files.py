"""No file that an owner can touch keeps the box silent."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from companion.appliance.files import look_over, part_of, settings_and_rig
from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import forgiving
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.games import find_game
from companion.store import bookmark
from companion.store.boards import save_board
from companion.store.box import missing_pieces, save_missing_pieces
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import Settings, load_settings, save_settings, settings_path
from companion.web.auth import Auth
from hw.loop import SimulatedLoop
from hw.rig import GPIO, Pin
from tests.support import ROOT

FILES = {
    "config/settings.toml": "settings-file",
    "config/box.toml": "box-file",
    "config/boards/hunchback.toml": "board-file",
    "config/rigs/our-reference.toml": "rig-file",
    "config/phrases/en/common/ours.toml": "phrase-file",
    "config/phrases/es/lion-king.toml": "phrase-file",
    "config/pronunciation/es.toml": "pronunciation-file",
    "data/bookmark.toml": "bookmark-file",
    "data/browser.key": "key-file",
}
HARMS = {
    "empty": lambda path, data: path.write_bytes(b""),
    "zeros": lambda path, data: path.write_bytes(bytes(len(data))),
    "cut": lambda path, data: path.write_bytes(data[: data.find(b'"') + 2 if b'"' in data else 10]),
    "folder": lambda path, data: path.mkdir(),
    "pipe": lambda path, data: os.mkfifo(path),
}


def write(name, text):
    path = folders.config_dir() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


class Boot:
    """What the service does with the files as it starts."""

    def __init__(self, rig=None):
        self.mishaps, self.warnings = [], []
        with forgiving(self.mishaps.append), Journal() as journal:
            self.settings, self.rig, self.is_simulated = settings_and_rig(rig, is_simulated=False)
            bookmark.marked_game(journal)
            Auth(folders.data_dir() / "browser.key", float)
            look_over(self.settings.language, self.warnings.append)
        self.parts = {part_of(mishap) for mishap in self.mishaps}
        self.told = " ".join(mishap.message for mishap in self.mishaps)


@pytest.fixture
def home(companion_home):
    shutil.copytree(ROOT / "tests" / "released" / "0.1.0", companion_home, dirs_exist_ok=True)
    write("phrases/en/common/ours.toml", 'welcome = "Off we go!"')
    write("phrases/es/lion-king.toml", 'title = "Simba"')
    write("pronunciation/es.toml", '[words]\nSiobhan = "Shivón"')
    return companion_home


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_kept_and_told_of_and_its_last_good_copy_comes_back(home, name, harm):
    well, path = Boot(), home / name
    assert (well.mishaps, well.warnings) == ([], [])
    good = path.read_bytes()
    path.unlink()
    HARMS[harm](path, good)
    inode = path.stat().st_ino

    boot = Boot()
    assert (boot.settings, boot.rig, boot.is_simulated) == (well.settings, well.rig, False)
    assert boot.parts == {FILES[name]}
    assert f"trouble.{FILES[name]}" in open_phrasebook(None).wordings
    assert f"{path.name}.damaged-1" in boot.told
    assert path.with_name(f"{path.name}.damaged-1").stat().st_ino == inode
    assert name.startswith("data") or path.read_bytes() == good
    assert Boot().mishaps == []


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("config")])
def test_with_no_good_copy_it_still_comes_up_real_and_other_commands_refuse_by_name(home, name, companion):
    (home / name).write_bytes(bytes(100))
    ran = companion("doctor", "--simulated")
    assert (home / name).name in ran.out + ran.err
    boot = Boot()
    assert (FILES[name] in boot.parts, boot.is_simulated, len(boot.rig.buttons)) == (True, False, 9)
    assert not Boot().is_simulated


def test_one_bad_line_costs_neither_the_rig_nor_the_language():
    write("settings.toml", 'volum = 3\nrig = "pico"\nlanguage = "es"\nhints = tr')
    assert Boot().settings == Settings(rig="pico", language="es") == load_settings()


@pytest.mark.parametrize("text", [None, "# Our sett", "volume = 3\n", 'rig = "referense"', 'rig = "\\u0000.toml"'])
def test_settings_that_lose_the_rig_get_it_back(text):
    write("settings.toml", 'rig = "reference"')
    Boot()
    settings_path().unlink() if text is None else settings_path().write_text(text)
    boot = Boot()
    assert (boot.rig.name, boot.is_simulated, boot.parts) == ("reference", False, {"settings-file"})
    assert load_settings().rig == "reference"


def test_with_no_rig_ever_saved_it_is_simulated_and_nothing_is_wrong():
    write("settings.toml", "volume = 3")
    assert (Boot().is_simulated, Boot().mishaps) == (True, [])


def test_a_rig_that_is_cut_between_lines_or_deleted_comes_back(home):
    whole, path = Boot().rig, home / "config" / "rigs" / "our-reference.toml"
    text = path.read_text()
    path.write_text(text[: text.index("[sound]")])
    assert "cut short" in Boot().told
    path.unlink()
    assert "has gone" in Boot().told
    assert load_rig("our-reference") == whole
    path.write_text(text[: text.index("[sound]")] + "# No speaker.")
    assert (Boot().rig.sound, Boot().mishaps) == (None, [])


@pytest.mark.parametrize("name", ["boards/hunchback.toml", "boards/lion-king.toml", "box.toml", "settings.toml"])
def test_no_file_that_is_cut_at_a_lines_end_replaces_its_good_copy(home, name):
    Boot()
    whole = (path := home / "config" / name).read_text()
    for end in [place + 1 for place, letter in enumerate(whole.rstrip()) if letter == "\n"][-3:]:
        path.write_text(whole[:end])
        assert name in Boot().told
        assert path.read_text() == whole


def test_a_command_builds_nothing_on_a_file_that_is_cut_short_and_doctor_names_it(home, companion):
    Boot()
    whole = (path := home / "config" / "boards" / "lion-king.toml").read_text()
    path.write_text(whole[: whole.index("[path]")])
    with pytest.raises(BadInput, match="cut short"):
        save_board(find_game("lion-king"), {"pond": {"tabs": 12}})
    assert "lion-king.toml: it is cut short" in companion("doctor", "--simulated").out
    Boot()
    assert path.read_text() == whole


def test_a_rig_that_is_named_on_the_command_line_and_kept_elsewhere_is_left_where_it_is(tmp_path):
    path = shutil.copy(folders.shipped() / "rigs" / "reference.toml", tmp_path / "mine.toml")
    whole = Boot(str(path)).rig
    path.write_text("[butt")
    assert (Boot(str(path)).rig, path.read_text()) == (whole, "[butt")


def test_what_is_changed_after_the_start_is_in_the_good_copy(home):
    Boot()
    before = load_settings()
    save_settings(before, Settings(**vars(before) | {"volume": 9}))
    save_missing_pieces(find_game("hunchback"), ["tokens"])
    for name in ("settings.toml", "box.toml"):
        write(name, "")
    assert (Boot().settings.volume, missing_pieces(find_game("hunchback"))) == (9, {"tokens"})


def test_a_newer_companions_file_is_left_as_it_is():
    path = write("settings.toml", 'version = 2\nrig = "pico"')
    assert (Boot().rig.name, path.read_text()) == ("pico", 'version = 2\nrig = "pico"')


def test_one_bad_phrase_costs_only_itself():
    path = write("phrases/en/common/ours.toml", 'welcome = "Hi {kids}"\nresumed = "Again!"\nwelcom = "Hi"')
    write("phrases/en/lionking.toml", 'title = "Simba"')
    boot = Boot()
    assert ("{kids}" in boot.told, path.exists()) == (True, True)
    assert ["lionking.toml: it is never read" in boot.warnings[0], "Is it welcome?" in boot.warnings[1]] == [True] * 2
    with forgiving(id):
        assert open_phrasebook(None).say(phrase("resumed")) == "Again!"


@pytest.mark.parametrize("code", ["def (", "\0\0\0", "", "raise SystemExit"])
def test_an_owners_game_that_cannot_load_is_told_of_and_left_alone(code):
    path = write("games/snap.py", code)
    assert (Boot().parts, path.read_text()) == ({"game-file"}, code)


def test_a_macs_hidden_twins_stop_no_command(home, companion):
    for name in ("phrases/en/common/._ours.toml", "phrases/._en", "rigs/._our-pico.toml", "games/._snap.py"):
        write(name, "\0\5\26\7\0\2\0\0Mac OS X")
    assert companion("play", "lion-king", "--players", "Ada,Ben", "--simulated", "--json").status == 0
    assert "._" not in companion("box").out + companion("hw", "test", "--rig", "none").err
    assert (Boot().parts, Boot().parts) == ({"stray-file"}, set())


def test_doctor_warns_of_a_misspelt_phrase_and_an_empty_file(laptop, companion):
    write("phrases/en/lion-king.toml", 'titel = "Simba"')
    write("settings.toml", "")
    (files,) = [check for check in companion("doctor", "--json").objects if check["check"] == "files"]
    assert files["status"] == "warn"
    assert "Is it title?" in files["message"]
    assert "settings.toml: it is empty" in files["message"]


def test_the_service_speaks_and_its_buttons_work_with_everything_damaged_at_once(home, on_a_pi):
    write("settings.toml", 'rig = "starter"')
    Boot()
    for name in (*FILES, "data/journal.sqlite3"):
        (home / name).write_bytes(bytes(64))
    service = on_a_pi("serve", "--no-sound")
    service.hear("my settings file was damaged")
    service.wait_until(lambda: any("box.toml.damaged-1" in line for line in service.heard))
    assert service.finish(signal.SIGTERM) == 0
    service = on_a_pi("serve", "--no-sound")
    service.hear("Welcome back")
    service.press(26, until="took back")
    assert not [line for line in service.heard if "damaged" in line]


def test_the_service_plays_unsaved_beside_a_newer_companions_journal(home, on_a_pi):
    write("settings.toml", 'rig = "starter"')
    with closing(sqlite3.connect(home / "data" / "journal.sqlite3")) as database:
        database.execute("PRAGMA user_version = 2")
    on_a_pi("serve", "--no-sound").hear("I cannot save")


@pytest.mark.parametrize("text", ["volume = ", "\0" * 40, ""])
def test_damaged_settings_never_end_in_a_refusal_of_the_rig_that_was_guessed(laptop, companion, monkeypatch, text):
    write("settings.toml", text)
    monkeypatch.setattr("companion.cli.commands.serve.Loop", SimulatedLoop)
    monkeypatch.setattr(SimulatedLoop, "run", lambda loop: loop.advance(30))
    ran = companion("serve", "--no-sound")
    assert (ran.status, "asks for real pins" in ran.err) == (0, True)
    assert "my settings file was damaged" in ran.out
    assert ran.out.count("I cannot feel my buttons") == 1


def test_a_person_who_asks_for_pins_that_are_not_there_is_refused(laptop, companion):
    ran = companion("serve", "--no-sound", "--rig", "starter")
    assert (ran.status, ran.out, "add --simulated" in ran.err) == (2, "", True)


def test_the_service_tells_of_pins_that_it_cannot_open_and_takes_them_when_it_can(
    make_pi, switch, companion, monkeypatch
):
    pi = make_pi("pi5").turn_on_buses()
    chips = {chip: chip.with_name(f"late-{chip.name}") for chip in (pi.root / "dev").glob("gpiochip*")}
    for chip, hidden in chips.items():
        chip.rename(hidden)

    def run(loop):
        loop.advance(12)
        for chip, hidden in chips.items():
            hidden.rename(chip)
        loop.advance(6)
        for is_high in (False, True):
            pi.drive(Pin(GPIO, 23), is_high)
            loop.advance(0.1)

    monkeypatch.setattr("companion.cli.commands.serve.Loop", SimulatedLoop)
    monkeypatch.setattr(SimulatedLoop, "run", run)
    lost, _, back = companion("serve", "--no-sound", "--rig", "starter").out.partition("I can feel my buttons again")
    assert lost.count("I cannot feel my buttons") == 1
    assert "Who is playing?" in back
