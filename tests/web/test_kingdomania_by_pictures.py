"""Whole games of Kingdomania in a real browser, by children who cannot read: the voice, and pictures to tap."""

import random

import pytest

from companion.engine.moves import Header, move
from companion.engine.setting import Way
from companion.games import find_game
from companion.games.kingdomania.referee import options
from companion.simulation.games import Sitting
from companion.simulation.kingdomania.cardboard import build, childs_plan, laid_out
from companion.station.starting import NewGame, start_game
from companion.store.boards import BoardFile, find_board
from hw.events import OK, SEAT_BUTTONS, UNDO
from hw.gestures import Hands
from tests.web.chromium import PHONE, TABLET
from tests.web.eyes import Eyes, stopped
from tests.web.test_keeping import own
from tests.web.test_non_readers import SKIPPING, Fingers

GAME = find_game("kingdomania")
DIE = ("2", "3", "4", "5", "success", "glitch")
NAMED = {
    "tap the die with the Glitch": [["face-glitch"]],
    "tap the Patch": [["b"], ["patch"]],
    "tap the plug": [["c"], ["plugged"]],
    "tap the Patch with the arrow": [["push-patch"]],
    "tap the Glitch with the arrow": [["push-glitch"]],
    "tap the key": [["key"]],
    "the purple star": [["power"]],
}
"""A child looks for a control only once the voice has named its picture."""
PLACES = "Swamp Cave Orchard Mill Lake Bridge Meadow Market Reef Volcano Lighthouse Beach Whirlpool Dunes Jetty Lagoon"
LOOKS = {name: f"place-{number}" for number, name in enumerate(PLACES.split(), 1)}
LOOKS |= {"Gate": "nexus", "Harbour": "nexus", "Tower": "lock", "Vault": "lock", "Lantern": "item-1", "Broom": "item-2"}
LOOKS |= {name: f"figure-{number}" for number, name in enumerate(("Pip", "Marlow", "Juniper", "Tuck"), 1)}


def named(served, things, words):
    is_named = words in " ".join(served.heard.said)
    return [each for each in things if is_named and each.picture in NAMED[words]]


class GuidedFingers(Fingers):
    def touch(self, happened):
        castles = ["nexus"] * int(happened.removeprefix("levels "))
        return self._tap([each for each in self.eyes.look() if each.picture == castles])

    def press(self, button):
        if button in (*SEAT_BUTTONS, OK, UNDO):
            super().press(button)
        else:
            self._tap(named(self._served, self.eyes.look(), list(NAMED)["abc".index(button)]))


@pytest.mark.parametrize(("seed", "seats", "size"), [(1, 3, PHONE), (2, 2, TABLET)])
def test_with_the_guide_they_skip_taps_and_end_with_the_true_outcome_and_counts(serve, open_page, seed, seats, size):
    chance, served = random.Random(seed), stopped(serve())
    tablet = open_page(served, size, has_clock=True)
    fingers, hands = GuidedFingers(served, chance), Hands(served.station.rig, served.session.simulated)
    how = {"care": SKIPPING, "board": BoardFile(), "seats": seats, "way": Way.BOX, "page": fingers}
    sitting = served.do(lambda: Sitting(served.station, hands, GAME, chance, **how))
    fingers.eyes = Eyes(tablet, chance)
    for seconds in sitting.play():
        served.skip(seconds)
    result = sitting.result()
    assert (result.is_finished, result.wrong, result.tally["early"]) == (True, (), 0)


