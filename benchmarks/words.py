"""How much a new family hears in its first game, and how much of that is about buttons.

    python -m benchmarks.words [--games 4] [--seed 1] [--game NAME] [--setting NAME] [--show]

Three brisk, careful simulated children play the made-up sample, taught and untaught. Every word counts, from the
welcome to the last of the ending. A sentence is about buttons, all of it, if it names a press, a tap or a control.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable
from itertools import product

from benchmarks.children import BOARDS, PAGE, SPINNERS, rig_with
from benchmarks.setting import scratch_home
from companion.engine.setting import Way
from companion.games import find_game, game_names
from companion.outputs.events import Cue, Event, Output
from companion.simulation.bench import Bench
from companion.simulation.children import CAREFUL
from companion.simulation.games import Sitting
from companion.station.pace import WORDS_A_SECOND
from companion.store.rigs import load_rig
from hw.gestures import perform

UNLIT = "usb"
SETTINGS = (*SPINNERS, UNLIT, PAGE)
ENDING_SECONDS = 90
_BRISK = CAREFUL._replace(pace=(2, 5), wanders=0)
_CONTROL = re.compile(r"\b(press\w*|tap|buttons?|tick|undo|pictures?|keys?)\b", re.IGNORECASE)


class Notebook(Output):
    """Each line that is spoken, with its time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.lines: list[tuple[float, str]] = []
        self._clock = clock

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self.lines += [(self._clock(), line) for line in event.sentences]


def first_game(game: str, setting: str, board: str, seed: int) -> tuple[Counter[str], list[tuple[float, str]]]:
    chance = random.Random(f"{game}/{setting}/{board}/{seed}")
    rig = load_rig(UNLIT) if setting == UNLIT else rig_with("unsensed" if setting == PAGE else setting)
    with Bench(rig, chance) as bench:
        bench.station.add_output(notebook := Notebook(lambda: bench.loop.now))
        way = Way.BOX if setting == PAGE else Way.RIG
        sitting = Sitting(
            bench.station, bench.hands, find_game(game), chance, care=_BRISK, board=BOARDS[board], seats=3, way=way
        )
        perform(bench.loop, sitting.play())
        bench.loop.advance(ENDING_SECONDS)
    sentences = [each for _, line in notebook.lines for each in re.split(r"(?<=[.!?]) ", line)]
    tally = sitting.result().tally
    tally["words"] = sum(len(each.split()) for each in sentences)
    tally["buttons"] = sum(len(each.split()) for each in sentences if _CONTROL.search(each))
    tally["seconds"] = round(notebook.lines[-1][0])
    return tally, notebook.lines


def _row(game: str, setting: str, tally: Counter[str]) -> str:
    words, buttons, turns, untold = (tally[key] / tally["games"] for key in ("words", "buttons", "turns", "untold"))
    return (
        f"{game:12}{setting:9} words {words:5.0f}  about buttons {buttons:4.0f}  turns {turns:3.0f}  "
        f"talking {tally['words'] / WORDS_A_SECOND / tally['seconds']:4.0%}  untold {untold:.1f}  "
        f"ended right {tally['crowned']}/{tally['games']}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--games", type=int, default=4, help="for each setting and board")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", action="append", choices=game_names())
    parser.add_argument("--setting", action="append", choices=SETTINGS)
    parser.add_argument("--show", action="store_true", help="print each game's words")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    with scratch_home():
        for game in arguments.game or game_names():
            total: Counter[str] = Counter()
            for setting in arguments.setting or (SETTINGS if find_game(game).cardboard else ("unsensed", UNLIT)):
                tally: Counter[str] = Counter()
                for board, seed in product(BOARDS, seeds):
                    counts, lines = first_game(game, setting, board, seed)
                    tally += counts
                    if arguments.show:
                        print(f"{game}, {setting}, {board}", *(f"{at:5.0f} {line}" for at, line in lines), sep="\n")
                print(_row(game, setting, tally), flush=True)
                total += tally
            print(_row(game, "all", total), flush=True)


if __name__ == "__main__":
    main()
