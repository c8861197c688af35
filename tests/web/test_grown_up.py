"""What lasts needs a grown-up's long press, and a grown-up's slips are explained in their language."""

import re

import pytest
from playwright.sync_api import expect

from companion.store.drafts import load_draft
from companion.store.names import MAX_NAMES, add_names
from companion.store.settings import load_settings
from tests.outputs.playing import own_file
from tests.web.chromium import SMALL_PHONE
from tests.web.serving import AT_THE_JUNGLE, LION_KING, ask, wait_until
from tests.web.tablet import IN_A_HURRY
from tests.web.test_home import FINISHED, teach

NEW = {"do": "start", "game": "kingdomania", "players": ["Ada"], "rules": [], "board": "own", "lines": []}
LASTING = [
    *(
        ("/page/taps", tap)
        for tap in (
            {"do": "resume", "number": 1},
            {"do": "resume", "number": 2, "reopen": True},
            {"do": "resume", "number": 2, "newBoard": True},
            {"do": "settings", "loudest": 10},
            {"do": "settings", "volume": 3, "language": "es"},
            {"do": "box", "game": "lion-king", "piece": "skull", "missing": True},
            {"do": "keep", "game": "kingdomania", "table": "tiles", "name": "Well", "entry": {"number": 2}},
            {"do": "teach", "game": "lion-king"},
            {"do": "lesson", "answer": "save"},
            {"do": "lesson", "answer": "start-again"},
            {"do": "take-back"},
            NEW | {"spinner": "companion"},
        )
    ),
    ("/page/names", {"do": "rename", "name": "Ada", "to": "Cy"}),
    ("/page/sounds/own?kind=name&name=Ada", b""),
    ("/page/sounds/voices", b""),
    ("/page/backup", b""),
    ("/page/card", b""),
]


def test_the_table_itself_turns_down_whatever_lasts_until_a_grown_up_has_agreed(served):
    served.start(LION_KING)
    served.start(FINISHED)
    served.tap("settings", spinner="own")
    assert [body for path, body in LASTING if ask(served.port, path, body).status != 428] == []
    for tap in ({"do": "settings", "volume": 3}, {"do": "resume", "number": 2}, NEW):
        assert ask(served.port, "/page/taps", tap).status == 200


def hold(tablet, milliseconds=1300):
    tablet.control("Grown-up: hold for yes", "#gate").hover()
    tablet.page.mouse.down()
    tablet.page.clock.fast_forward(milliseconds)
    tablet.page.mouse.up()


@pytest.fixture
def alone(served, open_page):
    """A page with no grown-up at hand."""
    return lambda path="": open_page(served, SMALL_PHONE, path=path, has_clock=True, has_grown_up=False)


def test_the_panel_opens_to_a_long_press_which_does_not_outlast_it(served, alone):
    served.tap("settings", loudest=4)
    phone = alone()
    phone.tap("Grown-ups", "Grown-up: hold for yes")
    phone.check_access()
    phone.page.clock.fast_forward(30_000)
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    phone.tap("Grown-ups")
    hold(phone)
    phone.tap("6")
    wait_until(lambda: load_settings().loudest == 6)
    expect(phone.control("6")).to_be_in_viewport()
    phone.page.clock.fast_forward(130_000)
    phone.tap("10", "No", "Close", "Grown-ups")
    expect(phone.page.locator("#gate")).to_be_visible()
    assert load_settings().loudest == 6


def test_the_finger_or_the_key_that_gave_the_long_press_works_nothing_in_the_panel(served, alone):
    phone = alone()
    page, finger = phone.page, phone.page.context.new_cdp_session(phone.page)
    phone.tap("Grown-ups")
    phone.control("Grown-up: hold for yes").tap(trial=True)
    box = phone.control("Grown-up: hold for yes").bounding_box()
    page.evaluate("window.clicks = 0; document.addEventListener('click', () => clicks++)")
    for kind, points in (("touchStart", [{"x": box["x"] + 40, "y": box["y"] + 40}]), ("touchEnd", [])):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.clock.fast_forward(1300)
    phone.tap("Close")
    assert page.evaluate("clicks") == 1
    page.clock.fast_forward(1000)
    phone.control("Grown-ups").press("Enter")
    expect(phone.control("Grown-up: hold for yes")).to_be_focused()
    for _ in range(3):
        page.keyboard.down("Enter")
        page.clock.fast_forward(1300)
    expect(page.locator("#panel")).to_be_visible()
    assert page.evaluate("clicks") == 2


def test_a_past_game_is_reopened_only_once_a_grown_up_has_read_which(served, alone):
    served.start(FINISHED)
    phone = alone("#home")
    phone.tap("Not over? Reopen it", "No", "Remove this game", "No", "Not over? Reopen it")
    phone.shows("Take back the ending of The Lion King", "#gate")
    assert served.state["over"]
    hold(phone)
    wait_until(lambda: not served.state["over"])


def test_start_again_asks_before_it_wipes_a_lesson(served, alone):
    teach(served, "spinner", "1", "2", "mufasa", "done")
    phone = alone()
    phone.tap("Start again", "No")
    assert len(load_draft("lion-king").answers) == 5
    phone.tap("Start again")
    hold(phone)
    wait_until(lambda: load_draft("lion-king") is None)


def test_a_grown_ups_fourth_undo_asks_nothing_behind_the_panel(served, open_page):
    served.start(LION_KING)
    served.play(*AT_THE_JUNGLE.splitlines()[2:])
    tablet, moves = open_page(served, script=IN_A_HURRY), len(served.moves)
    tablet.tap("Grown-ups")
    for _ in range(5):
        tablet.moving_on(tablet.page.locator('#panel [data-key="undo"]').tap)
    assert (len(served.moves), served.view()["question"]) == (moves - 5, None)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        *(("/page/taps", NEW | {"players": names}) for names in (["Ada", "ada"], ["nobody"], ["A#"], ["a" * 41])),
        ("/page/taps", NEW | {"lines": ["level mar Cy"]}),
        ("/page/taps", NEW | {"lines": ["level mar Ada"]}),
        ("/page/taps", {"do": "resume", "number": 9}),
        *(("/page/names", {"do": "add", "name": name}) for name in ("", "A,B", "someone", "Zoë")),
        ("/page/names", {"do": "remove", "name": "Zoë"}),
        ("/page/names", {"do": "rename", "name": "Ada", "to": "Ben"}),
        ("/page/sounds/own?kind=name&name=", b""),
        ("/page/sounds/own?kind=name&name=Ada", b"a photograph"),
        ("/page/backup", b"a photograph"),
        ("/page/story?number=9", None),
    ],
)
def test_wrong_input_is_explained_in_spanish(served, path, body):
    served.start(LION_KING)
    served.tap("settings", language="es")
    add_names(map(str, range(MAX_NAMES)))
    (why,) = served.ask(path, body).json.values()
    assert not re.search(r"\b(the|is|not|of|and|be|that|line|inglés)\b", why, re.IGNORECASE), why


def test_a_fault_in_a_file_is_introduced_in_spanish_and_a_script_is_told_in_english(served):
    served.tap("settings", language="es")
    own_file("names.toml", "oops")
    assert re.match("No se ha podido.*names.toml", served.ask("/page/names").json["error"])
    assert "is missing" in served.ask("/api/moves", {}).json["error"].partition("inglés")[0]
