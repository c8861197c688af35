"""Clips on disk, compressed, so that each is made once. Any of them may be deleted or damaged at any time."""

import os
import shutil
import zlib
from collections import deque
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 200_000_000
SPARE_BYTES = 50_000_000
"""The last of the disk is left for the journal."""
_FORMAT = 3
_SUFFIX = f".clip{_FORMAT}"
_UNSAVED_KEPT = 64


def digest(text: str) -> str:
    import hashlib

    return hashlib.sha1(text.encode(errors="replace")).hexdigest()


def _checksum(file: bytes) -> bytes:
    return zlib.crc32(file, _FORMAT).to_bytes(4, "little")


class Cache:
    """Safe on any thread. A file is a clip and its checksum, since a power cut may leave it short or full of zeros."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsaved: deque[tuple[str, bytes]] = deque(maxlen=_UNSAVED_KEPT)
        self._wanted: set[str] = set()
        self.is_saving = True
        """Whether the last clip reached the disk. If not, there is no use in making any ahead of need."""

    def __contains__(self, key: str) -> bool:
        return self._file(key) is not None

    def get(self, key: str) -> bytes | None:
        from companion.outputs.sound import samples

        return (file := self._file(key)) and samples.expanded(file)

    def put(self, key: str, clip: bytes, *, is_exact: bool) -> None:
        """A loop must come back exactly, or its join would click. Speech need not, and takes a ninth of the room."""
        from companion.outputs.sound import samples

        file = samples.compressed(clip, is_exact=is_exact)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self.is_saving = shutil.disk_usage(self._folder).free > SPARE_BYTES
            if self.is_saving:
                self.path(key).write_bytes(file + _checksum(file))
        except OSError:
            self.is_saving = False
        if not self.is_saving:
            self._unsaved.append((key, file))

    def prune(self) -> None:
        """Over the limit, those that nothing has asked for since the start go first. A Pi's clock cannot tell age."""
        with suppress(OSError), os.scandir(self._folder) as files:
            kept = 0
            for file in sorted(files, key=lambda file: file.name not in self._wanted):
                is_readable = file.name.endswith(_SUFFIX)
                with suppress(OSError):
                    kept += file.stat().st_size if is_readable else 0
                    if kept > MAX_BYTES or not is_readable:
                        Path(file).unlink()

    def _file(self, key: str) -> bytes | None:
        with suppress(OSError):
            kept = self.path(key).read_bytes()
            if (file := kept[:-4]) and _checksum(file) == kept[-4:]:
                return file
        return dict(self._unsaved.copy()).get(key)

    def path(self, key: str) -> Path:
        name = digest(key) + _SUFFIX
        self._wanted.add(name)
        return self._folder / name
