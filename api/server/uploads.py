"""Photos and their fields, from a multipart form or a bare body with query parameters.

The body decides which it is, since phones and HTTP libraries often send the wrong content type. A photo
waits in a nameless temporary file, which is gone when its request ends.
"""

import logging
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from contextlib import ExitStack, asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import Request

from tilesight.api.calls import MAX_TEXT_BYTES
from tilesight.api.errors import refusal
from tilesight.api.server.intake import chunks
from tilesight.api.server.pools import Pool
from tilesight.api.server.service import service_of
from tilesight.base.inputs import Fields
from tilesight.base.messages import message
from tilesight.scoring import Text, TilesightError
from tilesight.vision import MAX_BYTES

PHOTO = "photo"
MAX_FORM_BYTES = MAX_BYTES + MAX_TEXT_BYTES
MAX_PARTS = 64
MAX_WAITING_BYTES = 1_000_000_000

_log = logging.getLogger("tilesight")
_IN_MEMORY_BYTES = 128 * 1024
_HEAD_BYTES = 256
_FIRST_BOUNDARY = re.compile(rb"(?:\r\n)*--([ -~]{1,200})\r\n")

_TOO_MANY = message("upload.too_many")
_FIELDS = Fields("bad_request")


def _bad(message: Text, **values: object) -> TilesightError:
    return TilesightError("bad_request", message.format(**values))


class Upload:
    """What one request sent. A blank field counts as absent."""

    def __init__(self, known: Collection[str], most_photos: int) -> None:
        self._known, self._most_photos = (*known, PHOTO, "lang"), most_photos
        self._photos: list[IO[bytes]] = []
        self._values: dict[str, list[str]] = defaultdict(list)
        self.files = ExitStack()

    def photos(self) -> list[bytes]:
        """Brings them into memory, so call it only when their turn has come."""
        return [_contents(file) for file in self._photos]

    def every(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def one(self, name: str) -> str | None:
        if len(given := set(self.every(name))) > 1:
            raise _bad(_TOO_MANY, name=repr(name), limit=1)
        return next(iter(given), None)

    def proper_name(self, name: str) -> str:
        """A mistyped field is refused, since passing over it would give a wrong score without a word."""
        (proper,) = _FIELDS.table("request", {name: None}, self._known)
        return proper

    def add_value(self, name: str, value: str) -> None:
        name = self.proper_name(name)
        if value := value.removeprefix("\ufeff").strip():
            self._values[name].append(value)

    def add_photo(self) -> IO[bytes]:
        if len(self._photos) == self._most_photos:
            raise _bad(_TOO_MANY, name=repr(PHOTO), limit=self._most_photos)
        self._photos.append(self.files.enter_context(SpooledTemporaryFile(_IN_MEMORY_BYTES)))  # noqa: SIM115
        return self._photos[-1]

    def check_photos(self) -> None:
        if not self._photos:
            raise _bad(message("upload.no_photo"))
        if any(file.tell() > MAX_BYTES for file in self._photos):
            raise _too_large()
        for file in self._photos:
            file.flush()  # so that a full disk is found out now


def _contents(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _too_large() -> TilesightError:
    return refusal("photo_too_large", limit=MAX_BYTES // 10**6)


class _Form:
    """Feeds a multipart body to an Upload. Starlette's parser takes a photo with no file name for text."""

    def __init__(self, boundary: bytes, upload: Upload) -> None:
        self.upload, self.parts, self.ended = upload, 0, False
        self.head, self.text, self.name = bytearray(), bytearray(), ""
        self.photo: IO[bytes] | None = None
        self.text_bytes = 0
        self.parser = MultipartParser(
            boundary,
            {
                "on_header_field": self._add_to_head,
                "on_header_value": self._add_to_head,
                "on_header_end": lambda: self.head.extend(b"\n"),
                "on_headers_finished": self._begin_part,
                "on_part_data": self._add_to_part,
                "on_part_end": self._end_part,
                "on_end": self._end,
            },
        )

    def write(self, chunk: bytes) -> None:
        if not self.ended:
            self.parser.write(chunk)

    def _count_text(self, length: int) -> None:
        self.text_bytes += length
        if self.text_bytes > MAX_TEXT_BYTES:
            what = message("upload.what")
            raise refusal("too_large", what=what, limit=MAX_TEXT_BYTES)

    def _add_to_head(self, data: bytes, start: int, end: int) -> None:
        self._count_text(end - start)
        self.head += data[start:end]

    def _begin_part(self) -> None:
        self.parts += 1
        if self.parts > MAX_PARTS:
            raise _bad(_TOO_MANY, name="form-data", limit=MAX_PARTS)
        disposition = re.search(rb"(?im)^content-disposition(.*)", self.head)
        options = parse_options_header(bytes(disposition[1]) if disposition else None)[1]
        self.name = self.upload.proper_name(options.get(b"name", b"").decode(errors="replace"))
        self.photo = self.upload.add_photo() if self.name == PHOTO else None
        self.head, self.text = bytearray(), bytearray()

    def _add_to_part(self, data: bytes, start: int, end: int) -> None:
        if self.photo:
            self.photo.write(data[start:end])
        else:
            self._count_text(end - start)
            self.text += data[start:end]

    def _end_part(self) -> None:
        try:
            self.upload.add_value(self.name, self.text.decode())
        except UnicodeDecodeError:
            raise _bad(message("upload.not_text"), name=repr(self.name)) from None

    def _end(self) -> None:
        self.ended = True


@asynccontextmanager
async def received(
    request: Request, pool: Pool, known: Collection[str], most_photos: int = 1
) -> AsyncIterator[Upload]:
    """Takes in the whole request. No worker of its `pool` is held meanwhile, however slowly it comes."""
    service, upload, held = service_of(request), Upload(known, most_photos), 0
    pool.refuse_if_full()
    for name, value in request.query_params.multi_items():
        upload.add_value(name, value)

    async def counted() -> AsyncIterator[bytes]:
        nonlocal held
        async for chunk in chunks(request, MAX_FORM_BYTES, _too_large()):
            held += len(chunk)
            service.waiting_bytes += len(chunk)
            if service.waiting_bytes > MAX_WAITING_BYTES:
                raise refusal("busy")
            yield chunk

    try:
        try:
            await _fill(upload, counted())
            upload.check_photos()
        except OSError as error:
            _log.error("temporary file", extra={"fields": {"reason": error.strerror}})
            raise refusal("upload_storage") from None
        request.state.lang = next(iter(upload.every("lang")), "")
        yield upload
    finally:
        service.waiting_bytes -= held
        with suppress(OSError):  # closing tries once more to write what a full disk refused
            upload.files.close()


async def _fill(upload: Upload, body: AsyncIterator[bytes]) -> None:
    head = b""
    while len(head) < _HEAD_BYTES and (chunk := await anext(body, None)) is not None:
        head += chunk
    if not head:
        return
    boundary = _FIRST_BOUNDARY.match(head)
    try:
        sink = _Form(boundary[1], upload) if boundary else upload.add_photo()
        sink.write(head)
        async for chunk in body:
            sink.write(chunk)
    except FormParserError:
        raise refusal("upload_broken") from None
    if isinstance(sink, _Form) and not sink.ended:
        raise refusal("upload_broken")
