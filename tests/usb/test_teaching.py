"""A box with no screen, from a gamepad out of a drawer to a game."""

import re
from contextlib import ExitStack
from itertools import cycle, product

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


def pull(box, pad, *steps):
    """Each step is a value of axis 2, seconds to wait, or the trigger's own key going down or up."""
    for step in steps:
        if isinstance(step, bool):
            pad.key(299, int(step))
        elif isinstance(step, int):
            pad.axis(2, step)
        box.wait(step if isinstance(step, float) else 0.05)


@pytest.mark.parametrize(
    ("first", "steps", "end"),
    [
        (0, (512, 0, 2.0, 512, 1023, 512, 0), "high"),
        (0, (512, 0, 2.0, 400, 2.0, 1023, 2.0, 0), "high"),
        (512, (20, 2.0, 512, 1023, 512, 20), "high"),
        (512, (20, 512, 1023, 512, 20), "high"),
        (1023, (512, 1023, 2.0, 0, 1023), "low"),
    ],
    ids=["half a pull first", "slowly", "mid-way until touched", "at once", "a pedal"],
)
def test_a_trigger_is_learnt_the_right_way_up(kernel, switch_on, first, steps, end):
    pad, box = kernel.plug(GAMEPAD, axes={2: (first, 0, 1023)}), switch_on()
    pull(box, pad, 2.0, *steps, 1.0)
    box.obey(pad)
    box.tap(pad, TICK)
    assert [load_keys()[name].code for name in ("seat1", "seat2")] == [f"axis 2 {end}", "key 289"]
    box.wait(30)
    assert (box.station.panel.is_closed("seat1"), box.warnings) == (False, [])


def test_the_two_ways_of_a_stick_are_two_buttons(pad, switch_on):
    box = switch_on()
    for value in (0, 255):
        box.wait(2)
        pad.axis(0, value, 128)
    box.wait(1)
    box.obey(pad)
    box.tap(pad, TICK)
    assert [load_keys()[name].code for name in ("seat1", "seat2")] == ["axis 0 low", "axis 0 high"]


def test_a_trigger_for_the_last_button_is_the_right_way_up_however_soon_the_tick_comes(pad, switch_on):
    box = switch_on()
    box.obey(pad, until="last picture")
    pull(box, pad, 2.0, 128, 0, 1.0, 255, 0)
    box.tap(pad, TICK, pause=1)
    assert load_keys()["c"].code == "axis 2 high"


@pytest.mark.parametrize("rest", [2.0, 8.0])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((True, 128, 255, 128, 0, False), (True, 30, 0, False)),
        ((True, 30, 0, False), (True, 128, 255, 128, 0, False)),
        ((255, True, 0, False), (255, True, 0, False)),
        ((128, 255, True, False, 128, 0), (128, 255, 128, 0)),
        ((128, 0, 1.0, 255, 0), (255, 0)),
    ],
    ids=["full, then light", "light, then full", "the axis first", "a click at the end", "no key"],
)
def test_one_trigger_is_never_two_buttons(pad, switch_on, first, second, rest):
    box = switch_on()
    pull(box, pad, 2.0, *first, rest, *second, 1.0)
    assert box.said[-1] == "That one is Red already. Blue, press your big button."


@pytest.mark.parametrize("chord", [(), (ecodes.KEY_LEFTSHIFT,)], ids=["F5", "Shift and F5"])
def test_a_clicker_that_sends_two_keys_by_turns_is_one_button(kernel, pad, switch_on, chord):
    clicker, box = kernel.plug(KEYBOARD, 2), switch_on()
    turns = cycle([(*chord, ecodes.KEY_F5), (ecodes.KEY_ESC,)])

    def click():
        box.wait(2)
        for value, code in product((1, 0), next(turns)):
            clicker.key(code, value)
        box.wait(0.2)

    click(), click()
    assert box.said[-1].startswith("That one is Red already.")
    box.obey(pad)
    box.tap(pad, TICK)
    heard = []
    box.station.control = heard.append
    for _ in range(4):
        click()
    assert [event.control for event in heard if event.event is Did.PRESS] == ["seat1"] * 4


def test_a_device_of_four_buttons_is_too_few_until_more_are_plugged_in(kernel, switch_on):
    four, box = kernel.plug(GAMEPAD, keys=range(288, 292), axes={}), switch_on()
    box.tap(four, RED)
    assert box.said[-1].startswith("I need at least 7 buttons.")
    kernel.plug(KEYBOARD, 2)
    box.wait(1)
    assert box.said[-1] == "Red, press your big button."


@pytest.mark.parametrize("then", [(RED,), (UNDO,), ()], ids=["a taken one", "Undo", "nothing"])
def test_so_is_an_encoder_with_only_four_wired(pad, switch_on, then):
    box = switch_on()
    box.tap(pad, RED, BLUE, TICK, UNDO, TICK, *then)
    box.wait(0.1 if then else 70)
    assert "I need at least 7 buttons." in box.said[-1]


def test_a_taught_stick_that_reads_zero_until_it_is_moved_is_not_stuck(kernel, gadgets, taught, switch_on):
    gadgets[1].axes[0][0] = 0
    box = switch_on()
    box.wait(60)
    assert (box.warnings, box.station.faults) == ([], {})
    gadgets[1].axis(0, 128, 0)
    box.wait(0.2)
    assert box.station.panel.is_closed("a")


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
