"""The decoder on faces placed by hand: no picture and no network."""

from dataclasses import replace

import pytest
from placed_faces import WIDTH, WIN, blank, codes, discards, face, groups, read, row, turned

from tilesight.datasets.faces.tile_sets import Materials
from tilesight.datasets.scenes.render import hand_scene, random_set
from tilesight.scoring import Hand, Situation, load_rules, parse_tiles, score, score_request
from tilesight.vision.detect.cards import one_end_each
from tilesight.vision.faces import Face
from tilesight.vision.reporting import Said

TABLES = {
    "one row": (row(WIN), WIN, False),
    "flowers in the middle": (row("123m456p 15f 789s777z22m"), f"{WIN} 15f", False),
    "flowers apart": (row(WIN) + row("26f", 2, -2.5), f"{WIN} 26f", False),
    "a face-up kong in one row": (row("123m456p789s7777z22m"), "[7777z] 123m456p789s22m", False),
    "four alike that are no kong": (row("111123m456p789s22z"), "111123m456p789s22z", False),
    "two backs": (row("123m456p ? 77z ? 789s22m"), "(7777z) 123m456p789s22m", False),
    "two concealed kongs touching": (
        row("123m22m ? 44p ? ? 77z ? 789s"),
        "(4444p) (7777z) 123m789s22m",
        False,
    ),
    "melds in their own row": (
        row("123m456p22m") + row("777z 324s 1f", 1, -2.5),
        "[777z] [234s] 123m456p22m 1f",
        False,
    ),
    "melds along the row": (row("777z789s _ _ 123m456p22m"), "[777z] [789s] 123m456p22m", False),
    "winning tile apart": (row("123m456p789s777z2m _ 2m"), "123m456p789s777z2m +2m", False),
    "winning tile tilted": (
        [*row("123m456p789s777z2m"), face("2m", 13.9, 0, 40)],
        "123m456p789s777z2m +2m",
        False,
    ),
    "winning tile sideways": (row("/2m 123m456p789s777z2m"), "123m456p789s777z2m +2m", False),
    "who gave each meld": (
        row("123m22m") + row("/7z 77z _ 4p /4p 4p _ 99s /9s", 0, -2.5),
        "[777z<] [444p^] [999s>] 123m22m",
        True,
    ),
    "a stacked kong": (
        [*row("123m456p789s22m _ _ 7z /7z 7z"), face("7z", 14.67, -1.05, 90)],
        "[7777z^] 123m456p789s22m",
        True,
    ),
    "five loose groups": (
        row("123m _ _ 456p _ _ 789s") + row("777z _ _ 22m", 0, 3),
        WIN,
        False,
    ),
    "seven pairs": (row("1133m5577p22s1177z"), "1133m5577p22s1177z", False),
    "a wall touching the row": (row(f"{WIN} ? ? ? ? ? ? ?"), WIN, False),
}


@pytest.mark.parametrize("degrees", [0, 35, 90, 180])
@pytest.mark.parametrize("table", TABLES)
def test_finds_the_groups_among_discards_from_any_side(table, degrees):
    faces, expected, claims_known = TABLES[table]
    layout = read(turned(faces + discards("19m28p37s1234z5m6p"), degrees))
    assert groups(layout.hand) == groups(Hand.parse(expected))
    assert layout.hand.claims_known == claims_known
    assert codes(layout) == set()


@pytest.mark.parametrize(
    ("rules", "text"),
    [("taiwan", "123m456p789s777z111z22m"), ("xiangqi", "123r456k77r"), ("xiangqi-32", "123r44k")],
)
def test_other_hand_sizes(rules, text):
    layout = read(row(text) + discards("19m28p" if rules == "taiwan" else "37k56r"), rules)
    assert layout.complete
    assert groups(layout.hand) == groups(Hand.parse(text))


def test_two_kongs_and_a_pair_are_not_taken_for_four_pairs():
    layout = read(row("3333r5555k") + row("11r", 2, 2.5), "xiangqi")
    assert groups(layout.hand) == groups(Hand.parse("[3333r] [5555k] 1r +1r"))


