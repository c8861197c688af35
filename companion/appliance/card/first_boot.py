"""The Pi's part. It runs from the zip file on the card, with only the standard library, and what it prints is the log.

Every step can be done again, so after a power cut or a failure it just begins again.
"""

import os
import re
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.appliance.card import layout
from companion.appliance.card.layout import News, Order
from companion.appliance.installer import programs, steps
from companion.appliance.installer.programs import HOME, STATE, USER
from companion.appliance.installer.target import StepFailed, Target
from companion.base.errors import BadInput
from hw.pi import route_sound
from hw.rig import SoundOutput

_LOOK_SECONDS = 5
_JOINING_SECONDS = 45
"""For Wi-Fi to join, and again for the clock to be set."""
_REMINDER_SECONDS = 300
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 30, 1800
_NEW_BOX = f"{HOME}/new-box"
"""Until the end, it tells games that a try of ours restored from games that the box had."""
_UNITS = ("etc/systemd/system", "etc/systemd/system/multi-user.target.wants")


class FirstBoot:
    def __init__(self, target: Target, sleep: Callable[[float], object] = time.sleep) -> None:
        self._target = target
        self._sleep = sleep
        self._folder = target.root / layout.MOUNT / layout.FOLDER
        self._order = Order.read(self._folder)
        self._is_family_lost = False

    def run(self) -> None:
        target, pause = self._target, _FIRST_PAUSE_SECONDS
        if not target.has(f"{STATE}/data/journal.sqlite3"):
            target.write(_NEW_BOX, "")
        self._say(News.BEGUN)
        while True:
            self._wait_for_network()
            try:
                self._install()
                break
            except (BadInput, StepFailed, OSError) as error:
                target.note(f"{error}. The next try is in {pause} s")
            self._say(News.FAILED)
            self._sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        self._say(News.DONE)
        target.remove(_NEW_BOX)
        target.run("sync")
        layout.clear(self._folder, but=layout.FAMILY if self._is_family_lost else None)
        for units in _UNITS:
            target.remove(f"{units}/{layout.UNIT}")
        target.run("systemctl", "reboot")

    def _say(self, news: News) -> None:
        print(f"{time.strftime('%F %T')} {news}", flush=True)
        # So that the log is whole if the plug is pulled on hearing this.
        self._target.run("sync")
        if (clip := self._folder / layout.CLIPS / f"{news}.wav").exists():
            route_sound(SoundOutput(self._order.sound))
            with suppress(StepFailed):
                self._target.run("timeout", "60", "aplay", "-q", str(clip))

    def _wait_for_network(self) -> None:
        waited = 0
        while not self._has_route():
            if waited % _REMINDER_SECONDS == _JOINING_SECONDS:
                self._say(News.NO_NETWORK)
            self._sleep(_LOOK_SECONDS)
            waited += _LOOK_SECONDS
        # A Pi has no clock battery, and until it knows the date no certificate is valid.
        for _ in range(_JOINING_SECONDS // _LOOK_SECONDS):
            if self._target.has("run/systemd/timesync") and not self._target.has("run/systemd/timesync/synchronized"):
                self._sleep(_LOOK_SECONDS)
        if self._target.has("run/cloud-init"):
            # What the Imager asked for may be using apt.
            with suppress(StepFailed):
                self._target.run("timeout", "900", "cloud-init", "status", "--wait")

    def _has_route(self) -> bool:
        field = self._target.field
        return bool(
            field("proc/net/route", r"^(\S+)\t0{8}\t") or field("proc/net/ipv6_route", r"^0{32} 00 .* (?!lo$)(\S+)$")
        )

    def _install(self) -> None:
        order = self._order
        rig = order.rig or (layout.DEFAULT_RIG if self._target.has(_NEW_BOX) else None)
        if rig and (file := self._folder / layout.RIGS / rig).is_file():
            rig = str(file)
        with tempfile.TemporaryDirectory() as checkout:
            if not _unzip(self._folder / layout.PROGRAM, Path(checkout)):
                raise BadInput(f"{layout.PROGRAM} is damaged. Run `companion card` again, and eject the card")
            steps.install(self._target, Path(checkout), steps.Wishes(rig, order.piper, order.lan), self._move_in)

    def _move_in(self) -> None:
        target, data = self._target, self._target.root / STATE / "data"
        self._say(News.HALF_WAY)
        (data / "voices").mkdir(parents=True, exist_ok=True)
        # A voice that a power cut leaves short is copied again at the next try, before anything trusts it.
        for file in (self._folder / layout.VOICES).glob("[!.]*"):
            shutil.copyfile(file, data / "voices" / file.name)
        if (self._folder / layout.SPEECH).exists() and not _unzip(self._folder / layout.SPEECH, data / "speech"):
            target.note(f"{layout.SPEECH} is damaged, so the box will make its own lines")
        target.give(STATE, USER)
        if (self._folder / layout.FAMILY).exists():
            self._restore()

    def _restore(self) -> None:
        target, backup = self._target, f"{layout.MOUNT}/{layout.FOLDER}/{layout.FAMILY}"
        if target.has(_NEW_BOX):
            try:
                programs.run_companion(target, "restore", "--with-code", f"/{backup}")
            except StepFailed as error:
                target.note(f"{error}. The box starts without the family's files, which stay on the card")
                self._is_family_lost = True
                self._say(News.NO_FAMILY)
                return
            # That path is the laptop's. The voice that it named has come with the others.
            settings, count = re.subn(r"(?im)^\W*piper.model\b.*\n?", "", target.read(steps.SETTINGS))
            if count:
                target.write(steps.SETTINGS, settings)
        else:
            shutil.copyfile(target.root / backup, target.root / STATE / layout.FAMILY)
            target.note(f"this box has games of its own, and keeps them. The laptop's are in /{STATE}/{layout.FAMILY}")
        self._is_family_lost = False
        target.run("sync")
        target.remove(backup)


def _unzip(file: Path, folder: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        return False
    return True


def main() -> None:
    os.umask(0o022)
    FirstBoot(Target(Path("/"), is_live=True, is_dry=False)).run()
