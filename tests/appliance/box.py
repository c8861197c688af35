"""The box on the shelf, worked by its buttons alone."""

import random

from companion.appliance.systemd import Systemd
from companion.base import folders
from companion.simulation.bench import Bench, Listener
from companion.station.lobby.lobby import Lobby
from companion.station.table.table import Table
from companion.store.journal.journal import Journal
from companion.store.rigs import load_rig
from companion.store.settings import load_settings
from hw.gestures import perform
from tests.gesture import hold_together

COLOURS = {"Red": "seat1", "Blue": "seat2", "Green": "seat3", "Yellow": "seat4"}


class Box(Listener):
    def __init__(self, rig="starter"):
        super().__init__()
        self.rig = rig
        self.is_speaking = False
        self.plug_in()

    @property
    def is_busy(self):
        return self.is_speaking

    @property
    def volume(self):
        return self.last_cue.settings.volume

    def plug_in(self):
        self.journal = Journal(folders.data_dir())
        self.bench = Bench(
            load_rig(self.rig),
            random.Random(0),
            self.journal,
            load_settings(),
            lambda station: Lobby(station, Systemd(station.loop)),
        )
        self.station = self.bench.station
        self.station.add_output(self)
        self.station.home.open()

    def unplug(self):
        self.bench.__exit__()
        self.journal.close()

    def power_cut(self):
        self.unplug()
        self.plug_in()

    def wait(self, seconds):
        self.bench.loop.advance(seconds)

    def press(self, *buttons, pause=2, seconds=0.08):
        for button in buttons:
            self.wait(pause)
            perform(self.bench.loop, self.bench.hands.press(COLOURS.get(button, button), seconds))

    @property
    def instruction(self):
        return self.station.book.say_all(self.station.display.ask)

    def choose(self, words):
        for _ in range(30):
            if words in self.instruction:
                return self.press("ok")
            self.press("b", pause=0.2)
        raise AssertionError(f"nothing offers {words!r}: {self.said[-12:]}")

    def start(self, title, *colours):
        self.choose(f"Shall we play {title}?")
        self.press(*colours)
        self.agree_until_play()

    def agree_until_play(self):
        for _ in range(4):
            if not self.station.activity.match:
                self.press("ok")

    def be_a_grown_up(self):
        self.choose("a grown-up")
        hold_together(self.bench)

    def leave(self):
        self.press("ok", seconds=1.2)
        self.choose("Leave the game")

    @property
    def match(self):
        assert isinstance(self.station.activity, Table), self.instruction
        return self.station.activity.match

    def finish(self):
        while not (head := self.match.head).is_over:
            self.station.activity.type(head.rules.write(self.match.game.hurry(head)))
        self.wait(1)
