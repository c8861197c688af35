import socket
from contextlib import ExitStack

import ifaddr
import pytest

from companion.base import folders
from companion.web import guards, network
from companion.web.feed import MAX_STREAMS
from companion.web.server import KEY_FILE
from tests.web.serving import AT_THE_JUNGLE, LION_KING, PATIENCE, Stream, wait_until

MOVE = {"move": "holder Ada"}


def connect(served):
    return socket.create_connection(("127.0.0.1", served.port), PATIENCE)


def wrong(served):
    return {"code": f"{(int(served.web.auth.code) + 1) % 10**6:06}"}


def join(served):
    return served.ask("/join", {"code": served.web.auth.code})


def test_by_default_it_listens_on_loopback_only():
    with network.listen(0, is_lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"host": "localhost.example.test"},
        {"host": "localhost:80@example.test"},
        {"host": "example.test", "origin": "http://example.test"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site"},
    ],
    ids=str,
)
def test_another_sites_page_can_neither_read_nor_play(served, headers):
    served.start(LION_KING)
    assert served.ask("/api/state", **headers).status == 403
    assert served.ask("/api/moves", MOVE, **headers).status == 403
    assert served.moves == []


def test_its_own_page_is_let_in_under_either_name(served):
    served.start(LION_KING)
    host = f"localhost:{served.port}"
    assert served.ask("/api/moves", MOVE, host=host, origin=f"http://{host}").status == 200
    assert "default-src 'self'" in served.ask("/").headers["content-security-policy"]


@pytest.mark.parametrize(
    "path", ["/static/../server.py", "/art/%2e%2e/rigs/starter.toml", "/games/lion-king/../game.py"]
)
def test_only_the_pages_own_files_are_served(served, path):
    assert served.ask(path).status == 404


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_over_the_limit_is_refused_by_it(served, is_chunked):
    body = b" " * (guards.MAX_BODY_BYTES + 1)
    answer = served.ask("/api/moves", iter([body]) if is_chunked else body)
    assert answer.status == 413
    assert "65,536 bytes" in answer.json["error"]


def test_a_request_that_never_finishes_is_dropped(served, monkeypatch):
    monkeypatch.setattr(guards, "BODY_SECONDS", 0.05)
    with connect(served) as no_body:
        no_body.sendall(b"POST /api/moves HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        assert no_body.recv(100).startswith(b"HTTP/1.1 408")
    monkeypatch.setattr(network, "IDLE_SECONDS", 0.05)
    with connect(served) as silent:
        assert silent.recv(100) == b""


def test_a_request_whose_headers_never_end_is_dropped_and_a_stream_is_not(served, monkeypatch):
    monkeypatch.setattr(network, "IDLE_SECONDS", 0.5)
    with Stream(served) as stream, connect(served) as dawdler:
        stream.next()
        dawdler.sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\nGET / HTTP/1.1\r\nHo")
        assert dawdler.recv(10_000).startswith(b"HTTP/1.1 200")
        assert dawdler.recv(100) == b""
        served.start(LION_KING)
        assert stream.next(is_wanted=lambda view: view.get("state"))["state"]["game"] == "lion-king"


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.7"}, "192.168.1.7"),
        ({"lo": "127.0.0.1", "wlan0": ("fe80::1", 0, 2)}, "pi.local"),
    ],
)
def test_the_address_given_out_is_the_home_networks(addresses, chosen, monkeypatch):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("socket.gethostname", lambda: "Pi.home")
    assert network.home_address() == chosen


@pytest.mark.parametrize(
    ("path", "kind"), [("/static/app.js", "javascript"), ("/art/lion-king.svg", "svg"), ("/fonts/Nunito[wght].ttf", "")]
)
def test_a_file_is_sent_once(served, path, kind):
    first = served.ask(path)
    assert (first.status, kind in first.headers["content-type"]) == (200, True)
    assert served.ask(path, **{"if-none-match": first.headers["etag"]}).status == 304


