import pytest

from tests.art.easel import Easel
from tests.web.chromium import open_chromium


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def window(chromium):
    """A window costs far more than a tab, and its first tab keeps it open."""
    window = chromium.new_context()
    window.new_page()
    return window


@pytest.fixture
def easel(window):
    easels = []

    def stand(game, **options):
        easels.append(Easel(window, game, **options))
        return easels[-1]

    yield stand
    for each in easels:
        each.page.close()
    assert [trouble for each in easels for trouble in each.troubles] == []
