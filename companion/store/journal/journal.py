"""Opening the journal, appending to it and reading games back."""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from companion.base.errors import BadInput
from companion.base.folders import drop_caches
from companion.base.lock import locked
from companion.base.own_files import set_aside
from companion.base.phrase import phrase
from companion.base.phrasebook import worded
from companion.store.journal import database
from companion.store.journal.amendments import AMENDMENTS, Amendment, Amendments
from companion.store.journal.reserve import Reserve
from companion.store.journal.rows import (
    SCHEMA,
    Damage,
    Entry,
    Opening,
    Row,
    Summary,
    every_row,
    insert,
    pack,
    table_of,
    unpack,
)
from companion.store.journal.text_copy import TextCopy

if TYPE_CHECKING:
    from companion.store.journal.snapshot import Snapshot

T = TypeVar("T")

FILE = "journal.sqlite3"
BACKUP_FILE = "journal.backup"
RESERVE_FILE = "journal.reserve"


class CannotSave(BadInput):
    """The disk is full, or may not be written."""


class NoRoom(CannotSave):
    """The disk is full."""


class Journal:
    """With no folder it lives in memory. Only one writer may have a folder; readers may be many.

    Without `must_save`, a folder that cannot be written is read, `fault` says why, and each new row tries again.
    """

    def __init__(self, folder: Path | None = None, *, read_only: bool = False, must_save: bool = True) -> None:
        self.rescues: list[str] = []
        """What was found damaged and what was done about it, for the owner to be told."""
        self.fault: str | None = None
        """Why some rows are not on the disk, while that is so."""
        self.shortage: str | None = None
        """The disk is full, and new rows are safe only because of the reserve."""
        self._path = (folder or Path()) / FILE
        self._backup = TextCopy(folder / BACKUP_FILE) if folder else None
        self._backed_up: tuple[int, int] | None = None
        """The game and the number of the backup's last row."""
        self._read_only = read_only
        self._is_writer = self._is_locked = self._is_copy = False
        self._waiting: list[Row] = []
        self._amendments: Amendments | None = None
        self._reserve = Reserve(self._path.with_name(RESERVE_FILE))
        self._say_unsaved: Callable[[bool], None] = lambda _: None
        self._files: list[int | None] = []
        """Which files the writer has open, to notice when one is deleted under it."""
        self._database = database.in_memory()
        self._opened = ExitStack()
        self._opened.callback(lambda: self._database.close())
        if folder is None:
            return
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            try:
                if not read_only:
                    self._become_writer()
            except CannotSave as error:
                if must_save and not isinstance(error, NoRoom):
                    raise
            # Read first: a writer empties it only once the database has its rows.
            reserved = self._reserve.read()
            if not self._is_writer:
                self._guarded(self._open_to_read, again=lambda: None)
            self._take_up(reserved)
            if not read_only:
                self.append(must_save=must_save)
                if not self._waiting:
                    self._reserve.renew()
            on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.retry()
        self._waiting.clear()
        self._files, self.shortage = [], None
        self._opened.close()

    @contextmanager
    def let_go(self) -> Iterator[None]:
        """A writer closes its files for others to take their place, and opens those. The folder stays locked."""
        self._switch_to(database.in_memory())
        self._is_writer, self._backed_up = False, None
        try:
            yield
        finally:
            self.append(must_save=False)
            self._reserve.renew()

    def append(self, *rows: Row, must_save: bool) -> None:
        """All or none. If the disk refuses, raise `CannotSave` when they must be saved, or else keep them for later."""
        self._waiting += rows
        was_unsaved = bool(self.fault)
        try:
            self._store_waiting()
        except CannotSave as error:
            if must_save:
                del self._waiting[len(self._waiting) - len(rows) :]
                raise
            self.fault = str(error)
        if was_unsaved or self.fault:
            self._say_unsaved(bool(self.unsaved))

    def retry(self) -> None:
        """Store whatever the disk has refused so far, if it now will."""
        if self._waiting or self.shortage or self._is_adrift():
            self.append(must_save=False)

    @property
    def unsaved(self) -> list[Row]:
        """The rows that stopping now would lose."""
        if self._backup is None and self.fault:
            return [unpack(*row) for row in every_row(self._database)]
        return self._waiting[self._reserve.held :]

    @property
    def amendments(self) -> Amendments:
        """Every reader below sees the games as these leave them."""
        if self._amendments is None:
            self._amendments = Amendments(cast(list[Entry], self._amending_rows()[1:]))
        return self._amendments

    def amend(self, *amendments: Amendment) -> None:
        """All or none. Raises `CannotSave`."""
        if amendments:
            count = len(self._amending_rows())
            opening = [] if count else [Opening(AMENDMENTS, "", 1, "", "", int.from_bytes(os.urandom(6)), "")]
            entries = (each.entry(number) for number, each in enumerate(amendments, count or 1))
            self.append(*opening, *entries, must_save=True)
            self._amendments = None

    def remove(self, game_id: int, *, is_removed: bool = True) -> None:
        """Or else bring it back. Raises `BadInput`."""
        if not 0 < game_id < self.next_id() or (game_id in self.amendments.removed and is_removed):
            raise self.not_found(game_id)
        self.amend(Amendment(game_id, is_removed))

    def not_found(self, game_id: int | None) -> BadInput:
        if game_id in self.amendments.removed:
            return worded(phrase("refused.game-removed", number=game_id))
        if game_id is not None and (last := self.last_id()):
            return worded(phrase("refused.no-such-game", number=game_id, last=last))
        return worded(phrase("refused.no-saved-game"))

    def go_back_to(self, game_id: int) -> None:
        """Make it the game that was played last. A family plays on even if that cannot be stored."""
        with suppress(BadInput):
            if game_id != self.last_played():
                self.amend(Amendment(game_id, resumed_after=self.next_id() - 1))

    def next_id(self) -> int:
        """A removed game keeps its number."""
        stored = self._guarded(lambda: self._database.execute("SELECT max(id) FROM games").fetchone()[0])
        return int(max((stored or 0, *(row[0] for row in self._waiting))) + 1)

    def last_id(self, game: str | None = None) -> int | None:
        """The game started last, of any kind or of one."""
        return next((opening.id for opening, _ in self.past_games(1, game=game)), None)

    def last_played(self) -> int | None:
        """The game that was started, or gone back to, last."""
        last, back = self.last_id(), self.amendments.resumed
        is_since = back and (back.resumed_after or 0) >= (last or 0) and back.game_id not in self.amendments.removed
        return back.game_id if back and is_since else last

    def past_games(
        self, limit: int = sys.maxsize, before_id: int | None = None, game: str | None = None
    ) -> list[tuple[Opening, str | None]]:
        """The newest first, each with its outcome, or None if it is unfinished."""
        amended, below = self.amendments, max(0, min(before_id or sys.maxsize, sys.maxsize))
        where, values = ("AND game = ?", (below, game, limit)) if game else ("", (below, limit))
        sql = f"SELECT * FROM games WHERE id < ? AND {self._is_listed()} {where} ORDER BY id DESC LIMIT ?"

        def read() -> list[tuple[Opening, str | None]]:
            stored = [cast(Opening, unpack("games", row)) for row in self._database.execute(sql, values).fetchall()]
            unsaved = [row for row in self._waiting if isinstance(row, Opening) and AMENDMENTS < row.id < below]
            openings = [each for each in unsaved[::-1] if game in (None, each.game) and each.id not in amended.removed]
            return [(amended.opening(each), self._outcome(each.id, amended)) for each in (openings + stored)[:limit]]

        return self._guarded(read)

    def summaries(self, limit: int) -> list[Summary]:
        """The newest first. For speed they are only those on the disk, and their checksums are not read."""
        sql = f"""
            SELECT id, game, header, board, coalesce(number, 0), CASE WHEN cause != 'record' THEN outcome END
            FROM games LEFT JOIN entries
            ON game_id = id AND number = (SELECT max(number) FROM entries WHERE game_id = id)
            WHERE typeof(header) = 'text' AND typeof(board) = 'text' AND {self._is_listed()} ORDER BY id DESC LIMIT ?
        """
        rows = self._guarded(lambda: self._database.execute(sql, (limit,)).fetchall())
        return [self.amendments.summary(Summary(*row)) for row in rows]

    def _is_listed(self) -> str:
        return f"id NOT IN ({', '.join(f'{game_id:d}' for game_id in (AMENDMENTS, *self.amendments.removed))})"

    def causes(self, game_id: int) -> dict[str, int]:
        """How many of a game's stored inputs each control gave."""
        sql = "SELECT cause, count(*) FROM entries WHERE game_id = ? GROUP BY cause"
        return self._guarded(lambda: dict(self._database.execute(sql, (game_id,))))

    def load(self, game_id: int, *, even_removed: bool = False) -> tuple[Opening, list[Entry]] | None:
        """It includes the rows that the disk has refused."""
        amended = self.amendments
        if not 0 < game_id <= sys.maxsize or (game_id in amended.removed and not even_removed):
            return None
        rows = self._guarded(partial(self._checked_rows_of, game_id), again=partial(self._rows_of, game_id))
        rows = self._with_waiting(game_id, rows)
        entries = [amended.entry(cast(Entry, row)) for row in rows[1:]]
        return (amended.opening(cast(Opening, rows[0])), entries) if rows else None

    def snapshot(self, unsaved: Sequence[Row] = ()) -> "Snapshot":
        """Every game, checked and if need be mended, as one file. A writer may be playing on, and lend its rows."""
        from companion.store.journal.snapshot import take

        def checked(backed_up: list[Row]) -> "Snapshot":
            return take(self._database, backed_up, [*self._waiting, *unsaved])

        ends = self._backup.last_rows() if self._backup and not self._is_copy else []
        return self._guarded(partial(checked, ends), again=partial(checked, []))

    def _with_waiting(self, game_id: int, rows: list[Row]) -> list[Row]:
        return rows + [row for row in self._waiting if row[0] == game_id and row not in rows]

    def _amending_rows(self) -> list[Row]:
        """They are not sought in the backup, which would mean reading all of it at every start."""
        return self._with_waiting(AMENDMENTS, self._guarded(partial(self._rows_of, AMENDMENTS)))

    def _outcome(self, game_id: int, amended: Amendments) -> str | None:
        sql = "SELECT * FROM entries WHERE game_id = ? ORDER BY number DESC LIMIT 1"
        rows = [unpack("entries", row) for row in self._database.execute(sql, (game_id,)).fetchall()] + self._waiting
        last = next((row for row in reversed(rows) if isinstance(row, Entry) and row.game_id == game_id), None)
        return amended.entry(last).outcome if last else None

    def _rows_of(self, game_id: int | None) -> list[Row]:
        loaded = database.read_game(self._database, game_id)
        return [loaded[0], *loaded[1]] if loaded else []

    def _checked_rows_of(self, game_id: int) -> list[Row]:
        # A rebuilt copy in memory has had all that the backup can give.
        backed_up = self._backup.last_row(game_id) if self._backup and not self._is_copy else None
        return self._check_against(backed_up) or self._rows_of(game_id)

    def _lock(self) -> None:
        try:
            self._say_unsaved = self._opened.enter_context(locked(self._path.parent))
        except OSError as error:
            raise self._cannot_save(error) from error
        self._is_locked = True

    def _become_writer(self) -> None:
        if not self._is_locked:
            self._lock()
        reader, self._database, self._is_writer = self._database, database.connect(":memory:"), True
        try:
            self._guarded(self._open_to_write)
        except BaseException:
            self._switch_to(reader)
            self._is_writer = False
            raise
        # Closing a file drops all of a process's locks on it, the writer's too.
        self._opened.callback(reader.close)
        self._is_copy, self._files, self._amendments = False, self._files_on_disk(), None

    def _files_on_disk(self) -> list[int | None]:
        assert self._backup is not None
        return [_inode(path) for path in (self._path.parent, self._path, f"{self._path}-wal", self._backup.path)]

    def _is_adrift(self) -> bool:
        """SQLite goes on writing to a file that has been deleted, and reports success."""
        files = zip(self._files, self._files_on_disk(), strict=False) if self._is_writer else ()
        return any(known not in (None, now) for known, now in files)

    def _start_afresh(self) -> None:
        """Put all that the open file holds into the backup, from which opening again restores it."""
        assert self._backup is not None
        if _inode(self._path.parent) != self._files[0]:
            self._lock()
            self._files[0] = _inode(self._path.parent)
        copy = database.connect(":memory:")
        self._database.backup(copy)
        self._backup.replace(every_row(copy))
        self._switch_to(copy)
        self._is_writer, self._is_copy = False, True

    def _open_to_write(self) -> None:
        assert self._backup is not None
        for path in (self._path, Path(f"{self._path}-wal"), Path(f"{self._path}-shm"), self._backup.path):
            if os.path.lexists(path) and not path.is_file():
                self.rescues.append(f"{path}: it is not a file. {set_aside(path)}.")
        # SQLite opens a file that it may not write without a word, and fails only at the first row.
        if not database.may_write(self._path):
            raise PermissionError("the file is read-only")
        self._switch_to(database.connect_to_write(self._path))
        has_tables = database.has_tables(self._database, self._path)
        database.make_durable(self._database)
        if not has_tables:
            self._database.executescript(SCHEMA)
        backed_up = self._backup.last_row()
        rows = self._check_against(backed_up)
        if backed_up is None:
            self._backup.append(every_row(self._database))
            return
        self._backed_up = _place(backed_up)
        self._back_up(rows[self._backed_up[1] + 1 :])
        newest = self._database.execute("SELECT max(id) FROM games").fetchone()[0]
        # Adding rows that it has already would make the newest game look like the one that was played last.
        if newest != backed_up[0] and self._backup.last_row(newest) not in (rows := self._rows_of(newest))[-1:]:
            self._back_up(rows)

    def _open_to_read(self) -> None:
        assert self._backup is not None
        # Read first: a writer may add to both while a reader is looking, but always to the database first.
        backed_up = self._backup.last_row()
        if self._path.exists():
            self._switch_to(database.connect_to_read(self._path))
            if not database.has_tables(self._database, self._path):
                self._switch_to(database.in_memory())
        self._check_against(backed_up)

    def _check_against(self, backed_up: Row | None) -> list[Row]:
        """A game may lose its last inputs in silence, as when the log is cut short. Only the backup can tell."""
        rows = self._rows_of(backed_up[0]) if backed_up else []
        if backed_up is not None and backed_up not in rows:
            raise Damage("its last inputs are missing")
        return rows

    def _switch_to(self, other: sqlite3.Connection) -> None:
        self._database.close()
        self._database, self._amendments = other, None

    def _take_up(self, reserved: list[Row]) -> None:
        """Only a row that is the next of its game: the database may have it already, or lack one before it."""
        counts = {game: len(self._guarded(partial(self._rows_of, game))) for game in {row[0] for row in reserved}}
        for row in reserved:
            if _place(row)[1] == counts[row[0]]:
                self._waiting.append(row)
                counts[row[0]] += 1
        self._reserve.held = len(self._waiting)

    def _store_waiting(self, *, may_make_room: bool = True) -> None:
        try:
            self._flush()
        except NoRoom:
            if may_make_room and drop_caches(self._path.parent):
                return self._store_waiting(may_make_room=False)
            if not self._is_locked or self._is_adrift() or not self._reserve.keep(self._waiting):
                raise
            self.fault, self.shortage = None, f"{self._path.parent}: the disk is full, so games go into a small reserve"
        else:
            if self.shortage or self._reserve.held:
                self.shortage = None
                self._reserve.renew()
        return None

    def _flush(self) -> None:
        if self._read_only:
            raise CannotSave(f"{self._path}: it was opened only for reading")
        try:
            if self._is_adrift():
                self._guarded(self._start_afresh)
            if self._backup and not self._is_writer:
                self._become_writer()
        except NoRoom:
            raise
        except BadInput as error:
            raise CannotSave(str(error)) from error
        if not self._waiting:
            self.fault = None
            return
        packed = [(table_of(row), pack(row)) for row in self._waiting]

        def write() -> None:
            with self._database:
                self._database.execute("BEGIN")
                if not all(insert(self._database, table, columns) for table, columns in packed):
                    raise CannotSave(f"{self._path}: it holds other moves for this game than the ones played here")

        self._guarded(write)
        rows, self._waiting = self._waiting, []
        if self._backup:
            self.fault = None
            game_id, number = _place(rows[0])
            if number and self._backed_up != (game_id, number - 1):
                # An older game is being resumed, or the backup has missed some of this one.
                with suppress(*database.TROUBLE):
                    self._back_up(self._rows_of(game_id)[:number])
            self._back_up(rows, packed)
            if None in self._files:
                # The log and the backup may appear only with the first row.
                self._files = self._files_on_disk()

    def _back_up(self, rows: list[Row], packed: list[tuple[str, list[Any]]] | None = None) -> None:
        if rows and self._backup:
            is_written = self._backup.append(packed or ((table_of(row), pack(row)) for row in rows))
            self._backed_up = _place(rows[-1]) if is_written else None

    def _guarded(self, action: Callable[[], T], again: Callable[[], T] | None = None) -> T:
        """Damage shows itself at any time, not only on opening. Mend it and try once more."""
        try:
            try:
                return action()
            except sqlite3.ProgrammingError:
                raise
            except database.TROUBLE as error:
                if self._backup is None or (self._is_writer and not database.is_damage(error, self._path)):
                    raise
                self._rescue(self._backup, str(error)[:80] or "a length in it is wrong")
            return (again or action)()
        except sqlite3.ProgrammingError:
            raise
        except (*database.TROUBLE, OSError) as error:
            raise self._cannot_save(error) from error

    def _rescue(self, backup: TextCopy, cause: str) -> None:
        from companion.store.journal import rescue

        if not self._is_writer:
            self._switch_to(database.in_memory())
            report, self._is_copy = rescue.rebuild(self._path, backup, self._database), True
            self.rescues.append(f"{self._path} cannot be read as it is ({cause}), and is left alone. {report}")
            return
        kept, report = rescue.replace_damaged(self._path, backup, self._database)
        self.rescues.append(f"{self._path} was damaged ({cause}), and is kept as {kept.name}. {report}")
        self._database, self._backed_up, self._amendments = database.connect_to_write(self._path), None, None
        database.make_durable(self._database)
        self._files = self._files_on_disk()

    def _cannot_save(self, error: BaseException) -> CannotSave:
        folder = self._path.parent
        if os.path.isdir(folder) and not os.access(folder, os.W_OK):  # noqa: PTH112 - `Path` may raise
            cause = "the folder is read-only"
        elif database.has_no_room(error):
            cause = "the disk is full or failing"
        else:
            cause = getattr(error, "strerror", None) or str(error)
        kind = NoRoom if database.has_no_room(error) else CannotSave
        return kind(f"{self._path}: games cannot be saved: {cause}. Mend that, or set COMPANION_DATA_DIR")


def _inode(path: Path | str) -> int | None:
    try:
        return os.stat(path).st_ino  # noqa: PTH116 - it is asked at every move
    except OSError:
        return None


def _place(row: Row) -> tuple[int, int]:
    """Its game, and its number there. The opening is number 0."""
    return (row.id, 0) if isinstance(row, Opening) else (row.game_id, row.number)
