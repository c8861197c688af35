"""The whole journal as the bytes of one file, with every page and row of it checked."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from companion.store.journal.amendments import AMENDMENTS
from companion.store.journal.database import TROUBLE, connect
from companion.store.journal.rows import Damage, Row, every_row, insert, pack, table_of

Tally = Counter[tuple[int, int]]
"""How many rows each game has. It goes by its number and its seed, since another journal has the same numbers."""

_GAPS = "SELECT 1 FROM entries GROUP BY game_id HAVING max(number) != count(*) OR game_id NOT IN (SELECT id FROM games)"
_TABLES = (
    "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'game_id'"
)


class Snapshot(NamedTuple):
    image: bytes
    tally: Tally


def take(database: sqlite3.Connection, expected: Iterable[Row], added: Iterable[Row]) -> Snapshot:
    """Raises any of `TROUBLE`, also if an `expected` row is missing. It is made in memory: the disk may be full."""
    with _opened(bytearray(database.serialize())) as copy:
        if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damage("its pages do not fit together")
        if not all(insert(copy, table_of(row), pack(row)) for row in expected) or copy.total_changes:
            raise Damage("a game's last inputs are missing")
        if copy.execute(_GAPS).fetchall():
            raise Damage("a game has a gap")
        for _ in every_row(copy):
            pass
        for row in added:
            insert(copy, table_of(row), pack(row))
        return Snapshot(copy.serialize(), _tally(copy))


def games_in(tally: Tally) -> int:
    return sum(number != AMENDMENTS for number, _ in tally)


def tally_of(image: bytearray) -> Tally:
    """Empty if it cannot be read."""
    with suppress(*TROUBLE), _opened(image) as database:
        return _tally(database)
    return Counter()


@contextmanager
def _opened(image: bytearray) -> Iterator[sqlite3.Connection]:
    # "No log beside it", as sqlite.org/c3ref/deserialize.html asks.
    image[18:20] = b"\1\1"
    with closing(connect(":memory:")) as database:
        database.deserialize(image)
        image.clear()
        yield database


def _tally(database: sqlite3.Connection) -> Tally:
    tally: Tally = Counter(database.execute("SELECT id, seed FROM games"))
    for (table,) in database.execute(_TABLES).fetchall():
        sql = f'SELECT id, seed, (SELECT count(*) FROM "{table}" WHERE game_id = games.id) FROM games'
        tally.update({(number, seed): rows for number, seed, rows in database.execute(sql)})
    return tally
