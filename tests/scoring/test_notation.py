import pytest

from tilesight.scoring import ALL_TILES, Hand, Situation, TilesightError, parse_tiles, score_request

CLEAN = "[777z<] 567m 123345p 2m +2m 15f"


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        f"\ufeff{CLEAN}\r\n",
        "［７７７ｚ＜］　５６７ｍ，１２３３４５ｐ　２ｍ　＋２ｍ　１５ｆ",
        "[7z,7z,7z<] 5m,6m,7m 1,2,3,3,4,5p 2m + 2m 1f 5f",
        "【中中中<】五六七萬 123345筒 2万 +二万 春梅",
        "[🀄\ufe0f🀄🀄<] 🀋🀌🀍 🀙🀚🀛🀛🀜🀝 🀈 +🀈 🀦🀢",
    ],
)
def test_a_hand_as_people_type_it(typed):
    assert Hand.parse(typed) == Hand.parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("將士象 俥傌炮 红卒 黑兵", "4567r1237k"),
        ("将士象 车马炮 卒卒", "12345677k"),
        ("帅士相 车马炮 兵兵", "12345677r"),
        ("帅士相将士象兵兵", "12377r123k"),
        ("將士象車馬包兵兵", "77r123456k"),
        ("帥仕相 士士士 兵兵", "12377r222k"),
        ("帥仕相 車馬 卒卒 +包", "123r4577k +6k"),
        ("[帅士相] 红车马炮 卒卒", "[123r] 456r77k"),
    ],
)
def test_a_xiangqi_glyph_takes_its_side_from_its_company(text, expected):
    assert str(Hand.parse(text)) == expected


def test_every_tile_is_read_from_its_own_picture():
    assert [parse_tiles(tile.picture)[0] for tile in ALL_TILES] == list(ALL_TILES)


def test_red_fives_are_kept_beside_plain_tiles():
    hand = Hand.parse("[0555p] 23488m346s +０Ｓ")
    data = hand.to_json()
    assert (data["text"], data["red_fives"]) == ("[0555p] 23488m346s +0s", ["5p", "5s"])
    assert (data["melds"][0]["tiles"], data["winning_tile"]) == (["5p"] * 4, "5s")
    assert Hand.from_json(data) == hand != Hand.parse("[5555p] 23488m346s +5s")
    assert (
        Hand.from_json({"melds": [{"tiles": "0555p"}], "concealed": "23488m346s", "winning_tile": "0s"})
        == hand
    )
    assert "red_fives" not in Hand.parse("555m").to_json()


@pytest.mark.parametrize("red", [["5p"], ["4m"], ["5m", "5m"]])
def test_a_red_five_is_a_five_that_the_hand_holds(red):
    with pytest.raises(TilesightError, match="red_fives must be fives that the hand holds"):
        Hand.from_json({"concealed": "456m", "red_fives": red})


def test_a_guessed_winning_tile_stays_a_guess_until_it_is_named():
    guessed = Hand.from_json({"concealed": "12m777z", "winning_tile": "3m", "winning_tile_known": False})
    assert Hand.from_json(guessed.to_json()) == guessed
    assert not guessed.corrected(claimed="777z").winning_tile_known
    assert guessed.corrected(winning_tile="3m") == Hand.parse("12m777z +3m")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no tiles"),
        ("123", "needs a suit"),
        ("8z", "not a tile"),
        ("[123m", "closing"),
        ("123m]", "out of place"),
        ("123m +12p", "one winning tile"),
        ("将士象 车马炮 兵兵", "Both sides use 车"),
        ("车马炮 士士", "Both sides use"),
        ("帥帥 士士 卒卒 包包", "Both sides use 士"),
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
        ("[123m] [2222p] 777z", {"claimed": "none"}, "(2222p) 123m777z"),
        ("[2222p] 123m 777z", {"claimed": "777z"}, "(2222p) [777z] 123m"),
        ("[2222p] 777z", {"claimed": "2222p"}, "[2222p] 777z"),
        ("406m 777z", {"claimed": "456m", "winning_tile": "7z"}, "[406m] 77z +7z"),
        ("123k456r77k", {"claimed": "車馬炮", "winning_tile": "士"}, "[456r] 1377k +2k"),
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


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("一二三④⑤⑥789s東東東南南", "123m456p789s11122z"),
        ("一二三④⑤⑥７８９東東東南南", "123m456p789s11122z"),
        ("123m 45r6p 789s 111z 2z +2z", "123m406p789s1112z +2z"),
        ("123m 4r56p 789s 111z 2z +2z", "123m406p789s1112z +2z"),
        ("123m 4p 5pr 6p 789s 111z 2z +2z", "123m406p789s1112z +2z"),
        ("45r 6r 7k +7k", "456r7k +7k"),
    ],
)
def test_circled_digits_are_dots_and_an_r_beside_a_five_makes_it_red(text, meant):
    assert str(Hand.parse(text)) == meant
