"""Several screens and the real buttons at one table."""

import re

from playwright.sync_api import expect

from companion.games import find_game
from companion.station.starting import resume_game
from companion.store.box import save_missing_pieces
from companion.store.match import Match
from tests.web.chromium import PHONE, TABLET
from tests.web.serving import AT_THE_BATTLE, AT_THE_JUNGLE, LION_KING, wait_until

SLEEP = """(isAsleep) => {
    Object.defineProperty(document, "hidden", { value: isAsleep, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_two_screens_and_the_real_buttons_stay_in_step(served, open_page):
    tablet, phone = open_page(served), open_page(served, PHONE)
    tablet.start("The Lion King", "Ada", "Ben")
    phone.answer("We are all set up", "Ben")
    tablet.shows("Ben", ".whose")
    served.press("undo")
    for screen in (tablet, phone):
        screen.shows("I took back Ben having Mufasa")
    served.press("seat1")
    expect(phone.page.locator(".seat[aria-current]")).to_contain_text("Ada")
    # The strip glows in the colour of Ada's seat, which is red.
    expect(tablet.page.locator(".strip i").first).to_have_attribute(
        "style", re.compile(r"rgb\(\d{3} \d{1,2} \d{1,2}\)")
    )


def test_two_devices_that_answer_one_prompt_at_once_make_one_move_and_both_go_on(served, open_page):
    served.start(AT_THE_JUNGLE, way="box")
    # Each has its own cookies and storage, as two devices do.
    screens = [open_page(served, size, has_clock=True) for size in (TABLET, PHONE)]
    badges = [screen.control("Ada", ".seats") for screen in screens]
    held = []
    for screen, badge in zip(screens, badges, strict=True):
        screen.page.route("**/page/taps", lambda route: held.append(route), times=1)
        badge.tap()
    wait_until(lambda: screens[0].page.wait_for_timeout(1) or len(held) == 2)
    for route in held:
        route.continue_()
    wait_until(lambda: any("did not count" in screen.page.locator("#notices").inner_text() for screen in screens))
    assert served.state["hits"] == 1
    screens[1].page.reload()
    for screen in screens:
        screen.catch_up()
    screens[1].tap("Grown-ups", "Take back Ada's bug on the leaf")
    wait_until(lambda: served.state["hits"] == 0)
    screens[0].catch_up()


def test_a_tap_from_a_page_that_slept_is_refused_and_it_catches_up_on_waking(served, open_page):
    served.start(AT_THE_JUNGLE)
    tablet = open_page(served)
    tablet.shows("Ada flips first")
    tablet.page.evaluate(SLEEP, True)
    served.play("bug hit")
    tablet.tap("Ada", within=".seats")
    tablet.shows("did not count")
    assert served.state["hits"] == 1
    tablet.page.evaluate(SLEEP, False)
    tablet.shows("2 leaves left")


def test_a_page_finds_the_table_again_after_a_power_cut(serve, open_page):
    served = serve()
    served.start(LION_KING)
    tablet = open_page(served)
    tablet.answer("Ben")
    served.close()
    tablet.shows("I have lost the table")
    again = serve(port=served.port)
    again.do(lambda: resume_game(again.station, Match.load(again.station.journal, 1)))
    tablet.answer("Spin!")
    assert again.moves[1].startswith("spin")
    expect(tablet.page.locator(".notice")).to_have_count(0)


def test_a_question_from_the_real_buttons_is_answered_on_the_page(served, open_page):
    served.start(AT_THE_BATTLE)
    tablet = open_page(served)
    tablet.moving_on(lambda: served.press("seat1"))
    tablet.answer("Yes")
    assert served.state["winner"] == "Ada"


def test_the_spoken_menu_shows_as_buttons(served, open_page):
    served.start(LION_KING)
    tablet = open_page(served)
    tablet.moving_on(lambda: served.press("ok", seconds=1.5))
    tablet.answer("Pause.")
    assert served.station.dialogue.ask.form == "pause"
    tablet.answer("Play on", "Ada")
    assert served.moves == ["holder Ada"]


def test_a_button_that_spins_for_the_next_player_has_that_players_colour(served, open_page):
    save_missing_pieces(find_game("hunchback"), ["spinner"])
    served.start("game hunchback\nplayers Ada, Ben\ncrown Ada\nspin red")
    tablet = open_page(served)
    expect(tablet.control("Spin!")).to_have_attribute("data-seat", "2")
    expect(tablet.control("A scene went up")).to_be_in_viewport(ratio=1)


def test_names_stay_text(served, open_page):
    name = "<img src=x onerror=alert(1)>{player}"
    tablet = open_page(served)
    tablet.start("The Lion King", name, "</b>&lt")
    tablet.answer("We are all set up", name)
    tablet.shows(name, "h1")
    tablet.tap("Grown-ups", "History")
    tablet.shows(name, ".history")
    tablet.tap("Close", "Home: The Lion King")
    tablet.shows("</b>&lt", ".past")
    expect(tablet.page.locator("img")).to_have_count(0)


def test_the_link_in_the_qr_code_lets_a_tablet_in_and_a_wrong_code_does_not(serve, open_page):
    served = serve(is_lan=True)
    stranger = open_page(served, path="#join/1")
    stranger.tap("Say the code out loud")
    stranger.shows("Listen to the table")
    stranger.page.get_by_label("Join code").fill("12345")
    stranger.tap("Come in")
    stranger.shows("not the code")
    tablet = open_page(served, path=served.web.link(is_local=True).removeprefix(served.url))
    tablet.shows("What shall we play?")
    assert tablet.page.url == served.url
    tablet.tap("Grown-ups")
    expect(tablet.page.get_by_role("img", name="QR code")).to_be_visible()
