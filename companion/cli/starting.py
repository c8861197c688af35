"""Which game `companion play` is asked for. All of it is checked before anything is stored."""

import argparse
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.base.text import read_text
from companion.games import find_game
from companion.station.starting import NewGame
from companion.store.boards import find_board, playable_board
from companion.store.record import Record, new_header
from hw.events import SEAT_BUTTONS


def is_game_named(arguments: argparse.Namespace) -> bool:
    flags = ("game", "resume", "record", "players", "board", "rule")
    return any(getattr(arguments, flag) not in (None, False, []) for flag in flags)


def check_resume(arguments: argparse.Namespace) -> str | None:
    """The name of the game to resume, if one was given."""
    for flag in ("players", "board", "rule", "record"):
        if getattr(arguments, flag):
            raise BadInput(f"--{flag} cannot go with --resume: a saved game keeps its own")
    return find_game(arguments.game).name if arguments.game else None


def new_game(arguments: argparse.Namespace, language: str) -> NewGame:
    if arguments.record:
        return _from_record(arguments)
    if not arguments.game:
        raise BadInput("name a game, or give --resume, or --web alone. See `companion play --help`")
    game = find_game(arguments.game)
    if arguments.players is None:
        book = open_phrasebook(None, language)
        players = [book.say(phrase(f"colour.{seat}")) for seat in SEAT_BUTTONS[: max(2, game.rules.seats[0])]]
    else:
        players = [arguments.players]
    header = new_header(game, players, (tuple(rule.replace("=", " ").split()) for rule in arguments.rule), language)
    return NewGame(game, header, playable_board(game, arguments.board))


def _from_record(arguments: argparse.Namespace) -> NewGame:
    if arguments.players or arguments.rule:
        raise BadInput("--players and --rule cannot go with --record: the record's header gives them")
    record = Record(read_text(Path(arguments.record)), arguments.record)
    if arguments.game and find_game(arguments.game) is not record.game:
        raise BadInput(f"{arguments.record}: it is a record of {record.game.name}, not of {arguments.game}")
    return NewGame.from_record(record, find_board(record.game, arguments.board))
