"""The app learns a table's tiles as hands are recorded, in Chromium and offline."""

import random

from phone import PHONE, Phone
from playwright.sync_api import expect

from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.scenes.arrange import in_rows
from tilesight.datasets.scenes.render import photograph
from tilesight.vision.tilesets.learn.rows import parse_rows


class OddEast(TileSet):
    """An ordinary set, but for an East that no model has seen."""

    def face(self, kind):
        return InventedTiles(1).face(kind) if kind == "1z" else super().face(kind)


def photo_of(hand, seed):
    tiles, rng = OddEast(3, Materials()), random.Random(seed)
    return photograph(in_rows(parse_rows(hand), tiles, rng), [], tiles, rng, tilt=15, yaw=0, fill=0.85).jpeg


def test_a_corrected_hand_is_recorded_and_its_tile_is_read_right_after_a_restart(new_page, host):
    page = new_page(**PHONE)
    phone = Phone(page)
    page.goto(host.url)
    expect(page.locator(".banner", has_text="now works offline")).to_be_visible()
    host.stop()
    page.reload()
    phone.start_game()
    phone.tap("Hand")
    phone.read(photo_of("123456789m777p11z", 0))
    easts = phone.tiles.and_(page.get_by_title("East"))
    misread = phone.tiles.and_(page.locator(":not([title$=Characters], [title='7 Dots'], [title^=East])"))
    assert easts.count() < 2
    while misread.count():
        phone.press(misread.first)
        phone.tap("East", within="Change it to")
        phone.scored()
    expect(easts).to_have_count(2)
    phone.settle()
    phone.record()
    expect(page.locator(".remembered")).to_contain_text("Remembered: East")

    page.reload()
    phone.tap("Hand")
    phone.read(photo_of("111z234567p789m55m", 1))
    expect(easts).to_have_count(3)
    page.context.close()
