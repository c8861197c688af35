"""Whole simulated games, and a scorer who holds the companion against the cardboard and tells the children nothing."""

import importlib
import random
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.engine.dice.rules import DiceRules
from companion.engine.game import Game
from companion.engine.moves import Header
from companion.engine.setting import Way
from companion.outputs.events import Event, Output, Stored
from companion.simulation.bench import Bench
from companion.simulation.children import CAREFUL, Care, Children, Room
from companion.simulation.family import Family
from companion.simulation.hearing import Ears, Language
from companion.simulation.page import Page
from companion.simulation.picking import Pickers
from companion.simulation.rolling import Rollers
from companion.station.starting import NewGame, start_game
from companion.station.station import Station
from companion.station.table.table import Table
from companion.store.boards import SAMPLE, BoardFile, find_board
from companion.store.memory import Memory
from companion.store.settings import Settings
from hw.events import BUTTONS
from hw.gestures import Gesture, Hands, perform
from hw.rig import Rig

NAMES = ("Ada", "Ben", "Cy", "Dov")


class Result(NamedTuple):
    is_finished: bool
    wrong: tuple[str, ...]
    """The keys of the final state that differ from the cardboard."""
    moves: int
    presses: int
    fixes: int
    """How often the companion was brought back into step."""
    tally: Counter[str]
    """What the figures are made of."""


def family_of(game: Game) -> type[Children]:
    """A game may have a folder of its name here, whose `family.py` sets `FAMILY`."""
    if game.cardboard:
        return Rollers if isinstance(game.rules, DiceRules) else Family
    folder = game.name.replace("-", "_")
    if not (Path(__file__).parent / folder / "family.py").is_file():
        return Pickers
    kind: type[Children] = importlib.import_module(f"{__package__}.{folder}.family").FAMILY
    return kind


def check_playable(rig: Rig) -> Rig:
    if missing := [button for button in BUTTONS if button not in rig.buttons]:
        raise BadInput(f"simulated players need all nine buttons, and the rig {rig.name} has no {', '.join(missing)}")
    return rig


class Sitting(Output):
    """Starts one game on the sample board. With `board`, the companion is told that and not the sample."""

    def __init__(
        self,
        station: Station,
        hands: Hands,
        game: Game,
        chance: random.Random,
        *,
        care: Care = CAREFUL,
        board: BoardFile | None = None,
        seats: int | None = None,
        lost: frozenset[str] = frozenset(),
        is_speaking: Callable[[], bool] = lambda: False,
        way: Way = Way.RIG,
        page: Page | None = None,
    ) -> None:
        sample = find_board(game, SAMPLE)
        board = sample if board is None else board
        if way.is_tapped:
            # No real box has the sample board, so theirs is taught as their own.
            board = replace(board, text=board.text.replace("sample = true", ""))
        header = Header(game.name, NAMES[: seats or chance.choice(game.rules.seats)])
        kind, header = family_of(game).set_up(header, board.read(game), chance)
        language = Language(game.name, station.settings.language, header.players, way.wordings)
        self._ears = Ears(language, lambda: station.loop.now, is_speaking)
        self._score: Counter[str] = Counter()
        self._was_right = True
        self._cheered: set[object] = set()
        self.table: Table
        page = (page or Page(station)) if way.is_tapped else None
        self.family = kind(
            Room(game, header, sample.read(game), lost, station.rig, hands, self._ears, chance, care, page)
        )
        if station.settings.talk_less or Memory(station.journal).finished(game.name, header.players):
            # The voice teaches only a new family.
            self.family.learnt.update(language.lessons())
            self.family.keys_heard.update(language.book.wordings)
        station.outputs += [self._ears, self]
        self.table = start_game(station, NewGame(game, header, board), seed=chance.getrandbits(32), lost=lost, way=way)

    def play(self) -> Gesture:
        yield from self.family.play(self._score_turn)
        self.table.station.outputs.remove(self._ears)
        self.table.station.outputs.remove(self)

    def follow(self, event: Event) -> None:
        if isinstance(event, Stored) and event.change and self.table.match.head.is_over:
            self._cheered.add(self.family.seen_in(self.table.match.head)[self.family.ENDING])

    def result(self) -> Result:
        head = self.table.match.head
        wrong = self._wrong(self.family.truth())
        tally = (
            self._score + self.family.tally + Counter(games=1, crowned=head.is_over and self.family.ENDING not in wrong)
        )
        tally["early"] |= bool(self._cheered - {self.family.truth()[self.family.ENDING]})
        return Result(head.is_over, wrong, head.depth, tally["presses"], tally["fixes"], tally)

    def _wrong(self, keys: Iterable[str]) -> tuple[str, ...]:
        facts, truth = self.family.seen_in(self.table.match.head), self.family.truth()
        # Counts that the companion does not show cannot mislead.
        hidden = () if self.table.match.head.facts().get("counted", True) else self.family.COUNTS
        return tuple(key for key in keys if key not in hidden and facts[key] != truth[key])

    def _score_turn(self) -> None:
        family, score = self.family, self._score
        wrong = self._wrong((*family.IN_STEP, *family.COUNTS))
        score["in_step"] += not set(wrong) & set(family.IN_STEP)
        score["early"] = bool(self._cheered)
        score["counts"] = not set(wrong) & set(family.COUNTS)
        score["fixes"] += not wrong and not self._was_right
        self._was_right = not wrong


class Simulation:
    """Games that nobody watches, each on a bench of its own."""

    def __init__(
        self,
        game: Game,
        rig: Rig,
        care: Care = CAREFUL,
        board: BoardFile | None = None,
        language: str = "en",
        way: Way = Way.RIG,
    ) -> None:
        self._way = way
        self._game, self._care, self._board, self._settings = game, care, board, Settings(language=language)
        # Drawing the shows would take most of the time. The children still see which buttons are lit.
        self._rig = replace(check_playable(rig), lights=None, spinner=replace(rig.spinner, calibrations={}))

    def play(self, seed: int | str, seats: int | None = None, lost: frozenset[str] = frozenset()) -> Result:
        chance = random.Random(seed)
        with Bench(self._rig, chance, settings=self._settings) as bench:
            sitting = Sitting(
                bench.station,
                bench.hands,
                self._game,
                chance,
                care=self._care,
                board=self._board,
                seats=seats,
                lost=lost,
                way=self._way,
            )
            perform(bench.loop, sitting.play())
            return sitting.result()
