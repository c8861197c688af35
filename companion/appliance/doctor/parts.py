"""What is wired to the pins. These checks open the rig for a moment, as a game would."""

import sys
from contextlib import ExitStack, closing

from companion.appliance.doctor.findings import Finding, fail, failed_part, ok, skip, warn
from companion.appliance.workshop.levels import LevelPanel
from companion.station import rigging
from hw import pi, support
from hw.decoders.spinner import MIRRORED
from hw.devices import PartError
from hw.drivers import as5600
from hw.events import SPINNER, ControlEvent, Did
from hw.loop import Loop
from hw.rig import GPIO, Lights, LightsDriver, PinFactory, Rig, Spinner, SpinnerKind

WATCH_SECONDS = 0.3
"""Longer than a passing tap."""
_PATIENCE_SECONDS = 8.0
_STOP_SERVICE = "sudo systemctl stop companion"
_FREE_THE_PIN = "take out the dtoverlay in /boot/firmware/config.txt that uses it, or move the part to a free pin"
_UPGRADE = "sudo apt update && sudo apt full-upgrade && sudo reboot"
_NO_MAGNET = "centre a diametric magnet over the chip, 1 to 2 mm from it"


class Glance:
    """The rig's inputs, watched until each has been read."""

    def __init__(self, rig: Rig) -> None:
        self.faults: dict[str, str] = {}
        self.refusal: str | None = None
        self.stuck: list[str] = []
        self._rig = rig
        self._moved: set[str] = set()
        self._loop = Loop()
        self._panel = LevelPanel(rig, self._loop, self)
        with ExitStack() as opened:
            try:
                for backend in rigging.real_backends(self._loop, rig):
                    opened.enter_context(closing(backend)).watch(rig, self._panel)
            except PartError as error:
                self.refusal = str(error)
                return
            self._deadline = self._loop.clock() + _PATIENCE_SECONDS
            self._loop.post(self._wait)
            self._loop.run()
            self.stuck = [name for name in rig.buttons if self._panel.is_closed(name) and name not in self._moved]

    def control(self, event: ControlEvent) -> None:
        if event.event in (Did.PRESS, Did.RELEASE):
            self._moved.add(event.control)

    def health(self, part: str, fault: str | None) -> None:
        if fault:
            self.faults[part] = fault
        else:
            self.faults.pop(part, None)

    @property
    def has_angle(self) -> bool:
        return self._panel.raw_angle is not None

    def _wait(self) -> None:
        rig, faults = self._rig, self.faults
        are_read = all(pin in self._panel.levels or f"buttons.{name}" in faults for name, pin in rig.buttons.items())
        is_felt = rig.spinner.kind is not SpinnerKind.AS5600 or self.has_angle or SPINNER in faults
        if (are_read and is_felt) or self._loop.clock() > self._deadline:
            self._loop.later(WATCH_SECONDS, self._loop.stop)
        else:
            self._loop.later(0.02, self._wait)


def check_pins(rig: Rig, model: str, glance: Glance) -> Finding:
    has_optical_spinner = rig.spinner.encoder is not None and rig.spinner.host == GPIO
    is_old = rig.factory is PinFactory.RPIGPIO
    if is_old and (reason := support.against_rpi_gpio(model, has_optical_spinner=has_optical_spinner)):
        return failed_part(reason, support.USE_LGPIO)
    if glance.refusal:
        return failed_part(glance.refusal, support.USE_LGPIO if is_old else _STOP_SERVICE)
    inputs = dict(rig.inputs())
    if busy := [f"{key} ({inputs[key]})" for key in glance.faults if key in inputs]:
        return fail(f"something else holds the pin of {', '.join(busy)}", _FREE_THE_PIN)
    chip = f", on gpiochip{pi.find_header_chip()}" if rig.factory is PinFactory.LGPIO else ""
    return ok(f"{rig.factory} reads all {sum(pin.host == GPIO for pin in inputs.values())} pins{chip}")


