import re

import pytest

from companion.base.phrasebook import open_phrasebook
from tests.art.easel import SYMBOLS, reach, some_game
from tests.support import ROOT

PLAYERS = "players Ada, <b>Mary Ann</b>, 小明"
LION_KING, HUNCHBACK, KINGDOMANIA = (f"game {game}\n{PLAYERS}\n" for game in ("lion-king", "hunchback", "kingdomania"))
RING = "link Tower Gate Lake Orchard Swamp Bridge Cave Meadow Mill Market Gate"


def assert_whole(markup):
    assert set(re.findall(r'href="([^"]+)"', markup)) <= SYMBOLS
    assert not re.findall(r"\b(?:undefined|NaN|null|false)\b", markup.replace('aria-pressed="false"', ""))
    assert "<b>" not in re.sub(r'"[^"]*"', "", markup)


@pytest.mark.parametrize(
    ("record", "boards"),
    [
        (LION_KING, ["sample", None]),
        (HUNCHBACK, ["sample", None]),
        (KINGDOMANIA, [None]),
        (KINGDOMANIA + RING, ["sample"]),
    ],
    ids=["lion-king", "hunchback", "guide", "referee"],
)
def test_every_moment_of_a_game_is_drawn_with_a_picture_for_each_answer(easel, record, boards):
    scene = easel(record.split()[1], width=360)
    for board in boards:
        heads = some_game(reach(record, board), seed=3)
        for markup in scene.show_all(heads):
            assert_whole(markup)
        assert heads[-1].is_over
    scene.show(heads[len(heads) // 2])
    scene.assert_usable()


def test_simba_walks_on_past_the_spaces_that_a_partial_board_knows(easel, tmp_path):
    board = tmp_path / "board.toml"
    board.write_text('game = "lion-king"\n[path]\ngraveyard = ["blank", "nala", "..."]')
    scene = easel("lion-king")
    scene.show(reach(LION_KING, board, "holder Ada"))
    assert (scene.count("stone"), scene.count("nala")) == (2, 1)
    scene.show(reach(LION_KING, board, "holder Ada", "spin 5"))
    assert scene.count("stone") == 5
    assert scene.labels() == ["Baby Simba is on the path to the Elephant Graveyard. He has gone 5 spaces along it."]
    assert "sample" not in scene.page.inner_text("#scene")


def test_a_sheet_is_fetched_once_however_often_the_scene_is_redrawn(easel):
    scene = easel("lion-king")
    for head in some_game(reach(LION_KING, "sample"), seed=3, most=4):
        scene.show(head)
        scene.page.wait_for_function("() => document.querySelector('#scene use').getBBox().width > 0")
    assert scene.fetched.count("lion-king.svg") == 1


def test_a_made_up_board_says_so(easel):
    scene = easel("lion-king")
    scene.show(reach(LION_KING, "sample"))
    assert scene.page.inner_text("#scene") == "Made-up sample board"


def test_with_hints_off_nothing_says_where_mufasa_is(easel):
    pond = next(head for head in some_game(reach(LION_KING, "sample"), seed=3) if head.facts()["tabs_to_mufasa"])
    scene = easel("lion-king")
    scene.show(pond)
    assert "Mufasa is 4 tabs from the window" in scene.labels()[0]
    assert scene.count("token-back", "#seats") == 3
    scene.show(pond, hints=False)
    assert scene.labels() == ["The Pond and its dial."]
    assert (scene.count("mufasa"), scene.count("frog"), scene.count("token-back", "#seats")) == (0, 1, 0)


def test_a_beaten_hyena_leaves_and_its_shield_goes_to_the_player(easel):
    scene = easel("lion-king")
    scene.show(
        reach(LION_KING, None, "holder Ada", "spin number", "landed challenge", "holder Ada", "skull hit"), hints=False
    )
    assert scene.count("hyena") == 2
    assert scene.labels("#seats") == ["1 shield", "0 shields", "0 shields"]


def test_shoes_are_shown_only_while_they_are_counted(easel):
    scene = easel("hunchback")
    scene.show(reach(HUNCHBACK, "sample", "crown Ada"))
    assert scene.labels("#seats") == ["The Crown", "1 Shoe", "1 Shoe"]
    scene.show(reach(HUNCHBACK, None, "crown Ada", "spin colour", "flip"))
    assert scene.labels("#seats") == ["The Crown"]
    assert (scene.count("street-1"), scene.count("cobbles")) == (1, 5)


def test_no_two_colours_differ_by_hue_alone(easel):
    scene = easel("hunchback")
    outlines = set()
    hues = [key.removeprefix("hue.") for key in open_phrasebook("hunchback").wordings if key.startswith("hue.")]
    for hue in hues:
        scene.show(reach(HUNCHBACK, None, "crown Ada", f"spin {hue}"))
        outlines.add(scene.page.locator("#scene path[transform]").get_attribute("d"))
    assert len(outlines) == len(hues) == 12


@pytest.mark.parametrize(("width", "is_shown"), [(360, True), (800, False)])
def test_a_phone_gets_a_close_up_of_the_spaces_and_nothing_covers_the_colour(easel, width, is_shown):
    scene = easel("hunchback", width=width)
    scene.show(reach(HUNCHBACK, "sample", "crown Ada", "spin yellow"))
    assert scene.page.locator(".close-up").is_visible() is is_shown
    tag, bell = (scene.page.locator(name).bounding_box() for name in (".scene-tag", '#scene use[href$="--bell"]'))
    assert tag["x"] + tag["width"] < bell["x"] or tag["y"] > bell["y"] + bell["height"]


def test_a_colour_that_we_cannot_paint_is_shown_by_its_letter(easel):
    scene = easel("hunchback")
    assert_whole(scene.show(reach(HUNCHBACK, None, "crown Ada", "spin mauve")))
    assert scene.page.locator("#scene text").all_text_contents() == ["M"]
    assert_whole(scene.show(reach(HUNCHBACK, None, "crown Ada", "spin morado")))
    assert scene.page.locator("#scene text").all_text_contents() == [], "a Spanish colour is painted"


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_moves_for_somebody_who_asked_for_less_motion(easel, motion, moves):
    scene = easel("lion-king", motion=motion)
    heads = some_game(reach(LION_KING, "sample"), seed=3)
    for head in (*heads[:4], heads[-1]):
        scene.show(head)
    assert scene.page.evaluate("document.getAnimations().length > 0") is moves


def test_no_scene_writes_markup_from_a_string():
    scripts = [*ROOT.glob("companion/games/*/web/*.js"), *ROOT.glob("companion/scenery/*.js")]
    assert scripts
    assert [path.name for path in scripts if re.search("(inner|outer|Adjacent)HTML", path.read_text())] == []
