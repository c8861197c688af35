"""Ours: a game of four on the simulated reference rig, with its journal on the disk. The presses really play it."""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any

from benchmarks.subjects.stopwatch import PATIENCE_SECONDS, Stopwatch, obey
from companion.base import folders
from companion.cli.running import run_until_stopped
from companion.games import find_game
from companion.outputs.events import Event, Flash, Output
from companion.station.session import Session, open_session
from companion.station.starting import NewGame, start_game
from companion.station.table.table import Table
from companion.store.boards import SAMPLE, find_board
from companion.store.journal.journal import Journal
from companion.store.record import new_header
from companion.store.rigs import load_rig
from companion.store.settings import Settings
from hw.decoders.quadrature import CLOCKWISE
from hw.drivers import as5600
from hw.drivers.mixer import Mixer
from hw.events import BUTTONS, DIAL, OK, UNDO, ControlEvent, Did
from hw.loop import Loop
from hw.simulated import FakeAS5600

_PRESSED = tuple(button for button in BUTTONS if button != OK)
_EDGE_SECONDS = 3


def _after(owner: object, name: str, then: Callable[[], object]) -> None:
    real = getattr(owner, name)

    def both(*arguments: Any) -> Any:
        result = real(*arguments)
        then()
        return result

    setattr(owner, name, both)


class _Flashes(Output):
    """It is the first output, so it can tell a press's own frame from the frames of a show."""

    is_flashing = False

    def follow(self, event: Event) -> None:
        self.is_flashing |= isinstance(event, Flash)


class _NoisySensor(FakeAS5600):
    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> Any:
        self.raw = 1000 + random.randint(-1, 1)
        return super().read_i2c_block_data(address, register, length)


