"""A simulated game with the real voices, music and effects, put on tape."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from companion.base.errors import BadInput, quoted
from companion.engine.game import Game
from companion.outputs.events import Cue, Event, Output
from companion.outputs.sound.tape import Tape, TapeOutput
from companion.simulation.bench import Bench
from companion.simulation.children import WATCHED
from companion.simulation.games import Sitting
from companion.store.match import Match
from companion.store.rigs import STARTER, load_rig
from companion.store.settings import Settings

END = "end"
_LAST_WORDS_SECONDS = 3.0


class Taped(NamedTuple):
    tape: Tape
    start: float
    end: float
    cues: list[tuple[float, Cue]]
    match: Match


class _Log(Output):
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.cues: list[tuple[float, Cue]] = []
        self.reached: dict[str, float] = {}

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self.cues.append((self._clock(), event))
            if event.display.place:
                self.reached.setdefault(event.display.place.name, self._clock())


def tape_game(
    game: Game,
    settings: Settings,
    seed: int,
    warn: Callable[[str], None],
    *,
    place: str | None = None,
    seconds: float = math.inf,
) -> Taped:
    """From reaching `place`, or the last `seconds` if that is `END`. Raises `BadInput`."""
    chance, seats = random.Random(seed), min(3, game.rules.seats[-1])
    with Bench(replace(load_rig(STARTER), lights=None), chance, settings=settings) as bench:
        loop, sound, log = bench.loop, TapeOutput(bench.loop, settings, warn), _Log(bench.loop.clock)
        bench.station.add_output(sound)
        bench.station.add_output(log)
        if place not in (None, END, *(places := sound.studio.library.places(game.name))):
            raise BadInput(f"{game.name} has no place {quoted(place)}. Choose from: {', '.join((*places, END))}")
        sitting = Sitting(
            bench.station, bench.hands, game, chance, care=WATCHED, seats=seats, is_speaking=lambda: bool(sound.is_busy)
        )
        for pause in chain(sitting.play(), [_LAST_WORDS_SECONDS]):
            loop.advance(pause)
            if loop.now >= (start := log.reached.get(place, math.inf) if place else 0.0) + seconds:
                break
        if place == END:
            start = max(0.0, loop.now - seconds)
        elif start == math.inf:
            raise BadInput(f"that game never reached {place}. Try another --seed")
        return Taped(sound.tape, start, min(loop.now, start + seconds), log.cues, sitting.table.match)
