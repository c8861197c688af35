"""Simulated players, watched from the page. They have a rig and a journal of their own, so nothing is saved."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.engine.game import Game
from companion.engine.moves import Header
from companion.outputs.events import Cue, Event, Flash, Output, Stored
from companion.station import rigging
from companion.station.starting import NewGame, start_game
from companion.station.station import Activity, Station
from companion.station.table.table import Table
from companion.store.boards import SAMPLE, find_board
from companion.store.journal.journal import Journal
from companion.store.rigs import STARTER, load_rig
from hw.events import ControlEvent, Did
from hw.gestures import Gesture, Hands, begin
from hw.loop import SimulatedLoop

if TYPE_CHECKING:
    from companion.station.session import Session

_SECONDS_A_LETTER = 0.045
_LAST_LOOK_SECONDS = 20.0


class _Relay(Output):
    def __init__(self, station: Station, screen: Output) -> None:
        """Only the screen is told of their game, since nothing else should keep or print it."""
        self._screen = screen
        self.read_by = 0.0
        """When a watcher will have had time to read the last cue."""
        self._station = station

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self.read_by = self._station.loop.now + _SECONDS_A_LETTER * sum(map(len, event.sentences))
            self._station.announce(event.display, event.say, event.effects, interrupts=event.interrupts)
        elif isinstance(event, Flash):
            self._station.publish(event)
        elif isinstance(event, Stored):
            self._screen.follow(event)


class Demo(Activity):
    def __init__(self, session: "Session", screen: Output, game: Game, seed: int | None = None) -> None:
        from companion.simulation.games import NAMES, family_of

        self.game_name = game.name
        super().__init__(station := session.station)
        self._is_over = False
        board, chance = find_board(game, SAMPLE), random.Random(seed)
        header = Header(game.name, NAMES[: min(3, game.rules.seats[-1])])
        family_kind, header = family_of(game).set_up(header, board.read(game), chance)
        rig = replace(load_rig(STARTER), lights=None)
        journal = Journal()
        # On a clock of their own, so that a busy machine cannot squeeze one of their presses to nothing.
        self._loop = SimulatedLoop()
        self._own = own = Station(self._loop, rig, journal, station.settings)
        own.opened.enter_context(journal)
        backend, relay = rigging.simulated_backend(self._loop, rig), _Relay(station, screen)
        rigging.connect(own, [backend])
        own.add_output(relay)
        self._relay = relay
        self._sound = session.sound
        self._start = partial(
            start_game, own, NewGame(game, header, board), seed=chance.getrandbits(32), lost=frozenset()
        )
        self._family = partial(
            family_kind, hands=Hands(rig, backend, chance), cardboard=board.read(game), chance=chance
        )

    def begin(self) -> None:
        self.table = self._start()
        begin(self.station.loop, self._until_ended(self.table))

    def view(self, words: Callable[..., str]) -> dict[str, Any]:
        return self._own.activity.view(words) | {"isDemo": True}

    def control(self, event: ControlEvent) -> None:
        if event.event is Did.PRESS:
            self.station.home.come_back()

    def end(self) -> None:
        if not self._is_over:
            self._is_over = True
            self._own.__exit__()

    def _until_ended(self, table: Table) -> Gesture:
        for seconds in self._whole_game(table):
            yield seconds
            if self._is_over:
                return
            self._loop.advance(seconds)
        self.station.home.come_back()

    def _whole_game(self, table: Table) -> Gesture:
        from companion.simulation.family import Stall

        family = self._family(table)
        family.is_voice_busy = lambda: (
            self.station.loop.now < self._relay.read_by or bool(self._sound and self._sound.is_busy)
        )
        yield 0.0
        with suppress(Stall):
            yield from family.play()
        yield from family.listen(_LAST_LOOK_SECONDS)
