"""When the USB buttons are taught: on first use, when a grown-up asks, and when new ones stand in for lost ones."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.station.starting import resume_game
from companion.station.station import Station
from companion.station.usb.teaching import SPARE_SEATS, Teaching, usb_buttons
from companion.station.usb.unlit import Unlit
from companion.store.usb_buttons import save_keys
from hw.devices import Backend
from hw.events import SEAT_BUTTONS
from hw.usb.backend import UsbBackend
from hw.usb.keys import Key, KeyMap

HOLD_SECONDS = 5.0


def fit_usb(station: Station, backends: Sequence[Backend]) -> None:
    """Call it before the backends are watched. Simulated buttons need no teaching."""
    real = next((backend for backend in backends if isinstance(backend, UsbBackend)), None)
    if station.rig.is_unlit:
        has_leds = any(seat in station.rig.leds for seat in SEAT_BUTTONS)
        unlit = Unlit(station, lambda: has_leds or bool(real and real.plugged.has_lamps))
        station.add_output(unlit)
        station.retold = unlit.retold
    if real:
        buttons = UsbButtons(station, real)
        station.once_ready, station.teach_buttons = buttons.once_taught, buttons.teach


class UsbButtons:
    def __init__(self, station: Station, backend: UsbBackend) -> None:
        self._station = station
        self._backend = backend
        self._teaching: Teaching | None = None
        self._then: Callable[[], object] = self._go_back
        self._has_told_of_buzzers = False
        self._held: Key | None = None
        self._hold = station.alarm(self.teach)
        is_whole = all(name in backend.keys or name in SPARE_SEATS for name in usb_buttons(station.rig))
        self._keys = backend.keys = backend.keys if is_whole else {}
        backend.when_other = lambda key, is_down: station.guarded(partial(self._other, key, is_down))
        backend.when_plugged = partial(station.guarded, self._plugged)

    @property
    def has_buzzers(self) -> bool:
        return self._backend.plugged.has_buzzers

    def once_taught(self, begin: Callable[[], object]) -> None:
        if self._keys or self.has_buzzers:
            self._carry_on(begin)
        else:
            self.teach(begin)

    def teach(self, then: Callable[[], object] | None = None) -> None:
        """Break into whatever is going on. The old keys stay until new ones have been learnt."""
        if self.has_buzzers:
            self._station.say(phrase("usb.buzzers"))
            return
        self._then = then or self._go_back
        self._teaching = Teaching(self._station, self._most_buttons, self._taught, may_give_up=bool(self._keys))
        self._teaching.when_ended = self._ended
        self._backend.use({})
        self._station.attend(self._teaching)

    def _most_buttons(self) -> int:
        return self._backend.plugged.most_buttons

    def _ended(self) -> None:
        self._teaching = None
        self._backend.use(self._keys)

    def _taught(self, keys: KeyMap | None) -> None:
        trouble: tuple[Phrase, ...] = ()
        if keys:
            self._keys = keys
            try:
                save_keys(keys)
            except BadInput as error:
                self._station.warn(str(error))
                trouble = (phrase("usb.unsaved"),)
        self._carry_on(self._then, *trouble)

    def _carry_on(self, then: Callable[[], object], *words: Phrase) -> None:
        if self._teaching:
            self._teaching.end()
            # Whatever is still being asked is stale.
            self._station.say()
        then()
        if self.has_buzzers and not self._has_told_of_buzzers:
            self._has_told_of_buzzers = True
            words = (*words, phrase("usb.buzzers"))
        self._station.pace.say_next(*words)

    def _go_back(self) -> None:
        if match := self._station.activity.match:
            resume_game(self._station, match)
        else:
            self._station.home.come_back()

    def _plugged(self) -> None:
        if self._teaching and self.has_buzzers:
            self._carry_on(self._then)
        elif self._teaching:
            self._teaching.refresh()
        elif self._station.display.ask:
            self._carry_on(lambda: None)

    def _other(self, key: Key, is_down: bool) -> None:
        if self._teaching:
            self._teaching.key(key, is_down)
        elif is_down and not key.is_axis:
            self._held = key
            self._hold.set(self._station.loop.now + (HOLD_SECONDS if self._keys else 0))
        elif key == self._held:
            self._hold.clear()
