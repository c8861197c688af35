"""What a backup holds: `config/`, `data/`, and a list of their files with the format's version."""

import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.own_files import LAST_GOOD
from companion.base.phrase import phrase
from companion.base.text import decode
from companion.base.toml import parse_toml
from companion.store.backup.staging import BEFORE
from companion.store.journal.journal import FILE
from companion.store.journal.snapshot import Tally, tally_of

VERSION = 1
MARK = "companion-backup.toml"
JOURNAL = f"data/{FILE}"
BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, NotImplementedError)
"""All that reading a garbled zip file may raise."""
# What can be made or fetched again, the key that lets browsers in, and the journal's files, which go in as one.
_LEFT_OUT = (*folders.CACHES, "voices", LAST_GOOD, BEFORE, "browser.key", "journal.*")
_MAX_MARK_BYTES = 10_000_000


class Contents(NamedTuple):
    games: int
    files: int
    warnings: list[str]

    def __str__(self) -> str:
        return f"{self.games} game{'s' * (self.games != 1)} and {self.files} other file{'s' * (self.files != 1)}"


def is_kept(part: str, path: PurePosixPath, *, is_one_folder: bool = False) -> bool:
    if any(name.startswith(".") or name == "__pycache__" for name in path.parts):
        return False
    return not ((part == "data" or is_one_folder) and any(fnmatchcase(path.parts[0], each) for each in _LEFT_OUT))


def mark_text(names: Iterable[str]) -> str:
    import tomlkit

    files = tomlkit.item(sorted(names)).multiline(True)
    return f"# `companion restore FILE` puts this zip file back.\nversion = {VERSION}\nfiles = {files.as_string()}\n"


def not_a_backup(origin: str, cause: str) -> BadInput:
    message = f"{origin}: {cause}. Nothing was changed. Give a file that `companion backup` or the page saved"
    return BadInput(message).said_as(phrase("refused.not-a-backup"))


class Archive:
    """A backup that is being read. Raises `BadInput`, or any of `BROKEN`.

    One that was unzipped and zipped again may have all of it inside a folder, and a Mac's litter beside that.
    """

    def __init__(self, file: IO[bytes], origin: str) -> None:
        try:
            # `zip` and a Mac write names in UTF-8, and do not flag them.
            self.zip = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            self.zip = zipfile.ZipFile(file, metadata_encoding="cp850")
        found = {_plain(info.filename): info for info in self.zip.infolist()}
        marks = sorted((name for name in found if PurePosixPath(name).name == MARK), key=len)
        if not marks:
            raise not_a_backup(origin, f"it has no {MARK}")
        with self.zip.open(found[marks[0]]) as opened:
            mark = parse_toml(decode(opened.read(_MAX_MARK_BYTES), origin), origin)
        mark.check_version(VERSION)
        listed = {_plain(name): name for name in (mark.texts("files") if "files" in mark else ())}
        self.members: dict[str, zipfile.ZipInfo] = {}
        """Each by the name that it was saved under."""
        for spelling, info in found.items():
            name = spelling.removeprefix(marks[0].removesuffix(MARK))
            path = PurePosixPath(listed.pop(name, name))
            # A name that is wrong in the index alone would otherwise pass for a file that is not ours.
            self.zip.open(info).close()
            if path.is_absolute() or ".." in path.parts:
                raise not_a_backup(origin, f"its file {quoted(spelling)} would land outside the companion's folders")
            part, *rest = path.parts or [""]
            is_file = part in ("config", "data") and rest and not name.endswith("/")
            if is_file and (name == JOURNAL or is_kept(part, PurePosixPath(*rest))):
                self.members[str(path)] = info
        self.missing = list(listed.values())
        """What it should hold, and does not."""

    def tally(self) -> Tally:
        """Empty if its games cannot be read."""
        with suppress(KeyError, *BROKEN):
            return tally_of(bytearray(self.zip.read(self.members[JOURNAL])))
        return Tally()


def _plain(name: str) -> str:
    """A Mac takes accents off their letters, and PowerShell writes backslashes."""
    return unicodedata.normalize("NFC", name).replace("\\", "/").strip()
