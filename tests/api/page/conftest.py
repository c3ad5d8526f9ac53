import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=PATIENCE_MS)


class Phone:
    """The page, used by the names that a screen reader would speak."""

    def __init__(self, page):
        self.page = page
        self.total = page.locator(".total b")
        self.alert = page.get_by_role("alert")
        self.tiles = page.get_by_role("group", name="Hand", exact=True).get_by_role("button")

    def tap(self, name, within=None):
        dialog = self.page.locator("dialog")
        place = dialog if dialog.count() else self.page
        if within:
            place = place.get_by_role("group", name=within)
        place.get_by_role("button", name=name, exact=True).click()

    def tap_tile(self, label):
        self.tiles.and_(self.page.get_by_label(label)).first.click()

    def choose(self, label, data, name="photo.jpg"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.get_by_label(label, exact=True).set_input_files(file)

    def read(self, photo, label="Choose a photo"):
        """Gives the page a photo, and returns the server's reply once the page has scored it."""
        with self.page.expect_response(re.compile("/v1/recognize")) as answered:
            self.choose(label, photo)
        expect(self.page.locator(".verdict[aria-busy=false]")).to_be_visible()
        return answered.value.json()

    def type_hand(self, text):
        self.tap("Hand")
        self.tap("Enter tiles")
        self.page.get_by_text("Type the whole hand").click()
        self.page.get_by_role("textbox").fill(text)
        self.tap("Score")
        expect(self.page.locator(".verdict[aria-busy=false]")).to_be_visible()

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


# Playwright holds an event loop in this thread while it runs, so it must end before other tests start one.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("TILESIGHT_TEST_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium on PATH, or TILESIGHT_TEST_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def open_phone(browser, server):
    """Every test also fails on a script error, a breach of the page's policy, or a request to elsewhere."""
    contexts, faults = [], []

    def opened(url=server.url, **options):
        contexts.append(
            browser.new_context(**PHONE, **{"locale": "en", "reduced_motion": "reduce", **options})
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda sent: re.match(r"http://127\.0\.0\.1:|blob:|data:", sent.url) or faults.append(sent),
        )
        page.on("dialog", lambda box: box.accept() if box.type == "confirm" else faults.append(box.message))
        page.goto(url)
        return Phone(page)

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(open_phone):
    return open_phone()
