"""A bad cable, a Pico that resets and a host that is busy: no phantom input, none doubled, none lost."""

import random

import pytest

from companion.engine.moves import Header
from companion.engine.setting import Spinning
from companion.games import find_game
from companion.station.starting import NewGame, start_game
from companion.store.boards import NONE, find_board
from hw.events import BUTTONS
from tests.bridge.desk import MIXED


def sit_down(desk):
    game = find_game("lion-king")
    table = start_game(desk.station, NewGame(game, Header(game.name, ("Ada", "Ben")), find_board(game, NONE)))
    desk.wait(0.3)
    return table


def play_about(desk, chance, turns):
    """Work the controls at random, and return the events that should follow."""
    wanted, is_closed = [], False
    for _ in range(turns):
        match chance.choice(["press", "press", "press", "spin", "dial", "reed"]):
            case "press":
                desk.press(button := chance.choice(BUTTONS), seconds=chance.uniform(0.03, 0.15))
                wanted.append((button, "press"))
            case "spin":
                desk.do(desk.hands.flick(degrees := chance.uniform(5, 355)))
                wanted.append(("spinner", "spun", pytest.approx(degrees, abs=0.7)))
            case "dial":
                desk.do(desk.hands.turn_dial(tabs := chance.choice([-2, 1, 3])))
                wanted.append(("dial", "turned", tabs))
            case "reed":
                desk.do(desk.hands.set_reed("reed1", closed=(is_closed := not is_closed)))
                wanted.append(("reed1", "closed" if is_closed else "opened"))
    return wanted


def garble(line, chance):
    place = chance.randrange(len(line))
    return line[:place] + bytes([chance.randrange(256)]) + line[place + 1 :]


DAMAGE = {
    "garbled": garble,
    "dropped": lambda line, chance: b"",
    "doubled": lambda line, chance: line * 2,
    "cut short": lambda line, chance: line[: chance.randrange(len(line))],
    "noise": lambda line, chance: chance.randbytes(chance.randrange(90)) + b"\x03" + line,
}


def bad_cable(kinds, chance):
    def carry(data):
        lines = data.splitlines(keepends=True)
        return b"".join(DAMAGE[chance.choice(kinds)](line, chance) if chance.random() < 0.3 else line for line in lines)

    return carry


@pytest.mark.parametrize("kinds", [*([kind] for kind in DAMAGE), list(DAMAGE)], ids=[*DAMAGE, "all"])
def test_a_cable_that_damages_three_lines_in_ten_changes_no_input(desk, kinds):
    chance = random.Random(str(kinds))
    desk.pico.to_host = desk.pico.to_pico = bad_cable(kinds, chance)
    frame = [(number, 0, 9) for number in range(30)]
    desk.bridge.open_strip(desk.rig.lights).show(frame)
    desk.station.outputs.pop()
    wanted = play_about(desk, chance, 25)
    desk.wait_until(lambda: len(desk.events) >= len(wanted) and desk.pixels == frame, 10)
    desk.wait(2)
    assert desk.events == wanted
    assert desk.pico.resets == 0


def test_old_lines_that_turn_up_again_change_nothing(pico, open_desk):
    chance = random.Random(4)

    def with_echoes():
        past = []

        def carry(data):
            past.extend(line for line in data.splitlines(keepends=True) if len(line) > 1)
            return data + (chance.choice(past[: chance.choice([3, len(past)])]) if data else b"")

        return carry

    pico.to_host, pico.to_pico = with_echoes(), with_echoes()
    desk = open_desk()
    wanted = play_about(desk, chance, 20)
    desk.wait(1)
    assert desk.events == wanted
    assert desk.warnings == []


def test_a_host_that_stops_reading_gets_everything_afterwards_in_order(desk):
    desk.is_host_awake = False
    wanted = play_about(desk, random.Random(5), 40)
    assert desk.events == []
    desk.is_host_awake = True
    desk.wait_until(lambda: len(desk.events) >= len(wanted), 10)
    assert desk.events == wanted


def test_the_firmware_reads_on_while_it_cannot_write(desk):
    desk.pico.block_output(True)
    wanted = play_about(desk, random.Random(6), 12)
    desk.wait(3)
    desk.pico.block_output(False)
    desk.wait_until(lambda: len(desk.events) >= len(wanted), 5)
    assert desk.events == wanted
    assert desk.pico.resets == 0


def test_silence_is_no_hold_no_reed_and_no_rest(desk):
    desk.drive(desk.rig.buttons["ok"], False)
    desk.drive(desk.rig.reeds["reed1"].pin, False)
    for step in range(1, 7):
        desk.point_arrow(step * 1000 % 4096)
        desk.wait(0.015)
    desk.pico.to_host = lambda data: b""
    desk.drive(desk.rig.buttons["ok"], True)
    desk.drive(desk.rig.reeds["reed1"].pin, True)
    desk.point_arrow(3072)
    desk.wait(3)
    assert desk.events == [("ok", "press")]
    desk.pico.to_host = lambda data: data
    desk.wait(2)
    assert desk.events == [("ok", "press"), ("spinner", "spun", 270)]


