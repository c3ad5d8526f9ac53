"""Times the scorer, and compares it with PyMahjongGB.

python benchmarks/scoring.py                   speed; exits 1 if a target is missed
python benchmarks/scoring.py --compare 200000  totals; exits 1 if any differs
"""

import argparse
import gc
import os
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from MahjongGB import MahjongFanCalculator

from tilesight.scoring import Hand, Situation, load_rules, score

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.scoring.dealing import FLOWERS, POOLS
from tests.scoring.oracle import compare, deal_cases, oracle_arguments

MOST_TIMES_SLOWER = 60
MOST_WILD_SECONDS = 0.05
MOST_COLD_SECONDS = 0.3


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def median_hand(hands):
    """Each hand is scored once, in blocks that alternate between the two scorers."""
    cases, rules = list(deal_cases(seed=2, hands=hands)), load_rules("mcr")
    # The dealt hands are not the scorer's garbage, and must not slow its collection.
    gc.freeze()
    ours, theirs = [], []
    for start in range(0, hands, 500):
        block = cases[start : start + 500]
        asked = [oracle_arguments(*case) for case in block]
        theirs += [timed(MahjongFanCalculator, *arguments) for arguments in asked]
        ours += [timed(score, hand, rules, situation) for hand, situation in block]
    ratio = median(ours) / median(theirs)
    print(
        f"Median MCR hand: {median(ours) * 1e6:.0f} µs against {median(theirs) * 1e6:.1f}, {ratio:.0f} times"
    )
    return ratio <= MOST_TIMES_SLOWER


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
                    score(hand, rules, situation)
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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--compare", type=int, metavar="HANDS")
    if hands := parser.parse_args().compare:
        differing, seen = compare(seed=4, hands=hands)
        print(
            *differing[:20], f"{len(differing)} of {hands} totals differ; {len(seen)} fan came up", sep="\n"
        )
        return not differing
    return all([median_hand(10_000), eight_wilds(151), cold_start(9)])


if __name__ == "__main__":
    sys.exit(not main())
