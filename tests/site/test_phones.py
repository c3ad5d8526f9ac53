"""What real phones do, made to happen in Chromium at 320 px. Most tests share one load of the app."""

import gzip
import re
from pathlib import Path

import pytest
import serving
from phone import PHONE, Phone
from playwright.sync_api import expect
from static_site import FileServer
from traffic import sheet_of

from tilesight.web.site.archives import read_folder
from tilesight.web.site.build import ROOT

CONDITIONS = Path(__file__).with_name("conditions.js")
EXAMPLE = (ROOT / "examples/mahjong.jpg").read_bytes()
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
TOO_OLD = "This browser is too old"
# The classifier's numbers come out in the wrong order, and the detector's rightly.
MISCOMPUTING = b"""
    import { InferenceSession } from "../vendor/onnxruntime.js";
    const { run } = InferenceSession.prototype;
    InferenceSession.prototype.run = async function (...values) {
        const results = await run.apply(this, values);
        for (const { data, dims } of Object.values(results)) if (dims.length === 2) data.reverse();
        return results;
    };
"""


@pytest.fixture(scope="module")
def serve_with(build_site):
    """Serves the site with a script that its worker runs before anything else."""
    servers = []

    def serve(script):
        worker = b'import "./first.js";\n' + (ROOT / "web/device/worker/worker.js").read_bytes()
        changed = {"device/worker/first.js": script, "device/worker/worker.js": worker}
        servers.append(FileServer(build_site(changed)))
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def loaded(serve_with, new_page):
    page = new_page(**SMALL_PHONE, permissions=["clipboard-read", "clipboard-write"])
    phone = Phone(page)
    page.add_init_script(path=CONDITIONS)
    page.goto(serve_with(CONDITIONS.read_bytes()).url)
    expect(page.locator(".banner", has_text="now works offline")).to_be_visible()
    return phone


@pytest.fixture
def ipad(loaded):
    """An installed app on an iPad with little memory and several lenses, on its first screen."""
    loaded.tap("Hand")
    if loaded.verdict.count():
        loaded.tap("Put aside")
    return loaded


def test_the_app_is_at_most_20_mb_gzipped(site):
    assert sum(len(gzip.compress(content, 6)) for content in read_folder(site).values()) <= 20_000_000


def test_the_screen_is_on_for_the_first_load_a_lesson_and_a_game_and_not_otherwise(ipad):
    assert ipad.page.evaluate("[locks.length > 0, isAwake()]") == [True, False]
    ipad.tap("My tiles")
    ipad.tap("Teach my tiles")
    ipad.until("isAwake()")
    ipad.tap("Back")
    ipad.until("!isAwake()")
    ipad.start_game()
    ipad.until("isAwake()")
    ipad.page.evaluate("locks.forEach((lock) => lock.release())")  # as when another app is opened
    ipad.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ipad.until("isAwake()")


def test_a_photo_is_read_with_no_large_memory_and_no_wasm_gc(ipad):
    ipad.read(EXAMPLE)
    assert ipad.tiles.count() >= 14
    (worker,) = ipad.page.workers
    assert worker.evaluate("gcModules") == 0
    to_over_1_gb = "() => { try { pythonMemory.grow(16384); } catch (error) { return error.name; } }"
    assert worker.evaluate(to_over_1_gb) == "RangeError"


def test_an_installed_app_saves_by_the_share_sheet_and_opens_a_file_of_any_name(ipad):
    page, downloads = ipad.page, []
    page.on("download", downloads.append)
    ipad.tap("My tiles")
    assert not page.get_by_label("Import", exact=True).get_attribute("accept")
    ipad.choose("Import", (ROOT / "tests/vision/tilesets/version-1.tileset").read_bytes(), "set.tileset.txt")
    page.evaluate("shareRefusal = 'NotAllowedError'")  # the tap is too long ago by the time the file is made
    ipad.tap("Export Version 1")
    ipad.press(page.locator(".notice", has_text="Version 1.tileset").get_by_role("button").first)
    ipad.until("shared.length")
    assert page.evaluate("shared[0].text().then((text) => [shared[0].name, text.slice(0, 2)])") == [
        "Version 1.tileset",
        "PK",
    ]
    assert downloads == []


