"""A box with no screen, from a gamepad out of a drawer to a game."""

import re
from contextlib import ExitStack

import pytest
from evdev import ecodes

from companion.appliance.systemd import Systemd
from companion.base import folders
from companion.base.errors import BadInput
from companion.base.own_files import forgiving
from companion.base.toml import parse_toml
from companion.games import find_game
from companion.simulation.bench import Listener
from companion.station import rigging
from companion.station.lobby.lobby import Lobby
from companion.station.starting import NewGame, start_game
from companion.station.station import Station
from companion.store.boards import BoardFile
from companion.store.journal.journal import Journal
from companion.store.record import new_header
from companion.store.rigs import load_rig, read_rig
from companion.store.settings import Settings
from companion.store.usb_buttons import keys_path, load_keys, save_keys
from hw.events import ControlEvent, Did
from hw.loop import SimulatedLoop
from hw.rig import USB
from hw.usb.backend import UsbBackend
from hw.usb.keys import Device, Key
from tests.usb.kernel import BUZZ, GAMEPAD, KEYBOARD, MOUSE

pytestmark = pytest.mark.usefixtures("stepped")
# What a family does on hearing each question. They know nothing else.
ANSWERS = {
    "Red, press": 288,
    "Blue, press": 289,
    "Green, press": 290,
    "Yellow, press": 291,
    "to be the tick": 292,
    "to be Undo": 293,
    "to be the first picture": 294,
    "to be the middle picture": 295,
    "to be the last picture": 296,
    "the tick to keep": 292,
}
RED, BLUE, TICK, UNDO = 288, 289, 292, 293


class Box(Listener):
    def __init__(self, kernel, opened, rig):
        super().__init__()
        self.loop = SimulatedLoop()
        kernel.clock = self.loop.clock
        journal = opened.enter_context(Journal(folders.data_dir()))
        station = Station(self.loop, rig, journal, Settings(), lambda station: Lobby(station, Systemd(station.loop)))
        self.station = opened.enter_context(station)
        self.backend = UsbBackend(self.loop, load_keys())
        rigging.connect(station, [self.backend])
        station.add_output(self)
        self.loop.post(lambda: station.once_ready(station.home.open))
        self.wait(0.1)

    @property
    def is_teaching(self):
        return self.station.display.ask[0].key.startswith("usb.")

    def wait(self, seconds):
        for _ in range(2):
            self.backend.step(0)
            self.loop.advance(seconds / 2)

    def tap(self, gadget, *codes, pause=2, seconds=0.1):
        for code in codes:
            self.wait(pause)
            gadget.key(code, 1)
            self.wait(seconds)
            gadget.key(code, 0)
            self.wait(0.1)

    def obey(self, gadget, until="the tick to keep"):
        """Answer each question, up to the one that holds these words."""
        while until not in self.said[-1]:
            self.tap(gadget, next(code for words, code in ANSWERS.items() if words in self.said[-1]))

    def start_game(self):
        game = find_game("lion-king")
        start_game(self.station, NewGame(game, new_header(game, ["Ada", "Ben"]), BoardFile()))
        self.station.activity.type("holder Ben")
        self.wait(1)


@pytest.fixture
def switch_on(kernel):
    with ExitStack() as opened:
        yield lambda rig=None: opened.close() or Box(kernel, opened, rig or load_rig("usb"))


@pytest.fixture
def pad(kernel):
    return kernel.plug(GAMEPAD)


@pytest.fixture
def box(pad, switch_on):
    """It has been taught the pad, and a game is on."""
    box = switch_on()
    box.obey(pad)
    box.tap(pad, TICK)
    box.start_game()
    return box


def test_first_use_asks_for_each_button_and_the_next_does_not(pad, switch_on):
    box = switch_on()
    assert box.said == ["Hello! Let's find your buttons. Red, press your big button."]
    box.obey(pad)
    assert not keys_path().exists()
    box.tap(pad, TICK)
    assert not box.is_teaching
    assert (len(load_keys()), load_keys()["undo"].code, box.warnings) == (9, "key 293", [])
    box = switch_on()
    assert not box.is_teaching
    box.start_game()
    box.tap(pad, BLUE)
    assert "spin" in box.station.activity.match.record()


def test_it_waits_for_something_with_buttons_to_be_plugged_in(kernel, switch_on):
    kernel.plug(MOUSE), kernel.plug(KEYBOARD, 2, name="pwr_button", bus=ecodes.BUS_HOST)
    box = switch_on()
    assert "Please plug in" in box.said[-1]
    kernel.plug(GAMEPAD, 3)
    box.wait(1)
    assert box.said[-1] == "Red, press your big button."


def test_two_children_skip_the_spare_seats_and_a_key_is_never_two_buttons(pad, switch_on):
    box = switch_on()
    box.tap(pad, RED, RED)
    assert box.said[-1] == "That one is Red already. Blue, press your big button."
    box.obey(pad, until="If nobody is Green, press the tick")
    box.tap(pad, TICK)
    box.obey(pad)
    box.tap(pad, TICK)
    assert sorted(load_keys()) == ["a", "b", "c", "ok", "seat1", "seat2", "undo"]
    assert not switch_on().is_teaching


