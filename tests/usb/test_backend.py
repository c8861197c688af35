"""Keys, sticks and plugs, from the kernel's events to the decoders' presses."""

import os

import pytest
from evdev import ecodes

from companion.store.rigs import load_rig
from hw.decoders.panel import Panel
from hw.events import Did
from hw.loop import SimulatedLoop
from hw.usb.backend import UsbBackend
from hw.usb.keys import Device, Key
from tests.usb.kernel import BUZZ, GAMEPAD, KEYBOARD

BOARD = Device("1111:0001", "Drawer Keyboard", "usb-1.1/input0")
PAD, TWIN = (Device("2222:0002", "Twin Gamepad", f"usb-1.{port}/input0") for port in (2, 3))
KEYS = {
    "ok": Key(BOARD, "key 28"),
    "seat1": Key(PAD, "key 288"),
    "seat2": Key(TWIN, "key 288"),
    "a": Key(PAD, "axis 0 low"),
    "b": Key(PAD, "axis 0 high"),
    "c": Key(PAD, "axis 16 low"),
    "undo": Key(PAD, "axis 2 high"),
}


class Desk:
    def __init__(self, kernel, keys):
        self.loop, self.rig = SimulatedLoop(), load_rig("usb")
        kernel.clock = self.loop.clock
        self.events, self.faults = [], []
        self.backend = UsbBackend(self.loop, keys)
        self.backend.watch(self.rig, Panel(self.rig, self.loop, self))

    def control(self, event):
        self.events.append(event)

    def health(self, part, fault):
        self.faults.append(fault)

    def wait(self, seconds=0.2):
        """Returns what was pressed or held meanwhile."""
        self.backend.step(0)
        self.loop.advance(seconds)
        events, self.events = self.events, []
        names = {Did.PRESS: "{}", Did.HOLD: "hold {}"}
        return [names[event.event].format(event.control) for event in events if event.event in names]

    def tap(self, gadget, code):
        self.loop.advance(0.1)
        gadget.key(code, 1)
        gadget.key(code, 0)
        return self.wait()


@pytest.fixture
def start(kernel, stepped):
    desks = []
    yield lambda keys=KEYS: desks.append(Desk(kernel, keys)) or desks[-1]
    for desk in desks:
        desk.backend.close()


def test_three_devices_at_once_and_twins_are_told_apart(gadgets, start):
    (board, pad, twin), desk = gadgets, start()
    assert [desk.tap(board, 28), desk.tap(twin, 288), desk.tap(pad, 288)] == [["ok"], ["seat2"], ["seat1"]]
    assert desk.tap(board, 30) == []
    assert desk.faults == []


def test_a_held_key_is_one_press_and_one_hold_however_it_repeats(gadgets, start):
    board, desk = gadgets[0], start()
    heard = []
    for value in (1, *[2] * 7, 0):
        board.key(28, value)
        heard += desk.wait()
    assert heard == ["ok", "hold ok"]


def test_taps_that_are_read_together_are_each_a_press_but_a_bounce_is_not(gadgets, start):
    board, desk = gadgets[0], start()
    for gap, presses in ((0.1, 3), (0.004, 1)):
        for value in (1, 0) * 3:
            board.key(28, value)
            desk.loop.advance(gap)
        assert desk.wait(1) == ["ok"] * presses


def test_sticks_hats_and_triggers_are_buttons_and_a_tremble_is_not(gadgets, start):
    pad, desk = gadgets[1], start()
    moves = [(0, (120, 140, 90, 128)), (0, (0, 128)), (0, (255, 0, 128)), (16, (-1, 0, 1, 0)), (2, (90, 255, 0))]
    assert [pad.axis(axis, *values) or desk.wait() for axis, values in moves] == [
        [],
        ["a"],
        ["b", "a"],
        ["c"],
        ["undo"],
    ]
    assert [press for value in (210, 200, 210, 195, 215) for press in pad.axis(0, value) or desk.wait(0.1)] == ["b"]


def test_only_taught_devices_are_taken_and_they_are_given_back(kernel, gadgets, start):
    other = kernel.plug(KEYBOARD, 4)
    desk = start()
    assert desk.tap(other, 28) == []
    assert [gadget.is_grabbed for gadget in (*gadgets, other)] == [True, True, True, False]
    desk.backend.close()
    assert not any(gadget.is_grabbed for gadget in gadgets)


