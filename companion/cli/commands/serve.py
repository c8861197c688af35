"""Run the table from the buttons alone, as the service does.

A spoken lobby chooses a game, takes seats, resumes, sets the volume and switches off. After a power cut it goes
straight back to the prompt that was waiting.
"""

import argparse
from functools import partial

from companion.base.errors import BadInput
from companion.base.phrase import phrase
from companion.cli import common
from companion.cli.running import add_screen, add_web, add_web_flags, run_until_stopped, wants_web
from companion.engine.meanings import Choice
from companion.station.session import open_journal, open_session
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
    from companion.station.lobby.lobby import Lobby

    wants_web(arguments)
    settings, loop = load_settings(), Loop()
    systemd = Systemd(loop)
    rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=arguments.simulated)
    for_grown_ups: list[Choice] = []
    home = partial(Lobby, power=systemd, for_grown_ups=for_grown_ups)
    with (
        open_journal(must_save=False) as journal,
        open_session(loop, rig, journal, settings, is_simulated=is_simulated, home=home) as session,
    ):
        add_screen(session)
        if arguments.sound:
            session.add_sound()
        try:
            if (web := add_web(session, arguments)) and arguments.lan:
                for_grown_ups.append(Choice(phrase("lobby.code"), web.say_code))
        except BadInput as error:
            # The buttons are enough to play with.
            session.station.health(PAGE, str(error))
        # Posted, so that the pins' first levels are known by the time of the first prompt.
        loop.post(session.station.home.open)
        loop.post(systemd.ready)
        run_until_stopped(session)
        systemd.stopping()
