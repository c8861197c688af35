"""The children's names, on the page."""

from playwright.sync_api import expect

from companion.store.names import add_names, known_names
from tests.web.serving import wait_until
from tests.web.tablet import IN_A_HURRY


def test_a_known_name_is_one_tap_and_a_typed_one_is_kept(served, open_page):
    add_names(["Ada", "<b>Ben"])
    tablet = open_page(served)
    tablet.tap("Play The Lion King", "<b>Ben")
    tablet.page.get_by_label("Player 2", exact=True).fill("Zoë")
    tablet.tap("The names that I know", "Forget Ada")
    expect(tablet.control("Forget Ada")).to_have_count(0)
    tablet.page.get_by_label("A new name").fill("Cy")
    tablet.page.keyboard.press("Enter")
    expect(tablet.control("Forget Cy")).to_be_visible()
    tablet.check_layout((360, 740))
    tablet.check_access()
    tablet.tap("Close")
    expect(tablet.page.get_by_label("Player 2", exact=True)).to_have_value("Zoë")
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


def mend(tablet, name, to):
    tablet.tap(f"Mend {name}")
    tablet.page.get_by_label(f"The right name for {name}").fill(to)
    tablet.page.keyboard.press("Enter")


def test_a_name_is_mended_in_the_middle_of_a_game_on_every_screen(served, open_page):
    served.start("game lion-king\nplayers Adda, Ben\nholder Adda", way="box")
    tablet, other = open_page(served, script=IN_A_HURRY), open_page(served)
    tablet.tap("Grown-ups", "Names")
    mend(tablet, "Adda", "ben")
    tablet.shows("both play in game 1", "#panel #notices")
    tablet.page.get_by_label("The right name for Adda").fill("Ada")
    tablet.page.keyboard.press("Enter")
    for screen in (tablet, other):
        expect(screen.page.locator(".table")).not_to_contain_text("Adda")
        screen.shows("Ada", ".table")
    tablet.shows("Adda is now Ada", "#panel")
    served.play("spin 2", "landed nala", "trade Ben")
    assert (served.view()["way"], served.moves[0]) == ("box", "holder Ada")
    assert b"players Ada, Ben" in served.ask("/page/record?number=1").body


def test_a_reload_keeps_the_form_and_a_mended_name_does_not_come_back_in_it(served, open_page):
    add_names(["Adda"])
    tablet = open_page(served, path="#new/lion-king", script=IN_A_HURRY)
    tablet.fill_in("Adda", "Ben", "Cy", board="The rig's buttons")
    tablet.page.get_by_text("House rules").tap()
    tablet.page.locator('[name="rule-shields"][value="spent"]').check()
    tablet.tap("The names that I know")
    mend(tablet, "Adda", "Ada")
    tablet.shows("Adda is now Ada")
    tablet.page.reload()
    tablet.tap("Let's play!")
    expect(tablet.page.locator(".table")).to_be_visible()
    assert served.view()["way"] == "rig"
    assert served.ask("/page/record?number=1").body.endswith(b"players Ada, Ben, Cy\nrule shields spent\n")


def test_a_child_alone_is_told_who_joins_them_and_the_friend_is_no_name_to_keep_or_mend(served, open_page):
    tablet = open_page(served, path="#new/lion-king", script=IN_A_HURRY)
    tablet.fill_in("Adda")
    tablet.tap("Remove player 2")
    tablet.shows("Zazu", ".new-game")
    tablet.tap("Let's play!")
    expect(tablet.page.locator(".table")).to_be_visible()
    renamed = served.ask("/page/names?all", {"do": "rename", "name": "Adda", "to": "Ada"})
    assert renamed.json == {"names": ["Ada"], "others": []}
    assert served.do(lambda: served.station.activity.match.head.header.children) == ("Ada",)
    assert served.state["players"] == ["Ada", "Zazu"]
