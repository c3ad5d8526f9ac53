"""The OpenAPI document: current, unbroken, true, and good for making a client."""

import copy
import importlib
import io
import json
import math
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest
import serving

from tilesight.api.contract.__main__ import page_types
from tilesight.api.contract.document import with_unions
from tilesight.api.routes import ROUTES

COMMITTED = serving.ROOT / "docs" / "openapi.json"
RELEASED = sorted(Path(__file__).with_name("released").glob("*.json"))
ANY = "any"
BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern")


@pytest.fixture(scope="module")
def document(client):
    return client.get("/openapi.json").json()


def takes(schema, is_reply):
    """With no type, anything may be sent; `checked`, below, holds a reply to its type."""
    kinds = schema.get("type", ("object" if "properties" in schema else []) if is_reply else ANY)
    return {
        (kind, value)
        for kind in ([kinds] if isinstance(kinds, str) else kinds)
        for value in (
            [None] if kind == "null" else filter(None, schema["enum"]) if "enum" in schema else [None]
        )
    }


def places(document, schema, path):
    """Every place in a schema: the types or values that it takes, whether it is required, and its bounds."""
    found = {path: {"takes": set(), "required": False, "bounds": set()}}
    for option in schema.get("anyOf", [schema]):
        if "$ref" in option:
            option = document["components"]["schemas"][option["$ref"].rpartition("/")[2]]
        if option.get("items", {}).get("format") == "binary":  # in a form, a list is one field given again
            option = option["items"]
        found[path]["takes"] |= takes(option, is_reply=path[1:2] in [(str(n),) for n in range(200, 600)])
        found[path]["bounds"] |= {(bound, option[bound]) for bound in BOUNDS if bound in option}
        inner = {"[]": option.get("items"), "{}": option.get("additionalProperties")}
        for name, child in (option.get("properties", {}) | inner).items():
            if child is True or isinstance(child, dict):
                found |= places(document, {} if child is True else child, (*path, name))
                found[*path, name]["required"] = name in option.get("required", ())
    return found


def promises(document):
    sent, received = {}, {}
    for route, operations in document["paths"].items():
        for method, operation in operations.items():
            name = (f"{method} {route} as {operation['operationId']}",)
            sent |= places(document, {}, name)
            for parameter in operation.get("parameters", ()):
                sent |= places(document, parameter["schema"], (*name, parameter["name"]))
                sent[*name, parameter["name"]]["required"] = parameter.get("required", False)
            for media, body in operation.get("requestBody", {}).get("content", {}).items():
                sent |= places(document, body["schema"], (*name, media))
            for status, reply in operation["responses"].items():
                for media, body in reply.get("content", {"": {"schema": {}}}).items():
                    received |= places(document, body["schema"], (*name, status, media))
    return sent, received


def breaks(old, new):
    """Where an old client would fail. Requests may only widen, and replies only narrow or gain fields."""

    def within(narrow, wide):
        return all(wide["takes"] & {item, (item[0], None), (ANY, None)} for item in narrow["takes"])

    def is_tighter(now, was):
        lowest = dict(was["bounds"]).get("minimum", -math.inf)
        return any(bound != "minimum" or value > lowest for bound, value in now["bounds"] - was["bounds"])

    (old_sent, old_received), (sent, received) = promises(old), promises(new)
    broken = [*(old_sent.keys() - sent.keys()), *(old_received.keys() - received.keys())]
    for path, now in sent.items():
        if was := old_sent.get(path):
            if not within(was, now) or now["required"] > was["required"] or is_tighter(now, was):
                broken.append(path)
        elif now["required"] and path[:-1] in old_sent:
            broken.append(path)
    for path, was in old_received.items():
        if (now := received.get(path)) and (not within(now, was) or now["required"] < was["required"]):
            broken.append(path)
    return broken


def test_no_released_client_is_broken(document):
    assert RELEASED
    for release in RELEASED:
        released = json.loads(release.read_text(encoding="utf-8"))
        assert breaks(released, document) == []
        # A generated client names its classes after these.
        assert released["components"]["schemas"].keys() <= document["components"]["schemas"].keys()


