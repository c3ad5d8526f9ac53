import base64
import io
import json
import struct
import urllib.error
import urllib.request
import zlib

import pillow_heif
import pytest
from PIL import Image

from tilesight.vision import MAX_BYTES, Reader


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def pieces(data):
    return (data[start : start + 50_000] for start in range(0, len(data), 50_000))


def same_places(reply, original):
    """Whether a copy of a photo shows the hand's tiles where they were. Naming them has its own tests."""
    scale = reply["image"]["width"] / original["image"]["width"]
    boxes = [[edge / scale for edge in face["box"]] for face in reply["faces"]]
    found = [
        any(box == pytest.approx(face["box"], abs=(face["box"][2] - face["box"][0]) / 3) for box in boxes)
        for face in original["faces"]
        if face["group"] != "ignored"
    ]
    return sum(found) > 0.8 * len(found)


@pytest.fixture(scope="module")
def reading(client, photo):
    return client.post("/v1/recognize", files={"photo": photo}).json()


def test_a_photo_is_scored_as_the_library_scores_it(reading, photo):
    assert len(reading["hand"]["concealed"]) > 1
    assert reading == Reader().score(photo).to_json()


def test_its_hand_scores_the_same_with_no_second_upload(client, reading):
    again = client.post("/v1/score", json={"hand": reading["hand"]}).json()
    assert again["assumptions"] == reading["assumptions"]
    for field in ("total", "wins", "patterns"):
        assert again["result"][field] == reading["result"][field]


def test_a_reply_can_carry_its_questions(client, photo, reading):
    reply = client.post("/v1/recognize", files={"photo": photo}, data={"questions": "true"}).json()
    assert reply.pop("questions") == client.post("/v1/questions", json={"hand": reading["hand"]}).json()
    assert reply == reading


def form(photo):
    return b'--cut\r\nContent-Disposition: form-data; name="photo"\r\n\r\n%b\r\n--cut--\r\n' % photo


@pytest.mark.parametrize(
    ("wrap", "content_type"),
    [
        (bytes, "image/jpeg"),
        (bytes, "application/x-www-form-urlencoded"),
        (bytes, "multipart/form-data"),
        (pieces, "image/png"),
        (form, "multipart/form-data; boundary=cut"),
        (form, "application/json"),
        (lambda photo: pieces(form(photo)), "multipart/form-data"),
    ],
)
def test_any_way_of_sending_it_reads_the_same(client, photo, reading, wrap, content_type):
    reply = client.post("/v1/recognize", content=wrap(photo), headers={"content-type": content_type})
    assert reply.json() == reading


def test_heic(client, photo, reading):
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.open(io.BytesIO(photo))).save(file, enc_params={"preset": "ultrafast"})
    reply = client.post("/v1/recognize", files={"photo": ("a.jpg", file.getvalue(), "image/jpeg")})
    assert same_places(reply.json(), reading)


def test_fifty_megapixels(client, photo, reading):
    small = Image.open(io.BytesIO(photo))
    scale = (50e6 / (small.width * small.height)) ** 0.5
    width, height = (round(side * scale) for side in small.size)
    large = saved(small.resize((width, height), Image.Resampling.NEAREST), "JPEG")
    reply = client.post("/v1/recognize", content=large).json()
    assert reply["image"] == {"width": width, "height": height}
    assert same_places(reply, reading)


def test_fields_work_alike_in_the_form_and_the_query(client, photo, reading):
    last = reading["hand"]["concealed"][0]
    fields = {
        "rules": json.dumps({"extends": "classic", "name": "星期五"}),
        "seat_wind": "west",
        "self_drawn": "true",
        "wilds": ["3z", "4z"],
        "winning_tile": last,
        "claimed": "none",
        "discarder": "",
        "lang": "zh-Hans",
    }
    reply = client.post("/v1/recognize", data=fields, files={"photo": photo}).json()
    assert reply == client.post("/v1/recognize", params=fields, content=photo).json()
    assert (reply["rules"], reply["hand"]["winning_tile"]) == ("星期五", last)
    assert not {meld["kind"] for meld in reply["hand"]["melds"]} & {"chow", "pung"}
    assert reply["result"]["verdict"].endswith("。")


