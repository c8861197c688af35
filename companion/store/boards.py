"""Finding, reading and saving board files. What is in one is each game's own business."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from companion.base import folders
from companion.base.errors import BadInput, printable, quoted
from companion.base.own_files import is_forgiving, read_own, write_own
from companion.base.text import MAX_BYTES, read_text
from companion.base.toml import edited, parse_toml, read_toml
from companion.engine.game import Game
from companion.engine.ply import Board
from companion.games import find_game, game_names

VERSION = 1
SAMPLE = "sample"
NONE = "none"


@dataclass(frozen=True)
class BoardFile:
    text: str = ""
    origin: str = "no board file"
    is_owners: bool = False
    """It is the saved board, or stands for it while there is none, so what is learned from play belongs to it."""

    def read(self, game: Game) -> Board[Any, Any]:
        file = parse_toml(self.text, self.origin)
        file.check_version(VERSION)
        if (named := file.text("game", game.name)).casefold() != game.name:
            raise file.error("game", f"this board is for {quoted(named)}, and the game is {game.name}")
        file.allow("version", "game", "sample", *game.board.keys)
        board = game.board.read(file)
        board.is_sample = file.flag("sample", False)
        return board


def saved_board_path(game: Game) -> Path:
    return folders.config_dir() / "boards" / f"{game.name}.toml"


def find_board(game: Game, choice: str | None) -> BoardFile:
    """`choice` is a file, `sample` or `none`. Without one it is the owner's saved board, if there is one."""
    if choice is None:
        return read_own(saved_board_path(game), partial(_owners_board, game))
    if choice == NONE:
        return BoardFile()
    if choice == SAMPLE:
        path = folders.shipped() / "boards" / f"{game.name}-sample.toml"
        if game.board.sample:
            return BoardFile(game.board.sample, "the sample")
        if not game.board.keys:
            return BoardFile()
    else:
        path = Path(choice)
    return BoardFile(read_text(path), str(path))


def _owners_board(game: Game, text: str) -> BoardFile:
    if not text:
        return BoardFile(is_owners=True)
    board = BoardFile(text, str(saved_board_path(game)), is_owners=True)
    # A command may be about to replace the very table that is wrong.
    if is_forgiving():
        board.read(game)
    return board


def playable_board(game: Game, choice: str | None) -> BoardFile:
    """As `find_board`, but a faulty file is refused now."""
    file = find_board(game, choice)
    file.read(game)
    return file


def game_of(path: Path) -> Game:
    """The game that a board file says it is for."""
    file = read_toml(path)
    if "game" not in file:
        raise file.error("game", f'it is missing. Add a line such as `game = "{game_names()[0]}"` at the top')
    name = file.text("game")
    try:
        return find_game(name)
    except BadInput as error:
        raise file.error("game", str(error)) from error


def board_text(game: Game, tables: Mapping[str, object], comments: Iterable[str] = ()) -> str:
    """A new file of plain tables. Values are written as JSON, which TOML reads alike, to keep tomlkit unloaded."""
    lines = [*(f"# {printable(comment)}" for comment in comments), f'game = "{game.name}"']
    for name, table in tables.items():
        assert isinstance(table, Mapping)
        if rows := [f"{key} = {json.dumps(value)}" for key, value in table.items() if value is not None]:
            lines += ["", f"[{name}]", *rows]
    return "".join(f"{line}\n" for line in lines)


def changed_board(game: Game, board: BoardFile, *changes: Mapping[str, object]) -> BoardFile:
    """The file with these tables put in, and its comments and other tables kept."""
    text = board.text
    for tables in changes:
        heading = {} if text.strip() else {"version": VERSION}
        text = edited(text, board.origin, {**heading, "game": game.name, **tables})
    return BoardFile(text, board.origin)


def save_board(game: Game, *changes: Mapping[str, object]) -> BoardFile:
    """Put these tables into the owner's board, keeping the rest. A result that would not load is not saved."""
    path = saved_board_path(game)
    board = changed_board(game, BoardFile(find_board(game, None).text, str(path)), *changes)
    board.read(game)
    if len(board.text.encode(errors="replace")) > MAX_BYTES:
        raise BadInput(f"{path}: cannot be saved: it would be over the limit of {MAX_BYTES:,} bytes")
    write_own(path, board.text)
    return board


def add_to_board(
    game: Game, table: str, name: str, entry: Mapping[str, object] | None, *, replace: bool = False
) -> bool:
    """Save an entry in one of the owner's tables. False if it has one of that name, which is left as it is.

    With `replace` that one goes, and with no entry nothing takes its place.
    """
    saved = find_board(game, None)
    if not replace and name in parse_toml(saved.text, saved.origin).table(table):
        return False
    save_board(game, {table: {name: None}}, {table: {name: entry}})
    return True
