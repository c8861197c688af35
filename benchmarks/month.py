"""A month of play and a month of sitting idle, in one process on a simulated clock. Nothing may grow.

It is what the service runs: the lobby, the lights, the journal on the disk, the voice and the web server.
"""

import gc
import os
import random
import threading
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.setting import scratch_home, status
from benchmarks.subjects.running import Browser
from companion.appliance.systemd import Systemd
from companion.base import folders
from companion.games import find_game, game_names
from companion.simulation.children import SLOPPY
from companion.simulation.games import Sitting
from companion.station.lobby.lobby import Lobby
from companion.station.session import Session, open_session
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import Settings
from companion.web.server import attach
from hw.gestures import Hands, perform
from hw.loop import SimulatedLoop

DAYS = 30
_DAY_SECONDS = 86_400
_WARM_DAYS = 10
"""By then every game's code is loaded, and the caches are full."""


class Signs(NamedTuple):
    megabytes: float
    objects: int
    threads: int
    files: int

    @classmethod
    def now(cls) -> "Signs":
        gc.collect()
        files = len(list(Path("/proc/self/fd").iterdir()))
        return cls(status(os.getpid(), "VmRSS") * 1024 / 1e6, len(gc.get_objects()), threading.active_count(), files)

    def __str__(self) -> str:
        return f"{self.megabytes:.1f} MB, {self.objects:,} objects, {self.threads} threads, {self.files} open files"


def play_a_day(session: Session, hands: Hands, chance: random.Random) -> None:
    """One of each game, by careless children."""
    station = session.station
    assert isinstance(station.loop, SimulatedLoop)
    for game in map(find_game, game_names()):
        sitting = Sitting(station, hands, game, chance, care=SLOPPY)
        perform(station.loop, sitting.play())
        assert sitting.table.match.head.depth
        sitting.table.leave()


def _settled(session: Session, loop: SimulatedLoop) -> Signs:
    """The fewest of several counts, since a line being spoken holds files for a moment."""
    counts = []
    for _ in range(5):
        session.station.say()
        time.sleep(0.4)
        loop.advance()
        counts.append(Signs.now())
    return Signs(*map(min, zip(*counts, strict=True)))


def run() -> None:
    loop, rig, chance = SimulatedLoop(), load_rig("reference"), random.Random(0)
    with (
        scratch_home(),
        Journal(folders.data_dir()) as journal,
        open_session(
            loop, rig, journal, Settings(), is_simulated=True, home=partial(Lobby, power=Systemd(loop))
        ) as session,
    ):
        assert session.simulated is not None
        session.add_sound()
        port, hands = attach(session, 0).port, Hands(rig, session.simulated, chance)
        session.station.home.open()
        loop.advance()
        signs = {}
        for day in range(1, 2 * DAYS + 1):
            browser = Browser(port)
            if day <= DAYS:
                play_a_day(session, hands, chance)
            # The sensor's reading never quite rests.
            while loop.now < day * _DAY_SECONDS:
                session.simulated.point_arrow(session.simulated.i2c.raw ^ 1)
                loop.advance(10)
            browser.close()
            if day in (_WARM_DAYS, DAYS, 2 * DAYS):
                signs[day] = _settled(session, loop)
                print(f"Day {day}, after {journal.last_id()} games: {signs[day]}", flush=True)
    first, *later = signs.values()
    for last in later:
        assert last.threads <= first.threads
        assert last.files <= first.files
        assert last.objects < 1.02 * first.objects
        # The C allocator keeps some of what has been freed.
        assert last.megabytes < first.megabytes + 3


if __name__ == "__main__":
    run()
