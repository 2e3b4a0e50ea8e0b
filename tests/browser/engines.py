"""WebKit and Firefox, driven through WebDriver, and someone who plays in them."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from scripts.bootstrap import OTHER_BROWSERS, find_browser
from tests.browser.table import SETTLED

PATIENCE = 60
DOUBLE_TAP_MS = 420

# The control that is shown, in the open dialog if there is one, whose name starts so.
_FIND = """
const within = document.querySelector("dialog[open]") ?? document;
const name = (el) => (el.getAttribute("aria-label") ?? el.textContent).replace(/\\s+/g, " ").trim();
return [...within.querySelectorAll("button, a, label, summary")]
  .find((el) => el.getClientRects().length && !el.disabled && name(el).startsWith(arguments[0]));
"""


@contextmanager
def launched(engine, downloads):
    programs = find_browser(engine)
    if not programs:
        pytest.skip(f"{OTHER_BROWSERS[engine].what} is not installed.")
    with ExitStack() as stack:
        start = {"firefox": _firefox, "webkit": _webkit}[engine]
        driver = start(stack, downloads, *programs)
        stack.callback(driver.quit)
        yield driver


def _firefox(_, downloads, browser, geckodriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    for name, value in {
        "network.dns.disabled": True,  # so that it reaches nothing but the loopback address
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "pdfjs.disabled": True,
    }.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(geckodriver))


def _webkit(stack, downloads, driver, xvfb):
    """It has no headless mode, so it gets a screen of its own."""
    screen = stack.enter_context(
        subprocess.Popen(
            [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
    )
    stack.callback(screen.terminate)
    environment = os.environ | {
        "DISPLAY": f":{screen.stdout.readline().strip()}",
        "HOME": str(downloads),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), WebKitService(driver, env=environment))


class Player:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"It never came to that. The page says: {self.shown()}") from None

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def open(self, path):
        self.driver.get(self.url + path)

    def find(self, selector):
        self.until(lambda: self.script("return document.readyState") == "complete")
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def shown(self):
        return self.script("return document.body.innerText")

    def sees(self, words):
        self.until(lambda: words in self.shown())

    def press(self, *names):
        for name in names:
            self.find("body")
            self.until(lambda name=name: self._click(name))
            # Long enough that the next tap is not half of a double one.
            time.sleep(DOUBLE_TAP_MS / 1000)

    def tap_in(self, *names, words=""):
        self.press(*names)
        self.saved()
        if words:
            self.until(self.find("#label").is_displayed)
            self.line(words)

    def line(self, words):
        self.find("#line").send_keys(words, Keys.RETURN)
        self.until(lambda: not self.find("#line").get_property("value"))
        self.saved()

    def saved(self):
        self.until(lambda: self.script(f"return {SETTLED}"))

    def _click(self, name):
        if control := self.script(_FIND, name):
            control.click()
        return control
