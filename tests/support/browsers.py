"""One tab of Chromium or of Firefox, with the few actions that tests need in both.

Playwright drives only its own build of Firefox reliably, so Firefox is driven over Marionette.
"""

import contextlib
import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest

PATIENCE = 60
HEIGHT = 740
# Marionette's own profile turns updates and most reporting off. The pages are files.
NO_NETWORK = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "app.normandy.enabled": False,
}
FEW_PROCESSES = {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}


class Tab:
    def open(self, file, address="", width=1280):
        self.leave()
        self.load(Path(file).resolve().as_uri() + address, width)

    def read(self, selector, expression):
        """The value of `expression` for each `node` that matches."""
        nodes = f"document.querySelectorAll({json.dumps(selector)})"
        return self.run(f"Array.from({nodes}, (node) => {expression})")

    def texts(self, selector):
        return self.read(selector, "node.textContent")

    def wait_for(self, selector, expected, expression="node.textContent"):
        deadline = time.monotonic() + PATIENCE
        while (found := self.read(selector, expression)) != expected:
            assert time.monotonic() < deadline, f"{selector}: {found} is not {expected}"
            time.sleep(0.05)


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.faults = page, []
        self.run, self.click, self.reload = page.evaluate, page.click, page.reload
        self.type, self.choose = page.fill, page.select_option
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("request", self._requested)

    def _requested(self, request):
        if not re.match(r"file:.*\.html", request.url):
            self.faults.append(request.url)

    def load(self, url, width):
        self.page.set_viewport_size({"width": width, "height": HEIGHT})
        self.page.goto(url)

    def leave(self):
        if self.page.url != "about:blank":
            self.page.goto("about:blank")

    def enter(self, selector):
        self.page.press(selector, "Enter")


class FirefoxTab(Tab):
    def __init__(self, driver):
        self.driver, self.faults = driver, []

    def load(self, url, width):
        self.driver.set_window_rect(width=width, height=HEIGHT)
        self.driver.navigate(url)
        self._listen()

    def reload(self):
        self._collect()
        self.driver.refresh()
        self._listen()

    def leave(self):
        if self.driver.get_url() != "about:blank":
            self._collect()
            self.driver.navigate("about:blank")

    def _listen(self):
        self.run("addEventListener('error', (e) => (document.body.dataset.fault = e.message))")

    def _collect(self):
        self.faults += filter(None, self.read("body", "node.dataset.fault"))

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def type(self, selector, keys):
        self.driver.find_element("css selector", selector).send_keys(keys)

    def enter(self, selector):
        self.type(selector, "\ue007")  # WebDriver's code for the key.

    def choose(self, selector, value):
        self.click(f'{selector} [value="{value}"]')


def _program(*names):
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        reason = f"needs {names[0]} on PATH"
        pytest.fail(reason) if os.environ.get("ARRAYGYM_REQUIRE_ALL") else pytest.skip(reason)
    return os.path.realpath(path)


@contextlib.contextmanager
def chromium(folder):
    from playwright.sync_api import sync_playwright

    path = _program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, downloads_path=folder)
        with contextlib.closing(browser):
            yield ChromiumTab(browser.new_page(offline=True))


@contextlib.contextmanager
def firefox(folder):
    path = _program("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        bin=path,
        app="fxdesktop",
        port=0,
        headless=True,
        prefs=NO_NETWORK | FEW_PROCESSES,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
    )
    try:
        driver.start_session()
        yield FirefoxTab(driver)
        driver.quit()
    finally:
        driver.cleanup()
