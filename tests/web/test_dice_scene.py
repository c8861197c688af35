"""A game with no JavaScript of its own is drawn from what it declares."""

import random
import shutil

from playwright.sync_api import expect

from companion.base import folders
from tests.support import ROOT
from tests.web.chromium import PHONE
from tests.web.eyes import Eyes, stopped

RACE = "game snakes-and-ladders\nplayers Ada, Ben\n"


def test_the_track_is_drawn_as_taught_and_a_lost_pawn_is_on_no_square(served, open_page):
    shutil.copytree(ROOT / "docs" / "example", folders.config_dir(), dirs_exist_ok=True)
    served.start(f"{RACE}track 30 3-22 27-1\nspin 3\nspin unseen\n", way="box")
    tablet = open_page(served)
    expect(tablet.page.locator('[data-pawn="0"]')).to_have_attribute("data-space", "22")
    assert tablet.page.locator('[data-pawn="1"]').get_attribute("data-space") is None
    assert [each.get_attribute("data-jump") for each in tablet.page.locator("[data-jump]").all()] == ["3-22", "27-1"]
    tablet.check_access()
    assert served.ask("/page/past").status == 200


def test_a_child_who_cannot_read_spins_on_a_phone_and_sees_the_pawn_move(served, open_page):
    shutil.copytree(ROOT / "docs" / "example", folders.config_dir(), dirs_exist_ok=True)
    stopped(served).start(RACE, board="sample", way="no-box")
    tablet = open_page(served, PHONE, has_clock=True)
    assert Eyes(tablet, random.Random(0)).touch("spin")
    tablet.page.clock.resume()
    assert served.state["squares"]["Ada"] > 0
    expect(tablet.page.locator('[data-pawn="0"]')).to_have_attribute("data-space", str(served.state["squares"]["Ada"]))
