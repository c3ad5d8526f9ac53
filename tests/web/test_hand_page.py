import io
import re

import pillow_heif
import pytest
from phone import DOUBLE_TAP_MS, SOURCE, STRAIGHT
from PIL import Image
from playwright.sync_api import expect

from tilesight.scoring import Hand

CLAIMS = "Which sets were claimed?"


def read(phone, photo, label="Choose a photo"):
    """Gives the page a photo, and returns the server's reply."""
    with phone.page.expect_response(re.compile("/v1/recognize")) as answered:
        phone.read(photo, label)
    return answered.value.json()


def shown_names(phone):
    """The kinds, of which a red five is a five."""
    return sorted(tile.get_attribute("title").replace("Red 5", "5") for tile in phone.tiles.all())


def names_in(reply):
    return sorted(tile.name.en for tile in Hand.from_json(reply["hand"]).tiles)


def test_from_a_photo_to_a_picture_of_the_score(phone, photo):
    reply = read(phone, photo, "Take a photo")
    assert shown_names(phone) == names_in(reply)
    expect(phone.page.locator(".first")).to_be_in_viewport(ratio=0.99)
    expect(phone.page.locator(".payments")).to_have_count(0)
    assert phone.page.locator(".mark:not(.ignored)").count() >= 14
    phone.settle()
    expect(phone.page.locator(".lines li").first).to_contain_text("→")

    total, shown = phone.total.inner_text(), phone.shown_photo()
    assert len(shown.getcolors(10**6)) > 100
    phone.page.reload()
    expect(phone.total).to_have_text(total)
    assert phone.shown_photo().tobytes() == shown.tobytes()

    phone.tap("Share as a picture")
    with phone.page.expect_download() as download:
        phone.tap("Save the picture")
    card = Image.open(download.value.path()).convert("RGB")
    assert card.width == 1080
    ivory = sum(count for count, colour in card.getcolors(10**6) if colour == (255, 250, 240))
    assert ivory > 14 * 3000, "each tile's face is drawn"


def test_a_photo_is_sent_small_and_upright(phone, photo):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.open(io.BytesIO(photo)).resize((4032, 3024)).rotate(90, expand=True).save(file, "JPEG", exif=exif)
    assert read(phone, file.getvalue())["image"] == {"width": 2560, "height": 1920}


def test_a_heic_photo_of_xiangqi_pieces_is_read_and_shown(phone, xiangqi_photo):
    file, original = io.BytesIO(), Image.open(io.BytesIO(xiangqi_photo))
    pillow_heif.from_pillow(original).save(file, enc_params={"preset": "ultrafast"})
    reply = read(phone, file.getvalue())
    expect(phone.page.locator(".verdict")).to_contain_text("Xiangqi mahjong")
    assert shown_names(phone) == names_in(reply)
    phone.tap("Whole photo")
    width, height = phone.shown_photo().size
    assert width / height == pytest.approx(original.width / original.height, rel=0.01)


def test_a_dragged_frame_picks_one_of_two_hands(phone, photo, xiangqi_photo):
    both, file = Image.new("RGB", (1600, 2400)), io.BytesIO()
    for place, picture in enumerate((photo, xiangqi_photo)):
        both.paste(Image.open(io.BytesIO(picture)).resize((1600, 1200)), (0, 1200 * place))
    both.save(file, "JPEG", quality=92)
    phone.read(file.getvalue())
    for half, rules in ((1, "Xiangqi mahjong"), (0, "Chinese Official")):
        phone.tap("Mark the hand")
        box = phone.page.locator(".region .unmarked").bounding_box()
        top = box["y"] + half * box["height"] / 2
        phone.page.mouse.move(box["x"] + 1, top + 1)
        phone.page.mouse.down()
        phone.page.mouse.move(box["x"] + box["width"] + 9, top + box["height"] / 2, steps=3)
        phone.page.mouse.up()
        phone.tap("Read these tiles")
        expect(phone.page.locator(".verdict")).to_contain_text(rules)


def test_a_doubt_stands_out_and_one_tap_corrects_it(phone, photo):
    # Which faces are doubted depends on the weights, so one doubt is put into the real reply.
    reply = read(phone, photo)
    place, face = next((n, f) for n, f in enumerate(reply["faces"]) if f["group"] == "concealed")
    face["alternatives"] = [{"tile": "4z", "confidence": 0.4}]
    reply["review"] = [{"code": "uncertain_tile", "faces": [place], "message": "Check this one."}]
    phone.page.route("**/v1/recognize", lambda route: route.fulfill(json=reply))
    phone.choose("Choose a photo", photo)
    expect(phone.page.locator(".hand .doubted")).to_have_count(1)
    expect(phone.page.locator(".first")).to_contain_text("Check this one.")
    phone.scored()
    expect(phone.verdict).not_to_have_text("Winning hand")
    phone.tap("North", within="Which tile is this?")
    expect(phone.verdict).to_have_text("Not finished")
    expect(phone.page.locator(".doubted, .doubts")).to_have_count(0)
    assert "North" in shown_names(phone)


