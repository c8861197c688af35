import io
import json
import os
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import hw.drivers.pixels  # noqa: F401 - it keeps Blinka from running pip
from companion.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One to spare, since a test often only waits: for a page's double tap to pass, or for a Pico to restart."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def _own_folders_and_no_sound_card(companion_home, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def _no_error_is_swallowed(request, monkeypatch):
    """A table plays on after any error, which would hide our own from these tests."""

    def fail(_, error):
        raise error

    if "mishaps" not in request.keywords:
        monkeypatch.setattr("companion.station.station.Station.mishap", fail)


@pytest.fixture(scope="session", autouse=True)
def _each_frame_of_pixels_is_encoded_once():
    """The library works bit by bit, and a still frame is sent again in every simulated second."""
    from neopixel_spi import NeoPixel_SPI

    encode, encoded = NeoPixel_SPI._transmogrify, {}

    def remembering(strip, frame):
        if (key := (bytes(frame), strip._bit0, strip._bit1)) not in encoded:
            encode(strip, frame)
            encoded[key] = bytes(strip._spibuf)
        strip._spibuf[:] = encoded[key]

    NeoPixel_SPI._transmogrify = remembering


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def companion(capsys, monkeypatch, tmp_path):
    """Runs the command in this process."""

    def run(*words, stdin=""):
        typed = tmp_path / "stdin"
        typed.write_bytes(stdin if isinstance(stdin, bytes) else stdin.encode())
        with typed.open("rb") as file:
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file))
            status = main([str(word) for word in words])
        return Ran(status, *capsys.readouterr())

    return run
