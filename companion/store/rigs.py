"""Rig files: which parts there are, and on which pins."""

import os
import re
from itertools import permutations
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.own_files import listed
from companion.base.toml import Section, read_toml
from companion.games import find_game, game_names
from companion.store.settings import Settings
from hw.clashes import SPI_DATA_PIN, find_clash
from hw.events import BUTTONS, DIAL, POWER, SPINNER
from hw.rig import (
    GPIO,
    MATRIX,
    PICO,
    USB,
    USB_MILLIAMPS,
    USB_PINS,
    Calibration,
    Encoder,
    Lights,
    LightsDriver,
    Matrix,
    Pin,
    PinFactory,
    Reed,
    Rig,
    SoundOutput,
    Spinner,
    SpinnerKind,
)

VERSION = 1
STARTER = "starter"
MAX_MATRIX = 64
_PIN_NUMBERS = {GPIO: range(2, 28), PICO: (*range(23), 26, 27, 28), MATRIX: range(MAX_MATRIX)}
_PIN_HELP = {
    GPIO: "a BCM number from 2 to 27",
    PICO: '"pico0" to "pico22" or "pico26" to "pico28"',
    MATRIX: f'"matrix0" to "matrix{MAX_MATRIX - 1}"',
}
_HOST_WORDS = {"": GPIO, "bcm": GPIO}
_SWITCH_HOSTS = (GPIO, PICO, MATRIX)
_BOARD_HOSTS = (GPIO, PICO)
_PIN = re.compile(r"([a-z]*)[ _-]?([0-9]{1,3})")
_REED_NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")
_ENCODER_KEYS = ("a", "b", "index", "steps", "reversed")
_SENSOR_KEYS = {SpinnerKind.QUADRATURE: _ENCODER_KEYS, SpinnerKind.AS5600: ("sda", "scl")}
# One 4,096-byte transfer on SPI. On the Pico, 5 ms in which it reads no button.
_MAX_PIXEL_BYTES = 496
_MAX_NEOPIXEL_PIXELS = 1000
_ORDERS = tuple("".join(colours) + white for white in ("", "W") for colours in permutations("GRB"))
_BUTTONS = (*BUTTONS, POWER)
_TABLES = ("pins", "buttons", "leds", "reeds", "spinner", "dial", "lights", "sound", "matrix", "bridge", USB)
_FEWEST_SPINNER_STEPS = 8


def rig_path(name: str) -> Path:
    """A file, or else the owner's rig of that name, or else ours."""
    if os.path.isfile(name) or name.endswith(".toml") or "/" in name:  # noqa: PTH113 - `Path` raises on a long name
        return Path(name)
    roots = (folders.config_dir() / "rigs", folders.shipped() / "rigs")
    rigs = {path.stem.casefold(): path for root in reversed(roots) for path in listed(root, "*.toml")}
    if name.casefold() not in rigs:
        raise BadInput(f"there is no rig {quoted(name)}. Give a rig file, or one of: {', '.join(sorted(rigs))}")
    return rigs[name.casefold()]


def choose_rig(name: str | None, settings: Settings, *, is_simulated: bool) -> tuple[Rig, bool]:
    """The rig, and whether it is simulated. Only with no rig given or saved is that so unasked."""
    name = name or settings.rig
    return load_rig(name or STARTER), is_simulated or name is None


def load_rig(name: str) -> Rig:
    path = rig_path(name)
    read = _parts if path.parent == folders.shipped() / "rigs" else read_rig
    return read(read_toml(path), path.stem)


def read_rig(file: Section, name: str) -> Rig:
    rig = _parts(file, name)
    _check_roles(file, rig)
    return rig


def _check_roles(file: Section, rig: Rig) -> None:
    """It imports every game that a reed names, which is slow, so our own rigs are checked by the tests instead."""
    for name, reed in rig.reeds.items():
        for game, role in reed.roles.items():
            controls = find_game(game).controls
            if not controls.knows_role(role):
                cause = f"{quoted(role)} is not a role. The roles are: {controls.role_help}"
                raise file.table("reeds").table(name).error(game, cause)


