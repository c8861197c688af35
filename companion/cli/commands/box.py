"""Check what is in a game's box, and get a stand-in for whatever is lost.

With a game, and a terminal or real buttons, it asks about each piece. With --lost or --found it asks nothing.
With no game it lists every box.
"""

import argparse

from companion.base.errors import BadInput, printable
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.cli import common
from companion.cli.running import add_screen, has_terminal, run_until_stopped
from companion.engine.game import Game
from companion.games import find_game, game_names
from companion.station.box_check import BoxCheck, box_contents
from companion.station.farewell import Exit
from companion.station.session import open_session
from companion.store.box import find_pieces, mend_box, missing_pieces, save_missing_pieces
from companion.store.journal.journal import Journal
from companion.store.rigs import choose_rig
from companion.store.settings import Settings, load_settings
from hw.loop import Loop

_ALL = "all"


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser, is_optional=True)
    for flag, summary in (
        ("--lost", "these are missing, such as spinner,tokens"),
        ("--found", f"these are back in the box, or `{_ALL}`"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar="PIECES", help=summary)
    common.add_rig(parser)
    common.add_simulated(parser)
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings, has_changes = load_settings(), bool(arguments.lost or arguments.found)
    if arguments.game is None and has_changes:
        raise BadInput(f"--lost and --found need a game, one of: {', '.join(game_names())}")
    games = [find_game(name) for name in (game_names() if arguments.game is None else [arguments.game])]
    if has_changes:
        _change(games[0], arguments.lost, arguments.found)
    elif arguments.game is not None and not arguments.json:
        _ask(games[0], settings, arguments)
    for game in games:
        _show(game, settings.language, as_json=arguments.json)


def _words(values: list[str]) -> list[str]:
    return [word for value in values for word in value.replace(",", " ").replace(";", " ").split() or [value]]


def _change(game: Game, lost_words: list[str], found_words: list[str]) -> None:
    named = [word for word in _words(found_words) if word.casefold() != _ALL]
    lost, found = find_pieces(game, _words(lost_words)), find_pieces(game, named)
    if both := lost & found:
        raise BadInput(f"{min(both)} is given to both --lost and --found. Keep one")
    if is_all_found := named != _words(found_words):
        mend_box(game, common.warn)
    save_missing_pieces(game, lost if is_all_found else (missing_pieces(game) | lost) - found)


def _ask(game: Game, settings: Settings, arguments: argparse.Namespace) -> None:
    rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=arguments.simulated)
    if is_simulated and not has_terminal():
        return
    mend_box(game, common.warn)
    with (
        Journal() as journal,
        open_session(Loop(), rig, journal, settings, is_simulated=is_simulated, home=Exit) as session,
    ):
        check = BoxCheck(session.station, game, session.station.home.come_back)
        add_screen(session)
        session.add_sound()
        session.station.attend(check)
        run_until_stopped(session)


def _show(game: Game, language: str, *, as_json: bool) -> None:
    book = open_phrasebook(game.name, language)
    pieces = box_contents(game, book)
    if as_json:
        common.print_json({"game": game.name, "pieces": pieces})
        return
    print(printable(f"{book.say(phrase('title'))} ({game.name})"))
    if not pieces:
        print(f"  {book.say(phrase('box.nothing-to-check'))}")
    for piece in pieces:
        key = f"box.row.{piece['stand_in'] if piece['missing'] else 'here'}"
        state = book.say(phrase(key, command=f"companion print {game.name} {piece['name']}"))
        name, label = (piece[column].ljust(max(len(its[column]) for its in pieces)) for column in ("name", "label"))
        print(printable(f"  {name}  {label}  {state}"))
