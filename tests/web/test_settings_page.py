"""House options, languages and the connection, in a real browser."""

import re

import serving
from phone import SOURCE, STRAIGHT
from playwright.sync_api import expect


def test_house_options_are_checked_and_remembered(phone):
    phone.tap("Rules")
    phone.choose_rules("hong-kong")
    minimum = phone.page.get_by_label("Minimum to win")
    minimum.fill("99")
    minimum.press("Tab")
    expect(phone.alert).to_contain_text("cannot be above the limit")
    expect(minimum).to_have_value("3")
    limit = phone.page.get_by_label("Limit", exact=True).and_(phone.page.locator("input"))
    limit.fill("5000")
    limit.press("Tab")
    expect(phone.alert).to_contain_text("from 1 to 1,000")
    minimum.fill("1")
    minimum.press("Tab")
    expect(phone.page.get_by_text("1 faan to win")).to_be_visible()
    phone.press(phone.page.get_by_text("Patterns and their values"))
    phone.press(phone.page.get_by_role("switch", name="No Flowers"))
    expect(phone.page.get_by_role("spinbutton", name="No Flowers")).to_be_disabled()
    phone.page.reload()
    phone.type_hand(STRAIGHT)
    phone.answer(SOURCE, "East")
    expect(phone.page.locator(".verdict")).to_have_text(
        re.compile("Hong Kong old style.*Winning hand.*1 faan")
    )


def test_the_language_and_the_look_follow_the_phone_until_they_are_chosen(open_phone):
    phone = open_phone(locale="zh-TW", color_scheme="dark")
    body = phone.page.locator("body")
    expect(body).to_have_css("background-color", "rgb(16, 22, 20)")
    phone.tap("手動輸入")
    phone.tap("紅中")
    phone.tap("完成")
    phone.page.get_by_label("語言").select_option("zh-Hans")
    phone.tap("浅色或深色")
    phone.page.reload()
    expect(phone.button("红中、立牌")).to_be_visible()
    expect(body).to_have_css("background-color", "rgb(244, 239, 228)")


def test_the_server_goes_and_every_tab_says_why(open_phone, tmp_path):
    with serving.tilesight(tmp_path, api_key="a+b&c") as server:
        phone = open_phone(f"{server.url}/#key=a+b&c")
        phone.type_hand(STRAIGHT)
        assert "key" not in phone.page.url
        phone.page.goto(f"{server.url}/#key=old")
        expect(phone.alert).to_contain_text("keeps the one that it had")
    phone.tap("Self-drawn")
    expect(phone.verdict).to_have_text("Not scored")
    phone.page.get_by_label("Language").select_option("en")  # which fetches everything again
    for tab in ("Score sheet", "Rules", "My tiles", "Hand"):
        phone.tap(tab)
        expect(phone.alert).to_contain_text("The server cannot be reached")
        expect(phone.button("Try again")).to_be_visible()
    with serving.tilesight(tmp_path, "--port", str(server.port), api_key="a+b&c"):
        phone.tap("Try again")
        expect(phone.total).to_have_text("20")


def test_the_reference_page_needs_no_internet(open_phone, server):
    expect(open_phone(f"{server.url}/docs").page.locator("[data-path='/v1/recognize']")).to_be_visible()
