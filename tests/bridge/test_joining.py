"""Finding the right Pico at the start, and refusing a wrong one."""

import pytest

from companion.base.errors import BadInput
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


def make_newer(pico):
    file = pico.folder / "firmware_bridge" / "protocol.py"
    file.write_text(file.read_text().replace(f"VERSION = {protocol.VERSION}", "VERSION = 99"))
    pico.unplug()
    pico.plug_in()


def test_another_protocol_is_refused_with_the_command_that_mends_it(pico, open_desk):
    make_newer(pico)
    with pytest.raises(
        BadInput, match=r"speaks protocol 99, and this companion speaks 2: run `companion bridge flash`"
    ):
        open_desk()


def test_another_protocol_is_named_once_when_it_is_plugged_in_later(desk):
    desk.pico.unplug()
    desk.wait(1)
    make_newer(desk.pico)
    desk.wait(5)
    assert len(desk.warnings) == 2
    assert "speaks protocol 99" in desk.warnings[1]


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


@pytest.mark.parametrize("leds", ["", 'leds.ok = "pico3"'])
def test_a_pico_of_the_first_release_serves_any_rig_without_plain_leds(pico, open_desk, leds):
    file = pico.folder / "firmware_bridge" / "protocol.py"
    first = file.read_text().replace(f"VERSION = {protocol.VERSION}", "VERSION = 1")
    file.write_text(first.replace("not in (1 + len(lists), 2 + len(lists))", "!= 9"))
    pico.unplug()
    pico.plug_in()
    if leds:
        with pytest.raises(BadInput, match="companion bridge flash"):
            open_desk(f'buttons.ok = "pico2"\n{leds}')
    else:
        desk = open_desk('buttons.ok = "pico2"')
        desk.press("ok")
        assert desk.events == [("ok", "press")]