def test_a_row_whose_far_end_is_half_the_size():
    faces, x = [], 0
    for place, tile in enumerate(parse_tiles(WIN)):
        scale = 0.948**place
        faces.append(replace(face(tile.code, 0), box=(x, -20 * scale, x + 30 * scale, 20 * scale)))
        x += 30 * scale
    assert groups(read(faces).hand) == groups(Hand.parse(WIN))


@pytest.mark.parametrize("place", range(8))
def test_the_missing_tile_is_never_fished_from_the_discards(place):
    heap = ["9m", "1p", "3s", "4z", "6m", "8p", "1z"]
    heap.insert(place, "2m")
    layout = read(row("123m456p789s777z2m") + discards(" ".join(heap), y=-4.5))
    assert not layout.complete
    assert len(layout.hand.tiles) == 13


def test_a_long_hand_is_not_trimmed_into_a_win():
    layout = read(row(f"{WIN} 9p"))
    assert (layout.complete, len(layout.hand.tiles)) == (False, 15)


def test_a_false_win_keeps_its_wrong_group():
    layout = read(row("123m _ _ 456p _ _ 789s") + row("567z _ _ 22m", 0, 3))
    assert groups(layout.hand) == groups(Hand.parse("123m456p789s567z22m"))
    assert codes(layout) == {"incomplete_hand"}


def misread(chances):
    faces = row(WIN)
    faces[2] = face("2m", 2.5, chances=chances)
    return read(faces)


def test_the_rules_settle_a_near_tie_and_say_so():
    layout = misread({"2m": 0.55, "3m": 0.45})
    assert layout.complete
    assert layout.findings == [("chosen_by_rules", [2])]


def test_the_rules_never_overturn_a_confident_reading_but_offer_the_other():
    layout = misread({"2m": 0.93, "3m": 0.07})
    (other,) = layout.photo.other_readings
    assert not layout.complete
    assert groups(other.hand) == groups(Hand.parse(WIN))
    assert [(each.face, each.change, each.message.en) for each in other.changes] == [
        (2, "renamed", "Is it 3 Characters?")
    ]
    assert layout.photo.chance > other.chance


def test_a_runner_up_says_where_each_of_its_faces_lies_and_scores_as_it_is():
    photo = misread({"2m": 0.93, "3m": 0.07}).photo
    (other,) = photo.to_json()["other_readings"]
    assert score_request({"hand": other["hand"], "rules": other["rules"]}).complete
    assert [place["face"] for place in other["places"]] == list(range(14))
    assert all(other["hand"][at["group"]][at["index"]] == at["tile"] for at in other["places"])


def test_a_pung_that_may_be_another_pung_is_doubted():
    faces = row(WIN)
    faces[9:12] = [face("3z", 9.5 + i, chances={"3z": 0.8, "2z": 0.2}) for i in range(3)]
    assert codes(read(faces)) == {"uncertain_tile"}


def test_four_backs_are_asked_about():
    layout = read(row("123m456p789s22m _ ? ? ? ?"))
    assert str(layout.hand.melds[0]) == "(????)"
    assert codes(layout) == {"hidden_kong"}


def test_a_face_down_tile_completes_a_claimed_chow_but_not_a_concealed_one():
    claimed = read(row("123m789s777z22m") + row("4p ? 6p", 0, -2.5))
    assert (str(claimed.hand.melds[0]), codes(claimed)) == ("[456p<]", {"face_down_tile"})
    assert codes(read(row("123m4p ? 6p789s777z22m"))) == {"gap_in_row", "incomplete_hand"}


def test_a_pair_is_never_fished_from_the_discards():
    heap = [*row("22m", 4, -5), face("9p", 3.2, -6, 40), face("1z", 6.9, -5.8, 130), face("3s", 5, -6.6, 60)]
    assert not read(row("123m456p789s777z") + heap).complete


def test_a_gap_where_a_tile_is_missing_is_reported():
    layout = read(row("123m4p _ 6p789s777z22m"))
    assert codes(layout) == {"gap_in_row", "incomplete_hand"}
    assert sorted(layout.findings[0][1]) == [3, 4]


def test_a_tile_raised_on_a_pung_is_reported():
    faces = row(WIN)
    faces[10] = face("7z", 10.5, -0.33)
    assert "stacked_kong" in codes(read(faces))


