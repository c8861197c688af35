"""Which game was on the table when the power went. The journal knows only which was started last."""

from contextlib import suppress
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import read_own_toml
from companion.base.text import write_text
from companion.base.toml import Section
from companion.store.journal.journal import Journal

VERSION = 1
_MAX_ID = 10**12


def _path() -> Path:
    return folders.data_dir() / "bookmark.toml"


def mark(journal: Journal, game_id: int | None) -> None:
    """None: the family is between games. Failing costs only a press or two at the next start."""
    text = f"version = {VERSION}\nat_table = {game_id or 0}\nnewest = {journal.next_id() - 1}\n"
    with suppress(BadInput):
        if not journal.fault:
            write_text(_path(), text)


def marked_game(journal: Journal) -> int | None:
    """A game that was started since the mark was made, by `companion play` say, wins over it."""
    newest, removed = journal.next_id() - 1, journal.amendments.removed

    def read(file: Section) -> int | None:
        file.check_version(VERSION)
        if list(file) and file.integer("newest", 0, _MAX_ID) == newest:
            return None if (marked := file.integer("at_table", 0, newest)) in (0, *removed) else marked
        return journal.last_id()

    with suppress(BadInput):
        return read_own_toml(_path(), read)
    return journal.last_id()
