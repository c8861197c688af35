"""Setting up and taking down. Each step looks first, so running it again changes only what differs."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.appliance.installer import boot, packages, programs
from companion.appliance.installer.programs import HOME, STATE, USER, VENV
from companion.appliance.installer.target import StepFailed, Target
from companion.appliance.installer.text import read_text
from companion.base.errors import BadInput, quoted
from companion.base.own_files import LAST_GOOD
from companion.base.toml import Section, mended, parse_toml
from hw import support

RELEASES = ("bookworm", "trixie")
_UNITS = "etc/systemd/system"
_SERVICE = "companion.service"
_ENABLING_LINK = f"{_UNITS}/multi-user.target.wants/{_SERVICE}"
_LAN_FILE = f"{_UNITS}/{_SERVICE}.d/lan.conf"
_MODULES_FILE = "etc/modules-load.d/companion.conf"
_USERS_FILE = "etc/sysusers.d/companion.conf"
SETTINGS = f"{STATE}/config/settings.toml"
_GOOD_SETTINGS = f"{STATE}/data/{LAST_GOOD}/settings.toml"
_RIGS = f"{STATE}/config/rigs"
_FILES = {
    _SERVICE: f"{_UNITS}/{_SERVICE}",
    "companion-off.path": f"{_UNITS}/companion-off.path",
    "companion-off.service": f"{_UNITS}/companion-off.service",
    "70-companion.rules": "etc/udev/rules.d/70-companion.rules",
    "companion.sh": "usr/local/bin/companion",
}
_RIG_LINE = re.compile(r"""^[ \t]*["']?rig["']?[ \t]*=[ \t]*(?:"[^"\n]*"|'[^'\n]*')""", re.MULTILINE | re.IGNORECASE)


class Wishes(NamedTuple):
    rig: str | None = None
    piper: bool = True
    lan: bool | None = None
    """None leaves it as it is."""


def install(target: Target, checkout: Path, wishes: Wishes, once_runnable: Callable[[], object] = lambda: None) -> bool:
    """Returns whether the Pi must restart. `once_runnable` may change the owner's files, before the service starts."""
    release = _check_system(target)
    saved_rig = _settings(target)[1].text("rig", "")
    rig_file = _find_rig(target, checkout, wishes.rig or saved_rig or _last_rig(target) or "starter")
    rig_text = read_text(rig_file)
    rig = parse_toml(rig_text, str(rig_file))
    boot_lines = boot.lines_beside(target.read(_config_file(target)), rig, _model(target), target.note)
    extras = _check_libraries(target, rig)
    wants_piper, can_run = wishes.piper or programs.has_had_piper(target), target.can_run or target.is_dry

    must_restart = packages.stop_fluidsynth(target)
    if can_run:
        packages.install_packages(target)
        programs.install_companion(target, checkout, release, extras)
    else:
        target.note(f"{target.root} holds no system to run programs in, so packages, Python and Piper are left out")
    _add_user(target, checkout)
    once_runnable()

    settings_text, settings = _settings(target)
    if rig_file.parent != checkout / "config" / "rigs":
        _bring_rig(target, rig_file, rig_text)
    line = f"rig = {json.dumps(rig_file.stem, ensure_ascii=False)}"
    if settings.text("rig", "") != rig_file.stem or not target.has(_GOOD_SETTINGS):
        # So that the box knows its rig even if the settings are damaged before it has ever started.
        target.write(_GOOD_SETTINGS, f"{line}\n")
    if settings.text("rig", "") != rig_file.stem:
        chosen, count = _RIG_LINE.subn(lambda _: line, settings_text, count=1)
        target.write(SETTINGS, chosen if count else f"{line}\n{settings_text}", shows=[line])
    target.give(STATE, USER)
    if can_run and wants_piper:
        programs.get_voices(target, settings.text("language", "en").casefold())
    must_restart |= _set_boot(target, boot_lines)
    must_restart |= target.write(_MODULES_FILE, "i2c-dev\n")
    _add_service(target, checkout, wishes.lan)
    target.remove(programs.PAUSED)
    if target.is_live and target.changes:
        target.run("sync")
        target.run("udevadm", "control", "--reload")
        target.run("systemctl", "daemon-reload")
        if not must_restart:
            target.run("systemctl", "restart", "--no-block", _SERVICE)
    return must_restart


def remove(target: Target) -> None:
    """The games, settings, boards, rigs and voices stay, and so does the user who owns them."""
    if target.is_live and target.has(_FILES[_SERVICE]):
        target.run("systemctl", "stop", _SERVICE, "companion-off.path")
    fetched = [f"{STATE}/data/{name}" for name in ("speech", LAST_GOOD, "voices/piper")]
    for path in (_ENABLING_LINK, *_FILES.values(), _LAN_FILE, _MODULES_FILE, _USERS_FILE, *fetched):
        target.remove(path)
    _set_boot(target, [])
    packages.stop_fluidsynth(target)
    target.remove(HOME)
    if target.is_live and target.changes:
        target.run("systemctl", "daemon-reload")


def _settings(target: Target) -> tuple[str, Section]:
    path = target.root / SETTINGS
    text = mended(read_text(path), str(path))[0] if target.has(SETTINGS) else ""
    return text, parse_toml(text, str(path))


def _model(target: Target) -> str | None:
    in_cpuinfo = target.field("proc/cpuinfo", r"^Model\s*: (Raspberry Pi.*)")
    return target.field("proc/device-tree/model", r"^(Raspberry Pi[^\0]*)") or in_cpuinfo


def _config_file(target: Target) -> str:
    return next(filter(target.has, boot.CONFIG_FILES), boot.CONFIG_FILES[0])


def _check_system(target: Target) -> str:
    releases = (target.field(path, r'^VERSION_CODENAME="?(\w+)') for path in ("usr/lib/os-release", "etc/os-release"))
    release = next(filter(None, releases), None)
    problem = None
    if release not in RELEASES and (release or target.can_run):
        problem = f"this system is {release or 'of an unknown release'}. Use Raspberry Pi OS Bookworm or Trixie"
    elif target.is_live and not any(map(target.has, boot.CONFIG_FILES)):
        problem = "this is not a Raspberry Pi: it has no /boot/firmware/config.txt. To play here, run `make play`"
    if problem and not target.is_dry:
        raise BadInput(problem)
    if problem:
        target.note(f"a real run would stop, because {problem}")
    return release or "unknown"


def _check_libraries(target: Target, rig: Section) -> list[str]:
    """Returns the extras that the rig needs. One whose library could not run in the service is refused."""
    model = _model(target)
    lights, spinner, pin = rig.table("lights"), rig.table("spinner"), boot.pixel_pin(rig)
    extras = ["pi"]
    if rig.table("pins").text("factory", "").casefold() == "rpigpio":
        is_optical = "a" in spinner and boot.own_pin(spinner, "a") is not None
        if reason := support.against_rpi_gpio(model, has_optical_spinner=is_optical):
            raise rig.table("pins").error("factory", reason)
        if model is None:
            target.note("RPi.GPIO does not run on a Pi 5, so this card must go in an older Pi")
    if pin is not None and lights.text("driver", "").casefold() == "neopixel":
        count = lights.integer("count", 1, 1000)
        if reason := support.against_neopixel(model, pin, count, is_32_bit=target.is_32_bit):
            raise lights.error("driver", reason)
        if model is None and (reason := support.against_neopixel("Pi 4", pin, count, is_32_bit=False)):
            target.note(f"this card must go in a Pi 5. Otherwise, {reason}")
        extras.append("neopixel")
    return extras


def _find_rig(target: Target, checkout: Path, name: str) -> Path:
    if name.endswith(".toml") or "/" in name:
        return Path(name).absolute()
    folders = (checkout / "config" / "rigs", target.root / _RIGS)
    rigs = {path.stem.casefold(): path for folder in folders for path in folder.glob("*.toml")}
    if name.casefold() not in rigs:
        raise BadInput(f"there is no rig {quoted(name)}. Give a rig file, or one of: {', '.join(sorted(rigs))}")
    return rigs[name.casefold()]


def _last_rig(target: Target) -> str:
    """Settings that have been emptied must not turn an upgrade into a change of rig."""
    with suppress(BadInput):
        return parse_toml(read_text(target.root / _GOOD_SETTINGS), _GOOD_SETTINGS).text("rig", "")
    return ""


def _bring_rig(target: Target, file: Path, text: str) -> None:
    """The service cannot see home folders, so it gets a copy. One that has been calibrated since is left alone."""
    path = f"{_RIGS}/{file.stem}.toml"
    if target.has(path) and (target.read(path) == text or (target.root / path).stat().st_mtime >= file.stat().st_mtime):
        return
    if target.can_run:
        _check_rig(target, f"{HOME}/{file.stem}.toml", text)
    if target.has(path):
        target.move(path, f"{path}.old")
    target.write(path, text)


def _check_rig(target: Target, draft: str, text: str) -> None:
    target.write(draft, text)
    try:
        # Opening it on mock pins, for no time at all, checks every key and clash.
        target.run(f"/{VENV}/bin/companion", "hw", "record", "--simulated", "--seconds", "0", "--rig", f"/{draft}")
    except StepFailed as error:
        raise BadInput("the rig cannot be used, for the reason above. Mend it, and run this again") from error
    finally:
        target.remove(draft)


def _add_user(target: Target, checkout: Path) -> None:
    is_new = target.write(_USERS_FILE, (checkout / "systemd" / "companion.sysusers").read_text(encoding="utf-8"))
    if is_new or not target.field("etc/passwd", rf"^({USER}):"):
        target.run_outside("systemd-sysusers", f"--root={target.root}", "companion.conf")


def _set_boot(target: Target, lines: list[str]) -> bool:
    path = _config_file(target)
    before = target.read(path)
    after = boot.with_block(before, lines)
    return after != before and target.write(path, after, shows=lines)


def _add_service(target: Target, checkout: Path, lan: bool | None) -> None:
    for name, path in _FILES.items():
        text = (checkout / "systemd" / name).read_text(encoding="utf-8")
        target.write(path, text, 0o755 if name.endswith(".sh") else 0o644)
    if lan:
        target.write(_LAN_FILE, "[Service]\nEnvironment=COMPANION_FLAGS=--lan\n")
    elif lan is False:
        target.remove(_LAN_FILE)
    target.link(_ENABLING_LINK, f"/{_FILES[_SERVICE]}")
