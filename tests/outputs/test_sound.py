"""The player, and the real mixer."""

import os
import subprocess
import sys
from array import array
from dataclasses import replace

import pytest

from companion.engine.cues import Backdrop, Show
from companion.outputs.sound import samples
from companion.outputs.sound.clips import seconds_of
from companion.outputs.sound.player import WAKING_SECONDS, loudness_of
from companion.outputs.sound.tape import EFFECTS, MUSIC, SPEECH
from tests.outputs.playing import SHORT_LOOP, Playing, own_file

PATH = Backdrop("path", (0, 0, 0))


@pytest.fixture
def playing():
    own_file("music/lion-king.toml", SHORT_LOOP)
    return Playing(volume=10).wake()


def level(playing, channel, start, end):
    return samples.loudness(playing.tape.mix(start, end, [channel]))


def test_a_new_prompt_cuts_off_stale_speech(playing):
    playing.say("One and one and one.", "Two.", wait=0.5)
    playing.player.add(playing.cue("Three."))
    playing.say("Four.", wait=10)
    assert playing.has_said("One and one and one.", "Four.")
    first, last = playing.played()
    assert first.end == last.start == pytest.approx(first.start + 0.5)


def test_speech_starts_at_once_over_its_effect(playing):
    pressed = playing.loop.now
    playing.say("A shield!", shows=[Show.PRIZE], wait=5)
    assert playing.played(EFFECTS)[0].start == playing.played()[0].start == pressed
    assert level(playing, SPEECH, pressed, pressed + 0.1) > 300
    assert level(playing, SPEECH, pressed, pressed + 0.7) > 2.5 * level(playing, EFFECTS, pressed, pressed + 0.7)


def test_a_spin_is_heard_out_first_and_a_drumroll_comes_after_the_words(playing):
    playing.say("Show me!", shows=[Show.SPIN, Show.DRUMROLL], wait=3)
    (spin, drumroll), (words,) = playing.played(EFFECTS), playing.played()
    assert spin.start + 0.9 < words.start < words.end < drumroll.start
    assert playing.player.is_busy


def test_not_now_is_heard_at_once_and_cuts_nothing_off(playing):
    playing.say("Spin the spinner, and move Simba along.", wait=0.5)
    playing.say(shows=[Show.NOT_NOW], interrupts=False, wait=5)
    (words,), (soft,) = playing.played(), playing.played(EFFECTS)
    assert soft.start == pytest.approx(words.start + 0.5)
    assert words.end == pytest.approx(words.start + seconds_of(words.clip))


def test_music_dips_under_speech_comes_back_and_is_not_busy(playing):
    playing.say(place=PATH, wait=3)
    assert not playing.player.is_busy
    playing.say("Spin the spinner, and move Simba along.", place=PATH, wait=6)
    (words,) = playing.played()
    under = level(playing, MUSIC, words.start, words.end)
    assert level(playing, SPEECH, words.start, words.end) > 4 * under > 0
    assert level(playing, MUSIC, words.end + 1.5, words.end + 2.5) > 2.5 * under
    assert len(playing.played(MUSIC)) == 1


def test_music_is_quicker_and_louder_near_the_end(playing):
    playing.say(place=PATH, wait=4)
    playing.say(place=PATH._replace(nearness=1), wait=4)
    early, late = playing.played(MUSIC)
    assert len(late.clip) < 0.92 * len(early.clip)
    assert level(playing, MUSIC, late.start + 2, late.start + 4) > 1.3 * level(playing, MUSIC, 2, 4)


def test_the_music_switch_stops_only_the_music(playing):
    playing.say(place=PATH, wait=2)
    playing.settings = replace(playing.settings, music=False)
    playing.say("Done.", place=PATH, wait=4)
    assert level(playing, MUSIC, 4, 6) == 0 < level(playing, MUSIC, 1, 2)
    assert playing.has_said("Done.")


