"""Advice, explanations and the reference, from a real server."""

from collections import Counter

import pytest

from tilesight.scoring import Hand, advise, explain, load_rules

TWO_PAIRS = "123m456p789s11225z"


def test_a_typed_hand_is_advised_as_in_python(client):
    body = {"hand": TWO_PAIRS, "rules": "hong-kong", "situation": {"seat_wind": "south"}, "gone": "1z"}
    reply = client.post("/v1/advice", json=body, headers={"accept-language": "ja"}).json()
    assert reply == advise(**body).to_json("ja")
    best = reply["discards"][0]
    assert (best["tile"], best["shanten"]) == ("5z", 0)
    assert best["useful"] == [{"tile": "1z", "left": 1}, {"tile": "2z", "left": 2}]


def test_a_score_is_explained_as_in_python(client):
    body = {"hand": "[123m] 567m 456p 99s 78s +6s", "rules": "riichi"}
    reply = client.post("/v1/explain", json=body).json()
    assert reply == explain(**body).to_json()
    assert reply["near_misses"][0]["patterns"] == ["pinfu"]


def test_a_photo_is_taken_as_a_form_or_as_the_body(client, photo):
    seen = client.post("/v1/recognize", files={"photo": photo}).json()
    reply = client.post("/v1/advice", files={"photo": photo}, data={"gone": "9m"}).json()
    assert reply == client.post("/v1/advice?gone=9m", content=photo).json()
    assert (reply["shanten"], reply["hand"]) == (-1, seen["hand"])
    on_the_table = Counter(face["tile"] for face in seen["faces"] if face["group"] == "ignored")
    assert Counter(["9m"]) < Counter(reply["gone"]) <= on_the_table + Counter(["9m"])


def test_a_real_unfinished_hand_is_helped(client, outside_data):
    photo = outside_data("photos/dev/standing/standing-007.jpg").read_bytes()
    reply = client.post("/v1/advice", files={"photo": photo}).json()
    assert len(Hand.from_json(reply["hand"]).concealed) == 13
    assert reply["shanten"] > 0
    assert reply["useful"]
    assert not reply["discards"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"hand": "123m"}, "bad_hand"),
        ({"hand": TWO_PAIRS, "gone": "1x"}, "bad_notation"),
        ({"hand": TWO_PAIRS, "gone": ["1m"] * 1000}, "too_large"),
        ({"hand": TWO_PAIRS, "goen": "1z"}, "bad_request"),
    ],
)
def test_what_cannot_be_advised_on_is_refused(client, code_of, body, code):
    assert code_of(client.post("/v1/advice", json=body))[1] == code


def test_one_rule_set_is_given_by_any_of_its_names(client, code_of):
    reply = client.get("/v1/rules/hk", headers={"accept-language": "zh-Hant"}).json()
    assert reply == load_rules("hong-kong").to_json("zh-Hant")
    assert code_of(client.get("/v1/rules/bridge")) == (404, "not_found")


def test_an_example_is_scored_at_the_tables_own_values(client, code_of):
    body = {"rules": {"extends": "hong-kong", "patterns": {"full_flush": 6}}, "pattern": "full_flush"}
    first = client.post("/v1/rules/example", json=body).json()["found"]["score"]["result"]["patterns"][0]
    assert (first["id"], first["value"]) == ("full_flush", 6)
    assert code_of(client.post("/v1/rules/example", json={"pattern": "pinfu"}))[1] == "unknown_pattern"
