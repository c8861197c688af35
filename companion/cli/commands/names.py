"""List, add, remove or rename the children's names, which they then choose from the buttons.

A name that is typed for a game is added by itself. With none, a child is a colour or an animal.
`rename OLD NEW` mends a name in every past game too. If NEW is known already, the two become one child.
"""

import argparse

from companion.base.errors import printable
from companion.cli import common
from companion.store.names import add_names, known_names, remove_names


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("change", nargs="?", choices=("add", "remove", "rename"), help="(default: only list them)")
    parser.add_argument("names", nargs="*", metavar="NAME", help='such as Ada Ben "Mary Ann", or Ada,Ben')
    common.add_json(parser)
    parser.set_defaults(run=run, refuse=parser.error)


def run(arguments: argparse.Namespace) -> None:
    if arguments.change == "rename":
        if len(arguments.names) != 2:
            arguments.refuse('rename needs the old name and the new one, such as Adda Ada, or Mary "Mary Ann"')
        _rename(*arguments.names, is_told=not arguments.json)
        arguments.change, arguments.names = None, []
        if not arguments.json:
            return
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


def _rename(old: str, new: str, *, is_told: bool) -> None:
    from companion.outputs.sound.family_sounds import rename_recording
    from companion.store.renaming import Renaming

    with common.journal_to_mend() as journal:
        renaming = Renaming(journal, old, new)
        games = len(renaming.finish())
        for message in journal.rescues:
            common.warn(message)
    rename_recording(renaming.old, renaming.new)
    if is_told:
        print(f"{renaming.old} is now {renaming.new}, in {games} saved game{'s' * (games != 1)}.")
