"""The terminal table, in a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios

import pytest

PATIENCE_SECONDS = 60


class Screen:
    def __init__(self, *words):
        self._ours, self.theirs = pty.openpty()
        fcntl.ioctl(self.theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 100, 0, 0))
        self.modes = termios.tcgetattr(self.theirs)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        command = [sys.executable, "-m", "companion", *words, "--no-sound"]
        terminal = {"TERM": "xterm-256color", "COLUMNS": "100", "LINES": "40"}
        self.process = subprocess.Popen(command, env=os.environ | terminal, **streams)

    def keys(self, keys, until):
        """Returns what was drawn."""
        os.write(self._ours, keys.encode())
        drawn = b""
        # It redraws every second, so a count of reads bounds the wait.
        for _ in range(300):
            assert select.select([self._ours], [], [], PATIENCE_SECONDS)[0], drawn
            drawn += os.read(self._ours, 65536)
            text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", drawn.decode(errors="ignore"))
            if re.search(until, text):
                return text
        raise AssertionError(text[-4000:])

    def finish(self):
        while self.process.poll() is None:
            if select.select([self._ours], [], [], 0.1)[0]:
                os.read(self._ours, 65536)
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self.theirs)


@pytest.fixture
def screen():
    screen = Screen("play", "lion-king", "--players", "Ada,[red]Ben", "--board", "sample")
    yield screen
    screen.close()


def test_keys_play_the_game_and_the_screen_shows_it(screen, companion):
    drawn = screen.keys("", until="(?s)Mufasa 50%.*●.*q quit")
    assert all(words in drawn for words in ("made-up sample board", "[red]Ben", "0 shields"))
    screen.keys("1", until="Mufasa 100%")
    screen.keys(":spin 12\n", until="Accepted here")
    screen.keys(":spin 1\n", until=r"▶\s+2\s+\[red\]Ben")
    screen.keys(" m", until="Grown-up's menu")
    screen.keys("q", until="")
    assert screen.finish() == 0
    assert termios.tcgetattr(screen.theirs) == screen.modes
    assert companion("export").out.count("spin") == 2


def test_sigterm_puts_the_terminal_back(screen):
    screen.keys("1", until="Mufasa 100%")
    screen.process.terminate()
    assert screen.finish() == 0
    assert termios.tcgetattr(screen.theirs) == screen.modes
