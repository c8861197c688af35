"""Double taps, counting, long presses and gamepads."""

import time

import pytest
from playwright.sync_api import expect

from companion.base.phrase import phrase
from companion.games import find_game
from companion.station.dialogue import for_grown_up
from companion.store.box import missing_pieces
from tests.web.chromium import PHONE
from tests.web.eyes import DOUBLE_TAP_MS
from tests.web.serving import AT_THE_JUNGLE, LION_KING, wait_until

PADS = """
    window.pads = [0, 1].map((index) => ({ index, id: "pad", buttons: Array.from({ length: 12 }, () => ({})) }));
    navigator.getGamepads = () => pads;
"""


def stop_the_clock(tablet):
    tablet.page.clock.pause_at(tablet.page.evaluate("Date.now()") / 1000 + 5)


def double_tap(tablet, control):
    """The second tap comes once the page has answered the first, and a little to one side."""
    expect(control).to_be_visible()
    tablet.page.clock.run_for(1000)
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    before = tablet.page.locator("body").inner_html()
    tablet.page.touchscreen.tap(x, y)
    wait_until(lambda: tablet.page.locator("body").inner_html() != before)
    tablet.page.clock.run_for(DOUBLE_TAP_MS)
    tablet.page.touchscreen.tap(x + 12, y - 12)
    tablet.page.clock.run_for(1000)


def test_a_double_tap_counts_once_on_every_screen(served, open_page):
    served.start(f"{AT_THE_JUNGLE}bug hit")
    tablet = open_page(served, has_clock=True)
    tablet.shows("Jungle")
    stop_the_clock(tablet)
    double_tap(tablet, tablet.control("Ben", ".seats"))
    assert served.state["hits"] == 2
    double_tap(tablet, tablet.page.get_by_role("button", name="Undo"))
    assert served.state["hits"] == 1
    double_tap(tablet, tablet.control("Grown-ups"))
    double_tap(tablet, tablet.control("What is in your box?"))
    double_tap(tablet, tablet.page.get_by_role("button", name="The Elephant Skull"))
    tablet.shows("Lost", '[data-key="skull"]')
    assert missing_pieces(find_game("lion-king")) == {"skull"}
    served.tap("teach", game="lion-king")
    tablet.page.goto(f"{served.url}#teach")
    for label in ("The spinner", "3"):
        double_tap(tablet, tablet.control(label))
    assert [each["label"] for each in served.view()["lesson"]["so_far"]] == ["3"]


def test_it_still_counts_once_if_a_busy_tablet_hands_the_second_tap_over_late(served, open_page):
    served.start(AT_THE_JUNGLE)
    tablet = open_page(served)
    hit = tablet.control("Ben", ".seats")
    expect(hit).to_be_enabled()
    box, finger, now = hit.bounding_box(), tablet.page.context.new_cdp_session(tablet.page), time.time()

    def touch(when):
        for kind, points in (("touchStart", [{"x": box["x"] + 60, "y": box["y"] + 60}]), ("touchEnd", [])):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when})

    tablet.moving_on(lambda: touch(now))
    expect(hit).to_be_enabled()
    expect(tablet.page.locator(".shield")).to_have_count(0)
    touch(now + DOUBLE_TAP_MS / 1000)
    served.skip(12)
    tablet.answer("Ada")
    assert (served.state["hits"], served.state["shields"]) == (2, {"Ada": 3, "Ben": 2})


def test_a_browser_whose_events_keep_another_clock_loses_no_tap(served, open_page):
    served.start(AT_THE_JUNGLE)
    behind = "Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() - 3600_000 })"
    tablet = open_page(served, script=behind)
    tablet.answer("Ben")
    served.skip(12)
    tablet.answer("Ben")
    assert served.state["hits"] == 2


def test_every_tap_of_a_count_counts_however_quick(serve, open_page):
    served = serve("reference")
    served.start(AT_THE_JUNGLE)
    phone = open_page(served, PHONE)
    for label in ("Every leaf has a bug", "5", "5", "Big rock", "Ada", "3", "Mufasa!", None):
        served.skip(12)
        while (question := served.view()["question"]) in ("confirm", "who"):
            phone.catch_up()
            phone.answer("Yes" if question == "confirm" else "Ada")
        phone.catch_up()
        phone.answer(*filter(None, [label]))
    wait_until(lambda: served.skip(5) or served.view()["question"] == "count")
    phone.shows("0", ".counted")
    whose = phone.page.locator(".whose").get_attribute("aria-label")
    phone.control(whose).click(click_count=5)
    phone.shows("5", ".counted")
    phone.answer("That's all")
    assert served.state["shields"][whose] == 5


def test_what_lasts_takes_a_long_press(served, open_page):
    served.start(LION_KING)
    agreed = []
    served.do(lambda: served.station.dialogue.put(for_grown_up([phrase("menu.done")], lambda: agreed.append(True))))
    tablet = open_page(served, has_clock=True)
    tablet.control("Grown-up: hold for yes").hover()
    stop_the_clock(tablet)
    for milliseconds in (300, 1300):
        assert agreed == []
        tablet.page.mouse.down()
        tablet.page.clock.run_for(milliseconds)
        tablet.page.mouse.up()
        tablet.page.clock.run_for(2000)
    assert wait_until(lambda: agreed) == [True]


@pytest.fixture
def pad(serve, open_page):
    served = serve("reference")
    served.start(LION_KING)
    tablet = open_page(served, has_clock=True, script=PADS)
    tablet.shows("Mufasa", "h1")
    stop_the_clock(tablet)
    tablet.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")

    def press(index, number, milliseconds=50):
        served.skip(2)
        for is_down in (True, False):
            tablet.page.evaluate(f"pads[{index}].buttons[{number}].pressed = {str(is_down).lower()}")
            tablet.page.clock.run_for(milliseconds)

    return served, tablet, press


def test_each_gamepad_is_a_seat_and_the_words_name_its_buttons(pad):
    served, tablet, press = pad
    press(1, 0)
    wait_until(lambda: served.moves == ["holder Ben"])
    press(0, 4)
    tablet.shows("your button", "h1")
    press(0, 5, 1200)
    tablet.shows("Grown-up's menu", "h1")


def test_a_gamepad_of_any_layout_is_taught_its_buttons(pad):
    served, tablet, press = pad
    for name in ("Grown-ups", "Devices", "Teach me the buttons"):
        tablet.tap(name)
        tablet.page.clock.run_for(1000)
    for number in range(11, 2, -1):
        press(0, number)
    tablet.shows("as you taught them")
    assert served.moves == []
    press(0, 10)
    wait_until(lambda: served.moves == ["holder Ben"])
