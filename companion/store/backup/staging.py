"""Making a restore all or nothing.

Its files wait in a hidden folder of the config folder, and one of the data folder. Until the restore is committed,
those are only litter. After that, each command that finds them finishes moving them before it does anything else.
"""

import os
from contextlib import suppress
from pathlib import Path

from companion.base import folders
from companion.base.atomic import sync, sync_folder
from companion.base.errors import BadInput
from companion.base.lock import InUse, locked
from companion.base.own_files import LAST_GOOD

BEFORE = "before-restore"
"""Where a restore keeps what it replaces, in the data folder."""
COPIES_KEPT = 3
_COMMITTED = ".committed"


def roots() -> dict[str, Path]:
    # `resolve` raises an error of its own for a link that leads round in a circle.
    return {"data": Path(os.path.realpath(folders.data_dir())), "config": Path(os.path.realpath(folders.config_dir()))}


def target_of(name: str) -> Path:
    """Where a file such as `config/box.toml` belongs."""
    part, _, rest = name.partition("/")
    return roots()[part] / rest


def stage_of(name: str) -> Path:
    """Where it waits."""
    part, _, rest = name.partition("/")
    return roots()[part] / f".restoring-{part}" / rest


def copies_kept() -> list[Path]:
    """The oldest first."""
    copies = [path for path in target_of(f"data/{BEFORE}").glob("*.zip") if path.stem.isdecimal()]
    return sorted(copies, key=lambda path: int(path.stem))


def commit() -> None:
    for stage in filter(Path.exists, map(stage_of, roots())):
        for path in (*stage.rglob("*"), stage, stage.parent):
            (sync_folder if path.is_dir() else sync)(path)
    stage_of(f"data/{_COMMITTED}").touch()
    sync_folder(stage_of("data"))


def settle() -> None:
    """Finish a restore that was committed, and clear away one that was not. For whoever has the data folder's lock."""
    import shutil

    if (committed := stage_of(f"data/{_COMMITTED}")).exists():
        try:
            _forget_the_old_games()
            for part in roots():
                # The journal goes first: while it waits, the bookmark that is here is the old one.
                for staged in sorted(stage_of(part).rglob("*"), key=lambda path: not path.match("journal.*")):
                    if staged.is_file() and staged != committed:
                        _move(staged, part)
            for copy in copies_kept()[:-COPIES_KEPT]:
                copy.unlink()
            committed.unlink()
            sync_folder(committed.parent)
        except OSError as error:
            cause = f"{error.filename2 or error.filename}: {error.strerror}"
            raise BadInput(
                f"a restore is not finished: {cause}. Mend that, and the next command finishes it"
            ) from error
    for part in roots():
        shutil.rmtree(stage_of(part), ignore_errors=True)


def settle_if_cut_off() -> None:
    if any(os.path.lexists(stage_of(part)) for part in roots()):
        # If the folder is in use, the restore is still going on.
        with suppress(InUse, OSError), locked(folders.data_dir()):
            settle()


def _forget_the_old_games() -> None:
    """The old journal's other files would be taken for the new one's."""
    if new := {path.name for path in stage_of("data").glob("journal.*")}:
        for path in (*target_of("data").glob("journal.*"), target_of("data/bookmark.toml")):
            if path.is_file() and path.name not in new and "damaged" not in path.name:
                path.unlink()
        sync_folder(target_of("data"))


def _move(staged: Path, part: str) -> None:
    import shutil

    name = staged.relative_to(stage_of(part))
    if part == "config" and (copy := target_of(f"data/{LAST_GOOD}/{name}")).is_file():
        # The service would take an older, shorter file for a damaged one.
        copy.unlink()
        sync_folder(copy.parent)
    target = target_of(f"{part}/{name}")
    target.parent.mkdir(parents=True, exist_ok=True)
    # A linked folder may be on another disk. Then it is copied, and the staged file stays until the copy is safe.
    shutil.move(staged, target, lambda source, copy: sync(Path(shutil.copyfile(source, copy))))
    sync_folder(target.parent)
