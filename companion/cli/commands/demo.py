"""Watch and hear simulated players play a game.

They play on the made-up sample board, at a family's pace. Nothing is saved.
"""

import argparse
import random

from companion.cli import common
from companion.cli.running import add_screen, run_until_stopped
from companion.games import find_game, game_names
from companion.simulation.children import WATCHED
from companion.simulation.games import Sitting, check_playable
from companion.simulation.rehearsal import slips
from companion.station.session import open_session
from companion.store.boards import BoardFile
from companion.store.journal.journal import Journal
from companion.store.rigs import STARTER, load_rig
from companion.store.settings import load_settings
from hw.gestures import Gesture, Hands, begin, perform
from hw.loop import Loop, SimulatedLoop


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser, is_optional=True)
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same game")
    parser.add_argument("--fast", action="store_true", help="print the whole game at once, with no sound")
    parser.add_argument("--no-board", action="store_true", help="do not tell the companion the board")
    common.add_rig(parser, default=STARTER)
    parser.add_argument(
        "--sound", action=argparse.BooleanOptionalAction, default=True, help="play the voice and effects"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    chance = random.Random(arguments.seed)
    game = find_game(arguments.game or chance.choice(game_names()))
    for slip in slips(game, load_settings().language):
        common.warn(slip)
    rig = check_playable(load_rig(arguments.rig or STARTER))
    loop = SimulatedLoop() if arguments.fast else Loop()
    with (
        Journal() as journal,
        open_session(loop, rig, journal, load_settings(), is_simulated=True) as session,
    ):
        assert session.simulated is not None
        add_screen(session, is_watching=True, is_plain=arguments.fast)
        if arguments.sound and not arguments.fast:
            session.add_sound()
        hands = Hands(rig, session.simulated, chance)

        def whole_game() -> Gesture:
            yield 0.0
            yield from Sitting(
                session.station,
                hands,
                game,
                chance,
                care=WATCHED,
                board=BoardFile() if arguments.no_board else None,
                seats=min(3, game.rules.seats[-1]),
                is_speaking=lambda: bool(session.sound and session.sound.is_busy),
            ).play()

        if isinstance(loop, SimulatedLoop):
            perform(loop, whole_game())
        else:
            begin(loop, whole_game(), loop.stop)
            run_until_stopped(session)
