"""Observes tilesight through its public interfaces, to record a release and to hold later code to it."""

import contextlib
import dataclasses
import inspect
import io
import json
import re
from importlib import import_module
from pathlib import Path

from tilesight.cli.main import main

ROOT = Path(__file__).parents[2]
RECORDS = ROOT / "tests/released"
RELEASES = sorted(folder.name for folder in RECORDS.glob("*.*.*"))
ANY_TEXT, ANY_NUMBER = "<text>", "<number>"


def recorded(version, name):
    text = (RECORDS / version / name).read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)


def cases(name):
    """The lines of this file, from every release that has it."""
    held = [version for version in RELEASES if (RECORDS / version / name).exists()]
    return [line for version in held for line in recorded(version, name)]


def exported(package):
    module = import_module(package)
    return {name: getattr(module, name) for name in module.__all__}


def parameters(function):
    """Each as its name, how it may be passed, and its default: `required`, or `any` unless it is plain."""

    def default(value):
        if value is inspect.Parameter.empty:
            return "required"
        return repr(value) if value is None or value == () or type(value) in (bool, int, str) else "any"

    found = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name.lower(), default(each.default)] for each in found]


def attributes(cls):
    """What an instance offers, apart from what Python's own classes and pydantic give it."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("tilesight.")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    names |= {field.name for field in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def run_command(arguments):
    """The exit status and standard output of `tilesight`."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output):
        try:
            main(arguments)
        except SystemExit as stop:
            return stop.code, output.getvalue()
    raise AssertionError("the command gave no exit status")


def flags_of(command):
    """The flags in a command's help, each with whether it takes a value."""
    _, text = run_command([*command.split(), "--help"])
    lines = re.findall(r"(?m)^  (-\S.*?)(?:  |$)", text)
    return {
        flag: bool(re.search(r"--[a-z-]+ [^-/]", line))
        for line in lines
        for flag in re.findall(r"--[a-z][a-z-]*", line)
    }


def send(client, request):
    """The status and JSON of the reply to a recorded request."""
    photo = request.get("photo")
    reply = client.request(
        request["method"],
        request["path"],
        json=request.get("json"),
        data=request.get("form"),
        files=photo and {"photo": (ROOT / photo).read_bytes()},
    )
    return {"status": reply.status_code, "body": reply.json()}


def printed_numbers(program, server):
    """The numbers that one of the manual's programs prints. Its sentences may be reworded."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.chdir(ROOT):
        exec(program.replace("http://127.0.0.1:8000", server.url), {})
    return re.findall(r"-?\d+", output.getvalue())


def sheet_outline(view):
    """What a stored sheet must go on showing: who gained what in each line, and how the game stands."""
    standing = "dealer round_wind dealer_repeats hands_played finished seats totals out honba riichi_sticks"
    return {
        "names": view["names"],
        "rows": [
            {key: row[key] for key in ("kind", "player", "payer", "hand", "total", "amounts", "totals")}
            | {"lines": [{k: v for k, v in line.items() if k != "text"} for line in row["lines"]]}
            for row in view["rows"]
        ],
        "standing": {key: value for key, value in view["standing"].items() if key in standing.split()},
        "can_undo": view["can_undo"],
        "can_redo": view["can_redo"],
    }


def sheet_outlines(client, sheet):
    """The outline of a stored sheet as it opens, and after a step back and a step forward if it has them."""
    view = client.post("/v1/sheet/open", json={"sheet": sheet}).raise_for_status().json()
    outlines = {"open": sheet_outline(view)}
    for action in ("undo", "redo"):
        if view[f"can_{action}"]:
            step = {"sheet": view["sheet"], "step": {"action": action}}
            outlines[action] = sheet_outline(
                client.post("/v1/sheet/change", json=step).raise_for_status().json()
            )
    return outlines


def differences(released, current, where=""):
    """What `current` has lost or changed. An object may have gained fields."""
    if isinstance(released, dict) and isinstance(current, dict):
        for key, value in released.items():
            if key in current:
                yield from differences(value, current[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is missing"
    elif isinstance(released, list) and isinstance(current, list) and len(released) == len(current):
        for place, pair in enumerate(zip(released, current, strict=True)):
            yield from differences(*pair, f"{where}[{place}]")
    elif released == ANY_TEXT:
        if not (isinstance(current, str) and current):
            yield f"{where} was text, and is {current!r}"
    elif released == ANY_NUMBER:
        if type(current) not in (int, float):
            yield f"{where} was a number, and is {current!r}"
    elif released != current or isinstance(released, bool) != isinstance(current, bool):
        yield f"{where} was {released!r}, and is {current!r}"


def catalogue(client):
    """The permanent names in the rule sets, the tiles and the sheets, keyed so that more may be added."""
    rules = {
        each["name"]: {
            **{key: each[key] for key in ("game", "hand_size", "players", "unit", "minimum", "limit")},
            "tiles": each["tiles"],
            "patterns": {pattern["id"]: pattern["enabled"] for pattern in each["patterns"]},
            **{part: {o["name"]: o["value"] for o in each[part]} for part in ("options", "stakes")},
        }
        for each in client.get("/v1/rules").json()["rules"]
    }
    tiles = {
        tile["tile"]: ANY_TEXT if tile["name"] else None for tile in client.get("/v1/tiles").json()["tiles"]
    }
    return {"rules": rules, "tiles": tiles}
