"""Check a game record, and print where it leads.

It needs no board file and no rig, adds no move of its own, and saves nothing.
"""

import argparse
from pathlib import Path
from typing import Any

from companion.base.errors import printable
from companion.base.text import read_text
from companion.cli import common
from companion.engine.ply import Ply
from companion.store.record import Record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help="a text file, such as `companion export` prints")
    parser.add_argument("--each", action="store_true", help="print the state after the header and after every line")
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    show = _print_state if arguments.json else _print_words
    for _, head in Record(read_text(Path(arguments.record)), arguments.record).replay():
        if arguments.each:
            show(head)
    if not arguments.each:
        show(head)


def _print_state(head: Ply[Any, Any]) -> None:
    common.print_json(head.facts())


def _print_words(head: Ply[Any, Any]) -> None:
    print(printable(f"After move {head.depth}, `{head.text}`:") if head.before else "At the start:")
    for key, value in head.facts().items():
        if value not in (None, [], {}):
            print(printable(f"  {key}: {_words(value)}"))


def _words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.0%}" if isinstance(value, float) else str(value)