def test_the_winner_is_preferred_to_a_loser_who_shows_a_hand():
    layout = read(row(WIN) + row("1147m258p369s123z", 0, 5))
    assert groups(layout.hand) == groups(Hand.parse(WIN))


def test_two_complete_hands_are_a_doubt():
    assert "several_hands" in codes(read(row(WIN) + row("111m222p333s444z99p", 0, -8)))


def test_another_players_flowers_stay_theirs():
    assert read(row(WIN) + discards("19m28p37s12z") + row("34f", 4, -13)).hand.bonus == ()


def test_a_bird_whose_chance_lies_behind_several_flowers_is_still_a_near_tie():
    chances = {"1f": 0.24, "5f": 0.2, "3f": 0.2, "7f": 0.2, "1s": 0.16}
    layout = read([face("1f", -0.5, chances=chances), *row("23s456p789s777z22m")])
    assert (layout.complete, layout.hand.bonus, codes(layout)) == (True, (), {"chosen_by_rules"})


def test_two_flowers_with_one_number_are_a_season_and_a_plant():
    assert [tile.code for tile in read(row(f"{WIN} 2f 2f")).hand.bonus] == ["2f", "6f"]


def test_a_blank_in_a_hand_that_is_not_complete_may_be_paper_on_a_tile():
    faces = row(WIN)
    faces[4] = blank(4.5)
    assert 4 in [place for _, about in read(faces).findings for place in about]


def test_backs_or_blanks_alone_are_no_hand():
    assert read(row("? ? ? ? ? ?")) is None
    assert read([blank(place) for place in range(6)]) is None


@pytest.mark.parametrize("rules", ["mcr", "taiwan", "xiangqi", "xiangqi-32"])
def test_rendered_tables_are_laid_out_as_they_were_dealt(rules):
    game = load_rules(rules).game
    for seed in range(8):
        scene = hand_scene(rules, random_set(game, seed, Materials()), seed, long_side=640)
        faces = [
            replace(face(b.kind, 0, 0, b.angle or 0), box=b.box, form=b.form)
            for b in scene.boxes
            if b.kind != "none"
        ]
        assert groups(read(one_end_each(faces), rules).hand) == groups(scene.hand), seed