class Subject:
    """Its public methods run on the pressing thread."""

    def __init__(self, session: Session) -> None:
        assert session.simulated is not None
        self._station, self._loop, self._backend = session.station, session.station.loop, session.simulated
        self._lit, self._effect, self._speech = Stopwatch(), Stopwatch(), Stopwatch()
        self._flashes = _Flashes()
        self._stores: list[float] = []
        self._station.outputs.insert(0, self._flashes)
        _after(self._backend.spi, "write", self._frame_sent)
        _after(Mixer, "effect", self._effect.stop)
        _after(Mixer, "speak", self._speech.stop)
        self._time_stores()
        self._table = self._new_game()

    def press(self, number: int) -> float:
        """A debounced press, to its frame."""
        button = _PRESSED[number % len(_PRESSED)]
        down, up = (partial(self._station.control, ControlEvent(button, did)) for did in (Did.PRESS, Did.RELEASE))
        seconds = self._lit.time(partial(self._loop.post, down))
        self._loop.post(up)
        if number % 40 == 39:
            self._loop.post(self._new_game)
        return seconds

    def edge(self, number: int) -> float:
        """A pin going low, to its frame."""
        return self._hold(_PRESSED[number % len(_PRESSED)], self._lit)

    def effect(self, number: int) -> float:
        """A pin going low, to the mixer playing its move's effect."""
        return self._hold(UNDO if self._table.match.head.depth else "seat1", self._effect)

    def speech(self, number: int) -> float:
        """The same, to the mixer playing the first line."""
        return self._hold(UNDO if self._table.match.head.depth else "seat1", self._speech)

    def flashes(self, count: int) -> float:
        """For counting instructions: the lights' part of this many presses, on a clock that is pushed along."""

        def flash() -> None:
            for number in range(count):
                self._loop.now += 0.1
                self._station.outputs[1].follow(Flash(_PRESSED[number % len(_PRESSED)]))

        self._on_loop(flash)
        return 0

    def moves(self, count: int) -> float:
        """The same for whole presses, each of which stores and announces a move or an undo."""

        def play() -> None:
            for number in range(count):
                self._loop.now += 2
                self._station.control(ControlEvent(UNDO if number % 2 else "seat1", Did.PRESS))

        self._on_loop(play)
        return 0

    def edges(self, count: int) -> float:
        """The same for edges of the dial, from the mock pin to the decoder."""
        for edge in range(1, count + 1):
            self._drive_dial(edge)
        self._on_loop(lambda: None)
        return 0

    def restart(self, _: int) -> float:
        self._on_loop(self._new_game)
        return 0

    def store(self, percentile: int) -> float:
        return statistics.quantiles(self._stores, n=100, method="inclusive")[percentile - 1]

    def poll(self, is_fast: int) -> float:
        """Read a jittering AS5600 on the Pi's own polling thread, which the simulated backend has no need of."""
        as5600.Poller(as5600.AngleSensor(_NoisySensor(), self._loop, self._station.panel)).is_fast = bool(is_fast)
        return 0

    def turn(self, rate: int) -> float:
        """Turn the dial at this many edges a second while a button is pressed. Returns how far the loop fell behind."""
        dial, edges = self._station.rig.dial, rate * _EDGE_SECONDS
        assert dial is not None
        turns: SimpleQueue[float | None] = SimpleQueue()
        control = self._station.control

        def listen(event: ControlEvent) -> None:
            if event[:2] == (DIAL, Did.TURNED):
                turns.put(event.value)
            control(event)

        setattr(self._station, "control", listen)  # noqa: B010
        began = time.perf_counter()
        for edge in range(1, edges + 1):
            self._drive_dial(edge)
            if edge % (rate // 10) == 0:
                beat = edge // (rate // 10)
                self._backend.drive(self._station.rig.buttons[_PRESSED[(beat - 1) // 2 % len(_PRESSED)]], not beat % 2)
            if edge % 20 == 0 and (early := began + edge / rate - time.perf_counter()) > 0:
                time.sleep(early)
        self._on_loop(lambda: None)
        late = time.perf_counter() - began - _EDGE_SECONDS
        assert turns.get(timeout=PATIENCE_SECONDS) == edges / dial.steps, "edges were lost"
        delattr(self._station, "control")
        return late

    def _drive_dial(self, edge: int) -> None:
        dial, line = self._station.rig.dial, 1 - edge % 2
        assert dial is not None
        self._backend.drive((dial.a, dial.b)[line], CLOCKWISE[edge % 4][line])

    def _hold(self, button: str, watch: Stopwatch) -> float:
        pin = self._station.rig.buttons[button]
        seconds = watch.time(partial(self._backend.drive, pin, False))
        self._backend.drive(pin, True)
        return seconds

    def _on_loop(self, action: Callable[[], object]) -> None:
        done: SimpleQueue[object] = SimpleQueue()
        self._loop.post(lambda: done.put(action()))
        done.get(timeout=PATIENCE_SECONDS)

    def _frame_sent(self) -> None:
        if self._flashes.is_flashing:
            self._lit.stop()
            self._flashes.is_flashing = False

    def _time_stores(self) -> None:
        append = self._station.journal.append

        def timed(*rows: Any, must_save: bool) -> None:
            began = time.perf_counter()
            append(*rows, must_save=must_save)
            self._stores.append(time.perf_counter() - began)

        setattr(self._station.journal, "append", timed)  # noqa: B010

    def _new_game(self) -> Table:
        game = find_game("lion-king")
        new = NewGame(game, new_header(game, ("Ada", "Ben", "Cy", "Dov")), find_board(game, SAMPLE))
        self._table = start_game(self._station, new)
        return self._table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, help="speak, and serve browsers here")
    port, loop = parser.parse_args().port, Loop()
    with (
        Journal(folders.data_dir()) as journal,
        open_session(loop, load_rig("reference"), journal, Settings(), is_simulated=True) as session,
    ):
        if port:
            from companion.web.server import attach

            session.add_sound()
            attach(session, port)
        subject = Subject(session)
        names = [name for name in vars(Subject) if not name.startswith("_")]
        loop.post(partial(obey, {name: getattr(subject, name) for name in names}, loop.stop))
        run_until_stopped(session)


if __name__ == "__main__":
    main()
