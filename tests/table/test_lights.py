import pytest

from companion.engine.cues import Show
from companion.outputs.shows import PATTERNS, SEAT_COLOURS
from hw.drivers.pixels import milliamps
from tests.support import ROOT, set_up

REFERENCE = (ROOT / "config/rigs/reference.toml").read_text()
STRIP = slice(9, None)


def test_the_buttons_that_mean_something_are_bright(table):
    assert table.lit_buttons == ["ok"]
    set_up(table)
    table.wait(1)
    assert table.lit_buttons == ["seat1", "seat2", "seat3"]
    table.press("Ben")
    table.wait(2)
    assert table.lit_buttons == ["seat2", "a", "b", "c", "undo"]


def test_each_shield_is_a_pixel_in_its_owners_colour(table):
    table.reach("graveyard", holder="Ada")
    table.press("Ada")
    table.wait(12)
    table.press("Ada")
    table.wait(3)
    bright = [colour for colour in table.pixels[STRIP] if max(colour) > 60]
    assert len(bright) == 2
    assert all(red > 4 * (green + blue) for red, green, blue in bright)


def test_a_press_that_means_nothing_still_flashes(table):
    dark = table.pixels[4]
    table.hold("a", 0.04)
    assert min(table.pixels[4]) > 60
    table.wait(0.2)
    assert table.pixels[4] == dark


def test_a_show_moves_and_stays_under_the_current_cap(open_table):
    table = open_table(rig=REFERENCE.replace("brightness = 0.5", "brightness = 1").replace("= 500", "= 200"))
    table.reach("battle", holder="Ada")
    table.play("launch scar")
    frames = set()
    for _ in range(100):
        table.wait(0.05)
        frames.add(tuple(table.pixels))
    assert len(frames) > 50
    assert 180 < max(map(milliamps, frames)) <= 200


@pytest.mark.parametrize("show", Show)
def test_every_show_lights_something(show):
    colours = [
        PATTERNS[show].paint(time / 20, place / 20, SEAT_COLOURS["seat1"]) for time in range(20) for place in range(20)
    ]
    assert all(0 <= part <= 255 for colour in colours for part in colour)
    assert max(map(max, colours)) > 60


def test_the_lights_dim_when_nobody_plays_and_wake_at_a_press(table):
    set_up(table)
    table.wait(1)
    awake = table.pixels
    table.wait(600)
    assert 0 < max(table.pixels[0]) < max(awake[0]) / 4
    table.press("a")
    table.wait(1)
    assert table.pixels == awake


def test_a_frame_that_was_garbled_on_the_wire_does_not_stay(table):
    bus = table._bench.backend.spi
    for rest, within in ((3, 1), (600, 10)):
        table.wait(rest)
        right, bus.sent = table.pixels, b""
        table.wait(within)
        assert table.pixels == right
