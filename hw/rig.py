"""What a rig is made of, and which pin each part is on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from hw.events import BUTTONS, DIAL, FACE_KEYS, SPINNER

GPIO = "gpio"
PICO = "pico"
MATRIX = "matrix"
USB = "usb"
"""Keyboards and gamepads, as a host and as a part that can fail."""
BRIDGED = (PICO, MATRIX)
"""The hosts that are reached through the Pico."""
BRIDGE = "bridge"
"""The Pico and its cable, as a part that can fail."""
USB_MILLIAMPS = 400
"""What a USB 2 port's 500 mA leaves for pixels, after the Pico and its sensors."""


class Pin(NamedTuple):
    host: str
    """Which backend owns the pin."""
    number: int

    def __str__(self) -> str:
        return f"{self.host}{self.number}"


USB_PINS = {name: Pin(USB, number) for number, name in enumerate((*BUTTONS, *FACE_KEYS), 1)}


class PinFactory(StrEnum):
    LGPIO = "lgpio"
    RPIGPIO = "rpigpio"


class SpinnerKind(StrEnum):
    AS5600 = "as5600"
    QUADRATURE = "quadrature"
    KEYS = "keys"
    NONE = "none"
    STAND_IN = "stand-in"
    UNSENSED = "unsensed"


class LightsDriver(StrEnum):
    SPI = "spi"
    NEOPIXEL = "neopixel"


class SoundOutput(StrEnum):
    DEFAULT = "default"
    I2S = "i2s"
    ANALOGUE = "analogue"


@dataclass(frozen=True)
class Encoder:
    a: Pin
    b: Pin
    index: Pin | None
    steps: int
    """Edges on both lines together: in one turn of a spinner, or one tab of a dial."""
    reversed: bool = False

    @property
    def pins(self) -> dict[str, Pin]:
        return {"a": self.a, "b": self.b} | ({"index": self.index} if self.index else {})


@dataclass(frozen=True)
class Calibration:
    """How the sensor sits on one game's spinner."""

    zero: float = 0.0
    reversed: bool = False

    def degrees(self, sensed: float) -> float:
        turned = sensed - self.zero
        return (-turned if self.reversed else turned) % 360


@dataclass(frozen=True)
class Spinner:
    kind: SpinnerKind = SpinnerKind.UNSENSED
    encoder: Encoder | None = None
    bus: tuple[Pin, Pin] | None = None
    """SDA and SCL, for an AS5600 on the Pico."""
    line_degrees: float = 2.0
    calibrations: Mapping[str, Calibration] = field(default_factory=dict)

    @property
    def host(self) -> str:
        """Whose pins its sensor is on."""
        return self.encoder.a.host if self.encoder else PICO if self.bus else GPIO

    @property
    def is_sensed(self) -> bool:
        return self.kind in (SpinnerKind.AS5600, SpinnerKind.QUADRATURE)


@dataclass(frozen=True)
class Reed:
    pin: Pin
    roles: Mapping[str, str]
    """What the reed means in each game. Only the game understands the words."""


@dataclass(frozen=True)
class Matrix:
    """Switches where rows cross columns, numbered from 0 along each row. Each has a diode, banded end to its row."""

    rows: tuple[Pin, ...]
    columns: tuple[Pin, ...]

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def crossing(self, pin: Pin) -> tuple[Pin, Pin]:
        """The row and the column of a `matrix` pin."""
        row, column = divmod(pin.number, len(self.columns))
        return self.rows[row], self.columns[column]


@dataclass(frozen=True)
class Lights:
    driver: LightsDriver
    pin: Pin
    count: int
    buttons: tuple[str, ...]
    """The buttons that the first pixels of the chain light, in order. The rest is the strip."""
    order: str = "GRB"
    """A letter for each byte that a pixel takes. W is a white LED of its own."""
    brightness: float = 0.5
    max_milliamps: int = 500


@dataclass(frozen=True)
class Rig:
    name: str
    factory: PinFactory = PinFactory.LGPIO
    buttons: Mapping[str, Pin] = field(default_factory=dict)
    reeds: Mapping[str, Reed] = field(default_factory=dict)
    spinner: Spinner = field(default_factory=Spinner)
    dial: Encoder | None = None
    lights: Lights | None = None
    sound: SoundOutput | None = None
    matrix: Matrix | None = None
    port: str | None = None
    """The Pico's serial port, if it is not to be found by its USB id."""
    usb_devices: tuple[str, ...] = ()
    """Parts of the names or ids of the only devices that USB buttons may be on. With none, any will do."""
    active_high: frozenset[Pin] = frozenset()
    """The switches that are worked when their pin is high: touch pads and normally closed contacts."""
    leds: Mapping[str, Pin] = field(default_factory=dict)
    """The plain LED in each button that has one. A high pin lights it."""

    @property
    def pressables(self) -> dict[str, Pin]:
        """Its buttons, and the spinner's keys. Any rig with USB buttons may be taught those."""
        has_keys = self.spinner.kind is SpinnerKind.KEYS or any(pin.host == USB for pin in self.buttons.values())
        return {**self.buttons, **{name: USB_PINS[name] for name in FACE_KEYS if has_keys}}

    @property
    def hosts(self) -> set[str]:
        """The values of `Pin.host` that its parts are on."""
        hosts = {pin.host for _, pin in (*self.inputs(), *self.leds.items())}
        if self.spinner.is_sensed:
            hosts.add(self.spinner.host)
        if self.lights:
            hosts.add(self.lights.pin.host)
        return hosts

    @property
    def is_unlit(self) -> bool:
        """It has USB buttons and no pixels, so the voice says what those would have shown."""
        return self.lights is None and USB in self.hosts

    @property
    def has_bridge(self) -> bool:
        return not self.hosts.isdisjoint(BRIDGED)

    def level(self, pin: Pin, *, closed: bool) -> bool:
        """Whether a switch's pin is high. "Closed" is pressed, touched or under its magnet, however it is wired."""
        return closed == (pin in self.active_high)

    def depends_on(self, control: str, part: str) -> bool:
        """Whether `SPINNER` or `DIAL` is out of use while this part has a fault."""
        if part != BRIDGE:
            return part.partition(".")[0] == control
        hosts = {SPINNER: self.spinner.host, DIAL: self.dial.a.host if self.dial else None}
        return hosts[control] == PICO

    def inputs(self) -> Iterator[tuple[str, Pin]]:
        """Each pin that is read, with its key in the rig file."""
        for name, pin in self.pressables.items():
            yield f"buttons.{name}", pin
        for name, reed in self.reeds.items():
            yield f"reeds.{name}.pin", reed.pin
        for part, encoder in ((SPINNER, self.spinner.encoder), (DIAL, self.dial)):
            for line, pin in encoder.pins.items() if encoder else ():
                yield f"{part}.{line}", pin
