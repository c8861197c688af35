"""Learning by voice which USB key is which button, or which face of the spinner."""

from collections.abc import Callable, Sequence

from companion.base.phrase import Phrase, phrase
from companion.engine.cues import Show
from companion.outputs.events import Display, Effect, Flash
from companion.station.station import Activity, Station
from companion.station.usb.presses import LONGEST_PRESS_SECONDS, Presses
from hw.events import FACE_KEYS, OK, PICTURE_BUTTONS, SEAT_BUTTONS, UNDO
from hw.rig import USB, Rig
from hw.usb.keys import Key, KeyMap

SPARE_SEATS = SEAT_BUTTONS[2:]
# The tick and Undo come early, so that they can skip and mend the rest.
_ORDER = (*SEAT_BUTTONS[:2], OK, UNDO, *SPARE_SEATS, *PICTURE_BUTTONS)
_SPRING_SECONDS = 0.5
REMINDER_SECONDS = 20.0
REMINDERS = 2


def usb_buttons(rig: Rig) -> list[str]:
    return [name for name in _ORDER if name in rig.buttons and rig.buttons[name].host == USB]


def _name(button: str) -> Phrase:
    if button in FACE_KEYS:
        return phrase("text", text=FACE_KEYS.index(button) + 1)
    return phrase(f"colour.{button}" if button in SEAT_BUTTONS else f"trouble.name.{button}")


class Teaching(Activity):
    """Nothing is kept until the new tick has been pressed at the end, so mashing teaches nothing for good.

    `when_over` gets the keys, `known` among them, or None if the family has gone quiet. Without `may_give_up` it begins
    again instead.
    """

    def __init__(
        self,
        station: Station,
        buttons: Sequence[str],
        known: KeyMap,
        most_buttons: Callable[[], int],
        when_over: Callable[[KeyMap | None], object],
        *,
        may_give_up: bool,
    ) -> None:
        super().__init__(station)
        # The game that it breaks into is still the one to come back to after a power cut.
        self.match = station.activity.match
        self.when_ended: Callable[[], object] = lambda: None
        self._most_buttons = most_buttons
        self._when_over = when_over
        self._may_give_up = may_give_up
        self._buttons, self._known = buttons, known
        self._learnt: dict[str, Key | None] = dict(known)
        self.is_for_faces = buttons == FACE_KEYS
        self._spares = [button for button in buttons if button in (*SPARE_SEATS, *FACE_KEYS)]
        self._fewest = len(buttons) - len(self._spares)
        self._presses = Presses()
        self._springing: Key
        self._sprung = station.alarm(self._take_sprung)
        self._reminders = 0
        self._timer = station.quiet_alarm(self._remind)

    @property
    def _wanted(self) -> str | None:
        return next((button for button in self._buttons if button not in self._learnt), None)

    def begin(self) -> None:
        self._ask(phrase("usb.hello-faces" if self.is_for_faces else "usb.hello"))

    def end(self) -> None:
        self._timer.clear()
        self._sprung.clear()
        self.when_ended()

    def refresh(self) -> None:
        if self._question() != self.station.display.ask:
            self._ask()

    def key(self, key: Key, is_down: bool) -> None:
        now = self.station.touched = self.station.loop.now
        self._turn_triggers_over(LONGEST_PRESS_SECONDS)
        pressed = self._presses.heard(key, is_down, now)
        if pressed and pressed.is_axis and pressed.other_end in self._learnt.values():
            # A stick has two ways and a trigger has one. Where it comes to rest shows which this is.
            self._springing = pressed
            self._sprung.set(now + _SPRING_SECONDS)
        elif pressed:
            self._take(pressed)

    def _take_sprung(self) -> None:
        self._turn_triggers_over(0)
        self._take(self._springing)

    def _take(self, pressed: Key) -> None:
        if known := next((button for button, its in self._learnt.items() if its in (pressed, pressed.alternate)), None):
            self.pressed(known)
        elif (wanted := self._wanted) and self._most_buttons() >= self._fewest:
            self._learnt[wanted] = pressed
            self.station.publish(Flash(wanted))
            self._ask(phrase("usb.thanks"), effects=(Effect(Show.SPARKLE),))
        else:
            self._ask()

    def pressed(self, button: str) -> None:
        """A key that has just been learnt, or a wired button."""
        wanted = self._wanted
        if button == OK and wanted is None:
            self._turn_triggers_over(0)
            keys = {name: key for name, key in self._learnt.items() if key}
            if len(set(keys.values())) == len(keys):
                self._when_over(keys)
            else:
                self._begin_again()
        elif button == OK and wanted in self._spares:
            self._learnt = dict.fromkeys(self._spares) | self._learnt
            self._ask()
        elif button == UNDO:
            self._begin_again()
        else:
            self._ask(phrase("usb.taken", button=_name(button)), *self._if_run_out())

    def _turn_triggers_over(self, seconds: float) -> None:
        """Until it is left alone, a trigger that is being pulled looks like a stick that is being let go."""
        for button, key in self._learnt.items():
            if key and key.is_axis and self._presses.is_resting(key, self.station.loop.now, seconds):
                self._learnt[button] = key.other_end

    def _if_run_out(self) -> tuple[Phrase, ...]:
        """An encoder or a clicker has fewer buttons than it says, so only the family can count them."""
        may_have_run_out = self._wanted not in (None, *SEAT_BUTTONS, *FACE_KEYS)
        return (phrase("usb.too-few", count=self._fewest),) if may_have_run_out else ()

    def _begin_again(self) -> None:
        lead = self._if_run_out()
        self._learnt, self._presses = dict(self._known), Presses()
        self._ask(*lead, phrase("usb.again"))

    def _question(self) -> tuple[Phrase, ...]:
        wanted = self._wanted
        if not self._most_buttons():
            return (phrase("usb.plug-in"),)
        if self._most_buttons() < self._fewest:
            return (phrase("usb.too-few", count=self._fewest),)
        if wanted is None:
            return (phrase("usb.keep"),)
        if wanted in FACE_KEYS:
            return (phrase("usb.ask.face", count=FACE_KEYS.index(wanted) + 1), phrase("usb.no-more"))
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
            self._begin_again()
