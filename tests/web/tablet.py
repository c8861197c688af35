"""A page as a family uses it: by what its buttons say."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.serving import PATIENCE, wait_until

expect.set_options(timeout=PATIENCE * 1000)
_MAX_TABS = 80
IN_A_HURRY = """
    const [wait, ask] = [setTimeout, fetch];
    window.setTimeout = (action, ms, ...rest) => wait(action, ms <= 600 ? 0 : ms, ...rest);
    window.waiting = 0;
    window.fetch = (...given) => (waiting++, ask(...given).finally(() => waiting--));
"""
"""For a test of something other than double taps: the page's short waits take no time."""


class Tablet:
    def __init__(self, window, served, size, *, path="", is_calm=True, script=None):
        self.served, self.troubles = served, []
        self.page = page = window.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(reduced_motion="reduce" if is_calm else "no-preference")
        # A port comes round again, and with it whatever an earlier test's page remembered.
        page.add_init_script("if (location.port) localStorage.clear()")
        if script:
            page.add_init_script(script)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.troubles.append(str(error)))
        page.on("console", self._logged)
        page.on("request", lambda request: request.url.startswith(served.url) or self.troubles.append(request.url))
        page.on("response", lambda response: response.status in (404, 500) and self.troubles.append(response.url))
        page.goto(served.url + path)

    def _logged(self, message):
        # A refusal is logged as a failure to load, and is no fault.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.troubles.append(message.text)

    def control(self, name, within="body"):
        area = self.page.locator(within)
        return area.get_by_role("button", name=name, exact=True).or_(area.get_by_role("link", name=name, exact=True))

    def tap(self, *names, within="body"):
        for name in names:
            self.control(name, within).tap()

    def moving_on(self, action):
        """Do something that changes the prompt, and wait for the next one."""
        stamp = self.page.locator(".table").get_attribute("data-stamp")
        action()
        expect(self.page.locator(".table")).not_to_have_attribute("data-stamp", stamp)

    def catch_up(self):
        """Wait until the page shows the table as it stands."""
        served, table = self.served, self.page.locator(".table")
        wait_until(lambda: table.get_attribute("data-stamp") == served.do(served.web.page_api.view).get("stamp"))

    def answer(self, *labels):
        for label in labels:
            self.moving_on(self.control(label, ":is(.answers, .seats)").tap)

    def start(self, title, *names, board=None):
        self.tap(f"Play {title}")
        self.fill_in(*names, board=board)
        self.tap("Let's play!")

    def fill_in(self, *names, board=None):
        for seat, name in enumerate(names, 1):
            if seat > 2:
                self.tap("Add a player")
            self.page.get_by_role("textbox", name=f"Player {seat}").fill(name)
        if board:
            self.page.get_by_role("radio", name=board).check()

    def by_keyboard(self, control, key="Enter"):
        """Tab to it, as far as it takes, and press the key."""
        expect(control).to_be_enabled()
        for _ in range(_MAX_TABS):
            if control.evaluate("node => node === document.activeElement"):
                self.page.keyboard.press(key)
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the keyboard never reaches {control}")

    def shows(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def check_layout(self, *sizes):
        for width, height in sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            spills = self.page.evaluate(
                """() => [document.documentElement, ...document.querySelectorAll("dialog[open], .sheet")]
                    .map((node) => node.scrollWidth - node.clientWidth)"""
            )
            assert not any(spills), f"it scrolls sideways at {width} px"

    def check_access(self):
        found = Axe().run(self.page).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], [node["html"][:200] for node in each["nodes"]]) for each in grave] == []
