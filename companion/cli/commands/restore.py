"""Put back the games, boards, names and settings that `companion backup` or the page saved.

Its games replace those here, and its files those of the same name. What was here is first saved as a backup of its
own. It is all or nothing, even if it is cut off. A bad file is refused.
"""

import argparse
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from companion.base import folders
from companion.base.errors import BadInput, printable
from companion.base.lock import locked
from companion.base.text import cannot_read
from companion.cli import common, stopping


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the zip file, or - for standard input")
    parser.add_argument("--with-code", action="store_true", help="put back games' own code too. It can do anything")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from companion.store.backup.restoring import unpacked

    origin = "standard input" if arguments.file == "-" else arguments.file
    with stopping.on_signals(), ExitStack() as past_stopping:
        with (
            locked(folders.data_dir()),
            _piped() if arguments.file == "-" else _opened(Path(arguments.file)) as file,
            unpacked(file, origin, with_code=arguments.with_code) as restore,
        ):
            kept = restore.keep_what_is_here()
            past_stopping.enter_context(stopping.on_signals(signal.SIG_IGN))
            restore.put_in_place()
        print(f"Restored {restore.contents}.")
        for message in restore.contents.warnings:
            common.warn(message)
        if restore.code:
            common.warn(f"code is left out: {', '.join(restore.code)}. If it is your own, restore with --with-code")
        if kept:
            print(printable(f"What was here before is saved in {kept}."))


@contextmanager
def _piped() -> Iterator[IO[bytes]]:
    """A zip file is read from its end, which a pipe does not allow. `/tmp` may be in memory."""
    import shutil
    import tempfile

    try:
        with tempfile.TemporaryFile(dir=folders.data_dir()) as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            yield copy
    except OSError as error:
        cause = f"the backup cannot be unpacked there, so nothing was changed: {error.strerror}"
        raise BadInput(f"{folders.data_dir()}: {cause}") from error


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except IsADirectoryError as error:
        raise cannot_read(path, ValueError("it is a folder. If a browser has unzipped it, zip it again")) from error
    except OSError as error:
        raise cannot_read(path, error) from error
