"""Whole games, in real Chromium."""

import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from companion.base import folders
from companion.store.boards import find_board
from tests.support import ROOT
from tests.web.chromium import PHONE
from tests.web.serving import wait_until
from tests.web.tablet import IN_A_HURRY
from tests.web.test_keeping import GAME, own

SHORT_BOARD = """
game = "lion-king"
spinner.wedges = ["1", "2"]
pond = { tabs = 4, mufasa = [1] }
path = { graveyard = [], jungle = [], pond = ["nala"], battle = [] }
"""
ARROW_RESTS_ON_ONE = "Math.random = () => 0.25"
TAP_THE_BIG_BUTTON = """() => new Promise(function watch(done) {
    const button = document.querySelector(".answer:not([aria-disabled])") ?? (!document.querySelector(".answer")
        && document.querySelector(".seat[data-lit]:not([aria-disabled])"));
    if (!button || (document.querySelector(".runner") && !document.querySelector(".target.lit")))
        return requestAnimationFrame(() => watch(done));
    done(button.click());
})"""


@pytest.mark.parametrize("title", ["The Lion King", "The Hunchback of Notre-Dame"])
def test_with_no_box_a_whole_game_is_played_by_the_one_big_button(serve, open_page, title):
    served = serve("reference")
    phone = open_page(served, PHONE, script=IN_A_HURRY)
    phone.start(title, "Ada", "Ben", board="No box")
    expect(phone.page.locator(".table")).to_be_visible()
    while not served.state["over"]:
        assert served.do(lambda: served.station.dialogue.ask) is None
        phone.moving_on(lambda: phone.page.evaluate(TAP_THE_BIG_BUTTON))
    phone.page.locator(".brand").tap()
    phone.shows(f"{served.state['winner']} won", ".past")
    phone.tap("Play The Lion King")
    expect(phone.page.get_by_role("radio", name="No box")).to_be_checked()


def test_a_kingdomania_level_is_tapped_together_and_refereed_to_the_end(served, open_page):
    own(find_board(GAME, "sample").text.replace("sample = true", ""))
    tablet = open_page(served)
    tablet.tap("Play Kingdomania")
    tablet.fill_in("Ada", "Ben")

    def tap(key):
        tablet.page.locator(f'[data-key="{key}"]:not(:disabled)').tap()

    tap("referee")
    tablet.tap("Let's play!")
    tablet.shows("Finish setting up")
    path = ("Cave", "Swamp", "Bridge", "Lake", "Orchard", "Gate", "Mill", "Tower", "Meadow", "Market")
    taps = [*(f"tile {tile}" for pair in pairwise(path) for tile in pair), "character Pip", "locked Lantern"]
    assert len(taps) == 20
    for key in taps:
        tap(key)
    tablet.check_layout(PHONE)
    tablet.check_access()
    tablet.tap("Let's play!")

    for tile in ("Orchard", "Mill"):
        for key in (f"tile {tile}", "push Pip patch", "tile Gate", "push Pip patch Gate success", "safe"):
            tablet.moving_on(lambda key=key: tap(key))
    assert served.state["outcome"] == "won"


def test_a_whole_game_of_the_lion_king_on_the_virtual_rig(serve, open_page):
    board = folders.config_dir() / "boards" / "lion-king.toml"
    board.parent.mkdir()
    board.write_text(SHORT_BOARD)
    served = serve("reference")
    tablet = open_page(served, script=ARROW_RESTS_ON_ONE)
    tablet.start("The Lion King", "Ada", "Ben", board="The rig's buttons")

    def work(*controls):
        for control in controls:
            wait_until(lambda: not any(map(served.station.panel.is_closed, served.station.rig.buttons)))
            served.skip(0 if control == "Tick" else 4)
            tablet.moving_on(tablet.control(control, ".rig").tap)

    spin = "Flick the spinner"
    work("Ada", spin, "Ada", "Ada", "Ben", "Ben", spin, "Ada", "Ada", "Ada", "Ada")
    work(spin, "Ada", spin, "Ben", spin)
    assert served.state["shields"] == {"Ada": 4, "Ben": 3}
    tablet.tap("One tab clockwise")
    wait_until(lambda: served.heard.said[-1].startswith(("Just right", "That's it")))
    work(spin, "Ben", "Ben", "Tick")
    assert served.state["winner"] == "Ben"
    causes = {entry.cause.split()[0] for entry in served.do(lambda: served.station.journal.load(1))[1]}
    assert causes == {"seat1", "seat2", "spinner", "dial", "ok"}


def test_a_game_with_no_scene_is_played_with_plain_buttons(served, open_page):
    shutil.copytree(ROOT / "docs/example", folders.config_dir(), dirs_exist_ok=True)
    tablet = open_page(served)
    tablet.start("The Last Biscuit", "Ada", "Ben")
    expect(tablet.page.locator(".table")).to_be_visible()
    tablet.check_access()
    for count in "3331":
        tablet.moving_on(tablet.page.locator(f'.answers [data-key="take {count}"]').tap)
    assert served.state["winner"] == "Ben"
