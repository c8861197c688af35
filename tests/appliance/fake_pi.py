"""A Raspberry Pi made of a scratch `/proc` and `/dev`, and of fakes for the calls that reach its chips.

gpiozero and its factories, Adafruit's libraries and all of `hw` run as they would on a real one.
"""

import errno
import os
import shutil
import struct
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from smbus2.smbus2 import I2C_SLAVE, I2C_SMBUS, I2C_SMBUS_READ

from hw.drivers import as5600
from hw.simulated import FakeSpi

FAKES = Path(__file__).parent / "fakes"
_PIN_MODULES = ("lgpio", "RPi", "RPi.GPIO", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")
HDMI = ("vc4hdmi0", "vc4-hdmi")
HEADPHONES = ("Headphones", "bcm2835_headpho")
AMPLIFIER = ("MAX98357A", "simple-card")
USB_SPEAKER = ("UACDemoV10", "USB-Audio")
# These have the streams that follow: `p` plays, and `c` records.
PAD = ("Controller", "USB-Audio", "p", "c")
WEBCAM = ("C920", "USB-Audio", "c")
HEADSET = ("Device", "USB-Audio", "p", "c")


class Model(NamedTuple):
    name: str
    revision: int
    chips: tuple[str, ...]
    """Each GPIO chip's label, in the order of their numbers."""
    cards: tuple[tuple[str, str], ...]


_BRCMSTB = tuple(f"gpio-brcmstb@107d5{address}" for address in ("08500", "08520", "17c00", "17c20"))
MODELS = {
    "pi3": Model(
        "Raspberry Pi 3 Model B Plus Rev 1.3", 0xA020D3, ("pinctrl-bcm2835", "raspberrypi-exp-gpio"), (HDMI, HEADPHONES)
    ),
    "pi4": Model(
        "Raspberry Pi 4 Model B Rev 1.4", 0xC03114, ("pinctrl-bcm2711", "raspberrypi-exp-gpio"), (HDMI, HEADPHONES)
    ),
    "pi5": Model("Raspberry Pi 5 Model B Rev 1.0", 0xC04170, (*_BRCMSTB, "pinctrl-rp1"), (HDMI,)),
    "zero2w": Model("Raspberry Pi Zero 2 W Rev 1.0", 0x902120, ("pinctrl-bcm2835",), (HDMI,)),
}


class FakePi:
    """As it comes from the imager: SPI and I2C are off. It is also the far side of the wires, for `Hands`."""

    current: "FakePi"

    def __init__(self, root, model, monkeypatch, kernel=(6, 12)):
        FakePi.current = self
        self.root, self.model, self.kernel = root, MODELS[model], kernel
        self.low, self.busy, self.locked = set(), set(), set()
        self.outputs = {}
        """The level of each pin that is driven."""
        self.is_sandboxed = False
        """As in the service, where /sys/class/gpio cannot be written."""
        self.watchers, self.opened_chips, self.spi_settings = {}, [], {}
        self.magnet, self.raw, self.has_sensor = as5600.MAGNET_FOUND, 0, True
        self.write("proc/device-tree/model", f"{self.model.name}\0")
        self.write("proc/sys/kernel/osrelease", "{}.{}.25+rpt-rpi-v8\n".format(*kernel))
        self.write("boot/firmware/config.txt", "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n")
        self.write("etc/group", "audio:x:29:\nspi:x:989:\ni2c:x:988:\ngpio:x:986:\n")
        self.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        self.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
        for number, label in enumerate(self.model.chips):
            self.write(f"dev/gpiochip{number}", label)
        self.write("dev/pio0" if model == "pi5" else "dev/gpiomem", "")
        self.set_cards(*self.model.cards)
        self.write("card-level", "0 [96%] [0.00dB] [on]\n")
        monkeypatch.setenv("AMIXER_STATE", str(root / "card-level"))
        monkeypatch.setenv("PATH", str(FAKES), prepend=os.pathsep)
        monkeypatch.setattr("hw.pi.ROOT", root)
        monkeypatch.setattr("hw.pi.fcntl", SimpleNamespace(ioctl=self._ioctl))
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: self.model.revision)
        monkeypatch.setattr("smbus2.smbus2.os", SimpleNamespace(**vars(os) | {"open": self._open}))
        monkeypatch.setattr("smbus2.smbus2.ioctl", self._i2c)
        monkeypatch.syspath_prepend(FAKES)
        # Set first, so that each is taken away again after the test.
        for name in ("ALSA_CARD", "_COMPANION_ROUTED_CARD"):
            monkeypatch.setenv(name, "")
            monkeypatch.delenv(name)
        self.forget_libraries()

    @staticmethod
    def forget_libraries():
        for name in _PIN_MODULES:
            sys.modules.pop(name, None)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def set_cards(self, *cards):
        lines = (f"{n:2} [{name:15}]: {driver} - {name}\n{'':22}{name}\n" for n, (name, driver, *_) in enumerate(cards))
        shutil.rmtree(self.root / "proc/asound", ignore_errors=True)
        self.write("proc/asound/cards", "".join(lines) or "--- no soundcards ---\n")
        for number, (_, _, *streams) in enumerate(cards):
            for stream in streams or "p":
                self.write(f"proc/asound/card{number}/pcm0{stream}/info", "")

    def turn_on_buses(self):
        self.write("dev/spidev0.0", "")
        self.write("dev/i2c-1", "")
        return self

    def reboot(self):
        """Do what `config.txt` says, as far as the buses and the sound cards go."""
        config = (self.root / "boot/firmware/config.txt").read_text().splitlines()
        for line, device in (("dtparam=spi=on", "dev/spidev0.0"), ("dtparam=i2c_arm=on", "dev/i2c-1")):
            if line in config:
                self.write(device, "")
        overlay = ""
        for key, _, value in (line.partition("=") for line in config):
            overlay = value if key == "dtoverlay" else overlay
            if (key, value) == ("dtparam", "audio=on") and overlay != "vc4-kms-v3d":
                self.set_cards(*self.model.cards)
        if "dtoverlay=max98357a,no-sdmode" in config:
            self.set_cards(*self.model.cards, AMPLIFIER)

    def level(self, gpio, *, is_pulled_up):
        return int(is_pulled_up and gpio not in self.low)

    def drive(self, pin, high):
        if high == (pin.number in self.low):
            self.low ^= {pin.number}
            if watcher := self.watchers.get(pin.number):
                watcher(high)

    def point_arrow(self, raw):
        self.raw = raw

    def _ioctl(self, file, request, argument):
        if request == 0x8044B401:
            if Path(file.name).name in self.locked:
                raise PermissionError(errno.EACCES, "Permission denied")
            return struct.pack("32s32sI", b"gpiochip", file.read(), 54)
        self.spi_settings[request] = int.from_bytes(argument, sys.byteorder)
        return argument

    def _open(self, path, flags):
        return os.open(self.root / path.lstrip("/"), flags)

    def _i2c(self, descriptor, request, asked):
        if request == I2C_SLAVE:
            self.addressed = asked
        if request != I2C_SMBUS:
            return
        if not self.has_sensor or self.addressed != as5600.ADDRESS:
            raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))
        assert asked.read_write == I2C_SMBUS_READ, "nothing may be written to the AS5600 but a register's number"
        registers, block = {0x0B: self.magnet, 0x0C: self.raw >> 8, 0x0D: self.raw & 0xFF}, asked.data.contents.block
        for place in range(block[0]):
            block[1 + place] = registers[asked.command + place]


def frames(root):
    """Every frame that has gone out on SPI. Zero bytes end each, so one that is still being written is left out."""
    bus, shown = FakeSpi(), []
    for sent in filter(None, (root / "dev/spidev0.0").read_bytes().split(b"\0")[:-1]):
        bus.write(sent)
        shown.append(bus.colours("GRB"))
    return shown
