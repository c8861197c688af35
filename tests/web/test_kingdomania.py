"""Kingdomania on the page: the guide's tiles, the referee's map, and the level editor."""

import tomllib
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from companion.store.boards import find_board
from companion.web.home import shelf
from tests.games.kingdomania.levels import START, lose_the_die
from tests.web.chromium import PHONE, TABLET
from tests.web.test_keeping import GAME, own

PATH = ("Cave", "Swamp", "Bridge", "Lake", "Orchard", "Gate", "Mill", "Tower", "Meadow", "Market")
A_ROW = f"{START}link {' '.join(PATH)}\ncharacter Juniper\nlocked Marlow\n"
BUILT = f"{START}levels 1\n" + "next\n" * 4
PLACES = """(tiles) =>
    tiles.map((tile) => [tile.dataset.tile ?? tile.dataset.key.slice(7), tile.getAttribute("transform")])"""


@pytest.fixture
def at_table(served, open_page):
    """With a collection of their own, and their own box."""
    own(find_board(GAME, "sample").text.replace("sample = true", ""))

    def sit(record, size=TABLET):
        served.start(record)
        tablet = open_page(served, size)
        expect(tablet.page.locator(".table")).to_be_visible()
        return tablet

    return sit


def tap(tablet, *keys):
    for key in keys:
        tablet.page.locator(f'[data-key="{key}"]').dispatch_event("click")


def test_a_glitch_tapped_first_is_met_by_a_question_about_the_patches(served, at_table):
    tablet = at_table(BUILT + "nexus patch\nfix plugged 1 1\nnext\nnext\n")
    tablet.moving_on(tablet.page.locator('[data-means="c"]').first.tap)
    tablet.shows("Are both Glitches on the Nexus", ".prompt")
    tablet.answer("Yes")
    tablet.shows("Patches count first", ".prompt")
    tablet.answer("No")
    assert served.state["outcome"] == "won"


def test_a_lost_die_rolls_any_face(served, at_table):
    lose_the_die()
    at_table(BUILT, PHONE).answer("Roll the die", "Done", "Roll the die")
    assert (served.heard.warnings, served.state["asks"]) == ([], "check")


def on_the_map(tablet, tile):
    expect(tablet.page.locator(".shield")).to_have_count(0)
    tablet.moving_on(tablet.page.locator(f'[data-tile="{tile}"]').tap)


def test_a_tile_out_of_reach_says_why_in_view_on_a_phone(served, at_table):
    tablet = at_table(A_ROW, PHONE)
    tablet.page.locator('[data-tile="Cave"]').tap()
    expect(tablet.page.get_by_text("Cave is too far").first).to_be_in_viewport(ratio=1)


def test_a_hint_plants_a_flag_and_a_tap_there_follows_it(served, at_table):
    tablet = at_table(A_ROW + "fix free Marlow\nfix actions Marlow 0\nmove Juniper Orchard")
    tablet.tap("Hint")
    expect(tablet.page.locator('[data-tile="Gate"] use[href$="--flag"]')).to_be_visible()
    on_the_map(tablet, "Gate")
    assert "What did you roll?" in served.heard.said[-1]
    served.skip(120)
    tablet.answer("The sure win")
    assert (served.moves[-1], tablet.page.locator('use[href$="--flag"]').count()) == (
        "push Juniper patch Gate success",
        0,
    )


def test_the_keyboard_stays_on_the_map_from_one_move_to_the_next(served, at_table):
    tablet = at_table(A_ROW)
    tablet.moving_on(lambda: tablet.page.locator('[data-tile="Lake"]').press("Enter"))
    expect(tablet.page.locator("[data-tile]:focus")).to_have_count(1)


def test_a_samples_power_is_the_star_its_figure_and_where_to(served, at_table):
    tablet = at_table(A_ROW)
    tablet.answer("Powers", "Use Juniper's power, as an action")
    on_the_map(tablet, "Cave")
    assert (served.state["figures"]["Juniper"], served.state["cast"][0]["actions"]) == ("Cave", 1)


def test_the_editor_asks_about_old_joins_changes_a_tile_or_a_figure_and_the_table_draws_the_same_map(served, open_page):
    path = own(find_board(GAME, "sample").text.replace("sample = true", ""))
    tablet = open_page(served)
    tablet.tap("Play Kingdomania")
    tablet.fill_in("Ada", "Ben")
    tap(
        tablet, "referee", *(f"tile {tile}" for pair in pairwise(PATH) for tile in pair), "character Pip", "locked Tuck"
    )
    tap(tablet, "home")
    tablet.tap("Play Kingdomania")
    tablet.fill_in("Ada", "Ben")
    tablet.tap("Let's play!")
    tablet.shows("Finish setting up")
    tablet.tap("Yes, play on it again")

    figure = tablet.page.locator(".editor-form").last
    tap(tablet, "change character")
    expect(figure.get_by_role("textbox", name="Bonuses")).to_have_value("star+2 leaf+1")
    figure.get_by_role("textbox", name="Name").fill("Pippa")
    figure.get_by_role("combobox").select_option("bonus 3")
    tablet.tap("Save the change")
    expect(figure).to_contain_text("Pippa is in your collection now")
    tap(tablet, "change locked")
    tablet.tap("Remove this figure", "Yes, remove Tuck")
    expect(figure).to_contain_text("Tuck is removed")
    tap(tablet, "locked Juniper", "change locked")
    tablet.tap("Save the change")
    expect(figure).to_contain_text("Juniper is in your collection now")
    figures = tomllib.loads(path.read_text())["characters"]
    assert (set(figures), figures["Juniper"]["action"]) == ({"Pippa", "Marlow", "Juniper"}, True)
    assert figures["Pippa"] == {"bonuses": {"star": 2, "leaf": 1}, "power": "Add 2 to a roll.", "effect": "bonus 3"}

    form = tablet.page.locator(".editor-form").first
    tap(tablet, "tile Lake", "change")
    form.get_by_role("textbox", name="Name").fill("Pond")
    form.get_by_role("checkbox", name="Warp").uncheck()
    tablet.tap("Save the change")
    expect(form).to_contain_text("Pond is in your collection now")
    tap(tablet, "tile Lagoon", "change")
    tablet.tap("Remove this tile", "Yes, remove Lagoon")
    expect(form).to_contain_text("Lagoon is removed")
    saved = tomllib.loads(path.read_text())["tiles"]
    assert (saved["Pond"], {"Lake", "Lagoon"} & set(saved)) == ({"number": 4, "symbols": ["moon"]}, set())

    drawn = dict(tablet.page.locator('[data-key^="placed "]').evaluate_all(PLACES))
    tablet.tap("Let's play!")
    tablet.shows("Pip", ".prompt")
    assert dict(tablet.page.locator("[data-tile]").evaluate_all(PLACES)) == drawn


def test_with_no_box_each_child_gets_a_ready_made_level_in_their_language(served, open_page):
    tablet = open_page(served)
    tablet.start("Kingdomania", "Ada", "Ben", "Cy", board="No box")
    expect(tablet.page.locator(".level-map")).to_be_visible()
    assert [level["owner"] for level in served.state["levels"]] == ["Ada", "Ben", "Cy"]
    (spanish,) = shelf(["kingdomania"], "es", ())
    assert spanish["boards"][-1]["layout"]["items"][0] == {
        "name": "Farol",
        "power": "Suma 1 a una tirada en este nivel.",
        "effect": "bonus 1",
    }
