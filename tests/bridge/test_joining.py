"""Finding the right Pico at the start, and refusing a wrong one."""

import re

import pytest

from companion.base.errors import BadInput
from companion.base.phrase import phrase
from firmware_bridge import protocol
from hw.rig import Pin
from tests.bridge.desk import MIXED, Desk


def test_a_mixed_rig_starts_without_its_pico_and_takes_it_in_later(pico, open_desk):
    pico.unplug()
    desk = open_desk(MIXED)
    desk.press("a")
    pico.plug_in()
    desk.wait(2)
    desk.do(desk.hands.flick(180))
    assert [event[:2] for event in desk.events] == [("a", "press"), ("spinner", "spun")]
    assert "no Pico is on USB" in desk.warnings[0]


def test_the_service_says_that_its_only_pico_is_missing_and_takes_it_in_later(pico, open_desk):
    pico.unplug()
    desk = open_desk(is_patient=True)
    assert "no Pico is on USB" in desk.warnings[0]
    pico.plug_in()
    desk.wait(2)
    desk.press("a")
    assert (desk.events, desk.station.faults) == ([("a", "press")], {})


def test_a_rig_with_only_a_pico_is_refused_without_one(pico, open_desk):
    pico.unplug()
    with pytest.raises(BadInput, match=r"no Pico is on USB \(id 2e8a:0005\).*--simulated"):
        open_desk()


def give_version(pico, version):
    file = pico.folder / "firmware_bridge" / "protocol.py"
    file.write_text(re.sub(r"VERSION = \d+", f"VERSION = {version}", file.read_text()))
    pico.unplug()
    pico.plug_in()


@pytest.mark.parametrize("version", [1, 99])
def test_another_protocol_is_refused_with_the_command_that_mends_it(pico, open_desk, version):
    give_version(pico, version)
    with pytest.raises(BadInput, match=rf"needs flashing, .* protocol {version}, .* 2: run `companion bridge flash`"):
        open_desk()


def test_an_old_pico_that_is_plugged_in_later_is_told_of_once_and_aloud(desk):
    desk.station.say(phrase("usb.hello"))
    desk.pico.unplug()
    desk.wait(1)
    give_version(desk.pico, 1)
    desk.wait(5)
    assert sum("speaks protocol 1" in warning for warning in desk.warnings) == 1
    assert sum("The Pico needs flashing" in words for words in desk.said) == 1
    give_version(desk.pico, protocol.VERSION)
    desk.wait(5)
    assert desk.station.faults == {}


def test_a_pico_with_no_firmware_is_refused_with_the_command(new_pico, opened):
    with pytest.raises(BadInput, match=r"does not answer.*`companion bridge flash`"):
        Desk(new_pico(has_firmware=False), "pico", opened)


def test_ours_is_found_beside_somebody_elses_pico(new_pico, opened):
    stranger, ours = new_pico(has_firmware=False), new_pico()
    assert stranger.port
    desk = Desk(ours, "pico", opened)
    desk.press("b")
    assert (desk.events, desk.warnings) == ([("b", "press")], [])


def test_a_pico_that_was_left_at_the_prompt_is_started(pico, open_desk):
    pico.run(0.1)
    pico.to_pico = lambda data: b"\x03"
    pico.run(0.1)
    pico.to_pico = lambda data: data
    assert pico.seen["is_at_prompt"]
    desk = open_desk()
    desk.press("a")
    assert desk.events == [("a", "press")]


def test_a_pin_that_the_pico_refuses_is_reported(pico, open_desk, monkeypatch):
    monkeypatch.setattr("companion.store.rigs._PIN_NUMBERS", {"pico": range(99)})
    with pytest.raises(BadInput, match=r"cannot set up this rig \(ValueError\('invalid pin"):
        open_desk('buttons.a = "pico31"')
    assert not pico.seen["is_at_prompt"]


def test_a_named_port_is_used_and_no_other(new_pico, opened):
    new_pico()
    named = new_pico()
    desk = Desk(named, f'buttons.a = "pico2"\nbridge.port = "{named.port}"', opened)
    desk.drive(Pin("pico", 2), False)
    desk.wait(0.1)
    assert desk.events == [("a", "press")]
