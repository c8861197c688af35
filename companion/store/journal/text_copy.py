"""A second copy of the journal, one row a line, so that damage costs only the lines that it hits."""

import errno
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from companion.base.atomic import replacing
from companion.store.journal.rows import VERSION, Damage, Row, unpack

_FIRST_BLOCK, _LARGEST_BLOCK = 1024, 1 << 20


class TextCopy:
    def __init__(self, path: Path) -> None:
        self.path = path

    def append(self, rows: Iterable[tuple[str, Sequence[Any]]]) -> bool:
        """Returns whether they were written. It is not synced: the rows are already safe in the database."""
        try:
            with self.path.open("ab") as file:
                file.writelines(line_of(table, columns) for table, columns in rows)
        except OSError:
            return False
        return True

    def replace(self, rows: Iterable[tuple[str, Sequence[Any]]]) -> None:
        """Whole or not at all, and synced. Raises `OSError`."""
        with replacing(self.path) as draft:
            if not TextCopy(draft).append(rows):
                raise OSError(errno.ENOSPC, "there is no room for its backup")

    def rows(self) -> Iterator[Row]:
        with suppress(OSError), self.opened() as file:
            yield from filter(None, map(_row, file))

    def last_rows(self) -> list[Row]:
        """Of each game. The other lines are not parsed."""
        with suppress(OSError), self.opened() as file:
            lines = {tuple(line.split(b", ", 3)[2:3]): line for line in file}
            return list(filter(None, map(_row, lines.values())))
        return []

    def last_row(self, game_id: int | None = None) -> Row | None:
        """Of any game, or of one. It is sought from the end, so the games before it cost nothing."""
        mark = b"" if game_id is None else b's", %d, ' % game_id
        with suppress(OSError), self.opened() as file:
            end, size, torn = file.seek(0, os.SEEK_END), _FIRST_BLOCK, b""
            while end:
                start = file.seek(max(0, end - size))
                block = file.read(end - start) + torn
                torn, _, whole = block.partition(b"\n") if start else (b"", b"", block)
                for line in reversed(whole.split(b"\n") if mark in whole else []):
                    if mark in line and (row := _row(line)) and game_id in (None, row[0]):
                        return row
                end, size = start, min(4 * size, _LARGEST_BLOCK)
        return None

    def opened(self) -> IO[bytes]:
        # Opening a pipe would never end.
        if not self.path.is_file():
            raise FileNotFoundError(self.path)
        return self.path.open("rb")


def line_of(table: str, columns: Sequence[Any]) -> bytes:
    """The newline comes first, so that a line torn by a power cut does not spoil the next."""
    return f"\n{json.dumps([VERSION, table, *columns])}".encode()


def _row(line: bytes) -> Row | None:
    try:
        # A power cut may leave zeros where the newline was.
        version, table, *columns = json.loads(line.strip(b"\0\n").partition(b"\0")[0])
        return unpack(table, columns) if version == VERSION else None
    except (Damage, ValueError, TypeError, RecursionError):
        return None
