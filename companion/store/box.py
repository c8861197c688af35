"""The owner's `box.toml`: which pieces each game has lost."""

from collections.abc import Iterable
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.toml import Section, edit_toml, parse_toml, read_toml
from companion.engine.game import Game
from companion.games import game_names

VERSION = 1


def box_path() -> Path:
    return folders.config_dir() / "box.toml"


def missing_pieces(game: Game) -> frozenset[str]:
    box = _read().table(game.name)
    box.allow("missing")
    return frozenset(box.words("missing", _names(game)) if "missing" in box else ())


def save_missing_pieces(game: Game, pieces: Iterable[str]) -> None:
    """The other games' tables and the owner's comments are kept. Raises `BadInput`, and then changes nothing."""
    lost = find_pieces(game, pieces)
    _read()
    edit_toml(box_path(), {"version": VERSION, game.name: {"missing": [name for name in _names(game) if name in lost]}})


def find_pieces(game: Game, words: Iterable[str]) -> frozenset[str]:
    """The pieces that these words name, in any letter case."""
    names, pieces = _names(game), set()
    for word in words:
        if (name := word.strip().casefold()) not in names:
            known = f"Its pieces are: {', '.join(names)}" if names else "It has no piece that can be replaced"
            raise BadInput(f"{game.name} has no piece {quoted(word)}. {known}")
        pieces.add(name)
    return frozenset(pieces)


def _names(game: Game) -> list[str]:
    return [piece.name for piece in game.controls.pieces]


def _read() -> Section:
    file = read_toml(box_path()) if box_path().exists() else parse_toml("", str(box_path()))
    file.check_version(VERSION)
    file.allow("version", *game_names())
    return file
