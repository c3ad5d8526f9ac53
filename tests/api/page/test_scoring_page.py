import io
import re

import pillow_heif
import pytest
import serving
from PIL import Image
from playwright.sync_api import expect
from traffic import sheet_of

from tilesight.scoring import Hand

STRAIGHT = "[777z] 123456p 78p 55s +9p"  # 19 points


def shown_names(phone):
    return sorted(tile.get_attribute("title") for tile in phone.tiles.all())


def names_in(reply):
    return sorted(tile.name.en for tile in Hand.from_json(reply["hand"]).tiles)


def test_from_a_photo_to_a_score(phone, photo):
    reply = phone.read(photo, "Take a photo")
    expect(phone.total).to_have_text(str(reply["result"]["total"]))
    assert shown_names(phone) == names_in(reply)
    expect(phone.page.locator(".patterns tbody tr")).to_have_count(len(reply["result"]["patterns"]))
    in_hand = [face for face in reply["faces"] if face["group"] != "ignored"]
    assert phone.page.locator(".mark:not(.ignored)").count() >= len(in_hand) >= 14
    assert phone.fits()


def test_a_xiangqi_hand(phone, xiangqi_photo):
    reply = phone.read(xiangqi_photo)
    expect(phone.page.locator(".verdict")).to_contain_text("Xiangqi mahjong")
    expect(phone.page.locator(".total")).to_have_text(f"{reply['result']['total']} tai")
    assert shown_names(phone) == names_in(reply)


def test_a_photo_is_sent_small_and_upright(phone, photo):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.open(io.BytesIO(photo)).resize((4032, 3024)).rotate(90, expand=True).save(file, "JPEG", exif=exif)
    assert phone.read(file.getvalue())["image"] == {"width": 2560, "height": 1920}


def test_a_photo_that_the_browser_cannot_decode_is_still_read_and_shown(phone, xiangqi_photo):
    file = io.BytesIO()
    picture = pillow_heif.from_pillow(Image.open(io.BytesIO(xiangqi_photo)))
    picture.save(file, enc_params={"preset": "ultrafast"})
    reply = phone.read(file.getvalue())
    expect(phone.page.locator(".photo image")).to_have_attribute("href", reply["annotated"])


def test_a_doubt_stands_out_and_one_tap_corrects_it(phone, client, photo):
    # Which faces are doubted depends on the weights, so one doubt is put into the real reply.
    reply = client.post("/v1/recognize", content=photo).json()
    place, face = next((n, f) for n, f in enumerate(reply["faces"]) if f["group"] == "concealed")
    face["alternatives"] = [{"tile": "4z", "confidence": 0.4}]
    reply["review"] = [{"code": "uncertain_tile", "faces": [place], "message": "Check this one."}]
    phone.page.route("**/v1/recognize", lambda route: route.fulfill(json=reply))
    phone.read(photo)
    expect(phone.page.locator(".hand .doubted")).to_have_count(1)
    expect(phone.page.locator(".verdict")).to_contain_text("if the tiles were read right")
    expect(phone.page.locator(".verdict")).not_to_contain_text("Winning hand")

    with phone.page.expect_request("**/v1/score") as sent:
        phone.tap("North", within="Which tile is this?")
    expected = list(reply["hand"]["concealed"])
    expected[face["index"]] = "4z"
    assert sorted(sent.value.post_data_json["hand"]["concealed"]) == sorted(expected)
    expect(phone.page.locator(".verdict h2")).to_have_text("No win")
    expect(phone.page.locator(".doubted, .doubts")).to_have_count(0)


def test_the_score_follows_each_correction(phone):
    phone.type_hand(STRAIGHT)
    expect(phone.total).to_have_text("19")
    phone.tap_tile("Red Dragon")
    phone.tap("Not claimed")
    expect(phone.total).to_have_text("21")  # Concealed Hand
    phone.tap_tile("2 Dots")
    phone.tap("Winning tile")
    expect(phone.total).to_have_text("22")  # Closed Wait
    phone.tap_tile("8 Dots")
    phone.tap("7 Dots, 8 Dots, 9 Dots")
    expect(phone.total).to_have_text("20")
    phone.tap_tile("5 Bamboo")
    phone.tap("Remove")
    expect(phone.page.locator(".verdict h2")).to_have_text("Ready")
    phone.tap("Add tiles")
    phone.tap("6 Bamboo")
    phone.tap("Done")
    expect(phone.page.locator(".verdict h2")).to_have_text("No win")
    phone.tap_tile("6 Bamboo")
    phone.tap("5 Bamboo", within="Change it to")
    expect(phone.total).to_have_text("20")
    phone.tap("Undo the last change")
    expect(phone.page.locator(".verdict h2")).to_have_text("No win")


