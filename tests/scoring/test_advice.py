import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, combinations_with_replacement

import pytest
from MahjongGB import MahjongShanten

from tilesight.scoring import (
    RULE_NAMES,
    Hand,
    Meld,
    Situation,
    Tile,
    TilesightError,
    load_rules,
    parse_tiles,
    score,
)
from tilesight.scoring.advice import advise
from tilesight.scoring.reference.examples import EXAMPLES

from .dealing import MAHJONG, deal_hand
from .oracle import oracle_arguments, oracle_code

TWO_PAIRS = "123m456p789s11225z"
SOUTH = {"seat_wind": "south", "round_wind": "west"}
TABLES = {
    **dict.fromkeys(RULE_NAMES),
    "classic": {"extends": "classic", "options": {"jokers": 0}},
    "pair of 2, 5 or 8": {"extends": "classic", "options": {"pair": "258", "jokers": 0}},
    "seven pairs and a pung": {"extends": "taiwan", "patterns": {"seven_pairs_and_a_pung": True}},
    "no characters": {"extends": "hong-kong", "table": {"remove_tiles": "characters"}},
    "borrowed knitted hands": {"extends": "hong-kong", "patterns": {"knitted_straight": {"from": "mcr"}}},
    "different pairs": {"extends": "xiangqi", "options": {"four_alike_as_pairs": False}},
}


def left(useful):
    return {each.tile.code: each.left for each in useful}


def test_every_published_case_gives_each_discards_distance_and_useful_tiles(outside_data):
    cases = [json.loads(line) for line in outside_data("rules/discard-cases.jsonl").read_text().splitlines()]
    assert len(cases) == 200
    for case in cases:
        discards = advise(case["hand"], "riichi").discards
        found = {each.tile.code: {"shanten": each.shanten, "useful": left(each.useful)} for each in discards}
        assert found == case["discards"], case["hand"]
        order = [(each.shanten, -each.left) for each in discards]
        assert order == sorted(order)


def plain_search(rules, hand, wilds=()):
    """The shanten, where 2 stands for any more, and every tile of a nearest win's draws."""
    tiles = [tile for tile in (*hand.concealed, *hand.bonus) if tile not in rules.bonus_kinds]
    kinds = [tile for tile in rules.kinds if tile not in rules.bonus_kinds]
    held, melded = Counter(hand.tiles), [tile for meld in hand.melds for tile in meld.tiles]
    for shanten in (0, 1):
        useful = {
            tile
            for kept in set(combinations(tiles, len(tiles) - shanten))
            for drawn in combinations_with_replacement(kinds, shanten + 1)
            if rules.is_complete((*kept, *drawn), len(hand.melds), wilds)
            and not rules.has_too_many_suits((*melded, *kept, *drawn))
            and all(held[tile] + drawn.count(tile) <= rules.copies(tile) for tile in drawn)
            for tile in drawn
        }
        if useful:
            return shanten, useful
    return 2, None


def complete_hands(rules):
    """One of the reference's examples for each shape and number of melds that these rules allow."""
    found = {}
    for hand in (Hand.parse(example.hand) for example in EXAMPLES.values()):
        tiles = (*hand.concealed, hand.winning_tile)
        if hand.winning_tile and rules.is_complete(tiles, len(hand.melds)):
            report = score(hand, rules, {**SOUTH, "seat_wind": "east", "self_drawn": False})
            if report.complete:
                found[len(hand.melds), len(report.sets), report.sets[0].kind == "knitted"] = hand
    return list(found.values())


def spoilt(rng, rules, hand, exchanges):
    """The hand less one tile, with so many more exchanged: so its shanten is no more than that."""
    tiles = rng.sample([*hand.concealed, hand.winning_tile], max(0, len(hand.concealed) - exchanges))
    wall = Counter({tile: rules.copies(tile) for tile in rules.kinds if not tile.is_bonus}) - Counter(
        hand.tiles
    )
    return Hand(tiles + rng.sample(list(wall.elements()), len(hand.concealed) - len(tiles)), hand.melds)


def check_against_search(rules, hand, wilds=()):
    """Returns the shanten."""
    advice = advise(hand, rules, {"wilds": wilds})
    shanten, useful = plain_search(rules, hand, wilds)
    if useful is None:
        # It was dealt no further than 2 away. A useful tile leads to 1, where the search is the judge.
        useful = {
            tile
            for tile in set(rules.kinds) - rules.bonus_kinds
            if hand.tiles.count(tile) < rules.copies(tile)
            and rules.tiles_from_win((*hand.concealed, *hand.bonus, tile), hand.melds, wilds) == 2
        }
    assert (advice.shanten, {each.tile for each in advice.useful}) == (shanten, useful), str(hand)
    for wait in advice.waits:
        report = score(replace(hand, winning_tile=wait.tile), rules, {"wilds": wilds})
        assert (wait.total, wait.wins) == (report.total, report.wins), str(hand)
    return shanten


