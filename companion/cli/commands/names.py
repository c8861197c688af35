"""List, add or remove the children's names, which they then choose from the buttons.

A name that is typed for a game is added by itself. With none, a child is a colour or an animal.
"""

import argparse

from companion.base.errors import printable
from companion.cli import common
from companion.store.names import add_names, known_names, remove_names


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("change", nargs="?", choices=("add", "remove"), help="(default: only list them)")
    parser.add_argument("names", nargs="*", metavar="NAME", help='such as Ada Ben "Mary Ann", or Ada,Ben')
    common.add_json(parser)
    parser.set_defaults(run=run, refuse=parser.error)


def run(arguments: argparse.Namespace) -> None:
    given = [name for words in arguments.names for name in words.replace(";", ",").split(",") if name.strip()]
    if arguments.change and not given:
        arguments.refuse(f"{arguments.change} needs at least one name")
    names = known_names() if not given else add_names(given) if arguments.change == "add" else remove_names(given)
    if arguments.json:
        common.print_json({"names": names})
    else:
        print(
            "\n".join(map(printable, names)) or "There are no names yet. Add them with `companion names add Ada Ben`."
        )
