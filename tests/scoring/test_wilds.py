import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import pytest

from tilesight.scoring import Hand, Tile, load_rules, parse_tiles, score

from .dealing import CHOWS, FLOWERS, HONOURS, KNITS, MAHJONG, ORPHANS, POOLS, SEATS, deal_hand

JOKER = Tile("1j")
SETS = [(tile,) * 3 for tile in MAHJONG] + [chow for chow in CHOWS if chow[0] in MAHJONG]
SOUTH = {"seat_wind": "south", "round_wind": "west", "self_drawn": False}


def classic(**options):
    return load_rules({"extends": "classic", "options": options})


def fan_of_tiles(tiles):
    suits = {tile.suit for tile in tiles}
    return 8 if suits == {"z"} else 4 if len(suits) == 1 else 2 if len(suits - {"z"}) == 1 else 0


def fan_of_sets(sets, pair, seat, round_wind):
    """The classic table, written out again."""
    pungs = [tiles[0] for tiles in sets if tiles[0] is tiles[1]]
    chows = {tiles[0].code for tiles in sets if tiles[0] is not tiles[1]}
    return (
        fan_of_tiles([pair, *(tiles[0] for tiles in sets)])
        + pungs.count(seat)
        + pungs.count(round_wind)
        + (pair is seat)
        + sum(tile in HONOURS[4:] for tile in pungs)
        + sum(len(tiles) == 4 for tiles in sets)
        + 2 * (len(pungs) == 4)
        + 2 * any({f"1{suit}", f"4{suit}", f"7{suit}"} <= chows for suit in "mps")
        + 8 * (set(HONOURS[4:]) <= set(pungs))
        + 8 * (set(HONOURS[:4]) <= set(pungs))
    )


@cache
def completions(naturals, sets, pairs, alone):
    """Every choice of sets and pairs that takes in these tiles, trying each group and each way to fill it."""
    if not naturals:
        if not alone and (sets or pairs):
            return set()
        kinds = MAHJONG if pairs < 2 else (*MAHJONG[::9], *HONOURS)
        return {
            tuple(sorted((*some, *((tile,) * 2 for tile in twos))))
            for some in combinations_with_replacement(SETS, sets)
            for twos in combinations_with_replacement(kinds, pairs)
        }
    found = set()
    first, rest = naturals[0], naturals[1:]
    for group in [tiles for tiles in SETS if sets and first in tiles] + [(first,) * 2] * bool(pairs):
        others = list(group)
        others.remove(first)
        for taken in {(), *((tile,) for tile in others), tuple(others)}:
            if not Counter(taken) - Counter(rest):
                left = tuple(sorted((Counter(rest) - Counter(taken)).elements()))
                for groups in completions(left, sets - (len(group) == 3), pairs - (len(group) == 2), alone):
                    found.add(tuple(sorted((group, *groups))))
    return found


def brute_force(naturals, melds, alone, pair_rule, seat, round_wind):
    naturals, fans = tuple(sorted(naturals)), []
    for groups in completions(naturals, 4 - len(melds), 1, alone):
        (pair,) = (group[0] for group in groups if len(group) == 2)
        is_eye = pair.suit != "z" and pair.rank in (2, 5, 8)
        if pair_rule == "any" or is_eye == (pair_rule == "258"):
            sets = [group for group in groups if len(group) == 3] + [meld.tiles for meld in melds]
            fans.append(fan_of_sets(sets, pair, seat, round_wind))
    if not melds:
        fans += [4 + fan_of_tiles([g[0] for g in groups]) for groups in completions(naturals, 0, 7, alone)]
        repeats = len(naturals) - len(set(naturals))
        if repeats <= 1 and set(naturals) <= set(ORPHANS):
            fans.append(8)
        if not repeats and any(set(naturals) <= {*knit, *HONOURS} for knit in KNITS):
            fans.append(8 if len(set(naturals) - set(HONOURS)) <= 7 else 4)
    return max(fans) + 1 + all(meld.concealed for meld in melds) if fans else None


