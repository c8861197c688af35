"""A real page as a child who cannot read finds it: pictures, colours and where they are. It gives no text at all."""

import math
from collections import Counter
from typing import NamedTuple

DOUBLE_TAP_MS = 480
LOOK = """() => {
    const symbols = (node) => [...node.querySelectorAll("use")].map((use) => use.href.baseVal.split("--")[1]);
    const shapes = (node) => [...node.querySelectorAll("path[transform]")].map((path) => path.getAttribute("fill"));
    const seen = (node) => [...symbols(node), ...shapes(node)];
    const things = [...document.querySelectorAll(":is(#bar, main) :is(button, a, [role=button], [data-means])")]
        .filter((node) => node.checkVisibility() && !node.disabled)
        .map((node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            const at = [x + width / 2, y + height / 2];
            const isInView = node.contains(document.elementFromPoint(...at)) && y + height <= innerHeight;
            const part = [".drawing", ".seats", ".answers"].find((name) => node.closest(name)) ?? "";
            const colour = getComputedStyle(node).backgroundColor;
            return [seen(node.querySelector(".medal") ?? node), colour, at, part, isInView];
        });
    const pictures = [...document.querySelectorAll(":is(#bar, main) .picture:not(.drawing *, .has *, .runner *)")]
        .filter((node) => node.checkVisibility());
    return [things, pictures.map((node) => seen(node).join("+"))];
}"""


class Thing(NamedTuple):
    """Something to tap."""

    picture: list[str]
    """The names of the symbols in it, and the colour of any plain shape."""
    colour: str
    at: tuple[float, float]
    part: str
    """`.drawing`, `.seats`, `.answers`, or nothing for the rest."""
    is_in_view: bool


def things_in(found, pictures):
    """All that can be tapped with no scrolling. No answer may be out of view, and no picture on show twice."""
    things = [Thing(*each) for each in found]
    assert [each.picture for each in things if each.part in (".seats", ".answers") and not each.is_in_view] == []
    assert [picture for picture, times in Counter(pictures).items() if times > 1] == []
    return [each for each in things if each.is_in_view and each.picture]


def stopped(served):
    """Its time passes only by `skip`, so that a game goes the same way however busy the machine is."""
    loop = served.loop
    start = math.ceil(loop.clock()) + 1
    loop.clock = lambda: start + loop.skipped
    return served


class Eyes:
    """The page's clock is stopped, so that a busy machine cannot slow a double tap."""

    def __init__(self, tablet, chance):
        self._tablet, self._page, self._chance = tablet, tablet.page, chance
        self._page.locator(".seat").first.wait_for()
        self._page.clock.pause_at(self._page.evaluate("Date.now()") / 1000 + 5)

    def look(self):
        self._tablet.catch_up()
        self._page.clock.run_for(700)
        return things_in(*self._page.evaluate(LOOK))

    def find(self, *symbols):
        """Any one thing that shows all of these, in the scene or not."""
        fitting = [each for each in self.look() if set(symbols) <= set(each.picture)]
        return self._chance.choice(fitting) if fitting else None

    def tap(self, thing):
        """Some are double taps, though nobody counts so."""
        with self._page.expect_response("**/page/taps"):
            self._page.touchscreen.tap(*thing.at)
        if self._chance.random() < 0.2 and not self._page.locator("[data-repeats]").count():
            self._tablet.catch_up()
            self._page.clock.run_for(DOUBLE_TAP_MS)
            self._page.touchscreen.tap(*thing.at)

    def touch(self, *symbols):
        """Whether it was on show."""
        if thing := self.find(*symbols):
            self.tap(thing)
        return bool(thing)
