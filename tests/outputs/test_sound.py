import io
import os
import subprocess
import sys
import wave
from array import array

import pytest

from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.engine.cues import Show
from companion.outputs.events import Cue, Display, Effect
from companion.outputs.sound.clips import Clips
from companion.outputs.sound.effects import effect_clip
from companion.outputs.sound.player import Player
from companion.outputs.sound.voices import Espeak, Piper, find_voices
from companion.store.settings import Settings, Voice
from hw.devices import PartError
from hw.loop import SimulatedLoop


def samples(clip):
    with wave.open(io.BytesIO(clip)) as file:
        return array("h", file.readframes(file.getnframes()))


class Sink:
    """Stands where the sound card would."""

    def __init__(self):
        self.heard = []
        self.is_plugged_in = True

    def open(self):
        if not self.is_plugged_in:
            raise PartError("no sound card")
        return self

    def speak(self, clip):
        self.open().heard.append(clip)
        return 2.0

    effect = speak

    def hush(self):
        self.heard.append("hush")

    def set_volume(self, volume):
        self.volume = volume

    def close(self):
        self.heard.append("closed")


class Playing:
    def __init__(self, folder):
        self.loop, self.sink, self.reports = SimulatedLoop(), Sink(), []
        self.clips = Clips(find_voices(Settings(voice=Voice.ESPEAK)), folder, self.reports.append)
        self._player = Player(self.loop, self.sink.open, self.clips, self.reports.append)

    def say(self, *lines, effects=()):
        say = tuple(phrase("text", text=line) for line in lines)
        self._player.add(Cue(Display(()), say, effects, True, open_phrasebook(None), 0, Settings()))

    def has_played(self, *lines):
        return [clip for clip in self.sink.heard if isinstance(clip, bytes)] == list(map(self.clips.get, lines))


@pytest.fixture
def playing(tmp_path):
    return Playing(tmp_path)


def test_a_new_prompt_cuts_off_stale_speech(playing):
    playing.say("One.", "Two.")
    playing.loop.advance(1)
    playing.say("Three.")
    playing.say("Four.")
    playing.loop.advance(10)
    assert playing.has_played("One.", "Four.")
    assert playing.sink.heard[-2] == "hush"


def test_the_effect_comes_before_its_words(playing):
    playing.say("A shield!", effects=(Effect(Show.PRIZE),))
    playing.loop.advance(10)
    assert playing.sink.heard[1:] == [effect_clip(Show.PRIZE), playing.clips.get("A shield!")]


def test_a_sound_card_that_goes_away_is_reported_and_used_again_when_it_is_back(playing):
    playing.say("One.")
    playing.loop.advance(5)
    playing.sink.is_plugged_in = False
    for _ in range(3):
        playing.say("Two.")
        playing.loop.advance(15)
    playing.sink.is_plugged_in = True
    playing.say("Three.")
    playing.loop.advance(5)
    assert playing.has_played("One.", "Three.")
    assert playing.reports == ["no sound card. Play goes on with lights and text", None]


@pytest.mark.parametrize("show", Show)
def test_an_effect_is_loud_unclipped_and_does_not_click(show):
    sound = samples(effect_clip(show))
    assert 25_000 < max(map(abs, sound)) < 32_767
    assert max(abs(sound[0]), abs(sound[-1])) < 50


def test_a_line_is_synthesised_once_and_a_torn_clip_again(tmp_path):
    clip = Clips([Espeak("espeak-ng", "en")], tmp_path / "speech", pytest.fail).get("Your turn, Zoë.")
    assert max(samples(clip)) > 5000
    warnings = []
    cached_only = Clips([Espeak("/no/such/program", "en")], tmp_path / "speech", warnings.append)
    assert cached_only.get("Your turn, Zoë.") == clip
    (path,) = (tmp_path / "speech").iterdir()
    path.write_bytes(clip[:500])
    assert cached_only.get("Your turn, Zoë.") is None
    assert len(warnings) == 1


@pytest.mark.parametrize("name", ["--help", "$(touch pwned)", "[[h@l'oU]]", "<break time='60s'/>", "\x01-100S"])
def test_a_name_is_only_ever_text_to_the_voice(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sound = samples(Espeak("espeak-ng", "en").synthesise(name))
    assert 2000 < len(sound) < 22_050 * 10
    assert not (tmp_path / "pwned").exists()


def test_piper_is_preferred_and_espeak_takes_over_if_it_fails(companion_home, monkeypatch):
    program = companion_home / "piper"
    program.write_text("#!/bin/sh\nread line\necho telemetry off: $ORT_DISABLE_TELEMETRY\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{companion_home}:{os.environ['PATH']}")
    voices = find_voices(Settings(piper_model="en_US-test.onnx"))
    assert [type(voice) for voice in voices] == [Piper, Espeak]
    warnings = []
    assert samples(Clips(voices, companion_home / "speech", warnings.append).get("Hello."))
    assert len(warnings) == 1
    assert "Piper stopped (telemetry off: 1)" in warnings[0]


def play(**environment):
    command = [sys.executable, "-m", "companion", "play", "lion-king", "--players", "Ada,Ben"]
    return subprocess.run(
        command, input="holder Ada\n", text=True, capture_output=True, env=os.environ | environment, timeout=120
    )


def test_the_real_mixer_plays_the_voice(tmp_path):
    ran = play(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(tmp_path / "heard"))
    assert ran.returncode == 0
    assert 1000 < max(map(abs, array("h", (tmp_path / "heard").read_bytes()))) < 32_767


def test_with_no_sound_card_play_goes_on_after_one_warning():
    ran = play(SDL_AUDIODRIVER="alsa", AUDIODEV="no-such-card")
    assert (ran.returncode, ran.stderr.count("\n")) == (0, 1)
    assert "no sound card" in ran.stderr
    assert "Ada" in ran.stdout


def test_with_no_voice_it_says_how_to_get_one_and_plays_on():
    ran = play(PATH="/nowhere")
    assert (ran.returncode, ran.stderr.count("apt install espeak-ng")) == (0, 1)
    assert "Ada" in ran.stdout
