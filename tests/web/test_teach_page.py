"""Teaching tile sets on a served page, in a real browser."""

import re

import pytest
from phone import DOUBLE_TAP_MS
from playwright.sync_api import expect
from traffic import sheet_of

NAME = "<i>家　牌"  # with a full-width space, which the core takes for a plain one
STORED = "<i>家 牌"


@pytest.fixture
def stored(phone, server):
    """Gives the kinds of each set. The server is shared, so its sets are removed afterwards."""
    request, url = phone.page.request, f"{server.url}/v1/tilesets"
    yield lambda: [tileset["tiles"] for tileset in request.get(url).json()["tilesets"]]
    for tileset in request.get(url).json()["tilesets"]:
        request.delete(f"{url}/{tileset['name']}")


def photograph(phone, layout, photo):
    phone.tap("Teach my tiles")
    phone.page.get_by_label("Name of the set").fill(NAME)
    phone.press(phone.page.get_by_label(layout))
    phone.tap("Next")
    phone.page.reload()  # as a phone may, while its camera is open
    phone.choose("Take a photo", photo)


def relabel(phone, label, tile):
    phone.press(label)
    phone.tap(tile)
    expect(phone.page.locator("dialog")).to_have_count(0)


def test_a_set_is_checked_saved_replaced_and_brought_back(phone, stored):
    page, labels = phone.page, phone.page.locator(".label")
    phone.tap("My tiles")
    photograph(phone, "Xiangqi pieces or cards", sheet_of("1234567r", "1234576k"))
    expect(labels).to_have_count(14)
    expect(labels.first).to_contain_text("Unsure")
    relabel(phone, labels.filter(has_text="Black Cannon"), "Black Soldier")
    expect(page.get_by_text("Missing: Black Cannon")).to_be_visible()
    expect(labels.filter(has_text="Twice")).to_have_count(2)

    page.reload()
    expect(labels.filter(has_text="Twice")).to_have_count(2)
    for _ in range(3):
        phone.tap("Back")
    phone.tap("Check the labels")
    relabel(phone, labels.filter(has_text="Twice").last, "Black Cannon")
    assert stored() == []
    phone.tap(f"Save “{NAME}”")
    expect(page.get_by_role("radio", name=STORED)).to_be_checked()
    expect(page.locator(".kind")).to_have_count(14)

    photograph(phone, "Any tiles, in any order", sheet_of("123r"))
    relabel(phone, labels.filter(has_text="Red General"), "Leave it out")
    expect(phone.button(f"Add to “{NAME}”")).to_be_visible()
    held = []
    page.route(re.compile("/v1/tilesets/[^/]*$"), lambda route: held.append(route), times=1)
    phone.tap(f"Replace “{NAME}”")
    phone.tap("Replace")
    phone.tap("Back")
    with page.expect_response(re.compile("/restore")):
        held[0].continue_()
    assert len(*stored()) == 14

    phone.tap("Check the labels")
    phone.tap(f"Replace “{NAME}”")
    phone.tap("Replace")
    expect(page.get_by_text("2 kinds learnt")).to_be_visible()
    phone.tap(f"Bring back the replaced “{STORED}”")
    expect(page.get_by_text("14 kinds learnt")).to_be_visible()

    with page.expect_download() as download:
        phone.tap(f"Export {STORED}")
    phone.tap(f"Remove {STORED}")
    phone.tap("Remove")
    expect(page.get_by_role("radio", name=STORED)).to_have_count(0)
    phone.choose("Import", b"no set")
    expect(phone.alert).to_contain_text("not a tile set")
    phone.choose("Import", download.value.path().read_bytes())
    expect(page.get_by_text(f"“{STORED}” was imported.")).to_be_visible()
    expect(phone.alert).to_have_count(0)


def test_a_served_page_asks_before_it_remembers_and_a_face_can_be_changed(phone, stored, look, xiangqi_photo):
    page, line = phone.page, phone.page.locator(".remembered")
    phone.read(xiangqi_photo)
    phone.tap_tile("Red General")
    phone.tap("Red Soldier")
    phone.scored()
    phone.tap_tile("Red Advisor")
    phone.tap("Not a tile")
    phone.tap("Whole photo")
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.locator(".photo .unmarked").click(position={"x": 20, "y": 20})
    look(phone, "missed")
    phone.tap("Black General")
    phone.tap("These are my tiles: remember them")
    expect(line).to_contain_text("kept on the server")
    assert stored() == []
    look(phone, "remember")
    phone.tap("Remember")
    expect(line).to_contain_text("Remembered: Red Soldier, Black General, Not a tile")
    assert stored() == [["7r", "1k"]]

    phone.tap("My tiles")
    expect(page.locator(".kind")).to_have_count(3)
    look(phone, "learnt-faces")
    phone.tap("Red Soldier, picture 1")
    phone.tap("Black Soldier")
    expect(page.get_by_role("group", name="Black Soldier")).to_be_visible()
    phone.tap("Not a tile, picture 1")
    phone.tap("Remove")
    expect(page.locator(".kind")).to_have_count(2)
    assert stored() == [["1k", "7k"]]

    phone.press(page.get_by_role("switch"))
    phone.tap("Hand")
    phone.tap_tile("Red Soldier")
    phone.tap("Red Chariot")
    phone.scored()
    expect(phone.button("These are my tiles: remember them")).to_have_count(0)
