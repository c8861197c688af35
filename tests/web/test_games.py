"""Whole games, in real Chromium."""

import shutil
from itertools import pairwise

from playwright.sync_api import expect

from companion.base import folders
from tests.support import ROOT
from tests.web.chromium import PHONE
from tests.web.serving import wait_until

SHORT_BOARD = """
game = "lion-king"
spinner.wedges = ["1", "2"]
pond = { tabs = 4, mufasa = [1] }
path = { graveyard = [], jungle = [], pond = ["nala"], battle = [] }
"""
ARROW_RESTS_ON_ONE = "Math.random = () => 0.25"


def test_a_whole_game_of_the_lion_king_by_taps(serve, open_page):
    served = serve("reference")
    tablet = open_page(served)
    tablet.start("The Lion King", "Ada", "Ben", "Cy")
    tablet.answer("Ben", "3", "Nala", "Ada", "4", "Big rock")
    tablet.answer("Ada", "A hyena!", "Missed", "A hyena!", "A hyena!", "2", "Big rock")
    tablet.answer("Ada", "On a leaf!", "On a leaf!", "On a leaf!", "5", "Big rock")
    tablet.answer("Ada", "1", "Mufasa!", "6", "The battle", "Cy", "A boulder", "Scar!")
    assert (served.state["winner"], served.state["shields"]) == ("Cy", {"Ada": 4, "Ben": 1, "Cy": 2})
    tablet.shows("Cy wins", "h1")
    tablet.tap("Home", within=".answers")
    tablet.shows("Cy won", ".past")


def test_a_whole_game_of_hunchback_by_taps_on_a_phone(serve, open_page):
    served = serve("reference")
    phone = open_page(served, PHONE)
    phone.start("The Hunchback of Notre-Dame", "Ada", "Ben")
    phone.answer("Ada", "Red", "A scene went up", "A plain space", "Blue", "A star", "The Crown from Ada")
    phone.answer("Green", "One diamond", "Not there yet", "Yellow", "The last space")
    assert (served.state["winner"], served.state["scenes"]) == ("Ben", 1)
    expect(phone.control("Play again")).to_be_visible()


def test_a_whole_game_of_kingdomania_with_its_guide_by_taps(served, open_page):
    tablet = open_page(served)
    tablet.start("Kingdomania", "Ada", "Ben")
    expect(tablet.page.locator(".table")).to_be_visible()
    while not (state := served.state)["over"]:
        move = "nexus patch" if "nexus patch" in state["options"] else state["options"][0]
        tablet.moving_on(tablet.page.locator(f'.answers [data-key="{move}"]').tap)
    assert state["outcome"] == "won"


def test_a_kingdomania_level_is_tapped_together_and_refereed_to_the_end(served, open_page):
    tablet = open_page(served)
    tablet.tap("Play Kingdomania")
    tablet.fill_in("Ada", "Ben", board="The sample")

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

    def on_the_map(move):
        tablet.page.locator(f'[data-move="{move}"]').tap()

    for tile in ("Orchard", "Mill"):
        tablet.moving_on(lambda tile=tile: on_the_map(f"move Pip {tile}"))
        tablet.tap("Push Patch")
        on_the_map("push Pip patch Gate")
        tablet.moving_on(lambda: tap("face success"))
        tablet.moving_on(tablet.page.locator('.answers [data-key^="roll "]').first.tap)
    assert served.state["outcome"] == "won"


def test_a_whole_game_of_the_lion_king_on_the_virtual_rig(serve, open_page):
    board = folders.config_dir() / "boards" / "lion-king.toml"
    board.parent.mkdir()
    board.write_text(SHORT_BOARD)
    served = serve("reference")
    tablet = open_page(served, script=ARROW_RESTS_ON_ONE)
    tablet.start("The Lion King", "Ada", "Ben")
    tablet.tap("Buttons")

    def work(*controls):
        for control in controls:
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
    causes = {entry.cause for entry in served.do(lambda: served.station.journal.load(1))[1]}
    assert causes == {"seat1", "seat2", "spinner", "ok"}


def test_a_game_with_no_scene_is_played_with_plain_buttons(served, open_page):
    shutil.copytree(ROOT / "docs" / "example", folders.config_dir(), dirs_exist_ok=True)
    tablet = open_page(served)
    tablet.start("The Last Biscuit", "Ada", "Ben")
    expect(tablet.page.locator(".table")).to_be_visible()
    tablet.check_access()
    for count in "3331":
        tablet.moving_on(tablet.page.locator(f'.answers [data-key="take {count}"]').tap)
    assert served.state["winner"] == "Ben"
