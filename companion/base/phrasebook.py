"""Puts phrases into words, from the files in `phrases/`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import forgive, listed, read_own_toml
from companion.base.phrase import Phrase, Slot, phrase
from companion.base.renamed import renaming
from companion.base.toml import Section, read_toml

ENGLISH = "en"
_KIT = "kit"
"""The folder of phrases that an owner's game starts with."""
_SLOT = re.compile(r"\{(\w+)\}")
_SLOT_AFTER_A_LETTER = re.compile(rf"(?:\b([yoYO]) )?{_SLOT.pattern}")
_SPANISH_JOINS = {"y": ("e", r"\W*h?[ií](?!(?<=hi)[ae])"), "o": ("u", r"\W*(h?[oó]|8|11\b)")}
"""`Ana e Inés`, `siete u ocho`: what each word becomes, and before which sounds."""
_TWIN = re.compile(r"^((screen|no-box|brief)\.)+")
_FORMS = ("one", "other")

Wordings = Mapping[str, tuple[str, ...]]


class _Line(NamedTuple):
    key: str
    texts: tuple[str, ...]
    table: Section
    name: str
    """The last part of its key, by which `table` knows it."""


class Phrasebook:
    """An owner's own game is a draft: a phrase that it lacks is said as its key, and the table plays on."""

    def __init__(
        self, wordings: Wordings, language: str = ENGLISH, *, is_draft: bool = False, game: str | None = None
    ) -> None:
        self.game = game
        self.is_draft = is_draft
        self.wordings = wordings
        self.language = language

    def say(self, what: Phrase, variant: int = 0) -> str:
        """Any `variant` is valid: it goes round the phrase's wordings. A slot called `wording` is used in its place."""
        key, slots = what
        if isinstance(chosen := slots.get("wording"), int):
            variant = chosen
        if key not in self.wordings:
            key = f"{key}.{'one' if slots.get('count') == 1 else 'other'}"
        if self.is_draft and key not in self.wordings:
            return what.key
        wording = self.wordings[key][variant % len(self.wordings[key])]
        if self.is_draft:
            slots = {name: f"{{{name}}}" for name in _slots([wording])} | dict(slots)
        return _SLOT_AFTER_A_LETTER.sub(lambda at: self._join(at[1], self._fill(slots[at[2]], variant)), wording)

    def say_all(self, phrases: Iterable[Phrase], variant: int = 0) -> str:
        return " ".join(self.say(what, variant) for what in phrases)

    def said(self, key: str, otherwise: str) -> str:
        """For a phrase that a game need not have."""
        return self.say(phrase(key)) if key in self.wordings else otherwise

    def slots(self, key: str) -> set[str]:
        return _slots(self.wordings[key])

    def _join(self, word: str | None, filling: str) -> str:
        if word and self.language.partition("-")[0] == "es":
            other, sounds = _SPANISH_JOINS[word.lower()]
            if re.match(sounds, filling, re.IGNORECASE):
                word = other.upper() if word.isupper() else other
        return f"{word} {filling}" if word else filling

    def _fill(self, slot: Slot, variant: int) -> str:
        if isinstance(slot, Phrase):
            return self.say(slot, variant)
        if isinstance(slot, tuple):
            *first, last = [self._fill(item, variant) for item in slot] or [""]
            return self.say(phrase("list", first=", ".join(first), last=last)) if first else last
        return str(slot)


def open_phrasebook(game: str | None, language: str = ENGLISH, *rewordings: str) -> Phrasebook:
    """The common phrases and one game's. The owner's files win over ours, and English fills any gap.

    With the rewording `screen`, `screen.KEY` is said for KEY, and the first sentence of each list in
    `screen.instead` is said for the others, wherever they come.
    """
    english = shipped_english(game)
    is_draft = game is not None and "title" not in english
    sources: list[Wordings] = []
    for tongue in dict.fromkeys((ENGLISH, language)):
        ours = _shipped(tongue, _KIT if is_draft else game) if game else {}
        sources += [{**_shipped(tongue, None), **ours}, _owners(tongue, game)]
    wordings: dict[str, tuple[str, ...]] = {}
    for source in sources:
        wordings |= source
        for table in rewordings:
            wordings |= _under(source, table)
    for new, *olds in _under(wordings, "instead").values() if rewordings else ():
        for old in olds:
            wordings = {key: tuple(text.replace(old, new) for text in texts) for key, texts in wordings.items()}
    return Phrasebook(wordings, language, is_draft=is_draft, game=game)


def worded(why: Phrase) -> BadInput:
    """An error for what can be given on the page too. `why` is one of the common phrases."""
    return BadInput(Phrasebook(shipped_english(None)).say(why)).said_as(why)


def title_of(game: str, language: str) -> str:
    """As its phrasebook has it, without reading the whole of that. With none, it is the game's name."""
    for tongue in dict.fromkeys((language, ENGLISH)):
        for path in (*reversed(_files(folders.config_dir(), tongue, game)), *_files(folders.shipped(), tongue, game)):
            for line in read_own_toml(path, _lines):
                if line.key == "title" and not _slots(line.texts):
                    return line.texts[0]
    return game


def _under(wordings: Wordings, table: str) -> Wordings:
    return {key.removeprefix(f"{table}."): texts for key, texts in wordings.items() if key.startswith(f"{table}.")}