@pytest.mark.parametrize(
    ("is_breaking", "change"),
    [
        (True, lambda paths, schemas: paths.pop("/v1/game")),
        (True, lambda paths, schemas: paths["/v1/recognize"]["post"]["parameters"].pop()),
        (True, lambda paths, schemas: schemas["Result"]["properties"].pop("total")),
        (True, lambda paths, schemas: schemas["Result"]["required"].remove("wins")),
        (True, lambda paths, schemas: schemas["Wait"]["properties"]["total"].update(type="string")),
        (True, lambda paths, schemas: schemas["ScoreRequest"].update(required=["rules"])),
        (True, lambda paths, schemas: schemas["Outcome"]["properties"]["kind"]["enum"].pop()),
        (True, lambda paths, schemas: schemas["HouseRules"]["properties"]["extends"].update(maxLength=3)),
        (True, lambda paths, schemas: schemas["HouseRules"]["properties"]["minimum"].update(minimum=1)),
        (True, lambda paths, schemas: schemas["HouseRules"].update(type="object")),
        (False, lambda paths, schemas: schemas["Result"]["properties"].update(more={"type": "string"})),
        (False, lambda paths, schemas: schemas["Outcome"]["properties"]["kind"]["enum"].append("abandoned")),
    ],
)
def test_the_check_tells_a_breaking_change_from_an_addition(document, is_breaking, change):
    changed = copy.deepcopy(document)
    change(changed["paths"], changed["components"]["schemas"])
    assert bool(breaks(document, changed)) == is_breaking


def test_the_committed_document_is_current(document):
    def without_recorded_replies(text):  # whose wording follows the scorer's
        return json.loads(text, object_hook=lambda found: {k: v for k, v in found.items() if k != "example"})

    committed = without_recorded_replies(COMMITTED.read_text(encoding="utf-8"))
    assert committed == without_recorded_replies(json.dumps(document)), "run python -m tilesight.api.contract"


def test_a_name_in_the_path_is_not_asked_for_again(document, client, code_of):
    assert "name" not in document["components"]["schemas"]["FaceChanges"]["properties"]
    assert "requestBody" not in document["paths"]["/v1/tilesets/{name}/restore"]["post"]
    assert code_of(client.post("/v1/tilesets/a/restore")) == (404, "unknown_tileset")


def test_the_page_s_types_are_current():
    committed = (serving.ROOT / "web" / "state" / "replies.d.ts").read_text(encoding="utf-8")
    assert committed == page_types(), "run python -m tilesight.api.contract"


@pytest.fixture(scope="module")
def checked(client):
    """Makes a request, and gives the reply once each of its values has proved to be as it is declared."""
    whole = with_unions()
    for schema in whole["components"]["schemas"].values():
        schema["additionalProperties"] = False

    def request(method, path, **given):
        reply = client.request(method, path, **given).json()
        declared = whole["paths"][path][method]["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema_rs.Draft202012Validator(declared | {"components": whole["components"]}).validate(reply)
        return reply

    return request


def test_every_example_works_and_its_reply_is_as_declared(checked, document, photo):
    for path, operations in document["paths"].items():
        body = operations.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json")
        for example in body["examples"].values() if body else ():
            checked("post", path, json=example["value"])
        if "get" in operations and "{" not in path:
            checked("get", path)
    assert checked("post", "/v1/recognize", params={"annotate": 1}, content=photo)["annotated"]


@pytest.mark.parametrize(
    "hand",
    [
        "123m",
        "11111m [124p] (1235s) 1j back",
        "123456789m 1234z 5z",
        "123456789m 123p 5z",
        "[123m] 345p 456678s 1z +1z",
    ],
)
def test_every_field_of_a_problem_is_declared(checked, hand):
    reply = checked("post", "/v1/score", json={"hand": hand, "situation": {"seat_wind": "east"}})
    assert reply["result"]["problems"]


def test_a_generated_client_works(server, photo, tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    command = [
        sys.executable,
        "-m",
        "openapi_python_client",
        "generate",
        "--path",
        COMMITTED,
        "--meta",
        "none",
    ]
    options = ["--output-path", "made", "--config", "config.json", "--fail-on-warning"]
    subprocess.run([*command, *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    made, types, models, recognize, score = (
        importlib.import_module(f"made{name}")
        for name in ("", ".types", ".models", ".api.photos.recognize", ".api.hands.score")
    )
    with made.Client(server.url, httpx_args={"trust_env": False}) as client:
        read = recognize.sync(client=client, body=models.PhotoForm(photo=types.File(io.BytesIO(photo))))
        again = score.sync(client=client, body=models.ScoreRequest(hand=read.hand))
        refused = score.sync(client=client, body=models.ScoreRequest(hand_text="123x"))
    assert len(read.faces) >= 14
    assert (again.hand.text, again.result.total) == (read.hand.text, read.result.total)
    assert refused.error.code == "bad_notation"


def test_schemathesis_finds_no_crash_and_no_reply_outside_the_schema(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    options = ["--checks", checks, "--phases", "examples,fuzzing", "--max-examples", "20", "--seed", "1"]
    options += ["--suppress-health-check", "all", "--generation-database", "none"]
    done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert f"Tested: {len(ROUTES) + 1}" in done.stdout
