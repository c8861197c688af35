"""The Raspberry Pi backend: real pins and buses."""

import fcntl
import os
import re
import struct
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from hw import support
from hw.devices import I2CBus, Lamps, PartError, Signals, Strip
from hw.drivers.as5600 import AngleSensor, Poller
from hw.drivers.pixels import plain_strip, spi_strip
from hw.events import SPINNER
from hw.loop import Loop
from hw.rig import GPIO, Lights, LightsDriver, PinFactory, Rig, SoundOutput, SpinnerKind

ROOT = Path("/")
"""Where `dev` and `proc` are."""
SPI_DEVICE = "dev/spidev0.0"
I2C_DEVICE = "dev/i2c-1"
GPIO_MEMORY_DEVICE = "dev/gpiomem"
PIO_DEVICE = "dev/pio0"
SPI_ON = "sudo raspi-config nonint do_spi 0"
I2C_ON = "sudo raspi-config nonint do_i2c 0"
HEADER_CHIP_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

# From the kernel's gpio.h and spidev.h.
_CHIP_INFO = struct.Struct("32s32sI")
_GPIO_GET_CHIPINFO_IOCTL = 0x8044B401
_SPI_IOC_WR_MODE = 0x40016B01
_SPI_IOC_WR_MAX_SPEED_HZ = 0x40046B04

_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (\S+)(.*)", re.MULTILINE)
_NO_SPEAKER = re.compile(r"^Controller|dualshock|dualsense|gamepad|webcam|camera|microphone|\bmic\b", re.IGNORECASE)
"""These may have a socket for headphones, and so be able to play."""
_OWN_CARDS = {SoundOutput.I2S: "MAX98357A", SoundOutput.ANALOGUE: "Headphones"}
_ROUTED = "_COMPANION_ROUTED_CARD"
"""Tells the ALSA_CARD that we set from one that the owner did."""


def read_system_file(path: str) -> str:
    """Empty if this machine has no such file."""
    try:
        return (ROOT / path).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def pi_model() -> str | None:
    """None off a Pi."""
    in_cpuinfo = re.findall(r"^Model\s*: (.*)", read_system_file("proc/cpuinfo"), re.MULTILINE)
    names = (read_system_file("proc/device-tree/model").strip("\0\n"), *in_cpuinfo)
    return next((name for name in names if name.startswith("Raspberry Pi")), None)


def chip_label(device: Path) -> str:
    with device.open("rb", buffering=0) as chip:
        info = fcntl.ioctl(chip, _GPIO_GET_CHIPINFO_IOCTL, bytes(_CHIP_INFO.size))
    label: bytes = _CHIP_INFO.unpack(info)[1]
    return label.rstrip(b"\0").decode(errors="replace")


def find_header_chip() -> int:
    """The GPIO chip behind the 40-pin header. Its number has changed between kernels, and its label has not."""
    locked = None
    for device in sorted(ROOT.glob("dev/gpiochip[0-9]*")):
        try:
            if not device.is_symlink() and chip_label(device) in HEADER_CHIP_LABELS:
                return int(device.name.removeprefix("gpiochip"))
        except PermissionError:
            locked = locked or device
        except OSError:
            continue
    if locked and pi_model():
        raise PartError(f"{locked} may not be opened: {_joining('gpio')}")
    raise PartError("this machine has no Raspberry Pi GPIO header")


class SoundCard(NamedTuple):
    name: str
    driver: str
    is_speaker: bool
    can_record: bool


def sound_cards() -> list[SoundCard]:
    def has(number: str, stream: str) -> bool:
        return any(ROOT.glob(f"proc/asound/card{number}/pcm*{stream}"))

    return [
        SoundCard(name, driver, has(number, "p") and not _NO_SPEAKER.search(name + title), has(number, "c"))
        for number, name, driver, title in _CARD.findall(read_system_file("proc/asound/cards"))
    ]


