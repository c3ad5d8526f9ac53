"""Plays on the phone app in Chromium, and returns all that the browser then stores."""

import shutil

from phone import PHONE, STRAIGHT, Phone
from playwright.sync_api import expect, sync_playwright
from release import ROOT
from static_site import FileServer

# Bytes become {"base64": ...}. What is only a cache is left out.
_DATABASES = """async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const plain = (_, value) => value instanceof ArrayBuffer || ArrayBuffer.isView(value)
        ? { base64: new Uint8Array(value).toBase64(), as: value.constructor.name } : value;
    const found = [];
    for (const { name, version } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name)), stores = {};
        for (const store of database.objectStoreNames) {
            const all = (method) => done(database.transaction(store).objectStore(store)[method]());
            const [keys, values] = [await all("getAllKeys"), await all("getAll")];
            stores[store] = store === "caches" ? [] : keys.map((key, at) => [key, values[at]]);
        }
        found.push({ name, version, stores });
    }
    return JSON.parse(JSON.stringify(found, plain));
}"""


def play(phone, tileset):
    phone.start_game(("Ann", "Bo", "陳婆婆", "Dai"))
    phone.type_hand(STRAIGHT)
    phone.answer("Who called the win?", "Bo")
    phone.answer("Where did the winning tile come from?", "Ann")
    phone.settle()
    phone.record()
    phone.tap("New game")
    phone.choose_rules("hong-kong")
    phone.tap("Rules")
    rounds = phone.page.get_by_label("How many rounds make a game")
    rounds.fill("2")
    rounds.press("Tab")
    expect(phone.button("Back to the usual rules")).to_be_enabled()
    phone.start_game(("Eve", "Bo", "Kit", "Dad"), rules=None)
    phone.type_hand("[777z] [666z] 123456p 1z +1z")
    phone.answer("Who called the win?", "Dad")
    phone.answer("Where did the winning tile come from?", "Kit")
    phone.settle()
    phone.record()
    phone.tap("My tiles")
    phone.choose("Import", tileset, "home.tileset")
    expect(phone.button("Export 我家 set")).to_be_visible()
    phone.type_hand("1144m2233p55779s +9s")
    phone.read((ROOT / "examples/mahjong.jpg").read_bytes())
    phone.answer("Who called the win?", "Eve")


def stored(site, tileset):
    server = FileServer(site)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        page = browser.new_context(**PHONE, locale="en", reduced_motion="reduce").new_page()
        expect.set_options(timeout=30_000)
        page.set_default_timeout(30_000)
        phone = Phone(page)
        page.goto(server.url)
        play(phone, tileset)
        found = {
            "localStorage": page.evaluate("({ ...localStorage })"),
            "indexedDB": page.evaluate(_DATABASES),
        }
    server.stop()
    return found
