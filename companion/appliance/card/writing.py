"""The laptop's part. All is got ready elsewhere, so a card that is refused has had nothing written to it."""

import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from companion.appliance.card import hooks, layout, program
from companion.appliance.card.layout import Order
from companion.appliance.card.speech import Progress, Speaker
from companion.appliance.installer import boot as boot_file
from companion.appliance.installer.steps import Wishes
from companion.base import folders
from companion.base.atomic import replacing, sync, sync_folder
from companion.base.errors import BadInput
from companion.base.toml import read_toml
from companion.store.backup.saving import Backup
from companion.store.rigs import load_rig, rig_path
from companion.store.settings import Voice, load_settings
from hw.rig import SoundOutput

SPARE_BYTES = 8_000_000
"""For the log, and for what FAT adds to each file."""


def prepare(boot: Path, wishes: Wishes, progress: Progress) -> None:
    """Raises `BadInput`."""
    if not (boot / "config.txt").is_file():
        raise BadInput(
            f"{boot}: it has no config.txt, so it is not a Pi's boot partition. "
            "Write Raspberry Pi OS with the Imager, put the card in again, and give the drive called bootfs"
        )
    if not os.access(boot, os.W_OK):
        raise BadInput(f"{boot}: it may not be written. Slide the card's lock back, and put it in again")
    settings, edits, folder = load_settings(), hooks.hooked(boot), boot / layout.FOLDER
    piper = wishes.piper and settings.voice in (Voice.AUTO, Voice.PIPER)
    room = shutil.disk_usage(boot).free + sum(_size(folder / part) for part in layout.PARTS) - SPARE_BYTES
    with tempfile.TemporaryDirectory(prefix="companion-card-") as scratch:
        stage, rig = Path(scratch), wishes.rig
        sound = load_rig(rig or layout.DEFAULT_RIG).sound or SoundOutput.DEFAULT
        if rig:
            edits = {"config.txt": _config_for(rig, boot, progress), **edits}
        Order(rig and _pack_rig(rig, stage), piper, wishes.lan, sound).write(stage)
        progress.step("family")
        program.pack_program(stage / layout.PROGRAM)
        for name, ours in ((layout.START, "companion-card.sh"), (layout.UNIT, layout.UNIT)):
            (stage / name).write_bytes(program.unix_bytes(program.source("systemd") / ours))
        (backup := Backup()).save(stage / layout.FAMILY)
        for message in (*backup.warnings, *backup.unreadable.values()):
            progress.warn(message)
        _check_room(stage, boot, room, f"Make room on it, or move some music out of {folders.config_dir()}")
        with closing(Speaker(settings, progress, piper=piper)) as speaker:
            speaker.pack_clips(stage)
            speaker.pack_voice(stage)
            _check_room(stage, boot, room, "Make room on it" + ", or leave out the voice with --no-piper" * piper)
            speaker.pack_lines(stage, room - _size(stage))
        _copy(stage, folder, progress)
    for name, text in edits.items():
        if text != hooks.read(boot / name):
            with replacing(boot / name) as draft:
                draft.write_bytes(hooks.encoded(text))


def _config_for(rig: str, boot: Path, progress: Progress) -> str:
    """Now, and not when the installer comes to it, so that an I2S amplifier speaks at the first boot."""
    config = hooks.read(boot / "config.txt")
    return boot_file.with_block(config, boot_file.lines_beside(config, read_toml(rig_path(rig)), None, progress.warn))


def _pack_rig(rig: str, stage: Path) -> str:
    file = rig_path(rig)
    if file.parent == folders.shipped() / "rigs":
        return file.stem
    (stage / layout.RIGS).mkdir()
    return shutil.copyfile(file, stage / layout.RIGS / f"{file.stem}.toml").name


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


def _check_room(stage: Path, boot: Path, room: int, mend: str) -> None:
    if (needed := _size(stage)) > room:
        sizes = f"it needs {(needed + SPARE_BYTES) / 1e6:,.0f} MB, and has {(room + SPARE_BYTES) / 1e6:,.0f} MB free"
        raise BadInput(f"{boot}: it is too full: {sizes}. Nothing was written. {mend}")


def _copy(stage: Path, folder: Path, progress: Progress) -> None:
    layout.clear(folder)
    files = sorted(filter(Path.is_file, stage.rglob("*")), key=lambda file: file == stage / layout.ORDER)
    done, total = 0, _size(stage)
    try:
        for file in files:
            progress.step("copy", done, total)
            copy = folder / file.relative_to(stage)
            copy.parent.mkdir(parents=True, exist_ok=True)
            sync(shutil.copyfile(file, copy))
            done += file.stat().st_size
    except BaseException:
        layout.clear(folder)
        raise
    sync_folder(folder)
