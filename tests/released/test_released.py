"""What an owner stored with any release must open in this one. keep.py writes each release's folder."""

import json
import shutil
from pathlib import Path

import pytest

from companion.base import folders
from companion.games import find_game
from companion.outputs.sound import family_sounds
from companion.outputs.sound.pronunciation import open_pronunciation
from companion.store import bookmark
from companion.store.boards import find_board
from companion.store.box import missing_pieces
from companion.store.journal.journal import BACKUP_FILE, FILE, Journal
from companion.store.learned import note_of
from companion.store.match import Match
from companion.store.rigs import load_rig
from companion.store.settings import last_good_settings, load_settings
from tests.support import assert_state

SECOND = Path(__file__).parent / "0.2.0"
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/states.jsonl"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def games(request, companion_home):
    """The release's folders become the owner's. Gives each game's number, record and last state."""
    shutil.copytree(request.param, companion_home, dirs_exist_ok=True)
    states = map(json.loads, (companion_home / "states.jsonl").read_text().splitlines())
    return [(number, companion_home / "records" / f"{number}.txt", state) for number, state in enumerate(states, 1)]


def test_there_is_a_release():
    assert RELEASES


@pytest.mark.parametrize("lost", [None, FILE, BACKUP_FILE])
def test_its_saved_games_load_from_either_copy(games, lost):
    if lost:
        (folders.data_dir() / lost).unlink()
    with Journal(folders.data_dir()) as journal:
        for number, record, state in games:
            match = Match.load(journal, number)
            assert match.record() == record.read_text(encoding="utf-8")
            assert_state(json.loads(json.dumps(match.head.facts())), state)
        assert len(journal.rescues) == (lost == FILE)
        assert bookmark.marked_game(journal) == 2


def test_its_records_replay(games, companion):
    for _, record, state in games:
        (replayed,) = companion("replay", record, "--json").objects
        assert_state(replayed, {key: state[key] for key in ("game", "players", "asks", "actor", "over")})


def test_its_owner_plays_on_and_starts_new_games(games, companion):
    for name, state in {state["game"]: state for _, _, state in games}.items():
        resumed = companion("play", name, "--resume", "--simulated", "--json", stdin=state["options"][0])
        assert (resumed.err, "refused" in resumed.objects[1]) == ("", False)
        assert companion("play", name, "--simulated", "--json").objects[0]["game"] == name


def test_its_settings_rigs_boards_and_box_mean_what_they_did(games):
    settings = load_settings()
    assert (settings.volume, settings.talk_less, settings.language) == (4, True, "es")
    assert load_rig(settings.rig).spinner.calibrations["lion-king"].zero == 12.5
    for path in (folders.config_dir() / "rigs").iterdir():
        assert len(load_rig(path.stem).buttons) == 9
    for game in map(find_game, {state["game"] for _, _, state in games}):
        assert find_board(game, None).read(game).layout() != game.board().layout()
        assert missing_pieces(game)


def test_its_pronunciation_is_used(games):
    assert open_pronunciation("en", pytest.fail)("Siobhan") == "Shivawn"


@pytest.fixture
def second(companion_home):
    """For what the first release did not store."""
    shutil.copytree(SECOND, companion_home, dirs_exist_ok=True)


def test_the_second_releases_settings_and_their_good_copy_mean_what_they_did(second):
    settings = load_settings()
    assert (settings.music, settings.spinner, settings.loudest, settings.idle_minutes) == (False, "own", 6, 45)
    assert last_good_settings() == settings


def test_its_children_keep_their_colours_and_its_board_what_was_seen(second):
    with Journal(folders.data_dir()) as journal:
        match = Match.load(journal, journal.last_id("lion-king"))
    assert match.buttons[:3] == ("seat4", "seat2", "seat1")
    assert note_of(match.opening).tally == {"graveyard": {9: "B", 13: "b", 14: "B", 18: "S"}}


def test_its_recordings_and_music_are_found(second):
    assert sorted(family_sounds.recordings("lion-king")) == ["news.nala", "zoë"]
    assert list(family_sounds.sound_files(family_sounds.music_folder("lion-king"))) == ["battle"]


def test_its_trace_of_usb_buttons_decodes(companion):
    events = companion("hw", "decode", SECOND / "usb-trace.csv", "--rig", "usb", "--json").objects
    assert [event["control"] for event in events] == ["seat1", "a", "ok", "undo"]
