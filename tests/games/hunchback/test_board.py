"""Hunchback with a board file: the companion follows both pawns, and asks only about picks."""

import re

import pytest

from companion.base.errors import BadInput
from companion.games import find_game
from companion.store.boards import BoardFile
from tests.games.hunchback.rigs import BOARD, REEDS, SENSED, STARTER, UNSENSED, WHEEL
from tests.support import answer, hear_out


def read(text):
    return BoardFile(text, "mine.toml").read(find_game("hunchback"))


def where(table):
    return table.quasimodo and tuple(table.quasimodo.values())


def choose(table, *labels):
    table.hold("ok")
    for label in labels:
        for _ in range(20):
            if table.instruction.endswith(label):
                break
            table.press("b")
        assert table.instruction.endswith(label)
        table.press("ok")


@pytest.fixture
def table(begin):
    return begin(SENSED, BOARD)


@pytest.fixture
def bens_pick(table):
    """Ada has the Crown and a Shoe, and Ben is on a star."""
    table.play("fix tokens Ada 2")
    table.spin("red")
    table.spin("green")
    assert (table.asks, table.actor) == ("pick", "Ben")
    return table


def test_it_says_how_far_to_move_and_which_scenes_to_flip(table):
    table.spin("blue")
    assert re.search("blue.* 3 (spaces|steps).*Esmeralda moves one diamond.*2 steps from", table.last_said)
    table.spin("blue")
    assert re.search("scene 1.*scene 2.* 3 (spaces|steps)", table.last_said)
    assert (where(table), table.tokens["Ben"], table.lit_seat) == (("scene2", 1), 3, "Cy")
    assert table.record.endswith("spin blue\nflip  # board\nflip  # board\nlanded plain  # board\n")


def test_stripes_stop_quasimodo_and_send_frollo_up(table):
    table.play("fix space scene2 1")
    table.spin("green")
    table.press("Cy")
    assert (where(table), table.frollo) == (("scene2", 3), True)
    assert "Frollo" in table.last_said


def test_it_knows_when_the_pair_reaches_the_cathedral(table):
    table.spin("blue")
    table.spin("red")
    assert table.asks == "pick"
    table.press("Cy")
    assert (table.inside, table.pair, table.lit_seat) == (True, 3, "Ben")


def test_the_roof_needs_no_flip_and_any_colour_reaches_the_last_space(table):
    table.play("fix space scene6 1")
    table.spin("blue")
    table.press("Ben")
    table.spin("green")
    assert (table.scenes, where(table), table.last_picks) == (6, ("roof", 3), 1)
    table.press("ok")
    assert (table.winner, table.moves[-1]) == ("Ada", "pick Ada shoe")


def test_the_hint_gives_the_odds_unless_hints_are_off(bens_pick):
    assert "one chance in 2" in bens_pick.last_said
    choose(bens_pick, "Turn hints off.")
    bens_pick.press("ok")
    assert "chance" not in bens_pick.last_said


def test_a_token_from_anyone_but_the_holder_is_a_shoe(bens_pick):
    bens_pick.press("Cy")
    assert (bens_pick.moves[-1], bens_pick.lit_seat) == ("pick Cy shoe", "Cy")
    assert bens_pick._bench.station.display.scores == (2, 2, 0)


@pytest.mark.parametrize(("presses", "token"), [("Ada Ada", "shoe"), ("Ada Ben", "crown"), ("Ben ok", "crown")])
def test_it_asks_whether_the_holders_token_was_the_crown(bens_pick, presses, token):
    bens_pick.press(*presses.split())
    assert bens_pick.moves[-1] == f"pick Ada {token}"


def test_a_token_that_nobody_cheers_for_was_a_shoe(bens_pick):
    bens_pick.press("Ada")
    bens_pick.spin("blue")
    assert bens_pick.tokens == {"Ada": 1, "Ben": 2, "Cy": 1}