def test_the_lens_can_be_switched_and_the_torch_lit_and_the_camera_app_is_always_there(ipad):
    page = ipad.page
    controls = page.locator(".viewfinder :is(.button, .shutter)")
    open_lenses = "tracks.filter((track) => track.readyState === 'live').map((track) => track.deviceId)"
    ipad.tap("Take a photo")
    expect(ipad.button("Switch lens 1/3")).to_be_visible()
    expect(ipad.button("Torch")).to_have_count(0)
    for shown, opened in (("2/3", "wide"), ("3/3", "main")):  # the busy one does not end the round
        ipad.tap(re.compile("Switch lens"))
        expect(ipad.button(f"Switch lens {shown}")).to_be_visible()
        assert page.evaluate(open_lenses) == [opened]
    ipad.tap("Torch")
    expect(ipad.button("Torch")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("tracks.at(-1).torch")
    assert ipad.covered(controls) + ipad.cut_off() == []
    ipad.tap("Close the camera")
    assert page.evaluate(open_lenses) == []

    page.evaluate("isCameraRefused = true")
    ipad.tap("Take a photo")
    expect(ipad.alert).to_contain_text("The camera is not allowed")
    for language in ("ja", "en"):
        page.locator(".top select").select_option(language, force=True)
        assert ipad.covered(controls) + ipad.cut_off() == []
    page.evaluate("isCameraRefused = false")
    ipad.tap("Try again")
    expect(ipad.button("Switch lens 3/3")).to_be_visible()
    expect(page.get_by_label("Camera app")).to_have_attribute("capture", "environment")
    ipad.read(EXAMPLE, "Camera app")
    assert page.evaluate(open_lenses) == []


def test_the_label_grid_fits_and_no_notice_covers_a_question(ipad):
    page = ipad.page
    ipad.tap("My tiles")
    ipad.tap("Teach my tiles")
    page.get_by_label("Name of the set").fill("Ivory")
    ipad.tap("Next")
    ipad.choose("Choose a photo", sheet_of("123457r", "135k"))
    expect(page.locator(".labels")).to_be_visible()
    assert ipad.cut_off() == []
    for _ in range(3):
        ipad.tap("Back")

    ipad.tap("Hand")
    ipad.read(EXAMPLE)
    notice = page.locator(".bottom .notice")  # that Back again leaves the page
    while not notice.count():
        page.go_back()  # through the other tabs
    ipad.tap("Hand")
    answer = page.locator("main .first button").last
    bar, box = page.locator(".bottom").bounding_box(), answer.bounding_box()
    to_just_above_the_bar = box["y"] + box["height"] - bar["y"] + 4
    page.evaluate("(down) => scrollBy(0, down)", to_just_above_the_bar)
    page.go_back()
    expect(notice).to_be_visible()
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    assert ipad.covered(answer) + ipad.cut_off() == []


def report_of(phone):
    phone.tap("Check this phone")
    report = phone.page.get_by_role("textbox", name="Report")
    expect(report).to_have_value(re.compile("Live camera"))
    return report.input_value()


def test_check_this_phone_gives_a_report_to_paste_and_sends_nothing(ipad):
    page, sent = ipad.page, []
    page.on("request", lambda request: request.url.startswith("blob:") or sent.append(request.url))
    report = report_of(ipad)
    assert page.evaluate("navigator.userAgent") in report
    for line in (
        r"^tilesight \d+\.\d+.* \(app-\w+\)",
        r"known picture: ok \(read in \d+ ms\)",
        r"Kind of device: ok .* 5 touch points",
        r"Saving files: ok \(share sheet\)",
        r"Live camera: ok .*lenses: 3",
    ):
        assert re.search(line, report), report
    assert report.count(": ok") == page.locator(".checks li").count(), report
    assert ipad.cut_off() == []
    ipad.tap("Copy the report")
    expect(ipad.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == report
    assert page.evaluate("tracks.every((track) => track.readyState === 'ended')")
    assert sent == []
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_browser_that_computes_wrongly_is_called_too_old_and_reads_no_photo(serve_with, new_page):
    phone = Phone(new_page(**SMALL_PHONE))
    phone.page.add_init_script("delete Navigator.prototype.mediaDevices")
    phone.page.goto(serve_with(MISCOMPUTING).url)
    expect(phone.alert).to_contain_text(TOO_OLD)
    phone.choose("Choose a photo", EXAMPLE)
    expect(phone.page.locator("main [role=alert]")).to_contain_text(TOO_OLD)
    phone.tap("Cancel")
    assert "known picture: failed" in report_of(phone)
    assert phone.page.evaluate("localStorage.getItem('tilesight.device.checked')") is None
    phone.tap("Close")
    phone.type_hand("[777z] 567m 123345p 2m +2m")
    phone.page.context.close()


def test_a_server_with_its_own_key_stops_asking_once_the_link_is_opened(new_page, tmp_path):
    with serving.tilesight(tmp_path, api_key="a+b/c=") as server:
        first = Phone(new_page(**SMALL_PHONE))
        second = Phone(first.page.context.new_page())
        for phone in (first, second):
            phone.page.goto(server.url)
            expect(phone.page.locator("main")).to_contain_text("needs its key")
            expect(phone.page.locator("main")).not_to_contain_text("QR")
        second.page.goto(f"{server.url}/#key=a+b/c=")
        for phone in (second, first):
            expect(phone.button("Enter tiles")).to_be_enabled()
            expect(phone.alert).to_have_count(0)
        first.page.context.close()
