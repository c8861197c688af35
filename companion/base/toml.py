"""TOML as people type it, read into typed values with errors that name the key."""

import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from companion.base.errors import BadInput, TooNew, printable, quoted
from companion.base.text import read_text, write_text

E = TypeVar("E", bound=StrEnum)

_MAX_DEPTH = 20
_ODD_SPACES = dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), " ") | {0x200B: ""}
_CURLY_DOUBLE = dict.fromkeys(map(ord, "\u201c\u201d\u201e\xab\xbb"), '"')
_CURLY_SINGLE = dict.fromkeys(map(ord, "\u2018\u2019\u201a"), "'")
_DECIMAL_COMMA = r"(?m)^([^#=\n]+=[ \t]*-?\d+),(\d{1,2}[ \t]*(?:#.*)?)$"
_BOOLEAN = r"(?i)(=[ \t]*)(true|false)\b"
_BARE_KEY = r"(?m)^([ \t]*+\[?)([\w\u0300-\u036f.-]++)(?=[ \t]*+[=\]])"
_NUMBER = r"[+-]?(\d{1,15}([.,]\d{1,2}|\.\d*)?|\.\d+)"
_DEEP_KEY = rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{_MAX_DEPTH}}}"""
_YES_NO = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def mended(text: str, origin: str) -> tuple[str, dict[str, Any]]:
    """The text as valid TOML, and its values. A word processor's marks are undone only if it needs that."""
    problem = "it is nested too deeply"
    for attempt in _readings(text):
        # The time and memory that tomllib takes grow with the square of a key's parts.
        for number, line in enumerate(attempt.split("\n"), 1):
            if line.count(".") >= _MAX_DEPTH and re.search(_DEEP_KEY, line):
                raise BadInput(f"{origin}, line {number}: a key is over the limit of {_MAX_DEPTH} dotted parts")
        try:
            return attempt, tomllib.loads(attempt)
        except RecursionError:
            break
        except tomllib.TOMLDecodeError as error:
            problem = _problem(str(error), text)
        except ValueError:
            problem = "a number in it is thousands of digits long"
    raise BadInput(
        f"{origin}: this is not valid TOML: {problem}. "
        'Lines look like `key = 3`, `key = "word"` or `key = ["one", "two"]`'
    )


def _readings(text: str) -> Iterator[str]:
    yield text
    plain = re.sub(_DECIMAL_COMMA, r"\1.\2", text.translate(_ODD_SPACES | _CURLY_DOUBLE))
    plain = re.sub(_BOOLEAN, lambda match: match[1] + match[2].lower(), plain)
    plain = re.sub(_BARE_KEY, _with_accents_quoted, plain)
    yield from (other for other in dict.fromkeys((plain, plain.translate(_CURLY_SINGLE))) if other != text)


def _with_accents_quoted(key: re.Match[str]) -> str:
    """TOML takes `Zoe = 1`, but wants quotes round Zoë."""
    return key[1] + ".".join(part if part.isascii() else f'"{part}"' for part in key[2].split("."))