def test_a_late_claim_keeps_the_spins_since_and_does_not_announce_them_again(bens_pick):
    bens_pick.press("Ada")
    bens_pick.spin("blue")
    bens_pick.press("Ben", "ok")
    assert (bens_pick.crown, bens_pick.actor, where(bens_pick)) == ("Ben", "Ada", ("start", 3))
    assert bens_pick.tokens == {"Ada": 1, "Ben": 2, "Cy": 1}
    assert "Quasimodo" not in bens_pick.last_said


def test_a_child_may_decline_a_pick(begin):
    table = begin(STARTER, BOARD)
    table.play("spin green")
    table.press("ok")
    assert table.asks == "pick"
    choose(table, "No token was picked.")
    assert (table.moves[-1], table.lit_seat) == ("pick nobody", "Ben")


def test_a_pick_that_contradicts_the_counts_corrects_them(bens_pick):
    bens_pick.play("fix tokens Cy 0", "fix tokens Ada 3")
    bens_pick.press("Cy")
    assert bens_pick.tokens == {"Ada": 3, "Ben": 2, "Cy": 0}


def test_with_nothing_to_pick_the_turn_passes(begin):
    table = begin(SENSED, BOARD)
    table.play("fix tokens Ben 0", "fix tokens Cy 0")
    table.spin("green")
    assert "every token" in hear_out(table)
    assert (table.moves[-1], table.lit_seat) == ("pick nobody", "Ben")


def test_pressing_for_a_scene_that_it_announced_changes_nothing(table):
    table.spin("blue")
    table.spin("green")
    before = table.moves
    table.press("a", "ok")
    assert table.moves == before


@pytest.mark.parametrize(("picture", "key", "value"), [("a", "scenes", 1), ("b", "inside", True), ("c", "over", True)])
def test_the_cardboard_is_right_once_the_tick_agrees(table, picture, key, value):
    table.spin("red")
    table.press(picture)
    assert table.state[key] != value
    table.press("ok")
    answer(table, place="over", crown="Ada")
    assert table.state[key] == value


def test_the_first_undo_reopens_a_star_and_the_next_scene_finds_quasimodo_again(table):
    table.spin("green")
    table.press("undo")
    assert table.asks == "landed"
    table.spin("blue")
    assert (where(table), table.counted) == (None, False)
    assert "lost sight" in table.last_said
    table.spin("green")
    assert "lost sight" not in table.last_said
    table.press("a")
    assert (where(table), table.actor) == (("scene1", 2), "Ada")


def test_a_striped_space_finds_him_too(table):
    table.play("fix scenes 2", "spin colour", "landed striped frollo")
    assert where(table) == ("scene2", 3)


def test_a_typed_landing_replaces_the_boards(table):
    table.play("spin blue", "landed star")
    assert table.moves[1:] == ["spin blue", "landed star"]


def test_a_stretch_that_is_left_out_is_asked_about(begin):
    table = begin(SENSED, BOARD.replace("scene1 =", "# "))
    table.spin("blue")
    table.spin("red")
    assert (table.scenes, table.asks) == (1, "landed")
    table.spin("blue")
    table.press("a")
    assert where(table) == ("scene2", 1)


def test_without_the_diamond_paths_length_it_asks_about_the_cathedral(begin):
    table = begin(SENSED, BOARD.replace("steps = 3", ""))
    table.spin("blue")
    assert table.asks == "cathedral"
    table.press("b")
    assert table.inside


def test_a_stand_in_takes_its_colours_from_the_path_if_it_must(begin):
    table = begin(STARTER, BOARD.replace(WHEEL, ""))
    table.press("Ada")
    assert table.colour in ("red", "green", "blue")


def test_with_an_unsensed_spinner_the_board_guesses_nothing(begin):
    table = begin(UNSENSED, BOARD)
    table.press("a")
    assert (table.scenes, table.asks, table.counted) == (1, "landed", False)


def test_a_reed_that_the_board_disagrees_with_only_asks(begin):
    table = begin(SENSED + REEDS, BOARD)
    table.close_reed("door")
    table.spin("red")
    table.open_reed("door")
    assert not table.inside
    assert "If that really happened, press the tick" in table.last_said
    table.press("ok")
    assert table.inside


