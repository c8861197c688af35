"""What a family sees of the table's page, and can touch: quickly, from what it would be sent."""

import json
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.base.phrase import phrase
from companion.simulation.bench import Bench, Listener
from companion.station.session import Session
from companion.store.rigs import load_rig
from companion.store.settings import load_settings
from companion.web.home import PageHome
from companion.web.page_api import PageApi
from companion.web.requests import Asked


class Spot(NamedTuple):
    label: str
    touch: object


class Glance(NamedTuple):
    ask: str
    standing: str
    spots: list[Spot]

    def find(self, label):
        return next((spot for spot in self.spots if spot.label.casefold() == label.casefold()), None)


class Sent:
    """A page's requests and views with no browser or server between, on a clock that never sleeps."""

    def __init__(self, rig="reference", *, is_real=False):
        self.bench = Bench(replace(load_rig(rig), lights=None), settings=load_settings(), home=PageHome)
        self.station = self.bench.station
        self.page_api = PageApi(Session(self.station, None if is_real else self.bench.backend))
        self.station.opened.callback(self.page_api.close)
        self.heard = Listener()
        self.station.add_output(self.heard)
        self.station.home.come_back()

    @property
    def view(self):
        return json.loads(json.dumps(self.page_api.view()))

    @property
    def state(self):
        return self.page_api.state()

    def send(self, what, **details):
        stamp = self.page_api.view()["stamp"]
        return self.page_api.tap(Asked(json.dumps({"do": what, "stamp": stamp, **details}).encode()))

    def start(self, game, players, way="box", **details):
        board = "sample" if way == "no-box" else "own"
        usual = {"rules": [], "lines": [], "board": board, "spinner": "own"}
        assert self.send("start", game=game, players=players, way=way, **usual | details) == {}

    def glance(self):
        view = self.view
        spots = self._replies(view) if view["question"] else self._tiles(view)
        badges = [
            Spot(player, partial(self.send, "move", move="me", seat=seat))
            for seat, player in enumerate(view["state"]["players"])
        ]
        return Glance(view["ask"], view["standing"], [*badges, *spots])

    def tap(self, spot):
        assert "refused" not in (spot.touch() or {})
        self.bench.loop.advance(2)

    def _replies(self, view):
        form = view["question"]
        keys = {
            "step": {"next": True},
            "count": {"counted": True},
            "who": {"never-mind": False},
            "pause": {"play-on": True},
        }.get(form, {"yes": True, "no": False})
        for key, is_yes in keys.items():
            yield Spot(self._say(f"web.table.{key}"), partial(self.send, "reply", yes=is_yes))
        for place, label in enumerate(view["list"]["choices"] if view["list"] else ()):
            yield Spot(label, partial(self.send, "reply", choice=place))

    def _tiles(self, view):
        for tile in view["tiles"]:
            if tile["size"] != "rare":
                yield Spot(tile["label"], partial(self.send, "move", move=tile["move"]))
        for each in view["standIns"]:
            yield Spot(each["label"], partial(self.send, "stand-in", stem=each["stem"]))

    def _say(self, key):
        return self.station.book.say(phrase(key))
