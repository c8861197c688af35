"""Rebuilding a damaged journal from what is left of it and of its backup."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain, count
from pathlib import Path

from companion.base.atomic import replacing, sync_folder
from companion.store.journal.amendments import AMENDMENTS
from companion.store.journal.database import TROUBLE, connect_to_draft, connect_to_read
from companion.store.journal.rows import SCHEMA, Damage, Row, every_row, insert, pack, table_of, unpack
from companion.store.journal.text_copy import TextCopy


def replace_damaged(path: Path, backup: TextCopy, damaged: sqlite3.Connection) -> tuple[Path, str]:
    """Put a rebuilt journal in place, and close the damaged one. Returns where that is kept, and the report.

    If the disk has no room for this, nothing changes.
    """
    names = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    copies = {path: kept, Path(f"{path}-wal"): Path(f"{kept}-wal"), backup.path: kept.with_suffix(backup.path.suffix)}
    with replacing(path) as rebuilt, ExitStack() as on_failure:
        for file, copy in copies.items():
            on_failure.callback(copy.unlink, missing_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(file, copy)
        with closing(connect_to_draft(rebuilt)) as database:
            database.executescript(SCHEMA)
            report = rebuild(path, backup, database)
            # The old backup may hold inputs that came after a lost one, and their numbers are now free again.
            backup.replace(every_row(database))
        on_failure.pop_all()
        # From here a power cut leaves a whole backup, beside a database that is either whole or found wanting again.
        damaged.close()
        for ending in ("-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
        sync_folder(path.parent)
    return kept, report


def rebuild(damaged: Path, backup: TextCopy, into: sqlite3.Connection) -> str:
    """Fill an empty journal, and say what came back and what did not."""
    with closing(sqlite3.connect("")) as found:
        found.executescript(SCHEMA)
        strangers: set[int] = set()
        for row in chain(_salvage(damaged), backup.rows()):
            # The backup of some other journal numbers its games the same way.
            if row[0] not in strangers and not insert(found, table_of(row), pack(row)):
                strangers.add(row[0])
        into.execute("BEGIN")
        games = inputs = 0
        for opening in found.execute("SELECT * FROM games"):
            insert(into, "games", opening)
            games += opening[0] != AMENDMENTS
            entries = found.execute("SELECT * FROM entries WHERE game_id = ? ORDER BY number", opening[:1])
            for number, entry in enumerate(entries, 1):
                # An input builds on those before it, so none after a gap can be trusted.
                if entry[1] != number:
                    break
                insert(into, "entries", entry)
                inputs += 1
        into.execute("COMMIT")
        known_inputs, last_played, last_opened = found.execute(
            "SELECT count(*), max(game_id), (SELECT max(id) FROM games) FROM entries"
        ).fetchone()
    losses = {
        "games": max(last_played or 0, last_opened or 0) - games,
        "inputs that came after a lost one": known_inputs - inputs,
        "games of another journal, which were in the backup": len(strangers),
    }
    report = f"Games restored: {games}, with {inputs} inputs."
    if any(losses.values()):
        return f"{report} Not restored: {'; '.join(f'{what}: {lost}' for what, lost in losses.items() if lost)}."
    if backup.last_row() is None:
        return f"{report} There was no backup, so whatever was in the damaged part is lost."
    return f"{report} Nothing that the backup knows of is missing."


def _salvage(path: Path) -> Iterator[Row]:
    with suppress(*TROUBLE, OSError), closing(connect_to_read(path)) as database:
        # These let SQLite read a file that is shorter than its header says, or that holds broken text.
        database.text_factory = lambda data: data.decode(errors="replace")
        with suppress(*TROUBLE):
            database.execute("PRAGMA writable_schema = ON")
        game_ids: set[int] = set()
        for row in _scans(database, "games", "id"):
            game_ids.add(row[0])
            yield row
        yield from _scans(database, "entries", "game_id")
        # Each game's key leads past the broken pages to whatever lies between them.
        for game_id in game_ids:
            yield from _scans(database, "entries", "number", f"WHERE game_id = {game_id}")


def _scans(database: sqlite3.Connection, table: str, key: str, where: str = "") -> Iterator[Row]:
    """A broken page ends a scan, so if need be come at it from the other side."""
    for order in ("ASC", "DESC"):
        with suppress(*TROUBLE):
            for columns in database.execute(f"SELECT * FROM {table} {where} ORDER BY {key} {order}"):
                with suppress(Damage):
                    yield unpack(table, columns)
            return
