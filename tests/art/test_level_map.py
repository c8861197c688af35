import pytest

from companion.games import find_game
from companion.store.boards import find_board
from tests.art.easel import reach
from tests.games.kingdomania.levels import TWO

HEADER = "game kingdomania\nplayers Ada, Mary Ann\n"
TWO_LEVELS = f"""{HEADER}level Land Ada
link Gate Lake Tower Swamp
link Gate Bridge Orchard
link Bridge Meadow Cave
link Gate Market Mill
character Pip
locked Lantern
level Sea "Mary Ann"
link Harbour Jetty Reef Vault
link Harbour Dunes Beach Lagoon Volcano
link Dunes Whirlpool Lighthouse
"""
JOINS = """Gate Lake, Lake Tower, Tower Swamp, Gate Bridge, Bridge Orchard, Bridge Meadow, Meadow Cave,
Gate Market, Market Mill"""


def collection(board):
    game = find_game("kingdomania")
    return find_board(game, board).read(game).layout()


def test_each_tile_of_a_level_has_a_picture_of_its_own(easel):
    scene = easel("kingdomania")
    for head in (reach(TWO_LEVELS, "sample"), reach(TWO)):
        scene.show(head)
        marks = scene.page.locator("[data-tile]").evaluate_all(
            "(tiles) => tiles.map((tile) => [...tile.querySelectorAll('use')].at(-1).href.baseVal)"
        )
        assert len(set(marks)) == 10


def test_a_glitchs_steps_are_not_pictured_as_a_hint_or_a_power(easel):
    scene = easel("kingdomania")
    scene.show(reach(TWO_LEVELS, "sample", "roll glitch"))
    assert scene.count("b", "#pictures") == 1
    assert scene.count("hint", "#pictures") == scene.count("power", "#pictures") == 0


def test_a_known_level_is_entered_in_twenty_taps(easel):
    scene = easel("kingdomania", width=360)
    scene.set_up(["Ada", "Mary Ann"], collection("sample"))
    assert scene.made == {"lines": [], "isReady": True}
    scene.tap("referee")
    taps = [*(f"tile {name}" for name in JOINS.replace(",", "").split()), "character Tuck", "locked Broom"]
    scene.tap(*taps[:-1])
    assert not scene.made["isReady"]
    scene.tap(taps[-1])
    assert len(taps) == 20
    assert "Mary Ann has no level" in scene.page.get_by_role("status").inner_text()
    assert scene.made["isReady"]
    state = reach(HEADER + "\n".join(scene.made["lines"]), "sample").facts()
    assert {frozenset(link) for link in state["levels"][0]["links"]} == {
        frozenset(join.split()) for join in JOINS.split(",")
    }
    assert state["figures"] == {"Tuck": "Gate", "Broom": "Tower"}
    assert scene.key("tile Harbour").is_disabled()
    scene.assert_usable()

    scene.tap("placed Gate", "placed Bridge")
    assert scene.page.get_by_role("status").inner_text().startswith("No path leads from the Nexus to Bridge")
    assert not scene.made["isReady"]
    scene.tap("undo", "owner")
    assert scene.made["isReady"]
    assert scene.made["lines"][0] == 'level 1 "Mary Ann"'


def test_tiles_and_figures_that_were_never_taught_can_be_typed_in(easel):
    scene = easel("kingdomania")
    scene.set_up(["Ada", "Mary Ann"], collection(None))
    scene.tap("referee")
    tile, figure = scene.page.locator("details").all()
    for form in (tile, figure):
        form.get_by_text("for this game only").click()

    def add(form, **fields):
        for label, value in fields.items():
            form.get_by_label(label).evaluate("(field, value) => (field.value = value)", value)
        form.get_by_label("Name").press("Enter")

    kinds = ["nexus", "lock", "glitch", "glitch", "patch", "patch", *["other"] * 4]
    names = [f"<i>Old {number}" for number in range(len(kinds))]
    for name, kind in zip(names, kinds, strict=True):
        add(tile, Name=name, Number="4", Kind=kind, Symbols="Star, rosa")
    add(tile, Name="<I>old 3", Number="4")
    assert "taken" in tile.get_by_role("alert").inner_text()
    add(figure, Name="Big Ted", Bonuses="star")
    assert "star+2" in figure.get_by_role("alert").inner_text()
    add(figure, Bonuses="rosa + 2")
    add(figure, Name="Jo")
    for key in (*(f"tile {end}" for name in names[1:] for end in (names[0], name)), "character Big Ted", "locked Jo"):
        scene.key(key).dispatch_event("click")
    state = reach(HEADER + "\n".join(scene.made["lines"])).facts()
    assert state["figures"] == {"Big Ted": names[0], "Jo": names[1]}
    assert state["cast"][0]["bonuses"] == {"rosa": 2}
    assert scene.page.locator("i").count() == 0


def test_the_editor_never_confuses_an_item_with_a_character_called_item(easel):
    scene = easel("kingdomania")
    scene.set_up(["Ada"], collection("sample"))
    scene.tap("referee")
    form = scene.page.locator("details").last
    form.locator("summary").click()
    name = form.get_by_label("Name")
    form.get_by_label("An item").check()
    name.fill("Sword+1")
    name.press("Enter")
    assert "read as a bonus" in form.get_by_role("alert").inner_text()
    form.get_by_label("An item").uncheck()
    name.fill("Item")
    name.press("Enter")
    scene.tap("locked Item")
    assert scene.made["lines"][-1] == "locked character Item"


@pytest.mark.parametrize(
    "joins",
    [JOINS, "a b, b c, c d, d e, e f, f g, g h, h i, i j, j a", "a b, a c, a d, a e, b f, c g, d h, e i, i j, b c"],
)
def test_joined_tiles_are_drawn_side_by_side(easel, joins):
    links = [join.split() for join in joins.split(",")]
    arranged = """async ([names, links]) =>
        Object.fromEntries((await import("/games/kingdomania/grid.js")).arrange(names, links))"""
    cells = easel("kingdomania").page.evaluate(arranged, [sorted({name for link in links for name in link}), links])
    assert len({(cell["column"], cell["row"]) for cell in cells.values()}) == 10
    assert all(abs(cells[a][axis] - cells[b][axis]) <= 1 for a, b in links for axis in ("column", "row"))
