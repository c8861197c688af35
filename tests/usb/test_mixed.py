"""One table whose buttons are on a gamepad, the Pi's pins and a Pico, each through its real backend."""

from contextlib import ExitStack, closing

import pytest
from serial.tools import list_ports

from companion.appliance.systemd import Systemd
from companion.simulation.bench import Listener
from companion.station import rigging
from companion.station.lobby.lobby import Lobby
from companion.station.station import Station
from companion.store.journal.journal import Journal
from companion.store.settings import Settings, Spinner
from companion.store.usb_buttons import load_keys
from hw.loop import SimulatedLoop
from hw.pi import PiBackend
from hw.rig import GPIO
from hw.usb.backend import UsbBackend
from tests.appliance.fake_pi import FakePi
from tests.bridge.desk import SteppedBridge, rig_from
from tests.bridge.pico import Pico
from tests.usb.kernel import GAMEPAD

pytestmark = pytest.mark.usefixtures("stepped")
SETTINGS = Settings(spinner=Spinner.COMPANION)
KEYS = {"seat1": 288, "seat2": 289}
RIG = 'buttons = {{ seat1 = "usb", seat2 = "usb", ok = {ok}, undo = "pico2" }}'


class Box(Listener):
    def __init__(self, rig, pad, pi, pico, opened):
        super().__init__()
        self.rig = pico.rig = rig
        self.pad, self.pi, self.pico, self.loop = pad, pi, pico, SimulatedLoop()
        journal = opened.enter_context(Journal())
        station = Station(self.loop, rig, journal, SETTINGS, lambda station: Lobby(station, Systemd(station.loop)))
        self.station = opened.enter_context(station)
        self.bridge, self.usb = SteppedBridge(self.loop, pico), UsbBackend(self.loop, load_keys())
        station.add_output(self)
        rigging.connect(station, [*([PiBackend(self.loop)] if GPIO in rig.hosts else []), self.bridge, self.usb])
        self.loop.post(lambda: station.once_ready(station.home.open))

    def drive(self, pin, high):
        (self.pi if pin.host == GPIO else self.pico).drive(pin, high)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / 0.05))):
            self.pico.run(0.05)
            self.loop.advance(0.05)
            self.usb.step(0)
            for _ in range(2):
                self.bridge.step()
                self.loop.advance()

    def press(self, *buttons):
        for button in buttons:
            self.wait(2)
            for is_down in (True, False):
                if button in KEYS:
                    self.pad.key(KEYS[button], int(is_down))
                else:
                    self.drive(self.rig.buttons[button], not is_down)
                self.wait(0.2)

    @property
    def moves(self):
        return self.station.activity.match.record().splitlines()[2:]


@pytest.fixture
def pico(tmp_path, monkeypatch):
    with closing(Pico(tmp_path / "flash")) as pico:
        monkeypatch.setattr(list_ports, "comports", pico.comports)
        yield pico


@pytest.fixture
def switch_on(kernel, pico, tmp_path, monkeypatch):
    pi = FakePi(tmp_path / "root", "pi5", monkeypatch)
    with ExitStack() as opened:

        def start(ok):
            box = Box(rig_from(RIG.format(ok=ok)), kernel.plug(GAMEPAD), pi, pico, opened)
            kernel.clock = box.loop.clock
            return box

        yield start
    FakePi.forget_libraries()


def test_it_is_taught_and_played_from_all_three_and_outlives_the_loss_of_either_cable(switch_on, kernel, pico):
    box = switch_on(ok=23)
    box.press("seat1", "undo")
    assert box.said[-1] == "Let's start again. Red, press your big button."
    box.press("seat1", "seat2", "ok")
    assert sorted(load_keys()) == ["seat1", "seat2"]
    while "The Lion King?" not in box.said[-1]:
        box.press("seat1")
    box.press("ok", "seat1", "seat2")
    while not box.station.activity.match:
        box.press("ok")
    box.station.activity.type("holder Blue")
    box.press("seat2")
    assert box.moves[1].startswith("spin"), box.said

    box.pad.unplug()
    box.press("undo")
    assert (box.moves, list(box.station.faults)) == (["holder Blue"], ["usb"])

    pico.unplug()
    box.pad = kernel.plug(GAMEPAD, 4)
    box.wait(2)
    assert (box.moves, list(box.station.faults)) == (["holder Blue"], ["bridge"])
    box.press("seat2")
    assert box.moves[1].startswith("spin"), box.said


def test_usb_buttons_are_enough_to_start_without_the_pico(switch_on, pico):
    pico.unplug()
    box = switch_on(ok='"pico3"')
    box.press("seat1", "seat2")
    assert "the tick to keep" in box.said[-1]
    pico.plug_in()
    box.press("ok")
    assert (sorted(load_keys()), box.station.faults) == (["seat1", "seat2"], {})
