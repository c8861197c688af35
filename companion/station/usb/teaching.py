"""Learning by voice which USB key is which button."""

from collections.abc import Callable

from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.outputs.events import Display, Effect, Flash
from companion.station.station import Activity, Station
from hw.events import OK, PICTURE_BUTTONS, SEAT_BUTTONS, UNDO
from hw.rig import USB, Rig
from hw.usb.keys import Key, KeyMap

SPARE_SEATS = SEAT_BUTTONS[2:]
# The tick and Undo come early, so that they can skip and mend the rest.
_ORDER = (*SEAT_BUTTONS[:2], OK, UNDO, *SPARE_SEATS, *PICTURE_BUTTONS)
SETTLING_SECONDS = 1.0
"""A key that goes down this soon after the last is a double press, or a stick or a trigger springing back."""
LONGEST_PRESS_SECONDS = 5.0
REMINDER_SECONDS = 20.0
REMINDERS = 2


def usb_buttons(rig: Rig) -> list[str]:
    return [name for name in _ORDER if name in rig.buttons and rig.buttons[name].host == USB]


def _name(button: str) -> Phrase:
    return phrase(f"colour.{button}" if button in SEAT_BUTTONS else f"trouble.name.{button}")


class Teaching(Activity):
    """Nothing is kept until the new tick has been pressed at the end, so mashing teaches nothing for good.

    `when_over` gets the keys, or None if the family has gone quiet. Without `may_give_up` it begins again instead.
    """

    def __init__(
        self,
        station: Station,
        has_devices: Callable[[], bool],
        when_over: Callable[[KeyMap | None], object],
        *,
        may_give_up: bool,
    ) -> None:
        super().__init__(station)
        # The game that it breaks into is still the one to come back to after a power cut.
        self.match = station.activity.match
        self.when_ended: Callable[[], object] = lambda: None
        self._has_devices = has_devices
        self._when_over = when_over
        self._may_give_up = may_give_up
        self._buttons = usb_buttons(station.rig)
        self._learnt: dict[str, Key | None] = {}
        self._down: dict[Key, float] = {}
        self._deaf_until = 0.0
        self._reminders = 0
        self._timer = station.quiet_alarm(self._remind)

    @property
    def _wanted(self) -> str | None:
        return next((button for button in self._buttons if button not in self._learnt), None)

    def begin(self) -> None:
        self._ask(phrase("usb.hello"))

    def end(self) -> None:
        self._timer.clear()
        self.when_ended()

    def refresh(self) -> None:
        if self._question() != self.station.display.ask:
            self._ask()

    def key(self, key: Key, is_down: bool) -> None:
        """A key counts as it comes up. One end of a trigger's travel is down for good, and so never counts."""
        now = self.station.touched = self.station.loop.now
        if is_down and now >= self._deaf_until:
            self._down[key] = now
        elif not is_down and key in self._down and now - self._down.pop(key) < LONGEST_PRESS_SECONDS:
            self._down.clear()
            self._deaf_until = now + SETTLING_SECONDS
            if known := next((button for button, its in self._learnt.items() if its == key), None):
                self.pressed(known)
            elif wanted := self._wanted:
                self._learnt[wanted] = key
                self.station.publish(Flash(wanted))
                self._ask(phrase("usb.thanks"), effects=(Effect(Show.SPARKLE),))
            else:
                self._ask()

    def pressed(self, button: str) -> None:
        """A key that has just been learnt, or a wired button."""
        wanted = self._wanted
        if button == OK and wanted is None:
            self._when_over({name: key for name, key in self._learnt.items() if key})
        elif button == OK and wanted in SPARE_SEATS:
            self._learnt |= dict.fromkeys(
                seat for seat in SPARE_SEATS[SPARE_SEATS.index(wanted) :] if seat in self._buttons
            )
            self._ask()
        elif button == UNDO:
            self._learnt.clear()
            self._ask(phrase("usb.again"))
        else:
            self._ask(phrase("usb.taken", button=_name(button)))

    def _question(self) -> tuple[Phrase, ...]:
        wanted = self._wanted
        if not self._has_devices():
            return (phrase("usb.plug-in"),)
        if wanted is None:
            return (phrase("usb.keep"),)
        if wanted not in SEAT_BUTTONS:
            return (phrase(f"usb.ask.{wanted}"),)
        skip = (phrase("usb.skip", player=_name(wanted)),) if wanted in SPARE_SEATS else ()
        return (phrase("usb.ask.seat", player=_name(wanted)), *skip)

    def _ask(self, *lead: Phrase, effects: tuple[Effect, ...] = ()) -> None:
        self._reminders = 0
        self._timer.set(self.station.loop.now + REMINDER_SECONDS)
        self.station.announce(Display(self._question()), (*lead, *self._question()), effects)

    def _remind(self) -> None:
        self._reminders += 1
        if self._reminders <= REMINDERS:
            self._timer.set(self.station.loop.now + REMINDER_SECONDS)
            self.station.say(*self._question(), interrupts=False)
        elif self._may_give_up:
            self._when_over(None)
        elif self._learnt:
            # Whoever comes next cannot know which keys were pressed.
            self._learnt.clear()
            self._ask(phrase("usb.again"))
