"""Voices that fail, voices that are slow, the cast, and names."""

import os
import signal
import subprocess
import sys
import time

import pytest

from companion.base import folders
from companion.base.phrase import phrase
from companion.base.phrasebook import Phrasebook
from companion.games import game_names
from companion.outputs.sound import phonemes, samples
from companion.outputs.sound.cache import Cache
from companion.outputs.sound.cast import NARRATOR, ROLES, manner_of
from companion.outputs.sound.clips import seconds_of
from companion.outputs.sound.programs import Programs
from companion.outputs.sound.speech import Line, Speech
from companion.outputs.sound.voices import Espeak, Piper, find_voices
from companion.store.settings import Settings
from tests.outputs.playing import ESPEAK, Playing, Slow, as_cached, install, install_piper, own_file, tone

BREAKABLE = f'[ -e $HERE/broken ] && echo "no memory" >&2 && exit 1\nexec {ESPEAK} "$@"'
MODEL = "en_US-test.onnx"


def with_phrases(playing, **wordings):
    own = {key.replace("_", "."): (text,) for key, text in wordings.items()}
    playing.book = Phrasebook({"text": ("{text}",), **own}, game="lion-king")
    return playing


def test_a_voice_that_fails_once_loses_no_line(monkeypatch):
    install(monkeypatch, "espeak-ng", f'mkdir $HERE/tried 2>/dev/null && exit 1\nexec {ESPEAK} "$@"')
    playing = Playing()
    playing.say("One.", "Two.", wait=5)
    assert playing.has_said("One.", "Two.")
    assert (playing.faults, len(playing.warnings)) == ([], 1)


def test_a_broken_voice_shows_a_fault_keeps_its_cached_lines_and_comes_back(monkeypatch):
    broken = install(monkeypatch, "espeak-ng", BREAKABLE) / "broken"
    playing = Playing()
    playing.say("One.", wait=5)
    broken.touch()
    playing.say("Two.", "One.", "Three.", wait=5)
    assert playing.faults == ["espeak-ng failed (no memory)"]
    assert not playing.player.is_busy
    broken.unlink()
    playing.say("Four.", wait=5)
    assert playing.faults[1:] == [None]
    assert playing.has_said("One.", "One.", "Four.")


def test_piper_is_preferred_gives_way_to_the_table_and_is_tried_again_after_it_fails(monkeypatch, tmp_path):
    folder, now, warnings = install_piper(monkeypatch), [0], []
    voices = find_voices(Settings(piper_model=MODEL))
    assert [type(voice) for voice in voices] == [Piper, Espeak]
    speech = Speech(voices, Cache(tmp_path), warnings.append, pytest.fail, lambda: now[0])

    def is_natural(text):
        return speech.make(Line(text)) != as_cached(voices[1].synthesise(text))

    assert is_natural("One.")
    assert int((folder / "niceness").read_text()) >= 15
    (folder / "broken").touch()
    assert not is_natural("Two.")
    (folder / "broken").unlink()
    assert not is_natural("Three.")
    now[0] = 31
    assert is_natural("Two.")
    assert ["Piper stopped" in warning for warning in warnings] == [True]
    speech.close()


def test_a_model_that_would_say_simber_is_given_phonemes_for_such_names(tmp_path):
    (tmp_path / "us.onnx.json").write_text('{"espeak": {"voice": "en"}, "language": {"region": "US"}}')
    assert phonemes.adds_an_r(tmp_path / "us.onnx")
    assert not phonemes.adds_an_r(tmp_path / "other.onnx")
    mended = phonemes.mender(Programs())("Nala: it was tea for Ben.")
    assert mended == "[[n\u02c8al\u0250:]] it was tea for Ben."


def test_piper_does_not_report_to_its_makers(monkeypatch):
    install(monkeypatch, "piper", "read line\necho telemetry off: $ORT_DISABLE_TELEMETRY")
    playing = Playing(piper_model=MODEL)
    assert playing.clip("Hello.")
    assert ["Piper stopped (telemetry off: 1)" in warning for warning in playing.warnings] == [True]


@pytest.mark.parametrize(
    "harm",
    [
        lambda clip: clip[:500],
        lambda clip: bytes(len(clip)),
        lambda clip: clip[:44] + bytes(len(clip) - 44),
        lambda clip: clip[:4096] + bytes(4096) + clip[8192:],
    ],
    ids=["short", "zeros", "zeros-after-the-header", "one-block"],
)
def test_a_line_is_synthesised_once_and_a_damaged_clip_again(harm, monkeypatch):
    calls = install(monkeypatch, "espeak-ng", f'echo >> $HERE/calls\nexec {ESPEAK} "$@"') / "calls"
    clip = Playing().clip("Your turn, Zoë.")
    assert (Playing().clip("Your turn, Zoë."), len(calls.read_text())) == (clip, 1)
    (path,) = (folders.data_dir() / "speech").iterdir()
    path.write_bytes(harm(path.read_bytes()))
    assert (Playing().clip("Your turn, Zoë."), len(calls.read_text())) == (clip, 2)


