"""Clips on disk, so that each is made once. Any of them may be deleted or damaged at any time."""

import hashlib
import os
import shutil
import zlib
from collections import deque
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 600_000_000
SPARE_BYTES = 50_000_000
"""The last of the disk is left for the journal."""
_FORMAT = 2
_UNSAVED_KEPT = 64


def _checksum(clip: bytes) -> bytes:
    return zlib.crc32(clip, _FORMAT).to_bytes(4, "little")


class Cache:
    """Safe on any thread. A file is a clip and its checksum, since a power cut may leave it short or full of zeros."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsaved: deque[tuple[str, bytes]] = deque(maxlen=_UNSAVED_KEPT)
        self.is_saving = True
        """Whether the last clip reached the disk. If not, there is no use in making any ahead of need."""

    def get(self, key: str) -> bytes | None:
        with suppress(OSError):
            kept = self._path(key).read_bytes()
            if kept.startswith(b"RIFF") and _checksum(clip := kept[:-4]) == kept[-4:]:
                return clip
        return dict(self._unsaved.copy()).get(key)

    def put(self, key: str, clip: bytes) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self.is_saving = shutil.disk_usage(self._folder).free > SPARE_BYTES
            if self.is_saving:
                self._path(key).write_bytes(clip + _checksum(clip))
        except OSError:
            self.is_saving = False
        if not self.is_saving:
            self._unsaved.append((key, clip))

    def prune(self) -> None:
        """The oldest go first. Any that is still wanted is made again, and is then the newest."""
        with suppress(OSError), os.scandir(self._folder) as files:
            kept = 0
            for file in sorted(files, key=lambda file: -file.stat().st_mtime):
                kept += file.stat().st_size
                if kept > MAX_BYTES:
                    Path(file).unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha1(f'{_FORMAT} {key}'.encode(errors='replace')).hexdigest()}.wav"