def choose_card(output: SoundOutput) -> SoundCard | None:
    """ALSA's own default is the first card, which is often an HDMI socket with nothing in it."""
    cards = sorted((card for card in sound_cards() if card.is_speaker), key=lambda card: card.can_record)
    if output is SoundOutput.ANALOGUE:
        return next((card for card in cards if card.name == _OWN_CARDS[output]), None)
    # What somebody has added is more likely to have a speaker on it than what the board came with.
    added = [card for card in cards if not card.name.startswith(("vc4", "Headphones")) and "bcm2835" not in card.driver]
    if output is SoundOutput.I2S:
        on_i2s = [card for card in added if card.driver != "USB-Audio"]
        return min(on_i2s, key=lambda card: card.name != _OWN_CARDS[output], default=None)
    return next(iter(added or sorted(cards, key=lambda card: card.name != "Headphones")), None)


def route_sound(output: SoundOutput, *, sets_level: bool = True) -> None:
    """Call it before each try to open the speaker, since a card may come late, or come back as another.

    A desktop's sound server, an `asound.conf` and the owner's own ALSA_CARD all win over this.
    """
    is_ours = os.environ.get("ALSA_CARD") in (None, os.environ.get(_ROUTED))
    if is_ours and pi_model():
        if card := choose_card(output):
            os.environ["ALSA_CARD"] = os.environ[_ROUTED] = card.name
        elif not all(card.is_speaker for card in sound_cards()[:1]):
            # No card has this name. Failing to open is told and tried again; playing into a gamepad is not.
            os.environ["ALSA_CARD"] = os.environ[_ROUTED] = "no-speaker"
    if sets_level and owns_the_card():
        from hw.drivers import card_level

        card_level.set_full(os.environ.get("ALSA_CARD"))


def owns_the_card() -> bool:
    """The service plays straight through ALSA. On a desktop, the card's level is the sound server's business."""
    return os.environ.get("SDL_AUDIODRIVER") == "alsa"


def _joining(group: str) -> str:
    return f"run `sudo adduser $USER {group}`, and log in again"


def _mend(error: OSError, group: str, turning_on: str) -> str:
    return _joining(group) if isinstance(error, PermissionError) else f"turn it on with `{turning_on}`"


class I2CPort:
    """The header's I2C bus. It is opened on first need, since at boot the service may be up before the device is."""

    def __init__(self) -> None:
        self._bus: I2CBus | None = None

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> Sequence[int]:
        if self._bus is None:
            from smbus2 import SMBus

            try:
                self._bus = SMBus(1)
            except OSError as error:
                raise OSError(error.errno, f"the bus cannot be opened: {_mend(error, 'i2c', I2C_ON)}") from error
        return self._bus.read_i2c_block_data(address, register, length)

    def close(self) -> None:
        if self._bus:
            self._bus.close()


class SpiPort:
    """The header's SPI bus. Blinka's would have to recognise the board, and sets the bus up again for each frame."""

    def __init__(self) -> None:
        self._descriptor = os.open(ROOT / SPI_DEVICE, os.O_WRONLY)
        self._settings: tuple[int, int] | None = None

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        """Only the pixels are on this bus."""

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        mode = polarity << 1 | phase
        if self._settings != (mode, baudrate):
            fcntl.ioctl(self._descriptor, _SPI_IOC_WR_MODE, struct.pack("B", mode))
            fcntl.ioctl(self._descriptor, _SPI_IOC_WR_MAX_SPEED_HZ, struct.pack("I", baudrate))
            self._settings = (mode, baudrate)

    def write(self, data: bytes, /) -> None:
        os.write(self._descriptor, data)

    def close(self) -> None:
        os.close(self._descriptor)


@contextmanager
def _in_scratch_folder() -> Iterator[None]:
    """lgpio makes a pipe in the working folder as it is imported, and needs only the open ends from then on."""
    before = "/"
    with suppress(OSError):
        before = str(Path.cwd())
    with tempfile.TemporaryDirectory(prefix="companion-") as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            try:
                os.chdir(before)
            except OSError:
                # After `sudo -u`, the way back may be closed to this user.
                os.chdir("/")


