"""What a request asks for, read into typed values, and the ways to turn one down."""

import json
import re
from collections.abc import Iterable
from typing import Any

from companion.base.errors import BadInput, quoted
from companion.base.phrase import Phrase

_NOT_A_LINE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Declined(Exception):
    """A well-formed request that does not fit the table as it stands."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(why)
        self.phrase = why


class Asked:
    """A JSON object. Each method raises `BadInput`, naming the key."""

    def __init__(self, body: bytes) -> None:
        try:
            values = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise BadInput('the body is not JSON. Send an object such as {"move": "spin 3"}') from error
        if not isinstance(values, dict):
            raise BadInput('the body should be a JSON object, such as {"move": "spin 3"}')
        self._values: dict[str, Any] = values

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def is_null(self, key: str) -> bool:
        return self._get(key) is None

    def text(self, key: str) -> str:
        return _line(key, self._get(key))

    def texts(self, key: str) -> list[str]:
        return [_line(key, value) for value in self._list(key)]

    def word(self, key: str, choices: Iterable[str]) -> str:
        known = tuple(choices)
        if (word := self.text(key)) not in known:
            raise BadInput(f"{key}: {quoted(word)} is not one of: {', '.join(known)}")
        return word

    def flag(self, key: str) -> bool:
        if not isinstance(value := self._get(key), bool):
            raise BadInput(f"{key}: it should be true or false")
        return value

    def number(self, key: str, low: float, high: float) -> float:
        value = self._get(key)
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise BadInput(f"{key}: it should be a number from {low:g} to {high:g}")
        return value

    def integer(self, key: str, low: int, high: int) -> int:
        return _whole(key, self._get(key), low, high)

    def integers(self, key: str, low: int, high: int) -> list[int]:
        return [_whole(key, value, low, high) for value in self._list(key)]

    def table(self, key: str) -> dict[str, object]:
        """What is in it is for the caller to check."""
        if not isinstance(value := self._get(key), dict):
            raise BadInput(f"{key}: it should be an object")
        return value

    def _get(self, key: str) -> object:
        if key not in self._values:
            raise BadInput(f'the key "{key}" is missing')
        return self._values[key]

    def _list(self, key: str) -> list[object]:
        if not isinstance(value := self._get(key), list):
            raise BadInput(f"{key}: it should be a list")
        return value


def _line(key: str, value: object) -> str:
    if not isinstance(value, str) or _NOT_A_LINE.search(value := value.strip()):
        raise BadInput(f"{key}: it should be one line of text, in quotes")
    return value


def _whole(key: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise BadInput(f"{key}: it should be a whole number from {low} to {high}")
    return value
