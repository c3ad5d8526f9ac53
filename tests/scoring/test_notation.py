import pytest

from tilesight.scoring import Hand, Situation, TilesightError, score_request

CLEAN = "[777z<] 567m 123345p 2m +2m 15f"


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        f"\ufeff{CLEAN}\r\n",
        "［７７７ｚ＜］　５６７ｍ，１２３３４５ｐ　２ｍ　＋２ｍ　１５ｆ",
        "[7z,7z,7z<] 0m,6m,7m 1,2,3,3,4,5p 2m + 2m 1f 5f",
        "【中中中<】五六七萬 123345筒 2万 +二万 春梅",
        "[🀄\ufe0f🀄🀄<] 🀋🀌🀍 🀙🀚🀛🀛🀜🀝 🀈 +🀈 🀦🀢",
    ],
)
def test_a_hand_as_people_type_it(typed):
    assert Hand.parse(typed) == Hand.parse(CLEAN)


def test_xiangqi_pieces_by_glyph():
    assert str(Hand.parse("將士象 俥傌炮 红卒 黑兵")) == "4567r1237k"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no tiles"),
        ("123", "needs a suit"),
        ("8z", "not a tile"),
        ("[123m", "closing"),
        ("123m]", "out of place"),
        ("123m +12p", "one winning tile"),
        ("123m hello", "'hello'"),
        ("1m" * 501, "limit is 1000"),
        ("1" * 145 + "m", "144 tiles"),
    ],
)
def test_a_mistyped_hand_is_refused_with_its_cause(text, words):
    with pytest.raises(TilesightError, match=words):
        Hand.parse(text)


@pytest.mark.parametrize(
    ("text", "corrections", "expected"),
    [
        ("123456m777z", {"claimed": "777z 123m"}, "[777z] [123m] 456m"),
        ("[123m<] [456m] 777z", {"claimed": "123m"}, "[123m<] 456m777z"),
        ("[123m] [2222p] 777z", {"claimed": "none"}, "[2222p] 123m777z"),
        ("[2222p] 777z", {"claimed": "(2222p)"}, "(2222p) 777z"),
        ("(????) 777z", {"claimed": "(2222p)"}, "(2222p) 777z"),
        ("12m +3m", {"winning_tile": "1m"}, "23m +1m"),
    ],
)
def test_corrections_regroup_the_same_tiles(text, corrections, expected):
    assert str(Hand.parse(text).corrected(**corrections)) == expected


@pytest.mark.parametrize("corrections", [{"claimed": "777z"}, {"winning_tile": "4m"}])
def test_a_correction_cannot_add_a_tile(corrections):
    with pytest.raises(TilesightError) as caught:
        Hand.parse("123m77z").corrected(**corrections)
    assert caught.value.code == "tile_not_in_hand"


def test_a_situation_from_form_fields():
    form = {"Seat-Wind": "東", "self_drawn": "TRUE", "dealer_repeats": "２", "wilds": "5m", "discarder": ""}
    expected = {"seat_wind": "east", "self_drawn": True, "dealer_repeats": 2, "wilds": ["5m"]}
    assert Situation.from_json(form).to_json() == expected


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("{", "bad_request"),
        ("[" * 50_000, "bad_request"),
        (" " * 70_000, "too_large"),
        ({}, "bad_request"),
        ({"hand": "11m", "situation": {"selfdrawn": True}}, "bad_situation"),
        ({"hand": {"concealed": ["1m"] * 145}}, "too_large"),
        ({"hand": 5}, "bad_hand"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_has_its_code(body, code):
    with pytest.raises(TilesightError) as caught:
        score_request(body)
    assert caught.value.code == code
