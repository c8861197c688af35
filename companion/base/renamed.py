"""Where the first release's phrases live now, so that a family's own wording of them is still heard."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from companion.base import folders
from companion.base.toml import Section, read_toml

FILE = "phrases/renamed.toml"


class Renaming(NamedTuple):
    keys: tuple[str, ...]
    """Today's phrases that take its wording. None, if its line has gone."""
    slots: Mapping[str, str]
    """Today's name for each slot that has changed. It is empty for one that has gone."""


def renaming(key: str, game: str | None) -> Renaming | None:
    """An entry for a table, or for a plural, serves every key in it."""
    entries, stem = _entries(game), key
    while stem and stem not in entries:
        stem = stem.rpartition(".")[0]
    if not stem:
        return None
    keys, slots = entries[stem]
    return Renaming(tuple(f"{new}{key.removeprefix(stem)}" for new in keys), slots)


@cache
def _entries(game: str | None) -> Mapping[str, Renaming]:
    file = read_toml(folders.shipped() / FILE)
    tables = [file.table(name) for name in ("common", game) if name]
    return {key: _entry(table, key) for table in tables for key in table}


def _entry(table: Section, key: str) -> Renaming:
    if not table.is_table(key):
        return Renaming(table.texts(key), {})
    entry = table.table(key)
    entry.allow("to", "slots")
    slots = entry.table("slots")
    return Renaming(
        entry.texts("to") if "to" in entry else (key,), {slots.spelling(old): slots.text(old) for old in slots}
    )
