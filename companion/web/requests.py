"""What a request asks for, read into typed values, and the ways to turn one down."""

import json
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, ValidationError, convert

from companion.base.errors import BadInput, quoted
from companion.base.phrase import Phrase

_Line = Annotated[str, Meta(pattern=r"\A\s*+[^\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]*+\s*\Z")]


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

    @property
    def keys(self) -> set[str]:
        return set(self._values)

    def is_null(self, key: str) -> bool:
        return self._read(key, Any, "anything") is None

    def text(self, key: str) -> str:
        return str(self._read(key, _Line, "one line of text, in quotes")).strip()

    def texts(self, key: str) -> list[str]:
        return [text.strip() for text in self._read(key, list[_Line], "a list, each one line of text in quotes")]

    def word(self, key: str, choices: Iterable[str]) -> str:
        known = tuple(choices)
        if (word := self.text(key)) not in known:
            raise BadInput(f"{key}: {quoted(word)} is not one of: {', '.join(known)}")
        return word

    def flag(self, key: str) -> bool:
        return bool(self._read(key, bool, "true or false"))

    def number(self, key: str, low: float, high: float) -> float:
        return float(self._read(key, Annotated[float, Meta(ge=low, le=high)], f"a number from {low:g} to {high:g}"))

    def integer(self, key: str, low: int, high: int) -> int:
        return int(self._read(key, Annotated[int, Meta(ge=low, le=high)], f"a whole number from {low} to {high}"))

    def integers(self, key: str, low: int, high: int) -> list[int]:
        kind = list[Annotated[int, Meta(ge=low, le=high)]]
        return list(self._read(key, kind, f"a list of whole numbers from {low} to {high}"))

    def table(self, key: str) -> dict[str, object]:
        """What is in it is for the caller to check."""
        return dict(self._read(key, dict, "an object"))

    def _read(self, key: str, kind: Any, wanted: str) -> Any:
        try:
            return convert(self._values[key], kind)
        except KeyError as error:
            raise BadInput(f'the key "{key}" is missing') from error
        except (ValidationError, UnicodeError) as error:
            raise BadInput(f"{key}: it should be {wanted}") from error
