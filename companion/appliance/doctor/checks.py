"""Every check, in the order in which one fault explains the next."""

from collections.abc import Iterator

from companion.appliance.doctor import home, parts, system, usb
from companion.appliance.doctor.findings import Finding, Status, fail, ok, skip, warn
from companion.base.errors import BadInput
from companion.store.settings import Settings, settings_path
from hw import pi
from hw.rig import GPIO, USB, Rig, SpinnerKind

_PI_CHECKS = ("power", "groups", "spi", "core-clock", "lights", "leds", "i2c", "serial", "amplifier")


def examine(
    rig: Rig, settings: Settings, *, is_simulated: bool, refusal: BadInput | None = None
) -> Iterator[tuple[str, Finding]]:
    """Each check's name and finding. The names are the same whatever the machine and the rig.

    With a `refusal`, the saved rig could not be read, and `rig` only stands in for it.
    """
    model = pi.pi_model()
    yield "model", system.check_model(model, rig, is_simulated=is_simulated)
    if refusal:
        yield "rig", fail(str(refusal), "correct that file")
        reason = skip("the rig cannot be read")
    else:
        yield "rig", _check_rig(rig, model, is_simulated=is_simulated)
        reason = skip("the rig is simulated" if is_simulated else "this is not a Raspberry Pi")
    found = dict.fromkeys((*_PI_CHECKS, "bridge", USB, "pins", "buttons", "magnet"), reason)
    if not is_simulated:
        found |= _check_pi(rig, model) if model else {}
        found["bridge"] = parts.check_bridge(rig) if rig.has_bridge else skip("the rig has no Pico")
        found[USB] = usb.check_usb(rig) if USB in rig.hosts else skip("the rig has no USB buttons")
        found |= _check_inputs(usb.without_usb(rig), model, found)
    yield from found.items()
    yield "sound", (sound := home.check_sound(rig.sound, model, is_simulated=is_simulated))
    is_ours = sound.status is Status.OK and not is_simulated and (model or pi.owns_the_card())
    yield "level", system.check_level() if is_ours else skip("there is no card of the rig's to ask")
    yield "voice", home.check_voice(settings, model)
    yield "storage", home.check_storage()
    yield "files", home.check_files(settings)


def _check_rig(rig: Rig, model: str | None, *, is_simulated: bool) -> Finding:
    if is_simulated and model:
        return warn(
            f"the {rig.name} rig is simulated, so the Pi's own pins are not used",
            f'put `rig = "{rig.name}"` in {settings_path()}',
        )
    return ok(f"{'the simulated ' if is_simulated else ''}{rig.name}")


def _check_pi(rig: Rig, model: str) -> Iterator[tuple[str, Finding]]:
    yield "power", system.check_power()
    yield "groups", system.check_groups(rig)
    spi = skip("the rig has nothing on SPI")
    if system.uses_spi(rig):
        spi = system.check_bus("SPI", pi.SPI_DEVICE, pi.SPI_ON)
    yield "spi", spi
    yield "core-clock", system.check_core_clock(model) if system.uses_spi(rig) else spi
    if rig.lights is None or rig.lights.pin.host != GPIO:
        yield "lights", skip("the rig has none on the Pi's pins")
    else:
        yield "lights", skip("they need SPI") if spi.status is Status.FAIL else parts.check_lights(rig.lights, model)
    yield "leds", parts.check_leds(rig)
    if system.uses_i2c(rig):
        yield "i2c", system.check_bus("I2C", pi.I2C_DEVICE, pi.I2C_ON)
    else:
        yield "i2c", skip("the rig has nothing on the Pi's I2C")
    yield "serial", system.check_serial(model, rig)
    yield "amplifier", system.check_amplifier(model, rig)


def _check_inputs(rig: Rig, model: str | None, found: dict[str, Finding]) -> list[tuple[str, Finding]]:
    has_pins = any(pin.host == GPIO for _, pin in rig.inputs())
    is_bridge_up = found["bridge"].status is Status.OK
    reached = parts.on_the_pi(rig) if rig.has_bridge and not is_bridge_up else rig
    glance = parts.Glance(reached) if (model or GPIO not in rig.hosts) and (has_pins or is_bridge_up) else None
    no_pico = skip("the Pico cannot be read")
    checks = [("buttons", no_pico if rig.buttons and not reached.buttons else parts.check_buttons(reached, glance))]
    if model:
        checks.append(("pins", parts.check_pins(rig, model, glance) if has_pins and glance else skip("none is read")))
    if rig.spinner.kind is not SpinnerKind.AS5600:
        magnet = skip("there is no AS5600 to ask")
    elif rig.spinner.host != GPIO:
        magnet = parts.check_bridged_magnet(glance) if is_bridge_up and glance and not glance.refusal else no_pico
    else:
        magnet = parts.check_magnet(glance) if found["i2c"].status is Status.OK else skip("it needs I2C")
    return [*checks, ("magnet", magnet)]
