import base64
import json

import pytest

from tilesight.scoring import RULE_NAMES, score_request

WINNER = "[777z] 123456p 78p 55s +9p"


def test_a_typed_hand_is_scored_as_the_library_scores_it(client):
    body = {"hand": WINNER, "situation": {"seat_wind": "south", "discarder": "east"}}
    reply = client.post("/v1/score", json=body).json()
    assert reply == score_request(body).to_json()
    # Pure Straight 16, Dragon Pung 2 and One Voided Suit 1.
    assert (reply["result"]["total"], reply["result"]["payments"]) == (19, [-27, 43, -8, -8])


def test_a_replys_hand_can_be_edited_and_sent_back(client):
    hand = client.post("/v1/score", json={"hand": WINNER}).json()["hand"]
    assert client.post("/v1/score", json={"hand": hand}).json()["hand"] == hand
    edited = client.post("/v1/score", json={"hand": {**hand, "winning_tile": "1z"}})
    assert edited.status_code == 200
    assert edited.json()["result"]["problems"][0]["code"] == "false_win"


def test_json_is_read_whatever_its_content_type_or_encoding(client):
    text = json.dumps({"hand": "123r 卒卒"}, ensure_ascii=False)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        reply = client.post(
            "/v1/score", content=text.encode(encoding), headers={"content-type": "text/plain"}
        )
        assert reply.json()["rules"] == "xiangqi-32"


def test_rules_are_never_a_path(client, code_of, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('extends = "mcr"')
    for route in ("score", "questions"):
        reply = client.post(f"/v1/{route}", json={"hand": WINNER, "rules": str(house)})
        assert code_of(reply) == (422, "unknown_rules")
    assert code_of(client.post("/v1/game", json={"rules": str(house)})) == (422, "unknown_rules")
    assert (
        code_of(client.post("/v1/recognize", params={"rules": str(house)}, content=b"x"))[1]
        == "unknown_rules"
    )


def test_only_questions_that_matter_are_listed(client):
    def asked(hand):
        return {q["field"] for q in client.post("/v1/questions", json={"hand": hand}).json()["questions"]}

    assert "round_wind" in asked("[111z] 123456p 78p 55s +9p")
    assert "round_wind" not in asked(WINNER)


def test_a_game_moves_on_from_a_results_payments(client):
    game = client.post("/v1/game", json={"rules": "mcr"}).json()
    outcome = {"kind": "win", "seat": "south", "payments": [-27, 43, -8, -8]}
    game = client.post("/v1/game", json={"rules": "mcr", "game": game, "outcome": outcome}).json()
    assert (game["dealer"], game["totals"]) == (1, [-27, 43, -8, -8])
    game = client.post("/v1/game", json={"rules": "mcr", "game": game, "outcome": outcome}).json()
    assert (game["dealer"], game["totals"]) == (2, [-35, 16, 35, -16])


def test_rules_and_tiles_are_listed(client):
    assert tuple(rules["name"] for rules in client.get("/v1/rules").json()["rules"]) == RULE_NAMES
    assert {"tile": "7z", "name": "紅中"} in client.get("/v1/tiles?lang=zh-Hant").json()["tiles"]


@pytest.mark.parametrize(
    ("query", "accepted", "word"),
    [
        ("", "", "route"),
        ("", "zh-CN,zh;q=0.9,en;q=0.8", "路径"),
        ("", "fr, en;q=0.5, zh-HK;q=0.9", "路徑"),
        ("", "zh;q=0, de;q=x", "route"),
        ("?lang=zh-TW", "en", "路徑"),
    ],
)
def test_the_language_follows_the_request(client, query, accepted, word):
    reply = client.get(f"/nowhere{query}", headers={"accept-language": accepted})
    assert word in reply.json()["error"]["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "/v1/nowhere", None, (404, "not_found")),
        ("GET", "/page/nothing.js", None, (404, "not_found")),
        ("GET", "/v1/score", None, (405, "method_not_allowed")),
        ("POST", "/page/main.js", None, (405, "method_not_allowed")),
        ("POST", "/v1/score", b"", (400, "bad_request")),
        ("POST", "/v1/score", b"{", (400, "bad_request")),
        ("POST", "/v1/score", b"[" * 50_000, (400, "bad_request")),
        ("POST", "/v1/score", b'{"hnad": "123m"}', (400, "bad_request")),
        ("POST", "/v1/score", b'{"hand": "123x"}', (422, "bad_notation")),
        ("POST", "/v1/score", b'{"hand": "\\ud800"}', (422, "bad_notation")),
        (
            "POST",
            "/v1/score",
            b'{"hand": "1m", "situation": {"dealer_repeats": NaN}}',
            (422, "bad_situation"),
        ),
        ("POST", "/v1/score", b'{"hand": "%bm"}' % (b"1" * 1_000_000), (413, "too_large")),
        ("POST", "/v1/game", b'{"rules": "mcr", "outcome": {"kind": "x"}}', (422, "bad_game")),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_every_error_has_the_one_shape(client, code_of, method, path, body, expected):
    assert code_of(client.request(method, path, content=body)) == expected


def test_a_wrong_method_is_told_all_the_right_ones(client):
    assert client.put("/v1/tilesets/ivory").headers["allow"] == "GET, POST, DELETE"


def test_a_sheet_may_be_larger_than_other_requests_up_to_its_own_limit(client, code_of):
    sheet = client.post("/v1/sheet/start", json={"rules": "sichuan"}).json()["sheet"]
    sheet["entries"] = [{"kind": "adjustment", "answers": {"amount_0": 1, "note": "x" * 200}}] * 500
    view = client.post("/v1/sheet/open?lang=ja", json={"text": json.dumps(sheet)}).json()
    assert (view["standing"]["totals"][0], view["names"][1]) == (500, "プレイヤー 2")
    step = {"action": "add", "entry": sheet["entries"][0]}
    assert code_of(client.post("/v1/sheet/change", json={"sheet": sheet, "step": step})) == (413, "too_large")
    assert code_of(client.post("/v1/sheet/open", json={"text": " " * 2_000_000})) == (413, "too_large")
    assert code_of(client.post("/v1/sheet/open", json={"text": "{"})) == (422, "bad_sheet")


def test_house_rules_are_checked_and_a_fault_is_named_as_data(client):
    file = base64.b64encode(b'extends = "mcr"\n[table]\nplayers = 3').decode()
    checked = client.post("/v1/rules/check", json={"file": file}).json()
    assert (checked["rules"]["table"], checked["description"]["players"]) == ({"players": 3}, 3)
    refused = client.post("/v1/rules/check", json={"rules": {"extends": "mcr", "stakes": {"unit": -1}}})
    assert refused.json()["error"]["fields"] == ["stakes.unit"]
    assert client.post("/v1/rules/check", json={"file": "not base64"}).status_code == 400
