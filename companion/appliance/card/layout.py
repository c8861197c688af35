"""What is where on the boot partition. The laptop and the Pi run the same copy of this, so it has no version."""

import json
import shutil
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Self

MOUNT = "boot/firmware"
FOLDER = "companion"
LOG = "companion-log.txt"
"""Beside the folder, and left when that has gone."""

ORDER = "order.json"
"""It is written last and removed first, so while it is there the rest is whole."""
START = "start.sh"
UNIT = "companion-card.service"
PROGRAM = "program.zip"
FAMILY = "family.zip"
SPEECH = "speech.zip"
VOICES = "voices"
CLIPS = "clips"
RIGS = "rigs"
PARTS = (ORDER, START, UNIT, FAMILY, SPEECH, VOICES, CLIPS, RIGS, PROGRAM)
DEFAULT_RIG = "usb"


class News(StrEnum):
    """What the Pi can say before it has a voice. Each is a clip, and a phrase under `card`."""

    BEGUN = "begun"
    NO_NETWORK = "no-network"
    HALF_WAY = "half-way"
    NO_FAMILY = "no-family"
    FAILED = "failed"
    DONE = "done"


class Order(NamedTuple):
    rig: str | None
    """A shipped rig's name, or a file's in `RIGS`. None keeps the rig of a box that has one."""
    piper: bool
    lan: bool | None
    sound: str
    """The rig's `sound.output`, for the clips."""

    def write(self, folder: Path) -> None:
        (folder / ORDER).write_text(json.dumps(self._asdict()), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / ORDER).read_bytes()))


def clear(folder: Path, but: str | None = None) -> None:
    """Of what we put there, and nothing else."""
    for path in (folder / part for part in PARTS if part != but):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()
