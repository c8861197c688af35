"""Simulated players, watched from the page. They have a rig and a journal of their own, so nothing is saved."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from companion.engine.game import Game
from companion.outputs.events import Cue, Event, Flash, Output, Stored
from companion.station import rigging
from companion.station.station import Activity, Station
from companion.store.journal.journal import Journal
from companion.store.rigs import STARTER, load_rig
from hw.events import ControlEvent, Did
from hw.gestures import Gesture, Hands, begin
from hw.loop import SimulatedLoop

if TYPE_CHECKING:
    from companion.station.session import Session

_LAST_LOOK_SECONDS = 20.0


class _Relay(Output):
    def __init__(self, station: Station, screen: Output) -> None:
        """Only the screen is told of their game, since nothing else should keep or print it."""
        self._screen = screen
        self._station = station

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self._station.announce(event.display, event.say, event.effects, interrupts=event.interrupts)
        elif isinstance(event, Flash):
            self._station.publish(event)
        elif isinstance(event, Stored):
            self._screen.follow(event)


class Demo(Activity):
    def __init__(self, session: "Session", screen: Output, game: Game, seed: int | None = None) -> None:
        from companion.simulation.children import WATCHED
        from companion.simulation.games import Sitting

        self.game_name = game.name
        super().__init__(station := session.station)
        self._is_over = False
        chance = random.Random(seed)
        rig = replace(load_rig(STARTER), lights=None)
        journal = Journal()
        # On a clock of their own, so that a busy machine cannot squeeze one of their presses to nothing.
        self._loop = SimulatedLoop()
        self._own = own = Station(self._loop, rig, journal, station.settings)
        own.opened.enter_context(journal)
        backend = rigging.simulated_backend(self._loop, rig)
        rigging.connect(own, [backend])
        own.add_output(_Relay(station, screen))
        self._sit_down = partial(
            Sitting,
            own,
            Hands(rig, backend, chance),
            game,
            chance,
            care=WATCHED,
            seats=min(3, game.rules.seats[-1]),
            is_speaking=lambda: bool(session.sound and session.sound.is_busy),
        )

    def begin(self) -> None:
        sitting = self._sit_down()
        self.table = sitting.table
        begin(self.station.loop, self._until_ended(sitting.play()))

    def view(self, words: Callable[..., str]) -> dict[str, Any]:
        return self._own.activity.view(words) | {"isDemo": True}

    def control(self, event: ControlEvent) -> None:
        if event.event is Did.PRESS:
            self.station.home.come_back()

    def end(self) -> None:
        if not self._is_over:
            self._is_over = True
            self._own.__exit__()

    def _until_ended(self, game: Gesture) -> Gesture:
        for seconds in chain([0.0], game, [_LAST_LOOK_SECONDS]):
            yield seconds
            if self._is_over:
                return
            self._loop.advance(seconds)
        self.station.home.come_back()
