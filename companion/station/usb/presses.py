"""Telling one press from the many edges that it may make, on devices of which nothing is known yet."""

from hw.usb.keys import Key

SETTLING_SECONDS = 1.0
"""A key that goes down this soon after a press is a double press, or a stick or a trigger springing back."""
LONGEST_PRESS_SECONDS = 5.0
_TRAVEL_SECONDS = 0.3
"""How long before its key a trigger's axis may move."""
_NUM_LOCK = "key 69"
"""Some number pads tap it before and after each digit."""


class Presses:
    """A press counts as it ends. Shift and F5 together are F5, and a trigger that is a key too is that key."""

    def __init__(self) -> None:
        self._down: dict[Key, float] = {}
        self._changed: dict[Key, float] = {}
        self._chord: list[Key] = []
        """The keys and ends that have gone down since the last press, in order."""
        self._keys_of_ends: dict[Key, Key] = {}
        self._deaf_until = 0.0

    def heard(self, key: Key, is_down: bool, now: float) -> Key | None:
        """Returns what was pressed, if this edge ends a press."""
        if key.code == _NUM_LOCK:
            return None
        self._changed[key] = now
        if is_down:
            self._down[key] = now
            self._chord = [other for other in self._chord if other != key] + [key] * (now >= self._deaf_until)
            return None
        began = self._down.pop(key, now)
        if key not in self._chord or now - began >= LONGEST_PRESS_SECONDS:
            self._chord = [other for other in self._chord if other != key]
            return None
        keys = [other for other in self._chord if other.device == key.device and not other.is_axis]
        if any(other in self._down and not self.is_resting(other, now) for other in keys):
            return None
        self._chord, self._deaf_until = [], now + SETTLING_SECONDS
        if key.is_axis:
            return self._keys_of_ends.get(key, key)
        pressed = next(other for other in reversed(keys) if other not in self._down)
        for end, changed in self._changed.items():
            if end.is_axis and end.device == key.device and changed >= began - _TRAVEL_SECONDS:
                self._keys_of_ends |= {end: pressed, end.other_end: pressed}
        return pressed

    def is_resting(self, key: Key, now: float, seconds: float = LONGEST_PRESS_SECONDS) -> bool:
        """Whether it has been down for so long, and so is where it lies when nobody touches it."""
        return key in self._down and now - self._down[key] >= seconds
