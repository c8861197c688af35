"""Make the pictures in docs/images. Run it from a checkout: .venv/bin/python docs/screenshots.py"""

import os
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from tests.web.chromium import open_chromium
from tests.web.serving import Served

IMAGES = Path(__file__).parent / "images"
_SHOW_MILLISECONDS = 2000
"""For the strip to finish its show."""
SO_FAR = """
game lion-king
players Ada, Ben, Cy
holder Ada
spin 5
landed nala
trade Cy
spin 4
landed challenge
holder Cy
skull hit
skull hit
skull miss
skull hit
"""


def save(page: Page, name: str, once_showing: str) -> None:
    page.locator(once_showing).first.wait_for()
    page.locator(".symbol-sheet").nth(1).wait_for(state="attached")
    page.wait_for_timeout(_SHOW_MILLISECONDS)
    page.screenshot(path=IMAGES / f"{name}.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, open_chromium() as browser:
        os.environ.update(COMPANION_DATA_DIR=f"{home}/data", COMPANION_CONFIG_DIR=f"{home}/config")
        served = Served("reference")
        page = browser.new_page(viewport={"width": 1180, "height": 790}, reduced_motion="reduce")
        page.goto(served.url)
        save(page, "home", ".shelf")
        page.get_by_role("link", name="Play The Lion King").click()
        save(page, "new-game", ".new-game")
        served.start(SO_FAR)
        served.play("spin 3", "landed blank", "spin 2", "landed blank")
        save(page, "table", ".numbers")
        served.start(SO_FAR, "sample", way="rig")
        page.mouse.move(0, 0)
        save(page, "rig", ".key")
        served.close()


if __name__ == "__main__":
    main()
