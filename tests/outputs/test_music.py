"""Scores, the synthesiser, a family's own music, and the places that it follows."""

import wave
from itertools import pairwise

import pytest

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.phrasebook import open_phrasebook
from companion.engine.cues import Backdrop, Show
from companion.games import game_names
from companion.outputs.events import Display
from companion.outputs.lights import strip_colours
from companion.outputs.sound import samples
from companion.outputs.sound.clips import Use, seconds_of
from companion.outputs.sound.player import DIPPED
from companion.outputs.sound.scores import read_scores
from companion.outputs.sound.synthesiser import render_score
from companion.outputs.sound.tape import MUSIC
from companion.testing import SimulatedTable
from tests.outputs.playing import SHORT_LOOP, Playing, own_file, tone
from tests.support import ROOT

PATH = Backdrop("path", (0, 0, 255))
EFFECTS = read_scores(folders.shipped() / "music/effects.toml")
KEPT = ROOT / "tests/released/0.2.0/music/lion-king.toml"


def place_of(table):
    return table._bench.station.display.place


@pytest.mark.parametrize("show", Show)
def test_an_effect_is_loud_unclipped_and_does_not_click(show):
    sound = samples.read(render_score(EFFECTS[show], Use.EFFECT))
    assert samples.loudness(sound) == pytest.approx(3277, rel=0.05)
    assert max(map(abs, sound.samples)) <= samples.EFFECT.peak * samples.FULL_SCALE
    assert sound.samples[0] == sound.samples[-1] == 0


def test_the_loudest_speech_effect_and_music_together_do_not_clip():
    assert samples.SPEECH.peak + DIPPED * samples.EFFECT.peak + samples.MUSIC.peak < 1


def test_a_loop_has_no_click_at_its_join():
    score = read_scores(own_file("music/x.toml", SHORT_LOOP.replace("flute", "harp")))["path"]
    loop = samples.read(render_score(score, Use.LOOP)).samples
    assert len(loop) == 48000
    assert max(map(abs, loop[-200:])) > 50
    bends = [abs(b - a) for a, b in pairwise(b - a for a, b in pairwise([*loop[-2000:], *loop[:2000]]))]
    assert max(bends[1996:2002]) <= 1.5 * max(bends[:1996] + bends[2002:])


@pytest.mark.parametrize("game", game_names())
def test_each_place_has_a_name_and_a_short_loop(game):
    scores = read_scores(folders.shipped() / f"music/{game}.toml")
    assert {f"music.{place}" for place in scores} == {
        key for key in open_phrasebook(game).wordings if "music." in key[:6]
    }
    assert all(10 < score.seconds < 25 for score in scores.values())
    with SimulatedTable(game, ("Ada", "Ben")) as table:
        assert place_of(table).name in scores
        table.reach("over")
        assert place_of(table) is None


def test_the_place_follows_the_game_and_a_pause_has_no_music():
    with SimulatedTable() as table:
        table.reach("battle", holder="Ada")
        assert place_of(table)[::2] == ("battle", 0)
        table.play("launch boulders")
        assert place_of(table)[::2] == ("battle", 1)
        table._table.pause()
        assert place_of(table) is None


def test_the_places_colour_spreads_along_the_strip_as_the_end_nears():
    def blue(nearness):
        strip = strip_colours(Display((), lit=(0,), place=PATH._replace(nearness=nearness)), 20)
        return sum(blue > red for red, _, blue in strip)

    assert (blue(0), blue(1)) == (5, 10)


def test_a_score_of_this_release_is_read_as_it_was_written():
    score = read_scores(KEPT)["pond"]
    tune = [(note.start, note.seconds, note.pitch, note.slide) for note in score.at_stage(0).notes]
    assert tune == [
        *((0, 0.25, 72, 0), (0.25, 0.5, 75, 0), (1, 0.25, 67, 12), (1.25, 0.25, 72, 0), (1.25, 0.25, 76, 0)),
        *((1.5, 0.25, 78, 0), (1.75, 0.25, 78, 0)),
    ]
    assert [note.level for note in score.notes if note.instrument == "snare"] == pytest.approx([0.2, 0.6] * 2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("E5 G5", "E5 H5", "path.tune.notes: .H5. is not a note"),
        ("E5 G5", "E5 G5:0", "is not a note"),
        ("flute", "kazoo", "path.tune.instrument: .kazoo. is not one of: flute"),
        ("E5 G5", "E5*999", "over the limit of 60 seconds"),
        ("C5 E5 G5 E5", "", "it has no notes"),
        ("240", '240\nbass = { instrument = "bass", notes = "C3*3" }', "3 beats does not go evenly"),
        ("[path]", "version = 2\n[path]", "newer companion"),
    ],
)
def test_a_faulty_score_is_named_and_ours_still_plays(old, new, cause):
    path = own_file("music/lion-king.toml", SHORT_LOOP.replace(old, new))
    with pytest.raises(BadInput, match=cause):
        read_scores(path)
    playing = Playing()
    assert playing.studio.library.music("lion-king", "path")
    assert [str(path) in warning for warning in playing.warnings] == [True]


def test_a_familys_music_is_played_once_it_is_dropped_in_and_no_louder_than_ours():
    own_file("music/lion-king.toml", SHORT_LOOP)
    playing = Playing()
    playing.say(place=PATH, wait=2)
    own_file("music/lion-king/Path.wav", tone(3, rate=44100, level=32000))
    playing.say(place=PATH, wait=2)
    ours, theirs = (samples.read(played.clip) for played in playing.played(MUSIC))
    assert len(theirs.samples) == pytest.approx(3 * 48000, abs=50)
    assert samples.loudness(theirs) == pytest.approx(samples.loudness(ours), rel=0.05)
    assert theirs.samples[0] == theirs.samples[-1] == 0


@pytest.mark.parametrize("content", [b"", b"RIFF" + bytes(100), tone(1, level=0)], ids=["empty", "torn", "silent"])
def test_a_familys_music_that_cannot_be_played_is_named_and_ours_takes_its_place(content):
    own_file("music/lion-king.toml", SHORT_LOOP)
    path = own_file("music/lion-king/path.mp3", content)
    playing = Playing()
    for _ in range(3):
        playing.say(place=PATH, wait=1)
    assert [seconds_of(played.clip) for played in playing.played(MUSIC)] == [1]
    assert [str(path) in warning for warning in playing.warnings] == [True]


def test_listen_writes_a_game_as_a_sound_file(companion, tmp_path):
    own_file("music/lion-king.toml", SHORT_LOOP)
    assert companion("listen", "lion-king", "--seconds", 4, "--out", tmp_path / "game.wav").status == 0
    with wave.open(str(tmp_path / "game.wav")) as file:
        assert file.getparams()[:4] == (1, 2, 48000, 4 * 48000)
    assert 10_000 < max(samples.read((tmp_path / "game.wav").read_bytes()).samples) < 32_000


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(("--place", "moon"), "Choose from: path"), (("--out", "x.mp3"), ".wav"), (("--seconds", 9999), "limit")],
)
def test_listen_refuses_what_it_cannot_do(companion, flags, cause):
    ran = companion("listen", "lion-king", *flags)
    assert (ran.status, cause in ran.err) == (2, True)
