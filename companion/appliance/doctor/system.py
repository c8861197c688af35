"""The Pi itself: its model, its power, who may use its buses, and how it boots."""

import getpass
import os
import re

from companion.appliance.doctor.findings import Finding, fail, ok, skip, warn
from companion.appliance.installer import boot
from hw import pi
from hw.clashes import SPI_DATA_PIN, claims
from hw.drivers import card_level
from hw.rig import GPIO, LightsDriver, Pin, Rig, SpinnerKind


def uses_spi(rig: Rig) -> bool:
    return rig.lights is not None and rig.lights.pin == Pin(GPIO, SPI_DATA_PIN)


def uses_i2c(rig: Rig) -> bool:
    return rig.spinner.kind is SpinnerKind.AS5600 and rig.spinner.host == GPIO


def _config_path() -> str:
    return next((path for path in boot.CONFIG_FILES if (pi.ROOT / path).exists()), boot.CONFIG_FILES[0])


def adding_to_config(line: str) -> str:
    if line.startswith("dtparam") and boot.has_overlay_scope(pi.read_system_file(_config_path())):
        line = f"{boot.END_OVERLAY}\\n{line}"
    return f"printf '\\n[all]\\n{line}\\n' | sudo tee -a /{_config_path()} && sudo reboot"


def check_model(model: str | None, rig: Rig, *, is_simulated: bool) -> Finding:
    if model is None:
        if GPIO in rig.hosts and not is_simulated:
            return fail(
                f"this is not a Raspberry Pi, and the rig {rig.name} needs its pins",
                f"companion play --web --rig {rig.name} --simulated",
            )
        return ok("this is not a Raspberry Pi, and this rig does not need one")
    if not re.search(r"Zero 2|(Pi|Module) [3-9]", model):
        return warn(f"{model} is too slow to keep up with a spinner or a voice", "use a Pi 3, 4, 5 or Zero 2 W")
    return ok(model)


def check_power() -> Finding:
    for sensor in pi.ROOT.glob("sys/class/hwmon/hwmon*"):
        folder = sensor.relative_to(pi.ROOT)
        if pi.read_system_file(f"{folder}/name").strip() == "rpi_volt":
            if pi.read_system_file(f"{folder}/in0_lcrit_alarm").strip() == "1":
                return warn(
                    "the voltage is too low, which garbles lights and harms SD cards",
                    "use the Pi's own power supply, or lower lights.max_milliamps",
                )
            return ok("the voltage is good")
    return skip("the kernel does not report it")


def check_level() -> Finding:
    card = os.environ.get("ALSA_CARD")
    levels = card_level.levels(card)
    if levels is None:
        return warn("amixer cannot read it, so it may be left at -20 dB", "sudo apt install alsa-utils")
    if not levels:
        return ok("the card has none to set")
    found = ", ".join(map(str, levels))
    if low := [level for level in levels if not level.is_full]:
        by_hand = f"amixer {f'-c {card} ' if card else ''}sset {low[0].control} 0dB unmute"
        return warn(f"{found}, which is quiet", f"start the service, which raises it; or run `{by_hand}`")
    return ok(found)


def check_groups(rig: Rig) -> Finding:
    if os.geteuid() == 0:
        return ok("root may use every device")
    uses_neopixel = rig.lights and rig.lights.pin.host == GPIO and rig.lights.driver is LightsDriver.NEOPIXEL
    wanted = {
        "gpio": any(pin.host == GPIO for _, pin in (*rig.inputs(), *rig.leds.items())) or uses_neopixel,
        "spi": uses_spi(rig),
        "i2c": uses_i2c(rig),
        "audio": rig.sound is not None,
    }
    groups = {
        name: (int(number), members.split(","))
        for name, number, members in re.findall(r"^(\w+):[^:]*:(\d+):(.*)", pi.read_system_file("etc/group"), re.M)
        if wanted.get(name)
    }
    user, own = _user(), {os.getegid(), *os.getgroups()}
    missing = [name for name, (number, _) in groups.items() if number not in own]
    if not missing:
        return ok(f"{user} is in every group that the rig needs")
    # Whoever is logged in at the Pi's own screen may use its sound card anyway.
    finding = warn if missing == ["audio"] else fail
    if all(user in groups[name][1] for name in missing):
        return finding(f"{user} has joined {', '.join(missing)} since logging in", "log out, and log in again")
    return finding(f"{user} is not in {', '.join(missing)}", f"sudo usermod -aG {','.join(missing)} {user} && exit")


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "$USER"


def check_bus(name: str, device: str, turning_on: str) -> Finding:
    if not (pi.ROOT / device).exists():
        return fail(f"{name} is off, so there is no /{device}", f"{turning_on} && sudo reboot")
    if not os.access(pi.ROOT / device, os.R_OK | os.W_OK):
        return fail(f"/{device} may not be opened", f"sudo usermod -aG {name.lower()} {_user()} && exit")
    return ok(f"{name} is on")


def check_core_clock(model: str) -> Finding:
    generation = boot.generation_of(model)
    if not generation.steady_clock:
        return ok("on this model SPI keeps time by itself")
    in_force = boot.settings_in_force(pi.read_system_file(_config_path()), generation)
    lines = {f"{key}={value}" for key, value in in_force.items()}
    is_pinned = "core_freq" in in_force and in_force["core_freq"] == in_force.get("core_freq_min")
    if is_pinned or "force_turbo=1" in lines or lines.issuperset(generation.steady_clock):
        return ok("it is held steady")
    return warn(
        "it changes with the load, so the pixels will flicker or turn white",
        adding_to_config("\\n".join(generation.steady_clock)),
    )


def check_serial(model: str, rig: Rig) -> Finding:
    taken = [f"{key} ({pin})" for key, pin in claims(rig) if pin.host == GPIO and pin.number in boot.SERIAL_PINS]
    if not taken:
        return skip("the rig leaves the serial pins alone")
    generation = boot.generation_of(model)
    if "pi5" in generation.filters:
        # A Pi 5's console has a socket of its own.
        is_on, line = (pi.ROOT / "dev/ttyAMA0").exists(), "dtparam=uart0=off"
    else:
        in_force = boot.settings_in_force(pi.read_system_file(_config_path()), generation)
        is_on, line = in_force.get("enable_uart") == "1", "enable_uart=0"
    if is_on:
        return fail(f"the serial port is on, and takes the pin of {', '.join(taken)}", adding_to_config(line))
    return ok("the serial port is off")


def check_amplifier(model: str, rig: Rig) -> Finding:
    overlay = boot.owners_amplifier(pi.read_system_file(_config_path()), model)
    if overlay is None:
        return skip("config.txt names none of your own")
    wired = [pin.number for key, pin in claims(rig) if pin.host == GPIO and not key.startswith("sound")]
    if clash := boot.against_amplifier(overlay, wired):
        cause, _, mend = clash.rpartition(": ")
        return warn(cause, mend)
    return ok(f"{overlay} leaves the rig's pins alone")
