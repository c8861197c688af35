"""When the USB buttons are taught: on first use, when a grown-up asks, and when new ones stand in for lost ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.base.errors import BadInput
from companion.base.phrase import Phrase, phrase
from companion.station.starting import resume_game
from companion.station.station import Station
from companion.station.usb.key_learning import SPARE_SEATS, Teaching, usb_buttons
from companion.station.usb.unlit import Unlit
from companion.store.settings import Spinner
from companion.store.usb_buttons import save_keys
from hw.devices import Backend
from hw.events import FACE_KEYS, SEAT_BUTTONS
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
        station.once_ready, station.teach_faces = buttons.once_taught, buttons.teach_faces
        station.has_faces = False
        station.teach_buttons = buttons.teach if usb_buttons(station.rig) else None


def _among(keys: KeyMap, names: Sequence[str]) -> KeyMap:
    return {name: key for name, key in keys.items() if name in names}


class UsbButtons:
    def __init__(self, station: Station, backend: UsbBackend) -> None:
        self._station = station
        self._backend = backend
        self._teaching: Teaching | None = None
        self._then: Callable[[], object] = self._go_back
        self._has_told_of_buzzers = False
        self._held: Key | None = None
        self._hold = station.alarm(self.teach)
        self._buttons = usb_buttons(station.rig)
        is_whole = all(name in backend.keys or name in SPARE_SEATS for name in self._buttons)
        self._keys = backend.keys = backend.keys if is_whole else _among(backend.keys, FACE_KEYS)
        backend.when_other = lambda key, is_down: station.guarded(partial(self._other, key, is_down))
        backend.when_plugged = partial(station.guarded, self._plugged)

    @property
    def has_buzzers(self) -> bool:
        return self._backend.plugged.has_buzzers

    @property
    def _is_taught(self) -> bool:
        return bool(_among(self._keys, self._buttons or FACE_KEYS))

    def once_taught(self, begin: Callable[[], object]) -> None:
        if self._is_taught or self.has_buzzers or not self._buttons:
            self._carry_on(begin)
        else:
            self.teach(begin)

    def teach(self, then: Callable[[], object] | None = None) -> None:
        """Break into whatever is going on. The old keys stay until new ones have been learnt."""
        if self.has_buzzers:
            self._station.say(phrase("usb.buzzers"))
        elif self._buttons:
            self._begin(self._buttons, {}, self._taught, then, may_give_up=self._is_taught)
        else:
            self.teach_faces()

    def teach_faces(self) -> None:
        self._begin(FACE_KEYS, _among(self._keys, self._buttons), self._taught_faces, None, may_give_up=True)

    def _begin(
        self,
        names: Sequence[str],
        known: KeyMap,
        when_over: Callable[[KeyMap | None], object],
        then: Callable[[], object] | None,
        *,
        may_give_up: bool,
    ) -> None:
        self._then = then or self._go_back
        self._teaching = Teaching(self._station, names, known, self._most_buttons, when_over, may_give_up=may_give_up)
        self._teaching.when_ended = self._ended
        self._backend.use(None)
        self._station.attend(self._teaching)

    def _most_buttons(self) -> int:
        return self._backend.plugged.most_buttons

    def _ended(self) -> None:
        self._teaching = None
        self._backend.use(self._keys)

    def _taught(self, keys: KeyMap | None) -> None:
        """The spinner keeps its keys, unless one of them has become a button."""
        faces = _among(self._keys, FACE_KEYS)
        self._keep({**keys, **faces} if keys and set(keys.values()).isdisjoint(faces.values()) else keys)

    def _taught_faces(self, keys: KeyMap | None) -> None:
        if keys and _among(keys, FACE_KEYS):
            self._station.change_settings(replace(self._station.settings, spinner=Spinner.OWN))
        self._keep(keys)

    def _keep(self, keys: KeyMap | None) -> None:
        trouble: tuple[Phrase, ...] = ()
        if keys is not None:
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
        had_faces, self._station.has_faces = self._station.has_faces, self._backend.plugged.has_faces
        if self._teaching and self.has_buzzers and not self._teaching.is_for_faces:
            self._carry_on(self._then)
        elif self._teaching or had_faces != self._station.has_faces:
            self._station.activity.refresh()
        elif self._station.display.ask:
            self._carry_on(lambda: None)

    def _other(self, key: Key, is_down: bool) -> None:
        if self._teaching:
            self._teaching.key(key, is_down)
        elif is_down and not key.is_axis:
            self._held = key
            self._hold.set(self._station.loop.now + (HOLD_SECONDS if self._is_taught else 0))
        elif key == self._held:
            self._hold.clear()
