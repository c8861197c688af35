"""Put back the games, boards, names and settings that `companion backup` or the page saved.

Its games replace those here, and its files those of the same name. What was here is first saved as a backup of its
own. A bad file is refused, and nothing changes.
"""

import argparse
import sys
from pathlib import Path

from companion.base.errors import printable
from companion.base.text import cannot_read
from companion.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the zip file, or - for standard input")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    import shutil
    import tempfile

    from companion.store.archive import restore_archive

    path = Path(arguments.file)
    if arguments.file == "-":
        # A zip file is read from its end, which a pipe does not allow.
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            contents, kept = restore_archive(copy, "standard input")
    else:
        try:
            file = path.open("rb")
        except IsADirectoryError as error:
            raise cannot_read(path, ValueError("it is a folder. If a browser has unzipped it, zip it again")) from error
        except OSError as error:
            raise cannot_read(path, error) from error
        with file:
            contents, kept = restore_archive(file, str(path))
    print(f"Restored {contents}.")
    for message in contents.warnings:
        common.warn(message)
    if kept:
        print(printable(f"What was here before is saved in {kept}."))
