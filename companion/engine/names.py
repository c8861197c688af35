"""Names and words, as a record spells them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from companion.base.errors import quoted
from companion.engine.moves import Reason, Refusal, Words

MAX_NAME = 40
_LONGEST_SPELLING = 8 * MAX_NAME
RESERVED = ("someone", "nobody")
INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff"))
"""Marks that come along with pasted text, and that nobody can see to take out."""
_PLAIN = INVISIBLE | dict.fromkeys(map(ord, "\u201c\u201d\u201e"), '"')
_COMMAS = dict.fromkeys(map(ord, ";\uff0c\uff1b\u3001\u060c\u061b"), ",")
_WORD = re.compile(r'"([^"]*)"|([^\s"]+)')
_FORBIDDEN = (range(0x20), range(0x7F, 0xA0), range(0x202A, 0x202F), range(0x2066, 0x206A), range(0xD800, 0xE000))
"""Control characters, the marks that turn text round, and bytes that were not text."""


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    if name.isascii():
        return name.lower()
    if len(name) > _LONGEST_SPELLING:
        # It is nobody's name, and putting a long run of accents in order takes the square of its length.
        return name
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold()).replace("\u2019", "'")


def split_words(text: str) -> Words:
    """Double quotes make one word of several."""
    text = text if text.isascii() else text.translate(_PLAIN)
    if '"' not in text:
        return tuple(text.split())
    if text.count('"') % 2:
        raise Refusal(Reason.OPEN_QUOTE)
    return tuple(word for inside, bare in _WORD.findall(text) if (word := bare or " ".join(inside.split())))


def write_words(words: Iterable[str]) -> str:
    return " ".join(f'"{word}"' if " " in word else word for word in words)


def check_name(name: str) -> str:
    if len(name) > _LONGEST_SPELLING or len(unicodedata.normalize("NFC", name)) > MAX_NAME:
        raise Refusal(Reason.NAME_TOO_LONG, name=quoted(name), limit=MAX_NAME)
    for character in name:
        if character in ',#"' or ord(character) in _COMMAS or any(ord(character) in codes for codes in _FORBIDDEN):
            raise Refusal(Reason.NAME_CHARACTER, name=quoted(name), character=repr(character))
    if fold(name) in RESERVED:
        raise Refusal(Reason.NAME_RESERVED, name=quoted(name))
    return name


def read_players(text: str, seats: range) -> tuple[str, ...]:
    parts = [part for part in text.translate(_PLAIN | _COMMAS).split(",") if part.strip()]
    if len(parts) not in seats:
        raise Refusal(Reason.PLAYER_COUNT, given=len(parts), fewest=seats[0], most=seats[-1])
    players: dict[str, str] = {}
    for part in parts:
        name = " ".join(part.split())
        if len(name) > 2 and name[0] == name[-1] == '"':
            name = name[1:-1].strip() or name
        if fold(check_name(name)) in players:
            raise Refusal(Reason.NAME_TWICE, name=quoted(name))
        players[fold(name)] = name
    return tuple(players.values())


def find_player(players: Sequence[str], words: Words) -> str:
    """The player whom these words name, spelled as in the header."""
    name = " ".join(words)
    if name in players:
        return name
    folded = fold(name)
    for player in players:
        if fold(player) == folded:
            return player
    raise Refusal(Reason.UNKNOWN_PLAYER, name=quoted(name), players=tuple(players))
