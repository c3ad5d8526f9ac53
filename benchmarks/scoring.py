"""Times the scorer, and compares it with PyMahjongGB (Chinese Official) and mahjong (riichi).

python benchmarks/scoring.py                   speed; exits 1 if a target is missed
python benchmarks/scoring.py --compare 200000  totals, fu and payments; exits 1 if any differs
"""

import argparse
import gc
import os
import random
import resource
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from MahjongGB import MahjongFanCalculator

from tilesight.scoring import RULE_NAMES, Hand, Situation, load_rules, questions, score
from tilesight.scoring.sheet import settle

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.scoring import oracle, riichi_oracle
from tests.scoring.dealing import FLOWERS, POOLS

MOST_TIMES_SLOWER = {"mcr": 60, "riichi": 1}
MOST_REQUEST_SECONDS = 0.3
MOST_WILD_SECONDS = 0.05
MOST_COLD_SECONDS = 0.3
BLOCK = 250


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def score_and_pay(*case):
    """A report works out its payments, as it does its sets and assumptions, only when they are read."""
    report = score(*case)
    return report.patterns, report.payments


def side_by_side(name, cases, their_arguments, their_scorer):
    """Each hand is scored once, in blocks that alternate between the two scorers."""
    # The dealt hands are not the scorer's garbage, and must not slow its collection.
    gc.freeze()
    ours, theirs, paid = [], [], []
    for start in range(0, len(cases), 2 * BLOCK):
        block = cases[start : start + 2 * BLOCK]
        asked = [their_arguments(*case) for case in block]
        theirs += [timed(their_scorer, *arguments) for arguments in asked]
        ours += [timed(score, *case) for case in block[:BLOCK]]
        paid += [timed(score_and_pay, *case) for case in block[BLOCK:]]
    ratio = median(ours) / median(theirs)
    print(f"Median {name} hand: {median(ours) * 1e6:.0f} µs against {median(theirs) * 1e6:.1f}", end="")
    print(f", {ratio:.2f} times; {median(paid) / median(theirs):.2f} with its patterns and payments read")
    return ratio <= MOST_TIMES_SLOWER[name]


def median_mcr_hand(hands):
    rules = load_rules("mcr")
    cases = [(hand, rules, situation) for hand, situation in oracle.deal_cases(seed=2, hands=hands)]
    return side_by_side(
        "mcr",
        cases,
        lambda hand, _, situation: oracle.oracle_arguments(hand, situation),
        MahjongFanCalculator,
    )


def median_riichi_hand(hands):
    cases = list(riichi_oracle.deal_cases(seed=2, hands=hands))
    return side_by_side(
        "riichi", cases, lambda *case: [riichi_oracle.oracle_arguments(*case)], riichi_oracle.ask
    )


def slow_requests():
    """The hands with most to try, each with nothing said of its claims or its situation."""
    waits = ("2223444m", "3334567m", "2345666p", "1112223z", "4445566s")
    for rules in (name for name in RULE_NAMES if load_rules(name).game == "mahjong"):
        extra = "777p" * (load_rules(rules).hand_size == 17)
        for tiles in (*waits, "22233344m", "11122233z", "33345678m"):
            yield f"(????) (????) {tiles} {extra}", rules
        for tiles in ("(????) 11122233344m", "(????) 11122233344z", "(????) 2223334567m", "11122233344455m"):
            yield f"{tiles} {extra}", rules
    yield "(????) (????) 2223456777m", "taiwan"
    for alone in (False, True):
        rules = {"extends": "classic", "options": {"bonus_tiles": "wild", "wilds_alone": alone}}
        for tiles in ("12m", "5m1z", "5m5p", "15z", "123m", "159m", "5m12z", "125z", "555p"):
            yield f"(????) {tiles} 12345678f", rules


def whole_reply(hand, rules):
    return score(hand, rules).to_json()


def slowest_request():
    """Processor time, so that the slowest is not merely the one that was interrupted."""
    met = True
    for function in (whole_reply, questions, settle):
        times = []
        for text, rules in slow_requests():
            hand, loaded = replace(Hand.parse(text), claims_known=False), load_rules(rules)
            start = time.process_time()
            function(hand, loaded)
            times.append((time.process_time() - start, str(hand), loaded.name))
        slowest, hand, name = max(times)
        print(f"Slowest of {len(times)} hard calls of {function.__name__}: {slowest:.3f} s ({hand}, {name})")
        met &= slowest < MOST_REQUEST_SECONDS
    return met


def eight_wilds(hands):
    """Processor time, so that the slowest hand is not merely the one that was interrupted."""
    met = True
    known = Situation(seat_wind="south", round_wind="east", self_drawn=True)
    for alone in (False, True):
        rules = load_rules({"extends": "classic", "options": {"bonus_tiles": "wild", "wilds_alone": alone}})
        for naturals in (6, 5):
            for situation in (known, Situation()):
                rng, times = random.Random(3), []
                for _ in range(hands):
                    hand = Hand([*rng.sample(rng.choice(POOLS) * 4, naturals), *FLOWERS])
                    start = time.process_time()
                    score(hand, rules, situation).assumptions  # noqa: B018 (this makes the table)
                    times.append((time.process_time() - start, str(hand)))
                slowest, hand = max(times)
                print(
                    f"Eight wilds, {naturals + 8} tiles, wilds_alone={alone}, "
                    f"{'known' if situation is known else 'unknown'} situation: "
                    f"median {median(times)[0] * 1e3:.1f} ms, slowest {slowest * 1e3:.1f} ms ({hand})"
                )
                met &= slowest < MOST_WILD_SECONDS
    return met


def cold_start(runs):
    command = [sys.executable, "-m", "tilesight.cli", "score", "[777z] 567m 123345p 2m +2m 15f"]
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    wall = median(
        timed(lambda: subprocess.run(command, check=True, capture_output=True, env=settings))
        for _ in range(runs)
    )
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"Typed hand from cold: {wall:.2f} s ({(used.ru_utime + used.ru_stime) / runs:.2f} s of CPU)")
    return wall < MOST_COLD_SECONDS


def compare(name, comparison, hands):
    differing, seen = comparison(seed=4, hands=hands)
    print(
        *differing[:20], f"{name}: {len(differing)} of {hands} differ; {len(seen)} patterns came up", sep="\n"
    )
    return not differing


def main():
    comparisons = {"mcr": oracle.compare, "riichi": riichi_oracle.compare}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--compare", type=int, metavar="HANDS")
    parser.add_argument("--rules", choices=comparisons, help="compare under these rules alone")
    given = parser.parse_args()
    if given.compare:
        names = [given.rules] if given.rules else comparisons
        results = [compare(name, comparisons[name], given.compare) for name in names]
    else:
        results = [median_mcr_hand(10_000), median_riichi_hand(20_000), eight_wilds(151), slowest_request()]
        results.append(cold_start(9))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
