"""Whole games in a real browser, by children who cannot read. They have their cardboard, the voice and the pictures."""

import random
import re
from functools import partial

import pytest

from benchmarks.children import BOARDS
from companion.engine.setting import Way
from companion.games import find_game
from companion.simulation.children import SLOPPY
from companion.simulation.games import NAMES, Sitting
from hw.events import OK, SEAT_BUTTONS, UNDO
from hw.gestures import Hands
from tests.web.chromium import PHONE, TABLET
from tests.web.eyes import Eyes, stopped

SKIPPING = SLOPPY._replace(forgets=0.15, errs=0, slips=0.03, wanders=0)
SHAPES = {"red heart": "seat-1", "blue square": "seat-2", "green triangle": "seat-3", "yellow star": "seat-4"}
PAINTS = {"red": "#e5484d", "blue": "#3b82f6", "green": "#40b35c", "yellow": "#ffd43b"}
PAINTS |= {"orange": "#ff922b", "purple": "#9b5de5", "teal": "#1fb5ad", "pink": "#ff8fc0"}
LOOKS_LIKE = {
    "spin mufasa": [["mufasa-spun"]],
    "dial mufasa": [["mufasa-in-pond"]],
    "landed nala": [["nala"]],
    "landed challenge": [["rock"]],
    "landed battle": [["battle"]],
    "launch boulder": [["boulder-down"], ["boulder"]],
    "finished": [["simba-young", "next"], ["simba-grown", "next"]],
    "flip": [["flip"], ["cobbles"]],
    "cathedral yes": [["door-open"], ["door"]],
    "landed finish": [["mark-finish"]],
}
"""What a child would look for, when this has happened on the cardboard."""


class Fingers:
    """`simulation.page.Page`, on the real thing. A child knows their badge only by having been told."""

    def __init__(self, served, chance):
        self._served, self._chance = served, chance
        self.eyes = None

    @property
    def is_asking(self):
        return any(each.picture in (["cross"], ["next"]) for each in self.eyes.look())

    def touch(self, happened):
        face = happened.removeprefix("spin ")
        looks = LOOKS_LIKE.get(happened) or [[PAINTS[face], "bell"] if face in PAINTS else [f"digit-{face}"]]
        things = [each for each in self.eyes.look() if any(set(look) <= set(each.picture) for look in looks)]
        return self._tap(things)

    def press(self, button):
        things = self.eyes.look()
        if button in SEAT_BUTTONS[sum(each.part == ".seats" for each in things) :]:
            # A fidget at a colour that nobody has. The page has none to tap.
            return
        if button in SEAT_BUTTONS:
            told = re.search(
                rf"{NAMES[SEAT_BUTTONS.index(button)]}, you are the (\w+ \w+)", str(self._served.heard.said)
            )
            assert self._tap([each for each in things if each.picture == [SHAPES[told[1]]]])
        elif button in (OK, UNDO):
            names = ("tick", "next", "shoe", "again") if button == OK else ("cross", "undo")
            any(self._tap([each for each in things if each.picture == [name]]) for name in names)
        else:
            self._tap([each for each in things if each.part == ".answers" and each.picture[0] != "book"])

    def _tap(self, things):
        if things:
            self.eyes.tap(self._chance.choice(things))
        return bool(things)


def play(served, open_eyes, game, board, seats):
    chance = random.Random(game + board)
    fingers, hands = Fingers(served, chance), Hands(served.station.rig, served.session.simulated)
    table = {"care": SKIPPING, "board": BOARDS[board], "seats": seats, "way": Way.BOX, "page": fingers}
    sitting = served.do(lambda: Sitting(served.station, hands, find_game(game), chance, **table))
    fingers.eyes = open_eyes(chance)
    for seconds in sitting.play():
        served.skip(seconds)
    result = sitting.result()
    # Nobody is asked about a boulder or a scene that went untapped, since it changes no result.
    wrong = set(result.wrong) - {"boulders", "scenes"}
    assert (result.is_finished, wrong, result.tally["early"]) == (True, set(), 0)
    assert result.presses > 10


@pytest.mark.parametrize(
    ("game", "board", "seats", "size"),
    [("lion-king", "untaught", 3, TABLET), ("hunchback", "untaught", 4, PHONE), ("hunchback", "taught", 3, TABLET)],
)
def test_a_family_that_skips_taps_ends_with_the_true_winner_and_counts(serve, open_page, game, board, seats, size):
    served = stopped(serve())
    play(served, partial(Eyes, open_page(served, size, has_clock=True)), game, board, seats)
