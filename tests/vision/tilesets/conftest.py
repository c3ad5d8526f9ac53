from pathlib import Path

import pytest

from tilesight.vision import Reader, TileSets


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def sets(reader, private_home):
    return TileSets(reader)


@pytest.fixture(scope="session")
def version_1():
    """A set as the first release stored it: 12m and 34a of `InventedTiles(1)`. Never make it again."""
    return Path(__file__).with_name("version-1.tileset").read_bytes()
