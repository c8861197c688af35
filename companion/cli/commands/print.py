"""Make a sheet to print: picture cards for the buttons, or pieces in place of lost ones.

It is one HTML file that fits both A4 and Letter. Open it in a browser, and print it at 100%.
"""

import argparse
from pathlib import Path

from companion.base.errors import BadInput, printable
from companion.cli import common
from companion.games import find_game
from companion.outputs.printing import CARDS, printable_sets, read_size, sheet
from companion.outputs.printing.page import OPENING
from companion.store.settings import load_settings

_STANDARD_OUTPUT = "-"


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser)
    parser.add_argument(
        "what", nargs="*", metavar="WHAT", help=f"{CARDS} (the default), caps, faces, or a piece such as tokens"
    )
    parser.add_argument(
        "--size", metavar="LENGTH", help="a pawn's height or anything else's width: 35 (mm), 3.5cm or 1.25in"
    )
    parser.add_argument("--output", metavar="FILE", help="default: GAME-WHAT.html here; - is standard output")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    game = find_game(arguments.game)
    names = list(dict.fromkeys(name.casefold() for name in arguments.what)) or [CARDS]
    size = None if arguments.size is None else read_size(arguments.size)
    text = sheet(game, names, size, load_settings().language)
    if arguments.output == _STANDARD_OUTPUT:
        print(text, end="")
        return
    path = Path(arguments.output or f"{game.name}-{'-'.join(names)}.html")
    _save(path, text)
    print(f"Open {printable(str(path))} in a browser, and print it at 100%.")
    if not arguments.what:
        print(f"You can also print: {', '.join(name for name in printable_sets(game) if name != CARDS)}.")


def _save(path: Path, text: str) -> None:
    if path.suffix.casefold() not in (".html", ".htm"):
        raise BadInput(f"{path}: the sheet is a web page, so its name must end in .html. A browser can save it as PDF")
    try:
        if path.exists() and not _is_a_sheet(path):
            raise BadInput(f"{path}: something else has that name. Choose another with --output")
        path.write_bytes(text.encode())
    except OSError as error:
        raise BadInput(f"{path}: the sheet cannot be saved: {error.strerror}") from error


def _is_a_sheet(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(OPENING)) in (OPENING.encode(), b"")
