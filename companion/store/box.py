"""The owner's `box.toml`: which pieces each game has lost."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput, TooNew, quoted
from companion.base.own_files import edit_own_toml, forgiving, is_forgiving, read_own_toml
from companion.base.toml import Section
from companion.engine.game import Game
from companion.games import find_game, game_names

VERSION = 1


def box_path() -> Path:
    return folders.config_dir() / "box.toml"


def missing_pieces(game: Game) -> frozenset[str]:
    try:
        return read_own_toml(box_path(), partial(_read, game))
    except TooNew:
        raise
    except BadInput as error:
        raise BadInput(f"{error}. Correct it, or start afresh with `companion box {game.name} --found all`") from error


def mend_box(game: Game, warn: Callable[[str], object]) -> None:
    """Set a bad file aside, for one who is about to say afresh what is in this box."""
    try:
        missing_pieces(game)
    except TooNew:
        raise
    except BadInput:
        with forgiving(lambda mishap: warn(mishap.message)):
            missing_pieces(game)


def save_missing_pieces(game: Game, pieces: Iterable[str]) -> None:
    """The other games' tables and the owner's comments are kept. Raises `BadInput`, and then changes nothing."""
    lost = find_pieces(game, pieces)
    missing_pieces(game)
    changes = {"version": VERSION, game.name: {"missing": [name for name in _names(game) if name in lost]}}
    edit_own_toml(box_path(), changes, partial(_read, game))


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


def _read(game: Game, file: Section) -> frozenset[str]:
    file.check_version(VERSION)
    file.allow("version", *game_names())
    if is_forgiving():
        # It is about to be kept as a good copy, for every game.
        for name in set(file) - {"version", game.name}:
            if other := _game_if_it_loads(name):
                _missing(other, file)
    return _missing(game, file)


def _missing(game: Game, file: Section) -> frozenset[str]:
    box = file.table(game.name)
    box.allow("missing")
    return frozenset(box.words("missing", _names(game)) if "missing" in box else ())


def _game_if_it_loads(name: str) -> Game | None:
    try:
        return find_game(name)
    except BadInput:
        return None
