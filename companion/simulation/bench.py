"""A station on the simulated backend, with hands to work its pins."""

import random
from collections.abc import Callable
from typing import Self

from companion.engine.game import Game
from companion.engine.moves import Header, Source
from companion.outputs.events import Cue, Event, Output, Stored, Trouble
from companion.station import rigging
from companion.station.starting import NewGame, start_game
from companion.station.station import Home, Station
from companion.station.table.table import Table
from companion.store.boards import BoardFile
from companion.store.journal.journal import Journal
from companion.store.journal.rows import Kind
from companion.store.settings import Settings
from hw.gestures import Hands
from hw.loop import SimulatedLoop
from hw.rig import Rig


class Listener(Output):
    """Keeps all that is said, shown and warned of."""

    def __init__(self) -> None:
        self.said: list[str] = []
        self.shows: list[str] = []
        self.warnings: list[str] = []
        self.spun: list[str] = []
        self.last_cue: Cue | None = None

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self.last_cue = event
            self.said += [event.words(*event.say)] if event.say else []
            self.shows += [effect.show.value for effect in event.effects]
        elif isinstance(event, Stored) and event.change and event.change.kind is Kind.PLAY:
            drawn = (ply.move for ply in event.change.told if ply.source is Source.STAND_IN)
            self.spun += [move.words[0] for move in drawn if move.verb == "spin"]
        elif isinstance(event, Trouble):
            self.warnings.append(event.message)


class Bench:
    """With `chance`, the contacts bounce. With no `journal`, games are kept in memory."""

    def __init__(
        self,
        rig: Rig,
        chance: random.Random | None = None,
        journal: Journal | None = None,
        settings: Settings | None = None,
        home: Callable[[Station], Home] = Home,
    ) -> None:
        self.loop = SimulatedLoop()
        self.station = Station(self.loop, rig, journal or Journal(), settings or Settings(), home)
        if journal is None:
            self.station.opened.enter_context(self.station.journal)
        self.backend = rigging.simulated_backend(self.loop, rig)
        self.hands = Hands(rig, self.backend, chance)
        rigging.connect(self.station, [self.backend])
        self.loop.advance()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.station.__exit__()

    def start(
        self, game: Game, header: Header, board: BoardFile, seed: int = 0, lost: frozenset[str] = frozenset()
    ) -> Table:
        return start_game(self.station, NewGame(game, header, board), seed=seed, lost=lost)
