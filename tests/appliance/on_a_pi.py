"""Runs `companion` on a fake Pi 5, in a process of its own: `on_a_pi.py ROOT WORD...`.

Each line of standard input works a wire: `gpio 5 0`, `angle 1024`, `magnet 0` or `wait 0.1`.
`hang` blocks the table's loop.
"""

import os
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.cli import main
from hw.loop import Loop
from hw.rig import GPIO, Pin
from tests.appliance.fake_pi import USB_SPEAKER, FakePi

monkeypatch = pytest.MonkeyPatch()
pi = FakePi(Path(sys.argv[1]), "pi5", monkeypatch).turn_on_buses()
pi.set_cards(USB_SPEAKER)
monkeypatch.setattr("hw.drivers.power_key.fcntl", SimpleNamespace(ioctl=lambda *_: 0))
loops, run = [], Loop.run
monkeypatch.setattr(Loop, "run", lambda loop: (loops.append(loop), run(loop)))


def hang():
    print("hung", flush=True)
    threading.Event().wait()


def work_wires():
    for what, *numbers in map(str.split, os.fdopen(os.dup(0))):
        if what == "gpio":
            pi.drive(Pin(GPIO, int(numbers[0])), numbers[1] == "1")
        elif what == "wait":
            time.sleep(float(numbers[0]))
        elif what == "angle":
            pi.point_arrow(int(numbers[0]))
        elif what == "magnet":
            pi.magnet = int(numbers[0])
        else:
            loops[0].post(hang)


threading.Thread(target=work_wires, daemon=True).start()
sys.exit(main(sys.argv[2:]))
