"""Setting the volume by ear."""

from dataclasses import replace
from functools import partial

from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.engine.meanings import Reply
from companion.outputs.events import Display, Effect
from companion.station.dialogue import STEPS, Ask
from companion.station.station import Activity
from companion.store.settings import MAX_VOLUME
from hw.events import OK, UNDO


class Volume(Activity):
    """Each step is heard at its own loudness. The lobby is spoken, so it does not go down to silence."""

    _is_saved = True

    def begin(self) -> None:
        self._show(phrase("lobby.how-loud"))

    def backdrop(self) -> Display:
        return Display((), scores=(self.station.settings.volume,))

    def _step(self, by: int) -> None:
        settings = self.station.settings
        volume = min(MAX_VOLUME, max(1, settings.volume + by))
        self._is_saved &= self.station.change_settings(replace(settings, volume=volume))
        self._show()

    def _finish(self) -> None:
        self.station.home.come_back(phrase("menu.done" if self._is_saved else "trouble.settings"))

    def _show(self, *lead: Phrase) -> None:
        level = phrase("lobby.loudness", count=self.station.settings.volume)
        answers: dict[str, Reply] = {button: partial(self._step, by) for button, by in STEPS.items()}
        ask = Ask((phrase("lobby.how-loud"), level), answers | dict.fromkeys((OK, UNDO), self._finish), quick=STEPS)
        self.station.dialogue.put(ask, say=(*lead, level), effects=(Effect(Show.STEP),))
