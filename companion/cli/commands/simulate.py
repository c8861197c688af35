"""Have simulated players play whole games on the simulated rig.

They are children with no grown-up, on the made-up sample board. They go by the voice and the lights. Nothing is saved.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable

from companion.base.phrasebook import ENGLISH
from companion.cli import common
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY
from companion.simulation.games import Simulation
from companion.simulation.rehearsal import slips
from companion.store.boards import BoardFile
from companion.store.rigs import STARTER, load_rig


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser)
    parser.add_argument(
        "--games", type=common.counting_number, default=100, metavar="N", help="how many (default: 100)"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="the same seed gives the same games (default: 0)"
    )
    parser.add_argument("--sloppy", action="store_true", help="forget, fidget, and answer late, wrongly or not at all")
    parser.add_argument("--no-board", action="store_true", help="do not tell the companion the board")
    common.add_rig(parser, default=STARTER)
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    game, rig = find_game(arguments.game), load_rig(arguments.rig or STARTER)
    for slip in slips(game, ENGLISH):
        common.warn(slip)
    simulation = Simulation(
        game, rig, SLOPPY if arguments.sloppy else CAREFUL, BoardFile() if arguments.no_board else None
    )
    totals = dict.fromkeys(("games", "finished", "moves", "presses", "fixes"), 0)
    wrong: Counter[str] = Counter()
    for number in _with_progress(range(arguments.games)):
        result = simulation.play(f"{arguments.seed}/{number}")
        for key, value in zip(totals, (1, result.is_finished, result.moves, result.presses, result.fixes), strict=True):
            totals[key] += value
        wrong.update(result.wrong)
    if arguments.json:
        common.print_json(totals | {"wrong": dict(wrong)})
        return
    games, where = totals["games"], ", on the made-up sample board" if game.board.keys else ""
    print(f"{totals['finished']} of {games} games finished{where}.")
    print(
        "Each took",
        ", ".join(f"{totals[key] / games:.1f} {key}" for key in ("moves", "presses", "fixes")) + ".",
    )
    for key, count in wrong.items():
        print(f"{count} ended with the wrong {key}.")


def _with_progress(numbers: range) -> Iterable[int]:
    if not sys.stderr.isatty():
        return numbers
    from rich.console import Console
    from rich.progress import track

    return track(numbers, "Playing", console=Console(stderr=True), transient=True)