def _parts(file: Section, name: str) -> Rig:
    if not list(file):
        raise BadInput(f"{file.origin}: it is empty. List the rig's parts, or write `version = 1` for a rig with none")
    file.check_version(VERSION)
    file.allow("version", *_TABLES)
    file.table(USB).allow("devices")
    pins, buttons, reeds, sound, bridge = (file.table(key) for key in ("pins", "buttons", "reeds", "sound", "bridge"))
    bridge.allow("port")
    pins.allow("factory")
    buttons.allow(*_BUTTONS)
    leds, dial = file.table("leds"), file.table("dial")
    leds.allow(*BUTTONS)
    sound.allow("output")
    dial.allow(*_ENCODER_KEYS)
    switches = [(buttons, name) for name in buttons] + [(reeds, name) for name in reeds]
    switches += [(dial, "index")] * ("index" in dial)
    rig = Rig(
        name,
        factory=pins.choice("factory", PinFactory, PinFactory.LGPIO),
        buttons={button: _button(buttons, button) for button in _BUTTONS if button in buttons},
        reeds={reed: _reed(reeds, reed) for reed in reeds},
        spinner=_spinner(file.table("spinner")),
        dial=_encoder(dial, _switch(dial, "index") if "index" in dial else None, steps=4) if "dial" in file else None,
        lights=_lights(file.table("lights")) if "lights" in file else None,
        sound=sound.choice("output", SoundOutput, SoundOutput.DEFAULT) if "sound" in file else None,
        matrix=_matrix(file.table("matrix")) if "matrix" in file else None,
        port=bridge.text("port", "") or None,
        usb_devices=tuple(filter(None, file.table(USB).texts("devices"))) if "devices" in file.table(USB) else (),
        active_high=frozenset(_switch_pin(*switch) for switch in switches if _is_active_high(*switch)),
        leds={button: _pin(leds, button, _BOARD_HOSTS) for button in BUTTONS if button in leds},
    )
    if POWER in rig.buttons and POWER in rig.reeds:
        raise reeds.error(POWER, "buttons.power has that name. Give the reed another")
    if clash := find_clash(rig):
        raise BadInput(f"{file.origin}: {clash}")
    return rig


def _button(buttons: Section, name: str) -> Pin:
    if name != POWER and not buttons.is_table(name) and buttons.text(name).casefold() == USB:
        return USB_PINS[name]
    return _switch(buttons, name)


def _pin(section: Section, key: str, hosts: tuple[str, ...] = _SWITCH_HOSTS, text: str | None = None) -> Pin:
    text = section.text(key) if text is None else text
    if match := _PIN.fullmatch(" ".join(text.casefold().split())):
        pin = Pin(_HOST_WORDS.get(match[1], match[1]), int(match[2]))
        if pin.host in hosts and pin.number in _PIN_NUMBERS[pin.host]:
            return pin
    choices = "; or ".join(_PIN_HELP[host] for host in hosts)
    raise section.error(key, f"{quoted(text)} is not a pin that it can use. Give {choices}")


def _switch(section: Section, key: str, *other_keys: str) -> Pin:
    """A switch is a pin, or a table that has one."""
    if section.is_table(key):
        section.table(key).allow("pin", "active", *other_keys)
    return _switch_pin(section, key)


def _switch_pin(section: Section, key: str) -> Pin:
    return _pin(section.table(key), "pin") if section.is_table(key) else _pin(section, key)


def _is_active_high(section: Section, key: str) -> bool:
    return section.is_table(key) and section.table(key).word("active", ("low", "high"), "low") == "high"