def test_one_page_too_many_is_told_so_and_gets_in_when_another_closes(served):
    with ExitStack() as pages:
        for _ in range(MAX_STREAMS):
            pages.enter_context(Stream(served)).next()
        assert f"{MAX_STREAMS} pages" in served.ask("/page/events").json["error"]
        served.start(LION_KING)
        assert served.ask("/api/moves", MOVE).status == 200

    def gets_in():
        with Stream(served) as stream:
            return stream.response.status == 200

    wait_until(gets_in)


def test_past_the_limit_on_connections_a_request_gets_503_and_the_buttons_play_on(serve, monkeypatch):
    monkeypatch.setattr(network, "MAX_CONNECTIONS", 3)
    monkeypatch.setattr(network, "IDLE_SECONDS", 10 * PATIENCE)
    served = serve()
    served.start(LION_KING)
    with connect(served), connect(served), connect(served):
        wait_until(lambda: served.ask("/api/state").status == 503)
        served.press("seat1")
    assert served.moves == ["holder Ada"]


def test_a_browser_that_stops_reading_holds_nobody_up_and_wakes_to_the_newest_view(served):
    served.start(AT_THE_JUNGLE)
    with Stream(served) as asleep, Stream(served) as awake:
        asleep.next()
        # Each view now carries a megabyte, so that the sleeper's socket is soon full.
        served.do(lambda: served.station.warn("z" * 1_000_000))
        for _ in range(30):
            served.play("bug miss")
            depth = len(served.moves)
            awake.next(is_wanted=lambda view, depth=depth: view["history"][0]["number"] == depth)
        woken = []
        asleep.next(is_wanted=lambda view: woken.append(1) or view["history"][0]["number"] == depth)
    assert len(woken) < 30


def test_on_the_home_network_nothing_of_the_table_is_shown_without_the_code(serve):
    served = serve(is_lan=True)
    served.start(LION_KING)
    for path in ("/api/state", "/page/events", "/page/past", "/page/invitation", "/page/voice/1/0"):
        assert served.ask(path).status == served.ask(path, cookie="companion=guess").status == 401
    assert served.ask("/api/moves", MOVE).status == 401
    assert served.ask("/join", wrong(served)).status == 403
    cookie = join(served).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert served.ask("/api/moves", MOVE, cookie=cookie.partition(";")[0]).status == 200
    assert served.ask("/api/state", authorization=f"Bearer {served.web.auth.code}").json["actor"] == "Ada"
    assert served.ask("/api/state", host="example.test", cookie=cookie.partition(";")[0]).status == 403


def test_wrong_guesses_must_wait_while_those_who_have_joined_play_on(serve):
    served = serve(is_lan=True)
    cookie = join(served).headers["set-cookie"].partition(";")[0]
    assert [served.ask("/join", wrong(served)).status for _ in range(3)] == [403] * 3
    assert [served.ask("/page/past", authorization="Bearer 0").status for _ in range(3)] == [401, 401, 429]
    assert 0 < int(join(served).headers["retry-after"]) <= 61
    assert served.ask("/page/past", cookie=cookie).status == 200
    served.skip(61)
    assert join(served).status == 200


def test_patient_guessing_runs_out_too(serve):
    served = serve(is_lan=True)
    for _ in range(30):
        assert served.ask("/join", wrong(served)).status == 403
        served.skip(20)
    assert served.ask("/join", wrong(served)).status == 429


def test_the_code_is_spoken_on_request_but_not_over_and_over(serve):
    served = serve(is_lan=True)
    assert served.web.auth.code not in served.ask("/join/say", {}).body.decode()
    assert served.heard.said[-1] == f"The join code is {', '.join(served.web.auth.code)}."
    assert served.ask("/join/say", {}).status == 429


def test_a_tablet_stays_joined_after_a_power_cut_until_the_key_is_deleted(serve):
    served, key = serve(is_lan=True), folders.data_dir() / KEY_FILE
    cookie = join(served).headers["set-cookie"].partition(";")[0]
    assert key.stat().st_mode & 0o077 == 0
    served.close()
    served = serve(is_lan=True)
    assert served.ask("/page/past", cookie=cookie).status == 200
    served.close()
    key.write_text("garbled")
    assert serve(is_lan=True).ask("/page/past", cookie=cookie).status == 401
