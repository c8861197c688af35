"""A whole game through gpiozero's RPi.GPIO factory and the plain `neopixel` library: `old_libraries.py ROOT`.

Blinka settles which board it is on when it is first imported, so this needs a process of its own.
"""

import json
import os
import random
import sys
from pathlib import Path

os.environ |= {"BLINKA_FORCECHIP": "OS_AGNOSTIC", "BLINKA_FORCEBOARD": "OS_AGNOSTIC_BOARD"}

import board as board_pins
import pytest

from companion.games import find_game
from companion.simulation.games import Sitting
from companion.station.session import open_session
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import Settings
from hw.gestures import Hands, perform
from hw.loop import SimulatedLoop
from tests.appliance.fake_pi import FakePi

monkeypatch, sent = pytest.MonkeyPatch(), []
pi = FakePi(Path(sys.argv[1]), "pi3", monkeypatch, kernel=(6, 1))
monkeypatch.setattr("neopixel_write.neopixel_write", lambda pin, data: sent.append(bytes(data)))
# The forced board has no pin of that name.
monkeypatch.setattr("board.D18", board_pins.NEOPIXEL, raising=False)
rig, game, loop, chance = load_rig(sys.argv[2]), find_game("lion-king"), SimulatedLoop(), random.Random(3)
with Journal() as journal, open_session(loop, rig, journal, Settings(), is_simulated=False) as session:
    loop.advance()
    sitting = Sitting(session.station, Hands(rig, pi, chance), game, chance, seats=3)
    perform(loop, sitting.play())
    loop.advance(10)
    at_the_end = sent[-1]
report = {
    "state": sitting.table.match.head.facts(),
    "truth": sitting.family.true.facts(),
    "faults": session.station.faults,
    "libraries": [name for name in ("gpiozero.pins.rpigpio", "neopixel", "lgpio") if name in sys.modules],
    "frames": len(set(sent)),
    "at_the_end": list(at_the_end),
    "when_closed": list(sent[-1]),
    "still_watched": list(pi.watchers),
}
print(json.dumps(report))
