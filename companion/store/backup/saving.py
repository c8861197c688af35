"""Making a backup. Everything is read and checked before any of it is written, and a game may be going on meanwhile."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from companion.base import folders
from companion.base.atomic import replacing
from companion.base.errors import BadInput, TooNew
from companion.base.own_files import damage_in, good_copy
from companion.store.backup.layout import BROKEN, JOURNAL, MARK, Archive, Contents, is_kept, mark_text
from companion.store.backup.staging import roots
from companion.store.journal.journal import Journal
from companion.store.journal.rows import Row
from companion.store.journal.snapshot import games_in

_BLOCK_BYTES = 65_536
_NEW_NAME = "Give a new name, such as family-2.zip"


class File(NamedTuple):
    path: Path
    checksum: int
    """As a zip file's index has it."""

    @classmethod
    def read(cls, path: Path) -> "File":
        checksum = 0
        for block in _blocks_of(path):
            checksum = zlib.crc32(block, checksum)
        return cls(path, checksum)


class Backup:
    """What is here now, mended where a good copy allows it. `unsaved` rows are those of the running table."""

    def __init__(self, unsaved: Sequence[Row] = ()) -> None:
        self.files: dict[str, File] = {}
        self.unreadable: dict[str, str] = {}
        """Each file or folder that it should hold and cannot, and why."""
        self._damaged: set[str] = set()
        self._roots = roots()
        self._seen = set(self._roots.values())
        # On a Mac the two folders are one.
        self._is_one_folder = len(self._seen) == 1
        with Journal(folders.data_dir(), read_only=True) as journal:
            self.games, self.warnings = journal.snapshot(unsaved), journal.rescues
        self.are_games_mended = bool(self.warnings)
        for part in ["config"] if self._is_one_folder else self._roots:
            if os.path.lexists(self._roots[part]):
                self._add_folder(part, PurePosixPath())

    @property
    def contents(self) -> Contents:
        return Contents(games_in(self.games.tally), len(self.files), self.warnings)

    def blocks(self) -> Iterator[bytes]:
        """The zip file. Its index comes last, so one that is broken off is no zip file at all. Raises `OSError`."""
        pipe, image = _Pipe(), io.BytesIO(self.games.image)
        sources = {JOURNAL: iter(partial(image.read, _BLOCK_BYTES), b"")}
        sources |= {name: _blocks_of(file.path) for name, file in self.files.items()}
        with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MARK, mark_text([*sources, *self.unreadable]))
            for name, source in sources.items():
                is_huge = name in self.files and self.files[name].path.stat().st_size > zipfile.ZIP64_LIMIT // 2
                with archive.open(name, "w", force_zip64=is_huge) as member:
                    for block in source:
                        member.write(block)
                        yield pipe.take()
        yield pipe.take()

    def save(self, path: Path) -> None:
        """Whole or not at all. It replaces an older backup that is no better, and nothing else."""
        try:
            gone = self._compare_with(path) if os.path.lexists(path) else []
            with replacing(path) as draft:
                with draft.open("wb") as file:
                    file.writelines(self.blocks())
                if gone:
                    names = (path.with_stem(f"{path.stem}.older-{number}") for number in count(1))
                    kept = path.rename(next(name for name in names if not os.path.lexists(name)))
                    self.warnings.append(f"{gone[0]} is no longer here, so the backup that has it is kept as {kept}")
        except OSError as error:
            where = "" if error.filename in (str(path), str(path.parent)) else f"{error.filename}: "
            raise BadInput(f"{path}: cannot be saved: {where}{error.strerror}") from error

    def _compare_with(self, path: Path) -> list[str]:
        """Refuses if the backup there is the better one. Returns its files that the owner has since deleted."""
        try:
            # Opening a pipe would never end.
            with path.open("rb") if path.is_file() else io.BytesIO() as file:
                old = Archive(file, str(path))
                lost = old.tally() - self.games.tally
        except TooNew:
            raise
        except (BadInput, *BROKEN) as error:
            raise BadInput(f"{path}: there is something else of that name already. {_NEW_NAME}") from error
        if games := games_in(lost):
            raise _better(path, f"more of {games} game{'s' * (games > 1)} than is here")
        checksums = {file.checksum for file in self.files.values()}
        others = [
            name for name, info in old.members.items() if name.startswith("config/") and info.CRC not in checksums
        ]
        for name in others:
            if any(PurePosixPath(name).is_relative_to(bad) for bad in (*self.unreadable, *self._damaged)):
                raise _better(path, f"{name}, which is damaged or cannot be read here")
        return [name for name in others if name not in self.files]

    def _add_folder(self, part: str, folder: PurePosixPath) -> None:
        for path in sorted((self._roots[part] / folder).iterdir()):
            place = folder / path.name
            if not is_kept(part, place, is_one_folder=self._is_one_folder):
                continue
            is_data = self._is_one_folder and place.parts[0] in ("bookmark.toml", "lessons")
            name = f"{'data' if is_data else part}/{place}".encode(errors="replace").decode()
            try:
                # It raises for a link to a disk that is not plugged in.
                path.stat()
                if path.is_file():
                    self._add_file(name, path)
                elif path.is_dir() and path.resolve() not in self._seen:
                    self._seen.add(path.resolve())
                    self._add_folder(part, place)
            except OSError as error:
                self.unreadable[name] = f"{path}: cannot be read: {error.strerror}"

    def _add_file(self, name: str, path: Path) -> None:
        self.files[name] = File.read(path)
        if damage := damage_in(path):
            if copy := good_copy(path):
                self.files |= {name: File.read(copy), f"{name}.damaged": self.files[name]}
            else:
                self._damaged.add(name)
            self.warnings.append(f"{damage}. {'Its last good copy is saved' if copy else 'It is saved as it is'}")


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self._blocks: list[bytes] = []

    def write(self, block: bytes) -> int:  # type: ignore[override]
        self._blocks.append(block)
        return len(block)

    def take(self) -> bytes:
        blocks, self._blocks = self._blocks, []
        return b"".join(blocks)


def _blocks_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, _BLOCK_BYTES), b"")


def _better(path: Path, what: str) -> BadInput:
    return BadInput(f"{path}: it holds {what}, so it is left as it is. To get that back, restore it. {_NEW_NAME}")