def test_one_tap_takes_a_runner_up_and_undo_takes_it_back(phone, outside_data, look):
    # Which photos are close calls depends on the weights, so the first one is taken.
    photos = sorted(outside_data("photos/dev/strangers-2").glob("*.jpg"))
    replies = (read(phone, path.read_bytes()) for path in photos)
    reply = next(each for each in replies if each["review"] and each["other_readings"])
    offers = phone.page.get_by_role("group", name="Other readings").get_by_role("button")
    expect(offers).to_have_count(len(reply["other_readings"]))
    look(phone, "runners-up")
    phone.press(offers.first)
    expect(offers).to_have_count(0)
    phone.scored()
    assert shown_names(phone) == names_in(reply["other_readings"][0])
    phone.tap("Undo the last change")
    expect(offers).to_have_count(len(reply["other_readings"]))
    assert shown_names(phone) == names_in(reply)


def test_a_chow_a_pung_and_a_pair_take_one_tap_each(phone):
    phone.tap("Enter tiles")
    for shape, tiles in {
        "Chow": ("1 Dots", "4 Dots", "7 Dots"),
        "Pung": ("Red Dragon",),
        "Pair": ("5 Bamboo",),
    }.items():
        phone.tap(shape)
        for tile in tiles:
            phone.tap(tile)
    phone.tap("Done")
    phone.scored()
    assert shown_names(phone) == sorted(tile.name.en for tile in Hand.parse(STRAIGHT).tiles)


def test_quick_taps_on_two_sets_both_count_and_the_buttons_stay_put(phone):
    phone.type_hand("222m555p888s34m99p +5m")
    sets = [phone.button(re.compile(name), within=CLAIMS) for name in ("5 Dots", "8 Bamboo")]
    boxes = [each.bounding_box() for each in sets]
    phone.page.wait_for_timeout(DOUBLE_TAP_MS)
    for box in boxes:
        phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.scored()
    for each, box in zip(sets, boxes, strict=True):
        expect(each).to_have_attribute("aria-pressed", "true")
        assert each.bounding_box() == pytest.approx(box, abs=1)


def test_the_score_follows_each_correction(phone):
    phone.type_hand(STRAIGHT)
    expect(phone.total).to_have_text("19–20")
    phone.answer(SOURCE, "East")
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
    expect(phone.verdict).to_have_text("Ready")
    phone.tap("Add tiles")
    phone.tap("6 Bamboo")
    phone.tap("Done")
    expect(phone.verdict).to_have_text("Not finished")
    phone.tap_tile("6 Bamboo")
    phone.tap("5 Bamboo", within="Change it to")
    expect(phone.total).to_have_text("20")
    phone.tap("Undo the last change")
    expect(phone.verdict).to_have_text("Not finished")


def test_claims_are_asked_first_and_stay_in_view(phone):
    phone.type_hand("222m555p888s34m99p +5m")
    expect(phone.verdict).to_have_text("Wins, if…")
    phone.answer(CLAIMS, re.compile("5 Dots"), re.compile("8 Bamboo"))
    phone.tap("Done")
    expect(phone.page.locator(".questions").get_by_role("button", pressed=True)).to_have_count(2)
    expect(phone.verdict).to_have_text("Not enough")
    phone.answer(CLAIMS, "Nothing claimed")
    expect(phone.verdict).to_have_text("Winning hand")


def test_a_double_tap_in_the_editor_reaches_nothing_underneath_and_back_stays_in_the_app(phone, server):
    phone.type_hand(STRAIGHT)
    phone.tap_tile("5 Bamboo")
    phone.double_tap(phone.button("Autumn", within="Change it to"))  # the last row lies over the tabs
    phone.scored()
    assert "Autumn" in shown_names(phone)
    phone.tap("Add tiles")
    phone.double_tap(phone.button("North"))  # here, twice means two
    phone.page.go_back()
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert shown_names(phone).count("North") == 2
    phone.tap("Rules")
    phone.page.reload()
    phone.page.go_back()
    expect(phone.tiles).to_have_count(16)
    phone.page.go_back()
    expect(phone.page.get_by_text("Go back again to leave")).to_be_visible()
    assert phone.page.url.startswith(server.url)


def test_a_hand_is_entered_with_the_keyboard_alone(phone):
    def press(name):
        for _ in range(80):
            focused = "(document.activeElement.ariaLabel ?? document.activeElement.innerText).trim()"
            if phone.page.evaluate(focused) == name:
                return phone.page.keyboard.press("Enter")
            phone.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {name}")

    expect(phone.button("Enter tiles")).to_be_enabled()
    for name in ("Enter tiles", "Xiangqi", "Red General", "Red Advisor", "Red Elephant"):
        press(name)
    for name in ("Black Horse", "Black Horse", "Done"):
        press(name)
    expect(phone.verdict).to_have_text("Winning hand")
    press("Red Advisor, Concealed")
    expect(phone.page.get_by_role("dialog", name="Red Advisor")).to_be_visible()
    phone.page.keyboard.press("Escape")
    expect(phone.tiles.nth(1)).to_be_focused()
