"""Which key of which device is which button."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeAlias

from hw.events import OK, SEAT_BUTTONS, UNDO

# From the kernel's hid-sony.c: five codes a handset from BTN_TRIGGER_HAPPY1, for big, yellow, green, orange and blue.
_BUZZ_IDS = ("054c:0002", "054c:1000")
_FIRST_BUZZ_CODE = 0x2C0
# A handset has four small buttons for five jobs, so orange is B on the first and third, and C on the other two.
BUZZ_BUTTONS = {
    f"key {_FIRST_BUZZ_CODE + 5 * handset + place}": button
    for handset, seat in enumerate(SEAT_BUTTONS)
    for place, button in enumerate((seat, UNDO, OK, "bc"[handset % 2], "a"))
}
# A presenter's "play" button sends F5 and Esc by turns, to start a slide show and to end it.
_BY_TURNS = {"key 63": "key 1", "key 1": "key 63"}


class Device(NamedTuple):
    id: str
    """Vendor and product, as `lsusb` writes them."""
    name: str
    port: str
    """Where it is plugged in. It only tells twins apart, so a device may move."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"

    @property
    def is_buzz(self) -> bool:
        return self.id in _BUZZ_IDS


class Key(NamedTuple):
    device: Device
    code: str
    """`key 288`, or one end of a stick's or a hat's travel: `axis 0 low`, `axis 0 high`."""

    @property
    def is_axis(self) -> bool:
        return self.code.startswith("axis")

    @property
    def other_end(self) -> "Key":
        axis, _, end = self.code.rpartition(" ")
        return Key(self.device, f"{axis} {'high' if end == 'low' else 'low'}")

    @property
    def alternate(self) -> "Key":
        """What the same button may send at its next press."""
        return Key(self.device, _BY_TURNS.get(self.code, self.code))


KeyMap: TypeAlias = Mapping[str, Key]
"""By button."""


def recognise(
    keys: KeyMap, present: Mapping[Device, Collection[str]], before: Mapping[Device, Device]
) -> dict[Device, Device]:
    """The taught device that each present one is, given the codes that it has, and the last answer.

    One in its old port is itself. One that has moved keeps the part that it had, even when its twin is unplugged.
    """
    taught = sorted({key.device for key in keys.values()})
    same = [(device, device) for device in taught]
    alike = [
        (device, other)
        for other in taught
        for device in sorted(present)
        if (device.id, device.name) == (other.id, other.name)
        and all(key.code in present[device] for key in keys.values() if key.device == other)
    ]
    # A keyboard may be several devices, whose ports end in `/input0`, `/input1` wherever it is plugged in.
    alike.sort(key=lambda pair: pair[0].port.rpartition("/")[2] != pair[1].port.rpartition("/")[2])
    found: dict[Device, Device] = {}
    for device, other in (*same, *before.items(), *alike):
        if device in present and other in taught and device not in found and other not in found.values():
            found[device] = other
    return found
