"""Which parts of a rig cannot be wired together."""

from collections.abc import Iterator

from hw.events import DIAL, SPINNER
from hw.rig import GPIO, MATRIX, PICO, Encoder, LightsDriver, Pin, Rig, SoundOutput, SpinnerKind

I2C_PINS = (2, 3)
SPI_DATA_PIN = 10
SPI_PINS = (7, 8, 9, SPI_DATA_PIN, 11)
I2S_PINS = (18, 19, 20, 21)
PWM_PINS = (12, 18)
NEOPIXEL_PINS = (SPI_DATA_PIN, *PWM_PINS, 21)


def claims(rig: Rig) -> Iterator[tuple[str, Pin]]:
    """Every pin that the rig takes up, with the key that takes it. A bus takes all of its pins."""
    if rig.spinner.kind is SpinnerKind.AS5600 and rig.spinner.host == GPIO:
        yield from (("spinner.kind (I2C)", Pin(GPIO, number)) for number in I2C_PINS)
    if rig.spinner.bus:
        yield from zip(("spinner.sda", "spinner.scl"), rig.spinner.bus, strict=True)
    if rig.matrix:
        yield from (("matrix.rows", pin) for pin in rig.matrix.rows)
        yield from (("matrix.columns", pin) for pin in rig.matrix.columns)
    if rig.lights and rig.lights.pin == Pin(GPIO, SPI_DATA_PIN):
        yield from (("lights.pin (SPI)", Pin(GPIO, number)) for number in SPI_PINS)
    elif rig.lights:
        yield "lights.pin", rig.lights.pin
    if rig.sound is SoundOutput.I2S:
        yield from (("sound.output (I2S)", Pin(GPIO, number)) for number in I2S_PINS)
    yield from rig.inputs()
    yield from ((f"leds.{button}", pin) for button, pin in rig.leds.items())


def find_clash(rig: Rig) -> str | None:
    """The first reason why this rig cannot work, naming both keys."""
    for clashes in (_shared_pins, _matrix_clashes, _sensor_clashes, _lights_clashes):
        for clash in clashes(rig):
            return clash
    return None


def _shared_pins(rig: Rig) -> Iterator[str]:
    owners: dict[Pin, str] = {}
    for key, pin in claims(rig):
        if owners.get(pin) == key:
            yield f"{key} lists {pin} twice"
        elif pin in owners:
            yield f"{key} and {owners[pin]} both use {pin}. Give each part pins of its own"
        owners[pin] = key


def _matrix_clashes(rig: Rig) -> Iterator[str]:
    for key, pin in rig.inputs():
        if pin.host != MATRIX:
            continue
        if rig.matrix is None:
            yield f"{key} is {pin}, but matrix.rows and matrix.columns are missing. Add them, under `[matrix]`"
        elif pin.number >= rig.matrix.size:
            yield f"{key} is {pin}, but matrix.rows and matrix.columns give only matrix0 to matrix{rig.matrix.size - 1}"


def _sensor_clashes(rig: Rig) -> Iterator[str]:
    for part, encoder in ((SPINNER, rig.spinner.encoder), (DIAL, rig.dial)):
        if encoder:
            yield from _encoder_clashes(part, encoder)
    if rig.spinner.bus:
        sda, scl = rig.spinner.bus
        # The Pico's pins take turns: SDA and SCL of one I2C unit, then SDA and SCL of the other.
        if (sda.number % 4, scl.number % 4) not in ((0, 1), (2, 3)):
            yield (
                f"spinner.sda {sda} and spinner.scl {scl} are not one of the Pico's I2C pairs. "
                "Give SDA an even pin, and SCL the next one up"
            )


def _encoder_clashes(part: str, encoder: Encoder) -> Iterator[str]:
    a, b = encoder.a, encoder.b
    for line, pin in encoder.pins.items():
        # A dial's index is a slow switch like any other, so it may be anywhere.
        if pin.host != a.host and (part, line) != (DIAL, "index"):
            yield f"{part}.a is {a} and {part}.{line} is {pin}. Put both on the Pi, or both on the Pico"
    if a.host == PICO and b.number != a.number + 1:
        yield (
            f"{part}.a is {a} and {part}.b is {b}, but the Pico reads the two lines together. "
            "Give b the next pin up from a, and set `reversed` if it then counts backwards"
        )


def _lights_clashes(rig: Rig) -> Iterator[str]:
    lights = rig.lights
    if lights is None:
        return
    if lights.pin.host == GPIO and lights.pin.number in PWM_PINS and rig.sound is SoundOutput.ANALOGUE:
        yield (
            f'lights.pin {lights.pin} and sound.output "analogue" both need the PWM unit. '
            f'Use lights.driver "spi" on pin {SPI_DATA_PIN}, or another sound output'
        )
    if lights.driver is LightsDriver.SPI and lights.pin != Pin(GPIO, SPI_DATA_PIN):
        yield f'lights.pin is {lights.pin}, but lights.driver "spi" sends on pin {SPI_DATA_PIN} only'
    if lights.pin.host == GPIO and lights.pin.number not in NEOPIXEL_PINS:
        yield f"lights.pin is {lights.pin}, but NeoPixels need one of {', '.join(map(str, NEOPIXEL_PINS))}"
