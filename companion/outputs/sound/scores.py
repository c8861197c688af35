"""Reads the scores in `music/`. docs/programmer/phrases.md describes them."""

import re
from pathlib import Path
from typing import NamedTuple

from companion.base.errors import quoted
from companion.base.toml import Section, read_toml
from companion.outputs.sound.instruments import INSTRUMENTS

VERSION = 1
STAGES = 3
"""A place's music has this many, each quicker and fuller than the last."""
MAX_SECONDS = 60
MAX_NOTES = 3000
_QUICKENING = 0.06
_TOKEN = re.compile(r"([^:*]+)(?::(\d{1,2}(?:\.\d{1,3})?))?(?:\*(\d{1,3}))?")
_PITCH = re.compile(r"([a-g])([#b]?)([0-8])")
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11, "#": 1, "": 0}


class Note(NamedTuple):
    start: float
    seconds: float
    instrument: str
    pitch: int
    """A MIDI note number."""
    slide: int
    """Semitones, over the note."""
    level: float
    stage: int
    """The first in which it is played."""


class Score(NamedTuple):
    notes: tuple[Note, ...]
    seconds: float

    def at_stage(self, stage: int) -> "Score":
        speed = 1 + _QUICKENING * stage
        notes = (note for note in self.notes if note.stage <= stage)
        quickened = (note._replace(start=note.start / speed, seconds=note.seconds / speed) for note in notes)
        return Score(tuple(quickened), self.seconds / speed)


def read_scores(path: Path) -> dict[str, Score]:
    """Raises `BadInput`."""
    file = read_toml(path)
    file.check_version(VERSION)
    return {name: _score(file, name) for name in file if name != "version"}


def _score(file: Section, name: str) -> Score:
    table = file.table(name)
    beat = 60 / table.number("tempo", 20, 400)
    parts = [_part(table.table(key), beat) for key in table if key != "tempo"]
    if not any(note.stage == 0 for part in parts for note in part.notes):
        raise file.error(name, f"it has no notes to begin with. Give it a part, such as [{name}.tune]")
    seconds = max(part.seconds for part in parts)
    repeats = [(part, round(seconds / part.seconds)) for part in parts if part.notes]
    if seconds > MAX_SECONDS or sum(len(part.notes) * times for part, times in repeats) > MAX_NOTES:
        raise file.error(name, f"it is over the limit of {MAX_SECONDS} seconds or {MAX_NOTES:,} notes")
    for part, times in repeats:
        if abs(part.seconds * times - seconds) > 1e-6:
            lengths = f"{part.seconds / beat:g} beats does not go evenly into the longest, of {seconds / beat:g}"
            raise file.error(name, f"a part of {lengths}. Fill it out with rests")
    notes = (
        note._replace(start=note.start + time * part.seconds)
        for part, times in repeats
        for time in range(times)
        for note in part.notes
    )
    return Score(tuple(notes), seconds)


def _part(part: Section, beat: float) -> Score:
    part.allow("instrument", "notes", "step", "level", "stage", "swell")
    instrument, level = part.word("instrument", INSTRUMENTS), part.number("level", 0.01, 1, 1)
    step, stage = beat * part.number("step", 0.05, 16, 1), part.integer("stage", 1, STAGES, 1) - 1
    notes, now = list[Note](), 0.0
    for token in part.text("notes").replace("|", " ").split():
        found = _TOKEN.fullmatch(token.lower())
        try:
            if not found or float(found[2] or 1) < 0.1:
                raise ValueError
            pitches, seconds = _chord(found[1], INSTRUMENTS[instrument].pitch), step * float(found[2] or 1)
        except ValueError:
            raise part.error("notes", f"{quoted(token)} is not a note, such as C4, F#3:2, C4+E4, x*4 or .") from None
        for _ in range(int(found[3] or 1)):
            notes += [Note(now, seconds, instrument, *pitch, level, stage) for pitch in pitches]
            now += seconds
        if len(notes) > MAX_NOTES:
            raise part.error("notes", f"it is over the limit of {MAX_NOTES:,} notes")
    if part.flag("swell", False):
        notes = [note._replace(level=level * (0.2 + 0.8 * note.start / now)) for note in notes]
    return Score(tuple(notes), now)


def _chord(text: str, usual: int) -> list[tuple[int, int]]:
    """Each note's pitch and slide."""
    if text in (".", "x"):
        return [(usual, 0)] if text == "x" else []
    ends = (note.partition(">") for note in text.split("+"))
    return [(_pitch(first), _pitch(last or first) - _pitch(first)) for first, _, last in ends]


def _pitch(text: str) -> int:
    if not (found := _PITCH.fullmatch(text)):
        raise ValueError(text)
    return 12 * (int(found[3]) + 1) + _SEMITONES[found[1]] + (-1 if found[2] == "b" else _SEMITONES[found[2]])