def test_it_speaks_with_nowhere_to_keep_its_clips():
    folders.data_dir().mkdir(exist_ok=True)
    (folders.data_dir() / "speech").touch()
    playing = Playing()
    playing.say("One.", wait=2)
    assert playing.has_said("One.")


@pytest.mark.parametrize("name", ["--help", "$(touch pwned)", "[[h@l'oU]]", "<break time='60s'/>", "\x01-100S"])
def test_a_name_is_only_ever_text_to_the_voice(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 0.1 < seconds_of(Espeak("espeak-ng", "en").synthesise(name)) < 10
    assert not (tmp_path / "pwned").exists()


@pytest.mark.parametrize("game", [*game_names(), "an-owners-game"])
def test_with_espeak_alone_the_characters_differ_and_are_as_loud_as_each_other(game):
    manners = [NARRATOR, *(manner_of(game, f"{role}.hello") for role in ROLES)]
    clips = [Espeak("espeak-ng", "en").synthesise("You will never find me.", manner) for manner in manners]
    assert len(set(clips)) == 3
    for sound in map(samples.read, clips):
        assert samples.loudness(sound) == pytest.approx(3277, rel=0.1)
        assert max(map(abs, sound.samples)) <= samples.SPEECH.peak * samples.FULL_SCALE


def test_the_villain_takes_the_deep_model_and_the_narrator_does_not(monkeypatch):
    started = install_piper(monkeypatch) / "started"
    (folders.data_dir() / "voices").mkdir(parents=True)
    for name in ("john", "ljspeech"):
        (folders.data_dir() / f"voices/en_US-{name}-medium.onnx").touch()
    playing = with_phrases(Playing(), villain_gloat="Mine!")
    playing.say("Mine!", phrase("villain.gloat"), wait=5)
    playing.studio.close()
    assert ["john" in line for line in started.read_text().splitlines()] == [False, True]
    assert len({played.clip for played in playing.played()}) == 2


def test_a_line_that_is_not_ready_is_said_in_the_quick_voice_within_half_a_second(monkeypatch):
    install_piper(monkeypatch)
    playing = Playing(Slow, piper_model=MODEL).wake()
    pressed = playing.loop.now
    playing.say("Something new.")
    playing.spare.catch_up()
    playing.loop.advance(1)
    (said,) = playing.played()
    assert said.clip == as_cached(Espeak("espeak-ng", "en").synthesise("Something new."))
    assert 0.3 < said.start - pressed < 0.5


def test_a_line_that_is_late_in_the_only_voice_holds_up_nothing_and_is_not_lost():
    playing = Playing(Slow).wake()
    playing.clip("Ready.")
    playing.say("Late.", "Ready.", wait=0.5)
    assert playing.has_said("Ready.")
    playing.loop.advance(2)
    assert not playing.player.is_busy
    # The chore that was in hand, and then the line.
    playing.voicing.step()
    playing.voicing.step()
    playing.loop.advance(2)
    assert playing.has_said("Ready.", "Late.")


def test_once_it_has_been_idle_no_line_waits_whatever_is_in_its_slots():
    playing = with_phrases(
        Playing(Slow),
        news_swap="{player} gives {other} {count}. Good!",
        news_spun="{player} spins {colour}.",
        undo_done="I took back {what}.",
        move_spin="{player}'s spin of {count}",
        hue_red="red",
        villain_hello="Hello, {player}.",
    ).wake()
    playing.voicing.catch_up()
    whole = [phrase("villain.hello", player="Ben")]
    stitched = [
        phrase("news.spun", player="Ben", colour=phrase("hue.red")),
        phrase("undo.done", what=phrase("move.spin", player="Ada", count=4)),
        phrase("news.swap", player="Ben", other="Ada", count=12),
    ]
    for line in whole + stitched:
        pressed, before = playing.loop.now, len(playing.played())
        playing.say(line, wait=6)
        assert playing.played()[before].start == pressed
    assert playing.played()[0].clip == playing.clip(whole[0])


@pytest.mark.parametrize("name", ["小明", "Маша", "Ana Маша", "Bảo 明"])
def test_a_name_that_the_voice_cannot_read_is_the_seats_colour_and_the_grown_up_is_told_once(name):
    playing = with_phrases(Playing(players=("Ada", name)), ask_turn="It is {player}'s turn.", colour_seat2="Blue")
    for _ in range(2):
        assert playing.step(phrase("ask.turn", player=name)).whole == (Line("It is Blue's turn."),)
    assert [name in warning and "pronunciation/en.toml" in warning for warning in playing.warnings] == [True]


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("Ka\u02bbiulani", "Ka'iulani"),
        ("Bảo", "Bao"),
        ("Nguye\u0302\u0303n", "Nguyen"),
        ("Zoë Ọlá\u0300", "Zoë Olá"),
        ("Ak\u0254s\u025b", "Akose"),
        ("\uff2ben", "Ken"),
    ],
)
def test_a_latin_name_with_letters_that_the_voice_would_spell_out_is_said_from_a_plain_spelling(name, plain):
    playing = with_phrases(Playing(players=("Ada", name)), ask_turn="It is {player}'s turn.")
    step = playing.step(phrase("ask.turn", player=name))
    assert (step.whole, step.text) == ((Line(f"It is {plain}'s turn."),), f"It is {name}'s turn.")
    assert playing.warnings == []


