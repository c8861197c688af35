"""The speaker, through pygame-ce's mixer."""

import atexit
import io
import os
import random
import tempfile
import threading
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from hw.devices import Levels, PartError

if TYPE_CHECKING:
    from types import ModuleType

    from pygame.mixer import Sound

SAMPLE_RATE = 48000
"""The MAX98357A's driver has no 22,050 Hz, and every USB card has this."""
FADE_SECONDS = 0.8
_BUFFER = 1024
_HISS = 3
"""Too faint to hear. Many speakers fall asleep on pure silence, and lose the first word as they wake."""


@contextmanager
def _without_alsa_chatter() -> Iterator[None]:
    """With no card, libasound prints a screenful. Whatever another thread prints meanwhile is passed on."""
    with ExitStack() as undoing:
        with suppress(OSError):
            heard = undoing.enter_context(tempfile.TemporaryFile())
            stderr = undoing.enter_context(os.fdopen(os.dup(2), "wb", buffering=0))

            def pass_on() -> None:
                os.dup2(stderr.fileno(), 2)
                with suppress(OSError):
                    heard.seek(0)
                    stderr.writelines(line for line in heard if not line.startswith(b"ALSA lib "))

            undoing.callback(pass_on)
            os.dup2(heard.fileno(), 2)
        yield


def _pygame() -> "ModuleType":
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # SDL would swallow SIGTERM, and reports a lost sound card only while some video driver is up.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    import pygame

    return pygame


class Mixer:
    """Any output that ALSA or the desktop knows will do. Use it from one thread."""

    def __init__(self) -> None:
        self._pygame = pygame = _pygame()
        self._closing = threading.Lock()
        # If Python ends with the mixer open, SDL's thread waits for Python and pygame's exit handler for SDL's thread.
        atexit.register(self.close)
        try:
            pygame.display.init()
            with _without_alsa_chatter():
                pygame.mixer.init(SAMPLE_RATE, size=-16, channels=1, buffer=_BUFFER, allowedchanges=0)
        except pygame.error as error:
            self.close()
            raise PartError(f"no sound card can be opened ({error})") from error
        self._speech, self._effects, awake, *self._loops = map(pygame.mixer.Channel, range(5))
        self._levels = Levels(1.0, 1.0, 1.0)
        chance = random.Random(0)
        self._hiss = pygame.mixer.Sound(buffer=array("h", chance.choices(range(-_HISS, _HISS + 1), k=4096)))
        awake.play(self._hiss, loops=-1)

    def effect(self, clip: bytes) -> None:
        self._effects.play(self._load(clip, self._levels.effect))

    def speak(self, clip: bytes) -> float:
        sound = self._load(clip, self._levels.speech)
        self._speech.play(sound)
        return sound.get_length()

    def hush(self) -> None:
        self._speech.stop()

    def music(self, clip: bytes | None) -> None:
        sound = self._load(clip, self._levels.music) if clip else None
        self._loops[0].fadeout(round(1000 * FADE_SECONDS))
        if sound:
            self._loops.reverse()
            self._loops[0].play(sound, loops=-1, fade_ms=round(1000 * FADE_SECONDS))

    def set_levels(self, levels: Levels) -> None:
        """A channel's own volume is for its fades, and is reset by each `play`. So the level goes on its sound."""
        self._levels = levels
        self._hiss.set_volume(float(levels.speech > 0))
        for channel, level in zip((self._speech, self._effects, *self._loops), (*levels, levels.music), strict=True):
            if sound := channel.get_sound():
                sound.set_volume(level)

    def close(self) -> None:
        # Two threads that close it at once wait for ever.
        with self._closing:
            self._pygame.mixer.quit()
            self._pygame.display.quit()
        atexit.unregister(self.close)

    def _load(self, clip: bytes, level: float) -> "Sound":
        pygame = self._pygame
        if any(event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture for event in pygame.event.get()):
            raise PartError("the sound card has gone away")
        try:
            sound: Sound = pygame.mixer.Sound(io.BytesIO(clip))
        except pygame.error as error:
            raise PartError(f"a sound cannot be played ({error})") from error
        sound.set_volume(level)
        return sound
