"""Playing a real box with nothing but the page."""

import random

import pytest
import tomlkit

from companion.games import find_game
from companion.store.boards import find_board, saved_board_path
from companion.store.learned import known_board
from hw.gestures import begin
from tests.web.chromium import PHONE, SMALL_PHONE, UPRIGHT_TABLET
from tests.web.families import Hunchbacks, Kingdomaniacs, LionKings
from tests.web.screens import Seen

NAMES = ["Ada", "Ben", "Cy", "Dot"]
TITLES = {"lion-king": "The Lion King", "hunchback": "The Hunchback of Notre-Dame", "kingdomania": "Kingdomania"}


def teach(game, *tables):
    """The family's own board is the sample, or these tables of it."""
    board = tomlkit.parse(find_board(find_game(game), "sample").text)
    path = saved_board_path(find_game(game))
    path.parent.mkdir(exist_ok=True)
    path.write_text(tomlkit.dumps({key: board[key] for key in ("game", *tables)}))


def ends_true(family):
    family.play()
    assert {key: family.screen.state[key] for key in family.facts()} == family.facts()


def tap(sent, *labels):
    """A pair is a label and the child whom its tile shows."""
    for label in labels:
        sent.tap(sent.glance().find(*([label] if isinstance(label, str) else label)))


def sit_down(sent, game):
    sent.start(game, ["Red", "Blue"])
    while sent.glance().find("Next"):
        tap(sent, "Next")
    tap(sent, "Red")


@pytest.mark.parametrize("kind", [LionKings, Hunchbacks])
@pytest.mark.parametrize("tables", [(), ("spinner",), ("spinner", "path", "pond", "diamonds")], ids=len)
def test_a_family_that_skips_taps_ends_with_the_true_winner_and_counts(open_sent, kind, tables):
    if tables:
        teach(kind.game, *(table for table in tables if table in find_game(kind.game).board.keys))
    for seed in range(3):
        sent, players = open_sent(), NAMES[: 2 + seed % 3]
        sent.start(kind.game, players)
        ends_true(kind(sent, players, random.Random(seed)))


def test_so_does_one_that_follows_kingdomanias_guide_whether_it_wins_or_not(open_sent):
    outcomes = set()
    for seed in range(8):
        sent = open_sent()
        sent.start("kingdomania", NAMES[:2])
        ends_true(Kingdomaniacs(sent, NAMES[:2], random.Random(seed)))
        outcomes.add(sent.state["outcome"])
    assert outcomes == {"won", "lost"}


@pytest.mark.parametrize("kind", [LionKings, Hunchbacks, Kingdomaniacs])
def test_with_the_prompts_blank_they_get_nowhere(open_sent, kind):
    sent = open_sent()
    sent.start(kind.game, NAMES[:2])
    glance = sent.glance
    sent.glance = lambda: glance()._replace(ask="")
    with pytest.raises(AssertionError):
        ends_true(kind(sent, NAMES[:2], random.Random(0)))


@pytest.mark.parametrize(
    ("kind", "size"), [(LionKings, SMALL_PHONE), (Hunchbacks, UPRIGHT_TABLET), (Kingdomaniacs, PHONE)]
)
def test_so_it_does_in_a_browser_with_double_taps_and_no_scrolling(serve, open_page, kind, size):
    tablet = open_page(serve("reference"), size, has_clock=True)
    tablet.start(TITLES[kind.game], *NAMES[:3])
    family = kind(Seen(tablet), NAMES[:3], random.Random(1))
    ends_true(family)
    assert family.skipped


def test_a_pick_that_the_counts_cannot_explain_stops_them_being_shown(open_sent):
    teach("hunchback", "spinner", "path")
    sent = open_sent()
    sit_down(sent, "hunchback")
    for move in ("fix crown Blue", "fix tokens Blue 1", "spin colour", "landed star"):
        assert "refused" not in sent.remote.type(move)
    assert sent.state["counted"]
    tap(sent, "A Shoe from Blue")
    assert not sent.state["counted"]


def test_a_tile_under_blues_name_is_blues(open_sent):
    sent = open_sent()
    sit_down(sent, "lion-king")
    tap(sent, "3", "Plain space", "Nala")
    assert (sent.state["asks"], sent.state["actor"]) == ("trade", "Blue")
    assert "spin 3\nlanded blank\nspin number  # assumed\nlanded nala" in sent.remote.match(1).record()


