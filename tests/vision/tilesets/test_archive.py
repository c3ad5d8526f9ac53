import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tilesight.imaging.local import LocalPixels
from tilesight.scoring import LANGUAGES, TilesightError
from tilesight.vision import TileSets
from tilesight.vision.host import wait
from tilesight.vision.tilesets.learn.rows import parse_rows
from tilesight.vision.tilesets.store import archive, names

fuzzed = settings(derandomize=True, database=None, deadline=None, max_examples=120)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=5,
)
edits = st.lists(
    st.tuples(st.integers(-700, 700), st.binary(max_size=4), st.integers(0, 4)), min_size=1, max_size=4
)


def entries(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(files, method=zipfile.ZIP_STORED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return data.getvalue()


def with_index(data, **changes):
    files = entries(data)
    return zipped(files | {"set.json": json.dumps(json.loads(files["set.json"]) | changes)})


def edited(data, changes):
    data = bytearray(data)
    for place, new, length in changes:
        data[place : place + length] = new
    return bytes(data)


def refusal(data):
    with pytest.raises(TilesightError) as caught:
        TileSets().import_(data)
    return caught.value.code


def check_refused_or_sound(data):
    try:
        learnt = archive.unpack(data)
        crops = [wait(archive.pixels_of(LocalPixels(), example)) for example in learnt.examples]
    except TilesightError as error:
        assert error.code in ("bad_tileset", "bad_tileset_name", "newer_tileset", "too_large")
        assert all(error.message.render(language).isprintable() for language in LANGUAGES)
    else:
        assert archive.unpack(archive.pack(learnt)) == learnt
        assert all(max(crop.shape) <= 256 for crop in crops)


def test_the_first_format_still_opens(version_1):
    learnt = archive.unpack(version_1)
    assert learnt.name == "Version 1"
    assert [example.kind for example in learnt.examples] == ["1m", "2m", "3a", "4a"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_set_unzipped_edited_and_zipped_again_is_the_same(version_1, encoding):
    files = entries(version_1)
    files["set.json"] = (
        files["set.json"].decode().replace("\n", "\r\n").replace('"1m"', '"１M"').encode(encoding)
    )
    again = {"__MACOSX/mine/._set.json": b"", **{f"mine/{name}": content for name, content in files.items()}}
    assert archive.unpack(zipped(again, zipfile.ZIP_DEFLATED)) == archive.unpack(version_1)


def test_a_later_format_asks_for_an_upgrade(version_1):
    assert refusal(with_index(version_1, format=3, faces="anything")) == "newer_tileset"


def test_limits(version_1):
    files = entries(version_1)
    face = json.loads(files["set.json"])["faces"][0]
    huge = io.BytesIO()
    Image.new("L", (257, 8)).save(huge, "JPEG")
    assert refusal(bytes(archive.MAX_BYTES + 1)) == "too_large"
    assert refusal(with_index(version_1, faces=[face] * (archive.MAX_FACES + 1))) == "too_large"
    assert refusal(zipped(files | {face["crop"]: bytes(10**7)}, zipfile.ZIP_DEFLATED)) == "too_large"
    assert refusal(zipped(files | {face["crop"]: huge.getvalue()})) == "bad_tileset"


@fuzzed
@given(changes=edits)
def test_damage_to_the_file_gives_only_our_errors(version_1, changes):
    check_refused_or_sound(edited(version_1, changes))


@fuzzed
@given(changes=edits, entry=st.integers(0, 1))
def test_damage_to_an_entry_gives_only_our_errors(version_1, changes, entry):
    files = entries(version_1)
    name = list(files)[entry]
    check_refused_or_sound(zipped(files | {name: edited(files[name], changes)}))


@fuzzed
@given(
    key=st.sampled_from(["format", "name", "faces", "tile", "crop", "box", "angle", "form", "source"]),
    value=json_values | st.lists(st.floats() | st.integers(-5, 300), min_size=4, max_size=4),
)
def test_any_value_in_the_index_gives_only_our_errors(version_1, key, value):
    index = json.loads(entries(version_1)["set.json"])
    (index if key in index else index["faces"][0])[key] = value
    check_refused_or_sound(with_index(version_1, **index))


@fuzzed
@given(name=st.text(st.characters() | st.sampled_from("./\\ a"), max_size=45))
def test_a_name_is_refused_or_becomes_one_plain_file_name(name):
    with suppress(TilesightError):
        stem = names.file_stem(name)
        assert stem.isascii() and len(stem) < 240 and not set(stem) & set('./\\:*?"<>| ')
        assert names.file_stem(names.name_of(stem)) == stem


@pytest.mark.parametrize(
    "typed",
    ["123M/11Z", "１２３ｍ／１１ｚ", "\ufeff123m\r\n\r\n11z\r\n", "一二三万；東東", "1m,2m,3m | 1z 1z /"],
)
def test_rows_as_people_type_them(typed):
    assert parse_rows(typed) == (("1m", "2m", "3m"), ("1z", "1z"))


@pytest.mark.parametrize(
    ("typed", "code"), [(" / ", "bad_rows"), ("123", "bad_notation"), ("1" * 161 + "m", "too_large")]
)
def test_bad_rows(typed, code):
    with pytest.raises(TilesightError) as caught:
        parse_rows(typed)
    assert caught.value.code == code
