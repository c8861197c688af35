"""Replacing a file whole or not at all, even if the power goes. The installer uses it, so it needs no library."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = ".companion-draft"


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[Path]:
    """Gives an empty draft to fill, which takes the file's place unless the block raises. Raises `OSError`.

    With no `mode` the file keeps its mode and owner, so that neither `sudo` nor a umask takes it away from anybody.
    """
    with drafting(path.parent, 0o666 if mode is None else mode) as draft:
        yield draft
        sync(draft)
        if mode is None:
            # Windows has no owners.
            with suppress(OSError, AttributeError):
                old = path.stat()
                draft.chmod(old.st_mode)
                os.chown(draft, old.st_uid, old.st_gid)
        draft.replace(path)
    sync_folder(path.parent)


@contextmanager
def drafting(folder: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty, hidden file that is gone afterwards. Any that a killed process left in the folder goes first."""
    for stale in folder.glob(f"{_DRAFT}-*"):
        with suppress(OSError, ValueError, OverflowError):
            if not _is_running(int(stale.name.split("-")[2])):
                stale.unlink()
    draft = folder / f"{_DRAFT}-{os.getpid()}-{os.urandom(4).hex()}"
    try:
        draft.touch(mode, exist_ok=False)
        yield draft
    except OSError as error:
        # Nobody has heard of the draft.
        error.filename = str(folder) if error.filename in (None, str(draft)) else error.filename
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a renaming outlast a power cut, on the file systems that allow it."""
    with suppress(OSError):
        sync(folder)


def _is_running(process: int) -> bool:
    if os.name == "nt":
        # There, signal 0 is Ctrl-C.
        return True
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True
