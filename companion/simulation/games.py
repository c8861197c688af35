"""Whole simulated games."""

import importlib
import math
import random
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.engine.game import Game
from companion.engine.moves import Header
from companion.simulation import has_family
from companion.simulation.bench import Bench
from companion.simulation.family import CAREFUL, Care, Family, Stall
from companion.store.boards import SAMPLE, BoardFile, find_board
from hw.events import BUTTONS
from hw.gestures import perform
from hw.rig import Rig

NAMES = ("Ada", "Ben", "Cy", "Dov")


class Result(NamedTuple):
    is_finished: bool
    wrong: tuple[str, ...]
    """The keys of the final state that differ from the truth."""
    moves: int
    presses: int
    fixes: int


def family_of(game: Game) -> type[Family]:
    if not has_family(game):
        raise BadInput(f"{game.name} has no simulated players")
    kind: type[Family] = importlib.import_module(f"{__package__}.{game.name.replace('-', '_')}.family").FAMILY
    return kind


def check_playable(rig: Rig) -> Rig:
    if missing := [button for button in BUTTONS if button not in rig.buttons]:
        raise BadInput(f"simulated players need all nine buttons, and the rig {rig.name} has no {', '.join(missing)}")
    return rig


def is_same(one: object, other: object) -> bool:
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(is_same(value, other[key]) for key, value in one.items())
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, abs_tol=1e-9)
    return one == other


class Simulation:
    """Games on the sample board. With `board`, the companion is told that and not the sample."""

    def __init__(self, game: Game, rig: Rig, care: Care = CAREFUL, board: BoardFile | None = None) -> None:
        sample = find_board(game, SAMPLE)
        self._game = game
        self._family = family_of(game)
        # Nobody is looking, and drawing the shows would take most of the time.
        self._rig = replace(check_playable(rig), lights=None, spinner=replace(rig.spinner, calibrations={}))
        self._care = care
        self._board = sample if board is None else board
        self._cardboard = sample.read(game)
        self._told = self._board.read(game)

    def play(self, seed: int | str, seats: int | None = None, lost: frozenset[str] = frozenset()) -> Result:
        chance = random.Random(seed)
        header = Header(self._game.name, NAMES[: seats or chance.choice(self._game.rules.seats)])
        family_kind, header = self._family.set_up(header, self._told, chance)
        with Bench(self._rig, chance) as bench:
            table = bench.start(self._game, header, self._board, chance.getrandbits(32), lost)
            family = family_kind(table, bench.hands, self._cardboard, chance, self._care)
            try:
                perform(bench.loop, family.play())
            except Stall:
                return Result(False, ("over",), table.match.head.depth, family.presses, family.fixes)
            head = table.match.head
        facts = head.facts()
        wrong = family.slips | {key for key, value in family.truth().items() if not is_same(value, facts[key])}
        return Result(head.is_over, tuple(sorted(wrong)), head.depth, family.presses, family.fixes)
