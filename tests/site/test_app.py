"""The page with the core on the device, in Chromium, served from a subfolder with no special headers."""

import io
import re

import pillow_heif
import pytest
from phone import PHONE, Phone
from PIL import Image
from playwright.sync_api import expect
from static_site import write_clip

from tilesight.imaging.decoding import decode
from tilesight.web.site.build import ROOT

REAL_HAND = "photos/dev/green-mat/images/green-mat-004.jpg"  # 122334555s 333z 55z
EXAMPLE = (ROOT / "examples/mahjong.jpg").read_bytes()
OFFLINE = "now works offline"
# Stands in for the permission prompt, keeps each camera track, and counts the frames sent to the core.
WATCH_CAMERA = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    window.isAllowed = false;
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        if (!isAllowed) throw new DOMException("Permission denied", "NotAllowedError");
        const stream = await open(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    };
    const post = Worker.prototype.postMessage;
    window.framesSent = 0;
    Worker.prototype.postMessage = function (message, transfer) {
        framesSent += message.job === "look";
        post.call(this, message, transfer);
    };
"""


@pytest.fixture
def phone(new_page):
    page = new_page(**PHONE)
    yield Phone(page)
    page.context.close()


@pytest.fixture(scope="module")
def next_release(build_site):
    words = (ROOT / "web/strings/frame.js").read_bytes()
    return build_site({"strings/frame.js": words.replace(b'"My tiles"', b'"Our tiles"')})


def tap_to_reload(phone, name):
    with phone.page.expect_event("load"):
        phone.page.locator(".banner button", has_text=name).click()


def tile_names(phone):
    return sorted(phone.tiles.evaluate_all("(tiles) => tiles.map((tile) => tile.title)"))


def test_offline_a_real_photo_is_scored_corrected_recorded_and_found_again(phone, host, outside_data):
    page = phone.page
    page.goto(host.url)
    expect(page.locator(".banner", has_text=OFFLINE)).to_be_visible()
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    large = [path for path in host.requests if "/runtime/" in path]
    assert len(large) == len(set(large)) == 8
    host.stop()

    page.reload()
    phone.start_game()
    phone.tap("Hand")
    phone.read(outside_data(REAL_HAND).read_bytes())
    assert tile_names(phone).count("4 Bamboo") == 1
    phone.tap_tile("1 Bamboo")
    phone.tap("4 Bamboo")
    phone.settle()
    assert tile_names(phone).count("4 Bamboo") == 2
    expect(phone.verdict).to_have_text("Winning hand")
    phone.record()
    phone.tap("Score sheet")
    expect(page.locator(".players b").first).not_to_have_text("0")
    totals = page.locator(".players b").all_inner_texts()

    page.reload()
    phone.tap("Score sheet")
    expect(page.locator(".players b")).to_have_text(totals)
    phone.tap("Rules")
    phone.tap("Look up a pattern")
    page.get_by_role("searchbox").fill("清一色")
    expect(page.locator("dialog summary").first).to_contain_text("Full Flush")
    expect(phone.alert).to_have_count(0)


def test_a_stalled_or_broken_first_load_and_a_broken_update_lose_nothing(phone, host, next_release):
    page = phone.page
    host.is_stalled = lambda path: "classifier" in path
    page.goto(host.url)
    phone.type_hand("[777z] 567m 123345p 2m +2m")  # with no networks
    phone.start_game()
    phone.tap("Hand")
    phone.tap("Put aside")
    phone.choose("Choose a photo", EXAMPLE)
    expect(phone.alert).to_contain_text("The download has stalled")
    assert 0.5 < phone.alert.locator("progress").evaluate("(bar) => bar.value") < 1

    host.is_stalled, host.is_refused, host.requests = lambda path: False, host.is_stalled, []
    phone.tap("Try again")
    while not any("classifier" in path for path in host.requests):
        page.wait_for_timeout(50)
    expect(phone.alert).to_contain_text("The download stopped")  # it would fail on two alerts
    expect(phone.alert.locator("progress")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_have_count(1)

    host.is_refused, host.requests = lambda path: False, []
    phone.tap("Try again")
    expect(page.locator(".banner", has_text=OFFLINE)).to_be_visible()
    assert [re.search(r"runtime/(\w+)", path)[1] for path in host.requests if "runtime/" in path] == [
        "classifier"
    ]
    expect(page.locator(".photo")).to_be_visible()
    phone.tap("My tiles")
    phone.choose("Import", (ROOT / "tests/vision/tilesets/version-1.tileset").read_bytes(), "old.tileset")
    expect(phone.button("Export Version 1")).to_be_visible()

    host.folder = next_release
    host.is_refused, host.requests = lambda path: path.endswith("/shell.js"), []
    look_for_update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing.state === "installing") await new Promise((go) => setTimeout(go, 100));
        return installing.state;
    }"""
    assert page.evaluate(look_for_update) == "redundant"
    old_folder = re.search(r"app-\w+", page.content())[0]
    assert page.evaluate("(path) => caches.match(path).then(Boolean)", f"{old_folder}/start.js")
    assert old_folder in page.evaluate("fetch('./').then((reply) => reply.text())")

    host.is_refused = lambda path: False
    assert page.evaluate(look_for_update) == "installed"
    assert not any("runtime/" in path for path in host.requests)
    host.stop()
    tap_to_reload(phone, "Update")
    phone.tap("Our tiles")
    expect(phone.button("Export Version 1")).to_be_visible()
    phone.tap("Score sheet")
    expect(page.locator(".players")).to_contain_text("Dai")
    assert not page.evaluate("(path) => caches.match(path).then(Boolean)", f"{old_folder}/start.js")


