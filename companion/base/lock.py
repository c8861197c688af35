"""The lock on the data folder. It is on the folder itself, so it needs no room on the disk and no right to write.

Its holder has it exclusively, or shared while it has moves that are only in memory. Either keeps another writer out,
and `systemd/companion.sh` tells them apart as `holds_unsaved_moves` does.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.base.errors import BadInput

UNSAVED = "the running companion has moves that it cannot save. Make room on the disk, and do not stop it until then"


class InUse(BadInput):
    """Another companion has the folder."""


@contextmanager
def locked(folder: Path) -> Iterator[Callable[[bool], None]]:
    """Gives a function by which to say whether there are unsaved moves. Raises `InUse`."""
    import fcntl  # Windows has none, and only reads the journal, for `companion card`.

    folder.mkdir(parents=True, exist_ok=True)
    with _opened(folder) as descriptor:
        if not _takes(descriptor, fcntl.LOCK_EX):
            usual = "another companion is using it. Stop that one, or set COMPANION_DATA_DIR"
            raise InUse(f"{folder}: {UNSAVED if _takes(descriptor, fcntl.LOCK_SH) else usual}")
        yield lambda is_unsaved: fcntl.flock(descriptor, fcntl.LOCK_SH if is_unsaved else fcntl.LOCK_EX)


def holds_unsaved_moves(folder: Path) -> bool:
    import fcntl

    with suppress(OSError), _opened(folder) as descriptor:
        return _takes(descriptor, fcntl.LOCK_SH) and not _takes(descriptor, fcntl.LOCK_EX)
    return False


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _takes(descriptor: int, kind: int) -> bool:
    import fcntl

    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
