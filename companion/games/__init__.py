"""The games: one folder each, with a `game.py` that defines `GAME`. An owner's games are single files."""

import importlib
import importlib.util
import sys
from functools import cache
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.base.own_files import listed
from companion.engine.game import Game


def game_names() -> list[str]:
    return sorted({*_shipped_games(), *_owners_games()})


def find_game(name: str) -> Game:
    wanted = name.strip().casefold()
    if wanted in _shipped_games():
        game: Game = importlib.import_module(f"{__name__}.{wanted.replace('-', '_')}.game").GAME
        return game
    if path := _owners_games().get(wanted):
        return _load_file(path)
    raise BadInput(f"there is no game {quoted(name)}. The games are: {', '.join(game_names())}")


@cache
def _shipped_games() -> frozenset[str]:
    return frozenset(path.parent.name.replace("_", "-") for path in Path(__file__).parent.glob("*/game.py"))


def _owners_games() -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in listed(folders.config_dir() / "games", "*.py")}


@cache
def _load_file(path: Path) -> Game:
    spec = importlib.util.spec_from_file_location(f"companion_game_{path.stem}", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:  # The owner's own code may raise anything.
        raise BadInput(f"{path}: this game cannot be loaded: {error!r}") from error
    game = getattr(module, "GAME", None)
    name = path.stem.replace("_", "-")
    if not isinstance(game, Game) or game.name != name:
        raise BadInput(f"{path}: it must set GAME to a `Game` whose rules are named {name}")
    if not (phrases := path.parent.parent / "phrases" / "en" / f"{name}.toml").is_file():
        raise BadInput(f"{path}: its words are missing. Put them in {phrases}, starting with a title")
    return game
