"""Flags and output that several commands share."""

import argparse
import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.base import folders
from companion.base.errors import printable, quoted
from companion.base.lock import InUse
from companion.cli import stopping
from companion.games import game_names
from hw.loop import Loop

if TYPE_CHECKING:
    from companion.store.journal.journal import Journal


def add_game(parser: argparse.ArgumentParser, *, is_optional: bool = False) -> None:
    names = ", ".join(game_names()).replace("%", "%%")
    parser.add_argument("game", nargs="?" if is_optional else None, metavar="GAME", help=f"one of: {names}")


def add_rig(parser: argparse.ArgumentParser, default: str = "the saved rig, or else the simulated starter") -> None:
    parser.add_argument(
        "--rig", metavar="NAME", help=f"starter, reference, pico, usb, one of your own, or a file (default: {default})"
    )


def add_simulated(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--simulated", action="store_true", help="run the rig on mock pins, with no Pi")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print only JSON, one object a line")


def counting_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text[:19]) < 10**18):
        raise argparse.ArgumentTypeError(f"{quoted(text)} should be a whole number, 1 or more")
    return int(text)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def warn(message: str) -> None:
    print(f"companion: {printable(message)}", file=sys.stderr)


def journal_to_mend() -> "Journal":
    from companion.store.journal.journal import Journal

    try:
        return Journal(folders.data_dir())
    except InUse as error:
        advice = "Mend this on its page, or stop it first if it has saved its moves"
        raise InUse(f"{folders.data_dir()}: a running companion is using it. {advice}") from error


@contextmanager
def stopping_on_signals(loop: Loop, when_caught: Callable[[int], object] = lambda _: None) -> Iterator[None]:
    """So that the lights go off and the terminal is put back."""

    def stop(kind: int, _: object) -> None:
        if stopping.insist():
            before.clear()
        when_caught(kind)
        loop.stop()

    before = {kind: signal.getsignal(kind) for kind in stopping.SIGNALS}
    for kind in stopping.SIGNALS:
        signal.signal(kind, stop)
    try:
        yield
    finally:
        for kind, action in tuple(before.items()):
            signal.signal(kind, action)
