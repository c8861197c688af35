"""Every screen fits, and can be used without a finger or without sight of it."""

import pytest
from playwright.sync_api import expect

from tests.games.kingdomania.levels import TWO
from tests.support import EXAMPLES
from tests.web.chromium import PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, TABLET, UPRIGHT_TABLET
from tests.web.serving import AT_THE_JUNGLE, LION_KING

LONG_NAMES = f"players {'W' * 40}, Mary Ann, Bartholomew-Alexander, 小明"
RUNNING = "document.getAnimations().length"
COUNT_MOTION = """
    window.moved = 0;
    addEventListener("animationstart", () => moved++, true);
    addEventListener("transitionrun", () => moved++, true);
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) { moved++; return animate.apply(this, given); };
"""


def check(tablet):
    tablet.check_layout(PHONE, UPRIGHT_TABLET, TABLET)
    tablet.check_access()


def test_home_and_the_pages_before_a_game(served, open_page):
    served.start((EXAMPLES / "lion-king-two.txt").read_text())
    served.start(f"game hunchback\n{LONG_NAMES}")
    tablet = open_page(served, path="#home")
    tablet.shows("is waiting for you")
    check(tablet)
    tablet.tap("Play The Lion King")
    tablet.page.get_by_text("House rules").tap()
    check(tablet)
    tablet.tap("What is in your box?")
    tablet.page.get_by_role("button", name="The twelve tokens").tap()
    tablet.shows("A grown-up can print")
    check(tablet)
    tablet.tap("Done", "Teach me your board", "The spinner", "Mufasa")
    tablet.shows("Mufasa", ".so-far")
    check(tablet)


@pytest.mark.parametrize(
    "record",
    [
        f"game lion-king\n{LONG_NAMES}\nholder {'W' * 40}",
        f"game hunchback\n{LONG_NAMES}\ncrown 小明\nspin red",
        f"game kingdomania\n{LONG_NAMES}",
        "\n".join((EXAMPLES / "kingdomania-two-levels.txt").read_text().splitlines()[:55]),
        (EXAMPLES / "lion-king-four.txt").read_text(),
    ],
    ids=["lion-king", "hunchback", "guide", "referee", "ending"],
)
def test_the_table(served, open_page, record):
    served.start(record)
    tablet = open_page(served)
    expect(tablet.page.locator(".seat").first).to_be_visible()
    expect(tablet.page.locator("[aria-disabled]")).to_have_count(0)
    check(tablet)


