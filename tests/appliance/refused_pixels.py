"""The plain `neopixel` library over the real rpi_ws281x, which refuses this machine: `refused_pixels.py ROOT RIG`.

A segmentation fault would end the tests, so this needs a process of its own.
"""

import json
import os
import sys
from pathlib import Path

os.environ |= {"BLINKA_FORCECHIP": "OS_AGNOSTIC", "BLINKA_FORCEBOARD": "OS_AGNOSTIC_BOARD"}

import _rpi_ws281x
import board as board_pins
import pytest
from adafruit_blinka.microcontroller.bcm283x import neopixel as on_a_pi

from companion.appliance.doctor.parts import check_lights
from companion.station.session import open_session
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import Settings
from hw.loop import SimulatedLoop
from tests.appliance.fake_pi import FakePi

monkeypatch, tries, real_init = pytest.MonkeyPatch(), [], _rpi_ws281x.ws2811_init
pi = FakePi(Path(sys.argv[1]), "pi3", monkeypatch, kernel=(6, 1))
monkeypatch.setattr("neopixel_write._neopixel", on_a_pi)
monkeypatch.setattr("_rpi_ws281x.ws2811_init", lambda strip: tries.append(1) or real_init(strip))
# The forced board has no pin of that name.
monkeypatch.setattr("board.D10", board_pins.NEOPIXEL, raising=False)
rig, loop = load_rig(sys.argv[2]), SimulatedLoop()
with Journal() as journal, open_session(loop, rig, journal, Settings(), is_simulated=False) as session:
    session.station.home.open()
    loop.advance(120)
finding = check_lights(rig.lights, pi.model.name)
print(json.dumps({"fault": session.station.faults["lights"], "doctor": finding.message, "tries": len(tries)}))