def unknown_phrases(game: str | None, language: str) -> Iterator[str]:
    """A warning for each key in the owner's common files, or one game's, that nothing will ever say."""
    for tongue in dict.fromkeys((ENGLISH, language)):
        for path in _files(folders.config_dir(), tongue, game):
            # A common file serves every game, and so may hold any game's phrases.
            games = [game] if game else [file.stem for file in listed(folders.shipped() / "phrases/en", "*.toml")]
            for line in read_own_toml(path, _lines):
                if not any(_is_known(line.key, each) for each in games):
                    from difflib import get_close_matches

                    near = get_close_matches(line.key, [key for each in games for key in shipped_english(each)], 1)
                    guess = f". Is it {near[0]}?" if near else ""
                    yield str(line.table.error(line.name, f"there is no such phrase, so it is never said{guess}"))


def languages() -> list[str]:
    roots = (folders.shipped() / "phrases", folders.config_dir() / "phrases")
    return sorted({folder.name for root in roots for folder in listed(root, "*") if not folder.suffix})


def check_language(language: str) -> None:
    if language not in (known := languages()):
        raise BadInput(f"there are no phrases in {language!r}. The languages are: {', '.join(known)}")


def _slots(texts: Iterable[str]) -> set[str]:
    return {slot for text in texts for slot in _SLOT.findall(text)}


def _allowed_slots(english: Wordings, key: str) -> set[str]:
    key = key if key in english else _TWIN.sub("", key)
    stem, _, form = key.rpartition(".")
    if form in _FORMS and (forms := _keys_for(english, stem)) and len(forms) > 1:
        return _slots(text for each in forms for text in english[each]) | {"count"}
    return _slots(english[key])


def _keys_for(english: Wordings, key: str) -> list[str]:
    """A plural may be given as one wording, which serves for both its forms. Any phrase may be given a twin."""
    for forms in ([key], [f"{key}.{form}" for form in _FORMS]):
        if known := [form for form in forms if form in english]:
            return known
    return [twin[0] + each for each in _keys_for(english, key[twin.end() :])] if (twin := _TWIN.match(key)) else []


def _heirs(english: Wordings, key: str, game: str | None) -> list[str]:
    """Today's phrases that take the wording of this key of an earlier release."""
    renamed = renaming(key, game)
    heirs: list[str] = []
    for new in renamed.keys if renamed else ():
        # A plural that has become a single phrase keeps its more general form.
        heirs += _keys_for(english, new) or {new.removesuffix(".other")} & english.keys()
    return heirs


def _is_known(key: str, game: str | None) -> bool:
    english, renamed = shipped_english(game), renaming(key, game)
    if "title" not in english or re.fullmatch(r"how\.\d+|.*\binstead\..*", key):
        # An owner's game has keys of its own, and the page shows as many steps of `how` as there are.
        return True
    if renamed and (not renamed.keys or _heirs(english, re.sub(r"\.one$", ".other", key), game)):
        return True
    return bool(_keys_for(english, key))


def _owners(language: str, game: str | None) -> dict[str, tuple[str, ...]]:
    """What the owner's files say, under today's keys. A wording under one of those wins over one that it inherits."""
    english, root = shipped_english(game), folders.config_dir()
    inherited, own = dict[str, tuple[str, ...]](), dict[str, tuple[str, ...]]()
    for path in _files(root, language, None) + (_files(root, language, game) if game else []):
        for line in read_own_toml(path, _lines):
            keys, heirs = _keys_for(english, line.key), _heirs(english, line.key, game)
            try:
                fitted = {key: _fitted(line, _allowed_slots(english, key), game) for key in keys + heirs}
            except BadInput as error:
                forgive(path, error, "That phrase is left out")
                continue
            inherited |= {key: fitted[key] for key in heirs}
            own |= {key: fitted[key] for key in keys} if fitted else {line.key: line.texts}
    return inherited | own


def _fitted(line: _Line, allowed: set[str], game: str | None) -> tuple[str, ...]:
    """Its wordings with today's slots. One that has gone is left out of the sentence."""
    changed = renamed.slots if (renamed := renaming(line.key, game)) else {}

    def todays(found: re.Match[str]) -> str:
        space, slot = found.groups()
        if slot in allowed:
            return found[0]
        if slot in changed:
            return f"{space}{{{changed[slot]}}}" if changed[slot] in allowed else ""
        choices = ", ".join(f"{{{each}}}" for each in sorted(allowed)) or "none"
        raise line.table.error(line.name, f"there is no {{{slot}}} here. This phrase's slots: {choices}")

    return tuple(re.sub(f"( ?){_SLOT.pattern}", todays, text).strip() for text in line.texts)


@cache
def shipped_english(game: str | None) -> Wordings:
    return {**(shipped_english(None) if game else {}), **_shipped(ENGLISH, game)}


@cache
def _shipped(language: str, game: str | None) -> Wordings:
    paths = _files(folders.shipped(), language, game)
    return {line.key: line.texts for path in paths for line in _lines(read_toml(path))}


def _files(root: Path, language: str, game: str | None) -> list[Path]:
    """One game's own, or else the common ones."""
    folder = root / "phrases" / language
    own = [path for path in listed(folder, "*.toml") if path.stem == game] if game else []
    return own + listed(folder / (game or "common"), "*.toml")


def _lines(table: Section) -> list[_Line]:
    lines = []
    for name in table:
        if table.is_table(name):
            lines += _lines(table.table(name))
        elif texts := table.texts(name):
            lines.append(_Line(table.dotted(name), texts, table, name))
        else:
            raise table.error(name, "it is empty. Give it at least one wording")
    return lines
