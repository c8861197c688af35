"""Music, a family's own sounds and the natural voices, from the page."""

from itertools import pairwise
from pathlib import Path
from urllib.parse import urlencode

import pytest
import soundfile
from playwright.sync_api import expect

from companion.base import folders
from companion.outputs.sound import piper_install
from companion.store.settings import load_settings
from tests.outputs.playing import SHORT_LOOP, install_piper, own_file, put_voice, tone
from tests.web.chromium import PHONE_ON_ITS_SIDE
from tests.web.serving import LION_KING, wait_until
from tests.web.tablet import IN_A_HURRY

LISTEN = """
    window.clips = [];
    speechSynthesis.getVoices = () => [];
    const { start, stop } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () { clips.push(this); start.call(this); };
    AudioBufferSourceNode.prototype.stop = function (at) { this.isStopped = true; stop.call(this, at); };
"""
LOOPS = "clips.filter((clip) => clip.loop && !clip.isStopped).map((clip) => Math.round(clip.buffer.duration))"


def upload(served, sound, **query):
    return served.ask(f"/page/sounds/own?{urlencode(query)}", sound)


def own_files():
    return sorted(str(path.relative_to(folders.config_dir())) for path in folders.config_dir().rglob("*.wav*"))


def test_a_family_chooses_its_own_music_hears_it_in_the_page_and_switches_it_off(served, open_page):
    own_file("music/lion-king.toml", SHORT_LOOP)
    served.start(LION_KING)
    tablet = open_page(served, script=LISTEN)
    tablet.tap("Sound here")
    wait_until(lambda: tablet.page.evaluate(LOOPS) == [1])
    tablet.tap("Grown-ups", "Sounds")
    tablet.page.get_by_label("Game", exact=True).select_option("lion-king")
    with tablet.page.expect_file_chooser() as choosing:
        tablet.tap("Choose a file: The path")
    choosing.value.set_files({"name": "Our song.wav", "mimeType": "audio/wav", "buffer": tone(3)})
    tablet.control("Remove: The path").wait_for()
    tablet.check_access()
    served.play("holder Ada")
    wait_until(lambda: tablet.page.evaluate(LOOPS) == [3])
    tablet.tap("Sounds", "Remove: The path", "Settings")
    tablet.page.get_by_role("switch", name="Music").click()
    wait_until(lambda: tablet.page.evaluate(LOOPS) == [])
    wait_until(lambda: own_files() == ["music/lion-king/path.wav.removed-1"])
    assert not load_settings().music


@pytest.mark.parametrize("file", ["two-notes.mp3", "two-notes.m4a"])
def test_a_phones_recording_goes_through_the_page_with_no_converter_on_the_box(served, open_page, monkeypatch, file):
    """Both are 0.6 s at 440 Hz and 0.6 s at 660 Hz, from ffmpeg's `sine` source."""
    monkeypatch.setenv("PATH", "")
    served.start(LION_KING)
    tablet = open_page(served, script=IN_A_HURRY)
    tablet.tap("Grown-ups", "Sounds")
    with tablet.page.expect_file_chooser() as choosing:
        tablet.tap("Choose a file: Ada")
    choosing.value.set_files(Path(__file__).with_name(file))
    tablet.shows("It is saved")
    sound, rate = soundfile.read(folders.config_dir() / "recordings" / "Ada.wav")
    notes = (sound[int(start * rate) :][: rate // 5] for start in (0.2, 0.8))
    pitches = [2.5 * sum((one < 0) != (other < 0) for one, other in pairwise(note)) for note in notes]
    assert pitches == pytest.approx([440, 660], abs=10)


def test_a_refused_sound_says_so_in_view_and_in_spanish(served, open_page):
    served.tap("settings", language="es")
    phone = open_page(served, PHONE_ON_ITS_SIDE, script=IN_A_HURRY)
    phone.tap("Mayores", "Sonidos")
    with phone.page.expect_file_chooser() as choosing:
        phone.page.locator('[data-key^="choose-line"]').tap()
    choosing.value.set_files({"name": "photo.mp3", "mimeType": "audio/mpeg", "buffer": b"a photograph"})
    expect(phone.page.locator("#panel").get_by_text("no es un sonido")).to_be_in_viewport(ratio=1)


def test_a_recorded_name_is_kept_in_its_folder_whatever_it_holds_and_an_older_one_is_not_lost(served):
    for _ in range(2):
        names = upload(served, tone(0.5), kind="name", name="../小明").json["names"]
    assert [(each["name"], each["isOwn"]) for each in names] == [("../小明", True)]
    assert own_files() == ["recordings/%2E%2E%2F小明.wav", "recordings/%2E%2E%2F小明.wav.removed-1"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"kind": "name", "name": "Ada"}, "not sound that can be read"),
        ({"kind": "name", "name": ""}, "1 to 40 characters"),
        ({"kind": "music", "game": "lion-king", "name": "moon"}, "The places are: path"),
        ({"kind": "line", "game": "lion-king", "name": "news.holder"}, "no slot"),
        ({"kind": "tune"}, "not one of: music"),
    ],
)
def test_a_bad_upload_is_refused_and_changes_nothing(served, query, cause):
    own_file("recordings/Ada.wav", tone(0.1))
    answer = upload(served, b"a photograph" * 10_000, **query)
    assert (answer.status, cause in answer.json["error"], own_files()) == (400, True, ["recordings/Ada.wav"])


def test_the_page_offers_the_natural_voices_and_they_speak_with_no_restart(served, monkeypatch):
    served.start(LION_KING)
    assert served.ask("/page/sounds").json["voices"] == {"state": "plain", "isOffered": True, "progress": ""}
    robot = served.ask("/page/voice/0/0").body
    install_piper(monkeypatch)
    for name in piper_install.MODELS["en"]:
        put_voice(piper_install.folder(), name)
    served.ask("/page/sounds/voices", {})
    wait_until(lambda: served.ask("/page/sounds").json["voices"]["state"] == "natural")
    assert served.ask("/page/script/0").json["steps"][0]["prefersClip"]
    wait_until(lambda: served.ask("/page/voice/0/0").body != robot)


def test_the_page_offers_no_piper_to_a_board_that_cannot_run_it(served, tmp_path, monkeypatch):
    monkeypatch.setattr(piper_install, "MEMINFO", tmp_path / "meminfo")
    piper_install.MEMINFO.write_text("MemTotal:  427072 kB\n")
    assert not served.ask("/page/sounds").json["voices"]["isOffered"]
