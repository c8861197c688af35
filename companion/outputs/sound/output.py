"""The sound output, and the thread that plays it."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

from companion.outputs.events import Cue, Event, Output, Stored
from companion.outputs.sound.player import Player
from companion.outputs.sound.studio import Studio
from companion.outputs.sound.voices import HOW_TO_GET_ONE, Piper
from companion.store.match import Match
from companion.store.settings import Settings, Voice
from hw.drivers.mixer import Mixer
from hw.loop import Loop
from hw.rig import SoundOutput as Card

SOUND = "sound"
VOICE = "voice"
_CLOSING_SECONDS = 1.0
_MAX_NAMES = 200
_MAX_NAME_LENGTH = 40


class SoundOutput(Output):
    def __init__(
        self, card: Card, settings: Settings, warn: Callable[[str], None], report: Callable[[str, str | None], None]
    ) -> None:
        """`warn` and `report` are called from any thread. `report` is given a part, and its fault or None."""

        def open_speaker() -> Mixer:
            from hw.pi import route_sound

            # Chosen at each try, since a USB speaker may be plugged in late.
            route_sound(card)
            return Mixer()

        self.studio = Studio(settings, warn, partial(report, VOICE))
        voices = self.studio.speech.voices
        if not voices and settings.voice is not Voice.NONE:
            warn(f"voice: there is none, so nothing is spoken: {HOW_TO_GET_ONE}")
        elif settings.voice is Voice.PIPER and not isinstance(voices[0], Piper):
            warn("voice: Piper or its model is not installed, so espeak-ng speaks. Run `companion voices`")
        self._loop = Loop()
        self._match: Match | None = None
        self._player = Player(self._loop, open_speaker, self.studio, partial(report, SOUND))
        self._thread = threading.Thread(target=self._play, name=SOUND, daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return self._player.is_busy

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self._player.add(event)
        elif isinstance(event, Stored) and event.match is not self._match:
            self._match = event.match
            self._player.names = names_in(event.match) if event.match else ()

    def close(self) -> None:
        self._loop.stop()
        self.studio.close()
        self._thread.join(_CLOSING_SECONDS)

    def _play(self) -> None:
        try:
            self._loop.run()
        finally:
            self._player.close()


def names_in(match: Match) -> tuple[str, ...]:
    """The words that an owner has given to a board's things, which no phrase holds."""
    return names_among([match.head.facts(), match.head.board.layout()])


def names_among(facts: object) -> tuple[str, ...]:
    return tuple(islice(dict.fromkeys(_texts(facts)), _MAX_NAMES))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str) and len(value) <= _MAX_NAME_LENGTH and value != value.lower():
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.items() if isinstance(value, Mapping) else value:
            yield from _texts(item)