@pytest.mark.parametrize(("alone", "most_wilds", "hands"), [(False, 8, 400), (True, 5, 120), (True, 8, 12)])
def test_the_wild_search_agrees_with_brute_force(alone, most_wilds, hands):
    rng, complete = random.Random(most_wilds), 0
    for _ in range(hands):
        dealt = deal_hand(rng)
        loose = [*dealt.concealed, dealt.winning_tile]
        rng.shuffle(loose)
        wilds = min(rng.randint(6 if hands < 20 else 1, most_wilds), len(loose))
        naturals = loose[wilds:]
        if naturals and rng.random() < 0.4:
            naturals[0] = rng.choice(
                [t for t in rng.choice(POOLS) + MAHJONG[:9] if t not in dealt.tiles] or naturals[:1]
            )
        pair_rule, seat, wind = (
            rng.choice(("any", "any", "258", "not_258")),
            rng.randrange(4),
            rng.randrange(4),
        )
        hand = Hand([*naturals, *[JOKER] * wilds], dealt.melds)
        situation = {"seat_wind": SEATS[seat], "round_wind": SEATS[wind]}
        report = score(hand, classic(pair=pair_rule, wilds_alone=alone), situation)
        expected = brute_force(naturals, dealt.melds, alone, pair_rule, HONOURS[seat], HONOURS[wind])
        assert report.total == expected, (str(hand), pair_rule, situation)
        if report.complete:
            complete += 1
            shown = Counter(tile for part in report.sets for tile in part.tiles)
            shown.subtract(meant for part in report.sets for _, meant in part.wilds)
            shown.update(wild for part in report.sets for wild, _ in part.wilds)
            assert shown == Counter(hand.tiles)
    completions.cache_clear()
    assert complete > hands / 2


def codes(report):
    return [problem.code for problem in report.problems]


def became(report):
    return [(wild.code, meant.code) for part in report.sets for wild, meant in part.wilds]


def test_the_same_wilds_are_not_spent_in_each_suit():
    assert codes(score("[123m] [789p] 4m4p4s4z 1111j", "classic")) == ["false_win"]


@pytest.mark.parametrize(
    ("wilds", "options", "named"),
    [("11111111j", {}, ""), ("12345678f", {"bonus_tiles": "wild"}, ""), ("55556666z", {}, "56z")],
)
def test_eight_wilds_make_seven_pairs_only_where_a_pair_may_be_all_wilds(wilds, options, named):
    hand, situation = f"1m 3p 8p 1s 6s 1z {wilds}", {**SOUTH, "wilds": named}
    assert codes(score(hand, classic(**options), situation)) == ["misused_wild", "false_win"]
    allowed = score(hand, classic(**options, wilds_alone=True), situation)
    assert [earned.pattern.id for earned in allowed.patterns] == ["seven_pairs", "concealed_hand", "win"]


def test_a_wild_becomes_the_tile_that_scores_more():
    report = score("123456p 78p 111s 55z 1j", "classic", SOUTH)
    assert (report.total, became(report)) == (4, [("1j", "9p")])


def test_a_wild_may_stand_for_itself():
    report = score("[123m] [456p] [789s] 777z 99m", "classic", {**SOUTH, "wilds": ["7z"]})
    assert (report.total, became(report)) == (2, [("7z", "7z")] * 3)
    assert score("[123m] [456p] [789s] (7777z) 99m", "classic", {**SOUTH, "wilds": ["7z"]}).total == 3


@pytest.mark.parametrize(("meld", "named"), [("[12m1j]", ""), ("[12m5z]", "5z"), ("[123m]", "3m")])
def test_a_wild_is_never_part_of_a_claimed_meld(meld, named):
    assert codes(score(f"{meld} 456p 789s 111z 99m", "classic", {"wilds": named})) == ["misused_wild"]


def test_a_wild_flower_may_be_the_winning_tile():
    report = score("123m 456p 789s 111z 9m +3f", classic(bonus_tiles="wild"), SOUTH)
    assert (report.total, became(report)) == (2, [("3f", "9m")])


def test_each_wait_of_a_wild_hand_scores_as_the_finished_hand_does():
    rng = random.Random(5)
    for alone in (False, True) * 6:
        rules = classic(bonus_tiles="wild", wilds_alone=alone)
        wilds = rng.randint(5, 8)
        tiles = [*rng.sample(rng.choice(POOLS) * 4, 13 - wilds), *FLOWERS[:wilds]]
        situation = rng.choice((SOUTH, {}))
        finished = {tile: score(Hand(tiles, winning_tile=tile), rules, situation).total for tile in MAHJONG}
        waits = {wait.tile: wait.total for wait in score(Hand(tiles), rules, situation).waits}
        assert waits == {tile: total for tile, total in finished.items() if total}


def test_the_layout_stage_sees_wilds_too():
    rules = load_rules("classic")
    assert rules.is_complete(parse_tiles("12m1j 99s"), melds=3)
    assert rules.is_complete(parse_tiles("12m5z 99s"), melds=3, wilds=parse_tiles("5z"))
    assert not rules.is_complete(parse_tiles("12m5z 99s"), melds=3)
