"""Measures how long the page takes to list a history of 500 games, and to add up their totals, in Chromium.

PYTHONPATH=tests/support python benchmarks/history.py
"""

import json
import random
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from typing import Any

import serving
from phone import NAMES, PHONE, Phone
from playwright.sync_api import APIRequestContext, expect, sync_playwright
from static_site import chromium_path

GAMES, HANDS, DIFFERENT_GAMES, ROUNDS = 500, 16, 5, 5
FIRST = datetime.fromisoformat("2024-01-06T19:00:00+08:00")
# Milliseconds from the tap on History until each selector's element has been painted.
TIMES_TO_SHOW = """async (selectors) => {
    const [started, times] = [performance.now(), []];
    [...document.querySelectorAll("nav button")].find((tab) => tab.innerText === "History").click();
    for (const selector of selectors) {
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(selector));
        await new Promise((painted) => setTimeout(painted));
        times.push(performance.now() - started);
    }
    return times;
}"""


def played(api: APIRequestContext, chance: random.Random) -> Any:
    """Returns the sheet of a whole Chinese Official game."""
    sheet = api.post("/v1/sheet/start", data={"rules": "mcr", "names": NAMES}).json()["sheet"]
    for _ in range(HANDS):
        winner, discarder = chance.sample("0123", 2)
        answers = {"winner": winner, "discarder": discarder, "total": str(chance.randint(8, 40))}
        step = {"action": "add", "entry": {"kind": "win", "answers": answers}}
        sheet = api.post("/v1/sheet/change", data={"sheet": sheet, "step": step}).json()["sheet"]
    return sheet


def backup(api: APIRequestContext) -> bytes:
    chance = random.Random(0)
    some = [played(api, chance) for _ in range(DIFFERENT_GAMES)]
    sheets = [
        some[n % len(some)] | {"id": str(n), "started": (FIRST + timedelta(days=n // 2)).isoformat()}
        for n in range(GAMES)
    ]
    reply = api.post("/v1/history/export", data=json.dumps({"sheets": sheets, "format": "backup"}))
    return str(reply.json()["text"]).encode()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving.tilesight(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        headers = {"Content-Type": "application/json"}
        file = backup(playwright.request.new_context(base_url=server.url, extra_http_headers=headers))
        page = playwright.chromium.launch(executable_path=chromium_path()).new_page(**PHONE)
        phone = Phone(page)
        page.goto(server.url)
        phone.tap("History")
        phone.choose("Import", file)
        expect(page.locator(".games li")).to_have_count(GAMES, timeout=120_000)
        times = []
        for _ in range(ROUNDS):
            phone.tap("Hand")
            page.reload()
            expect(phone.button("Enter tiles")).to_be_enabled()
            times.append(page.evaluate(TIMES_TO_SHOW, [".games li", ".records li"]))
        listing, adding = map(median, zip(*times, strict=True))
        print(f"{GAMES} games, a backup of {len(file) / 1e6:.1f} MB")
        print(f"The list after {listing:.0f} ms, and the latest evening's totals after {adding:.0f} ms")


if __name__ == "__main__":
    main()
