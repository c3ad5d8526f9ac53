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
