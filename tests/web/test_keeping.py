"""What is typed into a level editor goes into the owner's collection, and nothing else does."""

import tomllib
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from companion.base.text import MAX_BYTES
from companion.games import find_game
from companion.store.boards import saved_board_path
from tests.web.chromium import PHONE

GAME = find_game("kingdomania")
MINE = """\
# From Granny's attic.
game = "kingdomania"

[tiles]
Old_Gate = { number = 4, kind = "nexus" }  # The torn one.
"Straße" = { number = 3 }

[characters.Jo]
power = "Hop."
"""


def own(text):
    path = saved_board_path(GAME)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def keep(served, table, name, entry):
    return served.tap("keep", game="kingdomania", table=table, name=name, entry=entry)


def open_editor(tablet, board=None):
    tablet.tap("Play Kingdomania")
    if board:
        # Only beside the buttons is there a choice between the sample and their own.
        tablet.fill_in(board="The rig's buttons")
    tablet.fill_in("Ada", "Ben", board=board)
    tablet.page.locator('[data-key="referee"]').tap()
    forms = tablet.page.locator(".editor-form").all()
    for form in forms:
        form.locator("summary").tap()
    return forms


def add(form, name, *ticks, kind=None, **typed):
    for label, text in {"Name": name, **typed}.items():
        form.get_by_role("textbox", name=label).fill(text)
    for label in ticks:
        form.get_by_role("checkbox", name=label).check()
    if kind:
        form.get_by_role("combobox").select_option(kind)
    form.get_by_role("textbox", name="Name").press("Enter")


def test_what_is_typed_once_leaves_the_next_game_only_the_joins(served, open_page):
    tablet = open_page(served, PHONE)
    tile, figure = open_editor(tablet)
    kinds = ["nexus", "lock", "glitch", "glitch", "patch", "patch", *["other"] * 4]
    names = [f"<i>Año {number}" for number in range(len(kinds))]
    add(tile, names[0], "Warp", kind="nexus", Number="0", Symbols="Star, rosa")
    for name, kind in zip(names[1:], kinds[1:], strict=True):
        expect(tile).to_contain_text("is in your collection now")
        add(tile, name, kind=kind, Number="4")
    expect(tile).to_contain_text(f"{names[-1]} is in your collection now")
    add(figure, "Big Ted", "takes an action", Bonuses="rosa+2", power='Say "boo" # twice.')
    expect(figure).to_contain_text("Big Ted is in your collection now")
    add(figure, "Lamp", "An item", Bonuses="rosa+2")
    expect(figure).to_contain_text("An item has no bonuses")
    add(figure, "Lamp", Bonuses="")
    expect(figure).to_contain_text("Lamp is in your collection now")
    tablet.shows("The one that you taught me")
    tablet.check_layout(PHONE)
    tablet.check_access()
    saved = tomllib.loads(saved_board_path(GAME).read_text())
    assert saved["tiles"][names[0]] == {"number": 0, "kind": "nexus", "warp": True, "symbols": ["star", "rosa"]}
    assert saved["characters"] == {"Big Ted": {"bonuses": {"rosa": 2}, "power": 'Say "boo" # twice.', "action": True}}
    assert saved["items"] == {"Lamp": {}}

    tablet = open_page(served)
    open_editor(tablet)
    for key in (*(f"tile {name}" for pair in pairwise(names) for name in pair), "character Big Ted", "locked Lamp"):
        tablet.page.locator(f'[data-key="{key}"]').dispatch_event("click")
    tablet.tap("Let's play!")
    tablet.shows("Big Ted", ".prompt")
    assert served.state["figures"] == {"Big Ted": names[0], "Lamp": names[1]}


def test_beside_the_sample_nothing_is_kept_and_the_page_says_so(served, open_page):
    tablet = open_page(served)
    tile, _ = open_editor(tablet, "The sample")
    add(tile, "Pond", Number="4")
    expect(tile).to_contain_text("Pond is for this game only")
    assert not saved_board_path(GAME).exists()

    tablet.page.get_by_role("radio", name="Ours").tap()
    tablet.page.locator('[data-key="referee"]').tap()
    tile.locator("summary").tap()
    add(tile, "Well", kind="lock", Number="2")
    expect(tile).to_contain_text("Well is in your collection now")
    add(tile, "Pond", Number="3")
    expect(tile).to_contain_text("Pond is in your collection now")
    assert tomllib.loads(saved_board_path(GAME).read_text()) == {
        "version": 1,
        "game": "kingdomania",
        "tiles": {"Well": {"number": 2, "kind": "lock"}, "Pond": {"number": 3}},
    }
    for board in ("The sample", "Ours"):
        tablet.page.get_by_role("radio", name=board).tap()
    tablet.page.locator('[data-key="referee"]').tap()
    expect(tablet.page.locator(".editor-tile")).to_have_count(2)


def test_a_tile_that_cannot_be_kept_is_still_played_with_and_the_page_says_why(served, open_page):
    tablet = open_page(served)
    tile, _ = open_editor(tablet)
    path = own(MINE)
    add(tile, "Old_Gate", Number="9")
    expect(tile).to_contain_text("Old_Gate is for this game only, because I could not keep it. You have one")
    expect(tablet.page.locator('[data-key="tile Old_Gate"]')).to_be_enabled()
    assert path.read_text() == MINE
    add(tile, "Well", Number="2")
    expect(tile).to_contain_text("Well is in your collection now")
    expect(tile).to_contain_text("Old_Gate is for this game only")


def test_the_owners_comments_and_entries_stay(served):
    path = own(MINE)
    answer = keep(served, "tiles", "Well.2", {"number": 2})
    assert [tile["name"] for tile in answer.json["board"]["layout"]["tiles"]] == ["Old_Gate", "Straße", "Well.2"]
    assert keep(served, "characters", "Ted", {}).status == 200
    assert set(MINE.splitlines()) <= set(path.read_text().splitlines())


@pytest.mark.parametrize(
    ("table", "name", "entry", "cause"),
    [
        ("tiles", "old-gate", {"number": 9}, "left it as it is"),
        ("tiles", "STRASSE", {"number": 9}, "left it as it is"),
        ("characters", "jo", {"power": None}, "left it as it is"),
        ("items", "Jo", {}, "a character has this name"),
        ("tiles", "Well", {"number": 1000}, "whole number"),
        ("tiles", "Well", {"number": 1, "symbols": [None]}, "kingdomania.toml"),
        ("tiles", "a, b", {"number": 1}, "a name has"),
        ("tiles", "Well", 4, "should be an object"),
        ("sample", "Well", {}, "not one of"),
    ],
)
def test_an_entry_that_does_not_fit_leaves_the_file_as_it_was(served, table, name, entry, cause):
    path = own(MINE)
    answer = keep(served, table, name, entry)
    assert answer.status in (400, 409)
    assert cause in answer.body.decode()
    assert path.read_text() == MINE


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f"{MINE}oops", "not valid TOML"), (f"{MINE}#".ljust(MAX_BYTES - 10, "-") + "\n", "over the limit")],
    ids=["broken", "full"],
)
def test_a_file_that_would_not_load_is_left_as_it_was(served, text, cause):
    path = own(text)
    assert cause in keep(served, "tiles", "Well", {"number": 2}).json["error"]
    assert path.read_text() == text


def test_a_folder_that_cannot_be_written_is_named(served):
    folder = saved_board_path(GAME).parent
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.write_text("A file is in the way.")
    assert "cannot be saved" in keep(served, "tiles", "Well", {"number": 2}).json["error"]