def _problem(message: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    cause, _, place = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    return f"line {number}, {quoted(lines[number - 1].strip())}: {printable(cause[:120])}"


def parse_toml(text: str, origin: str) -> "Section":
    return Section(mended(text, origin)[1], origin)


def read_toml(path: Path) -> "Section":
    return parse_toml(read_text(path), str(path))


def edited(text: str, origin: str, changes: Mapping[str, object]) -> str:
    """The text with these keys set and its comments kept. A mapping goes into a table; None removes a key."""
    import tomlkit

    def merge(table: Any, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            key = next((present for present in table if _fold(present) == _fold(name)), name)
            if value is None:
                table.pop(key, None)
            elif isinstance(value, Mapping):
                if not isinstance(table.get(key), Mapping):
                    is_inline = isinstance(table, tomlkit.items.InlineTable)
                    table[key] = tomlkit.inline_table() if is_inline else tomlkit.table()
                merge(table[key], value)
            else:
                table[key] = value

    try:
        document = tomlkit.parse(mended(text, origin)[0])
        merge(document, changes)
    except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
        raise BadInput(f"{origin}: it is too tangled to be edited: {quoted(error, 120)}. Change it by hand") from error
    return tomlkit.dumps(document)


def edit_toml(path: Path, changes: Mapping[str, object]) -> None:
    write_text(path, edited(read_text(path) if path.exists() else "", str(path), changes))


@lru_cache(maxsize=256)
def _fold(word: str) -> str:
    return word.strip().casefold().replace("_", "-").replace("\u2011", "-").replace("\u2013", "-")


def _shown(value: object) -> str:
    """Python refuses to spell out a list that is too deep, or a number that is too long."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return "that number" if isinstance(value, int) and value.bit_length() > 64 else quoted(value)


class Section:
    """One table of a file. Keys and words match in any letter case, and numbers may be in quotes."""

    def __init__(self, values: Mapping[str, object], origin: str, path: str = "") -> None:
        self.origin = origin
        self._path = path
        self._values: dict[str, object] = {}
        self._spellings: dict[str, str] = {}
        for key, value in values.items():
            if (folded := _fold(key)) in self._values:
                raise self.error(key, "it is given twice. Keep one")
            self._values[folded], self._spellings[folded] = value, key

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __contains__(self, key: str) -> bool:
        return _fold(key) in self._values

    def spelling(self, key: str) -> str:
        return self._spellings.get(_fold(key), key)

    def dotted(self, key: str) -> str:
        return f"{self._path}.{key}" if self._path else key

    def error(self, key: str, cause: str) -> BadInput:
        return BadInput(f"{self.origin}: {printable(self.dotted(self.spelling(key))[:120])}: {cause}")

    def allow(self, *keys: str) -> None:
        """Refuse any other key, so that a slip of the pen is never ignored."""
        known = {_fold(key) for key in keys}
        for key in self._values:
            if key not in known:
                raise self.error(key, f"there is no such key. The keys here are: {', '.join(keys)}")

    def check_version(self, newest: int) -> None:
        """A file with no `version` is version 1."""
        if (version := self.integer("version", 1, 1_000_000, default=1)) > newest:
            raise TooNew(self.error("version", f"{version} is from a newer companion. This one reads up to {newest}"))

    def is_table(self, key: str) -> bool:
        return isinstance(self._values.get(_fold(key)), dict)

    def table(self, key: str) -> "Section":
        """Empty if it is left out."""
        value = self._get(key, {})
        if not isinstance(value, dict):
            raise self.error(key, f"it should be a table, under a line `[{self.dotted(key)}]`")
        return Section(value, self.origin, self.dotted(key))

    def text(self, key: str, default: str | None = None) -> str:
        return self._text(key, self._get(key, default))

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(self._text(key, value) for value in self._list(key))

    def word(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        return self._word(key, self._get(key, default), tuple(choices))

    def words(self, key: str, choices: Iterable[str]) -> tuple[str, ...]:
        known = tuple(choices)
        return tuple(self._word(key, value, known, place) for place, value in enumerate(self._list(key), 1))

    def choice(self, key: str, kind: type[E], default: E | None = None) -> E:
        return kind(self.word(key, kind, default))

    def flag(self, key: str, default: bool) -> bool:
        value = self._get(key, default)
        return value if isinstance(value, bool) else _YES_NO[self._word(key, value, tuple(_YES_NO))]

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        return self._number(key, self._get(key, default), low, high, whole=False)

    def numbers(self, key: str, low: float, high: float) -> tuple[float, ...]:
        return tuple(self._number(key, value, low, high, whole=False) for value in self._list(key))

    def integer(self, key: str, low: int, high: int, default: int | None = None) -> int:
        return int(self._number(key, self._get(key, default), low, high, whole=True))

    def integers(self, key: str, low: int, high: int) -> tuple[int, ...]:
        return tuple(int(self._number(key, value, low, high, whole=True)) for value in self._list(key))

    def _get(self, key: str, default: object) -> object:
        value = self._values.get(_fold(key), default)
        if value is None:
            raise self.error(key, "it is missing, and must be given")
        return value

    def _list(self, key: str) -> list[object]:
        value = self._get(key, None)
        return value if isinstance(value, list) else [value]

    def _text(self, key: str, value: object) -> str:
        if isinstance(value, str):
            return value.strip()
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.error(key, f'{_shown(value)} should be text in quotes, like "this"')
        if isinstance(value, int) and value.bit_length() > 64:
            raise self.error(key, f"{_shown(value)} is too big")
        return str(value).removesuffix(".0")

    def _word(self, key: str, value: object, choices: tuple[str, ...], place: int | None = None) -> str:
        word = " ".join(_fold(self._text(key, value)).replace("…", "...").split())
        if word in choices:
            return word
        for choice in choices:
            if word == _fold(choice):
                return choice
        where = f" (item {place})" if place else ""
        raise self.error(key, f"{quoted(value)}{where} is not one of: {', '.join(choices)}")

    def _number(self, key: str, value: object, low: float, high: float, *, whole: bool) -> float:
        number = math.nan
        if isinstance(value, str) and re.fullmatch(_NUMBER, value.strip()):
            number = float(value.replace(",", "."))
        elif isinstance(value, int | float) and not isinstance(value, bool):
            number = value
        if not low <= number <= high or (whole and number != int(number)):
            kind = "a whole number" if whole else "a number"
            raise self.error(key, f"{_shown(value)} should be {kind} from {low:.15g} to {high:.15g}")
        return float(number)
