"""From phrases to what the voice is given: sentences, their pieces, and what it says in the place of a name."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.base import folders
from companion.base.phrase import Phrase, Slot, phrase
from companion.base.phrasebook import Phrasebook
from companion.outputs.events import Display
from companion.outputs.sound.cast import Manner, manner_of
from companion.outputs.sound.family_sounds import folded
from companion.outputs.sound.library import Track
from companion.outputs.sound.pronunciation import Respeller
from companion.outputs.sound.speech import Line

_SEAM = "\x1f"
"""Marks the edges of what a slot was filled with."""
_SENTENCE_END = re.compile(rf"(?<=[.!?…]) |(?<=[.!?…]{_SEAM}) ")
_POSSESSIVE = re.compile(rf"({_SEAM}+)(['\u2019]s)\b")
_NUMBER = re.compile(r"(?<![\w.,])\d+(?![\w%]|[.,]\d)")
_LATIN_ENDS = "\u0250"
"""Both voices spell out a word that has any letter from here on, unless it is of their own language."""
_LATIN_SCRIPTS = {"LATIN", "MODIFIER", "COMBINING", "FULLWIDTH"}
"""As the names of their letters and marks begin."""
_PEOPLE = ("player", "other", "players", "name", "names", "winner")

Part = Line | Track
Words = Callable[[Phrase], str]


class Sentence(NamedTuple):
    line: Line
    """As a voice says it with no recording."""
    whole: tuple[Part, ...]
    """As it sounds best: in one breath, but for any recording."""
    pieces: tuple[Part, ...]
    """Cut at every slot. There are few enough pieces to make them all ahead of need."""
    text: str
    """Not respelt, for a browser's own voice."""


class Scriptwriter:
    """`recordings` are by folded name or key. `unreadable` is told each name that had to be replaced."""

    def __init__(
        self,
        book: Phrasebook,
        display: Display,
        respell: Respeller,
        recordings: Mapping[str, Track],
        unreadable: Callable[[str, str], None],
    ) -> None:
        self.book = book
        self.players = display.players
        self._buttons = display.buttons
        self._pronounce = respell
        self._recordings = recordings
        self._unreadable = unreadable

    def sentences(self, what: Phrase, words: Words) -> list[Sentence]:
        manner = manner_of(self.book.game, what.key)
        marked = _POSSESSIVE.sub(r"\2\1", self._marked(what, words).replace("\n", " "))
        if recording := self._recordings.get(what.key):
            plain = self._sentence(marked, manner)
            return [plain._replace(whole=(recording,), pieces=(recording,))]
        sentences = (self._sentence(text, manner) for text in _SENTENCE_END.split(marked))
        return [sentence for sentence in sentences if sentence.whole]

    def _marked(self, what: Phrase, words: Words) -> str:
        return words(what._replace(slots={key: self._slot(key, value, words) for key, value in what.slots.items()}))

    def _slot(self, key: str, value: Slot, words: Words) -> Slot:
        if isinstance(value, int):
            return value
        if isinstance(value, tuple) and not isinstance(value, Phrase):
            return tuple(str(self._slot(key, item, words)) for item in value)
        if isinstance(value, Phrase):
            return f"{_SEAM}{self._marked(value, words)}{_SEAM}"
        if key in _PEOPLE and value not in self.players and folded(value) not in self._recordings:
            value = self._readable(value, "voice.somebody")
        return f"{_SEAM}{value}{_SEAM}"

    def _sentence(self, marked: str, manner: Manner) -> Sentence:
        whole, pieces, run = list[Part](), list[Part](), ""
        for piece in marked.split(_SEAM):
            if recording := self._recordings.get(folded(piece)):
                whole += [*self._lines([run], manner), recording]
                pieces.append(recording)
                run = ""
            else:
                run += piece
                pieces += self._lines(_NUMBER.sub(rf"{_SEAM}\g<0>{_SEAM}", piece).split(_SEAM), manner)
        text = self._sayable(marked.replace(_SEAM, "")).strip()
        return Sentence(Line(self._respell(text), manner), (*whole, *self._lines([run], manner)), tuple(pieces), text)

    def _lines(self, texts: Sequence[str], manner: Manner) -> Iterator[Line]:
        for text in texts:
            if any(unicodedata.category(letter) == "So" or letter.isalnum() for letter in text):
                yield Line(self._respell(self._sayable(text).lstrip(" ,;:.!?)").rstrip(" (¡¿")), manner)

    def _sayable(self, text: str) -> str:
        if max(text, default="") < _LATIN_ENDS:
            return text
        for name, button in sorted(zip(self.players, self._buttons, strict=False), key=lambda seat: -len(seat[0])):
            if name in text:
                text = text.replace(name, self._readable(name, f"colour.{button}"))
        if self._can_read(text):
            return text
        return re.sub(r"[\w\u0300-\u036f]+", lambda word: self._readable(word[0], "voice.something"), text)

    def _readable(self, name: str, instead: str) -> str:
        if self._can_read(name):
            return name
        said = self.book.say(phrase(instead))
        if folded(name) not in self._recordings:
            self._unreadable(name, said)
        return said

    def _can_read(self, text: str) -> bool:
        return not self._unread_scripts(self._respell(text))

    def _respell(self, text: str) -> str:
        """As the family has spelt it for the voice, and with plain letters for Latin ones that it cannot read."""
        text = unicodedata.normalize("NFC", self._pronounce(text))
        if not (scripts := self._unread_scripts(text) & _LATIN_SCRIPTS):
            return text
        from anyascii import anyascii

        return "".join(anyascii(letter).replace("`", "'") if _scripts(letter) & scripts else letter for letter in text)

    def _unread_scripts(self, text: str) -> set[str]:
        scripts = _scripts(text)
        if not scripts or (folders.shipped() / "phrases" / self.book.language).is_dir():
            return scripts
        # A family's own language is written in what its voice can read.
        return scripts - _scripts("".join(text for texts in self.book.wordings.values() for text in texts))


def _scripts(text: str) -> set[str]:
    letters = (letter for letter in set(text) if letter >= _LATIN_ENDS and unicodedata.category(letter)[0] in "LM")
    return {unicodedata.name(letter, "?").partition(" ")[0] for letter in letters} - {"VARIATION"}
