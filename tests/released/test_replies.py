"""Requests, commands and sheets give what a release gave. Fields may be added, and sentences reworded."""

import json

import pytest
import release
import serving
from fastapi.testclient import TestClient
from release import RELEASES, cases, differences, recorded

from tilesight.api import Settings, create_app
from tilesight.scoring import Hand

# Results that a release got wrong, each with the places that now differ. The changelog lists them.
CORRECTED = recorded(".", "corrected.jsonl")


def assert_same(released, current, given):
    corrected = next((each["places"] for each in CORRECTED if each["input"] == given), [])
    found = list(differences(released, current))
    assert [each.split()[0] for each in found] == corrected, (given, found)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILESIGHT_HOME", str(tmp_path_factory.mktemp("home")))
        with TestClient(create_app(Settings())) as connected:
            yield connected


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving.tilesight(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.mark.parametrize("case", cases("replies.jsonl"), ids=lambda case: case["request"]["path"])
def test_a_request_gets_its_reply(client, case):
    released, current = case["reply"], release.send(client, case["request"])
    if "photo" in case["request"] and "hand" in released["body"]:
        # How many discards are seen is up to the weights. The hand has a face for each of its tiles.
        faces = current["body"]["faces"]
        assert sum(face["group"] != "ignored" for face in faces) == len(
            Hand.from_json(released["body"]["hand"]).tiles
        )
        released = released | {
            "body": released["body"] | {"faces": released["body"]["faces"][:1] * len(faces)}
        }
    assert_same(released, current, case["request"].get("json", case["request"]))


@pytest.mark.parametrize("version", RELEASES)
def test_rule_sets_keep_their_pattern_ids_options_and_tiles(client, version):
    corrected = {"0.1.0": [".rules.hong-kong.options.little_hands_add_pungs was True, and is False"]}
    found = differences(recorded(version, "catalogue.json"), release.catalogue(client))
    assert list(found) == corrected.get(version, [])


@pytest.mark.parametrize("case", cases("programs.jsonl"), ids=lambda case: case["page"])
def test_a_program_from_the_manual_prints_the_same_numbers(server, case):
    assert release.printed_numbers(case["program"], server) == case["numbers"], case["program"]


@pytest.mark.parametrize("case", cases("sheets.jsonl"), ids=lambda case: case["about"])
def test_a_stored_sheet_shows_the_same_lines_dealer_and_totals(client, case):
    assert not list(differences(case["shows"], release.sheet_outlines(client, case["sheet"])))


@pytest.mark.parametrize("case", cases("runs.jsonl"), ids=lambda case: case["arguments"][0])
def test_a_command_line_gets_its_result(case, monkeypatch):
    monkeypatch.chdir(release.ROOT)
    monkeypatch.setenv("TILESIGHT_LANGUAGE", "en")
    status, output = release.run_command(case["arguments"])
    lines = [json.loads(line) for line in output.splitlines()]
    assert_same(case["lines"], lines, case["arguments"])
    assert status == case["status"]
