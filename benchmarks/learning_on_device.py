"""Measures, in Chromium, how long remembering a hand takes and what a full set adds to a photo.

    make site
    python benchmarks/learning_on_device.py

The hands are rendered in an invented design, so that every face has to be matched and learnt. Hands of an
ordinary design are then read with that set, and with a full set of their own. Times are given by the clock,
and as the CPU time of the browser's tab, which other programs do not stretch.
"""

import os
import tempfile
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from device import START_APP, opened
from learning_in_play import photos_of
from playwright.sync_api import Page

from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.vision import TileSets
from tilesight.vision.tilesets.learn.rows import parse_rows

INVENTED, ORDINARY, SHEETS, HANDS = InventedTiles(0), TileSet(0, Materials()), 12, 6
READ = "(input, tileset) => app.recognize(input.files[0], tileset ? { tileset } : {}).then(() => {})"
IMPORT = "(input, name) => app.importTileset(input.files[0], { name })"
# Gives the longest that a tap's call waited meanwhile.
REMEMBER = """async (input, [name, faces]) => {
    let [isDone, longest] = [false, 0];
    const lesson = app.improveTileset(name, input.files[0], { faces, create: true });
    lesson.finally(() => (isDone = true));
    while (!isDone) {
        const started = performance.now();
        await app.score({ hand: "[777z] 123456p 78p 55s +9p" });
        longest = Math.max(longest, performance.now() - started);
        await new Promise((go) => setTimeout(go, 250));
    }
    return lesson.then(() => longest);
}"""


def full_set(tiles: TileSet) -> bytes:
    sheets = [sheet_scene(parse_rows("mahjong"), tiles, seed, 1280) for seed in range(SHEETS)]
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILESIGHT_HOME"] = home
        sets = TileSets()
        for sheet in sheets:
            faces = [{"tile": face.kind, "box": face.box} for face in sheet.boxes]
            sets.learn("full", sheet.jpeg, faces=faces, add=True)
        print(f"A full set has {sets.list()[0].faces} faces")
        return sets.export("full")


def tab_seconds() -> float:
    tabs = [each for each in psutil.Process().children(True) if "--type=renderer" in " ".join(each.cmdline())]
    return sum(sum(tab.cpu_times()[:2]) for tab in tabs)


def timed(page: Page, script: str, argument: Any) -> tuple[float, float, Any]:
    """Seconds by the clock and of CPU, and the script's result."""
    now = "performance.now() / 1000"
    started, used = page.evaluate(now), tab_seconds()
    result = page.locator("input").evaluate(script, argument, timeout=0)
    return page.evaluate(now) - started, tab_seconds() - used, result


def main() -> None:
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, opened() as page:

        def choose(content: bytes) -> None:
            Path(folder, "file").write_bytes(content)
            page.locator("input").set_input_files(Path(folder, "file"))

        page.evaluate(START_APP)
        for name, tiles in (("full", INVENTED), ("own", ORDINARY)):
            choose(full_set(tiles))
            timed(page, IMPORT, name)
        for photo, truth, _ in islice(photos_of(INVENTED, crowded=False), HANDS):
            choose(photo)
            faces = [{"tile": face.kind, "box": face.box} for face in truth]
            times["A photo with no set"].append(timed(page, READ, None))
            times["A photo with the full set"].append(timed(page, READ, "full"))
            times["Remembering a hand in a new set"].append(timed(page, REMEMBER, ["new", faces]))
            faces[0]["tile"] = "1j"  # or a full set would have nothing to learn
            times["Remembering a hand in the full set"].append(timed(page, REMEMBER, ["full", faces]))
        for photo, _, _ in islice(photos_of(ORDINARY, crowded=False), 2 * HANDS):
            choose(photo)
            times["Ordinary tiles with no set"].append(timed(page, READ, None))
            times["Ordinary tiles with the full set"].append(timed(page, READ, "full"))
            times["Ordinary tiles with their own set"].append(timed(page, READ, "own"))
    for title, ((first, first_cpu, first_wait), *rest) in times.items():
        clock, cpu, waits = zip(*rest, strict=True)
        print(f"{title}: {median(clock):.2f} s, {median(cpu):.2f} s of CPU", end="")
        print(f" (the first time {first:.2f} s, {first_cpu:.2f} s of CPU)", end="")
        print(f". A tap waited at most {max(waits):.0f} ms ({first_wait:.0f} ms)" if first_wait else "")


if __name__ == "__main__":
    main()
