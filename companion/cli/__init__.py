"""The `companion` command. Each module in `commands` is one command, and only the one that is run is imported."""

import argparse
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from companion.base.errors import NO_ROOM, BadInput, printable, quoted
from companion.cli import stopping
from companion.store.backup.staging import settle_if_cut_off

OBJECTS_BETWEEN_COLLECTIONS = 50_000
_OUTPUT_FAULTS = (errno.EBADF, errno.ENOBUFS, *NO_ROOM)
_DESCRIPTION = "Runs the table beside a cardboard board game, with buttons, lights and a voice."
_EPILOG = "Start with `companion demo`, or `companion play --web` to choose a game in your browser."


class _Help(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        # Every flag makes one of these, and with no width given it would import shutil and three compressors.
        columns = os.get_terminal_size(1).columns if os.isatty(1) else 0
        super().__init__(prog, width=(columns or 80) - 2)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"formatter_class": _Help, **options})

    def print_help(self, file: Any = None) -> None:
        # argparse's own says nothing if it cannot be written.
        print(self.format_help(), end="", file=file)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See `{self.prog} --help`")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"companion {version('cardboard-companion')}")
        parser.exit()


def build_parser(only: str | None = None) -> Parser:
    parser = Parser(prog="companion", description=_DESCRIPTION, epilog=_EPILOG)
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    names = sorted(path.stem for path in (Path(__file__).parent / "commands").glob("[a-z]*.py"))
    for name in [only] if only in names else names:
        module = importlib.import_module(f"{__name__}.commands.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        module.configure(commands.add_parser(str(name), help=summary, description=module.__doc__))
    parser.set_defaults(run=lambda _: parser.print_help())
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    if argv is None:
        # Starting makes many objects and hardly any garbage, so looking for it at Python's usual rate is time lost.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        _fill_closed_streams()
        stopping.is_own_process = True
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Records and JSON are UTF-8 whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            _finish_any_restore()
            arguments = build_parser(words[0] if words else None).parse_args(words)
            return arguments.run(arguments) or 0
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does.
        return 0
    except (BadInput, OSError) as error:
        with suppress(OSError):
            print(f"companion: {printable(_explained(error))}", file=sys.stderr)
        return 2
    finally:
        _drop_what_cannot_be_written()


def _finish_any_restore() -> None:
    """If that fails the command still runs, since the box must come up."""
    try:
        settle_if_cut_off()
    except BadInput as error:
        print(f"companion: {printable(str(error))}", file=sys.stderr)


def _explained(error: BadInput | OSError) -> str:
    if isinstance(error, BadInput):
        return str(error)
    if error.errno == errno.ENAMETOOLONG:
        return f"{quoted(error.filename)}: the name is too long. Each part of a path may have 255 bytes"
    if error.filename is None and error.errno in _OUTPUT_FAULTS:
        return f"the output cannot be written: {'it is closed' if error.errno == errno.EBADF else error.strerror}"
    return f"{error.filename}: cannot be used: {error.strerror}" if error.filename else str(error)


def _fill_closed_streams() -> None:
    """Otherwise the next file to be opened would take its number. Writing to a closed output still fails."""
    for name, flags, mode in (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode, closefd=False))


def _drop_what_cannot_be_written() -> None:
    """Python would try to flush it again on its way out, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
