"""The real player, studio and voices on a simulated clock, with a tape where the sound card would be."""

import os
import shutil
from collections import deque
from concurrent.futures import Executor, Future
from functools import partial

import numpy as np

from companion.base import folders
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.outputs.events import Cue, Display, Effect
from companion.outputs.sound import samples
from companion.outputs.sound.player import WAKING_SECONDS, Player
from companion.outputs.sound.studio import Studio
from companion.outputs.sound.tape import SPEECH, Tape
from companion.outputs.sound.worker import AtOnce, Worker
from companion.store.settings import Settings
from hw.devices import PartError
from hw.loop import SimulatedLoop

ESPEAK = shutil.which("espeak-ng")
SHORT_LOOP = '[path]\ntempo = 240\n[path.tune]\ninstrument = "flute"\nnotes = "C5 E5 G5 E5"\n'


class Queued(Executor):
    def __init__(self):
        self.waiting = deque()

    def submit(self, work, *arguments):
        self.waiting.append((job := Future(), partial(work, *arguments)))
        return job


class Slow(Worker):
    """It works only when a test says so."""

    def __init__(self, warn):
        self.queued = Queued()
        super().__init__(warn, self.queued)

    def step(self):
        job, work = self.queued.waiting.popleft()
        if job.set_running_or_notify_cancel():
            job.set_result(work())

    def catch_up(self):
        while self.queued.waiting:
            self.step()


class Socket(Tape):
    is_plugged_in = True
    is_open = False

    def open(self):
        if not self.is_plugged_in:
            raise PartError("no sound card")
        self.is_open = True
        return self

    def speak(self, clip):
        self.open()
        return super().speak(clip)

    def close(self):
        self.is_open = False
        super().close()


class Playing:
    def __init__(self, worker=AtOnce, game="lion-king", players=("Ada", "Ben"), **settings):
        self.loop, self.warnings, self.faults, self.workers = SimulatedLoop(), [], [], []
        self.settings = Settings(**settings)
        self.book, self.players = open_phrasebook(game, self.settings.language), players
        self.tape = Socket(self.loop.clock)

        def hire(warn):
            self.workers.append(worker(warn))
            return self.workers[-1]

        self.studio = Studio(self.settings, self.warnings.append, self.faults.append, hire)
        self.voicing, self.spare, self.rendering = self.workers
        self.player = Player(self.loop, self.tape.open, self.studio, self.faults.append)

    def cue(self, *lines, shows=(), place=None, interrupts=True, serial=0):
        say = tuple(phrase("text", text=line) if isinstance(line, str) else line for line in lines)
        display = Display((), self.players, place=place)
        return Cue(display, say, tuple(map(Effect, shows)), interrupts, self.book, serial, self.settings)

    def say(self, *lines, wait=0, **details):
        self.player.add(self.cue(*lines, **details))
        self.loop.advance(wait)

    def wake(self):
        self.say(wait=WAKING_SECONDS + 0.1)
        return self

    def step(self, line):
        (step,) = self.studio.steps(self.cue(line))
        return step

    def clip(self, line):
        return self.studio.speech.make(self.step(line).line)

    def played(self, channel=SPEECH):
        return [played for played in self.tape.played if played.channel == channel]

    def has_said(self, *lines):
        return [played.clip for played in self.played()] == list(map(self.clip, lines))


def own_file(name, content):
    path = folders.config_dir() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    (path.write_text if isinstance(content, str) else path.write_bytes)(content)
    return path


def tone(seconds, rate=22050, level=3000):
    return samples.write(level * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate), rate)


def as_cached(clip):
    return samples.expanded(samples.compressed(clip, is_exact=False))


def install(monkeypatch, name, script):
    """Put a shell script first on the path. In it, $HERE is its folder."""
    folder = folders.data_dir().parent / "bin"
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\nHERE={folder}\n{script}\n")
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return folder


install_piper = partial(
    install,
    name="piper",
    script=f"""echo "$@" >> $HERE/started
for last; do :; done
while read -r line; do
    [ -e $HERE/broken ] && exit 1
    nice > $HERE/niceness
    echo "$line" | {ESPEAK} -v en+f5 -w "$last/line.wav" && echo "Wrote $last/line.wav"
done""",
)


def put_voice(folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.onnx").write_bytes(b"\x08\x08 a model")
    (folder / f"{name}.onnx.json").write_text("{}")
    return folder
