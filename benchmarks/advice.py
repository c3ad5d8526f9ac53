"""Times the advice, beside PyPI's mahjong. It exits 1 if a target is missed.

python benchmarks/advice.py [ranking slowest browser]

`browser` needs `make site`. Under CPython the times are the processor's, so other load does not count.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from typing import Any

import _test_helpers  # noqa: F401
import psutil
from mahjong.shanten import Shanten
from playwright.sync_api import sync_playwright
from static_site import FileServer, chromium_path

from tilesight.api.calls import ROUTES, answer
from tilesight.scoring import RULE_NAMES, Hand, Tile, TilesightError, advise, load_rules
from tilesight.scoring.hands.tiles import MAHJONG

MOST_BROWSER_SECONDS = 0.3
MOST_REQUEST_SECONDS = 0.5
HANDS = 200
SITE = Path(__file__).parents[1] / "build/site"

OPEN_APP = """async () => {
    globalThis.app = await (await import("./tilesight.js")).open();
    await app.ready();
}"""
TIME_ADVICE = """async (body) => {
    const started = performance.now();
    await app.getAdvice(body);
    return (performance.now() - started) / 1000;
}"""


def seconds_for(work: Callable[..., object], *arguments: Any) -> float:
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def hands_in_play(count: int) -> Iterator[Hand]:
    """Every fourth turn of riichi deals that follow the advice, so all distances come up."""
    rng = random.Random(1)
    while count:
        wall = rng.sample(MAHJONG * 4, 4 * len(MAHJONG))
        tiles = [wall.pop() for _ in range(13)]
        for turn in range(min(16, 4 * count)):
            tiles.append(wall.pop())
            if turn % 4 == 3:
                count -= 1
                yield Hand(tiles)
            tiles.remove(advise(Hand(tiles), "riichi").discards[0].tile)


def rank_with_mahjong(hand: Hand) -> list[tuple[int, int]]:
    """Each discard's shanten and useful tiles, best first."""
    held = [hand.tiles.count(tile) for tile in MAHJONG]
    ranked = []
    for discard in (kind for kind, copies in enumerate(held) if copies):
        counts = list(held)
        counts[discard] -= 1
        shanten, left = Shanten.calculate_shanten(counts), 0
        for draw in (kind for kind, copies in enumerate(held) if copies < 4):
            counts[draw] += 1
            left += (4 - held[draw]) * (Shanten.calculate_shanten(counts) < shanten)
            counts[draw] -= 1
        ranked.append((shanten, -left))
    return sorted(ranked)


def ranking() -> bool:
    hands = list(hands_in_play(HANDS))
    ours, theirs = [], []
    for hand in hands:
        _forget()
        ours.append(seconds_for(advise, hand, "riichi"))
        theirs.append(seconds_for(rank_with_mahjong, hand))
    agree = sum(
        [(each.shanten, -each.left) for each in advise(hand, "riichi").discards] == rank_with_mahjong(hand)
        for hand in hands
    )
    for average in (median, mean):
        here, there = average(ours) * 1000, average(theirs) * 1000
        print(f"Ranking the discards, {average.__name__}: {here:.1f} ms against mahjong's {there:.1f} ms")
    print(f"The rankings agree on {agree} of {len(hands)} hands")
    return median(ours) <= median(theirs) and mean(ours) <= mean(theirs)


def _forget() -> None:
    """Empties the scorer's caches of hands, which dealing them has filled."""
    for name, module in sys.modules.items():
        for value in vars(module).values() if name.startswith("tilesight.scoring.shapes") else ():
            if hasattr(value, "cache_parameters") and value.cache_parameters()["maxsize"]:
                value.cache_clear()


def hard_requests() -> Iterator[dict[str, Any]]:
    """Hands of one suit, which have the most waits; and hands with every number of wilds.

    Half leave their claims unknown, as a photo does.
    """
    rng = random.Random(2)
    for name in RULE_NAMES:
        rules = load_rules(name)
        suits = "rk" if rules.game == "xiangqi" else "p"
        stock = [t for t in rules.kinds if t.suit in suits for _ in range(rules.copies(t))]
        for number in range(20):
            hand = Hand(rng.sample(stock, rules.hand_size), claims_known=number % 2 == 0)
            yield {"hand": hand.to_json(), "rules": name}
        if rules.game == "mahjong" and rules.hand_size == 14:
            for text in ("1112345678999p 1s", "1112345678999p 5p", "11122233344455p"):
                yield {"hand": replace(Hand.parse(text), claims_known=False).to_json(), "rules": name}
    for options in ({}, {"wilds_alone": True}, {"bonus_tiles": "wild"}):
        rules = load_rules(house := {"extends": "classic", "options": options})
        wilds = [tile for tile in (Tile("6z"), Tile("7z"), Tile("1j")) for _ in range(rules.copies(tile))]
        wilds += sorted(rules.always_wild - {Tile("1j")})
        for count in range(1, min(14, len(wilds)) + 1):
            for naturals in (MAHJONG[9:18], MAHJONG[:31]):
                tiles = rng.sample(wilds, count) + rng.sample(naturals * 4, 14 - count)
                hand = Hand(tiles, claims_known=rng.random() < 0.5)
                yield {"hand": hand.to_json(), "rules": house, "situation": {"wilds": "67z 1j"}}


def slowest() -> bool:
    is_met = True
    for name in ("get_advice", "explain_score"):
        timed = []
        for body in hard_requests():
            try:
                timed.append((seconds_for(answer, ROUTES[name], body, "en"), str(body)))
            except TilesightError as error:
                print(f"  Refused {body}: {error}")
        seconds, worst = max(timed)
        print(f"The slowest of {len(timed)} requests to {ROUTES[name].path}: {seconds:.2f} s, for {worst}")
        is_met &= seconds < MOST_REQUEST_SECONDS
    return is_met


def browser() -> bool:
    bodies = [
        {"hand": str(hand), "rules": rules} for hand in hands_in_play(40) for rules in ("riichi", "mcr")
    ]
    server = FileServer(SITE)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path()).new_page()
        page.goto(server.url + "licences.txt")
        page.evaluate(OPEN_APP)
        renderers = [
            each for each in psutil.Process().children(True) if "--type=renderer" in " ".join(each.cmdline())
        ]

        def used() -> float:
            return sum(sum(each.cpu_times()[:2]) for each in renderers)

        clock, processor = [], []
        for body in bodies:
            before = used()
            clock.append(page.evaluate(TIME_ADVICE, body))
            processor.append(used() - before)
    server.stop()
    for name, seconds in (("clock", clock), ("processor", processor)):
        times = f"first {seconds[0]:.3f} s, median {median(seconds):.3f} s, slowest {max(seconds):.3f} s"
        print(f"In Chromium, {len(seconds)} hands by the {name}: {times}")
    return max(clock) < MOST_BROWSER_SECONDS


def main() -> None:
    measures = {each.__name__: each for each in (ranking, slowest, browser)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measures", nargs="*", default=list(measures))
    met = [measures[name]() for name in parser.parse_args().measures]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