def test_unknown_claims_are_asked_about_and_never_shown_as_a_plain_win(phone, client, photo):
    hand = Hand.parse("222m555p888s34m99p +5m").to_json() | {"claims_known": False}
    reply = client.post("/v1/score", json={"hand": hand}).json() | {
        "faces": [],
        "image": {"width": 4, "height": 3},
    }
    phone.page.route("**/v1/recognize", lambda route: route.fulfill(json=reply))
    phone.read(photo)
    expect(phone.total).to_have_text("19")
    expect(phone.page.locator(".verdict")).to_contain_text("if nothing was claimed")
    phone.tap("5 Dots, 5 Dots, 5 Dots", within="Which sets were claimed?")
    expect(phone.page.locator(".verdict h2")).to_have_text("Not enough")
    phone.tap("None", within="Which sets were claimed?")
    expect(phone.page.locator(".verdict h2")).to_have_text("Winning hand")


def test_only_questions_that_matter_are_asked(phone):
    round_wind = phone.page.get_by_role("group", name="Which round is it?")
    phone.type_hand(STRAIGHT)
    expect(round_wind).to_have_count(0)
    phone.tap("Start over")
    phone.type_hand(STRAIGHT.replace("777z", "222z"))
    expect(phone.total).to_have_text("18")
    phone.tap("South", within="Which round is it?")
    expect(phone.total).to_have_text("19")


def test_an_answer_that_an_edit_makes_impossible_is_withdrawn(phone):
    phone.type_hand("[7777z] 123456p 78p 55s +9p")
    phone.page.get_by_text("Anything special?").click()
    phone.page.get_by_label("Was it a replacement tile?").check()
    expect(phone.total).to_have_text("28")
    phone.tap_tile("Red Dragon")
    phone.tap("Remove")
    expect(phone.total).to_have_text("19")
    expect(phone.alert).to_contain_text("replace")


def test_a_hand_is_entered_with_the_keyboard_alone(phone):
    def press(name):
        for _ in range(80):
            if (
                phone.page.evaluate(
                    "(document.activeElement.ariaLabel ?? document.activeElement.innerText).trim()"
                )
                == name
            ):
                return phone.page.keyboard.press("Enter")
            phone.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {name}")

    expect(phone.page.get_by_text("Enter tiles")).to_be_visible()
    for name in (
        "Enter tiles",
        "Xiangqi",
        "Red General",
        "Red Advisor",
        "Red Elephant",
        *["Black Horse"] * 2,
        "Done",
    ):
        press(name)
    expect(phone.page.locator(".verdict h2")).to_have_text("Winning hand")
    press("Red Advisor, Concealed")
    expect(phone.page.get_by_role("dialog", name="Red Advisor")).to_be_visible()
    phone.page.keyboard.press("Escape")
    expect(phone.tiles.nth(1)).to_be_focused()


def test_rules_and_house_options_are_remembered(phone):
    phone.tap("Rules")
    phone.page.get_by_label("Hong Kong old style").click()
    minimum = phone.page.get_by_label("Minimum to win")
    minimum.fill("99")
    minimum.press("Tab")
    expect(phone.alert).to_contain_text("below the minimum")
    expect(minimum).to_have_value("3")
    minimum.fill("1")
    minimum.press("Tab")
    expect(phone.page.get_by_text("1 faan to win")).to_be_visible()
    phone.page.get_by_text("Patterns and their values").click()
    phone.page.get_by_role("switch", name="No Flowers").click()
    expect(phone.page.get_by_role("spinbutton", name="No Flowers")).to_be_disabled()
    phone.page.reload()
    phone.type_hand(STRAIGHT)
    expect(phone.page.locator(".verdict")).to_have_text(
        re.compile("Hong Kong old style.*Winning hand.*1 faan")
    )


