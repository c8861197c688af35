from contextlib import ExitStack

import pytest

from tests.web.chromium import TABLET, open_chromium
from tests.web.screens import Sent
from tests.web.serving import Served
from tests.web.tablet import Tablet

A_GROWN_UP = """;
    new MutationObserver(() => {
        const [hold, wait] = [document.querySelector("#gate[open] .to-hold"), window.setTimeout];
        window.setTimeout = (action) => queueMicrotask(action);
        hold?.dispatchEvent(new Event("pointerdown"));
        window.setTimeout = wait;
    }).observe(document, { subtree: true, attributeFilter: ["open"] });
"""
"""For a test of something other than the long press: whenever it is asked for, it is given at once."""


@pytest.fixture
def serve():
    with ExitStack() as opened:

        def serve_one(*arguments, **options):
            served = Served(*arguments, **options)
            opened.callback(served.close)
            return served

        yield serve_one


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture
def open_sent():
    with ExitStack() as opened:

        def open_one(*arguments, **options):
            sent = Sent(*arguments, **options)
            opened.enter_context(sent.station)
            return sent

        yield open_one


@pytest.fixture(scope="module")
def window():
    """Not for the whole session: while Playwright runs, it owns the thread's event loop."""
    with open_chromium() as browser:
        window = browser.new_context(has_touch=True)
        # A window costs far more than a tab, and this one keeps it open.
        window.new_page()
        yield window


@pytest.fixture
def open_page(window, serve):
    """Every page must get through its test with no error, and with nothing fetched from elsewhere."""
    tablets, opened = [], ExitStack()

    def open_one(served, size=TABLET, *, has_clock=False, has_grown_up=True, script="", **options):
        """A clock that a test can stop belongs to the whole window, so it gets one of its own."""
        own = window
        if has_clock:
            own = opened.enter_context(window.browser.new_context(has_touch=True))
            own.clock.install()
        tablets.append(Tablet(own, served, size, script=script + A_GROWN_UP * has_grown_up, **options))
        return tablets[-1]

    yield open_one
    opened.close()
    for page in window.pages[1:]:
        page.close()
    window.clear_cookies()
    assert [trouble for tablet in tablets for trouble in tablet.troubles] == []
