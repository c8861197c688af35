"""How soon the companion learns a hidden board from a family that forgets and mis-presses.

    python -m benchmarks.learning [--boards 300] [--games 10] [--seed 1]

Each board has the example spinner, which is taught, and four random legs of 6-14 spaces with one Nala in four. The
family forgets one Nala press in ten, presses Nala on 3% of plain spaces, and accepts no correction. Its spins and
presses go to a real table with no reeds, and each game starts from the journal of those before it.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import count

from companion.engine.moves import Header, Source
from companion.engine.wheel import Wheel
from companion.games import find_game
from companion.games.lion_king.board import LionKingBoard, board_of
from companion.games.lion_king.learning.walks import STOP
from companion.games.lion_king.notation import MUFASA
from companion.games.lion_king.pieces import BLANK, MAX_TABS, NALA, Leg, Pond
from companion.games.lion_king.state import STOPS, Phase
from companion.simulation.bench import Bench
from companion.station.starting import NewGame, start_game
from companion.store.boards import find_board, save_board
from companion.store.rigs import load_rig
from hw.events import SEAT_BUTTONS, SPINNER, UNDO, ControlEvent, Did

WHEEL = Wheel.even(("1", "2", MUFASA, "3", "4", "2"))
FORGOTTEN, FALSE = 0.1, 0.03
WORKED_OUT_TARGET, WRONG_TARGET = 0.85, 0.01
_HEADER = Header("lion-king", ("Ada", "Ben", "Cy"))
_PAUSE_SECONDS = 4.0


def hidden_board(chance: random.Random) -> LionKingBoard:
    def leg() -> Leg:
        return Leg(tuple(NALA if chance.random() < 0.25 else BLANK for _ in range(chance.randint(6, 14))), True)

    tabs = chance.randint(8, 16)
    pond = Pond(tabs, tuple(sorted(chance.sample(range(1, tabs), chance.randint(1, 2)))))
    return LionKingBoard(WHEEL, pond, {stop: leg() for stop in STOPS})


class Evening:
    """One game, and the score of what the companion knew as it began."""

    def __init__(self, bench: Bench, truth: LionKingBoard, chance: random.Random) -> None:
        game = find_game(_HEADER.game)
        self.score: Counter[str] = Counter()
        self._bench = bench
        self._chance = chance
        self._table = start_game(bench.station, NewGame(game, _HEADER, find_board(game, None)))
        self._legs, self._pond = iter(truth.legs.values()), truth.pond
        self._spaces, self._turned = next(self._legs).spaces, 0
        self._mark(board_of(self._table.match.head), truth)

    def play(self) -> Counter[str]:
        typed = {"holder": "holder Ada", "skull": "skull hit", "bug": "bug hit", "launch": "launch scar"}
        while not (head := self._table.match.head).is_over:
            if head.prompt.asks in typed:
                self._table.type(typed[head.prompt.asks])
            elif (face := self._spin()) != MUFASA:
                (self._turn_dial if head.state.phase is Phase.POND else self._move_simba)(int(face))
        return self.score

    def _mark(self, known: LionKingBoard, truth: LionKingBoard) -> None:
        for stop, leg in known.legs.items():
            real = truth.legs[stop]
            self.score["spaces"] += len(real.spaces)
            self.score["learned"] += len(leg.known)
            self.score["wrong"] += sum(real.known.get(place) != kind for place, kind in leg.known.items())
            self.score["lengths"] += leg.is_whole
            self.score["wrong lengths"] += leg.is_whole and len(leg.spaces) != len(real.spaces)
        self.score["dials"] += known.pond.tabs is not None
        # Six tabs with one Mufasa are as good as twelve with two opposite each other.
        differs = any(known.pond.tabs_to_mufasa(tab) != truth.pond.tabs_to_mufasa(tab) for tab in range(MAX_TABS))
        self.score["wrong dials"] += known.pond.tabs is not None and differs

    def _move_simba(self, steps: int) -> None:
        head, space = self._table.match.head, (*self._spaces, *[STOP] * steps)[steps - 1]
        self._spaces = self._spaces[steps:]
        told = head.move.words[0] if head.source is Source.BOARD else None
        told = told if told in (None, BLANK, NALA) else STOP
        self.score["landings"] += 1
        self.score["worked out"] += told == space
        if told == STOP and space != STOP:
            self._press(UNDO)
        if space == STOP:
            self._spaces = next(self._legs, Leg()).spaces
            if told != STOP:
                self._press("c")
        elif told == NALA and space == BLANK:
            # Saying "that is not Nala" is as easily forgotten as saying that it is.
            if self._chance.random() >= FORGOTTEN:
                self._press(UNDO)
        elif told != NALA and self._chance.random() < (1 - FORGOTTEN if space == NALA else FALSE):
            self._press("b")
        if (head := self._table.match.head).prompt.asks == "trade" and space == NALA:
            self._press(SEAT_BUTTONS[head.state.left_of(head.state.actor)])

    def _turn_dial(self, tabs: int) -> None:
        self._turned += tabs
        is_mufasa = self._pond.tabs_to_mufasa(self._turned) == 0
        is_awarded = self._table.match.head.state.phase is not Phase.POND
        if is_mufasa != is_awarded:
            self._press("a" if is_mufasa else UNDO)

    def _spin(self) -> str:
        face = self._chance.choice(WHEEL.wedges)
        self._do(ControlEvent(SPINNER, Did.SPUN, WHEEL.middle(face)))
        return face

    def _press(self, button: str) -> None:
        self._do(ControlEvent(button, Did.PRESS), ControlEvent(button, Did.RELEASE))

    def _do(self, *events: ControlEvent) -> None:
        self._bench.loop.advance(_PAUSE_SECONDS)
        for event in events:
            self._bench.station.control(event)


def measure(boards: int, games: int, seed: int) -> list[Counter[str]]:
    """The score of each game in turn, over all the boards. It saves the spinner as the owner's board."""
    save_board(find_game(_HEADER.game), {"spinner": {"wedges": list(WHEEL.wedges)}})
    rig = replace(load_rig("reference"), lights=None, reeds={}, dial=None)
    scores: list[Counter[str]] = [Counter() for _ in range(games)]
    for board in range(boards):
        chance = random.Random(f"{seed}/{board}")
        truth = hidden_board(chance)
        with Bench(rig) as bench:
            for score in scores:
                score.update(Evening(bench, truth, chance).play())
    return scores


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    for flag, default in (("--boards", 300), ("--games", 10), ("--seed", 1)):
        parser.add_argument(flag, type=int, default=default)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_CONFIG_DIR"] = os.environ["COMPANION_DATA_DIR"] = folder
        scores = measure(arguments.boards, arguments.games, arguments.seed)
    print("game  landings worked out  spaces learned (wrong)  lengths learned (wrong)  dials learned (wrong)")
    for game, score in zip(count(1), scores):
        shares = (
            (score["learned"] / score["spaces"], score["wrong"] / (score["learned"] or 1)),
            (score["lengths"] / len(STOPS) / arguments.boards, score["wrong lengths"] / (score["lengths"] or 1)),
            (score["dials"] / arguments.boards, score["wrong dials"] / (score["dials"] or 1)),
        )
        cells = "".join(f"{f'{learned:.1%} ({wrong:.2%})':>24}" for learned, wrong in shares)
        print(f"{game:>4}  {score['worked out'] / score['landings']:>19.1%}{cells}")
    last = scores[-1]
    is_met = (
        last["worked out"] >= WORKED_OUT_TARGET * last["landings"] and last["wrong"] < WRONG_TARGET * last["learned"]
    )
    target = f"{WORKED_OUT_TARGET:.0%} of landings worked out, and under {WRONG_TARGET:.0%} of learned spaces wrong"
    print(f"Target for the last game: {target}. {'Met' if is_met else 'MISSED'}.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
