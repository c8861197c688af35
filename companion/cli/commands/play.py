"""Play a game at the table, in a browser, in the terminal or headless.

In a terminal it shows the table, with a key for each button. From a pipe it reads one move a line. Every move
is saved as it is made, so --resume goes on where you stopped, or where the power did. With --web the table is a
page for a browser, and with no game named the page offers them.
"""

import argparse
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.phrasebook import unknown_phrases
from companion.cli import common
from companion.cli.lines import States, read_moves
from companion.cli.running import add_screen, add_web, add_web_flags, has_terminal, run_until_stopped, wants_web
from companion.cli.starting import check_resume, is_game_named, new_game
from companion.outputs.text import Transcript
from companion.station.farewell import Exit
from companion.station.session import Session, open_journal, open_session
from companion.station.starting import NewGame, resume_game, start_game
from companion.station.station import Home, Station
from companion.store.match import Match
from companion.store.names import remember_players
from companion.store.rigs import choose_rig
from companion.store.settings import load_settings
from hw.loop import Loop, SimulatedLoop


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser, is_optional=True)
    parser.add_argument("--players", metavar="NAMES", help="clockwise from seat 1, such as Ada,Ben (default: Red,Blue)")
    parser.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help="a house rule; may be repeated"
    )
    parser.add_argument(
        "--board",
        metavar="FILE",
        help="a board file, `sample` (made up) or `none` (default: your saved board)",
    )
    parser.add_argument("--resume", action="store_true", help="go on with the game that was started last")
    parser.add_argument("--record", metavar="FILE", help="start from the end of this game record")
    common.add_rig(parser)
    common.add_simulated(parser)
    parser.add_argument("--trace", metavar="FILE", help="take the inputs from a pin trace, on a simulated clock")
    common.add_json(parser)
    parser.add_argument(
        "--sound",
        action=argparse.BooleanOptionalAction,
        help="play the voice and effects (default: on, but not with --json)",
    )
    add_web_flags(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings = load_settings()
    resumed = check_resume(arguments) if arguments.resume else None
    is_web = wants_web(arguments)
    if is_web and arguments.trace is not None:
        raise BadInput("--web cannot go with --trace, which is played at once and ends")
    opens_home = is_web and not is_game_named(arguments)
    new = None if arguments.resume or opens_home else new_game(arguments, settings.language)
    is_simulated = arguments.simulated or arguments.trace is not None
    rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=is_simulated)
    if arguments.trace is not None:
        _check_trace(Path(arguments.trace))
    loop = Loop() if arguments.trace is None else SimulatedLoop()
    with open_journal(must_save=arguments.json) as journal:
        try:
            game = Match.load(journal, journal.last_id(resumed)) if arguments.resume else new
        except BadInput as error:
            raise BadInput(" ".join([*journal.rescues, str(error)])) from error
        home = _page_home() if is_web else Home if isinstance(loop, SimulatedLoop) else Exit
        with open_session(loop, rig, journal, settings, is_simulated=is_simulated, home=home) as session:
            if arguments.json:
                session.station.add_output(States())
            elif is_web or isinstance(loop, SimulatedLoop):
                # The terminal keeps to plain lines, so that the address stays in sight.
                session.station.add_output(Transcript())
            else:
                add_screen(session)
            if isinstance(loop, SimulatedLoop):
                _play_trace(session, loop, arguments, game)
            else:
                _play_live(session, arguments, game)


def _page_home() -> type[Home]:
    from companion.web.home import PageHome

    return PageHome


def _check_trace(path: Path) -> None:
    """A trace that is refused half way would leave half a game as the one to resume."""
    from companion.store.trace import read_trace

    if path.is_file() or not path.exists():
        for _ in read_trace(path):
            pass


def _sit_down(station: Station, game: Match | NewGame | None, *, must_save: bool) -> None:
    if game is None:
        station.home.come_back()
    elif isinstance(game, Match):
        resume_game(station, game)
    else:
        start_game(station, game, must_save=must_save)
        # A record's players may be strangers.
        remember_players(() if game.moves else game.header.children, station.book)
    for name in {None, station.activity.game_name}:
        for warning in unknown_phrases(name, station.settings.language):
            station.warn(warning)


def _play_trace(
    session: Session, loop: SimulatedLoop, arguments: argparse.Namespace, game: Match | NewGame | None
) -> None:
    from companion.simulation.tracing import play_trace
    from companion.store.trace import read_trace

    assert session.simulated is not None
    loop.advance()
    _sit_down(session.station, game, must_save=arguments.json)
    play_trace(read_trace(Path(arguments.trace)), loop, session.simulated)


def _play_live(session: Session, arguments: argparse.Namespace, game: Match | NewGame | None) -> None:
    station = session.station
    if arguments.sound or (arguments.sound is None and not arguments.json):
        session.add_sound()
    web, has_keys = add_web(session, arguments), has_terminal() and not arguments.json

    def begin() -> None:
        _sit_down(station, game, must_save=arguments.json)
        if web or not has_keys:
            # Real buttons, and a page, go on working with no keyboard attached.
            is_last_input = not web and (arguments.json or session.simulated is not None)
            read_moves(station, as_json=arguments.json, when_ended=station.home.come_back if is_last_input else list)
        if web and has_keys:
            web.open_browser()

    # Posted, so that the pins' first levels are known by the time of the first prompt.
    station.loop.post(begin if arguments.json else lambda: station.once_ready(begin))
    run_until_stopped(session, is_output_a_log=bool(web))
