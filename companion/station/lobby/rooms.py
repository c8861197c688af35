"""Between games: spoken lists, worked as the grown-up's menu is."""

from collections.abc import Callable
from dataclasses import replace

from companion.base.phrase import Phrase, phrase
from companion.engine.controls import Choose
from companion.engine.cues import Show
from companion.outputs.events import Display, Effect
from companion.station.dialogue import Lists
from companion.station.mashing import Tap, Taps
from companion.station.station import Activity, Station
from companion.store.settings import MAX_VOLUME
from hw.events import BUTTONS, OK, UNDO, ControlEvent

STEPS = {"a": -1, "b": 1}


class Room(Activity):
    """Only buttons count here, and a tick that comes hard on another does not."""

    def __init__(self, station: Station, taps: Taps) -> None:
        self.station = station
        self._taps = taps

    def control(self, event: ControlEvent) -> None:
        tap = self._taps.judge(event, self.station.loop.now) if event.control in BUTTONS else None
        if tap is Tap.REPEAT and event.control == OK:
            self.station.aside(phrase("too-quick"))
        elif tap:
            self.pressed(event.control)

    def pressed(self, button: str) -> None:
        """Take a press."""


class Lobby(Room):
    """`when_undone` is what Undo does in the first list, if anything."""

    def __init__(
        self,
        station: Station,
        taps: Taps,
        choose: Choose,
        first_words: tuple[Phrase, ...] = (),
        when_undone: Callable[[], object] | None = None,
        *,
        interrupts: bool = False,
    ) -> None:
        super().__init__(station, taps)
        self._interrupts = interrupts
        self._first = choose
        self._first_words = first_words
        self._when_undone = when_undone
        self._lists = Lists()
        self._depth = 0

    def begin(self) -> None:
        self.station.expect_spin(False)
        self._lists.enter(self._first)
        self._show(*self._first_words, *self._lists.ask, interrupts=self._interrupts)

    def pressed(self, button: str) -> None:
        if button in STEPS:
            self._lists.step(STEPS[button])
            self._show(self._lists.current.label)
        elif button == OK:
            if isinstance(meaning := self._lists.current.chosen(), Choose):
                self._lists.enter(meaning)
                self._depth += 1
                self._show(*self._lists.ask)
        elif button == UNDO and self._depth:
            self._lists.back()
            self._depth -= 1
            self._show(*self._lists.ask)
        elif button == UNDO and self._when_undone:
            self._when_undone()
        else:
            self._show(*self._lists.ask)

    def _show(self, *say: Phrase, interrupts: bool = True) -> None:
        live = (*STEPS, OK, *([UNDO] if self._depth or self._when_undone else []))
        self.station.announce(Display(self._lists.ask, live=live), say, interrupts=interrupts)


class Volume(Room):
    """Each step is heard at its own loudness. The lobby is spoken, so it does not go down to silence."""

    def __init__(self, station: Station, taps: Taps, when_done: Callable[..., object]) -> None:
        super().__init__(station, taps)
        self._when_done = when_done
        self._is_saved = True

    def begin(self) -> None:
        self._show(phrase("lobby.how-loud"))

    def pressed(self, button: str) -> None:
        settings = self.station.settings
        if button in STEPS:
            volume = min(MAX_VOLUME, max(1, settings.volume + STEPS[button]))
            self._is_saved &= self.station.change_settings(replace(settings, volume=volume))
            self._show()
        elif button in (OK, UNDO):
            self._when_done(phrase("menu.done" if self._is_saved else "trouble.settings"))

    def _show(self, *lead: Phrase) -> None:
        volume = self.station.settings.volume
        level = phrase("lobby.loudness", count=volume)
        display = Display((phrase("lobby.how-loud"), level), live=(*STEPS, OK, UNDO), scores=(volume,))
        self.station.announce(display, (*lead, level), (Effect(Show.STEP),))
