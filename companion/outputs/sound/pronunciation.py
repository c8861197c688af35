"""Respells the words that a voice gets wrong, from the files in `pronunciation/`."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import read_own_toml
from companion.base.toml import Section

VERSION = 1
MAX_WORDS = 1000
MAX_LENGTH = 80
_SENTENCE_ENDS = ".!?:¡¿"

Respeller = Callable[[str], str]


def open_pronunciation(language: str, warn: Callable[[str], None]) -> Respeller:
    """The owner's words win over ours. A fault in their file is no reason to be silent."""
    sounds = read_sounds(folders.shipped(), language)
    try:
        sounds |= read_sounds(folders.config_dir(), language)
    except BadInput as error:
        warn(f"voice: {error}. Words are said without that file")
    return _respeller(sounds)


def read_sounds(root: Path, language: str) -> dict[str, str]:
    """Each word, in lower case, and how to spell it for the voice."""
    path = root / "pronunciation" / f"{language}.toml"
    return read_own_toml(path, _sounds)


def _sounds(file: Section) -> dict[str, str]:
    file.check_version(VERSION)
    file.allow("version", "words")
    words, sounds = file.table("words"), dict[str, str]()
    for key in words:
        word, sound = _plain(words.spelling(key)), words.text(key)
        if not (0 < len(word) <= MAX_LENGTH and 0 < len(sound) <= MAX_LENGTH):
            raise words.error(key, f"a word and its sound each have 1 to {MAX_LENGTH} characters")
        if len(sounds) == MAX_WORDS:
            raise words.error(key, f"it is over the limit of {MAX_WORDS:,} words")
        sounds[word.lower()] = sound
    return sounds


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\u2019", "'").split())


def _respeller(sounds: Mapping[str, str]) -> Respeller:
    if not sounds:
        return str
    choices = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
    words = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)

    def sound_of(found: re.Match[str]) -> str:
        word, before = found[0], found.string[: found.start()].rstrip(' "')
        # "Press A" names a button. "A star!" and "a star" do not.
        if len(word) == 1 and (word.islower() or not before or before[-1] in _SENTENCE_ENDS):
            return word
        return sounds.get(word.lower(), word)

    return lambda text: words.sub(sound_of, _plain(text))
