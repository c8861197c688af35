"""One child, from the form to the friend's first go."""

import random

from companion.store.names import known_names
from tests.web.chromium import TABLET
from tests.web.eyes import Eyes, stopped
from tests.web.serving import wait_until


def test_one_name_on_the_form_starts_a_game_with_zazu(serve, open_page):
    served = stopped(serve())
    tablet = open_page(served, TABLET, path="#new/lion-king", has_clock=True)
    tablet.shows("Zazu will play")
    tablet.fill_in("Ada")
    tablet.page.locator('.name-row[data-seat="2"] button').tap()
    tablet.page.locator('input[name="way"][value="box"]').check()
    tablet.tap("Let's play!")
    wait_until(lambda: known_names() == ("Ada",))
    eyes = Eyes(tablet, random.Random(0))
    while eyes.find("next"):
        eyes.touch("next")
        served.skip(12)
    assert "If Zazu has Mufasa, tap the blue square." in " ".join(served.heard.said)
    eyes.touch("seat-1")
    served.skip(40)
    eyes.touch("digit-2")
    served.skip(20)
    eyes.touch("seat-2")
    assert served.do(lambda: served.station.activity.match.head.draws) == 1
