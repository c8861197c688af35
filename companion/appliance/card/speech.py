"""The voice, and what it will say. A laptop makes in minutes the lines that would take a Pi hours."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from companion.appliance.card.layout import CLIPS, SPEECH, VOICES, News
from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.games import find_game, game_names
from companion.outputs.sound import piper_install, samples
from companion.outputs.sound.output import names_among
from companion.outputs.sound.piper_trial import get_natural_voices
from companion.outputs.sound.player import loudness_of
from companion.outputs.sound.programs import Programs
from companion.outputs.sound.speech import Line
from companion.outputs.sound.studio import Studio
from companion.outputs.sound.voices import HOW_TO_GET_ONE, Piper
from companion.store.boards import find_board
from companion.store.names import known_names
from companion.store.settings import Settings, Voice

_BYTES_IN_THE_INDEX = 200
"""Of a zip file, for each line."""


class Progress(Protocol):
    def step(self, name: str, done: int = 0, total: int = 0) -> None:
        """`name` is a phrase under `web.card.step`."""

    def warn(self, message: str) -> None: ...


class Speaker:
    def __init__(self, settings: Settings, progress: Progress, *, piper: bool) -> None:
        if piper:
            _get_piper(settings, progress)
        self._settings, self._progress = settings, progress
        voices = replace(settings, voice=Voice.AUTO if piper else Voice.ESPEAK)
        self.studio = Studio(voices, progress.warn, lambda fault: None)
        self._piper = next((voice for voice in self.studio.speech.voices if isinstance(voice, Piper)), None)

    def close(self) -> None:
        self.studio.close()

    def pack_voice(self, folder: Path) -> None:
        (folder / VOICES).mkdir()
        for model in self._piper.models if self._piper else ():
            for name in (f"{model.name}.json", model.name):
                shutil.copyfile(model.with_name(name), folder / VOICES / name)

    def pack_clips(self, folder: Path) -> None:
        (folder / CLIPS).mkdir()
        book, gain = open_phrasebook(None, self._settings.language), loudness_of(self._settings.volume)
        for news in News:
            if not (clip := self.studio.speech.make(Line(book.say(phrase(f"card.{news}"))))):
                self._progress.warn(f"there is no voice here, so the Pi will install in silence: {HOW_TO_GET_ONE}")
                return
            sound = samples.read(clip)
            (folder / CLIPS / f"{news}.wav").write_bytes(samples.write(gain * sound.samples, sound.rate))

    def pack_lines(self, folder: Path, room: int) -> None:
        """The most pressing first, for as long as there is room. espeak-ng needs none: it is quick even on a Pi."""
        if self._piper is None:
            return
        try:
            lines, packed = list(self.lines()), 0
        except BadInput as error:
            raise BadInput(f"{error}. Nothing was written. Mend that, or give --no-piper") from error
        with (folder / SPEECH).open("wb") as file, zipfile.ZipFile(file, "w") as archive:
            for line in lines:
                self._progress.step("lines", packed, len(lines))
                kept = self.studio.file_of(line)
                if not kept or file.tell() + kept.stat().st_size + packed * _BYTES_IN_THE_INDEX > room:
                    why = "the card has room for" if kept else "this computer could make and keep"
                    rest = "The Pi will make the others" + ", unless you run this again" * (not kept)
                    self._progress.warn(f"{why} {packed:,} of {len(lines):,} lines. {rest}")
                    break
                archive.writestr(kept.name, kept.read_bytes())
                packed += 1

    def lines(self) -> Iterator[Line]:
        """For the children who are known, any who take a colour or an animal as their name, and the boards' things."""
        book = open_phrasebook(None, self._settings.language)
        nicknames = [texts[0] for key, texts in book.wordings.items() if key.startswith(("colour.seat", "animal."))]
        boards = [find_board(game, None).read(game).layout() for game in map(find_game, game_names())]
        names = [*known_names(), *nicknames, *names_among(boards)]
        return self.studio.likely_lines(tuple(known_names()[:4] or nicknames[:2]), names)


def _get_piper(settings: Settings, progress: Progress) -> None:
    progress.step("voice")
    try:
        with closing(Programs()) as programs:
            get_natural_voices(settings.language, None, programs, lambda _: None)
    except BadInput as error:
        if not (settings.piper_model and piper_install.find_piper()):
            progress.warn(f"{error}. The Pi will get the natural voice and make its lines, which takes it hours")
