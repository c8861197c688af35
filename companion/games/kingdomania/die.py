"""The die, real or played by the companion."""

from typing import Any

from companion.games.kingdomania.collection import collection_of
from companion.games.kingdomania.parts import NUMBERS
from companion.kit import Moment, Phrase, phrase

DIE = "die"


def is_lost(at: Moment[Any, None]) -> bool:
    return at.setting.stands_in(DIE)


def draw(at: Moment[Any, None]) -> str:
    die = collection_of(at.head).any_die
    return die[int(at.draw() * len(die))]


def face_name(face: str) -> Phrase:
    return phrase("text", text=face) if face in NUMBERS else phrase(f"face.{face}")
