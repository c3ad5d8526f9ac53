import json

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
NAMES = ["A", "B", MARKUP, "丁"]
STRAIGHT = "[777z] 123456p 78p 55s +9p"  # 19 points


def start(phone):
    phone.tap("Score sheet")
    for seat, name in zip(("East", "South", "West", "North"), NAMES, strict=True):
        phone.page.get_by_label(f"Name at {seat}").fill(name)
    phone.tap("Start the game")
    expect_totals(phone, "0 0 0 0")


def expect_totals(phone, totals):
    expect(phone.page.locator(".players b")).to_have_text(totals.replace("-", "−").split())


def win(phone, hand, winner, source):
    phone.type_hand(hand)
    phone.tap(winner, within="Who called it?")
    phone.tap(source, within="Where did the winning tile come from?")
    phone.tap("Add to the sheet")


def test_a_second_hand_after_a_reload_and_a_name_with_markup(phone):
    start(phone)
    win(phone, STRAIGHT, "B", "A")
    expect_totals(phone, "-27 +43 -8 -8")
    phone.page.reload()
    # The deal has passed, so the third player sits South, and the sheet says so: Seat Wind makes this 19.
    win(phone, STRAIGHT.replace("777z", "222z"), MARKUP, "丁")
    expect_totals(phone, "-35 +35 +35 -35")
    expect(phone.page.locator(".players .dealer .name")).to_have_text(MARKUP)
    expect(phone.page.locator(".history")).to_contain_text(f"{MARKUP} won with 19 points")
    expect(phone.page.locator("main img")).to_have_count(0)
    assert phone.fits()


def test_drawn_games_false_wins_and_undo(phone):
    start(phone)
    phone.tap("Drawn game")
    expect(phone.page.locator(".players .dealer .name")).to_have_text("B")
    phone.type_hand("[123m] 345p 456678s 1z +1z")
    phone.tap("A", within="Who called it?")
    phone.tap("Record a false win")
    expect_totals(phone, "-30 +10 +10 +10")
    phone.tap("False win")
    phone.page.get_by_label("Who called it?").select_option(label="丁")
    phone.page.get_by_label("Pays each opponent").fill("20")
    phone.tap("Record a false win")
    expect_totals(phone, "-10 +30 +30 -50")
    phone.tap("Undo")
    expect_totals(phone, "-30 +10 +10 +10")
    phone.tap("Undo")
    phone.tap("Undo")
    expect(phone.page.locator(".players .dealer .name")).to_have_text("A")


def test_a_sheet_moves_to_another_phone_and_a_bad_file_changes_nothing(phone, open_phone):
    start(phone)
    win(phone, STRAIGHT, "B", "Self-drawn")
    with phone.page.expect_download() as download:
        phone.tap("Export")
    text = download.value.path().read_text(encoding="utf-8")
    sheet = json.loads(text)
    assert (sheet["format"], sheet["names"], sheet["rules"]) == (1, NAMES, "mcr")

    other = open_phone()
    other.tap("Score sheet")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        other.choose("Import", text.replace("\n", "\r\n").replace('"A"', f'"{encoding}"').encode(encoding))
        expect(other.page.locator(".players .name")).to_have_text([encoding, *NAMES[1:]])
    refused = {
        "not a score sheet": text[:-20],
        "newer tilesight": json.dumps({**sheet, "format": 2}),
        "damaged": json.dumps({**sheet, "entries": [{"kind": "win"}]}),
        "no rules called": json.dumps({**sheet, "rules": "riichi"}),
        "2 MB at most": " " * 2_000_001,
    }
    for words, content in refused.items():
        other.choose("Import", content.encode())
        expect(other.alert).to_contain_text(words)
    other.page.reload()
    other.tap("Score sheet")
    expect_totals(other, "-28 +84 -28 -28")


def test_a_stored_sheet_from_a_newer_version_is_set_aside_and_not_lost(phone):
    newer = '{"kind": "tilesight-score-sheet", "format": 2}'
    phone.page.evaluate("text => localStorage.setItem('tilesight.sheet', text)", newer)
    phone.page.reload()
    start(phone)
    assert phone.page.evaluate("localStorage.getItem('tilesight.sheet.unreadable')") == newer
