"""Room that is taken in good time, for the rows that a full disk refuses.

They are written over its zeros. Giving the room back would not do: whatever filled the disk would take it, and ext4
keeps the last twentieth of a disk for root.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.store.journal.rows import Row, pack, table_of
from companion.store.journal.text_copy import TextCopy, line_of

BYTES = 2_000_000


class Reserve:
    def __init__(self, path: Path) -> None:
        self.held = 0
        """How many of the rows that wait for the database are safe here."""
        self._path = path
        self._end = 0

    def read(self) -> list[Row]:
        with suppress(OSError), TextCopy(self._path).opened() as file:
            if file.read(1) == b"\n":
                self._end = 1 + len(file.read().rstrip(b"\0"))
        return list(TextCopy(self._path).rows()) if self._end else []

    def keep(self, waiting: Sequence[Row]) -> bool:
        """Returns whether all of them are on the disk now. With none, whether one could be."""
        lines = b"".join(line_of(table_of(row), pack(row)) for row in waiting[self.held :])
        with suppress(OSError), self._path.open("r+b") as file:
            if self._end + len(lines) < file.seek(0, os.SEEK_END):
                file.seek(self._end)
                file.write(lines + b"\0")
                file.flush()
                os.fsync(file.fileno())
                self.held, self._end = len(waiting), self._end + len(lines)
                return True
        return False

    def renew(self) -> None:
        """The database has its rows. Take as much of the room as there is."""
        with suppress(OSError), os.fdopen(os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666), "r+b") as file:
            file.write(bytes(self._end))
            self._end = 0
            file.write(bytes(max(0, BYTES - file.seek(0, os.SEEK_END))))
        self.held = 0
