"""Every wire of a rig, by the place of its pin on the Pi's header or the Pico's edge."""

from collections.abc import Iterator
from typing import NamedTuple

from hw.rig import GPIO, MATRIX, PICO, USB, USB_MILLIAMPS, Encoder, Pin, Rig, SoundOutput, SpinnerKind

BORROWED_MILLIAMPS = {GPIO: 600, PICO: USB_MILLIAMPS}
"""The most that pixels may take from the board's own 5 V."""
BUTTONS, REEDS, SPINNER, DIAL, LIGHTS, SOUND = "buttons", "reeds", "spinner", "dial", "lights", "sound"
LEDS = "leds"
_SEATS = {"seat1": "red", "seat2": "blue", "seat3": "green", "seat4": "yellow", "ok": "tick"}


class Pinout(NamedTuple):
    name: str
    prefix: str
    pins: tuple[str, ...]
    """From pin 1. A number is a GPIO's."""
    grounds: dict[str, int]
    """Each part has a ground pin of its own, so that no two jumper wires need the same one."""

    def label(self, place: int) -> str:
        name = self.pins[place - 1]
        return f"{self.prefix}{name}" if name.isdigit() else name


_PI = """3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND
    9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21"""
_PICO = """0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15
    16 17 GND 18 19 20 21 GND 22 RUN 26 27 AGND 28 VREF 3V3 EN GND VSYS VBUS"""
PINOUTS = {
    GPIO: Pinout(
        "Raspberry Pi",
        "GPIO",
        (*_PI.split(),),
        {LIGHTS: 6, SPINNER: 9, DIAL: 14, REEDS: 20, LEDS: 30, BUTTONS: 34, SOUND: 39},
    ),
    PICO: Pinout("Pico", "GP", (*_PICO.split(),), {SPINNER: 3, BUTTONS: 8, DIAL: 18, REEDS: 23, LEDS: 28, LIGHTS: 38}),
}
_POWER = {
    GPIO: {BUTTONS: 17, SPINNER: 1, DIAL: 17, LIGHTS: 2, SOUND: 4},
    PICO: {BUTTONS: 36, SPINNER: 36, DIAL: 36, LIGHTS: 40},
}


class Wire(NamedTuple):
    host: str
    place: int
    part: str
    to: str

    @property
    def label(self) -> str:
        return PINOUTS[self.host].label(self.place)


def wires(rig: Rig) -> list[Wire]:
    """In the order in which to wire them: part by part."""
    found = [*_switches(rig), *_spinner(rig), *(_encoder(DIAL, rig.dial) if rig.dial else ()), *_outputs(rig)]
    return list(dict.fromkeys(found))


def needs_own_supply(rig: Rig) -> bool:
    return rig.lights is not None and rig.lights.max_milliamps > BORROWED_MILLIAMPS[rig.lights.pin.host]


def table(rig: Rig) -> str:
    """As Markdown, which reads well enough in a terminal."""
    rows = [("board", "pin", "name", "goes to")]
    rows += [(PINOUTS[wire.host].name, str(wire.place), wire.label, wire.to) for wire in wires(rig)]
    if rig.matrix:
        rows += [("matrix", "", str(pin), to) for pin, to in matrix_switches(rig)]
    if plugged := usb_buttons(rig):
        rows.append(("USB", "", "any port", plugged))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [" | ".join(map(str.ljust, row, widths)) for row in rows]
    return "".join(f"| {line} |\n" for line in (lines[0], " | ".join("-" * width for width in widths), *lines[1:]))


def usb_buttons(rig: Rig) -> str:
    """Empty if there are none."""
    names = ", ".join(name for name, pin in rig.buttons.items() if pin.host == USB)
    names = names or "the spinner's faces" * (USB in rig.hosts)
    return names and f"a keyboard, gamepad or encoder, for {names}"


def matrix_switches(rig: Rig) -> Iterator[tuple[Pin, str]]:
    for key, pin in rig.inputs():
        if rig.matrix and pin.host == MATRIX:
            row, column = rig.matrix.crossing(pin)
            yield pin, f"{switch_name(key)}, from GP{column.number} through its diode to GP{row.number}"


