"""What whole games sound like, whether any line waits, and the disk and memory that it takes. See docs/figures.md."""

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from benchmarks.setting import ROOT, scratch_home
from companion.base import folders
from companion.games import find_game, game_names
from companion.outputs.sound import samples
from companion.outputs.sound.cast import ROLES, manner_of
from companion.outputs.sound.clips import Use, seconds_of
from companion.outputs.sound.output import names_in
from companion.outputs.sound.piper_trial import get_natural_voices
from companion.outputs.sound.programs import Programs
from companion.outputs.sound.script import Sentence
from companion.outputs.sound.studio import Studio
from companion.outputs.sound.tape import MUSIC, SPEECH
from companion.outputs.sound.worker import AtOnce, Chore, Worker
from companion.simulation.taping import Taped, tape_game
from companion.store.settings import MAX_VOLUME, Settings, Voice

WHISPER = ("torch==2.13.0", "transformers")
NARRATOR = "narrator"
_LOUDEST = Settings(volume=MAX_VOLUME)
_MARGIN_SECONDS = 0.15
KEPT = ROOT / "build" / "sound"
"""The voices and their clips are kept from run to run."""
_SONGS = {
    "two-minutes.mp3": (44_100, 2, 120),
    "long.mp3": (44_100, 2, 1440),
    "studio.flac": (192_000, 8, 130),
    "telephone.wav": (8000, 1, 7400),
    "many-channels.wav": (1000, 400, 140),
}
"""Each one's rate, channels and seconds."""
_DECODING = (
    sys.executable,
    "-c",
    "import runpy, sys; runpy.run_module('companion.outputs.sound.decoding', run_name='__main__');"
    "sys.stderr.write(open('/proc/self/status').read())",
)


class Utterance(NamedTuple):
    """Sentences that one character says in a row."""

    role: str
    text: str
    start: float
    end: float


def decibels(level: float, other: float = samples.FULL_SCALE) -> float:
    return 20 * math.log10(level / other)


def utterances(game: str, taped: Taped) -> list[Utterance]:
    roles = {manner_of(game, role): role for role in ROLES}
    with closing(Studio(_LOUDEST, print, print, AtOnce)) as studio:
        steps = {step for _, cue in taped.cues for step in studio.steps(cue) if isinstance(step, Sentence)}
        sentences = {studio.take(step).clip(0): step for step in steps}
    found: list[Utterance] = []
    for played in taped.tape.played:
        if played.channel == SPEECH and played.end - played.start > seconds_of(played.clip) - 0.01:
            sentence = sentences[played.clip]
            role, last = roles.get(sentence.line.manner, NARRATOR), found[-1] if found else None
            if last and last.role == role and played.start - last.end < 0.3 and played.end - last.start < 25:
                found[-1] = last._replace(text=f"{last.text} {sentence.text}", end=played.end)
            else:
                found.append(Utterance(role, sentence.text, played.start, played.end))
    return found


def levels(taped: Taped, spoken: Sequence[Utterance]) -> None:
    tape, loudness, margins = taped.tape, defaultdict(list), []
    minutes = (tape.mix(at, min(at + 60, taped.end)) for at in range(0, math.ceil(taped.end), 60))
    peak = max(float(np.abs(minute.samples).max()) for minute in minutes)
    print(f"  peak {decibels(peak):.1f} dBFS ({'no clipping' if peak < samples.FULL_SCALE - 1 else 'CLIPPED'})")
    for role, _, start, end in spoken:
        speech, music = (samples.loudness(tape.mix(start, end, [channel])) for channel in (SPEECH, MUSIC))
        loudness[role].append(decibels(speech))
        margins += [decibels(speech, music)] if music else []
    print("  loudness:", ", ".join(f"{role} {statistics.mean(each):.1f} dBFS" for role, each in loudness.items()))
    print(f"  speech over music: median {statistics.median(margins):.1f} dB, least {min(margins):.1f} (target 12)")
    clicks = list(joins(taped))
    print(f"  {len(clicks)} joins of a loop: at most {max(clicks):.2f} of the sharpest bend in the second about it")