def test_the_situation_reaches_the_scorer(client, xiangqi_photo):
    fields = {"seat_wind": "west", "self_drawn": "true"}
    result = client.post("/v1/recognize", data=fields, files={"photo": xiangqi_photo}).json()["result"]
    assert [amount > 0 for amount in result["payments"]] == [False, False, True, False]


def test_a_sideways_photo_is_annotated_upright_and_leaves_no_trace(server, client, photo, reading):
    upright, exif = Image.open(io.BytesIO(photo)), Image.Exif()
    exif.update({0x0112: 6, 0x010F: "PrivateCamera"})
    turned = saved(upright.rotate(90, expand=True), "JPEG", quality=95, exif=exif, comment="PrivateCamera")
    files = set(server.folder.rglob("*"))
    reply = client.post("/v1/recognize?annotate=true", files={"photo": ("PrivateName.jpg", turned)})
    assert same_places(reply.json(), reading)
    jpeg = base64.b64decode(reply.json()["annotated"].removeprefix("data:image/jpeg;base64,"))
    width, height = Image.open(io.BytesIO(jpeg)).size
    assert width / height == pytest.approx(upright.width / upright.height, abs=0.2)
    assert b"Private" not in jpeg + reply.content + server.logged().encode()
    assert set(server.folder.rglob("*")) == files


def declared_png(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(bytes(1000)))


def test_bad_photos(client, code_of, photo):
    def sent(data):
        return code_of(client.post("/v1/recognize", files={"photo": data}))

    assert sent(b"") == (422, "photo_empty")
    assert sent(b"a shopping list") == (415, "not_an_image")
    assert sent(photo[: len(photo) // 2]) == (422, "photo_damaged")
    assert sent(saved(Image.new("RGB", (320, 240), "green"), "PNG")) == (422, "no_tiles")
    assert sent(declared_png(10_000)) == (413, "too_many_pixels")


@pytest.mark.parametrize(
    ("sent", "expected", "words"),
    [
        ({}, (400, "bad_request"), "no photo"),
        ({"files": {"image": b"x"}}, (400, "bad_request"), "'image' is not known"),
        ({"files": [("photo", b"x"), ("photo", b"y")]}, (400, "bad_request"), "limit of 1"),
        ({"params": {"selfdrawn": 1}}, (400, "bad_request"), "'self_drawn'"),
        ({"content": b"x", "params": {"annotate": "perhaps"}}, (400, "bad_request"), "annotate"),
        ({"content": b"x", "params": {"rules": ["mcr", "taiwan"]}}, (400, "bad_request"), "'rules'"),
        ({"content": b"x", "params": {"seat_wind": "up"}}, (422, "bad_situation"), "seat_wind"),
        ({"files": {"photo": b"x", "rules": b"\xff\xfd"}}, (400, "bad_request"), "UTF-8"),
        ({"files": {"photo": b"x", "rules": b"m" * 70_000}}, (413, "too_large"), "65536"),
        ({"content": form(b"x")[:-10]}, (400, "upload_broken"), "cut short"),
        ({"content": b"--cut\r\n\x00\r\n"}, (400, "upload_broken"), "malformed"),
    ],
)
def test_bad_requests_name_their_cause(client, code_of, sent, expected, words):
    reply = client.post("/v1/recognize", **sent)
    assert code_of(reply) == expected
    assert words in reply.json()["error"]["message"]


def test_the_byte_limit_is_exact(client, code_of):
    assert code_of(client.post("/v1/recognize", files={"photo": bytes(MAX_BYTES)}))[1] == "not_an_image"
    over = bytes(MAX_BYTES + 1)
    assert code_of(client.post("/v1/recognize", files={"photo": over})) == (413, "photo_too_large")
    assert code_of(client.post("/v1/recognize", content=pieces(over + bytes(10**6)))) == (
        413,
        "photo_too_large",
    )


def test_a_client_that_sends_everything_before_it_reads_still_sees_the_refusal(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as refused:
        direct.open(f"{server.url}/v1/recognize", bytes(MAX_BYTES + 10**6))
    assert json.load(refused.value)["error"]["code"] == "photo_too_large"
