import os
import re
import shutil
from pathlib import Path

import pytest
import serving
from phone import PHONE, Phone
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = int(os.environ.get("TILESIGHT_TEST_PATIENCE_MS", 120_000))
FOLDER = os.environ.get("TILESIGHT_TEST_SCREENSHOTS")
# The last two take the most room, so they are enough unless pictures are wanted.
LANGUAGES = ("zh-Hans", "zh-Hant", "ja", "en") if FOLDER else ("ja", "en")
FOR_PROGRAMMERS = re.compile(r"[a-z]+_[a-z]+|--[a-z]|\{\w+\}|undefined|null|NaN|\[object")

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving.tilesight(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def photo():
    return (serving.ROOT / "examples" / "mahjong.jpg").read_bytes()


@pytest.fixture(scope="session")
def xiangqi_photo():
    return (serving.ROOT / "examples" / "xiangqi.jpg").read_bytes()


# Playwright holds an event loop in this thread while it runs, so it must end before other tests start one.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("TILESIGHT_TEST_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium on PATH, or TILESIGHT_TEST_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def open_phone(browser, server):
    """Every test also fails on a script error, a breach of the page's policy, or a request to elsewhere."""
    contexts, faults = [], []

    def opened(url=server.url, beside=None, is_new=False, **options):
        """`beside` is a phone on which this is a second tab."""
        if not beside:
            options = {"locale": "en", "reduced_motion": "reduce", **options}
            contexts.append(browser.new_context(**PHONE, **options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda sent: re.match(r"http://127\.0\.0\.1:|blob:|data:", sent.url) or faults.append(sent),
        )
        page.on("dialog", lambda box: faults.append(box.message))
        phone = Phone(page, is_new)
        page.goto(url)
        return phone

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(open_phone):
    return open_phone()


@pytest.fixture
def look():
    """Checks a screen in several languages: nothing is cut off, and nothing is said in a program's words."""

    def checked(phone, screen):
        page, under_way = phone.page, set()
        events = {
            "request": under_way.add,
            "requestfinished": under_way.discard,
            "requestfailed": under_way.discard,
        }
        for event, note in events.items():
            page.on(event, lambda request, note=note: note(request))
        for language in LANGUAGES:
            page.locator(".top select").select_option(language, force=True)
            page.wait_for_timeout(50)
            while under_way:
                page.wait_for_timeout(50)
            assert phone.cut_off() == [], (screen, language)
            assert not FOR_PROGRAMMERS.findall(page.locator("#app").inner_text()), (screen, language)
            for theme in ("dark", "light") if FOLDER else ():
                page.emulate_media(color_scheme=theme)
                path = Path(FOLDER, f"{screen}.{language}.{theme}.jpg")
                page.screenshot(path=path, full_page=not page.locator("dialog").count())

    return checked