def joins(taped: Taped) -> Iterator[float]:
    """A click is a bend in the wave that is sharper than the music's own."""
    for played in taped.tape.played:
        seconds = seconds_of(played.clip)
        for lap in range(1, int((min(played.end, taped.end) - played.start) / seconds) + 1):
            if played.channel == MUSIC and (at := played.start + lap * seconds) < min(played.end, taped.end) - 1:
                heard = taped.tape.mix(at - 0.5, at + 0.5, [MUSIC])
                bends = np.abs(np.diff(heard.samples, 2)).tolist()
                yield max(bends[len(bends) // 2 - 3 : len(bends) // 2 + 3]) / max(1, *bends)


def word_errors(said: Sequence[str], heard: Sequence[str]) -> int:
    row = list(range(len(heard) + 1))
    for word in said:
        before, row = row, [row[0] + 1]
        for at, other in enumerate(heard):
            row.append(min(before[at] + (word != other), before[at + 1] + 1, row[at] + 1))
    return row[-1]


def whisper_python() -> str:
    folder = ROOT / "build" / "whisper"
    python, stamp = str(folder / "bin" / "python"), folder / "installed"
    if not stamp.exists():
        print(f"Installing Whisper in {folder}.", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "-qq", *WHISPER], check=True)
        stamp.touch()
    return python


def mixed(home: Path, games: Sequence[str], count: int, python: str, *, is_verbose: bool) -> None:
    os.environ["COMPANION_DATA_DIR"] = str(KEPT)
    with closing(Programs()) as programs:
        get_natural_voices("en", None, programs, print)
    asked: list[dict[str, str]] = []
    for game in games:
        taped = tape_game(find_game(game), _LOUDEST, 0, print)
        spoken = utterances(game, taped)
        print(f"{game}, with Piper at full volume: {taped.end / 60:.0f} minutes, {len(spoken)} utterances", flush=True)
        levels(taped, spoken)
        for is_cast in (False, True):
            distinct = list({each.text: each for each in spoken if (each.role != NARRATOR) == is_cast}.values())
            for role, text, start, end in random.Random(0).sample(distinct, min(count, len(distinct))):
                path = home / f"{len(asked)}.wav"
                heard = taped.tape.mix(max(0, start - _MARGIN_SECONDS), end + _MARGIN_SECONDS)
                path.write_bytes(samples.write(*heard))
                asked.append({"path": str(path), "said": text, "who": "cast" if is_cast else role})
    command = [python, str(ROOT / "benchmarks" / "subjects" / "listener.py")]
    lines = "\n".join(map(json.dumps, asked))
    answers = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    totals = defaultdict[str, Counter[str]](Counter)
    for each, (said, heard_words) in zip(asked, map(json.loads, answers), strict=True):
        errors = word_errors(said.split(), heard_words.split())
        totals[each["who"]].update(errors=errors, words=len(said.split()), utterances=1)
        if errors and is_verbose:
            print(f"  {each['who']}, {errors}: {said}\n    heard: {heard_words}")
    print("Whisper-base's word error rate, with the music and effects, and names counted")
    for who, total in totals.items():
        rate, target = total["errors"] / total["words"], 0.1 if who == NARRATOR else 0.15
        verdict = f"target {target:.0%}: {'met' if rate <= target else 'MISSED'}"
        print(f"  {who}: {rate:.1%} of {total['words']} words in {total['utterances']} utterances ({verdict})")


class Now(Worker):
    """It does its chores before it returns."""

    def later(self, chores: Iterable[Chore]) -> None:
        for chore in chores:
            chore()


def waits(home: Path, games: Sequence[str], voice: Voice) -> None:
    """Which lines there are does not depend on the voice, but their size does."""
    settings = Settings(voice=voice)
    if voice is Voice.PIPER:
        os.environ["COMPANION_DATA_DIR"] = str(KEPT)
        with closing(Programs()) as programs:
            get_natural_voices("en", None, programs, print)
    print("A game's distinct sentences, after the box has been idle with that game on the table")
    for game in games:
        os.environ["COMPANION_DATA_DIR"] = str(home / "taping")
        taped = tape_game(find_game(game), Settings(voice=Voice.ESPEAK, music=False), 0, print)
        os.environ["COMPANION_DATA_DIR"] = str(home / game)
        (home / game).mkdir()
        (home / game / "voices").symlink_to(KEPT / "voices")
        with closing(Studio(settings, print, print, Now)) as studio:
            studio.expect(taped.cues[0][1], names_in(taped.match))
            # A cue carries its settings, and those of the taping would change the voice.
            cues = [cue._replace(settings=settings) for _, cue in taped.cues]
            steps = {step for cue in cues for step in studio.steps(cue) if isinstance(step, Sentence)}
            late = [step.text for step in steps if not (studio.is_made(step.whole) or studio.is_made(step.pieces))]
            whole = sum(studio.is_made(step.whole) for step in steps)
        sizes = [path.stat().st_blocks * 512 for path in (folders.data_dir() / "speech").iterdir()]
        print(f"  {game}: {whole} whole, {len(steps) - whole - len(late)} from pieces, {len(late)} late {late or ''}")
        print(f"    made ahead: {len(sizes):,} clips, {sum(sizes) / 1e6:.0f} MB of disk (target 40)", flush=True)


def memory(home: Path) -> None:
    print("Peak memory to decode a family's music (target 120 MB)")
    for name, (rate, channels, seconds) in _SONGS.items():
        second = np.random.default_rng(0).uniform(-0.3, 0.3, (100, channels)).repeat(rate // 100, axis=0)
        with soundfile.SoundFile(home / name, "w", rate, channels, "PCM_U8" if name.endswith(".wav") else None) as file:
            for _ in range(seconds):
                file.write(second)
        ran = subprocess.run([*_DECODING, Use.LOOP, home / name], capture_output=True, check=True)
        megabytes = int(ran.stderr.split(b"VmHWM:")[1].split()[0]) * 1024 / 1e6
        print(f"  {name}, {(home / name).stat().st_size / 1e6:.0f} MB: {megabytes:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("mixed", "waits", "memory"))
    parser.add_argument("--voice", type=Voice, default=Voice.ESPEAK, help="for the waits: piper takes far longer")
    parser.add_argument("--game", choices=game_names())
    parser.add_argument("--utterances", type=int, default=20, help="for Whisper, of each game's narrator and cast")
    parser.add_argument("--whisper", metavar="PYTHON", help="one that has torch and transformers already")
    parser.add_argument("--verbose", action="store_true", help="print what Whisper heard wrongly")
    arguments = parser.parse_args()
    games = [arguments.game] if arguments.game else game_names()
    with scratch_home() as home:
        if arguments.only in (None, "mixed"):
            python = arguments.whisper or whisper_python()
            mixed(home, games, arguments.utterances, python, is_verbose=arguments.verbose)
        if arguments.only in (None, "waits"):
            waits(home, games, arguments.voice)
        if arguments.only in (None, "memory"):
            memory(home)


if __name__ == "__main__":
    main()