def test_the_familys_spelling_wins_over_the_plain_one_and_their_own_language_keeps_its_letters():
    own_file("pronunciation/en.toml", '[words]\n"Bảo" = "Bow"')
    assert Playing(players=("Bảo", "Ben")).step("Bảo!").whole == (Line("Bow!"),)
    own_file("phrases/vi/common/all.toml", 'reminder = "Đến lượt bạn."')
    assert Playing(players=("Bảo", "Ben"), language="vi").step("Bảo!").whole == (Line("Bảo!"),)


def test_the_colour_is_that_of_the_button_that_the_child_sat_at():
    playing = Playing(players=("小明", "Ben"))
    cue = playing.cue("小明!")
    (step,) = playing.studio.steps(cue._replace(display=cue.display._replace(buttons=("seat3", "seat4"))))
    assert step.text == "Green!"


def test_a_model_under_nobodys_home_leaves_espeak_to_speak():
    assert isinstance(find_voices(Settings(piper_model="~no-such-user/x.onnx"))[-1], Espeak)


def test_a_name_that_is_in_no_seat_is_not_spelt_out_either():
    playing = Playing(players=())
    assert playing.step(phrase("away.news-back", player="小明")).text == "Welcome back, my friend!"
    assert playing.step("Not 小明.").text == "Not this one."


def test_accents_are_read_and_a_respelling_mends_a_name():
    own_file("pronunciation/en.toml", '[words]\n"小明" = "Shao Ming"')
    playing = Playing(players=("小明", "Zoë Łuka"))
    assert playing.step("小明 and Zoë Łuka.").whole == (Line("Shao Ming and Zoë Łuka."),)
    assert playing.warnings == []


def test_a_recording_stands_for_a_name_and_for_a_line():
    own_file("recordings/МАША.WAV.wav", tone(2, rate=8000))
    own_file("recordings/._Ben.wav", b"\0\5\26\7")
    own_file("recordings/lion-king/reminder.wav", tone(3))
    playing = Playing(players=("Маша", "Ben"))
    playing.say(phrase("away.news-back", player="Маша"), phrase("reminder"), "Ben", wait=10)
    name, line, plain = (seconds_of(played.clip) for played in playing.played())
    assert name == pytest.approx(2 + seconds_of(playing.clip("Welcome back,")), abs=0.05)
    assert (line, plain < 1, playing.warnings) == (pytest.approx(3, abs=0.05), True, [])


def test_a_recording_that_is_not_sound_is_named_once_and_the_voice_says_the_name():
    path = own_file("recordings/Ada.mp3", b"not sound at all")
    playing = Playing()
    for _ in range(2):
        playing.say(phrase("away.news-back", player="Ada"), wait=5)
    assert playing.has_said("Welcome back, Ada!", "Welcome back, Ada!")
    assert [str(path) in warning and "WAV, MP3" in warning for warning in playing.warnings] == [True]


@pytest.mark.parametrize("signals", [(signal.SIGTERM,), (signal.SIGINT, signal.SIGINT)], ids=["term", "int-twice"])
def test_a_stop_does_not_wait_for_a_line_that_is_being_made(signals, monkeypatch):
    making = (
        install(monkeypatch, "espeak-ng", "echo $$ > $HERE/new; mv $HERE/new $HERE/making; exec sleep 600") / "making"
    )
    command = [sys.executable, "-m", "companion", "serve", "--rig", "starter", "--simulated"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as box:
        try:
            while not making.exists() and box.poll() is None:
                time.sleep(0.02)
            for kind in signals:
                box.send_signal(kind)
                time.sleep(0.01)
            assert (box.communicate(timeout=60)[1], box.returncode) == (b"", 0)
        finally:
            box.kill()
    with pytest.raises(ProcessLookupError):
        os.kill(int(making.read_text()), 0)