class RefereedChildren:
    """They act on their own cardboard, and then show the page. Some of their taps are skipped, and some are slips."""

    def __init__(self, served, tablet, pieces, chance):
        self.served, self.tablet, self.pieces, self.chance = served, tablet, pieces, chance
        self.eyes, self.did, self.before = Eyes(tablet, chance), set(), 0

    def tap(self, things):
        """Any of them. Then they hear the voice out."""
        assert things, f"nothing fits on {[each.picture for each in self.eyes.look()]} after {self.heard}"
        self.before = len(self.served.heard.said)
        self.eyes.tap(self.chance.choice(things))
        for _ in range(4):
            self.served.skip(8)

    @property
    def heard(self):
        return " ".join(self.served.heard.said[self.before :])

    def beside_the_map(self, *symbols):
        return [each for each in self.eyes.look() if each.part != ".drawing" and each.picture == [*symbols]]

    def control(self, words):
        """With two characters, it has a small picture of whose it is."""
        things = [each._replace(picture=each.picture[:1]) for each in self.eyes.look() if each.part != ".drawing"]
        return named(self.served, things, words)

    def tile(self, name):
        level = f"digit-{self.pieces.state.world.level_of[name] + 1}"
        for tab in self.eyes.look():
            if tab.picture[:2] == [level, "patch"]:
                self.tablet.page.touchscreen.tap(*tab.at)
        return [each for each in self.eyes.look() if each.part == ".drawing" and LOOKS[name] in each.picture]

    def take_turn(self):
        while (plan := childs_plan(self.pieces.state, DIE, self.chance)) != options.ROLL:
            if self.chance.random() < 0.1:
                self.did.add("slipped")
                self.tap(self.beside_the_map("die"))
                assert "End your turn anyway?" in self.heard
                self.tap(self.beside_the_map("cross"))
            self.act(plan)
        face = self.chance.choice(DIE)
        if self.pieces.state.ready:
            self.tap(self.beside_the_map("die"))
            self.tap(self.beside_the_map("tick"))
        elif face != "glitch" and self.chance.random() < 0.4:
            self.did.add("skipped")
            self.play(move("roll", face))
            # The next child finds no tile glowing, and the voice still asking for the roll.
            assert "Glitches" in self.heard
            self.tap(self.beside_the_map("tick"))
            return
        self.tap(self.beside_the_map("face-glitch" if face == "glitch" else "tick"))
        self.play(move("roll", face))

    def act(self, plan):
        (name, *words), state = plan.words, self.pieces.state
        if plan.verb == "push" and "Pip" in state.charged and (star := self.control("the purple star")):
            self.did.add("power")
            self.tap(star)
            self.tap(self.beside_the_map(LOOKS["Pip"], "power"))
            self.play(move("power", "Pip"))
            if "next try gets 2 more" not in self.heard:
                self.play(move("effect", "bonus", 2, "last"))
                return
            self.play(move("effect", "bonus", 2))
        if friend := self.beside_the_map(LOOKS[name]):
            self.did.add("friend")
            self.tap(friend)
        if plan.verb == "unlock":
            self.tap(self.control("tap the key") + self.tile(state.figures[name]))
        elif plan.verb == "push":
            self.tap(self.control(f"tap the {words[0].title()} with the arrow"))
        elif plan.verb == "throw":
            self.tap(self.beside_the_map("throw", LOOKS[words[0]]))
        if plan.verb == "move" or "Where to?" in self.heard:
            self.tap(self.tile(words[-1]))
        if plan.verb in options.ROLLED:
            assert "What did you roll?" in self.heard
            plan = options.with_face(plan, face := self.chance.choice(DIE))
            self.tap(self.beside_the_map(*(("face", f"digit-{face}") if face.isdigit() else (f"face-{face}",))))
        self.play(plan)

    def play(self, made):
        self.pieces = self.pieces.play(made).settle()
        while self.pieces.state.glitches_wait:
            assert "for the Glitch to step on" in self.heard
            step = self.pieces.prompt.options[0]
            self.tap(self.tile(step.words[1]))
            if "Which Glitch" in self.heard:
                self.tap(self.tile(step.words[0]))
            self.pieces = self.pieces.play(step).settle()
        if "tick for yes" in self.heard:
            self.tap(self.beside_the_map("tick"))


@pytest.mark.parametrize(("seed", "levels", "size"), [(1, 2, TABLET), (4, 1, PHONE)])
def test_with_the_referee_every_piece_ends_where_it_is_on_the_cardboard(serve, open_page, seed, levels, size):
    chance, served = random.Random(seed), stopped(serve())
    own(find_board(GAME, "sample").text.replace("sample = true", ""))
    board = find_board(GAME, None)
    header = build(Header(GAME.name, ("Ada", "Ben")), board.read(GAME).collection, levels, chance)
    served.do(lambda: start_game(served.station, NewGame(GAME, header, board), seed=seed, way=Way.BOX))
    family = RefereedChildren(served, open_page(served, size, has_clock=True), laid_out(header), chance)
    for _ in range(8):
        served.skip(8)
    while not family.pieces.is_over:
        family.take_turn()
    truth = family.pieces.rules.facts(family.pieces.state)
    assert {key: served.state[key] for key in truth} == truth
    assert levels == 1 or family.did == {"skipped", "slipped", "power", "friend"}
