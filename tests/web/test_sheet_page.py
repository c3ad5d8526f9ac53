import json
import re

import pytest
import serving
from phone import NAMES, SOURCE, STRAIGHT
from playwright.sync_api import expect

WINNER, RIICHI, READY = "Who called the win?", "Who declared riichi in this hand?", "Who was ready?"


def rows(phone):
    return phone.page.locator(".history button")


def call(phone, hand, winner, source):
    phone.type_hand(hand)
    phone.answer(WINNER, winner)
    phone.answer(SOURCE, source)


def win(phone, hand, winner, source):
    call(phone, hand, winner, source)
    phone.settle()
    phone.record()


def fill_in(phone, answers):
    """Answers the open form: a number is typed, a switch is turned on, and a word is tapped."""
    for question, answer in answers.items():
        if answer is True:
            phone.press(phone.page.get_by_role("switch", name=question))
        elif isinstance(answer, int):
            phone.page.get_by_role("spinbutton", name=question).fill(str(answer))
        else:
            phone.tap(answer, within=question)
    phone.record()


def win_by_total(phone, winner, total, source, more=()):
    phone.tap("Other")
    phone.tap("A win, by its total")
    fill_in(phone, {WINNER: winner, SOURCE: source, **dict(more), "did it score?": re.compile(f"^{total}")})


def draw(phone, answers=None):
    count = rows(phone).count()
    phone.tap("Drawn game")
    if answers:
        fill_in(phone, answers)
    expect(rows(phone)).to_have_count(count + 1)


def play_mcr(phone):
    win(phone, STRAIGHT, "Bo", "Ann")
    phone.page.reload()
    # The deal has passed, so Cy sits South, and the sheet says so: Seat Wind makes this 19.
    win(phone, STRAIGHT.replace("777z", "222z"), "Cy", "Dai")
    for _ in range(14):
        draw(phone)


def play_hong_kong(phone):
    """This table plays one round."""
    phone.tap("Rules")
    rounds = phone.page.get_by_label("How many rounds make a game")
    rounds.fill("1")
    rounds.press("Tab")
    expect(phone.button("Back to the usual rules")).to_be_enabled()
    phone.tap("Score sheet")
    win(phone, "[777z] [666z] 123456p 1z +1z", "Bo", "Ann")
    draw(phone)
    for hand in range(1, 4):
        win_by_total(phone, NAMES[(hand + 1) % 4], 3, NAMES[hand])


def play_riichi(phone):
    call(phone, "23455m234p23467s +8s", "Bo", "Ann")
    phone.answer(RIICHI, "Bo")
    phone.settle()
    expect(phone.page.locator(".verdict")).to_contain_text("30 fu · mangan")
    phone.record()
    draw(phone, {RIICHI: "Cy", READY: "Cy"})
    expect(phone.page.locator(".on-table")).to_have_text("1 counter · 1 riichi stick")
    win_by_total(phone, "Bo", "2 han 30", "Ann", {RIICHI: "Nobody"})
    win_by_total(phone, "Dai", "[Mm]angan", "Ann", {"same discard": True})
    for _ in range(5):
        draw(phone, {RIICHI: "Nobody", READY: "Nobody"})


def play_sichuan(phone):
    """It has no rounds, so this is two deals: one to its third winner, and one to the end of the wall."""
    win(phone, "[111m] 234567m 789p 5p +5p", "Bo", "Ann")
    phone.tap("Kong")
    fill_in(phone, {"Who made the kong?": "Ann", "What kind of kong": "Concealed"})
    win_by_total(phone, "Dai", 2, "Self-drawn")
    expect(phone.page.get_by_text("Has won")).to_have_count(2)
    win_by_total(phone, "Ann", 1, "Cy")
    draw(phone, {READY: "Ann", "best wait": 1})


@pytest.mark.parametrize(
    ("rules", "play", "totals", "corrected", "standing"),
    [
        ("mcr", play_mcr, "+35 +35 -35 -35", "+35 +35 -16 -54", "is over"),
        ("hong-kong", play_hong_kong, "+48 0 0 -48", "+48 +16 0 -64", "is over"),
        ("riichi", play_riichi, "+45.3 +12 -13 -44.3", "+45.3 +7 -16 -36.3", "is over"),
        ("sichuan", play_sichuan, "+6 -1 -11 +6", "+7 -1 -11 +5", "Bo deals"),
    ],
    ids=["mcr", "hong-kong", "riichi", "sichuan"],
)
def test_a_whole_game_is_corrected_exported_and_imported(
    open_phone, rules, play, totals, corrected, standing
):
    phone = open_phone()
    phone.start_game(rules=rules)
    play(phone)
    phone.expect_totals(totals)
    expect(phone.page.locator(".table h2")).to_contain_text(standing)

    phone.press(rows(phone).last)
    phone.tap("Open and change")
    phone.answer(SOURCE, "Dai")
    phone.record("Save the change")
    phone.expect_totals(corrected)

    phone.tap("Export")
    with phone.page.expect_download() as download:
        phone.tap("As a backup")
    other = open_phone()
    other.tap("Score sheet")
    other.choose("Import", download.value.path().read_bytes())
    other.expect_totals(corrected)
    assert rows(other).all_inner_texts() == rows(phone).all_inner_texts()
    other.tap("Undo")
    other.expect_totals(totals)


