import os
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from companion.appliance.systemd import SWITCH_OFF_VARIABLE
from tests.appliance.box import Box
from tests.appliance.fake_pi import FakePi
from tests.support import ROOT

PATIENCE_SECONDS = 60


@pytest.fixture
def make_pi(tmp_path, monkeypatch):
    yield lambda model="pi4", **options: FakePi(tmp_path / "pi", model, monkeypatch, **options)
    FakePi.forget_libraries()


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    """So that the tests mean the same when they are run on a Pi."""
    (tmp_path / "laptop").mkdir()
    monkeypatch.setattr("hw.pi.ROOT", tmp_path / "laptop")
    return tmp_path / "laptop"


class Running:
    """A companion on a fake Pi 5, in a working folder that not even root can write to."""

    def __init__(self, root, words, environment):
        self.root, self.heard, self._lines = root, [], queue.SimpleQueue()
        self.process = subprocess.Popen(
            [sys.executable, Path(__file__).parent / "on_a_pi.py", root, *map(str, words)],
            cwd="/proc",
            env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.heard.append(line.rstrip())
            self._lines.put(line)
        self._lines.put(None)

    def hear(self, words):
        while (line := self._lines.get(timeout=PATIENCE_SECONDS)) is not None:
            if words in line:
                return line.rstrip()
        raise AssertionError(f"it never said {words!r}: {self.heard}")

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)

    def press(self, gpio, until):
        """Held until it is answered, so that no machine is too slow to see it."""
        self.send(f"gpio {gpio} 0")
        line = self.hear(until)
        self.send(f"gpio {gpio} 1\nwait 0.05")
        return line

    def wait_until(self, is_so):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            assert time.monotonic() < deadline, self.heard
            time.sleep(0.02)

    def finish(self, signal=None):
        if signal:
            self.process.send_signal(signal)
        status = self.process.wait(PATIENCE_SECONDS)
        self._reader.join(PATIENCE_SECONDS)
        return status


@pytest.fixture
def on_a_pi(tmp_path):
    started = []

    def start(*words, **environment):
        started.append(Running(tmp_path / "pi", words, environment))
        return started[-1]

    yield start
    for running in started:
        with running.process:
            running.process.kill()


@pytest.fixture
def switch(tmp_path, monkeypatch):
    """Only a file in a scratch folder: no unit is watching it."""
    monkeypatch.setenv(SWITCH_OFF_VARIABLE, str(tmp_path / "switch-off"))
    return tmp_path / "switch-off"


@pytest.fixture
def box(switch):
    box = Box()
    yield box
    box.unplug()
