"""A grown-up at work on the page is not idleness, and a page that was left open is."""

import socket

import pytest

from tests.web.serving import wait_until

LATER = 600


def is_touched_by(served, action):
    served.skip(LATER)
    before = served.station.touched
    action()
    wait_until(lambda: not served.do(lambda: served.station.errands))
    return served.station.touched > before


@pytest.mark.parametrize(
    ("path", "is_work"),
    [("/page/past", True), ("/page/sounds", True), ("/page/backup", True), ("/api/state", False), ("/", False)],
)
def test_what_only_a_person_asks_for_starts_the_wait_afresh(served, path, is_work):
    assert is_touched_by(served, lambda: served.ask(path)) == is_work


def test_a_page_that_only_listens_does_not(served):
    assert not is_touched_by(served, served.view)


def test_a_slow_upload_is_an_errand_until_it_ends(served):
    with socket.create_connection(("127.0.0.1", served.port)) as line:
        line.sendall(b"POST /page/backup HTTP/1.1\r\nHost: 127.0.0.1\r\n")
        line.sendall(b"Companion-Grown-Up: agreed\r\nContent-Length: 9\r\n\r\nPK")
        assert wait_until(lambda: served.station.errands) == 1
    wait_until(lambda: not served.station.errands)


def test_typing_that_sends_nothing_else_is_told(served, open_page):
    page = open_page(served).page

    def type_a_letter():
        with page.expect_response("**/page/here"):
            page.keyboard.press("x")

    assert is_touched_by(served, type_a_letter)