def test_both_forms_of_chinese_and_the_dark_look(open_phone):
    phone = open_phone(locale="zh-TW", color_scheme="dark")
    body = phone.page.locator("body")
    expect(body).to_have_css("background-color", "rgb(16, 22, 20)")
    phone.tap("手動輸入")
    phone.tap("紅中")
    phone.tap("完成")
    phone.page.get_by_label("語言").select_option("zh-Hans")
    expect(phone.page.get_by_role("button", name="红中、立牌")).to_be_visible()
    phone.tap("浅色或深色")
    phone.page.reload()
    expect(phone.page.get_by_text("选择照片")).to_be_visible()
    expect(body).to_have_css("background-color", "rgb(244, 239, 228)")


def test_every_string_is_in_every_language():
    folder = serving.ROOT / "api" / "page"
    strings = [
        {key: set(re.findall(r"\{\w+\}", words)) for key, words in re.findall(r'([\w-]+)"?:\s+"(.*)",', text)}
        for text in (file.read_text(encoding="utf-8") for file in (folder / "strings").iterdir())
    ]
    assert strings[0] == strings[1] == strings[2]
    scripts = "".join(file.read_text(encoding="utf-8") for file in folder.rglob("*.js"))
    assert set() < set(re.findall(r'say\("(\w+)"', scripts)) <= strings[0].keys()


def test_teaching_a_set(phone, photo):
    sheet = sheet_of("1234567r", "1234567k")
    name = "<i>Ours & 我們"
    phone.tap("My tiles")
    phone.tap("Teach my tiles")
    phone.page.get_by_label("Name of the set").fill(name)
    phone.page.get_by_label("Xiangqi pieces or cards").check()
    phone.tap("Next")
    expect(phone.page.locator(".layout .tile")).to_have_count(14)
    phone.choose("Choose a photo", photo)
    expect(phone.page.get_by_text("Nothing was learnt")).to_be_visible()
    with phone.page.expect_response(re.compile("/v1/tilesets/")) as answered:
        phone.choose("Take a photo", sheet)
    if not answered.value.ok:  # the model may dispute a label, and the player knows better
        phone.tap("The order is right: learn them")
    expect(phone.page.get_by_role("status")).to_contain_text(f"“{name}” now knows 14 kinds")
    phone.tap("Done")
    expect(phone.page.get_by_role("radio", name=name)).to_be_checked()

    # Once the set is gone from the server, only a request that names it is refused for that.
    phone.page.evaluate("name => fetch('v1/tilesets/' + encodeURIComponent(name), {method: 'DELETE'})", name)
    phone.tap("Hand")
    phone.choose("Choose a photo", sheet)
    expect(phone.alert).to_contain_text(f"no tile set called '{name}'")


def test_a_junk_file_gets_a_clear_line(phone):
    phone.choose("Choose a photo", b"%PDF-1.7 a menu")
    expect(phone.alert).to_contain_text("This is not a picture")
    expect(phone.page.get_by_text("Take a photo")).to_be_visible()


def test_the_key_and_the_server_going_and_coming_back(open_phone, tmp_path):
    with serving.tilesight(tmp_path, api_key="a+key&") as server:
        stranger = open_phone(server.url)
        stranger.page.get_by_role("textbox", name="Key").fill("a+key&")
        stranger.tap("Connect")
        expect(stranger.page.get_by_text("Take a photo")).to_be_visible()
        phone = open_phone(f"{server.url}/#key=a%2Bkey%26")
        phone.type_hand(STRAIGHT)
        assert "key" not in phone.page.url
    phone.tap("Self-drawn")
    expect(phone.alert).to_contain_text("The server cannot be reached")
    expect(phone.page.locator(".verdict")).to_have_attribute("aria-busy", "true")
    with serving.tilesight(tmp_path, "--port", str(server.port), api_key="a+key&"):
        phone.tap("Try again")
        expect(phone.total).to_have_text("20")


def test_the_reference_page_needs_no_internet(open_phone, server):
    expect(open_phone(f"{server.url}/docs").page.locator("[data-path='/v1/recognize']")).to_be_visible()
