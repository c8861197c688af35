"""One scene on an empty page, with no server: it is shown views of real games, and its moves are collected."""

import json
import random
import re

from axe_playwright_python.sync_playwright import Axe

from companion.base.phrasebook import open_phrasebook
from companion.games import find_game
from companion.store.boards import find_board
from companion.store.record import Record
from tests.support import ROOT

ORIGIN = "http://127.0.0.1"
SYMBOLS = {
    f"#{sheet.stem}--{name}"
    for sheet in (ROOT / "config" / "art").glob("*.svg")
    for name in re.findall(r'<symbol id="([^"]+)"', sheet.read_text())
}
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Easel</title>
<link rel="stylesheet" href="/scenery/drawing.css"><link rel="stylesheet" href="/games/GAME/scene.css">
<main><div id="scene"></div><div id="seats"></div><div id="pictures" hidden></div></main>"""
MOUNT = """async ([game, wordings]) => {
  localStorage.clear();
  const scene = await import(`/games/${game}/scene.js`);
  const say = (key, slots = {}) => {
    const [wording] = wordings[key] ?? wordings[`${key}.${slots.count === 1 ? "one" : "other"}`];
    return wording.replace(/\\{(\\w+)\\}/g, (_, slot) => slots[slot]);
  };
  const sent = [];
  const host = { say, send: (line) => sent.push(line), standIn: (stem) => sent.push(`stand-in ${stem}`) };
  const root = document.getElementById("scene");
  const mounted = scene.mount(root, host);
  const show = (view) => {
    mounted.show(view);
    const { players, options } = view.state;
    const badges = players.map((_, seat) => scene.seatBadges(view, seat, host) ?? "");
    document.getElementById("seats").replaceChildren(...badges);
    document.getElementById("pictures").replaceChildren(
      scene.promptPicture(view),
      ...options.map((option) => scene.optionPicture(view, option)),
      ...["a", "b", "c"].map((button) => scene.buttonPicture(view, button)),
    );
    return document.querySelector("main").innerHTML;
  };
  window.easel = { sent, show, setUp: (table) => scene.setUp(root, host, table, (made) => (easel.made = made)) };
}"""


def reach(record, board=None, *moves):
    """The game after a record's header and these moves."""
    read = Record(record, "the record")
    *_, (_, head) = read.replay(find_board(read.game, board and str(board)).read(read.game), is_new=True)
    for move in moves:
        head = head.play(head.read(move)).settle()
    return head


def some_game(head, seed, most=120):
    """Any legal moves, hurried along so that the later scenes are reached."""
    chance, hurry, heads = random.Random(seed), find_game(head.header.game).hurry, [head]
    while not head.is_over and len(heads) < most:
        head = head.play(hurry(head) if chance.random() < 0.4 else chance.choice(head.prompt.options)).settle()
        heads.append(head)
    return heads


def view_of(head, **more):
    return {
        "state": head.facts(),
        "layout": head.board.layout(),
        "isSample": head.board.is_sample,
        "hints": True,
        "tiles": [],
    } | more


class Easel:
    def __init__(self, window, game, width=800, motion="reduce"):
        self.game, self.troubles, self.fetched = game, [], []
        self.page = window.new_page()
        self.page.set_viewport_size({"width": width, "height": 900})
        self.page.emulate_media(reduced_motion=motion)
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.troubles.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.troubles.append(line.text))
        self.page.route("**/*", self._serve)
        self.page.goto(ORIGIN)
        self.page.evaluate(MOUNT, [game, dict(open_phrasebook(game).wordings)])

    def _serve(self, route):
        folder, *_, name = route.request.url.removeprefix(ORIGIN).split("/")[1:] * 2
        folders = {
            "art": ROOT / "config" / "art",
            "scenery": ROOT / "companion" / "scenery",
            "games": ROOT / "companion" / "games" / self.game.replace("-", "_") / "web",
        }
        if folder in folders:
            self.fetched.append(name)
            route.fulfill(path=folders[folder] / name)
        else:
            headers = {"Content-Security-Policy": "default-src 'self'"}
            route.fulfill(body=PAGE.replace("GAME", self.game), content_type="text/html", headers=headers)

    def show(self, head, **more):
        """Returns the markup that it drew."""
        return self.page.evaluate("(view) => easel.show(view)", view_of(head, **more))

    def set_up(self, players, layout):
        self.page.evaluate("(table) => void easel.setUp(table)", {"players": players, "layout": layout})

    def key(self, name):
        return self.page.locator(f'[data-key="{name}"]')

    def tap(self, *keys):
        for name in keys:
            self.key(name).click()

    def count(self, symbol, within="#scene"):
        return self.page.locator(f'{within} use[href$="--{symbol}"]').count()

    def labels(self, within="#scene"):
        return self.page.locator(f"{within} [aria-label]").evaluate_all("(all) => all.map((each) => each.ariaLabel)")

    def show_all(self, heads):
        """Returns the markup of each. In one go, since the browser then need not paint them all."""
        return self.page.evaluate("(json) => JSON.parse(json).map(easel.show)", json.dumps(list(map(view_of, heads))))

    @property
    def sent(self):
        return self.page.evaluate("easel.sent")

    @property
    def made(self):
        return self.page.evaluate("easel.made")

    def assert_usable(self):
        found = Axe().run(self.page, options={"preload": False}).response["violations"]
        assert [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
