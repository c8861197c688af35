"""What the journal stores, and how. docs/programmer/journal.md describes the format."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from companion.engine.moves import Source

VERSION = 1
APPLICATION_ID = 0x43424443

_APPEND_ONLY = "".join(
    f"CREATE TRIGGER no_{change}_{table} BEFORE {change} ON {table} "
    "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;"
    for table in ("games", "entries")
    for change in ("update", "delete")
)
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL, rules_version INTEGER NOT NULL, header TEXT NOT NULL,
    board TEXT NOT NULL, seed INTEGER NOT NULL, started TEXT NOT NULL, crc INTEGER NOT NULL
);
CREATE TABLE entries (
    game_id INTEGER NOT NULL, number INTEGER NOT NULL, kind TEXT NOT NULL, cause TEXT NOT NULL,
    taken_back INTEGER NOT NULL, moves TEXT NOT NULL, outcome TEXT, crc INTEGER NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE INDEX games_by_name ON games (game);
CREATE INDEX endings ON entries (game_id) WHERE outcome IS NOT NULL;
{_APPEND_ONLY}
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Damage(Exception):
    """The journal does not hold what was written to it."""


class Kind(StrEnum):
    PLAY = "play"
    UNDO = "undo"
    REOPEN = "reopen"
    REDO = "redo"


class Opening(NamedTuple):
    """A game as it began."""

    id: int
    game: str
    rules_version: int
    header: str
    board: str
    seed: int
    started: str
    """For people to read. A Pi has no clock battery, so nothing is ordered by it."""


class Entry(NamedTuple):
    """One input, with the moves that it took back and then made."""

    game_id: int
    number: int
    kind: Kind
    cause: str
    taken_back: int
    moves: tuple[tuple[str, Source], ...]
    outcome: str | None


Row = Opening | Entry


class Summary(NamedTuple):
    """A game at a glance."""

    id: int
    game: str
    header: str
    board: str
    inputs: int
    outcome: str | None
    """None for an ending that was only copied from a record."""


def table_of(row: Row) -> str:
    return "games" if isinstance(row, Opening) else "entries"


def pack(row: Row) -> list[Any]:
    """The row's columns, the last of them a checksum of the others."""
    values: list[Any] = list(row)
    if isinstance(row, Entry):
        values[2], values[5] = row.kind.value, json.dumps(row.moves, ensure_ascii=False)
    return [*values, _checksum(values)]


def unpack(table: str, columns: Sequence[Any]) -> Row:
    """SQLite checks its pages' structure but not their contents, so this does. Raises `Damage`."""
    try:
        *values, checksum = columns
        if checksum != _checksum(values):
            raise Damage(f"a row of {table} fails its checksum")
        if table == "games":
            return Opening(*values)
        values[2], values[5] = (
            Kind(values[2]),
            tuple((text, Source(by)) for text, by in json.loads(values[5])),
        )
        return Entry(*values)
    except (TypeError, ValueError) as error:
        raise Damage(f"a row of {table} cannot be read") from error


def insert(database: sqlite3.Connection, table: str, columns: Sequence[Any]) -> bool:
    """Nothing is ever overwritten. Returns False if another row has this one's place."""
    if database.execute(f"INSERT OR IGNORE INTO {table} VALUES (?, ?, ?, ?, ?, ?, ?, ?)", columns).rowcount:
        return True
    key, values = ("id = ?", columns[:1]) if table == "games" else ("game_id = ? AND number = ?", columns[:2])
    return database.execute(f"SELECT crc FROM {table} WHERE {key}", values).fetchall() == [(columns[-1],)]


def every_row(database: sqlite3.Connection) -> Iterator[tuple[str, Sequence[Any]]]:
    """Game by game, each with its table. Raises `Damage`."""
    for opening in database.execute("SELECT * FROM games ORDER BY id"):
        entries = database.execute("SELECT * FROM entries WHERE game_id = ? ORDER BY number", opening[:1]).fetchall()
        for table, columns in (("games", opening), *(("entries", entry) for entry in entries)):
            unpack(table, columns)
            yield table, columns


def _checksum(values: Sequence[Any]) -> int:
    return zlib.crc32(json.dumps(values).encode())