def test_double_taps_and_a_name_with_markup(phone):
    markup = "<img src=x onerror=alert(1)>"
    phone.start_game(("Ann", markup))
    call(phone, "[123m] 345p 456678s 1z +1z", markup, "A discard")
    phone.double_tap(phone.button("Record a false win"))
    phone.expect_totals("+10 -30 +10 +10")
    phone.double_tap(phone.button("Drawn game"))
    expect(rows(phone)).to_have_count(2)
    phone.double_tap(phone.page.locator(".sheet-actions").get_by_label("Undo"))
    expect(rows(phone)).to_have_count(1)
    expect(rows(phone)).to_contain_text(markup)
    expect(phone.page.locator("main img")).to_have_count(0)


def test_a_released_sheet_opens_however_it_was_saved_and_a_bad_file_changes_nothing(phone):
    released = serving.ROOT / "tests" / "released" / "0.1.0"
    stored = json.loads((released / "local-storage.json").read_bytes())
    phone.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    phone.page.reload()
    phone.tap("Score sheet")
    phone.expect_totals("+47 +26 +152 -225")

    text = (released / "sheet.json").read_text(encoding="utf-8")
    for encoding in ("utf-8-sig", "utf-16"):
        phone.choose("Import", text.replace("\n", "\r\n").replace("Ann", encoding).encode(encoding))
        expect(phone.page.locator(".players .name")).to_have_text([encoding, "Bo", "陳婆婆", "Dai"])
    sheet = json.loads(text)
    refused = {
        "not a score sheet": text[:-20],
        "newer tilesight": json.dumps({**sheet, "format": 99}),
        "damaged": json.dumps({**sheet, "entries": [{"kind": "win"}]}),
        "the most is 32 MB": " " * 32_000_001,
    }
    for words, content in refused.items():
        phone.choose("Import", content.encode())
        expect(phone.alert).to_contain_text(words)
    phone.page.reload()
    phone.expect_totals("+47 +26 +152 -225")


def test_two_tabs_keep_one_sheet(phone, open_phone):
    phone.start_game()
    call(phone, STRAIGHT, "Bo", "Ann")
    other = open_phone(beside=phone)
    expect(other.total).to_have_text("19")
    other.tap("Score sheet")
    draw(other)
    phone.page.bring_to_front()
    phone.scored()
    phone.record()
    for tab in (phone, other):
        tab.expect_totals("-27 +43 -8 -8")
        expect(rows(tab)).to_have_count(2)
    other.tap("Hand")
    expect(other.button("Enter tiles")).to_be_visible()


def test_with_storage_full_the_game_goes_on_and_can_be_exported(phone):
    phone.start_game()
    phone.page.evaluate(
        """() => {
            for (let size = 2 ** 22, piece = 0; size >= 1; piece++) {
                try { localStorage.setItem(piece, "x".repeat(size)); } catch { size /= 2; }
            }
        }"""
    )
    win(phone, STRAIGHT, "Bo", "Ann")
    phone.expect_totals("-27 +43 -8 -8")
    expect(phone.alert).to_contain_text("storage is full")
    with phone.page.expect_download() as download:
        phone.press(phone.alert.get_by_role("button", name="Export"))
    assert len(json.loads(download.value.path().read_bytes())["entries"]) == 1

    phone.page.evaluate("localStorage.removeItem(0)")
    phone.tap("Score sheet")
    expect(phone.alert).to_have_count(0)
    phone.page.reload()
    phone.expect_totals("-27 +43 -8 -8")


def test_a_server_that_hangs_is_given_up_on_and_the_hand_is_recorded_once(phone, photo):
    phone.page.clock.install()
    phone.start_game()
    call(phone, STRAIGHT, "Bo", "Ann")
    hanging = re.compile("/v1/(sheet/change|recognize)")
    phone.page.route(hanging, lambda _route: None)
    phone.choose("Choose a photo", photo)
    phone.tap("Cancel")
    phone.tap("Add to the sheet")
    expect(phone.button("Add to the sheet")).to_be_disabled()
    phone.page.clock.fast_forward("00:16")
    expect(phone.alert).to_contain_text("did not answer in time")
    phone.page.unroute(hanging)
    phone.record("Try again")
    phone.expect_totals("-27 +43 -8 -8")
    expect(rows(phone)).to_have_count(1)