def switch_name(key: str) -> str:
    table_name, name = key.split(".")[:2]
    return name if table_name in (BUTTONS, REEDS) else f"{table_name} {name}"


def _signal(pin: Pin, part: str, to: str) -> Iterator[Wire]:
    if pin.host in PINOUTS:
        yield Wire(pin.host, PINOUTS[pin.host].pins.index(str(pin.number)) + 1, part, to)


def _ground(host: str, part: str, to: str) -> Iterator[Wire]:
    if host in PINOUTS:
        yield Wire(host, PINOUTS[host].grounds[part], part, to)


def _switches(rig: Rig) -> Iterator[Wire]:
    for name, pin in rig.buttons.items():
        kind = ": pad out, or NC tag" if pin in rig.active_high else ""
        yield from _signal(pin, BUTTONS, f"button {name}{f' ({_SEATS[name]})' if name in _SEATS else ''}{kind}")
    for pin in rig.buttons.values():
        yield from _ground(pin.host, BUTTONS, "every button's other tag")
        if pin in rig.active_high and pin.host in PINOUTS:
            yield Wire(pin.host, _POWER[pin.host][BUTTONS], BUTTONS, "any touch pad's VCC")
    for name, reed in rig.reeds.items():
        kind = ", normally closed" if reed.pin in rig.active_high else ""
        yield from _signal(reed.pin, REEDS, f"{'' if 'reed' in name else 'reed '}{name}{kind}")
    for reed in rig.reeds.values():
        yield from _ground(reed.pin.host, REEDS, "every reed's other leg")
    for kind, pins in (("row", rig.matrix.rows), ("column", rig.matrix.columns)) if rig.matrix else ():
        for number, pin in enumerate(pins):
            yield from _signal(pin, REEDS, f"matrix {kind} {number}")


def _spinner(rig: Rig) -> Iterator[Wire]:
    if rig.spinner.encoder:
        yield from _encoder(SPINNER, rig.spinner.encoder)
    elif rig.spinner.kind is SpinnerKind.AS5600:
        sda, scl = rig.spinner.bus or (Pin(GPIO, 2), Pin(GPIO, 3))
        yield Wire(sda.host, _POWER[sda.host][SPINNER], SPINNER, "AS5600 VCC")
        yield from _signal(sda, SPINNER, "AS5600 SDA")
        yield from _signal(scl, SPINNER, "AS5600 SCL")
        yield from _ground(sda.host, SPINNER, "AS5600 GND and DIR")


def _encoder(part: str, encoder: Encoder) -> Iterator[Wire]:
    host = encoder.a.host
    yield Wire(host, _POWER[host][part], part, f"{part} sensor VCC")
    for line, pin in encoder.pins.items():
        yield from _signal(pin, part, f"{part} {line.upper() if len(line) == 1 else line}")
    for pin in encoder.pins.values():
        yield from _ground(pin.host, part, f"{part} sensor GND")


def _outputs(rig: Rig) -> Iterator[Wire]:
    for button, pin in rig.leds.items():
        yield from _signal(pin, LEDS, f"330 Ω, then the {button} LED's +")
    for pin in rig.leds.values():
        yield from _ground(pin.host, LEDS, "every LED's other leg")
    if lights := rig.lights:
        host = lights.pin.host
        if not needs_own_supply(rig):
            yield Wire(host, _POWER[host][LIGHTS], LIGHTS, "pixels 5V, 74AHCT125 pin 14")
        yield from _signal(lights.pin, LIGHTS, "74AHCT125 pin 2")
        yield from _ground(host, LIGHTS, "pixels GND, 74AHCT125 pins 1 and 7")
    if rig.sound is SoundOutput.I2S:
        yield Wire(GPIO, _POWER[GPIO][SOUND], SOUND, "MAX98357A Vin")
        for number, line in ((18, "BCLK"), (19, "LRC"), (21, "DIN")):
            yield from _signal(Pin(GPIO, number), SOUND, f"MAX98357A {line}")
        yield from _ground(GPIO, SOUND, "MAX98357A GND")
