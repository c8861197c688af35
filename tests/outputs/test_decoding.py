"""A family's files, as phones, editors and bad cables leave them."""

import io

import numpy as np
import pytest
import soundfile

from companion.outputs.sound import samples
from companion.outputs.sound.clips import Use, seconds_of
from companion.outputs.sound.decoding import render_file
from tests.outputs.playing import install, own_file

RATE = 44100
ID3 = b"ID3\4\0\0\0\0\1\0" + bytes(128)


def note(seconds, level=0.3, rate=RATE):
    return level * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate)


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE))


def saved(sound, kind="WAV", subtype=None, rate=RATE):
    soundfile.write(file := io.BytesIO(), sound, rate, subtype, format=kind)
    return file.getvalue()


def heard(file, use=Use.WORDS):
    return render_file(own_file("upload", file), use)


def assert_is_the_note(clip, seconds):
    sound = samples.read(clip)
    assert seconds_of(clip) == pytest.approx(seconds, abs=0.1)
    assert samples.loudness(sound) == pytest.approx(3277, rel=0.05)
    assert np.abs(np.fft.rfft(sound.samples)).argmax() / seconds_of(clip) == pytest.approx(440, abs=3)


@pytest.mark.parametrize(
    ("kind", "subtype", "tag"),
    [
        ("WAV", "PCM_U8", b""),
        ("WAV", "PCM_24", b""),
        ("WAV", "DOUBLE", b""),
        ("WAV", "IMA_ADPCM", b""),
        ("RF64", None, b""),
        ("AIFF", None, b""),
        ("FLAC", None, b""),
        ("FLAC", None, ID3),
        ("MP3", None, b""),
        ("MP3", None, ID3),
        ("OGG", "VORBIS", b""),
        ("OGG", "OPUS", b""),
    ],
    ids=lambda value: "tagged" if value == ID3 else value or "",
)
def test_every_kind_of_file_is_heard_whatever_it_is_called(kind, subtype, tag):
    assert_is_the_note(heard(tag + saved(note(1, rate=48000), kind, subtype, 48000)), 1)


@pytest.mark.parametrize("sides", [(1, 1), (1, -1), (1, -0.9), (0, 1), (1, 0), (1, -1, 0, 0, 1, -1)], ids=str)
def test_stereo_is_heard_with_a_side_inverted_or_dead(sides):
    assert_is_the_note(heard(saved(np.outer([*np.zeros(RATE), *note(1)], sides))), 1)


def test_both_sides_of_true_stereo_are_heard():
    left, right = [*note(1), *np.zeros(RATE)], [*np.zeros(RATE), *note(1)]
    assert_is_the_note(heard(saved(np.transpose([left, right]))), 2)


@pytest.mark.parametrize("use", Use)
@pytest.mark.parametrize(
    "counts",
    [np.zeros(0), np.zeros(RATE), np.random.default_rng(0).integers(-1, 2, 3 * RATE), np.full(3 * RATE, 900)],
    ids=["nothing", "zeros", "a-muted-microphone", "an-offset"],
)
def test_a_recording_with_nothing_in_it_is_refused_as_silent(counts, use):
    with pytest.raises(ValueError, match="it is silent"):
        heard(saved(counts.astype(np.int16)), use)


def test_a_faint_word_is_raised():
    assert_is_the_note(heard(saved(note(1, level=0.003))), 1)


@pytest.mark.parametrize("decibels", [20, 30, 45])
@pytest.mark.parametrize("lead", [0, 0.6], ids=["at-once", "after-pure-silence"])
def test_the_rooms_noise_is_cut_from_each_side_of_a_word(decibels, lead):
    room = noise(3.4, note(1).std() / 10 ** (decibels / 20))
    room[round(1.5 * RATE) :][: round(0.4 * RATE)] += note(0.4)
    assert 0.4 < seconds_of(heard(saved(np.concatenate([note(lead, level=0), room])))) < 0.55


def test_a_soft_sound_that_ends_a_word_is_not_taken_for_the_room():
    grace = np.concatenate([note(0.4), noise(0.25, 0.02)])
    assert seconds_of(heard(saved(grace))) == pytest.approx(0.65, abs=0.03)


def test_an_mp3_does_not_click_between_its_blocks():
    loop = samples.read(heard(saved(np.outer(note(6), (1, 1)), "MP3"), Use.LOOP)).samples[9600:-9600]
    assert np.abs(np.diff(loop, 2)).max() < 0.01 * loop.max()


@pytest.mark.parametrize(("use", "seconds"), [(Use.EFFECT, 10), (Use.WORDS, 20), (Use.LOOP, 120)])
def test_only_the_start_of_a_long_file_is_used(use, seconds):
    assert seconds_of(heard(saved(note(seconds + 30, rate=2000), rate=2000), use)) == seconds


def test_floats_that_are_no_numbers_or_are_counts_do_not_spoil_it():
    counts = note(1, level=20_000)
    counts[1000] = np.nan
    assert_is_the_note(heard(saved(counts, subtype="FLOAT")), 1)


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "MP3", "OGG"])
def test_a_file_that_was_cut_short_is_heard_as_far_as_it_goes(kind):
    file = saved(note(8) + noise(8, 0.01), kind)
    assert 2.5 < seconds_of(heard(file[: len(file) // 2])) < 4.5


def test_an_impossible_rate_is_refused():
    with pytest.raises(ValueError, match="its rate of 1 Hz is not from 1,000 to 768,000"):
        heard(saved(note(0.01), rate=1))


def test_what_only_ffmpeg_can_read_is_heard_through_it(monkeypatch):
    converted = own_file("converted", saved(note(1), "AU"))
    install(monkeypatch, "ffmpeg", f"cat {converted}")
    assert_is_the_note(heard(b"\0\0\0\x1cftypM4A "), 1)
    install(monkeypatch, "ffmpeg", "exit 1")
    with pytest.raises(ValueError, match="Save it as WAV"):
        heard(b"\0\0\0\x1cftypM4A ")
