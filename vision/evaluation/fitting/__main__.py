"""Fits the decoder, and measures it on tables that were left out.

    python -m tilesight.vision.evaluation.fitting --hands DATASET... --clutter FOLDER [--write]

DATASET is photos of real games in which only the winner's hand is boxed, and FOLDER has photos with no tiles.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tilesight.vision.decoder.network import NETWORK_FILE, fitted_network
from tilesight.vision.decoder.ranking import WEIGHTS_FILE, fitted_weights
from tilesight.vision.evaluation.fitting.measuring import summary
from tilesight.vision.evaluation.fitting.photos import cluttered_tables, photographed_tables
from tilesight.vision.evaluation.fitting.tables import KnownTable, simulated_table
from tilesight.vision.evaluation.fitting.weights import Case, case_of, fitted
from tilesight.vision.local.reader import Reader

# Seeds of simulated tables.
_FOR_MEASURING, _FOR_WEIGHTS, _FOR_NETWORK = range(1000), range(-3000, 0), range(3000, 39000)
_PASSES, _LAST_PASSES = 11, 2
# The last, gentler passes also show each of these awkward tables so many times.
_AWKWARD, _AWKWARD_COPIES, _LAST_RATE = range(39000, 51000), 2, 0.0025
_LEFT_OUT = 5  # one photo in so many
_REAL_COPIES = 2  # times that a real table is shown in each pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", nargs="*", type=Path, default=[])
    parser.add_argument("--clutter", nargs="*", type=Path, default=[])
    parser.add_argument("--model", help="the networks that read the photos")
    parser.add_argument("--write", action="store_true", help="fit, and replace the shipped numbers")
    given = parser.parse_args()

    host = Reader(given.model).host
    sources = {path: list(photographed_tables(host, path)) for path in given.hands}
    sources |= {path: list(cluttered_tables(host, path)) for path in given.clutter}
    # A photo's two copies lie side by side, and are left out together.
    left_out = {
        path: [t for n, t in enumerate(each) if not n // 2 % _LEFT_OUT] for path, each in sources.items()
    }
    if given.write:
        _fit_network([t for each in sources.values() for n, t in enumerate(each) if n // 2 % _LEFT_OUT])
        weights = fitted(_cases([simulated_table(seed) for seed in _FOR_WEIGHTS]))
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")
    for name, tables in {"simulated": [simulated_table(seed) for seed in _FOR_MEASURING], **left_out}.items():
        print(f"{name}: {summary(_cases(tables), fitted_weights())}")


def _fit_network(real: Sequence[KnownTable]) -> None:
    from tilesight.vision.evaluation.fitting.training import example_of, trained, untrained

    examples = [example_of(simulated_table(seed)) for seed in _FOR_NETWORK]
    examples += [example_of(table) for table in real] * _REAL_COPIES
    weights = trained(untrained(examples[0]), examples, _PASSES, print)
    examples += [example_of(simulated_table(seed, is_awkward=True)) for seed in _AWKWARD] * _AWKWARD_COPIES
    further = trained(weights, examples, _LAST_PASSES, print, _LAST_RATE)
    # Those passes make rare things seem common, and the mean of the two networks undoes much of that.
    weights = {name: (weights[name] + further[name]) / 2 for name in weights}
    np.savez(NETWORK_FILE, allow_pickle=False, **{name: w.astype(np.float16) for name, w in weights.items()})
    fitted_network.cache_clear()


def _cases(tables: Sequence[KnownTable]) -> list[Case]:
    """The rules are named for every other one."""
    return [case_of(table, names_rules=bool(number % 2)) for number, table in enumerate(tables)]


if __name__ == "__main__":
    main()
