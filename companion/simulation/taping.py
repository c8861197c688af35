"""A simulated game with the real voices, music and effects, put on tape."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.base.errors import BadInput, quoted
from companion.engine.game import Game
from companion.engine.moves import Header
from companion.games import find_game, game_names
from companion.outputs.events import Cue, Event, Output
from companion.outputs.sound.tape import Tape, TapeOutput
from companion.simulation import has_family
from companion.simulation.bench import Bench
from companion.simulation.games import NAMES, family_of
from companion.store.boards import SAMPLE, find_board
from companion.store.match import Match
from companion.store.rigs import STARTER, load_rig
from companion.store.settings import Settings
from hw.gestures import Gesture

END = "end"
_THINKING_SECONDS = (1.0, 3.0)
"""Children move the cardboard after the voice has finished, and only the music is heard meanwhile."""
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


def taped_games() -> list[str]:
    return [name for name in game_names() if has_family(find_game(name))]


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
    chance, board = random.Random(seed), find_board(game, SAMPLE)
    header = Header(game.name, NAMES[: min(3, game.rules.seats[-1])])
    family_kind, header = family_of(game).set_up(header, board.read(game), chance)
    with Bench(replace(load_rig(STARTER), lights=None), chance, settings=settings) as bench:
        loop, sound, log = bench.loop, TapeOutput(bench.loop, settings, warn), _Log(bench.loop.clock)
        bench.station.add_output(sound)
        bench.station.add_output(log)
        if place not in (None, END, *(places := sound.studio.library.places(game.name))):
            raise BadInput(f"{game.name} has no place {quoted(place)}. Choose from: {', '.join((*places, END))}")
        table = bench.start(game, header, board, chance.getrandbits(32))
        family = family_kind(table, bench.hands, board.read(game), chance)
        thinking, spoke = random.Random(seed), [0.0]

        def is_held_up() -> bool:
            if sound.is_busy:
                spoke[0] = loop.now + thinking.uniform(*_THINKING_SECONDS)
            return loop.now < spoke[0]

        def whole_game() -> Gesture:
            yield from family.play()
            yield from family.listen(_LAST_WORDS_SECONDS)

        family.is_voice_busy = is_held_up
        for pause in whole_game():
            loop.advance(pause)
            if loop.now >= (start := log.reached.get(place, math.inf) if place else 0.0) + seconds:
                break
        if place == END:
            start = max(0.0, loop.now - seconds)
        elif start == math.inf:
            raise BadInput(f"that game never reached {place}. Try another --seed")
        return Taped(sound.tape, start, min(loop.now, start + seconds), log.cues, table.match)
