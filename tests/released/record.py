"""Records the installed release in a folder named for its version, which is never written again.

    make site
    PYTHONPATH=tests/support:benchmarks python tests/released/record.py VERSION

It records what the manual shows and what the release stores, and nothing else.
"""

import inspect
import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import browser
import games
import manual
import release
import release_model
import serving
from fastapi.testclient import TestClient
from release import ANY_TEXT, RECORDS, ROOT

from tilesight.api import Settings, create_app
from tilesight.api.server.lan import lasting_key
from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.scoring import new_game, next_hand
from tilesight.vision import TileSets

RECORD = RECORDS / sys.argv[1]
PACKAGES = ("tilesight.scoring", "tilesight.scoring.sheet", "tilesight.vision", "tilesight.api")
COMMANDS = [
    *("score", "read", "rules", "serve", "learn", "tilesets", "label", "train", "eval", "render"),
    *(f"tilesets {name}" for name in ("list", "remove", "export", "import", "improve")),
]
# The other classes are results, which a program receives and never builds.
BUILT = {"Hand", "Meld", "Tile", "Situation", "Reader", "TileSets", "TilesightError"}
# Every word that the manual sets as code.
SHOWN = {
    word
    for page in manual.PAGES.values()
    for code in re.findall(r"(?s)```.*?```|`.*?`", page)
    for word in re.findall(r"\w+", code)
}
CONSTANTS = ("LANGUAGES", "RULE_NAMES", "MAX_BYTES", "MAX_JPEG_PIXELS", "MAX_PIXELS", "STANDARD_SHEETS")
WORDING = {
    "message",
    "verdict",
    "text",
    "label",
    "name_zh",
    "title",
    "description",
    "limit_text",
    "limit_name",
}


def write(name, data):
    if name.endswith(".jsonl"):
        text = "\n".join(json.dumps(line, ensure_ascii=False, separators=(",", ":")) for line in data)
    else:
        text = json.dumps(data, ensure_ascii=False, indent=1)
    (RECORD / name).write_text(text + "\n", "utf-8")


def without_wording(data, parent=""):
    """Sentences may be reworded; a hand's text is notation, and may not."""
    if isinstance(data, list):
        return [without_wording(item, parent) for item in data]
    if not isinstance(data, dict):
        return data
    worded = set() if parent == "hand" else WORDING | {"name"} if parent == "patterns" else WORDING
    return {k: ANY_TEXT if k in worded and v else without_wording(v, k) for k, v in data.items()}


def interface():
    for package in PACKAGES:
        for name, value in release.exported(package).items():
            if name not in SHOWN:
                continue
            entry = {"package": package, "name": name}
            if name in CONSTANTS:
                entry["value"] = dict(value) if name == "STANDARD_SHEETS" else value
            if inspect.isfunction(value) or name in BUILT:
                entry["parameters"] = release.parameters(value)
            if inspect.isclass(value):
                names = [each for each in release.attributes(value) if each in SHOWN and name != "RuleSet"]
                methods = [each for each in names if inspect.isroutine(getattr(value, each, None))]
                entry["attributes"] = names
                entry["methods"] = {
                    each: release.parameters(getattr(value, each))
                    for each in methods
                    if callable(getattr(value, each))
                }
            yield entry


def record_home(home):
    os.environ["TILESIGHT_HOME"] = str(home)
    sheet = sheet_scene([["1m", "2m", "3p", "4s", "1z"]], InventedTiles(1), 1).jpeg
    (RECORD / "learnt-sheet.jpg").write_bytes(sheet)
    TileSets().learn("我家 set", sheet, "12m3p4s1z", accept_disputed=True)
    lasting_key(home)
    kept = shutil.ignore_patterns("cache", ".*", "*.lock")
    shutil.copytree(home, RECORD / "home", ignore=kept)


def record_replies(client):
    write("catalogue.json", release.catalogue(client))
    requests = manual.requests()
    write(
        "replies.jsonl",
        ({"request": each, "reply": without_wording(release.send(client, each))} for each in requests),
    )
    stored = [(about, sheet.to_json()) for about, sheet in games.sheets()]
    write(
        "sheets.jsonl",
        (
            {"about": about, "sheet": sheet, "shows": release.sheet_outlines(client, sheet)}
            for about, sheet in stored
        ),
    )


def runs():
    folder = RECORD / "house-rules"
    folder.mkdir()
    for name, saved in manual.house_rules().items():
        (folder / name).write_bytes(saved)
    for arguments in manual.command_lines(sorted(folder.iterdir())):
        status, output = release.run_command(arguments)
        lines = [without_wording(json.loads(line)) for line in output.splitlines()]
        yield {"arguments": arguments, "status": status, "lines": lines}


def programs(server):
    for page, program in manual.programs():
        yield {"page": page, "program": program, "numbers": release.printed_numbers(program, server)}


def main():
    os.chdir(ROOT)
    RECORD.mkdir()
    os.environ["TILESIGHT_LANGUAGE"] = "en"
    write("interface.jsonl", interface())
    write("flags.json", {command: release.flags_of(command) for command in COMMANDS})
    write("settings.json", Settings().model_dump(mode="json"))
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as served:
        os.environ["TILESIGHT_HOME"] = home
        with TestClient(create_app(Settings())) as client:
            record_replies(client)
        write("runs.jsonl", runs())
        with serving.tilesight(Path(served)) as server:
            write("programs.jsonl", programs(server))
        record_home(Path(home))
    game = new_game("mcr")
    game = next_hand("mcr", game, {"kind": "win", "seat": "south", "payments": [-27, 43, -8, -8]})
    game = next_hand("mcr", game, {"kind": "false_win", "seat": "west", "payments": [10, 10, -30, 10]})
    write("game.json", {"game": game, "after_a_draw": next_hand("mcr", game, {"kind": "draw"})})
    release_model.write_model(RECORD / "model")
    (tileset,) = RECORD.glob("home/tilesets/*.tileset")
    write("browser.json", browser.stored(ROOT / "build/site", tileset.read_bytes()))


if __name__ == "__main__":
    main()
