"""A whole evening in a real browser."""

import csv
import io
import re

from phone import SOURCE, STRAIGHT
from PIL import Image
from playwright.sync_api import expect

QUESTION = "What does your table play?"
NAMES = ("Eve", "=Bo", "Kit", "Dad")


def count_a_win(phone, winner, source, faan, pays):
    """From the sheet and back to it, in four taps and with no keyboard."""
    before = phone.taps
    phone.press(phone.page.locator(".players button", has_text=winner))
    phone.tap(source, within=SOURCE)
    phone.tap(re.compile(f"^{faan} faan"))
    expect(phone.page.get_by_text(pays, exact=True)).to_be_in_viewport()
    phone.record()
    assert phone.taps - before == 4


def saved(phone, button):
    with phone.page.expect_download() as download:
        phone.tap(button)
    return download.value.path().read_bytes()


def test_a_first_photo_is_not_scored_until_the_table_says_what_it_plays(open_phone, photo):
    phone = open_phone(is_new=True)
    expect(phone.page.get_by_role("group", name=QUESTION)).to_be_in_viewport(ratio=0.99)
    expect(phone.page.get_by_text("Take a photo")).to_be_in_viewport(ratio=0.99)
    phone.choose("Choose a photo", photo)
    expect(phone.tiles.first).to_be_visible()
    expect(phone.verdict).to_have_count(0)
    phone.tap("Hong Kong old style", within=QUESTION)
    expect(phone.page.locator(".verdict")).to_contain_text("faan")
    phone.page.reload()
    phone.tap("Score sheet")
    expect(phone.page.get_by_role("combobox", name=QUESTION)).to_have_value("hong-kong")


def test_five_people_play_two_games_settle_up_and_take_them_to_another_phone(open_phone):
    phone = open_phone(is_new=True)
    phone.tap("Hong Kong old style", within=QUESTION)
    phone.tap("Score sheet")
    phone.tap(re.compile("一二蚊"))
    expect(phone.button(re.compile("一二蚊"))).to_have_attribute("aria-pressed", "true")
    phone.tap("Add a player who sits out")
    phone.page.get_by_label("Name of a player who sits out").fill("Gran")
    phone.start_game(NAMES, rules=None)
    count_a_win(phone, "Dad", "Kit", 5, "Kit pays Dad 96")
    phone.tap("Change of seats")
    expect(phone.button("Kit", within="Who sits south?")).to_have_attribute("aria-pressed", "true")
    phone.tap("Gran", within="Who sits south?")
    phone.record()
    expect(phone.page.locator(".players .away")).to_have_count(1)
    count_a_win(phone, "Gran", "Dad", 3, "Dad pays Gran 32")
    phone.tap("Finish the game")
    phone.expect_totals("+64 +32 0 0 -96")
    expect(phone.page.locator(".transfers li")).to_have_text(["Kit pays Dad 64", "Kit pays Gran 32"])
    expect(phone.page.locator(".transfers")).to_be_in_viewport(ratio=0.99)

    phone.tap("Share the results")
    assert Image.open(io.BytesIO(saved(phone, "Save the picture"))).width == 1080
    expect(phone.button("Copy the link")).to_be_enabled()
    link = phone.page.get_by_label("Link to this game").input_value()
    phone.tap("Close")

    phone.tap("New game")
    phone.tap("Start the game")
    phone.type_hand(STRAIGHT.replace("55s", "55p"))
    phone.answer("Who called the win?", "Kit")
    phone.answer(SOURCE, "Dad")
    phone.settle()
    for place in (".verdict", ".action-bar"):
        expect(phone.page.locator(place)).to_contain_text("Dad pays Kit 96")
    phone.record()
    phone.tap("Finish the game")
    phone.tap("History")
    expect(phone.page.locator(".games li")).to_have_count(2)
    expect(phone.page.locator(".transfers li")).to_have_text(["Dad pays Gran 32"])

    phone.tap("Export all")
    cells = [
        cell for row in csv.reader(io.StringIO(saved(phone, re.compile("CSV")).decode())) for cell in row
    ]
    assert "'=Bo" in cells
    assert "=Bo" not in cells
    phone.tap("Export all")
    backup = saved(phone, "As a backup")

    other = open_phone(link, is_new=True)
    other.expect_totals("+64 +32 0 0 -96")
    other.tap("Keep this game")
    other.tap("History")
    expect(other.page.locator(".games li")).to_have_count(1)
    other.choose("Import", backup)
    expect(other.page.locator(".games li")).to_have_count(2)
    other.page.reload()
    expect(other.page.locator("main")).to_have_text(phone.page.locator("main").text_content())
