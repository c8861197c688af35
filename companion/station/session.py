"""Opening a station on its rig, real or simulated."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.base import folders
from companion.base.errors import BadInput
from companion.station import rigging
from companion.station.station import Home, Station
from companion.store.journal.journal import Journal
from companion.store.match import Match
from companion.store.settings import Settings
from hw.loop import Loop
from hw.rig import Rig

if TYPE_CHECKING:
    from companion.outputs.sound.output import SoundOutput
    from hw.simulated import SimulatedBackend


def open_journal(*, must_save: bool) -> AbstractContextManager[Journal]:
    """A table would rather play unsaved, and say so, than not play."""
    return owning_up(Journal(folders.data_dir(), must_save=must_save))


@contextmanager
def owning_up(journal: Journal) -> Iterator[Journal]:
    """Closes it. A game that it still cannot save is printed as a record, and the command fails."""
    with journal:
        try:
            yield journal
        finally:
            journal.retry()
            games = sorted({row[0] for row in journal.unsaved})
            for number in games:
                with suppress(BadInput, OSError):
                    print(
                        f"# Game {number} could not be saved.",
                        Match.load(journal, number).record(),
                        sep="\n",
                        file=sys.stderr,
                    )
        if games:
            advice = "Copy each record above into a file, and go on with `companion play --record FILE`"
            raise BadInput(f"stopped with moves that are not saved. {advice}. {journal.fault}")


@dataclass
class Session:
    station: Station
    simulated: "SimulatedBackend | None"
    sound: "SoundOutput | None" = None

    def add_sound(self) -> None:
        if self.station.rig.sound:
            from companion.outputs.sound.output import SoundOutput

            station = self.station
            self.sound = SoundOutput(
                self.station.rig.sound,
                station.settings,
                lambda message: station.loop.post(lambda: station.warn(message)),
                lambda part, fault: station.loop.post(lambda: station.health(part, fault)),
            )
            self.station.add_output(self.sound)


@contextmanager
def open_session(
    loop: Loop,
    rig: Rig,
    journal: Journal,
    settings: Settings,
    *,
    is_simulated: bool,
    is_patient: bool = False,
    home: Callable[[Station], Home] = Home,
) -> Iterator[Session]:
    with Station(loop, rig, journal, settings, home) as station:
        simulated = rigging.simulated_backend(loop, rig) if is_simulated else None
        backends = [simulated] if simulated else rigging.real_backends(loop, rig, is_patient=is_patient)
        rigging.connect(station, backends, is_patient=is_patient)
        yield Session(station, simulated)
