"""Playing a real box with nothing but the page."""

from collections import Counter

import pytest
import tomlkit

from benchmarks.children import BOARDS, figures, rig_with
from companion.engine.setting import Way
from companion.games import find_game
from companion.simulation.children import CAREFUL, SLOPPY
from companion.simulation.games import Simulation
from companion.store.boards import find_board, saved_board_path
from companion.store.learned import known_board
from hw.gestures import begin

NAMES = ["Ada", "Ben", "Cy", "Dot"]


def teach(game, *tables):
    """The family's own board is the sample, or these tables of it."""
    board = tomlkit.parse(find_board(find_game(game), "sample").text)
    path = saved_board_path(find_game(game))
    path.parent.mkdir(exist_ok=True)
    path.write_text(tomlkit.dumps({key: board[key] for key in ("game", *tables)}))


def tap(sent, *labels):
    for label in labels:
        sent.bench.loop.advance(3)
        sent.tap(sent.glance().find(label))


def sit_down(sent, game):
    sent.start(game, ["Red", "Blue"])
    while sent.glance().find("Next"):
        tap(sent, "Next")
    tap(sent, "Red")


def by_the_page(game, care, games):
    simulations = [
        Simulation(find_game(game), rig_with("unsensed"), care, board, way=Way.BOX) for board in BOARDS.values()
    ]
    return [each.play(seed, seats=2 + seed % 3) for each in simulations for seed in range(games)]


@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_a_careful_family_ends_with_the_true_winner_and_counts(game):
    assert {(each.is_finished, each.wrong, each.tally["early"]) for each in by_the_page(game, CAREFUL, 3)} == {
        (True, (), 0)
    }


@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_so_does_one_that_skips_taps(game):
    shares = figures(sum((each.tally for each in by_the_page(game, SLOPPY, 3)), Counter()))
    assert (shares["crowned"], shares["counts"]) == (1, 1)


def test_a_skipped_tap_does_not_give_the_win_to_the_wrong_child(open_sent):
    sent = open_sent()
    sent.start("hunchback", NAMES[:3])
    for move in ("crown Ada", "fix scenes 6"):
        sent.page_api.type(move)
    tap(sent, "Ada")
    sent.bench.loop.advance(20)
    tap(sent, "The last space")
    assert (sent.view["question"], sent.state["over"]) == ("who", False)
    tap(sent, "Cy")
    while not sent.state["over"]:
        ask = sent.glance().ask
        tap(
            sent,
            ("Yes" if "Cy" in ask or "last space" in ask else "No") if sent.view["question"] == "confirm" else "Cy",
        )
    assert sent.state["winner"] == "Cy"


def test_a_picture_is_the_childs_whose_badge_came_before_it(open_sent):
    sent = open_sent()
    sit_down(sent, "lion-king")
    tap(sent, "Red", "3", "Blue", "Nala")
    assert (sent.state["asks"], sent.state["actor"]) == ("trade", "Blue")


def test_a_turn_is_one_tap_and_teaches_the_board(open_sent):
    sent = open_sent()
    for _ in range(2):
        sit_down(sent, "lion-king")
        tap(sent, "3", "2", "Nala", "Red", "1", "Big rock")
    game = find_game("lion-king")
    leg = known_board(game, sent.station.journal).read(game).layout()["path"]["graveyard"]
    assert (leg["spaces"][2], leg["spaces"][4]) == ("blank", "nala")


def test_a_taught_spinner_shows_only_its_own_faces(open_sent):
    teach("lion-king", "spinner")
    sent = open_sent()
    sit_down(sent, "lion-king")
    big = {tile["move"].removeprefix("spin ") for tile in sent.view["tiles"] if tile["move"].startswith("spin")}
    assert big == set(sent.view["wheel"]["wedges"])


