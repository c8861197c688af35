"""Print the record of the game that was started last.

It holds the moves in force. One that nobody reported ends in `# assumed` or `# board`.
"""

import argparse

from companion.base import folders
from companion.cli import common
from companion.store.journal.journal import Journal
from companion.store.match import Match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--number", type=common.counting_number, metavar="N", help="the Nth game ever played instead")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with Journal(folders.data_dir(), read_only=True) as journal:
        try:
            print(Match.load(journal, arguments.number or journal.last_id()).record(), end="")
        finally:
            for message in journal.rescues:
                common.warn(message)
