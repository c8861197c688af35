"""Spare keys are taught the spinner's faces."""

import shutil

import pytest

from companion.base.toml import parse_toml
from companion.store.rigs import read_rig
from companion.store.settings import load_settings
from companion.store.usb_buttons import keys_path, load_keys
from tests.support import ROOT
from tests.usb.kernel import BUZZ
from tests.usb.test_teaching import RED, TICK, UNDO, box, pad, switch_on

__all__ = ["box", "pad", "switch_on"]
pytestmark = pytest.mark.usefixtures("stepped")
NUMBER_PAD = {"name": "Number Pad", "id": (0x4444, 0x0004), "keys": range(69, 84)}
NUM_LOCK, ONE, TWO, THREE = 69, 79, 80, 81
BUZZ_TICK = 0x2C0 + 2


@pytest.fixture
def numbers(kernel):
    return kernel.plug(NUMBER_PAD, 2)


def teach(box, gadget, keys, ticker, tick=TICK):
    box.station.teach_faces()
    box.tap(gadget, *keys)
    box.tap(ticker, tick, tick)
    box.wait(1)


def faces():
    return {name: key.code for name, key in load_keys().items() if name.startswith("face")}


def spins(box, gadget, key):
    box.tap(gadget, key, pause=8)
    return [line for line in box.station.activity.match.record().splitlines() if line.startswith("spin")]


def test_a_number_pad_is_taught_and_the_family_then_spins_their_own(box, pad, numbers):
    teach(box, numbers, (ONE, TWO, THREE), pad)
    assert "Press the key for number 3. If there are no more, press the tick." in " ".join(box.said)
    assert (faces(), len(load_keys())) == ({"face1": "key 79", "face2": "key 80", "face3": "key 81"}, 12)
    assert (load_settings().spinner, box.station.display.ask[0].key) == ("own", "ask.spin.keyed")
    assert spins(box, numbers, THREE) == ["spin 3"]
    assert (numbers.is_grabbed, box.warnings) == (True, [])


def test_a_grown_up_finds_it_in_the_lobby(box):
    def choose(key):
        labels = [choice.label.key for choice in box.station.dialogue.ask.choices]
        box.station.dialogue.choose(labels.index(key))

    box.station.home.come_back()
    choose("lobby.grown-ups")
    box.station.grown_up_agrees()
    choose("usb.teach-faces")
    assert box.said[-1].startswith("Let's find keys for your spinner. Press the key for number 1.")


def test_the_pads_spare_buttons_will_do_but_not_those_in_use(box, pad):
    teach(box, pad, (297, RED, 297, 298), pad)
    assert [words.partition(".")[0] for words in box.said if "already" in words] == [
        "That one is Red already",
        "That one is 1 already",
    ]
    assert spins(box, pad, 298) == ["spin 2"]


def test_num_lock_before_each_digit_is_not_taken_for_it(box, pad, numbers):
    box.station.teach_faces()
    for digit in (ONE, TWO):
        box.wait(2)
        box.tap(numbers, NUM_LOCK, digit, NUM_LOCK, pause=0)
    box.tap(pad, TICK, TICK)
    assert faces() == {"face1": "key 79", "face2": "key 80"}


def test_undo_or_walking_away_loses_nothing_and_the_tick_alone_clears_them(box, pad, numbers):
    teach(box, numbers, (ONE, TWO), pad)
    before = load_keys()
    box.station.teach_faces()
    box.tap(numbers, THREE)
    box.tap(pad, UNDO)
    assert "start again. Press the key for number 1." in box.said[-1]
    box.wait(120)
    assert (box.is_teaching, load_keys()) == (False, before)
    teach(box, numbers, (), pad)
    assert (faces(), len(load_keys()), box.station.has_faces) == ({}, 9, False)


def test_without_the_number_pad_play_goes_on_and_no_key_is_asked_for(kernel, box, pad, numbers):
    teach(box, numbers, (ONE, TWO), pad)
    numbers.unplug()
    box.wait(1)
    assert (box.station.display.ask[0].key, box.warnings) == ("ask.spin.unsensed", [])
    numbers = kernel.plug(NUMBER_PAD, 3)
    box.wait(1)
    assert spins(box, numbers, TWO) == ["spin 2"]


def test_leaning_on_a_key_starts_no_teaching(box, pad, numbers):
    teach(box, numbers, (ONE, TWO), pad)
    box.tap(numbers, THREE, seconds=12)
    assert not box.is_teaching


def test_teaching_the_buttons_again_keeps_the_faces_unless_it_takes_one(box, pad, numbers):
    teach(box, numbers, (ONE, TWO), pad)
    for red, count in (((pad, RED), 2), ((numbers, ONE), 0)):
        box.station.teach_buttons()
        box.tap(*red)
        box.obey(pad)
        box.tap(pad, TICK)
        assert len(faces()) == count


def test_they_go_with_buzzers(kernel, numbers, switch_on):
    buzz, box = kernel.plug(BUZZ), switch_on()
    teach(box, numbers, (ONE, TWO), buzz, BUZZ_TICK)
    box.start_game()
    assert spins(box, numbers, TWO) == ["spin 2"]
    assert switch_on().backend.plugged.has_buzzers


def test_a_wired_rig_plays_without_them_and_learns_them_at_a_press(numbers, switch_on):
    wired = read_rig(parse_toml('buttons.ok = 23\nspinner.kind = "keys"', "wired"), "wired")
    box = switch_on(wired)
    assert (box.is_teaching, box.station.has_faces, box.station.teach_buttons) == (False, False, None)
    box.tap(numbers, THREE, ONE, TWO)
    for high in (False, True) * 2:
        box.station.panel.changed(wired.buttons["ok"], high)
        box.wait(0.2 + 2 * high)
    box.start_game()
    assert spins(box, numbers, TWO) == ["spin 2"]


def test_this_releases_file_is_read(numbers, pad, switch_on):
    keys_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "tests/released/0.3.0/usb-buttons.toml", keys_path())
    assert switch_on().station.has_faces
    assert faces() == {"face1": "key 79", "face2": "key 80", "face3": "key 81"}
