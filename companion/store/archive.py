"""All that a family has stored, as one zip file: `config/`, `data/` and a note of its version."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from companion.base import folders
from companion.base.atomic import replacing, sync_folder
from companion.base.errors import BadInput, quoted
from companion.base.lock import locked
from companion.base.own_files import LAST_GOOD
from companion.base.text import MAX_BYTES, decode
from companion.base.toml import parse_toml, read_toml
from companion.store.journal.journal import BACKUP_FILE, FILE, Journal
from companion.store.settings import load_settings, save_settings

VERSION = 1
MARK = "companion-backup.toml"
BEFORE = "before-restore"
"""Where a restore keeps what it replaces, in the data folder."""
_JOURNAL = f"data/{FILE}"
# What can be made or fetched again, the key that lets browsers in, and the journal's files, which go in as one.
_LEFT_OUT = ("speech", "voices", "cache", LAST_GOOD, BEFORE, "browser.key", "journal.*")
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, NotImplementedError)


class Contents(NamedTuple):
    games: int
    files: int
    warnings: list[str]

    def __str__(self) -> str:
        return f"{self.games} game{'s' * (self.games != 1)} and {self.files} other file{'s' * (self.files != 1)}"


def write_archive(file: IO[bytes]) -> Contents:
    """A game may be going on meanwhile."""
    files = dict(_owners_files())
    with (
        tempfile.TemporaryDirectory() as scratch,
        Journal(folders.data_dir(), read_only=True) as journal,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        archive.writestr(MARK, f"# `companion restore FILE` puts this zip file back.\nversion = {VERSION}\n")
        journal.copy_to(Path(scratch, FILE))
        for name, path in {_JOURNAL: Path(scratch, FILE), **files}.items():
            archive.write(path, name.encode(errors="replace").decode())
        return Contents(journal.last_id() or 0, len(files), journal.rescues)


def save_archive(path: Path) -> Contents:
    """Whole or not at all. It replaces an older backup, and nothing else."""
    if os.path.lexists(path) and not _is_backup(path):
        raise BadInput(f"{path}: there is something else of that name already. Give a new name, such as family.zip")
    try:
        with replacing(path) as draft, draft.open("wb") as file:
            return write_archive(file)
    except OSError as error:
        raise BadInput(f"{path}: cannot be saved: {error.filename}: {error.strerror}") from error


class Unpacked(NamedTuple):
    """A backup that has passed every check, and has changed nothing yet."""

    contents: Contents
    moves: dict[Path, Path]
    """Where each of its files waits, and where it belongs."""

    def put_in_place(self) -> Path | None:
        """Its games replace those here, and its files those of the same name. Returns where those are kept."""
        kept, rig = _keep_what_is_here(), _saved_rig()
        for stale in (f"{FILE}-wal", f"{FILE}-shm", BACKUP_FILE, "bookmark.toml"):
            (folders.data_dir() / stale).unlink(missing_ok=True)
        for staged, target in self.moves.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(staged, target)
            sync_folder(target.parent)
        with suppress(BadInput):
            # A laptop's settings name no rig, and must not take this box's away.
            settings = load_settings()
            save_settings(settings, replace(settings, rig=settings.rig or rig))
        return kept


@contextmanager
def unpacked(file: IO[bytes], origin: str) -> Iterator[Unpacked]:
    """For whoever has the data folder's lock."""
    roots = _roots()
    stages = {part: root / f".restoring-{part}" for part, root in roots.items()}
    try:
        _remove(stages)
        names = _unpack(file, origin, stages)
        moves = {stages[part] / rest: roots[part] / rest for part, rest in names}
        # A backup holds the files as they were, damaged or not.
        spoilt = [staged for staged, here in moves.items() if _is_toml(here) and not _is_toml(staged)]
        warnings = [f"{moves.pop(staged)}: its copy in the backup is damaged, so it stays" for staged in spoilt]
        contents = Contents(_count_games(stages["data"], origin), len(moves) - 1, warnings)
        for target in moves.values():
            _check_way_to(target)
        yield Unpacked(contents, moves)
    finally:
        _remove(stages)


def restore_archive(file: IO[bytes], origin: str) -> tuple[Contents, Path | None]:
    """Nothing changes until all of it is unpacked and checked. Also returns where what was here before is kept."""
    with locked(_roots()["data"]), unpacked(file, origin) as backup:
        return backup.contents, backup.put_in_place()


def _roots() -> dict[str, Path]:
    # `resolve` raises an error of its own for a link that leads round in a circle.
    return {"config": Path(os.path.realpath(folders.config_dir())), "data": Path(os.path.realpath(folders.data_dir()))}


def _is_kept(part: str, path: PurePosixPath, *, is_one_folder: bool = False) -> bool:
    if any(name.startswith(".") or name == "__pycache__" for name in path.parts):
        return False
    return not ((part == "data" or is_one_folder) and any(fnmatchcase(path.parts[0], each) for each in _LEFT_OUT))


