"""Puts phrases into words, from the files in `phrases/`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.phrase import Phrase, Slot, phrase
from companion.base.toml import Section, read_toml

ENGLISH = "en"
_SLOT = re.compile(r"\{(\w+)\}")

Wordings = Mapping[str, tuple[str, ...]]


class Phrasebook:
    """An owner's own game is a draft: a phrase that it lacks is said as its key, and the table plays on."""

    def __init__(
        self, wordings: Wordings, language: str = ENGLISH, *, is_draft: bool = False, game: str | None = None
    ) -> None:
        self.game = game
        self._is_draft = is_draft
        self.wordings = wordings
        self.language = language

    def say(self, what: Phrase, variant: int = 0) -> str:
        """Any `variant` is valid: it goes round the phrase's wordings."""
        key, slots = what
        if key not in self.wordings:
            key = f"{key}.{'one' if slots.get('count') == 1 else 'other'}"
        if self._is_draft and key not in self.wordings:
            return what.key
        wording = self.wordings[key][variant % len(self.wordings[key])]
        if self._is_draft:
            slots = {name: f"{{{name}}}" for name in _slots([wording])} | dict(slots)
        return _SLOT.sub(lambda slot: self._fill(slots[slot[1]], variant), wording)

    def say_all(self, phrases: Iterable[Phrase], variant: int = 0) -> str:
        return " ".join(self.say(what, variant) for what in phrases)

    def slots(self, key: str) -> set[str]:
        return _slots(self.wordings[key])

    def _fill(self, slot: Slot, variant: int) -> str:
        if isinstance(slot, Phrase):
            return self.say(slot, variant)
        if isinstance(slot, tuple):
            *first, last = [self._fill(item, variant) for item in slot] or [""]
            return self.say(phrase("list", first=", ".join(first), last=last)) if first else last
        return str(slot)


def open_phrasebook(game: str | None, language: str = ENGLISH) -> Phrasebook:
    """The common phrases and one game's. The owner's files win over ours, and English fills any gap."""
    english = _shipped_english(game)
    wordings = dict(english)
    layers = [(folders.config_dir(), ENGLISH)]
    if language != ENGLISH:
        layers += [(folders.shipped(), language), (folders.config_dir(), language)]
    for root, tongue in layers:
        for section, key, texts in _read_layer(root, tongue, game):
            dotted = section.dotted(key)
            allowed = _allowed_slots(english, dotted)
            if allowed is not None and (unknown := _slots(texts) - allowed):
                choices = ", ".join(f"{{{slot}}}" for slot in sorted(allowed)) or "none"
                raise section.error(key, f"there is no {{{min(unknown)}}} here. This phrase's slots: {choices}")
            wordings[dotted] = texts
    return Phrasebook(wordings, language, is_draft=game is not None and "title" not in english, game=game)


def languages() -> list[str]:
    roots = (folders.shipped() / "phrases", folders.config_dir() / "phrases")
    return sorted({folder.name for root in roots for folder in root.glob("*/")})


def check_language(language: str) -> None:
    if language not in (known := languages()):
        raise BadInput(f"there are no phrases in {language!r}. The languages are: {', '.join(known)}")


def _slots(texts: Iterable[str]) -> set[str]:
    return {slot for text in texts for slot in _SLOT.findall(text)}


def _allowed_slots(english: Wordings, key: str) -> set[str] | None:
    stem, _, form = key.rpartition(".")
    if form in ("one", "other") and {f"{stem}.one", f"{stem}.other"} <= english.keys():
        return _slots(english[f"{stem}.other"] + english[f"{stem}.one"]) | {"count"}
    return _slots(english[key]) if key in english else None


@cache
def _shipped_english(game: str | None) -> Wordings:
    own = {section.dotted(key): texts for section, key, texts in _read_files(folders.shipped(), ENGLISH, game)}
    return own if game is None else {**_shipped_english(None), **own}


def _read_layer(root: Path, language: str, game: str | None) -> Iterator[tuple[Section, str, tuple[str, ...]]]:
    yield from _read_files(root, language, None)
    if game:
        yield from _read_files(root, language, game)


def _read_files(root: Path, language: str, game: str | None) -> Iterator[tuple[Section, str, tuple[str, ...]]]:
    """One game's own, or else the common ones."""
    folder = root / "phrases" / language
    own = [folder / f"{game}.toml"] if game else []
    for path in [*own, *sorted(folder.glob(f"{game or 'common'}/*.toml"))]:
        if path.is_file():
            yield from _flatten(read_toml(path))


def _flatten(section: Section) -> Iterator[tuple[Section, str, tuple[str, ...]]]:
    for key in section:
        if section.is_table(key):
            yield from _flatten(section.table(key))
        elif texts := section.texts(key):
            yield section, key, texts
        else:
            raise section.error(key, "it is empty. Give it at least one wording")
