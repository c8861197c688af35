"""Something to say, before it is put into any language."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Slot: TypeAlias = "str | int | Phrase | tuple[str | Phrase, ...]"


class Phrase(NamedTuple):
    key: str
    """Its dotted key in the phrase files."""
    slots: Mapping[str, Slot]


def phrase(key: str, /, **slots: Slot) -> Phrase:
    """A slot called `count` chooses between a phrase's `one` and `other` forms. A tuple is read as a list."""
    return Phrase(key, slots)


def phrases_if(are_wanted: Mapping[str, object]) -> tuple[Phrase, ...]:
    """Those keys whose values are true, in order."""
    return tuple(phrase(key) for key, is_wanted in are_wanted.items() if is_wanted)