class PiBackend:
    hosts = (GPIO,)

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._opened = ExitStack()
        self._poller: Poller | None = None
        self._factory: Any = None

    def watch(self, rig: Rig, signals: Signals) -> None:
        if any(pin.host == GPIO for _, pin in rig.inputs()):
            self._watch_pins(rig, signals)
        if rig.spinner.kind is SpinnerKind.AS5600 and rig.spinner.host == GPIO:
            bus = I2CPort()
            self._opened.callback(bus.close)
            self._poller = Poller(AngleSensor(bus, self._loop, signals))
            self._opened.callback(self._poller.close)

    def expect_spin(self, expected: bool) -> None:
        if self._poller:
            self._poller.is_fast = expected

    def open_strip(self, lights: Lights) -> Strip:
        try:
            # Both libraries import Blinka's pins, which may import lgpio.
            with _in_scratch_folder():
                return plain_strip(lights) if lights.driver is LightsDriver.NEOPIXEL else self._spi_strip(lights)
        except PartError:
            raise
        except Exception as error:  # Blinka and the pin libraries have exceptions of their own, with no common base.
            mend = (
                'in the checkout, run `pip install ".[pi]"`'
                if lights.driver is LightsDriver.SPI
                else f'run the installer again, or `pip install ".[pi,neopixel]"`; or {support.USE_SPI}'
            )
            raise PartError(f"the pixels cannot be opened ({' '.join(str(error).split())}): {mend}") from error

    def open_lamps(self, rig: Rig) -> Lamps | None:
        from hw.drivers.pins import Leds, open_led

        leds = {}
        for button, pin in rig.leds.items():
            if pin.host == GPIO:
                factory = self._open_factory(rig)
                try:
                    leds[button] = open_led(factory, pin.number)
                except Exception as error:  # As in `open_strip`.
                    raise PartError(f"the LED in {button} ({pin}) cannot be driven ({error})") from error
        return Leds(leds) if leds else None

    def close(self) -> None:
        self._opened.close()

    def _open_factory(self, rig: Rig) -> Any:
        if self._factory is None:
            self._factory = open_factory(rig.factory)
            self._opened.callback(self._factory.close)
        return self._factory

    def _spi_strip(self, lights: Lights) -> Strip:
        try:
            with ExitStack() as trying:
                strip = spi_strip(trying.enter_context(closing(SpiPort())), lights)
                self._opened.push(trying.pop_all())
                return strip
        except OSError as error:
            raise PartError(f"SPI cannot be opened ({error.strerror}): {_mend(error, 'spi', SPI_ON)}") from error

    def _watch_pins(self, rig: Rig, signals: Signals) -> None:
        from hw.drivers.pins import PinPoller, WatchedPin

        pins = [(key, pin) for key, pin in rig.inputs() if pin.host == GPIO]
        factory = self._open_factory(rig)
        poller = PinPoller() if rig.factory is PinFactory.RPIGPIO else None
        faults, watched = {}, {}
        for key, pin in pins:
            try:
                watched[key] = WatchedPin(factory, pin.number, pin, self._loop, signals, poller)
                self._opened.callback(watched[key].close)
            except Exception as error:  # As in `open_strip`.
                faults[key] = f"{pin} cannot be watched through {rig.factory} ({error})"
        if not watched:
            mend = support.USE_LGPIO if poller else "if the service has the pins, run `sudo systemctl stop companion`"
            raise PartError(f"{faults[pins[0][0]]}: {mend}")
        if poller:
            self._opened.callback(poller.close)
            poller.start()
        if any(key.startswith(SPINNER) and pin.is_polled for key, pin in watched.items()):
            faults[SPINNER] = support.TOO_FAST_TO_POLL
        for key, fault in faults.items():
            self._loop.post(partial(signals.health, key, fault))


def open_factory(choice: PinFactory) -> Any:
    try:
        if choice is PinFactory.RPIGPIO:
            with _in_scratch_folder():
                from gpiozero.pins.rpigpio import RPiGPIOFactory

            return RPiGPIOFactory()
        chip = find_header_chip()
        with _in_scratch_folder():
            from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except PartError:
        raise
    except ImportError as error:
        raise PartError(f'{choice} is not installed: in the checkout, run `pip install ".[pi]"`') from error
    except Exception as error:  # As in `open_strip`.
        raise PartError(f"{choice} cannot open the pins ({error})") from error
