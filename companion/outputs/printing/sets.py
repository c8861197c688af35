"""What can be printed for a game. `config/art/GAME.toml` says how each piece looks."""

import re
from contextlib import suppress
from typing import NamedTuple

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.phrase import Phrase, phrase
from companion.base.toml import Section, read_toml
from companion.engine.controls import Piece
from companion.engine.game import Game
from companion.outputs.printing.shapes import SMALLEST, Cutout, Shape
from companion.store.boards import find_board
from hw.events import FACE_KEYS

CARDS = "cards"
CAPS = "caps"
FACES = "faces"
VERSION = 1
_SEATS = 4
_MILLIMETRES = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": 25.4}
_SIZE = re.compile(r"([0-9]{1,4}(?:[.,][0-9]{1,4})?) *(mm|cm|in|)")


class Set(NamedTuple):
    """Things that are printed together, at one size."""

    name: str
    title: Phrase
    shape: Shape
    size: float
    """In millimetres: a pawn's height, and anything else's width."""
    cutouts: tuple[Cutout, ...]

    def sized(self, size: float | None) -> "Set":
        if size is not None and not SMALLEST <= size <= self.shape.largest:
            raise BadInput(
                f"the size of {self.name} can be from {SMALLEST} to {self.shape.largest} mm, not {size:g} mm"
            )
        return self if size is None else self._replace(size=size)


def read_size(text: str) -> float:
    """Millimetres, from a length as somebody with a ruler would write it."""
    found = _SIZE.fullmatch(text.strip().casefold())
    if found is None:
        raise BadInput(f"{quoted(text)} is not a size. Give millimetres, or a length such as 35mm, 3.5cm or 1.25in")
    return float(found[1].replace(",", ".")) * _MILLIMETRES[found[2]]


def printable_sets(game: Game) -> dict[str, Set]:
    """A game with no art of its own gets lettered cards and plain tokens."""
    path = folders.shipped() / "art" / f"{game.name}.toml"
    looks = read_toml(path) if path.is_file() else None
    if looks is not None:
        looks.check_version(VERSION)
    buttons = _buttons(game, has_art=path.with_suffix(".svg").is_file())
    sets = [
        Set(CARDS, phrase("print.cards"), Shape.CARD, 55, buttons),
        Set(CAPS, phrase("print.caps"), Shape.CAP, 45, buttons),
        Set(FACES, phrase("print.faces"), Shape.CAP, 14, _faces(game)),
        *(_pieces(game, piece, looks) for piece in game.controls.pieces if piece.printed),
    ]
    return {each.name: each for each in sets if each.cutouts}


def _buttons(game: Game, *, has_art: bool) -> tuple[Cutout, ...]:
    seats = [Cutout(f"common/seat-{seat + 1}", caption=phrase("print.seat")) for seat in range(_SEATS)]
    pictures = [
        Cutout(card.picture or f"{game.name}/{button}", caption=card.name, corner=f"common/button-{button}")
        if card.picture or has_art
        else Cutout(f"common/button-{button}")
        for button, card in game.cards.items()
    ]
    others = [Cutout(f"common/{name}", caption=phrase(f"print.{name}")) for name in ("tick", "undo")]
    return (*pictures, *seats, *others)


def _faces(game: Game) -> tuple[Cutout, ...]:
    """A colour's cap has its key's number too, since the keys are taught by number."""
    faces: tuple[str, ...] = ()
    with suppress(BadInput):
        faces = find_board(game, None).read(game).keyed_faces[: len(FACE_KEYS)]
    return tuple(
        Cutout(f"common/digit-{face}" if len(face) == 1 else face)
        if face.isdigit()
        else Cutout(f"{game.name}/hue-{face}", corner=f"common/digit-{key}")
        for key, face in enumerate(faces, 1)
    )


def _pieces(game: Game, piece: Piece, looks: Section | None) -> Set:
    title = phrase(f"piece.{piece.name}")
    if piece.pictures:
        shape = Shape.PAWN if piece.name == "pawns" else Shape.TOKEN
        return Set(piece.name, title, shape, 30, tuple(Cutout(each, each) for each in piece.pictures))
    if looks is None or piece.name not in looks:
        return Set(piece.name, title, Shape.TOKEN, 35, (Cutout("common/star", "common/logo"),) * piece.printed)
    look = looks.table(piece.name)
    look.allow("shape", "size", "faces", "backs")
    shape = look.choice("shape", Shape, Shape.TOKEN)
    faces = _filled(look.texts("faces"), piece.printed)
    backs = _filled(look.texts("backs"), piece.printed) if "backs" in look else faces
    cutouts = (Cutout(f"{game.name}/{face}", f"{game.name}/{back}") for face, back in zip(faces, backs, strict=True))
    return Set(piece.name, title, shape, look.integer("size", SMALLEST, shape.largest), tuple(cutouts))


def _filled(symbols: tuple[str, ...], count: int) -> tuple[str, ...]:
    """The last symbol stands for all the rest."""
    return (symbols + symbols[-1:] * count)[:count]
