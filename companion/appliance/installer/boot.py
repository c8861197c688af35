"""The Pi's `config.txt`: what a rig needs in it, and what it says now."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from companion.base.toml import Section

CONFIG_FILES = ("boot/firmware/config.txt", "boot/config.txt")
I2S_OVERLAY = "dtoverlay=max98357a,no-sdmode"
END_OVERLAY = "dtoverlay="
"""A `dtparam` goes to the last overlay if that has one of the name, as vc4-kms-v3d has `audio`. This ends its scope."""
SERIAL_PINS = (14, 15)
_BEGIN = "# Begin companion. Its installer rewrites the lines from here to the end mark."
_END = "# End companion."
_BLOCK = re.compile(r"\r?\n?^# Begin companion\b.*?^# End companion\.[^\n]*\n?", re.MULTILINE | re.DOTALL)
_OWN_PIN = re.compile(r"(?:gpio|bcm)?[ _-]*([0-9]{1,3})")
_I2S_OVERLAYS = re.compile(
    r"hifiberry|iqaudio|justboom|allo-|dionaudio|googlevoicehat|max98357a|wm8960|seeed|audioinjector|merus-amp"
    r"|i2s-(master-)?dac|rpi-(dac|digiamp|codeczero)|fe-pi-audio|pisound"
)
_I2S_PINS = (18, 19, 20, 21)
# Beside I2S. HiFiBerry's MiniAmp, which takes the first of these overlays, is muted and shut down by its two.
_AMPLIFIER_PINS = {r"hifiberry-dac(,|$)": (16, 26), r"googlevoicehat": (16,), r"max98357a$": (4,)}
_NOT_PINS = ("steps", "reversed", "kind", "line-degrees", "games")


class Generation(NamedTuple):
    """Models that the firmware treats alike."""

    pattern: str
    filters: tuple[str, ...]
    """The `[sections]` that apply. The first is the one that we write under."""
    steady_clock: tuple[str, ...] = ()
    """SPI takes its timing from the core clock, which otherwise rises and falls with the load."""


GENERATIONS = (
    Generation(r"Pi (5|500)\b|Module 5", ("pi5",)),
    Generation(r"Pi (4|400)\b|Module 4", ("pi4",), ("core_freq_min=500",)),
    Generation(r"Pi 3 .*Plus|Module 3 Plus", ("pi3", "pi3+"), ("core_freq=250",)),
    Generation(r"Pi 3\b|Module 3", ("pi3",), ("core_freq=250",)),
    Generation(r"Zero 2", ("pi0", "pi0w", "pi02"), ("core_freq=250",)),
    Generation(r"Zero", ("pi0", "pi0w"), ("core_freq=250",)),
)


def generation_of(model: str) -> Generation:
    return next((generation for generation in GENERATIONS if re.search(generation.pattern, model)), Generation("", ()))


def _in_force(config: str, generation: Generation | None) -> Iterator[tuple[str, str]]:
    """Each key and value in the sections that apply to this model. With none, in those that apply to any."""
    applies = True
    for line in (line.partition("#")[0].strip() for line in config.removeprefix("\ufeff").splitlines()):
        if section := re.fullmatch(r"\[(.*)\]", line):
            name = section[1].casefold()
            applies = name in ("all", *generation.filters) if generation else name != "none"
        elif applies and "=" in line:
            key, _, value = line.partition("=")
            yield key.strip(), value.strip()


def settings_in_force(config: str, generation: Generation) -> dict[str, str]:
    """The last value of each key."""
    return dict(_in_force(config, generation))


def owners_amplifier(config: str, model: str | None) -> str | None:
    """The overlay of a sound board on I2S that is outside our block. Two on the one bus would both be silent."""
    settings = _in_force(_BLOCK.sub("\n", config), generation_of(model) if model else None)
    return next((value for key, value in settings if key == "dtoverlay" and _I2S_OVERLAYS.match(value)), None)


def against_amplifier(overlay: str, wired: Iterable[int | None]) -> str | None:
    """The clash with these pins of a rig, then a colon and the mend."""
    its = [pin for pattern, pins in _AMPLIFIER_PINS.items() if re.match(pattern, overlay) for pin in pins]
    if not (shared := sorted(set(wired).intersection([*its, *_I2S_PINS]), key=str)):
        return None
    pins = f"pin{'s' * (len(shared) > 1)} {' and '.join(map(str, shared))}"
    return (
        f"the amplifier of `dtoverlay={overlay}` in config.txt may use {pins}, and so does the rig: "
        "move those wires to free pins, and change the rig file to match"
    )


def lines_for(rig: Section, *, has_amplifier: bool = False) -> list[str]:
    """Every model's lines, each under its filter, so that the card can move to another Pi.

    It reads the file and not a `Rig`, since checking a rig takes libraries that are not installed yet.
    """
    spinner, sound = rig.table("spinner"), rig.table("sound")
    has_spi = pixel_pin(rig) == 10
    output = sound.text("output", "").casefold()
    lines = ["dtparam=spi=on"] if has_spi else []
    if spinner.text("kind", "").casefold() == "as5600" and "sda" not in spinner:
        lines.append("dtparam=i2c_arm=on")
    if output == "analogue":
        lines.append("dtparam=audio=on")
    if output == "i2s" and not has_amplifier:
        lines += [I2S_OVERLAY, END_OVERLAY]
    filtered = {generation.filters[0]: generation.steady_clock if has_spi else () for generation in GENERATIONS}
    if any(pin in SERIAL_PINS for pin in _wired_pins(rig)):
        lines.append("enable_uart=0")
        filtered["pi5"] += ("dtparam=uart0=off",)
    for name, its in filtered.items():
        lines += [f"[{name}]", *its] if its else []
    return lines


def lines_beside(config: str, rig: Section, model: str | None, warn: Callable[[str], object]) -> list[str]:
    """As `lines_for`, with regard to an amplifier that the owner's `config.txt` has."""
    overlay = owners_amplifier(config, model)
    if overlay and (clash := against_amplifier(overlay, [*_wired_pins(rig), pixel_pin(rig)])):
        warn(f"warning: {clash}")
    return lines_for(rig, has_amplifier=bool(overlay))