def test_a_trigger_or_a_stick_that_springs_back_answers_one_question(pad, switch_on):
    box = switch_on()
    for axis, values in ((2, (128, 255, 128, 0)), (0, (0, 255, 128))):
        box.wait(2)
        for value in values:
            pad.axis(axis, value)
            box.wait(0.1)
    box.obey(pad)
    box.tap(pad, TICK)
    assert [load_keys()[name].code for name in ("seat1", "seat2", "ok")] == ["axis 2 high", "axis 0 low", "key 292"]


def test_undo_begins_again_and_so_does_a_long_quiet_after_mashing(kernel, pad, switch_on):
    box = switch_on()
    box.obey(pad)
    box.tap(pad, UNDO)
    assert box.said[-1] == "Let's start again. Red, press your big button."
    box.tap(kernel.plug(KEYBOARD, 2), *range(2, 40), pause=0.5)
    box.wait(600)
    assert box.said[-1] == "Red, press your big button."
    assert not keys_path().exists()


def test_a_mixed_rig_asks_only_for_its_usb_buttons_on_the_devices_that_it_allows(kernel, pad, switch_on):
    text = 'buttons = { seat1 = "usb", seat2 = "USB", ok = 23, undo = "pico2" }\nusb.devices = ["twin gamepad"]'
    rig = read_rig(parse_toml(text, "mixed"), "mixed")
    assert len(rigging.real_backends(SimulatedLoop(), rig)) == 3
    box = switch_on(rig)
    box.tap(kernel.plug(KEYBOARD, 2), 30)
    box.obey(pad)
    for did in (Did.PRESS, Did.RELEASE):
        box.station.control(ControlEvent("ok", did))
    assert {name: key.code for name, key in load_keys().items()} == {"seat1": "key 288", "seat2": "key 289"}


def test_a_lost_pad_is_replaced_by_holding_a_new_ones_button_and_the_game_goes_on(kernel, pad, box):
    record = box.station.activity.match.record()
    pad.unplug()
    other = kernel.plug(GAMEPAD, name="Another Pad")
    box.tap(other, BLUE, seconds=2)
    assert any("hold one down for five seconds" in words for words in box.said)
    assert not box.is_teaching
    box.tap(other, BLUE, seconds=5.5)
    box.obey(other)
    box.tap(other, TICK)
    box.wait(1)
    assert box.station.activity.match.record() == record
    assert load_keys()["ok"].device.name == "Another Pad"
    assert USB not in box.station.faults


def test_while_the_pad_is_there_no_other_device_can_start_teaching(kernel, box):
    box.tap(kernel.plug(KEYBOARD, 2), 30, seconds=8)
    assert not box.is_teaching


def test_teaching_again_that_is_left_half_way_keeps_the_old_buttons(pad, box):
    keys = load_keys()
    box.station.teach_buttons()
    box.tap(pad, 299)
    box.wait(100)
    box.tap(pad, BLUE)
    assert "spin" in box.station.activity.match.record()
    assert load_keys() == keys


def test_buttons_that_cannot_be_saved_still_work_today(pad, switch_on):
    box = switch_on()
    box.obey(pad)
    keys_path().mkdir(parents=True)
    box.tap(pad, TICK)
    box.wait(30)
    assert any("could not save your buttons" in words for words in box.said)
    assert pad.is_grabbed


@pytest.mark.parametrize("is_late", [False, True])
def test_buzzers_play_at_once_and_their_lamps_show_whose_turn_it_is(kernel, switch_on, is_late):
    box = switch_on() if is_late else None
    buzz = kernel.plug(BUZZ)
    box = box or switch_on()
    box.wait(25)
    assert sum("green is the tick" in words for words in box.said) == 1
    box.start_game()
    assert buzz.lamps == [2]
    box.tap(buzz, ecodes.BTN_TRIGGER_HAPPY6)
    box.wait(25)
    assert buzz.lamps == [1]
    assert not any(re.search("It is .*'s turn", words) for words in box.said)
    buzz.unplug()
    box.wait(1)
    assert "I cannot find my USB buttons" in box.said[-1]


@pytest.mark.usefixtures("taught")
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('key 28"', 'enter"', r"ok\.press: .*key 288"),
        ("axis 0 high", "axis 0 low", "b: it is the same key as a"),
        ("1111:0001", "keyboard", r"ok\.id"),
        ("version = 1", "version = 2", "newer"),
    ],
)
def test_a_bad_file_is_refused_by_key(old, new, cause):
    keys_path().write_text(keys_path().read_text().replace(old, new))
    with pytest.raises(BadInput, match=f"usb-buttons.toml: .*{cause}"):
        load_keys()


def test_the_service_keeps_a_damaged_file_and_learns_the_buttons_again(pad, switch_on):
    keys_path().parent.mkdir(parents=True, exist_ok=True)
    keys_path().write_bytes(bytes(300))
    with forgiving(lambda mishap: None):
        assert switch_on().is_teaching
    assert keys_path().with_name("usb-buttons.toml.damaged-1").read_bytes() == bytes(300)


def test_a_device_may_be_called_anything():
    keys = {"ok": Key(Device("0001:00ab", 'Pad "é\\ \x7f\x1b 🎮', "usb-1/input0 12:34"), "key 1")}
    save_keys(keys)
    assert load_keys() == keys
