"""Running a station for a command, with whichever screen suits."""

import argparse
import gc
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from companion.base.errors import BadInput, quoted
from companion.base.spool import spooled
from companion.cli import stopping
from companion.cli.common import stopping_on_signals
from companion.outputs.events import Event, Output, Stored
from companion.outputs.text import Transcript
from companion.station.session import Session

if TYPE_CHECKING:
    from companion.web.server import Web


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{quoted(text)} should be a number from 1 to 65535, or 0 for any free port")
    return int(text)


def add_web_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--web", action="store_true", help="serve the table to a browser on this machine")
    parser.add_argument("--port", type=_port, metavar="N", help="its port (default: 8080, or the next that is free)")
    parser.add_argument("--lan", action="store_true", help="serve it to the home network too, behind a join code")


def wants_web(arguments: argparse.Namespace) -> bool:
    if arguments.port is not None and not (arguments.web or arguments.lan):
        raise BadInput("--port needs --web")
    return bool(arguments.web or arguments.lan)


def add_screen(session: Session, *, is_watching: bool = False, is_plain: bool = False) -> None:
    """The terminal table if there is a terminal, and otherwise lines of text. A watcher can only quit."""
    if has_terminal() and not is_plain:
        from companion.cli.keyboard import add_terminal

        add_terminal(session, is_watching=is_watching)
    else:
        session.station.add_output(Transcript())


def add_web(session: Session, arguments: argparse.Namespace) -> "Web | None":
    """Serve the table if the flags ask for it, and say where."""
    if not wants_web(arguments):
        return None
    from companion.web.server import attach

    web = attach(session, arguments.port, is_lan=arguments.lan)
    # Posted, since only the running table is safe from a reader that has stalled.
    session.station.loop.post(partial(_invite, web))
    return web


def _invite(web: "Web") -> None:
    with suppress(OSError):
        print(web.invitation(with_square=sys.stderr.isatty()), file=sys.stderr, flush=True)


class _Sweeper(Output):
    """A game's follower leaves many megabytes in cycles, and Python is told to look for those only seldom."""

    def __init__(self, session: Session) -> None:
        self._loop = session.station.loop
        self._had_game = session.station.activity.match is not None

    def follow(self, event: Event) -> None:
        if isinstance(event, Stored) and event.change is None:
            if self._had_game:
                self._loop.post(gc.collect)
            self._had_game = event.match is not None


def run_until_stopped(session: Session, *, is_output_a_log: bool = False) -> None:
    """A table that only logs plays on without its reader. Any other stops, and raises what the write did."""
    loop, lost, signals = session.station.loop, list[OSError](), list[int]()

    session.station.add_output(_Sweeper(session))

    def when_lost(error: OSError) -> None:
        if not (is_output_a_log or lost):
            lost.append(error)
            loop.stop()

    # In this order, so that a signal also ends the wait for a slow reader.
    with spooled(when_lost, lambda: is_output_a_log or bool(signals)), stopping_on_signals(loop, signals.append):
        loop.run()
        stopping.exit_status = 2 if session.station.journal.unsaved else 0
    if lost:
        raise lost[0]