def has_overlay_scope(config: str) -> bool:
    """Where no such line has come before it, an empty `dtoverlay=` would turn off a HAT's own overlay."""
    return bool(re.search(r"^[ \t]*(dtoverlay|dtparam|include)\b", config, re.MULTILINE))


def with_block(config: str, lines: list[str]) -> str:
    """The owner's text as it was, and our lines at its end. With none, our block is taken out."""
    found = _BLOCK.search(config)
    ending = [END_OVERLAY] if has_overlay_scope(config[: found.start()] if found else config) else []
    block = "\n".join(["", _BEGIN, "[all]", *ending, *lines, "[all]", _END, ""]) if lines else ""
    if "\r\n" in config:
        block = block.replace("\n", "\r\n")
    if found:
        before, after = config[: found.start()], config[found.end() :]
        joint = "\n" if after and not block and before and not before.endswith("\n") else ""
        return before + block + joint + after
    return config + block


def own_pin(section: Section, key: str) -> int | None:
    """None for a pin that is not the Pi's."""
    text = section.table(key).text("pin") if section.is_table(key) else section.text(key)
    found = _OWN_PIN.fullmatch(text.casefold())
    return int(found[1]) if found else None


def pixel_pin(rig: Section) -> int | None:
    if "lights" not in rig:
        return None
    return own_pin(rig.table("lights"), "pin") if "pin" in rig.table("lights") else 10


def _wired_pins(rig: Section) -> Iterator[int | None]:
    for part in map(rig.table, ("buttons", "leds", "reeds", "dial", "spinner")):
        yield from (own_pin(part, key) for key in part if key not in _NOT_PINS)
