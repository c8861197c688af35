"""A companion that serves its page on loopback, on a clock that a test can move on."""

import json
import threading
import time
from concurrent.futures import Future
from functools import partial
from http.client import HTTPConnection
from typing import NamedTuple

from companion.engine.setting import Way
from companion.simulation.bench import Listener
from companion.station.session import open_journal, open_session
from companion.station.starting import NewGame, start_game
from companion.store.boards import find_board
from companion.store.record import Record
from companion.store.rigs import load_rig
from companion.store.settings import load_settings
from companion.web.home import PageHome
from companion.web.server import attach
from hw.loop import Loop

PATIENCE = 60
LION_KING = "game lion-king\nplayers Ada, Ben\n"
AT_THE_JUNGLE = (
    f"{LION_KING}holder Ada\nspin 9\nlanded challenge\nholder Ada\nskull hit\nskull hit\nskull hit\n"
    "spin 9\nlanded challenge\nholder Ada\n"
)
AT_THE_BATTLE = (
    f"{AT_THE_JUNGLE}bug hit\nbug hit\nbug hit\nspin 9\nlanded challenge\nholder Ada\nspin 1\ndial mufasa\n"
    "spin 9\nlanded battle\nholder Ada\n"
)


class SkippingLoop(Loop):
    skipped = 0.0

    def clock(self):
        return time.monotonic() + self.skipped


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def json(self):
        return json.loads(self.body)


def ask(port, path, body=None, **headers):
    """A GET, or with a body a POST. Underscores in a header's name are hyphens."""
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, data, named)
        response = connection.getresponse()
        return Answer(response.status, response.read(), {name.lower(): value for name, value in response.getheaders()})
    finally:
        connection.close()


def wait_until(is_so, pause=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (found := is_so()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return found


class Served:
    def __init__(self, rig="starter", *, port=0, is_lan=False):
        self.loop, self.heard = SkippingLoop(), Listener()
        opened = Future()
        self._thread = threading.Thread(target=self._run, args=(opened, rig, port, is_lan), daemon=True)
        self._thread.start()
        opened.result(PATIENCE)
        self.port, self.url = self.web.port, self.web.address(is_local=True)
        self.do(self.station.home.come_back)

    def _run(self, opened, rig, port, is_lan):
        try:
            with (
                open_journal(must_save=True) as journal,
                open_session(
                    self.loop, load_rig(rig), journal, load_settings(), is_simulated=True, home=PageHome
                ) as self.session,
            ):
                self.station = self.session.station
                self.station.add_output(self.heard)
                self.web = attach(self.session, port, is_lan=is_lan)
                opened.set_result(None)
                self.loop.run()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)

    def close(self):
        self.loop.stop()
        self._thread.join(PATIENCE)

    def do(self, action):
        """On the table's loop."""
        done = Future()

        def run():
            try:
                done.set_result(action())
            except Exception as error:
                done.set_exception(error)

        self.loop.post(run)
        return done.result(PATIENCE)

    def skip(self, seconds):
        self.loop.skipped += seconds
        self.do(lambda: None)

    def start(self, record, board=None, seed=0, way=None):
        """With the cardboard set up already."""
        read = Record(record, "the record")
        new = NewGame.from_record(read, find_board(read.game, board and str(board)))
        table = self.do(lambda: start_game(self.station, new, seed=seed, way=way and Way(way)))
        self.do(lambda: self.station.dialogue.ask and table.dismissed(is_expired=False))

    def press(self, button, seconds=0.08):
        """One of the real buttons, on its pin."""
        for wait, is_high in ((2, False), (seconds, True)):
            self.skip(wait)
            self.do(partial(self.session.simulated.drive, self.station.rig.buttons[button], is_high))
        self.skip(0.1)

    def ask(self, path, body=None, **headers):
        """As a grown-up. The module's `ask` is a child's."""
        return ask(self.port, path, body, companion_grown_up="agreed", **headers)

    def view(self):
        with Stream(self) as stream:
            return stream.next()

    def tap(self, what, **details):
        """As a page that is up to date would send it."""
        return self.ask("/page/taps", {"do": what, "stamp": self.view()["stamp"], **details})

    def play(self, *moves):
        for move in moves:
            self.do(lambda move=move: self.station.activity.type(move))

    @property
    def state(self):
        return self.do(lambda: self.station.activity.match.head.facts())

    @property
    def moves(self):
        return self.do(lambda: [ply.text for ply in self.station.activity.match.head.backwards()][::-1])


class Stream:
    """A browser's event stream, read by hand."""

    def __init__(self, served):
        self._connection = HTTPConnection("127.0.0.1", served.port, timeout=PATIENCE)
        self._connection.request("GET", "/page/events")
        self.response = self._connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self._connection.close()

    def next(self, kind="view", is_wanted=lambda _: True):
        deadline = time.monotonic() + PATIENCE
        for line in self.response:
            assert time.monotonic() < deadline, f"no {kind} came"
            if line == f"event: {kind}\n".encode() and is_wanted(value := json.loads(self.response.readline()[6:])):
                return value
        raise AssertionError("the stream ended")