def test_a_full_log_keeps_what_it_has_and_invents_nothing(pico, open_desk):
    log = pico.folder / "firmware_bridge" / "firmware" / "log.py"
    log.write_text(log.read_text().replace("CAPACITY = 4096", "CAPACITY = 148"))
    pico.unplug()
    pico.plug_in()
    desk = open_desk()
    desk.is_host_awake = False
    desk.press(*BUTTONS)
    desk.do(desk.hands.flick(90))
    desk.press("a", "b")
    desk.is_host_awake = True
    desk.wait(3)
    assert desk.events == [*((button, "press") for button in BUTTONS), ("spinner", "spun", pytest.approx(90, abs=1))]


def test_a_pico_with_its_own_supply_loses_nothing_while_it_is_unplugged(desk):
    name = desk.pico.port
    desk.press("a")
    desk.pico.unplug(has_own_supply=True)
    wanted = [("a", "press"), *play_about(desk, random.Random(7), 15)]
    desk.pico.plug_in()
    desk.wait(3)
    assert desk.pico.port != name
    assert desk.events == wanted
    assert desk.warnings == [
        f"bridge: the Pico has gone from {name}: check its USB cable",
        "bridge: working again",
    ]


def test_presses_that_waited_out_an_outage_are_not_taken_for_mashing(desk):
    table = sit_down(desk)
    table.type("holder Ada")
    for line in ("spin 1", "landed blank", "spin 2"):
        table.type(line)
    depth = table.match.head.depth
    desk.pico.unplug(has_own_supply=True)
    desk.press("undo")
    desk.wait(2)
    desk.press("undo")
    desk.pico.plug_in()
    desk.wait(2)
    assert table.match.head.depth == depth - 2


@pytest.mark.parametrize("has_own_supply", [False, True])
@pytest.mark.parametrize("away", [0.05, 0.9, 7])
def test_it_rejoins_within_two_seconds_with_the_lights_restored(desk, away, has_own_supply):
    sit_down(desk)
    desk.wait(3)
    lit = desk.pixels
    assert lit == desk.frame != [(0, 0, 0)] * 30
    desk.pico.unplug(has_own_supply=has_own_supply)
    desk.wait(away)
    desk.pico.plug_in()
    desk.wait_until(lambda: not desk.station.faults and desk.pixels == lit, 2)
    desk.press("seat1")
    assert desk.events == [("seat1", "press")]


def test_a_reset_with_everything_moved_meanwhile_is_no_input(desk):
    desk.do(desk.hands.turn_dial(3))
    desk.drive(desk.rig.buttons["ok"], False)
    desk.wait(0.1)
    desk.pico.reset()
    desk.drive(desk.rig.buttons["ok"], True)
    desk.drive(desk.rig.buttons["b"], False)
    desk.drive(desk.rig.reeds["reed2"].pin, False)
    desk.point_arrow(3000)
    desk.wait(4)
    assert desk.events == [("dial", "turned", 3), ("ok", "press")]
    assert desk.station.panel.is_closed("reed2")
    desk.do(desk.hands.turn_dial(-1))
    assert desk.events[2:] == [("dial", "turned", -1)]


def test_the_watchdog_resets_a_firmware_that_hangs(desk):
    desk.pico.set_sensor(hangs=True)
    desk.wait_until(lambda: desk.pico.resets == 1, 2.5)
    desk.wait_until(lambda: not desk.station.faults, 2)
    desk.press("c")
    assert desk.events == [("c", "press")]
    assert "has stopped answering" in desk.warnings[0]
    assert desk.warnings[1:] == ["bridge: working again"]


def test_the_lights_go_out_when_the_host_dies(desk):
    sit_down(desk)
    desk.is_host_awake = False
    desk.wait(3)
    assert set(desk.pixels) == {(0, 0, 0)}
    assert desk.pico.resets == 0


def test_a_new_companion_gets_none_of_the_presses_meant_for_the_last(open_desk):
    first = open_desk()
    first.is_host_awake = False
    first.press("a", "b")
    first.pico.to_pico = lambda data: b""
    first.bridge.close()
    first.pico.run(0.1)
    first.pico.to_pico = lambda data: data
    second = open_desk()
    second.press("c")
    assert second.events == [("c", "press")]


def test_play_goes_on_from_the_pi_after_one_message(open_desk):
    desk = open_desk(MIXED)
    table = sit_down(desk)
    desk.do(desk.hands.set_reed("tray", closed=True))
    assert table.match.head.move.words == ("Ben",)
    desk.pico.unplug()
    desk.wait(20)
    assert len(desk.warnings) == 1
    assert sum("USB cable" in words for words in desk.said) == 1
    assert table.senses.setting.spinning is Spinning.UNSENSED
    assert desk.station.panel.is_closed("tray") is None
    desk.press("a", "seat1")
    assert "spin mufasa" in table.match.record()
    desk.pico.plug_in()
    desk.wait(2)
    assert table.senses.setting.spinning is Spinning.SENSED
