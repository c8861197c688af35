"""Run the table from the buttons alone, as the service does.

A spoken lobby chooses a game, takes seats, resumes, sets the volume and switches off. After a power cut it goes
straight back to the prompt that was waiting. A damaged file is set aside, and told of aloud.
"""

import argparse
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING

from companion.base.errors import BadInput
from companion.base.lock import InUse
from companion.base.own_files import forgiving
from companion.base.phrase import phrase
from companion.cli import common
from companion.cli.running import add_screen, add_web, add_web_flags, run_until_stopped, wants_web
from companion.engine.meanings import Choice
from companion.station.session import open_journal, open_session, owning_up
from companion.store.journal.journal import Journal
from hw.loop import Loop

if TYPE_CHECKING:
    from companion.appliance.files import Mishaps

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
    from companion.appliance.files import Mishaps

    wants_web(arguments)
    mishaps = Mishaps()
    with forgiving(mishaps.add):
        _serve(arguments, mishaps)


def _open_journal() -> AbstractContextManager[Journal]:
    """One that cannot even be read is left as it is, and the games are played unsaved."""
    try:
        return open_journal(must_save=False)
    except InUse:
        raise
    except BadInput as error:
        journal = Journal()
        journal.fault = str(error)
        return owning_up(journal)


def _serve(arguments: argparse.Namespace, mishaps: "Mishaps") -> None:
    from companion.appliance.files import look_over, settings_and_rig
    from companion.appliance.systemd import Systemd
    from companion.station.lobby.lobby import Lobby
    from hw.drivers.power_key import PowerKey

    loop = Loop()
    systemd = Systemd(loop)
    settings, rig, is_simulated = settings_and_rig(arguments.rig, is_simulated=arguments.simulated)
    for_grown_ups: list[Choice] = []
    home = partial(Lobby, power=systemd, for_grown_ups=for_grown_ups)
    # Only a person who has asked for this rig, in files that are whole, is any the wiser for a refusal.
    is_patient = systemd.is_there or bool(mishaps.early)
    with (
        _open_journal() as journal,
        open_session(
            loop, rig, journal, settings, is_simulated=is_simulated, is_patient=is_patient, home=home
        ) as session,
    ):
        if systemd.can_switch_off:
            session.station.opened.callback(PowerKey(loop, session.station.control).close)
        add_screen(session)
        if arguments.sound:
            session.station.guarded(session.add_sound)
        try:
            if (web := add_web(session, arguments)) and arguments.lan:
                for_grown_ups.append(Choice(phrase("lobby.code"), web.say_code))
        except BadInput as error:
            # The buttons are enough to play with.
            session.station.health(PAGE, str(error))
        # Posted, so that the pins' first levels are known by the time of the first prompt.
        loop.post(partial(session.station.once_ready, session.station.home.open))
        loop.post(systemd.ready)
        loop.post(partial(mishaps.tell, session.station))
        loop.post(partial(session.station.guarded, partial(look_over, settings.language, session.station.warn)))
        run_until_stopped(session, is_output_a_log=True)
        systemd.stopping()
