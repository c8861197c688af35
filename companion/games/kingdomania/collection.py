"""The owner's collection file: each tile and figure described once, and the die."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from companion.games.kingdomania.parts import (
    EFFECTS,
    FACES,
    GLITCH,
    KIND_WORDS,
    MAX_NUMBER,
    OWN_DIE,
    WARP,
    Figure,
    Kind,
    Tile,
    checked,
)
from companion.kit import MAX_NAME, Ply, Refusal, Section, fold, quoted, split_words

T = TypeVar("T")

MAX_FACES = 20
MAX_POWER = 400
"""Characters of a power's text, which is read aloud."""


class Collection(NamedTuple):
    """Tiles and figures are found by their folded names."""

    tiles: Mapping[str, Tile] = MappingProxyType({})
    figures: Mapping[str, Figure] = MappingProxyType({})
    die: tuple[str, ...] = ()

    @classmethod
    def read(cls, file: Section) -> "Collection":
        characters = _entries(file.table("characters"), _read_character)
        items = _entries(file.table("items"), _read_item)
        for name in characters.keys() & items.keys():
            raise file.table("items").error(items[name].name, "a character has this name too. Rename one of them")
        return cls(_entries(file.table("tiles"), _read_tile), characters | items, _read_die(file.table("die")))

    @property
    def any_die(self) -> tuple[str, ...]:
        """The die that a stand-in rolls, and that hints reckon with."""
        return self.die or OWN_DIE

    @property
    def faces(self) -> list[str]:
        """What the players may have rolled."""
        return [face for face in FACES if face in (self.die or FACES)]

    @property
    def characters(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if not figure.is_item]

    @property
    def items(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.is_item]

    def figure(self, name: str) -> Figure:
        """One that is not in the collection has no text. A ready-made level calls a second copy `NAME 2`."""
        return self.figures.get(fold(name)) or self.figures.get(fold(name.removesuffix(" 2"))) or Figure(name)


class _Board(Protocol):
    collection: Collection


def collection_of(head: Ply[Any, None]) -> Collection:
    return cast(_Board, head.board).collection


def tidy_name(text: str) -> str | None:
    """The name as a record would hold it, or None if no record could."""
    name = " ".join(text.replace("\u200b", "").split())
    try:
        return name if split_words(f'"{checked(name)}"') == (name,) else None
    except Refusal:
        return None


def is_symbol(word: str) -> bool:
    return tidy_name(word) is not None and fold(word) not in (*KIND_WORDS, WARP)


def _entries(section: Section, read: Callable[[str, Section], T]) -> dict[str, T]:
    entries: dict[str, T] = {}
    for key in section:
        name = tidy_name(section.spelling(key))
        if name is None:
            raise section.error(key, f"a name has 1 to {MAX_NAME} characters, and no comma, semicolon, # or quote")
        if fold(name) in entries:
            raise section.error(key, "it is given twice. Keep one")
        entries[fold(name)] = read(name, section.table(section.spelling(key)))
    return entries


def _symbol(section: Section, key: str, word: str) -> str:
    if not is_symbol(word):
        raise section.error(
            key, f"{quoted(word)} cannot be a symbol. Give one word such as star, but not a tile's kind or {WARP}"
        )
    return fold(tidy_name(word) or word)


def _read_tile(name: str, tile: Section) -> Tile:
    tile.allow("number", "kind", WARP, "symbols")
    symbols = tile.texts("symbols") if "symbols" in tile else ()
    return Tile(
        name,
        tile.integer("number", 0, MAX_NUMBER),
        tile.choice("kind", Kind, Kind.OTHER),
        tile.flag(WARP, False),
        tuple(dict.fromkeys(_symbol(tile, "symbols", word) for word in symbols)),
    )


def _read_power(figure: Section) -> str:
    text = " ".join(figure.text("power", "").split())
    if len(text) > MAX_POWER:
        raise figure.error("power", f"it is over the limit of {MAX_POWER} characters")
    return text


def _read_effect(figure: Section) -> str:
    return figure.word("effect", EFFECTS) if "effect" in figure else ""


def _read_character(name: str, figure: Section) -> Figure:
    figure.allow("bonuses", "power", "action", "effect")
    table = figure.table("bonuses")
    bonuses = {_symbol(table, key, table.spelling(key)): table.integer(key, 0, MAX_NUMBER) for key in table}
    return Figure(name, False, bonuses, _read_power(figure), figure.flag("action", False), _read_effect(figure))


def _read_item(name: str, figure: Section) -> Figure:
    figure.allow("power", "effect")
    return Figure(name, is_item=True, power=_read_power(figure), effect=_read_effect(figure))


def _read_die(die: Section) -> tuple[str, ...]:
    die.allow("faces")
    if "faces" not in die:
        return ()
    faces = die.words("faces", FACES)
    if not is_die(faces):
        raise die.error("faces", f"list 2 to {MAX_FACES} faces, of which some but not all are {GLITCH}")
    return faces


def is_die(faces: tuple[str, ...]) -> bool:
    return 0 < faces.count(GLITCH) < len(faces) <= MAX_FACES
