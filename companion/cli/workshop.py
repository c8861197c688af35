"""Running `hw test` and `hw calibrate`."""

import argparse
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace

from companion.appliance.workshop import calibration
from companion.appliance.workshop.calibration import Calibrating, GameSpinner
from companion.appliance.workshop.levels import LevelPanel
from companion.appliance.workshop.trial import Trial, try_everything
from companion.base.errors import BadInput, printable
from companion.base.phrase import phrase
from companion.base.phrasebook import open_phrasebook
from companion.cli import common
from companion.cli.running import add_screen, has_terminal, run_until_stopped
from companion.games import find_game, game_names
from companion.outputs.text import Warnings
from companion.station import rigging
from companion.station.farewell import Exit
from companion.station.session import Session, open_session
from companion.station.station import Station
from companion.store.boards import find_board
from companion.store.journal.journal import Journal
from companion.store.rigs import choose_rig
from companion.store.settings import Settings, load_settings
from hw.events import DIAL, OK, SPINNER, ControlEvent, Did
from hw.gestures import Gesture, Hands, begin, perform
from hw.loop import Loop, SimulatedLoop
from hw.rig import Rig


def run_test(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=arguments.simulated)
    is_live = has_terminal() and not arguments.json
    # With nobody to watch or hear simulated hands, there is no reason to wait for them.
    is_hurried = is_simulated and not is_live and not arguments.sound
    loop = SimulatedLoop() if is_hurried else Loop()
    title = f"{'simulated ' if is_simulated else ''}{rig.name} rig"
    with Journal() as journal, Station(loop, rig, journal, settings) as station:
        panel = station.panel = LevelPanel(rig, loop, station)
        simulated = rigging.simulated_backend(loop, rig) if is_simulated else None
        for backend in [simulated] if simulated else rigging.real_backends(loop, rig):
            station.backends.append(station.opened.enter_context(closing(backend)))
            rigging.watch(backend, rig, panel)
        if strip := rigging.open_strip(station):
            station.opened.callback(strip.close)
        lamps = [station.opened.enter_context(closing(each)) for each in rigging.open_lamps(station)]
        trial, session = Trial(station, panel, strip, lamps), Session(station, simulated)
        if is_live:
            from companion.appliance.workshop.display import TrialScreen

            station.add_output(TrialScreen(station, trial, title))
        else:
            _print_lines(station, trial, title, as_json=arguments.json)
        if arguments.sound or (arguments.sound is None and not arguments.json and not is_hurried):
            session.add_sound()

        def work() -> Gesture:
            assert simulated is not None
            yield 0.5
            yield from try_everything(rig, Hands(rig, simulated))
            while trial.showing and not trial.walks:
                yield 0.1

        loop.post(lambda: station.attend(trial))
        if isinstance(loop, SimulatedLoop):
            perform(loop, work())
        else:
            if simulated:
                begin(loop, work(), loop.stop)
            if arguments.seconds is not None:
                loop.later(arguments.seconds, loop.stop)
            run_until_stopped(session)
    _print_verdict(trial, station.faults, as_json=arguments.json)
    return 1 if station.faults else 0


def _print_lines(station: Station, trial: Trial, title: str, *, as_json: bool) -> None:
    def heard(event: ControlEvent) -> None:
        if as_json:
            common.print_json({key: value for key, value in event._asdict().items() if value is not None})
        elif event.event is not Did.RELEASE:
            print(*(part for part in event if part is not None), flush=True)

    def shown(words: str) -> None:
        if as_json:
            common.print_json({"lights": words})
        else:
            print(f"lights: {words}", flush=True)

    station.add_output(Warnings())
    trial.when_heard, trial.when_shown = heard, shown
    common.warn(f"testing the {title}. Ctrl-C stops.")


def _print_verdict(trial: Trial, faults: Mapping[str, str], *, as_json: bool) -> None:
    if as_json:
        common.print_json({"untried": trial.untried, "faults": faults})
        return
    print(f"Nothing came from: {', '.join(trial.untried)}." if trial.untried else "Every input works.")
    for part, fault in faults.items():
        print(printable(f"{part}: {fault}"))


def run_calibrate(arguments: argparse.Namespace) -> None:
    settings = load_settings()
    name = arguments.rig or settings.rig
    if name is None:
        raise BadInput("no rig is saved, so there is nothing to calibrate. Name one, such as `--rig reference`")
    rig, is_simulated = choose_rig(name, settings, is_simulated=arguments.simulated)
    spinners, has_dial = _to_calibrate(rig, arguments.game, settings)
    if OK not in rig.buttons and (is_simulated or not has_terminal()):
        raise BadInput(f"the rig {rig.name} has no `ok` button. Calibrate the real rig in a terminal, with Enter")
    loop = SimulatedLoop() if is_simulated else Loop()
    report: list[str] = []

    def keep(changes: Mapping[str, object]) -> None:
        # Each part is saved as it is found, so that stopping half way loses nothing.
        where = "not saved, since the rig is simulated" if is_simulated else calibration.save_calibration(name, changes)
        report.append(f"{', '.join(calibration.described(changes))} ({where})")

    with (
        Journal() as journal,
        open_session(
            loop, calibration.counting_edges(rig), journal, settings, is_simulated=is_simulated, home=Exit
        ) as session,
    ):
        station = session.station
        add_screen(session, is_plain=is_simulated)
        if arguments.sound is not False and not is_simulated:
            session.add_sound()
        loop.post(
            lambda: station.attend(Calibrating(station, spinners, keep, station.home.come_back, has_dial=has_dial))
        )
        if isinstance(loop, SimulatedLoop):
            assert session.simulated is not None
            loop.advance()
            worked = rig if has_dial else replace(rig, dial=None)
            perform(loop, calibration.rehearsal(worked, Hands(rig, session.simulated), len(spinners)))
        else:
            run_until_stopped(session)
    print(*map(printable, report or ["Nothing was changed."]), sep="\n")


def _to_calibrate(rig: Rig, chosen: str | None, settings: Settings) -> tuple[list[GameSpinner], bool]:
    games = [find_game(name) for name in ([chosen] if chosen else game_names())]
    spinners = [
        GameSpinner(
            game.name,
            open_phrasebook(game.name, settings.language).say(phrase("title")),
            find_board(game, None).read(game).wheel,
        )
        for game in games
        if rig.spinner.is_sensed and SPINNER in game.board.keys
    ]
    has_dial = rig.dial is not None and any(piece.name == DIAL for game in games for piece in game.controls.pieces)
    if not spinners and not has_dial:
        what = f"that {games[0].name} uses" if chosen else "at all"
        raise BadInput(f"there is nothing to calibrate: the rig {rig.name} has no spinner sensor or dial {what}")
    return spinners, has_dial
