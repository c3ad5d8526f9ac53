import json
from urllib.parse import quote

import pytest

NAME = "外婆的 <b> set"
PATH = f"/v1/tilesets/{quote(NAME)}"


def names(client):
    return [info["name"] for info in client.get("/v1/tilesets").json()["tilesets"]]


def test_a_set_is_learnt_listed_used_improved_and_removed(client, code_of, sheet_photo):
    def faces(**fields):
        return client.post("/v1/recognize", data=fields, files={"photo": sheet_photo}).json()["faces"]

    # Labels that no model would give show that the set, and not the shipped weights, named the faces.
    fields = {"rows": "456k", "accept_disputed": "true", "annotate": "true"}
    lesson = client.post(PATH, data=fields, files={"photo": sheet_photo}).json()
    assert lesson["tileset"] == {"name": NAME, "tiles": ["4k", "5k", "6k"], "faces": 3, "damaged": False}
    assert lesson["annotated"].startswith("data:image/jpeg;base64,")
    assert NAME in names(client)
    taught = faces(tileset=NAME)
    assert [face["tile"] for face in taught] == ["4k", "5k", "6k"] != [face["tile"] for face in faces()]

    assert code_of(client.post(PATH, content=sheet_photo)) == (409, "tileset_exists")
    corrected = json.dumps([{"tile": "7r", "box": taught[0]["box"]}])
    improved = client.post(f"{PATH}/corrections", data={"faces": corrected}, files={"photo": sheet_photo})
    assert [face["tile"] for face in improved.json()["faces"]] == ["7r"]

    assert client.delete(PATH).status_code == 204
    assert NAME not in names(client)
    assert code_of(client.delete(PATH)) == (404, "unknown_tileset")
    assert code_of(client.post("/v1/recognize", params={"tileset": NAME}, content=sheet_photo))[0] == 404


def test_a_sheet_with_the_wrong_count_stores_nothing_and_can_show_what_was_seen(client, sheet_photo):
    fields = {"rows": "1234r", "annotate": True}
    reply = client.post("/v1/tilesets/short", params=fields, content=sheet_photo)
    assert (reply.status_code, reply.json()["error"]["code"]) == (422, "sheet_mismatch")
    assert reply.json()["error"]["annotated"].startswith("data:image/jpeg")
    assert "short" not in names(client)


@pytest.mark.parametrize("name", [".hidden", "a%5Cb", "nul%00", "x" * 41])
def test_a_name_is_never_a_path(client, code_of, sheet_photo, name):
    assert code_of(client.post(f"/v1/tilesets/{name}", content=sheet_photo)) == (422, "bad_tileset_name")


def test_the_standard_sheets_are_given_as_tiles(client):
    sheets = {sheet["name"]: sheet["rows"] for sheet in client.get("/v1/tilesets").json()["sheets"]}
    assert sheets["flowers"] == [["1f", "2f", "3f", "4f"], ["5f", "6f", "7f", "8f"]]


def test_a_lesson_is_checked_corrected_and_only_then_learnt(client, code_of, sheet_photo):
    path, photo = "/v1/tilesets/checked", {"photo": sheet_photo}
    check = client.post("/v1/lessons?preview=true", files=photo).json()
    assert [face["tile"] for face in check["faces"]] == ["1r", "2r", "3r"]
    assert check["preview"].startswith("data:image/jpeg")
    assert "checked" not in names(client)

    corrected = json.dumps([{**check["faces"][2], "tile": "7k"}, check["faces"][0]])
    assert client.post(path, data={"faces": corrected}, files=photo).json()["tileset"]["tiles"] == [
        "1r",
        "7k",
    ]
    again = {"faces": json.dumps(check["faces"])}
    assert code_of(client.post(path, data=again, files=photo)) == (409, "tileset_exists")
    replaced = client.post(path, data={**again, "replace": "true"}, files=photo).json()["tileset"]
    assert (replaced["tiles"], replaced.pop("can_restore")) == (["1r", "2r", "3r"], True)
    restored = [client.post(f"{path}/restore", json={}).json()["tiles"] for _ in range(2)]
    assert restored == [["1r", "7k"], ["1r", "2r", "3r"]]

    file = client.get(f"{path}/file").content
    assert code_of(client.post("/v1/tilesets", content=file)) == (409, "tileset_exists")
    assert client.delete(path).status_code == 204
    assert client.post("/v1/tilesets", content=file).json() == replaced
    assert client.delete(path).status_code == 204


def test_a_set_is_learnt_from_a_typed_hand(client, xiangqi_photo):
    hand = client.post("/v1/recognize", content=xiangqi_photo).json()["hand"]
    lesson = client.post("/v1/tilesets/typed", params={"hands": hand["text"]}, content=xiangqi_photo).json()
    assert set(hand["concealed"]) <= set(lesson["tileset"]["tiles"])
    assert client.delete("/v1/tilesets/typed").status_code == 204


def test_corrections_make_a_set_whose_faces_can_be_seen_and_changed(client, code_of, sheet_photo):
    path, photo = f"/v1/tilesets/{quote('家　牌')}", {"photo": sheet_photo}
    first, second, _ = client.post("/v1/recognize", files=photo).json()["faces"]
    fields = {"faces": json.dumps([first | {"tile": "7k"}, second | {"tile": "none"}])}
    assert code_of(client.post(f"{path}/corrections", data=fields, files=photo)) == (404, "unknown_tileset")
    lesson = client.post(f"{path}/corrections", data=fields | {"create": "true"}, files=photo).json()
    assert client.get(f"/v1/tilesets/{quote('家 牌')}").json() == lesson["tileset"]

    ids, faces = [face["id"] for face in lesson["faces"]], client.get(f"{path}/faces").json()["faces"]
    assert [(face["id"], face["tile"]) for face in faces] == list(zip(ids, ["7k", "none"], strict=True))
    assert faces[0]["picture"].startswith("data:image/jpeg")
    assert code_of(client.post(f"{path}/faces", json={"relabel": {ids[0]: "8k"}}))[0] == 422
    changed = client.post(f"{path}/faces", json={"relabel": {ids[0]: "6k"}, "remove": ids[1:]}).json()
    assert (changed["tiles"], changed["faces"]) == (["6k"], 1)
    assert client.delete(path).status_code == 204
