"""The routes with no server round them, as a browser calls them."""

import asyncio
import json
import random
import subprocess
import sys

import serving

from tilesight.api.calls import ROUTES, call
from tilesight.scoring.sheet import ScoreSheet

WINNER = {"hand": "[777z] 123456p 78p 55s +9p", "situation": {"seat_wind": "south", "discarder": "east"}}
EXAMPLE = serving.ROOT / "examples" / "mahjong.jpg"
CALLS = [
    ("settle", {"hand": "777z 567m 123345p 22m", "answers": {"claimed": "666z"}}),
    ("start_sheet", {"rules": "riichi"}),
    ("score", WINNER),
    ("list_questions", WINNER),
    ("advance_game", {"rules": "taiwan", "outcome": {"kind": "draw"}}),
    ("list_rules", None),
    ("list_tiles", None),
    ("score", {"hand": "123x"}),
    ("score", {"hnad": "123m"}),
]
WITHOUT_LIBRARIES = """
import runpy, sys
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "pydantic", "numpy", "tilesight.vision"]))
runpy.run_module("tilesight.api.stdio", run_name="__main__")
"""


def test_a_call_needs_no_framework_or_numpy_and_gives_what_the_server_gives(client):
    lines = [json.dumps({"route": name, "request": request, "language": "ja"}) for name, request in CALLS]
    command = [sys.executable, "-c", WITHOUT_LIBRARIES]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    assert done.stderr == ""
    for (name, request), line in zip(CALLS, done.stdout.splitlines(), strict=True):
        served = client.request(ROUTES[name].method, f"{ROUTES[name].path}?lang=ja", json=request)
        assert json.loads(line) == {"status": served.status_code, "body": served.json()}


def test_an_unknown_route_is_refused():
    assert asyncio.run(call("nothing")).status == 404


def test_a_photo_is_read_with_no_framework_and_fields_of_any_json_type(client, photo):
    fields = {"rules": {"extends": "hong-kong"}, "self_drawn": True, "region": [0, 0, 9999, 9999]}
    line = json.dumps({"route": "recognize", "request": fields, "photos": [str(EXAMPLE)]})
    program = WITHOUT_LIBRARIES.replace(', "numpy", "tilesight.vision"', "")
    done = subprocess.run([sys.executable, "-c", program], input=line, capture_output=True, text=True)
    form = {"rules": json.dumps(fields["rules"]), "self_drawn": "true", "region": "0,0,9999,9999"}
    assert json.loads(done.stdout)["body"] == client.post("/v1/recognize", params=form, content=photo).json()


ODD_VALUES = [
    None,
    True,
    -1,
    3,
    99,
    1.5,
    1e308,
    "",
    "x",
    "0",
    "{}",
    "9" * 300,
    [],
    [[]],
    [0, "1"],
    {},
    {"a": 1},
]


def spoilt(rng, data):
    """A copy with one value, at any depth, replaced or left out."""
    if not (isinstance(data, dict | list) and data) or rng.random() < 0.05:
        return rng.choice(ODD_VALUES)
    copy = data.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.05:
        del copy[key]
    else:
        copy[key] = spoilt(rng, copy[key])
    return copy


def test_a_damaged_sheet_or_step_is_refused_and_never_a_crash():
    rng = random.Random(1)
    old = json.loads((serving.ROOT / "tests" / "released" / "0.1.0" / "sheet.json").read_bytes())
    first = {"answers": {"winner": 1, "discarder": 0, "total": 5, "riichi": [1]}}
    answers = {"winner": 2, "same_discard": True, "dora_indicators": "1z"}
    second = {"hand": "123456m 23455p 78s +9s", "answers": answers}
    sheet = ScoreSheet.start("riichi").add(first).add(second).remove(0).undo().to_json()
    steps = [{"action": "remove", "at": 0}, {"action": "undo"}, {"action": "redo"}]
    steps += [{"action": "change", "at": 1, "entry": second}, {"action": "rename", "names": ["Ann"]}]
    calls = [("change_sheet", {"sheet": sheet, "step": step}) for step in steps]
    calls += [("open_sheet", {"sheet": {**old, "entries": old["entries"][:4]}})] * 3
    calls += [("settle", {"sheet": sheet, "at": 1, "latest": ["winner"], **second})]

    async def statuses():
        return {(await call(name, spoilt(rng, request))).status for name, request in calls * 60}

    assert asyncio.run(statuses()) >= {200, 400, 422}
