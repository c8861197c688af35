"""A picture belongs to no child, and a badge always means "me", whoever is on show."""

import random
import re

import pytest

from companion.base.phrasebook import shipped_english
from tests.support import ROOT
from tests.web.eyes import Eyes, stopped
from tests.web.serving import AT_THE_BATTLE
from tests.web.test_own_box import teach

PLAYERS = ["Ada", "Ben", "Cy"]
GRAVEYARD = ["holder Ada", "spin 9", "landed challenge", "holder Ada"]
POND = [*GRAVEYARD, *["skull hit"] * 3, *GRAVEYARD[1:], *["bug hit"] * 3, *GRAVEYARD[1:]]
BATTLE = [*POND, "spin 1", "dial mufasa", "spin 9", "landed battle", "holder Ada"]


class Table:
    """Children at a page, who answer its questions from what they can see."""

    def __init__(self, sent, game, moves, **facts):
        self.sent, self.facts = sent, facts
        sent.start(game, PLAYERS)
        sent.send("reply")
        for move in moves:
            assert "refused" not in sent.page_api.type(move)

    def tap(self, *taps):
        """A number is seconds. `facts` give the answer to a question that holds their name."""
        for each in taps:
            self.sent.bench.loop.advance(each if isinstance(each, int) else 3)
            self._answer()
            if not isinstance(each, int):
                self._send(each)
                self._answer()
        return self.sent.state

    def _send(self, each):
        sent = self.sent
        if isinstance(each, bool):
            assert sent.send("reply", yes=each) == {}
        else:
            badge = {"move": "me", "seat": PLAYERS.index(each)} if each in PLAYERS else {"move": each}
            assert sent.send("move", **badge) == {}

    def _answer(self):
        for _ in range(6):
            if (view := self.sent.view)["question"] == "count":
                for each in [*[PLAYERS[view["asksOf"]]] * self.facts["shields"][view["asksOf"]], True]:
                    self._send(each)
                continue
            if view["question"] is None:
                return
            fact = next(fact for word, fact in self.facts.items() if word in view["ask"])
            self._send(fact in view["ask"] if view["question"] == "confirm" and isinstance(fact, str) else fact)
        raise AssertionError("they are going round in circles")


def test_each_child_is_told_their_shape_and_trying_it_answers_nothing(open_sent):
    sent = open_sent()
    for is_known in (False, True):
        sent.start("lion-king", PLAYERS)
        sent.bench.loop.advance(40)
        assert "Ada, you are the red heart. Ben, you are the blue square." in " ".join(sent.heard.said)
        sent.send("move", move="me", seat=2)
        assert sent.heard.said[-1] == "Cy, you are the green triangle."
        assert (sent.view["step"], sent.state["asks"]) == ("setup.again" if is_known else "setup.simbas", "holder")
        for move in (*BATTLE, "launch scar"):
            sent.page_api.type(move)
        sent.heard.said.clear()


def test_nala_is_the_spinners_though_the_next_child_is_on_show(open_sent):
    table = Table(open_sent(), "lion-king", ["holder Ada", "spin 1", "landed blank"])
    table.tap(6, "spin 2", 6, "spin 3", 6)
    assert table.sent.view["asksOf"] == 0
    state = table.tap("landed nala", "Ben")
    assert (state["asks"], state["actor"]) == ("spin", "Ada")


def test_the_ponds_shield_goes_to_whoever_found_mufasa(open_sent):
    table = Table(open_sent(), "lion-king", POND, window=True, dial="Ada", shields=(3, 2, 2))
    state = table.tap("spin 3", 7, "dial mufasa", 6)
    assert (state["phase"], state["shields"]) == ("path", {"Ada": 3, "Ben": 2, "Cy": 2})


@pytest.mark.parametrize("picture", ["spin mufasa", "dial mufasa"])
def test_a_child_who_spins_mufasa_at_the_pond_ends_nothing_by_either_picture(open_sent, picture):
    table = Table(open_sent(), "lion-king", POND, dial=False)
    state = table.tap(9, picture)
    assert (state["phase"], sum(state["shields"].values())) == ("pond", 6)


def test_a_prize_in_the_scene_asks_for_a_badge(open_sent):
    table = Table(open_sent(), "lion-king", BATTLE, Scar="Cy")
    assert table.tap(20, "me")["winner"] is None
    assert table.sent.heard.said[-1].endswith("Then tap your shape.")
    assert table.tap("Cy")["winner"] == "Cy"


def test_nobody_is_shown_as_up_while_tries_go_round_unseen(open_sent):
    view = Table(open_sent(), "lion-king", BATTLE).sent.view
    assert (view["asksOf"], view["awaited"]) == (None, [])


def test_a_count_that_is_a_guess_is_marked(open_sent):
    table = Table(open_sent(), "lion-king", GRAVEYARD, hyenas=True, hyena=False)
    assert table.sent.view["unsure"] == []
    table.tap(30, "finished")
    assert "shields" in table.sent.view["unsure"]