def test_at_the_pond_mufasa_on_the_spinner_wins_no_shield(open_sent):
    sent = open_sent()
    sent.start("lion-king", ["Red", "Blue"])
    while (sent.state["phase"], sent.state["asks"]) != ("pond", "spin"):
        sent.page_api.type(
            sent.page_api.match(1).game.rules.write(find_game("lion-king").hurry(sent.page_api.match(1).head))
        )
    tap(sent, "Mufasa")
    assert (sent.state["phase"], sent.state["asks"]) == ("pond", "spin")
    tap(sent, "3", "Mufasa!")
    if sent.view["question"]:
        tap(sent, "Yes")
    assert sent.state["challenges_won"] == 3


@pytest.mark.parametrize(
    ("tile", "facts"),
    [
        ("A scene went up", {"tokens": {"Red": 2, "Blue": 3}}),
        ("At the Cathedral", {"inside": True, "actor": "Blue", "asks": "spin"}),
        ("The last space", {"actor": "Blue", "asks": "pick", "winner": None}),
    ],
)
def test_a_scene_the_door_and_the_last_space_are_the_childs_whose_go_it_is(open_sent, tile, facts):
    sent = open_sent()
    sit_down(sent, "hunchback")
    sent.page_api.type("fix scenes 5")
    tap(sent, "Red", "Blue", tile)
    while sent.view["question"]:
        ask = sent.glance().ask
        tap(sent, "Blue" if sent.view["question"] == "who" and "reached" in ask else "No" if "Blue" in ask else "Yes")
    assert {key: sent.state[key] for key in facts} == facts


def test_a_stray_tap_on_the_last_space_by_the_crowns_holder_does_not_end_the_game(open_sent):
    sent = open_sent()
    sit_down(sent, "hunchback")
    tap(sent, "The last space", "No")
    assert (sent.state["asks"], sent.state["actor"]) == ("spin", "Red")


def test_a_simulated_sensor_counts_only_while_the_virtual_rig_is_in_use(open_sent):
    sent = open_sent()
    sit_down(sent, "lion-king")
    begin(sent.bench.loop, sent.bench.hands.flick(90))
    sent.bench.loop.advance(8)
    assert sent.state["asks"] == "spin"
    sent.send("rig", part="spinner", degrees=90)
    sent.bench.loop.advance(8)
    assert (sent.view["way"], sent.state["asks"]) == ("rig", "landed")


def test_beside_a_real_rig_the_voice_names_the_buttons_and_the_page_names_its_tiles(open_sent):
    sent = open_sent(is_real=True)
    sent.start("lion-king", ["Red", "Blue"], "rig")
    sent.bench.loop.advance(45)
    assert "press the tick" in " ".join(sent.heard.said)
    assert "tap the blue arrow" in sent.view["ask"]


def test_with_no_box_a_script_may_still_replace_the_boards_answer(open_sent):
    sent = open_sent()
    sent.start("lion-king", ["Red", "Blue"], "no-box")
    while sent.state["phase"] != "pond" or sent.state["asks"] != "spin":
        sent.page_api.type(sent.state["options"][-1 if sent.state["asks"] in ("skull", "bug") else 0])
    sent.page_api.type("spin 1")
    assert sum(sent.page_api.type("dial mufasa")["shields"].values()) == 7


def test_with_no_box_friends_give_extra_turns_and_only_on_the_path(open_sent):
    extras = []
    for _ in range(12):
        sent = open_sent()
        sent.start("lion-king", NAMES[:2], "no-box")
        match = sent.station.activity.match
        match.opening = match.opening._replace(seed=len(extras))
        while sent.state["phase"] in ("start", "path"):
            lit = [NAMES[seat] for seat in sent.view["awaited"]]
            sent.tap(sent.glance().spots[-1] if sent.view["standIns"] else sent.glance().find(lit[0]))
        plies = [ply for ply in match.head.backwards() if ply.move.verb == "extra"]
        assert all(ply.source == "stand-in" and ply.parent.state.phase == "path" for ply in plies)
        assert sum("Two friends!" in line for line in sent.heard.said) == len(plies)
        extras.append(bool(plies))
    assert 2 <= sum(extras) <= 10