def check_buttons(rig: Rig, glance: Glance | None) -> Finding:
    if not rig.buttons:
        return skip("there are none to read")
    if glance is None or glance.refusal:
        return skip("their pins cannot be read")
    if glance.stuck:
        mends = (
            'a loose wire reads as pressed, so check it; for an ordinary button, take out `active = "high"`'
            if rig.buttons[name] in rig.active_high
            else 'free the button; for a touch pad or a normally closed contact, give it `active = "high"`'
            for name in glance.stuck
        )
        stuck = ", ".join(f"{name} ({rig.buttons[name]})" for name in glance.stuck)
        return fail(f"stuck down: {stuck}", "; or ".join(dict.fromkeys(mends)))
    return ok(f"none of the {len(rig.buttons)} is stuck")


def check_magnet(glance: Glance | None) -> Finding:
    if glance and glance.faults.get(SPINNER) == MIRRORED:
        return failed_part(MIRRORED, "")
    try:
        with closing(pi.I2CPort()) as bus:
            status, raw = as5600.read_sensor(bus)
    except OSError as error:
        return fail(
            f"no AS5600 answers at address {as5600.ADDRESS:#x} ({error.strerror or error})",
            "wire VCC to pin 1, SDA to pin 3, SCL to pin 5 and GND to pin 9 of the header",
        )
    if not status & as5600.MAGNET_FOUND:
        return fail("the AS5600 finds no magnet", _NO_MAGNET)
    if status & as5600.MAGNET_WEAK:
        return warn("the magnet is too weak, so the angle may wander", "bring it about 0.5 mm nearer to the chip")
    if status & as5600.MAGNET_STRONG:
        return warn("the magnet is too strong, so the angle may be off", "move it about 0.5 mm further from the chip")
    return ok(f"the AS5600 feels it, at {raw * 360 / 4096:.0f}°")


def check_bridged_magnet(glance: Glance) -> Finding:
    if fault := glance.faults.get(SPINNER):
        return failed_part(fault, _NO_MAGNET if "magnet" in fault else "check the sensor's four wires to the Pico")
    return ok("the AS5600 feels it") if glance.has_angle else fail("no angle came", "companion bridge flash")


def check_lights(lights: Lights, model: str) -> Finding:
    if lights.driver is LightsDriver.NEOPIXEL:
        if reason := support.against_neopixel(model, lights.pin.number, lights.count, is_32_bit=sys.maxsize < 2**32):
            return failed_part(reason, support.USE_SPI)
        device = pi.PIO_DEVICE if support.is_pi_5(model) else pi.GPIO_MEMORY_DEVICE
        if not (pi.ROOT / device).exists():
            return fail(f"the neopixel driver needs /{device}, which this kernel lacks", _UPGRADE)
    try:
        with closing(pi.PiBackend(Loop())) as backend, closing(backend.open_strip(lights)) as strip:
            strip.show([(0, 0, 0)] * lights.count)
    except PartError as error:
        return failed_part(str(error), "check that nothing else uses the pin, and restart the Pi")
    return ok(f"the driver opens, for {lights.order} pixels. They cannot answer, so watch them in `companion hw test`")


def check_leds(rig: Rig) -> Finding:
    count = sum(pin.host == GPIO for pin in rig.leds.values())
    if not count:
        return skip("the rig has none on the Pi's pins")
    try:
        with closing(pi.PiBackend(Loop())) as backend:
            backend.open_lamps(rig)
    except PartError as error:
        return failed_part(str(error), _FREE_THE_PIN)
    return ok(f"all {count} pins can be driven. LEDs cannot answer, so watch them in `companion hw test`")


def check_bridge(rig: Rig) -> Finding:
    from firmware_bridge.ports import Busy, find_pico

    try:
        greeting = find_pico(rig.port)
    except Busy as error:
        return warn(str(error).partition(": ")[0], _STOP_SERVICE)
    except PartError as error:
        return failed_part(str(error), "plug the Pico in, or correct bridge.port in the rig file")
    return ok(f"the Pico on {greeting.port} speaks protocol {greeting.version}")


def on_the_pi(rig: Rig) -> Rig:
    """The inputs that can be checked with no Pico."""
    dial = rig.dial if rig.dial and all(pin.host == GPIO for pin in rig.dial.pins.values()) else None
    return Rig(
        rig.name,
        rig.factory,
        {name: pin for name, pin in rig.buttons.items() if pin.host == GPIO},
        {name: reed for name, reed in rig.reeds.items() if reed.pin.host == GPIO},
        rig.spinner if rig.spinner.host == GPIO else Spinner(),
        dial,
        active_high=rig.active_high,
    )
