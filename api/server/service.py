"""What the routes share for as long as the server runs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from starlette.requests import HTTPConnection

from tilesight.api.server.memory import return_free_memory
from tilesight.api.server.pools import Pool
from tilesight.api.server.settings import Settings
from tilesight.vision import Reader, ScoredPhoto, is_costly_to_decode, pipeline
from tilesight.vision.host import Host

_SCORING_WORKERS = 2
_SCORING_QUEUE = 256
_LEARNING_QUEUE = 4


class Service:
    def __init__(self, settings: Settings, reader: Reader) -> None:
        self.settings, self.reader = settings, reader
        self.host = reader.guarded_host(self.room_for)
        self.photo_pool = Pool("photos", settings.workers, settings.queue)
        # A typed hand or a correction never waits behind photos.
        self.scoring_pool = Pool("scoring", _SCORING_WORKERS, _SCORING_QUEUE)
        # Learning takes many times as long as reading, so it never takes a photo's worker.
        self.learning_pool = Pool("learning", 1, min(settings.queue, _LEARNING_QUEUE))
        self.waiting_bytes = 0
        """Of uploads that are coming in or waiting for their turn."""
        self._large_photo = threading.RLock()

    async def score_photo(self, host: Host, photo: bytes, **options: Any) -> ScoredPhoto:
        """The photo's score. A large one keeps its room to the end, to keep the peak of memory low."""
        with self.room_for(photo):
            if type(self.reader).score is Reader.score:
                return await pipeline.score(host, photo, **options)
            return self.reader.score(photo, **options)

    @contextmanager
    def room_for(self, photo: bytes) -> Iterator[None]:
        """Refuses from its header a photo over the limits, and lets large ones be decoded one at a time."""
        if not is_costly_to_decode(photo):
            yield
            return
        with self._large_photo:
            return_free_memory()
            try:
                yield
            finally:
                return_free_memory()


def service_of(request: HTTPConnection) -> Service:
    service: Service = request.app.state.service
    return service
