"""A beginner's path through the page: advice, a score's explanation, and the reference."""

import re

import pytest
from playwright.sync_api import expect

from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.scoring import parse_tiles

TWO_PAIRS = "123456789p 11z 22s 5s"


@pytest.fixture(scope="module")
def unfinished_photo():
    return sheet_scene([[tile.code for tile in parse_tiles(TWO_PAIRS)]], TileSet(21, Materials()), 1).jpeg


def test_from_a_photo_of_an_unfinished_hand_to_the_meaning_of_its_pattern(phone, unfinished_photo, look):
    page, headline = phone.page, phone.page.locator(".verdict .upshot")
    phone.read(unfinished_photo)
    expect(headline).to_have_text("Discard 5 Bamboo, and wait on 2 Bamboo or East.")
    expect(headline).to_be_in_viewport()
    expect(page.locator("#app")).not_to_contain_text(re.compile("False win|Who called|Penalty"))
    look(phone, "advice-photo")

    phone.settle()
    look(phone, "advice-discards")
    phone.double_tap(phone.button("Discard 5 Bamboo"))
    expect(headline).to_have_text("Ready: wait on 2 Bamboo or East.")
    expect(phone.tiles).to_have_count(13)
    phone.press(page.get_by_text("Tiles that are gone"))
    phone.press(page.locator(".gone .palette").get_by_label("East"))
    waits = page.locator(".scored-waits li")
    expect(waits).to_have_text([re.compile(r"\d+ points.*2 left"), re.compile(r"\d+ points.*1 left")])
    look(phone, "advice-waits")
    page.reload()
    expect(waits.last).to_contain_text("1 left")

    phone.tap("Take East")
    expect(phone.verdict).to_have_text(re.compile("win", re.IGNORECASE))
    expect(page.locator(".advice")).to_have_count(0)
    phone.settle()
    pattern = page.locator("details.pattern", has_text="Pure Straight")
    phone.press(pattern.locator("summary"))
    expect(pattern.locator("p")).to_contain_text("123, 456 and 789")
    expect(pattern.get_by_role("img")).to_have_accessible_name(", ".join(f"{n} Dots" for n in range(1, 10)))
    look(phone, "explained")

    phone.press(pattern.get_by_role("button", name="See an example"))
    expect(page.locator("dialog .example")).to_contain_text("Pure Straight 16")
    look(phone, "reference")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(pattern.locator("p")).to_be_visible()


def test_an_unfinished_hand_is_not_fined_and_its_waits_follow_the_seat(phone, look):
    page = phone.page
    phone.tap("Rules")
    phone.choose_rules("hong-kong")
    phone.type_hand("123m456p789s11225z")
    expect(page.locator(".verdict .upshot")).to_have_text("Discard White Dragon, and wait on East or South.")
    expect(page.locator("#app")).not_to_contain_text(re.compile("False win|Who called|Penalty"))
    look(phone, "advice-minimum")
    phone.press(page.locator(".advice").get_by_role("button", name="South", exact=True))
    waits = page.locator(".discard").first.locator(".scored-waits li")
    expect(waits).to_have_text([re.compile("2 faan misses the minimum"), re.compile(r"3 faan\s*Self-drawn")])
    expect(page.locator("#app")).not_to_contain_text(re.compile("False win|Penalty"))


def test_a_hand_with_no_yaku_is_told_what_it_missed(phone, look):
    phone.tap("Rules")
    phone.choose_rules("riichi")
    phone.type_hand("[123m] 567m 456p 99s 78s +6s")
    look(phone, "near-miss")
    phone.tap(re.compile("Pinfu needs? a closed hand"))
    expect(phone.page.locator("dialog details[open]")).to_have_count(1)
    search = phone.page.get_by_role("searchbox")
    for words in ("ホンイツ", "混一色", "half flush"):
        search.fill(words)
        expect(phone.page.locator("dialog summary").first).to_contain_text("Half Flush")
    search.fill("royal flush")
    expect(phone.page.locator("dialog [role=status]")).to_contain_text("no pattern of that name")


def test_the_reference_shows_the_tables_own_values(phone):
    phone.tap("Rules")
    phone.choose(
        "Open a house-rules file", b'extends = "hong-kong"\n[patterns]\nfull_flush = 6\n', "ours.toml"
    )
    phone.tap("Look up a pattern")
    phone.page.get_by_role("searchbox").fill("full flush")
    expect(phone.page.locator("dialog summary").first).to_have_text(re.compile("Full Flush.*6 faan"))
    expect(phone.page.locator("dialog .example")).to_contain_text("Full Flush 6")
