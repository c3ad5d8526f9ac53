import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import pytest
from MahjongGB import MahjongShanten

from tilesight.scoring import Hand, Meld, Tile, default_rules, load_rules, parse_tiles, score

from .dealing import CHOWS, MAHJONG, PIECES, POOLS, deal_hand
from .oracle import oracle_code

JOKER = Tile("1j")


@cache
def winning_multisets(name, four_alike=True):
    rules = load_rules(name if four_alike else {"extends": name, "options": {"four_alike_as_pairs": False}})
    return [
        tiles
        for tiles in combinations_with_replacement(PIECES, rules.hand_size)
        if rules.is_complete(tiles) and all(n <= rules.copies(tile) for tile, n in Counter(tiles).items())
    ]


@pytest.mark.parametrize(
    ("name", "four_alike", "wins"),
    [("xiangqi", True, 4088), ("xiangqi", False, 2917), ("xiangqi-32", True, 66)],
)
def test_so_many_multisets_win(name, four_alike, wins):
    assert len(winning_multisets(name, four_alike)) == wins


def test_scoring_finds_the_same_66():
    every = combinations_with_replacement(PIECES, 5)
    rules = load_rules("xiangqi-32")
    winners = [tiles for tiles in every if rules.is_complete(tiles) and score(Hand(tiles), rules).wins]
    assert winners == winning_multisets("xiangqi-32", True)


@pytest.mark.parametrize("name", ["xiangqi", "xiangqi-32"])
def test_distance_is_that_of_the_nearest_winning_multiset(name):
    rules, rng = load_rules(name), random.Random(1)
    wall = [tile for tile in PIECES for _ in range(rules.copies(tile))]
    targets = [Counter(tiles) for tiles in winning_multisets(name, True)]
    for _ in range(60):
        held = Counter(rng.sample(wall, rules.hand_size - rng.randrange(2)))
        nearest = max(sum(min(n, held[tile]) for tile, n in target.items()) for target in targets)
        assert rules.tiles_from_win(held.elements()) == rules.hand_size - nearest, held


def test_distance_agrees_with_pymahjonggb_on_whole_hands():
    rules, rng = load_rules("mcr"), random.Random(2)
    distances = set()
    for _ in range(150):
        dealt = deal_hand(rng)
        tiles = list(dealt.concealed)
        for place in rng.sample(range(len(tiles)), min(len(tiles), rng.randrange(8))):
            tiles[place] = rng.choice(MAHJONG)
        # It knows nothing of tiles that have run out.
        if dealt.melds or max(Counter(tiles).values()) > 3:
            continue
        distances.add(away := rules.tiles_from_win(tiles))
        assert away == MahjongShanten((), tuple(map(oracle_code, tiles))) + 1, tiles
    assert distances >= {1, 2, 3, 4}


def test_distance_does_not_count_on_a_fifth_copy():
    rules, melds = load_rules("mcr"), [Meld(parse_tiles(text)) for text in ("123m", "456p", "789s")]
    assert rules.tiles_from_win(parse_tiles("1112z"), melds) == 1
    assert rules.tiles_from_win(parse_tiles("1111z"), melds) == 2


@pytest.mark.parametrize("options", [{}, {"pair": "258"}, {"wilds_alone": True, "pair": "258"}])
def test_distance_with_wilds_agrees_with_trying_every_exchange(options):
    rules, rng = load_rules({"extends": "classic", "options": options}), random.Random(3)

    def wins_within(tiles, melds, exchanges):
        return any(
            rules.is_complete((*kept, *drawn), melds)
            for kept in set(combinations(tiles, len(tiles) - exchanges))
            for drawn in combinations_with_replacement(MAHJONG, exchanges)
        )

    distances = set()
    for _ in range(40):
        melds = rng.choice((2, 3, 3, 4))
        wilds = rng.randint(3 if melds == 2 else 1, 14 - 3 * melds)
        tiles = [*rng.choices(rng.choice(POOLS), k=14 - 3 * melds - wilds), *[JOKER] * wilds]
        expected = next((n for n in range(3) if wins_within(tiles, melds, n)), 3)
        distances.add(expected)
        assert min(3, rules.tiles_from_win(tiles, map(Meld, CHOWS[:melds]))) == expected, tiles
    assert len(distances) > 1


@pytest.mark.parametrize(
    ("rules", "tiles", "kind"),
    [
        ("mcr", "324m", "chow"),
        ("mcr", "777z", "pung"),
        ("mcr", "7777z", "kong"),
        ("mcr", "77z?", "pung"),
        ("mcr", "123z", None),
        ("mcr", "89m1p", None),
        ("mcr", "111f", None),
        ("mcr", "123r", None),
        ("xiangqi", "456k", "chow"),
        ("xiangqi", "234k", None),
        ("xiangqi", "12k3r", None),
        ("xiangqi-32", "777r", "pung"),
        ("xiangqi-32", "222r", None),
        ("xiangqi-32", "7777r", None),
    ],
)
def test_meld_kind(rules, tiles, kind):
    assert load_rules(rules).meld_kind(parse_tiles(tiles)) == kind


def test_is_complete_passes_over_flowers_and_nothing_else():
    rules = load_rules("mcr")
    assert rules.is_complete(parse_tiles("123m 11z 15f"), melds=3)
    for tiles, melds in (("123m 11z", 2), ("123m 11r", 3), ("123m ??", 3), ("1122334455z 1122r", 0), ("", 5)):
        assert not rules.is_complete(parse_tiles(tiles), melds)


@pytest.mark.parametrize(
    ("tiles", "name"),
    [("123m", "mcr"), ("123r77k", "xiangqi-32"), ("123r77k1k", "xiangqi"), ("123r1m", "xiangqi-32")],
)
def test_the_tiles_choose_the_default_rules(tiles, name):
    assert default_rules(parse_tiles(tiles)).name == name