def test_only_the_child_who_was_cheered_can_give_a_win_back(open_sent):
    table = Table(open_sent(), "lion-king", BATTLE, Scar="Cy")
    table.tap(20, "Cy", 3)
    sent = table.sent
    sent.send("undo")
    assert "ok" not in sent.view["live"]
    sent.send("move", move="me", seat=2)
    assert sent.state["winner"] is None


@pytest.fixture
def taught():
    teach("hunchback", "spinner", "path", "diamonds")


@pytest.mark.usefixtures("taught")
def test_a_skipped_pick_does_not_lock_the_next_child_out(open_sent):
    table = Table(open_sent(), "hunchback", ["crown Ada", "fix tokens Ada 3"], Crown="Ada", spun="Cy")
    assert table.tap(8, "spin yellow", 5, "spin red")["asks"] == "pick"
    table.tap(14, "spin blue")
    moves = [ply.text for ply in table.sent.station.activity.match.head.backwards()]
    assert (moves.count("spin blue"), table.sent.state["crown"]) == (1, "Ada")


@pytest.mark.usefixtures("taught")
def test_nor_does_it_lose_the_crown(open_sent):
    table = Table(open_sent(), "hunchback", ["crown Ada"], Crown="Ben")
    table.tap(8, "spin yellow", 5, "spin red", 8)
    said = len(table.sent.heard.said)
    table.tap("spin blue")
    assert len(table.sent.heard.said) > said, "the tap was not answered"
    assert table.tap("Ada", 12)["crown"] == "Ben"


def test_another_childs_badge_at_the_last_pick_wins_nothing(open_sent):
    moves = ["crown Ada", "fix scenes 6", "fix turn Ben", "spin colour", "landed finish"]
    table = Table(open_sent(), "hunchback", moves, Crown="Ada", Quasimodo=True)
    assert table.tap("Cy")["winner"] is None
    assert table.tap("pick nobody")["winner"] == "Ada"


@pytest.mark.parametrize("game", ["lion-king", "hunchback"])
def test_every_step_of_setting_up_has_its_pieces(game):
    steps = {
        key.removesuffix(".one").removesuffix(".other") for key in shipped_english(game) if key.startswith("setup.")
    }
    scene = (ROOT / "companion" / "games" / game.replace("-", "_") / "web" / "scene.js").read_text()
    assert steps - set(re.findall(r'"(setup\.[a-z-]+)":', scene)) <= {"setup.next", "setup.scene-up"}


def test_what_the_voice_names_can_be_tapped_in_the_scene(served, open_page):
    served.start(AT_THE_BATTLE)
    eyes = Eyes(open_page(stopped(served), has_clock=True), random.Random(1))
    served.skip(40)
    for symbol, said in (("boulder", "2 boulders left"), ("scar", "tap your shape")):
        eyes.tap(next(each for each in eyes.look() if each.picture == [symbol] and each.part == ".drawing"))
        assert said in served.heard.said[-1]


def test_a_table_that_has_played_on_past_an_untapped_hit_is_asked_about_it(open_sent):
    table = Table(open_sent(), "lion-king", [*POND[:-6], "bug hit", "bug hit"], leaf=True, reached=False)
    table.sent.send("again")
    table.tap(15)
    assert "Tap Simba with the blue arrow" in " ".join(table.sent.heard.said)
    assert table.tap(30, 30, 30)["phase"] == "path"


def test_the_battles_picture_tapped_twice_knocks_down_no_boulder(open_sent):
    table = Table(
        open_sent(), "lion-king", [*POND, "spin 1", "dial mufasa"], reached=True, Scar=False, shields=(3, 2, 2)
    )
    table.tap(8, "spin 6", 8, "spin 6", "landed battle", 12)
    table.sent.send("move", move="landed battle")
    assert (table.tap(4)["asks"], table.sent.state["boulders"]) == ("holder", 3)


def test_a_question_hides_no_picture(open_sent):
    table = Table(open_sent(), "hunchback", ["crown Ada"])
    sent = table.sent
    sent.send("move", move="landed finish")
    assert (sent.view["question"], sent.view["mayPlayOn"], sent.view["standing"]) == ("confirm", True, "")
    sent.send("move", move="flip")
    assert sent.state["scenes"] == 1


@pytest.mark.usefixtures("taught")
@pytest.mark.parametrize(("spinner", "is_told"), [("Ada", True), ("Ben", False)])
def test_the_board_is_quoted_after_a_long_wait_only_if_the_right_child_has_spun(open_sent, spinner, is_told):
    table = Table(open_sent(), "hunchback", ["crown Ada"], Crown="Ada", spun=spinner)
    table.tap(7, "spin red", 7, "spin yellow", 7, "spin blue", 45)
    table.sent.heard.said.clear()
    table.tap("spin orange")
    said = " ".join(table.sent.heard.said)
    assert said.startswith("Who spun that?")
    assert bool(re.search("3 (steps|spaces)", said)) == is_told