def test_a_photo_outlasts_a_release_that_leaves_the_host_half_downloaded(phone, host, next_release):
    refused = []
    host.is_refused = lambda path: "runtime/core" in path and not refused.append(path)
    phone.page.goto(host.url)
    expect(phone.alert).to_contain_text("The download stopped")
    phone.choose("Choose a photo", EXAMPLE)
    expect(phone.button("Cancel")).to_be_visible()
    # The photo makes it try again, and that must fail too before the host changes.
    assert any(phone.page.wait_for_timeout(100) or len(refused) > 1 for _ in range(1200))
    expect(phone.alert).to_contain_text("The download stopped")

    host.folder, host.is_refused = next_release, lambda path: False
    tap_to_reload(phone, "Try again")
    expect(phone.button("Our tiles")).to_be_visible()
    expect(phone.page.locator(".photo")).to_be_visible()


def test_the_viewfinder_takes_a_hand_but_no_clutter_and_stops_the_camera(phone, host, clip, outside_data):
    page = phone.page
    write_clip(
        clip, decode(outside_data("photos/dev/red-cloth-scatter/images/red-cloth-scatter-001.jpg")).pixels
    )
    page.add_init_script(WATCH_CAMERA)
    page.goto(host.url)
    phone.tap("Take a photo")
    expect(phone.alert).to_contain_text("The camera is not allowed")
    expect(page.get_by_label("Photos", exact=True)).to_be_attached()

    page.evaluate("isAllowed = true")
    phone.tap("Try again")
    expect(page.locator(".viewfinder rect").first).to_be_visible()
    phone.until("framesSent > 8 || document.querySelector('.verdict')")
    expect(phone.button("Shutter")).to_be_visible()
    page.go_back()
    phone.until("tracks.length && tracks.every((track) => track.readyState === 'ended')")

    write_clip(clip, decode(outside_data(REAL_HAND)).pixels)
    phone.tap("Take a photo")
    phone.scored()
    filmed = tile_names(phone)
    bamboos = [f"{number} Bamboo" for number in "122334555"]
    assert filmed == [*bamboos, *["West"] * 3, *["White Dragon"] * 2]
    assert page.evaluate("tracks.map((track) => track.readyState)") == ["ended"] * 2


def test_a_full_store_and_a_heic_photo_get_plain_messages(phone, host):
    page = phone.page
    origin = re.match(r"http://[^/]+", host.url)[0]
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1000})
    page.goto(host.url)
    expect(phone.alert).to_contain_text("works only while online")

    heic = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 64))).save(heic)
    phone.choose("Choose a photo", heic.getvalue(), "hand.heic")
    expect(phone.alert.filter(has_text="choose a JPEG")).to_be_visible()
    phone.tap("My tiles")
    phone.choose("Import", (ROOT / "tests/vision/tilesets/version-1.tileset").read_bytes(), "old.tileset")
    expect(phone.alert.filter(has_text="the tile set was not saved")).to_be_visible()


@pytest.mark.parametrize("missing", ["WebAssembly", "OffscreenCanvas"])
def test_a_browser_that_is_too_old_is_told_what_to_do(phone, host, missing):
    phone.page.add_init_script(f"delete window.{missing}")
    phone.page.goto(host.url)
    expect(phone.alert).to_contain_text("tilesight serve --lan")
    assert not any("runtime/" in path for path in host.requests)
