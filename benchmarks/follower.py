"""What the follower costs with four sloppy children: the CPU from a report to its speech, and in a quiet game.

    python -m benchmarks.follower [--games 5]

The games run on a simulated clock with the journal in memory, so a report's time leaves out the disk and the voice.
Garbage is collected as the command does it.
"""

import argparse
import gc
import statistics
import time
from collections.abc import Callable
from itertools import product
from typing import Any
from unittest.mock import patch

from benchmarks.children import BOARDS, GAMES, SPINNERS, rig_with
from benchmarks.setting import scratch_home
from companion.cli import OBJECTS_BETWEEN_COLLECTIONS
from companion.engine.following.habits import STEP_SECONDS
from companion.games import find_game
from companion.simulation.children import SLOPPY
from companion.simulation.games import Simulation
from companion.station.table.conversation import Conversation

_REPORT_MS, _QUIET_SHARE = 50, 0.02


def timed(method: Callable[..., None], seconds: list[float]) -> Callable[..., None]:
    def run(*arguments: Any, **options: Any) -> None:
        began = time.process_time()
        method(*arguments, **options)
        seconds.append(time.process_time() - began)

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--games", type=int, default=5, help="for each setting")
    games = parser.parse_args().games
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for game in GAMES:
        reports, ticks = list[float](), list[float]()
        with (
            scratch_home(),
            patch.object(Conversation, "weigh", timed(Conversation.weigh, reports)),
            patch.object(Conversation, "_review", timed(Conversation._review, ticks)),
        ):
            for spinner, board, seed in product(SPINNERS, BOARDS.values(), range(games)):
                Simulation(find_game(game), rig_with(spinner), SLOPPY, board).play(seed, seats=4)
                gc.collect()
        cuts = [1000 * cut for cut in statistics.quantiles(reports, n=100, method="inclusive")]
        print(game)
        print(
            f"  {len(reports)} reports and answers: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms (target {_REPORT_MS})"
        )
        print(f"  between them: {statistics.mean(ticks) / STEP_SECONDS:.2%} of a core (target {_QUIET_SHARE:.0%})")


if __name__ == "__main__":
    main()
