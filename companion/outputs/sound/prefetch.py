"""What a game may say, from whatever its phrasebook holds, so that it can be made before it is needed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from companion.base.phrase import Phrase, Slot, phrase
from companion.outputs.sound.cast import ROLES
from companion.outputs.sound.script import Part, Scriptwriter, Sentence

_NUMBERS = range(21)
_COUNTS = range(2, 7)
_MAX_FILLINGS = 60
_UNKNOWN = "\ue000"
"""Fills a slot whose values cannot be listed."""
_PRESSING = (
    "welcome",
    "memory",
    "brief",
    "setup",
    "ask",
    "news",
    "question",
    "look",
    "answer",
    "guess",
    "odds",
    "lesson",
    "ending",
    "lobby",
    "seats",
)
_ONLY_SHOWN = ("web", "art", "print", "how", "rule", "blurb", "note", "music")


def is_spoken(key: str) -> bool:
    """Whether it is a line of ordinary play."""
    return key.partition(".")[0] in (*_PRESSING, *ROLES)


def likely_parts(writers: Sequence[Scriptwriter], names: Sequence[str] = ()) -> Iterator[Part]:
    """The most pressing first. `names` are the board's own, such as its tiles'.

    Once the pieces are made, any sentence can be put together from them at once. The usual ones are made whole too.
    """
    for writer in writers:
        yield from _values(writer, "text", [*_people(writer), *names, *_NUMBERS])
        yield from _pieces(writer, _keys(writer, _PRESSING))
    # One character at a time, since Piper must be loaded again for each.
    for writer, role in product(writers, ROLES):
        yield from _wholes(writer, keys := _keys(writer, [role]))
        if slotted := [key for key in keys if writer.book.slots(key)]:
            yield from _values(writer, role, [*_people(writer), *_NUMBERS[:11], _joining_word(writer)])
            yield from _pieces(writer, slotted)
    for writer in writers:
        yield from _pieces(writer, _other_keys(writer))
    for writer in writers:
        yield from _wholes(writer, _keys(writer, _PRESSING))
    for writer in writers:
        yield from _wholes(writer, [key for key in _other_keys(writer) if len(writer.book.slots(key)) == 1])


def _keys(writer: Scriptwriter, groups: Iterable[str]) -> list[str]:
    return [key for group in groups for key in writer.book.wordings if key.partition(".")[0] == group]


def _other_keys(writer: Scriptwriter) -> list[str]:
    return [key for key in writer.book.wordings if not is_spoken(key) and key.partition(".")[0] not in _ONLY_SHOWN]


def _people(writer: Scriptwriter) -> list[str]:
    return [*writer.players, *(f"{name}'s" for name in writer.players if writer.book.language == "en")]


def _joining_word(writer: Scriptwriter) -> str:
    return writer.book.say(phrase("list", first="", last="")) if "list" in writer.book.wordings else ""


def _values(writer: Scriptwriter, key: str, values: Iterable[str | int]) -> Iterator[Part]:
    for value in values:
        for sentence in writer.sentences(phrase(key, text=value), lambda what: str(what.slots["text"])):
            yield from sentence.pieces


def _pieces(writer: Scriptwriter, keys: Iterable[str]) -> Iterator[Part]:
    # The word before a name may depend on how the name begins: "y Ana", but "e Inés".
    starts = ("", "i", "o") if writer.book.language.startswith("es") else ("",)
    for key, start in product(keys, starts):
        for sentence in _sentences(writer, Phrase(key, dict.fromkeys(writer.book.slots(key), start + _UNKNOWN))):
            yield from (piece for piece in sentence.pieces if _UNKNOWN not in piece[0])


def _wholes(writer: Scriptwriter, keys: Iterable[str]) -> Iterator[Part]:
    for key in keys:
        slots = sorted(writer.book.slots(key))
        fillings = list(product(*(_fillings(writer, key, slot) for slot in slots)))
        for values in fillings if len(fillings) <= _MAX_FILLINGS else ():
            if len(people := [value for value in values if value in writer.players]) == len(set(people)):
                for sentence in _sentences(writer, Phrase(key, dict(zip(slots, values, strict=True)))):
                    yield from sentence.whole if _UNKNOWN not in sentence.text else ()


def _fillings(writer: Scriptwriter, key: str, slot: str) -> Sequence[Slot]:
    if slot in ("player", "other"):
        return writer.players or [_UNKNOWN]
    if slot == "players" and writer.players:
        return [tuple(writer.players)]
    if slot == "count":
        return {"one": [1], "other": _COUNTS}.get(key.rpartition(".")[2], [1, *_COUNTS])
    return [phrase(slot) if slot in writer.book.wordings and not writer.book.slots(slot) else _UNKNOWN]


def _sentences(writer: Scriptwriter, what: Phrase) -> Iterator[Sentence]:
    for variant in range(len(writer.book.wordings[what.key])):
        yield from writer.sentences(what, partial(writer.book.say, variant=variant))