def river(text, x=4, y=-6):
    kinds = [tile.code for tile in parse_tiles(text)]
    return [face(kind, x + i % 6, y - 1.4 * (i // 6)) for i, kind in enumerate(kinds)]


def test_melds_in_the_corner_are_preferred_to_rows_of_discards():
    melds = ("/2z 22z", "/8s 88s", "/3m 12m", "/5p 46p")
    corner = [each for line, meld in enumerate(melds) for each in row(meld, 17, -1.45 * line)]
    layout = read(row("77z", 6) + corner + river("1z9m1p4z2s7m 9s3z8p1m6z4s"))
    assert groups(layout.hand) == groups(Hand.parse("[222z<] [888s<] [123m<] [456p<] 7z +7z"))
    assert (layout.hand.claims_known, layout.hand.winning_tile_known, codes(layout)) == (True, True, set())


def test_a_tile_on_top_of_the_row_is_the_winning_tile():
    hand = read([*row("123m456p789s777z2m"), face("2m", 5.2, -1.15, 90)]).hand
    assert (str(hand.winning_tile), hand.winning_tile_known) == ("2m", True)


@pytest.mark.parametrize(
    ("text", "doubted"),
    [("777z789s _ _ 123m456p2m /2m", "claims"), ("/7z 77z _ _ 789s123m456p2m _ 2m", "winning_tile")],
)
def test_what_only_spacing_shows_is_a_guess(text, doubted):
    hand = read(row(text)).hand
    assert (hand.claims_known, hand.winning_tile_known) == (doubted != "claims", doubted != "winning_tile")


def test_a_hand_spaced_out_for_show_lists_the_claims_as_an_assumption():
    hand = read(row("123m456m _ 789m234p55p")).hand
    report = score(hand, "mcr", {"seat_wind": "east", "round_wind": "east", "self_drawn": True})
    (claims,) = [each.to_json() for each in report.assumptions if each.code == "claims"]
    assert claims["lowest"] < claims["highest"]
    assert not report.settled


def test_the_blank_tops_of_standing_tiles_are_no_white_dragons():
    tops = [replace(blank(0), box=(30 * i, -40, 30 * i + 30, -21)) for i in (4, 5, 9)]
    assert groups(read(row("1479m258p369s123z") + tops).hand) == groups(Hand.parse("1479m258p369s123z"))


@pytest.mark.parametrize("width", [20, 30])
def test_a_flower_beside_a_wind_marker_is_kept(width):
    marker = replace(face("2z", 0), box=(28 - width, -90 - width * 2 / 3, 28, -90 + width * 2 / 3))
    layout = read([*row(WIN), marker, face("3f", 1.5, -3)])
    assert groups(layout.hand) == groups(Hand.parse(f"{WIN} 3f"))


def test_a_faint_flower_near_the_hand_is_never_dropped_without_a_word():
    faint = Face((110, -105, 132, -75), {"3f": 0.6, "none": 0.4}, 0, presence=0.2)
    assert "flower_owner" in codes(read([*row(WIN), faint]))


def test_a_fifth_copy_takes_its_next_likeliest_kind_or_is_doubted():
    faces = row("7777z 123m456p789s2m")
    layout = read([*faces, face("7z", 14.5, chances={"7z": 0.9, "2m": 0.1})])
    assert (layout.complete, codes(layout)) == (True, {"chosen_by_rules"})
    assert "too_many_copies" in codes(read([*faces, face("7z", 14.5)]))


@pytest.mark.parametrize("covered", [(0, 1), (0, 7), (3, 4), (2, 9), (12, 13)])
def test_the_review_names_a_face_beside_each_covered_place(covered):
    faces = row(WIN)
    left = [place for place in range(len(faces)) if place not in covered]
    layout = read([faces[place] for place in left])
    named = {left[place] for code, about in layout.findings for place in about if code == "gap_in_row"}
    assert not layout.complete
    assert {place + step for place in covered for step in (-1, 1)} - {*covered, -1, 14} <= named


@pytest.mark.parametrize("text", ["123r", "1r _ 2r _ 3r", "11m", "1m _ _ 5p _ _ 3z _ _ 9s"])
def test_a_few_sure_tiles_are_an_incomplete_hand(text):
    assert "incomplete_hand" in codes(read(row(text), None))


def test_a_few_odd_finds_with_no_row_are_no_hand():
    assert read([face("1p", 0), face("3f", 6, 4), replace(face("5z", 2, 9), presence=0.5)]) is None


def test_a_dora_indicator_is_offered_and_never_taken_to_win():
    layout = read(row("123m456p789s777z2m") + row("? ? 2m ? ? ? ?", 4, -3), "riichi")
    assert not layout.complete
    assert [tile.code for tile in layout.photo.indicators] == ["2m"]
    assert read(row(WIN) + row("6z2s", 10, -3), "riichi").photo.indicators == tuple(parse_tiles("6z2s"))
    assert read(row(WIN) + row("6z2s", 10, -3)).photo.indicators == ()


def test_a_flower_that_is_tiny_or_hardly_legible_is_not_the_winners():
    flower = face("3f", 4, -3)
    assert len(read([*row(WIN), flower]).hand.bonus) == 1
    assert read([*row(WIN), replace(flower, box=(112, -100, 126, -82))]).hand.bonus == ()
    unsure = read([*row(WIN), replace(flower, chances={"3f": 0.5, "1s": 0.4})])
    assert (unsure.hand.bonus, codes(unsure)) == ((), {"flower_owner"})


@pytest.mark.parametrize(
    ("rows", "rules", "tiles"),
    [
        (["123m456p789s11122z"], "mcr", 14),
        (["123456m456p789s11122z"], "taiwan", 17),
        (["123456m456p789s1112z"], "taiwan", 16),
        (["8888m", "123m456p789s11122z"], "taiwan", 18),
        (["123m456p789s11122z ? 88m ?"], "taiwan", 18),
        (["123m456p789s11122z _ ? ? ? ?"], "taiwan", 18),
        (["19m37z", "123m456p789s11122z"], "mcr", 14),
        (["1111m 2222m 3333p", "456s77z"], "mcr", 17),
    ],
)
def test_with_no_rules_the_number_of_tiles_chooses_them(rows, rules, tiles):
    layout = read([each for line, text in enumerate(rows) for each in row(text, 0, 2.8 * line)], None)
    assert (layout.photo.report.rules.name, len(layout.hand.tiles)) == (rules, tiles)


def test_four_backs_by_fourteen_tiles_are_never_passed_over_without_a_word():
    photo = read(row(WIN) + row("? ? ? ?", 3, -2.6), None).photo
    assert photo.report.review
    assert {photo.report.rules.name, *(other.rules for other in photo.other_readings)} == {"mcr", "taiwan"}


@pytest.mark.parametrize("gap", [2, 3.5, 5])
def test_a_winning_tile_in_line_a_few_widths_away_is_the_winners(gap):
    layout = read([*row("123m456p789s777z2m"), face("2m", 13.5 + gap), *discards("19m28p37s1234z")])
    assert groups(layout.hand) == groups(Hand.parse("123m456p789s777z2m +2m"))


def test_four_tiles_of_a_wall_do_not_complete_a_ready_hand():
    assert not read(row("123m456p789s22m") + row("? ? ? ? ? ? ?", 2, -3.5)).complete
    assert not read(row("123m456p789s77z22m") + row("? ? ? ?", 2, -3.5)).complete


@pytest.mark.parametrize("kind", ["1z", "3a", "3f"])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_marker_at_the_end_of_a_row_is_no_tile(kind, side):
    middle = 7.5 * WIDTH + side * 7.82 * WIDTH
    marker = replace(face(kind, 0), box=(middle - 9, -12, middle + 9, 12), presence=0.6)
    assert groups(read([*row(f"{WIN} 2f"), marker]).hand) == groups(Hand.parse(f"{WIN} 2f"))


def test_a_neighbours_flower_round_the_corner_is_not_counted():
    assert read([*row(WIN), face("3f", 16.5, -3, 270), *discards("19m28p37s")]).hand.bonus == ()


def test_a_blank_at_the_end_is_a_tile_only_in_the_tiles_colour():
    ready = row("123m456p789s22m")
    blanks = [blank(11.5 + place) for place in range(3)]
    assert read([*ready, *blanks]).complete
    assert not read([*ready, *(replace(each, ground=(40, 120, 70)) for each in blanks)]).complete


def test_norths_that_lie_apart_are_set_aside_with_three_players():
    hand = "111m456p789s444z22p"
    photo = read(row(hand) + row("4z", 11, -2.4), "riichi-3").photo
    assert (photo.report.situation.norths, photo.report.complete) == (1, True)
    assert [each.tile.code for each in photo.faces if each.group == "north"] == ["4z"]


def test_what_the_caller_says_of_norths_overrules_the_photo():
    faces = row("111m456p789s333z22p") + row("44z", 11, -2.4)
    for given, counted in (({}, 2), ({"norths": 0}, 0), ({"norths": 1}, 1)):
        report = read(faces, "riichi-3", Said(Situation(seat_wind="south", **given))).photo.report
        assert report.situation.to_json() == {"seat_wind": "south", "norths": counted}


def test_the_other_tiles_are_the_sure_ones_outside_the_hand():
    unsure = face("4s", 11, -9, 30, {"4s": 0.5, "6s": 0.5})
    photo = read([*row(WIN), *discards("19m28p"), unsure, *row("? ? ? ? ? ?", 0, -5)]).photo
    assert photo.other_tiles == tuple(parse_tiles("19m28p"))


def test_a_face_that_a_learnt_set_overruled_is_doubted_and_listed():
    marker = replace(face("1z", 14.5, chances={"none": 1.0}), overruled="1z")
    faces = [replace(each, overruled="9p") if each.kind == "5p" else each for each in row(WIN)]
    layout = read([*faces, marker])
    assert (layout.complete, layout.findings) == (True, [("learnt_tile", [4, 14])])
    assert (layout.photo.faces[14].tile.code, layout.photo.faces[14].group) == ("1z", "ignored")
