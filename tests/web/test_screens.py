"""Nothing is cut off at 360 px. Set TILESIGHT_TEST_SCREENSHOTS to a folder to look at every screen."""

import re

import serving
from phone import SOURCE
from playwright.sync_api import expect
from traffic import sheet_of

NAMES = ("Great-grandmother Wong", "Bo", "陳婆婆和她的孫子", "Wolfeschlegelsteinhausen")


def test_the_screens_of_a_hand(phone, photo, look):
    look(phone, "start")
    phone.choose("Choose a photo", b"%PDF-1.7 a menu")
    expect(phone.alert).to_be_visible()
    look(phone, "unread")
    phone.read(photo)
    look(phone, "asking")
    phone.settle()
    phone.press(phone.page.get_by_text("Anything special?"))
    look(phone, "settled")
    for screen, opener in {
        "edit": phone.tiles.first,
        "region": phone.button("Mark the hand"),
        "share": phone.button("Share as a picture"),
        "add": phone.button("Add tiles"),
    }.items():
        phone.press(opener)
        look(phone, screen)
        phone.tap("Close")
    phone.tap("Put aside")
    phone.tap("Earlier hands")
    look(phone, "earlier")


def test_the_screens_of_a_game(phone, look):
    phone.tap("Score sheet")
    phone.choose_rules("riichi")
    look(phone, "new-game")
    phone.start_game(NAMES, "riichi")
    phone.tap("Drawn game")
    phone.tap(NAMES[0], within="Who declared riichi")
    phone.tap(NAMES[0], within=re.compile("ready"))
    look(phone, "draw")
    phone.record()
    phone.type_hand("[555z] [666z] [777z] 2223z +3z")
    phone.settle()
    phone.record()
    phone.tap("Play on")  # that hand took a player below zero
    phone.type_hand("(4444z) 123m406p5578s +9s")
    phone.answer("Which sets were claimed?", "Nothing claimed")
    phone.answer("Who called the win?", NAMES[2])
    phone.answer("Who declared riichi", NAMES[2])
    phone.tap("Done")
    phone.answer(SOURCE, NAMES[1])
    look(phone, "dora")
    phone.settle()
    look(phone, "riichi")
    phone.record()
    phone.tap(f"{NAMES[1]} declares riichi")
    phone.press(phone.page.locator(".players button").first)
    phone.tap(NAMES[1], within=SOURCE)
    look(phone, "total")
    phone.tap("Close")
    phone.tap("Other")
    look(phone, "kinds")
    phone.tap("Adjustment")
    for player, amount in enumerate(("-250000", "750000", "-250000", "-250000")):
        phone.page.get_by_role("spinbutton").nth(player).fill(amount)
    look(phone, "adjustment")
    phone.record()
    look(phone, "sheet")
    phone.press(phone.page.locator(".history button").last)
    look(phone, "row")
    phone.tap("Remove")
    expect(phone.page.locator(".changes")).to_be_visible()
    look(phone, "preview")
    phone.tap("Cancel")
    phone.tap("Rules")
    look(phone, "game-rules")


def test_the_screens_of_an_evening(open_phone, look):
    phone = open_phone(is_new=True)
    look(phone, "first-visit")
    phone.tap("Hong Kong old style")
    phone.tap("Rules")
    look(phone, "rules")
    phone.tap("Score sheet")
    phone.tap("Add a player who sits out")
    phone.page.get_by_label("Name of a player who sits out").fill("Kit")
    look(phone, "stakes")
    phone.start_game(("Ann", "Ann", "陳婆婆", "Dad"), rules=None)
    for winner, faan in ((0, 3), (2, 8), (3, 5)):
        phone.press(phone.page.locator(".players button").nth(winner))
        phone.tap("Self-drawn")
        phone.tap(re.compile(f"^{faan} faan"))
        if faan == 3:
            look(phone, "counted")
        phone.record()
    look(phone, "five")
    for screen, opener in {"seats": "Change of seats", "players": "Players", "export": "Export"}.items():
        phone.tap(opener)
        look(phone, screen)
        phone.tap("Close")
    phone.tap("Finish the game")
    look(phone, "results")
    phone.tap("Share the results")
    expect(phone.button("Save the picture")).to_be_visible()
    look(phone, "share-game")
    phone.tap("Close")
    phone.tap("History")
    look(phone, "history")
    phone.press(phone.page.locator(".games button"))
    look(phone, "past-game")
    phone.tap("Delete the game")
    look(phone, "confirm")


def test_the_screens_of_a_lesson_and_of_a_key(open_phone, look, tmp_path):
    with serving.tilesight(tmp_path, api_key="key") as server:
        phone = open_phone(f"{server.url}/#key=wrong")
        expect(phone.alert).to_contain_text("not this server's")
        look(phone, "key")
        phone.tap("My tiles")
        phone.page.get_by_role("textbox", name="Key").fill("key")
        phone.tap("Connect")
        expect(phone.button("Teach my tiles")).to_be_visible()
        look(phone, "tilesets")
        phone.tap("Teach my tiles")
        phone.page.get_by_label("Name of the set").fill("Ivory")
        look(phone, "naming")
        phone.tap("Next")
        look(phone, "laying-out")
        phone.choose("Choose a photo", sheet_of("123457r", "135k"))
        expect(phone.page.locator(".labels")).to_be_visible()
        look(phone, "labels")
        phone.press(phone.page.locator(".label").first)
        look(phone, "label")
        phone.tap("Close")
    look(phone, "unreachable")
