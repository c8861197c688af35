"""The SQLite file: opening it, telling damage from a disk that refuses, and reading one game."""

import os
import sqlite3
from pathlib import Path
from typing import cast

from companion.base.errors import NO_ROOM, BadInput
from companion.store.journal.rows import APPLICATION_ID, SCHEMA, VERSION, Damage, Entry, Opening, unpack

TROUBLE = (sqlite3.DatabaseError, Damage, UnicodeError, MemoryError)
"""All that reading a garbled file may raise. SQLite takes a wild length for a lack of memory."""
_PLAUSIBLE_VERSIONS = 1_000_000
_CACHE_KILOBYTES = 128
_REFUSALS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
)


def connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=1)


def in_memory() -> sqlite3.Connection:
    database = connect(":memory:")
    database.executescript(SCHEMA)
    return database


def connect_to_write(path: Path) -> sqlite3.Connection:
    return connect(f"{path.resolve().as_uri()}?mode=rwc")


def connect_to_draft(path: Path) -> sqlite3.Connection:
    """A draft is thrown away if anything fails, so it needs no log beside it."""
    database = connect_to_write(path)
    database.execute("PRAGMA journal_mode = MEMORY")
    return database


def connect_to_read(path: Path) -> sqlite3.Connection:
    """It works on a full or read-only disk too."""
    # Opening a pipe would never end.
    if not path.is_file():
        raise Damage("it is not a file")
    uri = f"{path.resolve().as_uri()}?mode=ro"
    database = connect(uri)
    try:
        database.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        if _code(error) not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            return database
        # A reader shares an index of the log through a file. With no such file there is no writer to share it with.
        database.close()
        log = Path(f"{path}-wal")
        database = connect(f"{uri}&vfs=unix-none" if log.exists() and log.stat().st_size else f"{uri}&immutable=1")
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def has_tables(database: sqlite3.Connection, path: Path) -> bool:
    """False for a new file. Raises `Damage`, and `BadInput` for the file of a newer companion."""
    version, application = database.execute("SELECT * FROM pragma_user_version, pragma_application_id").fetchone()
    if application == APPLICATION_ID and VERSION < version <= _PLAUSIBLE_VERSIONS:
        raise BadInput(
            f"{path}: it is from a newer companion (format {version}; this one reads {VERSION}), and is left as it is. "
            "Upgrade. If no newer one has run here, move the file away, and the games will come back from the backup"
        )
    definitions = [sql for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")]
    if not definitions:
        return False
    if (version, application) != (VERSION, APPLICATION_ID):
        raise Damage("its header is wrong")
    if sum(f"{sql};" in SCHEMA for sql in definitions) != SCHEMA.count("CREATE "):
        raise Damage("its tables are wrong")
    return True


def make_durable(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    # Only the latest pages are read again, and SQLite's own limit would take 2 MB more over the first months.
    database.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")


def may_write(path: Path) -> bool:
    return all(os.access(file, os.W_OK) for file in (path.parent, *path.parent.glob(f"{path.name}*")))


def is_damage(error: BaseException, path: Path) -> bool:
    # One wrong byte of the header also makes SQLite call a file read-only.
    return may_write(path) if _code(error) == sqlite3.SQLITE_READONLY else _code(error) not in _REFUSALS


def has_no_room(error: BaseException) -> bool:
    """SQLite reports some of the writes that a full disk refuses as plain I/O errors."""
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "errno", None) in NO_ROOM


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def read_game(database: sqlite3.Connection, game_id: int | None) -> tuple[Opening, list[Entry]] | None:
    """Raises `Damage`."""
    games = database.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchall()
    rows = database.execute("SELECT * FROM entries WHERE game_id = ? ORDER BY number", (game_id,)).fetchall()
    entries = [cast(Entry, unpack("entries", row)) for row in rows]
    if not games and not entries:
        return None
    if not games or [entry[:2] for entry in entries] != [(game_id, number + 1) for number in range(len(entries))]:
        raise Damage(f"game {game_id} has a gap")
    return cast(Opening, unpack("games", games[0])), entries
