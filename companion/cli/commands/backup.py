"""Save the family's games, boards, names and settings as one file.

It takes all that is in the config and data folders, but for cached speech, downloaded voices and the browsers' key.
Every game is checked on the way. It never replaces a backup that holds more. `companion restore` puts it back.
"""

import argparse
import sys
from pathlib import Path

from companion.base import folders
from companion.base.errors import BadInput, printable
from companion.base.lock import UNSAVED, holds_unsaved_moves
from companion.cli import common, stopping


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the zip file to write, or - for standard output")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from companion.store.backup.saving import Backup

    is_piped = arguments.file == "-"
    if is_piped and sys.stdout.isatty():
        raise BadInput("a zip file cannot be shown in a terminal. Give a name, such as family.zip")
    lacks = [UNSAVED] if holds_unsaved_moves(folders.data_dir()) else []
    backup = Backup()
    try:
        with stopping.on_signals():
            if is_piped:
                sys.stdout.buffer.writelines(backup.blocks())
                sys.stdout.buffer.flush()
            else:
                backup.save(Path(arguments.file))
    except BrokenPipeError as error:
        raise BadInput("the backup was not saved: its reader stopped reading") from error
    for message in backup.warnings:
        common.warn(message)
    where = "" if is_piped else f" in {arguments.file}"
    if lacks := [*backup.unreadable.values(), *lacks]:
        raise BadInput(f"the backup{where} has {backup.contents}, and is not complete: {'; '.join(lacks)}")
    print(printable(f"Saved {backup.contents}{where}."), file=sys.stderr if is_piped else sys.stdout)
