"""Measures the app in Chromium, beside bare Pyodide and CPython on one thread.

make site
python benchmarks/device.py PHOTOS [size start photo hands memory viewfinder clips]

PHOTOS holds dev/hands.jsonl and the photos that it names.
"""

import argparse
import gzip
import json
import re
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import _test_helpers  # noqa: F401
from phone import Phone
from PIL import Image
from playwright.sync_api import Page, sync_playwright
from static_site import FileServer, chromium_path, fake_camera, handheld, tab_megabytes, write_clip

from tilesight.imaging.decoding import decode
from tilesight.imaging.pixels import Picture
from tilesight.models.waiting import wait
from tilesight.scoring import Hand, TilesightError, parse_tiles
from tilesight.vision import Reader
from tilesight.vision.viewfinder import Viewfinder
from tilesight.web.site import packages
from tilesight.web.site.archives import read_folder, write_folder
from tilesight.web.site.build import CACHE, ROOT

SITE = ROOT / "build/site"
ROUNDS = 5
BETWEEN_TAPS = 1000  # milliseconds: the page ignores a double tap
TWELVE_MEGAPIXELS = [f"dev/standing/standing-00{number}.jpg" for number in (3, 6, 7)]
FILMED = [
    "dev/hk-games/images/hk-games-004.jpg",
    "dev/green-mat/images/green-mat-003.jpg",
    TWELVE_MEGAPIXELS[0],
]
CLUTTER = [
    "dev/clutter",
    "dev/red-cloth-scatter",
    "dev/set-sheets",
    "dev/xiangqi-dark",
    "dev/xiangqi-strangers",
]

BARE_WORKER = b'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
START_BARE = """async () => {
    const started = performance.now();
    await new Promise((done) => (new Worker("bare/worker.js", { type: "module" }).onmessage = done));
    return performance.now() - started;
}"""
START_APP = """async () => {
    const started = performance.now();
    window.app = await (await import("./tilesight.js")).open();
    const scoring = performance.now() - started;
    await app.ready();
    return [scoring, performance.now() - started];
}"""
RECOGNIZE = """async (input) => {
    const started = performance.now();
    const reply = await app.recognize(input.files[0]).catch(() => null);
    return [performance.now() - started, reply?.hand];
}"""
ENOUGH_FRAMES = """async () => {
    const isDone = () => frameTimes.length > 12 || (frameTimes.length && !document.querySelector(".camera"));
    while (!isDone()) await new Promise((go) => setTimeout(go, 100));
}"""
NOTE_FRAMES = """
    const post = Worker.prototype.postMessage;
    window.frameTimes = [];
    Worker.prototype.postMessage = function (message, transfer) {
        if (message.job === "look") frameTimes.push(performance.now());
        post.call(this, message, transfer);
    };
"""


