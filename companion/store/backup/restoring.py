"""Putting a backup back. Its games replace those here, and its files those of the same name."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from companion.base import folders
from companion.base.errors import BadInput, printable, quoted
from companion.base.own_files import damage_in, good_copy
from companion.base.toml import edit_toml, read_toml
from companion.store.backup import staging
from companion.store.backup.layout import BROKEN, JOURNAL, Archive, Contents, not_a_backup
from companion.store.backup.saving import Backup, File
from companion.store.backup.staging import BEFORE, stage_of, target_of
from companion.store.journal.journal import BACKUP_FILE, FILE, Journal
from companion.store.journal.snapshot import Tally, games_in
from companion.store.settings import MAX_VOLUME, Settings, last_good_settings, load_settings

_SETTINGS = "config/settings.toml"
_THE_MACHINES = ("rig", "voice", "piper_model", "idle_minutes")
"""Settings that a backup from a laptop does not name, and must not take away from a box."""
_LAST_RESTORED = f"data/{BEFORE}/.restored"


class Restore:
    """A backup that is unpacked and has passed every check. Nothing changes before `put_in_place`."""

    def __init__(self, file: IO[bytes], origin: str, *, with_code: bool) -> None:
        self.code: list[str] = []
        """What is left out, since whoever made the file could run anything with it."""
        self._warnings: list[str] = []
        self._names = self._unpack(file, origin)
        self._tally = self._check_games(origin)
        for name in list(self._names):
            staged, here = stage_of(name), target_of(name)
            if staged.suffix.lower().startswith(".py") and not with_code:
                if not (here.is_file() and filecmp.cmp(staged, here, shallow=False)):
                    self.code.append(name)
            elif damage_in(staged) and (good_copy(here) or (here.is_file() and not damage_in(here))):
                self._warnings.append(f"{here}: its copy in the backup is damaged, so it stays")
            else:
                _check_way_to(here)
                continue
            staged.unlink()
            self._names.remove(name)

    @property
    def contents(self) -> Contents:
        return Contents(games_in(self._tally), len(self._names) - 1, self._warnings)

    def keep_what_is_here(self) -> Path | None:
        """Once nobody is playing. Returns where it will be, if there is anything."""
        if _SETTINGS in self._names:
            _keep_the_machines_settings(stage_of(_SETTINGS))
        here, name = Backup(), None
        # There may be more in a damaged journal than we could get out of it.
        for damaged in (FILE, f"{FILE}-wal", BACKUP_FILE) if here.are_games_mended else ():
            if (path := target_of(f"data/{damaged}")).is_file():
                with suppress(OSError):
                    here.files[f"data/{damaged}.damaged"] = File.read(path)
        _check_way_to(target_of(_LAST_RESTORED))
        stage_of(_LAST_RESTORED).parent.mkdir()
        if here.files or here.games.tally:
            number = max((int(path.stem) for path in staging.copies_kept()), default=0) + 1
            # Trying one backup after another must not push out the copy of what was here at first.
            with suppress(OSError):
                if target_of(_LAST_RESTORED).read_bytes() == _fingerprint(here.games.tally, here.files):
                    name = f"data/{BEFORE}/unplayed.zip"
            name = name or f"data/{BEFORE}/{number}.zip"
            with stage_of(name).open("wb") as file:
                file.writelines(here.blocks())
            self._warnings += [f"{why}, so no copy of it is kept" for why in here.unreadable.values()]
        restored = {each: File.read(stage_of(each)) for each in self._names if each != JOURNAL}
        stage_of(_LAST_RESTORED).write_bytes(_fingerprint(self._tally, here.files | restored))
        return target_of(name) if name else None

    def put_in_place(self) -> None:
        staging.commit()
        staging.settle()

    def _unpack(self, file: IO[bytes], origin: str) -> list[str]:
        try:
            archive = Archive(file, origin)
            if JOURNAL not in archive.members:
                raise not_a_backup(origin, f"it has no {JOURNAL}")
            needed = sum(info.file_size for info in archive.members.values())
            if needed > (free := shutil.disk_usage(folders.data_dir()).free):
                raise BadInput(f"{origin}: it needs {needed // 10**6:,} MB, and only {free // 10**6:,} MB are free")
            for name, info in archive.members.items():
                stage_of(name).parent.mkdir(parents=True, exist_ok=True)
                with archive.zip.open(info) as packed, stage_of(name).open("wb") as staged:
                    shutil.copyfileobj(packed, staged)
        except BROKEN as error:
            raise not_a_backup(origin, f"it is cut short, damaged or no zip file ({quoted(error, 100)})") from error
        self._warnings += [f"{origin}: it should hold {printable(name)}, and does not" for name in archive.missing]
        return list(archive.members)

    def _check_games(self, origin: str) -> Tally:
        """What can be read of damaged games is taken only where it is more than is here, as on a new card."""
        try:
            with Journal(stage_of("data"), read_only=True) as journal:
                image, tally = journal.snapshot()
        except BadInput as error:
            raise not_a_backup(origin, f"its saved games cannot be read: {str(error).partition(': ')[2]}") from error
        if journal.rescues:
            with Journal(folders.data_dir(), read_only=True) as here:
                if tally.total() <= here.snapshot().tally.total():
                    raise not_a_backup(origin, "its saved games are damaged")
            self._warnings.append(f"{origin}: its saved games are damaged, so some moves or games may be missing")
        for path in stage_of("data").glob("journal.*"):
            path.unlink()
        stage_of(JOURNAL).write_bytes(image)
        return tally


@contextmanager
def unpacked(file: IO[bytes], origin: str, *, with_code: bool = False) -> Iterator[Restore]:
    """For whoever has the data folder's lock."""
    staging.settle()
    try:
        yield Restore(file, origin, with_code=with_code)
    except OSError as error:
        raise BadInput(f"{origin}: cannot be unpacked, so nothing was changed: {error.strerror or error}") from error
    finally:
        staging.settle()


def _keep_the_machines_settings(staged: Path) -> None:
    """A restore never raises the volume's ceiling."""
    ours, usual = last_good_settings(), Settings()
    with suppress(BadInput):
        ours = load_settings()
    if ours == usual:
        return
    theirs, loudest = read_toml(staged), MAX_VOLUME
    with suppress(BadInput):
        loudest = theirs.integer("loudest", 1, MAX_VOLUME)
    kept = {key: vars(ours)[key] for key in _THE_MACHINES if key not in theirs and vars(ours)[key] != vars(usual)[key]}
    edit_toml(staged, kept | ({"loudest": ours.loudest} if loudest > ours.loudest else {}))


def _fingerprint(tally: Tally, files: Mapping[str, File]) -> bytes:
    owners = sorted((name, file.checksum) for name, file in files.items() if name.startswith("config/"))
    return hashlib.sha256(repr((sorted(tally.items()), owners)).encode()).digest()


def _check_way_to(target: Path) -> None:
    folder = next(place for place in target.parents if os.path.lexists(place))
    if target.is_dir() or not folder.is_dir():
        raise BadInput(f"{target if folder.is_dir() else folder} is in the way. Move it aside. Nothing was changed")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise BadInput(f"{folder}: it may not be written. Nothing was changed")
