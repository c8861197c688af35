"""What one simulated family hears in its fifth game.

    python -m benchmarks.fifth_game [--families 5] [--seed 1] [--game NAME] [--show]

Three children play the made-up sample five times on one journal. A line is a phrase as it is spoken, and it is new if
its wording, whatever names and numbers fill it, was in none of the first four games.
"""

import argparse
import random
import re
from itertools import product
from statistics import mean
from typing import NamedTuple

from benchmarks.children import BOARDS, CARES, SPINNERS, rig_with
from benchmarks.setting import scratch_home
from benchmarks.words import ENDING_SECONDS, Notebook
from companion.games import find_game, game_names
from companion.simulation.bench import Bench
from companion.simulation.games import NAMES, Sitting
from hw.gestures import perform

GAMES = 5
_FILLING = re.compile(rf"\b(?:{'|'.join(NAMES)}|\d+)\b")


class Heard(NamedTuple):
    lines: list[str]
    new_lines: int
    presses: int
    """How often the word was said."""
    is_right: bool
    """The game ended as it did on the cardboard."""


def games(game: str, spinner: str, board: str = "taught", care: str = "careful", seed: int = 1) -> list[Heard]:
    chance = random.Random(f"{game}/{spinner}/{board}/{care}/{seed}")
    known, results = set[str](), []
    with Bench(rig_with(spinner), chance) as bench:
        bench.station.add_output(notebook := Notebook(lambda: bench.loop.now))
        for _ in range(GAMES):
            notebook.lines = []
            sitting = Sitting(
                bench.station, bench.hands, find_game(game), chance, care=CARES[care], board=BOARDS[board], seats=3
            )
            perform(bench.loop, sitting.play())
            bench.loop.advance(ENDING_SECONDS)
            lines = [line for _, line in notebook.lines]
            wordings = {_FILLING.sub("", line) for line in lines}
            presses = len(re.findall(r"\bpress", " ".join(lines), re.IGNORECASE))
            is_right = not {"winner", "outcome"} & set(sitting.result().wrong)
            results.append(Heard(lines, len(wordings - known), presses, is_right))
            known |= wordings
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--families", type=int, default=5, help="for each setting")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", action="append", choices=game_names())
    parser.add_argument("--show", action="store_true", help="print each fifth game's words")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.families)
    with scratch_home():
        for game, care, spinner in product(arguments.game or game_names(), ("careful", "sloppy"), SPINNERS):
            families = [games(game, spinner, board, care, seed) for board in BOARDS for seed in seeds]
            fifths = [family[-1] for family in families]
            new, presses = [each.new_lines for each in fifths], [each.presses for each in fifths]
            print(
                f"{game:12}{care:8}{spinner:9} new lines {mean(new):4.1f}, fewest {min(new):2}  "
                f'"press" {mean(presses):4.1f}, most {max(presses):2} '
                f"(second game {mean(family[1].presses for family in families):4.1f})  "
                f"ended right {sum(each.is_right for each in fifths)}/{len(fifths)}",
                flush=True,
            )
            for each in fifths if arguments.show else ():
                print("\n".join(each.lines), end="\n\n")


if __name__ == "__main__":
    main()