def test_between_games_the_speaker_rests_and_is_given_time_to_wake():
    playing = Playing(game=None, players=())
    playing.say("Hello.", wait=20)
    assert not playing.tape.is_open
    playing.say("Hello.", wait=2)
    assert [played.start for played in playing.played()] == pytest.approx([WAKING_SECONDS, 20.3], abs=0.03)


def test_in_a_game_it_stays_awake_until_the_children_have_walked_away(playing):
    playing.say("Go.", place=PATH, wait=280)
    assert playing.tape.is_open
    playing.loop.advance(30)
    assert not playing.tape.is_open
    playing.say("Go.", place=PATH, wait=1)
    assert len(playing.played(MUSIC)) == 2


def test_the_lowest_volume_is_still_heard_on_a_mixer_of_128_steps():
    assert [int(128 * loudness_of(volume)) for volume in (0, 1, 10)] == [0, 6, 128]


def test_a_sound_card_that_goes_away_is_reported_and_used_again_when_it_is_back(playing):
    playing.say("One.", wait=5)
    playing.tape.is_plugged_in = False
    for _ in range(3):
        playing.say("Two.", wait=15)
        assert not playing.player.is_busy
    playing.tape.is_plugged_in = True
    playing.say("Three.", wait=5)
    assert playing.has_said("One.", "Three.")
    assert playing.faults == ["no sound card. Play goes on with lights and text", None]


def play(**environment):
    command = [sys.executable, "-m", "companion", "play", "lion-king", "--players", "Ada,Ben"]
    return subprocess.run(
        command, input="holder Ada\n", text=True, capture_output=True, env=os.environ | environment, timeout=120
    )


def test_the_real_mixer_plays_the_voice(tmp_path):
    # With its lines in the cache, so that a busy machine cannot make it leave before they are made.
    cached = Playing()
    for key in ("news.holder", "ask.spin.unsensed"):
        for wording in cached.book.wordings.get(key, ()):
            cached.say(wording.replace("{player}", "Ada"), wait=10)
    ran = play(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(tmp_path / "heard"))
    assert ran.returncode == 0
    assert 3000 < max(map(abs, array("h", (tmp_path / "heard").read_bytes()))) < 32_767


def test_the_real_mixer_opens_at_48000_hz_loops_the_music_and_never_falls_to_pure_silence(tmp_path):
    script = """if True:
        import os, time, pygame
        from companion.outputs.sound.samples import write
        from hw.devices import Levels
        from hw.drivers.mixer import Mixer

        def hear(seconds):
            wanted = os.path.getsize("heard") + 96000 * seconds
            while os.path.getsize("heard") < wanted:
                time.sleep(0.01)

        mixer = Mixer()
        assert pygame.mixer.get_init()[0] == 48000
        hear(0.5)
        mixer.music(write([8000] * 4800, 48000))
        time.sleep(0.9)
        hear(0.5)
        mixer.set_levels(Levels(1, 1, 0.25))
        hear(0.5)
    """
    environment = os.environ | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "heard", "SDL_DISKAUDIODELAY": "5"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True, timeout=60)
    heard = array("h", (tmp_path / "heard").read_bytes())
    assert 0 < max(heard[:24000]) < 8
    assert max(heard) == pytest.approx(8000, abs=8)
    assert list(heard[-10_000:]) == pytest.approx([2000] * 10_000, abs=8)


def test_with_no_sound_card_play_goes_on_after_one_warning():
    ran = play(SDL_AUDIODRIVER="alsa", AUDIODEV="no-such-card")
    assert (ran.returncode, ran.stderr.count("\n")) == (0, 1)
    assert "no sound card" in ran.stderr
    assert "Ada" in ran.stdout


def test_with_no_voice_it_says_how_to_get_one_and_plays_on():
    ran = play(PATH="/nowhere")
    assert (ran.returncode, ran.stderr.count("apt install espeak-ng")) == (0, 1)
    assert "Ada" in ran.stdout
