"""Switching off: from the lobby, by the power button, or because everybody has gone."""

from functools import partial
from typing import Protocol

from companion.base.phrase import Phrase, phrase
from companion.station.farewell import Farewell
from companion.station.lobby.step import Step
from companion.station.station import Station

SWITCH_OFF_SECONDS = 30.0
"""If the companion has not been stopped by now, it is not going to be."""
_LOOK_SECONDS = 60.0
"""Between looks at the clock, since the setting may change."""


class Power(Protocol):
    """Whatever can switch the box off."""

    @property
    def can_switch_off(self) -> bool: ...

    def switch_off(self) -> None:
        """Raises `OSError`."""

    def stay_on(self) -> None: ...


class Switch:
    """Only the installed box switches off. Anywhere else goodbye stops the program, and being left alone does not."""

    def __init__(self, station: Station, power: Power) -> None:
        self._station = station
        self._power = power
        self._failed_at: float | None = None
        self._idle = station.quiet_alarm(self._look)
        if power.can_switch_off:
            self._look()

    @property
    def label(self) -> Phrase:
        return phrase("lobby.switch-off" if self._power.can_switch_off else "lobby.stop")

    def say_goodbye(self, *first: Phrase) -> None:
        station, match = self._station, self._station.activity.match
        if isinstance(station.activity, Farewell):
            return
        if not self._is_all_saved():
            tell = station.home.come_back if isinstance(station.activity, Step) else station.say
            tell(phrase("lobby.must-stay-on"))
            return
        kept = [phrase("lobby.game-kept")] if match and not match.head.is_over else []
        if self._power.can_switch_off:
            station.attend(Farewell(station, (*first, *kept, phrase("lobby.goodbye-unplug")), self._switch_off))
        else:
            station.attend(Farewell(station, (*first, *kept, phrase("lobby.goodbye")), station.loop.stop))

    def _is_all_saved(self) -> bool:
        self._station.journal.retry()
        return not self._station.journal.unsaved

    def _look(self) -> None:
        station, now = self._station, self._station.loop.now
        self._idle.set(now + _LOOK_SECONDS)
        minutes = station.settings.idle_minutes
        # A box that cannot switch off must not say so all night.
        if not minutes or station.errands or station.journal.unsaved or station.touched == self._failed_at:
            return
        if now < (due := station.touched + 60 * minutes):
            self._idle.set(min(due, now + _LOOK_SECONDS))
        else:
            self.say_goodbye(phrase("lobby.left-alone"))

    def _switch_off(self) -> None:
        try:
            self._power.switch_off()
        except OSError as error:
            self._give_up(f"{error.filename}: {error.strerror}")
        else:
            why = "nothing answered. Run `sudo systemctl start companion-off.path`"
            self._station.loop.later(SWITCH_OFF_SECONDS, partial(self._give_up, why))

    def _give_up(self, why: str) -> None:
        self._power.stay_on()
        self._station.warn(f"cannot switch off: {why}")
        self._station.home.come_back(phrase("lobby.still-on"))
        self._failed_at = self._station.touched
