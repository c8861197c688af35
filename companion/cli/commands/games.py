"""List the saved games, or take one out of the list, the tally and the greetings.

The others keep their numbers. Nothing is erased, so `restore` brings one back.
"""

import argparse

from companion.base import folders
from companion.base.errors import printable
from companion.cli import common
from companion.store.journal.journal import Journal
from companion.store.record import players_in


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("change", nargs="?", choices=("remove", "restore"), help="(default: only list them)")
    parser.add_argument("number", nargs="?", type=common.counting_number, metavar="N", help="as the list gives it")
    common.add_json(parser)
    parser.set_defaults(run=run, refuse=parser.error)


def run(arguments: argparse.Namespace) -> None:
    change, number = arguments.change, arguments.number
    if change and not number:
        arguments.refuse(f"{change} needs a game's number")
    with common.journal_to_mend() if change else Journal(folders.data_dir(), read_only=True) as journal:
        if change:
            journal.remove(number, is_removed=change == "remove")
        games = journal.past_games()[::-1]
        for message in journal.rescues:
            common.warn(message)
    if change and not arguments.json:
        back = f"removed. `companion games restore {number}` brings it back" if change == "remove" else "back"
        print(f"Game {number} is {back}.")
        return
    for opening, outcome in games:
        players = players_in(opening.header)
        winner = outcome if outcome in players else None
        if arguments.json:
            game = {"number": opening.id, "game": opening.game, "players": players, "winner": winner}
            common.print_json(game | {"outcome": outcome, "started": opening.started})
        else:
            result = f"{winner} won" if winner else outcome or "not finished"
            print(printable(f"{opening.id:3}  {opening.started[:10]}  {opening.game}  {', '.join(players)}: {result}"))
    if not (games or arguments.json):
        print("There are no saved games.")
