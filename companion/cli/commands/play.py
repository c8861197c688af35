"""Play a game at the table, in a browser, in the terminal or headless.

In a terminal it shows the table, with a key for each button. From a pipe it reads one move a line. Every move
is saved as it is made, so --resume goes on where you stopped, or where the power did. With --web the table is a
page for a browser, and with no game named the page offers them.
"""

import argparse
from functools import partial
from pathlib import Path

from companion.base.errors import BadInput
from companion.cli import common
from companion.cli.lines import print_state, read_moves
from companion.cli.session import Session, add_web_flags, has_terminal, open_journal, open_session, wants_web
from companion.cli.starting import check_resume, is_game_named, new_game
from companion.outputs.text import Transcript, Warnings
from companion.station.starting import NewGame, seat, seat_after_offer
from companion.station.table.table import Table
from companion.store.match import Match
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
        with open_session(loop, rig, journal, settings, is_simulated=is_simulated) as session:
            if is_web or game is None:
                _play_on_the_web(session, arguments, game)
            elif isinstance(loop, SimulatedLoop):
                _play_trace(session, loop, arguments, game)
            else:
                _play_live(session, arguments, game)


def _check_trace(path: Path) -> None:
    """A trace that is refused half way would leave half a game as the one to resume."""
    from companion.store.trace import read_trace

    if path.is_file() or not path.exists():
        for _ in read_trace(path):
            pass


def _print_states(table: Table) -> None:
    print_state(table)
    table.when_changed.append(partial(print_state, table))


def _play_trace(session: Session, loop: SimulatedLoop, arguments: argparse.Namespace, game: Match | NewGame) -> None:
    from companion.simulation.tracing import play_trace
    from companion.store.trace import read_trace

    assert session.simulated is not None
    session.station.add_output(Warnings() if arguments.json else Transcript())
    loop.advance()
    table = seat(session.station, game, must_save=arguments.json)
    if arguments.json:
        _print_states(table)
    play_trace(read_trace(Path(arguments.trace)), loop, session.simulated)


def _add_sound(session: Session, arguments: argparse.Namespace) -> None:
    if arguments.sound or (arguments.sound is None and not arguments.json):
        session.add_sound()


def _play_on_the_web(session: Session, arguments: argparse.Namespace, game: Match | NewGame | None) -> None:
    """The terminal keeps to plain lines, so that the address stays in sight."""
    station = session.station
    station.add_output(Warnings() if arguments.json else Transcript())
    _add_sound(session, arguments)
    web = session.add_web(arguments)
    assert web is not None
    if arguments.json:
        web.when_seated.append(_print_states)

    def begin() -> None:
        if game is None:
            web.go_home()
        else:
            table = seat(station, game, must_save=arguments.json)
            for listener in web.when_seated:
                listener(table)
        read_moves(station, as_json=arguments.json, when_ended=lambda: None)
        if has_terminal() and not arguments.json:
            web.open_browser()

    station.when_left = web.go_home
    station.loop.post(begin)
    session.run()


def _play_live(session: Session, arguments: argparse.Namespace, game: Match | NewGame) -> None:
    station = session.station
    has_keys = has_terminal() and not arguments.json
    if arguments.json:
        station.add_output(Warnings())
    else:
        session.add_screen()
    _add_sound(session, arguments)

    def when_seated(table: Table) -> None:
        if arguments.json:
            _print_states(table)
        if not has_keys:
            # Real buttons go on working with no keyboard attached.
            is_last_input = arguments.json or session.simulated is not None
            when_ended = session.say_goodbye if is_last_input else lambda: None
            read_moves(station, as_json=arguments.json, when_ended=when_ended)

    def seat_players() -> None:
        is_attended = has_keys or (session.simulated is None and not arguments.json)
        if is_attended and isinstance(game, NewGame) and arguments.board is None:
            seat_after_offer(station, game, when_seated)
        else:
            when_seated(seat(station, game, must_save=arguments.json))

    station.when_left = session.say_goodbye
    # Posted, so that the pins' first levels are known by the time of the first prompt.
    station.loop.post(seat_players)
    session.run()