def _owners_files() -> Iterator[tuple[str, Path]]:
    """Each one's name in the archive, and its path. On a Mac the two folders are one."""
    roots = _roots()
    is_one_folder, seen = roots["config"] == roots["data"], set(roots.values())

    def walk(part: str, folder: PurePosixPath) -> Iterator[tuple[str, Path]]:
        for path in sorted((roots[part] / folder).iterdir()):
            name = folder / path.name
            if not _is_kept(part, name, is_one_folder=is_one_folder):
                continue
            if path.is_file():
                yield f"{'data' if is_one_folder and str(name) == 'bookmark.toml' else part}/{name}", path
            elif path.is_dir() and path.resolve() not in seen:
                seen.add(path.resolve())
                yield from walk(part, name)

    for part in ["config"] if is_one_folder else roots:
        if os.path.lexists(roots[part]):
            yield from walk(part, PurePosixPath())


def _is_backup(path: Path) -> bool:
    with suppress(OSError, *_BROKEN):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return MARK in archive.namelist()
    return False


def _unpack(file: IO[bytes], origin: str, stages: dict[str, Path]) -> list[tuple[str, PurePosixPath]]:
    """Returns each file's part, and its path in that."""
    try:
        with zipfile.ZipFile(file) as archive:
            members = _members(archive, origin)
            needed, free = (
                sum(info.file_size for info in members.values()),
                shutil.disk_usage(stages["data"].parent).free,
            )
            if needed > free:
                raise BadInput(f"{origin}: it needs {needed // 10**6:,} MB, and only {free // 10**6:,} MB are free")
            for (part, rest), info in members.items():
                (stages[part] / rest).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(info) as packed, (stages[part] / rest).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                    unpacked.flush()
                    os.fsync(unpacked.fileno())
            return list(members)
    except _BROKEN as error:
        raise _not_a_backup(origin, f"it is cut short, damaged or no zip file ({quoted(error, 100)})") from error
    except OSError as error:
        raise BadInput(f"{origin}: cannot be unpacked, so nothing was changed: {error.strerror or error}") from error


def _members(archive: zipfile.ZipFile, origin: str) -> dict[tuple[str, PurePosixPath], zipfile.ZipInfo]:
    """One that was unzipped and zipped again has all of it inside a folder, and a Mac's litter beside that."""
    marks = sorted((name for name in archive.namelist() if PurePosixPath(name).name == MARK), key=len)
    if not marks:
        raise _not_a_backup(origin, f"it has no {MARK}")
    with archive.open(marks[0]) as mark:
        parse_toml(decode(mark.read(MAX_BYTES), origin), origin).check_version(VERSION)
    members, prefix = {}, marks[0].removesuffix(MARK)
    for info in archive.infolist():
        path = PurePosixPath(info.filename.removeprefix(prefix))
        # A name that is wrong in the index alone would otherwise pass for a file that is not ours.
        archive.open(info).close()
        if path.is_absolute() or ".." in path.parts:
            raise _not_a_backup(origin, f"its file {quoted(info.filename)} would land outside the companion's folders")
        if len(path.parts) > 1 and path.parts[0] in ("config", "data") and not info.is_dir():
            part, rest = path.parts[0], PurePosixPath(*path.parts[1:])
            if str(path) == _JOURNAL or _is_kept(part, rest):
                members[part, rest] = info
    if ("data", PurePosixPath(FILE)) not in members:
        raise _not_a_backup(origin, f"it has no {_JOURNAL}")
    return members


def _count_games(stage: Path, origin: str) -> int:
    try:
        with Journal(stage, read_only=True) as journal:
            games = journal.last_id() or 0
            for number in range(1, games + 1):
                journal.load(number)
            is_damaged = bool(journal.rescues)
    except BadInput as error:
        raise _not_a_backup(origin, f"its saved games cannot be read: {str(error).partition(': ')[2]}") from error
    if is_damaged:
        raise _not_a_backup(origin, "its saved games are damaged")
    return games


def _is_toml(path: Path) -> bool:
    with suppress(BadInput, OSError):
        return path.suffix == ".toml" and path.is_file() and bool(list(read_toml(path)))
    return False


def _not_a_backup(origin: str, cause: str) -> BadInput:
    return BadInput(f"{origin}: {cause}. Nothing was changed. Give a file that `companion backup` or the page saved")


def _check_way_to(target: Path) -> None:
    folder = next(place for place in target.parents if os.path.lexists(place))
    if target.is_dir() or not folder.is_dir():
        raise BadInput(f"{target if folder.is_dir() else folder} is in the way. Move it aside. Nothing was changed")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise BadInput(f"{folder}: it may not be written. Nothing was changed")


def _keep_what_is_here() -> Path | None:
    data = folders.data_dir()
    if not any(_owners_files()) and not any(data.glob("journal.*")):
        return None
    (data / BEFORE).mkdir(exist_ok=True)
    path = next(name for number in count(1) if not (name := data / BEFORE / f"{number}.zip").exists())
    save_archive(path)
    return path


def _saved_rig() -> str | None:
    with suppress(BadInput):
        return load_settings().rig
    return None


def _remove(stages: dict[str, Path]) -> None:
    for stage in stages.values():
        shutil.rmtree(stage, ignore_errors=True)
