"""Save the family's games, boards, names and settings as one file.

It takes all that is in the config and data folders, but for cached speech, downloaded voices and the browsers' key.
`companion restore` puts it back.
"""

import argparse
import sys
from pathlib import Path

from companion.base.errors import BadInput, printable
from companion.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the zip file to write, or - for standard output")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from companion.store.archive import save_archive, write_archive

    if arguments.file != "-":
        contents = save_archive(Path(arguments.file))
        print(printable(f"Saved {contents} in {arguments.file}."))
    elif sys.stdout.isatty():
        raise BadInput("a zip file cannot be shown in a terminal. Give a name, such as family.zip")
    else:
        contents = write_archive(sys.stdout.buffer)
        print(f"Saved {contents}.", file=sys.stderr)
    for message in contents.warnings:
        common.warn(message)
