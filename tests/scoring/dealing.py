"""Random winning hands, made without the scorer's help."""

from collections import Counter
from itertools import permutations

from tilesight.scoring import Hand, Meld, Situation, Tile, parse_tiles

SEATS = ("east", "south", "west", "north")
HONOURS = parse_tiles("1234567z")
MAHJONG = parse_tiles("123456789m123456789p123456789s") + HONOURS
PIECES = parse_tiles("1234567r1234567k")
FLOWERS = parse_tiles("12345678f")
ORPHANS = parse_tiles("19m19p19s") + HONOURS
KNITS = [parse_tiles(f"147{a}258{b}369{c}") for a, b, c in permutations("mps")]
CHOWS = [parse_tiles(f"{n}{n + 1}{n + 2}{suit}") for suit in "mps" for n in range(1, 8)]
CHOWS += [parse_tiles(text) for text in ("123r", "456r", "123k", "456k")]

# Narrow pools make the rare patterns common.
POOLS = [MAHJONG] * 4 + [
    parse_tiles(text)
    for text in (
        *(f"123456789{suit}" for suit in "mps"),
        *(f"123456789{suit}1234567z" for suit in "mps"),
        "123456789m123456789p123456789s",
        "123456789m123456789p",
        "1234567z",
        "19m19p19s",
        "19m19p19s1234567z",
        "123789m123789p123789s15z",
        "1235789m1235789p1235789s",
        "1235789p",
        "23468s6z",
        "1234589p245689s5z",
        "2468m2468p2468s",
        "1234m1234p1234s",
        "34567m34567p34567s",
        "456m456p456s",
        "6789m6789p6789s",
        "12345s",
    )
]
_TWO_SUITS = [parse_tiles(f"123456789{a}123456789{b}") for a, b in ("mm", "mp", "ps")]
_WITHOUT_CHOWS = {"sichuan": _TWO_SUITS, "riichi-3": [MAHJONG[:1] + MAHJONG[8:], MAHJONG[18:], ORPHANS]}
"""The pools of the games in which no chow is claimed."""


def deal_sets(rng, pool, sets, *, laid=0.3, kongs=0.2):
    """Loose tiles and melds that make so many sets and a pair; there may be too many copies."""
    chows = [chow for chow in CHOWS if set(chow) <= set(pool)]
    chow_share = rng.choice((0.1, 0.6, 0.95))
    loose, melds = [rng.choice(pool)] * 2, []
    for _ in range(sets):
        tiles = rng.choice(chows) if chows and rng.random() < chow_share else (rng.choice(pool),) * 3
        if tiles[0] is tiles[1] and rng.random() < kongs:
            melds.append(Meld(tiles + tiles[:1], concealed=rng.random() < 0.5))
        elif rng.random() < laid:
            melds.append(Meld(tiles))
        else:
            loose += tiles
    return loose, melds


def _deal_mcr_tiles(rng):
    pool, roll = rng.choice(POOLS), rng.random()
    if roll < 0.07:
        return [tile for _ in range(7) for tile in [rng.choice(pool)] * 2], []
    if roll < 0.08:
        return [*ORPHANS, rng.choice(ORPHANS)], []
    if roll < 0.12:
        return rng.sample(rng.choice(KNITS) + HONOURS, 14), []
    if roll < 0.22:
        loose, melds = deal_sets(rng, pool, 1)
        return [*loose, *rng.choice(KNITS)], melds
    if roll < 0.23:
        return [*parse_tiles("1112345678999p"), Tile(f"{rng.randint(1, 9)}p")], []
    if roll < 0.24:
        return [*parse_tiles("22334455667788s"), *parse_tiles(rng.choice(("11s", "99s")))][2:], []
    return deal_sets(rng, pool, 4, laid=rng.choice((0, 0.3, 0.8)), kongs=rng.choice((0, 0.2, 0.8)))


def deal_hand(rng, rules="mcr"):
    """A complete hand with a winning tile and no more copies than the game has."""
    while True:
        if rules.startswith("mcr"):
            loose, melds = _deal_mcr_tiles(rng)
        elif rules.startswith("xiangqi"):
            loose, melds = (
                deal_sets(rng, PIECES, 2) if rules == "xiangqi" else deal_sets(rng, PIECES, 1, kongs=0)
            )
        elif rules in _WITHOUT_CHOWS:
            loose, melds = deal_sets(rng, rng.choice(_WITHOUT_CHOWS[rules]), 4)
            loose += [tile for meld in melds if meld.kind == "chow" for tile in meld.tiles]
            melds = [meld for meld in melds if meld.kind != "chow"]
        else:
            loose, melds = deal_sets(rng, rng.choice(POOLS), 5 if rules == "taiwan" else 4)
        held = Counter([*loose, *(tile for meld in melds for tile in meld.tiles)])
        most = (lambda tile: {1: 1, 7: 5}.get(tile.rank, 2)) if rules == "xiangqi-32" else (lambda tile: 4)
        if all(copies <= most(tile) for tile, copies in held.items()):
            break
    rng.shuffle(loose)
    flowers = (
        []
        if rules.startswith(("xiangqi", "riichi", "sichuan"))
        else rng.sample(FLOWERS, rng.choice((0, 0, 1, 3)))
    )
    return Hand(loose[1:], melds, loose[0], flowers)


def deal_situation(rng, hand, rules="mcr"):
    """A situation that leaves nothing unknown and could have happened."""
    seat, discarder = rng.sample(SEATS[:3] if rules == "riichi-3" else SEATS, 2)
    extras = _deal_extras(rng, hand, rules, [other for other in SEATS if other not in (seat, discarder)])
    drawn, alone = rng.random() < 0.4, hand.tiles.count(hand.winning_tile) == 1
    robbed = not drawn and alone and rng.random() < 0.1
    return Situation(
        seat_wind=seat,
        round_wind=rng.choice(SEATS),
        self_drawn=drawn,
        discarder=None if drawn else discarder,
        robbed_kong=robbed,
        replacement_tile=drawn and any(meld.is_kong for meld in hand.melds) and rng.random() < 0.3,
        last_wall_tile=not robbed and rng.random() < 0.1,
        last_of_kind=hand.winning_tile not in hand.concealed and rng.random() < 0.1,
        **extras,
    )


def _deal_extras(rng, hand, rules, bystanders):
    if rules.startswith("riichi"):
        indicator = rng.choice([tile for tile in MAHJONG[8:] if tile not in hand.tiles])
        table = {"dora_indicators": [indicator], "honba": rng.randrange(3), "riichi_sticks": rng.randrange(3)}
        return {**table, "ready_declared": False, "norths": 0}
    if rules == "sichuan":
        return {"already_won": bystanders[: rng.randrange(3)]}
    return {"dealer_repeats": rng.randrange(3)} if rules in ("taiwan", "xiangqi") else {}
