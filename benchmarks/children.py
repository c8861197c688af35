"""How well the companion keeps up with simulated children who have no grown-up.

    python -m benchmarks.children [--games 50] [--seed 1] [--game NAME] [--care sloppy]

They play the made-up sample boards, each time as a new family, and go only by the voice and the lights.
`untold` counts the things that happened before the voice had said what to press for them.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product

from benchmarks.setting import scratch_home
from companion.base.toml import parse_toml
from companion.engine.setting import Way
from companion.games import find_game
from companion.simulation.children import CAREFUL, KEEN, SLOPPY, Care
from companion.simulation.games import Simulation
from companion.store.boards import BoardFile
from companion.store.rigs import read_rig
from hw.rig import Rig

GAMES = ("lion-king", "hunchback")
KINGDOMANIA = "kingdomania"
"""It has no spinner, so its settings are its two depths, with the die and without."""
_DICE = {"own die": frozenset[str](), "lost die": frozenset({"die"})}
CARES = {
    "careful": CAREFUL,
    "sloppy": SLOPPY,
    "keen": KEEN,
    "hasty": SLOPPY._replace(pace=(0.5, 3)),
    "slow": SLOPPY._replace(pace=(10, 25)),
}
SPINNERS = {
    "stand-in": 'spinner.kind = "none"',
    "unsensed": 'spinner.kind = "unsensed"',
    "keyed": 'spinner.kind = "keys"',
    "sensed": 'spinner.kind = "as5600"\ndial = { a = 17, b = 27 }',
}
PAGE = "page"
"""Their own spinner, and taps for buttons."""
BOARDS = {"taught": None, "untaught": BoardFile()}
_BUTTONS = "buttons = { seat1 = 5, seat2 = 6, seat3 = 12, seat4 = 13, a = 16, b = 24, c = 25, ok = 23, undo = 26 }"
_SHARES = ("crowned", "early", "in_step", "counts", "hosted")
_COSTS = ("questions", "prompts", "begs", "unanswerable", "unspun", "untold")


def rig_with(spinner: str) -> Rig:
    return read_rig(parse_toml(f"{_BUTTONS}\n{SPINNERS[spinner]}", spinner), spinner)


def settings(game: str, care: Care, games: int, seed: int, language: str = "en") -> Iterator[tuple[str, Counter[str]]]:
    for spinner, board in product(("unsensed",) if care.claims else (*SPINNERS, PAGE), BOARDS):
        rig, way = (rig_with("unsensed"), Way.BOX) if spinner == PAGE else (rig_with(spinner), Way.RIG)
        simulation = Simulation(find_game(game), rig, care, BOARDS[board], language, way)
        tallies = (simulation.play(f"{seed}/{spinner}/{board}/{number}").tally for number in range(games))
        yield f"{spinner}, {board}", sum(tallies, Counter())


def kingdomanias(care: Care, games: int, seed: int) -> Iterator[tuple[str, Counter[str]]]:
    for (depth, board), (die, lost) in product({"guide": BoardFile(), "referee": None}.items(), _DICE.items()):
        simulation = Simulation(find_game(KINGDOMANIA), rig_with("unsensed"), care, board)
        tallies = (simulation.play(f"{seed}/{depth}/{die}/{number}", lost=lost).tally for number in range(games))
        yield f"{depth}, {die}", sum(tallies, Counter())


def figures(tally: Counter[str]) -> dict[str, float]:
    """Shares of turns, of presses for a go or of games, and counts a game."""
    wholes = {"in_step": "turns", "hosted": "claims"}
    return {key: tally[key] / max(1, tally[wholes.get(key, "games")]) for key in (*_SHARES, *_COSTS)}


def _row(name: str, tally: Counter[str]) -> str:
    cells = (f"{key} {value:{'6.1%' if key in _SHARES else '4.1f'}}" for key, value in figures(tally).items())
    return f"  {name:20}{'  '.join(cells)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--games", type=int, default=50, help="for each setting")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", action="append", choices=(*GAMES, KINGDOMANIA))
    parser.add_argument("--care", action="append", choices=CARES)
    arguments = parser.parse_args()
    with scratch_home():
        for game, care in product(arguments.game or (*GAMES, KINGDOMANIA), arguments.care or CARES):
            print(f"{game}, {care}")
            total: Counter[str] = Counter()
            measure = kingdomanias if game == KINGDOMANIA else partial(settings, game)
            for name, tally in measure(CARES[care], arguments.games, arguments.seed):
                print(_row(name, tally), flush=True)
                total += tally
            print(_row("all", total), flush=True)


if __name__ == "__main__":
    main()