@pytest.mark.parametrize("table", TABLES)
def test_distances_agree_with_plain_search(table, seed=1):
    rules, rng = load_rules(TABLES[table] or table), random.Random(seed)
    hands = complete_hands(rules)
    hands = hands * (1 + 5 // len(hands))
    found = [check_against_search(rules, spoilt(rng, rules, hand, n)) for hand in hands for n in range(3)]
    assert set(found) >= ({0, 1} if table == "xiangqi-32" else {0, 1, 2})


@pytest.mark.parametrize(
    ("options", "wild"),
    [({}, "1j"), ({"pair": "258"}, "7z"), ({"wilds_alone": True}, "5p"), ({"bonus_tiles": "wild"}, "1f")],
)
def test_distances_with_wilds_agree_with_plain_search(options, wild, seed=2):
    options = {"bonus_set": "seasons_and_plants", "jokers": 2, **options}
    rules, rng = load_rules({"extends": "classic", "options": options}), random.Random(seed)
    named = () if Tile(wild).is_bonus else (Tile(wild),)
    melds = [Meld(parse_tiles(tiles)) for tiles in ("123m", "789m", "111z")]
    found = set()
    for loose in (3, 3, 3, 6):
        tiles = [Tile(wild), *rng.sample([tile for tile in MAHJONG[9:] if tile.code != "1z"], loose)]
        hand = Hand(tiles, melds[: 4 - loose // 3])
        if rules.tiles_from_win(tiles, hand.melds, named) <= 3:
            found.add(check_against_search(rules, hand, named))
    assert found


def test_the_many_waits_of_a_wild_hand_each_score_as_that_hand_does():
    rules, situation = load_rules("classic"), {**SOUTH, "wilds": "7z 1j"}
    tiles = parse_tiles("1234568p 667z 111j 9p")
    discards = advise(Hand(tiles), rules, situation).discards
    assert len({wait.total for each in discards for wait in each.waits}) > 1
    for each in discards:
        kept = list((Counter(tiles) - Counter([each.tile])).elements())
        for wait in each.waits:
            assert wait.total == score(Hand(kept, (), wait.tile), rules, situation).total, (each.tile, wait)


def test_waits_that_are_too_many_to_score_are_left_out_from_the_worst_discard_up():
    rules = {"extends": "classic", "options": {"wilds_alone": True}}
    discards = advise("35p 66667777z 1111j", rules, {"wilds": "67z 1j"}).discards
    assert {each.shanten for each in discards} == {0}
    assert len(discards[0].waits) == len(discards[0].useful)
    assert discards[-1].useful
    assert not discards[-1].waits


def test_chinese_official_agrees_with_pymahjonggb():
    rules, rng, found = load_rules("mcr"), random.Random(3), Counter()
    while found.total() < 150:
        dealt = deal_hand(rng)
        hand = spoilt(rng, rules, dealt, rng.randrange(6))
        if max(Counter(hand.tiles).values()) > 2 + bool(hand.melds) or len(hand.melds) > 2:
            continue  # it knows nothing of tiles that have run out
        packs = oracle_arguments(dealt, Situation(**SOUTH))[0]

        def shanten_of(tiles, packs=packs):
            return MahjongShanten(packs, tuple(map(oracle_code, tiles)))

        advice, shanten = advise(hand, rules), shanten_of(hand.concealed)
        assert advice.shanten == shanten, str(hand)
        if shanten and not hand.melds:
            kept = set(combinations(hand.concealed, len(hand.concealed) - 1))
            useful = [tile for tile in MAHJONG if any(shanten_of((*rest, tile)) < shanten for rest in kept)]
            assert [each.tile for each in advice.useful] == useful, str(hand)
        found[shanten] += 1
    assert set(found) >= {0, 1, 2, 3, 4}


def test_the_best_discard_comes_first_with_what_each_wait_would_score():
    advice = advise(TWO_PAIRS, "hong-kong", SOUTH)
    assert advice.summary.render() == "Discard White Dragon, and wait on East or South."
    assert (advice.shanten, left(advice.useful)) == (0, {"1z": 2, "2z": 2})
    assert advice.waits == advice.discards[0].waits
    east, south = advice.to_json()["waits"]
    assert (east["total"], east["wins"], east["obstacle"]["code"]) == (2, False, "under_minimum")
    assert east["self_drawn"] == {"total": 3, "wins": True}
    assert (south["total"], south["wins"], south["obstacle"]) == (3, True, None)
    assert advice.to_json()["warnings"] == [
        "A win on East must be self-drawn: on a discard, it misses the minimum of 3 faan."
    ]
    assert [each.code for each in advice.assumptions] == ["self_drawn"]


def test_what_could_change_a_waits_score_is_listed():
    advice = advise(TWO_PAIRS, "hong-kong")
    assert {"seat_wind", "round_wind"} <= {each.code for each in advice.assumptions if each.decisive}
    assert advice.warnings[0].render().endswith("That could change with what is assumed.")


def test_a_wait_with_no_yaku_is_named_and_so_is_a_discard_that_has_one():
    advice = advise("[234m] 567p 345s 88s 23p", "riichi", SOUTH)
    assert [(wait.tile.code, wait.obstacle and wait.obstacle.code) for wait in advice.waits] == [
        ("1p", "no_yaku"),
        ("4p", None),
    ]
    assert advise("[123m] 567p 345s 778s 77z", "riichi", SOUTH).to_json()["warnings"] == [
        "On 6 Bamboo or 9 Bamboo it would not win: it has no yaku.",
        "To win on a discard, give up 8 Bamboo instead, and wait on Red Dragon.",
    ]


def test_a_closed_hand_with_no_yaku_is_told_to_declare_riichi():
    hand = "123567m 456p 99s 24s"
    assert advise(hand, "riichi", SOUTH).to_json()["warnings"] == [
        "Declare riichi to win on a discard of 3 Bamboo. Without it, the hand has no yaku."
    ]
    assert advise(hand, "riichi", {**SOUTH, "ready_declared": True}).warnings == []
    (refused,) = advise(hand, "riichi", {**SOUTH, "ready_declared": False}).warnings
    assert "must be self-drawn" in refused.render()


def test_a_table_that_allows_only_self_drawn_wins_says_so():
    rules = {"extends": "classic", "table": {"wins": "self_drawn"}}
    (wait,) = advise("123m456p789s111z5z", rules).waits
    assert (wait.wins, wait.obstacle.code, wait.self_drawn.wins) == (False, "not_self_drawn", True)


def test_tiles_that_are_gone_change_the_counts_and_the_order():
    hand = "123m456p789s111z 25s"
    assert [advise(hand, "classic", gone=gone).discards[0].tile.code for gone in ("22s", "55s")] == [
        "2s",
        "5s",
    ]
    advice = advise(TWO_PAIRS, gone=["1z", "1z"], other_tiles="22z 1r")
    assert (advice.discards[0].tile.code, left(advice.useful)) == ("5z", {"1z": 0, "2z": 0})
    assert advice.warnings[0].render() == "None of the tiles that it needs is left."
    assert advice.review == ()
    assert [doubt.code for doubt in advise(TWO_PAIRS, gone="111z").review] == ["gone_copies"]


def test_an_indicator_is_gone_once_though_the_photo_shows_it_too():
    for seen in ("", "1z"):
        advice = advise(TWO_PAIRS, "riichi", {"dora_indicators": "1z"}, other_tiles=seen)
        assert left(advice.useful) == {"1z": 1, "2z": 2}


def test_a_red_five_is_kept_where_a_plain_one_can_go():
    def after_a_five(hand):
        advice = advise(hand, "riichi", {**SOUTH, "dora_indicators": "none"})
        return next(each for each in advice.discards if each.tile.code == "5p").waits[0].total

    assert after_a_five("[777z] 123m 789s 4056p 1z") == after_a_five("[777z] 123m 789s 4556p 1z") + 1
    assert after_a_five("[777z] 123m 789s 0789p 1z") == after_a_five("[777z] 123m 789s 5789p 1z")


def test_jokers_are_hoped_for_only_where_something_shows_that_the_table_has_them():
    hand = "123m456p789s111z5z"
    assert left(advise(hand, "classic").useful) == {"5z": 3}
    assert left(advise(hand, "classic", gone="1j").useful) == {"5z": 3, "1j": 7}
    assert left(advise(hand, {"extends": "classic", "options": {"jokers": 4}}).useful) == {"5z": 3, "1j": 4}


def test_sichuan_gives_up_its_third_suit():
    advice = advise("123456m 123p 78p 55s 9p", "sichuan")
    assert (advice.shanten, advice.discards[0].tile.code) == (1, "5s")
    assert not any(each.tile.suit == "s" for each in advice.useful)


def test_flowers_are_no_part_of_it_and_four_alike_may_be_a_kong():
    assert advise(TWO_PAIRS + " 15f").summary == advise(TWO_PAIRS).summary
    advice = advise("2222m 345p 678s 999s 12z")
    assert (str(advice.hand.melds[0]), advice.shanten) == ("(2222m)", 0)


def test_a_complete_hand_is_said_to_be():
    advice = advise("123m456p789s11122z")
    assert (advice.shanten, advice.useful, advice.summary.render()) == (
        -1,
        (),
        "The hand is already complete.",
    )


def test_a_complete_hand_that_does_not_win_is_told_why_and_given_its_discards():
    advice = advise("[123m] 567m 456p 99s 78s +6s", "riichi", {**SOUTH, "self_drawn": False})
    assert advice.summary.render() == "The hand is complete, but it has no yaku."
    assert (advice.shanten, advice.obstacle.code, advice.discards[0].shanten) == (-1, "no_yaku", 0)


@pytest.mark.parametrize(
    ("hand", "rules", "reason"),
    [
        ("123m456p", "mcr", "13 or 14 tiles, counting each meld as three, and this hand has 6"),
        ("11111m456p789s11z", "mcr", "5 of 1 Characters"),
        ("[135m] 456p789s1122z", "mcr", "no chow, pung or kong"),
        ("123456m123p1122z", "sichuan", "played without East, South"),
        ("[111m] [111p] [111s] 2345m", "sichuan", "no winning hand"),
    ],
)
def test_a_hand_that_cannot_be_helped_is_refused_with_the_reason(hand, rules, reason):
    with pytest.raises(TilesightError, match=reason):
        advise(hand, rules)
