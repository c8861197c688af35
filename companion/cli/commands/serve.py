"""Run the table from the buttons alone, as the service does.

A spoken lobby chooses a game, takes seats, resumes, sets the volume and switches off. After a power cut it goes
straight back to the prompt that was waiting.
"""

import argparse

from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.cli import common
from companion.cli.session import add_web_flags, open_journal, open_session, wants_web
from companion.engine.controls import Choice
from companion.store.rigs import choose_rig
from companion.store.settings import load_settings
from hw.loop import Loop

PAGE = "page"


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_rig(parser)
    common.add_simulated(parser)
    parser.add_argument(
        "--sound", action=argparse.BooleanOptionalAction, default=True, help="play the voice and effects"
    )
    add_web_flags(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from companion.appliance.systemd import Systemd
    from companion.station.lobby.lobby import Host

    wants_web(arguments)
    settings, loop = load_settings(), Loop()
    systemd = Systemd(loop)
    rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=arguments.simulated)
    with (
        open_journal(must_save=False) as journal,
        open_session(loop, rig, journal, settings, is_simulated=is_simulated) as session,
    ):
        session.add_screen()
        if arguments.sound:
            session.add_sound()
        host = Host(session.station, systemd, lambda: session.sound is not None and session.sound.is_busy)
        try:
            if (web := session.add_web(arguments)) and arguments.lan:
                host.for_grown_ups.append(Choice(phrase("lobby.code"), web.say_code))
        except BadInput as error:
            # The buttons are enough to play with.
            session.station.health(PAGE, str(error))
        # Posted, so that the pins' first levels are known by the time of the first prompt.
        loop.post(host.open)
        loop.post(systemd.ready)
        session.run()
        systemd.stopping()
