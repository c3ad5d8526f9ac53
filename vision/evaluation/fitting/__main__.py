"""Fits the decoder, and measures it on tables that were left out.

    python -m tilesight.vision.evaluation.fitting --hands DATASET... --clutter FOLDER [--write]

DATASET is photos of real games in which only the winner's hand is boxed, and FOLDER has photos with no tiles.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain, cycle
from pathlib import Path
from typing import TypeVar

import numpy as np

from tilesight.datasets.formats import read_dataset
from tilesight.vision.decoder.network import NETWORK_FILE, fitted_network
from tilesight.vision.decoder.ranking import WEIGHTS_FILE, fitted_weights
from tilesight.vision.evaluation.clutter import clutter_photos
from tilesight.vision.evaluation.fitting.examples import example_of, simulated_example
from tilesight.vision.evaluation.fitting.measuring import summary
from tilesight.vision.evaluation.fitting.photos import cluttered_tables, photographed_tables
from tilesight.vision.evaluation.fitting.rendered import rendered_tables
from tilesight.vision.evaluation.fitting.tables import KnownTable, simulated_table
from tilesight.vision.evaluation.fitting.weights import Case, case_of, fitted
from tilesight.vision.host import Host
from tilesight.vision.local.reader import Reader

Given = TypeVar("Given")
Made = TypeVar("Made")
Maker = Callable[[Host, Given], list[KnownTable]]
Source = list[list[KnownTable]]  # each picture's tables

# Seeds.
_FOR_MEASURING, _FOR_WEIGHTS, _FOR_NETWORK = range(1000), range(-2000, 0), range(3000, 113000)
_RENDERED, _RENDERED_FOR_WEIGHTS = range(5000), range(5000, 6000)
_PASSES = 11
_LEFT_OUT = 7  # one picture in so many
_COPIES = 2  # times that a picture's tables, and their mirror images, are shown in each pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", nargs="*", type=Path, default=[])
    parser.add_argument("--clutter", nargs="*", type=Path, default=[])
    parser.add_argument(
        "--models", nargs="+", default=[None], help="the networks that read the pictures, in turn"
    )
    parser.add_argument("--write", action="store_true", help="fit, and replace the shipped numbers")
    given = parser.parse_args()

    read = partial(_read_each, given.models)
    sources = {path.name: read(photographed_tables, read_dataset(path)) for path in given.hands}
    sources |= {path.name: read(cluttered_tables, clutter_photos(path)) for path in given.clutter}
    left_out = {name: [*chain(*source[::_LEFT_OUT])] for name, source in sources.items()}
    left_out["simulated"] = _each(simulated_table, _FOR_MEASURING)
    if given.write:
        # Every table is made first, so that no worker is forked from a process that has trained.
        rendered = read(rendered_tables, _RENDERED_FOR_WEIGHTS)
        for_weights = [*_each(simulated_table, _FOR_WEIGHTS), *chain(*rendered)]
        fitted_on = [each for source in sources.values() for n, each in enumerate(source) if n % _LEFT_OUT]
        _fit_network([*chain(*fitted_on, *read(rendered_tables, _RENDERED))])
        WEIGHTS_FILE.write_text(json.dumps(fitted(_cases(for_weights)), indent=1) + "\n")
    for name, tables in left_out.items():
        print(f"{name}: {summary(_cases(tables), fitted_weights())}")


def _each(make: Callable[[Given], Made], among: Sequence[Given]) -> list[Made]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(make, among, chunksize=20))


def _read_each(models: Sequence[str | None], make: Maker[Given], among: Sequence[Given]) -> Source:
    return list(filter(None, _each(partial(_read, make), list(zip(cycle(models), among)))))


def _read(make: Maker[Given], job: tuple[str | None, Given]) -> list[KnownTable]:
    model, given = job
    return make(_host(model), given)


@cache
def _host(model: str | None) -> Host:
    return Reader(model, threads=1).host


def _fit_network(pictured: Sequence[KnownTable]) -> None:
    examples = _each(simulated_example, _FOR_NETWORK)
    examples += [example_of(each) for table in pictured for each in (table, table.mirrored())] * _COPIES

    from tilesight.vision.evaluation.fitting.training import trained

    weights = trained(examples, _PASSES, partial(print, flush=True))
    np.savez(NETWORK_FILE, allow_pickle=False, **{name: w.astype(np.float16) for name, w in weights.items()})
    fitted_network.cache_clear()


def _cases(tables: Sequence[KnownTable]) -> list[Case]:
    """The rules are named for every other one."""
    return [case_of(table, names_rules=bool(number % 2)) for number, table in enumerate(tables)]


if __name__ == "__main__":
    main()
