"""The offline flow in Firefox and the photo flow in WebKitGTK. Run only by name, since both are slow.

They need Debian's firefox-esr, webkit2gtk-driver and xvfb, and Mozilla's geckodriver, on PATH.
"""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest
from PIL import Image

REAL_HAND = "photos/dev/green-mat/images/green-mat-004.jpg"
PATIENCE_SECONDS, DOUBLE_TAP_SECONDS = 240, 0.45
TILES = "//*[@role='group'][@aria-label='Hand']//button"
PLAIN_ANSWERS = " or ".join(f"contains(., '{words}')" for words in ("Nothing claimed", "are right", "Done"))
SCORED = "//*[contains(@class, 'verdict')][@aria-busy='false']"


class Browser:
    """The few WebDriver commands that the flows need. Places are XPaths."""

    def __init__(self, url, capabilities):
        self._client = httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False)
        session = self.send("session", capabilities={"alwaysMatch": capabilities})
        self._client.base_url = f"{url}/session/{session['sessionId']}"
        self.send("timeouts", implicit=(PATIENCE_SECONDS - 10) * 1000)

    def send(self, command, **body):
        reply = self._client.post(command, json=body)
        assert reply.is_success, (body, reply.text)
        return reply.json()["value"]

    def find(self, place):
        return next(iter(self.send("element", using="xpath", value=place).values()))

    def count(self, place):
        script = "return document.evaluate(`count(${arguments[0]})`, document).numberValue"
        return self.send("execute/sync", script=script, args=[place])

    def text(self, place):
        script = "return document.evaluate(`string(${arguments[0]})`, document).stringValue"
        self.find(place)
        return self.send("execute/sync", script=script, args=[place])

    def tap(self, place):
        element = self.send("element", using="xpath", value=place)
        # Firefox's driver does not scroll to what lies behind the tabs, as a player would.
        self.send("execute/sync", script="arguments[0].scrollIntoView({block: 'center'})", args=[element])
        self.send(f"element/{next(iter(element.values()))}/click")
        time.sleep(DOUBLE_TAP_SECONDS)

    def press(self, name, within=""):
        self.tap(f"{within}//button[not(@disabled)][normalize-space()='{name}' or @aria-label='{name}']")

    def read(self, photo):
        picker = self.find("//label[normalize-space()='Choose a photo']/input")
        self.send(f"element/{picker}/value", text=str(photo))
        self.find(SCORED)

    def quit(self):
        self._client.delete(str(self._client.base_url).rstrip("/"))


@contextmanager
def driven(command, capabilities):
    for program in (word for word in command if not word.startswith("-")):
        if not shutil.which(program):
            pytest.skip(f"needs {program} on PATH")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with psutil.Popen([*command, f"--port={port}"], stdout=subprocess.DEVNULL) as driver:
        try:
            while driver.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            browser = Browser(f"http://127.0.0.1:{port}", capabilities)
            yield browser
            browser.quit()
        finally:
            for process in [*driver.children(recursive=True), driver]:
                with suppress(psutil.NoSuchProcess):
                    process.terminate()


@pytest.fixture
def turned_photo(outside_data, tmp_path):
    """A real hand as a phone held upright saves it: on its side, with EXIF to say so."""
    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(outside_data(REAL_HAND)) as image:
        larger = image.resize((image.width * 2, image.height * 2))
    larger.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "hand.jpg", exif=exif, quality=92)
    return tmp_path / "hand.jpg"


def read_and_correct(browser, photo):
    browser.read(photo)
    assert browser.count(f"{TILES}[contains(@title, 'Bamboo')]") == 9
    browser.tap(f"{TILES}[@title='1 Bamboo']")
    browser.press("4 Bamboo", within="//dialog")
    browser.find(SCORED)
    assert browser.count(f"{TILES}[@title='4 Bamboo']") == 2


def test_the_offline_flow_in_firefox(host, turned_photo):
    options = {"args": ["-headless"], "binary": shutil.which("firefox-esr") or shutil.which("firefox")}
    with driven(["geckodriver"], {"moz:firefoxOptions": options}) as browser:
        browser.send("url", url=host.url)
        browser.find("//p[contains(., 'now works offline')]")
        host.stop()
        browser.send("url", url=host.url)  # its "refresh" is a hard reload, which skips service workers
        browser.press("Chinese Official")
        browser.press("Score sheet")
        browser.press("Start the game")
        browser.press("Hand")
        read_and_correct(browser, turned_photo)
        while browser.count(first := "//*[contains(concat(' ', @class, ' '), ' first ')]"):
            plain = f"{first}//button[{PLAIN_ANSWERS}]"
            browser.tap(f"({plain})[last()]" if browser.count(plain) else f"{first}//button")
            browser.find(SCORED)
        browser.press("Add to the sheet")
        browser.press("Score sheet")
        totals = browser.text(players := "//*[contains(@class, 'players')][.//b[. != '0']]")
        browser.send("url", url=host.url)
        browser.press("Score sheet")
        assert browser.text(players) == totals


def test_the_photo_flow_in_webkit(host, turned_photo):
    with driven(["xvfb-run", "--auto-servernum", "WebKitWebDriver"], {}) as browser:
        browser.send("url", url=host.url)
        browser.press("Chinese Official")
        read_and_correct(browser, turned_photo)
        lowest = browser.text("//*[contains(@class, 'total')]/b").partition("–")[0]
        assert int(lowest) >= 7  # a half flush and a pure double chow
