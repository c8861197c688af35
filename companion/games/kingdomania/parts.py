"""What is printed on the cardboard: tiles, figures and the die."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from companion.games.kingdomania.refusals import Why
from companion.kit import Phrase, Reason, Refusal, check_name, phrase, quoted

PATCH, GLITCH, SUCCESS, WARP = "patch", "glitch", "success", "warp"
TOKENS = (PATCH, GLITCH)
NUMBERS = tuple("0123456789")
FACES = (*NUMBERS, SUCCESS, GLITCH)
OWN_DIE = ("2", "3", "4", "5", SUCCESS, GLITCH)
"""Made up. The stand-in rolls it, and says so, until it is taught the real die."""
PAIR = 2
"""How many Patches mend a level, and how many Glitches crash one."""
DIE_BUTTON, PATCH_BUTTON, PLUG_BUTTON, TICK = "a", "b", "c", "ok"
"""Named for the pictures on their cards."""
EFFECTS = (*(f"bonus {amount}" for amount in NUMBERS[1:]), "reroll", "hop", "sweep", "action", "recharge")
MAX_LEVELS = 4
MAX_NUMBER = 999


class Kind(StrEnum):
    NEXUS = "nexus"
    LOCK = "lock"
    GLITCH = "glitch"
    PATCH = "patch"
    OTHER = "other"

    @property
    def spoken(self) -> Phrase:
        # A key that ends in `other` would be read as a plural.
        return phrase("kind.plain" if self is Kind.OTHER else f"kind.{self}")


RECIPE = MappingProxyType({Kind.NEXUS: 1, Kind.LOCK: 1, Kind.GLITCH: PAIR, Kind.PATCH: PAIR, Kind.OTHER: 4})
"""The ten tiles of a level."""
KIND_WORDS: tuple[Kind, ...] = tuple(kind for kind in Kind if kind is not Kind.OTHER)


class Tile(NamedTuple):
    name: str
    number: int
    kind: Kind = Kind.OTHER
    has_warp: bool = False
    symbols: tuple[str, ...] = ()

    def facts(self) -> dict[str, object]:
        kind = None if self.kind is Kind.OTHER else self.kind.value
        return {
            "name": self.name,
            "number": self.number,
            "kind": kind,
            "warp": self.has_warp,
            "symbols": [*self.symbols],
        }

    def words(self) -> tuple[str, ...]:
        """As they follow the name in a `tile` line."""
        kind = () if self.kind is Kind.OTHER else (self.kind.value,)
        return (str(self.number), *kind, *([WARP] if self.has_warp else []), *self.symbols)


class Figure(NamedTuple):
    name: str
    is_item: bool = False
    bonuses: Mapping[str, int] = MappingProxyType({})
    power: str = ""
    """The owner's own text. Only a collection has it."""
    is_action: bool = False
    effect: str = ""
    """One of `EFFECTS`. Without it, the players say what the power does."""

    def bonus_on(self, tile: Tile) -> int:
        return max((self.bonuses.get(symbol, 0) for symbol in tile.symbols), default=0)

    def words(self) -> tuple[str, ...]:
        return tuple(f"{symbol}+{bonus}" for symbol, bonus in self.bonuses.items())


def succeeds(face: str, needs: int) -> bool:
    return face == SUCCESS or (face != GLITCH and int(face) >= needs)


def read_face(word: str) -> str:
    if word.casefold() not in FACES:
        raise Refusal(Why.UNKNOWN_FACE, word=quoted(word))
    return word.casefold()


def checked(name: str) -> str:
    """A name for anything but a player, which may be one of the words that the players' names may not."""
    try:
        return check_name(name)
    except Refusal as refusal:
        if refusal.reason is not Reason.NAME_RESERVED:
            raise
    return name