def _matrix(section: Section) -> Matrix:
    section.allow("rows", "columns")
    rows, columns = (
        tuple(_pin(section, key, (PICO,), text) for text in section.texts(key)) for key in ("rows", "columns")
    )
    matrix = Matrix(rows, columns)
    if not 0 < matrix.size <= MAX_MATRIX:
        cause = f"{len(rows)} rows and {len(columns)} columns make {matrix.size} switches. Give 1 to {MAX_MATRIX}"
        raise section.error("columns" if rows else "rows", cause)
    return matrix


def _reed(reeds: Section, name: str) -> Reed:
    if not _REED_NAME.fullmatch(name) or name in (*BUTTONS, SPINNER, DIAL):
        raise reeds.error(name, "a reed needs a name of its own, of up to 40 letters and digits, such as reed1")
    reed, pin = reeds.table(name), _switch(reeds, name, *game_names())
    roles = {game: " ".join(reed.text(game).casefold().split()) for game in reed if game not in ("pin", "active")}
    return Reed(pin, roles)


def _encoder(section: Section, index: Pin | None, steps: int | None, fewest: int = 1) -> Encoder:
    return Encoder(
        _pin(section, "a", _BOARD_HOSTS),
        _pin(section, "b", _BOARD_HOSTS),
        index,
        steps=section.integer("steps", fewest, 100_000, steps),
        reversed=section.flag("reversed", False),
    )


def _spinner(section: Section) -> Spinner:
    kind = section.choice("kind", SpinnerKind, None if list(section) else SpinnerKind.UNSENSED)
    is_encoder = kind is SpinnerKind.QUADRATURE
    section.allow("kind", "line_degrees", "games", *_SENSOR_KEYS.get(kind, ()))
    if is_encoder and "index" not in section:
        raise section.error("index", "it is missing. Without an index pin the arrow's angle cannot be known")
    games = section.table("games")
    games.allow(*game_names())
    return Spinner(
        kind,
        encoder=_encoder(section, _pin(section, "index"), None, _FEWEST_SPINNER_STEPS) if is_encoder else None,
        bus=_bus(section) if "sda" in section or "scl" in section else None,
        line_degrees=section.number("line_degrees", 0, 20, 2.0),
        calibrations={game: _calibration(games.table(game)) for game in games},
    )


def _bus(section: Section) -> tuple[Pin, Pin]:
    sda, scl = (_pin(section, key, _BOARD_HOSTS) for key in ("sda", "scl"))
    for key, pin in (("sda", sda), ("scl", scl)):
        if pin.host != PICO:
            raise section.error(key, f"{pin} is not on the Pico. For the Pi's I2C pins, 2 and 3, leave out sda and scl")
    return sda, scl


def _calibration(section: Section) -> Calibration:
    section.allow("zero", "reversed")
    return Calibration(section.number("zero", 0, 360, 0.0), section.flag("reversed", False))


def _lights(section: Section) -> Lights:
    section.allow("driver", "pin", "count", "buttons", "order", "brightness", "max_milliamps")
    pin = _pin(section, "pin", _BOARD_HOSTS) if "pin" in section else Pin(GPIO, SPI_DATA_PIN)
    driver = section.choice("driver", LightsDriver, LightsDriver.SPI if pin.host == GPIO else LightsDriver.NEOPIXEL)
    is_long = driver is LightsDriver.NEOPIXEL and pin.host == GPIO
    order = section.word("order", _ORDERS, "GRB")
    count = section.integer("count", 1, _MAX_NEOPIXEL_PIXELS if is_long else _MAX_PIXEL_BYTES // len(order))
    buttons = section.words("buttons", BUTTONS) if "buttons" in section else BUTTONS[:count]
    if len(buttons) > count:
        raise section.error("buttons", f"it lists {len(buttons)} pixels, but lights.count is only {count}")
    usual_cap = USB_MILLIAMPS if pin.host == PICO else 500
    return Lights(
        driver,
        pin,
        count,
        buttons,
        order=order,
        brightness=section.number("brightness", 0, 1, 0.5),
        max_milliamps=section.integer("max_milliamps", 2 * count, 60_000, max(usual_cap, 2 * count)),
    )