def test_the_grown_up_can_say_where_both_pawns_are(table):
    table.play("spin colour")
    choose(table, "Fix where Quasimodo is.", "Scene 2", "Space 2: red, with a star.")
    assert (where(table), table.scenes, table.actor) == (("scene2", 2), 2, "Ben")
    choose(table, "Fix where Esmeralda and Phoebus are.", "2")
    choose(table, "Fix somebody's tokens.", "Ada", "3")
    assert (table.pair, table.tokens["Ada"], table.counted) == (2, 3, True)


def test_a_file_as_people_type_it_reads_like_a_clean_one():
    typed = (
        BOARD.replace('"red star diamonds"', '" RED,  Diamonds + Star"')
        .replace("striped frollo", "Striped Star Frollo")
        .replace('["red", "green", "blue"]', "[“Red”, “GREEN”, “blue”]")
        .replace('["green"]', '"green"')
        .replace("steps = 3", 'Steps = "3"')
    )
    assert read(typed).layout() == read(BOARD).layout()


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("green star", "green stra", r'path.start: "green stra" \(item 2\) is not a space'),
        ("green star", "star", r"path.start: .*item 2.* is not a space"),
        ("green star", "green striped", r"path.start: .*item 2.* is not a space"),
        ("green star", "green diamond diamond", r"path.start: .*item 2.* is not a space"),
        ("green star", "gren star", r'path.start: "gren" \(item 2\) is not on the spinner'),
        ("green star", "finish", r'path.start: item 2 .*"finish" comes once'),
        (', "finish"', "", r'path.roof: item 2 .*"finish" comes once'),
        ('"red", "striped"', '"striped", "striped", "striped"', "path.roof: item 3 is a fifth striped space"),
        ("striped diamond", "striped frollo", "path.scene4: item 1 is a second Frollo"),
        ('["green"]', "[]", "path.scene6: it lists 0 spaces"),
        ("scene6", "scene7", "path.scene7: there is no such key"),
        ('wedges = ["red"', 'wedges = ["pink", "red"', 'spinner.wedges: no space is "pink"'),
        ('wedges = ["red"', 'wedges = ["light red"', r"spinner.wedges: .*item 1.* is not a colour"),
        ('wedges = ["red"', 'wedges = ["line"', r"spinner.wedges: .*item 1.* is not a colour"),
        ('wedges = ["red"', 'wedges = [""', r"spinner.wedges: .*item 1.* is not a colour"),
        ("steps = 3", "steps = 0", "diamonds.steps: .* from 1 to 40"),
    ],
)
def test_an_impossible_board_is_refused_by_its_key(old, new, error):
    with pytest.raises(BadInput, match=f"mine.toml: {error}"):
        read(BOARD.replace(old, new, 1))


def test_a_refused_board_leaves_the_last_game_to_resume(companion, tmp_path):
    companion("play", "hunchback", "--players", "Ada,Ben", "--json", stdin="crown Ben\n")
    (tmp_path / "bad.toml").write_text(BOARD.replace("green star", "gren star"))
    refused = companion("play", "hunchback", "--board", tmp_path / "bad.toml", "--json")
    assert (refused.status, refused.out) == (2, "")
    assert companion("play", "--resume", "--json").objects[0]["crown"] == "Ben"


def test_a_board_is_drawn_and_says_what_it_leaves_out():
    board = read(BOARD.replace("scene3 =", "# ").replace("steps = 3", ""))
    assert board.drawing()[1].split() == ["scene1", "[red", "★◆◆]", "[green]"]
    assert board.drawing()[3].split() == ["scene3", "not", "known"]
    assert [stretch["name"] for stretch in board.layout()["path"] if stretch["spaces"] is None] == ["scene3"]
    assert re.fullmatch("The path has no scene3.* The Diamond Path has no length.*", " ".join(board.gaps()))
    assert read(BOARD).gaps() == ()