A_ROW = "game kingdomania\nplayers Ada, Ben\nlink Cave Swamp Bridge Lake Orchard Gate Mill Tower Meadow Market\n"
A_FORK = A_ROW + "link Swamp Lake\nlink Cave Bridge\n"
HUNCHBACK = "game hunchback\nplayers Ada, Ben\ncrown Ada\n"
TOOLS = "[data-key=hint], [data-key=undo], #bar a, #bar button"
ON_THE_MAP = "button.level-chip, .level-map [role=button]"
OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)]
    .filter((node) => {
        const { x, y, width, height, bottom } = node.getBoundingClientRect();
        const touched = document.elementFromPoint(x + width / 2, y + height / 2);
        return bottom > innerHeight || Math.min(width, height) < 44 || !node.contains(touched);
    })
    .map((node) => node.ariaLabel ?? node.textContent)"""


def out_of_reach(tablet, *more):
    """The prompt and those of its answers that are off the screen, covered, or too small for a finger."""
    expect(tablet.page.locator(".seat").first).to_be_enabled()
    return tablet.page.evaluate(OUT_OF_REACH, ", ".join((".prompt", ".seat", ".answers button:not(details *)", *more)))


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE, TABLET, UPRIGHT_TABLET], ids=str)
@pytest.mark.parametrize(
    "record",
    [A_ROW + "move Pip Orchard", A_ROW + "move Pip Orchard\nmove Pip Lake", TWO + "move Pip gate"],
    ids=["acting", "rolling", "two-levels"],
)
def test_the_referees_map_and_answers_share_one_screen(served, open_page, record, size):
    served.start(record, "sample")
    assert out_of_reach(open_page(served, size), ON_THE_MAP, TOOLS) == []


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=str)
def test_a_hint_hides_none_of_the_referees_map(served, open_page, size):
    served.start(TWO + "move Pip gate", "sample")
    phone = open_page(served, size)
    phone.tap("Hint")
    expect(phone.page.locator("[data-asked-for] .remark")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator(".shield")).to_have_count(0)
    assert out_of_reach(phone, ON_THE_MAP, TOOLS) == []


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=str)
def test_a_phone_shows_every_tile_that_a_power_may_lead_to(served, open_page, size):
    served.start(A_ROW + "character Juniper", "sample", way="no-box")
    phone = open_page(served, size)
    phone.answer("Powers", "Use Juniper's power, as an action")
    phone.shows("Where to?", "h1")
    expect(phone.page.locator(".shield")).to_have_count(0)
    assert out_of_reach(phone, ON_THE_MAP) == []


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=str)
def test_a_phone_shows_every_game_and_then_every_way_to_play(served, open_page, size):
    phone = open_page(served, size)
    expect(phone.page.locator(".shelf .go")).to_have_count(3)
    assert phone.page.evaluate(OUT_OF_REACH, ".shelf .pill") == []
    phone.tap("Play Kingdomania")
    for words in ("Our own box", "No box, just trying", "The rig's buttons"):
        phone.page.get_by_text(words).tap(trial=True)
        assert phone.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=str)
def test_a_phone_shows_every_face_of_the_die(served, open_page, size):
    served.start(TWO + "move Pip lock")
    phone = open_page(served, size)
    phone.answer("Pip unlocks Tuck.")
    expect(phone.page.locator(".answers .grid button")).to_have_count(12)
    expect(phone.page.locator(".shield")).to_have_count(0)
    assert out_of_reach(phone) == []


@pytest.mark.parametrize(
    "record",
    [
        A_FORK + "roll glitch",
        "game kingdomania\nplayers Ada, Ben",
        f"{LION_KING}holder Ada\nspin 3",
        AT_THE_JUNGLE,
        HUNCHBACK,
        f"{HUNCHBACK}spin red",
    ],
    ids=["glitches", "guide", "landing", "jungle", "spin", "spaces"],
)
def test_a_phone_shows_the_prompt_and_its_answers_without_scrolling(served, open_page, record):
    served.start(record, "sample" if "link" in record else None)
    for size in (PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE):
        assert out_of_reach(open_page(served, size), TOOLS) == [], size


def test_an_upright_tablet_puts_a_crowd_of_answers_before_the_players_cards(served, open_page):
    served.start(f"{HUNCHBACK}spin red")
    assert out_of_reach(open_page(served, UPRIGHT_TABLET)) == []


def test_on_a_phone_the_virtual_rig_comes_before_the_map(served, open_page):
    served.start(A_ROW, "sample")
    phone = open_page(served, PHONE)
    phone.tap("Buttons")
    expect(phone.page.locator(".rig")).to_be_visible()
    assert phone.page.locator(".rig").bounding_box()["y"] < phone.page.locator(".drawing").bounding_box()["y"]


def test_the_rig_and_the_grown_ups_panel(serve, open_page):
    served = serve("reference", is_lan=True)
    served.start(AT_THE_JUNGLE, "sample")
    tablet = open_page(served)
    tablet.page.get_by_label("Join code").fill(served.web.auth.code)
    check(tablet)
    tablet.tap("Come in", "Buttons")
    expect(tablet.control("Flick the spinner")).to_be_visible()
    check(tablet)
    tablet.tap("Grown-ups")
    tabs = {"Game": "Fix the turn", "History": "hyena", "Settings": served.web.auth.code}
    for tab, words in (tabs | {"Devices": "Spinner", "How to play": "Simba"}).items():
        tablet.tap(tab, within="dialog")
        tablet.shows(words, ".sheet")
        check(tablet)


def test_a_game_is_begun_played_and_put_right_by_keyboard_alone(served, open_page):
    laptop = open_page(served)
    keys = laptop.page.keyboard

    def press(name, within="body", key="Enter"):
        laptop.by_keyboard(laptop.control(name, within), key)

    press("Play The Lion King")
    laptop.by_keyboard(laptop.page.get_by_role("textbox", name="Player 1"), "Z")
    keys.press("Enter")
    expect(laptop.page.get_by_role("textbox", name="Player 2")).to_be_focused()
    keys.press("Enter")
    expect(laptop.control("Let's play!")).to_be_focused()
    keys.press("Enter")
    laptop.moving_on(lambda: press("We are all set up"))
    laptop.moving_on(lambda: press("Z", ".seats"))
    expect(laptop.control("Z", ".seats")).to_be_focused()
    laptop.moving_on(lambda: press("Mufasa", key="Space"))
    press("Grown-ups")
    press("Fix the turn.")
    laptop.moving_on(lambda: press("Blue", "dialog"))
    assert served.moves[-1] == "fix turn Blue"
    press("Grown-ups")
    keys.press("Escape")
    expect(laptop.control("Grown-ups")).to_be_focused()
    press("Buttons")
    laptop.moving_on(lambda: press("Undo", ".rig", "Space"))
    assert len(served.moves) < 3


@pytest.mark.parametrize("is_calm", [True, False])
def test_things_move_unless_less_motion_is_asked_for(served, open_page, is_calm):
    served.start(LION_KING, "sample")
    tablet = open_page(served, is_calm=is_calm, script=COUNT_MOTION)
    tablet.answer("Find Mufasa!", "Spin!")
    tablet.tap("Grown-ups")
    tablet.shows("Somebody has to go")
    assert (tablet.page.evaluate(f"moved + {RUNNING}") == 0) == is_calm
