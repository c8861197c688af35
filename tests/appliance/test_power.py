"""The box switches itself off, and the game is there tomorrow."""

import pytest

from companion.appliance.systemd import SWITCH_OFF_VARIABLE
from companion.store.settings import settings_path
from companion.testing import SimulatedTable
from hw.events import POWER, ControlEvent, Did
from tests.appliance.box import Box
from tests.faults.harm import full_disk

MINUTE = 60


def test_left_alone_for_half_an_hour_it_says_goodbye_and_keeps_the_game(box, switch):
    box.start("The Lion King", "Green", "Blue")
    box.wait(20 * MINUTE)
    box.press("Green")
    record = box.match.record()
    box.wait(30 * MINUTE - 5)
    assert not switch.exists()
    box.wait(10)
    assert ("Your game is saved. Goodbye!" in box.said[-1], switch.exists()) == (True, True)
    box.power_cut()
    box.agree_until_play()
    assert box.match.record() == record


@pytest.mark.parametrize(("minutes", "is_off"), [(2, True), (0, False)])
def test_the_wait_is_a_setting(box, switch, minutes, is_off):
    settings_path().write_text(f"idle_minutes = {minutes}")
    box.power_cut()
    box.wait(minutes * MINUTE + 5 if minutes else 90 * MINUTE)
    assert switch.exists() == is_off


def test_only_the_installed_box_does_it(monkeypatch):
    monkeypatch.delenv(SWITCH_OFF_VARIABLE, raising=False)
    box = Box()
    box.wait(90 * MINUTE)
    assert not any("Goodbye" in words for words in box.said)
    box.unplug()


def test_a_box_that_cannot_switch_off_says_so_once(box):
    box.wait(200 * MINUTE)
    assert sum("Goodbye" in words for words in box.said) == 1


@pytest.mark.parametrize("way", ["left alone", "left alone in the lobby", "the lobby's choice", "the power button"])
def test_nothing_switches_it_off_until_its_game_is_saved(box, switch, companion, way):
    box.start("The Lion King", "Red", "Blue")
    with full_disk():
        box.press("Blue")
        record = box.match.record()
        if "lobby" in way:
            box.leave()
        if way == "the lobby's choice":
            box.choose("Shall I switch off?")
            box.press("ok")
        elif way == "the power button":
            box.station.control(ControlEvent(POWER, Did.PRESS))
        box.wait(90 * MINUTE)
    assert not switch.exists()
    assert not any("game is saved" in words or "unplug" in words for words in box.said)
    assert any("I must stay on" in words for words in box.said) == ("left alone" not in way)
    box.wait(31 * MINUTE)
    assert (any("unplug" in words for words in box.said), companion("export").out) == (True, record)


def test_a_long_errand_on_the_page_keeps_it_on(box, switch):
    box.station.errands = 1
    box.wait(90 * MINUTE)
    assert not switch.exists()


def test_the_power_button_does_the_same_once(box, switch):
    box.start("The Lion King", "Red", "Blue")
    box.is_speaking = True
    for did in (Did.PRESS, Did.RELEASE) * 2:
        box.station.control(ControlEvent(POWER, did))
    box.is_speaking = False
    box.wait(1)
    assert (sum("Your game is saved" in words for words in box.said), switch.exists()) == (1, True)


def test_a_game_that_was_started_by_a_command_ignores_it():
    with SimulatedTable() as table:
        said = list(table.said)
        table._bench.station.control(ControlEvent(POWER, Did.PRESS))
        assert (table.said, table.moves) == (said, [])
