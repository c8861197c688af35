"""The `companion` command. Each module in `commands` is one command, and only the one that is run is imported."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from companion.base.errors import BadInput, printable

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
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
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Records and JSON are UTF-8 whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = build_parser(words[0] if words else None).parse_args(words)
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except BadInput as error:
        print(f"companion: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would try to flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status or 0