@contextmanager
def opened(path: str = "blank.html", flags: list[str] | None = None) -> Iterator[Page]:
    """A page in a new browser, beside the site and an unchanged copy of Pyodide."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(SITE, folder, dirs_exist_ok=True)
        names = (
            "pyodide.mjs",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "python_stdlib.zip",
            "pyodide-lock.json",
        )
        bare = packages.npm_files(packages.PYODIDE, CACHE, *names)
        write_folder(Path(folder, "bare"), bare | {"worker.js": BARE_WORKER})
        Path(folder, "blank.html").write_text('<!doctype html><input type="file">')
        server = FileServer(Path(folder))
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=["--disable-gpu", *(flags or [])]
        )
        page = browser.new_context(locale="en", viewport={"width": 360, "height": 740}).new_page()
        page.set_default_timeout(180_000)
        page.add_init_script(NOTE_FRAMES)
        Phone(page)  # one that has been asked what its table plays
        page.goto(server.url + path)
        yield page
        browser.close()
        server.stop()


def recognize(page: Page, photo: Path) -> tuple[float, Any]:
    """Milliseconds, and the hand as JSON."""
    page.locator("input").set_input_files(photo)
    return tuple(page.locator("input").evaluate(RECOGNIZE))


def truths(photos: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (photos / "dev/hands.jsonl").read_text("utf-8").splitlines()]


def is_exact(hand: Hand | None, truth: dict[str, Any]) -> bool:
    if hand is None:
        return False
    tiles = [*hand.concealed, *(tile for meld in hand.melds for tile in meld.tiles), hand.winning_tile]
    same_tiles = Counter(filter(None, tiles)) == Counter(parse_tiles(truth["tiles"]))
    return same_tiles and len(hand.bonus) == truth["flowers"]


def size(_: Path) -> None:
    sizes = {name: len(gzip.compress(content, 6)) for name, content in read_folder(SITE).items()}
    scoring = sum(count for name, count in sizes.items() if not any(w in name for w in ("numpy", "onnx")))
    print(f"Gzipped: {sum(sizes.values()) / 1e6:.1f} MB, of which typed hands need {scoring / 1e6:.1f} MB")


def start(_: Path) -> None:
    bare, ours = [], []
    for _round in range(3):
        for script, times in ((START_BARE, bare), (START_APP, ours)):
            with opened() as page:
                times.append(page.evaluate(script))
    scoring, ready = (median(times) for times in zip(*ours, strict=True))
    print(f"Bare Pyodide starts in {median(bare):.0f} ms. The app scores after {scoring:.0f} ms")
    print(f"Ready to read after {ready:.0f} ms: {ready / median(bare):.2f} times bare Pyodide's start")


def photo(photos: Path) -> None:
    reader = Reader(threads=1)
    with opened() as page:
        page.evaluate(START_APP)
        for path in (photos / name for name in TWELVE_MEGAPIXELS):
            native, browser = [], []
            for _round in range(ROUNDS):
                started = time.perf_counter()
                reader.score(path).to_json()
                native.append((time.perf_counter() - started) * 1000)
                browser.append(recognize(page, path)[0])
            here, there = median(native), median(browser)
            print(f"{path.name}: {there:.0f} ms, against CPython's {here:.0f} ms: {there / here:.1f} times")


def hands(photos: Path) -> None:
    reader, counts = Reader(threads=1), Counter[str]()
    known = truths(photos)
    with opened() as page:
        page.evaluate(START_APP)
        for truth in known:
            found = recognize(page, photos / truth["photo"])[1]
            try:
                native = reader.score(photos / truth["photo"]).report.hand
            except TilesightError:
                native = None
            exact = {
                "app": is_exact(found and Hand.from_json(found), truth),
                "command": is_exact(native, truth),
            }
            counts.update(name for name, holds in exact.items() if holds)
            if len(set(exact.values())) > 1:
                print(f"  {truth['photo']}: exact in {exact}")
    print(f"Exact hands of {len(known)}: {counts['app']} in the app, {counts['command']} with the command")


def read_on_page(page: Page, photo: Path) -> None:
    page.get_by_label("Choose a photo").set_input_files(photo)
    page.locator(".verdict[aria-busy=false], main [role=alert]").first.wait_for()
    page.wait_for_timeout(BETWEEN_TAPS / 2)
    page.get_by_role("button", name=re.compile("^(Put aside|Cancel)$")).first.click()


def memory(photos: Path) -> None:
    """The tab's resident memory after 50 photos, the 12 MP ones among them, and then after 48 MP ones."""
    names = [*TWELVE_MEGAPIXELS, *(truth["photo"] for truth in truths(photos))]
    with tempfile.TemporaryDirectory() as folder:
        large = [Path(folder, Path(name).name) for name in TWELVE_MEGAPIXELS]
        for name, path in zip(TWELVE_MEGAPIXELS, large, strict=True):
            with Image.open(photos / name) as image:
                image.resize((2 * image.width, 2 * image.height)).save(path, quality=90, exif=image.getexif())
        for title, address, read in (
            ("tilesight.js", "blank.html", recognize),
            ("The page", "", read_on_page),
        ):
            with opened(address) as page:
                if address:
                    page.evaluate(START_APP)
                for name in list(dict.fromkeys(names))[:50]:
                    read(page, photos / name)
                usual = tab_megabytes()
                for path in large:
                    read(page, path)
                print(f"{title}: {usual:.0f} MB after 50 photos, {tab_megabytes():.0f} MB after 48 MP ones")
                devtools = page.context.new_cdp_session(page)
                devtools.send("Memory.simulatePressureNotification", {"level": "moderate"})
                page.wait_for_timeout(5 * BETWEEN_TAPS)
                print(f"  {tab_megabytes():.0f} MB once the system asks for memory back")


def viewfinder(photos: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder, "clip.y4m")
        write_clip(clip, decode(photos / FILMED[0]).pixels)
        with opened("", fake_camera(clip)) as page:
            for name in FILMED:
                write_clip(clip, decode(photos / name).pixels)
                gaps: list[float] = []
                while len(gaps) < 12:
                    page.wait_for_timeout(BETWEEN_TAPS)
                    page.locator("button", has_text=re.compile("Take a photo|New photo")).first.click()
                    page.evaluate(ENOUGH_FRAMES)
                    if page.locator(".camera").count():
                        page.go_back()
                    gaps += [b - a for a, b in pairwise(page.evaluate("frameTimes.splice(0)"))]
                print(f"{name}: {1000 * len(gaps) / sum(gaps):.1f} viewfinder frames a second")


def clips(photos: Path) -> None:
    """The viewfinder's decisions on ten shaking frames of each photo, in CPython."""
    host, counts = Reader(threads=1).host, Counter[str]()

    def taken(path: Path) -> Any:
        finder = Viewfinder(host)
        frames = handheld(decode(path, at_least=1280).pixels, 10, blurred=[1])
        glimpses = (wait(finder.look(Picture(frame, *frame.shape[1::-1]))) for frame in frames)
        return next((glimpse.taken.report for glimpse in glimpses if glimpse.taken), None)

    for truth in truths(photos):
        report = taken(photos / truth["photo"])
        outcome = "not taken" if not report else "right" if is_exact(report.hand, truth) else "wrong"
        outcome += ", with a doubt" if report and report.review else ""
        counts[f"{'complete' if truth['complete'] else 'incomplete'} hand, {outcome}"] += 1
        if outcome != ("right" if truth["complete"] else "not taken"):
            print(f"  {truth['photo']}: {outcome}")
    for path in (path for folder in CLUTTER for path in sorted((photos / folder).rglob("*.jpg"))):
        counts[f"clutter, {'taken' if (report := taken(path)) else 'not taken'}"] += 1
        if report:
            print(f"  {path}: taken")
    print("\n".join(f"{count:3} {outcome}" for outcome, count in sorted(counts.items())))


def main() -> None:
    measures = {each.__name__: each for each in (size, start, photo, hands, memory, viewfinder, clips)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("photos", type=Path)
    parser.add_argument("measures", nargs="*", default=list(measures))
    arguments = parser.parse_args()
    for name in arguments.measures:
        measures[name](arguments.photos)


if __name__ == "__main__":
    main()
