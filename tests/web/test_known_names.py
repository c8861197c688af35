"""The children's names, on the page."""

from playwright.sync_api import expect

from companion.store.names import add_names, known_names
from tests.web.serving import wait_until


def test_a_known_name_is_one_tap_and_a_typed_one_is_kept(served, open_page):
    add_names(["Ada", "<b>Ben"])
    tablet = open_page(served)
    tablet.tap("Play The Lion King", "<b>Ben")
    tablet.page.get_by_label("Player 2", exact=True).fill("Zoë")
    tablet.page.get_by_text("The names that I know").tap()
    tablet.tap("Forget Ada")
    tablet.page.get_by_label("A new name").fill("Cy")
    tablet.page.keyboard.press("Enter")
    expect(tablet.control("Cy")).to_be_visible()
    tablet.check_layout((360, 740))
    tablet.check_access()
    tablet.tap("Let's play!")
    wait_until(lambda: known_names() == ("<b>Ben", "Cy", "Zoë"))
    assert served.state["players"] == ["<b>Ben", "Zoë"]


def test_last_games_names_are_filled_in_but_not_its_colours(served, open_page):
    served.start("game lion-king\nplayers Red, Ada")
    tablet = open_page(served, path="#new/hunchback")
    expect(tablet.page.get_by_role("textbox", name="Player 2")).to_have_value("Ada")
    expect(tablet.page.get_by_role("textbox", name="Player 1")).to_have_value("")


def test_a_name_that_cannot_be_is_refused_by_its_cause(served):
    assert "cannot be a name" in served.ask("/page/names", {"do": "add", "name": "nobody"}).json["error"]
    assert served.ask("/page/names").json == {"names": []}
