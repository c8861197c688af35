"""Many tablets are iPads, so one whole game is played in Safari's engine. Run it with `make webkit`."""

import os
import socket
import subprocess
from contextlib import ExitStack, suppress

import pytest

from tests.web.eyes import LOOK, stopped, things_in
from tests.web.serving import ask, wait_until
from tests.web.test_non_readers import play

WATCH = """window.troubles = [];
    for (const kind of ["error", "unhandledrejection"])
        addEventListener(kind, (event) => troubles.push(String(event.message ?? event.reason)));
    console.error = (error) => troubles.push(String(error));
    const ask = fetch;
    window.taps = 0;
    window.fetch = (path, ...rest) => ask(path, ...rest).finally(() => (taps += path === "/page/taps"));"""
IS_AT_REST = "return !document.querySelector('.shield, .table [aria-disabled], .held')"


class WebKit:
    """The little of WebDriver that a family needs."""

    def __init__(self, port, served):
        self._port, self._served = port, served
        self._session = "/session"
        self._session += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, **body):
        answer = ask(self._port, self._session + path, body)
        assert answer.status == 200, answer.body
        return answer.json["value"]

    def run(self, script, *arguments):
        return self.call("/execute/sync", script=script, args=arguments)

    def element(self, xpath):
        (found,) = wait_until(lambda: self.call("/elements", using="xpath", value=xpath))[0].values()
        return f"/element/{found}"

    def click(self, words):
        wait_until(lambda: self.run(IS_AT_REST))
        self.call(self.element(f'//*[self::a or self::button][@aria-label="{words}" or .="{words}"]') + "/click")

    def look(self):
        def is_shown():
            stamp = self._served.do(lambda: self._served.web.page_api.view()["stamp"])
            return self.run("return document.querySelector('.table')?.dataset.stamp") == stamp and self.run(IS_AT_REST)

        wait_until(is_shown)
        return things_in(*self.run(f"return ({LOOK})()"))

    def tap(self, thing):
        sent, (x, y) = self.run("return taps"), map(round, thing.at)
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        actions = [{"type": "pointerMove", "x": x, "y": y}, *click]
        self.call("/actions", actions=[{"type": "pointer", "id": "finger", "actions": actions}])
        wait_until(lambda: self.run("return taps") > sent)


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture
def open_webkit():
    with ExitStack() as opened:

        def start(*command, **options):
            process = opened.enter_context(subprocess.Popen(command, start_new_session=True, **options))
            opened.callback(os.killpg, process.pid, 15)
            return process

        def open_one(served):
            screen = start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", stdout=subprocess.PIPE, text=True)
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "no_proxy": "127.0.0.1"}
            start("WebKitWebDriver", f"--port={port}", env=os.environ | display, stderr=subprocess.DEVNULL)
            wait_until(lambda: _is_listening(port))
            return WebKit(port, served)

        yield open_one


def test_a_family_joins_by_code_and_plays_a_whole_game(serve, open_webkit):
    served = stopped(serve("reference", is_lan=True))
    webkit = open_webkit(served)
    webkit.call("/url", url=served.url)
    webkit.run(WATCH)
    webkit.call(webkit.element('//input[@id="code"]') + "/value", text=served.web.auth.code)
    webkit.click("Come in")
    webkit.element('//*[contains(@class, "shelf")]')
    play(served, lambda _: webkit, "lion-king", "untaught", 2)
    assert webkit.run("return troubles") == []
    assert webkit.run("return [...document.fonts].map((font) => font.status)") == ["loaded"]
