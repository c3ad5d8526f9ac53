"""Chooses and decodes the detector's photos. Decoding is costly, so each gives several windows."""

import math
import random
from collections import OrderedDict, defaultdict, deque
from collections.abc import Sequence
from pathlib import Path

from tilesight.datasets.labelled import LabelledPhoto
from tilesight.imaging.decoding import decode
from tilesight.imaging.pixels import Picture

RECENT_PHOTOS = 200
NEW_SHARE = 0.3  # of windows come from a photo that is not among the recent ones
KEPT_BYTES = 800_000_000
LEAST_SIDE = 800  # a photo is not decoded smaller, so that one decoding suits most of its windows


class Supply:
    def __init__(self, photos: Sequence[LabelledPhoto]) -> None:
        by_source = defaultdict(list)
        for photo in photos:
            if not photo.is_crop and (photo.boxes or photo.fully_boxed):
                by_source[photo.source].append(photo)
        self._sources = list(by_source.values())
        self._shares = [len(source) ** 0.7 for source in self._sources]
        self._recent: deque[LabelledPhoto] = deque(maxlen=RECENT_PHOTOS)
        self._kept: OrderedDict[tuple[Path, int], Picture] = OrderedDict()
        self._bytes = 0

    def draw(self, rng: random.Random) -> LabelledPhoto:
        if len(self._recent) == RECENT_PHOTOS and rng.random() >= NEW_SHARE:
            return rng.choice(self._recent)
        self._recent.append(rng.choice(rng.choices(self._sources, self._shares)[0]))
        return self._recent[-1]

    def decoded(self, photo: LabelledPhoto, zoom: float) -> Picture:
        """Returns the photo with pixels enough to be shown at `zoom`."""
        side = max(photo.width, photo.height)
        halvings = max(0, math.floor(math.log2(side / max(LEAST_SIDE, side * zoom))))
        if (key := (photo.path, halvings)) not in self._kept:
            self._kept[key] = decode(photo.path, at_least=side >> halvings)
            self._bytes += self._kept[key].pixels.nbytes
        self._kept.move_to_end(key)
        while self._bytes > KEPT_BYTES and len(self._kept) > 1:
            self._bytes -= self._kept.popitem(last=False)[1].pixels.nbytes
        return self._kept[key]