def test_at_a_terminal_the_keyboard_can_still_press_ctrl_c(gadgets, start, monkeypatch):
    monkeypatch.setattr(os, "isatty", lambda fd: True)
    assert start().tap(gadgets[0], 28) == ["ok"]
    assert [gadget.is_grabbed for gadget in gadgets] == [False, True, True]


def test_unplugged_with_a_key_down_and_back_in_another_port_with_a_key_down(kernel, gadgets, start):
    (board, pad, _), desk = gadgets, start()
    board.key(28, 1)
    assert desk.wait() == ["ok"]
    board.unplug()
    assert desk.wait(20) == []
    assert desk.tap(pad, 288) == ["seat1"]
    board = kernel.plug(KEYBOARD, 7, down=[28])
    assert desk.wait(2) == []
    board.key(28, 0)
    assert desk.wait() == []
    assert desk.tap(board, 28) == ["ok"]
    assert desk.faults == ["Drawer Keyboard (1111:0001) cannot be found: plug it in again", None]


def test_a_stick_that_reads_zero_until_its_first_report_presses_nothing(kernel, start):
    desk = start()
    pad = kernel.plug(GAMEPAD, 2, axes={0: (0, 0, 255), 2: (0, 0, 255), 16: (0, -1, 1)})
    heard = desk.wait()
    pad.axis(0, 128)
    assert heard + desk.wait(2) == []


def test_twins_that_have_both_moved_keep_their_seats_when_one_is_pulled_out(kernel, start):
    first, second, desk = kernel.plug(GAMEPAD, 5), kernel.plug(GAMEPAD, 6), start()
    assert desk.tap(first, 288) + desk.tap(second, 288) == ["seat1", "seat2"]
    first.unplug()
    desk.wait()
    assert desk.tap(second, 288) == ["seat2"]


def test_an_encoder_for_two_players_is_two_devices_on_one_port(kernel, start):
    left, right = kernel.plug(GAMEPAD, 2), kernel.plug(GAMEPAD, 2)
    desk = start({"seat1": Key(PAD, "key 288"), "seat2": Key(PAD._replace(port=f"{PAD.port}+"), "key 288")})
    assert desk.tap(right, 288) + desk.tap(left, 288) == ["seat2", "seat1"]


def test_a_release_that_the_kernel_dropped_leaves_no_button_down(gadgets, start):
    board, desk = gadgets[0], start()
    board.key(28, 1)
    desk.wait()
    board.down.clear()
    board.send(ecodes.EV_SYN, ecodes.SYN_DROPPED, 0)
    board.send(ecodes.EV_SYN, ecodes.SYN_REPORT, 0)
    assert desk.wait(2) == []
    assert desk.tap(board, 28) == ["ok"]


def test_a_device_is_taken_once_udev_has_given_it_to_the_group(kernel, start):
    board = kernel.plug(KEYBOARD, 1)
    board.is_locked = True
    desk = start({"ok": KEYS["ok"]})
    desk.wait()
    assert "sudo adduser $USER input" in desk.faults[0]
    board.is_locked = False
    board.path.chmod(0o660)
    desk.wait()
    assert desk.tap(board, 28) == ["ok"]


def test_buzzers_need_no_teaching_and_two_handsets_have_every_small_button(kernel, start):
    buzz, desk = kernel.plug(BUZZ), start({})
    pressed = [press for code in range(20) for press in desk.tap(buzz, ecodes.BTN_TRIGGER_HAPPY1 + code)]
    assert pressed[::5] == ["seat1", "seat2", "seat3", "seat4"]
    assert pressed[1:10] == ["undo", "ok", "b", "a", "seat2", "undo", "ok", "c", "a"]


def test_buzzers_are_lit_again_after_replugging_and_dark_at_the_end(kernel, start):
    buzz, desk = kernel.plug(BUZZ), start({})
    lamps = desk.backend.open_lamps(desk.rig)
    lamps.show({"seat3", "ok"})
    desk.wait()
    assert buzz.lamps == [3]
    buzz.unplug()
    buzz = kernel.plug(BUZZ)
    desk.wait()
    assert buzz.lamps == [3]
    lamps.close()
    desk.backend.close()
    assert buzz.lamps == []