def test_reds_big_rock_does_not_take_back_blues_mufasa(open_sent):
    sent = open_sent()
    sit_down(sent, "lion-king")
    tap(sent, "3", "Plain space", "Mufasa", "Big rock")
    assert (sent.state["phase"], sent.state["mufasa"]["Blue"]) == ("graveyard", 1)


def test_a_turn_is_one_tap_and_teaches_the_board(open_sent):
    sent = open_sent()
    for _ in range(2):
        sit_down(sent, "lion-king")
        tap(sent, ("3", "Red"), ("2", "Blue"), ("Nala", "Blue"), "Red", ("1", "Red"), ("Big rock", "Red"))
    game = find_game("lion-king")
    leg = known_board(game, sent.station.journal).read(game).layout()["path"]["graveyard"]
    assert (leg["spaces"][2], leg["spaces"][4]) == ("blank", "nala")


def test_a_taught_spinner_shows_only_its_own_faces(open_sent):
    teach("lion-king", "spinner")
    sent = open_sent()
    sit_down(sent, "lion-king")
    (turn,) = (turn["tiles"] for turn in sent.view["turns"] if turn["seat"] == 0)
    big = {tile["move"].removeprefix("spin ") for tile in turn if tile["size"] == "big"}
    assert big == set(sent.view["wheel"]["wedges"])


def test_shields_and_scar_go_to_whoever_won_them_when_no_miss_is_tapped(open_sent):
    sent = open_sent()
    sit_down(sent, "lion-king")
    tap(sent, "Big rock", "Blue", *["Red beat a hyena"] * 3, "Yes", "Big rock", "Blue")
    tap(sent, "Red hit a leaf", "Red hit a leaf", "Blue hit a leaf", "Big rock", "Red")
    assert not sent.glance().find("Mufasa"), "the Pond's only Mufasa is the one in the window"
    tap(sent, ("2", "Red"), ("4", "Blue"), ("Mufasa!", "Blue"))
    assert sent.state["shields"] == {"Red": 5, "Blue": 2}
    tap(sent, "The battle", "Blue", "Scar!")
    assert not sent.state["over"]
    tap(sent, "Red")
    assert sent.state["winner"] == "Red"


@pytest.mark.parametrize(
    ("tile", "facts"),
    [
        ("A scene went up", {"tokens": {"Red": 2, "Blue": 3}}),
        ("At the Cathedral", {"inside": True, "actor": "Blue", "asks": "spin"}),
        ("The last space", {"actor": "Blue", "asks": "pick", "winner": None}),
    ],
)
def test_a_scene_the_door_and_the_last_space_are_the_shown_childs(open_sent, tile, facts):
    sent = open_sent()
    sit_down(sent, "hunchback")
    tap(sent, "A plain space", tile)
    assert {key: sent.state[key] for key in facts} == facts


def test_a_stray_tap_on_the_last_space_by_the_crowns_holder_does_not_end_the_game(open_sent):
    sent = open_sent()
    sit_down(sent, "hunchback")
    tap(sent, "The last space", "No")
    assert (sent.state["asks"], sent.state["actor"]) == ("spin", "Red")
    tap(sent, "The last space", "Yes")
    assert not sent.state["over"]
    tap(sent, "Yes")
    assert sent.state["winner"] == "Red"


def test_a_simulated_sensor_counts_only_while_the_virtual_rig_is_in_use(open_sent):
    sent = open_sent()
    sit_down(sent, "lion-king")
    begin(sent.bench.loop, sent.bench.hands.flick(90))
    sent.bench.loop.advance(4)
    assert sent.state["asks"] == "spin"
    sent.send("rig", part="spinner", degrees=90)
    sent.bench.loop.advance(4)
    assert (sent.view["way"], sent.state["asks"]) == ("rig", "landed")


def test_beside_a_real_rig_the_voice_names_the_buttons_and_the_page_names_its_tiles(open_sent):
    sent = open_sent(is_real=True)
    sent.start("lion-king", ["Red", "Blue"], "rig")
    sent.bench.loop.advance(20)
    assert "press the tick" in " ".join(sent.heard.said)
    assert "tap Next" in sent.view["ask"]


def test_with_no_box_a_script_may_still_replace_the_boards_answer(open_sent):
    sent = open_sent()
    sent.start("lion-king", ["Red", "Blue"], "no-box")
    while sent.state["phase"] != "pond" or sent.state["asks"] != "spin":
        sent.remote.type(sent.state["options"][-1 if sent.state["asks"] in ("skull", "bug") else 0])
    sent.remote.type("spin 1")
    assert sum(sent.remote.type("dial mufasa")["shields"].values()) == 7
