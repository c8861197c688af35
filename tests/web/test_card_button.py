"""`companion card` from the page."""

import json

import pytest
from playwright.sync_api import expect

from companion.store.settings import settings_path
from companion.web import card
from tests.appliance.test_card import imaged
from tests.web.serving import wait_until


@pytest.fixture
def drives(tmp_path, monkeypatch):
    monkeypatch.setattr(card, "DRIVES", (f"{tmp_path}/media/*",))
    monkeypatch.setattr(card, "_OWN_BOOT", tmp_path / "own-boot")
    settings_path().write_text('voice = "espeak"')
    return tmp_path / "media"


def test_a_card_that_is_put_in_is_found_and_one_button_prepares_it(drives, served, open_page):
    tablet = open_page(served)
    tablet.tap("Grown-ups", "Settings")
    expect(tablet.page.get_by_text("put the card into this computer")).to_be_visible()
    boot = imaged(drives / "<b>bootfs")
    tablet.page.get_by_label("Let tablets at home join it").check()
    tablet.page.get_by_label("Its buttons").select_option("starter")
    tablet.page.get_by_role("button", name=f"Prepare {boot}").click()
    wait_until(tablet.page.get_by_text("The card is ready").is_visible)
    order = json.loads((boot / "companion/order.json").read_text())
    assert (order["rig"], order["lan"]) == ("starter", True)


def test_a_refusal_is_shown(drives, served):
    boot = imaged(drives / "bootfs", {})
    served.ask("/page/card", {"card": str(boot), "rig": "", "lan": False})
    wait_until(lambda: served.ask("/page/card").json["state"] == "failed")
    assert "no cmdline.txt" in served.ask("/page/card").json["warnings"][0]


def test_the_page_can_name_no_other_folder_or_rig(drives, served, tmp_path):
    other, boot = imaged(tmp_path / "elsewhere"), imaged(drives / "bootfs")
    for folder, rig in ((other, "usb"), (boot, str(other / "config.txt"))):
        assert served.ask("/page/card", {"card": str(folder), "rig": rig, "lan": False}).status == 400


@pytest.mark.parametrize("who", ["a tablet", "a box"])
def test_only_the_laptops_own_browser_may_write_one(drives, served, monkeypatch, who):
    boot = imaged(drives / "bootfs")
    if who == "a tablet":
        monkeypatch.setattr(card, "address_of", lambda request: "192.0.2.7")
    else:
        card._OWN_BOOT.touch()
    assert served.ask("/page/card").json is None
    assert served.ask("/page/card", {"card": str(boot), "rig": "usb", "lan": False}).status == 403
