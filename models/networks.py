"""What a host does with networks."""

from collections.abc import Sequence
from typing import Literal, Protocol

from tilesight.imaging.crops import Floats
from tilesight.models.manifest import Manifest

Network = Literal["detector", "classifier", "numbers"]


class Networks(Protocol):
    """A model's networks, ready to run."""

    @property
    def manifest(self) -> Manifest: ...

    @property
    def batch(self) -> int:
        """The most crops for one run."""

    async def run(self, network: Network, batch: Floats, outputs: Sequence[str] = ()) -> list[Floats]:
        """The named outputs, or else the first, for pictures given as (picture, channel, row, column)."""
