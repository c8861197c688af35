"""The clips on disk."""

import os
import subprocess
import sys

import numpy as np
import pytest

from companion.outputs.sound import samples
from companion.outputs.sound.cache import Cache
from companion.outputs.sound.voices import Espeak
from tests.outputs.playing import tone


def test_speech_is_kept_compressed_and_comes_back_as_long_as_loud_and_much_the_same(tmp_path):
    clip = Espeak("espeak-ng", "en").synthesise("Spin the spinner, and move Simba along.")
    Cache(tmp_path / "clips").put("line", clip, is_exact=False)
    (path,) = (tmp_path / "clips").iterdir()
    assert path.stat().st_size < len(clip) / 7
    made, kept = samples.read(clip), samples.read(Cache(path.parent).get("line"))
    assert (len(kept.samples), kept.rate) == (len(made.samples), made.rate)
    assert samples.loudness(kept) == pytest.approx(samples.loudness(made), rel=0.03)
    assert np.corrcoef(kept.samples, made.samples)[0, 1] > 0.98


def test_music_comes_back_exactly(tmp_path):
    Cache(tmp_path).put("loop", loop := tone(1, rate=48000), is_exact=True)
    assert Cache(tmp_path).get("loop") == loop


@pytest.mark.parametrize("clock", [1, -1], ids=["forwards", "backwards"])
def test_over_the_limit_what_is_in_use_stays_whatever_the_clock_said(clock, tmp_path, monkeypatch):
    folder, dated = tmp_path / "clips", set()
    for number in range(10):
        Cache(folder).put(str(number), tone(0.1), is_exact=True)
        (path,) = set(folder.iterdir()) - dated
        os.utime(path, (0, 10**9 + clock * 1000 * number))
        dated.add(path)
    monkeypatch.setattr("companion.outputs.sound.cache.MAX_BYTES", 4 * path.stat().st_size)
    cache = Cache(folder)
    assert all(key in cache for key in "059")
    cache.prune()
    assert all(key in cache for key in "059")
    assert len(list(folder.iterdir())) == 4


def test_clips_in_another_format_give_back_their_room(tmp_path):
    cache = Cache(tmp_path / "clips")
    cache.put("line", tone(0.1), is_exact=False)
    (tmp_path / "clips/0123.wav").write_bytes(tone(0.1))
    Cache(tmp_path / "clips").prune()
    assert ("line" in cache, len(list((tmp_path / "clips").iterdir()))) == (True, 1)


def test_no_first_prompt_waits_for_numpy():
    program = "import sys, companion.outputs.sound.output, companion.web.server; print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
