"""All that the app of release 0.2.0 stored in a browser opens in this one."""

import json

from phone import PHONE, Phone
from playwright.sync_api import expect

from tilesight.web.site.build import ROOT

_RESTORE = """async ({ localStorage: texts, indexedDB: databases }) => {
    Object.assign(localStorage, texts);
    const revived = (_, value) => {
        if (!value?.base64) return value;
        const bytes = Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
        return value.as === "ArrayBuffer" ? bytes.buffer : bytes;
    };
    for (const { name, version, stores } of JSON.parse(JSON.stringify(databases), revived)) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => Object.entries(stores).forEach(([store, records]) => {
            const made = request.result.createObjectStore(store);
            for (const [key, value] of records) made.put(value, key);
        });
        await new Promise((done) => (request.onsuccess = done));
        request.result.close();
    }
}"""


def test_the_hands_games_rules_and_tile_set_are_all_there(new_page, host):
    page = new_page(**PHONE)
    phone = Phone(page, is_new=True)
    page.goto(f"{host.url}licences/README.txt")
    page.evaluate(_RESTORE, json.loads((ROOT / "tests/released/0.2.0/browser.json").read_bytes()))
    page.goto(host.url)
    assert len(phone.shown_photo().getcolors(10**6)) > 100
    expect(phone.button("Eve", within="Who called the win?")).to_have_attribute("aria-pressed", "true")
    phone.tap("Earlier hands")
    expect(page.locator(".earlier")).to_have_count(1)
    phone.tap("Close")

    phone.tap("Score sheet")
    expect(page.locator(".players .name")).to_have_text(["Eve", "Bo", "Kit", "Dad"])
    phone.expect_totals("0 0 -64 +64")
    phone.tap("History")
    expect(page.locator(".games li")).to_have_count(2)
    expect(page.locator(".games")).to_contain_text("Bo +43")
    phone.tap("My tiles")
    expect(page.get_by_role("radio", name="我家 set")).to_be_checked()
    page.context.close()
