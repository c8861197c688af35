"""The owner's `names.toml`: the children's names, entered once and then chosen from the buttons."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.own_files import edit_own_toml, read_own_toml, write_own
from companion.base.phrase import phrase
from companion.base.phrasebook import ENGLISH, Phrasebook, languages, open_phrasebook, worded
from companion.base.toml import Section
from companion.engine.moves import Refusal
from companion.engine.names import INVISIBLE, check_name, fold, read_players

VERSION = 1
MAX_NAMES = 24
_NICKNAMES = ("colour.seat", "animal.")


def names_path() -> Path:
    return folders.config_dir() / "names.toml"


def known_names() -> tuple[str, ...]:
    """In the order in which they were entered. Raises `BadInput` if the file is faulty."""
    return read_own_toml(names_path(), _read)


def add_names(names: Iterable[str]) -> tuple[str, ...]:
    """One that is known takes its new spelling. Raises `BadInput`, and then changes nothing."""
    return _save(_checked((*known_names(), *names)))


def remove_names(names: Iterable[str]) -> tuple[str, ...]:
    """Raises `BadInput`, and then changes nothing."""
    known = {fold(name): name for name in known_names()}
    leaving = {fold(name): name for name in _checked(names)}
    for key, name in leaving.items():
        if key not in known:
            raise worded(phrase("refused.name-unknown", name=quoted(name), names=tuple(known.values()) or "-"))
    return _save([name for key, name in known.items() if key not in leaving])


def replace_name(old: str, new: str) -> None:
    """It keeps its place, unless the new one has an earlier."""
    known = known_names()
    if (names := _checked(new if fold(name) in (fold(old), fold(new)) else name for name in known)) != known:
        _save(names)


def remember_players(players: Sequence[str], book: Phrasebook) -> None:
    """Keep the names that were typed for a game, as far as there is room. A game never fails for this."""
    with suppress(BadInput):
        known = known_names()
        taken = {fold(name) for name in known}
        if new := [name for name in players if fold(name) not in taken and not is_nickname(name, book)]:
            _save((*known, *new)[:MAX_NAMES])


def is_nickname(name: str, book: Phrasebook) -> bool:
    """A colour or an animal, which may be another child's tomorrow."""
    books = [book] if book.language == ENGLISH else [book, open_phrasebook(None)]
    return any(fold(name) in _nicknames(each) for each in books)


def every_nickname() -> set[str]:
    """Folded, and in every language, since the family may have changed theirs. A child may be listed under one."""
    found: set[str] = set()
    for language in languages():
        with suppress(BadInput):
            found |= _nicknames(open_phrasebook(None, language))
    with suppress(BadInput):
        found -= set(map(fold, known_names()))
    return found


def _nicknames(book: Phrasebook) -> set[str]:
    return {fold(text) for key, texts in book.wordings.items() if key.startswith(_NICKNAMES) for text in texts}


def checked_name(text: str) -> str:
    """As a record spells it. Raises `BadInput`."""
    if not text.translate(INVISIBLE).strip():
        raise worded(phrase("refused.name-empty"))
    try:
        return read_players(check_name(" ".join(text.split())), range(1, 2))[0]
    except Refusal as refusal:
        raise worded(refusal.phrase) from refusal


def _checked(names: Iterable[str]) -> tuple[str, ...]:
    spellings = {fold(name): name for name in map(checked_name, names)}
    if len(spellings) > MAX_NAMES:
        raise worded(phrase("refused.too-many-names", limit=MAX_NAMES))
    return tuple(spellings.values())


def _read(file: Section) -> tuple[str, ...]:
    file.check_version(VERSION)
    file.allow("version", "names")
    names = file.texts("names") if "names" in file else ()
    try:
        return _checked(names)
    except BadInput as error:
        raise file.error("names", str(error)) from error


def _save(names: Sequence[str]) -> tuple[str, ...]:
    if names_path().is_file():
        edit_own_toml(names_path(), {"version": VERSION, "names": list(names)}, _read)
    else:
        # A first game writes this as it starts, so the slow library that keeps comments is left unloaded.
        write_own(names_path(), f"version = {VERSION}\nnames = {json.dumps(names, ensure_ascii=False)}\n")
    return tuple(names)
