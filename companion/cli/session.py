"""Opening a station for a command: the rig, the journal, and whichever screen and sound suit."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.base import folders
from companion.base.errors import BadInput, quoted
from companion.cli.common import stopping_on_signals
from companion.outputs.text import Transcript
from companion.station import rigging
from companion.station.station import Activity, Station
from companion.store.journal.journal import Journal
from companion.store.settings import Settings
from hw.loop import Loop
from hw.rig import Rig

if TYPE_CHECKING:
    from companion.outputs.sound.output import SoundOutput
    from companion.web.server import Web
    from hw.simulated import SimulatedBackend

_GOODBYE_SECONDS = 4.0


def open_journal(*, must_save: bool) -> Journal:
    """A table would rather play unsaved, and say so, than not play."""
    return Journal(folders.data_dir(), must_save=must_save)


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


@dataclass
class Session:
    station: Station
    simulated: "SimulatedBackend | None"
    sound: "SoundOutput | None" = None

    def add_sound(self) -> None:
        if self.station.rig.sound:
            from companion.outputs.sound.output import SOUND, SoundOutput

            station = self.station
            self.sound = SoundOutput(
                self.station.rig.sound,
                station.settings,
                lambda message: station.loop.post(lambda: station.warn(message)),
                lambda fault: station.loop.post(lambda: station.health(SOUND, fault)),
            )
            self.station.add_output(self.sound)

    def add_screen(self, *, is_watching: bool = False, is_plain: bool = False) -> None:
        """The terminal table if there is a terminal, and otherwise lines of text. A watcher can only quit."""
        if has_terminal() and not is_plain:
            from companion.cli.keyboard import add_terminal

            add_terminal(self, is_watching=is_watching)
        else:
            self.station.add_output(Transcript())

    def add_web(self, arguments: argparse.Namespace) -> "Web | None":
        """Serve the table if the flags ask for it, and say where."""
        if not wants_web(arguments):
            return None
        from companion.web.server import attach

        web = attach(self, arguments.port, is_lan=arguments.lan)
        if sys.stderr is not None:
            print(web.invitation(with_square=sys.stderr.isatty()), file=sys.stderr, flush=True)
        return web

    def run(self) -> None:
        with stopping_on_signals(self.station.loop):
            self.station.loop.run()

    def say_goodbye(self) -> None:
        """Stop once the voice has finished, or soon enough if it will not."""
        loop, deadline = self.station.loop, self.station.loop.now + _GOODBYE_SECONDS

        def check() -> None:
            if self.sound and self.sound.is_busy and loop.now < deadline:
                loop.later(0.1, check)
            else:
                loop.stop()

        self.station.attend(Activity())
        check()


@contextmanager
def open_session(
    loop: Loop, rig: Rig, journal: Journal, settings: Settings, *, is_simulated: bool
) -> Iterator[Session]:
    with Station(loop, rig, journal, settings) as station:
        simulated = rigging.simulated_backend(loop, rig) if is_simulated else None
        rigging.connect(station, [simulated] if simulated else rigging.real_backends(loop, rig))
        yield Session(station, simulated)
